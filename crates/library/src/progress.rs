//! The stages of playing a puzzle, as the library stores them.

/// How far a puzzle has been played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// No move is in force.
    New,
    /// Some are.
    Started,
    /// The grid is rightly filled, or once was.
    Solved,
}

impl Progress {
    /// In the order of their stored numbers.
    pub const ALL: [Self; 3] = [Self::New, Self::Started, Self::Solved];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["new", "started", "solved"][self as usize]
    }
}
