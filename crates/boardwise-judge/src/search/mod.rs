//! Searches for a failing input, then shrinks and diagnoses it.

mod bench;
mod case;
mod cast;
mod conclusion;
mod diagnosis;
mod drawing;
mod explaining;
mod findings;
mod hunt;
mod making;
mod matching;
mod mistakes;
mod overflow;
mod pace;
mod plan;
mod recall;
mod runner;
mod scaling;
mod shrinking;
mod stages;
mod survey;
mod trial;
mod vetting;

use boardwise::problems::Problem;

use crate::fault::{Fault, Result};
use crate::options::Options;
use crate::program::{Checked, Checks, Program, Terms, missing_library, pool};
use crate::report::{Diagnosis, Report, Stage, Verdict};
use crate::source::Source;
use crate::task::Task;
use bench::Bench;
use case::Case;
use cast::Cast;
pub use making::{Wanted, valid_inputs};
use matching::Rule;
pub use matching::lines;
use recall::{Last, Recall};
use runner::Search;
pub use survey::survey;
use vetting::Witness;

/// Judges a solution to a [`Task`], or to a worked problem.
///
/// # Errors
/// When a program cannot be read or started; when a test or a generated input does not fit the
/// description; when the reference, the generator or the checker fails before the solution does;
/// when too little could be compared for a pass; and when the work is cancelled.
pub fn check(task: impl Into<Task>, solution: &Source, options: &Options) -> Result<Report> {
    let task = task.into();
    let recall = Recall::of(solution, options);
    let terms = Terms::of_solution(task.limits, options);
    let [overflow, all] =
        [Checks::Overflow, Checks::All].map(|own| Checked::new(Some(solution), terms, own));
    let aids = Aids { recall: &recall, overflow: &overflow, all: &all };
    let work = || build_and_judge(task, solution, aids, options);
    // What the checks found before an edit is mostly there after it.
    let report = match recall.last.as_ref().and_then(|own| own.checks) {
        Some(Checks::Overflow) => overflow.ahead_of(options, work),
        Some(Checks::All) => all.ahead_of(options, work),
        None => work(),
    }?;
    if report.verdict != Verdict::CompileError {
        recall.keep(&report);
    }
    Ok(report)
}

/// What helps to find a failure sooner, and to explain it.
#[derive(Clone, Copy)]
struct Aids<'a> {
    recall: &'a Recall,
    /// The solution's builds with each kind of checks.
    overflow: &'a Checked,
    all: &'a Checked,
}

fn build_and_judge(
    mut task: Task,
    solution: &Source,
    aids: Aids,
    options: &Options,
) -> Result<Report> {
    if let Some(test) = task.tests.first()
        && task.description().is_none()
        && task.validators.is_empty()
        && !task.judges_any_answer()
        && task.tests.iter().all(|own| own.answer.is_none())
    {
        return Err(Fault::NoAnswers(test.origin.clone()));
    }
    let terms = Terms::of_solution(task.limits, options);
    let folder = task.package.as_ref().map(|package| package.folder.clone());
    let blame = |fault: Fault| match folder {
        Some(folder) if fault.is_of_helpers() => Fault::OfFolder(folder, fault.into()),
        _ => fault,
    };
    // A test that misfits is refused before anything is built.
    if let Some(description) = task.description().filter(|_| task.validators.is_empty()) {
        task.tests
            .iter()
            .try_for_each(|test| Case::given(Some(description), test.clone()).map(drop))?;
    }
    // The first failures of ranges are drawn as a map, which needs them all.
    let (last, rule) =
        (aids.recall.last.as_ref().filter(|_| !task.is_of_ranges()), Rule::of(&task));
    let build = || match last {
        Some(last) => last.build(solution, terms, &rule, options),
        None => Program::build(solution, terms, options),
    };
    let (built, cast) = pool::both(build, || {
        let cast = Cast::build(&mut task, terms, options)?;
        let witness = Witness::new(&task, solution, terms);
        // There will most likely be a failure to confirm, and the solution is still being built.
        if last.is_some_and(Last::was_wrong_answer) {
            witness.program(options);
        }
        Ok((cast, witness))
    });
    let mut report = Report::new(Task::default(), terms.site);
    match cast.and_then(|cast| Ok((cast, built?))) {
        Ok(((cast, witness), Ok(program))) => {
            let bench = Bench::new(&task, cast, witness, program, aids.overflow, options);
            report = judge(&bench, aids, last, report).map_err(blame)?;
        }
        Ok((_, Err(complaints))) => {
            report.verdict = Verdict::CompileError;
            report.diagnosis = missing_library(&complaints).map(Diagnosis::NeedsLibrary);
            report.messages = complaints;
        }
        Err(fault) => return Err(blame(fault)),
    }
    Ok(Report { task, ..report })
}

fn judge(bench: &Bench, aids: Aids, last: Option<&Last>, report: Report) -> Result<Report> {
    let task = bench.task;
    if bench.maker().is_none()
        && task.generators.is_empty()
        && task.tests.is_empty()
        && task.package.as_ref().is_none_or(|own| own.scripts.is_empty())
    {
        return Err(Fault::CannotMake);
    }
    let mut search = Search::new(bench, report, bench.options.search_time);
    search.take_step(stages::given(bench))?;
    bench.cast.learn_from_tests(bench.task);
    last.map(|own| own.retry(&mut search)).transpose()?;
    if !search.is_over() {
        let steps = search.off_the_clock(|| stages::steps(bench));
        let are_few = steps.iter().any(|step| step.stage == Stage::Whole);
        steps.into_iter().try_for_each(|step| search.take_step(step))?;
        if let Some(supply) = bench.maker().filter(|_| task.problem().is_none()) {
            bench.overflows.learn(&search.findings.evidence);
            hunt::hunt(&mut search, supply)?;
            (!are_few)
                .then(|| search.take_step(stages::more(bench, supply, 1, 1.0)))
                .transpose()?;
        }
    }
    let mut report = conclusion::conclude(search, aids)?;
    report.warnings.splice(..0, bench.warnings());
    Ok(report)
}

/// Every input that [`check`] plans for a worked problem, in its order.
pub fn planned_inputs(problem: Problem) -> Vec<String> {
    let task = Task::from(problem);
    let plan = plan::of_problem(problem, task.description().expect("a worked problem has ranges"));
    plan.into_iter().flat_map(|(_, inputs)| inputs).map(|input| input.into_text()).collect()
}
