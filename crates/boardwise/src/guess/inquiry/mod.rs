//! From a brute force to a formula that has been tried against it.
//!
//! Its small answers are tabulated and guessed from. The formula is then challenged on scattered
//! inputs beyond the table. If one refutes it, those answers join the data and the search goes on.
//! Tested by `tests/inquiry.rs`.

mod asker;
mod reach;
mod scatter;
mod trial;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use dashu_int::IBig;

use super::methods::shaped_part;
use super::values::{At, Values};
use super::{Fault, Finding, Guess, Miss, wrapping};
use crate::Budget;
use crate::formula::Formula;
use asker::Asker;
use trial::Trial;

/// Each takes a whole search.
const MOST_ROUNDS: usize = 5;
/// The answers that a candidate survives must hold this many bits for it to be believed.
const LEAST_BITS: f64 = 30.0;

/// What a brute force did on one input.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Its output.
    Printed(String),
    /// It crashed, or printed nothing.
    Failed,
    /// It ran out of time or memory, as it would on larger inputs too.
    Slow,
}

/// A slow program that is trusted.
pub trait BruteForce {
    /// Why it could not be run, or its answers not be used.
    type Fault: From<Fault>;

    /// Runs it on each input for at most `patience`. `take` gets the answers in order, and says
    /// whether to go on.
    ///
    /// # Errors
    /// When it cannot be run at all.
    fn ask(
        &mut self,
        inputs: &[Vec<i64>],
        patience: Duration,
        take: &mut dyn FnMut(Answer) -> bool,
    ) -> Result<(), Self::Fault>;
}

/// A problem whose input is one to three numbers.
#[derive(Clone, Debug)]
pub struct Inquiry {
    /// The problem's limits, which the brute force need not reach.
    pub ranges: Vec<RangeInclusive<i64>>,
    /// If there is none and the answers wrap round, one is solved for.
    pub modulus: Option<u64>,
    /// About how long the brute force runs in all.
    pub time: Duration,
}

/// How a formula fared against the brute force.
#[derive(Clone, Debug)]
pub struct Challenge {
    /// The ranges of the table.
    pub table: Vec<RangeInclusive<i64>>,
    /// How many other inputs it gave rightly, none of which it was fitted to.
    pub survived: usize,
    /// The greatest value of each variable in those inputs and the table.
    pub reach: Vec<i64>,
    /// Whether every input of the problem was run.
    pub is_complete: bool,
    /// The modulus, if it was solved for.
    pub modulus: Option<u64>,
}

/// The least input that is known to contradict a formula.
#[derive(Clone, Debug)]
pub struct Refutation {
    pub formula: Formula,
    pub at: Vec<i64>,
    pub predicted: Option<String>,
    pub answer: String,
    /// Whether the two agree in their last 32 bits, as after an overflow.
    pub is_overflow: bool,
}

impl Inquiry {
    /// The shortest formula that the brute force's answers support, and that none of them refutes.
    ///
    /// # Errors
    /// When the brute force gives no values, or as for [`Values::guess`].
    ///
    /// # Panics
    /// Unless there are one to three ranges, none of them empty.
    pub fn guess<B: BruteForce>(
        &self,
        brute: &mut B,
        budget: &Budget,
    ) -> Result<Finding, B::Fault> {
        assert!(
            (1..=3).contains(&self.ranges.len())
                && !self.ranges.iter().any(RangeInclusive::is_empty)
        );
        let mut asker = Asker::new(brute, self);
        asker.tabulate()?;
        let mut values = asker.values()?;
        let mut modulus =
            self.modulus.map_or_else(|| hidden_modulus(&values, budget), |own| Ok(Some(own)))?;
        let mut refutation = None;
        for _ in 0..MOST_ROUNDS {
            let (mut guess, miss) = match values.guess(modulus, budget)? {
                Finding::Fit(guess) => (guess, None),
                Finding::Nothing(mut miss) => match miss.candidate.take() {
                    Some(candidate) => (candidate, Some(miss)),
                    None => return Ok(Finding::Nothing(Miss { refutation, ..miss })),
                },
            };
            let trial = asker.challenge(&guess, budget)?;
            values = asker.values()?;
            let survived = match trial {
                Trial::Survived(inputs) => inputs,
                Trial::Refuted(found) => {
                    if self.modulus.is_none() {
                        modulus = wrapping::modulus_for(&guess.formula, &values, budget)
                            .or(modulus.filter(|&own| wrapping::are_residues(&values, own)));
                    }
                    refutation = Some(found);
                    continue;
                }
            };
            let reach = |axis| {
                let all = values.cells.keys().chain(survived.keys());
                all.map(|at| at[axis]).max().expect("values are never empty")
            };
            let challenge = Challenge {
                table: asker.table.clone(),
                survived: survived.len(),
                reach: (0..self.ranges.len()).map(reach).collect(),
                is_complete: asker.table == self.ranges,
                modulus: modulus.filter(|_| self.modulus.is_none()),
            };
            guess.is_candidate &= !self.vouches(&challenge, &guess, &survived);
            guess.challenge = Some(challenge);
            return Ok(match miss.filter(|_| guess.is_candidate) {
                Some(miss) => Finding::Nothing(Miss { candidate: Some(guess), ..miss }),
                None => Finding::Fit(guess),
            });
        }
        Ok(Finding::Nothing(Miss {
            usable: values.cells.len(),
            values: values.into(),
            candidate: None,
            suspect: None,
            refutation,
            unstated_modulus: None,
        }))
    }

    /// Whether a candidate has made up for its lack of evidence. Each answer that is not the commonest
    /// counts the bits that tell it from the others, and they must reach well beyond the table.
    fn vouches(&self, challenge: &Challenge, guess: &Guess, survived: &BTreeMap<At, IBig>) -> bool {
        let mut counts: BTreeMap<&IBig, usize> = BTreeMap::new();
        survived.values().for_each(|value| *counts.entry(value).or_default() += 1);
        let telling = survived.len() - counts.values().copied().fold(0, usize::max);
        let bits = telling as f64 * (counts.len().max(1) as f64).log2();
        let reaches =
            |((table, reach), limits): ((&RangeInclusive<i64>, &i64), &RangeInclusive<i64>)| {
                reach == limits.end() || reach - table.end() >= table.end() - table.start()
            };
        // As in `starts_with_a_digit`.
        let has_settled = challenge.reach[0] >= 11 * guess.formula.initial.len() as i64;
        challenge.is_complete
            || has_settled
                && bits >= LEAST_BITS
                && bits + guess.evidence.surplus() >= 0.0
                && challenge.table.iter().zip(&challenge.reach).zip(&self.ranges).all(reaches)
    }
}

/// The modulus of a table that has wrapped round.
fn hidden_modulus(values: &Values, budget: &Budget) -> Result<Option<u64>, Fault> {
    // Values may scatter by a formula of their own, as those of lcm(n, m) do.
    if !wrapping::looks_reduced(values) || shaped_part(values, None, budget)?.is_some() {
        return Ok(None);
    } else if let Some(solved) = wrapping::modulus(values, budget)? {
        return Ok(Some(solved));
    }
    for usual in wrapping::usual_moduli(values) {
        if shaped_part(values, Some(usual), budget)?.is_some() {
            return Ok(Some(usual));
        }
    }
    Ok(None)
}
