mod certificate;
mod resume;

use std::path::PathBuf;
use std::time::Duration;

use boardwise::Budget;
use boardwise::game::{Game, Question, Solver};
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::arguments::{parse_memory, parse_time};
use crate::failure::Result;
use crate::hints::Hinted;
use crate::output::table::Listing;
use crate::output::{self, Output, file};
use crate::position::Position;
use crate::sizes::Sizes;
use crate::status::Status;
use crate::work::Threads;

/// Who wins at placing pieces that do not attack each other
#[derive(clap::Args)]
#[command(after_help = "Prints first or second, where first is whoever moves next.
A range A..B in place of a size gives a table.

Examples:
  boardwise game 8 8 --show
  boardwise game 10 10 --piece queen --nimber
  boardwise game 5 6 --piece king --placed a1,c3 --best
  boardwise game 3 1..40 --piece king --nimber --time-limit 1m
  boardwise game 9 9 --piece king --nimber --resume king.save --certificate king.proof
  boardwise game --verify king.proof")]
pub struct Args {
    #[command(flatten)]
    position: Position,
    /// Print the nimber (the Sprague-Grundy value)
    #[arg(long, group = "question")]
    nimber: bool,
    /// Print a winning move, or none
    #[arg(long, group = "question")]
    best: bool,
    /// List the moves that differ up to symmetry, to search each with --placed
    #[arg(long, group = "question", conflicts_with_all = ["show", "svg"])]
    openings: bool,
    /// Write a proof of the nimber, which is searched for whatever the question
    #[arg(long, value_name = "FILE", conflicts_with = "openings", value_parser = PathBufValueParser::new().try_map(certificate::destination))]
    certificate: Option<PathBuf>,
    /// Check such a proof, and print the nimber that it proves
    #[arg(long, value_name = "FILE", conflicts_with_all = ["Position", "question", "certificate", "resume", "svg"])]
    verify: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Search")]
    threads: Threads,
    /// The most memory for the table, in megabytes or such as 8G; a full table only slows the search
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = parse_memory)]
    memory: u64,
    /// Stop after this long, in seconds or such as 5m, and say what is known
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    /// Save the search here when it is stopped and every five minutes, and carry on from what is there
    #[arg(long, value_name = "FILE", conflicts_with = "openings", value_parser = PathBufValueParser::new().try_map(file::named))]
    resume: Option<PathBuf>,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    output: Output,
}

#[derive(serde::Serialize)]
struct Openings {
    openings: Vec<String>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        if let Some(path) = &self.verify {
            return certificate::verify(path, &self.budget(), &self.output);
        }
        let sizes = self.position.sizes(self.output.lang())?;
        let budget = self.budget();
        match sizes {
            Sizes::Many(sizes) => {
                self.refuse_flags_for_one_board()?;
                sizes.tabulate(&self.output, self.listing, &budget, |size| {
                    let game = self.position.game(size.into())?;
                    let outcome = Solver::new(budget.clone()).solve(&game, self.question());
                    let outcome = outcome.map_err(Hinted::hinted)?;
                    Ok((outcome.answer(self.question()), outcome.certainty()))
                })?;
            }
            Sizes::One(board) if self.openings => {
                self.list_openings(&self.position.game(board)?)?
            }
            Sizes::One(board) => self.answer(&self.position.game(board)?, budget)?,
        }
        Ok(Status::Done)
    }

    fn question(&self) -> Question {
        match (self.nimber, self.best) {
            (true, _) => Question::Nimber,
            (_, true) => Question::Best,
            _ => Question::Winner,
        }
    }

    fn budget(&self) -> Budget {
        let budget = self.threads.budget().with_memory(self.memory);
        self.time_limit.map_or(budget.clone(), |time| budget.with_time(time))
    }

    fn refuse_flags_for_one_board(&self) -> Result<()> {
        let flags = [
            ("--openings", self.openings),
            ("--resume", self.resume.is_some()),
            ("--certificate", self.certificate.is_some()),
        ];
        match flags.into_iter().find(|&(_, is_given)| is_given) {
            Some((flag, _)) => Err(invalid!(
                "{flag} is for one board; give sizes instead of ranges",
                "{flag} 옵션은 판 하나에만 쓸 수 있습니다. 범위 대신 크기를 적어 주세요"
            )),
            None => Ok(()),
        }
    }

    fn refuse_shared_file(&self) -> Result<()> {
        let paths = [&self.resume, &self.certificate, &self.output.svg].into_iter().flatten();
        let targets: Vec<PathBuf> = paths.filter_map(|path| file::target(path).ok()).collect();
        if (1..targets.len()).any(|later| targets[..later].contains(&targets[later])) {
            return Err(invalid!(
                "--resume, --certificate and --svg each need a file of their own",
                "--resume, --certificate, --svg에는 서로 다른 파일을 지정해야 합니다"
            ));
        }
        Ok(())
    }

    fn answer(&self, game: &Game, budget: Budget) -> Result<()> {
        self.refuse_shared_file()?;
        let mut solver = Solver::new(budget);
        let _lock = match &self.resume {
            Some(path) => Some(resume::attach(&mut solver, game, path, self.output.lang())?),
            None => None,
        };
        if let Some(path) = &self.certificate {
            certificate::write(&mut solver, game, path)?;
        }
        let question = self.question();
        if self.output.is_bare() {
            let outcome = solver.solve(game, question).map_err(Hinted::hinted)?;
            output::print(&format!("{}\n", outcome.answer(question)))
        } else {
            let survey = solver.survey(game, question).map_err(Hinted::hinted)?;
            self.output.explain(&survey.explain(self.output.lang()))
        }
    }

    fn list_openings(&self, game: &Game) -> Result<()> {
        let names: Vec<String> = game.openings()?.iter().map(ToString::to_string).collect();
        match self.output.json {
            true => output::print_json(&Openings { openings: names }),
            false => output::print(&names.iter().flat_map(|name| [name, "\n"]).collect::<String>()),
        }
    }
}
