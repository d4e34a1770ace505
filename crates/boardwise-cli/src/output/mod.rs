//! Writing answers: bare, shown, as JSON, or as a picture file.

pub mod cases;
pub mod file;
pub mod lock;
pub mod table;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use boardwise::picture::{Scene, TextStyle};
use boardwise::{Budget, Certainty, Explanation, Lang};
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::failure::{Failure, Result};
use crate::language::Language;
use table::{Axes, Listing, Table};

/// The flags that every answering command shares.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Add the picture and the reason
    #[arg(long)]
    pub show: bool,
    /// Save the picture
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(file::svg_destination))]
    pub svg: Option<PathBuf>,
    /// Print everything as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    language: Language,
}

impl Output {
    pub fn lang(&self) -> Lang {
        self.language.chosen()
    }

    /// Whether the bare answer is all that was asked for.
    pub fn is_bare(&self) -> bool {
        !self.show && !self.json && self.svg.is_none()
    }

    /// Saves the picture if asked. This comes before printing, so that a failure leaves
    /// standard output empty.
    pub fn save(&self, scene: &Scene) -> Result<()> {
        self.svg.as_deref().map_or(Ok(()), |path| file::save_svg(path, &scene.to_svg()))
    }

    pub fn explain(&self, explanation: &Explanation) -> Result<()> {
        self.write(&format!("{}\n", explanation.answer()), explanation, || explanation.to_json())
    }

    pub fn program(&self, program: &str, explanation: &Explanation) -> Result<()> {
        self.write(program, explanation, || {
            let mut json = explanation.to_json();
            json["program"] = program.into();
            json
        })
    }

    /// A table of answers, which keeps the finished ones if a later one fails.
    pub fn tabulate(
        &self,
        axes: &Axes,
        listing: Listing,
        budget: &Budget,
        mut answer: impl FnMut(&[i64]) -> Result<(String, Certainty)>,
    ) -> Result<()> {
        if self.show || self.svg.is_some() {
            return Err(invalid!(
                "--show and --svg draw one board; give sizes instead of ranges",
                "--show와 --svg는 판 하나만 그립니다. 범위 대신 크기를 적어 주세요"
            ));
        }
        let mut table = Table::new(axes.clone(), listing.format(self.json, axes.count())?);
        let filled = (0..axes.cells()).try_for_each(|index| {
            let at = axes.at(index);
            crate::work::name_cell(&at);
            budget.report("cells", index as u64, axes.cells() as u64);
            budget.check()?;
            let (value, certainty) = answer(&at)?;
            table.certainty = table.certainty.max(Some(certainty));
            table.push(value)
        });
        table.finish().and(filled)
    }

    /// Writes `answer`, or `json`, with whatever else the flags ask for.
    pub fn write(
        &self,
        answer: &str,
        explanation: &Explanation,
        json: impl FnOnce() -> serde_json::Value,
    ) -> Result<()> {
        self.save(explanation.scene())?;
        if self.json {
            return print_json(&json());
        }
        print(answer)?;
        if self.show { print(&format!("\n{}", text(explanation.scene()))) } else { Ok(()) }
    }
}

/// A scene as standard output can show it.
pub fn text(scene: &Scene) -> String {
    let columns = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0);
    scene.to_text(TextStyle {
        width: columns.map_or(80, |columns| usize::from(columns).clamp(40, 100)),
        colour: anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
    })
}

pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    if stdout.is_terminal() {
        crate::work::clear_progress();
    }
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    written.map_err(|error| unwritten(&error))
}

pub fn unwritten(error: &io::Error) -> Failure {
    Failure::io(error, |lang| {
        say!(lang, "cannot write to standard output", "표준 출력에 쓸 수 없습니다")
    })
}

pub fn print_json(json: &impl serde::Serialize) -> Result<()> {
    print(&(serde_json::to_string(json).expect("every key is a string") + "\n"))
}
