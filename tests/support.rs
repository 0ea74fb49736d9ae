//! What the tests share.

use std::path::Path;
use std::process::{Child, Stdio};

use backtrail::sudoku::Puzzle;
use backtrail::{Control, Vectors};
use backtrail_search::Random;
use proptest::test_runner::{Config, RngSeed};

pub const BACKTRAIL: &str = env!("CARGO_BIN_EXE_backtrail");

/// How a run of the command ended.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    #[track_caller]
    pub fn is(&self, status: i32, out: &str) {
        assert_eq!((self.status, self.out.as_str()), (status, out), "{}", self.err);
    }

    /// Asserts bad usage or input, with a message that holds `cause`.
    #[track_caller]
    pub fn refuses(&self, cause: &str) {
        assert!(self.status == 2 && self.err.contains(cause), "{self:?} lacks {cause:?}");
    }

    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// Runs the command with the words of `args`, and `input` on standard input.
pub fn run(args: &str, input: impl Into<Vec<u8>>) -> Run {
    run_in(Path::new(env!("CARGO_MANIFEST_DIR")), args, input)
}

pub fn run_in(folder: &Path, args: &str, input: impl Into<Vec<u8>>) -> Run {
    let mut command = assert_cmd::Command::new(BACKTRAIL);
    command.current_dir(folder).args(args.split_whitespace()).write_stdin(input);
    let output = command.timeout(std::time::Duration::from_secs(300)).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run {
        status: output.status.code().unwrap(),
        out: text(&output.stdout),
        err: text(&output.stderr),
    }
}

/// Starts the command with all three streams piped.
pub fn spawn(args: &str) -> Child {
    let mut command = std::process::Command::new(BACKTRAIL);
    command.args(args.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A control for each set of vectors that this CPU has.
pub fn every_vector_path() -> impl Iterator<Item = Control> {
    Vectors::available().map(|vectors| Control::new().with_vectors(vectors))
}

pub fn own_puzzles() -> Vec<&'static str> {
    include_str!("../examples/sudoku/puzzles.txt").lines().collect()
}

pub fn puzzle(line: &str) -> Puzzle {
    line.parse().unwrap()
}

/// A full grid, made from a pattern without the product's help, of which `percent` is kept.
pub fn partial_grid(size: usize, percent: usize, seed: u64) -> String {
    let shape = backtrail::sudoku::Shape::new(size).unwrap();
    let high = shape.box_rows();
    let wide = shape.box_columns();
    let mut random = Random::new(seed);
    let mut symbols: Vec<_> = (1..=size as u8).map(|digit| shape.symbol(digit)).collect();
    random.shuffle(&mut symbols);
    let cell = |cell: usize| {
        let row = cell / size;
        let column = cell % size;
        let symbol = symbols[(row % high * wide + row / high + column) % size];
        if random.below(100) < percent { symbol } else { '.' }
    };
    (0..size * size).map(cell).collect()
}

/// The same 9x9 puzzle turned, and with its digits renamed.
pub fn disguise(line: &str, seed: u64) -> String {
    let mut names = *b"123456789";
    let mut cells = line.as_bytes().to_vec();
    Random::new(seed).shuffle(&mut names);
    for _ in 0..seed % 4 {
        cells = (0..81).map(|cell| cells[(8 - cell % 9) * 9 + cell / 9]).collect();
    }
    let rename =
        |&byte: &u8| if byte == b'.' { '.' } else { names[usize::from(byte - b'1')].into() };
    cells.iter().map(rename).collect()
}
