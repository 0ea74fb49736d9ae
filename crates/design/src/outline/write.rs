//! Writing steps as an outline, in one fixed style.

use std::fmt::Write;

use super::{Detail, Kind, Step, Tag, escape, heading};

const INDENT: &str = "  ";

/// The text of steps, of which the kind, text, depth and details count.
pub fn text(preamble: &[Detail], steps: &[Step]) -> String {
    let mut out = String::new();
    details(preamble, "", &mut out);
    for step in steps {
        let margin = INDENT.repeat(step.depth);
        let _ = writeln!(out, "{margin}{}", line(step));
        details(&step.details, &(margin + INDENT), &mut out);
    }
    out
}

fn line(step: &Step) -> String {
    match step.kind {
        Kind::Block => escape::protect(&step.text).into(),
        kind if step.text.is_empty() && !heading::needs_text(kind) => heading::join(kind, "") + ":",
        kind => heading::join(kind, &escape::protect(&step.text)) + ":",
    }
}

fn details(details: &[Detail], margin: &str, out: &mut String) {
    for Detail { tag, text, .. } in details {
        let word = match tag {
            Tag::Note => "note".into(),
            Tag::Data => "data".into(),
            Tag::Shared => "code".into(),
            Tag::Native(all) => all.iter().map(|one| one.name()).collect::<Vec<_>>().join(","),
        };
        let lines = match text.contains('\n') {
            false => format!("{margin}@{word} {text}"),
            true => {
                format!("{margin}@{word}\n{text}").replace('\n', &format!("\n{margin}{INDENT}"))
            }
        };
        out.extend(lines.lines().flat_map(|line| [line.trim_end(), "\n"]));
    }
}
