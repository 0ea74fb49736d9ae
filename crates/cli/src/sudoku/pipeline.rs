//! Streaming puzzles through a command on all threads, with the answers in input order.

use std::fmt::Display;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Result;
use backtrail_search::{Control, Outcome, Stop, in_order};
use backtrail_sudoku::{Batch, Effort, Puzzle, Record};
use serde_json::{Value, json};

use super::files::{Files, hint_at_boxes, located, warnings};
use crate::args::{Destination, Limits, Style};
use crate::session::{Session, Status};

/// What a command does with each puzzle.
pub trait Job: Sync {
    type Answer;

    /// Whether a plain line starts with the puzzle.
    const REPEATS_PUZZLE: bool = false;

    fn style(&self) -> Style;

    fn effort(&self) -> Effort {
        Effort::Solve
    }

    /// Answers puzzles on one thread. `None` leaves a puzzle to [`finish`](Self::finish).
    fn answer(&self, puzzles: &[&Puzzle], control: &Control) -> Answers<Self::Answer>;

    /// Appends an answer's lines.
    fn show(&self, entry: Entry, answer: &Self::Answer, out: &mut Vec<u8>) -> Status;

    /// Deals with a puzzle when its turn has come, with all threads and the output to itself.
    fn finish(&self, _: Entry, _: &Session) -> Outcome<()> {
        Ok(())
    }

    /// Appends an answer that is one word, and a no.
    fn show_word(&self, entry: Entry, word: impl Display, out: &mut Vec<u8>) -> Status {
        match self.style() {
            Style::Json => entry.write_json(&word.to_string(), Value::Null, out),
            Style::Plain if Self::REPEATS_PUZZLE => {
                let remark = entry.puzzle.shape().remark();
                drop(writeln!(out, "{} {word}{remark}", entry.puzzle.to_word()))
            }
            style => entry.place.write_word(style, &word.to_string(), Value::Null, out),
        }
        Status::No
    }

    /// Appends what stands in the place of a damaged record.
    fn show_invalid(&self, place: Place, cause: &str, out: &mut Vec<u8>) {
        place.write_word(self.style(), "invalid", json!({ "error": cause }), out);
    }
}

pub type Answers<T> = Vec<Option<Outcome<T>>>;

/// Answers puzzles one at a time.
pub fn each<T>(puzzles: &[&Puzzle], answer: impl Fn(&Puzzle) -> Outcome<T>) -> Answers<T> {
    puzzles.iter().map(|puzzle| Some(answer(puzzle))).collect()
}

/// Where a record comes from.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: u64,
}

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub place: Place<'a>,
    pub puzzle: &'a Puzzle,
}

impl Place<'_> {
    fn write_json(self, parts: [Value; 2], out: &mut Vec<u8>) {
        let mut object = json!({ "file": self.file, "line": self.line });
        for (key, value) in parts.iter().filter_map(Value::as_object).flatten() {
            object[key] = value.clone();
        }
        let _ = writeln!(out, "{object}");
    }

    fn write_word(self, style: Style, word: &str, details: Value, out: &mut Vec<u8>) {
        match style {
            Style::Plain => out.extend(word.bytes().chain([b'\n'])),
            Style::Json => self.write_json([json!({ "result": word }), details], out),
            Style::Drawn { .. } => self.write_heading(word, out),
        }
    }

    /// The line above a drawn answer.
    pub fn write_heading(self, text: impl Display, out: &mut Vec<u8>) {
        let _ = writeln!(out, "{}:{}: {text}", self.file.escape_debug(), self.line);
    }
}

impl Entry<'_> {
    /// Appends a line of JSON with the puzzle, its result, and the fields of `details`.
    pub fn write_json(self, result: &str, details: Value, out: &mut Vec<u8>) {
        let mut head = json!({ "puzzle": self.puzzle.to_word(), "result": result });
        if !self.puzzle.shape().is_usual() {
            head["boxes"] = self.puzzle.shape().boxes().into();
        }
        if self.puzzle.has_marks() && !self.puzzle.is_variant() {
            let mut marks = Vec::new();
            self.puzzle.write_candidates(&mut marks);
            head["candidates"] = String::from_utf8_lossy(&marks).into();
        }
        self.place.write_json([head, details], out);
    }
}

/// Runs the job that `prepare` makes as a whole command.
pub fn run<J: Job>(
    files: &Files,
    limits: &Limits,
    destination: &Destination,
    prepare: impl FnOnce() -> Result<J>,
) -> Status {
    Session::run(limits, destination, &files.inputs(), |session| {
        stream(&prepare()?, files, session);
        Ok(())
    })
}

/// Runs a job over all of the files.
pub fn stream(job: &impl Job, files: &Files, session: &Session) {
    keep_freed_memory();
    let alone = session.control.clone().with_threads(1);
    let at_the_end = std::iter::from_fn(|| {
        session.progress.end_reading();
        None
    });
    let pieces = files.batches().flat_map(|batch| match batch {
        Ok((file, batch)) => {
            warnings(&file, &batch).for_each(|warning| session.tell(warning));
            split(job, &file, batch)
        }
        Err(error) => vec![Err(error)],
    });
    let work = |piece: Result<Piece>| match piece {
        Ok(piece) => work(job, piece, &alone),
        Err(error) => vec![Step::Complain(error.to_string())],
    };
    in_order(session.control.threads(), pieces.chain(at_the_end), work, |steps| {
        steps.into_iter().try_for_each(|step| take(job, step, session))
    });
}

/// glibc would hand each piece's memory back to the system, and fault it in again for the next. It
/// keeps twice the largest block that was ever freed (see `M_MMAP_THRESHOLD` in mallopt(3)).
pub fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(2 << 20)));
}

struct Piece {
    file: Arc<str>,
    records: Vec<Record>,
    bytes: u64,
}

/// What is left to do, in order, once a piece has been worked.
enum Step {
    Write(Vec<u8>, Status),
    Complain(String),
    Hint(String),
    Stopped(Stop),
    Finish(Arc<str>, u64, Box<Puzzle>),
    Advance { puzzles: u64, bytes: u64 },
}

fn split(job: &impl Job, file: &Arc<str>, batch: Batch) -> Vec<Result<Piece>> {
    let effort = job.effort();
    let mut records = batch.records;
    let mut starts = vec![0];
    let mut load = 0;
    for (index, record) in records.iter().enumerate() {
        if load >= Effort::PIECE {
            starts.push(index);
            load = 0;
        }
        load += record.puzzle.as_ref().map_or(1, |puzzle| effort.weight(puzzle));
    }
    let count = records.len().max(1) as u64;
    let piece = |start: usize| {
        let records =
            if start == 0 { std::mem::take(&mut records) } else { records.split_off(start) };
        Ok(Piece { file: file.clone(), bytes: batch.bytes * records.len() as u64 / count, records })
    };
    let mut pieces: Vec<_> = starts.into_iter().rev().map(piece).collect();
    pieces.reverse();
    pieces
}

fn work<J: Job>(job: &J, piece: Piece, control: &Control) -> Vec<Step> {
    let puzzles: Vec<_> = piece.records.iter().filter_map(|r| r.puzzle.as_ref().ok()).collect();
    let answers = job.answer(&puzzles, control);
    let mut answers = answers.iter();
    // Room for a classic grid in each line.
    let mut out = Vec::with_capacity(82 * puzzles.len());
    let mut steps = Vec::new();
    let mut status = Status::Done;
    let mut stopped = false;
    for record in &piece.records {
        // Made anew for each use, as copying it just after it is stored would stall the CPU.
        let place = || Place { file: &piece.file, line: record.line };
        let mut interpose = |step, out: &mut Vec<u8>| {
            steps.extend([Step::Write(std::mem::take(out), status), step]);
        };
        let puzzle = match &record.puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => {
                interpose(Step::Complain(located(&piece.file, error)), &mut out);
                job.show_invalid(place(), error.cause(), &mut out);
                continue;
            }
        };
        match answers.next().and_then(Option::as_ref) {
            Some(Ok(answer)) => {
                let own = job.show(Entry { place: place(), puzzle }, answer, &mut out);
                status = status.max(own);
                if own == Status::No
                    && let Some(hint) = hint_at_boxes(&piece.file, record.line, puzzle)
                {
                    steps.extend([Step::Write(std::mem::take(&mut out), status), Step::Hint(hint)]);
                }
            }
            Some(&Err(stop)) => {
                if !std::mem::replace(&mut stopped, true) {
                    interpose(Step::Stopped(stop), &mut out);
                }
                job.show_word(Entry { place: place(), puzzle }, "stopped", &mut out);
            }
            None => {
                let finish = Step::Finish(piece.file.clone(), record.line, puzzle.clone().into());
                interpose(finish, &mut out);
            }
        }
    }
    let advance = Step::Advance { puzzles: piece.records.len() as u64, bytes: piece.bytes };
    steps.extend([Step::Write(out, status), advance]);
    steps
}

fn take(job: &impl Job, step: Step, session: &Session) -> ControlFlow<()> {
    let go_on = |wanted| if wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    match step {
        Step::Write(lines, _) if lines.is_empty() => {}
        Step::Write(lines, status) => {
            session.note(status);
            session.write(&lines)?;
        }
        Step::Complain(message) => session.complain(message),
        Step::Hint(message) => session.tell(message),
        Step::Stopped(stop) => go_on(session.note_stop(stop))?,
        Step::Finish(file, line, puzzle) => {
            let entry = Entry { place: Place { file: &file, line }, puzzle: &puzzle };
            if let Err(stop) = job.finish(entry, session) {
                go_on(session.note_stop(stop))?;
                let mut out = Vec::new();
                job.show_word(entry, "stopped", &mut out);
                session.write(&out)?;
            }
        }
        Step::Advance { puzzles, bytes } => session.progress.advance(puzzles, bytes),
    }
    go_on(session.control.proceed() != Err(Stop::Cancelled))
}
