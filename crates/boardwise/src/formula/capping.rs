//! A huge power that is only set against a small number need not be worked out.
//!
//! ⌊n / 2^m⌋ is the same for every m beyond the bits of n, so the exponent is capped there. So are
//! those in a minimum and in a condition. Tested by `capping_keeps_the_values`.

use dashu_int::IBig;

use super::bound::{self, Bounds};
use super::{Binary, Case, Condition, Expr, Formula};

impl Formula {
    /// Its cases, with the same values throughout its range.
    pub(super) fn capped_cases(&self) -> Vec<Case> {
        let bounds = Bounds { ranges: self.ranges(), own: f64::INFINITY };
        let case = |case: &Case| Case {
            when: case.when.iter().map(|when| condition(when, &bounds)).collect(),
            value: capped(&case.value, &bounds),
        };
        self.cases.iter().map(case).collect()
    }
}

fn condition(condition: &Condition, bounds: &Bounds) -> Condition {
    let Condition { low, subject, high } = condition.map(|side| capped(side, bounds));
    let ends = low.iter().chain(&high).map(|end| bounds.of(end)).fold(0.0, f64::max);
    if ends.is_finite() {
        return Condition { low, subject: beyond(&subject, ends, bounds), high };
    }
    let end = |end: Expr| beyond(&end, bounds.of(&subject), bounds);
    Condition { low: low.map(end), high: high.map(end), subject }
}

fn capped(expr: &Expr, bounds: &Bounds) -> Expr {
    if !expr.parts().into_iter().any(Expr::has_growing_residue) {
        return expr.clone();
    }
    let expr = expr.map(|child| capped(child, bounds));
    match &expr {
        Expr::Binary(
            operator @ (Binary::FloorDiv | Binary::CeilDiv | Binary::Rem),
            above,
            below,
        ) if *operator != Binary::Rem || is_natural(above, bounds) => {
            (**above).clone().binary(*operator, beyond(below, bounds.of(above), bounds))
        }
        Expr::Min(parts) => {
            let least = parts.iter().map(|part| bounds.of(part)).fold(f64::INFINITY, f64::min);
            Expr::Min(parts.iter().map(|part| beyond(part, least, bounds)).collect())
        }
        _ => expr,
    }
}

fn is_natural(expr: &Expr, bounds: &Bounds) -> bool {
    expr.constant().is_some_and(|value| *value >= IBig::ZERO)
        || matches!(expr, Expr::Var(index) if *bounds.ranges[*index].start() >= 0)
}

/// An expression that equals this one, except where both are greater than `size`.
fn beyond(expr: &Expr, size: f64, bounds: &Bounds) -> Expr {
    if size.is_infinite() || bounds.of(expr).is_finite() {
        return expr.clone();
    }
    // Both 2^k and (k + 1)! are then greater.
    let cap = |count: &Expr, more: f64| {
        Expr::Min(vec![count.clone(), Expr::int((size.log2() + more) as u64)])
    };
    match (expr, expr.terms(), expr.factors()) {
        (Expr::Power(base, exponent), ..) if is_natural(base, bounds) => {
            (**base).clone().pow(cap(exponent, 2.0))
        }
        (Expr::Factorial(n), ..) => Expr::Factorial(cap(n, 3.0).into()),
        (_, [grown, Expr::Int(shift)], _) => {
            beyond(grown, size + bound::size(shift), bounds) + Expr::Int(shift.clone())
        }
        (Expr::Product(_), _, (weight, [grown])) if weight > IBig::ZERO => {
            Expr::Int(weight) * beyond(grown, size, bounds)
        }
        _ => expr.clone(),
    }
}
