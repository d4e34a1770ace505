//! Candidate formulas for parts of a table: quasi-polynomials that fit small windows, and their
//! minima and maxima.

use std::cmp::Ordering;

use super::Table;
use crate::Budget;
use crate::budget::Stage;
use crate::formula::Expr;
use crate::guess::fault::Result;
use crate::guess::quasi::{self, Quasi, Sample, Shape};

const MOST_PIECES: usize = 120;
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

#[derive(Clone)]
pub struct Piece {
    pub expr: Expr,
    pub parameters: usize,
    /// How it compares with each value of the table.
    pub sides: Vec<Ordering>,
}

impl Piece {
    pub fn new(Quasi { expr, parameters }: Quasi, table: &Table) -> Self {
        let sides = table
            .cells
            .iter()
            .map(|(at, value)| expr.value(at).map_or(Ordering::Less, |own| own.cmp(value)))
            .collect();
        Self { expr, parameters, sides }
    }

    /// The same piece, for the table without this cell.
    pub fn without(&self, index: usize) -> Self {
        let mut piece = self.clone();
        piece.sides.remove(index);
        piece
    }

    /// Their minimum, or their maximum.
    pub fn joined(&self, other: &Self, is_min: bool) -> Self {
        let parts = |expr: &Expr| match expr {
            Expr::Min(parts) | Expr::Max(parts) => parts.clone(),
            _ => vec![expr.clone()],
        };
        let mut parts = [parts(&self.expr), parts(&other.expr)].concat();
        parts.sort_by_key(|part| (part.size(), !matches!(part, Expr::Int(_))));
        let sides = self
            .sides
            .iter()
            .zip(&other.sides)
            .map(|(&one, &other)| if is_min { one.min(other) } else { one.max(other) });
        Self {
            expr: if is_min { Expr::Min(parts) } else { Expr::Max(parts) },
            parameters: self.parameters + other.parameters,
            sides: sides.collect(),
        }
    }
}

/// The simplest quasi-polynomial through the samples, with at least two to spare.
pub fn fit(samples: &[Sample], most_degree: usize) -> Option<Quasi> {
    let varies = [0, 1].map(|axis| samples.iter().any(|(at, _)| at[axis] != samples[0].0[axis]));
    let size = |shape: &Shape| {
        let terms = if varies == [true; 2] {
            (shape.degree + 1) * (shape.degree + 2) / 2
        } else {
            shape.degree + 1
        };
        terms * (shape.periods[0] * shape.periods[1]) as usize
    };
    let periods =
        PERIODS.into_iter().filter(|periods| (0..2).all(|axis| varies[axis] || periods[axis] == 1));
    let mut shapes: Vec<Shape> = periods
        .flat_map(|periods| (0..=most_degree).map(move |degree| Shape { degree, periods }))
        .collect();
    shapes.retain(|shape| {
        size(shape) + 2 <= samples.len()
            && (shape.degree <= 2 || shape.periods[0] * shape.periods[1] <= 4)
    });
    shapes.sort_by_key(size);
    shapes.into_iter().find_map(|shape| quasi::fit(samples, shape))
}

pub fn find(table: &Table, budget: &Budget) -> Result<Vec<Piece>> {
    let [rows, cols] = [0, 1].map(|axis| table.axes[axis].len());
    // Each window is its first row and column, then its height and width.
    let mut windows: Vec<[usize; 4]> = Vec::new();
    for side in [3, 5, 8, 13, 18] {
        let starts = |length: usize| {
            [4, 0, 2, 1, 3].map(|quarter| length.saturating_sub(side) * quarter / 4)
        };
        let starts =
            starts(rows).into_iter().flat_map(|row| starts(cols).map(|col| [row, col, side, side]));
        windows.extend(starts.take(if side > 8 { 11 } else { 25 }));
    }
    for line in 0..6 {
        for (start, length) in [(0, 4), (0, 6), (0, 8), (2, 4), (4, 4)] {
            windows.extend([[line, start, 1, length], [start, line, length, 1]]);
        }
        for length in [6, 12, 24] {
            windows.extend([
                [line, cols.saturating_sub(length), 1, length],
                [rows.saturating_sub(length), line, length, 1],
            ]);
        }
    }
    let corner = (0..9).filter_map(|index| table.window([index / 3, index % 3, 1, 1]).pop());
    let mut found: Vec<Quasi> =
        corner.map(|(_, value)| Quasi { expr: Expr::Int(value.clone()), parameters: 1 }).collect();
    for (index, &window) in windows.iter().enumerate() {
        budget.step(Stage::FittingWindows, index, windows.len())?;
        found.extend(fit(&table.window(window), table.most_degree));
    }
    found.sort_by_key(|quasi| quasi.expr.size());
    let mut pieces = if table.most_degree > 0 { super::stock::bounds(table) } else { Vec::new() };
    for quasi in found {
        if pieces.len() < MOST_PIECES && pieces.iter().all(|piece| piece.expr != quasi.expr) {
            budget.try_check()?;
            pieces.push(Piece::new(quasi, table));
        }
    }
    pieces.sort_by_key(|piece| piece.expr.size());
    Ok(pieces)
}
