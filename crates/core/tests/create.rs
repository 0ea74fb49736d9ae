//! Drafts: the rules that their sketches make, their analysis, and their links.

use backtrail_core::{Result, Windows, Worker, Workers};
use backtrail_search::{Control, Job, Outcome, Pace, Snapshot, Watcher, spawn_job};
use backtrail_sudoku::{Puzzle, true_candidates};
use serde_json::{Value, json};

use crate::support::App;

struct Threads;

struct Thread<B>(Job<B>);

impl Workers for Threads {
    fn control(&self) -> Control {
        Control::new()
    }

    fn start<B: Clone + Send + 'static>(
        &self,
        board: B,
        pace: Pace,
        control: &Control,
        search: impl FnOnce(&Control, Watcher<B>) -> Outcome<()> + Send + 'static,
    ) -> Result<Box<dyn Worker<B>>> {
        Ok(Box::new(Thread(spawn_job(board, pace, control, search))))
    }
}

impl<B: Clone + Send> Worker<B> for Thread<B> {
    fn snapshot(&self) -> Snapshot<B> {
        self.0.snapshot()
    }

    fn set_pace(&self, pace: Pace) {
        self.0.set_pace(pace);
    }
}

fn draft(app: &App, content: Value) -> Value {
    app.post("documents", json!({ "kind": "draft", "content": content }))["id"].clone()
}

fn pasted(app: &App, text: &str) -> Value {
    draft(app, app.post("drafts/read", json!(text))["content"].clone())
}

fn share(app: &App, id: &Value) -> Value {
    app.get(&format!("drafts/{id}/share"))
}

fn puzzle(app: &App, id: &Value) -> Puzzle {
    share(app, id)["text"].as_str().unwrap().parse().unwrap()
}

fn ask(app: &App, windows: &mut Windows, wish: Value) -> Value {
    let order = json!({ "do": "analyse", "wish": wish }).to_string();
    windows.obey(&order, &app.core, &Threads).unwrap()
}

fn picture(app: &App, id: &Value) -> Value {
    ask(app, &mut Windows::default(), json!({ "to": "start", "draft": id }))
}

/// The picture, and the last findings.
fn analysed(app: &App, id: &Value) -> (Value, Value) {
    let windows = &mut Windows::default();
    let picture = ask(app, windows, json!({ "to": "start", "draft": id }));
    let mut looks = std::iter::repeat_with(|| ask(app, windows, json!({ "to": "look" })));
    (picture, looks.find(|found| found["isDone"] == true).unwrap())
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn names(picture: &Value, fields: &Value) -> Value {
    let named = list(&picture["entries"]).iter().filter(|it| list(fields).contains(&it["field"]));
    named.map(|entry| entry["name"].clone()).collect()
}

fn sketch(kind: &str, cells: &str, value: &str) -> Value {
    json!({ "kind": kind, "cells": Vec::from_iter(cells.split_whitespace()), "value": value })
}

#[test]
fn sketches_make_the_rules_that_a_setter_means() {
    let app = App::new();
    let mut clone = sketch("clone", "r1c1 r1c2", "");
    clone["copy"] = json!(["r5c5"]);
    let ring = "r1c3 r1c4 r2c4 r1c3";
    for (drawn, meant) in [
        (sketch("cage", "r1c1 r1c2", " 12 "), ".Cage~12~R1C1~R1C2"),
        (sketch("cage", "r1c1 r1c2", ""), ".Cage~0~R1C1~R1C2"),
        (sketch("pill arrow", "r1c2 r1c1 r2c1 r3c1", ""), ".PillArrow~2~R1C1~R1C2~R2C1~R3C1"),
        (sketch("whisper", "r1c1 r2c2", ""), ".Whisper~5~R1C1~R2C2"),
        (sketch("whisper", ring, ""), ".Whisper~5~R1C3~R1C4~R2C4~R1C3"),
        (sketch("entropic line", ring, ""), ".Entropic~R1C3~R1C4~R2C4~R1C3~R1C4"),
        (sketch("modular line", ring, ""), ".Modular~3~R1C3~R1C4~R2C4~R1C3~R1C4"),
        (sketch("sum line", ring, "10"), ".SumLine~10~R1C3~R1C4~R2C4~LOOP"),
        (sketch("X", "r1c1 r1c2", ""), ".X~R1C1~R1C2"),
        (sketch("quadruple", "r1c1 r1c2 r2c1 r2c2", "1, 23"), ".Quad~R1C1~1~2~3"),
        (sketch("given", "r1c1", "135"), ".~R1C1_1_3_5"),
        (sketch("sandwich", "r2c0 r2c1", "0"), ".Sandwich~0~R2"),
        (sketch("X-sum", "r6c3 r5c3", "20"), ".XSum~C3~~20"),
        (sketch("little killer", "r0c4 r1c3", "9"), ".LittleKiller~9~R1C3"),
        (clone, ".SameValues~2~R1C1~R5C5.SameValues~2~R1C2~R5C6"),
    ] {
        let shared = share(&app, &draft(&app, json!({ "rule.a": drawn })));
        let link: Puzzle = shared["links"][2]["address"].as_str().unwrap().parse().unwrap();
        assert_eq!(link, meant.parse().unwrap(), "{meant}");
    }
}

#[test]
fn every_tool_draws_a_rule_that_comes_back_from_a_paste() {
    let app = App::new();
    let catalogue = app.get("drafts/tools");
    for tool in list(&catalogue["groups"]).iter().flat_map(|group| list(&group["tools"])) {
        let kind = tool["kind"].as_str().unwrap();
        let cells = match tool["form"].as_str().unwrap() {
            "regions" => continue,
            "switch" => "",
            "cell" => "r2c2",
            "pair" | "outside" => "r2c2 r2c3",
            "diagonal" => "r2c2 r3c3",
            "corner" => "r2c2 r2c3 r3c2 r3c3",
            _ => "r2c2 r2c3 r2c4 r3c4",
        };
        let mut drawn = sketch(kind, cells, if tool["takesDigits"] == true { "23" } else { "3" });
        drawn["copy"] = json!(["r6c2"]);
        let id = draft(&app, json!({ "rule.a": drawn }));
        assert_eq!(share(&app, &id)["leftOut"], 0, "{kind}");
        let made = puzzle(&app, &id);
        assert!(made.is_variant() || made.has_marks(), "{kind}");
        let again = app.post("drafts/read", json!(made.to_text()));
        assert!(!again.to_string().contains("\"iss\""), "{kind}");
        assert_eq!(puzzle(&app, &draft(&app, again["content"].clone())), made, "{kind}");
    }
}

#[test]
fn a_rule_that_cannot_be_made_is_left_out_with_its_reason() {
    let app = App::new();
    for (drawn, reason) in [
        (sketch("cage", "r1c1 r1c2", "1x"), "whole number"),
        (sketch("cage", "r1c1 r1c7", "3"), "does not fit in a 6x6"),
        (sketch("sandwich", "r0c1 r1c1", ""), "needs its total"),
        (sketch("sandwich", "r0c1 r1c2", "3"), "row or column"),
        (sketch("little killer", "", "3"), "two cells"),
        (sketch("white dot", "r1c1 r3c3", ""), "must touch"),
        (sketch("quadruple", "r1c1 r1c2 r2c1 r2c2", "7"), "digit that the grid does not have"),
        (sketch("pill arrow", "r1c1 r1c2", "2"), "beyond its pill"),
        (sketch("entropic line", "r1c1 r1c2", ""), "9x9"),
        (sketch("fog", "r1c1", ""), "cannot draw"),
        (json!({ "iss": ".Lunchbox~0~R1C1~R1C2" }), "for a 9x9"),
        (json!(7), "cannot be read"),
    ] {
        let id = draft(&app, json!({ "size": 6, "rule.a": drawn }));
        let problem = picture(&app, &id)["entries"][0]["problem"].to_string();
        assert!(problem.contains(reason), "{problem}");
        assert!(!puzzle(&app, &id).is_variant());
    }
}

#[test]
fn a_pasted_puzzle_is_kept_whole() {
    let app = App::new();
    for text in [
        ".Shape~4x4.NoBoxes.Jigsaw~0001021122132333".into(),
        ".Shape~4x4.Jigsaw~0001021122132333.Thermo~R1C1~R1C2".into(),
        ".Shape~5x5.~R1C1_2_3~R2C2_5".into(),
        ".Shape~6x6.NoBoxes.AntiConsecutive".into(),
        ".Or.Cage~3~R1C1~R1C2.And.~R1C1_9.Renban~R2C1~R2C2.End.End.Sum~4_=_1_-1~R5C5~R6C6".into(),
        ".Entropic~R1C1~R1C2~R2C2~R1C1.SumLine~10~R5C5~R5C6~R6C6~LOOP".into(),
        ".Shape~16x16.Quad~R1C1~1~12.~RgCg_10_16".into(),
        format!("A{}", ".".repeat(624)),
        format!("1{} boxes=3x2", ".".repeat(35)),
    ] {
        assert_eq!(puzzle(&app, &pasted(&app, &text)), text.parse().unwrap(), "{text}");
    }
    let short = app.try_post("drafts/read", &json!("https://sudokupad.app/abc123"));
    assert!(short.unwrap_err().message.contains("use the full link"));
}

#[test]
fn the_analysis_gives_candidates_spare_clues_and_clashes() {
    let app = App::new();
    let open = ".Shape~6x6.Thermo~R1C1~R1C2~R1C3~R1C4~R1C5.Cage~3~R4C1~R4C2";
    let (_, found) = analysed(&app, &pasted(&app, open));
    let expected = true_candidates(&open.parse().unwrap(), &Control::new()).unwrap().unwrap();
    assert_eq!(found["verdict"], "multiple");
    assert_eq!(found["candidates"], json!(expected.allowed()));

    let unique =
        ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~3~R1C1~R1C2.~R2C1_3~R3C1_2~R3C2_1~R4C3_2";
    let (picture, found) = analysed(&app, &pasted(&app, unique));
    assert_eq!([&found["verdict"], &found["level"]], ["unique", "easy"]);
    assert_eq!(names(&picture, &found["spareRules"]), json!(["cage 3 at r1c1"]));

    let broken = ".Thermo~R1C1~R2C1.Thermo~R1C1~R1C2~R1C3.Cage~9~R5C5~R5C6.~R1C3_2~R9C9_1";
    let (picture, found) = analysed(&app, &pasted(&app, broken));
    assert_eq!(found["verdict"], "none");
    assert_eq!(found["blamedRules"], json!([picture["entries"][1]["field"]]));
    assert_eq!(found["blamedCells"], json!([2]));
}

#[test]
fn uneven_regions_are_drawn_and_named() {
    let app = App::new();
    let (picture, found) = analysed(&app, &draft(&app, json!({ "size": 4, "region.4.r1c3": 0 })));
    let problem = "a region needs 4 cells; the one at r1c1 has 5, the one at r1c4 has 3";
    assert_eq!([&picture["problem"], &found["stopped"]], [problem; 2]);
    assert_eq!(list(&picture["rules"]["over"]).len(), 9);
}

#[test]
fn links_say_what_they_cannot_carry() {
    let app = App::new();
    let content = json!({
        "name": "Tea", "rule.a": sketch("odd cell", "r1c1", ""),
        "rule.b": sketch("renban", "r2c1 r2c2", ""),
    });
    let id = draft(&app, content);
    let links = &share(&app, &id)["links"];
    assert!(links[0]["address"].as_str().unwrap().starts_with("https://sudokupad.app/fpuzzlesN4"));
    assert!(links[1]["notes"].to_string().contains("renban"));
    assert!(links[2]["notes"][0].to_string().contains("odd cell"));
    assert!(links[2]["notes"][1].to_string().contains("title"));
    let back = app.post("drafts/read", links[0]["address"].clone());
    assert_eq!([&back["title"], &back["warnings"]], [&json!("Tea"), &json!([])]);
    assert!(app.get(&format!("drafts/{id}/print")).as_str().unwrap().starts_with("%PDF"));

    let links = &share(&app, &pasted(&app, ".SumLine~10~R1C1~R1C2"))["links"];
    assert!(links[1]["refusal"].to_string().contains("cannot hold the sum line"));
}

#[test]
fn a_stored_draft_opens() {
    let app = App::from_dump(include_str!("../../../tests/fixtures/library-3.sql"));
    let expected = ".Shape~4x4.NoBoxes.Jigsaw~0011021102332233.Cage~3~R1C1~R1C2.Sandwich~0~C1\
        .SameValues~2~R1C1~R4C4.Lunchbox~0~R4C1~R4C2.AntiKing.~R1C1_1";
    assert_eq!(puzzle(&app, &json!(9)), expected.parse().unwrap());
}
