//! Reads a whole string: its shape, its items and their blocks.

use hashbrown::HashMap;

use super::{Args, args, is_replaceable};
use crate::format::{Draft, FormatError, MAX_DEPTH, MAX_TEXT, sextets};
use crate::layout::{Layout, MAX_RULES};
use crate::rule::quoted;
use crate::{MAX_SIZE, Rule, RuleError, digits, geometry, rules};

/// The most cells and numbers that the copies made by `Replicate` may list in all.
const MAX_COPIED: usize = 1_000_000;

struct Item<'a> {
    name: &'a str,
    args: Vec<&'a str>,
    text: &'a str,
}

impl<'a> Item<'a> {
    fn new(text: &'a str) -> Self {
        let mut parts = text.split('~');
        let name = parts.next().filter(|name| !name.is_empty()).unwrap_or("Given");
        Self { name, args: parts.collect(), text }
    }

    fn malformed(&self, cause: impl std::fmt::Display) -> FormatError {
        FormatError::Malformed(format!("{}: {cause}", quoted(&format!(".{}", self.text))))
    }

    /// The kind of rule with its name. Where kinds share one, the first argument tells them apart.
    fn kind(&self) -> Result<(&'static rules::Kind, Args), FormatError> {
        let named = rules::kinds().filter_map(|kind| Some((kind, kind.iss?)));
        let mut named = named.filter(|(_, (name, _))| *name == self.name).peekable();
        if named.peek().is_none() {
            return Err(FormatError::Unsupported(format!("the ISS rule {}", quoted(self.name))));
        }
        let fits = |&(_, form): &(_, Args)| match form {
            Args::Flag(args) => self.args == args,
            Args::Each(first) => self.args.first() == Some(&first),
            _ => true,
        };
        let found = named.map(|(kind, (_, form))| (kind, form)).find(fits);
        found.ok_or_else(|| self.malformed("it has the wrong arguments"))
    }
}

struct Reader<'a> {
    size: usize,
    has_boxes: bool,
    items: std::vec::IntoIter<Item<'a>>,
    /// The blocks that are open, by name.
    open: Vec<&'a str>,
    rules_made: usize,
    copied: usize,
}

pub(in crate::format) fn read(text: &str) -> Result<Draft, FormatError> {
    if text.len() > MAX_TEXT {
        return Err(FormatError::Malformed(format!(
            "an ISS string may have {MAX_TEXT} bytes at most"
        )));
    }
    let text: String = text.split_whitespace().collect();
    let Some(text) = text.strip_prefix('.') else {
        return Err(FormatError::Malformed("an ISS string starts with a dot".into()));
    };
    let items: Vec<_> = text.split('.').filter(|item| !item.is_empty()).map(Item::new).collect();
    let size = items.iter().find(|item| item.name == "Shape").map_or(Ok(9), size)?;
    // A rule that is lacking says more than the first strange cell that it brings.
    if let Some(item) = items.iter().find(|item| LACKING.contains(&item.name)) {
        item.kind()?;
    }
    let items = items.into_iter();
    let mut reader =
        Reader { size, has_boxes: true, items, open: Vec::new(), rules_made: 0, copied: 0 };
    let (givens, list): (Vec<_>, Vec<_>) =
        reader.conjunction()?.into_iter().partition(|rule| rule.kind() == "given");
    let mut candidates = vec![digits::all(size); size * size];
    for given in givens {
        given.check(size).map_err(|cause| RuleError::Rule { rule: given.to_string(), cause })?;
        candidates[given.cells[0]] &=
            digits::such_that(size, |d| given.numbers.contains(&d.into()));
    }
    Ok(Draft {
        candidates,
        layout: Layout::new(size, reader.has_boxes, list)?,
        warnings: Vec::new(),
    })
}

/// The items that add cells to the grid.
const LACKING: [&str; 3] = ["Var", "ChaosConstruction", "Doppelganger"];

/// The side of a `Shape`, which must be square, with the digits from 1 to that side.
fn size(shape: &Item) -> Result<usize, FormatError> {
    let arg = |index: usize| shape.args.get(index).copied().unwrap_or_default();
    let sides = if arg(0).is_empty() { Some(("9", "9")) } else { arg(0).split_once('x') };
    let side = |text: &str| text.parse().ok().filter(|side| (1..=MAX_SIZE).contains(side));
    let Some((Some(rows), Some(columns))) =
        sides.map(|(rows, columns)| (side(rows), side(columns)))
    else {
        return Err(shape.malformed(format!("a shape is like 9x9, with sides of 1 to {MAX_SIZE}")));
    };
    let lacking = if rows != columns {
        "is not square"
    } else if !["", &format!("{rows}"), &format!("1-{rows}")].contains(&arg(1)) {
        "has its own range of digits"
    } else if !["", "Sudoku"].contains(&arg(2)) {
        "is not a Sudoku grid"
    } else {
        return Ok(rows);
    };
    let name = quoted(&shape.args.join("~"));
    Err(FormatError::Unsupported(format!("the ISS Shape {name}, which {lacking},")))
}

impl<'a> Reader<'a> {
    /// The next item of the open block, or of the string if none is open.
    fn next(&mut self) -> Result<Option<Item<'a>>, FormatError> {
        match (self.items.next(), self.open.last()) {
            (None, Some(name)) => Err(FormatError::Malformed(format!(".{name} has no .End"))),
            (Some(end), None) if end.name == "End" => Err(end.malformed("no block is open")),
            (Some(end), _) if end.name == "End" => {
                self.open.pop();
                Ok(None)
            }
            (item, _) => Ok(item),
        }
    }

    /// The rules up to the end of the block, all of which hold. Inner blocks of which the same is
    /// true are dissolved, but their rules neither replace nor are replaced by those outside.
    fn conjunction(&mut self) -> Result<Vec<Rule>, FormatError> {
        let mut list: Vec<Rule> = Vec::new();
        let mut places = HashMap::new();
        while let Some(item) = self.next()? {
            let is_block = matches!(item.name, "And" | "Replicate");
            for rule in self.item(&item)? {
                let place = match !is_block && is_replaceable(&rule) {
                    true => *places.entry((rule.kind(), rule.cells.clone())).or_insert(list.len()),
                    false => list.len(),
                };
                match list.get_mut(place) {
                    Some(earlier) => *earlier = rule,
                    None => list.push(rule),
                }
            }
        }
        Ok(list)
    }

    fn item(&mut self, item: &Item<'a>) -> Result<Vec<Rule>, FormatError> {
        let is_inside = !self.open.is_empty();
        if matches!(item.name, "Or" | "And" | "Replicate") {
            if self.open.len() == MAX_DEPTH {
                return Err(item.malformed(format!("blocks may nest {MAX_DEPTH} deep at most")));
            }
            self.open.push(item.name);
        }
        let misplaced = || item.malformed("it may not stand inside this block");
        let rules = match item.name {
            "Shape" | "NoBoxes" | "SearchPriority" if is_inside => return Err(misplaced()),
            "Shape" if size(item)? != self.size => {
                return Err(item.malformed("there is another shape"));
            }
            "Shape" | "SearchPriority" => Vec::new(),
            "NoBoxes" => {
                self.has_boxes = false;
                Vec::new()
            }
            "And" => return self.conjunction(),
            "Replicate" => return self.replicate(item),
            "Or" => vec![self.choice()?],
            "Binary" | "BinaryX" if !item.args.is_empty() => {
                let swap = |symbol| match symbol {
                    '-' => '_',
                    '_' => '-',
                    _ => symbol,
                };
                let key: String = item.args[0].chars().map(swap).collect();
                let name = if item.name == "Binary" { "Pair" } else { "PairX" };
                let pair =
                    Item { name, args: [&[&key[..]], &item.args[1..]].concat(), text: item.text };
                let (kind, form) = pair.kind()?;
                args::read(kind, form, self.size, &pair.args)
                    .map_err(|cause| item.malformed(cause))?
            }
            _ => {
                let (kind, form) = item.kind()?;
                if is_inside && matches!(form, Args::Flag(_) | Args::Layout)
                    || form.is_outside() && self.open.contains(&"Replicate")
                {
                    return Err(misplaced());
                }
                args::read(kind, form, self.size, &item.args)
                    .map_err(|cause| item.malformed(cause))?
            }
        };
        self.count(rules.len())?;
        Ok(rules)
    }

    fn count(&mut self, rules: usize) -> Result<(), RuleError> {
        self.rules_made += rules;
        if self.rules_made > MAX_RULES { Err(RuleError::TooMany) } else { Ok(()) }
    }

    /// The block of an `Or`. Each item is a branch, however many rules it stands for.
    fn choice(&mut self) -> Result<Rule, FormatError> {
        let mut branches = Vec::new();
        while let Some(item) = self.next()? {
            let mut rules = self.item(&item)?;
            let is_block = matches!(item.name, "And" | "Replicate");
            // As in ISS, an item that lists nothing is no branch, but an empty block is a true one.
            if rules.len() > 1 || rules.is_empty() && is_block {
                self.count(1)?;
                rules = vec![self.parent("group", rules)];
            }
            branches.append(&mut rules);
        }
        Ok(self.parent("choice", branches))
    }

    fn parent(&self, kind: &str, children: Vec<Rule>) -> Rule {
        let cells: Vec<_> = children.iter().flat_map(Rule::cells).copied().collect();
        Rule { children, ..Rule::named(kind, self.size, &geometry::each_once(&cells), &[]) }
    }

    fn replicate(&mut self, item: &Item) -> Result<Vec<Rule>, FormatError> {
        let targets = sextets::unpack(item.args.first().unwrap_or(&""));
        let targets = targets.ok_or_else(|| item.malformed("its targets are not base64url"))?;
        let origin = item.args.get(1).filter(|id| !id.is_empty());
        let origin = origin.map_or(Ok(0), |id| args::cell(self.size, id));
        let origin = origin.map_err(|cause| item.malformed(cause))?;
        let originals = self.conjunction()?;
        let mut copies = Vec::new();
        for (target, _) in (origin..).zip(targets).filter(|&(_, is_target)| is_target) {
            if target >= self.size * self.size {
                return Err(item.malformed("a target is outside the grid"));
            }
            let step = geometry::step_between(self.size, origin, target);
            for original in &originals {
                let mut copy = original.clone();
                self.shift(&mut copy, step, item)?;
                copies.push(copy);
            }
        }
        Ok(copies)
    }

    fn shift(
        &mut self,
        copy: &mut Rule,
        step: geometry::Step,
        item: &Item,
    ) -> Result<(), FormatError> {
        self.count(1)?;
        self.copied += copy.cells.len() + copy.numbers.len();
        if self.copied > MAX_COPIED {
            return Err(item.malformed(format!("the copies list more than {MAX_COPIED} cells")));
        }
        for cell in &mut copy.cells {
            let moved = geometry::moved(self.size, *cell, step);
            *cell = moved.ok_or_else(|| item.malformed("a copy lies outside the grid"))?;
        }
        copy.children.iter_mut().try_for_each(|child| self.shift(child, step, item))
    }
}
