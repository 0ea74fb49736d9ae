//! From GraphML back to an outline.

use backtrail_design::{Error, Outline};
use backtrail_diagram::Format;
use proptest::prelude::*;

use crate::design::{awkward_prose, outlines};
use crate::support::{run, run_in, seeded};

const FIXTURE: &str = include_str!("fixtures/design-1.outline");

fn import(text: &str) -> Result<String, Error> {
    backtrail_design::import(text).map(|imported| imported.outline)
}

fn drawn(text: &str, format: Format) -> String {
    let mut bytes = Vec::new();
    Outline::parse(text)
        .unwrap()
        .draw(usize::MAX, |_| false)
        .tree
        .write(format, &mut bytes)
        .unwrap();
    String::from_utf8(bytes).unwrap()
}

/// A node's label, as XML, its shape and its place.
type Node<'a> = (&'a str, &'a str, i32, i32);

fn edges(ends: &[(usize, usize)]) -> String {
    ends.iter()
        .map(|(source, target)| format!("<edge source='n{source}' target='n{target}'/>\n"))
        .collect()
}

/// A file as yEd writes it.
fn yed(nodes: &[Node], ends: &[(usize, usize)]) -> String {
    let node = |(id, (label, shape, x, y)): (usize, &Node)| {
        let (tag, attribute, shape) = match shape.starts_with("flowchart") {
            true => ("Generic", format!("configuration='com.yworks.{shape}'"), String::new()),
            false => ("Shape", String::new(), format!("<y:Shape type='{shape}'/>")),
        };
        format!(
            "<node id='n{id}'><data key='k7'><y:{tag}Node {attribute}><y:Geometry x='{x}' y='{y}' width='30' \
             height='30'/><y:NodeLabel>{label}<y:LabelModel>\n</y:LabelModel></y:NodeLabel>{shape}</y:{tag}Node></data></node>\n"
        )
    };
    let nodes: String = nodes.iter().enumerate().map(node).collect();
    format!(
        "<graphml><key id='k7' for='node' yfiles.type='nodegraphics'/><graph>\n{nodes}{}</graph></graphml>",
        edges(ends)
    )
}

fn boxes<const N: usize>(nodes: [(&str, i32, i32); N]) -> [Node<'_>; N] {
    nodes.map(|(label, x, y)| (label, "rectangle", x, y))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn an_outline_comes_back_as_it_was_typed(text in outlines(true)) {
        prop_assert_eq!(import(&drawn(&text, Format::Graphml)).unwrap(), text);
    }

    /// A relabelled root makes the importer write every step anew, from what it has understood.
    #[test]
    fn an_edited_diagram_keeps_every_other_step(text in outlines(true)) {
        let under = |root: &str| format!("{root}\n {}", text.replace('\n', "\n "));
        let edited = drawn(&under("before"), Format::Graphml).replacen(">before<", ">after<", 1);
        let imported = import(&edited).unwrap();
        let expected = under("after");
        prop_assert_eq!(drawn(&imported, Format::Dot), drawn(&expected, Format::Dot));
        let details = |text: &str| -> Vec<String> {
            let lines = text.split('\n').map(str::trim).filter(|line| line.starts_with(['@', 'y']));
            lines.map(|line| line.split_whitespace().collect()).collect()
        };
        prop_assert_eq!(details(&imported), details(&expected));
    }

    #[test]
    fn any_label_becomes_prose(lines in proptest::collection::vec(awkward_prose(), 1..3)) {
        let label = format!("{}.", lines.join("\n")).replace("<html>", "").replace('\u{ffff}', "");
        let xml: String = label.chars().map(|char| format!("&#{};", u32::from(char))).collect();
        let outline = Outline::parse(&import(&yed(&boxes([(&xml, 0, 0)]), &[])).unwrap()).unwrap();
        prop_assert_eq!(outline.steps().len(), 1);
        prop_assert_eq!(&outline.steps()[0].text, label.trim());
    }
}

#[test]
fn the_first_version_of_the_diagram_still_opens() {
    run("design import tests/fixtures/design-1.graphml", "").is(0, FIXTURE);
    let later = include_str!("fixtures/design-1.graphml").replace("@outline 1", "@outline 2");
    run("design import", later).refuses("is of version 2");
}

#[test]
fn what_is_changed_in_yed_counts() {
    let text = "top\n  a\n    @note old\n    @rust x\n  while b:\n    @code true\n    c\n";
    let changed = |old: &str, new: &str| {
        let graphml = drawn(text, Format::Graphml);
        assert!(graphml.contains(old));
        import(&graphml.replacen(old, new, 1)).unwrap()
    };
    assert_eq!(changed(">a<", ">do it:<"), text.replace("  a", "  \\do it:"));
    assert_eq!(changed(">b<", ">it&#10;rains<"), text.replace("b:", "it rains:"));
    assert_eq!(changed(">old<", ">new<"), text.replace("old", "new"));
    let to_the_right = ("height=\"42\" width=\"48\" x=\"", "height=\"42\" width=\"48\" x=\"9");
    let tested_last =
        "top\n  a\n    @note old\n    @rust x\n  do:\n    c\n  while b:\n    @code true\n";
    assert_eq!(changed(to_the_right.0, to_the_right.1), tested_last);
    let shallow =
        run("design draw --depth 1 --to graphml", "top\n do:\n  a\n until b:\n  @code true\n").out;
    run("design import", shallow).is(0, "top\n do:\n until b:\n  @code true\n");
}

#[test]
fn shapes_give_the_kinds() {
    let nodes = [
        ("top", "ellipse", 0, 0),
        ("loop", "roundrectangle", 0, 50),
        ("more?", "diamond", 0, 99),
        ("a", "star5", 40, 99),
        ("search", "flowchart.loopLimit", 100, 50),
        ("b", "flowchart.process", 100, 99),
        ("until done", "flowchart.decision", 140, 99),
        ("if c:", "diamond", 200, 50),
        ("else", "diamond", 240, 50),
        ("for d", "roundrectangle", 280, 50),
        ("else", "diamond", 320, 50),
    ];
    let ends = [(0, 10), (0, 9), (0, 8), (0, 7), (0, 4), (0, 1), (1, 3), (1, 2), (4, 6), (4, 5)];
    let expected = "top\n  while more?:\n    a\n  do search:\n    b\n  until done:\n  if c:\n  else:\n  for d:\n  if else:\n";
    assert_eq!(import(&yed(&nodes, &ends)).unwrap(), expected);
    for shape in ["diamond", "roundrectangle"] {
        let alike = [("a", shape, 0, 0), ("while b:", shape, 0, 50)];
        assert_eq!(import(&yed(&alike, &[(0, 1)])).unwrap(), "a\n  \\while b:\n");
    }
}

#[test]
fn places_and_arrows_give_the_root_and_the_order() {
    let sideways = boxes([("low", 90, 80), ("root", 0, 40), ("high", 95, 0)]);
    for ends in [[(1, 0), (1, 2)], [(0, 1), (2, 1)]] {
        assert_eq!(import(&yed(&sideways, &ends)).unwrap(), "root\n  high\n  low\n");
    }
    let zigzag = boxes([("c", 90, 50), ("top", 40, 0), ("a", 0, 55), ("b", 0, 99)]);
    assert_eq!(import(&yed(&zigzag, &[(1, 0), (1, 2), (3, 2)])).unwrap(), "top\n  a\n    b\n  c\n");
    let grouped = yed(&sideways, &[(1, 0), (1, 2)])
        .replacen(
            "<node id='n0'>",
            "<node id='g' yfiles.foldertype='group'><graph><node id='n0'>",
            1,
        )
        .replacen("<node id='n2'>", "</graph></node><node id='n2'>", 1);
    assert_eq!(import(&grouped).unwrap(), "root\n  high\n  low\n");
}

#[test]
fn one_stray_arrow_leaves_the_root_where_it_is() {
    let tree = [(0, 1), (0, 2), (1, 3), (1, 4), (2, 5), (5, 6), (5, 7), (5, 8)];
    let places = [(0, 3), (1, 1), (1, 5), (2, 0), (2, 2), (2, 5), (3, 4), (3, 5), (3, 6)];
    let labels = ["root", "a", "b", "c", "d", "e", "f", "g", "h"];
    let expected = "root\n  a\n    c\n    d\n  b\n    e\n      f\n      g\n      h\n";
    for turn in [
        |(x, y)| (x, y),
        |(x, y): (i32, i32)| (-x, y),
        |(x, y)| (y, x),
        |(x, y): (i32, i32)| (y, -x),
    ] {
        let node = |(label, (x, y))| (label, "rectangle", 50 * x, 50 * y);
        let nodes: Vec<Node> = labels.into_iter().zip(places.map(turn)).map(node).collect();
        // A stray arrow at the root itself would leave one source, and so another tree.
        for (stray, is_upward) in (2..tree.len()).flat_map(|stray| [(stray, false), (stray, true)])
        {
            let arrow = |(edge, &(from, to))| {
                if (edge == stray) != is_upward { (to, from) } else { (from, to) }
            };
            let ends: Vec<_> = tree.iter().enumerate().map(arrow).collect();
            let imported = backtrail_design::import(&yed(&nodes, &ends)).unwrap();
            assert_eq!(imported.outline, expected, "{ends:?}");
            assert!(imported.warnings[0].cause.contains("\"root\" (n0) is taken as the root"));
        }
    }
}

#[test]
fn captions_and_edge_labels_are_left_out_with_a_warning() {
    let nodes = [
        ("a", "rectangle", 0, 50),
        ("b", "rectangle", 0, 99),
        ("Draft 2", "flowchart.annotation", 0, 0),
    ];
    let annotated = yed(&nodes, &[(0, 1)]);
    let bare = yed(&[nodes[0], nodes[1], ("Draft 2", "star5", 0, 0)], &[(0, 1)])
        .replace("<y:Shape type='star5'/>", "<y:BorderStyle hasColor='false'/>");
    for file in [annotated, bare] {
        let imported = run("design import", file);
        imported.is(0, "a\n  b\n");
        assert_eq!(
            imported.err,
            "<stdin>:6:1: warning: the loose caption \"Draft 2\" is left out\n"
        );
    }
    let plain = yed(&nodes[..2], &[(0, 1)]);
    assert_eq!(run("design import", &*plain).err, "");
    for data in [
        "<data key='e'><y:PolyLineEdge><y:EdgeLabel>yes<y:LabelModel/></y:EdgeLabel></y:PolyLineEdge></data>",
        "<data key='edgelabels'><x:List><y:Label Text='yes'/></x:List></data>",
        "<data key='label'>yes</data>",
    ] {
        let imported =
            run("design import", plain.replace("'n1'/>", &format!("'n1'>{data}</edge>")));
        imported.is(0, "a\n  b\n");
        assert!(imported.err.contains("warning: the edge label \"yes\" is left out"), "{data}");
    }
}

#[test]
fn labels_in_html_and_other_encodings_are_text() {
    let html = "<![CDATA[<HTML><head><style>p{}</style></head><p title='>'>a &lt; <b>b</b> &eacute;<!-- <p> --></p>1 < 2<br>z]]>";
    assert_eq!(import(&yed(&boxes([(html, 0, 0)]), &[])).unwrap(), "\\a < b é\\n1 < 2\\nz\n");
    let file =
        format!("<?xml version='1.0' encoding='ISO-8859-1'?>{}", yed(&boxes([("- é", 0, 0)]), &[]));
    run("design import", file.chars().map(|char| char as u8).collect::<Vec<_>>()).is(0, "\\- é\n");
    let plain = "<graphml><key id='l' attr.name='label'/><graph><node id='n0'><data key='l'>a</data></node><node id='n1'/>";
    assert_eq!(
        import(&format!("{plain}{}</graph></graphml>", edges(&[(0, 1)]))).unwrap(),
        "a\n  n1\n"
    );
}

#[test]
fn yed_live_is_read() {
    let node = |id, label: &str, x, style: &str| {
        format!(
            "<node id='n{id}'><data key='a'><x:List>{label}</x:List></data><data key='b'><y:RectD X='{x}' Y='{id}' \
             Width='9' Height='9'/></data><data key='c'>{style}</data><port name='p0'/></node>"
        )
    };
    let nodes = [
        node(
            0,
            "<y:Label Style='{y:GraphMLReference 2}'><y:Label.Text><![CDATA[<h2>top</h2>]]></y:Label.Text></y:Label>",
            0,
            "<yjs:ShapeNodeStyle/>",
        ),
        node(1, "<y:Label Text='a'/>", 90, "<y:GraphMLReference ResourceKey='1'/>"),
        node(
            2,
            "<y:Label><y:Label.Text>&lt;b&gt;</y:Label.Text></y:Label>",
            50,
            "<yjs:ShapeNodeStyle shape='ROUND_RECTANGLE'/>",
        ),
        node(3, "<y:Label Text='c'/>", 99, "<demostyle:FlowchartNodeStyle type='decision'/>"),
        node(4, "<y:Label Text='group'/>", 0, "<yjs:GroupNodeStyle/>"),
    ];
    let file = format!(
        "<graphml><key id='a' attr.name='NodeLabels'/><key id='b' attr.name='NodeGeometry'/><key id='c' \
         attr.name='NodeStyle'/><key id='d' attr.name='SharedData'/><data key='d'><y:SharedData><yjs:ShapeNodeStyle \
         x:Key='1' shape='DIAMOND'/><yjs:MarkupLabelStyle x:Key='2'/></y:SharedData></data><graph>{}{}</graph></graphml>",
        nodes.concat(),
        edges(&[(0, 1), (0, 2), (0, 3)])
    );
    assert_eq!(import(&file).unwrap(), "top\n  while <b>:\n  if a:\n  if c:\n");
}

#[test]
fn what_is_no_tree_is_refused() {
    let nodes = boxes([("a", 0, 0), ("b", 0, 50), ("c", 50, 50), ("d", 0, 99)]);
    let refused = |ends: &[_], cause| run("design import", yed(&nodes, ends)).refuses(cause);
    refused(&[(0, 1), (1, 2), (1, 3), (2, 3)], "in a cycle: \"c\" (n2), \"b\" (n1), \"d\" (n3)\n");
    refused(
        &[(0, 1), (0, 2)],
        "8:1: the diagram is not a tree\n  not joined to the rest: \"d\" (n3)\n",
    );
    refused(&[(0, 1), (0, 2), (0, 3), (3, 3)], "joined to itself: \"d\"");
    refused(&[(0, 1), (0, 2), (0, 3), (3, 0)], "joined twice: \"d\" (n3), \"a\"");
    refused(&[(0, 9)], "`n9`, is no node");
    let chain: Vec<_> = (1..20_000).map(|node| (node - 1, node)).collect();
    run("design import", yed(&vec![nodes[0]; 20_000], &chain)).refuses("nested more than 200 deep");
}

#[test]
fn bad_xml_is_refused() {
    let good = yed(&boxes([("a", 0, 0)]), &[]);
    let entities = "<!DOCTYPE graphml [<!ENTITY a 'ha'><!ENTITY b '&a;&a;&a;'>]>";
    for (file, cause) in [
        (format!("{entities}{}", good.replace(">a<", ">&b;<")), "1:1: XML that declares entities"),
        (good.replace(">a<", ">&b;<"), "the entity `&b;` is unknown"),
        (good.replace("</graphml>", ""), "the file is cut short"),
        (good.replace("</node>", "</edge>"), "bad XML"),
        (good.repeat(2), "more after the end"),
        ("<graphml>".repeat(100_000), "nested more than 256 deep"),
        ("<svg/>".into(), "this is not GraphML"),
        ("<graphml><graph/></graphml>".into(), "the diagram has no node"),
    ] {
        run("design import", file).refuses(cause);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_yed_files_are_read() {
    let folder =
        std::path::Path::new(&std::env::var_os("BACKTRAIL_CORPUS").unwrap()).join("graphml");
    let imported = |name: &str| run_in(&folder, &format!("design import {name}.graphml"), "");
    for (name, steps, start) in [
        ("prolog-clause-tree", 13, ":- h X k , p f X g a b q X"),
        ("if-then-else-flowchart-tree", 5, "; -> p q r"),
        ("parse-tree", 9, "- + * 1 3 ** 4 5 66"),
        ("nested-groups-tree", 5, "Turin Ivrea Savona Savona Brescia"),
        ("upward-edges-tree", 11, "ElementHolder<E, K, V> CacheHolder<E, K, V> NodeCache"),
        ("mixed-edges-tree", 32, "ConfigBean DirectoryServiceBean ChangeLogBean"),
    ] {
        let outline = Outline::parse(&imported(name).out).unwrap();
        let texts: Vec<_> =
            outline.steps().iter().map(|step| step.typed.trim_start_matches('\\')).collect();
        assert!(texts.len() == steps && texts.join(" ").starts_with(start), "{name}: {texts:?}");
    }
    imported("not-a-tree").refuses("not joined to the rest: \"these add padding and borders\"");
}
