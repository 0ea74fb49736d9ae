//! Queens.

use backtrail::queens::{self, Size};
use backtrail::{Control, Stop};

use proptest::prelude::*;

use crate::oracle::{QUEENS, queens_at_peace};
use crate::support::{every_vector_path, run, seeded};

#[test]
fn every_vector_path_gives_the_known_counts() {
    for (threads, control) in every_vector_path().enumerate() {
        let control = control.with_threads(threads + 1);
        for (n, &(all, unique)) in (1..=14).zip(&QUEENS) {
            let size = Size::new(n).unwrap();
            assert_eq!(queens::count(size, &control), Ok(all), "{n}");
            assert_eq!(queens::count_unique(size, &control), Ok(unique), "{n}");
        }
    }
}

#[test]
fn seventeen_queens() {
    run("queens count 17", "").is(0, &format!("{}\n", QUEENS[16].0));
    run("queens count 16 --unique", "").is(0, &format!("{}\n", QUEENS[15].1));
}

#[test]
fn the_largest_boards_start_show_progress_and_stop() {
    for n in [19, 22, 23, 32] {
        let control = Control::new().with_threads(1).with_node_limit(20_000_000);
        assert_eq!(queens::count(Size::new(n).unwrap(), &control), Err(Stop::NodeLimit));
        let progress = control.progress();
        assert!(progress > 0.0 && progress < 0.01, "{n}: {progress}");
    }
    run("queens count 32 --time-limit 50ms", "").is(3, "stopped\n");
}

#[test]
fn other_sizes_get_the_range() {
    for n in ["0", "33", "-1", "eight", "99999999999999999999999"] {
        run(&format!("queens count {n}"), "").refuses("from 1 to 32");
    }
}

#[test]
fn lists_are_in_order_and_complete() {
    run("queens first 8", "").is(0, "1 5 8 6 3 7 2 4\n");
    for (n, &(all, unique)) in (1..=10).zip(&QUEENS).filter(|(_, counts)| counts.0 > 0) {
        let list = run(&format!("queens list {n}"), "");
        let numbers =
            |line: &&str| line.split(' ').map(|c| c.parse().unwrap()).collect::<Vec<u32>>();
        assert!(list.lines().iter().map(numbers).is_sorted_by(|a, b| a < b));
        assert!(
            list.lines().len() as u128 == all
                && list.lines().iter().all(|line| queens_at_peace(line, n))
        );
        assert_eq!(run(&format!("queens list {n} --method recursive"), "").out, list.out);
        assert_eq!(run(&format!("queens list {n} --unique"), "").lines().len() as u128, unique);
        run(&format!("queens count {n} --unique --method iterative"), "")
            .is(0, &format!("{unique}\n"));
    }
    assert!(run("queens list 6 --board", "").out.ends_with("\n\n4 solutions\n"));
}

#[test]
fn two_and_three_queens_have_none() {
    for command in ["first 2", "first 3", "list 3", "place 2", "place 3 --seed 1"] {
        run(&format!("queens {command}"), "").is(1, "none\n");
    }
}

#[test]
fn placing_works_at_every_size() {
    let line = |columns: Vec<u32>| {
        columns.iter().map(|c| (c + 1).to_string()).collect::<Vec<_>>().join(" ")
    };
    for n in [1].into_iter().chain(4..200).chain(100_000..100_006) {
        assert!(queens_at_peace(&line(queens::place(n).unwrap()), n as usize), "{n}");
        let random = queens::place_at_random(n, n.into(), &Control::new()).unwrap().unwrap();
        assert!(queens_at_peace(&line(random), n as usize), "{n}");
    }
    let placed = |seed| run(&format!("queens place 50 --seed {seed}"), "").out;
    assert!(placed(1) == placed(1) && placed(1) != placed(2));
    run("queens verify", run("queens place 1000000", "").out).is(0, "valid\n");
}

#[test]
fn verify_reads_what_people_write() {
    for board in [
        "2 4 1 3",
        "[2, 4, 1, 3]\r\n",
        "\u{feff}My queens\n2;4;1;3 # nice",
        "2\n4\n1\n3\n",
        "r1c2 r2c4 r3c1 R4C3",
        "r1c2\nr2c4\nr3c1\nr4c3",
        "(1,2) (2,4) (3,1) (4,3)",
        ",Q,,\n,,,Q\nQ,,,\n,,Q,",
        "|   | Q |   |   |\n|   |   |   | Q |\n| Q |   |   |   |\n|   |   | Q |   |",
        ".Q..\n...Q\nQ...\n..Q.",
        "0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0",
        ".Q../...Q/Q.../..Q.",
        "['.Q..', '...Q', 'Q...', '..Q.']",
        "0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0",
        "0.0,1.0,0.0,0.0\n0.0,0.0,0.0,1.0\n1.0,0.0,0.0,0.0\n0.0,0.0,1.0,0.0",
        "[2. 4. 1. 3.]",
        "2.0\n4.0\n1.0\n3.0",
        "+---------+\n| - ♛ - - |\n| - - - ♛ |\n+---------+\n| ♛ - - - |\n| - - ♛ - |\n+---------+",
    ] {
        run("queens verify", board).is(0, "valid\n");
    }
    run("queens verify 2 4 1 3", "").is(0, "valid\n");
    run("queens verify", run("queens list 8 --board", "").out).is(0, &"valid\n".repeat(92));
    run("queens verify", "1 4 3 2\nQQ\n..\n\nQ..\n..Q\n...")
        .is(1, "attack r1c1 r3c3\nattack r1c1 r1c2\nincomplete 2 of 3\n");
}

#[test]
fn verify_names_what_it_cannot_read() {
    let result = run("queens verify", "1 3 0 2\n2 4 x 3\n.Q..\n..Q\nQ...\n..Q.\n2 4 1 3");
    result.is(2, "invalid\ninvalid\ninvalid\nvalid\n");
    for message in
        ["<stdin>:1: row 3 has column 0", "<stdin>:2: \"x\"", "<stdin>:4: the row has 3 squares"]
    {
        result.refuses(message);
    }
    run("queens verify", ".Q..\n...Q\n").refuses("2 rows of 4");
    run("queens verify", "hello there").refuses("no board");
    run("queens verify", "\0\0\0\0").refuses("binary");
    run("queens complete", "n = 4\nr1c2\n\n\0").refuses(":4:");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn verify_agrees_with_the_oracle(columns in (1..7u32).prop_flat_map(|n| Just((0..n).collect::<Vec<_>>()).prop_shuffle())) {
        let line = columns.iter().map(|c| (c + 1).to_string()).collect::<Vec<_>>().join(" ");
        match queens::verify(&columns) {
            queens::Verdict::Attack(one, other) => {
                prop_assert!(one < other && one.attacks(other) && !queens_at_peace(&line, columns.len()));
                prop_assert!([one, other].iter().all(|queen| columns[queen.row as usize] == queen.column));
            }
            verdict => prop_assert!(verdict == queens::Verdict::Valid && queens_at_peace(&line, columns.len())),
        }
    }
}

#[test]
fn boards_of_one_line_each_are_not_the_rows_of_a_larger() {
    let lines = ".Q.....QQ.....Q.\n.Q..............\n".repeat(8);
    run("queens verify", lines).is(1, &"valid\nincomplete 1 of 4\n".repeat(8));
    run("queens verify", run("queens place 16 --board", "").out).is(0, "valid\n");
}

#[test]
fn verify_warns_of_an_empty_input() {
    for nothing in ["", "\n\n", "# to do\n"] {
        let result = run("queens verify", nothing);
        result.is(0, "");
        assert_eq!(result.err, "<stdin>: warning: there is no board in it\n");
    }
}
