//! The kinds of formula in order of simplicity.
//!
//! A finder only proposes a rule. Each is checked here against every term, in one pass of exact
//! arithmetic, so a finder that errs can lose a formula but cannot pass off one that does not fit.
//!
//! Tested by `sequences_are_written_as_a_person_would` and `recurrences_predict_their_own_terms`.
//! No unit test aims at products.

use dashu_int::IBig;

use super::fit::{Checked, Fit, MOST_FITTED, Terms};
use super::{linear, periodic, recurrence};
use crate::formula::{Expr, Fault};
use crate::guess::Kind;

/// Predictions that must be whole numbers.
const LOOK_AHEAD: usize = 12;
/// Products grow so fast that only this many terms are divided.
const MOST_DIVIDED: usize = 120;

pub type Finder = fn(Terms) -> Option<Fit>;

pub const SIMPLE: &[Finder] = &[periodic::find, recurrence::hypergeometric, linear::find];
pub const FURTHER: &[Finder] = &[recurrence::find, product];
/// Words have no arithmetic, so they can only repeat.
pub const FOR_WORDS: &[Finder] = &[periodic::find_cycle];

/// The fits that leave a term to spare, and whose next terms are defined.
pub fn candidates<'a>(
    terms: Terms<'a>,
    finders: &'a [Finder],
) -> impl Iterator<Item = Checked> + 'a {
    finders.iter().filter_map(move |find| {
        let checked = Checked::new(find(terms.head(MOST_FITTED))?, terms, None);
        let is_viable = checked.fixed() < terms.values.len()
            && !matches!(checked.predict(terms, LOOK_AHEAD), Err(Fault::Undefined));
        is_viable.then_some(checked)
    })
}

/// A rule for the ratios of successive terms is a rule for the terms.
fn product(terms: Terms) -> Option<Fit> {
    let terms = terms.head(MOST_DIVIDED);
    let ratios = last_whole_ratios(terms.values);
    let first = terms.index(terms.values.len() - ratios.len());
    let Some(ratio) = candidates(Terms { first, values: &ratios }, SIMPLE).next() else {
        return recurrence::second_ratio(terms);
    };
    let earlier_ratio = |back| Expr::Earlier(back).over(Expr::Earlier(back + 1));
    let rule = Expr::Earlier(1) * ratio.fit.rule.with_earlier(&earlier_ratio);
    Some(Fit { kind: Kind::Product, rule, parameters: ratio.fit.parameters })
}

/// The ratios of successive values, after the last that is not a whole number.
fn last_whole_ratios(values: &[IBig]) -> Vec<IBig> {
    let mut ratios: Vec<IBig> = values
        .windows(2)
        .rev()
        .take_while(|pair| !pair[0].is_zero() && (&pair[1] % &pair[0]).is_zero())
        .map(|pair| &pair[1] / &pair[0])
        .collect();
    ratios.reverse();
    ratios
}
