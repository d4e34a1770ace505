//! From the end of a search to its report: a pass must be earned, and a failure made plain.

use std::time::{Duration, Instant};

use super::Aids;
use super::case::Case;
use super::explaining::report_failure;
use super::findings::BYTES_KEPT;
use super::runner::Search;
use super::stages::{GENERATOR, Step, generated};
use super::trial::Trial;
use crate::fault::{Fault, Flaw, Result};
use crate::program::{Stop, pool};
use crate::report::{Report, Stage, Warning};
use crate::task::Origin;

pub fn conclude(mut search: Search, aids: Aids) -> Result<Report> {
    if search.findings.failure.is_none() {
        try_other_hash_seeds(&mut search)?;
    }
    if search.findings.failure.is_none() {
        require_evidence(&search)?;
    }
    search.findings.report.warnings.extend(search.findings.dispute.take().map(Warning::PassedOver));
    search.findings.settle_names(search.bench.task);
    match search.findings.failure.take() {
        Some(failure) => {
            let (case, trial) = try_more_seeds(&mut search, failure)?;
            report_failure(search, aids, case, trial)
        }
        None => Ok(search.findings.report),
    }
}

/// The warm runs of Python share one hash seed, and a judge gives each run its own.
fn try_other_hash_seeds(search: &mut Search) -> Result<()> {
    const RUNS: usize = 24;
    /// A slower program would keep its user waiting.
    const QUICK: Duration = Duration::from_millis(400);
    let bench = search.bench;
    let is_fit = |trial: &&Trial| {
        let longest = trial.expected.iter().chain([&trial.input]).map(|text| text.len()).max();
        trial.run.is_warm
            && trial.is_checked
            && trial.run.usage.time < QUICK
            && longest < Some(BYTES_KEPT)
    };
    let is_of_ours = |trial: &&Trial| {
        bench.task.tests.iter().all(|test| !test.may_run_on || test.input != trial.input)
    };
    let fit: Vec<&Trial> =
        search.findings.evidence.iter().filter(is_fit).filter(is_of_ours).collect();
    if fit.is_empty() || !bench.solution.may_heed_hash_seed() {
        return Ok(());
    }
    let again = |earlier: &&Trial, stop: Stop| bench.repeat(earlier, stop);
    let mut found = None;
    let spread = (1..=RUNS).map(|turn| fit[(turn * fit.len()).div_ceil(RUNS) - 1]);
    pool::in_order(spread, bench.budget, again, |_, trial| {
        found = Some(trial).filter(|trial| trial.fails() && !trial.verdict().is_limit());
        Ok(found.is_none())
    })?;
    if let Some(trial) = found {
        search.findings.failure =
            Some((Case::again(bench.supply(), trial.input.clone())?, trial.unsteady()));
    }
    Ok(())
}

fn require_evidence(search: &Search) -> Result<()> {
    let bench = search.bench;
    search.findings.require_agreement()?;
    search.findings.require_valid_inputs()?;
    if let Some(package) = bench
        .task
        .package
        .as_ref()
        .filter(|_| search.findings.report.compared == 0 && bench.cast.reference.is_none())
    {
        return Err(Fault::Broken(package.folder.clone(), Flaw::NoAnswers));
    }
    if bench.cast.reference.is_some() {
        search.findings.require_evidence()?;
    }
    let Some(checker) = &bench.cast.checker else { return Ok(()) };
    // On one input, any output may be right.
    const PROBES: usize = 3;
    let is_whole = |trial: &&Trial| {
        trial.is_checked && trial.input.len() < BYTES_KEPT && trial.run.output.len() < BYTES_KEPT
    };
    let probes: Vec<&Trial> =
        search.findings.evidence.iter().rev().filter(is_whole).take(PROBES).collect();
    for trial in &probes {
        let answer = trial.expected.as_ref().map(|answer| answer.as_slice());
        if !checker
            .accepts_anything(&trial.input, answer, &trial.run.output, &|| bench.is_stopped())?
        {
            return Ok(());
        }
    }
    if probes.is_empty() {
        Ok(())
    } else {
        Err(Fault::CheckerAcceptsAll { has_reference: bench.cast.reference.is_some() })
    }
}

/// With nothing to shrink by, a smaller failure can only be another seed's.
fn try_more_seeds(search: &mut Search, mut best: (Case, Trial)) -> Result<(Case, Trial)> {
    const MORE_SEEDS: usize = 100;
    let bench = search.bench;
    let (Origin::Seed(_, seed), None) = (best.0.origin(), &best.0.input) else { return Ok(best) };
    let mut more = generated(bench, seed + 1, GENERATOR).cases.take(MORE_SEEDS);
    let (deadline, report) = (search.deadline(1.0), search.findings.report.clone());
    while !best.1.verdict().is_limit() {
        let length = best.1.input.len();
        let is_shorter =
            |case: &Result<Case>| case.as_ref().map_or(true, |case| case.bytes().len() < length);
        let shorter = more.by_ref().take_while(|_| Instant::now() < deadline).filter(is_shorter);
        search
            .take_step(Step::new(Stage::Generated, None, shorter))
            .map_err(|fault| best.1.add_to(fault))?;
        let Some(found) = search.findings.failure.take() else { break };
        best = found;
    }
    search.findings.report = report;
    Ok(best)
}
