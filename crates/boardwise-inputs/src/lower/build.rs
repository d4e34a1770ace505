//! Adds the rules to a declared layout, holding each against the samples.

use super::complete::{Incomplete, complete, use_given_lengths};
use super::declare::{Spacing, declare};
use super::graph::Outline;
use super::kinds::Sorts;
use super::names::Declared;
use super::{Lowered, rules, samples, sentinel};
use crate::describe;
use crate::fault::{Fault, Limit};
use crate::generate::Space;
use crate::shape::{Flaw, Lines, Rule, Unfit, Values, values_in};
use crate::spec::{Assumption, Clause, Entry, Fact, Fate, Guess, Ledger, Obstacle, Spec, Term};
use crate::text::Sentence;

const MOST_RULES: usize = 500;

/// What of a spec is to be used.
#[derive(Clone)]
pub struct Draft<'a> {
    pub spec: &'a Spec,
    pub clauses: Vec<&'a Clause>,
    pub guesses: Vec<&'a Guess>,
    pub ledger: Ledger,
}

struct Builder<'a> {
    draft: &'a Draft<'a>,
    declared: Declared,
    ledger: Ledger,
    /// None, unless all follow the layout.
    samples: Vec<Values>,
    as_written: Vec<Rule>,
}

pub fn build(draft: &Draft, spacing: Spacing) -> Result<Lowered, Fault> {
    let (declared, samples) = declared_with_samples(draft, spacing)?;
    let ledger = draft.ledger.clone();
    let mut builder = Builder { draft, declared, ledger, samples, as_written: Vec::new() };

    builder.add_all(false)?;
    if let Some(fact) = sentinel::kept_apart(&draft.spec.layout) {
        let rules = builder.rules_of(0, &fact).into_iter().flatten();
        rules.for_each(|rule| builder.declared.shape.add_rule(Rule { sentence: None, ..rule }));
    }
    if !builder.samples.is_empty() && builder.facts().any(needs_bounds) {
        builder.close()?;
    }
    builder.add_all(true)?;
    let space = builder.close()?;
    Ok(Lowered {
        space,
        ledger: builder.ledger,
        samples: Vec::new(),
        as_written: builder.as_written,
    })
}

/// A graph's edges are known by their bounds, and a grid's walls by its alphabet.
fn needs_bounds(fact: &Fact) -> bool {
    let mut needs = false;
    fact.visit(&mut |part| needs |= matches!(part, Fact::Graph(_) | Fact::Reaches { .. }));
    needs
}

impl<'a> Draft<'a> {
    fn facts(&self) -> impl Iterator<Item = &'a Fact> + Clone {
        let stated = self.clauses.iter().map(|own| &own.fact);
        stated.chain(self.guesses.iter().map(|own| &own.fact))
    }
}

/// A name of which nothing is said is a string if the samples show it to be one.
fn declared_with_samples(
    draft: &Draft,
    spacing: Spacing,
) -> Result<(Declared, Vec<Values>), Fault> {
    let spec = draft.spec;
    let mut strings = spec.strings.clone();
    loop {
        let sorts = Sorts::new(draft.facts(), &strings);
        let mut declared = declare(&spec.layout, &sorts, &spec.glued, spacing)?;
        for fact in draft.facts() {
            Term::Holds(fact.clone().into()).map(&mut |part| {
                if let Term::Quoted(word) = &part {
                    declared.shape.intern(word);
                }
                part
            });
        }
        let read = spec
            .samples
            .iter()
            .map(|own| values_in(&declared.shape, &own.input, Lines::AsDescribed));
        match read.collect() {
            Ok(samples) => return Ok((declared, samples)),
            Err(Unfit::Layout { flaw: Flaw::NotWhole { name, word }, .. })
                if sorts.is_open(&name)
                    && word.parse::<f64>().is_err()
                    && !strings.contains(&name) =>
            {
                strings.push(name);
            }
            Err(_) => return Ok((declared, Vec::new())),
        }
    }
}

impl Builder<'_> {
    fn facts(&self) -> impl Iterator<Item = &Fact> {
        self.draft.facts()
    }

    fn rules_of(&mut self, sentence: usize, fact: &Fact) -> Option<Vec<Rule>> {
        let outline = Outline::of(fact, self.draft.facts());
        rules::rules(&mut self.declared, sentence, fact, &outline)
    }

    fn are_kept(&self, rules: &[Rule]) -> bool {
        samples::keep(&self.declared.shape, rules, &self.samples)
    }

    fn add(&mut self, rules: Vec<Rule>) {
        rules.into_iter().for_each(|rule| self.declared.shape.add_rule(rule));
        use_given_lengths(&mut self.declared.shape);
    }

    /// The facts that need the others to have been read, or else those others.
    fn add_all(&mut self, are_late: bool) -> Result<(), Fault> {
        let mut clauses = self.draft.clauses.clone();
        clauses.retain(|own| needs_bounds(&own.fact) == are_late);
        // What "balanced" means depends on the alphabet.
        clauses.sort_by_key(|own| matches!(own.fact.conjuncts()[..], [.., Fact::Balanced(_)]));
        for clause in clauses {
            self.add_clause(clause);
            if self.declared.shape.rules.len() > MOST_RULES {
                return Err(Fault::Past(Limit::Comparisons(MOST_RULES)));
            }
        }
        for guess in self.draft.guesses.iter().filter(|own| needs_bounds(&own.fact) == are_late) {
            let graph = self.declared.shape.graph.clone();
            match self.rules_of(0, &guess.fact).filter(|rules| self.are_kept(rules)) {
                Some(rules) => self.assume(guess.line, rules, guess.assumption.clone()),
                None => self.declared.shape.graph = graph,
            }
        }
        Ok(())
    }

    fn add_clause(&mut self, clause: &Clause) {
        let id = clause.sentence;
        let literal =
            clause.literal.as_ref().map_or(Some(Vec::new()), |own| self.rules_of(id, own));
        match self.rules_of(id, &clause.fact).zip(literal) {
            Some((rules, _)) if self.draft.spec.is_prose && !self.are_kept(&rules) => {
                self.give_up(clause, Obstacle::Conflict);
            }
            Some((rules, literal)) => {
                self.add(rules);
                self.as_written.extend(literal);
            }
            None => self.give_up(clause, Obstacle::Meaning),
        }
    }

    fn give_up(&mut self, clause: &Clause, obstacle: Obstacle) {
        let fate = &mut self.ledger.entries[clause.sentence].fate;
        // Another clause of the sentence may have failed before.
        if !matches!(fate, Fate::Unread(_)) {
            *fate = clause.excuse.map_or(Fate::Unread(obstacle), Fate::Ignored);
        }
    }

    /// Adds rules that no sentence states. Those that are new enter the ledger, in the notation.
    fn assume(&mut self, line: usize, mut rules: Vec<Rule>, assumption: Assumption) {
        let shape = &self.declared.shape;
        rules.retain(|rule| !shape.has_rule(rule));
        let shown = rules.iter().filter(|rule| !rule.is_implied);
        let texts: Vec<String> = shown.map(|rule| describe::rule(shape, rule)).collect();
        if texts.is_empty() {
            return;
        }
        let sentence = Some(self.ledger.entries.len());
        self.ledger.entries.push(Entry {
            sentence: Sentence { line, text: texts.join("; ") },
            fate: Fate::Assumed(assumption),
        });
        self.add(rules.into_iter().map(|rule| Rule { sentence, ..rule }).collect());
    }

    /// The space of inputs, with whatever bounds and alphabets it lacks taken from the samples.
    fn close(&mut self) -> Result<Space, Fault> {
        let mut closed = Vec::new();
        loop {
            let flaw = match complete(self.declared.shape.clone()) {
                Ok(space) => return Ok(space),
                Err(flaw) => flaw,
            };
            if let Incomplete::Open { var, is_open_above } = flaw
                && !closed.contains(&(var, is_open_above))
                && let Some((rules, assumption)) =
                    samples::closing(&self.declared.shape, &self.samples, var, is_open_above)
            {
                closed.push((var, is_open_above));
                self.assume(self.declared.of(var).line, rules, assumption);
            } else {
                return Err(flaw.fault(&self.declared, &self.ledger, &self.draft.spec.mentions));
            }
        }
    }
}
