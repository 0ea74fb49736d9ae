//! Hints, writing in several cells, and games of variants.

use serde_json::{Value, json};

use crate::support::App;

/// Solved by 1234 3412 2143 4321.
const CAGED: &str = ".Shape~4x4.Cage~3~R1C1~R1C2.Cage~5~R3C3~R4C4.Cage~6~R2C2~R3C1\
    .Thermo~R2C3~R2C4~R3C4.~R3C2_1~R1C4_4~R2C1_3";

fn write(app: &App, pen: &str, cells: &[usize], digit: u8) -> Value {
    app.change("games/1", json!({ "do": "write", "pen": pen, "cells": cells, "digit": digit }))
}

fn hint(app: &App) -> Value {
    app.get("games/1/hint")
}

fn follow(app: &App, mut hint: Value) -> Value {
    hint["do"] = "follow".into();
    app.change("games/1", hint)
}

fn eliminations(hint: &Value) -> Vec<(usize, u8)> {
    serde_json::from_value(hint["eliminations"].clone()).unwrap()
}

fn made(kind: &str, size: usize, level: &str) -> App {
    let app = App::new();
    app.post("games/new", json!({ "kind": kind, "size": size, "level": level }));
    app
}

/// A classic game whose next step only removes candidates.
fn at_an_elimination() -> (App, Value) {
    let app = made("classic", 9, "expert");
    loop {
        let next = hint(&app);
        if next["placements"] == json!([]) {
            return (app, next);
        }
        follow(&app, next);
    }
}

#[test]
fn following_a_hint_touches_only_the_cells_that_it_names() {
    let (app, next) = at_an_elimination();
    let gone = eliminations(&next);
    let before = app.get("games/1");
    let is_other = |&cell: &usize| gone.iter().all(|it| it.0 != cell);
    let blank = (0..81).filter(is_other).find(|&cell| before["digits"][cell] == 0).unwrap();
    let before = write(&app, "note", &[blank], 9);
    let after = follow(&app, next.clone());
    for cell in (0..81).filter(is_other) {
        assert_eq!(after["notes"][cell], before["notes"][cell]);
    }
    for (cell, digit) in gone {
        let notes = after["notes"][cell].as_u64().unwrap();
        assert!(notes != 0 && notes >> (digit - 1) & 1 == 0);
    }
    assert_ne!(hint(&app)["reason"], next["reason"]);
}

#[test]
fn a_hint_that_is_applied_by_hand_is_not_repeated() {
    let (app, next) = at_an_elimination();
    let (cell, digit) = eliminations(&next)[0];
    write(&app, "note", &[cell], digit);
    assert_eq!(hint(&app)["reason"], next["reason"]);
    write(&app, "note", &[cell], digit);
    assert_eq!(hint(&app)["earlier"][0], next["reason"]);
    app.act("games/1", "undo");
    assert_eq!(hint(&app)["reason"], next["reason"]);
}

#[test]
fn the_hint_that_was_shown_is_followed_whatever_happened_since() {
    let app = made("classic", 6, "easy");
    let shown = hint(&app);
    let digits = follow(&app, shown.clone())["digits"].clone();
    assert_eq!(follow(&app, shown)["digits"], digits);
    let nonsense = [json!([999, 1]), json!([1, 0]), json!([2, 200])];
    let hint =
        json!({ "placements": [[999, 1], [2, 200]], "eliminations": nonsense, "candidates": [] });
    assert_eq!(follow(&app, hint)["digits"], digits);
}

#[test]
fn hints_finish_every_kind_of_game_without_breaking_a_rule() {
    for kind in App::new().get("games/kinds").as_array().unwrap() {
        let app = made(kind["name"].as_str().unwrap(), 6, "medium");
        assert_eq!(app.get("games/1")["entry"]["level"], "medium");
        let is_solved = |_| {
            let game = follow(&app, hint(&app));
            assert_eq!([&game["clashes"], &game["broken"]], [&json!([]); 2], "{kind}");
            game["solved"] == true
        };
        assert!((0..200).any(is_solved), "{kind}");
    }
}

#[test]
fn several_cells_are_written_in_one_step_and_erased_layer_by_layer() {
    let app = App::new();
    app.import(CAGED);
    let first =
        |game: Value| json!(["digits", "notes", "corners", "colours"].map(|it| &game[it][0]));
    write(&app, "note", &[1], 2);
    assert_eq!(write(&app, "note", &[0, 1, 3, 99], 2)["notes"][1], 0b10);
    assert_eq!(write(&app, "note", &[0, 1], 2)["notes"][1], 0);
    app.act("games/1", "undo");
    write(&app, "corner", &[0, 1], 1);
    assert_eq!(first(write(&app, "colour", &[0, 3], 9)), json!([0, 0b10, 1, 256]));
    assert_eq!(first(write(&app, "digit", &[0], 0)), json!([0, 0, 1, 256]));
    assert_eq!(first(write(&app, "digit", &[1], 1)), json!([0, 0, 0, 256]));
    assert_eq!(first(write(&app, "digit", &[0], 0)), json!([0, 0, 0, 0]));
}

#[test]
fn a_cage_has_peers_and_combinations_and_breaks_before_it_is_full() {
    let app = App::new();
    app.import(CAGED);
    let names = app.get("games/1")["entry"]["rules"]["names"].clone();
    let broken = |game: Value| names[game["broken"][0].as_u64().unwrap() as usize].clone();
    assert_eq!(app.get("games/1/combinations/10")[0]["sets"], json!([0b1001, 0b0110]));
    write(&app, "note", &[8], 4);
    assert_eq!(write(&app, "digit", &[5], 4)["notes"][8], 0);
    write(&app, "digit", &[10], 4);
    assert_eq!(app.get("games/1/combinations/15")[0]["sets"], json!([0b1001]));
    assert_eq!(broken(write(&app, "digit", &[5], 3)), "cage 6 at r2c2");
    app.act("games/1", "restart");
    assert_eq!(broken(write(&app, "digit", &[7], 1)), "thermometer from r2c3");
}

#[test]
fn a_jigsaws_peers_are_its_regions_and_not_boxes() {
    let game = made("jigsaw", 6, "easy").get("games/1");
    let regions = &game["entry"]["rules"]["regions"];
    for cell in 0..36 {
        let shares = |other: usize| {
            other / 6 == cell / 6 || other % 6 == cell % 6 || regions[other] == regions[cell]
        };
        let peers: Vec<_> = (0..36).filter(|&other| other != cell && shares(other)).collect();
        assert_eq!(game["peers"][cell], json!(peers));
    }
}

#[test]
fn stored_corner_notes_and_colours_open() {
    let game = App::from_dump(include_str!("../../../tests/fixtures/library-3.sql")).get("games/1");
    assert_eq!(json!([game["corners"][3], game["colours"][0]]), json!([0b1000, 0b101]));
}
