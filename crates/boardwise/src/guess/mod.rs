//! Numbers in, a conjectured formula out.
//!
//! `docs/formulas.md` lists the kinds of formula, and the evidence that each needs.
//!
//! ```
//! use boardwise::guess::{Finding, Values};
//!
//! let values = Values::read("1, 2, 6, 20, 70, 252, 924, 3432, 12870", None)?;
//! let Finding::Fit(guess) = values.guess(None, &Default::default())? else { panic!() };
//! assert_eq!(guess.formula().to_string(), "a(n) = C(2*n - 2, n - 1)");
//! assert_eq!(guess.next(1)?, ["48620"]);
//! # Ok::<(), boardwise::Error>(())
//! ```

mod echelon;
mod evidence;
mod fault;
mod inquiry;
mod kinds;
mod methods;
mod pool;
mod probes;
mod quasi;
mod read;
mod search;
mod sequence;
mod system;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod tidy;
mod values;
mod wrapping;

use evidence::Evidence;
pub use fault::Fault;
use fault::Result;
pub use inquiry::{Answer, BruteForce, Inquiry};
pub(crate) use inquiry::{Challenge, Refutation};
use pool::{Candidate, Pool, Verdict};
pub use read::{Fault as ReadFault, Flaw};
pub use read::{Layout, cell};
pub(crate) use values::Reading;
pub use values::Values;

use crate::Budget;
use crate::formula::{Condition, Formula};

/// A formula that fits every value. It is not proved.
#[derive(Clone, Debug)]
pub struct Guess {
    pub(crate) values: Values,
    pub(crate) formula: Formula,
    pub(crate) kind: Kind,
    /// How many values it took to fix the formula.
    pub(crate) fixed: usize,
    pub(crate) evidence: Evidence,
    /// Whether it lacks evidence.
    pub(crate) is_candidate: bool,
    /// The input that would test it best, and what it predicts there.
    pub(crate) test: Option<(Vec<i64>, String)>,
    pub(crate) suspect: Option<Suspect>,
    /// Other formulas that fit, or nearly.
    rivals: Vec<Formula>,
    /// If it was tried against a brute force.
    pub(crate) challenge: Option<Challenge>,
}

/// What guessing found.
#[derive(Clone, Debug)]
pub enum Finding {
    /// A formula.
    Fit(Box<Guess>),
    /// No formula fits with enough evidence.
    Nothing(Miss),
}

/// Why nothing fits.
#[derive(Clone, Debug)]
pub struct Miss {
    pub(crate) values: Box<Values>,
    /// How many of the values lie in the longest unbroken run, or in the part of a table that is fitted.
    pub(crate) usable: usize,
    pub(crate) candidate: Option<Box<Guess>>,
    pub(crate) suspect: Option<Box<Suspect>>,
    /// The last formula that fitted, until the brute force was asked again.
    pub(crate) refutation: Option<Box<Refutation>>,
    /// If the terms look reduced by a modulus that was not given: that modulus, if it is known.
    pub(crate) unstated_modulus: Option<Option<u64>>,
}

/// The one value that keeps a simple formula from fitting.
#[derive(Clone, Debug)]
pub(crate) struct Suspect {
    pub(crate) at: Vec<i64>,
    pub(crate) given: String,
    pub(crate) expected: String,
    pub(crate) formula: Formula,
    /// Whether it may be a true exception, as a first value often is.
    is_early: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Periodic,
    Polynomial,
    QuasiPolynomial,
    LinearRecurrence,
    Hypergeometric,
    PolynomialRecurrence,
    Product,
    Piecewise,
    Expression,
    Conditions,
    Sum,
    Halves,
    InTurns,
    Composed,
    Separable,
    Neighbours,
    Previous,
    Along,
    Binomials,
    Stairs,
    Slope,
    Rare,
    Borders,
    Periods,
}

impl Values {
    /// The shortest formula that the values support. With a modulus, its values are reduced, and
    /// the given ones may be reduced already. Giving up takes a few seconds.
    ///
    /// # Errors
    /// When the modulus is out of range or given for words, or the budget runs out.
    pub fn guess(&self, modulus: Option<u64>, budget: &Budget) -> Result<Finding> {
        let modulus =
            modulus.map(crate::math::modular::check).transpose().map_err(Fault::Modulus)?;
        if modulus.is_some() && !self.words.is_empty() {
            return Err(Fault::ModulusForWords);
        }
        let values = if modulus.is_some() { self.with_minus_one_as_mark() } else { self.clone() };
        let mut pool = Pool::new(&values, modulus, budget);
        methods::run(&mut pool)?;
        let guess = pool.verdict().map(|verdict| Box::new(Guess::new(verdict, &pool, modulus)));
        let candidate = match guess {
            Some(guess) if !guess.is_candidate => return Ok(Finding::Fit(guess)),
            candidate => candidate,
        };
        let is_reduced = modulus.is_none() && wrapping::looks_reduced(self);
        Ok(Finding::Nothing(Miss {
            usable: if self.variables() == 1 {
                sequence::longest_run(self)
            } else {
                pool.fitted.len()
            },
            candidate,
            suspect: pool.suspect.map(Box::new),
            refutation: None,
            unstated_modulus: is_reduced.then(|| wrapping::modulus(self, budget)).transpose()?,
            values: values.into(),
        }))
    }
}

impl Miss {
    /// The shortest formula that fits, if there is one. It lacks evidence.
    pub fn candidate(&self) -> Option<&Guess> {
        self.candidate.as_deref()
    }
}

impl Guess {
    fn new(verdict: Verdict, pool: &Pool, modulus: Option<u64>) -> Self {
        let values = pool.values.clone();
        let test = pool.best_test(&verdict);
        let is_candidate = !verdict.candidate.convinces();
        let Candidate { formula, kind, fixed, evidence, .. } = verdict.candidate;
        let reduced = |formula| Formula { modulus, ..formula };
        Self {
            test: test.map(|(at, value)| (at[..values.variables()].to_vec(), values.show(&value))),
            formula: reduced(formula),
            rivals: verdict.rivals.into_iter().map(reduced).collect(),
            suspect: pool.suspect.clone(),
            challenge: None,
            values,
            kind,
            fixed,
            evidence,
            is_candidate,
        }
    }

    /// The formula, to print or emit.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// Whether the values had cells such as this: it is not outside their triangle, nor between
    /// their steps.
    pub fn covers(&self, indices: &[i64]) -> bool {
        indices.len() == self.values.variables()
            && Condition::all_hold(&self.formula.domain, indices) == Ok(true)
    }

    /// The predicted value, a number or a word.
    ///
    /// # Errors
    /// As for [`Formula::value`].
    pub fn at(&self, indices: &[i64]) -> Result<String> {
        self.at_within(indices, &Budget::default())
    }

    /// Like [`at`](Self::at), but it keeps to the budget.
    ///
    /// # Errors
    /// Also when the budget runs out.
    pub fn at_within(&self, indices: &[i64], budget: &Budget) -> Result<String> {
        // A table of one row was read as a sequence, but its cells keep their two indices.
        let indices = match (&self.values.reading, indices) {
            (Some(Reading::Line { axis, index, .. }), [_, _]) if indices[*axis] == *index => {
                &indices[1 - axis..][..1]
            }
            _ => indices,
        };
        Ok(self.values.printed(&self.formula.value_within(indices, budget).map_err(Fault::Value)?))
    }

    /// The values that follow the given ones of a sequence.
    ///
    /// # Errors
    /// For a table, past 100,000 values, or when they are too large.
    pub fn next(&self, count: u64) -> Result<Vec<String>> {
        self.next_within(count, &Budget::default())
    }

    /// Like [`next`](Self::next), but it keeps to the budget.
    ///
    /// # Errors
    /// Also when the budget runs out.
    pub fn next_within(&self, count: u64, budget: &Budget) -> Result<Vec<String>> {
        const MOST: u64 = 100_000;
        if count > MOST {
            return Err(Fault::ManyNext { most: MOST });
        } else if self.values.variables() > 1 {
            return Err(Fault::NextOfTable);
        }
        let [last, ..] = *self.values.cells.keys().next_back().expect("values are never empty");
        let stride = self.values.stride(0);
        let indices =
            (1..=count as i64).map(|step| last.saturating_add(step.saturating_mul(stride)));
        let values = self.formula.run(indices, budget).map_err(Fault::Value)?;
        Ok(values.iter().map(|value| self.values.printed(value)).collect())
    }
}
