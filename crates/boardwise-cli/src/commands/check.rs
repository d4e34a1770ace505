use std::path::{Path, PathBuf};
use std::time::Duration;

use boardwise::{Lang, problems::Problem};
use boardwise_judge::{
    Report, Row, Source, Task, archive, check, is_problem, planned_inputs, problem_in, survey, view,
};

use crate::arguments::parse_time;
use crate::failure::Result;
use crate::judging::{self, Running, case_of, keep_failure};
use crate::output::cases::{Case, save_failure, save_numbered};
use crate::output::{Output, print, print_json};
use crate::places;
use crate::status::{Status, note};

/// Find the smallest input that breaks your solution to a Baekjoon problem, or to a folder's
#[derive(clap::Args)]
#[command(
    mut_arg("show", |flag| flag.hide(true)),
    after_help = "Examples:
  boardwise check 1783 knight.cpp
  boardwise check 1931 meetings.py          (after: boardwise problems --get)
  boardwise check 14945 Main.java --save cases
  boardwise check 16884 game.rb --run 'ruby {}'
  boardwise check my-package                (a table of the package's own solutions)

Your program, and those of a folder, run with your rights. This is not a sandbox."
)]
pub struct Args {
    /// A number in the archive; 1783, 16884 or 14945, which need none; or a folder of
    /// testcase-ac, Kattis or Polygon
    problem: PathBuf,
    /// C, C++, Rust, Java, Kotlin, Go, Python or JavaScript source, or any executable
    /// [default: the folder's own solutions]
    #[arg(value_name = "SOLUTION")]
    solutions: Vec<PathBuf>,
    /// How long to search for each [default: 10s, or every case of a worked problem]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Write the failing inputs there as .in and .out files, and all the cases of a worked problem
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    running: Running,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        judging::require_folder(self.save.as_deref())?;
        let task = self.task()?;
        let mut options = self.running.options();
        options.search_time = self.time;
        options.lang = self.output.lang();
        let files = self.solutions.iter().cloned().map(Some);
        let command = (self.solutions.is_empty() && self.running.has_command()).then_some(None);
        let solutions: Vec<Source> =
            files.chain(command).map(|file| self.running.source(file)).collect();
        if self.output.svg.is_some() && (task.problem().is_none() || solutions.len() > 1) {
            return Err(invalid!(
                "--svg draws the failure of one solution to 1783, 16884 or 14945",
                "--svg는 1783, 16884, 14945번의 풀이 하나를 채점할 때만 쓸 수 있습니다"
            ));
        }
        match (&solutions[..], task.problem()) {
            ([solution], Some(problem)) => {
                self.write_worked(problem, &check(task, solution, &options)?)
            }
            ([solution], None) => {
                let report = check(task, solution, &options)?;
                self.keep(report.failure.iter().map(case_of));
                judging::write(&report, None, self.output.json, self.output.lang())
            }
            _ => {
                let (survey, lang) = (survey(&task, &solutions, &options)?, self.output.lang());
                self.keep(survey.inputs.iter().map(|test| Case {
                    input: &test.input,
                    answer: test.answer.as_ref().map(|own| own.as_slice()),
                }));
                judging::tell_warnings(&survey.warnings, lang);
                if self.output.json {
                    print_json(&view::survey_json(&survey))
                } else {
                    print(&view::survey_text(&survey, lang))
                }?;
                let is_finding = |row: &Row| {
                    if solutions.is_empty() { !row.is_as_expected() } else { row.is_finding() }
                };
                Ok(if survey.rows.iter().any(is_finding) { Status::Finding } else { Status::Done })
            }
        }
    }

    /// A folder that is named by a number is more likely the user's own than a problem's.
    fn task(&self) -> Result<Task> {
        let (path, word) = (&self.problem, self.problem.to_string_lossy());
        match (word.parse::<Problem>(), word.trim().trim_end_matches('번').parse::<u32>()) {
            (Ok(problem), _) => Ok(problem.into()),
            (_, Ok(number)) if !is_problem(path) => match number.to_string().parse::<Problem>() {
                Ok(problem) => Ok(problem.into()),
                Err(_) => Ok(problem_in(&archive::folder_of(&places::archive()?, number)?)?),
            },
            _ if path.is_dir() => Ok(problem_in(path)?),
            _ => Err(invalid!(
                "{word} is no problem's number or folder; give one first, as in 'check 1783 knight.cpp', or search with 'boardwise problems WORD'",
                "{word}: 문제 번호도 폴더도 아닙니다. 'check 1783 knight.cpp'처럼 문제를 먼저 적거나, 'boardwise problems 검색어'로 찾아보세요"
            )),
        }
    }

    fn keep<'a>(&self, cases: impl Iterator<Item = Case<'a>>) {
        if let Some(folder) = &self.save {
            cases.for_each(|case| keep_failure(case, folder, self.output.lang()));
        }
    }

    fn write_worked(&self, problem: Problem, report: &Report) -> Result<Status> {
        let lang = self.output.lang();
        let mut right_answer = None;
        if let Some(failure) = &report.failure {
            let cases = problem.read(&failure.input.to_string())?;
            let case = &cases[failure.differing_line().unwrap_or(0).min(cases.len() - 1)];
            let explanation = problem.explain(case, lang)?;
            self.output.save(explanation.scene())?;
            right_answer = Some(explanation);
        } else if self.output.svg.is_some() {
            note(&say!(
                lang,
                "No input failed, so there is no picture to save.",
                "실패한 입력이 없어 저장할 그림이 없습니다."
            ));
        }
        if let Some(folder) = &self.save {
            save_cases(problem, report, folder, lang)?;
        }
        judging::write(report, right_answer.as_ref(), self.output.json, lang)
    }
}

fn save_cases(problem: Problem, report: &Report, folder: &Path, lang: Lang) -> Result<()> {
    let inputs = planned_inputs(problem);
    let answers = inputs.iter().map(|input| problem.solve(input)).collect::<Result<Vec<_>, _>>()?;
    let pairs = inputs.iter().zip(&answers);
    let cases: Vec<_> = pairs
        .map(|(input, answer)| Case { input: input.as_bytes(), answer: Some(answer.as_bytes()) })
        .collect();
    let prefix = format!("{}-", problem.number());
    save_numbered(&cases, &prefix, folder)?;
    if let Some(failure) = &report.failure {
        save_failure(case_of(failure), &prefix, folder)?;
    }
    let (count, folder) = (cases.len() + usize::from(report.failure.is_some()), folder.display());
    note(&say!(
        lang,
        "Saved {count} cases in {folder}.",
        "{folder}에 케이스 {count}개를 저장했습니다."
    ));
    Ok(())
}
