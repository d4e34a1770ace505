//! Puts counted moves in an order that stays on a tall board.
//!
//! It goes down whenever a remaining move fits. If none does, the row is below the deepest drop, so
//! on a tall board every rise fits. Until a kind of move runs out the choice depends on the row
//! alone, so the first repeated row closes a pattern, and the cost does not depend on the counts.
//! `path::solve` verifies every trip, in the tests and outside them.

use crate::path::{Move, Trip};

/// `left` has each move with how often to make it.
pub fn arrange(mut left: Vec<(Move, u64)>) -> Trip {
    let mut trip = Trip::default();
    left.sort_by_key(|(step, _)| step.up);
    for (level, count) in left.extract_if(.., |(step, _)| step.up == 0) {
        trip.push(&[level], count);
    }
    let mut row = 0;
    loop {
        left.retain(|&(_, count)| count > 0);
        let can_drop = left.iter().any(|(step, _)| step.up < 0);
        let can_rise = left.iter().any(|(step, _)| step.up > 0);
        if !(can_drop && can_rise) {
            break;
        }
        let (steps, pattern_start) = walk_to_repeat(&mut left, &mut row);
        let (lead, pattern) = steps.split_at(pattern_start);
        let again = spend_on_repeats(&mut left, pattern);
        trip.push(lead, 1);
        trip.push(pattern, again + 1);
    }
    // The rest go one way, towards a last row that is on the board.
    for (step, count) in left {
        trip.push(&[step], count);
    }
    trip
}

/// Makes moves until a row repeats or a kind runs out. Returns them, and where the pattern starts
/// among them; it is empty if no row repeated.
fn walk_to_repeat(left: &mut [(Move, u64)], row: &mut i64) -> (Vec<Move>, usize) {
    // The row before each move, and the move.
    let mut made: Vec<(i64, Move)> = Vec::new();
    let pattern_start = loop {
        if let Some(visit) = made.iter().position(|(seen, _)| seen == row) {
            break visit;
        }
        if left.iter().any(|&(_, count)| count == 0) {
            break made.len();
        }
        let lowest_that_fits = left.iter_mut().find(|(step, _)| *row + step.up >= 0);
        let (step, count) = lowest_that_fits.expect("a rising move is left");
        made.push((*row, *step));
        *row += step.up;
        *count -= 1;
    };
    (made.into_iter().map(|(_, step)| step).collect(), pattern_start)
}

/// Takes as many more repetitions of `pattern` out of `left` as it holds, and counts them.
fn spend_on_repeats(left: &mut [(Move, u64)], pattern: &[Move]) -> u64 {
    let uses = |step: Move| pattern.iter().filter(|&&other| other == step).count() as u64;
    let affordable = left.iter().filter_map(|&(step, count)| count.checked_div(uses(step)));
    // Only an empty pattern uses no move.
    let repeats = affordable.min().unwrap_or(0);
    for (step, count) in left {
        *count -= repeats * uses(*step);
    }
    repeats
}
