//! Sorts the clauses of a statement into those that lay out the input, and those about its values.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::claim::{self, Claim, Legend, Said, Subject};
use super::cue::{Cue, Sort, Tagged, find, has};
use super::nouns;
use super::phrase::{Phrase, is_same_name, phrases};
use crate::spec::{Fact, Term};

/// How far a sentence binds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Force {
    /// It may bring in values, and all else in it is a constraint.
    Input,
    /// It is a constraint.
    Constraint,
    /// It is one too, amid words that are about other things than the input.
    Promise,
    /// What it says counts if it is understood, and fills a gap.
    Story,
    Subtask,
}

/// Where something was said.
#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub sentence: usize,
    pub force: Force,
}

/// A clause that tells of a line of the input, or of several.
#[derive(Clone, Debug, Default)]
pub struct Step {
    pub sentence: usize,
    pub span: Range<usize>,
    pub rows: Option<Term>,
    /// Whether it names its line. Otherwise it may go on about the step before.
    pub is_placed: bool,
    pub is_of_each_row: bool,
    pub is_in_case: bool,
    /// Whether it says that values come in the order of the things that they are of.
    pub is_of_order: bool,
    pub phrases: Vec<Phrase>,
    /// Of the steps that this one spells out.
    pub nouns: Vec<String>,
}

#[derive(Default)]
pub struct Outline {
    /// The letters that the samples have.
    pub letters: BTreeSet<char>,
    pub steps: Vec<Step>,
    /// Whether test cases are spoken of, with their count if that is.
    pub cases: Option<Option<Term>>,
    /// Whether the input is said to go on to its end.
    pub is_open_ended: bool,
    /// The words of a line that ends it.
    pub sentinel: Vec<String>,
    /// The sentences that say how it ends.
    pub endings: Vec<usize>,
    pub formulas: Vec<(Source, Fact)>,
    pub claims: Vec<(Source, Claim)>,
    pub legends: Vec<(Source, Legend)>,
    pub definitions: Vec<Subject>,
    /// For each sentence that is not all understood, the first words at fault.
    pub obstacles: BTreeMap<usize, Range<usize>>,
}

impl Source {
    pub fn is_binding(self) -> bool {
        !matches!(self.force, Force::Story | Force::Subtask)
    }

    /// Whether "it" and "the number" can only be values of the input.
    pub fn is_of_input(self) -> bool {
        matches!(self.force, Force::Input | Force::Constraint)
    }
}

impl Step {
    pub fn is_named(&self) -> bool {
        self.phrases.iter().any(Phrase::is_named)
    }
}

/// A clause ends at a break, and where another line begins.
fn clauses(cues: &[Tagged]) -> Vec<&[Tagged]> {
    let mut clauses = Vec::new();
    let mut start = 0;
    for (place, Tagged { cue, .. }) in cues.iter().enumerate() {
        let so_far = &cues[start..place];
        let is_full =
            find(so_far, Cue::is_place).is_some() && find(so_far, Cue::is_content).is_some();
        let is_new_line = matches!(cue, Cue::Line(_) | Cue::Last)
            || cue.is_place()
                && (has(so_far, &Cue::Gives)
                    || *cue == Cue::EachRow && has(so_far, &Cue::Explains))
                && has(&cues[place..], &Cue::Gives);
        // A bound that is joined to the next with "and" ends no clause.
        let is_between_qualities = place > 0
            && matches!(cues[place - 1].cue, Cue::Quality(_))
            && cues[place + 1..]
                .iter()
                .find(|own| own.cue != Cue::And)
                .is_some_and(|own| matches!(own.cue, Cue::Quality(_)));
        if *cue == Cue::Break && !is_between_qualities
            || is_full && is_new_line
            || *cue == Cue::Restates
        {
            clauses.push(so_far);
            start = place;
        }
    }
    clauses.push(&cues[start..]);
    clauses
}

impl Outline {
    pub fn take(&mut self, mut source: Source, cues: &[Tagged]) {
        if has(cues, &Cue::Subtask) {
            source.force = Force::Subtask;
        }
        let first_claim = self.claims.len();
        let clauses = clauses(cues);
        // Korean ends a sentence of several explanations with one "means".
        let ends_explained = clauses
            .iter()
            .rfind(|own| find(own, Cue::is_content).is_some() || has(own, &Cue::Explains))
            .is_some_and(|last| has(last, &Cue::Explains));
        for clause in clauses {
            if has(clause, &Cue::Restates) && source.is_binding() {
                source.force = Force::Story;
            }
            let clause = &self.with_letters(clause);
            if !(source.is_binding() && self.take_layout(source, clause)) {
                self.take_remark(source, clause, ends_explained, first_claim);
            }
            // What else is said of the line that ends the input is that it is no test case.
            if !self.sentinel.is_empty() && self.endings.last() == Some(&source.sentence) {
                source.force = Force::Story;
            }
            self.take_asides(source, clause);
        }
    }

    /// Copying loses the quotes of a letter, which then looks like a name.
    fn with_letters(&self, clause: &[Tagged]) -> Vec<Tagged> {
        let may_name = self.steps.is_empty()
            || find(clause, |own| {
                own.is_place()
                    || matches!(
                        own,
                        Cue::Sort(Sort::Number | Sort::Text) | Cue::Aside(_) | Cue::Quality(_)
                    )
            })
            .is_some();
        let letter = |name: &Term| {
            name.bare_name()
                .filter(|own| own.len() == 1 && self.is_new(name, false))
                .and_then(|own| own.chars().next())
        };
        let names = clause
            .iter()
            .filter_map(|own| if let Cue::Names(names) = &own.cue { Some(names) } else { None });
        let are_letters =
            !may_name && names.flatten().filter_map(letter).any(|own| self.letters.contains(&own));
        let converted = |own: &Tagged| match &own.cue {
            Cue::Names(names) if are_letters && names.iter().all(|name| letter(name).is_some()) => {
                names
                    .iter()
                    .map(|name| Tagged {
                        cue: Cue::Literal(name.to_string()),
                        span: own.span.clone(),
                    })
                    .collect()
            }
            _ => vec![own.clone()],
        };
        clause.iter().flat_map(converted).collect()
    }

    /// Whether some string is said to hold spaces.
    pub fn has_spaced_text(&self) -> bool {
        let of_phrases =
            self.steps.iter().flat_map(|own| &own.phrases).flat_map(|own| &own.qualities);
        let mut qualities =
            self.claims.iter().flat_map(|(_, own)| &own.qualities).chain(of_phrases);
        qualities.any(|own| own.fact.contains(|part| *part == Term::Quoted(" ".into())))
    }

    fn obstruct(&mut self, source: Source, span: Range<usize>) {
        if source.is_binding() {
            self.obstacles.entry(source.sentence).or_insert(span);
        }
    }

    fn take_remark(
        &mut self,
        source: Source,
        clause: &[Tagged],
        is_explained: bool,
        first_claim: usize,
    ) {
        match claim::said(clause, is_explained) {
            Said::Formulas(facts) => {
                self.formulas.extend(facts.into_iter().map(|fact| (source, fact)))
            }
            Said::Claims(claims) => {
                for mut claim in claims {
                    // A clause without a subject has that of the one before.
                    let own = &claim.subject;
                    let has_subject = !(own.names.is_empty()
                        && own.nouns.is_empty()
                        && own.literals.is_empty()
                        && own.measure.is_none());
                    match self.claims[first_claim..].last_mut() {
                        Some((_, before)) if !has_subject && !claim.is_of_rows => {
                            before.qualities.append(&mut claim.qualities)
                        }
                        _ => self.claims.push((source, claim)),
                    }
                }
            }
            Said::Legends(legends) => {
                self.legends.extend(legends.into_iter().map(|own| (source, own)))
            }
            Said::Definition(subject) if source.is_binding() => self.definitions.push(subject),
            Said::Definition(_) | Said::Nothing => {}
            Said::Obstacle(span) if source.is_binding() => self.obstruct(source, span),
            // A story may set bounds amid its words, and a table of subtasks amid its points.
            Said::Obstacle(_) => {
                for own in
                    clause.iter().filter(|_| !has(clause, &Cue::If) && !has(clause, &Cue::Not))
                {
                    if let Cue::Formula(fact) = &own.cue
                        && (fact.conjuncts().len() > 1 || source.force == Force::Subtask)
                    {
                        self.formulas.push((source, fact.clone()));
                    }
                }
            }
        }
    }

    fn take_asides(&mut self, source: Source, clause: &[Tagged]) {
        for (place, own) in clause.iter().enumerate() {
            let Cue::Aside(inside) = &own.cue else { continue };
            let before = clause[..place].iter().rfind(|own| !matches!(own.cue, Cue::Aside(_)));
            let mut source = source;
            for part in inside.split(|own| own.cue == Cue::Break).flat_map(parts_of_aside) {
                if has(part, &Cue::Restates) && source.is_binding() {
                    source.force = Force::Story;
                }
                let first_claim = self.claims.len();
                self.take_remark(
                    source,
                    part,
                    !has(part, &Cue::Not)
                        && find(part, |own| matches!(own, Cue::Formula(_))).is_none(),
                    first_claim,
                );
                self.take_asides(source, part);
                if let Some(Tagged { cue: Cue::Names(names), .. }) = before {
                    let claims =
                        self.claims[first_claim..].iter_mut().map(|(_, own)| &mut own.subject);
                    claims
                        .filter(|own| own.names.is_empty() && own.nouns.is_empty())
                        .for_each(|own| own.names.clone_from(names));
                }
            }
        }
    }

    /// Whether a name may be brought in. That of a column may be used again for another.
    fn is_new(&self, name: &Term, has_rows: bool) -> bool {
        let has_it = |step: &&Step| {
            step.phrases.iter().flat_map(|own| &own.names).any(|old| is_same_name(old, name))
        };
        self.steps.iter().filter(has_it).all(|old| has_rows && old.rows.is_some())
    }

    /// Says whether the clause is about the layout.
    fn take_layout(&mut self, source: Source, clause: &[Tagged]) -> bool {
        if self.take_ending(source, clause) {
            return true;
        }
        let rows = rows(clause);
        let is_placed = rows.is_some()
            || find(clause, |own| matches!(own, Cue::Line(_) | Cue::LastRow(_) | Cue::Last))
                .is_some();
        let mut step = Step {
            sentence: source.sentence,
            span: clause
                .first()
                .zip(clause.last())
                .map_or(0..0, |(first, last)| first.span.start..last.span.end),
            is_placed,
            is_of_each_row: has(clause, &Cue::EachRow) || has(clause, &Cue::OnePerRow),
            is_in_case: has(clause, &Cue::InCase),
            is_of_order: has(clause, &Cue::InOrder),
            phrases: phrases(source.sentence, clause, &|name| self.is_new(name, rows.is_some())),
            nouns: line_nouns(clause),
            rows,
        };
        if source.force != Force::Input {
            return false;
        }
        step.phrases.iter_mut().for_each(|own| own.is_in_order = step.is_of_order);
        let is_counted = step.phrases.iter().any(|own| own.count.is_some());
        if let Some(Cue::Cases(count)) =
            find(clause, |own| matches!(own, Cue::Cases(_))).map(|own| &own.cue)
        {
            self.cases = Some(count.clone().or(self.cases.take().flatten()));
            let has_value = step.phrases.iter().any(|own| {
                own.measure.is_some()
                    || own.sort.is_some()
                    || !own.qualities.is_empty()
                    || !own.obstacles.is_empty()
            });
            if !step.is_named()
                && !has_value
                && find(clause, |own| matches!(own, Cue::Formula(_))).is_none()
            {
                return true;
            }
        }
        let gives = has(clause, &Cue::Gives);
        let is_remark = find(clause, |own| {
            matches!(
                own,
                Cue::Quality(_)
                    | Cue::Literal(_)
                    | Cue::Not
                    | Cue::Promise
                    | Cue::Restricts
                    | Cue::Allows
                    | Cue::If
            )
        })
        .is_some();
        let has_literal_subject =
            find(clause, |own| own.is_content() || matches!(own, Cue::Literal(_)))
                .is_some_and(|own| matches!(own.cue, Cue::Literal(_)));
        let awaits_values = |own: &Step| {
            own.sentence == source.sentence
                && (own.phrases.is_empty() || gives && !own.is_named() && step.phrases.len() > 1)
        };
        let is_first = self.steps.iter().all(|own| own.phrases.is_empty())
            || self.steps.last().is_some_and(awaits_values)
            || step.is_in_case;
        let head = clause.split(|own| own.cue == Cue::Gloss).next().unwrap_or(clause);
        // "On the next N lines, a wall is shown as 1" names its lines, and goes on as a legend.
        let is_legend = !gives
            && has(clause, &Cue::Explains)
            && !step.is_named()
            && find(clause, |own| matches!(own, Cue::Literal(_))).is_some();
        if is_legend && step.rows.is_some() {
            self.steps.push(Step { phrases: Vec::new(), ..step });
            return false;
        }
        let is_explanation =
            find(clause, |own| own.is_content() || matches!(own, Cue::Explains | Cue::Gives))
                .is_some_and(|own| own.cue == Cue::Explains)
                && !is_first;
        let refers_back = claim::is_reminder(clause);
        let is_step = match is_placed {
            _ if find(clause, |own| own.is_content() || *own == Cue::If)
                .is_some_and(|own| own.cue == Cue::If)
                && !step.is_named() =>
            {
                false
            }
            _ if has(clause, &Cue::Parted)
                && !step.is_named()
                && !is_counted
                && !is_placed
                && !is_first
                && !step.is_of_each_row =>
            {
                false
            }
            false if !step.is_named() && !is_counted && (is_explanation || refers_back) => false,
            true => gives || step.rows.is_some() || !has(clause, &Cue::Explains),
            false => {
                gives
                    && !has(head, &Cue::Not)
                    && !has(head, &Cue::Allows)
                    && (!is_remark
                        || !has_literal_subject && (step.is_named() || is_counted || is_first))
            }
        };
        if is_step {
            step.is_of_each_row |= step.is_in_case && !is_placed;
            self.take_formulas_of_step(source, clause);
            self.steps.push(step);
        }
        is_step
    }

    /// In the words that explain a value, a formula counts only where it is all of them.
    fn take_formulas_of_step(&mut self, source: Source, clause: &[Tagged]) {
        let gloss = clause
            .iter()
            .position(|own| matches!(own.cue, Cue::Gloss | Cue::Explains))
            .unwrap_or(clause.len());
        for (place, Tagged { cue, span }) in clause.iter().enumerate() {
            let Cue::Formula(fact) = cue else { continue };
            if place <= gloss
                || matches!(clause[place - 1].cue, Cue::Gloss | Cue::And | Cue::Formula(_))
            {
                self.formulas.push((source, fact.clone()));
            } else {
                self.obstruct(source, span.clone());
            }
        }
    }

    /// "The last line is 0 0", "until the end of the file".
    fn take_ending(&mut self, source: Source, clause: &[Tagged]) -> bool {
        let is_open = has(clause, &Cue::Several);
        self.is_open_ended |= is_open;
        let Subject { names, literals, .. } = claim::subject(clause);
        let is_of_value =
            find(clause, |own| matches!(own, Cue::Quality(_) | Cue::Not | Cue::Formula(_)))
                .is_some()
                || !names.is_empty();
        let is_sentinel = has(clause, &Cue::Last) && !literals.is_empty() && !is_of_value;
        if is_sentinel {
            let times = clause.iter().find_map(|own| match own.cue {
                Cue::Count(Term::Number(times @ 1..=9)) if literals.len() == 1 => {
                    Some(times as usize)
                }
                _ => None,
            });
            let words = literals.iter().flat_map(|own| own.split(' ')).map(String::from);
            self.sentinel = words
                .cycle()
                .take(
                    times.unwrap_or(0).max(literals.iter().map(|own| own.split(' ').count()).sum()),
                )
                .collect();
            self.is_open_ended = true;
        }
        if is_sentinel || is_open {
            self.endings.push(source.sentence);
        }
        is_sentinel
            || is_open
                && !is_of_value
                && find(clause, |own| matches!(own, Cue::Sort(_) | Cue::Count(_) | Cue::Cases(_)))
                    .is_none()
    }
}

/// Formulas in brackets stand beside words, with only commas between them.
fn parts_of_aside(cues: &[Tagged]) -> Vec<&[Tagged]> {
    match find(cues, |own| matches!(own, Cue::Formula(_))).is_some() && !has(cues, &Cue::If) {
        true => cues.split(|own| own.cue == Cue::And).collect(),
        false => vec![cues],
    }
}

fn line_nouns(clause: &[Tagged]) -> Vec<String> {
    let noun = |own: &Tagged| match own.cue {
        Cue::Line(Some(number)) => Some(nouns::of_line(number)),
        _ => None,
    };
    clause.iter().filter_map(noun).collect()
}

/// How many lines a clause is about, if it says.
fn rows(clause: &[Tagged]) -> Option<Term> {
    let first =
        clause.iter().find_map(|own| if let Cue::Line(number) = own.cue { number } else { None });
    clause.iter().rev().find_map(|own| match &own.cue {
        Cue::Rows(count) => Some(count.clone()),
        Cue::LastRow(last) => {
            Some(first.map_or(Term::name("#unknown"), |first| last.clone().plus(1 - first)))
        }
        _ => None,
    })
}
