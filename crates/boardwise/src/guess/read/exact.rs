//! The CSV that `table` prints. Its cells are a program's answers, so nothing in them is tidied,
//! cut or taken for a comment.

use super::cell;
use super::numbers::is_number;
use super::rows::{Ending, Row};

/// `None` unless it has one of the three headers, and whole rows with their indices under it.
pub fn rows(text: &str) -> Option<Vec<Row<'static>>> {
    let header = text.lines().next()?;
    let indices = match header {
        "n,m,k,value" => 3,
        _ if header == "n,value" || header.starts_with("n\\m,") => 1,
        _ => return None,
    };
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    let mut rows: Vec<Row> = Vec::new();
    for record in reader.records().take(super::MOST_VALUES + 2) {
        let record = record.ok()?;
        let mut cells: Vec<String> = record.iter().map(|own| cell::read(own.trim())).collect();
        let is_noted = |own: &String| {
            own.split_once('#').is_some_and(|(value, _)| value.trim().parse::<i128>().is_ok())
        };
        if !rows.is_empty() && !cells[..indices].iter().all(|own| is_number(own))
            || cells.iter().any(is_noted)
        {
            return None;
        }
        // As in any other text, a row that ends in empty cells says so.
        let ending = if cells.last()?.is_empty() { Ending::Separator } else { Ending::Plain };
        while cells.pop_if(|own| own.is_empty()).is_some() {}
        let line = record.position()?.line() as usize;
        rows.push(Row { line, label: Vec::new(), cells, ending, is_spaced: false });
    }
    Some(rows)
}
