//! The values as a·E + b·F + a polynomial, for any two entries E and F of the bank.
//!
//! Take the samples as vectors, and divide out the polynomials and the values themselves. Such E
//! and F then point the same way. So each entry gets a key for its direction, the ratio of two
//! random linear forms modulo a prime, and sorting brings partners together: all pairs of n
//! entries are covered in O(n log n). Tested by `short_expressions_come_back_from_their_values`.

use super::bank::{Bank, LANES, Lanes};
use super::task::Samples;
use crate::budget::{Budget, Stop};
use crate::formula::{Expr, reduce};
use crate::guess::system::{self, PRIME};
use crate::guess::threads;
use crate::math::modular::{inverse, mul, sub};

/// Beyond the unknowns, this many samples must be left to tell a true pair from chance.
const SPARE_SAMPLES: usize = 3;
/// Of entries that point the same way, only the shortest few are paired.
const MOST_PARTNERS: usize = 4;
const BATCH: usize = 4096;

/// A linear form in the lanes.
type Form = [u64; LANES];

fn apply(form: &Form, lanes: &Lanes) -> u64 {
    let sum: i128 = form
        .iter()
        .zip(lanes)
        .map(|(&weight, &value)| i128::from(weight as i64) * i128::from(value))
        .sum();
    sum.rem_euclid(PRIME.into()) as u64
}

/// A random form that is 0 on each of the vectors.
fn vanishing_form(vectors: &[Form], distinct: usize, seed: u64) -> Option<Form> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut form: Form =
        std::array::from_fn(|lane| if lane < distinct { random.u64(..PRIME) } else { 0 });
    let dot = |vector: &Form| {
        vector
            .iter()
            .zip(&form)
            .fold(0, |sum, (&one, &other)| (sum + mul(one, other, PRIME)) % PRIME)
    };
    let equations =
        vectors.iter().map(|vector| [&vector[..distinct], &[dot(vector)]].concat()).collect();
    for (weight, excess) in form.iter_mut().zip(system::solve(equations, PRIME)?) {
        *weight = sub(*weight, excess, PRIME);
    }
    Some(form)
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Keyed {
    /// `None` for an entry that is a polynomial plus a multiple of the values.
    direction: Option<u64>,
    place: u32,
    /// Equal for two entries of one direction if they differ only by a factor and a polynomial.
    lean: u64,
}

/// Sets of one or two entries that, with the `polynomials`, give the samples. Shortest first.
pub fn find(
    bank: &Bank,
    samples: &Samples,
    polynomials: &[Expr],
    budget: &Budget,
) -> Result<Vec<Vec<usize>>, Stop> {
    if samples.distinct < polynomials.len() + 2 + SPARE_SAMPLES {
        return Ok(Vec::new());
    }
    let vector = |expr: &Expr| {
        samples.at.map(|at| reduce(&expr.value(&at).expect("a monomial has a value"), PRIME))
    };
    let plain: Vec<Form> = polynomials.iter().map(vector).collect();
    let with_values =
        [&plain[..], &[samples.values.map(|value| reduce(&value.into(), PRIME))]].concat();
    let form = |vectors: &[Form], seed| {
        vanishing_form(vectors, samples.distinct, seed).expect("the form itself solves these")
    };
    let forms = [form(&with_values, 1), form(&with_values, 2), form(&plain, 3)];

    let starts: Vec<usize> = (0..bank.lanes.len()).step_by(BATCH).collect();
    let mut keyed = threads::map(&starts, budget, |&start| keys(bank, start, &forms))?.concat();
    keyed.sort_unstable();

    let mut found: Vec<Vec<usize>> = Vec::new();
    for group in keyed.chunk_by(|one, other| one.direction == other.direction) {
        if group[0].direction.is_none() {
            let alone = group.iter().filter(|entry| entry.lean != 0);
            found.extend(alone.take(MOST_PARTNERS).map(|entry| vec![entry.place as usize]));
            continue;
        }
        let mut partners: Vec<Keyed> = Vec::new();
        for &entry in group {
            if partners.len() < MOST_PARTNERS
                && partners.iter().all(|partner| partner.lean != entry.lean)
            {
                found.extend(
                    partners
                        .iter()
                        .map(|partner| vec![partner.place as usize, entry.place as usize]),
                );
                partners.push(entry);
            }
        }
    }
    found.sort_by_cached_key(|places| {
        places.iter().map(|&place| bank.length_of(place)).sum::<u32>()
    });
    Ok(found)
}

/// For a batch of entries, with one inversion for all of them.
fn keys(bank: &Bank, start: usize, [above, below, lean]: &[Form; 3]) -> Vec<Keyed> {
    let batch = &bank.lanes[start..bank.lanes.len().min(start + BATCH)];
    let divisors: Vec<u64> = batch.iter().map(|lanes| apply(below, lanes)).collect();
    let mut products = vec![1];
    for &divisor in &divisors {
        products.push(mul(products[products.len() - 1], divisor.max(1), PRIME));
    }
    let mut undone =
        inverse(products[batch.len()], PRIME).expect("no factor is a multiple of the prime");
    let mut keyed = Vec::with_capacity(batch.len());
    for (index, lanes) in batch.iter().enumerate().rev() {
        let scale = mul(undone, products[index], PRIME);
        undone = mul(undone, divisors[index].max(1), PRIME);
        keyed.push(Keyed {
            direction: (divisors[index] != 0).then(|| mul(apply(above, lanes), scale, PRIME)),
            place: (start + index) as u32,
            lean: mul(apply(lean, lanes), scale, PRIME),
        });
    }
    keyed
}
