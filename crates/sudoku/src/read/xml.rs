//! OpenSudoku's XML: a `<game data="…"/>` for each puzzle.

use std::io::{Read, Take};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::line::in_field;
use super::report::Report;
use super::source::{MAX_LINE, Source};
use super::{Extent, ReadError, ReadOptions, Record};
use crate::Puzzle;

/// Records in a batch.
const BATCH: usize = 1024;

/// The deepest nesting of elements. OpenSudoku's own is three.
const MAX_DEPTH: usize = 64;

pub(super) struct XmlReader<'a> {
    /// The limit is set anew for each tag, so that none can fill the memory.
    xml: quick_xml::Reader<Take<Source<'a>>>,
    depth: usize,
    rooted: bool,
}

impl<'a> XmlReader<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self { xml: quick_xml::Reader::from_reader(source.take(0)), depth: 0, rooted: false }
    }

    /// Reads a batch. Returns how far the input has been read, or `None` at its end.
    pub fn read(&mut self, out: &mut Report) -> Result<Option<u64>, ReadError> {
        let mut buffer = Vec::new();
        loop {
            let source = self.xml.get_ref().get_ref();
            let line = source.line;
            let records = out.batch.records.len();
            if records == BATCH || records > 0 && !source.unread().contains(&b'>') {
                return Ok(Some(source.position()));
            }
            self.xml.get_mut().set_limit(MAX_LINE as u64);
            buffer.clear();
            let fail = |cause: &str| Err(ReadError::new(line, cause));
            let (tag, opens) = match self.xml.read_event_into(&mut buffer) {
                _ if self.xml.get_ref().limit() == 0 => {
                    return fail("a tag or text is longer than 4 MB");
                }
                Ok(Event::Start(tag)) => (tag, true),
                Ok(Event::Empty(tag)) => (tag, false),
                Ok(Event::End(_)) => {
                    self.depth = self.depth.saturating_sub(1);
                    continue;
                }
                Ok(Event::Eof) if self.depth > 0 => return fail("the XML ends in mid-element"),
                Ok(Event::Eof) if !self.rooted => return fail("there is no <opensudoku> element"),
                Ok(Event::Eof) => return Ok(None),
                Ok(_) => continue,
                // Titles and comments may be in an older encoding; only the games matter.
                Err(quick_xml::Error::Encoding(_)) if self.rooted => continue,
                Err(error) => return fail(&format!("bad XML: {error}")),
            };
            let name = tag.local_name().into_inner().to_ascii_lowercase();
            if self.depth == 0 && !["opensudoku", "opensudoku2"].contains(&name.as_str()) {
                return fail("this XML is not OpenSudoku's: its root is not <opensudoku>");
            }
            self.depth += usize::from(opens);
            self.rooted = true;
            if self.depth > MAX_DEPTH {
                return fail("elements are nested more than 64 deep");
            }
            if name == "game" {
                let record = Record::new(line, game(&tag, out.options));
                out.add(Record { extent: Extent::Part, ..record });
            }
        }
    }
}

fn game(tag: &BytesStart, options: ReadOptions) -> Result<Puzzle, String> {
    let bad = |error: &dyn std::error::Error| format!("bad XML: {error}");
    let attribute = |name| tag.try_get_attribute(name).map_err(|error| bad(&error));
    let data = attribute("data")?.or(attribute("cells_data")?);
    let data = data.ok_or("the game has no `data` or `cells_data`")?;
    let data = data.normalized_value(XmlVersion::Explicit1_0).map_err(|error| bad(&error))?;
    let givens = match data.strip_prefix("version:") {
        Some(saved) => givens_of_saved_game(saved)?,
        None => data.into_owned(),
    };
    in_field(&givens, options).ok_or("the game's `data` holds no grid")?.puzzle
}

/// A saved game lists each cell as its digit, its notes (of two kinds from version 4), its colour
/// (from version 5) and whether the player may change it.
fn givens_of_saved_game(saved: &str) -> Result<String, String> {
    let (version, cells) = saved.trim().split_once(char::is_whitespace).unwrap_or((saved, ""));
    let width = match version {
        "1" | "2" | "3" => 3,
        "4" => 4,
        "5" => 5,
        _ => return Err("the saved game is not of version 1 to 5; export it as a puzzle".into()),
    };
    let fields: Vec<_> = cells.split('|').map(str::trim).filter(|f| !f.is_empty()).collect();
    if fields.len() != 81 * width {
        return Err("the saved game does not have 81 cells".into());
    }
    Ok(fields
        .chunks(width)
        .map(|cell| if cell[width - 1] == "0" { cell[0] } else { "0" })
        .collect())
}
