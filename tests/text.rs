//! Bytes become text in the same way for every reader.

use std::io::{self, Read};

use backtrail::sudoku::{Grid, Puzzle};
use backtrail_text::Decoder;

use crate::support::run;

/// Hands over so many bytes at a time, as a pipe may.
struct Trickle<'a>(&'a [u8], u64);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}

fn in_unicode(text: &str) -> Vec<Vec<u8>> {
    let mut saved = Vec::new();
    for text in [text.to_string(), format!("\u{feff}{text}")] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            saved.push(text.encode_utf16().flat_map(order).collect());
        }
        saved.push(text.into_bytes());
    }
    saved
}

#[test]
fn the_text_is_the_same_wherever_the_stream_is_cut() {
    let text = "first line\ngröße 色 🂡\nlast é";
    let mut cases: Vec<_> = in_unicode(text).into_iter().map(|bytes| (bytes, text)).collect();
    cases.push((b"plain\n\x80 caf\xe9\n\xc3\xa9 \xe9".into(), "plain\n€ café\né é"));
    cases.push((b"<?xml encoding='KOI8-R'?>\xc4\xc1".into(), "<?xml encoding='KOI8-R'?>да"));
    cases.push((Vec::new(), ""));
    for (bytes, expected) in cases {
        for step in 1..=bytes.len() as u64 + 1 {
            let read = io::read_to_string(Decoder::new(Trickle(&bytes, step)));
            assert_eq!(read.unwrap(), expected, "{step} bytes at a time");
        }
    }
}

#[test]
fn every_reader_takes_every_encoding() {
    for (command, text) in [
        ("sudoku solve", "# café\n1·····2··3·····4\n"),
        ("cover list", "é è\né\nè\n"),
        ("queens verify", "· Q · ·\n· · · Q\nQ · · ·\n· · Q ·\n"),
        ("queens complete", "· Q · ·\n· · · ·\n× · · ·\n· · · ·\n"),
    ] {
        let clean = run(command, text);
        assert!(!clean.out.is_empty() && !clean.out.contains("invalid"), "{command}");
        let western = text.chars().map(|char| char as u8).collect();
        for bytes in in_unicode(text).into_iter().chain([western]) {
            assert_eq!(run(command, bytes).out, clean.out, "{command}");
        }
    }
}

#[test]
fn a_string_may_hold_utf_16() {
    let line = "1.....2..3.....4";
    let expected: Puzzle = line.parse().unwrap();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let text = String::from_utf8(line.encode_utf16().flat_map(order).collect()).unwrap();
        assert_eq!(text.parse::<Puzzle>().unwrap(), expected);
        assert_eq!(&text.parse::<Grid>().unwrap(), expected.givens());
    }
}
