//! Formulas as values: print one, evaluate it, or emit it as a program.

mod emit;
mod eval;
mod expr;
mod fault;
mod print;

use std::fmt;

use dashu_int::IBig;

use crate::Certainty;
pub use emit::Language;
pub(crate) use eval::{Point, reduce};
pub(crate) use expr::Expr;
#[doc(hidden)]
pub use fault::Fault;
use fault::Result;
use print::{Dialect, Printer};

/// `low <= subject <= high`, where an end may be open.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Condition {
    pub low: Option<Expr>,
    pub subject: Expr,
    pub high: Option<Expr>,
}

impl Condition {
    /// `None` when both ends are open.
    pub fn range(variable: usize, low: Option<i64>, high: Option<i64>) -> Option<Self> {
        low.or(high)?;
        Some(Self {
            low: low.map(Expr::int),
            subject: Expr::Var(variable),
            high: high.map(Expr::int),
        })
    }

    /// The equation that holds between this upper bound and that lower one, if they are 2 apart.
    pub fn line_before(&self, above: &Self) -> Option<Self> {
        let line = Some(self.high.clone()? + Expr::int(1));
        (self.subject == above.subject && line == Some(above.low.clone()? - Expr::int(1)))
            .then(|| Self { low: line.clone(), subject: self.subject.clone(), high: line })
    }

    pub fn holds(&self, at: &[i64]) -> bool {
        let value = |expr: &Expr| expr.value(at).ok();
        let subject = value(&self.subject);
        self.low.as_ref().is_none_or(|low| value(low) <= subject)
            && self.high.as_ref().is_none_or(|high| subject <= value(high))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub when: Vec<Condition>,
    pub value: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: &'static str,
    pub range: std::ops::RangeInclusive<i64>,
}

/// What a formula computes, as stated by the code that made it. Its certainty follows from this.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// Proved, for these moves (right, up) and this rule.
    LongestTrip { moves: Vec<(i64, i64)>, every_move_from: Option<u64> },
    /// Guessed from someone's values.
    Values,
}

/// A function of one or two whole numbers, given case by case.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(crate) variables: Vec<Variable>,
    /// They cover the variables' ranges, and the first that applies counts.
    pub(crate) cases: Vec<Case>,
    pub(crate) subject: Subject,
    /// The first values of a sequence, which come before its rule.
    pub(crate) initial: Vec<IBig>,
    pub(crate) modulus: Option<u64>,
    /// If there are any, each value is the index of one.
    pub(crate) words: Vec<String>,
}

/// A value as a number or a word.
pub(crate) fn show(value: &IBig, words: &[String]) -> String {
    match usize::try_from(value).ok().and_then(|index| words.get(index)) {
        Some(word) => crate::input::printable(word.chars()),
        None => value.to_string(),
    }
}

impl Formula {
    pub(crate) fn new(variables: Vec<Variable>, cases: Vec<Case>, subject: Subject) -> Self {
        Self { variables, cases, subject, initial: Vec::new(), modulus: None, words: Vec::new() }
    }

    /// The first index that the rule gives.
    pub(crate) fn first_ruled(&self) -> i64 {
        self.variables[0].range.start() + self.initial.len() as i64
    }

    /// Whether it is proved or guessed.
    pub fn certainty(&self) -> Certainty {
        match self.subject {
            Subject::LongestTrip { .. } => Certainty::Proved,
            Subject::Values => Certainty::Guess,
        }
    }

    /// The index of the case that applies.
    #[doc(hidden)]
    pub fn case_at(&self, at: &[i64]) -> Result<usize> {
        if at.len() != self.variables.len() {
            let names = self.variables.iter().map(|variable| variable.name.into());
            return Err(Fault::Arity(names.collect()));
        }
        for (Variable { name, range }, value) in self.variables.iter().zip(at) {
            if !range.contains(value) {
                return Err(Fault::OutOfRange {
                    name: (*name).into(),
                    range: range.clone(),
                    value: *value,
                });
            }
        }
        let applies = |case: &Case| case.when.iter().all(|condition| condition.holds(at));
        Ok(self.cases.iter().position(applies).unwrap_or(self.cases.len() - 1))
    }

    /// Each case as text: when it applies (empty for always), and its value.
    pub fn cases(&self) -> Vec<(String, String)> {
        let printer = Printer { formula: self, dialect: Dialect::Human };
        self.cases
            .iter()
            .map(|case| (printer.conditions(&case.when), printer.value(&case.value)))
            .collect()
    }

    /// An expression in this formula's variables, as text.
    pub(crate) fn text_of(&self, expr: &Expr) -> String {
        Printer { formula: self, dialect: Dialect::Human }.value(expr)
    }
}

/// A line for each case.
impl fmt::Display for Formula {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut cases = self.cases();
        if let Some(modulus) = self.modulus {
            cases.iter_mut().for_each(|(_, value)| *value += &format!("  (mod {modulus})"));
        }
        if let [Variable { range, .. }] = &self.variables[..] {
            let given = (*range.start()..)
                .zip(&self.initial)
                .map(|(n, value)| format!("a({n}) = {}", show(value, &self.words)));
            return match given.collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => write!(out, "a(n) = {}", cases[0].1),
                given => {
                    write!(out, "{given}\na(n) = {} for n >= {}", cases[0].1, self.first_ruled())
                }
            };
        }
        let width = cases.iter().map(|(when, _)| when.len().max(4) + 1).max().unwrap_or(0);
        let line = |(when, value): &(String, String)| match when.as_str() {
            "" if cases.len() == 1 => value.clone(),
            "" => format!("{:width$}  {value}", "else:"),
            _ => format!("{:width$}  {value}", format!("{when}:")),
        };
        out.write_str(&cases.iter().map(line).collect::<Vec<_>>().join("\n"))
    }
}
