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

/// With invisible characters escaped, and an apostrophe before a formula. A backslash is doubled
/// where it would start an escape.
pub fn write(value: &str) -> String {
    let pieces: Vec<String> = value.split('\\').map(|piece| printable(piece.chars())).collect();
    let mut text = pieces[0].clone();
    for (place, piece) in pieces.iter().enumerate().skip(1) {
        let is_before_backslash = piece.is_empty() && place + 1 < pieces.len();
        let is_escape = is_before_backslash || piece.starts_with(['n', 't', 'r', '0', 'u', '\\']);
        text = text + if is_escape { r"\\" } else { r"\" } + piece;
    }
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
