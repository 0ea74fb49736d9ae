//! `sudoku filter`

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::Result;
use backtrail_catalogue::{self as catalogue, Distinct, Judgement, Owner, RowBatch, RowReader};
use backtrail_search::{Outcome, in_order};
use backtrail_sudoku::Record;
use clap::Args;

use super::files::{Files, located, warnings};
use super::generate::Traits;
use super::pipeline::keep_freed_memory;
use crate::args::{Destination, Limits};
use crate::session::{Session, Status};

#[derive(Args)]
pub struct Filter {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    traits: Traits,
    /// Only puzzles with exactly one solution
    #[arg(long)]
    unique: bool,
    /// Only unique puzzles that need all of their givens and clues
    #[arg(long)]
    minimal: bool,
    /// Only the first of equivalent 9x9 puzzles
    #[arg(long)]
    distinct: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    destination: Destination,
}

/// Some rows of a file.
type Piece = (Arc<str>, RowBatch);

impl Filter {
    fn filter(&self) -> catalogue::Filter {
        let mut filter = catalogue::Filter::default();
        filter.ratings = self.traits.ratings();
        filter.technique = self.traits.technique;
        filter.clues = self.traits.clues.clone();
        filter.symmetry = self.traits.symmetry;
        filter.unique = self.unique;
        filter.minimal = self.minimal;
        filter.distinct = self.distinct;
        filter
    }

    pub fn run(self) -> Status {
        Session::run(&self.limits, &self.destination, &self.files.inputs(), |session| {
            keep_freed_memory();
            let filter = self.filter();
            let alone = session.control.clone().with_threads(1);
            let at_the_end = std::iter::from_fn(|| {
                session.progress.end_reading();
                None
            });
            let pieces = self.files.read(RowReader::new).flat_map(|rows| split(&filter, rows));
            let judge = |piece: Result<Piece>| {
                let (file, rows) = piece?;
                let puzzles = rows.batch.records.iter().flat_map(|record| &record.puzzle);
                let judgements = filter.judge(&Vec::from_iter(puzzles), &alone);
                Ok(((file, rows), judgements))
            };
            let mut printer =
                Printer { session, seen: Distinct::new(), header: None, is_kept: false };
            in_order(session.control.threads(), pieces.chain(at_the_end), judge, |judged| {
                judged.map(|(piece, judgements)| printer.print(piece, judgements)).unwrap_or_else(
                    |error: anyhow::Error| {
                        session.complain(error);
                        ControlFlow::Continue(())
                    },
                )
            });
            Ok(())
        })
    }
}

fn split(filter: &catalogue::Filter, rows: Result<Piece>) -> Vec<Result<Piece>> {
    let Ok((file, mut rows)) = rows else { return vec![rows] };
    let mut pieces = Vec::new();
    while pieces.is_empty() || !rows.spans.is_empty() {
        let first = rows.batch.records.iter().flat_map(|record| &record.puzzle).next();
        let length = first.map_or(usize::MAX, |puzzle| filter.effort().piece_length(puzzle));
        pieces.push(Ok((file.clone(), rows.take_first(length))));
    }
    pieces
}

/// Takes the pieces in order, and prints what passes.
struct Printer<'a> {
    session: &'a Session,
    seen: Distinct,
    /// The latest that was printed. Files with the same one make one table.
    header: Option<Vec<u8>>,
    /// Whether the latest record passed.
    is_kept: bool,
}

impl Printer<'_> {
    fn print(&mut self, piece: Piece, judgements: Vec<Outcome<Judgement>>) -> ControlFlow<()> {
        let (file, rows) = piece;
        let session = self.session;
        warnings(&file, &rows.batch).for_each(|warning| session.tell(warning));
        if let Some(line) = rows.document_from {
            session.tell(format_args!(
                "{file}:{line}: note: this document has no rows, so its puzzles are printed as plain lines"
            ));
        }
        let mut records = rows.batch.records.iter();
        let mut judgements = judgements.into_iter();
        let mut rest = rows.text.as_slice();
        let mut out = Vec::with_capacity(rest.len());
        let end: Outcome<()> = rows.spans.iter().try_for_each(|&(owner, length)| {
            let lines = rest.split_off(..length).unwrap_or_default();
            if owner == Owner::Next
                && let Some(record) = records.next()
            {
                self.is_kept = self.passes(&file, record, &mut judgements)?;
            }
            let is_printed = match owner {
                Owner::Header => self.is_new_header(lines),
                Owner::Nobody => true,
                Owner::Next | Owner::Latest => self.is_kept,
            };
            out.extend_from_slice(if is_printed { lines } else { &[] });
            Ok(())
        });
        if !out.is_empty() {
            session.write(&out)?;
        }
        session.progress.advance(rows.batch.records.len() as u64, rows.batch.bytes);
        // A `stopped` among the rows would be read as one.
        end.map_or_else(
            |stop| ControlFlow::Break(_ = session.note_stop(stop)),
            ControlFlow::Continue,
        )
    }

    /// Takes a file's header, and returns whether it differs from the last in more than line endings.
    fn is_new_header(&mut self, lines: &[u8]) -> bool {
        let header: Vec<_> = lines.iter().copied().filter(|byte| !b"\r\n".contains(byte)).collect();
        self.header.replace(header) != self.header
    }

    fn passes(
        &mut self,
        file: &str,
        record: &Record,
        judgements: &mut impl Iterator<Item = Outcome<Judgement>>,
    ) -> Outcome<bool> {
        if let Err(error) = &record.puzzle {
            self.session.complain(located(file, error));
            return Ok(false);
        }
        let judgement = judgements.next().expect("each puzzle has been judged")?;
        Ok(judgement.settle(&mut self.seen).unwrap_or_else(|refusal| {
            self.session.complain(format_args!("{file}:{}: {refusal}", record.line));
            false
        }))
    }
}
