//! The period that a searched formula gives to the steps of a sequence, which the values must outlast.

use dashu_int::IBig;

use crate::formula::{Case, Expr, Formula, Point, Scheme};

/// The longest of the periods that are written in it, and that of its own steps.
pub fn longest(formula: &Formula, values: &[IBig]) -> Option<u64> {
    let parts = formula.cases.iter().flat_map(|case| case.value.parts());
    parts.filter_map(of_line).chain(of_steps(formula, values)).max()
}

/// The q of ⌊(p·n + c) / q⌋.
fn of_line(expr: &Expr) -> Option<u64> {
    let Expr::Floor(above, below) = expr else { return None };
    let is_linear = |term: &Expr| matches!(term.factors().1, [] | [Expr::Var(_)]);
    above.terms().iter().all(is_linear).then_some(*below)
}

/// Nested floors make such a line too, without naming its period. It shows when they are continued.
fn of_steps(formula: &Formula, values: &[IBig]) -> Option<u64> {
    const CONTINUED: usize = 4;
    if formula.scheme() != Scheme::Closed || !has_two_sizes(&steps(values)) {
        return None;
    }
    let value = |n: i64| {
        let rule = &formula.cases[Case::applying(&formula.cases, &[n]).ok()?].value;
        rule.within(Point::modest(&[n], &[]), formula.modulus).ok()
    };
    let indices = formula.first(0) + formula.initial.len() as i64..;
    let continued: Vec<IBig> =
        indices.take(CONTINUED * values.len()).map(value).collect::<Option<_>>()?;
    let steps = steps(&continued);
    let repeats = |period: &usize| steps.iter().zip(&steps[*period..]).all(|(a, b)| a == b);
    (1..=values.len()).find(repeats).map(|period| period as u64)
}

fn steps(values: &[IBig]) -> Vec<IBig> {
    values.windows(2).map(|pair| &pair[1] - &pair[0]).collect()
}

fn has_two_sizes(steps: &[IBig]) -> bool {
    let extremes = steps.iter().min().zip(steps.iter().max());
    extremes.is_some_and(|(least, most)| most - least == IBig::ONE)
}
