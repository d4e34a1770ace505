//! Short boards: a search over (moves used, row), width by width, until it provably repeats.
//!
//! Each width follows from the `REACH` before it, in moves × sets of moves vector steps. Once
//! `period` has proved a repeat, any width is read off in constant time.
//!
//! It is tested by `small_boards_agree_with_trying_every_trip` and
//! `wide_boards_agree_with_the_column_search`.

mod period;
mod retrace;

use super::fault::{Fault, Result};
use super::rules::{LARGEST_SPREAD, REACH};
use super::stretch::{Stretch, WIDEST};
use super::{Demand, Move, Rules};
use crate::board::Size;

/// A short board has fewer rows than this, so one set's rows fill a vector register or two.
const LANES: usize = LARGEST_SPREAD;
/// Unreached lanes around each set's rows, so that a move is a shifted read.
const PADDING: usize = REACH;
const STRIDE: usize = LANES + PADDING;
const UNREACHED: i16 = i16::MIN;
/// Keeps counts within `i16`. Searches repeat far sooner; see `docs/path.md`.
const MOST_WIDTHS: usize = 32_000;
const _: () = assert!(MOST_WIDTHS <= i16::MAX as usize);

/// Moves that a trip must have used, as bits, and the row it ends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    used: usize,
    row: usize,
}

impl State {
    const START: Self = Self { used: 0, row: 0 };

    fn index(self) -> usize {
        PADDING + self.used * STRIDE + self.row
    }
}

/// From width `start` on, each state gains a fixed amount, its own, every `length` widths.
#[derive(Clone, Copy)]
struct Period {
    start: usize,
    length: usize,
}

/// Where one move reads from.
struct Source<'a> {
    /// The mask of all moves but this one.
    others: usize,
    layer: &'a [i16],
    /// Where, within a set's stride, the lane that feeds row 0 is.
    shift: usize,
}

pub struct Short {
    moves: Vec<Move>,
    rows: usize,
    /// The set of all moves; empty if no trip needs to, or can, use them all.
    all: usize,
    /// For each width, the most moves to each state within it; negative where there is no way.
    layers: Vec<Vec<i16>>,
    period: Option<Period>,
}

impl Short {
    pub fn new(rules: &Rules, size: Size) -> Result<Self> {
        let rows = size.rows as usize;
        let all_fit = rules.moves.iter().all(|step| step.up.unsigned_abs() < size.rows);
        let all = if rules.every_move_from.is_some() && all_fit {
            (1 << rules.moves.len()) - 1
        } else {
            0
        };
        let mut search =
            Self { moves: rules.moves.clone(), rows, all, layers: Vec::new(), period: None };
        let mut watch = period::Watch::new(&search);
        while search.period.is_none() && (search.layers.len() as u64) < size.cols {
            if search.layers.len() == MOST_WIDTHS {
                return Err(Fault::NoRepeat { within: MOST_WIDTHS });
            }
            search.layers.push(search.next_layer());
            search.period = watch.look(&search);
        }
        Ok(search)
    }

    fn layer_length(&self) -> usize {
        PADDING + (self.all + 1) * STRIDE
    }

    /// The moves that fit in the next width.
    fn sources(&self) -> Vec<Source<'_>> {
        let width = self.layers.len();
        let source = |(kind, step): (usize, &Move)| {
            let layer = &self.layers[width.checked_sub(step.right as usize)?];
            Some(Source { others: !(1 << kind), layer, shift: (PADDING as i64 - step.up) as usize })
        };
        self.moves.iter().enumerate().filter_map(source).collect()
    }

    fn next_layer(&self) -> Vec<i16> {
        // Clears the lanes above the board without a branch.
        let ceiling: [i16; LANES] =
            std::array::from_fn(|row| if row < self.rows { i16::MAX } else { UNREACHED });
        let sources = self.sources();
        let mut layer = vec![UNREACHED; self.layer_length()];
        for (used, lanes) in layer[PADDING..].chunks_exact_mut(STRIDE).enumerate() {
            let mut best = [UNREACHED; LANES];
            for source in &sources {
                let before =
                    &source.layer[(used & source.others) * STRIDE + source.shift..][..LANES];
                best = std::array::from_fn(|row| best[row].max(before[row]));
            }
            for row in 0..LANES {
                let moved = if best[row] < 0 { UNREACHED } else { best[row] + 1 };
                lanes[row] = moved.min(ceiling[row]);
            }
        }
        // Standing still fits in any width.
        let start = State::START.index();
        layer[start] = layer[start].max(0);
        layer
    }

    /// Each move that could have been the last, with the state before it.
    fn arrivals(&self, state: State) -> impl Iterator<Item = (Move, State)> {
        self.moves.iter().enumerate().filter_map(move |(kind, &step)| {
            let row =
                state.row.checked_add_signed(-step.up as isize).filter(|&row| row < self.rows)?;
            Some((step, State { used: state.used & !(1 << kind), row }))
        })
    }

    fn value(&self, width: u64, state: State) -> Option<u64> {
        let stored = |width: usize| u64::try_from(self.layers[width][state.index()]).ok();
        match self.period {
            Some(Period { start, length }) if width >= self.layers.len() as u64 => {
                let past = width - start as u64;
                let laps = past / length as u64;
                let in_first_lap = start + (past % length as u64) as usize;
                let first = stored(in_first_lap)?;
                let second = stored(in_first_lap + length).expect("a reached state stays reached");
                Some(first + laps * (second - first))
            }
            _ => stored(width as usize),
        }
    }

    /// The best state to end in, and its moves.
    fn finish(&self, demand: Demand, width: u64) -> Option<(State, u64)> {
        let used = match demand {
            Demand::AnyMoves => 0,
            Demand::EveryMove if self.all == 0 => return None,
            Demand::EveryMove => self.all,
        };
        let states = (0..self.rows).rev().map(|row| State { used, row });
        states
            .filter_map(|state| Some((state, self.value(width, state)?)))
            .max_by_key(|&(_, moves)| moves)
    }

    pub fn most_moves(&self, demand: Demand, width: u64) -> Option<u64> {
        self.finish(demand, width).map(|(_, moves)| moves)
    }

    pub fn stretch(&self) -> Option<Stretch> {
        self.period.map(|Period { start, length }| Stretch {
            first: start as u64,
            last: WIDEST,
            period: length as u64,
        })
    }
}
