//! The tests in the JSON of Competitive Companion, which cph also keeps in its `.prob` files.

use std::path::Path;

use boardwise::input::decode_verbatim;
use serde::Deserialize;

use super::tests::bytes;
use crate::fault::{Fault, Flaw, Result};
use crate::task::{Origin, Test};

#[derive(Deserialize)]
struct Problem {
    tests: Vec<Pair>,
    interactive: Option<bool>,
}

#[derive(Deserialize)]
struct Pair {
    input: String,
    output: Option<String>,
}

pub fn tests(path: &Path) -> Result<Vec<Test>> {
    let text =
        decode_verbatim(&bytes(path)?).map_err(|fault| Fault::Undecodable(path.into(), fault))?;
    let problem: Problem = serde_json::from_str(&text)
        .map_err(|error| Fault::NotTests(path.into(), error.to_string()))?;
    if problem.interactive == Some(true) {
        return Err(Fault::Broken(path.into(), Flaw::Interactive));
    }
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
    Ok(pairs.map(test).collect())
}
