use std::time::Duration;

use anyhow::{Result, bail};
use boardwise::game::{Game, Question, Solver};

use crate::arguments::{parse_memory, parse_time};
use crate::hints::Hinted;
use crate::output::{self, Output};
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
  boardwise game 3 1..40 --piece king --nimber --time-limit 1m")]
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
    #[command(flatten, next_help_heading = "Search")]
    threads: Threads,
    /// The most memory for the table, in megabytes or such as 8G; a full table only slows the search
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = parse_memory)]
    memory: u64,
    /// Stop after this long, in seconds or such as 5m, and say what is known
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    output: Output,
}

#[derive(serde::Serialize)]
struct Openings {
    openings: Vec<String>,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let question = match (self.nimber, self.best) {
            (true, _) => Question::Nimber,
            (_, true) => Question::Best,
            _ => Question::Winner,
        };
        let sizes = self.position.sizes()?;
        let mut budget = self.threads.budget().with_memory(self.memory);
        if let Some(time) = self.time_limit {
            budget = budget.with_time(time);
        }
        let answer = |game: &Game| {
            Solver::new(budget.clone())
                .try_solve(game, question)
                .map_err(Hinted::hinted)
                .map(|outcome| (outcome.answer(question), outcome.certainty()))
        };
        match sizes {
            Sizes::Many(_) if self.openings => {
                bail!("--openings is for one board; give sizes instead of ranges")
            }
            Sizes::Many(sizes) => sizes.tabulate(&self.output, &budget, |size| {
                answer(&self.position.game(size.into())?)
            })?,
            Sizes::One(board) => {
                let game = self.position.game(board)?;
                if self.openings {
                    self.list_openings(&game)?;
                } else if self.output.is_bare() {
                    output::print(&format!("{}\n", answer(&game)?.0))?;
                } else {
                    let survey =
                        Solver::new(budget).survey(&game, question).map_err(Hinted::hinted)?;
                    self.output.explain(&survey.explain(self.output.lang()))?;
                }
            }
        }
        Ok(Status::Done)
    }

    fn list_openings(&self, game: &Game) -> Result<()> {
        let names: Vec<String> = game.openings()?.iter().map(ToString::to_string).collect();
        match self.output.json {
            true => output::print_json(&Openings { openings: names }),
            false => output::print(&names.iter().flat_map(|name| [name, "\n"]).collect::<String>()),
        }
    }
}
