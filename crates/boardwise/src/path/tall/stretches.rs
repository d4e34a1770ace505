//! Proves the ranges of widths over which a tall board's answer is periodic.
//!
//! Each proof is an upper bound that is periodic by construction, and a real trip that meets it for
//! one period and can be shifted to the next. An attempt costs up to two solutions for each width
//! of a period. `formulas_agree_with_the_solver_at_every_scale` tests the result.

use super::Tall;
use super::leftovers::{Counts, Pair};
use super::two_moves::Signs;
use crate::math::gcd;
use crate::path::Demand;
use crate::path::stretch::{Stretch, WIDEST};

/// Widths between attempts. The formula extends each stretch over the gaps.
const STRIDE: u64 = 16;
/// A shorter stretch is as quickly solved width by width.
const FEWEST_REPEATS: i128 = 2;

/// One period from `first`, and `repeats` more.
fn stretch(first: u64, period: u64, repeats: i128) -> Option<Stretch> {
    if repeats < FEWEST_REPEATS {
        return None;
    }
    let last = i128::from(first) + i128::from(period) * (repeats + 1) - 1;
    Some(Stretch { first, last: last.min(WIDEST.into()) as u64, period })
}

impl Tall {
    pub fn stretches(&self, demand: Demand) -> Vec<Stretch> {
        let at_widest = self.most_moves(demand, WIDEST);
        let shifts: Vec<Counts> =
            self.pairs.iter().filter_map(|pair| self.level_shift(pair)).collect();
        let mut stretches = Vec::new();
        let mut first = 0;
        while first <= WIDEST {
            let found = if self.most_moves(demand, first) == at_widest {
                // The answer never falls, so it has stopped changing.
                Some(Stretch { first, last: WIDEST, period: 1 })
            } else {
                self.narrowest_only(demand, first)
                    .or_else(|| shifts.iter().find_map(|shift| self.along(shift, demand, first)))
            };
            match found {
                Some(stretch) => {
                    stretches.push(stretch);
                    first = stretch.last + 1;
                }
                None => first += STRIDE,
            }
        }
        stretches
    }

    /// Nothing beats making only the narrowest move, for as long as that stays on the board.
    fn narrowest_only(&self, demand: Demand, first: u64) -> Option<Stretch> {
        let room = self.room(demand, first);
        let narrowest =
            self.moves.iter().min_by_key(|step| (step.right, step.up < 0, step.up.abs()));
        let step = narrowest.expect("a piece has a move");
        let count = room.width.div_euclid(step.right.into());
        let up = i128::from(step.up);
        if count < 0 || up < 0 || !(room.lowest..=room.highest).contains(&(count * up)) {
            return None;
        }
        let repeats = if up == 0 { WIDEST.into() } else { room.highest / up - count - 1 };
        stretch(first, step.right as u64, repeats)
    }

    /// The least change of a pair's counts that keeps the rise and adds moves.
    fn level_shift(&self, pair: &Pair) -> Option<Counts> {
        let low = self.moves[pair.low].up;
        let high = self.moves[pair.high].up;
        if high < 0 || low == high {
            return None;
        }
        let unit = gcd(low.unsigned_abs(), high.unsigned_abs()) as i64;
        let mut shift = Counts::default();
        shift[pair.low] = (high / unit).into();
        shift[pair.high] = (-low / unit).into();
        Some(shift)
    }

    fn width_of(&self, counts: &Counts) -> i128 {
        self.moves.iter().zip(counts).map(|(step, count)| i128::from(step.right) * count).sum()
    }

    /// The pairs that hold every shifted move, with those moves free to go negative.
    fn relaxed(&self, shift: &Counts) -> impl Iterator<Item = (&Pair, Signs)> + Clone {
        let shifted = shift.iter().filter(|&&change| change != 0).count();
        let signs = |pair: &Pair| Signs { low: shift[pair.low] == 0, high: shift[pair.high] == 0 };
        let pairs = self.pairs.iter().map(move |pair| (pair, signs(pair)));
        pairs.filter(move |(_, signs)| signs.dropped() == shifted)
    }

    /// Letting the shifted counts go negative gives an upper bound that is periodic by
    /// construction. A real optimum that meets it keeps doing so while it can be shifted.
    fn along(&self, shift: &Counts, demand: Demand, first: u64) -> Option<Stretch> {
        let period = u64::try_from(self.width_of(shift)).ok().filter(|&period| period > 0)?;
        let relaxed = self.relaxed(shift);
        let mut repeats = i128::from(WIDEST);
        for width in first..first + period {
            let room = self.room(demand, width);
            let counts = self.choose(room)?;
            let bound = self.best(relaxed.clone(), room)?;
            for (count, &change) in counts.iter().zip(shift) {
                if change < 0 {
                    repeats = repeats.min(count / -change);
                }
            }
            let meets_bound = counts.iter().sum::<i128>() == bound.iter().sum();
            if !meets_bound || repeats < FEWEST_REPEATS {
                return None;
            }
        }
        stretch(first, period, repeats)
    }
}
