//! Moves, the clock, and the games of released libraries.

use backtrail_core::Cause;
use serde_json::{Value, json};

use crate::support::App;

const PUZZLE: &str = "1.....3..4.....2";
const SOLUTION: [u8; 16] = [1, 3, 2, 4, 4, 2, 3, 1, 2, 4, 1, 3, 3, 1, 4, 2];

fn put(app: &App, game: &str, cell: usize, digit: u8) -> Value {
    app.change(game, json!({ "do": "put", "cell": cell, "digit": digit }))
}

fn played(app: &App, game: &str, from: i64, to: i64) -> Value {
    app.change(game, json!({ "do": "played", "from": from, "to": to }))["entry"]["seconds"].clone()
}

fn first_notes(game: &Value) -> Value {
    game["notes"].as_array().unwrap()[1..4].into()
}

#[test]
fn a_digit_clears_its_peers_notes_and_undo_brings_them_back() {
    let app = App::new();
    let game = app.import(PUZZLE);
    assert_eq!(first_notes(&app.act(&game, "fill-notes")), json!([0b0110, 0b1010, 0b1000]));
    assert_eq!(first_notes(&put(&app, &game, 1, 2)), json!([0, 0b1000, 0b1000]));
    for (cell, digit) in [(0, 2), (99, 1), (2, 5)] {
        assert_eq!(put(&app, &game, cell, digit)["revision"], 2);
    }
    assert_eq!(first_notes(&app.act(&game, "undo")), json!([0b0110, 0b1010, 0b1000]));
}

#[test]
fn a_puzzles_own_marks_cannot_be_erased() {
    let app = App::new();
    let cell = |(index, given): (usize, char)| match given {
        _ if index == 1 => ".23.".into(),
        '.' => "1234".into(),
        _ => "1234".replace(|digit| digit != given, "."),
    };
    let game = app.import(&PUZZLE.chars().enumerate().map(cell).collect::<String>());
    assert_eq!(put(&app, &game, 1, 4)["clashes"][0], 1);
    assert_eq!(put(&app, &game, 1, 0)["notes"][1], 0b0110);
}

#[test]
fn tabs_in_turn_add_their_time_and_tabs_together_count_once() {
    let app = App::new();
    let game = app.import(PUZZLE);
    assert_eq!(played(&app, &game, 100, 120), 20);
    assert_eq!(played(&app, &game, 120, 139), 39);
    assert_eq!(played(&app, &game, 130, 141), 41);
    assert_eq!(played(&app, &game, 50, 55), 46);
    assert_eq!(played(&app, &game, 9, 3), 46);
}

#[test]
fn a_result_stays_and_a_replay_starts_at_zero() {
    let app = App::new();
    let game = app.import(PUZZLE);
    let standing = |game: Value| {
        json!([
            game["solved"],
            game["entry"]["seconds"],
            game["entry"]["result"],
            game["entry"]["progress"]
        ])
    };
    let solve = || (0..16).map(|cell| put(&app, &game, cell, SOLUTION[cell])).collect::<Vec<_>>();
    played(&app, &game, 0, 30);
    solve();
    assert_eq!(standing(put(&app, &game, 1, 0)), json!([true, 30, 30, "solved"]));
    assert_eq!(standing(app.act(&game, "restart")), json!([false, 0, 30, "solved"]));
    played(&app, &game, 30, 35);
    assert_eq!(standing(app.act(&game, "undo")), json!([true, 35, 30, "solved"]));
    assert_eq!(standing(app.act(&game, "redo")), json!([false, 5, 30, "solved"]));
    solve();
    assert_eq!(standing(app.get(&game)), json!([true, 5, 5, "solved"]));
}

#[test]
fn a_released_library_opens_with_its_game_and_history() {
    for dump in [
        include_str!("../../../tests/fixtures/library-1.sql"),
        include_str!("../../../tests/fixtures/library-2.sql"),
        include_str!("../../../tests/fixtures/library-3.sql"),
    ] {
        let app = App::from_dump(dump);
        let game = app.get("games/1");
        let entry = &game["entry"];
        assert_eq!(
            json!([entry["title"], entry["progress"], entry["seconds"]]),
            json!(["First", "started", 42])
        );
        assert_eq!(json!([game["digits"][1], game["notes"][2]]), json!([3, 0b1010]));

        let redo = json!({ "revision": game["revision"], "seconds": 50, "wish": { "do": "redo" } });
        let redone = app.post("games/1", redo.clone());
        assert_eq!(json!([redone["digits"][2], redone["entry"]["seconds"]]), json!([2, 50]));
        assert_eq!(app.try_post("games/1", &redo).unwrap_err().cause, Cause::Stale);
        let start = (0..3).map(|_| app.act("games/1", "undo")).collect::<Vec<_>>().remove(2);
        assert_eq!([&start["digits"], &start["canUndo"]], [&entry["givens"], &json!(false)]);
    }
}

#[test]
fn a_move_is_kept_if_its_puzzle_was_removed_meanwhile() {
    let app = App::new();
    let game = app.import(PUZZLE);
    let removal = format!("{}/removed", game.replace("games", "puzzles"));
    app.post(&removal, json!(true));
    assert_eq!(put(&app, &game, 1, 3)["removed"], true);
    app.post(&removal, json!(false));
    assert_eq!(app.get(&game)["digits"][1], 3);
    assert_eq!(app.get(&game)["removed"], false);
}

#[test]
fn a_pasted_puzzle_keeps_its_setters_title() {
    let app = App::new();
    let cell = |given: char| match given.to_digit(10) {
        Some(value) => json!({ "value": value, "given": true }),
        None => json!({}),
    };
    let cells: Vec<_> = PUZZLE.chars().map(cell).collect();
    let grid: Vec<_> = cells.chunks(4).collect();
    let game = app.import(&json!({ "size": 4, "title": " Little one ", "grid": grid }).to_string());
    assert_eq!(app.get(&game)["entry"]["title"], "Little one");
}
