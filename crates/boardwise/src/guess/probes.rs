//! Cells beyond the given ones, where formulas are compared with each other.

use dashu_int::IBig;

use super::values::{At, Values};
use crate::Budget;
use crate::formula::{Fault, Formula};

/// A sequence is probed at this many next terms, and at as many spread out beyond them.
const NEXT_TERMS: i64 = 40;
const FURTHEST_TERM: i64 = 1500;

/// Nearest first.
pub fn beyond(values: &Values) -> Vec<At> {
    let variables = values.variables();
    let axis = |axis: usize| {
        let indices = values.indices(axis);
        let (first, last, stride) = (indices[0], indices[indices.len() - 1], values.stride(axis));
        let given = (last - first) / stride;
        let steps: Vec<i64> =
            match variables {
                1 => (1..=NEXT_TERMS)
                    .chain((1..=NEXT_TERMS).map(|far| {
                        NEXT_TERMS + far * far * FURTHEST_TERM / NEXT_TERMS.pow(2) + far
                    }))
                    .map(|step| given + step)
                    .collect(),
                2 => (0..given.min(12))
                    .chain([given / 2])
                    .chain(given..given + 10)
                    .chain([given + 21, given + 44])
                    .collect(),
                _ => vec![0, 2, given, given + 1, given + 4, given + 23],
            };
        steps
            .into_iter()
            .filter_map(|step| first.checked_add(step.checked_mul(stride)?))
            .collect::<Vec<i64>>()
    };
    let mut probes = vec![[0; 3]];
    for index in 0..variables {
        let indices = axis(index);
        let with = |mut at: At, own: i64| {
            at[index] = own;
            at
        };
        probes =
            probes.iter().flat_map(|&at| indices.iter().map(move |&own| with(at, own))).collect();
    }
    probes.retain(|at| !values.cells.contains_key(at));
    probes.sort_by_key(nearness);
    probes.dedup();
    probes
}

fn nearness(at: &At) -> (i128, At) {
    (at.iter().map(|&index| i128::from(index)).sum(), *at)
}

/// Whether the predictions stay the same when these two variables are swapped.
pub fn is_symmetric(
    probes: &[At],
    predictions: &[Result<IBig, Fault>],
    [one, other]: [usize; 2],
) -> bool {
    probes.iter().zip(predictions).all(|(at, own)| {
        let mut swapped = *at;
        swapped.swap(one, other);
        let image = probes
            .binary_search_by_key(&nearness(&swapped), nearness)
            .map(|image| &predictions[image]);
        !matches!((own, image), (Ok(own), Ok(Ok(image))) if own != image)
    })
}

pub fn predictions(formula: &Formula, probes: &[At], budget: &Budget) -> Vec<Result<IBig, Fault>> {
    let mut evaluator = formula.modest_evaluator(budget);
    probes.iter().map(|at| evaluator.value(&at[..formula.variables.len()])).collect()
}

/// Whether they differ anywhere that both have a value.
pub fn differ(one: &[Result<IBig, Fault>], other: &[Result<IBig, Fault>]) -> bool {
    one.iter().zip(other).any(|pair| matches!(pair, (Ok(one), Ok(other)) if one != other))
}

/// The pairs of variables that can be swapped without changing any given value.
pub fn symmetries(values: &Values) -> Vec<[usize; 2]> {
    let is_symmetric = |&[one, other]: &[usize; 2]| {
        let mut mirrored = 0;
        let agrees = values.cells.iter().all(|(at, value)| {
            let mut swapped = *at;
            swapped.swap(one, other);
            let image = values.cells.get(&swapped).filter(|_| swapped != *at);
            mirrored += usize::from(image.is_some());
            image.is_none_or(|image| image == value)
        });
        agrees && 2 * mirrored >= values.cells.len()
    };
    [[0, 1], [0, 2], [1, 2]]
        .into_iter()
        .filter(|pair| pair[1] < values.variables())
        .filter(is_symmetric)
        .collect()
}

/// The probe at which a formula differs from the most of its rivals. Of such, the nearest that has
/// a power among its indices, where patterns often change, or else the nearest.
pub fn best_test(
    probes: &[At],
    own: &[Result<IBig, Fault>],
    rivals: &[Vec<Result<IBig, Fault>>],
) -> Option<usize> {
    let is_power =
        |&index: &i64| (2..=11i64).any(|base| index > base && base.pow(index.ilog(base)) == index);
    let defined = (0..own.len()).filter(|&probe| own[probe].is_ok());
    defined.min_by_key(|&probe| {
        let agreeing = rivals.iter().filter(|rival| rival[probe] == own[probe]).count();
        (agreeing, !probes[probe].iter().max().is_some_and(is_power))
    })
}
