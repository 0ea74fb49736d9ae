//! How rules look, as a few primitives that paper and screen both paint, and what they say.
//!
//! Lengths are in cells, from the top left corner of the grid: x to the right, then y down.

mod areas;
mod canvas;
mod lines;
mod marks;

pub(crate) use canvas::Canvas;
pub(crate) use marks::Frame;

use crate::{Rule, Rules};

/// x, then y.
pub type Point = [f32; 2];

/// A colour by name, so that a theme may choose the shade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "they are their names")]
pub enum Ink {
    /// That of the background.
    Paper,
    /// That of the grid and its digits.
    Black,
    /// White in every theme, for a mark that a statement calls so.
    White,
    /// Black in every theme.
    Jet,
    Grey,
    Green,
    Purple,
    Blue,
    Orange,
    Red,
    Teal,
    Yellow,
    Pink,
    Brown,
}

impl Ink {
    /// Those that tell rules apart, in the order in which they are given out.
    const COLOURS: [Self; 10] = [
        Self::Grey,
        Self::Blue,
        Self::Green,
        Self::Orange,
        Self::Purple,
        Self::Red,
        Self::Yellow,
        Self::Teal,
        Self::Brown,
        Self::Pink,
    ];

    /// In lower case.
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Its shade on white paper.
    pub fn rgb(self) -> [u8; 3] {
        match self {
            Self::Paper | Self::White => [255, 255, 255],
            Self::Black | Self::Jet => [0, 0, 0],
            Self::Grey => [125, 125, 125],
            Self::Green => [30, 160, 50],
            Self::Purple => [150, 60, 210],
            Self::Blue => [30, 115, 230],
            Self::Orange => [245, 120, 10],
            Self::Red => [220, 30, 35],
            Self::Teal => [0, 165, 160],
            Self::Yellow => [225, 185, 0],
            Self::Pink => [240, 75, 165],
            Self::Brown => [140, 85, 35],
        }
    }

    /// Thinned with paper, down to a strength of 0.
    pub fn at(self, strength: f32) -> Paint {
        Paint { ink: self, strength }
    }
}

/// An ink mixed with the colour of the paper. It is opaque.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    /// The ink.
    pub ink: Ink,
    /// Its share of the mix, up to 1.
    pub strength: f32,
}

impl Paint {
    /// Its shade on white paper.
    pub fn rgb(self) -> [u8; 3] {
        self.ink.rgb().map(|full| 255 - (f32::from(255 - full) * self.strength).round() as u8)
    }
}

/// How a line is drawn. Its ends and corners are round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    /// Its colour.
    pub paint: Paint,
    /// Its thickness.
    pub width: f32,
    /// The length of each dash and of each gap, if it is dashed.
    pub dash: Option<f32>,
}

/// Something to paint.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are their names")]
pub enum Primitive {
    /// Straight lines through the points, and back to the first if it is closed.
    Path { points: Vec<Point>, is_closed: bool, stroke: Option<Stroke>, fill: Option<Paint> },
    /// A circle.
    Circle { centre: Point, radius: f32, stroke: Option<Stroke>, fill: Option<Paint> },
    /// A few figures or letters, centred both ways. `size` is that of the font.
    Text { centre: Point, size: f32, paint: Paint, text: String },
}

/// The rules of a puzzle as a picture. The painter adds the lines of the grid and its boxes between
/// the two lists, and the digits last.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// What lies under the lines of the grid, in the order of painting.
    pub under: Vec<Primitive>,
    /// What lies over them.
    pub over: Vec<Primitive>,
    /// The room that outside clues need: above, to the right, below and to the left.
    pub margins: [f32; 4],
    /// For each primitive of `under` and then of `over`, the index of the rule that it shows.
    pub owners: Vec<usize>,
}

/// What rules that look and read alike have in common, and the colour that they get.
struct Legend {
    statement: String,
    code: Option<std::sync::Arc<str>>,
    ink: Ink,
}

impl Rules {
    /// The picture of the rules.
    pub fn drawing(&self) -> Drawing {
        self.depict().0
    }

    /// A sentence for each kind of rule that is there, naming the colours of [`Self::drawing`].
    pub fn statements(&self) -> Vec<String> {
        self.depict().1
    }

    fn depict(&self) -> (Drawing, Vec<String>) {
        let mut canvas = Canvas::new(&self.layout);
        let mut legends = Vec::new();
        for (index, rule) in self.list().iter().enumerate() {
            canvas.ink = legend(rule, None, &mut legends);
            (rule.kind.draw)(rule, &mut canvas);
            canvas.sign_for(index);
        }
        let mut statements: Vec<_> = legends.iter().map(Legend::sentence).collect();
        if !self.has_boxes() && self.regions().iter().all(Option::is_none) {
            statements.insert(0, "There are no boxes.".into());
        }
        statements.extend(canvas.notes.iter().map(|&note| note.into()));
        let mut seen = hashbrown::HashSet::new();
        statements.retain(|statement| !statement.is_empty() && seen.insert(statement.clone()));
        (canvas.finish(), statements)
    }
}

/// The colour of a rule, whose legend is added if it is new. A child has its parent's colour.
fn legend(rule: &Rule, inherited: Option<Ink>, legends: &mut Vec<Legend>) -> Ink {
    let statement = rule.fill(rule.kind.statement);
    // Sets of counting circles are counted apart, so each needs a colour.
    let is_alike = |legend: &&Legend| {
        legend.statement == statement
            && legend.code == rule.code
            && rule.kind() != "counting circles"
    };
    let known = legends
        .iter()
        .filter(is_alike)
        .map(|legend| legend.ink)
        .find(|&ink| inherited.is_none_or(|own| own == ink));
    let ink = known.unwrap_or_else(|| {
        let is_free = |ink: &Ink| {
            !legends.iter().any(|other| other.ink == *ink && other.statement.contains("{ink}"))
        };
        let free =
            [rule.kind.ink].into_iter().chain(Ink::COLOURS[1..].iter().copied()).find(is_free);
        let own = free.filter(|_| statement.contains("{ink}")).unwrap_or(rule.kind.ink);
        let ink = inherited.unwrap_or(own);
        legends.push(Legend { statement, code: rule.code.clone(), ink });
        ink
    });
    for child in &rule.children {
        legend(child, Some(ink), legends);
    }
    ink
}

impl Legend {
    fn sentence(&self) -> String {
        let article = if self.ink == Ink::Orange { "n " } else { " " };
        let statement = self.statement.replacen("a {ink}", &format!("a{article}{{ink}}"), 1);
        let statement = statement.replacen("A {ink}", &format!("A{article}{{ink}}"), 1);
        statement.replacen("{ink}", &self.ink.name(), 1)
    }
}
