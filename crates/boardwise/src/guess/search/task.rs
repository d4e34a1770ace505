//! The cells that one expression has to fit, and the samples that stand for them.

use std::collections::BTreeMap;

use dashu_int::IBig;

use super::bank::{LANES, Lanes};
use super::ops::LARGEST;
use crate::formula::Expr;
use crate::guess::values::At;

/// With fewer samples, a great many expressions would agree on them.
const LEAST_SAMPLES: usize = 5;

#[derive(Clone)]
pub struct Cell {
    pub at: At,
    pub value: IBig,
    /// Whether the value is surely not reduced by the modulus.
    pub is_exact: bool,
}

#[derive(Clone)]
pub struct Task {
    pub cells: Vec<Cell>,
    pub variables: usize,
    pub modulus: Option<u64>,
}

/// If there are too few cells to fill the lanes, they come round again.
pub struct Samples {
    pub at: [At; LANES],
    pub values: Lanes,
    pub distinct: usize,
}

pub fn is_small(at: &At) -> bool {
    at.iter().all(|index| index.unsigned_abs() < LARGEST.unsigned_abs())
}

/// Under a modulus, only a mark is negative, and only a constant gives it.
pub fn gives(expr: &Expr, at: &At, value: &IBig, modulus: Option<u64>) -> bool {
    expr.constant() == Some(value) || expr.modest_value(at, modulus).as_ref() == Ok(value)
}

impl Task {
    pub fn with_cells(&self, cells: Vec<Cell>) -> Self {
        Self { cells, ..*self }
    }

    pub fn gives(&self, expr: &Expr, cell: &Cell) -> bool {
        gives(expr, &cell.at, &cell.value, self.modulus)
    }

    /// The last cells come first, as they are the likeliest to differ.
    pub fn is_met_by(&self, expr: &Expr) -> bool {
        self.cells.iter().rev().all(|cell| self.gives(expr, cell))
    }

    /// Cells with as many different values as there are, so that a table of mostly zeros still
    /// tells expressions apart.
    pub fn samples(&self) -> Option<Samples> {
        let mut random = fastrand::Rng::with_seed(0);
        let mut by_value: BTreeMap<i32, Vec<At>> = BTreeMap::new();
        for cell in self.cells.iter().filter(|cell| cell.is_exact && is_small(&cell.at)) {
            if let Some(value) =
                i32::try_from(&cell.value).ok().filter(|&value| i64::from(value).abs() < LARGEST)
            {
                by_value.entry(value).or_default().push(cell.at);
            }
        }
        let mut groups: Vec<(i32, Vec<At>)> = by_value.into_iter().collect();
        random.shuffle(&mut groups);
        groups.iter_mut().for_each(|(_, cells)| random.shuffle(cells));

        let in_round = |round: usize| {
            groups.iter().filter_map(move |(value, cells)| Some((*cells.get(round)?, *value)))
        };
        let chosen: Vec<(At, i32)> = (0..LANES).flat_map(in_round).take(LANES).collect();
        if chosen.len() < LEAST_SAMPLES || groups.len() < 2 {
            return None;
        }
        let lane = |lane: usize| chosen[lane % chosen.len()];
        Some(Samples {
            at: std::array::from_fn(|index| lane(index).0),
            values: std::array::from_fn(|index| lane(index).1),
            distinct: chosen.len(),
        })
    }
}
