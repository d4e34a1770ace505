//! A judge's report, for programs. Its words are English whatever the locale.

use boardwise::{Certainty, Explanation, Lang};
use boardwise_judge::{Failure, Report, Usage, Verdict, around};
use serde::Serialize;

use super::{Setting, description, words};

#[derive(Serialize)]
pub struct Json<'a> {
    verdict: &'static str,
    #[serde(flatten)]
    counterexample: Option<Counterexample<'a>>,
    #[serde(flatten)]
    ending: Ending,
    /// Absent when nothing ran.
    #[serde(flatten)]
    effort: Option<Effort>,
    warnings: Vec<String>,
    /// Only for `compare`.
    #[serde(flatten)]
    caveats: Option<Caveats<'a>>,
}

#[derive(Serialize)]
struct Counterexample<'a> {
    input: &'a str,
    expected: Option<String>,
    got: String,
    differing_line: Option<usize>,
    checker_said: Option<&'a str>,
    faulty_line: Option<String>,
    is_smallest: bool,
    is_in_doubt: bool,
    diagnosis: Option<String>,
    small_failures: Vec<Vec<String>>,
    explanation: Option<serde_json::Value>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Ending {
    Accepted { certainty: &'static str, peak: Resources },
    Failed { stderr: String },
}

#[derive(Serialize)]
struct Effort {
    covered: Vec<Group>,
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

pub fn report<'a>(report: &'a Report, setting: &'a Setting) -> Json<'a> {
    let groups =
        report.covered.iter().map(|own| Group { group: own.stage.to_string(), inputs: own.inputs });
    let effort = Effort { covered: groups.collect(), limits: report.limits.into() };
    Json {
        verdict: report.verdict.name(),
        counterexample: report
            .failure
            .as_ref()
            .map(|failure| counterexample(failure, report, setting)),
        ending: ending(report),
        effort: (report.verdict != Verdict::CompileError).then_some(effort),
        warnings: super::warnings().clone(),
        caveats: setting.problem.is_none().then(|| Caveats {
            unread: description::texts(setting.unread()),
            skipped: report.skipped,
            too_slow: report.too_slow,
            tolerance: setting.tolerance,
            several_answers: setting.unchecked_answers().map(|sentence| sentence.text.as_str()),
        }),
    }
}

fn counterexample<'a>(
    failure: &'a Failure,
    report: &Report,
    setting: &Setting,
) -> Counterexample<'a> {
    let (in_expected, in_got) = failure.difference.map_or((0, 0), |at| (at.expected, at.got));
    let failing = report.small.iter().filter(|(_, verdict)| *verdict != Verdict::Accepted);
    Counterexample {
        input: &failure.input,
        expected: failure.expected.as_ref().map(|text| around(text, in_expected)),
        got: around(&failure.got, in_got),
        differing_line: failure.differing_line().map(|line| line + 1),
        checker_said: failure.complaint.as_deref(),
        faulty_line: failure.faulty_line.as_ref().map(|own| words::faulty_line(own, Lang::English)),
        is_smallest: failure.is_smallest,
        is_in_doubt: setting.is_in_doubt(report.verdict),
        diagnosis: report
            .diagnosis
            .as_ref()
            .map(|own| words::diagnosis(own, setting.problem, Lang::English)),
        small_failures: failing
            .map(|(input, _)| input.iter().map(i64::to_string).collect())
            .collect(),
        explanation: setting.right_answer.map(Explanation::to_json),
    }
}

fn ending(report: &Report) -> Ending {
    if report.verdict == Verdict::Accepted {
        let certainty = if report.is_exhaustive { Certainty::Exhaustive } else { Certainty::Guess };
        return Ending::Accepted { certainty: certainty.name(), peak: report.peak.into() };
    }
    // A compiler's first words matter most, and a program's last.
    let focus = if report.failure.is_some() { report.messages.len() } else { 0 };
    Ending::Failed { stderr: around(&report.messages, focus) }
}
