//! Adding a user's file to the library, and telling what became of its lines.

use backtrail_library::{Finding, Import, Insertion, LONGEST_NAME};
use backtrail_sudoku::{Labels, Puzzle, ReadOptions, Reader};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::{Core, Failure, Reply, Result};

/// The lines of an import that are named, of each kind.
const LINES_NAMED: usize = 10;

/// The damaged lines that are named with their causes.
const DAMAGE_NAMED: usize = 100;

/// What an import does about records that cannot be read.
#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Damaged {
    /// Fail at the first.
    #[default]
    Refuse,
    /// Name them, and add nothing.
    List,
    /// Name them, and add the rest.
    Skip,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Options {
    title: String,
    notes: String,
    damaged: Damaged,
    /// Whether `first` may be a variant.
    variants: bool,
}

#[derive(Default, Serialize)]
struct Lines {
    count: u64,
    /// The first few.
    lines: Vec<u64>,
}

impl Lines {
    fn add(&mut self, line: u64) {
        self.count += 1;
        if self.lines.len() < LINES_NAMED {
            self.lines.push(line);
        }
    }
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Report {
    added: Lines,
    duplicates: Lines,
    /// The duplicates that came with another title or other notes.
    other_labels: Lines,
    not_unique: Lines,
    damaged: Lines,
    /// What is wrong with the first damaged lines.
    damage: Vec<String>,
    /// The good puzzles that were not added because of those.
    withheld: u64,
    /// The number of the first puzzle that the library now has.
    first: Option<i64>,
    warnings: Vec<String>,
}

impl Report {
    fn warn(&mut self, line: u64, message: &str) {
        if self.warnings.len() < LINES_NAMED {
            self.warnings.push(format!("line {line}: {message}"));
        }
    }
}

pub async fn import(core: &Core, mut options: Options, file: &[u8]) -> Result<Reply> {
    if options.title.is_empty() {
        options.title = own_title(file);
    }
    let reader = Reader::new(file, ReadOptions::default());
    Ok(json!(import_all(core, options, reader).await?).into())
}

/// The number of a puzzle, which is added if it is new. `None` if it is not unique.
pub async fn add(core: &Core, puzzle: &Puzzle) -> Result<Option<i64>> {
    let options = Options { variants: true, ..Options::default() };
    let text = puzzle.to_text();
    let reader = Reader::of_text(&text, ReadOptions::default());
    Ok(import_all(core, options, reader).await?.first)
}

async fn import_all(core: &Core, options: Options, reader: Reader<'_>) -> Result<Report> {
    let labels = Labels { title: options.title, notes: options.notes };
    let mut import = Import::new(labels)?;
    let mut report = Report::default();
    let run = async {
        core.search(|_| check(core, &mut import, reader, options.damaged, &mut report)).await?;
        if report.damaged.count == 0 || options.damaged == Damaged::Skip {
            store(core, &mut import, options.variants, &mut report).await?;
        }
        Ok(())
    };
    run.await.map_err(|Failure { cause, message }| {
        Failure::new(cause, format!("{message}; {}", import.if_ended()))
    })?;
    report.withheld = import.waiting();
    Ok(report)
}

/// The title of a file that is one f-puzzles puzzle, or one link to it.
fn own_title(file: &[u8]) -> String {
    let text = std::str::from_utf8(file).unwrap_or_default().trim();
    let is_one = text.starts_with('{') || !text.contains(char::is_whitespace);
    let title = is_one.then(|| backtrail_variant::title(text)).flatten().unwrap_or_default();
    title.trim().chars().take(LONGEST_NAME).collect()
}

fn check(
    core: &Core,
    import: &mut Import,
    reader: Reader,
    damaged: Damaged,
    report: &mut Report,
) -> Result<()> {
    for batch in reader.for_keeps() {
        let batch = batch.map_err(Failure::bad)?;
        batch.warnings.iter().for_each(|warning| report.warn(warning.line(), warning.message()));
        for (place, finding) in import.check(0, &batch, &core.host.brief())? {
            match finding {
                Finding::Damaged(error) if damaged == Damaged::Refuse => {
                    return Err(Failure::bad(error));
                }
                Finding::Damaged(error) => {
                    report.damaged.add(place.line);
                    if report.damage.len() < DAMAGE_NAMED {
                        report.damage.push(error.to_string());
                    }
                }
                Finding::NotUnique(_, better) => {
                    report.not_unique.add(place.line);
                    if let Some(boxes) = better.map(|shape| shape.boxes()) {
                        let hint = format!(
                            "with boxes of {boxes} it has a solution; draw them, or add boxes={boxes}"
                        );
                        report.warn(place.line, &hint);
                    }
                }
                Finding::Cut => report.warn(place.line, Finding::CUT),
            }
        }
    }
    Ok(())
}

async fn store(
    core: &Core,
    import: &mut Import,
    takes_variants: bool,
    report: &mut Report,
) -> Result<()> {
    while import.waiting() > 0 {
        let insertions = import.take_turn(&core.library(), true)?;
        for (place, insertion) in insertions {
            match insertion {
                Insertion::Added(_) => report.added.add(place.line),
                Insertion::Duplicate { has_other_labels, .. } => {
                    report.duplicates.add(place.line);
                    if has_other_labels {
                        report.other_labels.add(place.line);
                    }
                }
            }
            if report.first.is_none()
                && (takes_variants || !core.library().is_variant(insertion.id())?)
            {
                report.first = Some(insertion.id());
            }
        }
        if import.waiting() > 0 {
            core.host.release_file().await;
            core.host.stand_back();
            core.take_file().await?;
        }
    }
    core.host.wake();
    Ok(())
}
