//! The text of a label in HTML.

/// The tags that start or end a line.
const BLOCKS: [&str; 16] = [
    "p", "div", "li", "ul", "ol", "tr", "table", "hr", "pre", "center", "h1", "h2", "h3", "h4",
    "h5", "h6",
];

pub fn text(html: &str) -> String {
    // Offsets are the same in both.
    let lower = html.to_ascii_lowercase();
    let mut lines = Vec::new();
    let mut line = String::new();
    let mut at = 0;
    let mut end_line = |line: &mut String, even_if_empty: bool| {
        let words = html_escape::decode_html_entities(line);
        let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
        if even_if_empty || !words.is_empty() {
            lines.push(words);
        }
        line.clear();
    };
    while let Some(start) = next_tag(&lower, at) {
        line += &html[at..start];
        let tag = &lower[start + 1..];
        let name = tag.trim_start_matches('/').split(|char: char| !char.is_ascii_alphanumeric());
        let name = { name }.next().unwrap_or_default();
        let length = match name {
            _ if tag.starts_with("!--") => tag.find("-->").map(|end| end + 3),
            "head" | "style" | "script" if !tag.starts_with('/') => tag.find(&format!("</{name}")),
            _ => tag_length(tag),
        };
        at = length.map_or(html.len(), |length| start + 1 + length);
        match name {
            "br" => end_line(&mut line, true),
            "td" | "th" => line.push(' '),
            _ if BLOCKS.contains(&name) => end_line(&mut line, false),
            _ => {}
        }
    }
    line += &html[at..];
    end_line(&mut line, false);
    lines.join("\n")
}

/// In `a < b` the sign is text.
fn next_tag(html: &str, from: usize) -> Option<usize> {
    let opens_tag = |&at: &usize| {
        html[at + 1..].starts_with(|next: char| next.is_ascii_alphabetic() || "/!".contains(next))
    };
    html[from..].match_indices('<').map(|(at, _)| from + at).find(opens_tag)
}

/// The bytes up to and with the `>` that is in no quoted value.
fn tag_length(tag: &str) -> Option<usize> {
    let mut quote = None;
    let mut before = ' ';
    for (at, char) in tag.char_indices() {
        match (quote, char) {
            (None, '>') => return Some(at + 1),
            (None, '"' | '\'') if before == '=' => quote = Some(char),
            _ if quote == Some(char) => quote = None,
            _ => {}
        }
        before = char;
    }
    None
}
