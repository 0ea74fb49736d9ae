//! Drafts, boards and designs: their one history, and changes from several tabs.

use backtrail_core::Cause;
use backtrail_search::Random;
use serde_json::{Value, json};

use crate::support::{App, NOW};

fn start(app: &App, content: Value) -> String {
    format!(
        "documents/{}",
        app.post("documents", json!({ "kind": "design", "content": content }))["id"]
    )
}

fn typed(was: &str, text: &str) -> Value {
    json!({ "do": "set", "was": { "text": was }, "content": { "text": text } })
}

#[test]
fn random_changes_are_undone_and_redone_exactly_after_a_restart() {
    let app = App::new();
    let address = start(&app, json!({}));
    let mut random = Random::new(7);
    let mut states = vec![json!({})];
    for _ in 0..60 {
        let text: String =
            (0..random.below(5)).map(|_| ['a', 'é', 'è', '♛'][random.below(4)]).collect();
        let value = [json!(text), json!(text), json!(random.below(3)), Value::Null]
            [random.below(4)]
        .clone();
        let name = ["a", "b"][random.below(2)];
        let reply = app.change(&address, json!({ "do": "set", "content": { name: value } }));
        states.push(reply["content"].clone());
    }
    states.dedup();
    let app = app.restarted();
    for state in states.iter().rev().skip(1) {
        assert_eq!(&app.act(&address, "undo")["content"], state);
    }
    assert_eq!(app.get(&address)["canUndo"], false);
    for state in &states[1..] {
        assert_eq!(&app.act(&address, "redo")["content"], state);
    }
    assert_eq!(app.get(&address)["canRedo"], false);
}

#[test]
fn a_gesture_is_one_step_and_the_view_is_none() {
    let app = App::new();
    let address = start(&app, json!({ "name": "" }));
    for (name, gesture) in [("t", "1"), ("te", "1"), ("tea", "2"), ("team", "2")] {
        app.change(
            &address,
            json!({ "do": "set", "content": { "name": name }, "gesture": gesture }),
        );
    }
    app.change(&address, json!({ "do": "set", "view": { "level": 2 } }));
    let undone = app.act(&address, "undo");
    assert_eq!([&undone["content"]["name"], &undone["view"]["level"]], [&json!("te"), &json!(2)]);
    assert_eq!(app.act(&address, "undo")["content"]["name"], "");
}

#[test]
fn texts_from_two_tabs_are_merged_or_both_kept() {
    let app = App::new();
    let address = start(&app, json!({ "name": "tea", "text": "a\nb\nc\n" }));
    app.change(&address, typed("a\nb\nc\n", "A\nb\nc\n"));
    let merged = app.change(&address, typed("a\nb\nc\n", "a\nb\nC\n"));
    assert_eq!(merged["content"]["text"], "A\nb\nC\n");

    let clashed = app.change(&address, typed("a\nb\nc\n", "x\nb\nc\n"));
    assert_eq!(clashed["content"]["text"], "x\nb\nc\n");
    assert!(clashed["notice"].as_str().unwrap().contains("tea (other tab)"));
    assert_eq!(app.get("documents/2")["content"]["text"], "A\nb\nC\n");
}

#[test]
fn a_change_is_made_once_and_only_in_its_own_library() {
    let app = App::new();
    let address = start(&app, json!({}));
    for size in [4, 5] {
        app.change(&address, json!({ "do": "set", "content": { "size": size } }));
    }
    let undo = json!({ "do": "undo", "ticket": app.ticket() });
    for _ in 0..2 {
        assert_eq!(app.post(&format!("{address}/change"), undo.clone())["content"]["size"], 4);
    }
    let other = App::new();
    let refusal = other.try_post(&format!("{}/change", start(&other, json!({}))), &undo);
    assert_eq!(refusal.unwrap_err().cause, Cause::Unsaved);

    let adoption = json!({ "kind": "draft", "ticket": app.ticket() });
    assert_eq!(app.post("documents", adoption.clone())["id"], 2);
    assert_eq!(app.post("documents", adoption), Value::Null);
}

#[test]
fn documents_are_listed_removed_and_restored() {
    let app = App::new();
    let address = start(&app, json!({ "name": "Tea" }));
    start(&app, json!({ "name": "Coffee" }));
    let stamp = app.get("pulse")["stamp"].clone();
    assert_eq!(app.get("documents?kind=queens")["total"], 0);
    assert_eq!(app.get("pulse")["stamp"], stamp);
    app.post(&format!("{address}/removed"), json!(true));
    assert_ne!(app.get("pulse")["stamp"], stamp);
    assert_eq!(app.get("documents?search=TEA")["total"], 0);
    let removed = json!([{ "id": 1, "kind": "design", "name": "Tea", "changed": NOW }]);
    assert_eq!(app.get("documents?removed=true")["entries"], removed);
    app.post(&format!("{address}/removed"), json!(false));
    assert_eq!(app.get("documents?search=TEA")["entries"], removed);
}

#[test]
fn a_refused_change_leaves_nothing_behind() {
    let app = App::new();
    let address = start(&app, json!({ "name": "Tea" }));
    let before = app.get(&address);
    let change =
        json!({ "do": "set", "content": { "name": "x".repeat(201) }, "ticket": app.ticket() });
    assert_eq!(app.try_post(&format!("{address}/change"), &change).unwrap_err().cause, Cause::Bad);
    assert_eq!(app.get(&address), before);
}
