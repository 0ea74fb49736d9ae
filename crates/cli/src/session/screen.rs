//! Where the progress bar is drawn: standard error, with the cursor left at the start of its line.
//!
//! indicatif leaves the cursor at the right edge. The terminal's echo of Ctrl-C would wrap from
//! there, and the line below the bar would be cleared in its place.

use std::io;

use console::Term;
use indicatif::{ProgressDrawTarget, TermLike};

const DRAWS_A_SECOND: u8 = 20;

/// It is hidden where standard error is no terminal, or a dumb one.
pub fn draw_target() -> ProgressDrawTarget {
    if ProgressDrawTarget::stderr().is_hidden() {
        return ProgressDrawTarget::hidden();
    }
    ProgressDrawTarget::term_like_with_hz(Box::new(Screen(Term::buffered_stderr())), DRAWS_A_SECOND)
}

#[derive(Debug)]
struct Screen(Term);

impl TermLike for Screen {
    fn flush(&self) -> io::Result<()> {
        self.0.write_str("\r")?;
        self.0.flush()
    }

    fn width(&self) -> u16 {
        self.0.width()
    }

    fn height(&self) -> u16 {
        self.0.height()
    }

    fn move_cursor_up(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_up(n)
    }

    fn move_cursor_down(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_down(n)
    }

    fn move_cursor_right(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_right(n)
    }

    fn move_cursor_left(&self, n: usize) -> io::Result<()> {
        self.0.move_cursor_left(n)
    }

    fn write_line(&self, line: &str) -> io::Result<()> {
        self.0.write_line(line)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }
}
