//! Forcing chains: an assumption that contradicts itself, or a conclusion that follows whichever
//! candidate of a house is true, or whether one candidate is true or not.

use backtrail_search::{Meter, Outcome};

use super::board::Board;
use super::implications::{Conclusion, Fact, Implications, Mode, claim, fact};
use super::{Link, Rating, Step, Technique};
use crate::bits::is_pair;

/// Why a fact holds.
#[derive(Clone, Copy)]
enum Proof {
    /// Its opposite makes this candidate both true and false.
    Contradiction(usize),
    /// It follows from this candidate, and from its denial.
    EitherWay(usize),
    /// It follows from each candidate of this house.
    Cases(usize),
}

/// The best proof so far. Fewer nodes win, then the simpler kind of proof.
struct Best(Option<((usize, u8), Fact, Proof)>);

impl Best {
    /// A heavier conclusion is no part of a better proof.
    fn limit(&self) -> usize {
        self.0.map_or(usize::MAX, |((nodes, _), ..)| nodes)
    }

    #[inline]
    fn offer(&mut self, rank: (usize, u8), fact: Fact, proof: Proof) {
        if self.0.is_none_or(|(best, ..)| rank < best) {
            self.0 = Some((rank, fact, proof));
        }
    }
}

/// The shortest step of the first of `modes` that has any.
pub(super) fn find(board: &Board, modes: &[Mode], meter: &mut Meter) -> Outcome<Option<Step>> {
    for &mode in modes {
        let mut implications = Implications::new(board, mode);
        if let Some(((nodes, _), fact, proof)) = shortest(board, mode, &mut implications, meter)?.0
        {
            let (technique, base) = match mode {
                Mode::Nishio => (Technique::Nishio, 75),
                Mode::Static => (Technique::MultipleChains, 80),
                Mode::Dynamic => (Technique::DynamicChains, 85),
                Mode::DynamicPlus => (Technique::DynamicChainsPlus, 90),
            };
            let kind = (technique, Rating::of_chain(base, nodes));
            let mut links = Vec::new();
            let describe = || describe(board, implications.with_links(), fact, proof, &mut links);
            let step = match fact % 2 {
                1 => board.placing(kind, fact / 2, describe),
                _ => board.step(kind, &[fact / 2], describe),
            };
            return Ok(Some(Step { links, ..step }));
        }
    }
    Ok(None)
}

fn shortest(
    board: &Board,
    mode: Mode,
    implications: &mut Implications,
    meter: &mut Meter,
) -> Outcome<Best> {
    let mut best = Best(None);
    // What each candidate implies, end to end.
    let mut implied = Vec::new();
    let mut ranges = vec![0..0; board.houses.of.len()];
    for candidate in board.candidates() {
        let assumptions = &[true, false][..if mode == Mode::Static { 1 } else { 2 }];
        for &is_true in assumptions {
            let assumption = fact(candidate, is_true);
            let clash = implications.assume(assumption, best.limit());
            meter.work(1 + implications.conclusions.len() as u64 / 16)?;
            if let Some(clash) = clash.filter(|_| mode != Mode::Static) {
                let nodes = [true, false]
                    .iter()
                    .filter_map(|&side| implications.weight(fact(clash, side)))
                    .sum();
                best.offer((nodes, 7), assumption ^ 1, Proof::Contradiction(clash));
            }
            if mode == Mode::Nishio {
                continue;
            }
            if is_true {
                let known = implications.conclusions.len() - usize::from(clash.is_some());
                let start = implied.len();
                implied.extend_from_slice(&implications.conclusions[..known]);
                ranges[candidate] = start..implied.len();
            } else if board.masks[board.cell_of(candidate)].count_ones() > 2 {
                for &Conclusion { fact: common, weight, .. } in &implied[ranges[candidate].clone()]
                {
                    if let Some(other) = implications.weight(common.into()) {
                        best.offer(
                            (usize::from(weight) + other, 1),
                            common.into(),
                            Proof::EitherWay(candidate),
                        );
                    }
                }
            }
        }
    }

    if mode != Mode::Nishio {
        let implied = |candidate: usize| &implied[ranges[candidate].clone()];
        try_cases(board, mode, implied, &mut best, meter)?;
    }
    Ok(best)
}

/// Offers each fact that is `implied` by all the candidates of a house.
fn try_cases<'a>(
    board: &Board,
    mode: Mode,
    implied: impl Fn(usize) -> &'a [Conclusion],
    best: &mut Best,
    meter: &mut Meter,
) -> Outcome<()> {
    // Most houses have no such fact, which sets show at once. The facts of a grid over 9x9 share bits.
    const WORDS: usize = (2 * 729usize).div_ceil(64);
    let mut folded = vec![[0u64; WORDS]; board.houses.of.len()];
    for candidate in board.candidates() {
        for fact in implied(candidate).iter().map(|found| usize::from(found.fact)) {
            folded[candidate][fact / 64 % WORDS] |= 1 << (fact % 64);
        }
    }
    // For each fact: the latest candidate that implied it, and the weights of that house so far.
    let mut tally = vec![(usize::MAX, 0); 2 * board.houses.of.len()];
    for house in 0..board.masks.len() {
        // Sudoku Explainer starts static chains only in cells with more than two candidates.
        let is_tried = |first| mode != Mode::Static || !is_pair(board.masks[board.cell_of(first)]);
        if !board.members(house).next().is_some_and(is_tried) {
            continue;
        }
        let mut common = [u64::MAX; WORDS];
        for member in board.members(house) {
            common.iter_mut().zip(folded[member]).for_each(|(all, own)| *all &= own);
        }
        if common == [0; WORDS] {
            continue;
        }
        let count = board.masks[house].count_ones() as usize;
        let kind = if board.is_cell(house) { 5 } else { 6 };
        for (turn, member) in board.members(house).enumerate() {
            let stamp = house * board.size + turn;
            for &Conclusion { fact, weight, .. } in implied(member) {
                let (latest, sum) = &mut tally[usize::from(fact)];
                if turn == 0 || *latest == stamp - 1 {
                    *latest = stamp;
                    *sum = if turn == 0 { 0 } else { *sum } + usize::from(weight);
                    if turn + 1 == count {
                        best.offer((*sum, kind), fact.into(), Proof::Cases(house));
                    }
                }
            }
        }
        meter.work(count as u64)?;
    }
    Ok(())
}

/// The cells and the reason of a proof. Its links are added to `links`.
fn describe(
    board: &Board,
    mut implications: Implications,
    goal: Fact,
    proof: Proof,
    links: &mut Vec<Link>,
) -> (Vec<usize>, String) {
    let say = |fact: Fact| claim(board, fact / 2, fact % 2 == 1);
    let (opening, cases) = match proof {
        Proof::Contradiction(clash) => (
            format!(
                "{} leads to a contradiction, both {} and {}",
                say(goal ^ 1),
                say(fact(clash, true)),
                say(fact(clash, false))
            ),
            vec![(goal ^ 1, vec![fact(clash, true), fact(clash, false)])],
        ),
        Proof::EitherWay(candidate) => (
            format!("Whether {} or not, it follows that {}", say(fact(candidate, true)), say(goal)),
            vec![(fact(candidate, true), vec![goal]), (fact(candidate, false), vec![goal])],
        ),
        Proof::Cases(house) => {
            let opening =
                match house.checked_sub(board.cells().len()).map(|_| board.unit_and_digit(house)) {
                    None => format!(
                        "Whichever digit {} holds, it follows that {}",
                        board.cell(house),
                        say(goal)
                    ),
                    Some((unit, digit)) => {
                        format!(
                            "Wherever {} has its {}, it follows that {}",
                            board.unit(unit),
                            board.symbol(digit),
                            say(goal)
                        )
                    }
                };
            (opening, board.members(house).map(|member| (fact(member, true), vec![goal])).collect())
        }
    };
    let mut outlines = Vec::new();
    for (assumption, ends) in cases {
        implications.assume(assumption, usize::MAX);
        outlines.extend(ends.iter().map(|&end| outline(&implications.links_to(&[end]))));
        links.extend(implications.links_to(&ends));
    }
    if let (Proof::Contradiction(clash), Some(last)) = (proof, links.last_mut()) {
        last.reason += &format!(" That contradicts {}.", say(fact(clash, !last.is_true)));
    }
    let cells = links.iter().map(|link| link.candidate.cell.into()).collect();
    (cells, format!("{opening}. In short: {}.", outlines.join("; ")))
}

/// A chain without the false candidates between its ends, which are very many.
fn outline(links: &[Link]) -> String {
    let is_told = |&(place, link): &(usize, &Link)| {
        link.is_true || link.is_assumed || place + 1 == links.len()
    };
    let told: Vec<_> =
        links.iter().enumerate().filter(is_told).map(|(_, link)| link.to_string()).collect();
    told.join(" → ")
}
