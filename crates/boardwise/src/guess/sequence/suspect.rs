//! Finds the one wrong term that hides a simple formula.

use dashu_int::IBig;
use dashu_int::ops::DivRem;

use super::{Checked, Finder, MOST_FITTED, Terms, candidates, evidence};
use crate::Budget;
use crate::budget::Stage;
use crate::guess::fault::Result;
use crate::guess::{Suspect, Values};

/// Terms beside a suspect from which its value is predicted.
const NEIGHBOURS: usize = 40;

/// A term's place, and the value that it may have been meant to have.
type Correction = (usize, IBig);

/// The last term that breaks a rule, and what the rule asks for there.
pub fn last_break(checked: &Checked, terms: Terms) -> Option<Correction> {
    let (rule, index) = (&checked.fit.rule, checked.irregular().checked_sub(1)?);
    if rule.order() == 0 {
        return Some((index, rule.value(&[terms.first + index as i64]).ok()?));
    }
    let (coefficients, later) =
        (rule.linear_coefficients()?, &terms.values[index + 1..checked.start]);
    let (latest, between) = later.split_last()?;
    let rest: IBig =
        between.iter().rev().zip(&coefficients).map(|(term, weight)| term * weight).sum();
    let (value, remainder) = (latest - rest).div_rem(coefficients.last()?);
    remainder.is_zero().then_some((index, value))
}

/// What the neighbours of each of the first `among` terms predict for it.
pub fn predictions(
    terms: Terms,
    among: usize,
    finders: &[Finder],
    budget: &Budget,
) -> Result<Vec<Correction>> {
    let mut corrections = Vec::new();
    for index in 0..among.min(MOST_FITTED) {
        budget.step(Stage::SeekingWrongValue, index, among)?;
        let before = terms.values[index.saturating_sub(NEIGHBOURS)..index].to_vec();
        // Read backwards, most simple sequences are still simple.
        let after = terms.values[index + 1..].iter().take(NEIGHBOURS).rev().cloned().collect();
        let is_early = 2 * index < terms.values.len() && index < NEIGHBOURS;
        for side in [before].into_iter().chain(is_early.then_some(after)) {
            let side = Terms { first: 1, values: &side };
            let predicted =
                candidates(side, finders).filter_map(|near| near.predict(side, 1).ok()?.pop());
            corrections.extend(
                predicted.filter(|value| *value != terms.values[index]).map(|value| (index, value)),
            );
        }
    }
    corrections.dedup();
    Ok(corrections)
}

/// The correction that lets the simplest formula fit from the start, with the values that fix it.
pub fn best(
    values: &Values,
    terms: Terms,
    corrections: Vec<Correction>,
    finders: &[Finder],
    budget: &Budget,
) -> Result<Option<(Suspect, usize)>> {
    const MOST_TRIED: usize = 100;
    let mut found = Vec::new();
    for (index, expected) in corrections.into_iter().take(MOST_TRIED) {
        budget.try_check()?;
        let mut mended = terms.values.to_vec();
        mended[index] = expected;
        let mended = Terms { values: &mended, ..terms };
        let is_whole = |fit: &Checked| {
            fit.irregular() == 0 && evidence::convinces(fit, mended, terms.values.len() - 1)
        };
        if let Some(fit) = candidates(mended, finders).find(is_whole) {
            let [given, expected] = [terms, mended].map(|terms| values.show(&terms.values[index]));
            let formula = fit.formula(mended, &values.words).to_string();
            found.push((
                Suspect { at: vec![terms.first + index as i64], given, expected, formula },
                fit.fixed(),
            ));
        }
    }
    Ok(found.into_iter().min_by_key(|(_, fixed)| *fixed))
}
