//! A value in a table's CSV. It is written so that no terminal acts on it and no spreadsheet runs
//! it, and it reads back exactly.

use crate::input::printable;

/// Whether a spreadsheet would run it, once it had dropped the apostrophes.
fn is_formula(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let magnitude = text.trim_start_matches(['-', '+']);
    let is_number = magnitude.bytes().all(|byte| byte.is_ascii_digit() || b"./".contains(&byte));
    text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number
}

/// With backslashes and invisible characters escaped, and an apostrophe before a formula.
pub fn write(value: &str) -> String {
    let text = printable(value.replace('\\', r"\\").chars());
    if is_formula(&text) { format!("'{text}") } else { text }
}

/// Undoes [`write()`]. A backslash that starts no escape stands for itself.
pub fn read(text: &str) -> String {
    let mut rest = text.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(text);
    let mut value = String::new();
    while let Some((plain, escaped)) = rest.split_once('\\') {
        let (character, after) = unescape(escaped).unwrap_or(('\\', escaped));
        value.extend(plain.chars().chain([character]));
        rest = after;
    }
    value + rest
}

fn unescape(text: &str) -> Option<(char, &str)> {
    if let Some((digits, rest)) = text.strip_prefix("u{").and_then(|rest| rest.split_once('}')) {
        return Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest));
    }
    let escapes = [('n', '\n'), ('t', '\t'), ('r', '\r'), ('0', '\0'), ('\\', '\\')];
    escapes
        .into_iter()
        .find_map(|(letter, character)| Some((character, text.strip_prefix(letter)?)))
}
