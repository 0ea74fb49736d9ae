//! From lines and their indentation to steps and their details.

use super::{
    DEEPEST, Detail, Kind, LARGEST_OUTLINE, MOST_STEPS, Outline, Step, Tag, VERSION, bullet,
    escape, heading, tag,
};
use crate::error::{Position, Result};

const TAB_STOP: usize = 4;

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    whole: &'a str,
    /// The offset of the next line.
    end: usize,
    indent: usize,
    /// Without the space at either end.
    trimmed: &'a str,
}

impl Line<'_> {
    /// Where `part`, which is a slice of this line, starts.
    fn at(&self, part: &str) -> Position {
        let offset = part.as_ptr().addr() - self.whole.as_ptr().addr();
        Position { line: self.number, column: 1 }.after(&self.whole[..offset])
    }

    /// The column where its number ends. Lists set `9.` and `10.` flush right.
    fn number_end(&self) -> Option<usize> {
        let (word, _) = self.trimmed.split_once(char::is_whitespace)?;
        bullet::is_number(word).then_some(self.indent + word.len())
    }
}

/// Joined files have a byte order mark at the start of a later line.
pub fn is_indentation(char: char) -> bool {
    char.is_whitespace() || char == '\u{feff}'
}

/// The width of the space that a line starts with.
pub fn indentation(line: &str) -> usize {
    line.chars().take_while(|&char| is_indentation(char)).fold(0, |width, char| match char {
        '\t' => (width / TAB_STOP + 1) * TAB_STOP,
        '\u{3000}' => width + 2,
        '\u{feff}' | '\u{c}' => width,
        _ => width + 1,
    })
}

pub fn read(source: String) -> Result<Outline> {
    if source.len() > LARGEST_OUTLINE {
        let cause = format!("an outline holds at most {} MB", LARGEST_OUTLINE >> 20);
        return Err(Position::START.error(cause));
    }
    let mut end = 0;
    let lines = source.split_inclusive('\n').zip(1..).map(|(whole, number)| {
        end += whole.len();
        // DOS ended its files with Ctrl-Z.
        let trimmed = whole.trim_start_matches(is_indentation).trim_end_matches('\u{1a}');
        Line { number, whole, end, indent: indentation(whole), trimmed: trimmed.trim_end() }
    });
    let mut lines = lines.filter(|line| !line.trimmed.is_empty()).peekable();
    let mut reader = Reader::default();
    while let Some(line) = lines.next() {
        let content = bullet::strip(line.trimmed);
        if let Some(version) = tag::version(content) {
            reader.version(line, version)?;
        } else if let Some((tag, text)) = tag::split(content) {
            let deeper = std::iter::from_fn(|| lines.next_if(|next| next.indent > line.indent));
            reader.detail(line, tag, text, &deeper.collect::<Vec<_>>())?;
        } else {
            reader.step(line, content)?;
        }
    }
    let mut outline = reader.finish();
    outline.source = source;
    Ok(outline)
}

/// A step that later lines may still be indented under.
struct Open {
    step: usize,
    indent: usize,
    number_end: Option<usize>,
}

#[derive(Default)]
struct Reader {
    outline: Outline,
    open: Vec<Open>,
    /// The bytes that belong to earlier lines.
    taken: usize,
}

impl Reader {
    fn version(&mut self, line: Line, version: &str) -> Result<()> {
        if version != VERSION.to_string() {
            return Err(line.at(version).error(format!(
                "this outline is of version {version}, and this release reads version {VERSION}; \
                 get a later Backtrail"
            )));
        }
        if self.open.is_empty() {
            self.taken = line.end;
        }
        Ok(())
    }

    fn detail(&mut self, line: Line, tag: Tag, text: &str, block: &[Line]) -> Result<()> {
        let detail = match block.first() {
            None => Detail { tag, text: text.into(), at: line.at(text) },
            Some(first) if text.is_empty() => {
                Detail { tag, text: dedented(block), at: first.at(first.trimmed) }
            }
            Some(first) => {
                return Err(first.at(first.trimmed).error(
                    "this is indented under an `@` line; for several lines, leave nothing after \
                     the `@` word and indent them all",
                ));
            }
        };
        let last = block.last().unwrap_or(&line);
        self.taken = last.end;
        match self.open.last() {
            None => self.outline.preamble.push(detail),
            Some(open) if line.indent > open.indent => {
                let step = &mut self.outline.steps[open.step];
                step.details.push(detail);
                (step.last_line, step.source.end) = (last.number, last.end);
            }
            Some(_) => {
                return Err(line.at(line.trimmed).error(
                    "an `@` line is indented under its step, and stands before that step's children",
                ));
            }
        }
        Ok(())
    }

    fn step(&mut self, line: Line, content: &str) -> Result<()> {
        let at = line.at(content);
        let index = self.outline.steps.len();
        self.close_for(line)?;
        if self.open.len() == DEEPEST {
            return Err(at.error(format!("steps are nested more than {DEEPEST} deep")));
        }
        if index == MOST_STEPS {
            return Err(at.error(format!("an outline holds at most {MOST_STEPS} steps")));
        }
        let (kind, text) = match heading::split(content) {
            (Kind::Procedure | Kind::Call, "") => (Kind::Block, content),
            (kind, "") if kind != Kind::Block && heading::needs_text(kind) => {
                let keyword = heading::join(kind, "");
                return Err(at.error(format!("`{keyword}` needs a condition before its colon")));
            }
            split => split,
        };
        let parent = self.open.last().map(|open| open.step);
        match parent {
            Some(parent) => self.outline.steps[parent].children.push(index),
            None => self.outline.top.push(index),
        }
        self.outline.steps.push(Step {
            kind,
            text: escape::reveal(text),
            at,
            typed: content.into(),
            last_line: line.number,
            depth: self.open.len(),
            text_at: line.at(text),
            source: std::mem::replace(&mut self.taken, line.end)..line.end,
            parent,
            ..Step::default()
        });
        self.open.push(Open { step: index, indent: line.indent, number_end: line.number_end() });
        Ok(())
    }

    /// Closes every step but the ancestors of `line`.
    fn close_for(&mut self, line: Line) -> Result<()> {
        let number_end = line.number_end();
        let is_flush_right = |open: &Open| number_end.is_some() && open.number_end == number_end;
        let sibling = self.open.iter().rposition(|open| open.indent == line.indent);
        match sibling.or_else(|| self.open.iter().rposition(is_flush_right)) {
            Some(sibling) => self.open.truncate(sibling),
            None if self.open.last().is_none_or(|open| open.indent < line.indent) => {}
            None => {
                let cause = "this line is indented less than the one above, but lines up with no \
                             step that holds it";
                return Err(line.at(line.trimmed).error(cause));
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Outline {
        let steps = &mut self.outline.steps;
        for index in (0..steps.len()).rev() {
            if let Some(&last) = steps[index].children.last() {
                steps[index].last_line = steps[last].last_line;
            }
        }
        self.outline
    }
}

/// The lines of a block without their common indentation, and with the blank ones between them.
fn dedented(block: &[Line]) -> String {
    let margin = block.iter().map(|line| line.indent).min().unwrap_or_default();
    let mut text = String::new();
    let mut number = block[0].number;
    for line in block {
        text += &"\n".repeat(line.number - std::mem::replace(&mut number, line.number));
        text += &" ".repeat(line.indent - margin);
        text += line.trimmed;
    }
    text
}
