//! Rewrites an expression of the search as a person would write it, with the same values.

use std::mem::discriminant;

use dashu_int::IBig;

use crate::formula::{Binary, Expr};

pub fn tidy(expr: &Expr) -> Expr {
    let expr = expr.map(tidy);
    let rewritten = match &expr {
        Expr::Sum(terms) => Some(with_like_terms_joined(terms)),
        Expr::Product(factors) => {
            Some(without_minus(factors).unwrap_or_else(|| with_like_factors_joined(factors)))
        }
        Expr::Binomial(n, k) => {
            // C(n + 2, n) is C(n + 2, 2).
            let rest = with_like_terms_joined((*n.clone() - *k.clone()).terms());
            rest.constant()
                .is_some_and(|rest| *rest >= IBig::ZERO)
                .then(|| Expr::Binomial(n.clone(), rest.into()))
        }
        Expr::Min(_) => Some(Expr::Min(flattened(&expr))),
        Expr::Max(_) => Some(Expr::Max(flattened(&expr))),
        Expr::Floor(..) | Expr::Binary(..) => {
            let is_negative =
                |above: &Expr| above.terms().iter().all(|term| term.factors().0 < IBig::ZERO);
            opposite(&expr)
                .filter(|_| is_negative(expr.children()[0]))
                .map(|ceiling| Expr::int(-1) * ceiling)
        }
        Expr::Int(_)
        | Expr::Var(_)
        | Expr::Earlier(_)
        | Expr::Own(_)
        | Expr::Mod(..)
        | Expr::Quotient(..)
        | Expr::Power(..)
        | Expr::Factorial(_)
        | Expr::Cycle(..)
        | Expr::Term(..)
        | Expr::Last(..)
        | Expr::Unary(..) => None,
    };
    rewritten.unwrap_or(expr)
}

fn minus(expr: &Expr) -> Expr {
    Expr::int(0) - expr.clone()
}

/// Minus the expression, where that can be written without a sign in front.
fn opposite(expr: &Expr) -> Option<Expr> {
    let negated = || expr.children().into_iter().map(minus).collect();
    let ceiling = |above: &Expr, below: Expr| minus(above).binary(Binary::CeilDiv, below);
    if let Expr::Floor(above, below) = expr {
        Some(ceiling(above, Expr::int(*below)))
    } else if let Expr::Binary(Binary::FloorDiv, above, below) = expr {
        Some(ceiling(above, *below.clone()))
    } else if matches!(expr, Expr::Min(_)) {
        Some(Expr::Max(negated()))
    } else {
        matches!(expr, Expr::Sum(_)).then(|| minus(expr))
    }
}

/// -min(k - n, 0) is max(n - k, 0).
fn without_minus(factors: &[Expr]) -> Option<Expr> {
    let [Expr::Int(weight), only] = factors else { return None };
    let has_minus = only.parts().iter().any(|part| part.factors().0 < IBig::ZERO);
    (*weight < IBig::ZERO && (has_minus || only.terms().len() > 1))
        .then(|| Some(Expr::Int(-weight) * opposite(only)?))?
}

/// The arguments of a `min` or a `max`, with those of any of its own kind among them.
fn flattened(extreme: &Expr) -> Vec<Expr> {
    let own = |part: &Expr| {
        if discriminant(part) == discriminant(extreme) {
            flattened(part)
        } else {
            vec![part.clone()]
        }
    };
    extreme.children().into_iter().flat_map(own).collect()
}

/// n + n is 2*n.
fn with_like_terms_joined(terms: &[Expr]) -> Expr {
    let mut joined: Vec<(IBig, &[Expr])> = Vec::new();
    for (weight, factors) in terms.iter().map(Expr::factors) {
        match joined.iter_mut().find(|(_, own)| *own == factors) {
            Some((sum, _)) => *sum += weight,
            None => joined.push((weight, factors)),
        }
    }
    let term = |(weight, factors): (IBig, &[Expr])| {
        factors.iter().cloned().fold(Expr::Int(weight), |all, factor| all * factor)
    };
    joined.into_iter().map(term).fold(Expr::int(0), |sum, term| sum + term)
}

/// n^2*n is n^3.
fn with_like_factors_joined(factors: &[Expr]) -> Expr {
    let mut joined: Vec<(&Expr, IBig)> = Vec::new();
    for factor in factors {
        let (base, times) = if let Expr::Power(base, exponent) = factor
            && let Some(times) = exponent.constant()
        {
            (&**base, times.clone())
        } else {
            (factor, IBig::ONE)
        };
        match joined.iter_mut().find(|(own, _)| *own == base) {
            Some((_, sum)) => *sum += times,
            None => joined.push((base, times)),
        }
    }
    joined
        .into_iter()
        .fold(Expr::int(1), |all, (base, times)| all * base.clone().pow(Expr::Int(times)))
}
