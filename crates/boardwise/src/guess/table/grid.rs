//! The part of a table that formulas are fitted to.

use std::collections::BTreeSet;

use crate::guess::Values;
use crate::guess::quasi::Sample;

/// A formula is fitted to at most this many rows and columns, and then checked against all.
const MOST_FITTED: usize = 48;
const MOST_DEGREE: usize = 4;

pub struct Table<'a> {
    /// The indices in use, in order. Neither is empty.
    pub axes: [Vec<i64>; 2],
    /// In order of place.
    pub cells: Vec<Sample<'a>>,
    /// Words have no arithmetic and no order.
    pub is_numeric: bool,
}

/// Rows and columns, counted among those in use. It may reach past the table.
#[derive(Clone, Copy)]
pub struct Window {
    pub start: [usize; 2],
    pub size: [usize; 2],
}

impl<'a> Table<'a> {
    pub fn new(values: &'a Values, without: Option<[i64; 2]>) -> Self {
        let axes = [0, 1].map(|axis| {
            let indices: BTreeSet<i64> = values.cells.keys().map(|at| at[axis]).collect();
            indices.into_iter().take(MOST_FITTED).collect()
        });
        let mut table = Self { axes, cells: Vec::new(), is_numeric: values.words.is_empty() };
        for (&[n, m, _], value) in &values.cells {
            let at = [n, m];
            if Some(at) != without && (0..2).all(|axis| at[axis] <= table.last_index(axis)) {
                table.cells.push(Sample { at, value });
            }
        }
        table
    }

    pub fn last_index(&self, axis: usize) -> i64 {
        *self.axes[axis].last().expect("values are never empty")
    }

    pub fn most_degree(&self) -> usize {
        if self.is_numeric { MOST_DEGREE } else { 0 }
    }

    pub fn window(&self, Window { start, size }: Window) -> Vec<Sample<'a>> {
        let spans = [0, 1].map(|axis| {
            let indices = &self.axes[axis];
            let end = indices.len().min(start[axis] + size[axis]);
            &indices[start[axis].min(end)..end]
        });
        let is_inside = |cell: &Sample| (0..2).all(|axis| spans[axis].contains(&cell.at[axis]));
        self.cells.iter().copied().filter(is_inside).collect()
    }
}
