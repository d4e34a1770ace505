//! Which values a claim is about, by their names or by the nouns that they were brought in with.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::claim::{Claim, Subject};
use super::cue::{Measure, Sort};
use super::glossary::Glossary;
use super::nouns::{are_same, is_answer, is_general, shared};
use super::outline::Source;
use super::phrase::flattened;
use super::value::{Kind, Value, alphabet};
use crate::read::it::IT;
use crate::shape::Relation;
use crate::spec::{Fact, Term};

/// What a value must have been given before inputs can be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    UpperBound,
    Length,
    Alphabet,
}

/// The needs that are met, by value.
#[derive(Clone, Default)]
pub struct Met(BTreeSet<(usize, Need)>);

impl Met {
    pub fn has(&self, id: usize, need: Need) -> bool {
        self.0.contains(&(id, need))
    }

    /// Whether a value still lacks what its kind needs.
    pub fn lacks(&self, id: usize, value: &Value) -> bool {
        match value.kind {
            Kind::Text => !self.has(id, Need::Length) && !self.has(id, Need::UpperBound),
            _ => !self.has(id, Need::UpperBound),
        }
    }

    /// Takes a fact in the names of the layout.
    pub fn note(&mut self, fact: &Fact, values: &[Value]) {
        let is_it = |value: &Value, part: &Term| match (part, &value.name) {
            (Term::Name(name, at), Term::Name(own, labels)) => {
                name == own
                    && at.starts_with(labels)
                    && at[labels.len()..].iter().all(|index| {
                        index.bare_name().is_some_and(|own| {
                            own.starts_with(|first: char| first.is_lowercase() || first == '#')
                        })
                    })
            }
            _ => false,
        };
        let ids = |term: &Term| {
            (0..values.len())
                .filter(|&id| term.contains(|part| is_it(&values[id], part)))
                .collect::<Vec<_>>()
        };
        fact.visit(&mut |part| match part {
            Fact::Among(term, _) => self.0.extend(ids(term).into_iter().flat_map(|id| {
                let is_of_letters = matches!(term, Term::Letter(..));
                [(id, Need::Alphabet)]
                    .into_iter()
                    .chain((!is_of_letters).then_some((id, Need::UpperBound)))
            })),
            Fact::Balanced(term) => {
                self.0.extend(ids(term).into_iter().map(|id| (id, Need::Alphabet)))
            }
            Fact::Permutation(term, ..) => {
                self.0.extend(ids(term).into_iter().map(|id| (id, Need::UpperBound)))
            }
            Fact::Compare(left, relation, right)
                if *relation != Relation::Unequal
                    && !left.contains(|own| matches!(own, Term::Sum(..))) =>
            {
                let is_length = left.contains(|own| matches!(own, Term::Length(_) | Term::Bars(_)));
                let is_parity = matches!(left, Term::Binary(crate::shape::Op::Mod, ..));
                // `l <= r` bounds nothing until `r` is bounded.
                for id in ids(left).into_iter().filter(|_| !is_parity) {
                    let is_open = |other: &usize| {
                        *other >= id
                            && !self.has(*other, Need::UpperBound)
                            && !self.has(*other, Need::Length)
                    };
                    let is_of_one_letter =
                        left.contains(|own| matches!(own, Term::Letter(_, Some(_))));
                    if !is_of_one_letter && !ids(right).iter().any(is_open) {
                        let need = if is_length && values[id].kind == Kind::Text {
                            Need::Length
                        } else {
                            Need::UpperBound
                        };
                        self.0.insert((id, need));
                    }
                }
            }
            _ => {}
        });
    }
}

/// What a claim would give its subject.
pub fn need_of(claim: &Claim) -> Option<Need> {
    let need = |measure: Option<Measure>, fact: &Fact| match fact {
        _ if alphabet(fact).is_some() => Some(Need::Alphabet),
        Fact::Compare(..)
            if fact.contains(|part| matches!(part, Term::Length(_)))
                || measure == Some(Measure::Length) =>
        {
            Some(Need::Length)
        }
        Fact::Compare(..)
        | Fact::Multiple(..)
        | Fact::Prime(_)
        | Fact::Any(_)
        | Fact::Decimal { .. }
            if fact.mentions(IT) =>
        {
            Some(Need::UpperBound)
        }
        _ => None,
    };
    let qualities = claim.qualities.iter();
    qualities
        .flat_map(|own| {
            own.fact
                .conjuncts()
                .into_iter()
                .filter_map(|fact| need(own.measure.or(claim.subject.measure), fact))
        })
        .max()
}

pub struct Finder<'a> {
    pub glossary: &'a Glossary,
    pub met: &'a Met,
    pub source: Source,
    pub subject: &'a Subject,
    pub need: Option<Need>,
    /// Whether only a string could have its qualities.
    pub is_of_strings: bool,
}

impl Finder<'_> {
    /// Empty if it is unclear which they are.
    pub fn values(&self) -> Vec<usize> {
        let subject = self.subject;
        if subject.nouns.last().is_some_and(|own| is_answer(own))
            && !self
                .glossary
                .values
                .iter()
                .any(|own| own.phrase.nouns.last() == subject.nouns.last())
        {
            return Vec::new();
        }
        let names = flattened(&subject.names);
        let mut named: Vec<usize> =
            names.iter().flat_map(|name| self.glossary.named(name, self.source.sentence)).collect();
        if !named.is_empty() {
            // In "the length n of s" the subject is n, and in "the cost of the way from s to t" neither.
            if named.iter().any(|&id| self.is_its_measure(id)) {
                named.retain(|&id| self.is_its_measure(id));
            }
            let is_known = |noun: &String| {
                is_general(noun)
                    || self.is_measure_noun(noun)
                    || named.iter().any(|&id| self.nouns_of(id).any(|own| are_same(noun, own)))
            };
            if subject.nouns.iter().all(is_known) {
                return named;
            }
        }
        if subject.heads.len() <= 1 {
            return self.by_nouns(subject.nouns.last(), !names.is_empty());
        }
        let found: Vec<Vec<usize>> =
            subject.heads.iter().map(|head| self.by_nouns(Some(head), false)).collect();
        let all: BTreeSet<usize> = found.iter().flatten().copied().collect();
        if found.last().is_some_and(Vec::is_empty) { Vec::new() } else { all.into_iter().collect() }
    }

    /// Whether it counts only some of the things that a value does, as "queries that print" are.
    pub fn is_of_some(&self, id: usize) -> bool {
        let value = &self.glossary.values[id];
        let is_new = |noun: &String| {
            !is_general(noun)
                && !self.is_measure_noun(noun)
                && !self.nouns_of(id).any(|own| are_same(noun, own))
        };
        self.subject.names.is_empty()
            && value.phrase.measure == Some(Measure::Count)
            && self.met.has(id, Need::UpperBound)
            && self.subject.measure != Some(Measure::Sum)
            && self.subject.nouns.iter().any(is_new)
    }

    fn is_measure_noun(&self, noun: &String) -> bool {
        self.subject.measure_nouns.contains(noun)
    }

    /// Whether a value is itself the length or the count that the subject speaks of.
    pub fn is_its_measure(&self, id: usize) -> bool {
        let value = &self.glossary.values[id];
        let is_sized = matches!(self.subject.measure, Some(Measure::Length | Measure::Count));
        value.is_number()
            && self.subject.measure.is_some()
            && (value.phrase.measure == self.subject.measure
                || is_sized
                    && value.written.is_some()
                    && !self.subject.names.is_empty()
                    && value.dimensions() == 0
                    && self.need != Some(Need::Length))
    }

    fn nouns_of(&self, id: usize) -> impl Iterator<Item = &String> {
        let value = &self.glossary.values[id];
        value.phrase.nouns.iter().chain(&value.further_nouns)
    }

    /// Whether the claim could be said of a value at all.
    fn suits(&self, id: usize) -> bool {
        let value = &self.glossary.values[id];
        let has_words = self.glossary.values.iter().any(|own| !own.is_number());
        match (self.subject.measure, self.need) {
            _ if self.is_its_measure(id) => true,
            (Some(Measure::Count), _) => {
                value.kind == Kind::Text && self.subject.sort == Some(Sort::Letter)
            }
            (Some(Measure::Sum), _) if self.subject.sums_counts && value.is_number() => {
                value.phrase.measure == Some(Measure::Count)
                    && (value.is_in_case || value.dimensions() > 0)
            }
            (Some(Measure::Sum), _) => {
                value.dimensions() > 0
                    || value.is_in_case
                    || self.glossary.values.iter().all(|own| own.dimensions() == 0)
            }
            (_, Some(Need::Length)) => {
                value.kind == Kind::Text || !has_words && value.phrase.measure.is_none()
            }
            (_, Some(Need::Alphabet)) => {
                !value.is_number() || !has_words && value.phrase.measure.is_none()
            }
            (_, Some(Need::UpperBound)) => value.is_number() || value.is_glued(),
            _ if self.is_of_strings => value.kind == Kind::Text,
            (_, None) => value.phrase.measure != Some(Measure::Count) || value.dimensions() > 0,
        }
    }

    fn is_lacking(&self, id: usize) -> bool {
        let need = if self.is_its_measure(id) { Some(Need::UpperBound) } else { self.need };
        need.is_none_or(|need| !self.met.has(id, need))
            || self.subject.measure == Some(Measure::Sum)
    }

    fn by_nouns(&self, head: Option<&String>, has_stray_name: bool) -> Vec<usize> {
        let (subject, values) = (self.subject, &self.glossary.values);
        let telling: Vec<String> = subject
            .nouns
            .iter()
            .filter(|own| !is_general(own) && !self.is_measure_noun(own))
            .cloned()
            .collect();
        let is_head_telling = head.is_some_and(|own| telling.contains(own));
        let has_head = |id: usize| {
            head.is_some_and(|head| values[id].phrase.nouns.iter().any(|own| are_same(head, own)))
        };
        let ends_in_head = |id: usize| {
            head.zip(values[id].phrase.nouns.last()).is_some_and(|(head, own)| are_same(head, own))
        };
        let score = |id: usize| {
            let of_cases = usize::from(
                subject.has_cases && values[id].phrase.counts_cases && self.is_its_measure(id),
            );
            let shared = 2 * shared(&telling, &values[id].phrase.nouns)
                + shared(&telling, &values[id].further_nouns)
                + 2 * of_cases;
            shared
                + if is_head_telling {
                    4 * usize::from(has_head(id)) + 3 * usize::from(ends_in_head(id))
                } else {
                    0
                }
        };
        let suitable: Vec<usize> = (0..values.len()).filter(|&id| self.suits(id)).collect();
        let lacking: Vec<usize> =
            suitable.iter().copied().filter(|&id| self.is_lacking(id)).collect();

        // "The coordinates of the points" may be any that are called so; "the points" those that it counts.
        let is_called_so = |&id: &usize| {
            score(id) > 0
                && (!is_head_telling
                    || has_head(id)
                    || self.nouns_of(id).any(|own| head.is_some_and(|head| are_same(head, own))))
        };
        for pool in
            [&lacking, &suitable].into_iter().take(if self.source.is_binding() { 2 } else { 1 })
        {
            let called: Vec<usize> = pool.iter().copied().filter(is_called_so).collect();
            if let Some(best) = called.iter().map(|&id| score(id)).max() {
                // Numbers that lack a bound take it from any sentence that has their noun.
                let is_open = |id: usize| {
                    self.need.is_some()
                        && is_head_telling
                        && ends_in_head(id)
                        && self.is_lacking(id)
                        && telling.len() == 1
                };
                // "The cells differ" is said of whole rows, though only one column be called so.
                let is_beside = |id: usize| {
                    self.need.is_none()
                        && called.iter().any(|&own| {
                            score(own) == best
                                && values[own].times.is_some()
                                && values[own].row == values[id].row
                        })
                        && head.is_some_and(|head| {
                            values[id].further_nouns.iter().any(|own| are_same(head, own))
                        })
                };
                let is_meant = |&id: &usize| score(id) == best || is_open(id) || is_beside(id);
                return called.iter().copied().filter(is_meant).collect();
            }
        }
        if !self.source.is_of_input()
            || subject.measure == Some(Measure::Count)
                && !telling.is_empty()
                && subject.sort != Some(Sort::Letter)
        {
            return Vec::new();
        }
        if telling.is_empty() && !has_stray_name {
            // A value that its neighbour bounds above still lacks the rest.
            let is_beside = |id: &usize| {
                lacking.iter().any(|&own| Rc::ptr_eq(&values[own].phrase, &values[*id].phrase))
            };
            let mut pool = suitable;
            pool.retain(|id| {
                lacking.is_empty() || lacking.contains(id) || subject.is_every && is_beside(id)
            });
            let alike: Vec<usize> = pool
                .iter()
                .copied()
                .filter(|&id| has_head(id) && subject.measure.is_some())
                .collect();
            let pool = if alike.is_empty() { pool } else { alike };
            return if subject.is_every && self.need.is_some()
                || self.is_of_strings && self.need.is_none()
            {
                pool
            } else {
                self.latest(pool)
            };
        }
        // Other words for it will do where only one value lacks what they give.
        let is_one = lacking
            .windows(2)
            .all(|pair| Rc::ptr_eq(&values[pair[0]].phrase, &values[pair[1]].phrase));
        let is_of_strings = matches!(self.need, Some(Need::Length | Need::Alphabet));
        if self.need.is_some()
            && (is_of_strings
                || is_one && telling.len() <= 3 && subject.measure != Some(Measure::Sum))
        {
            lacking
        } else {
            Vec::new()
        }
    }

    /// Those that were brought in last before the claim; or all, if it comes after a title.
    fn latest(&self, mut ids: Vec<usize>) -> Vec<usize> {
        let values = &self.glossary.values;
        let said_at = |&id: &usize| values[id].phrase.sentence;
        let is_last = values.iter().all(|own| own.phrase.sentence <= self.source.sentence);
        let latest = ids.iter().map(said_at).filter(|&at| at <= self.source.sentence).max();
        let is_of_all = is_last
            && self.need.is_some()
            && ids.iter().all(|&id| {
                self.is_lacking(id) && values[id].phrase.measure != Some(Measure::Count)
            });
        if latest.is_some() && !is_of_all {
            ids.retain(|id| Some(said_at(id)) == latest);
            let last_row = ids.iter().map(|&id| values[id].row).max();
            ids.retain(|&id| Some(values[id].row) == last_row || self.need.is_some());
        }
        ids
    }
}
