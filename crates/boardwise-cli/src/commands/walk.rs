use std::ops::RangeInclusive;
use std::path::PathBuf;

use boardwise::input::{parse_list, parse_modulus};
use boardwise::walk::{Fault, Method, Walkers};

use crate::arguments::{optional, parsed};
use crate::failure::{At, Result};
use crate::hints::Hinted;
use crate::output::table::{Axes, Listing};
use crate::output::{self, Output};
use crate::sizes::{Side, read_board};
use crate::status::Status;
use crate::work;

const MOST_DIGITS: f64 = 1e10;
const LARGE_PRIME: u64 = (1 << 61) - 1;

/// The digits of steps^(n − 1), summed over these rows.
fn least_digits(rows: &RangeInclusive<i64>, steps: usize) -> f64 {
    let (first, last) = (*rows.start() as f64, *rows.end() as f64);
    (last - first + 1.0) * ((first + last) / 2.0 - 1.0) * (steps as f64).log10()
}

/// Count the ways for walkers to go down a grid without meeting
#[derive(clap::Args)]
#[command(after_help = "Examples:
  boardwise walk 4 --show
  boardwise walk 1e18 --mod 998244353
  boardwise walk 1..10 --starts 0..2 --steps -1,0,1 --ordered
  boardwise walk --board holes.txt --starts 0,2 --ends 3,5")]
pub struct Args {
    /// The number of rows, or a range A..B for a table
    rows: Option<String>,
    /// Each walker's column on the top row; ranges allowed
    #[arg(long, value_name = "COLS", default_value = "0,0")]
    starts: String,
    /// How a walker's column may change on each row
    #[arg(long, default_value = "0,1")]
    steps: String,
    /// The set of columns on the last row [default: any]
    #[arg(long, value_name = "COLS")]
    ends: Option<String>,
    /// Walkers may not pass each other
    #[arg(long)]
    ordered: bool,
    /// Count modulo M, from 1 to 2^63
    #[arg(long = "mod", value_name = "M")]
    modulus: Option<String>,
    /// A board with holes: a line per row, . open and # closed
    #[arg(long, value_name = "FILE", conflicts_with = "rows")]
    board: Option<PathBuf>,
    /// closed-form, product, determinant, pfaffian or search [default: the best]
    #[arg(long, value_parser = parsed::<Method>)]
    method: Option<Method>,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let starts = parse_list(&self.starts).at("--starts")?;
        let steps = parse_list(&self.steps).at("--steps")?;
        let ends = optional(&self.ends, "--ends", parse_list)?;
        let modulus = optional(&self.modulus, "--mod", parse_modulus)?;
        let ruled = |walkers: Result<Walkers, Fault>| {
            let walkers = ends.clone().into_iter().try_fold(walkers?, Walkers::ending_at)?;
            Ok::<_, Fault>(if self.ordered { walkers.ordered() } else { walkers })
        };
        let rows = self.rows.as_deref().map(|rows| Side::parse(rows, "ROWS")).transpose()?;
        let walkers = match (&self.board, rows) {
            (Some(file), _) => {
                ruled(Walkers::on_board(read_board(file, self.output.lang())?, starts, steps))?
            }
            (_, Some(Side::One(rows))) => ruled(Walkers::new(rows, starts, steps))?,
            (_, Some(Side::Range(rows))) => {
                let axes = Axes::of(vec![rows.clone()])?;
                let first =
                    ruled(Walkers::new(*rows.start() as u64, starts.clone(), steps.clone()))?;
                let budget = work::interruptible();
                // Walkers that can part at all can then go on as one, whichever step each row takes.
                let parted = || {
                    Walkers::new(2, starts, steps.clone())?.count(Some(LARGE_PRIME), None, &budget)
                };
                if modulus.is_none()
                    && ends.is_none()
                    && least_digits(&rows, steps.len()) > MOST_DIGITS
                    && parted().is_ok_and(|ways| !ways.value().is_zero())
                {
                    return Err(too_large!(
                        "a table is limited to about 10^10 digits; narrow the range, or add --mod",
                        "표는 약 10^10자리까지 만들 수 있습니다. 범위를 좁히거나 --mod를 붙여 주세요"
                    ));
                }
                let mut counts = first
                    .counts(modulus, self.method, &budget)
                    .map_err(Hinted::hinted)?
                    .map(|count| count.map_err(Hinted::hinted));
                let cell = |at: &[i64]| {
                    let count = counts.next().unwrap_or_else(|| {
                        Err(too_large!("rows go up to 10^18", "행은 10^18개까지입니다"))
                    });
                    count.map(|count| (count.to_string(), count.certainty())).map_err(|failure| {
                        failure.reword(|lang, cause| {
                            say!(lang, "{} rows: {cause}", "{}행: {cause}", at[0])
                        })
                    })
                };
                return self
                    .output
                    .tabulate(&axes, self.listing, &budget, cell)
                    .map(|()| Status::Done);
            }
            _ => {
                return Err(invalid!(
                    "give ROWS, as in: walk 10; or --board FILE",
                    "walk 10처럼 ROWS를 적거나 --board FILE을 지정해 주세요"
                ));
            }
        };
        work::announce("counting");
        let count =
            walkers.count(modulus, self.method, &work::watched()).map_err(Hinted::hinted)?;
        if self.output.is_bare() {
            output::print(&count.to_string())?;
            output::print("\n")?;
        } else {
            self.output.explain(&walkers.explain(&count, self.output.lang()))?;
        }
        Ok(Status::Done)
    }
}
