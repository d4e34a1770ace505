//! Claims about more than the values themselves: their sums, their counts, and single cells.

use std::collections::BTreeSet;

use super::claim::{Claim, Legend};
use super::cue::Measure;
use super::nouns::{is_general, shared};
use super::outline::Source;
use super::phrase::Quality;
use super::rules::Rules;
use super::value::{Kind, Value};
use crate::read::it::about;
use crate::shape::{Op, Relation};
use crate::spec::{Fact, Over, Term};

impl Rules {
    /// Of several values it is their total that is bounded, which bounds each.
    pub fn sums(&self, ids: &[usize], fact: &Fact, source: Source, has_cases: bool) -> Vec<Fact> {
        let sum = |&id: &usize| {
            let value = &self.glossary.values[id];
            match (value.dimensions(), value.is_in_case) {
                (0, false) => value.summand(),
                (0, true)
                    if ids.len() > 1
                        && !has_cases
                        && !matches!(
                            fact.conjuncts()[..],
                            [Fact::Compare(_, Relation::AtMost, _)]
                        ) =>
                {
                    value.summand()
                }
                (_, true) if has_cases => Term::Sum(Over::Everything, value.summand().into()),
                _ => Term::Sum(Over::Elements, value.summand().into()),
            }
        };
        let total = ids.iter().map(sum).reduce(|total, own| Term::binary(Op::Add, total, own));
        let fact = self.glossary.renamed(fact, source.sentence).remove(0);
        let parts = fact.conjuncts().into_iter().filter(|own| !matches!(own, Fact::Integer(_)));
        parts.flat_map(|part| total.as_ref().map(|total| about(part, total))).collect()
    }

    /// "(1, 1) and (N, M) are 0."
    pub fn cells(&self, claim: &Claim) -> Option<Vec<Fact>> {
        let [grid] =
            self.glossary.values.iter().filter(|own| own.is_grid()).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let [Quality { fact: fact @ Fact::Compare(_, Relation::Equal, _), .. }] =
            &claim.qualities[..]
        else {
            return None;
        };
        let cell = |place: &Term| match place {
            Term::Tuple(pair) if pair.len() == 2 => {
                Some(about(fact, &grid.at(pair.iter().cloned())))
            }
            _ => None,
        };
        claim
            .subject
            .names
            .iter()
            .map(cell)
            .collect::<Option<Vec<_>>>()
            .filter(|own| !own.is_empty())
    }

    /// How many test cases there may be, where the input does not say.
    pub fn of_case_count(&self, claim: &Claim) -> Option<Vec<Fact>> {
        let count = Term::name(self.glossary.unwritten.as_ref()?);
        let is_about_it = claim.subject.has_cases
            && claim.subject.measure != Some(Measure::Sum)
            && claim.subject.names.is_empty()
            && claim.subject.nouns.iter().all(|own| is_general(own));
        is_about_it.then(|| claim.qualities.iter().map(|own| about(&own.fact, &count)).collect())
    }

    /// "There are at most ten 2s", where a legend may have given the 2 a name.
    pub fn counts(&self, claim: &Claim, legends: &[(Source, Legend)]) -> Option<Vec<Fact>> {
        let subject = &claim.subject;
        let telling: Vec<String> = subject
            .nouns
            .iter()
            .filter(|own| !is_general(own) && !subject.measure_nouns.contains(own))
            .cloned()
            .collect();
        let is_meant = |own: &&(Source, Legend)| {
            !telling.is_empty() && shared(&telling, &own.1.nouns) == telling.len()
        };
        let mut literals = subject.literals.clone();
        let is_letter = |name: &&Term| self.glossary.named(name, usize::MAX).is_empty();
        literals.extend(
            subject.names.iter().filter(is_letter).filter_map(Term::bare_name).map(String::from),
        );
        if literals.is_empty() {
            let meant: BTreeSet<&String> =
                legends.iter().filter(is_meant).map(|(_, own)| &own.literal).collect();
            literals.extend(meant.first().copied().filter(|_| meant.len() == 1).cloned());
        } else if !telling.is_empty() {
            return None;
        }
        let holds_them = |own: &&Value| {
            (own.dimensions() > 0 || own.kind == Kind::Text)
                && own.cells().iter().any(|cell| literals.contains(cell))
        };
        let holder = self.glossary.values.iter().filter(holds_them).max_by_key(|own| own.is_grid());
        let holder = holder.filter(|_| subject.measure == Some(Measure::Count))?;
        let count = |literal: &String| {
            Term::count(
                Over::Elements,
                Fact::Among(holder.cell(), vec![Term::Quoted(literal.clone())]),
            )
        };
        let parts = claim
            .qualities
            .iter()
            .flat_map(|own| own.fact.conjuncts())
            .filter(|own| !matches!(own, Fact::Integer(_)));
        Some(
            parts
                .flat_map(|part| literals.iter().map(move |literal| about(part, &count(literal))))
                .collect(),
        )
    }
}
