//! What a statement leaves unsaid, or says in words that are not read. Each guess holds only if the
//! samples keep it.

use std::collections::BTreeSet;

use super::cue::{Measure, Sort};
use super::nouns;
use super::outline::{Force, Outline, Source};
use super::plan::{Plan, Width};
use super::rules::Rules;
use super::subjects::Need;
use super::tables::Tables;
use super::value::{Kind, Value};
use crate::read::it::{about, it, lacks};
use crate::shape::{Property, Relation};
use crate::spec::{Assumption, Fact, GraphFact, Over, Term};

/// A word that hints at a rule, wherever it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    Distinct,
    Sorted,
    Permutation,
    OneLength,
    Tree,
    Connected,
    Simple,
    Directed,
    Acyclic,
    Balanced,
}

/// A grid with no more kinds of cell than this may have one that stands alone, as a start does.
const FEW_LETTERS: usize = 10;
const MOST_LONE: usize = 4;

pub struct Guesser<'a> {
    rules: &'a mut Rules,
    plan: &'a Plan,
    hints: &'a BTreeSet<Hint>,
    /// Each with the sentence of its value.
    pub guesses: Vec<(usize, Fact, Assumption)>,
    /// The sentences that say too little of a value.
    pub vague: Vec<usize>,
}

impl<'a> Guesser<'a> {
    pub fn run(
        rules: &'a mut Rules,
        plan: &'a Plan,
        outline: &Outline,
        hints: &'a BTreeSet<Hint>,
        tables: &Tables,
    ) -> Self {
        let possible = rules
            .possible
            .drain(..)
            .map(|(sentence, fact)| (sentence, fact, Assumption::Caution))
            .collect();
        let mut guesser = Self { rules, plan, hints, guesses: possible, vague: Vec::new() };
        let mut has_graph = false;
        for id in 0..guesser.rules.glossary.values.len() {
            let value = guesser.value(id).clone();
            if value.seen.is_empty() {
                continue;
            }
            guesser.length(id, &value);
            guesser.listed_words(id, &value, tables);
            guesser.alphabet(id, &value, outline);
            guesser.arrangement(&value);
            guesser.range(id, &value);
            guesser.one_length(id, &value);
            has_graph |= guesser.pair(id, has_graph);
            guesser.index(id, &value, false);
        }
        guesser.note_unbounded();
        guesser
    }

    /// Samples can stand in for one bound. Where more are missing, the story sets them.
    fn note_unbounded(&mut self) {
        let is_count =
            |value: &Value| self.plan.counts().any(|own| own.contains(|part| *part == value.name));
        let is_open = |&(id, value): &(usize, &Value)| {
            value.is_number() && !self.rules.met.has(id, Need::UpperBound) && !is_count(value)
        };
        let values = self.rules.glossary.values.iter().enumerate();
        let open: Vec<&Value> = values.filter(is_open).map(|(_, own)| own).collect();
        let is_constant = |value: &&Value| value.words().collect::<BTreeSet<_>>().len() == 1;
        if open.len() > 1 || open.iter().any(is_constant) {
            self.vague.extend(open.iter().map(|own| own.phrase.sentence));
        }
    }

    fn value(&self, id: usize) -> &Value {
        &self.rules.glossary.values[id]
    }

    fn guess(&mut self, value: &Value, fact: Fact, assumption: Assumption) {
        self.rules.met.note(&fact, &self.rules.glossary.values);
        self.guesses.push((value.phrase.sentence, fact, assumption));
    }

    fn caution(&mut self, value: &Value, fact: Fact) {
        self.guesses.push((value.phrase.sentence, fact, Assumption::Caution));
    }

    /// A number before a string is its length, if the samples agree and it has no other use.
    fn length(&mut self, id: usize, value: &Value) {
        let is_plain_string =
            value.kind == Kind::Text && matches!(value.width, Width::One | Width::Line);
        let Some(length) = self.rules.glossary.length_in_samples(id).filter(|_| is_plain_string)
        else {
            return;
        };
        let is_used = self.plan.counts().any(|count| count.contains(|part| *part == length.name));
        let is_called_so =
            !is_used && matches!(length.phrase.measure, Some(Measure::Length | Measure::Count));
        if is_called_so || !self.rules.met.has(id, Need::Length) {
            let fact = Fact::equal(value.element().length(), length.element());
            // Nothing else would keep it from being 0.
            let is_floor = |own: &&Fact| matches!(own, Fact::Compare(_, _, right) if *right == length.element());
            if !self.rules.facts.iter().any(|(_, own)| own.conjuncts().iter().any(is_floor)) {
                self.guesses.push((
                    value.phrase.sentence,
                    Fact::at_most(Term::Number(1), length.element()),
                    Assumption::Caution,
                ));
            }
            self.rules.add(Source { sentence: value.phrase.sentence, force: Force::Input }, fact);
        }
    }

    fn listed_words(&mut self, id: usize, value: &Value, tables: &Tables) {
        let is_any_word = value.kind == Kind::Text
            && !value.is_glued()
            && !self.rules.met.has(id, Need::UpperBound);
        if let Some(words) = is_any_word.then(|| tables.like(value.words())).flatten() {
            let words = words.into_iter().map(|word| Term::Quoted(word.into())).collect();
            self.guess(value, Fact::Among(value.element(), words), Assumption::FromSamples);
        }
    }

    fn alphabet(&mut self, id: usize, value: &Value, outline: &Outline) {
        let cells = value.cells();
        let seen: BTreeSet<&str> = cells.iter().map(String::as_str).collect();
        let has_alphabet = self.rules.met.has(id, Need::Alphabet);
        let is_bounded = self.rules.met.has(id, Need::UpperBound);
        let quoted =
            |words: &BTreeSet<&str>| words.iter().map(|&word| Term::Quoted(word.into())).collect();
        let is_digits =
            value.kind == Kind::Text && seen.iter().all(|own| own.parse::<u8>().is_ok());

        let explained = outline
            .legends
            .iter()
            .filter(|(source, _)| source.is_binding())
            .map(|(_, own)| own.literal.as_str());
        let is_alike = |word: &&str| {
            if value.is_number() {
                word.parse::<i64>().is_ok()
            } else {
                word.chars().count() == 1 && (!is_digits || word.parse::<u8>().is_ok())
            }
        };
        let explained: BTreeSet<&str> = explained.filter(is_alike).collect();
        let is_long_number = value.phrase.sort == Some(Sort::Number)
            && value.dimensions() == 0
            && explained.is_empty();
        match () {
            () if has_alphabet => {}
            () if is_digits
                && (is_bounded && value.is_glued() || !is_bounded && is_long_number) =>
            {
                let digits = value.among(('0'..='9').map(|own| Term::Quoted(own.into())).collect());
                self.rules
                    .add(Source { sentence: value.phrase.sentence, force: Force::Input }, digits);
            }
            () if is_bounded => {}
            () if explained.len() > 1
                && explained.is_superset(&seen)
                && value.phrase.measure != Some(Measure::Count) =>
            {
                self.guess(value, value.among(quoted(&explained)), Assumption::Alphabet);
            }
            () if value.is_number() => {}
            () => {
                self.guess(value, value.among(quoted(&seen)), Assumption::FromSamples);
                let has = |test: fn(&char) -> bool| {
                    seen.iter().any(|own| own.chars().any(|letter| test(&letter)))
                };
                let classes = [
                    has(char::is_ascii_digit),
                    has(char::is_ascii_alphabetic),
                    has(|own| !own.is_ascii_alphanumeric() && *own != ' '),
                ];
                if value.kind == Kind::Text
                    && !value.is_grid()
                    && classes.iter().filter(|&&own| own).count() > 1
                    && (classes[0] || seen.len() > 4)
                    && !self.has_fixed_length(value)
                {
                    self.vague.push(value.phrase.sentence);
                }
            }
        }
        if value.kind == Kind::Text && !value.is_glued() && is_digits && !is_bounded {
            let first = value.element().letter_at(Term::Number(1));
            self.caution(value, Fact::Compare(first, Relation::Unequal, Term::Quoted("0".into())));
        }
        if seen.contains(" ") {
            self.caution(value, about(&lacks("  "), &value.element()));
        }
        let has_wide_rows = self.has_fixed_length(value) && value.words().any(|own| own.len() > 2);
        let is_map = (value.is_grid() || value.times.is_some() && has_wide_rows)
            && (!is_bounded || has_alphabet)
            && (3..=FEW_LETTERS).contains(&seen.len());
        let is_rare =
            |letter: &&&str| 4 * cells.iter().filter(|own| own == *letter).count() < cells.len();
        let is_coded = !value.is_number() || has_alphabet || self.rules.met.has(id, Need::Alphabet);
        for &letter in seen.iter().filter(|_| is_map && is_coded).filter(is_rare).take(MOST_LONE) {
            let count = Term::count(
                Over::Elements,
                Fact::Among(value.cell(), vec![Term::Quoted(letter.into())]),
            );
            let is_counted =
                self.rules.facts.iter().any(|(_, fact)| fact.contains(|part| *part == count));
            let is_text = has_alphabet
                && seen.iter().all(|own| own.chars().all(|letter| letter.is_ascii_lowercase()));
            if !is_counted && !is_text {
                self.caution(value, Fact::equal(count, Term::Number(1)));
            }
        }
    }

    fn has_fixed_length(&self, value: &Value) -> bool {
        let length = value.element().length();
        let fixes =
            |fact: &&Fact| matches!(fact, Fact::Compare(own, Relation::Equal, _) if *own == length);
        value.is_glued()
            || self.rules.facts.iter().any(|(_, fact)| fact.conjuncts().iter().any(fixes))
    }

    fn has_fixed_bound(&self, value: &Value) -> bool {
        let bounds = |fact: &&Fact| matches!(fact, Fact::Compare(own, _, most) if most.is_constant() && own.contains(|part| part.head() == value.name.head()));
        self.rules.facts.iter().any(|(_, fact)| fact.conjuncts().iter().any(bounds))
    }

    /// What the hints suggest of a list.
    fn arrangement(&mut self, value: &Value) {
        if value.kind == Kind::Text
            && self.hints.contains(&Hint::Balanced)
            && value.words().any(|own| own.contains('('))
        {
            self.caution(value, Fact::Balanced(value.element()));
        }
        let is_alone =
            self.rules.glossary.values.iter().filter(|own| own.row == value.row).count() == 1;
        let facts = [
            (Hint::Permutation, Fact::Permutation(it(), Term::Number(1), it().length())),
            (Hint::Distinct, Fact::Distinct(vec![it()])),
            (
                Hint::Sorted,
                Fact::Sorted { list: it(), relation: Relation::AtMost, is_falling: false },
            ),
        ];
        for (hint, fact) in facts {
            // Few lists of any length are permutations by chance.
            let is_evident = hint == Hint::Permutation
                && value.kind == Kind::Integer
                && (value.words().any(|own| own == "5") && !self.has_fixed_bound(value)
                    || value.phrase.nouns.iter().any(|own| nouns::is_permutation(own)));
            let is_along = hint == Hint::Sorted
                && value.phrase.is_in_order
                && value.phrase.nouns.iter().any(|own| nouns::is_position(own));
            if (self.hints.contains(&hint) || is_evident || is_along)
                && value.dimensions() > 0
                && (!value.is_grid() || hint == Hint::Distinct && value.is_number())
                && (is_alone || value.is_list() || hint == Hint::Sorted || value.kind == Kind::Text)
            {
                self.caution(value, value.with(&fact, None, !value.is_grid()));
            }
        }
    }

    /// "Two words of the same length".
    fn one_length(&mut self, id: usize, value: &Value) {
        let is_word = |own: &&Value| own.kind == Kind::Text && own.times == value.times;
        if let Some(next) = self.rules.glossary.values.get(id + 1).filter(is_word)
            && is_word(&value)
            && self.hints.contains(&Hint::OneLength)
        {
            self.caution(value, Fact::equal(next.element().length(), value.element().length()));
        }
    }

    /// "The left and the right end" are in that order.
    fn range(&mut self, id: usize, value: &Value) {
        let is_beside = |own: &&Value| own.row == value.row && own.is_number() && !own.is_list();
        let next =
            self.rules.glossary.values.get(id + 1).filter(is_beside).filter(|_| is_beside(&value));
        if let Some(next) =
            next.filter(|own| nouns::are_of_range(&value.phrase.nouns, &own.phrase.nouns))
        {
            self.caution(value, Fact::at_most(value.element(), next.element()));
        }
    }

    /// Bounds a value that picks one of some things by their count.
    fn index(&mut self, id: usize, value: &Value, is_sure: bool) -> Option<()> {
        let is_called_so = value.phrase.nouns.iter().any(|own| nouns::is_index(own));
        let is_count = self.plan.counts().any(|count| count.contains(|part| *part == value.name));
        if value.kind != Kind::Integer
            || is_count
            || !(is_sure || is_called_so)
            || self.rules.met.has(id, Need::UpperBound)
        {
            return None;
        }
        let numbers = || {
            value.seen.iter().filter_map(|(word, known)| Some((word.parse::<i128>().ok()?, known)))
        };
        let first = numbers().map(|(own, _)| own).min().filter(|&least| least >= 0)?.min(1);
        // Where its like counts from 0, so may it.
        let is_alike = |own: &&Value| {
            own.kind == Kind::Integer
                && own.times.is_some()
                && self
                    .rules
                    .glossary
                    .values
                    .iter()
                    .filter(|other| other.row == own.row)
                    .position(|other| other.name == own.name)
                    < Some(2)
        };
        let has_zero = self
            .rules
            .glossary
            .values
            .iter()
            .filter(is_alike)
            .any(|own| own.words().any(|word| word == "0"));
        let fits = |last: &Term| {
            numbers().all(|(own, known)| known.value(last).is_some_and(|last| own <= last))
        };
        let counts = self.rules.glossary.scalars_before(id).filter(|own| {
            own.times.is_none() && (own.row < value.row || own.phrase.measure.is_some())
        });
        let last = |count: &Value| {
            [-1, 0]
                .into_iter()
                .filter(|&step| if step < 0 { first == 0 || has_zero } else { first == 1 })
                .map(|step| count.name.clone().plus(step))
                .find(fits)
        };
        let mut lasts: Vec<Term> = counts.filter_map(last).collect();
        if lasts.iter().any(|last| Some(last) != value.times.as_ref()) {
            lasts.retain(|last| Some(last) != value.times.as_ref() || first == 0);
        }
        let count = lasts.first()?.clone();
        // The other side of a grid, or the edges of a tree, may be what it picks from.
        let others = self
            .plan
            .counts()
            .filter(|own| Some(*own) != value.times.as_ref() && !own.is_constant());
        let is_akin = |own: &&Term| {
            own.split_offset().0 == count.split_offset().0 && value.is_in_query || self.rules.glossary.values.iter().any(|grid| grid.is_grid() && matches!(&grid.width, Width::Spaced(_, last) | Width::Glued(last) if last == *own))
        };
        let tighter: Vec<Fact> = others
            .filter(is_akin)
            .filter(|own| fits(own))
            .map(|own| Fact::at_most(value.element(), own.clone()))
            .collect();
        // So may the second of two sizes, as in "N rows and M columns".
        let beside = self
            .rules
            .glossary
            .scalars_before(id)
            .skip_while(|own| !count.contains(|part| *part == own.name))
            .nth(1);
        let is_size = |own: &&Value| {
            own.row == 0
                && !self.plan.counts().any(|count| count.contains(|part| *part == own.name))
                && value.times.as_ref().is_some_and(|times| times.split_offset().1 == 0)
                && !is_edge(value)
        };
        let tighter = tighter
            .into_iter()
            .chain(
                beside
                    .filter(is_size)
                    .map(|own| own.name.clone().plus(first - 1))
                    .filter(fits)
                    .map(|last| Fact::at_most(value.element(), last)),
            )
            .collect::<Vec<_>>();
        let range = Fact::between(Term::Number(first), value.element(), count.clone());
        self.guess(
            value,
            Fact::All([range].into_iter().chain(tighter).collect()),
            Assumption::FromSamples,
        );
        Some(())
    }

    /// The first two numbers of a row may be an edge, a range or a point. Says whether they are edges.
    fn pair(&mut self, id: usize, has_graph: bool) -> bool {
        let values = &self.rules.glossary.values;
        let (Some(one), Some(other)) = (values.get(id).cloned(), values.get(id + 1).cloned())
        else {
            return false;
        };
        let is_first = id == 0
            || values[id - 1].row != one.row
            || one.is_in_query && values[id - 1].phrase.sentence != one.phrase.sentence;
        let is_column = |own: &Value| {
            own.kind == Kind::Integer
                && own.width == Width::One
                && own.row == one.row
                && own.times.is_some()
        };
        if !(is_first && is_column(&one) && is_column(&other))
            || one.is_in_query && other.phrase.sentence != one.phrase.sentence
        {
            return false;
        }
        let is_open = [id, id + 1].iter().all(|&id| !self.rules.met.has(id, Need::UpperBound));
        if is_open {
            self.index(id, &one, true);
            self.index(id + 1, &other, true);
            self.caution(&one, Fact::Compare(one.element(), Relation::Unequal, other.element()));
        }
        let hints = self.hints;
        let Some(times) = one.times.clone().filter(|_| !one.is_in_query) else { return false };
        let has_tree_size = times.split_offset().1 == -1;
        let is_graph = has_tree_size
            || [Hint::Tree, Hint::Connected, Hint::Simple, Hint::Directed, Hint::Acyclic]
                .iter()
                .any(|own| hints.contains(own))
            || self.rules.facts.iter().any(|(_, fact)| !fact.about_graph().is_empty())
            || is_edge(&one);
        if is_open && (has_graph || !is_graph) {
            self.caution(&one, Fact::at_most(one.element(), other.element()));
        }
        if hints.contains(&Hint::Distinct) || is_open && !has_graph {
            self.caution(
                &one,
                Fact::Distinct(vec![Term::Tuple(vec![one.element(), other.element()])]),
            );
        }
        if has_graph || !is_graph {
            return false;
        }
        let is_directed = hints.contains(&Hint::Directed) || hints.contains(&Hint::Acyclic);
        let has_distinct_rows = self.rules.facts.iter().any(|(_, fact)| matches!(fact, Fact::Distinct(keys) if matches!(keys[..], [Term::Tuple(_)])));
        let is_simple = is_open
            || has_distinct_rows
            || hints.contains(&Hint::Simple)
            || hints.contains(&Hint::Distinct);
        let facts = [
            (true, GraphFact::Edges(times)),
            (has_tree_size, GraphFact::Has(Property::Tree)),
            (
                (hints.contains(&Hint::Connected) || is_open) && !has_tree_size && !is_directed,
                GraphFact::Has(Property::Connected),
            ),
            (hints.contains(&Hint::Acyclic) && !has_tree_size, GraphFact::Has(Property::Acyclic)),
            (is_simple && !has_tree_size, GraphFact::NoLoops),
            (is_simple && !has_tree_size && !is_directed, GraphFact::NoRepeats),
        ];
        for (_, fact) in facts.into_iter().filter(|(is_hinted, _)| *is_hinted) {
            self.caution(&one, Fact::Graph(fact));
        }
        true
    }
}

fn is_edge(value: &Value) -> bool {
    value.phrase.nouns.iter().chain(&value.further_nouns).any(|own| nouns::is_edge(own))
}
