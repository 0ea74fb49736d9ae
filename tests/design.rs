//! Reading outlines, editing them and drawing them.

use backtrail_design::{DEEPEST, Edit, Kind, Outline, Place};
use backtrail_diagram::{Shape, wrap};
use proptest::prelude::*;

use crate::support::{run, run_in, seeded};

const PIECES: &[&str] = &[
    "a",
    "row 1",
    " ",
    "if",
    "else",
    "while",
    "do",
    "until",
    "for",
    "call",
    "return",
    ":",
    "-",
    "1.",
    "•",
    "@rust",
    "@note",
    "#",
    "\\",
    "\\n",
    "\\u{41}",
    "*/",
    "/*",
    "??/",
    "\"",
    "'''",
    "{}",
    "{",
    "<html>",
    "&amp;",
    "]]>",
    "coding: utf-7",
    "\t",
    "\u{1}",
    "\u{c}",
    "\u{85}",
    "\u{2028}",
    "\u{202e}",
    "\u{ffff}",
    "語",
    "ضع",
    "Donaudampfschifffahrtsgesellschaft",
    "design",
];

/// Prose that is hard to keep prose, on one line.
pub fn awkward_prose() -> impl Strategy<Value = String> {
    let pieces = proptest::collection::vec(proptest::sample::select(PIECES), 0..5);
    (pieces, any::<bool>()).prop_map(|(pieces, spaced)| pieces.join(if spaced { " " } else { "" }))
}

/// Outlines of every structure. Those with code have details that no compiler would take.
pub fn outlines(with_code: bool) -> impl Strategy<Value = String> {
    // A step is kept plain by a word at either end, or else by an escape.
    let prose = || {
        (awkward_prose(), 0..3).prop_map(|(prose, form)| match form {
            0 => format!("x{prose}x"),
            1 => format!(
                "x {}",
                prose.trim_end_matches([':', ' ', '\t', '\u{c}', '\u{85}', '\u{2028}'])
            ),
            _ => format!("\\{}\\n{}.", prose.replace('\\', "\\\\"), prose.len()),
        })
    };
    let tags: &[&str] =
        if with_code { &["note", "data", "code", "rust", "cpp,python"] } else { &["note"] };
    let detail = (proptest::sample::select(tags), awkward_prose(), any::<bool>()).prop_map(
        |(tag, text, is_block)| match is_block {
            true => format!("  @{tag}\n      x{text}\n\n    y{text}\n"),
            false => format!("  @{tag} {text}\n"),
        },
    );
    let details = proptest::collection::vec(detail, 0..3).prop_map(|details| details.concat());
    let line = (prose(), details).boxed();
    let leaf = line.clone().prop_map(|(prose, details)| format!("{prose}\n{details}"));
    let step = leaf.prop_recursive(4, 24, 3, move |step| {
        let body = proptest::collection::vec(step, 0..3).prop_map(|steps| {
            steps.concat().split_inclusive('\n').map(|line| format!("  {line}")).collect::<String>()
        });
        (0..9, line.clone(), body, any::<u32>()).prop_map(|(form, (prose, details), body, id)| {
            let under = format!("\n{details}{body}");
            match form {
                0 => format!("{prose}{under}"),
                1 => format!("if {prose}:{under}"),
                2 => format!("If {prose}:{under}else if {prose}:{under}else:{under}"),
                3 => format!("\n- while {prose}:{under}"),
                4 => format!("do:{under}until {prose}:\n{details}"),
                5 => format!("do {prose}:{under}while {prose}:\n{details}"),
                6 => format!("for {prose}:{under}"),
                7 => format!("do the shopping:{under}call the bank:\nreturn:\n"),
                _ => format!(
                    "procedure p{id}(n) -> int:\n{details}  if n > 0:\n    return {prose}:\ncall p{id}(a guess):\n"
                ),
            }
        })
    });
    proptest::collection::vec(step, 1..3).prop_map(|steps| steps.concat())
}

/// Each node's parent, shape and label, on one line.
fn nodes(text: &str, depth: usize) -> Vec<(Option<usize>, Shape, String)> {
    let tree = Outline::parse(text).unwrap().draw(depth, |_| false).tree;
    tree.nodes()
        .iter()
        .map(|node| (node.parent, node.look.shape, node.label.replace('\n', " ")))
        .collect()
}

#[test]
fn any_plain_list_is_an_outline() {
    let drawn = |list: Vec<u8>| run("design draw --to dot", list);
    let plain = "tea\n  boil\n    fill\n  pour\n";
    let utf16 =
        |order: fn(u16) -> [u8; 2], text: &str| text.encode_utf16().flat_map(order).collect();
    let expected = drawn(plain.into()).out;
    assert_eq!(expected.matches(" -> ").count(), 3);
    for list in [
        "tea\n\tboil\n\t\tfill\n\tpour".into(),
        "\u{feff}- tea\r\n    * boil\r\n        + fill\r\n\r\n\t* pour  \r\n".into(),
        "  1. tea\r     a) boil\r        (iv) fill\r     1.2. pour\r".into(),
        "•\ttea\n\u{a0}\u{a0}o\tboil\n\u{a0}\u{a0}\u{a0}▪fill\n\u{a0}\u{a0}- [x] pour\n".into(),
        "@outline 1\ntea\n   9. boil\n       fill\n  10. pour\n".into(),
        utf16(u16::to_le_bytes, &format!("\u{feff}{plain}")),
        utf16(u16::to_be_bytes, plain),
    ] {
        drawn(list).is(0, &expected);
    }
}

#[test]
fn prose_stays_prose() {
    let lines = [
        "do the dishes",
        "if in doubt, ask",
        "do the shopping:",
        "call the bank (soon):",
        "return the books:",
        "iffy:",
        "note: milk",
        "@john knows",
        "# of guests",
        "C:\\new",
        "\\section",
        "1.5 cups",
        "-5 °C",
    ];
    let outline = Outline::parse(&lines.join("\n")).unwrap();
    let read: Vec<_> = outline.steps().iter().map(|step| (step.kind, step.text.as_str())).collect();
    assert_eq!(read, lines.map(|line| (Kind::Block, line)));
}

#[test]
fn faults_are_named_with_line_and_column() {
    let deep: String = (0..=DEEPEST).map(|depth| format!("{}a\n", " ".repeat(depth))).collect();
    for (outline, cause) in [
        ("", "1:1: the outline has no step"),
        ("a\n  else:\n", "2:3: `else` needs an `if`"),
        ("if a:\nelse:\nelse:\n", "3:1: `else` needs an `if`"),
        ("é\n  - do:\n    b\n", "2:5: `do` needs a line"),
        ("do while a:\n  b\n", "1:1: `do` needs a line"),
        ("do:\n  until a:\n", "1:1: `do` needs a line"),
        ("a\nuntil b:\n", "2:1: `until` needs a `do`"),
        ("while:\n", "1:1: `while` needs a condition"),
        ("a\n    b\n  c\n", "3:3: this line is indented less"),
        ("a\n@rust b\n", "2:1: an `@` line is indented under"),
        ("a\n  @rust b\n    c\n", "3:5: this is indented under an `@` line"),
        ("@outline 2\na\n", "1:10: this outline is of version 2"),
        ("a\nb\0", "2:2: this is a binary file"),
        ("<?xml version=\"1.0\"?><graphml/>", "1:1: this is GraphML"),
        (&deep, "201:201: steps are nested more than 200 deep"),
    ] {
        run("design draw", outline).refuses(&format!("<stdin>:{cause}"));
    }
    run("design draw", b"a\n caf\xe9 b").refuses("<stdin>:2:5: this is not UTF-8");
    run("design draw", "a\n".repeat(200_001)).refuses("at most 200000 steps");
}

#[test]
fn a_failure_leaves_the_output_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.py");
    std::fs::write(&path, "old").unwrap();
    for command in ["draw", "code", "check", "import"] {
        run_in(folder.path(), &format!("design {command} -o old.py"), "else:")
            .refuses("<stdin>:1:1");
    }
    run_in(folder.path(), "design code old.py -o old.py", "").refuses("would overwrite an input");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "old");
}

#[test]
fn shapes_and_order_follow_the_structures() {
    use Shape::{Diamond, Rectangle, Rounded};
    let text = "top\n while a:\n  b\n do:\n  c\n until d:\n if e:\n  f\n else:\n  for g:\n";
    let expected = [
        (None, Rectangle, "top"),
        (Some(0), Rounded, "while"),
        (Some(1), Diamond, "a"),
        (Some(1), Rectangle, "b"),
        (Some(0), Rounded, "do"),
        (Some(4), Rectangle, "c"),
        (Some(4), Diamond, "until d"),
        (Some(0), Diamond, "if e"),
        (Some(7), Rectangle, "f"),
        (Some(0), Diamond, "else"),
        (Some(9), Rounded, "for g"),
    ];
    assert_eq!(
        nodes(text, 9),
        expected.map(|(parent, shape, label)| (parent, shape, label.into()))
    );
    let labels =
        |text, depth| nodes(text, depth).into_iter().map(|node| node.2).collect::<Vec<_>>();
    assert_eq!(labels(text, 1), ["top", "while a", "do … until d", "if e", "else"]);
    assert_eq!(labels(text, 0), ["top"]);
    assert_eq!(labels("a\n b\nc", 1), ["design", "a", "c"]);
    assert_eq!(run("design draw --depth 1 --to dot", text).out.matches(",dashed").count(), 4);
}

#[test]
fn labels_wrap_in_any_script() {
    assert_eq!(wrap("place the next queen\nnow", 10), ["place the", "next queen", "now"]);
    assert_eq!(wrap("すべての行を試す。", 8), ["すべての", "行を試", "す。"]);
    // Thai has no spaces, and a mark stays with its letter.
    assert_eq!(wrap(&"ที่".repeat(30), 20), ["ที่".repeat(20), "ที่".repeat(10)]);
    let long = format!("if {}:", "長い".repeat(40));
    assert!(nodes(&long, 0)[0].2.matches(' ').count() > 4);
}

#[test]
fn a_large_outline_and_the_deepest_are_drawn() {
    let large: String =
        (0..10_000).map(|step| format!("{}step {step}\n", " ".repeat(step % 7))).collect();
    assert_eq!(run("design draw", large).out.matches(">step ").count(), 10_000);
    let deep: String =
        (0..DEEPEST).map(|depth| format!("{}while a:\n", " ".repeat(depth))).collect();
    run("design import", run("design draw --to graphml", &*deep).out).is(0, &deep);
    assert_eq!(run("design code --lang cpp", &*deep).out.matches("while (").count(), DEEPEST);
    run("design code --lang python", deep).refuses("21:21: python nests at most 20 loops");
}

#[test]
fn graphviz_accepts_any_prose() {
    let outline: String = PIECES.iter().map(|piece| format!("x{piece}\nif x {piece}:\n")).collect();
    let mut dot = assert_cmd::Command::new("dot");
    let drawn = dot.arg("-Tplain").write_stdin(run("design draw --to dot", outline).out).unwrap();
    let nodes = String::from_utf8_lossy(&drawn.stdout).matches("\nnode ").count();
    assert_eq!(nodes, 2 * PIECES.len() + 1);
}

#[test]
fn edits_keep_structures_whole() {
    let text = "- top\n\t- a\n\t\t@note n\n\t- if b:\n\t\t- c\n\t- else:\n\t- do:\n\t- until d:\n";
    let edit = |line, edit| Outline::parse(text).unwrap().edit(line, edit);
    let order = |line, change| edit(line, change).unwrap().origins;
    assert_eq!(order(3, Edit::Later), [1, 4, 5, 6, 2, 3, 7, 8]);
    assert_eq!(order(8, Edit::Earlier), [1, 2, 3, 7, 8, 4, 5, 6]);
    assert_eq!(order(4, Edit::Add(Place::After)), [1, 2, 3, 4, 5, 6, 0, 7, 8]);
    assert_eq!(order(7, Edit::Remove), [1, 2, 3, 4, 5, 6]);
    assert_eq!(order(5, Edit::Shallower), [1, 2, 3, 4, 6, 5, 7, 8]);
    let moved = edit(2, Edit::Move(Place::Into, 8)).unwrap();
    assert!(
        moved.text.ends_with("\t- do:\n\t\t- a\n\t\t\t@note n\n\t- until d:\n") && moved.line == 6
    );
    assert!(edit(5, Edit::Retype("e")).unwrap().text.contains("\n\t\t- e\n"));
    let refusal = |line, change| edit(line, change).unwrap_err().cause;
    assert!(refusal(6, Edit::Earlier).contains("`else` needs an `if`"));
    assert!(refusal(4, Edit::Move(Place::Into, 5)).contains("into itself"));
    assert!(refusal(1, Edit::Shallower).contains("no further"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_move_loses_no_line(text in outlines(true), from in 1..40usize, to in 1..40usize, place in 0..3usize) {
        let outline = Outline::parse(&text).unwrap();
        let place = [Place::Before, Place::After, Place::Into][place];
        if let Ok(edited) = outline.edit(from, Edit::Move(place, to)) {
            let sorted = |text: &str| {
                let mut lines: Vec<_> = text.lines().map(|line| line.trim().to_owned()).collect();
                lines.sort();
                lines
            };
            prop_assert_eq!(sorted(&edited.text), sorted(&text));
            prop_assert_eq!(Outline::parse(&edited.text).unwrap().steps().len(), outline.steps().len());
        }
    }

    #[test]
    fn any_text_is_read_or_refused_at_a_line_of_its_own(
        lines in proptest::collection::vec(("[ \t]{0,3}", awkward_prose()), 1..8),
    ) {
        let text: String = lines.iter().map(|(indent, prose)| format!("{indent}{prose}\n")).collect();
        let language = backtrail_design::Language::Rust;
        match Outline::parse(&text).and_then(|outline| outline.program(language)) {
            Ok(program) => prop_assert!(program.source.contains("fn main()")),
            Err(error) => prop_assert!((1..=lines.len()).contains(&error.at.line), "{}", error),
        }
    }
}

#[test]
fn a_forgotten_colon_is_pointed_out() {
    let checked = run(
        "design check",
        "go\n  if n > 0\n    say yes\n  \\while at it\n    wave\n  if so, rest",
    );
    assert!(
        checked.err.starts_with("<stdin>:2:3: warning") && checked.err.lines().count() == 1,
        "{checked:?}"
    );
}
