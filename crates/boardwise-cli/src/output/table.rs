//! Tables over one, two or three ranges: aligned on a terminal, CSV otherwise.

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;

use boardwise::view::{Text, aligned};
use boardwise::{Certainty, guess::cell};
use csv::QuoteStyle;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{print, print_json};
use crate::failure::Result;

const MOST_CELLS: u64 = 1_000_000;
const CORNER: &str = "n\\m";

/// The numbers down the side and, for a grid, across the top. A third range runs within each cell.
#[derive(Clone)]
pub struct Axes(Vec<RangeInclusive<i64>>);

fn length(range: &RangeInclusive<i64>) -> u64 {
    range.end().abs_diff(*range.start()) + 1
}

impl Axes {
    pub fn of(ranges: Vec<RangeInclusive<i64>>) -> Result<Self> {
        if ranges.iter().map(length).fold(1, u64::saturating_mul) > MOST_CELLS {
            return Err(too_large!(
                "a table is limited to {MOST_CELLS} cells; narrow the ranges",
                "표는 {MOST_CELLS}칸까지 만들 수 있습니다. 범위를 좁혀 주세요"
            ));
        }
        Ok(Self(ranges))
    }

    /// The cells that share their first number.
    fn width(&self) -> usize {
        self.0[1..].iter().map(length).product::<u64>() as usize
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn cells(&self) -> usize {
        length(&self.0[0]) as usize * self.width()
    }

    /// The numbers of a cell, counting with the last range fastest.
    pub fn at(&self, mut index: usize) -> Vec<i64> {
        let mut at = vec![0; self.0.len()];
        for (number, range) in at.iter_mut().zip(&self.0).rev() {
            *number = range.start() + (index % length(range) as usize) as i64;
            index /= length(range) as usize;
        }
        at
    }

    fn header(&self) -> Vec<String> {
        match &self.0[..] {
            [_] => ["n", "value"].map(String::from).into(),
            [_, top] => {
                [CORNER.into()].into_iter().chain(top.clone().map(|m| m.to_string())).collect()
            }
            _ => ["n", "m", "k", "value"].map(String::from).into(),
        }
    }

    fn listed(&self, axis: usize) -> Option<Vec<Text<i64>>> {
        self.0.get(axis).map(|range| range.clone().map(Text).collect())
    }
}

/// The flag of the commands that print tables.
#[derive(clap::Args, Clone, Copy)]
pub struct Listing {
    /// Print the table of one range as a b-file of the OEIS
    #[arg(long, conflicts_with = "json")]
    b_file: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Aligned,
    Csv,
    Json,
    /// As the OEIS takes terms: a line for each, with its index.
    BFile,
}

impl Listing {
    pub fn format(self, is_json: bool, ranges: usize) -> Result<Format> {
        Ok(match (is_json, self.b_file) {
            (_, true) if ranges > 1 => {
                return Err(invalid!(
                    "a b-file lists one sequence; give one range",
                    "b-파일에는 수열 하나만 담깁니다. 범위를 하나만 적어 주세요"
                ));
            }
            (_, true) => Format::BFile,
            (true, _) => Format::Json,
            _ if io::stdout().is_terminal() => Format::Aligned,
            _ => Format::Csv,
        })
    }
}

/// Takes cells row by row. CSV rows are written as they finish, so that none is ever lost.
pub struct Table {
    axes: Axes,
    format: Format,
    filled: usize,
    /// Rows not yet written, each with its heading first. An empty cell has no value.
    rows: Vec<Vec<String>>,
    /// For JSON: the finished rows of `values`, as text, which takes far less room.
    values: Vec<Box<RawValue>>,
    /// The weakest among the cells, if they have one.
    pub certainty: Option<Certainty>,
}

impl Table {
    pub fn new(axes: Axes, format: Format) -> Self {
        let header = axes.header();
        Self {
            axes,
            format,
            filled: 0,
            rows: if matches!(format, Format::Json | Format::BFile) {
                Vec::new()
            } else {
                vec![header]
            },
            values: Vec::new(),
            certainty: None,
        }
    }

    /// Whether each cell is a row of its own, after its three numbers.
    fn is_long(&self) -> bool {
        self.axes.0.len() == 3 && self.format != Format::Json
    }

    pub fn push(&mut self, value: String) -> Result<()> {
        let is_long = self.is_long();
        let numbers = || self.axes.at(self.filled).into_iter().map(|number| number.to_string());
        match self.rows.last_mut() {
            _ if is_long => self.rows.push(numbers().chain([value]).collect()),
            Some(row) if !self.filled.is_multiple_of(self.axes.width()) => row.push(value),
            _ => self.rows.push(numbers().take(1).chain([value]).collect()),
        }
        self.filled += 1;
        if self.filled.is_multiple_of(self.axes.width()) { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        match self.format {
            Format::Aligned => {}
            Format::Csv => print(&csv(&std::mem::take(&mut self.rows)))?,
            Format::BFile => {
                let given = self.rows.drain(..).filter(|row| !row[1].is_empty());
                print(
                    &given
                        .map(|row| format!("{} {}\n", row[0], cell::write(&row[1])))
                        .collect::<String>(),
                )?;
            }
            Format::Json => {
                for row in self.rows.drain(..) {
                    let cells: Vec<_> =
                        row[1..].iter().map(|value| (!value.is_empty()).then_some(value)).collect();
                    let raw = match self.axes.0.get(2) {
                        Some(third) => {
                            to_raw_value(&cells.chunks(length(third) as usize).collect::<Vec<_>>())
                        }
                        None => to_raw_value(&cells),
                    };
                    self.values.push(raw.expect("lists of strings are JSON"));
                }
            }
        }
        Ok(())
    }

    /// Writes what is left. After an interruption that includes the finished cells of the last row.
    pub fn finish(mut self) -> Result<()> {
        if self.filled == 0 {
            return Ok(());
        }
        if !self.is_long() {
            let width = self.axes.width();
            self.rows.iter_mut().for_each(|row| row.resize(width + 1, String::new()));
        }
        self.flush()?;
        match self.format {
            Format::Csv | Format::BFile => Ok(()),
            Format::Aligned => print(&aligned(&self.rows, "  ")),
            Format::Json => print_json(&Json {
                n: self.axes.0[0].clone().take(self.values.len()).map(Text).collect(),
                m: self.axes.listed(1),
                k: self.axes.listed(2),
                values: &self.values,
                certainty: self.certainty.map(Certainty::name),
                is_complete: self.filled == self.axes.cells(),
            }),
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    n: Vec<Text<i64>>,
    m: Option<Vec<Text<i64>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    k: Option<Vec<Text<i64>>>,
    values: &'a [Box<RawValue>],
    certainty: Option<&'static str>,
    is_complete: bool,
}

fn csv(rows: &[Vec<String>]) -> String {
    let mut text = Vec::new();
    for row in rows {
        // Where the comma is the decimal mark, spreadsheets split at a bare semicolon too.
        let has_semicolon = row.iter().any(|value| value.contains(';'));
        let style = if has_semicolon { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(&mut text);
        writer
            .write_record(
                row.iter()
                    .map(|value| if value == CORNER { value.clone() } else { cell::write(value) }),
            )
            .expect("memory takes any row");
        writer.flush().expect("memory takes any row");
    }
    String::from_utf8(text).expect("only text was written")
}
