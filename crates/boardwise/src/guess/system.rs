//! Values as a weighted sum of given expressions, exactly or modulo any number.
//!
//! The equations are brought to Howell's form, which needs no inverses and so works for every
//! modulus. Exact weights are found modulo a large prime and read back as fractions; the caller
//! checks what it gets. It costs O(equations · unknowns²). Tested by
//! `solutions_satisfy_their_equations`.

use dashu_int::IBig;

use super::echelon::common_multiple;
use crate::formula::{Expr, reduce};
use crate::math::factoring::is_prime;
use crate::math::gcd;
use crate::math::modular::{inverse, mul, sub};

pub const PRIME: u64 = (1 << 61) - 1;
/// This many equations beyond the unknowns refute nearly every wrong guess, and cheaply.
const SCREEN: usize = 6;
const MOST_EQUATIONS: usize = 200;

/// Each equation is its coefficients and then its right side. An unknown that the earlier ones make
/// needless is 0.
pub fn solve(mut equations: Vec<Vec<u64>>, modulus: u64) -> Option<Vec<u64>> {
    let unknowns = equations.first()?.len() - 1;
    let mut pivots: Vec<(usize, Vec<u64>)> = Vec::new();
    for column in 0..unknowns {
        let shared = |row: &Vec<u64>| gcd(row[column], modulus);
        let Some(best) = (0..equations.len())
            .filter(|&row| equations[row][column] != 0)
            .min_by_key(|&row| shared(&equations[row]))
        else {
            continue;
        };
        let mut pivot = equations.swap_remove(best);
        if let Some(unit) = inverse(pivot[column], modulus) {
            pivot.iter_mut().for_each(|entry| *entry = mul(*entry, unit, modulus));
        }
        for row in &mut equations {
            // Euclid's algorithm on the two rows. With a pivot of 1 it takes one step.
            while row[column] != 0 {
                let times = row[column] / pivot[column];
                for (entry, &own) in row[column..].iter_mut().zip(&pivot[column..]) {
                    *entry = sub(*entry, mul(times, own, modulus), modulus);
                }
                if row[column] != 0 {
                    std::mem::swap(row, &mut pivot);
                }
            }
        }
        // The multiple of the pivot row that loses its pivot still says something of the rest.
        let times = modulus / shared(&pivot);
        if times < modulus {
            equations.push(pivot.iter().map(|&entry| mul(entry, times, modulus)).collect());
        }
        pivots.push((column, pivot));
    }
    if equations.iter().any(|row| row[unknowns] != 0) {
        return None;
    }

    let mut solution = vec![0; unknowns];
    for (column, row) in pivots.into_iter().rev() {
        let rest = (column + 1..unknowns).fold(row[unknowns], |rest, later| {
            sub(rest, mul(row[later], solution[later], modulus), modulus)
        });
        let shared = gcd(row[column], modulus);
        let reduced = modulus / shared;
        let unit = inverse(row[column] / shared, reduced).expect("their common factor is gone");
        solution[column] = mul(rest / shared, unit, reduced);
    }
    Some(solution)
}

/// The fraction with this residue whose parts are both below √(modulus / 2), if there is one.
fn fraction(residue: u64, modulus: u64) -> Option<(i64, i64)> {
    let most = i128::from((modulus / 2).isqrt());
    let (mut rests, mut factors) = ((i128::from(modulus), i128::from(residue)), (0i128, 1i128));
    while rests.1 > most {
        let times = rests.0 / rests.1;
        rests = (rests.1, rests.0 - times * rests.1);
        factors = (factors.1, factors.0 - times * factors.1);
    }
    (factors.1.abs() <= most)
        .then(|| ((rests.1 * factors.1.signum()) as i64, factors.1.abs() as i64))
}

/// Whole weights, and the number that their sum is divided by.
pub struct Weights {
    pub above: Vec<IBig>,
    pub below: IBig,
}

/// Each row holds the values of the features and then the sum, or is `None` if one is undefined.
pub fn weights(
    rows: impl Iterator<Item = Option<Vec<IBig>>>,
    modulus: Option<u64>,
) -> Option<Weights> {
    let ring = modulus.unwrap_or(PRIME);
    let mut rows =
        rows.map(|row| Some(row?.iter().map(|value| reduce(value, ring)).collect::<Vec<u64>>()));
    let mut equations = vec![rows.next()??];
    let unknowns = equations[0].len() - 1;
    for count in [unknowns + SCREEN, MOST_EQUATIONS] {
        for row in rows.by_ref().take(count) {
            equations.push(row?);
        }
        solve(equations.clone(), ring)?;
    }
    if equations.len() <= unknowns {
        return None;
    }
    let residues = solve(equations, ring)?;

    let centred = |&residue: &u64| {
        if residue > ring / 2 { IBig::from(residue) - ring } else { residue.into() }
    };
    let whole = Weights { above: residues.iter().map(centred).collect(), below: IBig::ONE };
    let fractions: Option<Vec<(i64, i64)>> =
        residues.iter().map(|&residue| fraction(residue, ring)).collect();
    let Some(fractions) = fractions.filter(|_| is_prime(ring)) else { return Some(whole) };
    let below =
        common_multiple(&fractions.iter().map(|&(_, below)| IBig::from(below)).collect::<Vec<_>>());
    let above = fractions.iter().map(|&(above, own)| above * &below / own).collect();
    // Under a modulus any residue is some fraction, and only a small one means anything.
    let is_telling = modulus.is_none() || below.pow(4) < ring.into();
    Some(if is_telling { Weights { above, below } } else { whole })
}

/// The latest features come first, as the highest powers do in a polynomial.
pub fn weighted_sum(features: &[Expr], weights: &[IBig]) -> Expr {
    let terms = features
        .iter()
        .zip(weights)
        .rev()
        .map(|(feature, weight)| Expr::Int(weight.clone()) * feature.clone());
    terms.fold(Expr::int(0), |sum, term| sum + term)
}

pub fn combination(
    features: &[Expr],
    rows: impl Iterator<Item = Option<Vec<IBig>>>,
    modulus: Option<u64>,
) -> Option<Expr> {
    let Weights { above, below } = weights(rows, modulus)?;
    Some(weighted_sum(features, &above).over(Expr::Int(below)))
}

/// The products of the variables up to this degree, lowest first.
pub fn monomials(variables: usize, degree: u32) -> Vec<Expr> {
    let mut all: Vec<Vec<u32>> = vec![Vec::new()];
    for _ in 0..variables {
        let longer = |powers: &Vec<u32>| {
            (0..=degree - powers.iter().sum::<u32>())
                .map(|power| [&powers[..], &[power]].concat())
                .collect::<Vec<_>>()
        };
        all = all.iter().flat_map(longer).collect();
    }
    all.sort_by_key(|powers| powers.iter().sum::<u32>());
    let monomial = |powers: Vec<u32>| {
        let factors = powers
            .into_iter()
            .enumerate()
            .map(|(index, power)| Expr::Var(index).pow(Expr::int(power)));
        factors.fold(Expr::int(1), |product, factor| product * factor)
    };
    all.into_iter().map(monomial).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(2000))]

        #[test]
        fn solutions_satisfy_their_equations(rows in prop::collection::vec(any::<[u8; 4]>(), 1..5), modulus in 1..13u64) {
            let equations: Vec<Vec<u64>> = rows.iter().map(|row| row.iter().map(|&entry| u64::from(entry) % modulus).collect()).collect();
            let solves = |x: &[u64]| equations.iter().all(|row| (row[0] * x[0] + row[1] * x[1] + row[2] * x[2]) % modulus == row[3]);
            let exists = (0..modulus.pow(3)).any(|x| solves(&[x % modulus, x / modulus % modulus, x / modulus / modulus]));
            prop_assert_eq!(solve(equations.clone(), modulus).map(|x| solves(&x)), exists.then_some(true));
        }
    }
}
