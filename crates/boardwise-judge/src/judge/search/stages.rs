//! Which inputs each stage of the search gets, and how long.

use std::time::Instant;

use boardwise::{Error, Result};

use super::cases::{Case, made_here};
use super::{Search, lock};
use crate::build::{Job, LONGEST_OUTPUT, Program};
use crate::inputs::fingerprint;
use crate::inputs::generate::{Tiny, at_limits, edges, growing, shuffled};
use crate::inputs::parse::Lines;
use crate::judge::Inputs;
use crate::judge::plan::{self, Plan, WHOLE};
use crate::{Description, Ending, Example, Input, Stage};

/// The share of the time by which each stage ends.
const TINY_ENDS: f64 = 0.2;
const EDGES_END: f64 = 0.4;
const GENERATOR_ENDS: f64 = 0.65;
const GROWING_ENDS: f64 = 0.85;

impl Search<'_> {
    pub fn through_plan(&mut self, plan: Plan) -> Result<()> {
        for (stage, inputs) in plan {
            let share = match stage {
                Stage::Whole => 1.0,
                Stage::Edges => EDGES_END,
                _ => TINY_ENDS,
            };
            let is_complete = |search: &Self, inputs: &[u64]| {
                inputs.iter().all(|own| search.passed.contains(own))
            };
            let planned: Vec<u64> = inputs.iter().map(|input| fingerprint(input.text())).collect();
            self.stage(stage, made_here(inputs), self.is_hurried.then_some(share))?;
            // A name that says "every" must be true.
            if stage.is_small() && self.failure.is_none() {
                self.rename_last(
                    stage,
                    if is_complete(self, &planned) { stage } else { Stage::Tiny },
                );
            }
            self.report.is_exhaustive |= stage == Stage::Whole && is_complete(self, &planned);
        }
        Ok(())
    }

    fn rename_last(&mut self, from: Stage, to: Stage) {
        self.report
            .covered
            .last_mut()
            .into_iter()
            .filter(|last| last.stage == from)
            .for_each(|last| last.stage = to);
    }

    pub fn through_stages(&mut self, given: Vec<Case>, generator: Option<&Program>) -> Result<()> {
        self.stage(Stage::Given, given.into_iter().map(Ok), None)?;
        // A brute force can spend long on a large sample, and the search still needs its time.
        self.started = Instant::now();
        let is_whole = match self.bench.inputs {
            Inputs::Ranges(description) => {
                let plan = plan::of_ranges(description);
                let is_whole = plan[0].0 == Stage::Whole;
                self.through_plan(plan)?;
                is_whole
            }
            Inputs::Described(description) => self.tiny(description)?,
            Inputs::Unknown => false,
        };
        let description = self.bench.inputs.description();
        if let Some(generator) = generator.filter(|_| !self.report.is_exhaustive) {
            self.generated(generator, if description.is_some() { GENERATOR_ENDS } else { 1.0 })?;
        }
        if let Some(Description { space, hints, .. }) = description.filter(|_| !is_whole) {
            let pace = self.pace.clone();
            let inputs = growing(space, hints, 0, move |count| lock(&pace).allows_count(count));
            self.stage(Stage::Growing, made_here(inputs), Some(GROWING_ENDS))?;
            self.stage(Stage::Limits, made_here(at_limits(space, hints, 0)), Some(1.0))?;
        }
        self.require_some_answer()
    }

    /// Says whether the inputs are so few that they were all due to be tried.
    fn tiny(&mut self, description: &Description) -> Result<bool> {
        let space = &description.space;
        let Some(all) = Tiny::new(space).all(WHOLE) else {
            let mut tiny = Tiny::new(space);
            let batches = (0..)
                .map(move |round: u32| tiny.batch(25 << round.min(6)))
                .take_while(|batch| !batch.is_empty());
            self.stage(Stage::Tiny, made_here(batches.flatten()), Some(TINY_ENDS))?;
            if space.shape.is_flat() {
                self.stage(Stage::Edges, made_here(shuffled(edges(space))), Some(EDGES_END))?;
            }
            return Ok(false);
        };
        let planned: Vec<u64> = all.iter().map(|input| fingerprint(input.text())).collect();
        // If the time is too short for all, it is better spent across them than on the first.
        let mut all = all.into_iter();
        let first: Vec<Input> = all.by_ref().take(50).collect();
        self.stage(
            Stage::Whole,
            made_here(first.into_iter().chain(shuffled(all.collect()))),
            Some(1.0),
        )?;
        self.report.is_exhaustive =
            description.unread.is_empty() && planned.iter().all(|own| self.passed.contains(own));
        if !self.report.is_exhaustive {
            self.rename_last(Stage::Whole, Stage::Tiny);
        }
        Ok(true)
    }

    fn generated(&mut self, generator: &Program, share: f64) -> Result<()> {
        let (description, budget) = (self.bench.inputs.description(), self.bench.budget);
        let case = move |seed: u64| {
            let seed = seed.to_string();
            let job = Job { arguments: &[&seed], most_output: LONGEST_OUTPUT, ..Job::reading("") };
            let mut run = generator
                .run(job, &|| budget.check().is_err())
                .map_err(|error| error.at("the generator"))?;
            if run.ending == Ending::Normal && run.output.trim().is_empty() {
                run.ending = Ending::Silent;
            }
            if run.ending != Ending::Normal {
                return Err(Error::Invalid(format!(
                    "the generator {} for the seed {seed}{}; it must print one input",
                    run.ending,
                    run.last_words()
                )));
            }
            let name = format!("the generator's input for the seed {seed}");
            let example = Example { name, input: run.output, output: None, may_run_on: false };
            Case::from_outside(description, example, Lines::Anywhere)
        };
        let mut cases = (1..).map(case);
        self.stage(Stage::Generated, cases.by_ref(), Some(share))?;

        // With nothing to shrink by, a smaller failure can only be another seed's.
        const MORE_SEEDS: usize = 100;
        let mut more = cases.take(MORE_SEEDS);
        while let Some((None, found)) =
            self.failure.take_if(|(input, found)| input.is_none() && !found.verdict().is_limit())
        {
            let is_shorter = |case: &Result<Case>| {
                case.as_ref().map_or(true, |case| case.text().len() < found.input.len())
            };
            let deadline = self.started + self.time;
            let shorter =
                more.by_ref().take_while(|_| Instant::now() < deadline).filter(is_shorter);
            let covered = self.report.covered.len();
            self.stage(Stage::Generated, shorter, None)?;
            self.report.covered.truncate(covered);
            if self.failure.is_none() {
                self.failure = Some((None, found));
                break;
            }
        }
        Ok(())
    }
}
