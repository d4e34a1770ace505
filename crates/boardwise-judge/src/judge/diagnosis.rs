//! Names the cause of a failure, when every run bears it out.

use std::collections::HashSet;

use boardwise::Result;

use super::matching::first_different_line;
use super::mistakes;
use super::trial::{Bench, Trial, Truth};
use crate::build::Job;
use crate::{Diagnosis, Ending, Verdict};

/// Fewer runs than this, or fewer different answers, show nothing.
const ENOUGH: usize = 5;

/// `evidence` is the runs that were judged, in order, and `smallest` the one to be reported.
pub fn diagnose(bench: &Bench, evidence: &[Trial], smallest: &Trial) -> Result<Option<Diagnosis>> {
    if let Some(name) = file_it_reads(bench, evidence, smallest)? {
        return Ok(Some(Diagnosis::ReadsFile(name.into())));
    }
    let known_mistake = || match bench.truth {
        Truth::Problem(problem) => mistakes::recognise(problem, evidence).map(Diagnosis::Known),
        Truth::Reference(_) => None,
    };
    Ok(match smallest.verdict() {
        Verdict::WrongAnswer => {
            constant_output(evidence).or_else(|| extra_text(evidence)).or_else(known_mistake)
        }
        Verdict::TimeLimit | Verdict::MemoryLimit => right_but_costly(bench, evidence, smallest),
        _ => None,
    })
}

/// A file named in the source counts if the program says that it is missing, or does
/// better once it is there.
fn file_it_reads<'a>(
    bench: &'a Bench,
    evidence: &[Trial],
    smallest: &Trial,
) -> Result<Option<&'a str>> {
    let literals = bench.solution.source.split(['"', '\'', '`']);
    let looks_like_file = |text: &&str| {
        let ending = text.rsplit_once('.').map_or(*text, |(_, ending)| ending);
        text.len() < 200
            && !text.contains('\n')
            && ["txt", "in", "inp", "dat", "input"].contains(&ending)
    };
    let complaint = &smallest.run.messages;
    let is_missing = ["No such file", "no such file", "FileNotFound", "NoSuchFile"]
        .iter()
        .any(|sign| complaint.contains(sign));
    for name in literals.filter(looks_like_file).take(4) {
        let base = name.rsplit(['/', '\\']).next().unwrap_or(name);
        if is_missing && complaint.contains(base) {
            return Ok(Some(name));
        }
        if name.trim_start_matches("./") == base && !smallest.verdict().is_limit() {
            // Several inputs, as a program that read nothing prints whatever was in memory.
            let failing: Vec<&Trial> =
                evidence.iter().filter(|trial| trial.fails()).take(ENOUGH).collect();
            let mut mended = 0;
            for trial in &failing {
                let job = Job { files: &[(base, &trial.input)], ..Job::reading(&trial.input) };
                let run = bench.solution.run(job, &|| bench.budget.check().is_err())?;
                let is_right =
                    |expected: &String| first_different_line(expected, &run.output).is_none();
                mended += usize::from(
                    run.ending == Ending::Normal && trial.expected.as_ref().is_some_and(is_right),
                );
            }
            if 2 * mended > failing.len() {
                return Ok(Some(name));
            }
        }
    }
    Ok(None)
}

fn constant_output(evidence: &[Trial]) -> Option<Diagnosis> {
    let output = &evidence.first()?.run.output;
    let answers: HashSet<&String> =
        evidence.iter().filter_map(|trial| trial.expected.as_ref()).collect();
    let is_constant = evidence
        .iter()
        .all(|trial| trial.run.output == *output && trial.run.ending == Ending::Normal);
    let count = evidence.len();
    let is_mostly_wrong = 2 * evidence.iter().filter(|trial| trial.fails()).count() > count;
    match output.trim() {
        _ if !is_constant || !is_mostly_wrong || count < ENOUGH => None,
        "" => Some(Diagnosis::PrintsNothing(count)),
        // A program that reads its input can well give one answer where there are only a few.
        _ => (answers.len() >= ENOUGH).then_some(Diagnosis::IgnoresInput(count)),
    }
}

fn extra_text(evidence: &[Trial]) -> Option<Diagnosis> {
    fn words(text: &str) -> Vec<&str> {
        text.split(|character: char| character.is_whitespace() || ":=>".contains(character))
            .filter(|word| !word.is_empty())
            .collect()
    }
    let failing: Vec<(Vec<&str>, Vec<&str>)> = evidence
        .iter()
        .filter(|trial| trial.fails())
        .filter_map(|trial| Some((words(trial.expected.as_ref()?), words(&trial.run.output))))
        .collect();
    let all = |holds: fn(&[&str], &[&str]) -> bool| {
        failing.iter().all(|(expected, got)| got.len() > expected.len() && holds(expected, got))
    };
    let surrounded = all(|expected, got| got.ends_with(expected))
        || all(|expected, got| got.starts_with(expected))
        || all(|expected, got| got.iter().filter(|word| expected.contains(word)).eq(expected));
    // One lucky match is no evidence.
    let answers: HashSet<_> = failing.iter().map(|(expected, _)| expected).collect();
    // Where outputs are lists, a longer one that holds the right one is an ordinary wrong answer.
    let is_always = evidence.iter().all(Trial::fails);
    let has_prose = |(expected, got): &(Vec<&str>, Vec<&str>)| {
        got.iter().any(|word| {
            word.contains(char::is_alphabetic)
                && !answers.iter().any(|answer| answer.contains(word))
        }) && !expected.is_empty()
    };
    (surrounded && answers.len() > 1 && (is_always || failing.iter().all(has_prose)))
        .then_some(Diagnosis::ExtraText)
}

fn right_but_costly(bench: &Bench, evidence: &[Trial], smallest: &Trial) -> Option<Diagnosis> {
    let right = evidence.iter().filter(|trial| !trial.fails());
    let is_only_costly = evidence.iter().all(|trial| !trial.fails() || trial.verdict().is_limit());
    // A hang among small inputs is a bug, and not slowness: the cost must be seen to climb.
    let limits = bench.solution.limits;
    let least_memory = right.clone().map(|trial| trial.run.usage.memory).min()?;
    let is_slow = smallest.verdict() == Verdict::TimeLimit;
    let climbs = right.clone().map(|trial| trial.run.usage).any(|used| match is_slow {
        true => used.time > limits.time / 20,
        false => used.memory - least_memory > limits.memory / 25,
    });
    let diagnosis = if is_slow { Diagnosis::TooSlow } else { Diagnosis::TooLarge };
    (is_only_costly && climbs && right.count() >= ENOUGH).then_some(diagnosis)
}
