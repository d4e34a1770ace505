//! Cuts text into rows of cells, whatever parts them.

use super::MOST_VALUES;
use super::fault::{Fault, Flaw, Result};

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    /// Whether a bracket or a comma at its end shows that it is part of a list.
    pub is_listed: bool,
    /// Whether only spaces part its cells, which hides an empty one.
    pub is_spaced: bool,
}

pub fn is_number(text: &str) -> bool {
    text.trim_start_matches(['-', '+']).starts_with(|first: char| first.is_ascii_digit())
}

pub fn is_grouped(text: &str) -> bool {
    let mut groups = text.trim_start_matches('-').split(',');
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    text.contains(',')
        && groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && is_digits(first))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// The strongest separator on the line parts its cells, outside quotes.
fn split(line: &str) -> Vec<String> {
    let outside: String = line.split('"').step_by(2).collect();
    let separator = SEPARATORS.into_iter().find(|&separator| outside.contains(separator));
    let (mut cells, mut is_quoted) = (vec![String::new()], false);
    for character in line.chars() {
        match cells.last_mut() {
            _ if character == '"' => is_quoted = !is_quoted,
            Some(cell) if is_quoted || character != separator.unwrap_or(' ') => {
                cell.push(character)
            }
            _ => cells.push(String::new()),
        }
    }
    let cells = cells.iter().map(|cell| cell.trim().trim_matches('\'').to_owned());
    cells.filter(|cell| separator.is_some() || !cell.is_empty()).collect()
}

/// A spreadsheet's `#N/A` is no comment, and has to be reported.
fn without_comment(line: &str) -> &str {
    let is_error = |rest: &str| {
        ["#N/A", "#DIV/0!", "#NUM!", "#REF!", "#VALUE!", "#NAME?"]
            .iter()
            .any(|error| rest.starts_with(error))
    };
    let comment = line.match_indices('#').find(|&(at, _)| !is_error(&line[at..]));
    if line.starts_with("```") { "" } else { comment.map_or(line, |(at, _)| &line[..at]) }
}

pub fn rows(text: &str) -> Result<Vec<Row>> {
    let (mut rows, mut count) = (Vec::new(), 0);
    for (line, content) in (1..).zip(text.lines()) {
        let content = without_comment(content).trim_matches(' ');
        // As pasted from a program: `a = {1, 2, 3};`
        let assigned = content
            .split_once('=')
            .map(|(_, list)| list.trim())
            .filter(|list| list.starts_with(['[', '{']));
        let bare = assigned
            .unwrap_or(content)
            .trim_end_matches(';')
            .trim_matches(['[', ']', '(', ')', '{', '}', ' '])
            .trim_end_matches(['.', '…', ' ']);
        count += bare.split([',', ';', '\t', ' ']).filter(|cell| !cell.is_empty()).count();
        if count > 4 * MOST_VALUES {
            return Err(too_many());
        }
        if bare.contains(", ")
            && let Some(grouped) = bare
                .split_whitespace()
                .map(|word| word.trim_end_matches(','))
                .find(|word| is_grouped(word))
        {
            return Err(thousands(line, grouped));
        }
        if content.contains("[[") {
            return Err(Fault::Line(line, Flaw::NestedList));
        }
        let mut cells = split(bare);
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        if !cells.is_empty() && !content.starts_with("sep=") {
            rows.push(Row {
                line,
                cells,
                is_spaced: !bare.contains(SEPARATORS),
                is_listed: content.contains(['[', '{']) || content.ends_with(','),
            });
        }
    }
    // Spreadsheets add empty columns at the left.
    let margin = rows
        .iter()
        .map(|row| row.cells.iter().take_while(|cell| cell.is_empty()).count())
        .min()
        .unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin)));
    Ok(rows)
}

pub fn too_many() -> Fault {
    Fault::ManyValues { most: MOST_VALUES }
}

pub fn thousands(line: usize, text: &str) -> Fault {
    Fault::Line(line, Flaw::Thousands(text.into()))
}
