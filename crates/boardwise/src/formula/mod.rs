//! Formulas as values: print one, evaluate it, or emit it as a program.

mod bound;
mod capping;
mod condition;
mod emit;
mod eval;
mod expr;
mod fault;
mod linear;
mod operators;
mod print;
mod residue;
mod scheme;
#[cfg(test)]
pub(crate) mod tests;
mod text;
mod values;

use std::ops::RangeInclusive;

use dashu_int::IBig;

pub(crate) use condition::Condition;
pub use emit::Language;
pub(crate) use eval::Point;
pub(crate) use expr::Expr;
pub use fault::Fault;
use fault::Result;
pub(crate) use linear::Linear;
pub(crate) use operators::{Binary, Unary};
pub(crate) use residue::reduce;
pub(crate) use scheme::{Scheme, divides_freely};
pub(crate) use values::Evaluator;

use crate::Certainty;

/// Estimated nanoseconds for one value, past which it is refused.
const MOST_WORK: f64 = 1e10;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Case {
    pub when: Vec<Condition>,
    pub value: Expr,
}

impl Case {
    pub fn always(value: Expr) -> Self {
        Self { when: Vec::new(), value }
    }

    /// The index of the first that applies, or else of the last.
    pub fn applying(cases: &[Self], at: &[i64]) -> Result<usize> {
        let last = cases.len() - 1;
        for (index, case) in cases[..last].iter().enumerate() {
            if Condition::all_hold(&case.when, at)? {
                return Ok(index);
            }
        }
        Ok(last)
    }

    pub fn map(&self, change: impl Fn(&Expr) -> Expr) -> Self {
        let when = self.when.iter().map(|condition| condition.map(&change)).collect();
        Self { when, value: change(&self.value) }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub range: RangeInclusive<i64>,
}

/// What a formula computes, as stated by the code that made it. Its certainty follows from this.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// Proved, for these moves (right, up) and this rule.
    LongestTrip { moves: Vec<(i64, i64)>, every_move_from: Option<u64> },
    /// Guessed from someone's values.
    Values,
}

/// A function of one, two or three whole numbers, given case by case.
#[derive(Clone, Debug)]
pub struct Formula {
    pub(crate) variables: Vec<Variable>,
    /// What else the variables must meet, as in a triangle.
    pub(crate) domain: Vec<Condition>,
    /// The first that applies counts, and the last applies wherever no other does.
    pub(crate) cases: Vec<Case>,
    pub(crate) subject: Subject,
    /// The first values of a sequence, which come before its rule.
    pub(crate) initial: Vec<IBig>,
    pub(crate) modulus: Option<u64>,
    /// If there are any, each value is the index of one.
    pub(crate) words: Vec<String>,
    /// Words among numbers, for the values −1, −2 and so on.
    pub(crate) marks: Vec<String>,
    /// What is printed before and after each value.
    pub(crate) frame: [String; 2],
}

/// A value as a number or a word.
pub(crate) fn show(value: &IBig, words: &[String], marks: &[String]) -> String {
    let (list, index) =
        if *value < IBig::ZERO { (marks, -value - 1) } else { (words, value.clone()) };
    match usize::try_from(index).ok().and_then(|index| list.get(index)) {
        Some(word) => crate::input::printable(word.chars()),
        None => value.to_string(),
    }
}

impl Formula {
    pub(crate) fn new(variables: Vec<Variable>, cases: Vec<Case>, subject: Subject) -> Self {
        Self {
            variables,
            domain: Vec::new(),
            cases,
            subject,
            initial: Vec::new(),
            modulus: None,
            words: Vec::new(),
            marks: Vec::new(),
            frame: Default::default(),
        }
    }

    pub(crate) fn show(&self, value: &IBig) -> String {
        show(value, &self.words, &self.marks)
    }

    /// Whether it stands for a word among numbers, which no modulus changes.
    pub(crate) fn is_mark(&self, value: &IBig) -> bool {
        *value < IBig::ZERO && -value <= self.marks.len().into()
    }

    /// The mark that a case gives, if it gives nothing else.
    pub(crate) fn mark_of<'a>(&self, value: &'a Expr) -> Option<&'a IBig> {
        value.constant().filter(|value| self.is_mark(value))
    }

    /// The least value of a variable.
    pub(crate) fn first(&self, variable: usize) -> i64 {
        *self.variables[variable].range.start()
    }

    fn ranges(&self) -> Vec<RangeInclusive<i64>> {
        self.variables.iter().map(|variable| variable.range.clone()).collect()
    }

    /// The first index that the rule gives.
    pub(crate) fn first_ruled(&self) -> i64 {
        self.first(0) + self.initial.len() as i64
    }

    /// Whether it is proved or guessed.
    pub fn certainty(&self) -> Certainty {
        match self.subject {
            Subject::LongestTrip { .. } => Certainty::Proved,
            Subject::Values => Certainty::Guess,
        }
    }

    /// The index of the case that applies.
    pub fn case_at(&self, at: &[i64]) -> Result<usize> {
        self.admit(at)?;
        Case::applying(&self.cases, at)
    }

    /// Refuses numbers that the formula does not cover.
    fn admit(&self, at: &[i64]) -> Result<()> {
        if at.len() != self.variables.len() {
            return Err(Fault::Arity(
                self.variables.iter().map(|variable| variable.name.clone()).collect(),
            ));
        }
        for (Variable { name, range }, &value) in self.variables.iter().zip(at) {
            if !range.contains(&value) {
                return Err(Fault::OutOfRange { name: name.clone(), range: range.clone(), value });
            }
        }
        match Condition::all_hold(&self.domain, at)? {
            true => Ok(()),
            false => Err(Fault::OutsideDomain(self.text_of_conditions(&self.domain))),
        }
    }
}
