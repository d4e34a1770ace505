//! What `check`, `compare` and `table` share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use boardwise::{Budget, Explanation, Lang};
use boardwise_judge::{Options, Report, Site, Source, Verdict, Warning, view};

use crate::arguments::{parse_memory, parse_time};
use crate::failure::Result;
use crate::output::cases::{Case, save_failure};
use crate::output::{self, print, print_json};
use crate::places;
use crate::status::{Status, note, warn};
use crate::work::Threads;

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct Running {
    /// Run the program with this shell command, in which {} is the file
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// Use the limits, stack and flags of baekjoon, codeforces, atcoder or kattis
    /// [default: the statement's or the folder's, or baekjoon]
    #[arg(long, value_parser = parse_site)]
    site: Option<Site>,
    /// CPU seconds for one run, with no allowance for the language
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Megabytes for one run, with no allowance for the language
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
    /// More flags for the C and C++ compilers, such as '-I ../ac-library'
    #[arg(long, value_name = "FLAGS", allow_hyphen_values = true, value_parser = parse_flags)]
    compiler_flags: Option<Flags>,
    /// Start a new process for every run of Python, Java or Kotlin
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print the commands that build and run the program
    #[arg(long)]
    verbose: bool,
}

#[derive(Clone)]
struct Flags(Vec<String>);

fn parse_flags(text: &str) -> Result<Flags> {
    words(text).map(Flags)
}

/// As a shell would split it.
pub fn words(line: &str) -> Result<Vec<String>> {
    boardwise_judge::command_words(line)
        .ok_or_else(|| invalid!("a quote in it is not closed", "따옴표가 닫히지 않았습니다"))
}

fn parse_site(text: &str) -> Result<Site> {
    Site::ALL.into_iter().find(|site| site.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
        invalid!(
            "the sites are {}",
            "사이트는 {} 중에서 골라 주세요",
            Site::ALL.map(Site::name).join(", ")
        )
    })
}

impl Running {
    pub fn has_command(&self) -> bool {
        self.run.is_some()
    }

    pub fn source(&self, file: Option<PathBuf>) -> Source {
        source(file, self.run.as_deref())
    }

    pub fn options(&self) -> Options {
        let mut options = usual_options(self.threads.budget());
        options.time_limit = self.time_limit;
        options.memory_limit = self.memory_limit;
        options.log = self.verbose.then_some(|command| note(&format!("$ {command}")));
        options.site = self.site;
        options.compiler_flags =
            self.compiler_flags.iter().flat_map(|flags| flags.0.clone()).collect();
        options.is_always_fresh = self.fresh;
        options
    }
}

pub fn usual_options(budget: Budget) -> Options {
    let mut options = Options::default();
    options.budget = budget;
    options.cache = places::cache();
    options.archive = places::archive().ok();
    options
}

/// Refuses, before the search and not after it, to save where a file is.
pub fn require_folder(save: Option<&Path>) -> Result<()> {
    match save.filter(|folder| folder.exists() && !folder.is_dir()) {
        Some(folder) => Err(invalid!(
            "{} is not a folder; give --save one",
            "{}: 폴더가 아닙니다. --save에는 폴더를 지정해 주세요",
            folder.display()
        )),
        None => Ok(()),
    }
}

/// The search was long, so its finding is printed even if it cannot be saved.
pub fn keep_failure(case: Case, folder: &Path, lang: Lang) {
    match save_failure(case, "", folder) {
        Ok(path) => {
            note(&say!(lang, "Saved the input as {}.", "입력을 저장했습니다: {}", path.display()))
        }
        Err(failure) => warn(&failure.tell(lang).to_string(), lang),
    }
}

pub fn case_of(failure: &boardwise_judge::Failure) -> Case<'_> {
    Case {
        input: &failure.input,
        answer: failure.expected.as_ref().map(|answer| answer.as_slice()),
    }
}

pub fn source(file: Option<PathBuf>, command: Option<&str>) -> Source {
    match command {
        Some(command) => Source::command(command, file),
        None => Source::file(file.expect("only --run can stand for a file")),
    }
}

pub fn tell_warnings(warnings: &[Warning], lang: Lang) {
    warnings.iter().for_each(|warning| warn(&view::warning(warning, lang), lang));
}

/// Prints a report, with how the right answer to a worked problem comes about.
pub fn write(
    report: &Report,
    right_answer: Option<&Explanation>,
    as_json: bool,
    lang: Lang,
) -> Result<Status> {
    tell_warnings(&report.warnings, lang);
    if as_json {
        print_json(&view::json(report, right_answer))?;
    } else {
        let explanation = right_answer.map(|own| format!("\n{}", output::text(own.scene())));
        print(&(view::text(report, lang) + &explanation.unwrap_or_default()))?;
    }
    Ok(if report.verdict == Verdict::Accepted { Status::Done } else { Status::Finding })
}
