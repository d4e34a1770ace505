//! Writes a hypergeometric term with binomials, factorials and powers, where it is one.
//!
//! The ratio a(n) / a(n−1) is split into the ratios of factorials (kn)!, of a rational function and
//! of a power. Terms with equal ratios differ by a constant, which the last term fixes.
//!
//! It costs a search for linear factors, one for the plainest arrangement, and ten evaluations at
//! the last term. Tested by `sequences_are_written_as_a_person_would`.

use dashu_int::{IBig, UBig};

use super::binomials::{self, Factorial, Fraction};
use super::factors::{FURTHEST, Factors, Line, STEEPEST};
use super::fit::Terms;
use super::polynomial;
use crate::formula::Expr;
use crate::guess::echelon::{content, make_primitive};

/// From this index on, factorials are too large to fix the constant with.
const INDEX_LIMIT: i64 = 100_000;
/// A power's exponent is n plus or minus at most this, or else counts from the first term.
const MOST_POWER_SHIFT: i64 = 4;
/// A factor that has been shifted past this has met nothing to cancel with.
const LOWEST_SHIFT: i64 = -2 * FURTHEST;

/// A numerator and a denominator.
type Ratio = [IBig; 2];

/// The closed form of the term whose ratio a(n) / a(n−1) is `above / below`.
pub fn closed_form(above: &[IBig], below: &[IBig], terms: Terms) -> Option<Expr> {
    let mut ratio = Factors::default();
    let mut unfactored = ratio.absorb(above, 1);
    if !is_one_step_ahead(&unfactored, &ratio.absorb(below, -1)) {
        return None;
    }
    make_primitive(&mut unfactored);

    let leads = [above, below].map(|side| polynomial::lead(side).expect("neither is 0").clone());
    let factorials = take_factorials(&mut ratio);
    let rational = telescope(ratio)?;
    let base = power_base(leads, &factorials);

    let mut shape = binomials::arrange(&factorials, &rational);
    shape.above = polynomial::expr(&unfactored) * shape.above;
    if (terms.end() - 1).abs() >= INDEX_LIMIT {
        return None;
    }
    // The power starts where it leaves the plainest constant.
    let shifts = (-MOST_POWER_SHIFT..=MOST_POWER_SHIFT).chain([-terms.first]);
    let plainest = shifts
        .filter_map(|shift| with_power(&shape, &base, shift, terms))
        .min_by(|one, other| one.clutter.cmp(&other.clutter))?;
    Some(plainest.expr)
}

/// Whether they are one nonzero polynomial, up to a constant, at n above and at n−1 below.
fn is_one_step_ahead(above: &[IBig], below: &[IBig]) -> bool {
    let (Some(above_lead), Some(below_lead)) = (above.last(), below.last()) else { return false };
    let agree_at = |n: i64| {
        polynomial::value(above, n - 1) * below_lead == polynomial::value(below, n) * above_lead
    };
    // Polynomials that agree at more points than their degree are equal.
    above.len() == below.len() && (0..=above.len() as i64).all(agree_at)
}

/// Divides the ratios of factorials out. (kn)! brings one root of each class j/k, so the steepest
/// lines fix their factorials first.
fn take_factorials(ratio: &mut Factors) -> Vec<Factorial> {
    let mut factorials = Vec::new();
    for slope in (1..=STEEPEST).rev() {
        let exponent: i64 = ratio
            .iter()
            .filter(|(line, _)| line.slope == slope && (line.shift - 1) % slope == 0)
            .map(|(_, exponent)| exponent)
            .sum();
        for back in 0..slope {
            ratio.multiply(Line { slope, shift: -back }, -exponent);
        }
        let factorial = Factorial { slope, sign: exponent.signum() };
        factorials.extend(std::iter::repeat_n(factorial, exponent.unsigned_abs() as usize));
    }
    factorials
}

/// The rational function r for which r(n) / r(n−1) is the ratio, if there is one.
fn telescope(mut ratio: Factors) -> Option<Factors> {
    let mut rational = Factors::default();
    while let Some((line, exponent)) = ratio.last() {
        if line.shift < LOWEST_SHIFT {
            return None;
        }
        rational.multiply(line, exponent);
        ratio.multiply(line, -exponent);
        ratio.multiply(Line { shift: line.shift - line.slope, ..line }, exponent);
    }
    Some(rational)
}

/// What is left of the leading coefficients, when each (kn)! has taken its k^k.
fn power_base([mut above, mut below]: Ratio, factorials: &[Factorial]) -> Ratio {
    for &Factorial { slope, sign } in factorials {
        let opposite = if sign > 0 { &mut below } else { &mut above };
        *opposite *= IBig::from(slope).pow(slope as usize);
    }
    let mut base = [above, below];
    make_primitive(&mut base);
    base
}

/// What makes a closed form harder to read, the gravest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Clutter {
    starts_with_negative_exponent: bool,
    constant_size: UBig,
    is_constant_negative: bool,
    shift_size: i64,
}

struct ClosedForm {
    expr: Expr,
    clutter: Clutter,
}

/// constant · base^(n + shift) · shape, through the last term. `None` if it has no value there, or
/// is 0 whatever the constant.
fn with_power(shape: &Fraction, base: &Ratio, shift: i64, terms: Terms) -> Option<ClosedForm> {
    let power = |base: &IBig| Expr::Int(base.clone()).pow(Line { slope: 1, shift }.expr());
    let above = power(&base[0]) * shape.above.clone();
    let below = power(&base[1]) * shape.below.clone();

    let last = [terms.end() - 1, 0];
    let value = terms.values.last().expect("the ratio was fitted to some terms");
    let numerator = value * below.value(&last).ok()?;
    let denominator = above.value(&last).ok()?;
    if denominator.is_zero() {
        return None;
    }
    let shared = IBig::from(content([&numerator, &denominator])) * denominator.signum();
    let [numerator, denominator] = [numerator, denominator].map(|part| part / &shared);

    let clutter = Clutter {
        starts_with_negative_exponent: terms.first + shift < 0,
        constant_size: numerator.sqr() * denominator.sqr(),
        is_constant_negative: numerator < IBig::ZERO,
        shift_size: shift.abs(),
    };
    let expr = (Expr::Int(numerator) * above).over(Expr::Int(denominator) * below);
    Some(ClosedForm { expr, clutter })
}
