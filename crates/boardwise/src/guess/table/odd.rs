//! The few cells most likely to hold a wrong value.
//!
//! A wrong value seldom lies on a piece that fits its surroundings. This only proposes cells; the
//! caller fits the table anew without each. It costs O(cells · pieces), and is tested by
//! `one_wrong_value_is_pointed_out`.

use super::grid::Table;
use super::piece::Piece;

/// Of each kind: lonely cells, and dents.
const MOST_TRIED: usize = 5;
/// A cell's surroundings reach this many rows and columns from it.
const SURROUNDINGS: [i64; 2] = [2, 2];
const LONELY_PERCENT: usize = 45;
/// Of the four cells beside a dent, one piece fits at least this many.
const DENT_NEIGHBOURS: usize = 3;

pub fn cells(table: &Table, pieces: &[Piece]) -> Vec<usize> {
    let mut odd = lonely(table, pieces);
    let dents: Vec<usize> = (0..table.cells.len())
        .filter(|cell| !odd.contains(cell) && is_dent(table, pieces, *cell))
        .collect();
    if dents.len() <= MOST_TRIED {
        odd.extend(dents);
    }
    odd
}

/// Cells that no piece fits together with much of their surroundings, the loneliest first.
fn lonely(table: &Table, pieces: &[Piece]) -> Vec<usize> {
    let company: Vec<usize> =
        (0..table.cells.len()).map(|cell| company_percent(table, pieces, cell)).collect();
    let mut lonely: Vec<usize> =
        (0..company.len()).filter(|&cell| company[cell] < LONELY_PERCENT).collect();
    lonely.sort_by_key(|&cell| company[cell]);
    // Where many are odd, no single one is to blame.
    if lonely.get(MOST_TRIED).is_some_and(|&cell| company[cell] == company[lonely[0]]) {
        return Vec::new();
    }
    lonely.truncate(MOST_TRIED);
    lonely
}

/// The largest share of its surroundings that a piece fits together with the cell.
fn company_percent(table: &Table, pieces: &[Piece], cell: usize) -> usize {
    let near = around(table, cell, SURROUNDINGS);
    let through = pieces.iter().filter(|piece| piece.fits(cell));
    100 * most_fitted(through, &near) / near.len().max(1)
}

/// Whether a piece that misses the cell fits most of those beside it, and more than any other does.
fn is_dent(table: &Table, pieces: &[Piece], cell: usize) -> bool {
    let beside = [around(table, cell, [0, 1]), around(table, cell, [1, 0])].concat();
    let by_missing = most_fitted(pieces.iter().filter(|piece| !piece.fits(cell)), &beside);
    by_missing >= DENT_NEIGHBOURS
        && by_missing > most_fitted(pieces.iter().filter(|piece| piece.fits(cell)), &beside)
}

/// The most of these cells that one piece fits; 0 without a piece.
fn most_fitted<'a>(pieces: impl Iterator<Item = &'a Piece>, cells: &[usize]) -> usize {
    pieces.map(|piece| cells.iter().filter(|&&cell| piece.fits(cell)).count()).max().unwrap_or(0)
}

/// The other cells within this many rows and columns.
fn around(table: &Table, cell: usize, reach: [i64; 2]) -> Vec<usize> {
    let [n, m] = table.cells[cell].at;
    let mut near = Vec::new();
    for row in n - reach[0]..=n + reach[0] {
        for col in m - reach[1]..=m + reach[1] {
            if let Ok(other) = table.cells.binary_search_by_key(&[row, col], |other| other.at)
                && other != cell
            {
                near.push(other);
            }
        }
    }
    near
}
