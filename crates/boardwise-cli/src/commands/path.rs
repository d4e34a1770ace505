use std::path::PathBuf;

use boardwise::Certainty;
use boardwise::board::Board;
use boardwise::formula::Language;
use boardwise::input::parse_positive;
use boardwise::path::{self, Height, Rules};

use crate::arguments::{optional, parsed};
use crate::failure::{At, Result};
use crate::hints::Hinted;
use crate::output::table::Listing;
use crate::output::{self, Output};
use crate::sizes::{Sizes, read_board};
use crate::status::Status;
use crate::work;

/// The longest trip of a piece that only moves right
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boardwise path 100 50
  boardwise path 4 1e18 --moves '1,1 2,-1 3,0' --show
  boardwise path 1..5 1..12
  boardwise path --board holes.txt --free
  boardwise path --formula --emit cpp")]
pub struct Args {
    /// The height, or a range A..B for a table
    rows: Option<String>,
    /// The width, or a range
    #[arg(conflicts_with_all = ["formula", "emit"])]
    cols: Option<String>,
    /// The piece's moves, each right,up
    #[arg(long, default_value = "1,2 2,1 2,-1 1,-2")]
    moves: String,
    /// A trip of K moves or more must use every move [default: the number of moves]
    #[arg(long, value_name = "K")]
    every_move_from: Option<String>,
    /// No trip has to use every move
    #[arg(long, conflicts_with = "every_move_from")]
    free: bool,
    /// A board with holes: a line per row, . open and # closed
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rows", "formula", "emit"])]
    board: Option<PathBuf>,
    /// Print a proved formula, for every height or for ROWS
    #[arg(long)]
    formula: bool,
    /// Print that formula as a program that reads ROWS COLS
    #[arg(long, value_name = "python|cpp", conflicts_with = "show", value_parser = parsed::<Language>)]
    emit: Option<Language>,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let rules = self.rules()?;
        if self.formula || self.emit.is_some() {
            self.formula(&rules)?;
        } else if let Some(file) = &self.board {
            self.solve(&rules, &read_board(file, self.output.lang())?)?;
        } else {
            let (Some(rows), Some(cols)) = (&self.rows, &self.cols) else {
                return Err(invalid!(
                    "give ROWS and COLS, as in: path 100 50; or --board FILE; or --formula",
                    "path 100 50처럼 ROWS와 COLS를 적거나, --board FILE 또는 --formula를 지정해 주세요"
                ));
            };
            match Sizes::parse(rows, cols)? {
                Sizes::One(board) => self.solve(&rules, &board)?,
                Sizes::Many(sizes) => {
                    let mut current: Option<(u64, Height)> = None;
                    sizes.tabulate(&self.output, self.listing, &work::interruptible(), |size| {
                        let (_, height) = match &mut current {
                            Some(known) if known.0 == size.rows() => known,
                            slot => slot.insert((size.rows(), Height::new(&rules, size.rows())?)),
                        };
                        Ok((height.cells(size.cols()).to_string(), Certainty::Proved))
                    })?;
                }
            }
        }
        Ok(Status::Done)
    }

    fn rules(&self) -> Result<Rules> {
        let rules = path::parse_moves(&self.moves).and_then(Rules::new).at("--moves")?;
        match optional(&self.every_move_from, "--every-move-from", parse_positive)? {
            Some(from) => rules.every_move_from(from).at("--every-move-from"),
            None if self.free => Ok(rules.free()),
            None => Ok(rules),
        }
    }

    fn solve(&self, rules: &Rules, board: &Board) -> Result<()> {
        if self.output.is_bare() {
            let cells = path::longest(rules, board, &work::watched()).map_err(Hinted::hinted)?;
            return output::print(&format!("{cells}\n"));
        }
        let solution = path::solve(rules, board, &work::watched()).map_err(Hinted::hinted)?;
        self.output.explain(&solution.explain(self.output.lang()))
    }

    fn formula(&self, rules: &Rules) -> Result<()> {
        let rows = optional(&self.rows, "ROWS", parse_positive)?;
        let formula = path::formula(rules, rows).map_err(Hinted::hinted)?;
        let explanation = path::explain_formula(rules, &formula, self.output.lang());
        match self.emit {
            Some(language) => self.output.program(&formula.emit(language), &explanation),
            None => self.output.explain(&explanation),
        }
    }
}
