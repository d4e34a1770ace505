//! Numbers in, a conjectured formula out.
//!
//! `docs/guess.md` lists the kinds of formula, and the evidence that each needs.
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
mod fault;
mod quasi;
mod read;
mod sequence;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use dashu_int::IBig;

#[doc(hidden)]
pub use fault::Fault;
#[doc(hidden)]
pub use read::{Fault as ReadFault, Flaw};

use crate::Budget;
use crate::formula::Formula;
use fault::Result;

/// Values of an unknown function of one or two whole numbers. Words stand as their index.
#[derive(Clone, Debug)]
pub struct Values {
    /// The second index is 0 in a sequence.
    pub(crate) cells: BTreeMap<[i64; 2], IBig>,
    pub(crate) is_table: bool,
    pub(crate) words: Vec<String>,
}

/// A formula that fits every value, with several to spare. It is not proved.
#[derive(Clone, Debug)]
pub struct Guess {
    pub(crate) values: Values,
    pub(crate) formula: Formula,
    pub(crate) kind: Kind,
    /// How many values it took to fix the formula.
    pub(crate) fixed: usize,
    pub(crate) suspect: Option<Suspect>,
}

/// What guessing found.
#[derive(Clone, Debug)]
pub enum Finding {
    /// A formula.
    Fit(Box<Guess>),
    /// No formula fits with enough values to spare.
    Nothing(Miss),
}

/// Why nothing fits.
#[derive(Clone, Debug)]
pub struct Miss {
    pub(crate) count: usize,
    /// How many of them a formula could be fitted to.
    pub(crate) usable: usize,
    pub(crate) is_table: bool,
    /// Whether something fits, but with too few values to spare.
    pub(crate) is_close: bool,
    pub(crate) suspect: Option<Suspect>,
}

/// The one value that keeps a simple formula from fitting.
#[derive(Clone, Debug)]
pub(crate) struct Suspect {
    pub(crate) at: Vec<i64>,
    pub(crate) given: String,
    pub(crate) expected: String,
    pub(crate) formula: String,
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
}

impl Values {
    /// The simplest formula that the values support. With a modulus, its values are reduced, and
    /// terms that are already reduced modulo a prime can be fitted as a linear recurrence.
    ///
    /// # Errors
    /// When the modulus is out of range or given for words, or the budget runs out.
    pub fn guess(&self, modulus: Option<u64>, budget: &Budget) -> crate::Result<Finding> {
        Ok(self.try_guess(modulus, budget)?)
    }

    #[doc(hidden)]
    pub fn try_guess(&self, modulus: Option<u64>, budget: &Budget) -> Result<Finding> {
        let modulus =
            modulus.map(crate::math::modular::check).transpose().map_err(Fault::Modulus)?;
        if modulus.is_some() && !self.words.is_empty() {
            return Err(Fault::ModulusForWords);
        }
        let mut finding = if self.is_table {
            table::guess(self, budget)?
        } else {
            sequence::guess(self, modulus, budget)?
        };
        if let Finding::Fit(guess) = &mut finding {
            guess.formula.modulus = modulus;
        }
        Ok(finding)
    }

    fn show(&self, value: &IBig) -> String {
        crate::formula::show(value, &self.words)
    }
}

impl Guess {
    /// The formula, to print or emit.
    pub fn formula(&self) -> &Formula {
        &self.formula
    }

    /// The predicted value, a number or a word.
    ///
    /// # Errors
    /// As for [`Formula::value`].
    pub fn at(&self, indices: &[i64]) -> crate::Result<String> {
        Ok(self.try_at(indices, &Budget::default())?)
    }

    #[doc(hidden)]
    pub fn try_at(&self, indices: &[i64], budget: &Budget) -> Result<String> {
        Ok(self.values.show(&self.formula.try_value(indices, budget).map_err(Fault::Value)?))
    }

    /// The values that follow the given ones of a sequence.
    ///
    /// # Errors
    /// For a table, past 100,000 values, or when they are too large.
    pub fn next(&self, count: u64) -> crate::Result<Vec<String>> {
        Ok(self.try_next(count, &Budget::default())?)
    }

    #[doc(hidden)]
    pub fn try_next(&self, count: u64, budget: &Budget) -> Result<Vec<String>> {
        const MOST: u64 = 100_000;
        match self.values.cells.keys().next_back() {
            _ if count > MOST => Err(Fault::ManyNext { most: MOST }),
            Some([last, _]) if !self.values.is_table => Ok(self
                .formula
                .run((last + 1..).take(count as usize), budget)
                .map_err(Fault::Value)?
                .iter()
                .map(|value| self.values.show(value))
                .collect()),
            _ => Err(Fault::NextOfTable),
        }
    }
}
