mod from;

use std::path::PathBuf;
use std::time::Duration;

use boardwise::formula::Language;
use boardwise::guess::{Finding, Guess, Layout, Miss, Values};
use boardwise::input::{parse_integer, parse_modulus, parse_positive};

use crate::arguments::{optional, parse_time, parsed};
use crate::failure::{At, Result};
use crate::hints::Hinted;
use crate::input::Source;
use crate::judging::Running;
use crate::output::{self, Output};
use crate::status::{Status, note, warn};
use crate::work;
use from::Problem;

/// Guess the formula behind a brute force, a sequence or a table
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("program").args(["emit", "from"]).multiple(true))]
#[command(after_help = "Examples:
  boardwise guess --from brute.py 1..1e18 1..1e9 --emit cpp > fast.cpp
  echo 1 2 6 20 70 252 924 3432 12870 | boardwise guess
  boardwise guess terms.txt --at 1e18 --mod 1000000007
  boardwise guess rows.txt --as triangle --offset 0 --emit python --multitest")]
pub struct Args {
    /// A list, a table, a triangle, or text from the OEIS [default: standard input]
    file: Option<PathBuf>,
    /// Run this brute force in place of reading values. A range for each of its one to three
    /// numbers gives the problem's limits, which it need not reach
    #[arg(long, value_names = ["PROGRAM", "RANGE"], num_args = 2.., conflicts_with_all = ["file", "layout", "offset"])]
    from: Vec<PathBuf>,
    /// Run the brute force for about this long, in seconds or such as 5m [default: 10]
    #[arg(long = "for", value_name = "TIME", requires = "from", value_parser = parse_time)]
    time: Option<Duration>,
    /// How to read rows that have no header [default: as they look]
    #[arg(long = "as", value_name = "list|table|triangle", value_parser = parsed::<Layout>)]
    layout: Option<Layout>,
    /// Where indices that are not written start [default: 1]
    #[arg(long, value_name = "I")]
    offset: Option<String>,
    /// Print the value at this index, or this cell of a table
    #[arg(long, value_name = "N[,M[,K]]", group = "use")]
    at: Option<String>,
    /// Print the next K values
    #[arg(long, value_name = "K", group = "use")]
    next: Option<String>,
    /// Print a program that reads the index or indices
    #[arg(long, value_name = "python|cpp", group = "use", conflicts_with = "show", value_parser = parsed::<Language>)]
    emit: Option<Language>,
    /// That program, and the brute force, first read a count of test cases
    #[arg(long, requires = "program")]
    multitest: bool,
    /// Use the best formula that fits, even if it lacks evidence
    #[arg(long)]
    candidate: bool,
    /// Give values modulo M; the given ones may already be reduced
    #[arg(long = "mod", value_name = "M")]
    modulus: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    running: Running,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let modulus = optional(&self.modulus, "--mod", parse_modulus)?;
        let lang = self.output.lang();
        let problem = Problem::new(&self.from, &self.running, self.multitest, lang)?;
        let finding = match &problem {
            Some(problem) => problem.guess(modulus, self.time)?,
            None => self.read()?.guess(modulus, &work::watched())?,
        };
        match finding {
            Finding::Fit(guess) => self.write(&guess, problem.as_ref())?,
            Finding::Nothing(miss) => match miss.candidate().filter(|_| self.candidate) {
                Some(candidate) => {
                    warn(&candidate.evidence(lang), lang);
                    self.write(candidate, problem.as_ref())?;
                }
                None => return self.explain_miss(&miss).map(|()| Status::Finding),
            },
        }
        Ok(Status::Done)
    }

    fn read(&self) -> Result<Values> {
        let offset = optional(&self.offset, "--offset", parse_integer)?;
        let lang = self.output.lang();
        let wanted = say!(lang, "values, such as 1, 2, 6, 20, 70", "1, 2, 6, 20, 70 같은 값");
        let source = Source::new(self.file.as_deref()).waiting_for(&wanted, lang);
        let values = source
            .parse(|text| Values::read_as(text, offset, self.layout).map_err(Hinted::hinted))?;
        match values.reading(lang).filter(|_| self.layout.is_none()) {
            Some(reading) if values.has_open_layout() => note(&say!(
                lang,
                "{reading} --as and --offset change that.",
                "{reading} --as와 --offset으로 바꿀 수 있습니다."
            )),
            Some(reading) => note(&reading),
            None => {}
        }
        Ok(values)
    }

    fn explain_miss(&self, miss: &Miss) -> Result<()> {
        let lang = self.output.lang();
        let scene = miss.scene(lang);
        self.output.save(&scene)?;
        if self.output.json {
            return output::print_json(&miss.to_json(lang));
        }
        let mut text = miss.describe(lang);
        if miss.looks_reduced() {
            text += &say!(lang, "\nhint: --mod M gives it", "\n도움말: --mod M으로 지정합니다");
        } else if miss.candidate().is_some() {
            text += &say!(
                lang,
                "\nhint: --candidate uses it all the same",
                "\n도움말: 그래도 이 식을 쓰려면 --candidate를 붙이세요"
            );
        }
        if self.output.show {
            text += &format!("\n\n{}", output::text(&scene).trim_end());
        }
        // Where a value or a program was asked for, prose must not take its place.
        if self.at.is_some() || self.next.is_some() || self.emit.is_some() {
            note(&text);
            return Ok(());
        }
        output::print(&(text + "\n"))
    }

    fn write(&self, guess: &Guess, problem: Option<&Problem>) -> Result<()> {
        let lang = self.output.lang();
        let values = match (&self.at, &self.next) {
            (Some(at), _) => {
                let at =
                    at.split(',').map(parse_integer).collect::<Result<Vec<_>, _>>().at("--at")?;
                vec![guess.at_within(&at, &work::watched()).map_err(Hinted::hinted).at("--at")?]
            }
            (_, Some(count)) => {
                let count = parse_positive(count).at("--next")?;
                guess.next_within(count, &work::watched()).map_err(Hinted::hinted).at("--next")?
            }
            _ => Vec::new(),
        };
        guess.warning(lang).iter().for_each(|warning| warn(warning, lang));
        let explanation = guess.explain(lang);
        if let Some(language) = self.emit {
            let formula = guess.formula();
            let program = if self.multitest {
                formula.emit_multitest(language)
            } else {
                formula.emit(language)
            };
            if !self.output.json {
                note(&format!("{formula}\n{}", guess.evidence(lang)));
            }
            problem.map_or(Ok(()), |problem| problem.try_at_limits(&program, language, guess))?;
            return self.output.program(&program, &explanation);
        }
        let answer = if values.is_empty() {
            format!("{}\n{}", guess.formula(), guess.evidence(lang))
        } else {
            values.join("\n")
        };
        self.output.write(&format!("{answer}\n"), &explanation, || {
            let mut json = explanation.to_json();
            if !values.is_empty() {
                (json["answer"], json["values"]) = (answer.as_str().into(), values.clone().into());
            }
            json
        })?;
        if !values.is_empty()
            && !self.output.json
            && (self.output.show
                || problem.is_some()
                || std::io::IsTerminal::is_terminal(&std::io::stderr()))
        {
            note(&guess.evidence(lang));
        }
        Ok(())
    }
}
