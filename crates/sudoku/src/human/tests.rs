//! Each classic technique on the smallest pattern that shows it.

use backtrail_search::{Control, Meter, Outcome};

use super::board::Board;
use super::implications::Mode;
use super::{Step, bug, chains, exclusion, fish, forcing, locked, loops, singles, subsets, wings};
use crate::{Grid, Puzzle, Shape};

fn numbers(text: &str) -> Vec<usize> {
    text.chars().filter_map(|char| char.to_digit(10)).map(|digit| digit as usize - 1).collect()
}

fn cell(name: &str) -> usize {
    9 * numbers(name)[0] + numbers(name)[1]
}

/// A grid with every candidate, less what the facts rule out. `r1c2:13` leaves a cell those digits,
/// and `b1:13@r1c2,r2c2` leaves them those places in a box, or with `r` or `c` in a line.
fn pattern(facts: &str) -> Board<'static> {
    let mut board = Board::new(&Puzzle::from(Grid::empty(Shape::CLASSIC)), true);
    for fact in facts.split_whitespace() {
        let (subject, rest) = fact.split_once(':').unwrap();
        let (digits, places) = rest.split_once('@').unwrap_or((rest, ""));
        let digits = numbers(digits).iter().fold(0, |set, digit| set | 1 << digit);
        let gone = if places.is_empty() {
            board.among([cell(subject)], !digits)
        } else {
            let unit = 9 * "bcr".find(&subject[..1]).unwrap() + numbers(subject)[0];
            let kept: Vec<_> = places.split(',').map(cell).collect();
            let others = board.tables.units[unit].iter().filter(|it| !kept.contains(it));
            board.among(others.copied(), digits)
        };
        gone.into_iter().for_each(|candidate| board.remove(candidate));
    }
    board
}

/// As in `x-wing 3.2 r1c2≠5 r1c3≠5`, with a cell's digits together.
fn told(step: Option<Step>) -> String {
    let Some(step) = step else { return "nothing".into() };
    let mut words = vec![step.technique.to_string(), step.rating.to_string()];
    words.extend(step.placements.iter().map(ToString::to_string));
    let mut gone: Vec<_> = step.eliminations.iter().map(|it| (it.cell, it.digit)).collect();
    gone.sort_unstable();
    for of_cell in gone.chunk_by(|a, b| a.0 == b.0) {
        let digits: String = of_cell.iter().map(|(_, digit)| digit.to_string()).collect();
        words.push(format!("{}≠{digits}", Shape::CLASSIC.cell(of_cell[0].0.into())));
    }
    words.join(" ")
}

fn plain(find: impl Fn(&Board) -> Option<Step>, facts: &str) -> String {
    assert_eq!(told(find(&pattern(""))), "nothing");
    told(find(&pattern(facts)))
}

fn metered(find: impl Fn(&Board, &mut Meter) -> Outcome<Option<Step>>, facts: &str) -> String {
    let control = Control::new();
    plain(|board| find(board, &mut Meter::start(&control).unwrap()).unwrap(), facts)
}

fn forced(mode: Mode, facts: &str) -> String {
    metered(|board, meter| forcing::find(board, &[mode], meter), facts)
}

macro_rules! cases {
    ($($name:ident: $found:expr => $expected:literal,)+) => {$(
        #[test]
        fn $name() {
            assert_eq!($found, $expected);
        }
    )+};
}

cases! {
    hidden_single_in_a_box: plain(singles::hidden, "b1:5@r2c2") => "hidden-single 1.2 r2c2=5",
    hidden_single_in_a_line: plain(singles::hidden, "r2:5@r2c2") => "hidden-single 1.5 r2c2=5",
    naked_single: plain(singles::naked, "r2c2:5") => "naked-single 2.3 r2c2=5",
    pointing: plain(locked::find, "b1:5@r1c1,r1c2")
        => "pointing 2.6 r1c4≠5 r1c5≠5 r1c6≠5 r1c7≠5 r1c8≠5 r1c9≠5",
    claiming: plain(locked::find, "r1:5@r1c1,r1c2")
        => "claiming 2.8 r2c1≠5 r2c2≠5 r2c3≠5 r3c1≠5 r3c2≠5 r3c3≠5",
    direct_pointing: plain(locked::direct, "b1:5@r1c1,r1c2 b2:5@r1c4,r2c5")
        => "direct-pointing 1.7 r2c5=5",
    direct_claiming: plain(locked::direct, "r1:5@r1c1,r1c2 r2:5@r2c3,r2c7 b2:5@r3c5")
        => "direct-claiming 1.9 r2c7=5",
    direct_hidden_pair: plain(|it| subsets::direct_hidden(it, 2), "b1:12@r1c1,r2c2 b1:3@r1c1,r3c3")
        => "direct-hidden-pair 2.0 r3c3=3",
    direct_hidden_triple:
        plain(|it| subsets::direct_hidden(it, 3), "b1:123@r1c1,r2c2,r3c1 b1:4@r1c1,r3c3")
        => "direct-hidden-triple 2.5 r3c3=4",
    naked_pair: plain(|it| subsets::naked(it, 2), "r1c1:12 r1c9:12")
        => "naked-pair 3.0 r1c2≠12 r1c3≠12 r1c4≠12 r1c5≠12 r1c6≠12 r1c7≠12 r1c8≠12",
    naked_triple: plain(|it| subsets::naked(it, 3), "r1c1:12 r1c5:23 r1c9:13")
        => "naked-triple 3.6 r1c2≠123 r1c3≠123 r1c4≠123 r1c6≠123 r1c7≠123 r1c8≠123",
    naked_quad: plain(|it| subsets::naked(it, 4), "r1c1:12 r1c2:23 r1c5:34 r1c9:14")
        => "naked-quad 5.0 r1c3≠1234 r1c4≠1234 r1c6≠1234 r1c7≠1234 r1c8≠1234",
    hidden_pair: plain(|it| subsets::hidden(it, 2), "r1:12@r1c1,r1c9")
        => "hidden-pair 3.4 r1c1≠3456789 r1c9≠3456789",
    hidden_triple: plain(|it| subsets::hidden(it, 3), "r1:123@r1c1,r1c5,r1c9")
        => "hidden-triple 4.0 r1c1≠456789 r1c5≠456789 r1c9≠456789",
    hidden_quad: plain(|it| subsets::hidden(it, 4), "r1:1234@r1c1,r1c2,r1c5,r1c9")
        => "hidden-quad 5.4 r1c1≠56789 r1c2≠56789 r1c5≠56789 r1c9≠56789",
    // The facts about columns leave each fish few candidates to remove.
    x_wing: plain(|it| fish::find(it, 2), "r1:5@r1c1,r1c5 r5:5@r5c1,r5c5 c1:5@r1c1,r5c1,r9c1 c5:5@r1c5,r5c5,r8c5")
        => "x-wing 3.2 r8c5≠5 r9c1≠5",
    swordfish: plain(|it| fish::find(it, 3), "r1:5@r1c1,r1c5 r5:5@r5c5,r5c9 r9:5@r9c9,r9c1 c1:5@r1c1,r9c1,r4c1 c5:5@r1c5,r5c5,r7c5 c9:5@r5c9,r9c9,r2c9")
        => "swordfish 3.8 r2c9≠5 r4c1≠5 r7c5≠5",
    jellyfish: plain(|it| fish::find(it, 4), "r1:5@r1c1,r1c4 r4:5@r4c4,r4c7 r7:5@r7c7,r7c2 r5:5@r5c2,r5c1 c1:5@r1c1,r5c1,r9c1 c2:5@r5c2,r7c2,r2c2 c4:5@r1c4,r4c4,r8c4 c7:5@r4c7,r7c7,r3c7")
        => "jellyfish 5.2 r2c2≠5 r3c7≠5 r8c4≠5 r9c1≠5",
    xy_wing: plain(|it| wings::find(it, 2), "r1c1:12 r1c5:13 r5c1:23") => "xy-wing 4.2 r5c5≠3",
    xyz_wing: plain(|it| wings::find(it, 3), "r1c1:123 r1c5:13 r2c2:23")
        => "xyz-wing 4.4 r1c2≠3 r1c3≠3",
    unique_rectangle_of_type_1: metered(loops::find, "r1c1:12 r1c4:12 r2c1:12")
        => "unique-rectangle 4.5 r2c4≠12",
    unique_rectangle_of_type_2: metered(loops::find, "r1c1:12 r2c1:12 r1c4:123 r2c4:123 c4:3@r1c4,r2c4,r9c4 b2:3@r1c4,r2c4,r3c5")
        => "unique-rectangle 4.5 r3c5≠3 r9c4≠3",
    unique_rectangle_of_type_3: metered(loops::find, "r1c1:12 r2c1:12 r1c4:123 r2c4:124 r9c4:34 c4:34@r1c4,r2c4,r9c4,r5c4")
        => "unique-rectangle 4.6 r5c4≠34",
    unique_rectangle_of_type_4: metered(loops::find, "r1c1:12 r2c1:12 c4:1@r1c4,r2c4")
        => "unique-rectangle 4.5 r1c4≠2 r2c4≠2",
    no_unique_rectangle_in_four_boxes: metered(loops::find, "r1c1:12 r1c4:12 r4c1:12") => "nothing",
    unique_loop: metered(loops::find, "r1c1:12 r1c4:12 r2c4:12 r2c7:12 r3c7:12 r1c7:9 r2c1:8 r3c4:7")
        => "unique-loop 4.6 r3c1≠12",
    aligned_pair_exclusion: metered(|it, meter| exclusion::find(it, 2, meter), "r1c1:12 r1c5:13 r5c1:23")
        => "aligned-pair-exclusion 6.2 r5c5≠3",
    aligned_triple_exclusion: metered(|it, meter| exclusion::find(it, 3, meter), "r1c1:12 r1c2:34 r1c3:135 r2c1:145 r2c2:235 r2c3:245")
        => "aligned-triple-exclusion 7.5 r3c1≠5",
    x_cycle: metered(chains::find, "r1:5@r1c1,r1c5 r5:5@r5c5,r5c9 r9:5@r9c9,r9c1 c1:5@r1c1,r9c1,r4c1 c5:5@r1c5,r5c5,r7c5 c9:5@r5c9,r9c9,r2c9")
        => "x-cycle 6.5 r2c9≠5 r4c1≠5 r7c5≠5",
    y_cycle: metered(chains::find, "r1c1:12 r1c5:23 r5c5:34 r5c1:14 r1:2@r1c1,r1c5,r1c9 c5:3@r1c5,r5c5,r9c5 r5:4@r5c1,r5c5,r5c9 c1:1@r1c1,r5c1,r9c1")
        => "y-cycle 6.6 r1c9≠2 r5c9≠4 r9c1≠1 r9c5≠3",
    x_chain: metered(chains::find, "r4:6@r4c1,r4c5 r8:6@r8c1,r8c6")
        => "x-chain 6.6 r5c6≠6",
    mixed_cycle: metered(chains::find, "r1c1:12 r1c5:12 r5:1@r5c1,r5c5 r1:2@r1c1,r1c5,r1c9")
        => "mixed-cycle 7.0 r1c2≠1 r1c3≠1 r1c4≠1 r1c6≠1 r1c7≠1 r1c8≠1 r1c9≠12 r2c1≠1 r2c5≠1 \
            r3c1≠1 r3c5≠1 r4c1≠1 r4c5≠1 r6c1≠1 r6c5≠1 r7c1≠1 r7c5≠1 r8c1≠1 r8c5≠1 r9c1≠1 r9c5≠1",
    mixed_chain: metered(chains::find, "r1c1:12 r1c5:13 r5c1:23") => "mixed-chain 7.1 r5c5≠3",
    nishio: forced(Mode::Nishio, "b2:5@r1c4,r1c5,r3c6 b5:5@r4c6,r5c6,r6c4 b4:5@r6c2,r4c1,r5c1")
        => "nishio 7.8 r1c1≠5",
    multiple_chains: forced(Mode::Static, "r1c1:123 r1c5:14 r2c2:24 r3c3:34")
        => "multiple-chains 8.3 r1c2≠4",
    dynamic_chains: forced(Mode::Dynamic, "r1c5:14 r1c9:124 r2c2:24 r1c1:1234 r1c7:134")
        => "dynamic-chains 8.9 r1c2≠4",
    dynamic_chains_plus: forced(Mode::DynamicPlus, "r1c1:123 r1c4:123 r1c7:123")
        => "dynamic-chains-plus 9.2 r1c2≠3",
}

#[test]
fn bivalue_universal_grave() {
    // Three rectangles of two digits each, were it not for the 3 in the first cell.
    let blanks = "r1c1:123 r1c4:12 r2c1:12 r2c4:12 r1c2:34 r1c7:34 r3c2:34 r3c7:34 \
        r4c1:35 r4c4:35 r5c1:35 r5c4:35";
    let mut board = pattern(blanks);
    let cells: Vec<_> = blanks.split_whitespace().map(cell).collect();
    for candidate in board.among((0..81).filter(|it| !cells.contains(it)), !0) {
        board.remove(candidate);
    }
    assert_eq!(told(bug::find(&board)), "bug 5.6 r1c1≠12");
    board.remove(2);
    assert_eq!(told(bug::find(&board)), "nothing");
}
