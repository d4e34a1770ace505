//! What a sequence's fit brings to the rule of evidence, and the signs that it misleads.

use dashu_int::IBig;

use super::fit::{Checked, Fit, Terms};
use super::periodic::{self, MOST_DEGREE};
use crate::formula::Expr;
use crate::guess::Kind;
use crate::guess::evidence::{Evidence, Fitting, Lattice, Skill, starts_with_a_digit};

const MOST_IRREGULAR: usize = 100;
/// The bits of a term are judged from at most this many.
const MOST_JUDGED: usize = 2500;

/// From this many parameters, a polynomial can follow a slow recurrence for a while.
const HIGH_DEGREE: usize = 12;
/// From this many, a period on top of a polynomial may be a staircase, as in n² + ⌊√n⌋.
const LONG_PERIOD: usize = 6;
/// The differences that it takes to bare such a staircase.
const STAIRCASE_DEPTH: usize = 3;

/// `known` values bear on it: the terms, less any that were mended, and any beyond a gap.
pub fn weigh(checked: &Checked, terms: Terms, known: usize) -> Evidence {
    let regular =
        Terms { values: &terms.values[checked.irregular()..], ..terms }.head(MOST_JUDGED).values;
    let lattice = Lattice::new((0..regular.len() as i64).map(|n| [n, 0, 0]).collect(), 1);
    // Two values or fewer tell nothing.
    let depth = depth(&checked.fit).min(regular.len().saturating_sub(3));
    let fitting = Fitting { known, fixed: checked.fixed(), exceptions: checked.irregular() };
    Evidence::of_fit(&lattice, regular, Skill::Steps(depth), fitting)
}

pub fn convinces(checked: &Checked, terms: Terms, known: usize) -> bool {
    weigh(checked, terms, known).surplus() >= 0.0 && !misleads(checked, terms)
}

pub fn misleads(checked: &Checked, terms: Terms) -> bool {
    checked.irregular() > MOST_IRREGULAR
        || starts_with_a_digit(checked.irregular(), terms.first, terms.end())
        || has_growing_period(checked, terms)
}

/// Whether it is worth showing: under a third of the terms are irregular, and some are spare.
pub fn is_close(checked: &Checked, terms: Terms, known: usize) -> bool {
    let least_spare = (checked.fixed() / 4).max(2);
    3 * checked.irregular() < terms.values.len() && checked.fixed() + least_spare <= known
}

/// How many levels of differences could show the terms to be plainer than they look.
fn depth(fit: &Fit) -> usize {
    match fit.kind {
        Kind::Periodic => 0,
        Kind::Polynomial | Kind::QuasiPolynomial if fit.parameters >= HIGH_DEGREE => {
            fit.parameters.min(MOST_DEGREE)
        }
        Kind::QuasiPolynomial if fit.parameters >= LONG_PERIOD => STAIRCASE_DEPTH,
        _ => 1,
    }
}

/// The trailing zeros of n! have period 5 up to 24, and period 25 up to 124. If fewer terms show a
/// period that is a whole fraction of this one, the terms must reach where it would grow again.
fn has_growing_period(checked: &Checked, terms: Terms) -> bool {
    const SHORTEST: usize = 8;
    let period = period_of(&checked.fit.rule);
    if period < SHORTEST || period > terms.values.len() {
        return false;
    }
    let early = terms.head(period - 1);
    let Some(shorter) = periodic::find(early).map(|fit| Checked::new(fit, early, None)) else {
        return false;
    };
    let part = period_of(&shorter.fit.rule);
    let factor = period / part;
    shorter.start == 0
        && part > 1
        && period.is_multiple_of(part)
        && part.is_multiple_of(factor)
        && factor > 1
        && terms.values.len() < period * factor
}

/// The longest that is written in it.
fn period_of(rule: &Expr) -> usize {
    let own = |part: &Expr| match part {
        Expr::Cycle(entries, _) => Some(<[IBig]>::len(entries)),
        Expr::Floor(_, by) | Expr::Mod(_, by) => usize::try_from(*by).ok(),
        Expr::Int(_)
        | Expr::Var(_)
        | Expr::Earlier(_)
        | Expr::Own(_)
        | Expr::Sum(_)
        | Expr::Product(_)
        | Expr::Quotient(..)
        | Expr::Power(..)
        | Expr::Factorial(_)
        | Expr::Binomial(..)
        | Expr::Min(_)
        | Expr::Max(_)
        | Expr::Term(..)
        | Expr::Last(..)
        | Expr::Unary(..)
        | Expr::Binary(..) => None,
    };
    rule.parts().into_iter().filter_map(own).fold(1, usize::max)
}
