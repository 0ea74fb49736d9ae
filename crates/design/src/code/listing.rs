//! The indented lines of one function.

use super::text::comment_lines;

const INDENT: &str = "    ";
const LINE_WIDTH: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Opening,
    Comment,
    Code,
}

struct Line {
    depth: usize,
    code: String,
    origin: usize,
}

pub struct Listing<'a> {
    /// The language's word for one of Rust's marks.
    spell: Box<dyn Fn(&'static str) -> &'static str + 'a>,
    lines: Vec<Line>,
    /// The line of the step that is being written.
    pub origin: usize,
    depth: usize,
    last: Last,
    /// Whether the innermost block has a statement, without which Python refuses it.
    has_code: bool,
}

impl<'a> Listing<'a> {
    pub fn new(spell: impl Fn(&'static str) -> &'static str + 'a) -> Self {
        Self {
            spell: Box::new(spell),
            lines: Vec::new(),
            origin: 0,
            depth: 0,
            last: Last::Opening,
            has_code: false,
        }
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    fn push(&mut self, code: String) {
        self.lines.push(Line { depth: self.depth, code, origin: self.origin });
    }

    /// Adds a line, and returns its index.
    pub fn line(&mut self, code: impl Into<String>) -> usize {
        let code = code.into();
        self.has_code |= !code.trim_start().starts_with('#');
        self.last = Last::Code;
        self.push(code);
        self.lines.len() - 1
    }

    pub fn statement(&mut self, code: &str) -> usize {
        self.line(format!("{code}{}", (self.spell)(";")))
    }

    /// Fills in a line that depends on the code after it.
    pub fn rewrite(&mut self, index: usize, code: String) {
        self.lines[index].code = code;
    }

    /// Whether a line is the last so far, and in no block but the function's.
    pub fn is_tail(&self, index: usize) -> bool {
        index + 1 == self.lines.len() && self.lines[index].depth == 1
    }

    /// Leaves an empty line after code.
    pub fn paragraph(&mut self) {
        if self.last == Last::Code {
            self.push(String::new());
            self.last = Last::Opening;
        }
    }

    pub fn comment(&mut self, prose: &str) {
        if prose.is_empty() {
            return;
        }
        let columns = LINE_WIDTH.saturating_sub(self.depth * INDENT.len() + 3).max(40);
        for line in comment_lines(prose, columns) {
            self.push(format!("{} {line}", (self.spell)("//")));
        }
        self.last = Last::Comment;
    }

    /// A comment for the end of the next line. If it is too long for that, it is written at once.
    pub fn aside(&mut self, prose: &str) -> String {
        match &comment_lines(prose, LINE_WIDTH / 2)[..] {
            [line] if !line.is_empty() => format!("{} {line}", (self.spell)("  //")),
            _ => {
                self.comment(prose);
                String::new()
            }
        }
    }

    /// Lets the next comment follow without an empty line.
    pub fn hold(&mut self) {
        self.last = Last::Comment;
    }

    /// Starts a block, and returns the index of its heading.
    pub fn open(&mut self, heading: &str) -> usize {
        let index = self.line(self.opening(heading));
        (self.depth, self.last, self.has_code) = (self.depth + 1, Last::Opening, false);
        index
    }

    pub fn rewrite_opening(&mut self, index: usize, heading: &str) {
        self.rewrite(index, self.opening(heading));
    }

    fn opening(&self, heading: &str) -> String {
        format!("{heading}{}", (self.spell)(" {"))
    }

    /// Ends a block, and starts another such as its `else`.
    pub fn reopen(&mut self, heading: &str) {
        self.leave();
        self.open(format!("{} {heading}", (self.spell)("}")).trim_start());
    }

    /// Ends a block, with `tail` after its brace.
    pub fn close(&mut self, tail: &str) {
        self.leave();
        match (self.spell)("}") {
            "" => (self.last, self.has_code) = (Last::Code, true),
            brace => drop(self.line(format!("{brace}{tail}"))),
        }
    }

    fn leave(&mut self) {
        if !self.has_code && (self.spell)("}").is_empty() {
            self.line("pass");
        }
        self.depth -= 1;
    }

    /// The origin of each line that says something, else 0.
    pub fn origins(&self) -> impl Iterator<Item = usize> {
        let is_bare = |line: &Line| matches!(&*line.code, "" | "}");
        self.lines.iter().map(move |line| if is_bare(line) { 0 } else { line.origin })
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for Line { depth, code: line, .. } in &self.lines {
            if !line.is_empty() {
                text.extend(std::iter::repeat_n(INDENT, *depth).chain([line.trim_end()]));
            }
            text.push('\n');
        }
        text
    }
}
