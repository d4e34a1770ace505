//! Boards one cell wide, where a piece closes the next few cells on each side: an octal game.
//!
//! The placed pieces cut the strip into runs of free cells that cannot affect each other, so the
//! nimber is the exclusive or of theirs, and a winning move is found as in nim. The cost is that
//! of `octal`'s table, and a pass over the pieces for each interleaved strand.
//!
//! Tested by `every_proof_agrees_with_the_search` and `large_nimbers_agree_with_the_strip_proof`.

use super::octal::Runs;
use crate::board::Cell;
use crate::game::Game;
use crate::game::outcome::{Outcome, Reason};
use crate::math::gcd;

/// A line of cells, on which a piece attacks at the distances `stride`, 2 `stride` … `reach`
/// `stride`. That makes `stride` interleaved strands, on each of which it closes `reach` a side.
struct Strip {
    length: u64,
    stride: u64,
    reach: u64,
}

/// Free cells that follow each other on one strand.
struct Run {
    /// Its place along the whole strip. On a ring this may be a lap too far.
    first: u64,
    cells: u64,
}

pub fn settle(game: &Game) -> Option<Outcome> {
    let strip = Strip::of(game)?;
    let Strip { length, stride, reach } = strip;
    let runs = Runs::new(reach as usize, length.div_ceil(stride))?;
    let reason = Reason::Strip { reach, stride, repeat: runs.repeat };
    let is_row = game.board.size.rows == 1;
    let cell = |at: u64| if is_row { Cell { row: 0, col: at } } else { Cell { row: at, col: 0 } };

    if game.torus.is_some() && game.placed.is_empty() {
        // Every first move opens the ring into the same run.
        let wins = runs.nimber(length.saturating_sub(2 * reach + 1)) == 0;
        return Some(Outcome::of_nimber(wins.into(), wins.then(|| cell(0)), reason));
    }

    // One coordinate is always 0.
    let mut pieces: Vec<u64> = game.placed.iter().map(|cell| cell.row + cell.col).collect();
    pieces.sort_unstable();
    let free = if game.torus.is_some() { strip.runs_on_ring(pieces) } else { strip.runs(&pieces) };
    let total = free.iter().fold(0, |total, run| total ^ runs.nimber(run.cells));
    let best = (total != 0).then(|| cell(strip.winning_move(&runs, &free, total)));
    Some(Outcome::of_nimber(total.into(), best, reason))
}

impl Strip {
    /// `None` unless the board and the piece are of this kind.
    fn of(game: &Game) -> Option<Self> {
        let size = game.board.size;
        if size.rows.min(size.cols) > 1 || game.board.has_holes() {
            return None;
        }
        let length = size.rows.max(size.cols);
        let wraps = game.torus.is_some();

        // Each leap is listed both ways round, so a column can be treated as a row.
        let mut distances = Vec::new();
        for leap in &game.piece.leaps {
            // Round a torus one row high, every leap stays in the row.
            let stays_on_strip = wraps || leap.rows == 0 && leap.cols < length;
            if leap.cols > 0 && stays_on_strip {
                if leap.rides {
                    return None;
                }
                distances.push(leap.cols);
            }
        }
        distances.sort_unstable();
        distances.dedup();

        let stride = distances.iter().fold(0, |shared, &distance| gcd(shared, distance));
        let reach = distances.len() as u64;
        let has_no_gaps = distances.last() == Some(&(stride * reach));
        // Round a ring, strands may run into each other.
        if !has_no_gaps || wraps && stride > 1 {
            return None;
        }
        Some(Self { length, stride, reach })
    }

    /// The runs before, between and after the sorted `pieces`, strand by strand.
    fn runs(&self, pieces: &[u64]) -> Vec<Run> {
        let &Self { length, stride, reach } = self;
        let mut free = Vec::new();
        for strand in 0..stride {
            // `start` and `end` count along the strand.
            let run = |start: u64, end: u64| Run {
                first: strand + start * stride,
                cells: end.saturating_sub(start),
            };
            let mut start = 0;
            for piece in pieces.iter().filter(|&piece| piece % stride == strand) {
                let at = piece / stride;
                free.push(run(start, at.saturating_sub(reach)));
                start = at + reach + 1;
            }
            free.push(run(start, (length - strand).div_ceil(stride)));
        }
        free
    }

    /// The run after each of the sorted `pieces`, of which there is at least one.
    fn runs_on_ring(&self, mut pieces: Vec<u64>) -> Vec<Run> {
        debug_assert_eq!(self.stride, 1);
        pieces.push(pieces[0] + self.length);
        let between = |ends: &[u64]| Run {
            first: ends[0] + self.reach + 1,
            cells: (ends[1] - ends[0]).saturating_sub(2 * self.reach + 1),
        };
        pieces.windows(2).map(between).collect()
    }

    /// The place of a move that turns the `total` of the runs' nimbers into 0.
    fn winning_move(&self, runs: &Runs, free: &[Run], total: u16) -> u64 {
        let wanted = |run: &Run| runs.nimber(run.cells) ^ total;
        let run = free
            .iter()
            .find(|run| wanted(run) < runs.nimber(run.cells))
            .expect("some run's nimber has the highest bit of the total");
        let at = runs.move_to(run.cells, wanted(run));
        (run.first + at * self.stride) % self.length
    }
}
