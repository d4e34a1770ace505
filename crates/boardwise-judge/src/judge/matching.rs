//! Whether an output is right.

use boardwise::{Error, Result, input::quote};

use crate::build::{Job, Program};
use crate::run::Stop;
use crate::{Difference, Ending};

const BLANK: [char; 4] = [' ', '\t', '\r', '\n'];
/// What testlib's checkers exit with when they, or the reference, are at fault.
const CHECKER_FAILED: i32 = 3;

pub enum Rule {
    Lines,
    /// With the error that numbers may have.
    Words(Option<f64>),
    Checker(Box<Program>),
}

/// What is wrong with an output.
pub struct Mismatch {
    pub difference: Option<Difference>,
    pub complaint: Option<String>,
}

impl Rule {
    pub fn mismatch(
        &self,
        input: &str,
        expected: &str,
        got: &str,
        stop: Stop,
    ) -> Result<Option<Mismatch>> {
        let difference = match self {
            Self::Lines => first_different_line(expected, got),
            Self::Words(tolerance) => first_different_word(expected, got, *tolerance),
            Self::Checker(checker) => {
                let Some(complaint) = complaint(checker, input, expected, got, stop)? else {
                    return Ok(None);
                };
                // A checker that is broken rejects everything, and must not make a counterexample.
                if let Some(own) = self::complaint(checker, input, expected, expected, stop)? {
                    return Err(Error::Invalid(format!(
                        "the checker rejects the reference's own output on the input {} (it said {}); mend one of the two",
                        quote(input.trim()),
                        quote(own.lines().last().unwrap_or("nothing"))
                    )));
                }
                return Ok(Some(Mismatch { difference: None, complaint: Some(complaint) }));
            }
        };
        Ok(difference.map(|difference| Mismatch { difference: Some(difference), complaint: None }))
    }
}

/// What the checker says against an output, if it rejects it.
fn complaint(
    checker: &Program,
    input: &str,
    expected: &str,
    got: &str,
    stop: Stop,
) -> Result<Option<String>> {
    let files = [("input.txt", input), ("output.txt", got), ("answer.txt", expected)];
    let job = Job { arguments: &files.map(|(name, _)| name), files: &files, ..Job::reading("") };
    let run = checker.run(job, stop).map_err(|error| error.at("the checker"))?;
    match run.ending {
        Ending::Normal => Ok(None),
        Ending::Status(code) if code != CHECKER_FAILED => {
            Ok(Some((run.output + &run.messages).trim().into()))
        }
        _ => Err(Error::Invalid(format!(
            "the checker {} on the input {}{}; it must exit with 0 to accept, and 1 or 2 to reject",
            run.ending,
            quote(input.trim()),
            run.last_words()
        ))),
    }
}

/// Lines as they are compared: without spaces or CR at their ends, or blank lines at the end.
pub fn lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_end_matches(BLANK).lines().map(|line| line.trim_end_matches(BLANK))
}

/// Where a part of `text` begins, or its end if there is no part.
fn offset(text: &str, part: Option<&str>) -> usize {
    part.map_or(text.len(), |part| part.as_ptr().addr() - text.as_ptr().addr())
}

/// The first two parts that are not alike, where the end of a text is like no part.
fn first_unlike<'a>(
    mut expected: impl Iterator<Item = &'a str>,
    mut got: impl Iterator<Item = &'a str>,
    are_alike: impl Fn(&str, &str) -> bool,
) -> Option<(Option<&'a str>, Option<&'a str>)> {
    loop {
        match (expected.next(), got.next()) {
            (None, None) => return None,
            (Some(one), Some(other)) if are_alike(one, other) => {}
            unlike => return Some(unlike),
        }
    }
}

pub fn first_different_line(expected: &str, got: &str) -> Option<Difference> {
    let (one, other) = first_unlike(lines(expected), lines(got), |one, other| one == other)?;
    let shared = one.zip(other).map_or(0, |(one, other)| {
        let same = one.chars().zip(other.chars()).take_while(|(one, other)| one == other);
        same.map(|(letter, _)| letter.len_utf8()).sum()
    });
    Some(Difference { expected: offset(expected, one) + shared, got: offset(got, other) + shared })
}

pub fn first_different_word(
    expected: &str,
    got: &str,
    tolerance: Option<f64>,
) -> Option<Difference> {
    let number = |word: &str| word.parse::<f64>().ok().filter(|number| number.is_finite());
    let are_alike = |one: &str, other: &str| {
        one == other
            || tolerance.is_some_and(|tolerance| match (number(one), number(other)) {
                // Printed digits are rounded, and so is the tolerance itself.
                (Some(right), Some(own)) => {
                    (right - own).abs() <= tolerance * right.abs().max(1.0) * (1.0 + 1e-9)
                }
                _ => false,
            })
    };
    let (one, other) =
        first_unlike(expected.split_ascii_whitespace(), got.split_ascii_whitespace(), are_alike)?;
    Some(Difference { expected: offset(expected, one), got: offset(got, other) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_forgive_only_their_ends() {
        for got in ["1 2\n3", "1 2\r\n3\r\n", "1 2  \n3 \n\n \n"] {
            assert_eq!(first_different_line("1 2\n3\n", got), None, "{got:?}");
        }
        let wrong = [
            ("", 0),
            ("1  2\n3", 2),
            (" 1 2\n3", 0),
            ("\n1 2\n3", 0),
            ("1 2\n\n3", 4),
            ("1 2\n3\n4", 6),
        ];
        for (got, at) in wrong {
            assert_eq!(
                first_different_line("1 2\n3\n", got).map(|found| found.got),
                Some(at),
                "{got:?}"
            );
        }
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative() {
        let differs = |expected, got| first_different_word(expected, got, Some(1e-6)).is_some();
        assert!(!differs("0 1000000\n", "0.000001\n1000000.9"));
        for (expected, got) in [
            ("0", "0.000002"),
            ("1000000", "1000002"),
            ("1", "nan"),
            ("1e999", "inf"),
            ("1 2", "1"),
        ] {
            assert!(differs(expected, got), "{expected} {got}");
        }
        assert!(first_different_word("1", "1.0", None).is_some());
    }
}
