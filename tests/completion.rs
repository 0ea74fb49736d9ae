//! Completing boards of queens.

use std::ops::ControlFlow;

use backtrail::Control;
use backtrail::queens::{self, Board, Size, Square, Verdict};
use backtrail_search::Random;
use proptest::prelude::*;

use crate::support::{run, seeded};

fn squares(n: u32, most: usize) -> impl Strategy<Value = Vec<Square>> {
    prop::collection::vec((0..n, 0..n).prop_map(|(row, column)| Square { row, column }), 0..most)
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn completions_are_the_solutions_that_fit(
        (n, placed, blocked) in (1..10u32).prop_flat_map(|n| (Just(n), squares(n, 3), squares(n, 4 * n as usize)))
    ) {
        let control = Control::new();
        let mut board = Board::new(n as usize).unwrap();
        placed.iter().for_each(|&square| board.place(square).unwrap());
        blocked.iter().for_each(|&square| board.block(square).unwrap());
        let mut expected = Vec::new();
        let mut found = Vec::new();
        queens::for_each_solution(Size::new(n as usize).unwrap(), &control, |columns| {
            let has = |square: &Square| columns[square.row as usize] == square.column;
            expected.extend((placed.iter().all(has) && !blocked.iter().any(has)).then(|| columns.to_vec()));
            ControlFlow::Continue(())
        }).unwrap();
        queens::for_each_completion(&board, &control, |columns| {
            found.push(columns.to_vec());
            ControlFlow::Continue(())
        }).unwrap();
        found.sort();
        prop_assert_eq!(&found, &expected);
        prop_assert_eq!(queens::count_completions(&board, &control).unwrap(), expected.len() as u128);
        let one = queens::complete(&board, &control).unwrap();
        prop_assert!(one.map_or(expected.is_empty(), |one| expected.contains(&one)));
    }
}

#[test]
fn a_thousand_queens_with_most_placed() {
    for placed in [0, 500, 850] {
        let mut random = Random::new(placed as u64);
        let mut board = Board::new(1000).unwrap();
        let mut queens = Vec::new();
        while queens.len() < placed {
            let square =
                Square { row: random.below(1000) as u32, column: random.below(1000) as u32 };
            if !queens.iter().any(|queen: &Square| queen.attacks(square)) {
                queens.push(square);
                board.place(square).unwrap();
            }
        }
        let columns = queens::complete(&board, &Control::new()).unwrap().unwrap();
        assert_eq!(queens::verify(&columns), Verdict::Valid);
        assert!(queens.iter().all(|queen| columns[queen.row as usize] == queen.column));
    }
}

#[test]
fn too_few_columns_for_some_rows_is_seen_at_once() {
    let mut board = Board::new(100).unwrap();
    for (row, column) in (0..30).flat_map(|row| (29..100).map(move |column| (row, column))) {
        board.block(Square { row, column }).unwrap();
    }
    assert_eq!(queens::complete(&board, &Control::new().with_node_limit(10)), Ok(None));
}

#[test]
fn every_way_to_write_a_board() {
    for text in [
        "x . . .\n. . . Q\n. . . .\n. . . .\n",
        "A title\r\n+----+\r\n|#...|\r\n|...♛|\r\n|....|\r\n|....|\r\n+----+",
        "# a comment\n. . # .\n. . . .\n. . . .\n. . . .",
        "--x-\n----\n----\n----",
        ",,x,\n,,,\n,,,\n,,,\n",
        "0 0 0 0\n0 0 0 1\n0 0 0 0\n0 0 0 0",
        "\tQ\t\t\n\t\t\t\n\t\t\t\n\t\t\t\n",
        ",,,\n,,,1\n,,,\n,,,\n",
        "A title,,,\n,,,\n0,1,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0",
        "-------\n0 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 0 0\n-------",
        "[[0. 1. 0. 0.]\n [0. 0. 0. 0.]\n [0. 0. 0. 0.]\n [0. 0. 0. 0.]]",
        "2.0,0.0,0.0,0.0",
        "size 4\nrow,column\n\"1\",\"2\"",
        "n = 4\nr2c4 blocked: r1c1",
        "2 . . .",
        "[[0,1,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]",
        "0 1 0 0 0 0 0 1 0 0 0 0 0 0 0 0",
        "n = 4\n0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 0",
        "..x./..../..../....",
        "0,0,1,0",
        "n = 4\nr2c4",
        "4x4\nblocked: (1,3) (1,1)\nqueens:\nr4c3 # last",
        "4\n2 4\n3 1",
        "language ESSENCE' 1.0\n$ from 0\nletting n =  4\nletting init =  [[0, 1], [1, 3]]",
        "letting blocks be [[1,3; int(1..2)],\n[2,2],\n]\nletting n be 4",
    ] {
        let all = run("queens complete --all", text);
        assert_eq!((all.status, all.out.as_str()), (0, "2 4 1 3\n"), "{text}: {}", all.err);
    }
    run("queens complete --size 8 r4c2 r5c4 --count", "").is(0, "2\n");
    run("queens complete --count", "10 0 0 0 0 0 0 0 0 0").is(0, "64\n");
    run("queens complete --count", "n = 8").is(0, "92\n");
    run("queens complete", "....\n# # # #\n....\n....").is(1, "none\n");
    run("queens complete -n 8 blocked: R1C1 --count", "").is(0, "88\n");
    run("queens complete -n 8", "").refuses("no board");
    run("queens complete", "1 0 0 0").is(1, "none\n");
    let attack = run("queens complete -n 8", "r1c1 r2c5 r3c3");
    attack.is(1, "none\n");
    assert!(attack.err.contains("r1c1 and r3c3 attack"));
    assert!(
        run("queens complete -n 4", "r1c2\nblocked r1c2").err.contains("r1c2 stands on a blocked")
    );
    for (text, cause) in [
        ("r1c1 r3c2", ":1: a list of squares needs the board's size"),
        ("n = 4\n\nr5c1", ":3: r5c1 is not on a board of 4x4"),
        ("n = 8\nplease put one on r1c1", ":2: this is no part"),
        ("Q...\n....\n...\n....", ":3: the row has 3 squares"),
        ("Q...\n....\n....", ":1: the board has 3 rows"),
        ("Q...\n..?.\n....\n....", ":2:"),
        ("2 4 1 3\n3 1 4 2", ":2: these numbers"),
        ("1,,3,,2", ":1: there is an empty field"),
        ("n = 10001", "1 to 10000"),
        (
            "letting n = 4\nletting init = [[0, 4]]",
            ":2: [0, 4] is off the board: `init` counts from 0 to 3",
        ),
        ("letting n = 4\nletting blocks = [[0, 1]]", ":2: [0, 1] is off the board"),
        ("letting n = 4\nletting rooks = [[0, 1]]", ":2: `rooks` stands"),
        ("n = 4\ndiags = [[7, 1]]", ":2: diagonal 7 of `diags` is not on"),
        ("n = 4\ndiags = [[7, 0]]", ":2: diagonal 7 of `diags` is not on"),
        ("n = 4\ndiags = [[1, 2]]", ":2: [1, 2] is no diagonal"),
        ("n = 4\nnumdiags = 2\ndiags = [[1, 1]]", ":2: `numdiags` is 2, but `diags` has 1"),
        ("letting n = 4\nletting init = [[0, 1],", ":2: the file ends"),
        ("letting init = []", "no `letting n`"),
        ("", "no board"),
        ("n = 8\nforbidden:\nr1c1", ":2: this is no part"),
        ("n = 8\ncol,row\n3,1", ":2: this is no part"),
        ("n = 8\n(0,3) (5,1)", "counted from 1"),
        ("n = 8\n4", ":2: the size is 8"),
        ("n = 8\nqueens: 4", "not 8x8"),
        ("blocked: 1 0 0 0", "listed as"),
    ] {
        run("queens complete", text).refuses(cause);
    }
}

#[test]
fn an_excluded_diagonal_takes_the_solutions_that_use_it() {
    let all = run("queens list 6", "").out;
    let without = |is_on: &dyn Fn(i64, i64) -> bool| -> Vec<_> {
        let uses = |line: &str| {
            (0..)
                .zip(line.split(' '))
                .any(|(row, column)| is_on(row, column.parse::<i64>().unwrap() - 1))
        };
        all.lines().filter(|line| !uses(line)).collect()
    };
    for number in 0..=10 {
        let sum = without(&|row, column| row + column == number);
        let difference = without(&|row, column| row - column + 5 == number);
        for (text, expected) in [
            (format!("n =  6\nnumdiags =  1\ndiags =  [[{number}, 1]]\n"), &sum),
            (format!("n = 6\nnumdiags = 1\ndiags = [[{number}, 0],\n [3, 1]]"), &difference),
            (format!("letting n = 6\nletting sumdiags = [{number}]"), &sum),
            (format!("letting n = 6\nletting diffdiags = [{}]", 5 - number), &difference),
        ] {
            let found = run("queens complete --all", &*text).out;
            let mut found: Vec<_> = found.lines().filter(|line| *line != "none").collect();
            found.sort_unstable();
            assert_eq!(&found, expected, "{text}");
            run("queens complete --count", text).is(0, &format!("{}\n", expected.len()));
        }
    }
    run("queens complete", "n = 4\ndiags = [[1, 1]]\ninit = [[0, 1]]").is(1, "none\n");
}

#[test]
fn the_largest_board_of_csplib_is_completed() {
    let columns = queens::place(7907).unwrap();
    let kept: Vec<_> = columns
        .iter()
        .enumerate()
        .filter(|(row, _)| row % 300 != 0)
        .map(|(row, &column)| [row, column as usize])
        .collect();
    let completed =
        run("queens complete", format!("letting n = 7907\nletting init = {kept:?}")).out;
    let found: Vec<usize> =
        completed.split_whitespace().map(|word| word.parse().unwrap()).collect();
    assert!(kept.iter().all(|&[row, column]| found[row] == column + 1));
    run("queens verify", completed).is(0, "valid\n");
}
