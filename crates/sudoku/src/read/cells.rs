//! Cells as they were typed, and the puzzle that a whole grid of them means.

use smallvec::SmallVec;

pub(super) use super::plain::{CLASSIC, CLASSIC_CELLS};
use super::{Layout, ReadOptions, Symbols, plain};
use crate::bits::bit;
use crate::{Grid, Puzzle, Shape};

/// A spreadsheet's empty cell.
pub(super) const EMPTY: Typed = Typed::Char(' ');

/// An 8x8 grid is as long as a 4x4's candidates, but passes for them with this many givens at most.
const MOST_LOOKALIKES: usize = 8;

/// Among plain blanks, this many cells of pencil marks are more likely doubled keystrokes.
const MOST_SLIPS: usize = 2;

const MISSING: [&str; 7] = ["-1", "None", "null", "nil", "nan", "NaN", "NULL"];

/// A classic row needs no allocation.
pub(super) type Cells = SmallVec<[Typed; CLASSIC]>;

/// One cell as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Typed {
    /// One character, in upper case: a symbol, a blank or a slip.
    Char(char),
    /// A number of two digits.
    Number(u8),
    /// A player's entry, `+8` or `u8`, which is no given.
    Entry(char),
    /// Pencil marks.
    Marks(u32),
    /// A field that is none of these.
    Text,
}

impl Typed {
    /// A blank in any grid, unlike `0` and `X`.
    pub fn is_gap(self) -> bool {
        matches!(self, Self::Char('.' | '*' | '_' | '-' | '?' | ' '))
    }

    pub fn may_be_blank(self) -> bool {
        self.is_gap() || matches!(self, Self::Char('0' | 'X'))
    }

    pub fn letter(self) -> Option<u8> {
        match self {
            Self::Char(letter @ 'A'..='Z') => Some(letter as u8 - b'A'),
            _ => None,
        }
    }

    /// Its place among the digits or among the letters, as a heading.
    pub fn ordinal(self) -> Option<u8> {
        match self {
            Self::Char(digit @ '0'..='9') => Some(digit as u8 - b'0'),
            Self::Number(number) => Some(number),
            _ => self.letter(),
        }
    }

    /// Whether it could stand in a 9x9 grid.
    pub fn is_classic(self) -> bool {
        self.may_be_blank() || !matches!(self, Self::Char(c) if !c.is_ascii_digit())
    }

    /// One character over and over, of those that are blanks but also draw lines.
    pub fn is_rule(cells: &[Self]) -> bool {
        let draws = |cell: &Self| matches!(cell, Self::Char('*' | '_' | '-' | ' '));
        cells.iter().all(|cell| draws(cell) && *cell == cells[0])
    }

    /// The cells of a run of characters.
    pub fn run(text: &str) -> Cells {
        let mut cells = Vec::with_capacity(text.len());
        let mut chars = text.chars().peekable();
        while let Some(char) = chars.next() {
            let entry = chars.next_if(|next| match char {
                '+' => next.is_ascii_alphanumeric(),
                'u' | 'U' => ('1'..='9').contains(next),
                _ => false,
            });
            cells.push(entry.map_or(Self::Char(char.to_ascii_uppercase()), Self::Entry));
        }
        cells.into()
    }

    /// A field that stands for one cell: a character, an entry, a number up to 25, or what a
    /// program writes for a missing value.
    pub fn single(field: &str) -> Option<Self> {
        match *field.as_bytes() {
            [] => Some(EMPTY),
            [byte] => Some(Self::Char(byte.to_ascii_uppercase().into())),
            _ if MISSING.contains(&field) => Some(Self::Char('.')),
            [b'0', digit @ b'0'..=b'9'] => Some(Self::Char(digit.into())),
            [b'1'..=b'2', b'0'..=b'9'] => field.parse().ok().filter(|&n| n <= 25).map(Self::Number),
            // Data frames write 5.0 once a column has a gap, and NumPy saves 5.000e+00.
            [b'-' | b'0'..=b'9', ..] if field.ends_with(".0") || field.contains("00e+0") => {
                let number = field.parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
                Self::single(&number.to_string())
            }
            _ if field.len() > 4 => None,
            _ => Some(Self::run(field)).filter(|cells| cells.len() == 1).map(|cells| cells[0]),
        }
    }

    /// A field of pencil marks, such as `1479`.
    pub fn marks(field: &str) -> Option<Self> {
        let add = |set: u32, byte: u8| {
            let digit = (b'1'..=b'9').contains(&byte).then(|| bit(byte - b'0'))?;
            (set & digit == 0).then_some(set | digit)
        };
        field.bytes().try_fold(0, add).filter(|set| set.count_ones() > 1).map(Self::Marks)
    }
}

/// What is wrong with a grid, and at which cell: the first, if it is no one cell.
#[derive(Debug)]
pub(super) struct Fault {
    pub cell: usize,
    pub cause: String,
}

/// Whether cells are meant as a grid: two in three are digits or blanks, or blanks stand side by
/// side among letters.
pub(super) fn is_gridlike(cells: &[Typed]) -> bool {
    let strays = || cells.iter().filter(|cell| !cell.is_classic());
    let are_blanks =
        |pair: &[Typed]| matches!(pair, [Typed::Char('.' | '*'), Typed::Char('.' | '*')]);
    strays().count() * 3 < cells.len()
        || strays().all(|cell| cell.letter().is_some()) && cells.windows(2).any(are_blanks)
}

/// The puzzle that these cells are, all of it.
pub(super) fn whole(cells: &[Typed], options: ReadOptions) -> Result<Puzzle, String> {
    let shape = Shape::with_cells(cells.len());
    let symbols = || cells.iter().filter(|cell| !cell.may_be_blank()).count();
    match (decode_candidates(cells, options), shape) {
        (Some(marked), _) if shape.is_none() || options.layout == Layout::Candidates => marked,
        (Some(Ok(marked)), _) if symbols() > MOST_LOOKALIKES => Ok(marked),
        (_, Some(shape)) => decode(cells, shape, options).map_err(|fault| fault.cause),
        (_, None) => {
            let usual = [16, 36, 81, 144, 256, 625, 729].into_iter();
            let mut near = usual.filter(|usual: &usize| usual.abs_diff(cells.len()) * 16 <= *usual);
            Err(format!("the puzzle has {} cells, not {}", cells.len(), near.next().unwrap_or(81)))
        }
    }
}

/// The puzzle, if `cells` are 81 digits or dots.
fn decode_plain(cells: &[Typed]) -> Option<Puzzle> {
    let cells: &[Typed; CLASSIC_CELLS] = cells.try_into().ok()?;
    let byte = |cell| if let Typed::Char(char @ ..='9') = cell { char as u8 } else { 0 };
    plain::puzzle(&cells.map(byte))
}

/// The puzzle that a whole grid of cells means.
pub(super) fn decode(cells: &[Typed], shape: Shape, options: ReadOptions) -> Result<Puzzle, Fault> {
    if let Some(puzzle) = decode_plain(cells) {
        return Ok(puzzle);
    }
    let shape = options.shape_for(shape);
    let symbols = match options.symbols {
        _ if shape.size() <= CLASSIC => Symbols::FromOne,
        Some(symbols) => symbols,
        None => detect_symbols(cells, shape).map_err(|cause| Fault { cell: 0, cause })?,
    };
    let fault = |index: usize, what: String| Fault {
        cell: index,
        cause: format!("{} holds {what}", shape.cell(index)),
    };
    let misfit = |index, what| fault(index, format!("{what}, which a {shape} grid cannot"));
    let is_blank = |cell: Typed| match cell {
        Typed::Char(char) => cell.may_be_blank() && value(char, shape, symbols).is_none(),
        _ => false,
    };
    let marked = || (0..cells.len()).filter(|&at| matches!(cells[at], Typed::Marks(_)));
    let mut givens = Grid::empty(shape);
    let mut marks = Vec::new();
    for (index, (&cell, given)) in cells.iter().zip(givens.digits_mut()).enumerate() {
        let digit = |char: char| {
            value(char, shape, symbols).ok_or_else(|| misfit(index, format!("{char:?}")))
        };
        match cell {
            // Beside blanks of another kind, it is a digit that somebody could not read.
            Typed::Char('?') if cells.iter().any(|&other| other != cell && is_blank(other)) => {
                return Err(fault(index, "'?', unlike the other blanks".into()));
            }
            Typed::Char(char) => match value(char, shape, symbols) {
                None if cell.may_be_blank() => {}
                _ => *given = digit(char)?,
            },
            Typed::Number(n) if usize::from(n) <= shape.size() => *given = n,
            Typed::Number(n) => return Err(misfit(index, n.to_string())),
            Typed::Text => return Err(fault(index, "text that is no digit".into())),
            Typed::Entry(char) => marks.push((index, bit(digit(char)?))),
            Typed::Marks(set) if set <= shape.all_digits() => marks.push((index, set)),
            Typed::Marks(set) => {
                return Err(misfit(index, format!("the mark {}", set.ilog2() + 1)));
            }
        }
    }
    // Among pencil marks an entry is the cell's one mark; among givens it is a blank.
    let Some(first) = marks.first().and_then(|_| marked().next()) else { return Ok(givens.into()) };
    if marked().count() <= MOST_SLIPS && cells.iter().any(|&cell| is_blank(cell)) {
        return Err(fault(first, "more than one digit".into()));
    }
    let mut allowed = vec![shape.all_digits(); cells.len()];
    marks.into_iter().for_each(|(index, set)| allowed[index] = set);
    Ok(Puzzle::with_marks(givens, allowed))
}

/// The puzzle in a line that gives each cell a position for each digit, if the cells are that.
pub(super) fn decode_candidates(
    cells: &[Typed],
    options: ReadOptions,
) -> Option<Result<Puzzle, String>> {
    let shape = (4..=25).find(|size| size * size * size == cells.len()).map(Shape::new)?.ok()?;
    let shape = options.shape_for(shape);
    let mut marks = vec![0; shape.cells()];
    for (index, &typed) in cells.iter().enumerate() {
        let cell = index / shape.size();
        let digit = (index % shape.size()) as u8 + 1;
        if typed == Typed::Char(shape.symbol(digit)) {
            marks[cell] |= bit(digit);
        } else if !typed.may_be_blank() {
            let at = shape.cell(cell);
            let symbol = shape.symbol(digit);
            return Some(Err(format!(
                "character {} is the place of candidate {symbol} in {at}, and holds something else",
                index + 1
            )));
        }
    }
    Some(Ok(Puzzle::from_marks(shape, marks)))
}

fn value(char: char, shape: Shape, symbols: Symbols) -> Option<u8> {
    let position = char.to_digit(36)?;
    let digit = match symbols {
        Symbols::Letters => position.checked_sub(9)?,
        Symbols::FromZero => position + 1,
        Symbols::FromOne => position,
    };
    (1..=shape.size() as u32).contains(&digit).then_some(digit as u8)
}

/// How a grid above 9x9 writes its digits.
fn detect_symbols(cells: &[Typed], shape: Shape) -> Result<Symbols, String> {
    let size = shape.size();
    let count = |wanted: char| cells.iter().filter(|&&cell| cell == Typed::Char(wanted)).count();
    let has_letter = cells.iter().any(|cell| cell.letter().is_some() && !cell.may_be_blank());
    let has_digit = cells.iter().any(|cell| matches!(cell, Typed::Char('1'..='9')));
    let has_number = cells.iter().any(|cell| matches!(cell, Typed::Number(_)));
    // Of the two ways to mix digits and letters, only one has this symbol.
    let last_from_one = char::from(b'A' + (size - 10) as u8);
    let other_blanks = count('X') > 0 || cells.iter().any(|cell| cell.is_gap());
    // A symbol stands once in a row, or twice by a slip.
    let zero_is_symbol = count('0') == size || other_blanks && (1..=2 * size).contains(&count('0'));
    match () {
        () if has_number && has_letter => Err("the grid mixes letters with numbers above 9".into()),
        () if !has_digit && !has_number => Ok(Symbols::Letters),
        () if has_number || count(last_from_one) > 0 && !(zero_is_symbol && other_blanks) => {
            Ok(Symbols::FromOne)
        }
        () if zero_is_symbol => Ok(Symbols::FromZero),
        () if count('0') > 0 && has_letter => Ok(Symbols::FromOne),
        () => Err(format!(
            "{} cells make a {shape} grid, but nothing shows whether its digits start at 0 or at \
             1; say which with --symbols",
            cells.len()
        )),
    }
}
