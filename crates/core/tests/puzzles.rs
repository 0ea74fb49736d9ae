//! Listing, importing and exporting puzzles.

use std::sync::{Arc, Mutex, OnceLock, Weak};

use backtrail_core::{Core, Host, Reply, Request, at_once};
use backtrail_library::{Library, Purpose};
use backtrail_search::Control;
use serde_json::{Value, json};

use crate::support::App;

const THERMO: &str =
    ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~3~R1C1~R1C2.~R2C1_3~R3C1_2~R3C2_1~R4C3_2";

/// Up to 16,383 unique puzzles: a full grid without some cells, no four of which make a rectangle.
fn puzzles(count: usize) -> Vec<String> {
    let digit = |cell: usize| char::from(b'1' + ((cell / 9 * 3 + cell / 27 + cell) % 9) as u8);
    let is_blank = |number: usize, cell| {
        (0..14)
            .any(|bit| number >> bit & 1 == 1 && cell == if bit < 9 { bit } else { (bit - 8) * 9 })
    };
    let puzzle = |number| {
        (0..81).map(|cell| if is_blank(number, cell) { '.' } else { digit(cell) }).collect()
    };
    (1..=count).map(puzzle).collect()
}

fn import(app: &App, options: &str, text: &str) -> Value {
    app.ask(&format!("puzzles/import?{options}"), Some(text.as_bytes())).unwrap()
}

fn column(app: &App, options: &str, name: &str) -> Vec<Value> {
    let list = app.get(&format!("puzzles?{options}"));
    list["entries"].as_array().unwrap().iter().map(|entry| entry[name].clone()).collect()
}

#[test]
fn titles_and_notes_come_back_exactly() {
    let own = puzzles(12);
    let texts = [
        "=1+1",
        "+a",
        "-a",
        "@a",
        "\ta",
        "\ra",
        "'=a",
        "'Tis",
        " =a ",
        "a\r\nb\n\n# c\n",
        "“a”，＂b…",
        "a,\"b\";\u{1b}c",
        &own[0],
        THERMO,
        "",
    ];
    let app = App::new();
    for other in ["1.....3..4.....2", THERMO, "1324423124133142"] {
        import(&app, "", other);
    }
    import(&app, "", &own.join("\n"));
    for (id, title) in (1..).zip(texts) {
        let notes = texts[(id + 3) % texts.len()];
        app.post(&format!("puzzles/{id}/edit"), json!({ "title": title, "notes": notes }));
    }
    for format in ["csv", "json"] {
        let file = app.get(&format!("puzzles/export?format={format}&titles=true"));
        let other = App::new();
        let report = import(&other, "", file.as_str().unwrap());
        assert_eq!(report["warnings"], json!([]), "{format}");
        for name in ["title", "notes", "givens", "ruleKinds"] {
            assert_eq!(
                column(&other, "rules=all", name),
                column(&app, "rules=all", name),
                "{format}"
            );
        }
    }
    let csv = app.get("puzzles/export?format=csv&titles=true");
    let csv = csv.as_str().unwrap();
    for guarded in ["'=1+1", "'+a", "'-a", "'@a", "'\ta", "'\ra", "''=a", "' =a "] {
        assert!(csv.contains(&format!(",\"{guarded}\"")), "{guarded:?}");
    }
    assert!(csv.contains("\n'1324423124133142,") && csv.contains(&format!("\n'{},", own[0])));
    assert!(
        app.get("puzzles/export?format=csv")
            .as_str()
            .unwrap()
            .starts_with("puzzle\n1.....3..4.....2\n")
    );
}

#[test]
fn titles_are_read_as_spreadsheets_and_people_write_them() {
    let [a, b] = &puzzles(2)[..] else { unreachable!() };
    for file in [
        format!("Title;Notes;Puzzle\r\nOne, two;\"x\r\ny\";{a}\r\n;;{b}\r\n;;\r\n"),
        format!("puzzle\tnotes\ttitle\n{a}\t\"x\ny\"\t One, two \n{b}"),
        format!(r#"{{"puzzles":[{{"grid":"{a}","Title":"One, two","notes":"x\ny"}},"{b}"]}}"#),
    ] {
        let app = App::new();
        import(&app, "", &file);
        assert_eq!(column(&app, "", "title"), ["", "One, two"], "{file}");
        assert_eq!(column(&app, "", "notes"), ["", "x\ny"], "{file}");
    }
    let app = App::new();
    let report =
        import(&app, "", &format!("puzzle,title\n{a},{}\n{b},bare, comma\n", "é".repeat(201)));
    let warnings = report["warnings"].to_string();
    assert!(
        warnings.contains("line 2: a title is cut")
            && warnings.contains("line 3: the row does not fit"),
        "{warnings}"
    );
    assert_eq!(column(&app, "", "title"), ["", &"é".repeat(200)]);
}

#[test]
fn every_line_of_an_import_is_used_or_named() {
    let own = puzzles(3);
    let app = App::new();
    let text = format!(
        "Mine\n{}\n{}\nSeen on: Monday\n# a comment\n{}\noops",
        own[0],
        &own[1][1..],
        own[2]
    );
    let refusal = app.ask("puzzles/import", Some(text.as_bytes())).unwrap_err().message;
    assert!(
        refusal.starts_with("line 3: ") && refusal.ends_with("; nothing was added"),
        "{refusal}"
    );
    let listed = import(&app, "damaged=list", &text);
    assert_eq!(listed["damaged"], json!({ "count": 2, "lines": [3, 7] }));
    assert_eq!(listed["withheld"], 2);
    assert_eq!(app.get("puzzles")["total"], 0);
    let skipped = import(&app, "damaged=skip", &text);
    assert_eq!(skipped["added"]["lines"], json!([2, 6]));
    let passed_over = |line| format!("line {line}: this text is no puzzle, and is passed over");
    assert_eq!(skipped["warnings"], json!([passed_over(1), passed_over(4)]));
}

#[test]
fn a_removed_puzzle_takes_its_new_title_and_a_duplicate_keeps_its_own() {
    let text = puzzles(2).join("\n");
    let app = App::new();
    import(&app, "title=Old&notes=Kept", &text);
    app.post("puzzles/1/removed", true.into());
    assert_eq!(column(&app, "removed=true&search=old", "id"), [1]);
    let report = import(&app, "title=New", &text);
    assert_eq!(report["otherLabels"]["lines"], json!([2]));
    assert_eq!(column(&app, "", "title"), ["Old", "New"]);
    assert_eq!(column(&app, "search=new", "notes"), ["Kept"]);

    app.post("puzzles/2/removed", true.into());
    app.change("puzzles/2", json!({ "do": "edit", "notes": "Late" }));
    assert_eq!(column(&app, "removed=true&search=late", "title"), ["Old"]);
}

#[test]
fn variants_are_listed_only_for_whoever_asks() {
    let app = App::from_dump(include_str!("../../../tests/fixtures/library-2.sql"));
    for (rules, ids) in [
        ("", &[1][..]),
        ("classic", &[1]),
        ("all", &[2, 1]),
        ("variant", &[2]),
        ("cage", &[2]),
        ("arrow", &[]),
    ] {
        assert_eq!(column(&app, &format!("rules={rules}"), "id"), ids, "{rules}");
    }
    assert_eq!(app.get("puzzles")["ruleKinds"], json!(["cage", "thermometer"]));
    assert_eq!(app.post("puzzles/random", json!({}))["id"], 1);
    assert_eq!(app.post("puzzles/random", json!({ "rules": "variant" }))["id"], 2);
    assert_eq!(import(&app, "", THERMO)["first"], Value::Null);
    assert_eq!(import(&app, "variants=true", THERMO)["first"], 2);
    app.post("puzzles/2/removed", true.into());
    assert_eq!(app.get("puzzles")["ruleKinds"], json!([]));
}

#[test]
fn a_large_library_is_searched_paged_and_exported_whole() {
    let own = puzzles(8200);
    let text = own.join("\n") + "\n";
    let app = App::new();
    assert_eq!(import(&app, "", &text)["added"]["count"], 8200);
    assert_eq!(app.get("puzzles/export"), text);
    assert_eq!(column(&app, "", "id"), (8177..=8200).rev().collect::<Vec<_>>());
    assert_eq!(column(&app, "page=9999", "id"), (1..=16).rev().collect::<Vec<_>>());
    app.post("puzzles/8199/edit", json!({ "title": "Route 530" }));
    assert_eq!(column(&app, "search=53", "id"), [8199, 53]);
    for search in ["Puzzle+53", "%2353", &own[52]] {
        assert_eq!(column(&app, &format!("search={search}"), "id"), [53]);
    }
}

/// Uses the library whenever the core stands back, as a player and another process would.
#[derive(Clone, Default)]
struct Meddler {
    core: Arc<OnceLock<(Weak<Core>, Mutex<Library>)>>,
    totals: Arc<Mutex<Vec<u64>>>,
}

impl Host for Meddler {
    fn now(&self) -> i64 {
        0
    }

    fn seed(&self) -> u64 {
        1
    }

    fn brief(&self) -> Control {
        Control::new().with_threads(1)
    }

    fn wake(&self) {}

    fn stand_back(&self) {
        let (core, other) = self.core.get().unwrap();
        other.lock().unwrap().edit(1, Some("Meanwhile"), None).unwrap();
        let core = core.upgrade().unwrap();
        let list = at_once(core.answer(Request { address: "puzzles", body: None }));
        let Ok(Reply::Json(list)) = list else { panic!("{list:?}") };
        self.totals.lock().unwrap().push(list["total"].as_u64().unwrap());
    }
}

#[test]
fn a_long_import_lets_others_in() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Library::open(&folder.path().join("library.sqlite"), Purpose::Write).unwrap();
    let first = open();
    assert!(!first.is_shared().unwrap() && open().is_shared().unwrap());
    let meddler = Meddler::default();
    let core = Arc::new(Core::new(open(), meddler.clone()));
    meddler.core.set((Arc::downgrade(&core), first.into())).unwrap();
    let file = puzzles(2000).join("\n");
    at_once(core.answer(Request { address: "puzzles/import", body: Some(file.as_bytes()) }))
        .unwrap();
    let totals = meddler.totals.lock().unwrap();
    assert!(totals.len() > 2 && totals.is_sorted() && totals[0] < 1000, "{totals:?}");
    assert!(meddler.core.get().unwrap().1.lock().unwrap().is_shared().unwrap());
}
