//! Rows without a header: tells a list from columns, a table or a triangle.

use std::collections::HashSet;

use super::Layout;
use super::fault::{Fault, Flaw, Result};
use super::headed::{columns, is_value_name, under_headings};
use super::numbers::{self, is_grouped, is_number};
use super::placed::{Entry, Placed, along};
use super::rows::{Ending, Row};
use crate::guess::values::{Reading, plain_names};

/// With fewer rows, a table cannot be told from a list that was wrapped.
const LEAST_ROWS: usize = 3;
/// Such a word above the numbers is an answer and no title, and dropping it would shift every index.
const ANSWERS: [&str; 7] = ["impossible", "no", "yes", "none", "null", "nan", "inf"];

/// Indices count from `first`. `asked` overrides the choice.
pub fn place<'a>(rows: &'a [Row], first: i64, asked: Option<Layout>) -> Result<Placed<'a>> {
    let body = without_titles(rows)?;
    if asked.is_none()
        && let Some(placed) = with_indices(body)?
    {
        return Ok(placed);
    }
    let counted = |entries, variables, reading| Placed {
        entries,
        names: plain_names(variables),
        reading,
        is_counted: true,
    };
    Ok(match asked.map_or_else(|| likeliest(body), Ok)? {
        Layout::List => {
            let is_plain = body.len() == 1 || body.iter().all(|row| row.cells.len() == 1);
            counted(list(body, first)?, 1, (!is_plain).then_some(Reading::List { first }))
        }
        Layout::Table => counted(table(body, first), 2, Some(Reading::Table { first })),
        Layout::Triangle => counted(triangle(body, first)?, 2, Some(Reading::Triangle { first })),
    })
}

fn without_titles<'a, 'b>(rows: &'a [Row<'b>]) -> Result<&'a [Row<'b>]> {
    let starts_with_number = |row: &Row| {
        let is_sentence = row.cells.len() == 1
            && row.cells[0].contains(' ')
            && row.cells[0].contains(char::is_alphabetic);
        is_number(&row.cells[0]) && !is_sentence || row.cells[0].starts_with('#')
    };
    let is_only =
        |row: &Row, is_such: fn(&str) -> bool| row.cells.len() == 1 && is_such(&row.cells[0]);
    let is_named = rows.first().is_some_and(|row| is_only(row, is_value_name));
    let Some(start) = rows.iter().position(starts_with_number) else {
        return Ok(&rows[usize::from(is_named)..]);
    };
    // A word that comes again among the values is one of them.
    let is_value =
        |row: &&Row| rows[start..].iter().any(|later| later.cells.contains(&row.cells[0]));
    let start = start - rows[..start].iter().rev().take(100).take_while(is_value).count();
    match rows[..start].last() {
        Some(row) if is_only(row, |word| ANSWERS.contains(&word.to_lowercase().as_str())) => {
            Err(Fault::Line(row.line, Flaw::WordAmongNumbers(row.cells[0].clone())))
        }
        _ => Ok(&rows[start..]),
    }
}

/// The numbers of the cells, if they rise or fall in equal steps.
fn progression<'a>(cells: impl Iterator<Item = &'a String>) -> Option<Vec<i64>> {
    let numbers: Vec<i64> =
        cells.map(|cell| numbers::index(cell, 0).ok()).collect::<Option<_>>()?;
    let step = numbers.get(1)? - numbers[0];
    (step != 0 && numbers.windows(2).all(|pair| pair[1] - pair[0] == step)).then_some(numbers)
}

/// If the first columns, or the first row and column, can only be indices.
fn with_indices<'a>(body: &'a [Row]) -> Result<Option<Placed<'a>>> {
    let [head, rest @ ..] = body else { return Ok(None) };
    let width = body.iter().map(|row| row.cells.len()).fold(0, usize::max);
    let side = |rows: &[Row]| progression(rows.iter().map(|row| &row.cells[0]));
    let placed = |entries, variables, reading| {
        Ok(Some(Placed {
            entries,
            names: plain_names(variables),
            reading: Some(reading),
            is_counted: false,
        }))
    };

    let is_counting =
        |indices: Vec<i64>| indices[1] == indices[0] + 1 || indices.len() > LEAST_ROWS;
    if width == 2 && side(body).is_some_and(is_counting) && head.ending != Ending::Unbalanced {
        return placed(columns(body, &[0], 1, 2)?, 1, Reading::Columns(1));
    }
    let is_even =
        |rows: &[Row]| rows.len() >= LEAST_ROWS && rows.iter().all(|row| row.cells.len() == width);
    if (3..=4).contains(&width) && is_even(body) && are_indices(body, width - 1) {
        return placed(
            columns(body, &[0, 1, 2][..width - 1], width - 1, width)?,
            width - 1,
            Reading::Columns(width - 1),
        );
    }
    if head.cells.len() + 1 == width
        && is_even(rest)
        && side(rest).is_some()
        && let Some(top) = progression(head.cells.iter())
    {
        return placed(under_headings(&top, rest)?, 2, Reading::Headed);
    }
    Ok(None)
}

/// Whether each of the first columns repeats its numbers, while no two rows agree in all of them.
fn are_indices(body: &[Row], count: usize) -> bool {
    let distinct = |columns: std::ops::Range<usize>| {
        body.iter().map(|row| &row.cells[columns.clone()]).collect::<HashSet<_>>().len()
    };
    (0..count).all(|column| 2 * distinct(column..column + 1) <= body.len())
        && distinct(0..count) == body.len()
}

fn likeliest(body: &[Row]) -> Result<Layout> {
    let lengths: Vec<usize> = body.iter().map(|row| row.cells.len()).collect();
    let changes_by = |change: isize| {
        lengths.windows(2).all(|pair| pair[0].checked_add_signed(change) == Some(pair[1]))
    };
    let all_end = |ending| body.iter().all(|row| row.ending == ending);
    // Then the rows are pieces of one list, whose last piece ends otherwise.
    let is_wrapped =
        !(all_end(Ending::Plain) || all_end(Ending::Separator) || all_end(Ending::Bracketed));
    Ok(match lengths[..] {
        [_, _, _, _, ..] if changes_by(1) => Layout::Triangle,
        _ if is_wrapped || lengths.len() < 2 || lengths.iter().all(|&length| length == 1) => {
            Layout::List
        }
        [_, _, _] if changes_by(1) => Layout::Triangle,
        _ if all_end(Ending::Bracketed) => Layout::Table,
        [_, _, _, ..] if changes_by(0) || changes_by(-1) => Layout::Table,
        [width, _] if changes_by(0) && all_end(Ending::Plain) => {
            return Err(Fault::ListOrTable { rows: 2, width });
        }
        _ => Layout::List,
    })
}

/// Whether all rows are equally long but the last, which is unfinished or ends otherwise.
pub fn may_be_table(rows: &[Row]) -> bool {
    let Ok([full @ .., last]) = without_titles(rows) else { return false };
    full.len() + 1 >= LEAST_ROWS
        && full.iter().all(|row| row.cells.len() == full[0].cells.len())
        && (LEAST_ROWS.max(last.cells.len())) <= full[0].cells.len()
}

fn list<'a>(body: &'a [Row], first: i64) -> Result<Vec<Entry<'a>>> {
    let is_one_a_line = body.iter().filter(|row| row.cells.len() == 1).count() > 1;
    let mut entries = Vec::new();
    for row in body {
        if is_one_a_line && is_grouped(&row.cells.join(",")) {
            return Err(Fault::Line(row.line, Flaw::Thousands(row.cells.join(","))));
        }
        for cell in &row.cells {
            // An empty cell is a gap. Commas and spaces may both part numbers, but not words.
            let items = if is_number(cell) {
                cell.split_whitespace().collect()
            } else {
                vec![cell.as_str()]
            };
            for text in items {
                entries.push(Entry {
                    line: row.line,
                    at: [first + entries.len() as i64, 0, 0],
                    text,
                });
            }
        }
    }
    Ok(entries)
}

fn table<'a>(body: &'a [Row], first: i64) -> Vec<Entry<'a>> {
    let rows = (first..).zip(body);
    rows.flat_map(|(n, row)| along(row, &row.cells, move |place| [n, first + place as i64, 0]))
        .collect()
}

/// A list is cut into rows of 1, 2, 3 … values, as the OEIS writes triangles.
fn triangle<'a>(body: &'a [Row], first: i64) -> Result<Vec<Entry<'a>>> {
    let misfit = body.windows(2).find(|pair| pair[1].cells.len() != pair[0].cells.len() + 1);
    let is_list = body.len() == 1
        || body[1..].iter().all(|row| row.cells.len() == 1)
        || body.first().is_some_and(|row| row.ending == Ending::Separator);
    match misfit {
        None if body.len() > 1 => Ok(table(body, first)),
        Some(pair) if !is_list => Err(Fault::Line(pair[1].line, Flaw::NotTriangle)),
        _ => {
            let mut entries = list(body, first)?;
            let cells =
                (0..).flat_map(|row| (0..=row).map(move |col| [first + row, first + col, 0]));
            entries.iter_mut().zip(cells).for_each(|(entry, at)| entry.at = at);
            Ok(entries)
        }
    }
}
