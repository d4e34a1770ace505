//! Code for the remainder of an expression that is too large to work out.

use dashu_int::IBig;

use super::Language::{Cpp, Python};
use super::code::Writer;
use crate::formula::text::{self, Grip, Text};
use crate::formula::{Binary, Expr, Unary, bound, divides_freely, reduce};
use crate::math::factoring::is_prime;

/// Up to this, an exact value costs no more than its residue.
const SMALL: f64 = 1e36;

/// What a residue is taken by.
struct Modulus {
    code: String,
    /// `None` if it is known only when the program runs.
    value: Option<u64>,
    bound: f64,
    /// Whether it is the program's `MODULUS`.
    is_main: bool,
}

impl Modulus {
    fn text(&self) -> Text {
        Text::atom(self.code.clone())
    }
}

impl Writer<'_> {
    /// A value of the formula: exact, or congruent to it. Only a mark is negative, if there are any.
    pub fn value(&self, expr: &Expr) -> String {
        let formula = &self.plan.formula;
        let Some(modulus) = self.plan.residues.filter(|_| formula.mark_of(expr).is_none()) else {
            return self.exact(expr).text;
        };
        let main = Modulus {
            code: "MODULUS".into(),
            value: Some(modulus),
            bound: modulus as f64,
            is_main: true,
        };
        let residue = self.residue(expr, &main);
        if formula.marks.is_empty() {
            residue.text
        } else {
            self.reduced(residue, main.text()).text
        }
    }

    pub(super) fn remainder(&self, inner: &Expr, by: &Expr) -> Text {
        if !inner.has_growing_residue() {
            return self.reduced(self.exact(inner), self.exact(by));
        }
        self.reduced(self.residue(inner, &self.modulus(by)), self.exact(by))
    }

    fn modulus(&self, by: &Expr) -> Modulus {
        let size = by
            .constant()
            .map_or_else(|| by.clone().unary(Unary::Abs), |by| Expr::Int(by * by.signum()));
        Modulus {
            code: self.exact(&size).text,
            value: size.constant().and_then(|size| size.try_into().ok()).filter(|&size| size > 0),
            bound: self.bounds.of(by),
            is_main: false,
        }
    }

    /// A number that is congruent to the expression.
    fn residue(&self, expr: &Expr, modulus: &Modulus) -> Text {
        let bound = self.bounds.of(expr);
        let divides = || expr.parts().iter().any(|part| matches!(part, Expr::Quotient(..)));
        if bound <= SMALL && !(expr.is_recursive() && divides()) {
            return self.exact(expr);
        }
        // Two residues are multiplied, and a third is added.
        self.note(modulus.bound * (modulus.bound + 1.0));
        let residue = |expr: &Expr| self.residue(expr, modulus);
        let kept = |once: &'static str, kept| if self.plan.sieves() { kept } else { once };
        let main = modulus.value.filter(|_| modulus.is_main);
        match expr {
            Expr::Sum(terms) => {
                let size = |term: &Expr| Some(self.bounds.of(term)).filter(|&size| size <= SMALL);
                self.note(terms.iter().map(|term| size(term).unwrap_or(0.0) + modulus.bound).sum());
                text::sum(terms, residue)
            }
            Expr::Product(_) if self.language == Python => text::product(expr, " * ", residue),
            Expr::Product(factors) => {
                let product = factors
                    .iter()
                    .map(residue)
                    .reduce(|all, factor| self.times(all, factor, modulus));
                product.expect("a product has factors")
            }
            Expr::Power(base, exponent) => {
                Text::call("power_mod", [residue(base), self.exact(exponent), modulus.text()])
            }
            Expr::Factorial(n) if modulus.is_main && self.plan.sieves() => {
                Text::call("kept_factorial", [self.exact(n)])
            }
            Expr::Factorial(n) => {
                Text::call("falling", [self.exact(n), self.exact(n), modulus.text()])
            }
            Expr::Binomial(n, k) if main.is_some_and(is_prime) => {
                Text::call(kept("choose_mod", "kept_choose"), [self.exact(n), self.exact(k)])
            }
            Expr::Quotient(above, below)
                if main.is_some_and(|main| self.inverts(expr, below, main)) =>
            {
                self.times(residue(above), Text::call("inverse", [residue(below)]), modulus)
            }
            Expr::Quotient(..) if main.is_some_and(is_prime) && has_factorials(expr) => {
                self.cancelled(expr).unwrap_or_else(|| self.divided(expr, modulus))
            }
            Expr::Quotient(..) | Expr::Floor(..) | Expr::Binary(Binary::FloorDiv, ..) => {
                self.divided(expr, modulus)
            }
            Expr::Term(sequence, index) => {
                let entry = |entry: &Expr| match entry.constant() {
                    Some(value) => self.integer(&shrink(value, modulus.value)),
                    None => self.reduced(residue(entry), modulus.text()),
                };
                self.term(sequence, index, entry, modulus.text())
            }
            Expr::Int(value) => self.integer(&shrink(value, modulus.value)),
            Expr::Var(_)
            | Expr::Earlier(_)
            | Expr::Own(_)
            | Expr::Last(..)
            | Expr::Mod(..)
            | Expr::Binomial(..)
            | Expr::Min(_)
            | Expr::Max(_)
            | Expr::Cycle(..)
            | Expr::Unary(..)
            | Expr::Binary(..) => self.exact_residue(expr, modulus),
        }
    }

    fn exact_residue(&self, expr: &Expr, modulus: &Modulus) -> Text {
        self.reduced(self.exact(expr), modulus.text())
    }

    fn times(&self, one: Text, other: Text, modulus: &Modulus) -> Text {
        match self.language {
            Python => {
                let [one, other] = [one, other].map(|factor| factor.at_least(Grip::Product));
                Text { text: format!("{one} * {other}"), grip: Grip::Product }
            }
            Cpp => Text::call("times", [one, other, modulus.text()]),
        }
    }

    /// Whether to divide by an inverse, which a multiple of the modulus lacks.
    fn inverts(&self, quotient: &Expr, below: &Expr, modulus: u64) -> bool {
        let size = self.bounds.of(below);
        let has_no_other_way = quotient.is_recursive() || has_factorials(quotient) || size > SMALL;
        divides_freely(modulus) && (size < modulus as f64 || has_no_other_way)
    }

    /// The divisor is taken into the modulus, and divided out of the residue.
    fn divided(&self, division: &Expr, modulus: &Modulus) -> Text {
        let (above, below) = division.as_division().expect("only a division is divided");
        if self.bounds.of(&below) > SMALL || division.is_recursive() {
            return self.exact_residue(division, modulus);
        }
        let own = self.modulus(&below);
        let bound = own.bound * modulus.bound;
        let value = own.value.zip(modulus.value).and_then(|(own, by)| own.checked_mul(by));
        self.note(bound);
        let code = match (value.filter(|&value| value < 1 << 63), self.language) {
            (Some(value), _) => value.to_string(),
            (None, Python) => format!("({} * {})", own.code, modulus.code),
            (None, Cpp) => format!("(Int({}) * {})", own.code, modulus.code),
        };
        let wider = Modulus { code, value, bound, is_main: false };
        self.floor(self.reduced(self.residue(above, &wider), wider.text()), self.exact(&below))
    }

    /// A quotient of factorials and powers, in which factors of the prime modulus cancel.
    fn cancelled(&self, quotient: &Expr) -> Option<Text> {
        let mut powers: [Vec<[Expr; 2]>; 2] = Default::default();
        self.gather(quotient, Expr::int(1), &mut powers)?;
        let pair = |pair: &[Expr; 2]| match self.language {
            Python => Text::call("", pair.iter().map(|own| self.exact(own))),
            Cpp => self.list(pair.iter().map(|own| self.exact(own))),
        };
        // Exponents of the prime are added up, each below the number that it comes from.
        let sizes = powers
            .iter()
            .flatten()
            .map(|[base, times]| self.bounds.of(base) * self.bounds.of(times));
        self.note(sizes.sum());
        Some(Text::call("cancelled", powers.iter().map(|own| self.list(own.iter().map(pair)))))
    }

    /// Lists `expr^times` as powers of numbers and of factorials.
    fn gather(&self, expr: &Expr, times: Expr, powers: &mut [Vec<[Expr; 2]>; 2]) -> Option<()> {
        let minus = Expr::int(-1) * times.clone();
        match expr {
            Expr::Product(factors) => {
                factors.iter().try_for_each(|factor| self.gather(factor, times.clone(), powers))?;
            }
            Expr::Quotient(above, below) => {
                self.gather(above, times, powers)?;
                self.gather(below, minus, powers)?;
            }
            Expr::Power(base, exponent) => {
                self.gather(base, times * (**exponent).clone(), powers)?
            }
            Expr::Factorial(n) => powers[1].push([(**n).clone(), times]),
            Expr::Binomial(n, k) => {
                let (n, k) = ((**n).clone(), (**k).clone());
                powers[1].extend([[n.clone(), times], [n - k.clone(), minus.clone()], [k, minus]]);
            }
            _ if self.bounds.of(expr) <= SMALL => powers[0].push([expr.clone(), times]),
            _ => return None,
        }
        Some(())
    }
}

fn has_factorials(expr: &Expr) -> bool {
    expr.parts().iter().any(|part| matches!(part, Expr::Factorial(_) | Expr::Binomial(..)))
}

/// The residue, if that is smaller.
fn shrink(value: &IBig, modulus: Option<u64>) -> IBig {
    match modulus {
        Some(modulus) if bound::size(value) >= modulus as f64 => reduce(value, modulus).into(),
        _ => value.clone(),
    }
}
