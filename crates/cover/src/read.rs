//! Reading Knuth's format.

use std::io::Read;
use std::ops::Range;

use backtrail_text::read_whole;
use hashbrown::HashMap;

use crate::{Cover, Item, OptionError, Use};

/// The largest file. Every entry takes two bytes or more, so no file has too many for a [`Cover`].
const MOST_BYTES: usize = 1 << 30;

const COMMENT: &str = "//";

/// A problem as a file has it.
#[derive(Clone, Debug)]
pub struct Listing {
    cover: Cover,
    text: String,
    options: Vec<Range<u32>>,
    dropped: Vec<u64>,
    unmet: Option<String>,
}

impl Listing {
    /// The problem. Its options are numbered in the order of the file.
    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// An option as it was typed, or nothing if there is none of that number.
    pub fn option(&self, number: usize) -> &str {
        self.options.get(number).map_or("", |at| &self.text[at.start as usize..at.end as usize])
    }

    /// The lines, from 1, of the options that have no primary item and so are in no solution.
    pub fn dropped_lines(&self) -> &[u64] {
        &self.dropped
    }

    /// The first item that must be covered and is in no option, quoted for a message.
    #[doc(hidden)]
    pub fn unmet_item(&self) -> Option<&str> {
        self.unmet.as_deref()
    }
}

/// Why a problem could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {cause}")]
#[non_exhaustive]
pub struct ReadError {
    /// From 1.
    pub line: u64,
    /// What is wrong there.
    pub cause: String,
}

/// Reads a problem in Knuth's format, of at most 1 GiB.
///
/// A comment is a line that starts with `|`, or the rest of a line from `//`. The first other line
/// has the primary items, then a `|` and the secondary items; `2|name` or `0:2|name` gives a primary
/// item a multiplicity. Each later line is an option, in which `name:colour` colours a secondary
/// item.
pub fn read(input: impl Read) -> Result<Listing, ReadError> {
    let text = read_whole(input, MOST_BYTES)
        .map_err(|error| ReadError { line: error.line, cause: error.cause })?;
    let mut lines = (1..)
        .zip(text.lines().map(|line| line.trim_matches(is_space)))
        .filter(|(_, content)| !content.is_empty() && !content.starts_with('|'));
    let Some((line, items)) = lines.find(|(_, content)| !content.starts_with(COMMENT)) else {
        let line = text.lines().count().max(1) as u64;
        return Err(ReadError { line, cause: "there is no line of items".into() });
    };
    let with_items = |items| {
        let mut reader = Reader::default();
        reader.declare(items).map_err(|cause| ReadError { line, cause })?;
        reader.options(lines.clone(), &text)
    };
    let listing = match words(items).find(|word| word.starts_with(COMMENT)) {
        None => with_items(items)?,
        // An item may have such a name, and then the options bear it out.
        Some(comment) => match with_items(items) {
            Ok(listing) if listing.unmet.is_none() => listing,
            _ => with_items(&items[..offset(comment, items)])?,
        },
    };
    Ok(Listing { text, ..listing })
}

/// Where a slice of `whole` starts.
fn offset(slice: &str, whole: &str) -> usize {
    slice.as_ptr().addr() - whole.as_ptr().addr()
}

/// Files that were joined have byte order marks inside, and old ones end with Ctrl-Z.
fn is_space(c: char) -> bool {
    c.is_whitespace() || c == '\u{feff}' || c == '\x1a'
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_space).filter(|word| !word.is_empty())
}

/// `|x` and `b|` are two words each, but `2|` is a multiplicity without its name.
fn apart_from_bar(word: &str) -> impl Iterator<Item = &str> {
    let is_multiplicity = word.starts_with(|c: char| c.is_ascii_digit());
    let middle = match word.find('|') {
        Some(0) => 1,
        Some(bar) if bar + 1 == word.len() && !is_multiplicity => bar,
        _ => 0,
    };
    [&word[..middle], &word[middle..]].into_iter().filter(|part| !part.is_empty())
}

/// A word for a message, cut if it is long.
fn quoted(word: &str) -> String {
    let short: String = word.chars().take(40).collect();
    format!("`{short}{}`", if short.len() < word.len() { "…" } else { "" })
}

#[derive(Default)]
struct Reader<'a> {
    cover: Cover,
    items: HashMap<&'a str, Item>,
    colours: HashMap<&'a str, u32>,
    uses: Vec<Use>,
}

impl<'a> Reader<'a> {
    fn declare(&mut self, line: &'a str) -> Result<(), String> {
        let mut is_secondary = false;
        for word in words(line).flat_map(apart_from_bar) {
            if word == "|" {
                if std::mem::replace(&mut is_secondary, true) {
                    return Err("the line of items has a second lone `|`".into());
                }
                continue;
            }
            let (times, name) =
                word.split_once('|').map_or((None, word), |(t, name)| (Some(t), name));
            let fault = |cause: &str| format!("item {}: {cause}", quoted(word));
            if name.is_empty() {
                return Err(fault("it has no name, or a lone `|` lacks a space before it"));
            } else if name.contains([':', '|']) {
                return Err(fault("a name cannot have `:` or `|`"));
            }
            let item = match (times, is_secondary) {
                (None, false) => self.cover.primary(),
                (None, true) => self.cover.secondary(),
                (Some(times), false) => {
                    self.cover.primary_within(multiplicity(times).map_err(fault)?)
                }
                (Some(_), true) => {
                    return Err(fault("a secondary item cannot have a multiplicity"));
                }
            };
            if self.items.insert(name, item).is_some() {
                return Err(format!("item {} is listed twice", quoted(name)));
            }
        }
        Ok(())
    }

    fn unmet_item(&self) -> Option<String> {
        let mut is_unmet: Vec<_> = self.cover.items.iter().map(|demand| demand.least > 0).collect();
        self.cover.entries.iter().for_each(|entry| is_unmet[entry.item as usize] = false);
        let first = is_unmet.iter().position(|&is| is)?;
        self.items
            .iter()
            .find(|(_, item)| item.index as usize == first)
            .map(|(name, _)| quoted(name))
    }

    /// The problem with the options on `lines`, which are slices of `text`. It lacks that text.
    fn options(
        mut self,
        lines: impl Iterator<Item = (u64, &'a str)>,
        text: &str,
    ) -> Result<Listing, ReadError> {
        let mut options = Vec::new();
        let mut dropped = Vec::new();
        let has_comments = text.contains(COMMENT);
        for (line, content) in lines {
            let content = if has_comments { self.before_comment(content) } else { content };
            if content.is_empty() {
                continue;
            }
            if !self.option(content).map_err(|cause| ReadError { line, cause })? {
                dropped.push(line);
            }
            let start = offset(content, text) as u32;
            options.push(start..start + content.len() as u32);
        }
        let unmet = self.unmet_item();
        Ok(Listing { cover: self.cover, text: String::new(), options, dropped, unmet })
    }

    fn before_comment(&self, line: &'a str) -> &'a str {
        let is_item = |word: &str| self.items.contains_key(word.split(':').next().unwrap_or(word));
        let comment = words(line).find(|word| word.starts_with(COMMENT) && !is_item(word));
        comment.map_or(line, |comment| line[..offset(comment, line)].trim_end_matches(is_space))
    }

    /// Adds an option, and says whether it has a primary item.
    fn option(&mut self, line: &'a str) -> Result<bool, String> {
        self.uses.clear();
        let mut has_primary = false;
        for word in words(line) {
            // A search for one byte in so short a word is quickest by hand.
            let colon = word.bytes().position(|byte| byte == b':');
            let (name, colour) =
                colon.map_or((word, None), |at| (&word[..at], Some(&word[at + 1..])));
            let Some(&item) = self.items.get(name) else {
                return Err(match word.starts_with('|') {
                    true => "an option cannot have `|`; a comment after it starts with `//`".into(),
                    false if self.items.contains_key("#") || word.starts_with('#') => {
                        format!(
                            "{} is not in the line of items; a comment starts with `|`, not `#`",
                            quoted(word)
                        )
                    }
                    false => format!(
                        "{} is not in the line of items",
                        quoted(if name.is_empty() { word } else { name })
                    ),
                });
            };
            has_primary |= self.cover.items[item.index as usize].primary;
            let fresh = self.colours.len() as u32;
            self.uses.push(match colour {
                Some("") => return Err(format!("{} has no colour after its `:`", quoted(word))),
                Some(colour) => item.coloured(*self.colours.entry(colour).or_insert(fresh)),
                None => item.into(),
            });
        }
        let word = |place: usize| quoted(words(line).nth(place).unwrap_or_default());
        match self.cover.option(self.uses.iter().copied()) {
            Ok(_) => Ok(has_primary),
            Err(OptionError::Repeated(place)) => {
                Err(format!("{} repeats an item of this option", word(place)))
            }
            Err(OptionError::ColouredPrimary(place)) => Err(format!(
                "{} colours a primary item; only those after the lone `|` take a colour",
                word(place)
            )),
            Err(other) => Err(other.to_string()),
        }
    }
}

fn multiplicity(text: &str) -> Result<std::ops::RangeInclusive<u32>, &'static str> {
    let number = |digits: &str| match digits.bytes().all(|byte| byte.is_ascii_digit()) {
        true if !digits.is_empty() => {
            digits.parse().map_err(|_| "a multiplicity is at most 4294967295")
        }
        _ => Err(
            "a multiplicity is written as `2|name` or `0:2|name`, and a lone `|` has spaces round it",
        ),
    };
    let (least, most) = text.split_once(':').unwrap_or((text, text));
    let times = number(least)?..=number(most)?;
    if times.is_empty() { Err("its lower bound is above its upper") } else { Ok(times) }
}
