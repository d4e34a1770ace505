//! A judge's report, for programs. Its words are English whatever the locale.

use boardwise::{Explanation, Lang};
use boardwise_judge::{Report, Usage, Verdict, around};
use serde_json::{Value, json};

use super::{Setting, description, words};

pub fn report(report: &Report, setting: &Setting) -> Value {
    let usage =
        |usage: Usage| json!({ "seconds": usage.time.as_secs_f64(), "bytes": usage.memory });
    let mut json = json!({ "verdict": report.verdict.name() });
    if let Some(failure) = &report.failure {
        let (in_expected, in_got) = failure.difference.map_or((0, 0), |at| (at.expected, at.got));
        let failing = report.small.iter().filter(|(_, verdict)| *verdict != Verdict::Accepted);
        let diagnosis = report
            .diagnosis
            .as_ref()
            .map(|own| words::diagnosis(own, setting.problem, Lang::English));
        json["input"] = json!(failure.input);
        json["expected"] = json!(failure.expected.as_ref().map(|text| around(text, in_expected)));
        json["got"] = json!(around(&failure.got, in_got));
        json["differing_line"] = json!(failure.differing_line().map(|line| line + 1));
        json["checker_said"] = json!(failure.complaint);
        json["faulty_line"] =
            json!(failure.faulty_line.as_ref().map(|own| words::faulty_line(own, Lang::English)));
        json["is_smallest"] = json!(failure.is_smallest);
        json["is_in_doubt"] = json!(setting.is_in_doubt(report.verdict));
        json["diagnosis"] = json!(diagnosis);
        json["small_failures"] =
            failing.map(|(input, _)| input.iter().map(i64::to_string).collect::<Value>()).collect();
        json["explanation"] = json!(setting.right_answer.map(Explanation::to_json));
    }
    match report.verdict {
        Verdict::Accepted => {
            json["certainty"] = json!(if report.is_exhaustive { "exhaustive" } else { "guess" });
            json["peak"] = usage(report.peak);
        }
        _ => {
            json["stderr"] = json!(around(
                &report.messages,
                report.failure.as_ref().map_or(0, |_| report.messages.len())
            ))
        }
    }
    if report.verdict != Verdict::CompileError {
        let covered = report
            .covered
            .iter()
            .map(|own| json!({ "group": own.stage.to_string(), "inputs": own.inputs }));
        json["covered"] = covered.collect();
        json["limits"] = usage(report.limits);
    }
    json["warnings"] = json!(*super::warnings());
    if setting.problem.is_none() {
        json["unread"] = description::texts(setting.unread());
        json["skipped"] = json!(report.skipped);
        json["too_slow"] = json!(report.too_slow);
        json["tolerance"] = json!(setting.tolerance);
        json["several_answers"] = json!(setting.unchecked_answers().map(|sentence| &sentence.text));
    }
    json
}
