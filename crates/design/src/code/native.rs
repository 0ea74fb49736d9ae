//! What native code seems to do. Taking a use for a change costs only a compiler's warning.

use crate::outline::heading::is_name_part;

/// The usual methods that leave a value as it is. Any other may change it.
const READERS: &str = "abs as_bytes as_slice as_str bytes chars chunks clone concat contains \
    ends_with first get is_empty iter join last len lines map max min parse pow size split sqrt \
    starts_with to_owned to_string to_vec trim windows";

/// Each word, and where it starts.
pub fn names(code: &str) -> impl Iterator<Item = (usize, &str)> {
    let names = code.split(|char| !is_name_part(char)).filter(|name| !name.is_empty());
    names.map(move |name| (name.as_ptr().addr() - code.as_ptr().addr(), name))
}

/// Whether the code around a name may change what it names.
pub fn may_change(before: &str, after: &str) -> bool {
    let mut depth = 0;
    let after = after.trim_start_matches(|char: char| {
        depth += i32::from(char == '[') - i32::from(char == ']');
        depth > 0 || char == ']' && depth == 0 || char.is_whitespace()
    });
    let method = after.strip_prefix('.').filter(|rest| !rest.starts_with('.'));
    let method = method.and_then(|rest| rest.split(|char| !is_name_part(char)).next());
    let assigns =
        |rest: &str| rest.starts_with('=') && !rest.starts_with("==") && !rest.starts_with("=>");
    let signs = ["", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"];
    let before = before.trim_end();
    // As in `(a, b) = (b, a)`.
    let tuple =
        after.strip_prefix([',', ')']).map(|_| after.split([';', '\n']).next().unwrap_or(after));
    signs.iter().any(|sign| after.strip_prefix(sign).is_some_and(assigns))
        || tuple.is_some_and(|rest| rest.contains(") = "))
        || method.is_some_and(|method| !READERS.split(' ').any(|reader| reader == method))
        || ["++", "--"].iter().any(|sign| after.starts_with(sign) || before.ends_with(sign))
        || ["&mut", ">>", "write!(", "writeln!("].iter().any(|taker| before.ends_with(taker))
}
