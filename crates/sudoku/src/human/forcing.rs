//! Forcing chains: an assumption that contradicts itself, or a conclusion that follows whichever
//! candidate of a house is true, or whether one candidate is true or not.

use backtrail_search::{Meter, Outcome};

use super::board::Board;
use super::implications::{Fact, Implications, Mode, claim, fact};
use super::{Link, Rating, Step, Technique};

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
    // What each candidate implies, as facts and their weights, end to end.
    let (mut implied, mut ranges) = (Vec::new(), vec![0..0; board.houses.of.len()]);
    for candidate in board.candidates() {
        let assumptions = &[true, false][..if mode == Mode::Static { 1 } else { 2 }];
        for &is_true in assumptions {
            let assumption = fact(candidate, is_true);
            let clash = implications.assume(assumption);
            meter.work(1 + implications.facts.len() as u64 / 16)?;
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
                let known = implications.facts.len() - usize::from(clash.is_some());
                let weighed = implications.facts.iter().zip(&implications.weights).take(known);
                let start = implied.len();
                implied.extend(weighed.map(|(&fact, &weight)| (fact as u16, weight)));
                ranges[candidate] = start..implied.len();
            } else if board.masks[board.cell_of(candidate)].count_ones() > 2 {
                for &(common, weight) in &implied[ranges[candidate].clone()] {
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

    // For each fact: the latest candidate that implied it, and the weights of that house so far.
    let mut tally = vec![(usize::MAX, 0); 2 * board.houses.of.len()];
    for house in (0..board.masks.len()).filter(|_| mode != Mode::Nishio) {
        let (count, mut members) = (board.masks[house].count_ones() as usize, board.members(house));
        // Sudoku Explainer starts static chains only in cells with more than two candidates.
        let is_tried =
            |first| mode != Mode::Static || board.masks[board.cell_of(first)].count_ones() > 2;
        if !members.next().is_some_and(is_tried) {
            continue;
        }
        let kind = if house < board.cells().len() { 5 } else { 6 };
        for (turn, member) in board.members(house).enumerate() {
            let stamp = house * board.size + turn;
            for &(common, weight) in &implied[ranges[member].clone()] {
                let (latest, sum) = &mut tally[usize::from(common)];
                if turn == 0 || *latest == stamp - 1 {
                    (*latest, *sum) =
                        (stamp, if turn == 0 { 0 } else { *sum } + usize::from(weight));
                    if turn + 1 == count {
                        best.offer((*sum, kind), common.into(), Proof::Cases(house));
                    }
                }
            }
        }
        meter.work(count as u64)?;
    }
    Ok(best)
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
        implications.assume(assumption);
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
