//! Makes facts of all that the outline holds, in the names of the layout.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::aliases::adopt_names;
use super::claim::{Claim, Legend};
use super::cue::Measure;
use super::glossary::Glossary;
use super::nouns::{is_general, is_point};
use super::outline::{Force, Outline, Source};
use super::phrase::{Phrase, Quality, flattened, names_in};
use super::subjects::{Finder, Met, Need, need_of};
use super::value::{Kind, Value, alphabet};
use crate::read::it::{IT, about, it, no_leading_zero};
use crate::shape::{Op, Relation};
use crate::spec::{Fact, Over, Term};

pub struct Rules {
    pub glossary: Glossary,
    pub facts: Vec<(Source, Fact)>,
    /// Those that the words may only be saying of something else, each with its sentence.
    pub possible: Vec<(usize, Fact)>,
    /// The sentences with words that restrict a value, and are not understood.
    pub obstacles: BTreeMap<usize, Range<usize>>,
    /// Those that are understood, but for which values they are about.
    pub unclear: BTreeSet<usize>,
    pub met: Met,
}

impl Rules {
    pub fn of(mut glossary: Glossary, outline: &Outline) -> Self {
        adopt_names(&mut glossary, outline);
        for subject in &outline.definitions {
            let ids: Vec<usize> = flattened(&subject.names)
                .iter()
                .take(1)
                .flat_map(|name| glossary.named(name, usize::MAX))
                .collect();
            for id in ids {
                Rc::make_mut(&mut glossary.values[id].phrase)
                    .nouns
                    .extend(subject.nouns.iter().cloned());
            }
        }
        let mut rules = Self {
            glossary,
            facts: Vec::new(),
            possible: Vec::new(),
            obstacles: BTreeMap::new(),
            unclear: BTreeSet::new(),
            met: Met::default(),
        };
        rules.take_phrases();

        // Names are sure, so what they bound is not left for a noun to.
        let binding = outline.formulas.iter().filter(|(source, _)| source.is_binding());
        binding.for_each(|(source, fact)| rules.take_formula(*source, fact));
        let (named, others): (Vec<_>, Vec<_>) =
            outline.claims.iter().partition(|(_, own)| !own.subject.names.is_empty());
        let of_force =
            |force: Force| outline.formulas.iter().filter(move |(source, _)| source.force == force);
        named
            .iter()
            .filter(|(source, _)| source.is_binding())
            .for_each(|(source, claim)| rules.take_claim(*source, claim, &outline.legends));
        of_force(Force::Story).for_each(|(source, fact)| rules.take_formula(*source, fact));
        others
            .iter()
            .filter(|(source, _)| source.is_binding())
            .for_each(|(source, claim)| rules.take_claim(*source, claim, &outline.legends));
        outline
            .claims
            .iter()
            .filter(|(source, _)| source.force == Force::Story)
            .for_each(|(source, claim)| rules.take_claim(*source, claim, &outline.legends));
        of_force(Force::Subtask).rev().for_each(|(source, fact)| rules.take_formula(*source, fact));
        outline
            .claims
            .iter()
            .rev()
            .filter(|(source, _)| source.force == Force::Subtask)
            .for_each(|(source, claim)| rules.take_claim(*source, claim, &outline.legends));
        rules
    }

    pub fn add(&mut self, source: Source, fact: Fact) {
        // What has a length is a string, whatever its samples look like.
        for value in self.glossary.values.iter_mut().filter(|own| !own.is_list()) {
            let is_letter = value.kind == Kind::Letter;
            let is_measured = |part: &Term| match part {
                Term::Length(inner) | Term::Letter(inner, _) => **inner == value.element(),
                Term::Bars(inner) => is_letter && **inner == value.element(),
                _ => false,
            };
            if fact.contains(is_measured) {
                value.kind = Kind::Text;
            }
        }
        self.met.note(&fact, &self.glossary.values);
        // The order of `a <= b <= 9` must not matter.
        for (_, earlier) in self.facts.iter().rev().take(8) {
            self.met.note(earlier, &self.glossary.values);
        }
        self.facts.push((source, fact));
    }

    fn take_phrases(&mut self) {
        let mut start = 0;
        while let Some(first) = self.glossary.values.get(start) {
            let phrase = first.phrase.clone();
            let is_of_it = |own: &&Value| {
                own.phrase.sentence == phrase.sentence
                    && own.phrase.names == phrase.names
                    && own.phrase.nouns == phrase.nouns
                    || Rc::ptr_eq(&own.phrase, &phrase)
            };
            let ids: Vec<usize> = (start..)
                .take(self.glossary.values[start..].iter().take_while(is_of_it).count())
                .collect();
            start += ids.len();
            self.take_phrase(&phrase, &ids);
        }
    }

    fn take_phrase(&mut self, phrase: &Phrase, ids: &[usize]) {
        let source = Source { sentence: phrase.sentence, force: Force::Input };
        let first = self.glossary.values[ids[0]].clone();
        for &id in ids.iter().filter(|_| first.is_glued()) {
            self.met.note(&self.glossary.facts(id), &self.glossary.values);
        }
        let is_plain_number = first.is_number() && !first.is_list();
        let is_single = is_plain_number && first.times.is_none() && ids.len() == 1;
        if let Some((span, _)) =
            phrase.obstacles.iter().find(|(_, is_indirect)| !is_indirect || !is_plain_number)
        {
            self.obstacles.entry(phrase.sentence).or_insert(span.clone());
        }
        let is_about_it = |own: &&Quality| {
            // "u and v, an edge from u to v" sets no range, nor "n, the number of digits" an alphabet.
            let is_of_itself =
                phrase.names.iter().any(|name| own.fact.contains(|part| part == name));
            let is_of_letters =
                own.fact.conjuncts().into_iter().any(|fact| alphabet(fact).is_some());
            !(is_of_itself || own.is_indirect && (is_single || is_plain_number && is_of_letters))
        };
        for quality in phrase.qualities.iter().filter(is_about_it) {
            for fact in self.facts_of(ids, quality, source, false) {
                match quality.is_indirect && (is_plain_number || !fact.about_graph().is_empty()) {
                    true => self.possible.push((phrase.sentence, fact)),
                    false => self.add(source, fact),
                }
            }
        }
    }

    /// A quality, said of some values. With `is_of_rows`, columns are distinct as a whole.
    fn facts_of(
        &mut self,
        ids: &[usize],
        quality: &Quality,
        source: Source,
        is_of_rows: bool,
    ) -> Vec<Fact> {
        let mut facts = Vec::new();
        for part in quality.fact.conjuncts() {
            let part = &self.glossary.renamed(part, source.sentence).remove(0);
            let values: Vec<&Value> = ids.iter().map(|&id| &self.glossary.values[id]).collect();
            let is_row = |own: &&Value| own.row == values[0].row && !own.is_list();
            let is_by_row = source.sentence == values[0].phrase.sentence && !is_of_rows;
            match part {
                _ if !part.mentions(IT) => facts.push(part.clone()),
                Fact::Distinct(_)
                    if values.len() > 1
                        && values.iter().all(is_row)
                        && values[0].dimensions() == 1
                        && is_of_rows =>
                {
                    // More columns could tell apart two rows that are the same edge or point.
                    facts.push(Fact::Distinct(vec![Term::Tuple(
                        values[..2].iter().map(|own| own.element()).collect(),
                    )]));
                }
                Fact::Distinct(_)
                    if values.len() > 1
                        && values.iter().all(|own| is_row(own) || own.dimensions() == 0) =>
                {
                    let pairs =
                        (1..values.len()).flat_map(|later| (0..later).map(move |one| (one, later)));
                    facts.extend(pairs.map(|(one, other)| {
                        Fact::Compare(
                            values[one].element(),
                            Relation::Unequal,
                            values[other].element(),
                        )
                    }));
                }
                Fact::Sorted { list, relation, is_falling }
                    if values.len() > 1 && values.iter().all(|own| own.dimensions() == 0) =>
                {
                    let sides = |pair: &[&Value]| {
                        [*is_falling, !is_falling]
                            .map(|side| list.substitute(IT, &pair[usize::from(side)].element()))
                    };
                    facts.extend(
                        values
                            .windows(2)
                            .map(sides)
                            .map(|[low, high]| Fact::Compare(low, *relation, high)),
                    );
                }
                _ => facts
                    .extend(values.iter().map(|own| own.with(part, quality.measure, is_by_row))),
            }
        }
        facts.retain(|fact| *fact != Fact::TRUE);
        facts
    }

    fn take_formula(&mut self, source: Source, formula: &Fact) {
        let is_index = |term: &Term| {
            let index =
                term.split_offset().0.filter(|own| matches!(own.head(), Some("i" | "j" | "k")));
            index.is_some_and(|own| self.glossary.named(own, source.sentence).is_empty())
        };
        let is_range = |fact: &&Fact| {
            match fact {
            Fact::Compare(left, _, right) => [left, right].into_iter().any(is_index)
                && !fact.contains(|part| matches!(part, Term::Name(name, at) if !at.is_empty() && !["i", "j", "k"].contains(&name.as_str()))),
            _ => false,
        }
        };
        let parts = formula.conjuncts().into_iter().filter(|own| {
            !is_range(own)
                && (!matches!(own, Fact::Compare(..)) || own.contains(|part| !part.is_constant()))
        });
        let facts: Vec<Fact> =
            parts.flat_map(|part| self.glossary.renamed(part, source.sentence)).collect();
        if !source.is_binding() {
            let known = self.glossary.names();
            let names: Vec<Term> = facts.iter().flat_map(names_in).collect();
            let is_of_input =
                names.iter().all(|name| name.head().is_some_and(|own| known.has(own)));
            let lacks = |(id, value): (usize, &Value)| {
                self.met.lacks(id, value)
                    && names.iter().any(|name| name.head() == value.name.head())
            };
            let is_unwritten =
                names.iter().any(|name| name.head() == self.glossary.unwritten.as_deref());
            if !is_of_input || !(is_unwritten || self.glossary.values.iter().enumerate().any(lacks))
            {
                return;
            }
        }
        // A subtask bounds only what nothing else does.
        let is_needed = |fact: &Fact| {
            let lacks = |(id, value): (usize, &Value)| {
                self.met.lacks(id, value)
                    && names_in(fact).iter().any(|name| name.head() == value.name.head())
            };
            source.force != Force::Subtask || self.glossary.values.iter().enumerate().any(lacks)
        };
        let facts: Vec<Fact> = facts.into_iter().filter(is_needed).collect();
        facts.into_iter().for_each(|fact| self.add(source, fact));
    }

    fn take_claim(&mut self, source: Source, claim: &Claim, legends: &[(Source, Legend)]) {
        let subject = &claim.subject;
        let of_graph = claim.qualities.iter().filter(|own| !own.fact.mentions(IT));
        if of_graph.clone().count() == claim.qualities.len() {
            return of_graph
                .filter(|_| source.is_binding())
                .for_each(|own| self.take_formula(source, &own.fact));
        }
        if let Some(facts) = self.counts(claim, legends) {
            return facts.into_iter().for_each(|fact| self.add(source, fact));
        }
        if let Some(facts) = self.cells(claim).or_else(|| self.of_case_count(claim)) {
            return facts.iter().for_each(|fact| self.take_formula(source, fact));
        }
        // "There is at least one query of type 2."
        if let ([of_type @ Term::Holds(_)], [quality]) = (&subject.names[..], &claim.qualities[..])
            && subject.nouns.len() == 1
        {
            return self.add(
                source,
                about(&quality.fact, &Term::Sum(Over::Elements, of_type.clone().into())),
            );
        }
        // "The sum of n * m".
        if let ([term @ Term::Binary(..)], Some(Measure::Sum), [quality]) =
            (&subject.names[..], subject.measure, &claim.qualities[..])
        {
            let over = if subject.has_cases { Over::Everything } else { Over::Elements };
            return self.take_formula(
                source,
                &about(&quality.fact, &Term::Sum(over, term.clone().into())),
            );
        }
        let is_of_strings = claim.qualities.iter().any(|own| {
            own.fact != no_leading_zero()
                && own.fact.contains(|part| matches!(part, Term::Length(_) | Term::Letter(..)))
                && !matches!(own.fact, Fact::Permutation(..))
        });
        let finder = Finder {
            glossary: &self.glossary,
            met: &self.met,
            source,
            subject,
            need: need_of(claim),
            is_of_strings,
        };
        let mut ids = if subject.literals.is_empty() { finder.values() } else { Vec::new() };
        ids.retain(|&id| !finder.is_of_some(id));
        let named = ids.clone();
        if !source.is_binding() {
            ids.retain(|&id| {
                let is_bounded = finder.is_its_measure(id) && self.met.has(id, Need::UpperBound);
                finder.need.is_some_and(|need| !self.met.has(id, need)) && !is_bounded
            });
        }
        if ids.is_empty()
            && claim.is_of_rows
            && source.is_binding()
            && subject.nouns.iter().all(|own| is_point(own) || is_general(own))
        {
            ids = self.glossary.only_pair();
        }
        // Only a list can be sorted, and a list is what is distinct if there is one.
        let is_list = |&id: &usize| self.glossary.values[id].dimensions() > 0;
        if subject.names.is_empty() && finder.need.is_none() && ids.iter().any(is_list) {
            ids.retain(is_list);
        }
        let is_own = ids.first().is_some_and(|&id| finder.is_its_measure(id));
        let measure = subject.measure.filter(|_| !is_own);
        let is_of_story = source.force == Force::Story && !subject.names.is_empty();
        // "You are given an even number n" holds if the samples bear it out.
        for quality in
            claim.qualities.iter().filter(|_| is_of_story && !named.is_empty() && measure.is_none())
        {
            let facts =
                self.facts_of(&named, quality, source, false).into_iter().filter(is_property);
            self.possible.extend(facts.map(|fact| (source.sentence, fact)));
        }
        if ids.is_empty() {
            let says_little = |own: &Quality| {
                own.fact.conjuncts().iter().all(|fact| {
                    matches!(fact, Fact::Integer(_))
                        || !fact.about_graph().is_empty()
                            && fact.about_graph().iter().all(|own| !own.is_rule())
                })
            };
            if source.is_binding()
                && !claim.is_explanation
                && !claim.qualities.iter().all(says_little)
            {
                self.unclear.insert(source.sentence);
            }
            return;
        }
        let is_of_rows = claim.is_of_rows
            || subject.names.is_empty()
            || matches!(subject.names[..], [Term::Tuple(_)]);
        for quality in &claim.qualities {
            let mut quality = Quality { measure: quality.measure.or(measure), ..quality.clone() };
            // "The length is at most 100 letters", where the length is a value.
            let length = it().length();
            let is_own = is_own || quality.measure == Some(Measure::Sum);
            quality.fact = quality
                .fact
                .map_terms(&mut |term| if is_own && *term == length { it() } else { term.clone() });
            let facts = match quality.measure {
                Some(Measure::Sum) => self.sums(&ids, &quality.fact, source, subject.has_cases),
                _ => self.facts_of(&ids, &quality, source, is_of_rows),
            };
            for fact in facts {
                match claim.is_explanation
                    && matches!(fact, Fact::Distinct(_) | Fact::Compare(_, Relation::Unequal, _))
                {
                    true => self.possible.push((source.sentence, fact)),
                    false => self.add(source, fact),
                }
            }
        }
        // "The two differ" may also be said of each row.
        if let [one, other, ..] = ids[..]
            && is_of_rows
            && says_distinct(claim)
            && self.glossary.values[one].row == self.glossary.values[other].row
            && subject.names.is_empty()
            && !claim.is_of_rows
        {
            let [one, other] = [one, other].map(|id| self.glossary.values[id].element());
            self.possible.push((source.sentence, Fact::Compare(one, Relation::Unequal, other)));
        }
    }
}

/// Whether it says more of a number than where it lies.
fn is_property(fact: &Fact) -> bool {
    matches!(
        fact,
        Fact::Multiple(..)
            | Fact::Prime(_)
            | Fact::Among(..)
            | Fact::Compare(Term::Binary(Op::Mod, ..), ..)
    )
}

fn says_distinct(claim: &Claim) -> bool {
    claim.qualities.iter().any(|own| own.fact == Fact::Distinct(vec![it()]))
}
