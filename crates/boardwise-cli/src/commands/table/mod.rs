mod growth;

use std::path::PathBuf;
use std::time::Duration;

use boardwise::input::{parse_integer, parse_range};
use boardwise::{Budget, Error, Lang};
use boardwise_judge::Answerer;

use crate::answers::{Gaps, input, line};
use crate::arguments::parse_time;
use crate::failure::{Failure, Result};
use crate::judging::{Running, tell_warnings};
use crate::output::table::{Axes, Format, Listing, Table};
use crate::status::{Status, note};
use growth::{Growth, Span};

const GROWING_TIME: Duration = Duration::from_secs(10);
/// While ranges grow, one run may take this share of the time, unless a time limit is given.
const RUNS_IN_TIME: u32 = 5;

/// Run a program over ranges of inputs and print its answers as a table
#[derive(clap::Args)]
#[command(
    after_help = "An open range such as 1.. grows until the program gets slow or --for runs out.

Examples:
  boardwise table brute.py 1.. | boardwise guess
  boardwise table brute.cpp 1..6 1..14 > small.csv
  boardwise table brute.py 1.. 1.. 0..5 --multitest --for 30"
)]
pub struct Args {
    /// Source code or an executable, which reads one line with a number from each range;
    /// with --run, it can be left out
    #[arg(allow_hyphen_values = true)]
    program: PathBuf,
    /// A..B or A.., for each of up to three numbers
    #[arg(value_name = "RANGE", required_unless_present = "run")]
    ranges: Vec<String>,
    /// The program first reads a count of test cases, which is 1
    #[arg(long)]
    multitest: bool,
    /// Stop after this long, in seconds or such as 5m [default: 10 with an open range]
    #[arg(long = "for", value_name = "TIME", value_parser = parse_time)]
    time: Option<Duration>,
    /// Print the table as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    listing: Listing,
    #[command(flatten)]
    running: Running,
}

fn parse_span(text: &str) -> Result<Span> {
    match text.strip_suffix("..") {
        Some(first) => {
            parse_integer(first).map(|first| Span { first, last: None }).map_err(|fault| {
                Failure::from(fault).reword(|lang, cause| {
                    say!(lang, "an open range: {cause}", "열린 범위: {cause}")
                })
            })
        }
        None => Ok(parse_range(text)
            .map(|range| Span { first: *range.start(), last: Some(*range.end()) })?),
    }
}

impl Args {
    /// The file and the ranges. With `--run`, a first word that is no file may be a range.
    fn file_and_ranges(&self) -> (Option<PathBuf>, Vec<&str>) {
        let ranges = self.ranges.iter().map(String::as_str);
        let is_range = |word: &&str| {
            self.ranges.is_empty() || parse_span(word).is_ok() && !self.program.exists()
        };
        match self.program.to_str().filter(|_| self.running.has_command()).filter(is_range) {
            Some(first) => (None, [first].into_iter().chain(ranges).collect()),
            None => (Some(self.program.clone()), ranges.collect()),
        }
    }

    pub fn run(self, lang: Lang) -> Result<Status> {
        let (file, ranges) = self.file_and_ranges();
        if ranges.len() > 3 {
            return Err(invalid!(
                "give one, two or three ranges",
                "범위는 한 개에서 세 개까지 적어 주세요"
            ));
        }
        let spans: Vec<Span> = ranges.into_iter().map(parse_span).collect::<Result<_>>()?;
        let format = self.listing.format(self.json, spans.len())?;
        let growth = Growth::new(&spans);
        let axes = Axes::of(growth.ranges.clone())?;
        let options = self.running.options();
        let mut answerer = Answerer::new(&self.running.source(file), &options)?;
        tell_warnings(&answerer.warnings(), lang);

        if spans.iter().all(|span| span.last.is_some()) {
            let budget = self.time.into_iter().fold(options.budget, Budget::with_time);
            self.fill(&axes, format, &answerer, &budget, lang)?;
        } else {
            let time = self.time.unwrap_or(GROWING_TIME);
            answerer.patience = options.time_limit.is_none().then_some(time / RUNS_IN_TIME);
            self.grow(growth, format, &answerer, &options.budget.with_time(time), lang)?;
        }
        Ok(Status::Done)
    }

    /// Rows are printed as they finish.
    fn fill(
        &self,
        axes: &Axes,
        format: Format,
        answerer: &Answerer,
        budget: &Budget,
        lang: Lang,
    ) -> Result<()> {
        let mut table = Table::new(axes.clone(), format);
        let mut gaps = Gaps::new(lang);
        let mut written = Ok(());
        let ran = answerer.answer(
            axes.cells(),
            |index| input(&axes.at(index), self.multitest),
            budget,
            |index, output| {
                budget.report("running", index as u64 + 1, axes.cells() as u64);
                written = table.push(gaps.value(output, &axes.at(index)));
                written.is_ok()
            },
        );
        written?;
        gaps.sum_up();
        table.finish()?;
        Ok(ran?)
    }

    /// The table is printed at the end, when its size is known.
    fn grow(
        &self,
        mut growth: Growth,
        format: Format,
        answerer: &Answerer,
        budget: &Budget,
        lang: Lang,
    ) -> Result<()> {
        let mut gaps = Gaps::new(lang);
        let mut done = 0;
        let ran = growth.run(|slice| {
            let mut values = Some(Vec::new());
            answerer.answer(
                slice.cells(),
                |index| input(&slice.at(index), self.multitest),
                budget,
                |index, output| {
                    done += 1;
                    budget.report(format_args!("running {}", line(&slice.at(index))), done, done);
                    match (&output, &mut values) {
                        // It would run out on larger inputs too.
                        (Err(mishap), _) if mishap.ending.verdict().is_limit() => values = None,
                        (_, Some(values)) => values.push(gaps.value(output, &slice.at(index))),
                        (_, None) => {}
                    }
                    values.is_some()
                },
            )?;
            Ok(values)
        });
        let ran = ran.or_else(|error| {
            if matches!(error.tell(lang), Error::OutOfTime(_)) { Ok(()) } else { Err(error) }
        });
        if growth.cells.is_empty() {
            ran?;
            return Err(Failure::new(|lang| {
                Error::OutOfTime(say!(
                    lang,
                    "the program is too slow for the first numbers of the ranges; start lower, or raise --for",
                    "범위의 첫 수에서부터 프로그램이 너무 느립니다. 더 작은 수에서 시작하거나 --for를 늘려 주세요"
                ))
            }));
        }
        gaps.sum_up();
        let reached: Vec<String> =
            growth.ranges.iter().map(|range| format!("{range:?}").replace('=', "")).collect();
        note(&say!(lang, "The ranges grew to {}.", "범위를 {}까지 늘렸습니다.", reached.join(" ")));
        let mut table = Table::new(Axes::of(growth.ranges)?, format);
        growth.cells.into_values().try_for_each(|value| table.push(value))?;
        table.finish()?;
        ran
    }
}
