//! Makes a failure plain: as small as can be, with its answer, its cause and its doubts.

use std::time::Duration;

use boardwise_inputs::{Lines, Portrait, Site, Supply};
use bstr::ByteSlice;

use super::Aids;
use super::bench::{Bench, Way};
use super::case::Case;
use super::diagnosis::diagnose;
use super::findings::BYTES_KEPT;
use super::recall::{Last, Recall};
use super::runner::Search;
use super::scaling::{at_full_size, growth, halved, with_pattern};
use super::shrinking::{Effort, MANY_VALUES, Shrunk, shrink};
use super::trial::Trial;
use crate::fault::Result;
use crate::program::{Checked, Checks, Stop, Terms, is_accident, pool};
use crate::report::{
    Activity, Diagnosis, Doubt, Ending, Failure, FaultyLine, Growth, Quirk, Report, Verdict,
};
use crate::task::{Origin, Truth};

/// A failure as it is shown.
struct Plain {
    trial: Trial,
    was_shrunk: bool,
    is_smallest: bool,
    portrait: Option<Portrait>,
}

/// The smallest input that fails; or if that takes a large one, one that can be told in words.
fn plainest(search: &mut Search, recall: &Recall, mut failure: (Case, Trial)) -> Result<Plain> {
    let (bench, verdict) = (search.bench, failure.1.verdict());
    let is_costly = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
    if let Some(supply) = bench.maker().filter(|_| failure.0.count() > MANY_VALUES) {
        let so_far = failure.1.clone();
        let scale = if is_costly { at_full_size } else { halved };
        failure = scale(search, supply, failure).map_err(|fault| so_far.add_to(fault))?;
    }
    let (case, trial) = failure;
    let portrait = case.portrait.clone().filter(|_| case.count() > MANY_VALUES);
    let as_it_is = Plain { trial: trial.clone(), was_shrunk: false, is_smallest: false, portrait };
    let can_be_judged = bench.task.judges_any_answer() || verdict != Verdict::WrongAnswer;
    let has_pattern = as_it_is.portrait.is_some();
    let maker = bench.maker().filter(|_| case.count() > MANY_VALUES && !is_costly);
    let Some((supply, input)) =
        bench.supply().zip(case.input).filter(|_| can_be_judged && !(has_pattern && is_costly))
    else {
        return Ok(as_it_is);
    };
    let effort = match maker {
        Some(_) => Effort::UntilStalled,
        None if recall.has_shrunk(&trial.input) && !bench.task.is_of_ranges() => Effort::Hasty,
        None => Effort::Full,
    };
    let mut shrunk = shrink(search, supply, input, trial, effort)?;
    if let Some(maker) = maker.filter(|_| shrunk.has_stalled) {
        if has_pattern {
            return Ok(as_it_is);
        }
        let so_far = shrunk.trial;
        if let Some(found) =
            with_pattern(search, maker, &so_far).map_err(|own| so_far.add_to(own))?
        {
            return plainest(search, recall, found);
        }
        shrunk = shrink(search, supply, shrunk.input, so_far, Effort::Full)?;
    }
    let Shrunk { trial, is_smallest, .. } = shrunk;
    Ok(Plain { trial, was_shrunk: true, is_smallest, portrait: None })
}

/// `found` is the input that failed first.
fn faulty_line(
    bench: &Bench,
    aids: Aids,
    found: &[u8],
    trial: &Trial,
) -> Result<Option<FaultyLine>> {
    let has_cleared = |last: &Last| last.has_cleared(found) || last.has_cleared(&trial.input);
    let is_cleared = trial.verdict() == Verdict::WrongAnswer
        && aids.recall.last.as_ref().is_some_and(has_cleared);
    // With checks, a large input that is too slow would only be slower.
    let is_slow = trial.verdict() == Verdict::TimeLimit && trial.input.len() > BYTES_KEPT;
    if trial.overflow.is_some() || is_cleared || is_slow {
        return Ok(trial.overflow.as_deref().cloned());
    }
    bench.options.announce(Activity::SeekingFaultyLine);
    let stop = || bench.is_stopped();
    let first_of = |checked: &Checked| -> Result<_> {
        Ok(checked.faulty_lines(&trial.input, bench.options, &stop)?.into_iter().next())
    };
    // That build takes half as long as the one with all checks.
    if aids.recall.last.as_ref().is_some_and(|own| own.checks == Some(Checks::Overflow))
        && let Some(line) = first_of(aids.overflow)?.filter(FaultyLine::is_overflow)
    {
        return Ok(Some(line));
    }
    let mut line = first_of(aids.all)?;
    // The checks make each frame larger, so they can overflow a stack that was enough.
    let has_crashed = matches!(trial.run.ending, Ending::Killed(_) | Ending::OutOfMemory);
    line.take_if(|own| own.fault == FaultyLine::STACK_OVERFLOW && !has_crashed);
    Ok(line)
}

/// For a few numbers there is no pattern, and it is measured with all of them near the top.
fn growth_of(bench: &Bench, trial: &Trial, portrait: Option<&Portrait>) -> Result<Option<Growth>> {
    const FEW_WORDS: usize = 8;
    let is_slow = trial.verdict() == Verdict::TimeLimit && bench.task.problem().is_none();
    let is_few = trial.input.fields_with(char::is_whitespace).nth(FEW_WORDS).is_none();
    match (bench.maker().filter(|_| is_slow), portrait) {
        (Some(supply), Some(portrait)) => growth(bench, supply, portrait.recipe),
        (Some(supply), None) if is_few => growth(bench, supply, supply.recipes()[1]),
        _ => Ok(None),
    }
}

/// A brute force was seldom written with the limits in mind.
fn overflow_of_reference(bench: &Bench, trial: &Trial) -> Result<Option<Doubt>> {
    let is_suspect = trial.verdict() == Verdict::WrongAnswer
        && trial.input.len() > BYTES_KEPT
        && bench.task.package.is_none();
    let Some(Truth::Reference(source)) = bench.task.truth.as_ref().filter(|_| is_suspect) else {
        return Ok(None);
    };
    let terms = Terms::of_solution(bench.task.limits, bench.options).for_helper();
    let checked = Checked::new(Some(source), terms, Checks::Overflow);
    let found = checked.faulty_lines(&trial.input, bench.options, &|| bench.is_stopped())?;
    Ok(found.into_iter().next().map(Doubt::ReferenceOverflows))
}

pub fn report_failure(mut search: Search, aids: Aids, case: Case, trial: Trial) -> Result<Report> {
    let (bench, origin) = (search.bench, case.origin());
    let is_valid =
        case.test.as_ref().filter(|test| test.answer.is_some()).map(|test| test.input.clone());
    let found = trial.input.clone();
    let given = case.test.as_ref().map(|test| test.input.clone());
    let Plain { mut trial, was_shrunk, is_smallest, portrait } =
        plainest(&mut search, aids.recall, (case, trial))?;
    let so_far = trial.clone();
    let keep_failure = |fault| so_far.add_to(fault);
    add_answer(&search, &mut trial).map_err(keep_failure)?;
    let is_unsteady = trial.run.is_unsteady || is_unsteady(bench, &trial).map_err(keep_failure)?;
    let faulty_line = faulty_line(bench, aids, &found, &trial).map_err(keep_failure)?;
    let growth = growth_of(bench, &trial, portrait.as_ref()).map_err(keep_failure)?;
    let is_too_deep =
        faulty_line.as_ref().is_some_and(|own| own.fault == FaultyLine::STACK_OVERFLOW);
    let diagnosis = match is_too_deep {
        true => Some(Diagnosis::TooDeep { runtime: None, is_cached: false }),
        false => diagnose(bench, &search.findings.evidence, &trial).map_err(keep_failure)?,
    };

    let mut doubts = doubts_of_machine(bench, &trial, diagnosis.as_ref());
    doubts.extend(overflow_of_reference(bench, &trial).map_err(keep_failure)?);
    let is_only_different = trial.difference.is_some() && trial.verdict() == Verdict::WrongAnswer;
    let mut trees = Vec::new();
    if let Some(description) = bench.task.description()
        && let Ok(input) = description.parse(&trial.input.to_str_lossy(), Lines::Anywhere)
    {
        let is_given = is_valid.is_some_and(|valid| valid == trial.input);
        doubts.extend(
            description
                .doubts(&input, is_given, is_only_different)
                .into_iter()
                .map(Doubt::Sentence),
        );
        trees = description.trees(&input);
    }
    if bench.task.ledger().is_none() {
        doubts.retain(|doubt| !matches!(doubt, Doubt::Sentence(_)));
        doubts.extend(
            bench
                .task
                .unchecked_answers()
                .filter(|_| is_only_different)
                .cloned()
                .map(Doubt::Sentence),
        );
    }
    if let Some(package) = &bench.task.package {
        let is_made = given.is_none_or(|given| given != trial.input);
        doubts
            .extend((package.lacks_checker && is_only_different).then_some(Doubt::MissingChecker));
        doubts.extend((package.lacks_validator && is_made).then_some(Doubt::MissingValidator));
    }
    let report = search.findings.report;
    Ok(Report {
        verdict: trial.verdict(),
        diagnosis,
        could_use_pypy: bench.solution.is_cpython() && report.site != Site::Baekjoon,
        failure: Some(Failure {
            input: trial.input,
            expected: trial.expected,
            got: trial.run.output,
            difference: trial.difference,
            complaint: trial.complaint,
            is_smallest: is_smallest && !is_unsteady,
            was_shrunk,
            origin: if portrait.is_some() { Origin::Made } else { origin },
            is_unsteady,
            doubts,
            faulty_line,
            trees,
            portrait,
            growth,
        }),
        ending: trial.run.ending,
        messages: trial.run.messages,
        is_exhaustive: false,
        ..report
    })
}

/// A failure that was found without the reference is still to be saved with its answer.
fn add_answer(search: &Search, trial: &mut Trial) -> Result<()> {
    const PATIENCE: Duration = Duration::from_secs(2);
    let bench = search.bench;
    if let (Some(reference), None) = (&bench.cast.reference, &trial.expected) {
        let way =
            Way { reference_patience: Some(search.patience().max(PATIENCE)), ..Way::default() };
        let run = bench.ask(reference, &trial.input, way, &|| bench.is_stopped())?;
        trial.expected = (run.ending == Ending::Normal).then_some(run.output);
    }
    Ok(())
}

/// Whether the solution does something else when it is run again. The reference must not.
fn is_unsteady(bench: &Bench, trial: &Trial) -> Result<bool> {
    const RUNS: usize = 2;
    const QUICK: Duration = Duration::from_millis(300);
    let is_long = matches!(trial.verdict(), Verdict::TimeLimit | Verdict::OutputLimit);
    if is_long || trial.overflow.is_some() || trial.run.usage.time > QUICK {
        return Ok(false);
    }
    let asks_reference =
        trial.difference.is_some() && trial.reference_time.is_some_and(|time| time < QUICK);
    let both = |_: &usize, stop: Stop| {
        if asks_reference {
            bench.require_steady_reference(trial, stop)?;
        }
        bench.repeat(trial, stop)
    };
    let mut differs = false;
    pool::in_order(0..RUNS, bench.budget, both, |_, again| {
        differs |= match trial.verdict() {
            // Near the limit, a few pages decide.
            Verdict::MemoryLimit => {
                again.passes() && again.run.usage.memory < bench.solution.limits().memory / 4
            }
            verdict => {
                again.verdict() != verdict
                    || again.run.ending == Ending::Normal && !again.run.is_like(&trial.run)
            }
        };
        Ok(true)
    })?;
    Ok(differs)
}

fn doubts_of_machine(bench: &Bench, trial: &Trial, diagnosis: Option<&Diagnosis>) -> Vec<Doubt> {
    let may_be_stack = trial.run.is_too_deep()
        || matches!(&trial.run.ending, Ending::Killed(signal) if signal.contains("SEGV"));
    let is_untried = trial.complaint.is_some()
        && trial.expected.is_none()
        && bench.cast.checker.as_ref().is_some_and(|checker| !checker.has_accepted());
    // Below this many bytes, even slow streams take a small part of any limit.
    let is_mostly_text = trial.input.len() + trial.run.output.len() > 2 << 20;
    let may_be_streams = trial.verdict() == Verdict::TimeLimit
        && is_mostly_text
        && bench.solution.has_slow_streams();
    let doubts = [
        (Doubt::Quirk(Quirk::SlowStreams), may_be_streams),
        (Doubt::LowStack, may_be_stack && bench.solution.has_low_stack()),
        (Doubt::MissingLibrary, matches!(diagnosis, Some(Diagnosis::NeedsLibrary(_)))),
        (Doubt::OnlyOverflow, trial.overflow.is_some()),
        (Doubt::UntriedChecker, is_untried),
        (Doubt::CheckerThrew, trial.complaint.as_deref().is_some_and(is_accident)),
    ];
    let mut programs = [&bench.solution].into_iter().chain(&bench.cast.reference);
    let quirk = programs.find_map(|own| own.quirk());
    doubts
        .into_iter()
        .filter_map(|(doubt, holds)| holds.then_some(doubt))
        .chain(quirk.map(Doubt::Quirk))
        .collect()
}
