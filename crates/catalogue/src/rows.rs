//! Reading puzzles together with the text that they came in, so that some can be printed unchanged.
//!
//! The reader tells which lines each record takes. The lines between two records are shared out:
//!
//! | Lines | Owner |
//! |---|---|
//! | the rest of a quoted field, in a table without a header | the record whose line has its other quote |
//! | a solution, a drawn grid's lower border, and the blank lines after those or after a record | the record above |
//! | the rest, above a drawn grid: its caption | that grid |
//! | the rest: headers, titles and remarks | nobody, so they stay |

use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use backtrail_sudoku::{Batch, Extent, Format, ReadError, ReadOptions, Reader, Record};
use backtrail_text::Decoder;

/// Of a grid whose symbols are all digits.
const LARGEST_SIZE: usize = 9;

/// Whose lines some are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// Nobody's, and they stand before the first record.
    Header,
    /// Nobody's.
    Nobody,
    /// The next record's. Each record has one such span.
    Next,
    /// The latest record's.
    Latest,
}

/// Records with their text.
#[derive(Debug, Default)]
pub struct RowBatch {
    /// The records and warnings.
    pub batch: Batch,
    /// Whole lines, in UTF-8.
    pub text: Vec<u8>,
    /// The owner and the length of each span of the text.
    pub spans: Vec<(Owner, usize)>,
    /// From this line on the input is a document without rows, so each puzzle gets a plain line.
    pub document_from: Option<u64>,
}

impl RowBatch {
    fn add(&mut self, owner: Owner, lines: &[u8]) {
        let start = self.text.len();
        self.text.extend_from_slice(lines);
        if lines.last().is_some_and(|last| !b"\r\n".contains(last)) {
            self.text.push(b'\n');
        }
        if !lines.is_empty() || owner == Owner::Next {
            self.spans.push((owner, self.text.len() - start));
        }
    }

    /// Takes the first `count` records away, with their text.
    pub fn take_first(&mut self, count: usize) -> Self {
        let mut owned = self.spans.iter().enumerate().filter(|(_, span)| span.0 == Owner::Next);
        let Some((span, _)) = owned.nth(count) else { return std::mem::take(self) };
        let spans: Vec<_> = self.spans.drain(..span).collect();
        let text = self.text.drain(..spans.iter().map(|span| span.1).sum::<usize>()).collect();
        let bytes = self.batch.bytes * count as u64 / self.batch.records.len() as u64;
        self.batch.bytes -= bytes;
        let records = self.batch.records.drain(..count).collect();
        let warnings = std::mem::take(&mut self.batch.warnings);
        let batch = Batch { records, warnings, bytes, ..Batch::default() };
        Self { batch, text, spans, document_from: self.document_from.take() }
    }
}

/// The text that the reader has taken, and that has no owner yet.
#[derive(Clone, Default)]
struct Backlog(Arc<Mutex<Vec<u8>>>);

impl Backlog {
    fn text(&self) -> MutexGuard<'_, Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Tee<R>(R, Backlog);

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| self.1.text().extend_from_slice(&buffer[..count]))
    }
}

/// Reads puzzles in batches, with their text. An `Err` is the last item.
pub struct RowReader<'a> {
    reader: Option<Reader<'a>>,
    backlog: Backlog,
    /// The number of the backlog's first line.
    line: u64,
    latest: Option<Extent>,
    /// The side of the latest puzzle.
    size: usize,
    /// Whether the latest record's lines end within quotes.
    is_in_quotes: bool,
    /// A line feed may yet come to complete the latest record's last line.
    after_return: bool,
}

impl<'a> RowReader<'a> {
    /// A reader of `input`, which needs no buffering.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Self {
        let backlog = Backlog::default();
        let reader = Some(Reader::new(Tee(Decoder::new(input), backlog.clone()), options));
        Self {
            reader,
            backlog,
            line: 1,
            latest: None,
            size: LARGEST_SIZE,
            is_in_quotes: false,
            after_return: false,
        }
    }

    /// Shares out the text up to the end of the batch, or all of it if there is none.
    fn share(&mut self, batch: Option<Batch>) -> RowBatch {
        let backlog = self.backlog.clone();
        let mut text = backlog.text();
        let mut rest = text.as_slice();
        let mut out = RowBatch::default();
        out.text.reserve(rest.len());
        if !rest.is_empty() && std::mem::take(&mut self.after_return) && rest[0] == b'\n' {
            out.add(Owner::Latest, b"\n");
            rest = &rest[1..];
        }
        for record in batch.iter().flat_map(|batch| &batch.records) {
            self.take(record, &mut rest, &mut out);
            self.after_return = rest.is_empty() && text.ends_with(b"\r");
        }
        if self.latest == Some(Extent::Part) {
            rest = &[];
        } else if batch.is_none() {
            let gap = self.close_quotes(std::mem::take(&mut rest), &mut out);
            self.share_gap(gap, false, &mut out);
        }
        let taken = text.len() - rest.len();
        text.drain(..taken);
        RowBatch { batch: batch.unwrap_or_default(), ..out }
    }

    fn take(&mut self, record: &Record, rest: &mut &[u8], out: &mut RowBatch) {
        let is_document = self.latest == Some(Extent::Part);
        let further = match (record.extent, &record.puzzle) {
            // One run of damaged rows may stand for several grids.
            (_, Err(_)) if is_document || record.line < self.line => {
                return out.add(Owner::Next, b"");
            }
            (Extent::Row(further) | Extent::Drawn(further), _)
                if !is_document && record.line >= self.line =>
            {
                u64::from(further)
            }
            (_, puzzle) => {
                let mut line = Vec::new();
                puzzle.iter().for_each(|puzzle| Format::Line.write_whole(puzzle, &mut line));
                out.document_from = out.document_from.or((!is_document).then_some(record.line));
                self.latest = Some(Extent::Part);
                return out.add(Owner::Next, &line);
            }
        };
        let whole = *rest;
        let gap = take_lines(rest, record.line - self.line);
        let own = take_lines(rest, further + 1);
        let gap = self.close_quotes(gap, out);
        let before = &gap[..opening_of_quotes(gap, own)];
        let shared = self.share_gap(before, matches!(record.extent, Extent::Drawn(_)), out);
        let end = whole.len() - rest.len();
        let lines = &whole[end - own.len() - gap.len() + shared..end];
        out.add(Owner::Next, lines);
        self.is_in_quotes = has_odd_quotes(lines);
        self.size = record.puzzle.as_ref().map_or(self.size, |puzzle| puzzle.shape().size());
        self.line = record.line + further + 1;
        self.latest = Some(record.extent);
    }

    /// Gives the latest record the lines that close its quotes, and returns the others.
    fn close_quotes<'t>(&self, gap: &'t [u8], out: &mut RowBatch) -> &'t [u8] {
        let mut rest = gap;
        while self.is_in_quotes && !rest.is_empty() {
            if has_odd_quotes(take_lines(&mut rest, 1)) {
                out.add(Owner::Latest, &gap[..gap.len() - rest.len()]);
                return rest;
            }
        }
        gap
    }

    /// Shares out the lines after the latest record, except for the caption of a grid that follows.
    /// Returns the length of the others.
    fn share_gap(&self, gap: &[u8], before_grid: bool, out: &mut RowBatch) -> usize {
        if gap.is_empty() {
            return 0;
        }
        let mut rest = gap;
        let lines: Vec<_> =
            std::iter::from_fn(|| (!rest.is_empty()).then(|| take_lines(&mut rest, 1))).collect();
        let length = |count: usize| lines[..count].iter().map(|line| line.len()).sum();
        let Some(latest) = self.latest else {
            let blank = lines.iter().rposition(|line| is_blank(line));
            let count = if before_grid { blank.map_or(0, |blank| blank + 1) } else { lines.len() };
            out.add(Owner::Header, &gap[..length(count)]);
            return length(count);
        };
        let tail = length(tail(&lines, self.size, matches!(latest, Extent::Drawn(_))));
        out.add(Owner::Latest, &gap[..tail]);
        if before_grid {
            return tail;
        }
        out.add(Owner::Nobody, &gap[tail..]);
        gap.len()
    }
}

impl Iterator for RowReader<'_> {
    type Item = Result<RowBatch, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let batch = self.reader.as_mut()?.next().transpose();
        if !matches!(batch, Ok(Some(_))) {
            self.reader = None;
        }
        Some(batch.map(|batch| self.share(batch)))
    }
}

fn has_odd_quotes(text: &[u8]) -> bool {
    memchr::memchr_iter(b'"', text).count() % 2 == 1
}

/// Where the line starts that opens a quoted field which `record` closes, or else the gap's end.
fn opening_of_quotes(gap: &[u8], record: &[u8]) -> usize {
    if gap.is_empty() || !record.contains(&b'"') {
        return gap.len();
    }
    let mut opening = None;
    let mut rest = gap;
    while !rest.is_empty() {
        let start = gap.len() - rest.len();
        let line = take_lines(&mut rest, 1);
        if has_odd_quotes(line) {
            let mut fields = line.split(|byte| b",;\t".contains(byte));
            let opens = opening.is_none() && fields.any(|field| field.starts_with(b"\""));
            opening = (opens && !line.starts_with(b"#")).then_some(start);
        }
    }
    opening.unwrap_or(gap.len())
}

/// How many of the lines below a record belong to it.
fn tail(lines: &[&[u8]], size: usize, is_drawn: bool) -> usize {
    let mut count =
        lines.iter().rposition(|line| is_solution(line, size)).map_or(0, |last| last + 1);
    if is_drawn || count > 0 {
        // What adjoins a grid is its own if a blank line follows, and else only its border is.
        let is_border = |line: &&[u8]| !line.iter().any(u8::is_ascii_alphanumeric);
        count += (lines[count..].iter().position(|line| is_blank(line)))
            .unwrap_or(lines.get(count).is_some_and(is_border).into());
    }
    count + lines[count..].iter().take_while(|line| is_blank(line)).count()
}

fn is_blank(line: &[u8]) -> bool {
    line.trim_ascii().is_empty()
}

/// Whether a line that is no comment is a solution of this size, or a row of one. Those have every
/// digit, but so may a remark with a date and a link.
fn is_solution(line: &[u8], size: usize) -> bool {
    let has_every_digit = (b'1'..=b'9').take(size).all(|digit| line.contains(&digit));
    let is_whole = line.iter().filter(|byte| byte.is_ascii_digit()).count() >= size * size;
    let has_word = line.windows(2).any(|pair| pair.iter().all(u8::is_ascii_lowercase));
    let mut runs = line.split(|byte| !byte.is_ascii_alphanumeric());
    let is_grid = match size {
        ..=LARGEST_SIZE => has_every_digit && (is_whole || !has_word),
        _ => has_every_digit || runs.any(|run| run.len() == size * size),
    };
    is_grid && !line.starts_with(b"#")
}

/// Splits off the first `count` lines, with their endings.
fn take_lines<'t>(text: &mut &'t [u8], count: u64) -> &'t [u8] {
    let whole = *text;
    for _ in 0..count {
        let end = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        *text = match &text[end..] {
            [b'\r', b'\n', rest @ ..] | [_, rest @ ..] => rest,
            [] => &[],
        };
    }
    &whole[..whole.len() - text.len()]
}
