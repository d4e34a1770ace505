//! What `check`, `compare`, `inputs` and `table` share.

/// Formats one of two texts, so that a sentence and its translation stay side by side.
macro_rules! say {
    ($lang:expr, $english:literal, $korean:literal $(,)?) => {
        match $lang {
            boardwise::Lang::Korean => format!($korean),
            _ => format!($english),
        }
    };
}

pub mod description;
mod json;
mod map;
mod report;
mod tree;
mod words;

use std::path::PathBuf;
use std::time::Duration;

use boardwise::{Explanation, Lang, problems::Problem};
use boardwise_judge::{Description, Options, Report, Source, Verdict};

use crate::arguments::{parse_memory, parse_time};
use crate::output::{print, print_json};
use crate::status::{Status, note};
use crate::work::Threads;

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// Run the program with this shell command, in which {} is the file
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// CPU seconds for one run, with no allowance for the language
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Megabytes for one run, with no allowance for the language
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
    #[command(flatten)]
    threads: Threads,
    /// Print the commands that build and run the program
    #[arg(long)]
    verbose: bool,
}

impl Running {
    pub fn source(&self, file: Option<PathBuf>) -> Source {
        source(file, self.run.as_deref())
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.time_limit = self.time_limit;
        options.memory_limit = self.memory_limit;
        options.budget = self.threads.budget();
        options.log = self.verbose.then_some(|command| note(&format!("$ {command}")));
        options
    }
}

pub fn source(file: Option<PathBuf>, command: Option<&str>) -> Source {
    match command {
        Some(command) => Source::command(command, file),
        None => Source::file(file.unwrap_or_default()),
    }
}

/// What a report is about, besides what the judge found.
#[derive(Default)]
pub struct Setting<'a> {
    pub problem: Option<Problem>,
    pub right_answer: Option<&'a Explanation>,
    /// Only if it came from `--input`.
    pub description: Option<&'a Description>,
    pub has_checker: bool,
    pub tolerance: Option<f64>,
}

impl Setting<'_> {
    pub fn write(&self, report: &Report, as_json: bool, lang: Lang) -> anyhow::Result<Status> {
        if as_json {
            print_json(&json::report(report, self))?;
        } else {
            print(&report::text(report, self, lang))?;
        }
        Ok(if report.verdict == Verdict::Accepted { Status::Done } else { Status::Finding })
    }

    /// The sentence that allows several answers, unless a checker deals with that.
    fn unchecked_answers(&self) -> Option<&boardwise_judge::Sentence> {
        self.description?.several_answers.as_ref().filter(|_| !self.has_checker)
    }

    fn unread(&self) -> &[boardwise_judge::Sentence] {
        self.description.map_or(&[], |description| &description.unread)
    }

    /// Whether a failure with this verdict may be no fault of the solution's.
    fn is_in_doubt(&self, verdict: Verdict) -> bool {
        !self.unread().is_empty()
            || verdict == Verdict::WrongAnswer && self.unchecked_answers().is_some()
    }
}
