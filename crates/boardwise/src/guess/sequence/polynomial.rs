//! Polynomials in n with whole coefficients.

use dashu_int::IBig;

use crate::formula::Expr;
use crate::guess::quasi::monomial;

/// Coefficients from the constant up. The highest ones may be 0.
pub type Polynomial = Vec<IBig>;

pub fn value(polynomial: &[IBig], at: i64) -> IBig {
    polynomial.iter().rev().fold(IBig::ZERO, |value, coefficient| value * at + coefficient)
}

pub fn expr(polynomial: &[IBig]) -> Expr {
    polynomial.iter().enumerate().rev().fold(Expr::int(0), |sum, (power, coefficient)| {
        sum + Expr::Int(coefficient.clone()) * monomial([power, 0])
    })
}

/// Without zeros at the top, so empty for the zero polynomial.
pub fn trimmed(polynomial: &[IBig]) -> &[IBig] {
    let zeros = polynomial.iter().rev().take_while(|coefficient| coefficient.is_zero()).count();
    &polynomial[..polynomial.len() - zeros]
}

/// The highest coefficient that is not 0.
pub fn lead(polynomial: &[IBig]) -> Option<&IBig> {
    trimmed(polynomial).last()
}

pub fn negated(polynomial: &[IBig]) -> Polynomial {
    polynomial.iter().map(|coefficient| -coefficient).collect()
}
