//! A formula as a whole program, which reads the variables and prints the value.

mod cpp;
mod modular;
mod python;

use std::str::FromStr;

use dashu_int::ops::BitTest;

use super::print::{Dialect, Printer};
use super::{Condition, Expr, Fault, Formula, Subject};
use crate::Error;

/// A program for a fast-growing formula covers indices up to this, and values up to these bits.
const FURTHEST: i64 = 10_000;
const MOST_BITS: usize = 150_000;

/// A language that formulas can be emitted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.
    Python,
    /// C++17, for GCC or Clang.
    Cpp,
}

impl FromStr for Language {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_str() {
            "python" | "py" => Ok(Self::Python),
            "cpp" | "c++" => Ok(Self::Cpp),
            _ => Err(Fault::UnknownLanguage.into()),
        }
    }
}

impl Formula {
    /// A program that reads a number for each variable and prints the value. It never overflows,
    /// and refuses numbers outside the range that it states.
    pub fn emit(&self, language: Language) -> String {
        let formula = &self.narrowed_to_residues();
        match language {
            Language::Python => python::program(&Printer { formula, dialect: Dialect::Python }),
            Language::Cpp => cpp::program(&Printer { formula, dialect: Dialect::Cpp }),
        }
    }

    fn heading(&self) -> String {
        match &self.subject {
            Subject::LongestTrip { moves, every_move_from } => {
                let moves: String =
                    moves.iter().map(|(right, up)| format!(" {right},{up}")).collect();
                let rule = every_move_from
                    .map_or(String::new(), |from| format!(", all needed from {from} moves on"));
                format!(
                    "The most cells of one trip on n rows and m columns, with the moves{moves}{rule}. Proved."
                )
            }
            Subject::Values if self.variables.len() == 1 => {
                "The nth term of the sequence. A guess, not proved.".into()
            }
            Subject::Values => "The table's value at n and m. A guess, not proved.".into(),
        }
    }

    /// The coefficients, if the program can jump to any index by powering.
    fn jumps(&self) -> Option<Vec<dashu_int::IBig>> {
        self.cases[0].value.linear_coefficients().filter(|_| self.modulus.is_some())
    }

    fn grows_fast(&self) -> bool {
        self.jumps().is_none()
            && !self.is_modular()
            && self.cases.iter().any(|case| self.peak(&case.value).is_infinite())
    }

    /// The range that the program covers.
    fn domain(&self) -> Vec<Condition> {
        let last = |first: i64, last: i64| {
            let exact = Self { modulus: None, ..self.clone() };
            let is_small = |count: &i64| {
                exact.value(&[first + count]).is_ok_and(|value| value.bit_len() <= MOST_BITS)
            };
            let counts = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, FURTHEST]
                .into_iter()
                .take_while(is_small);
            last.min(first + counts.last().unwrap_or(0).max(self.initial.len() as i64))
        };
        let ranges = self
            .variables
            .iter()
            .map(|variable| (*variable.range.start(), *variable.range.end()))
            .enumerate();
        ranges
            .filter_map(|(index, (first, end))| {
                Condition::range(
                    index,
                    Some(first),
                    Some(if self.grows_fast() { last(first, end) } else { end }),
                )
            })
            .collect()
    }

    /// A bound on the size of the value and of every step toward it.
    fn peak(&self, expr: &Expr) -> f64 {
        let parts = expr.children().into_iter().map(|part| self.peak(part).max(1.0));
        let size = |value: &dashu_int::IBig| value.to_f64().value().abs().min(f64::MAX);
        match expr {
            Expr::Int(value) => size(value),
            Expr::Var(index) => *self.variables[*index].range.end() as f64,
            Expr::Sum(terms) if terms.iter().any(|term| self.peak(term).is_infinite()) => {
                f64::INFINITY
            }
            Expr::Sum(_) => parts.sum::<f64>().min(f64::MAX),
            Expr::Cycle(entries, _) => entries.iter().map(size).chain(parts).fold(0.0, f64::max),
            Expr::Power(base, exponent) => match **exponent {
                Expr::Int(ref exponent) if self.peak(base).is_finite() => {
                    self.peak(base).powf(size(exponent)).min(f64::MAX)
                }
                _ => f64::INFINITY,
            },
            Expr::Product(factors)
                if factors.iter().all(|factor| self.peak(factor).is_finite()) =>
            {
                parts.product::<f64>().min(f64::MAX)
            }
            Expr::Earlier(_) | Expr::Factorial(_) | Expr::Binomial(..) => f64::INFINITY,
            Expr::Floor(_, by) | Expr::Mod(_, by) => parts.fold(2.0 * *by as f64, f64::max),
            _ => parts.fold(0.0, f64::max),
        }
    }
}

/// The helpers that `code` calls, itself or through a later helper. Each comes with its call.
fn needed(helpers: &[(&str, &str)], code: &str) -> String {
    helpers.iter().rev().fold(String::new(), |later, (call, helper)| {
        if code.contains(call) || later.contains(call) { format!("{helper}{later}") } else { later }
    })
}

impl Printer<'_> {
    fn names(&self, prefix: &str, suffix: &str, separator: &str) -> String {
        let name = |index| format!("{prefix}{}{suffix}", self.name(index));
        (0..self.formula.variables.len()).map(name).collect::<Vec<_>>().join(separator)
    }

    /// The condition for a valid input, and the complaint about any other.
    fn guard(&self) -> (String, String) {
        let domain = self.formula.domain();
        let plain = Printer { dialect: Dialect::Python, ..*self }.conditions(&domain);
        (
            self.conditions(&domain),
            format!(
                "this formula needs {}",
                plain.replace(&crate::MAX_NUMBER.to_string(), "10^18")
            ),
        )
    }

    fn integers(&self, values: &[dashu_int::IBig]) -> String {
        values
            .iter()
            .map(|value| self.expr(&Expr::Int(value.clone())))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Each case as its condition and value; the last needs no condition.
    fn branches(&self) -> Vec<(Option<String>, String)> {
        let cases = &self.formula.cases;
        let branch = |(index, case): (usize, &super::Case)| {
            (
                (index + 1 < cases.len()).then(|| self.conditions(&case.when)),
                self.residue(&case.value),
            )
        };
        cases.iter().enumerate().map(branch).collect()
    }

    /// An index counted from the first term.
    fn offset(&self) -> String {
        self.expr(&(Expr::Var(0) - Expr::int(*self.formula.variables[0].range.start())))
    }

    /// String literals for the words. Anything but letters and digits is escaped.
    fn words(&self) -> String {
        let escape = |character: char| match character {
            _ if character.is_ascii_alphanumeric() => character.to_string(),
            _ if self.dialect == Dialect::Python => format!("\\U{:08x}", u32::from(character)),
            _ => character.to_string().bytes().map(|byte| format!("\\{byte:03o}")).collect(),
        };
        self.formula
            .words
            .iter()
            .map(|word| format!("\"{}\"", word.chars().map(escape).collect::<String>()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}
