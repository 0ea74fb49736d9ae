use std::io::Read;

use backtrail_core::Cause;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use flate2::Compression;
use flate2::bufread::GzEncoder;
use serde_json::{Value, json};

use crate::support::App;

const PUZZLES: &str = include_str!("../../../examples/sudoku/puzzles.txt");
const RELEASED: &str = include_str!("../../../tests/fixtures/links-1.json");

fn classic() -> &'static str {
    PUZZLES.lines().next().unwrap()
}

/// A link to any bytes, which the app would not make.
fn packed(bytes: &[u8]) -> Value {
    let mut gzip = Vec::new();
    GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut gzip).unwrap();
    format!("#/link/1/{}", BASE64_URL_SAFE_NO_PAD.encode(gzip)).into()
}

fn link_to(parcel: Value) -> Value {
    packed(parcel.to_string().as_bytes())
}

fn refusal(app: &App, link: &Value) -> String {
    app.try_post("links/open", link).unwrap_err().message
}

/// What the library has of a link, in the link's own fields.
fn opened(app: &App, link: &Value) -> Value {
    let reply = app.post("links/open", link.clone());
    if reply["kind"] == "puzzle" {
        let game = app.get(&format!("games/{}", reply["id"]));
        let entry = &game["entry"];
        return json!({ "kind": "puzzle", "text": game["text"], "title": entry["title"], "notes": entry["notes"] });
    }
    let mut document = app.get(&format!("documents/{}", reply["id"]));
    document["view"].as_object_mut().unwrap().remove("link");
    json!({ "kind": document["kind"], "content": document["content"], "view": document["view"] })
}

#[test]
fn links_of_version_1_open_whole_and_can_be_passed_on() {
    let app = App::new();
    for sample in serde_json::from_str::<Vec<Value>>(RELEASED).unwrap() {
        assert_eq!(opened(&app, &sample["link"]), sample["holds"]);
        let reply = app.post("links/open", sample["link"].clone());
        let shelf = if reply["kind"] == "puzzle" { "puzzles" } else { "documents" };
        let again = app.get(&format!("{shelf}/{}/link", reply["id"]));
        assert!(again.as_str().unwrap().ends_with('A'));
        assert_eq!(opened(&App::new(), &again), sample["holds"]);
    }
}

#[test]
fn a_link_that_is_cut_or_changed_anywhere_is_refused_or_read_right() {
    let app = App::new();
    let whole = link_to(json!({ "kind": "design", "content": { "text": "count to 10\n" } }));
    let right = app.post("links/open", whole.clone());
    let whole = whole.as_str().unwrap();
    for end in 0..whole.len() {
        assert!(refusal(&app, &whole[..end].into()).contains("cut short"), "{end}");
        let mut changed = whole.to_owned();
        changed.replace_range(end..=end, if &whole[end..=end] == "x" { "y" } else { "x" });
        // Gzip's header has a date, which means nothing.
        assert!(app.try_post("links/open", &changed.into()).ok().is_none_or(|it| it == right));
    }
    let (head, tail) = whole.split_at(30);
    let mailed = format!("> <https://example.org/a/{head}\r\n> {tail}>.");
    assert_eq!(app.post("links/open", mailed.into()), right);
    assert!(refusal(&app, &whole.replace("/1/", "/2/").into()).contains("newer Backtrail"));
    assert!(refusal(&app, &format!("{whole}\n{whole}").into()).contains("several links"));
    assert_eq!(app.get("documents")["total"], 1);
}

#[test]
fn a_link_has_limits_both_ways() {
    let app = App::new();
    let design = |text: String| json!({ "kind": "design", "content": { "text": text } });
    let room = 1_000_000 - design(String::new()).to_string().len();
    app.post("links/open", link_to(design("a".repeat(room))));
    let long = format!("#/link/1/{}", "A".repeat(100_004));
    for link in [link_to(design("a".repeat(room + 1))), long.into()] {
        assert_eq!(app.try_post("links/open", &link).unwrap_err().cause, Cause::TooLarge);
    }
    let mut random = backtrail_search::Random::new(1);
    let noise = (0..140_000).map(|_| char::from(b'a' + random.below(26) as u8)).collect();
    for text in [noise, "a".repeat(room + 1)] {
        let id = &app.post("documents", design(text))["id"];
        let refusal = app.ask(&format!("documents/{id}/link"), None).unwrap_err();
        assert_eq!(refusal.cause, Cause::TooLarge);
    }
}

#[test]
fn a_link_with_fields_that_the_page_cannot_show_adds_nothing() {
    let app = App::new();
    let document = |kind, content| json!({ "kind": kind, "content": content });
    let puzzle = |text: &str| json!({ "kind": "puzzle", "text": text });
    let rules: Value = (0..2001).map(|key| (format!("rule.{key}"), json!({}))).collect();
    let cases = [
        (document("queens", json!({ "size": 1_000_000 })), "32"),
        (document("queens", json!({ "size": 8, "0,0": "king" })), "`0,0`"),
        (document("draft", json!({ "size": "9" })), "`size`"),
        (document("draft", json!({ "size": 23 })), "`size`"),
        (document("draft", json!({ "rule.a": { "cells": "r1c1" } })), "`rule.a`"),
        (document("draft", json!({ "rule.a": { "kind": "cage", "sum": 3 } })), "`rule.a`"),
        (document("draft", json!({ "given.R1C1": 1 })), "`given.R1C1`"),
        (document("draft", json!({ "region.r1c1": 1 })), "`region.r1c1`"),
        (document("queens", json!({ "size": 8, "01,0": "queen" })), "`01,0`"),
        (document("draft", json!({ "name": ["a"] })), "`name`"),
        (document("draft", rules), "2,000 rules"),
        (document("design", json!({ "text": 1 })), "`text`"),
        (document("design", json!({ "name": "a".repeat(201) })), "200 characters"),
        (json!({ "kind": "design", "content": {}, "view": { "language": "c#" } }), "`language`"),
        (json!({ "kind": "design", "content": {}, "view": { "link": "" } }), "`link`"),
        (document("game", json!({})), "`game`"),
        (json!({ "kind": "puzzle", "text": classic(), "notes": "a".repeat(10_001) }), "10,000"),
        (puzzle(PUZZLES), "more than one puzzle"),
        (puzzle(&".".repeat(81)), "more than one solution"),
    ];
    for (parcel, cause) in cases {
        let refusal = refusal(&app, &link_to(parcel));
        assert!(refusal.contains(cause), "{refusal}");
    }
    let nested = format!(r#"{{"kind":"design","content":{{"text":{}"#, "[".repeat(100_000));
    assert!(refusal(&app, &packed(nested.as_bytes())).contains("recursion limit"));
    assert_eq!(app.get("documents")["total"], 0);
    assert_eq!(app.get("puzzles")["total"], 0);
}

#[test]
fn a_link_finds_its_document_again_with_the_work_on_it() {
    let app = App::new();
    let link = link_to(json!({ "kind": "draft", "content": { "size": 4 } }));
    let id = app.post("links/open", link.clone())["id"].clone();
    let address = format!("documents/{id}");
    app.change(&address, json!({ "do": "set", "content": { "given.r1c1": 2 } }));
    app.post(&format!("{address}/removed"), true.into());
    let app = app.restarted();
    let again = app.post("links/open", link);
    assert_eq!(again["id"], id);
    assert_eq!(again["original"]["content"], json!({ "size": 4 }));
    assert_eq!(app.get(&address)["content"], json!({ "size": 4, "given.r1c1": 2 }));
    assert_eq!(app.get("documents")["total"], 1);
}

#[test]
fn a_link_labels_a_puzzle_only_where_the_library_has_no_label() {
    let app = App::new();
    let address = app.import(classic()).replace("games", "puzzles");
    app.change(&address, json!({ "do": "edit", "notes": "Mine" }));
    app.post(&format!("{address}/removed"), true.into());
    let link = link_to(json!({ "kind": "puzzle", "text": classic(), "title": "A", "notes": "B" }));
    let kept = json!({ "kind": "puzzle", "text": classic(), "title": "A", "notes": "Mine" });
    assert_eq!(opened(&app, &link), kept);
    assert_eq!(app.post("links/open", link)["keepsLabels"], true);
}
