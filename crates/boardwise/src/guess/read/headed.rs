//! Values that come with their indices: after labels, in named columns, or in a grid with headings.

use std::collections::HashSet;

use super::fault::{Fault, Flaw, Result};
use super::numbers::{self, is_number};
use super::placed::{Entry, Placed, along};
use super::rows::{Ending, Row};
use crate::guess::values::{Reading, plain_names};

const MOST_INDICES: usize = 3;
const VALUE_NAMES: [&str; 5] = ["value", "values", "answer", "ans", "result"];

/// `None` if the text has none of these forms.
/// `column` may name the one that holds the value.
pub fn place<'a>(
    rows: &'a [Row],
    offset: Option<i64>,
    column: Option<&str>,
) -> Result<Option<Placed<'a>>> {
    if let Some(start) = rows.iter().position(|row| !row.label.is_empty()) {
        return labelled(&rows[start..], offset).map(Some);
    }
    if let Some(placed) = two_rows(rows)? {
        return Ok(Some(placed));
    }
    let first_numeric = rows.iter().position(|row| {
        is_number(heading(&row.cells[0])) && !is_all_headings(row) && row.cells.len() > 1
    });
    let above = &rows[..first_numeric.unwrap_or(rows.len())];
    let names_value = |row: &Row| {
        row.cells.len() > 1
            && row.cells.iter().any(|cell| is_value_name(cell))
            && !(row.is_spaced && row.cells.len() > MOST_INDICES + 1)
    };
    let named = above.iter().rposition(names_value);
    if let Some(place) = above.iter().rposition(|row| {
        row.cells[0].contains('\\') && row.cells.len() > 1 && is_number(heading(&row.cells[1]))
            || named.is_none() && is_grid_header(row)
    }) {
        // A list whose first word is a mistake looks like a header with nothing under it.
        if place + 1 < rows.len() || rows[place].cells[0].contains('\\') {
            return grid(&rows[place], &rows[place + 1..], offset).map(Some);
        }
    }
    let Some(place) = named.or(first_numeric.and_then(|first| first.checked_sub(1))) else {
        return Ok(None);
    };
    let (header, body) = (&rows[place], &rows[place + 1..]);
    match pick_columns(header, body) {
        Some((indices, usual)) => {
            let is_chosen =
                |own: &usize| !indices.contains(own) && column == Some(&header.cells[*own]);
            let value = (0..header.cells.len()).find(is_chosen).unwrap_or(usual);
            let name = |&column: &usize| header.cells[column].clone();
            let entries = columns(body, &indices, value, header.cells.len())?;
            let unused =
                (0..header.cells.len()).filter(|own| *own != value && !indices.contains(own));
            let unused = unused.map(|own| name(&own)).collect();
            let indices: Vec<String> = indices.iter().map(name).collect();
            let names = usable(indices.clone());
            let reading = Some(Reading::Named { indices, value: name(&value), unused });
            Ok(Some(Placed { entries, names, reading, is_counted: false }))
        }
        None => Ok(None),
    }
}

/// A row of indices and a row of their values, each after its name.
fn two_rows<'a>(rows: &'a [Row]) -> Result<Option<Placed<'a>>> {
    let [.., top, bottom] = rows else { return Ok(None) };
    let is_named = |row: &Row| !is_number(&row.cells[0]) && row.cells.len() > MOST_INDICES + 1;
    let is_pair = is_named(top)
        && is_named(bottom)
        && top.cells[1..].iter().all(|cell| is_number(cell))
        && rows[..rows.len() - 2].iter().all(|row| !row.cells.iter().any(|cell| is_number(cell)));
    if !is_pair {
        return Ok(None);
    } else if bottom.cells.len() > top.cells.len() {
        return Err(Fault::Line(bottom.line, Flaw::MoreThanHeadings));
    }
    let indices: Vec<i64> =
        top.cells[1..].iter().map(|cell| numbers::index(cell, top.line)).collect::<Result<_>>()?;
    let entries = along(bottom, &bottom.cells[1..], |place| [indices[place], 0, 0]).collect();
    let names = usable(vec![top.cells[0].clone()]);
    Ok(Some(Placed { entries, names, reading: Some(Reading::TwoRows), is_counted: false }))
}

/// The 3 of `m=3`.
fn heading(cell: &str) -> &str {
    cell.split_once('=').map_or(cell, |(_, index)| index.trim())
}

pub fn is_value_name(text: &str) -> bool {
    VALUE_NAMES.contains(&text.to_lowercase().as_str())
}

/// The user's names, if they are short, different, and made of letters and digits.
fn usable(names: Vec<String>) -> Vec<String> {
    let is_name = |name: &String| {
        name.starts_with(char::is_alphabetic)
            && name.chars().count() <= 12
            && name.chars().all(|own| own.is_alphanumeric() || own == '_')
    };
    let are_distinct = (1..names.len()).all(|place| !names[..place].contains(&names[place]));
    if names.iter().all(is_name) && are_distinct { names } else { plain_names(names.len()) }
}

/// As in `m=1 m=2 m=3`, which has no corner.
fn is_all_headings(row: &Row) -> bool {
    row.cells.len() > 2
        && row.cells.iter().all(|cell| cell.contains('=') && is_number(heading(cell)))
}

/// A corner, and then mostly numbers.
fn is_grid_header(row: &Row) -> bool {
    let headings = &row.cells[1..];
    let numbers = headings.iter().filter(|cell| is_number(heading(cell))).count();
    let is_title = row.is_spaced && headings.len() < 2;
    !is_number(&row.cells[0]) && 4 * numbers >= 3 * headings.len() && numbers > 0 && !is_title
}

/// The columns of the indices and of the value, if the row names the columns below it.
fn pick_columns(header: &Row, body: &[Row]) -> Option<(Vec<usize>, usize)> {
    let width = header.cells.len();
    let named = |name: &str| header.cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    let value = header.cells.iter().position(|cell| is_value_name(cell));
    let usual: Vec<usize> = ["n", "m", "k"].into_iter().filter_map(named).collect();
    let holds_numbers = |&column: &usize| {
        body.first().is_none_or(|row| row.cells.get(column).is_some_and(|cell| is_number(cell)))
    };
    match value {
        Some(value) if !usual.is_empty() && (usual.len() >= value || value > MOST_INDICES) => {
            Some((usual, value))
        }
        Some(value) => {
            let before: Vec<usize> = (0..value).filter(holds_numbers).collect();
            (1..=MOST_INDICES).contains(&before.len()).then_some((before, value))
        }
        None => {
            let widest = body.iter().map(|row| row.cells.len()).max()?;
            let fits = (width >= 2 && (width <= MOST_INDICES + 1 || !header.is_spaced))
                && body.len() > 1
                && (widest == width || widest > width && !header.is_spaced);
            // A title of as many words is told by the indices, which differ from row to row.
            let is_title = header.is_spaced
                && width > 2
                && usual.first() != Some(&0)
                && header.cells[..width - 1].iter().any(|name| name.chars().count() > 4);
            // The indices are the fewest columns that tell the rows apart, and the value is the next.
            let tells_apart = |&count: &usize| {
                let mut seen = HashSet::new();
                body.iter().all(|row| seen.insert(row.cells.get(..count)))
            };
            let count = (1..width - 1).find(tells_apart).unwrap_or(width - 1);
            (fits && !is_title && count <= MOST_INDICES).then(|| ((0..count).collect(), count))
        }
    }
}

pub fn columns<'a>(
    body: &'a [Row],
    indices: &[usize],
    value: usize,
    width: usize,
) -> Result<Vec<Entry<'a>>> {
    let entry = |row: &'a Row| {
        if row.cells.len() > width {
            return Err(Fault::Line(row.line, Flaw::MoreThanColumns));
        }
        let cell = |column: usize| row.cells.get(column).map_or("", String::as_str);
        let mut at = [0; MOST_INDICES];
        for (index, &column) in at.iter_mut().zip(indices) {
            *index = numbers::index(cell(column), row.line)?;
        }
        Ok(Entry { line: row.line, at, text: cell(value) })
    };
    body.iter().map(entry).collect()
}

fn labelled<'a>(body: &'a [Row], offset: Option<i64>) -> Result<Placed<'a>> {
    let count = body[0].label.len();
    let has_rows = body.iter().any(|row| row.cells.len() > 1);
    // Rows that count from 0 most likely have columns that do too.
    let first = offset.unwrap_or(if body[0].label[0] == "0" { 0 } else { 1 });
    let mut entries = Vec::new();
    for row in body {
        if count + usize::from(has_rows) > MOST_INDICES {
            return Err(Fault::Line(row.line, Flaw::ManyIndices));
        } else if row.label.len() != count {
            return Err(Fault::Line(row.line, Flaw::IndexCount));
        }
        let mut at = [0; MOST_INDICES];
        for (index, text) in at.iter_mut().zip(&row.label) {
            *index = numbers::index(text, row.line)?;
        }
        entries.extend(along(row, &row.cells, |place| {
            let mut own = at;
            if has_rows {
                own[count] = first + place as i64;
            }
            own
        }));
    }
    let reading = has_rows.then_some(Reading::CountedColumns { first });
    Ok(Placed {
        entries,
        names: plain_names(count + usize::from(has_rows)),
        reading,
        is_counted: has_rows,
    })
}

fn grid<'a>(header: &Row, body: &'a [Row], offset: Option<i64>) -> Result<Placed<'a>> {
    let corner = &header.cells[0];
    if corner.eq_ignore_ascii_case("m\\n") {
        return Err(Fault::Line(header.line, Flaw::SwappedCorner));
    }
    let names = match corner.split_once('\\') {
        Some((side, top)) => {
            usable(vec![side.trim().into(), top.trim_start_matches('\\').trim().into()])
        }
        None => plain_names(2),
    };
    let index = |(column, text): (usize, &String)| {
        numbers::index(heading(text), header.line)
            .map_err(|_| Fault::Line(header.line, Flaw::Heading { column, text: text.clone() }))
    };
    let top: Vec<i64> = (1..)
        .zip(&header.cells)
        .skip(usize::from(!is_all_headings(header)))
        .map(index)
        .collect::<Result<_>>()?;

    // A last column that is empty leaves a separator behind.
    if body.len() > 1
        && body.iter().all(|row| {
            row.cells.len() == top.len()
                && (row.ending != Ending::Separator || header.ending == Ending::Separator)
        })
    {
        let first = offset.unwrap_or(1);
        let top = &top;
        let entries = (first..)
            .zip(body)
            .flat_map(|(n, row)| along(row, &row.cells, move |place| [n, top[place], 0]))
            .collect();
        return Ok(Placed {
            entries,
            names,
            reading: Some(Reading::CountedRows { first }),
            is_counted: true,
        });
    }
    Ok(Placed { entries: under_headings(&top, body)?, names, reading: None, is_counted: false })
}

/// Rows that each start with their index.
pub fn under_headings<'a>(top: &[i64], body: &'a [Row]) -> Result<Vec<Entry<'a>>> {
    // Rows that only grow, as in a triangle, lack their last cells. Other short rows may lack any.
    let only_grow = body.is_sorted_by_key(|row| row.cells.len());
    let mut entries = Vec::new();
    for row in body {
        let cells = &row.cells[1..];
        if cells.len() > top.len() {
            return Err(Fault::Line(row.line, Flaw::MoreThanHeadings));
        } else if cells.len() < top.len() && row.is_spaced && !only_grow {
            return Err(Fault::Line(row.line, Flaw::HiddenEmptyCells));
        }
        let n = numbers::index(heading(&row.cells[0]), row.line)?;
        entries.extend(along(row, cells, |place| [n, top[place], 0]));
    }
    Ok(entries)
}
