//! Books, as Poppler reads them.

use backtrail::print::{Book, Length, Paper, PrintError};
use backtrail::sudoku::{self, NotUnique};
use backtrail::{Control, Stop};

use crate::support::{BACKTRAIL, own_puzzles, puzzle, run};

fn bytes(program: &str, args: &[&str], input: impl Into<Vec<u8>>) -> Vec<u8> {
    assert_cmd::Command::new(program).args(args).write_stdin(input).unwrap().stdout
}

fn poppler(program: &str, args: &[&str], pdf: &[u8]) -> String {
    String::from_utf8(bytes(program, args, pdf)).unwrap()
}

fn pdf(options: &str, count: usize) -> Vec<u8> {
    let args: Vec<_> = ["sudoku", "print"].into_iter().chain(options.split_whitespace()).collect();
    bytes(BACKTRAIL, &args, own_puzzles()[..count].join("\n"))
}

/// The words of each page, with single spaces between them.
fn pages(pdf: &[u8]) -> Vec<String> {
    let text = poppler("pdftotext", &["-raw", "-", "-"], pdf);
    let tidy = |page: &str| page.split_whitespace().collect::<Vec<_>>().join(" ");
    text.split_terminator('\x0c').map(tidy).collect()
}

/// For each page, the blank points to the left, above, to the right and below.
fn blank_edges(pdf: &[u8], [width, height]: [usize; 2]) -> Vec<[usize; 4]> {
    let header = format!("P5\n{width} {height}\n255\n");
    let images = bytes("pdftoppm", &["-gray", "-r", "72", "-"], pdf);
    let edges = |image: &[u8]| {
        let pixels = image.strip_prefix(header.as_bytes()).expect("the page has its size");
        let inked = pixels.iter().enumerate().filter(|&(_, &grey)| grey < 255);
        inked.fold([usize::MAX; 4], |least, (at, _)| {
            let [x, y] = [at % width, at / width];
            let here = [x, y, width - 1 - x, height - 1 - y];
            std::array::from_fn(|edge| least[edge].min(here[edge]))
        })
    };
    images.chunks(header.len() + width * height).map(edges).collect()
}

#[test]
fn every_font_is_embedded_and_subset() {
    let fonts = poppler("pdffonts", &["-"], &pdf("--answers --title Ωμέγα", 3));
    let fonts: Vec<_> = fonts.lines().skip(2).collect();
    assert!(fonts.len() == 2 && fonts.iter().all(|font| font.contains("yes yes yes")), "{fonts:?}");
}

#[test]
fn ink_keeps_within_the_margins_and_the_gutter_alternates() {
    let mut book = Book::default();
    book.paper = "6x9in".parse().unwrap();
    book.margin = "0.5in".parse().ok();
    book.gutter = "18pt".parse().unwrap();
    book.answers = true;
    let puzzles: Vec<_> = own_puzzles()[..5].iter().map(|line| puzzle(line)).collect();
    let long = "Большая книга судоку для всей семьи: двести головоломок с ответами, выпуск второй";
    for (title, first_page, is_plain) in
        [(long, 1, true), (&"Щ".repeat(100), 4, true), (long, 2, false)]
    {
        book.title = title.into();
        book.first_page = first_page;
        [book.sections, book.title_page, book.large_print] = [!is_plain; 3];
        let pdf = book.pdf(&puzzles, &Control::new()).unwrap();
        assert!(pages(&pdf)[0].starts_with(title));
        let edges = blank_edges(&pdf, [432, 648]);
        assert!(edges.len() > 1);
        for (number, [left, top, right, bottom]) in (first_page..).zip(edges) {
            let [inner, outer] = if number % 2 == 1 { [left, right] } else { [right, left] };
            assert!(inner >= 54 && outer.min(top).min(bottom) >= 36, "page {number}");
            assert!(!is_plain || inner < 57 && outer < 39, "page {number}");
        }
    }
}

#[test]
fn sections_numbers_and_references_agree() {
    const COUNT: usize = 21;
    let options = "--paper a5 --sections --title-page --answers --first-number 101 --first-page 5";
    let pages = pages(&pdf(options, COUNT));
    let page_of = |caption: &str| pages.iter().position(|page| page.contains(caption)).unwrap();
    let level =
        |line: &&str| sudoku::rate(&puzzle(line), &Control::new()).unwrap().unwrap().level();
    let mut sorted = own_puzzles()[..COUNT].to_vec();
    sorted.sort_by_key(level);
    assert_ne!(level(&sorted[0]), level(&sorted[COUNT - 1]));
    for (index, line) in sorted.iter().enumerate() {
        let captions = ["Puzzle", "Answer"].map(|word| format!("{word} {} ", 101 + index));
        let [asked, answered] = captions.each_ref().map(|caption| page_of(caption));
        let after = |page: usize, caption: &str| {
            pages[page].split_once(caption).unwrap().1.replace(' ', "")
        };
        let (note, rest) = after(asked, &captions[0])
            .split_once(')')
            .map(|(a, b)| (a.to_owned(), b.to_owned()))
            .unwrap();
        assert!(note.starts_with(level(line).name()));
        let reference = format!("{}{}", answered + 5, line.replace('.', ""));
        assert!(
            rest.trim_start_matches(|c: char| !c.is_ascii_digit()).starts_with(&reference),
            "{rest}"
        );
        let back = after(answered, &captions[1]);
        assert!(back.trim_start_matches(char::is_alphabetic).starts_with(&(asked + 5).to_string()));
        assert!(pages[asked].ends_with(&format!(" {}", asked + 5)));
        if index == 0 || level(line) != level(&sorted[index - 1]) {
            assert!(pages[asked].to_lowercase().starts_with(level(line).name()));
            assert!(pages[0].contains(&format!("page {}", asked + 5)));
        }
    }
}

#[test]
fn large_print_has_no_type_under_sixteen_points() {
    let options = "--paper 6x9in --gutter 0.25in --large-print --sections --answers --to svg";
    let svg = String::from_utf8(pdf(options, 9)).unwrap();
    let size = |rest: &str| rest.split('"').next().unwrap().parse::<f32>().unwrap();
    assert_eq!(svg.split("font-size=\"").skip(1).map(size).reduce(f32::min), Some(16.0));
}

#[test]
fn a_book_is_small_and_the_same_every_time() {
    let options = "--answers --no-levels --threads";
    let book = pdf(&format!("{options} 1"), 200);
    assert!(book == pdf(&format!("{options} 3"), 200));
    // So 10,000 puzzles stay under 15 MB.
    assert!(book.len() < 200 * 1500, "{}", book.len());
}

#[test]
fn sizes_are_read_as_people_write_them() {
    let paper = |text: &str| text.parse::<Paper>().unwrap();
    for same in
        [["a4", "21 × 29,7 cm"], ["A5", "148x210MM"], ["6x9in", "6\"x9\""], ["6inx648pt", "6x9in"]]
    {
        assert_eq!(paper(same[0]), paper(same[1]));
    }
    assert_eq!(paper("a4"), Paper::default());
    for bad in ["", "6x9", "6in", "1x9in", "nanxnanin", "-6x9in", "1e30x9in", "6x9x2in"] {
        assert!(bad.parse::<Paper>().is_err(), "{bad}");
    }
    assert!(["12", "-1mm", "infin"].iter().all(|bad| bad.parse::<Length>().is_err()));
}

#[test]
fn what_cannot_be_printed_is_refused() {
    for (options, cause) in [
        ("--paper 6x9", "as in 6x9in"),
        ("--paper a6 --margin 40mm", "too little"),
        ("--gutter 1e30mm", "too little"),
        ("--first-number 0", "from 1"),
        ("--title سودوكو", "print to SVG"),
        ("--paper 80x80mm --answers --answers-per-page 12", "too small to read"),
    ] {
        run(&format!("sudoku print {options}"), own_puzzles()[0]).refuses(cause);
    }
    run("sudoku print --node-limit 1", own_puzzles().join("\n")).is(3, "");

    let book = Book::default();
    let puzzles = [puzzle(own_puzzles()[0]), puzzle(&".".repeat(16))];
    let control = Control::new();
    assert_eq!(book.pdf(&puzzles, &control), Err(PrintError::NotUnique(1, NotUnique::Multiple)));
    control.cancel();
    assert_eq!(book.pdf(&puzzles, &control), Err(PrintError::Stopped(Stop::Cancelled)));
}

#[test]
fn a_caption_narrows_with_a_grid_that_makes_room_for_its_rules() {
    let end_of_caption = |puzzle: &str| {
        let args = ["sudoku", "print", "--paper", "6x9in", "--answers"];
        let words = poppler("pdftotext", &["-bbox", "-", "-"], &bytes(BACKTRAIL, &args, puzzle));
        let word = words.lines().find(|word| word.contains(">page<")).unwrap();
        word.split("xMax=\"").nth(1).unwrap().split('"').next().unwrap().parse::<f32>().unwrap()
    };
    let killer = run("sudoku generate --variant killer --size 4 --seed 1", "").out;
    assert!(end_of_caption(&killer) < end_of_caption(own_puzzles()[0]) - 10.0);
}
