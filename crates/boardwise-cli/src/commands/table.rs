use std::path::PathBuf;

use anyhow::{Result, bail};
use boardwise::input::parse_range;

use crate::judging::Running;
use crate::output::table::{Axes, Table};
use crate::status::{Status, note};

const MOST_WARNINGS: usize = 10;

/// Run a program over ranges of inputs and print its answers as a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boardwise table brute.py 1..20
  boardwise table brute.cpp 1..6 1..14 > small.csv")]
pub struct Args {
    /// Source code or an executable, which reads one line with a number from each range;
    /// with --run, it can be left out
    #[arg(allow_hyphen_values = true)]
    program: PathBuf,
    /// A..B, down the side
    #[arg(value_name = "RANGE", required_unless_present = "run")]
    side: Option<String>,
    /// A..B, across the top
    #[arg(value_name = "RANGE")]
    top: Option<String>,
    /// Print the table as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    running: Running,
}

impl Args {
    /// The file and the ranges. With `--run`, a first word that is no file may be a range.
    fn file_and_ranges(&self) -> (Option<PathBuf>, Vec<&str>) {
        let ranges = self.side.iter().chain(&self.top).map(String::as_str);
        let is_range = |word: &&str| {
            self.side.is_none() || parse_range(word).is_ok() && !self.program.exists()
        };
        match self.program.to_str().filter(|_| self.running.has_command()).filter(is_range) {
            Some(first) => (None, [first].into_iter().chain(ranges).collect()),
            None => (Some(self.program.clone()), ranges.collect()),
        }
    }

    pub fn run(self) -> Result<Status> {
        let (file, ranges) = self.file_and_ranges();
        let axes = match ranges[..] {
            [side] => Axes::new(parse_range(side)?, None)?,
            [side, top] => Axes::new(parse_range(side)?, Some(parse_range(top)?))?,
            _ => bail!("give one range or two"),
        };
        let line = |index| axes.at(index).iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
        let (mut table, mut written, mut empty) = (Table::new(axes.clone(), self.json), Ok(()), 0);
        let (program, options) = (self.running.source(file), self.running.options());

        let ran = boardwise_judge::table(
            &program,
            axes.cells(),
            |index| line(index) + "\n",
            &options,
            |index, output| {
                written = table.push(output.unwrap_or_else(|ending| {
                    empty += 1;
                    if empty <= MOST_WARNINGS {
                        note(&format!(
                            "warning: on {} the program {ending}; that cell stays empty",
                            line(index)
                        ));
                    }
                    String::new()
                }));
                written.is_ok()
            },
        );
        written?;
        if empty > MOST_WARNINGS {
            note(&format!("warning: {empty} cells are empty in all"));
        }
        table.finish()?;
        ran?;
        Ok(Status::Done)
    }
}
