//! The few moves that an optimum needs besides two neighbours on the hull.
//!
//! Any larger multiset has a part that can be traded for those two at no loss; `docs/path.md` shows
//! how. A knapsack finds the cheapest multiset of each size and rise, in O(`LARGEST_LEFTOVER`² ·
//! spread · moves²) steps. It is tested only through the solver.

use crate::path::Move;
use crate::path::rules::{LARGEST_SPREAD, MOST_MOVES, REACH};

/// How often each move is made.
pub type Counts = [i128; MOST_MOVES];

/// Fewer than `LARGEST_SPREAD` moves lie below the pair, between its two, and above it.
const LARGEST_LEFTOVER: usize = 3 * (LARGEST_SPREAD - 1);
/// The knapsack goes one size further, to find that there is none.
const LARGEST_SIZE: usize = LARGEST_LEFTOVER + 1;
/// Bits for each move's count in a cost.
const BITS: usize = LARGEST_SIZE.ilog2() as usize + 1;
const WIDTH_SHIFT: usize = MOST_MOVES * BITS;
const UNREACHED: i64 = i64::MAX / 2;

// A real cost, and the hull's product of a cost and a rise, stay below `UNREACHED`.
const _: () = assert!(((LARGEST_SIZE * REACH + 1) as i128) << WIDTH_SHIFT < UNREACHED as i128);

/// Neighbours on the hull, as indices of moves. They are one move if the hull is a point.
pub struct Pair {
    pub low: usize,
    pub high: usize,
    pub leftovers: Vec<Leftover>,
}

#[derive(Clone, Copy)]
pub struct Leftover {
    pub moves: i128,
    pub rise: i128,
    pub width: i128,
    cost: i64,
}

/// A move's width, with a tie-break below it that also counts the move. So no two multisets
/// cost the same, and a cost names its multiset.
fn cost(moves: &[Move], index: usize) -> i64 {
    (moves[index].right << WIDTH_SHIFT) + (1 << (BITS * index))
}

fn count(cost: i64, index: usize) -> i64 {
    cost >> (BITS * index) & ((1 << BITS) - 1)
}

impl Leftover {
    pub fn counts(&self) -> Counts {
        std::array::from_fn(|index| count(self.cost, index).into())
    }
}

/// Whether `middle` lies above the line between the other two, as points (up, cost).
fn is_above_chord(moves: &[Move], [left, middle, right]: [usize; 3]) -> bool {
    let run = |from: usize, to: usize| moves[to].up - moves[from].up;
    let climb = |from: usize, to: usize| cost(moves, to) - cost(moves, from);
    climb(left, middle) * run(middle, right) > climb(middle, right) * run(left, middle)
}

/// The lower hull of the points (up, cost), from the deepest drop to the highest rise.
fn hull(moves: &[Move]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..moves.len()).collect();
    order.sort_by_key(|&index| (moves[index].up, moves[index].right));
    order.dedup_by_key(|index| moves[*index].up);
    let mut hull: Vec<usize> = Vec::new();
    for next in order {
        while let [.., before, last] = hull[..]
            && is_above_chord(moves, [before, last, next])
        {
            hull.pop();
        }
        hull.push(next);
    }
    hull
}

/// The least and the greatest rise of a move.
#[derive(Clone, Copy)]
struct Rises {
    bottom: i64,
    top: i64,
}

/// The cheapest multisets of one more move, indexed by the rise above that of as many deepest
/// drops.
fn with_one_more(moves: &[Move], cheapest: &[i64], Rises { bottom, top }: Rises) -> Vec<i64> {
    let mut next = vec![UNREACHED; cheapest.len() + (top - bottom) as usize];
    for (index, step) in moves.iter().enumerate() {
        for (new, old) in next[(step.up - bottom) as usize..].iter_mut().zip(cheapest) {
            *new = (*new).min(old + cost(moves, index));
        }
    }
    next
}

/// How many moves of the multiset with this cost have a rise that `is_counted`.
fn count_where(moves: &[Move], cost: i64, is_counted: impl Fn(i64) -> bool) -> i64 {
    let counted = (0..moves.len()).filter(|&index| is_counted(moves[index].up));
    counted.map(|index| count(cost, index)).sum()
}

impl Pair {
    fn new(low: usize, high: usize) -> Self {
        let nothing = Leftover { moves: 0, rise: 0, width: 0, cost: 0 };
        Self { low, high, leftovers: vec![nothing] }
    }

    /// Whether a multiset holds neither of the two moves, and too few beyond either to trade for
    /// it.
    fn is_leftover(&self, moves: &[Move], cost: i64, Rises { bottom, top }: Rises) -> bool {
        let low_up = moves[self.low].up;
        let high_up = moves[self.high].up;
        count(cost, self.low) + count(cost, self.high) == 0
            && count_where(moves, cost, |up| up < low_up) < top - low_up
            && count_where(moves, cost, |up| up > high_up) < high_up - bottom
    }
}

/// Each pair of neighbours, with its cheapest leftovers of each size and rise.
pub fn pairs(moves: &[Move]) -> Vec<Pair> {
    let hull = hull(moves);
    if let [only] = hull[..] {
        return vec![Pair::new(only, only)];
    }
    let rises = Rises { bottom: moves[hull[0]].up, top: moves[hull[hull.len() - 1]].up };
    let mut pairs: Vec<Pair> = hull.windows(2).map(|ends| Pair::new(ends[0], ends[1])).collect();

    let mut cheapest = vec![0];
    for size in 1..=LARGEST_SIZE as i64 {
        cheapest = with_one_more(moves, &cheapest, rises);
        let mut found = false;
        for pair in &mut pairs {
            for (rise, &cost) in (size * rises.bottom..).zip(&cheapest) {
                if cost < UNREACHED && pair.is_leftover(moves, cost, rises) {
                    let width = (cost >> WIDTH_SHIFT).into();
                    pair.leftovers.push(Leftover {
                        moves: size.into(),
                        rise: rise.into(),
                        width,
                        cost,
                    });
                    found = true;
                }
            }
        }
        // Part of a leftover is a leftover, so an empty size is the last.
        if !found {
            return pairs;
        }
    }
    panic!("a leftover has more than {LARGEST_LEFTOVER} moves: {moves:?}");
}
