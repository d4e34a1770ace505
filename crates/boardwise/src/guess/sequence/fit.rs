//! Terms, a rule that is proposed for them, and how far it holds.

use dashu_int::IBig;

use crate::formula::{Case, Expr, Fault, Formula, Point, Subject, Variable};
use crate::guess::Kind;
use crate::{Budget, MAX_NUMBER};

/// A formula is fitted to at most this many terms, and then checked against all.
pub const MOST_FITTED: usize = 2500;

/// Successive terms, from the index `first`.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub first: i64,
    pub values: &'a [IBig],
}

impl Terms<'_> {
    /// The n of the term at this place.
    pub fn index(self, place: usize) -> i64 {
        self.first + place as i64
    }

    /// The n that follows the last term.
    pub fn end(self) -> i64 {
        self.index(self.values.len())
    }

    pub fn head(self, most: usize) -> Self {
        Self { values: &self.values[..self.values.len().min(most)], ..self }
    }
}

#[derive(Clone)]
pub struct Fit {
    pub kind: Kind,
    pub rule: Expr,
    /// How many values its coefficients took to fix.
    pub parameters: usize,
}

/// A fit that holds from the place `start` on.
pub struct Checked {
    pub fit: Fit,
    pub start: usize,
    modulus: Option<u64>,
}

impl Checked {
    pub fn new(fit: Fit, terms: Terms, modulus: Option<u64>) -> Self {
        let holds = |place: usize| {
            let at = [terms.index(place), 0];
            let point = Point::new(&at, &terms.values[..place]);
            fit.rule.within(point, modulus).is_ok_and(|value| value == terms.values[place])
        };
        let last_miss = (0..terms.values.len()).rfind(|&place| !holds(place));
        Self { fit, start: last_miss.map_or(0, |place| place + 1), modulus }
    }

    /// How many first terms neither obey the rule nor start it off.
    pub fn irregular(&self) -> usize {
        self.start.saturating_sub(self.fit.rule.order())
    }

    /// How many values it takes to fix the rule and the terms before it.
    pub fn fixed(&self) -> usize {
        self.start + self.fit.parameters
    }

    pub fn formula(&self, terms: Terms, words: &[String]) -> Formula {
        let variables = vec![Variable { name: "n".into(), range: terms.first..=MAX_NUMBER as i64 }];
        let cases = vec![Case { when: Vec::new(), value: self.fit.rule.clone() }];
        Formula {
            initial: terms.values[..self.start].to_vec(),
            modulus: self.modulus,
            words: words.to_vec(),
            ..Formula::new(variables, cases, Subject::Values)
        }
    }

    /// The values that follow the terms.
    pub fn predict(&self, terms: Terms, count: usize) -> Result<Vec<IBig>, Fault> {
        let known = Formula { initial: terms.values.to_vec(), ..self.formula(terms, &[]) };
        known.run((terms.end()..).take(count), &Budget::default())
    }
}
