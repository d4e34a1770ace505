//! The integer program in two variables: the most moves n of two kinds, y of them the higher.
//!
//! Eliminating y gives the range of n for which a real y exists. That range is tried from the top
//! until a whole y fits, which takes at most [`MOST_TRIES`] steps whatever the board. Coefficients
//! are at most [`LARGEST_SPREAD`] and sizes about 2^63, so nothing nears 2^127.
//!
//! It is tested by `agrees_with_enumeration` and `a_long_strip_without_whole_points_is_infeasible`.

use crate::math::gcd;
use crate::path::Move;
use crate::path::rules::{LARGEST_SPREAD, REACH};

/// Two constraints that are not parallel part by at least 1 in y over this many values of n.
/// Their slopes differ by a multiple of 1 / (b · b'), where |b| is at most `LARGEST_SPREAD` for
/// the two on the rise (which are parallel), `REACH` − 1 for the width, and 1 for the rest.
const LONGEST_TAPER: usize = LARGEST_SPREAD * (REACH - 1);

/// If this many values of n in a row have a real y but no whole one, no n has a whole y.
///
/// The gap between the least and the greatest real y is concave in n: it widens, stays level, and
/// narrows. It is below 1 wherever no whole y fits, so each taper holds at most `LONGEST_TAPER` of
/// those n. That leaves `LARGEST_SPREAD` or more on the level part, between two parallel
/// constraints. Their strip repeats every |b| values of n, so it has no whole point anywhere.
const MOST_TRIES: usize = 2 * LONGEST_TAPER + LARGEST_SPREAD;

/// What the moves chosen freely may add up to: a width, and a rise in `lowest..=highest`.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub width: i128,
    pub lowest: i128,
    pub highest: i128,
}

impl Room {
    /// What is left after moves of this total width and rise.
    pub fn after(self, width: i128, rise: i128) -> Self {
        Self { width: self.width - width, lowest: self.lowest - rise, highest: self.highest - rise }
    }
}

/// Whether the lower and the upper move of a pair must be counted from zero. Letting one go
/// negative gives the periodic bounds behind a stretch.
#[derive(Clone, Copy, Debug)]
pub struct Signs {
    pub low: bool,
    pub high: bool,
}

impl Signs {
    pub const KEPT: Self = Self { low: true, high: true };

    pub fn dropped(self) -> usize {
        usize::from(!self.low) + usize::from(!self.high)
    }
}

/// A number of moves, and how many of them are the higher one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Split {
    pub total: i128,
    pub highs: i128,
}

/// a·n + b·y ≤ c. It is a floor under y if b < 0, and a ceiling if b > 0.
#[derive(Clone, Copy)]
struct Constraint {
    a: i128,
    b: i128,
    c: i128,
}

impl Constraint {
    const NONE: Self = Self { a: 0, b: 0, c: 0 };

    /// The bound on n alone that keeps this floor under that ceiling.
    fn under(&self, ceiling: &Self) -> Self {
        Self {
            a: self.a * ceiling.b - ceiling.a * self.b,
            b: 0,
            c: self.c * ceiling.b - ceiling.c * self.b,
        }
    }

    /// The least whole y on or above this floor.
    fn least_y(&self, n: i128) -> i128 {
        -(self.c - self.a * n).div_euclid(-self.b)
    }

    fn allows(&self, n: i128, y: i128) -> bool {
        self.a * n + self.b * y <= self.c
    }

    /// The most that the left side, in lowest terms, can be at a whole point.
    fn whole_limit(&self) -> i128 {
        let unit = gcd(self.a.unsigned_abs() as u64, self.b.unsigned_abs() as u64);
        self.c.div_euclid(unit.into())
    }
}

fn constraints(low: Move, high: Move, room: Room, signs: Signs) -> [Constraint; 6] {
    let right = i128::from(low.right);
    let up = i128::from(low.up);
    let wider = i128::from(high.right - low.right);
    let higher = i128::from(high.up - low.up);
    let only_if =
        |applies, a, b| if applies { Constraint { a, b, c: 0 } } else { Constraint::NONE };
    [
        Constraint { a: right, b: wider, c: room.width },
        Constraint { a: up, b: higher, c: room.highest },
        Constraint { a: -up, b: -higher, c: -room.lowest },
        only_if(signs.low, -1, 1),  // y ≤ n
        only_if(signs.high, 0, -1), // y ≥ 0
        only_if(low == high, 0, 1), // y ≤ 0
    ]
}

/// The most moves above `to_beat`, using two moves alone. `high` rises more than `low`, or they
/// are one move and both signs are kept.
pub fn two_moves(low: Move, high: Move, room: Room, signs: Signs, to_beat: i128) -> Option<Split> {
    let constraints = constraints(low, high, room, signs);
    let floors = constraints.iter().filter(|one| one.b < 0);
    let ceilings = constraints.iter().filter(|one| one.b > 0);

    // Eliminating y leaves the n for which a real y exists.
    let crossings =
        floors.clone().flat_map(|floor| ceilings.clone().map(move |ceiling| floor.under(ceiling)));
    let bounds = crossings.chain(constraints.iter().filter(|one| one.b == 0).copied());
    let mut least = to_beat + 1;
    // Most leftovers cannot win, and this turns them away without a division.
    if bounds.clone().any(|bound| bound.a >= 0 && !bound.allows(least, 0)) {
        return None;
    }
    let mut most = i128::from(i64::MAX);
    for Constraint { a, c, .. } in bounds {
        match a {
            1.. => most = most.min(c.div_euclid(a)),
            0 => {}
            _ => least = least.max(-c.div_euclid(-a)),
        }
    }

    for total in (least..=most).rev().take(MOST_TRIES) {
        let highs = floors.clone().map(|floor| floor.least_y(total)).max().expect("y has a floor");
        if ceilings.clone().all(|ceiling| ceiling.allows(total, highs)) {
            return Some(Split { total, highs });
        }
    }
    let tried_every_total = most - least < MOST_TRIES as i128;
    assert!(
        tried_every_total || has_empty_strip(&constraints),
        "no whole solution in {MOST_TRIES} tries, and no proof of none: {low} {high} {room:?}"
    );
    None
}

/// Whether a floor and a parallel ceiling have no whole point between them.
#[cold]
fn has_empty_strip(constraints: &[Constraint]) -> bool {
    let mut floors = constraints.iter().filter(|one| one.b < 0);
    floors.any(|floor| {
        let mut parallel = constraints.iter().filter(|one| one.b > 0 && floor.under(one).a == 0);
        parallel.any(|ceiling| ceiling.whole_limit() < -floor.whole_limit())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTHING_TO_BEAT: i128 = i64::MIN as i128;

    /// Every pair of counts from `least` up that fits the width, the fewest highs winning a tie.
    fn enumerate(low: Move, high: Move, room: Room, least: [i64; 2]) -> Option<Split> {
        let width = room.width as i64;
        let mut best: Option<Split> = None;
        let most_highs = if low == high { 0 } else { (width - least[0] * low.right) / high.right };
        for highs in least[1]..=most_highs {
            for lows in least[0]..=(width - highs * high.right).div_euclid(low.right) {
                let rise = i128::from(lows * low.up + highs * high.up);
                let total = i128::from(lows + highs);
                if (room.lowest..=room.highest).contains(&rise)
                    && best.is_none_or(|best| total > best.total)
                {
                    best = Some(Split { total, highs: highs.into() });
                }
            }
        }
        best
    }

    #[test]
    fn agrees_with_enumeration() {
        let mut random = fastrand::Rng::with_seed(1);
        let reach = REACH as i64;
        for _ in 0..20_000 {
            let mut moves = [(); 2]
                .map(|()| Move { right: random.i64(1..=reach), up: random.i64(-reach..=reach) });
            moves.sort_by_key(|step| step.up);
            let [low, high] = if moves[0].up == moves[1].up { [moves[0]; 2] } else { moves };
            // Narrow bands of rise are where whole points are scarce.
            let lowest = random.i128(-60..60);
            let band = if random.bool() { random.i128(0..3) } else { random.i128(0..200) };
            let room = Room { width: random.i128(-5..900), lowest, highest: lowest + band };
            let expected = enumerate(low, high, room, [0, 0]);
            for to_beat in [NOTHING_TO_BEAT, random.i128(0..200)] {
                let found = two_moves(low, high, room, Signs::KEPT, to_beat);
                assert_eq!(
                    found,
                    expected.filter(|best| best.total > to_beat),
                    "{low} {high} {room:?}"
                );
            }

            // A level move may go negative, though a narrow band keeps it far above -1000.
            if low.up == 0 && high.up > 0 && band < 3 {
                let signs = Signs { low: false, high: true };
                let found = two_moves(low, high, room, signs, NOTHING_TO_BEAT);
                assert_eq!(found, enumerate(low, high, room, [-1000, 0]), "{low} {high} {room:?}");
            }
        }
    }

    #[test]
    fn a_long_strip_without_whole_points_is_infeasible() {
        let low = Move { right: 1, up: -2 };
        let high = Move { right: 1, up: 2 };
        let total = |rise| {
            let room = Room { width: 1 << 60, lowest: rise, highest: rise };
            two_moves(low, high, room, Signs::KEPT, NOTHING_TO_BEAT).map(|best| best.total)
        };
        assert_eq!([0, 1, 2].map(total), [Some(1 << 60), None, Some((1 << 60) - 1)]);
    }
}
