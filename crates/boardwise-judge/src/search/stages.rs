//! The steps of a search, as data: which inputs each gets, what is looked for, and for how long.

use boardwise_inputs::{Input, Supply, fingerprint, shuffled};

use super::bench::Bench;
use super::case::Case;
use super::plan::{self, Plan, WHOLE};
use crate::fault::Result;
use crate::report::Stage;
use crate::task::{Call, Inputs, Origin, Script, Test};

pub type Cases<'a> = Box<dyn Iterator<Item = Result<Case>> + Send + 'a>;

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// The first input that fails.
    Mismatch,
    /// All the inputs that fail, to be drawn.
    Map,
    /// Likewise among large inputs, where a crash or a limit counts without the reference.
    Endurance,
}

/// How much of its inputs a step gets through.
#[derive(Clone, Copy)]
pub struct Share {
    /// The part of the search's time by which it ends.
    pub ends_by: f64,
    /// The inputs that it judges however late it is.
    pub least: usize,
    /// The inputs that it draws however late it is, and judges if they are the longest yet.
    pub climb: usize,
}

pub const fn share(ends_by: f64, least: usize) -> Share {
    Share { ends_by, least, climb: 0 }
}

const TINY: Share = share(0.15, 16);
const EDGES: Share = share(0.3, 24);
pub const GENERATOR: Share = share(0.42, 16);
/// By the end of its climb, lists are a thousand long.
const GROWING: Share = Share { climb: 96, ..share(0.55, 16) };
/// What a validator makes comes before the generators, which would have to be built.
const TINY_BY_VALIDATOR: Share = share(0.06, 16);
const GROWING_BY_VALIDATOR: Share = Share { ends_by: 0.42, ..GROWING };
const LATE_GENERATOR: Share = share(0.55, 32);
/// Where there are few inputs, first in order and then across them all.
const WHOLE_IN_ORDER: Share = share(0.5, 16);
const WHOLE_ACROSS: Share = share(1.0, 24);

pub struct Step<'a> {
    pub stage: Stage,
    pub goal: Goal,
    pub cases: Cases<'a>,
    /// `None` for all of them.
    pub share: Option<Share>,
    /// The inputs that must have passed for the stage to bear its name, if that says "every".
    pub promised: Vec<u64>,
    /// The generators that it runs.
    pub needs: Vec<&'a Call>,
}

impl<'a> Step<'a> {
    pub fn new(
        stage: Stage,
        share: Option<Share>,
        cases: impl Iterator<Item = Result<Case>> + Send + 'a,
    ) -> Self {
        Self {
            stage,
            goal: Goal::Mismatch,
            cases: Box::new(cases),
            share,
            promised: Vec::new(),
            needs: Vec::new(),
        }
    }

    fn made(
        stage: Stage,
        share: Option<Share>,
        inputs: impl IntoIterator<Item = Input, IntoIter: Send + 'a>,
    ) -> Self {
        Self::new(stage, share, inputs.into_iter().map(|input| Ok(Case::made(input))))
    }
}

pub fn given<'a>(bench: &'a Bench) -> Step<'a> {
    let cases = bench.task.tests.iter().map(|test| Case::given(bench.supply(), test.clone()));
    Step::new(Stage::Given, None, cases)
}

/// Those between the given tests and the hunt among large inputs.
pub fn steps<'a>(bench: &'a Bench) -> Vec<Step<'a>> {
    let (task, runs_backwards) = (bench.task, bench.cast.runs_backwards(bench.task));
    // A time that the user has set bounds the planned inputs of ranges too.
    let is_hurried = bench.options.search_time.is_some();
    let supply = bench.maker();
    let mut steps = match (&task.inputs, task.problem(), supply) {
        (Inputs::Ranges(ranges), Some(problem), _) => {
            return planned(plan::of_problem(problem, ranges), is_hurried);
        }
        (Inputs::Ranges(ranges), None, _) => planned(plan::of_ranges(ranges), is_hurried),
        (_, _, Some(supply)) => tiny(supply, if runs_backwards { TINY_BY_VALIDATOR } else { TINY }),
        (_, _, None) => Vec::new(),
    };
    let Some(supply) = supply else {
        return vec![scripted(bench), generated(bench, 1, Share { ends_by: 1.0, ..GENERATOR })];
    };
    let is_whole = steps.iter().any(|step| step.stage == Stage::Whole);
    let growing = |share| {
        if is_whole {
            Step::made(Stage::Growing, None, [])
        } else {
            growing(bench, supply, 0, share)
        }
    };
    if runs_backwards {
        let ends_by = if task.generators.is_empty() {
            LATE_GENERATOR.ends_by
        } else {
            GROWING_BY_VALIDATOR.ends_by
        };
        steps.extend([
            growing(Share { ends_by, ..GROWING_BY_VALIDATOR }),
            scripted(bench),
            generated(bench, 1, LATE_GENERATOR),
        ]);
    } else {
        steps.extend([generated(bench, 1, GENERATOR), growing(GROWING)]);
    }
    steps
}

fn growing<'a>(bench: &'a Bench, supply: &'a dyn Supply, seed: u64, share: Share) -> Step<'a> {
    let inputs = supply.growing(seed, Box::new(|count| bench.pace.lock().allows_count(count)));
    Step::made(Stage::Growing, Some(share), inputs)
}

/// For time that the hunt leaves.
pub fn more<'a>(bench: &'a Bench, supply: &'a dyn Supply, seed: u64, ends_by: f64) -> Step<'a> {
    growing(bench, supply, seed, share(ends_by, 0))
}

/// A folder's tests that a program prints.
fn scripted<'a>(bench: &'a Bench) -> Step<'a> {
    let scripts = bench.task.package.iter().flat_map(|package| &package.scripts);
    let case = |Script { call, answer }: &Script| {
        let command = [call.source.name()].into_iter().chain(call.arguments.clone());
        let origin = Origin::Script(command.collect::<Vec<_>>().join(" "));
        let input = bench.cast.generators.input(call, 0, &|| bench.is_stopped()).transpose()?;
        Some(input.and_then(|input| {
            Case::given(
                bench.supply(),
                Test { origin, input, answer: answer.clone(), may_run_on: false },
            )
        }))
    };
    Step {
        needs: scripts.clone().map(|script| &script.call).collect(),
        ..Step::new(Stage::Given, None, scripts.filter_map(case))
    }
}

/// Each generator in turn, with each seed from `first`.
pub fn generated<'a>(bench: &'a Bench, first: u64, share: Share) -> Step<'a> {
    let (calls, generators) = (&bench.task.generators, &bench.cast.generators);
    let seeds = (first..).take_while(|_| calls.iter().any(|call| generators.is_fit(call)));
    let case = |(seed, call): (u64, &Call)| {
        let input = generators.input(call, seed, &|| bench.is_stopped()).transpose()?;
        Some(input.and_then(|input| {
            Case::generated(bench.supply(), Origin::Seed(call.source.name(), seed), input)
        }))
    };
    let cases =
        seeds.flat_map(move |seed| calls.iter().map(move |call| (seed, call))).filter_map(case);
    Step { needs: calls.iter().collect(), ..Step::new(Stage::Generated, Some(share), cases) }
}

fn promise(inputs: &[Input]) -> Vec<u64> {
    inputs.iter().map(|input| fingerprint(input.text())).collect()
}

/// If the time is too short for all, it is better spent across them than on the first.
fn across(mut inputs: Vec<Input>) -> impl Iterator<Item = Input> + Send {
    inputs.pop().into_iter().chain(shuffled(inputs))
}

fn planned<'a>(plan: Plan, is_hurried: bool) -> Vec<Step<'a>> {
    let mut steps = Vec::new();
    for (stage, inputs) in plan {
        if !stage.is_small() {
            steps.push(match is_hurried {
                true => Step::made(stage, Some(EDGES), across(inputs)),
                false => Step::made(stage, None, inputs),
            });
            continue;
        }
        let again = (is_hurried && stage == Stage::Whole).then(|| Step {
            promised: promise(&inputs),
            ..Step::made(stage, Some(WHOLE_ACROSS), across(inputs.clone()))
        });
        let share = is_hurried.then_some(if stage == Stage::Whole { WHOLE_IN_ORDER } else { TINY });
        steps.push(Step {
            goal: Goal::Map,
            promised: promise(&inputs),
            ..Step::made(stage, share, inputs)
        });
        steps.extend(again);
    }
    steps
}

fn tiny(supply: &dyn Supply, share: Share) -> Vec<Step<'_>> {
    const IN_ORDER: usize = 50;
    if let Some(all) = supply.all(WHOLE) {
        let first = all[..all.len().min(IN_ORDER)].to_vec();
        let promised = promise(&all);
        return vec![
            Step {
                promised: promised.clone(),
                ..Step::made(Stage::Whole, Some(WHOLE_IN_ORDER), first)
            },
            Step { promised, ..Step::made(Stage::Whole, Some(WHOLE_ACROSS), across(all)) },
        ];
    }
    vec![
        Step::made(Stage::Tiny, Some(share), supply.tiny()),
        Step::made(Stage::Edges, Some(EDGES), shuffled(supply.edges())),
    ]
}
