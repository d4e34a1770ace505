//! The symmetries of a set of cells. Every piece attacks alike under all of them.
//!
//! A symmetry keeps the rectangle around the cells, so there are at most eight to try, each with
//! every slide on a torus. A try is a binary search for each cell, and stops at the first miss.
//!
//! Tested by `every_answer_agrees_with_the_plain_mex`, which takes a mex over the openings.

use crate::board::{Cell, Size};

// A way to lay a rectangle is a set of these three bits. The flips come first.
pub const FLIP_COLS: usize = 1;
pub const FLIP_ROWS: usize = 2;
pub const TRANSPOSE: usize = 4;
pub const HALF_TURN: usize = FLIP_COLS | FLIP_ROWS;

/// How many ways keep a rectangle's shape. They are the lowest.
pub const FLIPS: usize = 4;
/// How many ways there are.
pub const WAYS: usize = 8;

/// Where a cell goes when its rectangle is laid this way.
pub fn turn(cell: Cell, size: Size, way: usize) -> Cell {
    let col = if way & FLIP_COLS == 0 { cell.col } else { size.cols - 1 - cell.col };
    let row = if way & FLIP_ROWS == 0 { cell.row } else { size.rows - 1 - cell.row };
    if way & TRANSPOSE == 0 { Cell { row, col } } else { Cell { row: col, col: row } }
}

/// The smallest rectangle around the cells, and the cells measured from its corner.
pub fn boxed(cells: &[Cell]) -> (Size, Vec<Cell>) {
    let extent = |axis: fn(&Cell) -> u64| {
        let lines = cells.iter().map(axis);
        // A finished game has no cells, and gets a rectangle of one.
        lines.clone().min().zip(lines.max()).unwrap_or((0, 0))
    };
    let (bottom, top) = extent(|cell| cell.row);
    let (left, right) = extent(|cell| cell.col);
    let moved = cells.iter().map(|cell| Cell { row: cell.row - bottom, col: cell.col - left });
    (Size { rows: top - bottom + 1, cols: right - left + 1 }, moved.collect())
}

/// Each symmetry of the sorted `cells`, as the index of each cell's image. The identity is first.
pub fn of(cells: &[Cell], torus: Option<Size>) -> Vec<Vec<usize>> {
    debug_assert!(cells.is_sorted());
    let (size, cells) = match torus {
        Some(size) => (size, cells.to_vec()),
        None => boxed(cells),
    };
    let Some(&first) = cells.first() else { return vec![Vec::new()] };
    let ways = if size.rows == size.cols { WAYS } else { FLIPS };
    let mut found = Vec::new();
    for way in 0..ways {
        let start = turn(first, size, way);
        // On a torus the first cell may also be slid onto any other.
        let targets = if torus.is_some() { &cells[..] } else { std::slice::from_ref(&start) };
        for &target in targets {
            let index_of_image = |&cell: &Cell| {
                let image = slide(turn(cell, size, way), size, start, target);
                cells.binary_search(&image).ok()
            };
            if let Some(images) = cells.iter().map(index_of_image).collect() {
                found.push(images);
            }
        }
    }
    found
}

/// Where a cell goes in the slide round a torus that takes `from` to `to`.
pub fn slide(cell: Cell, size: Size, from: Cell, to: Cell) -> Cell {
    Cell {
        row: (cell.row + to.row + size.rows - from.row) % size.rows,
        col: (cell.col + to.col + size.cols - from.col) % size.cols,
    }
}
