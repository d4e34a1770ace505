//! Candidate formulas for parts of a table: quasi-polynomials that fit small windows.
//!
//! A region's formula shows in any window that lies inside it and is large enough. So squares are
//! spread over the table, and strips run along the first lines, where exceptions live. This is a
//! heuristic, but a piece is compared with every cell before it is used.
//!
//! It costs up to 64 exact fits in each of 193 windows, whatever the size of the table. Tested by
//! `tables_come_back_from_their_values` and `small_tables_are_written_as_a_person_would`.

use super::grid::{Table, Window};
use super::piece::Piece;
use super::stock;
use crate::Budget;
use crate::budget::{Stage, Stop};
use crate::formula::Expr;
use crate::guess::quasi::{self, Quasi, Sample, Shape};
use crate::guess::threads;

const MOST_PIECES: usize = 120;
const LEAST_SPARE: usize = 2;
const PERIODS: [[i64; 2]; 16] = [
    [1, 1],
    [1, 2],
    [2, 1],
    [1, 3],
    [3, 1],
    [2, 2],
    [1, 4],
    [4, 1],
    [1, 5],
    [5, 1],
    [1, 6],
    [6, 1],
    [3, 3],
    [4, 4],
    [5, 5],
    [6, 6],
];
/// A shape with more classes than this has at most the next degree.
const FEW_CLASSES: usize = 4;
const MOST_DEGREE_OF_MANY_CLASSES: usize = 2;

/// Each cell in this many first rows and columns gives a constant.
const CORNER: usize = 3;
/// The side of a square window, and in how many places it is tried.
const SQUARES: [(usize, usize); 5] = [(3, 25), (5, 25), (8, 25), (13, 11), (18, 11)];
/// Where squares start, in quarters of the way along an axis. The far end matters most.
const QUARTERS: [usize; 5] = [4, 0, 2, 1, 3];
/// This many first rows and columns get strips of their own.
const STRIPPED_LINES: usize = 6;
/// The start and the length of each strip near the head of a line.
const HEAD_STRIPS: [(usize, usize); 5] = [(0, 4), (0, 6), (0, 8), (2, 4), (4, 4)];
/// The length of each strip at the end of a line.
const TAIL_STRIPS: [usize; 3] = [6, 12, 24];

/// Distinct pieces, the simplest first.
pub fn find(table: &Table, budget: &Budget) -> Result<Vec<Piece>, Stop> {
    let lengths = table.axes.each_ref().map(Vec::len);
    let windows = [squares(lengths), strips(lengths)].concat();
    let mut found = corner_constants(table);
    budget.step(Stage::FittingWindows, 0, windows.len())?;
    let fitted =
        threads::map(&windows, budget, |&window| fit(&table.window(window), table.most_degree()))?;
    found.extend(fitted.into_iter().flatten());
    found.sort_by_key(|quasi| quasi.expr.size());

    let mut pieces = if table.is_numeric { stock::bounds(table) } else { Vec::new() };
    for quasi in found {
        if pieces.len() < MOST_PIECES && pieces.iter().all(|piece| piece.expr != quasi.expr) {
            budget.check()?;
            pieces.push(Piece::new(quasi, table));
        }
    }
    pieces.sort_by_key(|piece| piece.expr.size());
    Ok(pieces)
}

/// The simplest quasi-polynomial through the samples, with at least two to spare.
pub fn fit(samples: &[Sample], most_degree: usize) -> Option<Quasi> {
    let varies = quasi::varying_axes(samples);
    let mut shapes = Vec::new();
    for periods in PERIODS {
        if (0..2).any(|axis| periods[axis] > 1 && !varies[axis]) {
            continue;
        }
        for degree in 0..=most_degree {
            let shape = Shape { degree, periods };
            let is_modest = degree <= MOST_DEGREE_OF_MANY_CLASSES || classes(shape) <= FEW_CLASSES;
            if is_modest && unknowns(shape, varies) + LEAST_SPARE <= samples.len() {
                shapes.push(shape);
            }
        }
    }
    shapes.sort_by_key(|&shape| unknowns(shape, varies));
    shapes.into_iter().find_map(|shape| quasi::fit(samples, shape))
}

fn classes(shape: Shape) -> usize {
    (shape.periods[0] * shape.periods[1]) as usize
}

fn unknowns(shape: Shape, varies: [bool; 2]) -> usize {
    let powers = shape.degree + 1;
    let monomials = if varies == [true; 2] { powers * (powers + 1) / 2 } else { powers };
    monomials * classes(shape)
}

fn corner_constants(table: &Table) -> Vec<Quasi> {
    let corner = table.window(Window { start: [0; 2], size: [CORNER; 2] });
    corner.iter().map(|cell| Quasi { expr: Expr::Int(cell.value.clone()), parameters: 1 }).collect()
}

fn squares(lengths: [usize; 2]) -> Vec<Window> {
    let mut windows = Vec::new();
    for (side, places) in SQUARES {
        let [rows, cols] =
            lengths.map(|length| QUARTERS.map(|quarter| length.saturating_sub(side) * quarter / 4));
        let starts = rows.into_iter().flat_map(|row| cols.map(|col| [row, col]));
        windows.extend(starts.take(places).map(|start| Window { start, size: [side; 2] }));
    }
    windows
}

fn strips([rows, cols]: [usize; 2]) -> Vec<Window> {
    let mut windows = Vec::new();
    for line in 0..STRIPPED_LINES {
        let in_row = |start, length| Window { start: [line, start], size: [1, length] };
        let in_column = |start, length| Window { start: [start, line], size: [length, 1] };
        for (start, length) in HEAD_STRIPS {
            windows.push(in_row(start, length));
            windows.push(in_column(start, length));
        }
        for length in TAIL_STRIPS {
            windows.push(in_row(cols.saturating_sub(length), length));
            windows.push(in_column(rows.saturating_sub(length), length));
        }
    }
    windows
}
