//! Tells a list from columns or a grid, and gives each value its indices.

use super::fault::{Fault, Flaw, Result};
use super::rows::{Row, is_grouped, is_number, thousands};
use crate::input::try_parse_integer;

/// A value as written, with its line and its indices.
pub type Entry<'a> = (usize, [i64; 2], &'a str);

fn index(row: &Row, column: usize) -> Result<i64> {
    let text = row.cells.get(column).map_or("", String::as_str);
    try_parse_integer(text.strip_suffix(".0").or(text.strip_suffix(".00")).unwrap_or(text))
        .map_err(|fault| Fault::Line(row.line, Flaw::Index(fault)))
}

fn grid<'a>(header: &Row, body: &'a [Row]) -> Result<Vec<Entry<'a>>> {
    let top: Vec<i64> =
        (1..header.cells.len()).map(|column| index(header, column)).collect::<Result<_>>()?;
    if header.cells[0].eq_ignore_ascii_case("m\\n") {
        return Err(Fault::Line(header.line, Flaw::SwappedCorner));
    }
    // Rows that only grow, as in a triangle, lack their last cells. Other short rows may lack any.
    if !body.is_sorted_by_key(|row| row.cells.len())
        && let Some(row) =
            body.iter().find(|row| row.is_spaced && row.cells.len() < header.cells.len())
    {
        return Err(Fault::Line(row.line, Flaw::HiddenEmptyCells));
    }
    let mut entries = Vec::new();
    for row in body {
        if row.cells.len() > header.cells.len() {
            return Err(Fault::Line(row.line, Flaw::MoreThanHeadings));
        }
        let n = index(row, 0)?;
        entries.extend(
            top.iter().zip(&row.cells[1..]).map(|(&m, cell)| (row.line, [n, m], cell.as_str())),
        );
    }
    Ok(entries)
}

/// Rows of `width` cells, with the indices and then the value in the columns `picked`.
fn columns<'a>(body: &'a [Row], width: usize, picked: &[usize]) -> Result<(Vec<Entry<'a>>, usize)> {
    let (indices, value) = (&picked[..picked.len() - 1], picked[picked.len() - 1]);
    let entry = |row: &'a Row| {
        if row.cells.len() > width {
            return Err(Fault::Line(row.line, Flaw::MoreThanColumns));
        }
        let at =
            [index(row, indices[0])?, indices.get(1).map_or(Ok(0), |&column| index(row, column))?];
        Ok((row.line, at, row.cells.get(value).map_or("", String::as_str)))
    };
    Ok((body.iter().map(entry).collect::<Result<_>>()?, indices.len()))
}

/// The columns `n`, `m` if there is one, and `value`, in whatever order and company.
fn named_columns(header: &Row) -> Option<Vec<usize>> {
    let find = |name: &str| header.cells.iter().position(|cell| cell.eq_ignore_ascii_case(name));
    let (n, value) = (find("n")?, find("value")?);
    match find("m") {
        // Between the two stands a second index by another name.
        None if (n, value) == (0, 2) => None,
        m => Some([n].into_iter().chain(m).chain([value]).collect()),
    }
}

fn list(body: &[Row], first: i64) -> Result<Vec<Entry<'_>>> {
    let single = body.iter().filter(|row| row.cells.len() == 1).count();
    if let Some(row) = body.iter().find(|row| single > 1 && is_grouped(&row.cells.join(","))) {
        return Err(thousands(row.line, &row.cells.join(",")));
    }
    let items = body.iter().flat_map(|row| row.cells.iter().map(|cell| (row.line, cell.as_str())));
    let items = items.flat_map(|(line, cell)| {
        cell.split(' ')
            .filter(move |item| !item.is_empty() || cell.is_empty())
            .map(move |item| (line, item))
    });
    Ok((first..).zip(items).map(|(n, (line, item))| (line, [n, 0], item)).collect())
}

/// The entries, and how many indices the text gave each.
pub fn layout(rows: &[Row], first: i64) -> Result<(Vec<Entry<'_>>, usize)> {
    let is_header = |row: &Row| {
        row.cells.len() > 1
            && !is_number(&row.cells[0])
            && row.cells[1..].iter().all(|cell| is_number(cell))
    };
    if let Some((at, picked)) =
        rows.iter().enumerate().find_map(|(at, row)| Some((at, named_columns(row)?)))
    {
        return columns(&rows[at + 1..], rows[at].cells.len(), &picked);
    }
    if let Some(at) = rows.iter().position(|row| is_header(row) && row.cells[0].contains('\\')) {
        return Ok((grid(&rows[at], &rows[at + 1..])?, 2));
    }
    // Titles and column names come before the first row that starts with a number.
    let start = rows.iter().position(|row| {
        is_number(&row.cells[0])
            && !(row.cells.len() == 1
                && row.cells[0].contains(char::is_alphabetic)
                && row.cells[0].contains(' '))
    });
    let is_only = |row: &Row, words: &[&str]| {
        row.cells.len() == 1 && words.contains(&row.cells[0].to_lowercase().as_str())
    };
    let named = rows.first().is_some_and(|row| is_only(row, &["value", "values", "answer"]));
    let (above, body) = rows.split_at(start.unwrap_or(named.into()));
    // Such a word is an answer and no title, and dropping it would shift every index.
    if let Some(row) = above
        .last()
        .filter(|row| is_only(row, &["impossible", "no", "yes", "none", "null", "nan", "inf"]))
    {
        return Err(Fault::Line(row.line, Flaw::WordAmongNumbers(row.cells[0].clone())));
    }
    let width = body.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let names = above.last().map_or(0, |row| row.cells.len());
    let is_even =
        body.len() > 1 && body.iter().all(|row| row.cells.len() == width && !row.is_listed);
    let counts = |column: usize| {
        body.windows(2)
            .all(|pair| index(&pair[0], column).is_ok_and(|n| index(&pair[1], column) == Ok(n + 1)))
    };
    match above.last() {
        Some(header) if is_header(header) && width <= names => Ok((grid(header, body)?, 2)),
        Some(header)
            if above.len() == 1
                && header.cells.iter().skip(1).filter(|cell| is_number(cell)).count() > 2 =>
        {
            Err(Fault::Line(header.line, Flaw::NotWhole(header.cells[0].clone())))
        }
        Some(_)
            if (2..=3).contains(&names)
                && body.len() > 1
                && width >= names
                && (width == names || counts(0)) =>
        {
            columns(body, names, &[0, 1, 2][..names])
        }
        _ if width == 2 && body.len() > 1 && counts(0) => columns(body, 2, &[0, 1]),
        _ if !is_even || width == 1 => Ok((list(body, first)?, 0)),
        _ if width == 3
            && body.len() > 3
            && (0..2).all(|column| {
                2 * body
                    .iter()
                    .map(|row| &row.cells[column])
                    .collect::<std::collections::HashSet<_>>()
                    .len()
                    <= body.len()
            }) =>
        {
            columns(body, 3, &[0, 1, 2])
        }
        _ => Err(Fault::ListOrTable { rows: body.len(), width }),
    }
}
