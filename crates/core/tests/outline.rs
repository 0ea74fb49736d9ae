//! Editing a design, and opening files as one.

use serde_json::{Value, json};

use crate::support::App;

const WHILE: &str = "job\n  while hot:\n    wait\n  pour\n";
const DO: &str = "job\n  do:\n    stir\n  until smooth:\n  pour\n";

/// The text after an act, or why it was not done.
fn edited(app: &App, text: &str, line: usize, mut act: Value) -> String {
    act["text"] = text.into();
    act["line"] = line.into();
    match app.try_post("outline/edit", &act) {
        Ok(reply) => reply["text"].as_str().unwrap().into(),
        Err(failure) => failure.message,
    }
}

#[test]
fn removing_takes_only_what_was_chosen() {
    let app = App::new();
    let remove = |text, line| edited(&app, text, line, json!({ "act": "remove" }));
    let choice = "if a:\n  x\nelse if b:\n  y\nelse:\n  z\n";
    assert_eq!(remove(choice, 1), "if b:\n  y\nelse:\n  z\n");
    assert_eq!(remove(choice, 3), "if a:\n  x\nelse:\n  z\n");
    assert_eq!(remove("- if a:\n  - x\n- else:\n  - z\n", 1), "- in every case\n  - z\n");
    assert_eq!(remove("if a:\n  if b:\n    x\nelse:\n  z\n", 2), "if a:\nelse:\n  z\n");
    assert_eq!(remove(DO, 2), "job\n  pour\n");
    assert!(remove(DO, 4).contains("a test stays with its loop"));
    let on_test = json!({ "act": "remove", "onTest": true });
    assert!(edited(&app, WHILE, 2, on_test).contains("a test stays with its loop"));
}

#[test]
fn a_step_beside_a_test_is_within_the_loop() {
    let app = App::new();
    let tests = |text| {
        app.post("outline/show", json!({ "text": text, "folded": [], "target": "rust" }))["tests"]
            .take()
    };
    assert_eq!([tests(WHILE), tests(DO)], [json!([2]), json!([3])]);
    for place in ["before", "after", "into"] {
        let to = |line| json!({ "act": "move", "place": place, "to": line, "toTest": true });
        assert_eq!(edited(&app, WHILE, 4, to(2)), "job\n  while hot:\n    pour\n    wait\n");
        assert_eq!(edited(&app, DO, 5, to(4)), "job\n  do:\n    stir\n    pour\n  until smooth:\n");
    }
    let add = json!({ "act": "add", "place": "after", "onTest": true });
    assert_eq!(edited(&app, "while hot:\n", 1, add), "while hot:\n  a new step\n");
}

#[test]
fn a_made_up_root_is_no_step() {
    let app = App::new();
    let text = "boil\npour\n  wait\n";
    for act in ["remove", "later", "retype"] {
        let refusal = edited(&app, text, 0, json!({ "act": act, "typed": "tea" }));
        assert!(refusal.contains("the root only holds"), "{refusal}");
    }
    let add = json!({ "act": "add", "place": "into" });
    assert_eq!(edited(&app, text, 0, add), format!("{text}a new step\n"));
    let drop = json!({ "act": "move", "place": "into", "to": 0 });
    assert_eq!(edited(&app, text, 3, drop), "boil\npour\nwait\n");
}

#[test]
fn a_picture_is_not_taken_for_an_outline() {
    let app = App::new();
    let read = |text: &str| app.ask("outline/read", Some(text.as_bytes()));
    let export = |target| {
        let view = json!({ "text": WHILE, "folded": [], "target": target });
        app.post("outline/export", view).as_str().unwrap().to_owned()
    };
    for (text, kind) in [
        (&*export("svg"), "an SVG"),
        (&*export("dot"), "a DOT"),
        ("\u{feff}/* by\r\nhand */\r\n// too\r\nstrict Graph\r\n{ a -- b }", "a DOT"),
        ("<!DOCTYPE html><p>tea", "HTML"),
    ] {
        assert!(read(text).unwrap_err().message.contains(kind), "{text}");
    }
    assert_eq!(read(&export("graphml")).unwrap()["text"], WHILE);
    for text in ["graph colouring\n  @cpp if (a) { b(); }\n", "<b>tea</b>\n", "# tea"] {
        assert_eq!(read(text).unwrap()["text"], text);
    }
}

#[test]
fn a_stored_design_opens_with_its_view_and_history() {
    let app = App::from_dump(include_str!("../../../tests/fixtures/library-3.sql"));
    let design = app.get("documents/2");
    assert_eq!(design["content"], json!({ "name": "tea", "text": "tea\n  boil\n  pour\n" }));
    let view = json!({
        "folded": [1], "level": 1, "language": "python", "breakpoints": [3],
        "pictures": { "column": { "as": "queens", "rows": "row" } },
    });
    assert_eq!(design["view"], view);
    assert_eq!(app.act("documents/2", "undo")["content"]["text"], "tea\n  boil\n");
}
