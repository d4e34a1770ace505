//! A judge's report, for programs. Its words are English whatever the locale.

use boardwise::{Certainty, Explanation, Lang};
use boardwise_inputs::view::{portrait, texts};
use serde::Serialize;

use super::excerpt::{around, shown, shown_at};
use super::{diagnoses, words};
use crate::report::{Failure, Report, Usage, Verdict};

/// A report, for programs.
#[derive(Serialize)]
pub struct Json<'a> {
    verdict: &'static str,
    site: &'static str,
    #[serde(flatten)]
    counterexample: Option<Counterexample<'a>>,
    #[serde(flatten)]
    ending: Ending,
    /// Absent when nothing ran.
    #[serde(flatten)]
    effort: Option<Effort>,
    diagnosis: Option<String>,
    warnings: Vec<String>,
    /// Only for `compare`.
    #[serde(flatten)]
    caveats: Option<Caveats<'a>>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: String,
    origin: String,
    expected: Option<String>,
    got: String,
    differing_line: Option<usize>,
    checker_said: Option<&'a str>,
    faulty_line: Option<String>,
    pattern: Option<String>,
    growth: Option<Growth>,
    is_smallest: bool,
    is_in_doubt: bool,
    is_deterministic: bool,
    small_failures: Vec<Vec<String>>,
    explanation: Option<serde_json::Value>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Ending {
    Accepted {
        certainty: &'static str,
        peak: Resources,
        slowest: Option<Slowest>,
        bounds: Vec<Bound>,
    },
    Failed {
        stderr: String,
    },
}

#[derive(Serialize)]
struct Growth {
    factor: f64,
    seconds_at_limits: Option<f64>,
}

#[derive(Serialize)]
struct Slowest {
    pattern: String,
    seconds: f64,
}

/// Its numbers are strings, as they may be beyond what a double holds.
#[derive(Serialize)]
struct Bound {
    name: String,
    reached: String,
    most: String,
}

#[derive(Serialize)]
struct Effort {
    covered: Vec<Group>,
    compared: usize,
    limits: Resources,
}

#[derive(Serialize)]
struct Group {
    group: String,
    inputs: usize,
}

#[derive(Serialize)]
struct Resources {
    seconds: f64,
    bytes: u64,
}

#[derive(Serialize)]
struct Caveats<'a> {
    unread: Vec<&'a str>,
    assumed: Vec<&'a str>,
    reading: Option<String>,
    skipped: usize,
    too_slow: usize,
    tolerance: Option<f64>,
    several_answers: Option<&'a str>,
}

impl From<Usage> for Resources {
    fn from(usage: Usage) -> Self {
        Self { seconds: usage.time.as_secs_f64(), bytes: usage.memory }
    }
}

/// A report as JSON, with how the right answer to a worked problem comes about.
pub fn json<'a>(report: &'a Report, right_answer: Option<&Explanation>) -> Json<'a> {
    let groups =
        report.covered.iter().map(|own| Group { group: own.stage.to_string(), inputs: own.inputs });
    let effort = Effort {
        covered: groups.collect(),
        compared: report.compared,
        limits: report.limits.into(),
    };
    let (task, lang) = (&report.task, Lang::English);
    let ledger = task.ledger();
    Json {
        verdict: report.verdict.name(),
        site: report.site.name(),
        counterexample: report
            .failure
            .as_ref()
            .map(|failure| counterexample(failure, report, right_answer)),
        ending: ending(report),
        effort: (report.verdict != Verdict::CompileError).then_some(effort),
        diagnosis: report
            .diagnosis
            .as_ref()
            .map(|own| diagnoses::diagnosis(own, task.problem(), lang)),
        warnings: report.warnings.iter().map(|own| words::warning(own, lang)).collect(),
        caveats: task.problem().is_none().then(|| Caveats {
            unread: texts(ledger.into_iter().flat_map(|own| own.unread())),
            assumed: texts(ledger.into_iter().flat_map(|own| own.assumed())),
            reading: report.reading_in_doubt(),
            skipped: report.skipped,
            too_slow: report.too_slow,
            tolerance: task.tolerance().map(|own| own.greater()),
            several_answers: texts(task.unchecked_answers()).pop(),
        }),
    }
}

fn counterexample<'a>(
    failure: &'a Failure,
    report: &Report,
    right_answer: Option<&Explanation>,
) -> Counterexample<'a> {
    let (in_expected, in_got) = failure.difference.map_or((0, 0), |at| (at.expected, at.got));
    let near = |bytes: &[u8], offset| {
        let (text, offset) = shown_at(bytes, offset);
        around(&text, offset)
    };
    let failing = report.small.iter().filter(|(_, verdict)| *verdict != Verdict::Accepted);
    Counterexample {
        input: shown(&failure.input),
        origin: words::origin(&failure.origin, Lang::English),
        expected: failure.expected.as_ref().map(|text| near(text, in_expected)),
        got: near(&failure.got, in_got),
        differing_line: failure.differing_line().map(|line| line + 1),
        checker_said: failure.complaint.as_deref(),
        faulty_line: failure.faulty_line.as_ref().map(|own| words::faulty_line(own, Lang::English)),
        pattern: failure.portrait.as_ref().map(|own| portrait(own, Lang::English)),
        growth: failure.growth.as_ref().map(|own| Growth {
            factor: own.factor,
            seconds_at_limits: own.at_limits.map(|time| time.as_secs_f64()),
        }),
        is_smallest: failure.is_smallest,
        is_in_doubt: !failure.doubts.is_empty(),
        is_deterministic: !failure.is_unsteady,
        small_failures: failing
            .map(|(input, _)| input.iter().map(i64::to_string).collect())
            .collect(),
        explanation: right_answer.map(Explanation::to_json),
    }
}

fn ending(report: &Report) -> Ending {
    if report.verdict == Verdict::Accepted {
        let certainty = if report.is_exhaustive { Certainty::Exhaustive } else { Certainty::Guess };
        let slowest = report.slowest.as_ref().map(|(own, used)| Slowest {
            pattern: portrait(own, Lang::English),
            seconds: used.time.as_secs_f64(),
        });
        let bounds = report.bounds.iter().map(|own| Bound {
            name: own.name.clone(),
            reached: own.reached.to_string(),
            most: own.most.to_string(),
        });
        let (certainty, peak, bounds) = (certainty.name(), report.peak.into(), bounds.collect());
        return Ending::Accepted { certainty, peak, slowest, bounds };
    }
    // A compiler's first words matter most, and a program's last.
    let focus = if report.failure.is_some() { report.messages.len() } else { 0 };
    Ending::Failed { stderr: around(&report.messages, focus) }
}
