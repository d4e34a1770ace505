//! Expressions as Python or C++, with the largest value that the code can meet.

use std::cell::Cell;

use crate::math::factoring::is_prime;
use dashu_int::IBig;

use super::Language::{self, Cpp, Python};
use super::bound;
use super::plan::{Plan, divides_freely};
use crate::MAX_NUMBER;
use crate::formula::text::{self, Logic, Text};
use crate::formula::{Binary, Condition, Expr, Linear, Unary, reduce};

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

pub struct Writer<'a> {
    pub plan: &'a Plan,
    language: Language,
    pub names: Vec<String>,
    /// A bound on every value in the code written so far.
    peak: Cell<f64>,
}

impl<'a> Writer<'a> {
    pub fn new(plan: &'a Plan, language: Language) -> Self {
        // Room for an index counted from the first, and for the modulus.
        let least = (2 * MAX_NUMBER).max(plan.formula.modulus.unwrap_or(1)) as f64;
        Self { plan, language, names: plan.names(), peak: least.into() }
    }

    pub fn peak(&self) -> f64 {
        self.peak.get()
    }

    fn note(&self, bound: f64) {
        self.peak.set(self.peak.get().max(bound));
    }

    /// A value of the formula: exact, or congruent to it.
    pub fn value(&self, expr: &Expr) -> String {
        let Some(modulus) = self.plan.residues else { return self.exact(expr).text };
        let main = Modulus {
            code: "MODULUS".into(),
            value: Some(modulus),
            bound: modulus as f64,
            is_main: true,
        };
        self.residue(expr, &main).text
    }

    /// How far a variable is past its first value.
    pub fn offset(&self, variable: usize) -> String {
        self.exact(&(Expr::Var(variable) - Expr::int(self.plan.formula.first(variable)))).text
    }

    pub fn integers(&self, values: &[IBig]) -> String {
        text::list(values.iter().map(|value| self.integer(value)))
    }

    pub fn conditions(&self, conditions: &[Condition]) -> String {
        let logic = match self.language {
            Python => Logic { and: " and ", equals: "==", chains: true },
            Cpp => Logic { and: " && ", equals: "==", chains: false },
        };
        text::conditions(conditions, &logic, |expr| self.exact(expr))
    }

    /// What the program says of an input outside its range.
    pub fn complaint(&self) -> String {
        let logic = Logic { and: " and ", equals: "==", chains: true };
        let plain = Writer::new(self.plan, Python);
        let domain = text::conditions(&self.plan.domain(), &logic, |expr| plain.exact(expr));
        format!("this formula needs {}", domain.replace(&MAX_NUMBER.to_string(), "10^18"))
    }

    /// String literals for the words, or for those among numbers. Anything but letters and digits is escaped.
    pub fn words(&self) -> String {
        let escape = |character: char| match self.language {
            _ if character.is_ascii_alphanumeric() => character.to_string(),
            Python => format!("\\U{:08x}", u32::from(character)),
            Cpp => character.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
        };
        let literal = |word: &String| {
            Text::atom(format!("\"{}\"", word.chars().map(escape).collect::<String>()))
        };
        text::list(self.plan.formula.words.iter().chain(&self.plan.formula.marks).map(literal))
    }

    fn integer(&self, value: &IBig) -> Text {
        self.note(bound::size(value));
        let is_literal = i64::try_from(value).is_ok_and(|small| small != i64::MIN);
        if self.language == Cpp && !is_literal {
            // Only the big integers read digits.
            self.note(f64::INFINITY);
            return Text::atom(format!("Int(\"{value}\")"));
        }
        Text::number(value)
    }

    fn sequence(&self, values: &[IBig]) -> Text {
        Text::atom(match self.language {
            Python => format!("[{}]", self.integers(values)),
            Cpp => format!("{{{}}}", self.integers(values)),
        })
    }

    fn exact(&self, expr: &Expr) -> Text {
        self.note(self.plan.bounds.of(expr));
        let exact = |expr: &Expr| self.exact(expr);
        let arguments = || expr.children().into_iter().map(exact);
        let call = |name: &str| Text::call(name, arguments());
        let either =
            |python: &str, cpp: &str| call(if self.language == Python { python } else { cpp });
        let extreme = |name: &str| match self.language {
            Python => call(name),
            Cpp => Text::atom(format!("std::{name}<Int>({{{}}})", text::list(arguments()))),
        };
        match expr {
            Expr::Int(value) => self.integer(value),
            Expr::Var(index) => Text::atom(self.names[*index].clone()),
            Expr::Earlier(back) => Text::atom(match self.language {
                Python => format!("terms[-{back}]"),
                Cpp => format!("terms.end()[-{back}]"),
            }),
            Expr::Own(_) => call("known"),
            Expr::Sum(terms) => text::sum(terms, exact),
            Expr::Product(_) => text::product(expr, " * ", exact),
            Expr::Floor(inner, by) => self.floor(exact(inner), self.integer(&(*by).into())),
            Expr::Mod(inner, by) => self.remainder(inner, &Expr::int(*by)),
            Expr::Quotient(above, below) => self.floor(exact(above), exact(below)),
            Expr::Power(base, exponent)
                if self.language == Python && exponent.constant().is_some() =>
            {
                Text::power(exact(base), "**", exact(exponent))
            }
            Expr::Power(..) => call("power"),
            Expr::Factorial(_) => call("exact_factorial"),
            Expr::Binomial(..) => call("choose"),
            Expr::Min(_) => extreme("min"),
            Expr::Max(_) => extreme("max"),
            Expr::Cycle(entries, index) => match self.language {
                Python => {
                    let place = self.remainder(index, &Expr::int(entries.len()));
                    Text::atom(format!("{}[{}]", self.sequence(entries).text, place.text))
                }
                Cpp => Text::call("pick", [self.sequence(entries), exact(index)]),
            },
            Expr::Term(sequence, index) => self.term(sequence, index, Text::atom("0".into())),
            Expr::Unary(operator, _) => match operator {
                Unary::Abs => either("abs", "absolute"),
                Unary::Sqrt => call("isqrt"),
                Unary::Popcount => call("popcount"),
                Unary::DivisorCount => call("divisors"),
                Unary::DivisorSum => call("sigma"),
                Unary::Totient => call("phi"),
            },
            Expr::Binary(operator, one, other) => match operator {
                Binary::FloorDiv => self.floor(exact(one), exact(other)),
                Binary::CeilDiv => call("ceil_div"),
                Binary::Rem => self.remainder(one, other),
                Binary::Gcd => call("gcd"),
                Binary::Lcm => call("lcm"),
                Binary::Xor => Text::bitwise(exact(one), "^", exact(other)),
                Binary::And => Text::bitwise(exact(one), "&", exact(other)),
                Binary::Log => call("floor_log"),
            },
        }
    }

    fn floor(&self, above: Text, below: Text) -> Text {
        match self.language {
            Python => Text::ratio(above, "//", below),
            Cpp => Text::call("floor_div", [above, below]),
        }
    }

    fn reduced(&self, value: Text, by: Text) -> Text {
        match self.language {
            Python => Text::ratio(value, "%", by),
            Cpp => Text::call("floor_mod", [value, by]),
        }
    }

    fn remainder(&self, inner: &Expr, by: &Expr) -> Text {
        if !inner.has_growing_residue() {
            return self.reduced(self.exact(inner), self.exact(by));
        }
        let size = by.clone().unary(Unary::Abs);
        let modulus = Modulus {
            code: self.exact(if by.constant().is_some() { by } else { &size }).text,
            value: by.constant().and_then(|by| by.try_into().ok()),
            bound: self.plan.bounds.of(by),
            is_main: false,
        };
        self.reduced(self.residue(inner, &modulus), self.exact(by))
    }

    fn term(&self, sequence: &Linear, index: &Expr, modulus: Text) -> Text {
        let Linear { coefficients, initial } = sequence;
        Text::call(
            "linear",
            [self.sequence(coefficients), self.sequence(initial), self.exact(index), modulus],
        )
    }

    /// A number that is congruent to the expression.
    fn residue(&self, expr: &Expr, modulus: &Modulus) -> Text {
        let bound = self.plan.bounds.of(expr);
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
                let sizes = terms.iter().map(|term| self.plan.bounds.of(term));
                self.note(
                    sizes
                        .map(
                            |size| {
                                if size <= SMALL { size.max(modulus.bound) } else { modulus.bound }
                            },
                        )
                        .sum(),
                );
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
            Expr::Quotient(above, below) if main.is_some_and(divides_freely) => {
                self.times(residue(above), Text::call("inverse", [residue(below)]), modulus)
            }
            Expr::Quotient(above, below) => self
                .widened_quotient(above, below, modulus)
                .unwrap_or_else(|| self.exact_residue(expr, modulus)),
            Expr::Term(sequence, index) => {
                let small = |values: &[IBig]| {
                    values.iter().map(|value| shrink(value, modulus.value)).collect()
                };
                let sequence = Linear {
                    coefficients: small(&sequence.coefficients),
                    initial: small(&sequence.initial),
                };
                self.term(&sequence, index, modulus.text())
            }
            Expr::Int(value) => self.integer(&shrink(value, modulus.value)),
            Expr::Var(_)
            | Expr::Earlier(_)
            | Expr::Own(_)
            | Expr::Floor(..)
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
                let [one, other] = [one, other].map(|factor| factor.at_least(text::Grip::Product));
                Text { text: format!("{one} * {other}"), grip: text::Grip::Product }
            }
            Cpp => Text::call("times", [one, other, modulus.text()]),
        }
    }

    /// A constant divisor is taken into the modulus, and divided out of the residue.
    fn widened_quotient(&self, above: &Expr, below: &Expr, modulus: &Modulus) -> Option<Text> {
        let divisor = u64::try_from(below.constant()?).ok()?;
        let wider = i64::try_from(modulus.value?.checked_mul(divisor)?).ok()?.unsigned_abs();
        let wider = Modulus {
            code: wider.to_string(),
            value: Some(wider),
            bound: wider as f64,
            is_main: false,
        };
        Some(self.floor(self.reduced(self.residue(above, &wider), wider.text()), self.exact(below)))
    }
}

/// The residue, if that is smaller.
fn shrink(value: &IBig, modulus: Option<u64>) -> IBig {
    match modulus {
        Some(modulus) if bound::size(value) >= modulus as f64 => reduce(value, modulus).into(),
        _ => value.clone(),
    }
}
