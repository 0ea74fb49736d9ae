//! Stating a problem for the [`Learner`](super::Learner).

use std::ops::RangeInclusive;

use super::literal::Literal;
use crate::Lists;

/// Options, numbered from 0, and what a set of them must obey.
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    pub(super) options: u32,
    pub(super) groups: Lists,
    pub(super) required: Vec<bool>,
    /// Of clauses and cardinality constraints, the indices of their literals.
    pub(super) clauses: Lists,
    pub(super) cardinalities: Lists,
    pub(super) most: Vec<usize>,
    /// The options that give something a colour.
    pub(super) coloured: Vec<u32>,
}

/// Options of which at most one is taken, with the colour that each gives to something they share.
#[derive(Clone, Debug)]
pub struct Colouring {
    /// The colour, and the option.
    pub uses: Vec<(u32, u32)>,
    /// Whether one of them is always taken.
    pub is_certain: bool,
}

impl Constraints {
    /// So many options, and no constraint.
    pub fn new(options: u32) -> Self {
        Self { options, ..Self::default() }
    }

    /// Adds an option, and returns its number.
    pub fn option(&mut self) -> u32 {
        self.options += 1;
        self.options - 1
    }

    /// Of `members`, which are all different, a number within `times` is taken.
    pub fn group(&mut self, members: &[u32], times: RangeInclusive<u32>) {
        let least = *times.start() as usize;
        let most = members.len().min(*times.end() as usize);
        if least > most {
            self.clause([]);
        } else if most == 1 {
            self.groups.push(members.iter().copied());
            self.required.push(least == 1);
        } else {
            self.at_most(most, members.iter().copied().map(Literal::taken));
            self.at_most(members.len() - least, members.iter().copied().map(Literal::left));
        }
    }

    /// At least one of `literals` holds.
    pub fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clauses.push(literals.into_iter().map(|literal| literal.0));
    }

    fn at_most(&mut self, most: usize, literals: impl ExactSizeIterator<Item = Literal>) {
        if most == 0 {
            literals.for_each(|literal| self.clause([!literal]));
        } else if most + 1 == literals.len() {
            self.clause(literals.map(|literal| !literal));
        } else if most < literals.len() {
            self.cardinalities.push(literals.map(|literal| literal.0));
            self.most.push(most);
        }
    }

    /// The options of `colourings` that are taken agree on a colour. One of `plain` goes with none
    /// of those, nor with another of `plain`.
    ///
    /// Each colour gets two more options, for "it is that" and "it is not", which the others
    /// determine. The latter forms a group with the colour's options in each colouring.
    pub fn colours(&mut self, mut colourings: Vec<Colouring>, plain: &[u32]) {
        let mut uses: Vec<_> = colourings.iter().flat_map(|them| them.uses.clone()).collect();
        uses.sort_unstable();
        self.coloured.extend(uses.iter().map(|&(_, option)| option));
        let by_colour: Vec<_> = uses.chunk_by(|a, b| a.0 == b.0).collect();
        let is_certain = colourings.iter().any(|colouring| colouring.is_certain);
        let is: Vec<_> = by_colour.iter().map(|_| self.option()).collect();
        self.group(&[&is, plain].concat(), is_certain.into()..=1);
        let is_not = match is[..] {
            [one, other] if is_certain => vec![other, one],
            _ => is.iter().map(|&option| self.opposite(option)).collect(),
        };
        for (uses, &is) in by_colour.iter().zip(&is).filter(|_| !is_certain) {
            let users = uses.iter().map(|&(_, option)| Literal::taken(option));
            self.clause(users.chain([Literal::left(is)]));
        }
        let place = |colour| by_colour.partition_point(|uses| uses[0].0 < colour);
        for Colouring { uses, is_certain } in &mut colourings {
            uses.sort_unstable();
            let mut possible = Vec::new();
            for alike in uses.chunk_by(|a, b| a.0 == b.0) {
                let place = place(alike[0].0);
                let members: Vec<_> = alike.iter().map(|it| it.1).chain([is_not[place]]).collect();
                self.group(&members, (*is_certain).into()..=1);
                possible.push(is[place]);
            }
            if *is_certain && possible.len() < is.len() {
                self.group(&possible, 1..=1);
            }
        }
    }

    /// A new option that is taken just when `option` is left.
    fn opposite(&mut self, option: u32) -> u32 {
        let opposite = self.option();
        self.group(&[option, opposite], 1..=1);
        opposite
    }
}
