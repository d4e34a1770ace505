//! The routes of one walker alone, from which the matrices are filled.
//!
//! With walls or unusual steps, each cell sums the cells that step onto it, in rows × columns ×
//! steps additions. It is tested through the matrices.

use std::collections::BTreeMap;

use super::Walkers;
use crate::Budget;
use crate::budget::Stage;
use crate::math::Result;
use crate::math::ring::Ring;

const ROWS_PER_REPORT: u64 = 64;

/// Where a route begins. Rows count from the top.
#[derive(Clone, Copy)]
pub struct Source {
    pub row: u64,
    pub column: i64,
}

/// How many columns, from 0, a walker can stand in.
pub fn columns(group: &Walkers) -> u128 {
    if let Some(board) = &group.board {
        return board.size.cols.into();
    }
    let (_, right) = group.extremes();
    let reach = u128::from(group.moves) * u128::from(right.unsigned_abs());
    let last_start = group.starts[group.starts.len() - 1];
    last_start as u128 + reach + 1
}

/// The routes of one walker alone to each column of the last row.
pub fn arrivals<R: Ring>(
    group: &Walkers,
    source: Source,
    ring: &R,
    budget: &Budget,
) -> Result<Vec<R::Value>> {
    let width = columns(group) as i64;
    let mut ways = vec![ring.int(0); width as usize];
    if group.is_open(source.row, source.column) {
        ways[source.column as usize] = ring.int(1);
    }
    let mut next = ways.clone();
    let (left, right) = group.extremes();
    // These only move apart, so that every stale count in `next` is overwritten.
    let mut leftmost = source.column;
    let mut rightmost = source.column;
    for row in source.row + 1..=group.moves {
        if row % ROWS_PER_REPORT == 0 {
            budget.step(Stage::CountingRoutes, row as usize, group.moves as usize)?;
        }
        leftmost = (leftmost + left.min(0)).max(0);
        rightmost = (rightmost + right.max(0)).min(width - 1);
        for column in leftmost..=rightmost {
            let sum = &mut next[column as usize];
            let before = |step: &i64| ways.get(usize::try_from(column - step).ok()?);
            let mut terms = group.steps.iter().filter_map(before);
            match terms.next() {
                Some(first) if group.is_open(row, column) => {
                    sum.clone_from(first);
                    terms.for_each(|term| ring.add(sum, term));
                }
                _ => *sum = ring.int(0),
            }
        }
        std::mem::swap(&mut ways, &mut next);
    }
    Ok(ways)
}

/// C(n, k) for each (n, k). Those of one n are fetched together, which is far cheaper.
pub fn binomials<R: Ring>(
    wanted: impl Iterator<Item = (u64, u64)>,
    ring: &R,
    budget: &Budget,
) -> Result<BTreeMap<(u64, u64), R::Value>> {
    let mut wanted: Vec<(u64, u64)> = wanted.collect();
    wanted.sort_unstable();
    wanted.dedup();
    let mut values = Vec::new();
    for row in wanted.chunk_by(|(one, _), (other, _)| one == other) {
        let (n, _) = row[0];
        let ks: Vec<u64> = row.iter().map(|&(_, k)| k).collect();
        values.extend(ring.binomials(n, &ks, budget)?);
    }
    Ok(wanted.into_iter().zip(values).collect())
}
