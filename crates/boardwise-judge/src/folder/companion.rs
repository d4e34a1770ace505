//! The tests in the JSON of Competitive Companion, which cph also keeps in its `.prob` files.

use std::path::Path;
use std::time::Duration;

use boardwise::input::decode_verbatim;
use boardwise_inputs::{Limits, Site};
use serde::Deserialize;

use super::tests::bytes;
use crate::fault::{Fault, Flaw, Result};
use crate::task::{Origin, Test};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Problem {
    tests: Vec<Pair>,
    interactive: Option<bool>,
    url: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In megabytes.
    memory_limit: Option<f64>,
}

#[derive(Deserialize)]
struct Pair {
    input: String,
    output: Option<String>,
}

impl Problem {
    fn limits(&self) -> Limits {
        let has = |site: &Site| {
            let host = if *site == Site::Baekjoon { "acmicpc" } else { site.name() };
            self.url.as_ref().is_some_and(|url| url.starts_with("http") && url.contains(host))
        };
        let sensible = |value: Option<f64>| value.filter(|own| (1.0..=3_600_000.0).contains(own));
        Limits {
            site: Site::ALL.into_iter().find(has),
            time: sensible(self.time_limit).map(|own| Duration::from_millis(own as u64)),
            memory: sensible(self.memory_limit).map(|own| (own as u64) << 20),
            ..Limits::default()
        }
    }
}

pub fn tests(path: &Path) -> Result<(Vec<Test>, Limits)> {
    let text =
        decode_verbatim(&bytes(path)?).map_err(|fault| Fault::Undecodable(path.into(), fault))?;
    let problem: Problem = serde_json::from_str(&text)
        .map_err(|error| Fault::NotTests(path.into(), error.to_string()))?;
    if problem.interactive == Some(true) {
        return Err(Fault::Broken(path.into(), Flaw::Interactive));
    }
    let limits = problem.limits();
    // cph keeps a box that was left empty as an empty string.
    let is_filled = |text: &String| !text.trim().is_empty();
    let pairs = (1..).zip(problem.tests).filter(|(_, pair)| is_filled(&pair.input));
    let test = |(number, Pair { input, output })| Test {
        origin: Origin::Listed(path.into(), number),
        // A test that was typed into a box lacks the line end that a judge's has.
        input: input.lines().flat_map(|line| [line, "\n"]).collect::<String>().into(),
        answer: output.filter(is_filled).map(Into::into),
        may_run_on: false,
    };
    Ok((pairs.map(test).collect(), limits))
}
