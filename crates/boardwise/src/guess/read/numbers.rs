//! One value or index as it was written.

use dashu_int::IBig;

use super::fault::{Fault, Flaw, Result};
use crate::input::parse_integer;

const MOST_DIGITS: usize = 100_000;

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it starts as a number does.
pub fn is_number(text: &str) -> bool {
    text.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit())
}

/// Whether it is meant as one number, whole or not. `1/2` and `3 4` are not, and count as words.
pub fn is_numeral(text: &str) -> bool {
    is_number(text) && !text.contains(['/', ' ', '\n', '\t', '\\', ':'])
}

/// Whether it is what a program or a spreadsheet prints in place of a number.
pub fn is_failure(text: &str) -> bool {
    text.starts_with('#')
        || ["nan", "inf", "-inf", "null", "undefined"].contains(&text.to_lowercase().as_str())
}

/// As in `1,024`.
pub fn is_grouped(text: &str) -> bool {
    let mut groups = text.trim_start_matches('-').split(',');
    text.contains(',')
        && groups.next().is_some_and(|first| first.len() <= 3 && is_digits(first))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// Spreadsheets and floats print a whole number with a point.
fn without_zero_fraction(text: &str) -> &str {
    text.strip_suffix(".0").or(text.strip_suffix(".00")).or(text.strip_suffix('.')).unwrap_or(text)
}

pub fn index(text: &str, line: usize) -> Result<i64> {
    parse_integer(without_zero_fraction(text))
        .map_err(|fault| Fault::Line(line, Flaw::Index(fault)))
}

pub fn value(text: &str) -> std::result::Result<IBig, Flaw> {
    let whole = without_zero_fraction(text);
    let digits = if is_grouped(whole) { whole.replace(',', "") } else { whole.to_owned() };
    let magnitude = digits.strip_prefix(['-', '+']).unwrap_or(&digits);
    if digits.len() > MOST_DIGITS {
        Err(Flaw::ManyDigits { most: MOST_DIGITS })
    } else if is_digits(magnitude) && magnitude.len() == 3 && magnitude.starts_with('0') {
        Err(Flaw::DigitGroup(text.into()))
    } else if is_digits(magnitude) {
        Ok(digits.parse().expect("it is a sign and digits"))
    } else if text.contains(['e', 'E']) && text.replace(',', ".").parse::<f64>().is_ok() {
        Err(Flaw::Rounded(text.into()))
    } else if text.len() > 1 && text.bytes().all(|byte| byte == b'#') {
        Err(Flaw::Hidden)
    } else {
        Err(Flaw::NotWhole(text.into()))
    }
}
