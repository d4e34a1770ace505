//! Turns a [`Spec`] into a space of inputs. It sees no text.
//!
//! The facts tell which names are strings (`kinds`), so that the layout can be declared (`declare`),
//! and then become rules (`rules`). A fact that fails at any step adds no rule at all, and its
//! sentence becomes unread. What is then still open comes from the samples (`samples`).

mod build;
mod claims;
mod complete;
mod declare;
mod digits;
mod graph;
mod kinds;
mod lists;
mod names;
mod numbers;
mod rules;
mod samples;
mod scope;
mod sentinel;
mod strings;

use crate::fault::{Fault, Misfit};
use crate::generate::Space;
use crate::shape::{Input, Lines, Role, Rule, Shape, Unfit, parse};
use crate::spec::{Assumption, Clause, Fate, Ledger, Obstacle, Spec};
use build::{Draft, build};
use declare::Spacing;

/// How many times a reading that fails is tried again without its weakest part.
const MOST_RETREATS: usize = 4;

pub struct Lowered {
    pub space: Space,
    /// The spec's, with the fates that lowering changed.
    pub ledger: Ledger,
    pub samples: Vec<Input>,
    /// The rules of the mended sentences, as those were written.
    pub as_written: Vec<Rule>,
}

pub fn lower(spec: &Spec) -> Result<Lowered, Fault> {
    let mut draft = Draft {
        spec,
        clauses: spec.clauses.iter().collect(),
        guesses: spec.guesses.iter().collect(),
        ledger: spec.ledger.clone(),
    };
    let mut retreats = 0..MOST_RETREATS;
    let lowered = loop {
        match fitted(&draft) {
            Ok(lowered) => break lowered,
            Err(fault) if retreats.next().is_some() && retreat(&mut draft, &fault) => {}
            Err(fault) => return Err(fault),
        }
    };

    // Without its repeated block, an input would say that there are T test cases and hold one.
    let space = &lowered.space;
    let has_cases =
        space.shape.loops.iter().any(|own| own.role == Role::Block) || space.traits[0].is_counter;
    match spec.speaks_of_cases.filter(|_| !has_cases) {
        Some(id) => Err(Fault::NoCases(spec.ledger.entries[id].sentence.clone())),
        None => Ok(lowered),
    }
}

/// A text as an input, or the sentence that it breaks.
pub fn fit(shape: &Shape, ledger: &Ledger, text: &str, lines: Lines) -> Result<Input, Misfit> {
    let sentence = |id: Option<usize>| id.map(|id| ledger.entries[id].sentence.clone());
    parse(shape, text, lines).map_err(|unfit| match unfit {
        Unfit::Layout { line, flaw } => Misfit::Layout(line, flaw),
        Unfit::Breaks(id) => Misfit::Breaks(sentence(id)),
        Unfit::TooCostly(id) => Misfit::TooCostly(sentence(id)),
    })
}

/// Leaves out what may have been misread, and says whether there was any.
fn retreat(draft: &mut Draft, fault: &Fault) -> bool {
    let guesses = draft.guesses.len();
    if matches!(fault, Fault::Unmet(_)) {
        draft.guesses.retain(|own| own.assumption != Assumption::Caution);
    }
    if draft.guesses.len() < guesses {
        return true;
    }
    let Draft { spec, clauses, ledger, .. } = draft;
    let is_suspect = |own: &mut &Clause| {
        let is_blamed = matches!(fault, Fault::Unmet(Some(blamed))
            if *blamed == spec.ledger.entries[own.sentence].sentence);
        // The tree that a story speaks of need not be the one in the input.
        spec.is_prose && is_blamed
            || own.is_from_story && own.fact.about_graph().iter().any(|fact| fact.is_rule())
    };
    let suspects: Vec<&Clause> = clauses.extract_if(.., is_suspect).collect();
    for own in &suspects {
        ledger.entries[own.sentence].fate = Fate::Unread(Obstacle::Conflict);
    }
    !suspects.is_empty()
}

/// The first reading that the samples fit.
fn fitted(draft: &Draft) -> Result<Lowered, Fault> {
    let samples = &draft.spec.samples;
    let with = |spacing| {
        let mut lowered = build(draft, spacing)?;
        for sample in samples {
            let input =
                fit(&lowered.space.shape, &lowered.ledger, &sample.input, Lines::AsDescribed);
            lowered.samples.push(input.map_err(|misfit| Fault::Sample(sample.line, misfit))?);
        }
        Ok(lowered)
    };
    with(Spacing::AsWritten).or_else(|fault: Fault| {
        let is_unclear = !samples.is_empty() && !draft.spec.is_prose;
        let others = [Spacing::Never, Spacing::Always].into_iter().filter(|_| is_unclear);
        others.map(with).find_map(Result::ok).ok_or(fault)
    })
}
