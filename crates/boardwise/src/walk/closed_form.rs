//! Powers, binomials, and the product formula for stars.
//!
//! Each is a known identity, given beside its code. The product takes O(n log log n) steps for n
//! rows, and the others one power or binomial. They are tested by
//! `every_method_agrees_with_enumeration` and `the_product_and_the_pfaffian_agree_on_a_large_star`.

use super::Walkers;
use crate::Budget;
use crate::budget::Stage;
use crate::math::Result;
use crate::math::{primes, quotient::Quotient, ring::Ring};

/// What each number up to the product's largest factor costs.
const NANOSECONDS_PER_NUMBER: f64 = 40.0;
const BYTES_PER_NUMBER: f64 = 2.0;
const PRIMES_PER_REPORT: usize = 4096;

pub fn binomial_or_power<R: Ring>(
    group: &Walkers,
    ring: &R,
    budget: &Budget,
) -> Option<Result<R::Value>> {
    let moves = group.moves;
    let binomial = |n, k| ring.binomials(n, &[k], budget).map(|mut values| values.remove(0));
    match (&group.starts[..], &group.steps[..], group.ends.as_deref()) {
        _ if group.board.is_some() => None,
        // With one step, a group is walkers that share a start, and they never part.
        (starts, [_], _) => Some(Ok(ring.int((starts.len() == 1).into()))),
        ([_], steps, None) => Some(ring.power(steps.len() as u64, moves)),
        ([_], &[_, step], Some(&[end])) => Some(if end % step == 0 {
            binomial(moves, (end / step) as u64)
        } else {
            Ok(ring.int(0))
        }),
        // Their gap is a walk of 2n half steps that stays positive, counted by reflection.
        ([0, gap @ (0 | 1)], [0, 1], None) => Some(binomial(2 * moves + *gap as u64, moves)),
        _ => None,
    }
}

pub fn is_star(group: &Walkers) -> bool {
    group.is_unanchored()
        && group.steps == [0, 1]
        && group.starts.iter().copied().eq(0..group.starts.len() as i64)
}

/// Guttmann, Owczarek and Viennot: the product of (k+i+j−1)/(i+j−1) over 1 ≤ i ≤ j ≤ n, for k
/// walkers and n moves. It is collected into prime powers, so no division is needed.
pub fn star<R: Ring>(group: &Walkers, ring: &R, budget: &Budget) -> Result<R::Value> {
    let walkers = group.starts.len() as u64;
    let moves = group.moves;
    let largest = walkers + 2 * moves - 1;
    ring.afford(
        NANOSECONDS_PER_NUMBER * largest as f64,
        BYTES_PER_NUMBER * largest as f64,
        budget,
    )?;
    // How many pairs have i + j − 1 = sum.
    let pairs = |sum: u64| sum.div_ceil(2).saturating_sub(sum.saturating_sub(moves)) as i64;
    let exponent_of = |number: u64| pairs(number.saturating_sub(walkers)) - pairs(number);
    let mut powers = Vec::new();
    for prime in primes::up_to(largest) {
        let levels = std::iter::successors(Some(prime), |power| power.checked_mul(prime))
            .take_while(|&power| power <= largest);
        let exponent: i64 = levels
            .flat_map(|power| (1..=largest / power).map(move |times| exponent_of(times * power)))
            .sum();
        powers.push((prime, exponent as u64));
        if powers.len() % PRIMES_PER_REPORT == 1 {
            budget.step(Stage::CollectingPrimes, prime as usize, largest as usize)?;
        }
    }
    ring.prime_powers(&powers)
}

/// The counts of a star, or of two walkers that start together, modulo a number and row by row.
///
/// From n moves to n + 1, the product above grows by (2n+1+t)/(n+t) for t from 1 to k, and
/// C(2n, n) by (2n+1)(2n+2)/(n+1)^2. So a row costs k steps, and not its own length.
pub struct Rows {
    walkers: u64,
    start_together: bool,
    moves: u64,
    count: Quotient,
}

impl Rows {
    /// `None` for other walkers, and where the rows before these would take long to pass.
    pub fn new(group: &Walkers, modulus: u64) -> Option<Self> {
        const MOST_STEPS_BEFORE: u64 = 4_000_000;
        let walkers = group.starts.len() as u64;
        let start_together =
            group.is_unanchored() && group.steps == [0, 1] && group.starts == [0, 0];
        let is_near = group.moves.saturating_mul(walkers) <= MOST_STEPS_BEFORE;
        (is_near && (start_together || is_star(group))).then(|| Self {
            walkers,
            start_together,
            moves: 0,
            count: Quotient::one(modulus),
        })
    }

    /// `moves` may not fall from one call to the next.
    pub fn count(&mut self, moves: u64) -> u64 {
        for n in self.moves..moves {
            for t in 1..=self.walkers {
                match self.start_together {
                    true => self.count.scale(2 * n + t, n + 1),
                    false => self.count.scale(2 * n + 1 + t, n + t),
                }
            }
        }
        self.moves = moves;
        self.count.value()
    }
}
