//! Queens.

use backtrail::queens::{self, Size};
use backtrail::{Control, Stop};

use crate::oracle::QUEENS;
use crate::support::{every_vector_path, run};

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
        let control = Control::new().with_node_limit(20_000_000);
        assert_eq!(queens::count(Size::new(n).unwrap(), &control), Err(Stop::NodeLimit));
        assert!(control.progress() < 0.01);
    }
    run("queens count 32 --time-limit 50ms", "").is(3, "stopped\n");
}

#[test]
fn other_sizes_get_the_range() {
    for n in ["0", "33", "-1", "eight", "99999999999999999999999"] {
        run(&format!("queens count {n}"), "").refuses("from 1 to 32");
    }
}
