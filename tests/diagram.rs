//! Layout, and the files that `tree` writes.

use std::process::Command;

use backtrail_diagram::{Look, Shape, Tree};
use proptest::prelude::*;
use quick_xml::events::Event;

use crate::support::{own_puzzles, run, seeded};

static LOOK: Look =
    Look { shape: Shape::Rectangle, fill: "#ffffff", stroke: "#000000", dashed: false };

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_tree_is_laid_out_tidily(
        nodes in proptest::collection::vec((any::<usize>(), "[a\n]{0,3}[a-z語]{0,14}"), 0..120),
        reach in 1..60usize,
    ) {
        let mut tree = Tree::new("root".into(), &LOOK);
        for (index, (back, label)) in nodes.into_iter().enumerate() {
            tree.add(index - back % (index + 1).min(reach), label, &LOOK);
        }
        let frames = tree.layout().frames;
        for (index, one) in frames.iter().enumerate() {
            for other in &frames[..index] {
                let apart = (one.x - other.x).abs() >= (one.width + other.width) / 2.0 + 7.9
                    || (one.y - other.y).abs() >= (one.height + other.height) / 2.0;
                prop_assert!(apart, "{:?} and {:?}", one, other);
            }
            let is_child = |&child: &usize| tree.nodes()[child].parent == Some(index);
            let children: Vec<_> = (0..frames.len()).filter(is_child).map(|child| frames[child].x).collect();
            prop_assert!(children.is_sorted());
            if let (Some(first), Some(last)) = (children.first(), children.last()) {
                prop_assert!((first.midpoint(*last) - one.x).abs() < 1e-6);
            }
        }
    }
}

#[test]
fn a_very_deep_tree_needs_no_stack() {
    let mut tree = Tree::new(String::new(), &LOOK);
    (0..300_000).fold(0, |spine, _| {
        tree.add(spine, "leaf".into(), &LOOK);
        tree.add(spine, String::new(), &LOOK)
    });
    assert!(tree.layout().height > 300_000.0 * 30.0);
}

/// How often each of `names` occurs in XML, which must be well formed.
fn elements<const N: usize>(xml: &str, names: [&str; N]) -> [usize; N] {
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut counts = [0; N];
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => {
                (0..N).for_each(|i| counts[i] += usize::from(tag.name().into_inner() == names[i]));
            }
            Event::Eof => return counts,
            _ => {}
        }
    }
}

#[test]
fn every_format_has_the_whole_tree() {
    let written = |format: &str| run(&format!("tree queens 8 --expand --to {format}"), "");
    let dot = written("dot").out;
    assert_eq!((dot.matches("[label=").count(), dot.matches(" -> ").count()), (2057, 2056));
    let graphml =
        elements(&written("graphml").out, ["node", "y:Geometry", "y:NodeLabel", "y:Shape", "edge"]);
    assert_eq!(graphml, [2057, 2057, 2057, 2057, 2056]);
    // The title and three lines of the legend are text too.
    assert_eq!(elements(&written("svg").out, ["text"]), [2057 + 4]);
    assert_eq!(written("json").json()[0]["nodes"].as_array().unwrap().len(), 2057);
    assert_eq!(written("text").lines().len(), 2058);
}

#[test]
fn a_sudoku_tree_ends_in_its_solution() {
    let tree = run("tree sudoku --first --to json --max-nodes 20000000", own_puzzles()[0]).json();
    assert_eq!(tree[0]["nodes"].as_array().unwrap().last().unwrap()["kind"], "solution");
    run("tree sudoku", "123..").refuses("<stdin>:1:");
}

#[test]
fn graphviz_accepts_the_dot() {
    let mut dot = assert_cmd::Command::from_std(Command::new("dot"));
    let drawn =
        dot.arg("-Tplain").write_stdin(run("tree queens 6 --depth 5 --to dot", "").out).unwrap();
    assert!(drawn.stderr.is_empty() && drawn.stdout.starts_with(b"graph"));
}
