//! Which names are strings, letters or decimals, from all that is said of them.

use std::collections::BTreeMap;

use crate::shape::{Op, Relation};
use crate::spec::{Fact, Term};

/// A whole number with more digits than this is made as a string of digits.
const MOST_DIGITS: i128 = 30;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Integer,
    Decimal {
        places: u32,
        is_padded: bool,
    },
    Symbol,
    Text,
    /// A whole number too long for arithmetic.
    Digits,
}

#[derive(Default)]
struct Evidence {
    is_text: bool,
    has_letters: bool,
    has_spaces: bool,
    is_integer: bool,
    is_long: bool,
    has_bars: bool,
    is_compared: bool,
    /// Whether it takes a quoted value that is not a number, and one that is several letters.
    is_quoted: bool,
    is_word: bool,
    decimal: Option<(u32, bool)>,
}

pub struct Sorts(BTreeMap<String, Evidence>);

/// The `k` of `10^k`, if that is too long for arithmetic.
pub fn huge_exponent(term: &Term) -> Option<i128> {
    let Term::Binary(Op::Pow, base, exponent) = term else { return None };
    match (&**base, &**exponent) {
        (Term::Number(10), Term::Number(exponent)) if *exponent > MOST_DIGITS => Some(*exponent),
        _ => None,
    }
}

impl Sorts {
    pub fn new<'a>(facts: impl Iterator<Item = &'a Fact>, strings: &[String]) -> Self {
        let mut sorts = Self(BTreeMap::new());
        for name in strings {
            sorts.note(&Term::name(name), |evidence| evidence.is_text = true);
        }
        for fact in facts {
            fact.visit(&mut |fact| sorts.note_fact(fact));
            fact.map_terms(&mut |term| {
                term.map(&mut |part| {
                    sorts.note_term(&part);
                    part
                })
            });
        }
        sorts
    }

    fn note(&mut self, term: &Term, change: impl FnOnce(&mut Evidence)) {
        if let Some(name) = term.head() {
            change(self.0.entry(name.into()).or_default());
        }
    }

    fn note_values(&mut self, term: &Term, values: &[Term]) {
        for value in values {
            if let Term::Quoted(text) = value {
                self.note(term, |evidence| {
                    evidence.has_spaces |= text == " ";
                    evidence.is_quoted |= text.parse::<i128>().is_err();
                    evidence.is_word |= text.chars().count() > 1 && values.len() > 1;
                });
            }
        }
    }

    fn note_fact(&mut self, fact: &Fact) {
        match fact {
            Fact::Text(term) | Fact::Balanced(term) => {
                self.note(term, |evidence| evidence.is_text = true)
            }
            Fact::Integer(term) => self.note(term, |evidence| evidence.is_integer = true),
            Fact::Decimal { subject, places, is_padded } => self.note(subject, |evidence| {
                let was_padded = evidence.decimal.is_some_and(|(_, is_padded)| is_padded);
                evidence.decimal = Some((*places, *is_padded || was_padded));
            }),
            Fact::Among(term, values) => {
                self.note_values(term, values);
                self.note(term, |evidence| {
                    evidence.has_letters |= matches!(term, Term::Letter(..))
                });
            }
            Fact::Compare(left, relation, right) => {
                self.note_values(left, std::slice::from_ref(right));
                self.note(left, |evidence| {
                    evidence.is_long |=
                        huge_exponent(right.split_offset().0.unwrap_or(right)).is_some()
                });
                for side in [left, right].into_iter().filter(|_| relation.is_order()) {
                    self.note(side, |evidence| evidence.is_compared = true);
                }
                if let (Term::Bars(inner), Relation::Equal) = (left, relation) {
                    self.note(inner, |evidence| evidence.has_bars = true);
                }
                // An absolute value is seldom bounded below, and a length nearly always.
                if let (Term::Number(1..), Relation::AtMost, Term::Bars(inner)) =
                    (left, relation, right)
                {
                    self.note(inner, |evidence| evidence.has_bars = true);
                }
            }
            _ => {}
        }
    }

    fn note_term(&mut self, term: &Term) {
        if let Term::Length(inner) = term {
            self.note(inner, |evidence| evidence.has_bars = true);
        }
    }

    pub fn has_spaces(&self, name: &str) -> bool {
        self.0.get(name).is_some_and(|evidence| evidence.has_spaces)
    }

    /// Whether nothing is said of a name that would tell its sort.
    pub fn is_open(&self, name: &str) -> bool {
        self.0.get(name).is_none_or(|own| !own.is_compared && !own.is_integer)
            && self.of(name) == Sort::Integer
    }

    pub fn of(&self, name: &str) -> Sort {
        let Some(evidence) = self.0.get(name) else { return Sort::Integer };
        let is_number = evidence.is_integer || evidence.is_compared;
        match evidence.decimal {
            Some((places, is_padded)) => Sort::Decimal { places, is_padded },
            None if evidence.is_long => Sort::Digits,
            None if evidence.is_word => Sort::Symbol,
            None if evidence.is_text
                || (evidence.has_letters || evidence.has_bars) && !is_number =>
            {
                Sort::Text
            }
            None if evidence.is_quoted => Sort::Symbol,
            None => Sort::Integer,
        }
    }
}
