//! Tables over one or two ranges: aligned on a terminal, CSV otherwise.

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;

use anyhow::Result;
use boardwise::view::Text;
use boardwise::{Certainty, Error, input::printable};
use csv::QuoteStyle;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use unicode_width::UnicodeWidthStr;

use super::{print, print_json};

const MOST_CELLS: u64 = 1_000_000;

/// The numbers down the side and, for a grid, across the top.
#[derive(Clone)]
pub struct Axes {
    side: RangeInclusive<i64>,
    top: Option<RangeInclusive<i64>>,
}

fn length(range: &RangeInclusive<i64>) -> u64 {
    range.end().abs_diff(*range.start()) + 1
}

impl Axes {
    pub fn new(side: RangeInclusive<i64>, top: Option<RangeInclusive<i64>>) -> Result<Self, Error> {
        if length(&side).saturating_mul(top.as_ref().map_or(1, length)) > MOST_CELLS {
            return Err(Error::TooLarge(format!(
                "a table is limited to {MOST_CELLS} cells; narrow the ranges"
            )));
        }
        Ok(Self { side, top })
    }

    fn width(&self) -> usize {
        self.top.as_ref().map_or(1, length) as usize
    }

    pub fn cells(&self) -> usize {
        length(&self.side) as usize * self.width()
    }

    /// The one or two numbers of a cell, counting row by row.
    pub fn at(&self, index: usize) -> Vec<i64> {
        let across = self.top.as_ref().map(|top| top.start() + (index % self.width()) as i64);
        [self.side.start() + (index / self.width()) as i64].into_iter().chain(across).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Aligned,
    Csv,
    Json,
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
    pub fn new(axes: Axes, json: bool) -> Self {
        let format = match json {
            true => Format::Json,
            false if io::stdout().is_terminal() => Format::Aligned,
            false => Format::Csv,
        };
        let header = match axes.top.clone() {
            Some(top) => ["n\\m".into()].into_iter().chain(top.map(|m| m.to_string())).collect(),
            None => vec!["n".into(), "value".into()],
        };
        Self {
            axes,
            format,
            filled: 0,
            rows: if json { Vec::new() } else { vec![header] },
            values: Vec::new(),
            certainty: None,
        }
    }

    pub fn push(&mut self, value: String) -> Result<()> {
        match self.rows.last_mut() {
            Some(row) if !self.filled.is_multiple_of(self.axes.width()) => row.push(value),
            _ => self.rows.push(vec![self.axes.at(self.filled)[0].to_string(), value]),
        }
        self.filled += 1;
        if self.filled.is_multiple_of(self.axes.width()) { self.flush() } else { Ok(()) }
    }

    fn flush(&mut self) -> Result<()> {
        match self.format {
            Format::Aligned => {}
            Format::Csv => print(&csv(&std::mem::take(&mut self.rows))?)?,
            Format::Json => {
                for row in self.rows.drain(..) {
                    let cells: Vec<_> =
                        row[1..].iter().map(|value| (!value.is_empty()).then_some(value)).collect();
                    self.values.push(to_raw_value(&cells)?);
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
        let width = self.axes.width();
        self.rows.iter_mut().for_each(|row| row.resize(width + 1, String::new()));
        self.flush()?;
        match self.format {
            Format::Csv => Ok(()),
            Format::Aligned => print(&aligned(&self.rows, "  ")),
            Format::Json => print_json(&Json {
                n: self.axes.side.clone().take(self.values.len()).map(Text).collect(),
                m: self.axes.top.clone().map(|top| top.map(Text).collect()),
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
    values: &'a [Box<RawValue>],
    certainty: Option<&'static str>,
    is_complete: bool,
}

/// A value that no terminal acts on, and no spreadsheet runs as a formula.
fn harmless(value: &str) -> String {
    let text = printable(value.chars());
    let magnitude = text.trim_start_matches(['-', '+']);
    let is_number = magnitude.bytes().all(|byte| byte.is_ascii_digit() || b"./".contains(&byte));
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    if is_formula { format!("'{text}") } else { text }
}

fn csv(rows: &[Vec<String>]) -> Result<String> {
    let mut text = Vec::new();
    for row in rows {
        // Where the comma is the decimal mark, spreadsheets split at a bare semicolon too.
        let has_semicolon = row.iter().any(|value| value.contains(';'));
        let style = if has_semicolon { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(&mut text);
        writer.write_record(row.iter().map(|value| harmless(value)))?;
        writer.flush()?;
    }
    Ok(String::from_utf8(text)?)
}

/// Rows of one length, with every column set to the right.
pub fn aligned(rows: &[Vec<String>], gap: &str) -> String {
    let rows: Vec<Vec<String>> =
        rows.iter().map(|row| row.iter().map(|value| printable(value.chars())).collect()).collect();
    // Padding every row to one enormous value would help nobody.
    let width =
        |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(80);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let padded = row
            .iter()
            .zip(&widths)
            .map(|(value, width)| " ".repeat(width.saturating_sub(value.width())) + value);
        padded.collect::<Vec<_>>().join(gap).trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}
