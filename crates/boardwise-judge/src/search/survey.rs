//! Several solutions at once, each also tried on the inputs that fail the others.

use super::bench::{Bench, Way};
use super::cast::Cast;
use super::check;
use super::vetting::Witness;
use crate::fault::{Fault, Result};
use crate::options::Options;
use crate::program::{Checked, Checks, Program, Terms};
use crate::report::{Report, Row, Survey, Verdict, Warning};
use crate::source::Source;
use crate::task::{Expectation, Origin, Submission, Task, Test, Truth};

/// Judges each of the solutions; or if there are none, each of those in the task's folder.
///
/// # Errors
/// As for [`check`], except that a folder's own solution which cannot be built is passed over.
pub fn survey(task: &Task, solutions: &[Source], options: &Options) -> Result<Survey> {
    let own = task.package.as_ref().map_or(&[][..], |package| &package.submissions);
    let submissions = if solutions.is_empty() {
        own.to_vec()
    } else {
        solutions.iter().map(|source| submission(source, own)).collect()
    };
    let mut survey = Survey { rows: Vec::new(), inputs: Vec::new(), warnings: Vec::new() };
    for submission in submissions {
        let skipped = |cause: Fault| Warning::Skipped {
            file: submission.source.name(),
            cause: Some(cause.into()),
        };
        let warnings = match check(task.clone(), &submission.source, options) {
            Err(fault @ Fault::NoTool { .. }) if solutions.is_empty() => vec![skipped(fault)],
            Ok(report) if solutions.is_empty() && report.verdict == Verdict::CompileError => {
                vec![skipped(Fault::DoesNotCompile { said: report.messages, needs: None })]
            }
            report => survey.add(submission, report?),
        };
        let new: Vec<Warning> =
            warnings.into_iter().filter(|own| !survey.warnings.contains(own)).collect();
        survey.warnings.extend(new);
    }
    if survey.rows.is_empty() {
        return Err(Fault::NoSolutions);
    }
    for row in &mut survey.rows {
        row.verdicts = verdicts(task, row, &survey.inputs, options)?;
    }
    Ok(survey)
}

/// With its author's expectation, if it is one of the folder's.
fn submission(source: &Source, own: &[Submission]) -> Submission {
    let known = own.iter().find(|known| known.source.is_same_as(source));
    Submission {
        source: source.clone(),
        expectation: known.map_or(Expectation::Anything, |known| known.expectation),
    }
}

impl Survey {
    fn add(&mut self, submission: Submission, mut report: Report) -> Vec<Warning> {
        // Each report would otherwise hold a copy of them all.
        report.task.tests = Vec::new();
        let failure = report
            .failure
            .as_ref()
            .filter(|own| self.inputs.iter().all(|known| known.input != own.input));
        self.inputs.extend(failure.map(|own| Test {
            origin: Origin::Made,
            input: own.input.clone(),
            answer: own.expected.clone(),
            may_run_on: false,
        }));
        let warnings = report.warnings.clone();
        self.rows.push(Row { submission, report, verdicts: Vec::new() });
        warnings
    }
}

/// Where a solution that had passed fails on another's input, that becomes its report.
fn verdicts(
    task: &Task,
    row: &mut Row,
    inputs: &[Test],
    options: &Options,
) -> Result<Vec<Verdict>> {
    let mut known = Task {
        limits: task.limits,
        matching: task.matching.clone(),
        inputs: task.inputs.clone(),
        ..Task::default()
    };
    known.truth = task.problem().map(Truth::Worked);
    known.package = task.package.clone();
    let terms = Terms::of_solution(task.limits, options);
    let solution = (!inputs.is_empty())
        .then(|| Program::build(&row.submission.source, terms, options))
        .transpose()?;
    let Some(Ok(solution)) = solution else { return Ok(vec![Verdict::CompileError; inputs.len()]) };
    let cast = Cast::build(&mut known, terms, options)?;
    let checked = Checked::new(Some(&row.submission.source), terms, Checks::Overflow);
    let witness = Witness::new(&known, &row.submission.source, terms);
    let bench = Bench::new(&known, cast, witness, solution, &checked, options);
    let verdict = |test: &Test| match &row.report.failure {
        Some(own) if own.input == test.input => Ok(row.report.verdict),
        _ => bench
            .attempt(&test.input, Some(test), Way::default(), &|| bench.is_stopped())
            .map(|trial| trial.verdict()),
    };
    let verdicts: Vec<Verdict> = inputs.iter().map(verdict).collect::<Result<_>>()?;

    let failing = inputs.iter().zip(&verdicts).filter(|(_, own)| **own != Verdict::Accepted);
    let tests: Vec<Test> = failing.map(|(test, _)| test.clone()).collect();
    if row.report.verdict == Verdict::Accepted && !tests.is_empty() {
        row.report = check(Task { tests, ..task.clone() }, &row.submission.source, options)?;
    }
    Ok(verdicts)
}
