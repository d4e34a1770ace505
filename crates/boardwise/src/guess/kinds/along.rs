//! Tables in which every line is a linear recurrence, with weights that depend on the line.
//!
//! The weights are polynomials in the other variables, from one linear system, and the first terms
//! are guessed as smaller tables. A far cell is then reached by powering. Tested by
//! `a_recurrence_along_one_side_is_powered`.

use std::collections::HashSet;

use dashu_int::IBig;

use super::{Part, PartSolver, edges, slice};
use crate::budget::Stop;
use crate::formula::{Case, Expr, Linear};
use crate::guess::echelon::content;
use crate::guess::evidence::Evidence;
use crate::guess::pool::Pool;
use crate::guess::values::At;
use crate::guess::{Kind, system};

/// The order, and the degree of its weights. Cheaper ones come first.
const SHAPES: [(usize, u32); 12] = [
    (1, 1),
    (2, 1),
    (1, 3),
    (3, 1),
    (2, 2),
    (4, 1),
    (3, 2),
    (2, 3),
    (5, 1),
    (6, 1),
    (4, 2),
    (3, 3),
];
const CELLS_PER_WEIGHT: usize = 3;
const SPARE_TERMS: usize = 4;

pub fn offer(pool: &mut Pool, solve: PartSolver) -> Result<(), Stop> {
    for axis in (0..pool.values.variables()).rev() {
        if !pool.values.words.is_empty() || pool.reaches_far() {
            break;
        }
        let found =
            SHAPES.into_iter().find_map(|(order, degree)| weights(pool, axis, order, degree));
        // The first line along the axis may be an exception.
        for skipped in 0..2 {
            if let Some(weights) = found.as_ref().filter(|_| !pool.reaches_far())
                && let Some(found) = started(pool, axis, skipped, weights, solve)?
            {
                let edges = edges::first_lines(pool, |_| 1);
                edges::offer_patched(pool, Kind::Along, found, &edges, solve)?;
            }
        }
    }
    Ok(())
}

/// Those of the earlier terms, latest first.
fn weights(pool: &Pool, axis: usize, order: usize, degree: u32) -> Option<Vec<Expr>> {
    let variables = pool.values.variables();
    let others: Vec<Expr> = (0..variables).filter(|&own| own != axis).map(Expr::Var).collect();
    let monomials: Vec<Expr> = system::monomials(others.len(), degree)
        .iter()
        .map(|own| own.with_variables(&others))
        .collect();
    let edges = edges::first_lines(pool, |own| if own == axis { 1 + order as i64 } else { 1 });
    let cells = edges::inner_cells(pool, &edges);
    let row = |&(at, value): &(At, &IBig)| {
        let scales: Vec<IBig> =
            monomials.iter().map(|own| own.value(&at).ok()).collect::<Option<_>>()?;
        let mut row = Vec::new();
        let mut earlier = at;
        for _ in 0..order {
            earlier[axis] -= 1;
            let term = pool.values.cells.get(&earlier)?;
            row.extend(scales.iter().map(|scale| scale * term));
        }
        Some([row, vec![value.clone()]].concat())
    };
    // Lines may be multiples of each other, so one alone must fix the weights and test them.
    let is_short = pool.values.indices(axis).len() < 2 * order + 1 + SPARE_TERMS;
    if is_short || cells.len() < CELLS_PER_WEIGHT * order * monomials.len() {
        return None;
    }
    // Under a modulus that is no prime, other weights may do as well as the plain ones.
    let exact: HashSet<At> = pool
        .fitted
        .iter()
        .zip(&pool.is_exact)
        .filter(|(_, is_exact)| **is_exact)
        .map(|((at, _), _)| *at)
        .collect();
    let reduced = system::weights(cells.iter().map(row), pool.modulus)?;
    let early: Vec<_> = cells.iter().filter(|(at, _)| exact.contains(at)).collect();
    let is_enough = early.len() >= CELLS_PER_WEIGHT * order * monomials.len();
    let plain = is_enough.then(|| system::weights(early.into_iter().map(row), None)).flatten();
    let system::Weights { above, below } = plain.unwrap_or(reduced);
    let weight = |own: &[IBig]| {
        let shared = IBig::from(content(own.iter().chain([&below])));
        let own: Vec<IBig> = own.iter().map(|weight| weight / &shared).collect();
        system::weighted_sum(&monomials, &own).over(Expr::Int(&below / shared))
    };
    let mut weights: Vec<Expr> = above.chunks(monomials.len()).map(weight).collect();
    while weights.pop_if(|last| *last == Expr::int(0)).is_some() {}
    Some(weights).filter(|weights| !weights.is_empty())
}

/// The recurrence with its first terms, which follow the `skipped` lines.
fn started(
    pool: &Pool,
    axis: usize,
    skipped: i64,
    weights: &[Expr],
    solve: PartSolver,
) -> Result<Option<(Vec<Case>, Evidence)>, Stop> {
    let first = pool.values.indices(axis)[0] + skipped;
    let mut parts = Vec::new();
    for index in (first..).take(weights.len()) {
        let (values, indices) = slice(pool, axis, |at| at[axis] == index);
        let Some(part) = Part::guess(values, &indices, pool, solve)? else { return Ok(None) };
        parts.push(part);
    }
    let initial: Vec<Expr> = parts.iter().map(|part| part.rule().clone()).collect();
    let steps = Expr::Var(axis) - Expr::int(first);
    let value = match (&initial[..], weights) {
        ([start], [ratio]) => start.clone() * ratio.clone().pow(steps),
        _ => Expr::Term(Linear { coefficients: weights.to_vec(), initial }.into(), steps.into()),
    };
    let weakest = parts.iter().map(|part| part.evidence).reduce(Evidence::weaker);
    Ok(weakest.map(|weakest| (vec![Case::always(value)], weakest)))
}
