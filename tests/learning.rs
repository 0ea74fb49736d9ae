//! The search that learns, against trying every set of options.

use backtrail::Control;
use backtrail_search::{Constraints, Finding, Learner, Literal, Meter, Random};

const OPTIONS: u32 = 12;

fn some_options(random: &mut Random, most: usize) -> Vec<u32> {
    let mut options: Vec<_> = (0..OPTIONS).collect();
    random.shuffle(&mut options);
    options.truncate(2 + random.below(most - 1));
    options
}

#[test]
fn it_lists_each_set_that_obeys_the_groups_and_clauses() {
    let control = Control::new();
    let mut meter = Meter::start(&control).unwrap();
    let mut solvable = 0;
    for seed in 0..600 {
        let mut random = Random::new(seed);
        let mut constraints = Constraints::new(OPTIONS);
        let mut expected: Vec<u32> = (0..1 << OPTIONS).collect();
        for _ in 0..2 + random.below(7) {
            let members = some_options(&mut random, 8);
            let least = random.below(1 + members.len() / 2) as u32;
            let times = least..=(least + random.below(3) as u32).max(1);
            constraints.group(&members, times.clone());
            expected.retain(|set| times.contains(&members.iter().map(|at| set >> at & 1).sum()));
        }
        let mut learner = Learner::of(&constraints);
        for _ in 0..random.below(20) {
            let options = some_options(&mut random, 4);
            let signs = random.below(1 << OPTIONS) as u32;
            learner.add_clause(options.iter().map(|&at| match signs >> at & 1 {
                1 => Literal::taken(at),
                _ => Literal::left(at),
            }));
            expected.retain(|set| options.iter().any(|at| (set ^ signs) >> at & 1 == 0));
        }
        let mut found = Vec::new();
        while let Finding::Solution(taken) = learner.next_solution(u64::MAX, &mut meter).unwrap() {
            found.push(taken.iter().map(|option| 1 << option).sum::<u32>());
        }
        found.sort_unstable();
        assert_eq!(found, expected, "seed {seed}");
        solvable += usize::from(!found.is_empty());
    }
    assert!((100..550).contains(&solvable), "{solvable}");
}
