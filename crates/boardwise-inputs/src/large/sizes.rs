//! The totals that the rules set, and what they leave for one count or value.

use super::Split;
use crate::generate::Space;
use crate::shape::{Expr, Op, VarId};

/// The expressions with this variable that some rule keeps below a number, each with that number.
fn capped(space: &Space, var: VarId) -> impl Iterator<Item = (&Expr, i128)> {
    space.shape.rules.iter().filter_map(move |rule| {
        let (left, relation, right) = rule.comparison()?;
        let is_capped = relation.is_order() && left.mentions(var) && left.as_var().is_none();
        Some((left, right.as_number().filter(|_| is_capped)?))
    })
}

/// The most that the values of a variable may add up to.
pub fn total(space: &Space, var: VarId) -> Option<i128> {
    let is_sum = |expr: &Expr| {
        expr.contains(|part| matches!(part, Expr::Sum(_, term) if term.mentions(var)))
            && !expr.contains(|part| matches!(part, Expr::Holds(_)))
    };
    capped(space, var).filter(|(expr, _)| is_sum(expr)).map(|(_, most)| most).min()
}

/// The later count that shares a total with this one, as `W` does in `H * W <= 10^5`.
pub fn partner(space: &Space, var: VarId) -> Option<(Op, VarId, i128)> {
    capped(space, var).find_map(|(expr, most)| {
        let mut found = None;
        expr.visit(&mut |part| {
            if let Expr::Binary(op @ (Op::Mul | Op::Add), left, right) = part
                && left.mentions(var) != right.mentions(var)
            {
                let later = var + 1..space.shape.vars.len();
                let mut counts = later.filter(|&own| space.traits[own].is_counter);
                found = counts
                    .find(|&own| part.mentions(own))
                    .map(|other| (*op, other, most))
                    .or(found);
            }
        });
        found
    })
}

/// The most that a count should be, where `rows` rows or test cases share its totals.
pub fn share(space: &Space, var: VarId, split: Split, rows: i128) -> i128 {
    let total = total(space, var);
    let own = total.map_or(space.bounds[var].high, |total| total / rows);
    let Some((op, other, most)) = partner(space, var) else { return own };
    let (most, widest) =
        (if total.is_some() { most / rows } else { most }, space.bounds[other].high);
    // With its partner at that one's limit, this must still fill the total.
    let (half, least) = match op {
        Op::Mul => (most.max(0).isqrt(), most / widest.max(1)),
        _ => (most / 2, most - widest),
    };
    own.min(match split {
        Split::Many if rows == 1 => most,
        Split::Few if rows == 1 => least,
        _ => half.max(least),
    })
}
