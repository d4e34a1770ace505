use std::path::{Path, PathBuf};
use std::time::Duration;

use boardwise::Lang;
use boardwise::input::parse_range;
use boardwise_judge::{Call, Description, Inputs, Matching, Source, Task, Truth, check};

use crate::arguments::parse_time;
use crate::failure::{At, Result};
use crate::input;
use crate::judging::{self, Running};
use crate::language::Language;
use crate::status::{Status, warn};

/// With `--multitest`. Few problems allow fewer.
const MOST_CASES: u64 = 100;

/// Find the smallest input on which a solution differs from your brute force
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boardwise compare fast.cpp brute.py --input problem.md
  boardwise compare fast.cpp brute.py 1..7 1..15
  boardwise compare fast.cpp slow.cpp --generator 'gen.cpp 8 {seed}' --for 1m
  boardwise compare fast.cpp slow.cpp --validator validator.cpp
  boardwise compare build.py --input problem.md --checker check.py

The file for --input is a whole statement, or a few lines like these:
  N K
  A_1 ... A_N
  1 <= K <= N <= 2*10^5
  -10^9 <= A_i <= 10^9

The programs run with your rights. This is not a sandbox.")]
pub struct Args {
    /// The program to test: source code or an executable
    #[arg(allow_hyphen_values = true)]
    solution: PathBuf,
    /// The program to trust; without one, samples, crashes, limits and a checker still judge
    #[arg(allow_hyphen_values = true)]
    reference: Option<PathBuf>,
    /// A..B for each number on the input's one line
    #[arg(value_name = "RANGE", conflicts_with = "input")]
    ranges: Vec<String>,
    /// The problem's statement, or its input format and constraints
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Try only inputs that this accepts; one that uses testlib makes them too
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,
    /// Put a count of test cases above lines made from the ranges
    #[arg(long, conflicts_with = "input")]
    multitest: bool,
    /// How long to search [default: 10s]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Run these first: a folder of .in files with their .ans or .out files, or a file from
    /// Competitive Companion (.json) or cph (.prob)
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// Also try what this prints, given a seed as its last argument or in place of {seed}
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<PathBuf>,
    /// Judge outputs with this, as testlib does (input, output, answer; exit 0 accepts) or Kattis
    #[arg(long, value_name = "PROGRAM", conflicts_with = "tolerance")]
    checker: Option<PathBuf>,
    /// Allow numbers this absolute or relative error [default: the statement's]
    #[arg(long, value_name = "E", value_parser = parse_tolerance)]
    tolerance: Option<f64>,
    /// Write the failing input there, and its answer
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    language: Language,
    #[command(flatten)]
    running: Running,
    /// Like --run, for the reference
    #[arg(long, value_name = "COMMAND", help_heading = "Running")]
    run_reference: Option<String>,
}

fn parse_tolerance(text: &str) -> Result<f64> {
    let error = text.trim().parse::<f64>().ok().filter(|error| error.is_finite() && *error >= 0.0);
    error.ok_or_else(|| {
        invalid!("give an error such as 1e-6 or 0.001", "1e-6이나 0.001처럼 오차를 적어 주세요")
    })
}

impl Args {
    pub fn run(self) -> Result<Status> {
        judging::require_folder(self.save.as_deref())?;
        let lang = self.language.chosen();
        let task = self.task(lang)?;
        let has_several =
            task.description().is_some_and(|own| own.ledger.several_answers().is_some());
        if self.json && has_several && self.checker.is_none() {
            let advice = say!(
                lang,
                "the statement allows several answers; judge them with --checker",
                "정답이 여러 개일 수 있는 문제입니다. --checker로 판정하세요"
            );
            warn(&advice, lang);
        }
        let mut options = self.running.options();
        options.search_time = self.time;
        options.lang = lang;
        let report = check(task, &self.running.source(Some(self.solution)), &options)?;

        if let (Some(failure), Some(folder)) = (&report.failure, &self.save) {
            judging::keep_failure(judging::case_of(failure), folder, lang);
        }
        judging::write(&report, None, self.json, lang)
    }

    /// The reference and the ranges. A second word that is no file may be a range.
    fn reference_and_ranges(&self) -> (Option<PathBuf>, Vec<&str>) {
        let ranges = self.ranges.iter().map(String::as_str);
        let second = self.reference.as_deref().filter(|path| !path.exists()).and_then(Path::to_str);
        let is_range = |word: &&str| {
            word.trim_start_matches([' ', '-']).starts_with(|first: char| first.is_ascii_digit())
                && (parse_range(word).is_ok() || word.contains(".."))
        };
        match second.filter(is_range) {
            Some(first) => (None, [first].into_iter().chain(ranges).collect()),
            None => (self.reference.clone(), ranges.collect()),
        }
    }

    fn task(&self, lang: Lang) -> Result<Task> {
        let (reference, ranges) = self.reference_and_ranges();
        let mut task = Task::new(self.inputs(&ranges, lang)?);
        if let Some(folder) = &self.tests {
            task.add_tests(folder)?;
        }
        let has_reference = reference.is_some() || self.run_reference.is_some();
        task.truth = has_reference
            .then(|| Truth::Reference(judging::source(reference, self.run_reference.as_deref())));
        task.generators.extend(self.generator.as_deref().map(generator).transpose()?);
        task.validators.extend(self.validator.as_ref().map(|path| Source::file(path).into()));
        task.matching = match (&self.checker, self.tolerance) {
            (Some(checker), _) => Matching::Checker(Source::file(checker).into()),
            (None, Some(error)) => Matching::Tolerance(error),
            (None, None) => Matching::AsStated,
        };
        Ok(task)
    }

    fn inputs(&self, ranges: &[&str], lang: Lang) -> Result<Inputs> {
        match (&self.input, ranges) {
            (Some(path), []) => {
                let what = say!(lang, "the statement", "문제 지문");
                let source = input::Source::new(Some(path)).waiting_for(&what, lang);
                source.parse(Description::read).map(Inputs::Described)
            }
            (Some(_), _) => Err(invalid!(
                "give ranges or --input, and not both",
                "범위와 --input은 함께 쓸 수 없습니다"
            )),
            (None, [])
                if self.multitest
                    || [&self.generator, &self.tests, &self.validator]
                        .iter()
                        .all(|own| own.is_none()) =>
            {
                Err(invalid!(
                    "say what the input is: a range for each number, as in 1..7 1..15, or --input FILE, --validator PROGRAM or --generator PROGRAM",
                    "입력이 무엇인지 알려 주세요. 1..7 1..15처럼 수마다 범위를 적거나, --input FILE, --validator PROGRAM, --generator PROGRAM 중 하나를 지정합니다"
                ))
            }
            (None, []) => Ok(Inputs::Unknown),
            (None, _) => {
                let ranges: Vec<_> =
                    ranges.iter().map(|text| parse_range(text)).collect::<Result<_, _>>()?;
                Ok(Inputs::Ranges(Description::of_ranges(
                    &ranges,
                    self.multitest.then_some(MOST_CASES),
                )?))
            }
        }
    }
}

/// A file; a file and its arguments; or else a shell command. The seed comes last unless it has a place.
fn generator(given: &Path) -> Result<Call> {
    let seed = || vec![Call::SEED.to_owned()];
    let Some(line) = given.to_str().filter(|line| !given.exists() && line.trim().contains(' '))
    else {
        return Ok(Call { source: Source::file(given), arguments: seed() });
    };
    let mut line = line.replace("{}", Call::SEED);
    if !line.contains(Call::SEED) {
        line = format!("{line} {}", Call::SEED);
    }
    let mut words = judging::words(&line).at("--generator")?;
    Ok(match words.first().filter(|first| Path::new(first).is_file()) {
        Some(_) => Call { source: Source::file(words.remove(0)), arguments: words },
        // There is no shell to put the seed in its place.
        None if cfg!(windows) && !words.is_empty() => Call {
            source: Source::command(format!("\"{}\"", words.remove(0)), None),
            arguments: words,
        },
        None => Call {
            source: Source::command(line.replace(Call::SEED, "$0"), None),
            arguments: seed(),
        },
    })
}
