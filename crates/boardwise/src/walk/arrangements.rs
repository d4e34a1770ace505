//! Estimates the time and memory of a search, so that a hopeless one is refused before it starts.
//!
//! An estimate decides only whether to search, and never a count.
//! `jobs_past_the_limits_are_refused` tests one refusal.

use super::Walkers;
use crate::math::log2_binomial;
use crate::math::ring::Ring;

/// Evenly spaced rows that stand for all.
const SAMPLED_ROWS: u32 = 16;
/// To find an arrangement in the table. Adding to its count takes one more for each word.
const LOOKUP_NANOSECONDS: f64 = 60.0;
const WORD_BITS: f64 = 64.0;
const COLUMN_BYTES: f64 = size_of::<i64>() as f64;
/// A place in the index, and a count's header.
const ENTRY_BYTES: f64 = 32.0;
/// One is read while the other is written.
const LAYERS: f64 = 2.0;

fn sampled_rows(group: &Walkers) -> impl Iterator<Item = f64> {
    let moves = group.moves as f64;
    (1..=SAMPLED_ROWS).map(move |part| (moves * f64::from(part) / f64::from(SAMPLED_ROWS)).ceil())
}

pub fn nanoseconds(group: &Walkers, ring: &impl Ring) -> f64 {
    let one_step = |row| {
        most_on_row(group, row) * (LOOKUP_NANOSECONDS + count_bits(group, ring, row) / WORD_BITS)
    };
    let sampled: f64 = sampled_rows(group).map(one_step).sum();
    let steps_per_row = (group.starts.len() * group.steps.len()) as f64;
    sampled * group.moves as f64 / f64::from(SAMPLED_ROWS) * steps_per_row
}

pub fn peak_bytes(group: &Walkers, ring: &impl Ring) -> f64 {
    let bytes = |row| most_on_row(group, row) * bytes_each(group, ring, row);
    sampled_rows(group).map(bytes).fold(0.0, f64::max)
}

pub fn bytes_each(group: &Walkers, ring: &impl Ring, row: f64) -> f64 {
    let columns = COLUMN_BYTES * group.starts.len() as f64;
    LAYERS * (columns + ENTRY_BYTES + count_bits(group, ring, row) / 8.0)
}

fn count_bits(group: &Walkers, ring: &impl Ring, row: f64) -> f64 {
    ring.stored_bits(group.starts.len() as f64 * row * group.bits_per_step())
}

/// About the most arrangements there can be after `row` moves: the lesser of two bounds.
fn most_on_row(group: &Walkers, row: f64) -> f64 {
    let (left, right) = group.extremes();
    let steps = group.steps.len() as f64;
    let walkers = group.starts.len() as f64;
    // Fixed ends draw the walkers together again.
    let free_rows = if group.ends.is_some() { row.min(group.moves as f64 - row) } else { row };
    let reach = free_rows * (right - left) as f64 + 1.0;
    let cols = group.board.as_ref().map_or(f64::MAX, |board| board.size.cols as f64);
    // Where only the gaps matter, the leftmost walker is pinned to column 0.
    let pinned = f64::from(group.is_unanchored());
    let unpinned = walkers - pinned;

    // Any set of the columns that they can reach between them.
    let spread = (group.starts[group.starts.len() - 1] - group.starts[0]) as f64;
    let shared_columns = (spread + reach).min(cols);
    let mut sets = 1.0;
    for taken in 0..unpinned as usize {
        sets = sets * (shared_columns - taken as f64).max(1.0) / (taken + 1) as f64;
    }

    // Each on any column of its own, which depends only on how often it took each step.
    let multisets_of_steps = log2_binomial(free_rows + steps - 1.0, steps - 1.0).exp2();
    let own_columns = reach.min(multisets_of_steps).min(cols);
    let independent = own_columns.powf(unpinned) * walkers.powf(pinned);

    sets.min(independent).max(1.0)
}
