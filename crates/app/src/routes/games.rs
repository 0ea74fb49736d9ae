//! Playing one puzzle.

use axum::extract::{Path, State};
use axum::response::Response;
use backtrail_library::{Saved, Turn};
use backtrail_sudoku::Placement;
use backtrail_sudoku::play::{Action, Hint};
use backtrail_sudoku::print::{Booklet, Item, Paper};
use serde::Deserialize;
use serde_json::json;

use super::{Json, Shared, download, index, library};
use crate::failure::{Failure, Reply, aside};

fn describe(Saved { entry, game, revision, undoable, redoable }: &Saved) -> Json {
    axum::Json(json!({
        "entry": library::describe(entry), "text": entry.puzzle.to_text(),
        "digits": game.grid().digits(), "notes": game.notes(), "clashes": game.clashes(),
        "solved": game.is_solved(), "revision": revision, "canUndo": *undoable > 0, "canRedo": *redoable > 0,
    }))
}

pub async fn load(State(app): Shared, Path(id): Path<i64>) -> Reply<Json> {
    aside(move || Ok(describe(&app.library().game(id)?))).await
}

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Wish {
    Put { cell: usize, digit: u8 },
    Note { cell: usize, digit: u8 },
    FillNotes,
    ClearNotes,
    Restart,
    FollowHint,
    Undo,
    Redo,
}

#[derive(Deserialize)]
pub struct Play {
    revision: i64,
    seconds: u32,
    wish: Wish,
}

pub async fn play(
    State(app): Shared,
    Path(id): Path<i64>,
    axum::Json(play): axum::Json<Play>,
) -> Reply<Json> {
    aside(move || {
        let turn = match play.wish {
            Wish::Put { cell, digit } => Turn::Act(Action::Put(cell, digit)),
            Wish::Note { cell, digit } => Turn::Act(Action::Note(cell, digit)),
            Wish::FillNotes => Turn::Act(Action::FillNotes),
            Wish::ClearNotes => Turn::Act(Action::ClearNotes),
            Wish::Restart => Turn::Act(Action::Restart),
            Wish::Undo => Turn::Undo,
            Wish::Redo => Turn::Redo,
            Wish::FollowHint => {
                let game = app.library().game(id)?.game;
                let hint = game
                    .hint(&app.brief())?
                    .ok_or_else(|| Failure::bad("there is no hint to follow"))?;
                Turn::Act(Action::Follow(hint))
            }
        };
        let mut library = app.library();
        library.clock(id, play.seconds)?;
        Ok(describe(&library.play(id, play.revision, &turn)?))
    })
    .await
}

pub async fn clock(
    State(app): Shared,
    Path(id): Path<i64>,
    axum::Json(seconds): axum::Json<u32>,
) -> Reply<Json> {
    aside(move || Ok(app.library().clock(id, seconds)?)).await?;
    Ok(json!({}).into())
}

pub async fn mistakes(State(app): Shared, Path(id): Path<i64>) -> Reply<Json> {
    aside(move || {
        let game = app.library().game(id)?.game;
        Ok(json!(game.mistakes(&app.brief())?).into())
    })
    .await
}

/// The next step, or `null` if there is none to give.
pub async fn hint(State(app): Shared, Path(id): Path<i64>) -> Reply<Json> {
    aside(move || {
        let game = app.library().game(id)?.game;
        let shape = game.grid().shape();
        let digits = |list: &[Placement]| -> Vec<_> {
            list.iter().map(|p| (index(p.cell(), shape), p.digit())).collect()
        };
        let hint = game.hint(&app.brief())?.map(|Hint { step, candidates }| {
            json!({
                "technique": step.technique.name(), "reason": step.reason, "candidates": candidates,
                "cells": step.cells.iter().map(|&cell| index(cell, shape)).collect::<Vec<_>>(),
                "placements": digits(&step.placements), "eliminations": digits(&step.eliminations),
            })
        });
        Ok(json!(hint).into())
    })
    .await
}

pub async fn print(State(app): Shared, Path(id): Path<i64>) -> Reply<Response> {
    aside(move || {
        let entry = app.library().get_classic(id)?;
        let note =
            entry.rating.map_or(String::new(), |rating| format!("{} ({rating})", rating.level()));
        let title = if entry.title.is_empty() {
            "Sudoku".into()
        } else {
            entry.title.replace(char::is_control, " ")
        };
        let items = vec![Item { puzzle: entry.puzzle, note, answer: None }];
        let booklet = Booklet { title, paper: Paper::A4, per_page: 1, items };
        Ok(match booklet.pdf() {
            Ok(pdf) => download(&format!("puzzle-{id}.pdf"), pdf),
            Err(_) => download(&format!("puzzle-{id}.svg"), booklet.svg().into_bytes()),
        })
    })
    .await
}
