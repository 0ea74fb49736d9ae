//! The tools with which a setter draws rules. The page knows how each form is drawn, and nothing
//! of what a rule means.

use backtrail_variant::Rule;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

/// The kind of rule that is a cell's pencil marks.
pub const MARKS: &str = "given";

/// These two tools make no rule of their own, but change the grid's houses.
pub const NO_BOXES: &str = "no boxes";
pub const REGIONS: &str = "jigsaw";

/// How a rule is drawn.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Form {
    /// Cells in any order.
    Area,
    /// Cells in order.
    Path,
    /// A path whose first cells are read as a number.
    #[serde(rename = "path")]
    Pill,
    Pair,
    Cell,
    /// The four cells round a corner.
    Corner,
    /// An area, and the place of its copy.
    Copy,
    /// Two neighbours that give a row or column, and the way along it.
    Outside,
    /// The same for a diagonal.
    Diagonal,
    Switch,
    Regions,
    /// A path that may end where it started.
    #[serde(serialize_with = "as_loop", untagged)]
    Loop(Closing),
}

/// How a rule says that its line is a loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    /// The line goes on round, until it has every run of this many cells.
    Runs(usize),
    /// The same, for runs as long as the rule's number.
    RunsOfNumber,
    /// The rule has a second number.
    Flag,
}

fn as_loop<S: Serializer>(_: &Closing, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str("loop")
}

/// What a setter types for a rule.
#[derive(Clone, Copy)]
pub enum Clue {
    None,
    /// Nothing, but the rule has this number.
    Fixed(i32),
    /// A total, or nothing.
    Total,
    /// A number, and what it is called.
    Number(&'static str),
    /// The same, with the usual one for a size of grid.
    Usual(&'static str, fn(i32) -> i32),
    Digits,
}

pub struct Tool {
    /// The kind of rule that it makes. Drafts store it.
    pub kind: &'static str,
    pub form: Form,
    pub clue: Clue,
}

const fn plain(kind: &'static str, form: Form) -> Tool {
    Tool { kind, form, clue: Clue::None }
}

const fn with(kind: &'static str, form: Form, clue: Clue) -> Tool {
    Tool { kind, form, clue }
}

const fn switch(kind: &'static str) -> Tool {
    plain(kind, Form::Switch)
}

const SUM: Clue = Clue::Number("Total");

static GROUPS: &[(&str, &[Tool])] = &[
    (
        "Cages and regions",
        &[
            with("cage", Form::Area, Clue::Total),
            with("extra region", Form::Area, Clue::Total),
            plain(REGIONS, Form::Regions),
            plain("clone", Form::Copy),
            with("quadruple", Form::Corner, Clue::Digits),
            with("sum", Form::Area, SUM),
            plain("counting circles", Form::Area),
        ],
    ),
    (
        "Lines",
        &[
            plain("thermometer", Form::Path),
            plain("arrow", Form::Path),
            with("pill arrow", Form::Pill, Clue::Usual("Cells in the pill", |_| 2)),
            plain("palindrome", Form::Path),
            plain("renban", Form::Path),
            with(
                "whisper",
                Form::Loop(Closing::Runs(2)),
                Clue::Usual("Least difference", |size| (size + 1) / 2),
            ),
            plain("region sum line", Form::Path),
            plain("between line", Form::Path),
            with("lockout line", Form::Path, Clue::Usual("Least difference", |size| size / 2)),
            plain("slow thermometer", Form::Path),
            plain("double arrow", Form::Path),
            plain("zipper", Form::Path),
            plain("nabner", Form::Path),
            plain("entropic line", Form::Loop(Closing::Runs(3))),
            with("modular line", Form::Loop(Closing::RunsOfNumber), Clue::Usual("Modulus", |_| 3)),
            with("sum line", Form::Loop(Closing::Flag), SUM),
        ],
    ),
    (
        "Between two cells",
        &[
            with("white dot", Form::Pair, Clue::Usual("Difference", |_| 1)),
            with("black dot", Form::Pair, Clue::Usual("Ratio", |_| 2)),
            with("X", Form::Pair, Clue::Fixed(10)),
            with("V", Form::Pair, Clue::Fixed(5)),
            with("pair sum", Form::Pair, SUM),
            plain("greater-than sign", Form::Pair),
        ],
    ),
    (
        "In a cell",
        &[
            plain("odd cell", Form::Cell),
            plain("even cell", Form::Cell),
            plain("minimum", Form::Cell),
            plain("maximum", Form::Cell),
            with(MARKS, Form::Cell, Clue::Digits),
            plain("row indexer", Form::Cell),
            plain("column indexer", Form::Cell),
            plain("box indexer", Form::Cell),
        ],
    ),
    (
        "Outside the grid",
        &[
            with("little killer", Form::Diagonal, SUM),
            with("sandwich", Form::Outside, SUM),
            with("X-sum", Form::Outside, SUM),
            with("skyscraper", Form::Outside, Clue::Number("Count")),
            with("hidden skyscraper", Form::Outside, Clue::Number("Digit")),
            with("numbered room", Form::Outside, Clue::Number("Digit")),
        ],
    ),
    (
        "Whole grid",
        &[
            switch("rising diagonal"),
            switch("falling diagonal"),
            switch("anti-knight"),
            switch("anti-king"),
            switch("non-consecutive"),
            switch("disjoint groups"),
            switch("strict Kropki"),
            switch("strict XV"),
            switch("negative ratio"),
            switch("negative difference"),
            switch("negative sum"),
            switch("windoku"),
            switch("anti-taxicab"),
            switch("global entropy"),
            switch("global mod"),
            switch(NO_BOXES),
        ],
    ),
];

impl Tool {
    pub fn of_kind(kind: &str) -> Option<&'static Self> {
        GROUPS.iter().flat_map(|(_, tools)| *tools).find(|tool| tool.kind == kind)
    }

    pub fn name(&self) -> &'static str {
        match self.kind {
            MARKS => "pencil marks",
            REGIONS => "jigsaw regions",
            "sum" => "sum cage",
            kind => kind,
        }
    }

    fn help(&self) -> String {
        match self.kind {
            NO_BOXES => "Only rows and columns hold every digit once.".into(),
            "arrow" => Rule::meaning_of(self.kind) + " Start at the circle.",
            "pill arrow" => Rule::meaning_of(self.kind) + " Start with the cells of the pill.",
            "greater-than sign" => Rule::meaning_of(self.kind) + " Start at the higher.",
            kind => Rule::meaning_of(kind),
        }
    }

    fn describe(&self) -> Value {
        let value = match self.clue {
            Clue::None | Clue::Fixed(_) => None,
            Clue::Total => Some("Total"),
            Clue::Number(label) | Clue::Usual(label, _) => Some(label),
            Clue::Digits => Some("Digits"),
        };
        json!({
            "kind": self.kind, "name": self.name(), "help": self.help(), "form": self.form,
            "value": value, "takesDigits": matches!(self.clue, Clue::Digits),
        })
    }
}

/// The tools in their groups. The fields are listed in the page's `draft.js`.
pub fn catalogue() -> Value {
    let group = |(name, tools): &(&str, &[Tool])| {
        let tools: Value = tools.iter().map(Tool::describe).collect();
        json!({ "name": name, "tools": tools })
    };
    GROUPS.iter().map(group).collect()
}
