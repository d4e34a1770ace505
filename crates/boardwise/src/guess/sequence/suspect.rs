//! Finds the one wrong term that hides a simple formula.
//!
//! Corrections come from where a rule last breaks, from what a term's neighbours predict, and from a
//! recurrence that all the other terms obey. One counts only if the mended terms fit from the start, and convince without the mended one.
//!
//! It costs up to two short searches for each term, and a full one for each correction that is
//! tried. Tested by `one_wrong_value_is_pointed_out`.

use dashu_int::IBig;
use dashu_int::ops::DivRem;

use super::evidence;
use super::finders::{Finder, candidates};
use super::fit::{Checked, Terms};
use super::recurrence;
use crate::budget::{Budget, Stage, Stop};
use crate::guess::{Suspect, Values};

/// Terms beside a suspect from which its value is predicted.
const NEIGHBOURS: usize = 40;
/// A later wrong term shows as the last break of a rule that the terms after it follow.
const MOST_PREDICTED: usize = 120;
const MOST_TRIED: usize = 100;

/// The value that a term may have been meant to have.
#[derive(PartialEq)]
pub struct Correction {
    place: usize,
    expected: IBig,
}

/// A correction that lets a formula fit.
pub struct Repair {
    pub suspect: Suspect,
    /// How many values fix that formula.
    pub fixed: usize,
}

/// The last term that breaks a rule, and what the rule asks for there, if it can say.
pub fn last_break(checked: &Checked, terms: Terms) -> Option<Correction> {
    let rule = &checked.fit.rule;
    let place = checked.irregular().checked_sub(1)?;
    let expected = if rule.order() == 0 {
        rule.value(&[terms.index(place)]).ok()?
    } else {
        term_before(&terms.values[place + 1..checked.start], &rule.linear_coefficients()?)?
    };
    Some(Correction { place, expected })
}

/// Runs a linear recurrence one step backwards, if that gives a whole number.
fn term_before(later: &[IBig], coefficients: &[IBig]) -> Option<IBig> {
    let (latest, between) = later.split_last().expect("there are as many terms as the order");
    let (furthest, nearer) = coefficients.split_last().expect("the order is positive");
    let rest: IBig = between.iter().rev().zip(nearer).map(|(term, weight)| term * weight).sum();
    let (value, remainder) = (latest - rest).div_rem(furthest);
    remainder.is_zero().then_some(value)
}

/// What the neighbours of each of the first `among` terms predict for it, where that differs.
pub fn predictions(
    terms: Terms,
    among: usize,
    finders: &[Finder],
    budget: &Budget,
) -> Result<Vec<Correction>, Stop> {
    let mut corrections = Vec::new();
    for place in 0..among.min(MOST_PREDICTED) {
        budget.step(Stage::SeekingWrongValue, place, among)?;
        let before = &terms.values[place.saturating_sub(NEIGHBOURS)..place];
        let mut predicted = next_values(before, finders);
        if terms.values.len() <= NEIGHBOURS {
            predicted.extend(recurrence::fill_in(terms, place));
        }
        let is_early = 2 * place < terms.values.len() && place < NEIGHBOURS;
        if is_early {
            // Read backwards, most simple sequences are still simple.
            let after = terms.values[place + 1..].iter().take(NEIGHBOURS);
            predicted.extend(next_values(&after.rev().cloned().collect::<Vec<_>>(), finders));
        }
        for expected in predicted {
            if expected != terms.values[place] {
                corrections.push(Correction { place, expected });
            }
        }
    }
    corrections.dedup();
    Ok(corrections)
}

/// The next value by each rule that fits and can compute it.
fn next_values(values: &[IBig], finders: &[Finder]) -> Vec<IBig> {
    let terms = Terms { first: 1, values };
    candidates(terms, finders).filter_map(|checked| checked.predict(terms, 1).ok()?.pop()).collect()
}

/// The correction that lets the simplest formula fit from the start.
pub fn best(
    values: &Values,
    terms: Terms,
    corrections: Vec<Correction>,
    finders: &[Finder],
    budget: &Budget,
) -> Result<Option<Repair>, Stop> {
    let mut repairs = Vec::new();
    for correction in corrections.into_iter().take(MOST_TRIED) {
        budget.check()?;
        if let Some(repair) = try_correction(values, terms, correction, finders) {
            repairs.push(repair);
        }
    }
    Ok(repairs.into_iter().min_by_key(|repair| repair.fixed))
}

fn try_correction(
    values: &Values,
    terms: Terms,
    Correction { place, expected }: Correction,
    finders: &[Finder],
) -> Option<Repair> {
    let mut mended = terms.values.to_vec();
    mended[place] = expected;
    let mended = Terms { values: &mended, ..terms };
    // The terms nearby refute most corrections at a small part of the cost.
    let from = place.saturating_sub(4 * NEIGHBOURS);
    let nearby =
        Terms { first: terms.index(from), values: &mended.values[from..] }.head(8 * NEIGHBOURS);
    if nearby.values.len() < mended.values.len() {
        candidates(nearby, finders).find(|checked| checked.irregular() == 0)?;
    }
    let untouched = terms.values.len() - 1;
    let checked = candidates(mended, finders).find(|checked| {
        checked.irregular() == 0 && evidence::convinces(checked, mended, untouched)
    })?;
    let mut formula = checked.formula(mended, &values.words);
    formula.variables[0].name.clone_from(&values.names[0]);
    let suspect = Suspect {
        at: vec![terms.index(place)],
        given: values.show(&terms.values[place]),
        expected: values.show(&mended.values[place]),
        formula,
        is_early: false,
    };
    Some(Repair { suspect, fixed: checked.fixed() })
}
