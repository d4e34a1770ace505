//! Tries one formula against the brute force, and narrows a refutation down to where it starts.

use std::collections::BTreeMap;
use std::time::Instant;

use dashu_int::IBig;

use super::asker::Asker;
use super::scatter::{Space, size};
use super::{BruteForce, Refutation};
use crate::Budget;
use crate::formula::{self, Evaluator, reduce};
use crate::guess::Guess;
use crate::guess::pool::refutes;
use crate::guess::values::{At, Values};

/// Of the time, for each formula.
const CHALLENGE_SHARE: f64 = 0.25;
const NARROWING_SHARE: f64 = 0.1;

pub enum Trial {
    /// The answers that it gave too, and had not seen. Those too far for it are left out.
    Survived(BTreeMap<At, IBig>),
    Refuted(Box<Refutation>),
}

struct Judge<'a> {
    guess: &'a Guess,
    evaluator: Evaluator<'a>,
    /// The one that was given. Under one that was solved for, the answers must be residues already.
    modulus: Option<u64>,
}

impl Judge<'_> {
    fn predict(&mut self, at: &At) -> Result<IBig, formula::Fault> {
        self.evaluator.value(&at[..self.guess.values.variables()])
    }

    /// `None` where the value is too far to work out.
    fn is_refuted_by(&mut self, at: &At, answer: &IBig) -> Option<bool> {
        let formula = &self.guess.formula;
        let answer = match self.modulus {
            Some(modulus) if !formula.is_mark(answer) => reduce(answer, modulus).into(),
            _ => answer.clone(),
        };
        let predicted = self.predict(at);
        let is_refuted = refutes(&answer, &predicted);
        (is_refuted || predicted.is_ok()).then_some(is_refuted)
    }
}

fn answer_at<'a>(values: &'a Values, at: &At) -> Option<&'a IBig> {
    values.cells.get(at).or_else(|| values.source.as_ref()?.scattered.get(at))
}

impl<B: BruteForce> Asker<'_, B> {
    pub fn challenge(&mut self, guess: &Guess, budget: &Budget) -> Result<Trial, B::Fault> {
        if self.corners.is_empty() {
            self.find_reach()?;
        }
        let space =
            Space { limits: &self.inquiry.ranges, table: &self.table, corners: &self.corners };
        let is_new = |at: &At| !self.answers.contains_key(at);
        let inputs = space.challenges(guess, is_new, self.answers.len() as u64, budget);
        self.ask(&inputs, self.deadline(CHALLENGE_SHARE), true)?;

        let values = self.values()?;
        let mut judge = Judge {
            guess,
            evaluator: guess.formula.modest_evaluator(budget),
            modulus: self.inquiry.modulus,
        };
        let (mut survived, mut refuting) = (BTreeMap::new(), Vec::new());
        for (&at, answer) in values.scattered() {
            match judge.is_refuted_by(&at, answer) {
                Some(true) => refuting.push(at),
                Some(false) if answer_at(&guess.values, &at).is_none() => {
                    survived.insert(at, answer.clone());
                }
                Some(false) | None => {}
            }
        }
        match refuting.into_iter().min_by_key(size) {
            Some(at) => self.narrow(at, &mut judge).map(Trial::Refuted),
            None => Ok(Trial::Survived(survived)),
        }
    }

    /// Halves each index in turn. The answers on both sides of the break then fix the next formula.
    fn narrow(&mut self, mut at: At, judge: &mut Judge) -> Result<Box<Refutation>, B::Fault> {
        let deadline = self.deadline(NARROWING_SHARE);
        let mut values = self.values()?;
        for axis in 0..self.table.len() {
            let mut sound = at;
            sound[axis] = *self.table[axis].start();
            while at[axis].abs_diff(sound[axis]) > 1 && Instant::now() < deadline {
                let mut middle = at;
                middle[axis] = at[axis].midpoint(sound[axis]);
                if answer_at(&values, &middle).is_none() {
                    self.ask(&[middle], deadline, true)?;
                    values = self.values()?;
                }
                match answer_at(&values, &middle).and_then(|own| judge.is_refuted_by(&middle, own))
                {
                    Some(true) => at = middle,
                    Some(false) | None => sound = middle,
                }
            }
        }
        let answer = answer_at(&values, &at).expect("only an answer refutes");
        let predicted = judge.predict(&at).ok();
        Ok(Box::new(Refutation {
            formula: judge.guess.formula.clone(),
            at: at[..values.variables()].to_vec(),
            is_overflow: predicted
                .as_ref()
                .is_some_and(|own| reduce(&(own - answer), 1 << 32) == 0),
            predicted: predicted.map(|own| judge.guess.values.show(&own)),
            answer: values.show(answer),
        }))
    }
}
