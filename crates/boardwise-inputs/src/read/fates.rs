//! Gives every sentence its fate, by where it stands and what it says.

use std::collections::{BTreeMap, BTreeSet};

use super::english::{self, answers, remarks, story};
use super::names::Names;
use super::parser::parse_all;
use super::prose;
use crate::fault::Fault;
use crate::shape::Relation;
use crate::spec::{Answers, Assumption, Clause, Fact, Fate, Limits, Obstacle, Reason, Term, Topic};
use crate::text::{
    Document, Lexeme, Place, Sentence, are_exponents_surely_lost, is_hangul, lex, with_exponents,
};

pub struct Reading {
    /// One for each sentence of the document.
    pub fates: Vec<Fate>,
    pub clauses: Vec<Clause>,
    pub answers: Answers,
}

pub struct Reader<'a> {
    document: &'a Document,
    names: &'a Names,
    limits: &'a Limits,
    /// The sentences of the story that gave a format.
    story_formats: &'a [usize],
    /// The fates that came with the layout.
    settled: &'a BTreeMap<usize, Fate>,
    in_prose: bool,
    /// The constraints that seem to have lost their exponents, with those put back.
    mended: BTreeMap<usize, String>,
    are_surely_mended: bool,
    /// The subtask that stands in for constraints which the whole problem lacks.
    assumed_subtask: Option<usize>,
    topic: Vec<Term>,
    clauses: Vec<Clause>,
    answers: Answers,
}

impl<'a> Reader<'a> {
    pub fn new(
        document: &'a Document,
        names: &'a Names,
        limits: &'a Limits,
        story_formats: &'a [usize],
        settled: &'a BTreeMap<usize, Fate>,
        in_prose: bool,
    ) -> Self {
        let assumed_subtask = subtask_with_own_names(document, names).filter(|_| !in_prose);
        let is_used =
            |place: Place| place.is_binding() || Some(place) == assumed_subtask.map(Place::Subtask);
        let (ids, texts): (Vec<usize>, Vec<&str>) =
            document.at(is_used).map(|(id, own)| (id, own.text.as_str())).unzip();
        let mended = ids.into_iter().zip(with_exponents(&texts).into_iter().flatten());
        Self {
            document,
            names,
            limits,
            story_formats,
            settled,
            in_prose,
            mended: mended.filter(|(id, text)| *text != document.sentences[*id].1.text).collect(),
            are_surely_mended: are_exponents_surely_lost(&texts),
            assumed_subtask,
            topic: Vec::new(),
            clauses: Vec::new(),
            answers: Answers::default(),
        }
    }

    pub fn read(mut self) -> Result<Reading, Fault> {
        // The constraints go first, as the story is held against them.
        let mut ids: Vec<usize> = (0..self.document.sentences.len()).collect();
        ids.sort_by_key(|&id| !self.document.sentences[id].0.is_binding());
        let fates: BTreeMap<usize, Fate> = ids.into_iter().map(|id| (id, self.fate(id))).collect();
        let fates: Vec<Fate> = fates.into_values().collect();
        (0..fates.len())
            .filter(|_| !self.in_prose)
            .try_for_each(|id| self.refuse_broken_format(id, &fates[id]))?;
        Ok(Reading { fates, clauses: self.clauses, answers: self.answers })
    }

    fn text(&self, id: usize) -> &'a str {
        &self.document.sentences[id].1.text
    }

    fn fate(&mut self, id: usize) -> Fate {
        let (place, text) = (self.document.sentences[id].0, self.text(id));
        if let Some(fate) = self.settled.get(&id) {
            // What is printed may be told in a sentence that is unread as a constraint.
            let is_about_answer = place == Place::Output || answers::is_about_answer(text);
            let of_answers = self.about_answers(text, is_about_answer);
            return of_answers
                .filter(|_| !matches!(fate, Fate::Read(_) | Fate::Assumed(_)))
                .unwrap_or(fate.clone());
        }
        match place {
            Place::Footer => Fate::Ignored(Reason::Aside),
            Place::Note if self.in_prose && !story::is_guarantee(text) => {
                Fate::Ignored(Reason::ExplainsSample)
            }
            Place::Title | Place::Story
                if answers::has_special_judge(text) && !self.has_tolerance() =>
            {
                Fate::Read(Topic::SeveralAnswers)
            }
            Place::Title => Fate::Ignored(Reason::Title),
            Place::Format => Fate::Read(Topic::Format),
            Place::Sample => Fate::Read(Topic::Sample),
            Place::BesideSample if story::is_guarantee(text) => self.promise(id),
            Place::BesideSample => Fate::Ignored(Reason::ExplainsSample),
            Place::Limits if self.limits.time.is_some() || self.limits.memory.is_some() => {
                Fate::Read(Topic::Limits)
            }
            Place::Limits => Fate::Unread(Obstacle::Meaning),
            Place::Constraints | Place::BesideFormat | Place::BeforeFormat => {
                self.binding(id, place)
            }
            Place::Subtask(number) if Some(number) == self.assumed_subtask => {
                match self.constraint(id) {
                    Fate::Read(_) => Fate::Assumed(Assumption::LastSubtask),
                    Fate::Unread(_) if self.names.found_in(text).is_empty() => {
                        Fate::Ignored(Reason::Subtask)
                    }
                    other => other,
                }
            }
            Place::Subtask(_) => Fate::Ignored(Reason::Subtask),
            Place::Output => self.output(id),
            Place::Story => self.story(id),
            // A note may add a constraint, or be about a sample or an example.
            Place::Note if !story::is_promise(text) && self.is_about_values(text) => {
                Fate::Unread(Obstacle::Section)
            }
            Place::Note => self.story(id),
            Place::Unknown => match self.about_answers(text, answers::is_about_answer(text)) {
                Some(fate) => fate,
                None if story::is_promise(text) => self.promise(id),
                None if self.names.found_in(text).is_empty() => Fate::Ignored(Reason::Aside),
                None => Fate::Unread(Obstacle::Section),
            },
        }
    }

    fn binding(&mut self, id: usize, place: Place) -> Fate {
        let text = self.text(id);
        let only_explains = if text.contains(is_hangul) {
            prose::only_explains
        } else {
            remarks::only_explains_format
        };
        let explains = remarks::explains_sign(text)
            || place != Place::Constraints
                && only_explains(text, place == Place::BeforeFormat, self.names);
        match self.constraint(id) {
            Fate::Unread(_) if explains => Fate::Ignored(Reason::ExplainsFormat),
            unread @ Fate::Unread(_) => self
                .about_answers(text, answers::is_about_answer(text))
                .or_else(|| self.legend(id))
                .unwrap_or(unread),
            read => {
                let clause = self.clauses.last_mut().expect("a constraint that is read has one");
                clause.excuse = explains.then_some(Reason::ExplainsFormat);
                read
            }
        }
    }

    fn constraint(&mut self, id: usize) -> Fate {
        let written = self.fact(self.text(id));
        let Some(mended) = self.mended.get(&id).cloned() else {
            return written.map_or_else(Fate::Unread, |fact| self.add(id, fact));
        };
        match (written, self.fact(&mended)) {
            (Ok(written), Ok(fact)) => {
                let literal = (!self.are_surely_mended).then_some(written);
                self.clauses.push(Clause { literal, ..self.clause(id, fact) });
                Fate::Assumed(Assumption::LostExponents(mended))
            }
            (written, _) => Fate::Unread(written.err().unwrap_or(Obstacle::Meaning)),
        }
    }

    fn fact(&mut self, text: &str) -> Result<Fact, Obstacle> {
        if text.contains(is_hangul) {
            return prose::constraint(text, self.names);
        }
        let lexemes = self.names.split_words(lex(text)).ok_or(Obstacle::Meaning)?;
        parse_all(&lexemes, self.names, &mut self.topic, english::sentence).map_err(|reached| {
            let words =
                &lexemes[..lexemes.len() - usize::from(text.ends_with('.')).min(lexemes.len())];
            match (words.iter().find(|own| own.span.start >= reached), words.last()) {
                (Some(first), Some(last)) => Obstacle::Words(first.span.start..last.span.end),
                _ => Obstacle::Meaning,
            }
        })
    }

    /// Whether all of it could be a constraint.
    fn is_about_values(&mut self, text: &str) -> bool {
        !self.names.found_in(text).is_empty() && self.fact(text).is_ok()
    }

    fn clause(&self, id: usize, fact: Fact) -> Clause {
        let is_from_story = self.document.sentences[id].0.is_story();
        Clause { sentence: id, fact, literal: None, is_from_story, excuse: None }
    }

    fn add(&mut self, id: usize, fact: Fact) -> Fate {
        self.clauses.push(self.clause(id, fact));
        Fate::Read(Topic::Constraint)
    }

    fn promise(&mut self, id: usize) -> Fate {
        match story::is_consequence(self.text(id)) {
            true => Fate::Ignored(Reason::Implied),
            false => self.constraint(id),
        }
    }

    /// Only for a list that no constraint speaks of.
    fn legend(&mut self, id: usize) -> Option<Fate> {
        let (list, fact) = remarks::legend(self.text(id), self.names)?;
        let mut others = self.document.at(Place::is_binding).filter(|&(other, _)| other != id);
        if others.any(|(_, own)| self.names.found_in(&own.text).contains(&list)) {
            return None;
        }
        self.add(id, fact);
        Some(Fate::Assumed(Assumption::Alphabet))
    }

    fn about_answers(&mut self, text: &str, is_about_answer: bool) -> Option<Fate> {
        let is_of_error = regex!(r"(?i)absolute|relative|오차").is_match(text);
        let tolerance = answers::tolerance(text).filter(|_| is_about_answer || is_of_error);
        let is_any_case = is_about_answer && answers::allows_any_case(text);
        self.answers.tolerance = self.answers.tolerance.or(tolerance);
        self.answers.is_any_case |= is_any_case;
        if is_about_answer && answers::allows_several(text) {
            return Some(Fate::Read(Topic::SeveralAnswers));
        }
        (tolerance.is_some() || is_any_case).then_some(Fate::Read(Topic::Answers))
    }

    fn has_tolerance(&self) -> bool {
        self.document.at(|_| true).any(|(_, own)| answers::tolerance(&own.text).is_some())
    }

    fn output(&mut self, id: usize) -> Fate {
        let text = self.text(id);
        self.answers.has_integers |= answers::asks_for_integer(text);
        match self.about_answers(text, true) {
            Some(fate) => fate,
            None if story::is_promise(text) => self.promise(id),
            None if answers::speaks_of_error(text) && !self.has_tolerance() => {
                Fate::Unread(Obstacle::Meaning)
            }
            None => Fate::Ignored(Reason::Output),
        }
    }

    fn story(&mut self, id: usize) -> Fate {
        let text = self.text(id);
        if let Some(fate) = self.about_answers(text, answers::is_about_answer(text)) {
            return fate;
        }
        // Prose has had its promises read, and what it lets one assume is about the task.
        if story::is_promise(text) && !(self.in_prose && self.names.found_in(text).is_empty()) {
            return self.promise(id);
        }
        if self.story_formats.contains(&id) {
            return match story::restricts_in_passing(text) {
                true => Fate::Unread(Obstacle::Meaning),
                false => Fate::Read(Topic::Format),
            };
        }
        if let Some(is_plain) = story::gives_distinct(text) {
            // In prose it is a hint, which the samples may confirm.
            return match is_plain && (self.in_prose || self.is_said_to_be_distinct(text)) {
                true => Fate::Ignored(Reason::Implied),
                false => Fate::Unread(Obstacle::Meaning),
            };
        }
        match story::graph_facts(text, self.names) {
            // An input with no list holds no edges.
            None if self.names.0.values().all(|&arity| arity == 0) => Fate::Ignored(Reason::Story),
            None => Fate::Unread(Obstacle::Meaning),
            Some(facts) if !facts.is_empty() => self.add(id, Fact::All(facts)),
            Some(_) if self.in_prose => Fate::Ignored(Reason::Story),
            Some(_) => self.legend(id).unwrap_or(Fate::Ignored(Reason::Story)),
        }
    }

    /// Whether the constraints keep apart the values of each list that a text names, or of every
    /// list if it names none.
    fn is_said_to_be_distinct(&self, text: &str) -> bool {
        let mut distinct = BTreeSet::new();
        for clause in &self.clauses {
            clause.fact.visit(&mut |part| {
                let lists = match part {
                    Fact::Distinct(lists) => lists.iter().collect(),
                    Fact::Permutation(list, ..)
                    | Fact::Sorted { list, relation: Relation::Less, .. } => vec![list],
                    Fact::Compare(left, Relation::Less, right)
                        if names_in(left) == names_in(right) =>
                    {
                        vec![left]
                    }
                    Fact::Compare(left, Relation::Unequal, right)
                        if left.substitute("i", &Term::name("j")) == *right =>
                    {
                        vec![left]
                    }
                    _ => Vec::new(),
                };
                distinct.extend(lists.into_iter().flat_map(names_in));
            });
        }
        let is_list = |name: &String| self.names.arity(name) > Some(0);
        let mut lists: Vec<String> =
            self.names.found_in(text).into_iter().filter(is_list).collect();
        if lists.is_empty() {
            lists = self.names.0.keys().filter(|name| is_list(name)).cloned().collect();
        }
        !lists.is_empty() && lists.iter().all(|list| distinct.contains(list))
    }

    /// A line such as `a b (M times)` is a format gone wrong, and its names would be missed later.
    fn refuse_broken_format(&self, id: usize, fate: &Fate) -> Result<(), Fault> {
        let (place, sentence) = &self.document.sentences[id];
        let follows_format = id > 0 && self.document.sentences[id - 1].0 == Place::Format;
        let is_beside = matches!(place, Place::BesideFormat | Place::BeforeFormat);
        if !(is_beside && follows_format && matches!(fate, Fate::Unread(_))) {
            return Ok(());
        }
        let is_missed = |lexeme: &&Lexeme| {
            let has_word = |(other, own): (usize, &Sentence)| {
                let lexemes = lex(&own.text);
                other != id
                    && lexemes.iter().any(Lexeme::is_relation)
                    && lexemes.iter().any(|own| own.token == lexeme.token)
            };
            lexeme.word().is_some_and(|word| !self.names.has(word))
                && self.document.at(Place::is_binding).any(has_word)
        };
        let lexemes = lex(&sentence.text);
        let is_sentence =
            sentence.text.ends_with(['.', ':']) || lexemes.iter().any(Lexeme::is_relation);
        let names = lexemes.iter().take_while(is_missed).count();
        match lexemes.get(names).filter(|_| names > 0 && !is_sentence) {
            Some(stray) => {
                Err(Fault::NotNames(sentence.part(stray.span.start..sentence.text.len())))
            }
            None => Ok(()),
        }
    }
}

/// The lists in a term.
fn names_in(term: &Term) -> BTreeSet<String> {
    let mut names = BTreeSet::from_iter(term.head().map(String::from));
    term.map(&mut |part| {
        if let Term::Name(name, at) = &part
            && !at.is_empty()
        {
            names.insert(name.clone());
        }
        part
    });
    names
}

/// The last subtask, if it speaks of a name that no general constraint does.
fn subtask_with_own_names(document: &Document, names: &Names) -> Option<usize> {
    let names_at = |is_wanted: &dyn Fn(Place) -> bool| -> BTreeSet<String> {
        document.at(is_wanted).flat_map(|(_, own)| names.found_in(&own.text)).collect()
    };
    let last = document.sentences.iter().rev().find_map(|(place, _)| match place {
        Place::Subtask(number) => Some(*number),
        _ => None,
    })?;
    let general = names_at(&|place| place == Place::Constraints);
    (!names_at(&|place| place == Place::Subtask(last)).is_subset(&general)).then_some(last)
}
