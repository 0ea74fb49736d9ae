//! Graph colouring as a `Problem`.

use backtrail::search::{self, Problem};
use backtrail::{Control, Stop};

/// A map whose regions are coloured one after another, so that neighbours differ.
#[derive(Clone)]
struct Map {
    /// For each region, the earlier regions that it touches.
    borders: &'static [&'static [usize]],
    colours: Vec<&'static str>,
}

impl Problem for Map {
    type Choice = &'static str;

    fn is_solved(&self) -> bool {
        self.colours.len() == self.borders.len()
    }

    fn choices(&self) -> impl Iterator<Item = &'static str> {
        ["red", "green", "blue"].into_iter()
    }

    fn allows(&self, colour: &'static str) -> bool {
        self.borders[self.colours.len()].iter().all(|&other| self.colours[other] != colour)
    }

    fn place(&mut self, colour: &'static str) {
        self.colours.push(colour);
    }

    fn undo(&mut self, _: &'static str) {
        self.colours.pop();
    }
}

fn main() -> Result<(), Stop> {
    // Australia: WA, NT, SA, Queensland, NSW, Victoria, Tasmania.
    let map =
        Map { borders: &[&[], &[0], &[0, 1], &[1, 2], &[2, 3], &[2, 4], &[]], colours: vec![] };
    let control = Control::new();
    for solution in search::solutions(map.clone(), &control).take(2) {
        println!("{:?}", solution?.colours);
    }
    assert_eq!(search::count(map, &control)?, 18);
    Ok(())
}
