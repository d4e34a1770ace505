//! Walks back from the best finish, skipping the laps that repeat.
//!
//! Past the first period the last move depends only on the phase and the state. So the walk closes
//! a cycle within period × states steps, however wide the board. `path::solve` verifies every trip,
//! and `formulas_agree_with_the_solver_at_every_scale` asks for them near 10^18.

use std::collections::HashMap;

use super::{Period, Short, State};
use crate::path::{Demand, Move, Trip};

/// How far back the walk has come.
struct Place {
    width: u64,
    state: State,
}

/// `pattern`, `laps` times over, and then `end`. Both are written backwards.
#[derive(Default)]
struct Tail {
    pattern: Vec<Move>,
    laps: u64,
    end: Vec<Move>,
}

impl Short {
    /// Some trip must meet the demand within this width.
    pub fn trip(&self, demand: Demand, width: u64) -> Trip {
        let (state, _) = self.finish(demand, width).expect("the demand can be met");
        let mut place = Place { width, state };
        let Tail { mut pattern, laps, mut end } = match self.period {
            Some(period) => self.retrace_laps(period, &mut place),
            None => Tail::default(),
        };
        let mut lead = Vec::new();
        while let Some((step, state)) = self.last_move(place.width, place.state) {
            lead.push(step);
            place = Place { width: place.width - step.right as u64, state };
        }
        lead.reverse();
        pattern.reverse();
        end.reverse();
        Trip::around(&lead, &pattern, laps, &end)
    }

    /// Walks back until a phase and state recur, and then jumps over every further lap.
    fn retrace_laps(&self, Period { start, length }: Period, place: &mut Place) -> Tail {
        let steady = (start + length) as u64;
        let mut end = Vec::new();
        let mut seen = HashMap::new();
        while place.width >= steady {
            let phase = (place.width - steady) % length as u64;
            let visit = (end.len(), place.width);
            if let Some((moves_then, width_then)) = seen.insert((phase, place.state), visit) {
                let lap_width = width_then - place.width;
                let skipped = (place.width - steady) / lap_width;
                place.width -= skipped * lap_width;
                let pattern = end.split_off(moves_then);
                return Tail { pattern, laps: skipped + 1, end };
            }
            // A trip that has stopped growing can reach its start with width to spare.
            let Some((step, state)) = self.last_move(steady + phase, place.state) else { break };
            end.push(step);
            *place = Place { width: place.width - step.right as u64, state };
        }
        Tail { end, ..Tail::default() }
    }

    /// The last move of a best trip, and the state before it. `None` only for a trip of no moves.
    fn last_move(&self, width: u64, state: State) -> Option<(Move, State)> {
        let moves = self.value(width, state).expect("the walk stays on reached states");
        if moves == 0 {
            return None;
        }
        let is_best = |&(step, source): &(Move, State)| {
            let before = width.checked_sub(step.right as u64);
            before.and_then(|width| self.value(width, source)) == Some(moves - 1)
        };
        Some(self.arrivals(state).find(is_best).expect("some move gave the state its value"))
    }
}
