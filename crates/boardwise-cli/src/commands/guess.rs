use std::path::PathBuf;

use anyhow::Result;
use boardwise::formula::Language;
use boardwise::guess::{Finding, Guess, Values};
use boardwise::input::{parse_integer, parse_modulus, parse_positive};

use crate::arguments::optional;
use crate::hints::Hinted;
use crate::input::Source;
use crate::output::{self, Output};
use crate::status::{Status, note};
use crate::work;

/// Guess the formula behind a sequence or a table
#[derive(clap::Args)]
#[command(after_help = "Examples:
  echo 1 2 6 20 70 252 924 3432 12870 | boardwise guess
  boardwise guess terms.txt --at 1e18 --mod 1000000007
  boardwise table brute.py 1..6 1..14 | boardwise guess --emit cpp > fast.cpp")]
pub struct Args {
    /// A list, an OEIS b-file, or a table [default: standard input]
    file: Option<PathBuf>,
    /// The index of a plain list's first value [default: 1]
    #[arg(long, value_name = "I")]
    offset: Option<String>,
    /// Print the value at this index, or this cell of a table
    #[arg(long, value_name = "N[,M]", group = "use")]
    at: Option<String>,
    /// Print the next K values
    #[arg(long, value_name = "K", group = "use")]
    next: Option<String>,
    /// Print a program that reads the index or indices
    #[arg(long, value_name = "python|cpp", group = "use", conflicts_with = "show")]
    emit: Option<Language>,
    /// Give values modulo M; terms may already be reduced if M is prime
    #[arg(long = "mod", value_name = "M")]
    modulus: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let modulus = optional(&self.modulus, "--mod", parse_modulus)?;
        let offset = optional(&self.offset, "--offset", parse_integer)?;
        let source =
            Source::new(self.file.as_deref()).waiting_for("values, such as 1, 2, 6, 20, 70");
        let lang = self.output.lang();
        match source
            .parse(|text| Values::try_read(text, offset).map_err(Hinted::hinted))?
            .guess(modulus, &work::watched())?
        {
            Finding::Fit(guess) => self.write(&guess).map(|()| Status::Done),
            Finding::Nothing(miss) if self.output.json => {
                output::print_json(&miss.to_json(lang)).map(|()| Status::Finding)
            }
            Finding::Nothing(miss) => {
                // Where a value or a program was asked for, prose must not take its place.
                match self.at.is_some() || self.next.is_some() || self.emit.is_some() {
                    true => note(&miss.describe(lang)),
                    false => output::print(&(miss.describe(lang) + "\n"))?,
                }
                Ok(Status::Finding)
            }
        }
    }

    fn write(&self, guess: &Guess) -> Result<()> {
        let lang = self.output.lang();
        let values = match (&self.at, &self.next) {
            (Some(at), _) => at
                .split(',')
                .map(parse_integer)
                .collect::<Result<Vec<_>, _>>()
                .and_then(|at| guess.try_at(&at, &work::watched()).map_err(Hinted::hinted))
                .map(|value| vec![value])
                .map_err(|error| error.at("--at"))?,
            (_, Some(count)) => parse_positive(count)
                .and_then(|count| guess.try_next(count, &work::watched()).map_err(Hinted::hinted))
                .map_err(|error| error.at("--next"))?,
            _ => Vec::new(),
        };
        guess.warning(lang).iter().for_each(|warning| note(&format!("warning: {warning}")));
        let explanation = guess.explain(lang);
        if let Some(language) = self.emit {
            return self.output.program(&guess.formula().emit(language), &explanation);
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
            && (self.output.show || std::io::IsTerminal::is_terminal(&std::io::stderr()))
        {
            note(&guess.evidence(lang));
        }
        Ok(())
    }
}
