//! The lines that `library list` and `library random` print.

use backtrail_library::Entry;
use backtrail_sudoku::Format;
use serde_json::json;

/// The puzzle alone, with any pencil marks and rules.
pub fn puzzle_line(entry: &Entry) -> String {
    let mut line = Vec::new();
    Format::Line.write_whole(&entry.puzzle, &mut line);
    String::from_utf8_lossy(line.trim_ascii_end()).into_owned()
}

/// The puzzle and what the library knows of it, as JSON or with tabs between.
pub fn entry_line(entry: &Entry, as_json: bool) -> String {
    let Entry { id, title, notes, rating, .. } = entry;
    let puzzle = puzzle_line(entry);
    let level = rating.map(|r| r.level().name());
    let progress = entry.progress.name();
    if as_json {
        let rating = rating.map(crate::sudoku::figure);
        return json!({
            "id": id, "puzzle": puzzle, "rating": rating, "level": level,
            "progress": progress, "seconds": entry.seconds, "title": title, "notes": notes,
        })
        .to_string();
    }
    let rating = rating.map_or("-".into(), |rating| rating.to_string());
    let title = title.replace(char::is_control, " ");
    format!("{id}\t{puzzle}\t{rating}\t{}\t{progress}\t{title}", level.unwrap_or("-"))
}
