//! Text copied from the OEIS: a page, its internal format, or a line of its list of all sequences.

use super::fault::{Fault, Result};

/// The terms, and the index of the first if the text gives it.
pub struct Entry {
    /// With the other lines left blank, so that line numbers hold.
    pub terms: String,
    pub offset: Option<i64>,
    /// By its keyword `tabl`.
    pub is_triangle: bool,
}

/// What follows the terms on a page.
const MENU: &str = "(list;";

fn without_number(text: &str) -> Option<&str> {
    let (digits, rest) = text.trim_start().strip_prefix('A')?.split_at_checked(6)?;
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some(rest)
}

fn is_terms(line: &str) -> bool {
    line.contains(',')
        && line.chars().all(|character| character.is_ascii_digit() || ",- ".contains(character))
}

fn offset_in(text: &str) -> Option<i64> {
    text.split(',').next()?.trim().parse::<i32>().ok().map(i64::from)
}

pub fn entry(text: &str) -> Result<Option<Entry>> {
    match &names(text)[..] {
        [one, other, ..] => Err(Fault::TwoEntries([one, other].map(|name| (*name).to_owned()))),
        _ => Ok(single(text)),
    }
}

/// One for each list of terms: the last A-number that opens a line before it, or else its first line.
fn names(text: &str) -> Vec<&str> {
    let (mut names, mut latest) = (Vec::new(), None);
    for line in text.lines().map(str::trim_start) {
        let body = line.strip_prefix("%S ").or(line.strip_prefix("%I ")).unwrap_or(line);
        let rest = without_number(body);
        latest = rest.map(|_| &body.trim_start()[..7]).or(latest);
        let is_listed =
            rest.is_some_and(|rest| rest.trim_start().starts_with(',') && is_terms(rest));
        if line.starts_with("%S ") || line.contains(MENU) || is_listed {
            names.push(latest.take().unwrap_or(line));
        }
    }
    names
}

fn single(text: &str) -> Option<Entry> {
    if text.lines().any(|line| field(line, "%S").is_some()) {
        return Some(internal(text));
    }
    let Some((before, after)) = text.split_once(MENU) else {
        let terms = without_number(text)?.trim_start().strip_prefix(',')?;
        return Some(Entry { terms: terms.into(), offset: None, is_triangle: false });
    };
    let before = before.trim_end();
    let count = before.lines().rev().take_while(|line| is_terms(line)).count();
    let skipped = before.lines().count() - count;
    let terms: Vec<&str> = before.lines().skip(skipped).collect();
    let offset = after.split_once("OFFSET").and_then(|(_, rest)| offset_in(rest));
    let is_triangle = after.trim_start().starts_with("table;");
    (count > 0).then(|| Entry {
        terms: "\n".repeat(skipped) + &terms.join("\n"),
        offset,
        is_triangle,
    })
}

fn field<'a>(line: &'a str, tag: &str) -> Option<&'a str> {
    let rest = line.trim_start().strip_prefix(tag)?.strip_prefix(' ')?;
    Some(without_number(rest).unwrap_or(rest))
}

fn internal(text: &str) -> Entry {
    // An old entry lists the signed terms apart.
    let is_signed = text.lines().any(|line| field(line, "%V").is_some());
    let tags = if is_signed { ["%V", "%W", "%X"] } else { ["%S", "%T", "%U"] };
    let terms: Vec<&str> = text
        .lines()
        .map(|line| tags.iter().find_map(|tag| field(line, tag)).unwrap_or(""))
        .collect();
    Entry {
        terms: terms.join("\n"),
        offset: text.lines().find_map(|line| offset_in(field(line, "%O")?)),
        is_triangle: text
            .lines()
            .filter_map(|line| field(line, "%K"))
            .any(|own| own.contains("tabl")),
    }
}
