//! The constraint strings of the Interactive Sudoku Solver: `.Name~argument~argument`, repeated.

mod args;
mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::Rule;
use crate::geometry::{self, Step};

/// The form of an item's arguments, and what they become in a [`Rule`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Args {
    /// Just these. It is a rule for the whole grid.
    Flag(&'static [&'static str]),
    /// `cell~cell`
    Cells,
    /// `5~cells`
    Number,
    /// The same, with a default for the number.
    NumberOr(i32),
    /// The same, where 0 or nothing is no number.
    Total,
    /// `5_=_1_-1~cells`, or as `Number`: the total, then any factors.
    Factors,
    /// `2~cells`: the length of the pill, whose cells are put in reading order.
    Pill,
    /// `5~cells~LOOP`, or as `Number`. A loop has a second number.
    Loop,
    /// `1_2_2~cells`
    Values,
    /// `1322~cells`: a number for each figure.
    Figures,
    /// `cells~-~cells`: the numbers are the places at which a new group starts.
    Groups,
    /// `cells`: a rule with these numbers for each two that are adjacent.
    Adjacent(&'static [i32]),
    /// `R~cells`, with this first: a rule for each cell.
    Each(&'static str),
    /// `cell~1~2`: the 2x2 square from that cell.
    Square,
    /// `R1C1_5~R1C2_1_3`: a rule for each argument.
    Givens,
    /// `5~cell`: the diagonal from that cell. The step along it follows the clue.
    Diagonal,
    /// `5~R3`: that row or column.
    Line,
    /// `R3~5~7`: a rule for each end of that row or column that has a clue.
    Ends,
    /// `code~_label~cells~~cells`: a rule for each list.
    Lists,
    /// The same, with `-` in the lists as for `Groups`.
    BrokenLists,
    /// The same without labels, and with the code in base64url.
    Pattern,
    /// A character for each cell. The cells are listed region by region.
    Layout,
    /// None, but the items up to `.End` are its children.
    Block,
}

impl Args {
    fn is_outside(self) -> bool {
        matches!(self, Self::Diagonal | Self::Line | Self::Ends)
    }
}

/// Whether a later rule on the same cells, in the same block, takes the place of this one.
fn is_replaceable(rule: &Rule) -> bool {
    rule.kind
        .iss
        .is_some_and(|(_, args)| args.is_outside() || matches!(args, Args::Square | Args::Flag(_)))
}

/// The way that a little killer's diagonal runs from a cell, if one starts there.
fn diagonal_from(size: usize, cell: usize) -> Option<Step> {
    let last = size as i32 - 1;
    match geometry::position(size, cell) {
        [row, 0] if row < last => Some([1, 1]),
        [0, column] if column > 0 => Some([1, -1]),
        [row, column] if column == last && row < last => Some([-1, -1]),
        [row, column] if row == last && 0 < column && column < last => Some([-1, 1]),
        _ => None,
    }
}

/// The shortest name of an item that may stand alone, without arguments.
const SHORTEST_FLAG: usize = "Windoku".len();

/// `text` starts with a dot, as a classic line may. Such a line has no `~` after its first symbols,
/// and its letters are of one case.
pub(super) fn looks_like(text: &str) -> bool {
    let rest = &text.as_bytes()[1..];
    let name = &rest[..rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()];
    let is_word = matches!(name, [b'A'..=b'Z', b'a'..=b'z', ..]) || name == b"XSum";
    rest.get(name.len()) == Some(&b'~')
        || is_word && (name.len() >= SHORTEST_FLAG || rest.contains(&b'~'))
}
