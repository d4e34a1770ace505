//! Expressions as Python or C++, with the largest value that the code can meet.

use std::cell::Cell;

use dashu_int::IBig;

use super::Language::{self, Cpp, Python};
use super::plan::Plan;
use crate::MAX_NUMBER;
use crate::formula::bound::{self, Bounds};
use crate::formula::text::{self, Logic, Text};
use crate::formula::{Binary, Condition, Expr, Linear, Scheme, Unary};

pub struct Writer<'a> {
    pub plan: &'a Plan,
    pub(super) language: Language,
    pub names: Vec<String>,
    pub(super) bounds: &'a Bounds,
    /// A bound on every value in the code written so far.
    peak: Cell<f64>,
}

impl<'a> Writer<'a> {
    pub fn new(plan: &'a Plan, language: Language) -> Self {
        // Room for an index counted from the first, and for the modulus.
        let least = (2 * MAX_NUMBER).max(plan.formula.modulus.unwrap_or(1)) as f64;
        Self { plan, language, names: plan.names(), bounds: &plan.bounds, peak: least.into() }
    }

    pub fn peak(&self) -> f64 {
        self.peak.get()
    }

    pub(super) fn note(&self, bound: f64) {
        self.peak.set(self.peak.get().max(bound));
    }

    /// Those of a function. The rule of a line also takes the value before.
    pub fn parameters(&self, function: &str) -> Vec<String> {
        let is_stepped = function == "rule" && matches!(self.plan.scheme, Scheme::Line(_));
        self.names.iter().cloned().chain(is_stepped.then(|| "previous".into())).collect()
    }

    /// The arguments of the rule of a line.
    pub fn along(&self, axis: usize) -> String {
        let mut arguments = self.names.clone();
        arguments[axis] = "later".into();
        arguments.join(", ") + ", value"
    }

    /// That some variable is below its range.
    pub fn outside(&self, or: &str) -> String {
        let below = |(axis, name)| format!("{name} < {}", self.plan.formula.first(axis));
        self.names.iter().enumerate().map(below).collect::<Vec<_>>().join(or)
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

    /// String literals for the words, or for those among numbers.
    pub fn words(&self) -> String {
        let words = self.plan.formula.words.iter().chain(&self.plan.formula.marks);
        text::list(words.map(|word| Text::atom(self.literal(word))))
    }

    /// Anything but letters, digits and harmless signs is escaped.
    fn literal(&self, text: &str) -> String {
        let escape = |character: char| match self.language {
            _ if character.is_ascii_alphanumeric() || " #:!.,-()/".contains(character) => {
                character.to_string()
            }
            Python => format!("\\U{:08x}", u32::from(character)),
            Cpp => character.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
        };
        format!("\"{}\"", text.chars().map(escape).collect::<String>())
    }

    /// All that is printed for one value, in order. With test cases, the 1 of `Case #1: ` counts them.
    pub fn framed(&self, value: &str) -> Vec<String> {
        let [before, after] = &self.plan.formula.frame;
        let literal = |text: &str| (!text.is_empty()).then(|| self.literal(text));
        let is_counted = self.plan.is_multitest
            && before.starts_with(|first: char| first.is_alphabetic() || first == '#')
            && before.matches(char::is_numeric).eq(["1"]);
        let opening = match before.split_once('1').filter(|_| is_counted) {
            Some((head, tail)) => vec![literal(head), Some("test".into()), literal(tail)],
            None => vec![literal(before)],
        };
        opening.into_iter().chain([Some(value.into()), literal(after)]).flatten().collect()
    }

    pub(super) fn integer(&self, value: &IBig) -> Text {
        self.note(bound::size(value));
        let is_literal = i64::try_from(value).is_ok_and(|small| small != i64::MIN);
        if self.language == Cpp && !is_literal {
            // Only the big integers read digits.
            self.note(f64::INFINITY);
            return Text::atom(format!("Int(\"{value}\")"));
        }
        Text::number(value)
    }

    pub(super) fn list(&self, entries: impl Iterator<Item = Text>) -> Text {
        Text::atom(match self.language {
            Python => format!("[{}]", text::list(entries)),
            Cpp => format!("{{{}}}", text::list(entries)),
        })
    }

    fn sequence(&self, values: &[IBig]) -> Text {
        self.list(values.iter().map(|value| self.integer(value)))
    }

    pub(super) fn exact(&self, expr: &Expr) -> Text {
        self.note(self.bounds.of(expr));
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
            Expr::Own(_) if matches!(self.plan.scheme, Scheme::Line(_)) => {
                Text::atom("previous".into())
            }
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
            Expr::Term(sequence, index) => {
                self.term(sequence, index, exact, Text::atom("0".into()))
            }
            Expr::Last(sequence, limit) => self.last_within(sequence, limit),
            Expr::Unary(operator, _) => match operator {
                Unary::Abs => either("abs", "absolute"),
                Unary::Sqrt => call("isqrt"),
                Unary::Popcount => call("popcount"),
                Unary::LowBit => call("lowbit"),
                Unary::DivisorCount => call("divisors"),
                Unary::DivisorSum => call("sigma"),
                Unary::Totient => call("phi"),
                Unary::DivisorCounts => call("divisors_up_to"),
                Unary::DivisorSums => call("sigmas_up_to"),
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

    pub(super) fn floor(&self, above: Text, below: Text) -> Text {
        match self.language {
            Python => Text::ratio(above, "//", below),
            Cpp => Text::call("floor_div", [above, below]),
        }
    }

    pub(super) fn reduced(&self, value: Text, by: Text) -> Text {
        match self.language {
            Python => Text::ratio(value, "%", by),
            Cpp => Text::call("floor_mod", [value, by]),
        }
    }

    pub(super) fn term(
        &self,
        sequence: &Linear,
        index: &Expr,
        write: impl Fn(&Expr) -> Text,
        modulus: Text,
    ) -> Text {
        let [coefficients, initial] = [&sequence.coefficients, &sequence.initial]
            .map(|own| self.list(own.iter().map(&write)));
        Text::call("linear", [coefficients, initial, self.exact(index), modulus])
    }

    fn last_within(&self, sequence: &Expr, limit: &Expr) -> Text {
        let bounds = self.bounds.inside(sequence, limit);
        let names = vec!["index".into()];
        let inner = Writer { names, bounds: &bounds, ..Writer::new(self.plan, self.language) };
        let term = inner.exact(sequence).text;
        self.note(inner.peak());
        let function = match self.language {
            Python => format!("lambda index: {term}"),
            Cpp => format!("[]([[maybe_unused]] Int index) -> Int {{ return {term}; }}"),
        };
        Text::call("last_within", [Text::atom(function), self.exact(limit)])
    }
}
