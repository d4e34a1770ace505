//! Sequences that are a polynomial on each of ever longer stairs, such as the digits of 1 to n.
//!
//! Repeated differences bare the places where stairs start. The number of the stair is a logarithm,
//! a root, or the inverse of the sequence of those places, and the terms are a weighted sum of n,
//! that number and the stair's end. The last stair fixes no weight, and so tests them. Tested by
//! `stairs_come_back_from_their_values`.

use dashu_int::IBig;

use super::{Part, PartSolver};
use crate::budget::Stop;
use crate::formula::{Binary, Case, Expr, Unary};
use crate::guess::pool::Pool;
use crate::guess::values::Values;
use crate::guess::{Kind, system};

const MOST_TERMS: usize = 2500;
const MOST_DEGREE: usize = 2;
const LEAST_STAIRS: usize = 3;
/// So many stairs fix all weights, and the rest only check them.
const MOST_STAIRS: usize = 30;
const BASES: [u8; 3] = [2, 3, 10];

pub fn offer(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    let terms: Vec<(i64, &IBig)> = pool.values.first_run().take(MOST_TERMS).collect();
    let Some(starts) = starts(&terms).filter(|_| pool.values.words.is_empty()) else {
        return Ok(());
    };
    let n = || Expr::Var(0);
    let logarithms = BASES.map(|base| {
        let stair = n().binary(Binary::Log, Expr::int(base));
        [stair.clone(), Expr::int(base).pow(stair)]
    });
    let root = n().unary(Unary::Sqrt);
    for [stair, size] in logarithms.into_iter().chain([[root.clone(), root.pow(Expr::int(2))]]) {
        if let Some(rule) = rule(&terms, &stair, &size, pool.modulus) {
            pool.offer(Kind::Stairs, vec![Case::always(rule)])?;
        }
    }
    let places = (1..).zip(starts).map(|(index, start)| ([index, 0, 0], start.into()));
    if !pool.reaches_far()
        && let Some(part) = Part::guess(Values::numbers(1, places), &[n()], pool, solve)?
        && outgrows_lines(part.rule())
    {
        let stair = Expr::Last(part.rule().clone().into(), n().into());
        let end = part.rule().with_variables(&[stair.clone() + Expr::int(1)]);
        if let Some(rule) = rule(&terms, &stair, &end, pool.modulus) {
            pool.offer_with(Kind::Stairs, vec![Case::always(rule)], Some(part.evidence))?;
        }
    }
    Ok(())
}

/// Whether it rises ever faster. Places that are evenly spaced make a period instead.
pub fn outgrows_lines(places: &Expr) -> bool {
    let at = |index| places.modest_value(&[index], None).ok();
    at(100).zip(at(200)).is_some_and(|(near, far)| near > IBig::ZERO && 2 * far > 5 * near)
}

/// The indices at which the terms leave a polynomial, for the lowest degree at which they are few.
fn starts(terms: &[(i64, &IBig)]) -> Option<Vec<i64>> {
    let mut differences: Vec<(i64, IBig)> =
        terms.iter().map(|&(n, value)| (n, value.clone())).collect();
    (0..=MOST_DEGREE as i64).find_map(|degree| {
        differences =
            differences.windows(2).map(|pair| (pair[1].0, &pair[1].1 - &pair[0].1)).collect();
        let mut starts: Vec<i64> =
            differences.iter().filter(|(_, own)| !own.is_zero()).map(|(n, _)| *n).collect();
        let are_few = 2 * starts.len() < differences.len();
        // One break spoils as many differences as they are deep.
        starts.dedup_by(|later, earlier| *later - *earlier <= degree);
        (are_few && starts.len() >= LEAST_STAIRS - 1).then_some(starts)
    })
}

/// `size` grows as the stairs do.
fn rule(terms: &[(i64, &IBig)], stair: &Expr, size: &Expr, modulus: Option<u64>) -> Option<Expr> {
    let numbered = terms
        .iter()
        .filter_map(|&(n, value)| Some((stair.modest_value(&[n], None).ok()?, n, value)));
    let numbered: Vec<(IBig, i64, &IBig)> = numbered.collect();
    let stairs: Vec<_> =
        numbered.chunk_by(|one, other| one.0 == other.0).take(MOST_STAIRS).collect();
    let (_, earlier) = stairs.split_last().filter(|_| stairs.len() >= LEAST_STAIRS)?;

    let [n, stair, size] = [&Expr::Var(0), stair, size].map(|own| move || own.clone());
    let square = |own: Expr| own.pow(Expr::int(2));
    let features = [
        Expr::int(1),
        stair(),
        n(),
        size(),
        n() * stair(),
        square(stair()),
        stair().pow(Expr::int(3)),
        square(n()),
        n() * size(),
        stair() * size(),
        square(size()),
        square(n()) * stair(),
    ];
    let solve = |features: &[Expr], stairs: &[&[(IBig, i64, &IBig)]]| {
        let spread = stairs.iter().rev().flat_map(|own| own.iter().step_by(own.len().div_ceil(4)));
        let row = |&(_, n, value): &(IBig, i64, &IBig)| {
            let own = features.iter().map(|own| own.modest_value(&[n], modulus).ok());
            own.chain([Some(value.clone())]).collect()
        };
        system::combination(features, spread.map(row), modulus)
    };
    [2, 5, 7, features.len()].into_iter().find_map(|count| {
        let rule = solve(&features[..count], &stairs)?;
        (solve(&features[..count], earlier)? == rule).then_some(rule)
    })
}
