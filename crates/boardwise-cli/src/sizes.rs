//! The boards that `path`, `game` and `walk` are asked about.

use std::ops::RangeInclusive;
use std::path::Path;

use boardwise::board::{Board, Size};
use boardwise::input::{parse_positive, parse_range};
use boardwise::{Budget, Certainty, Lang};

use crate::failure::{At, Result};
use crate::input::Source;
use crate::output::Output;
use crate::output::table::{Axes, Listing};

pub fn read_board(file: &Path, lang: Lang) -> Result<Board> {
    let board =
        say!(lang, "a board, a line of . and # for each row", "판 (행마다 .과 #으로 한 줄씩)");
    Source::new(Some(file)).waiting_for(&board, lang).parse(str::parse)
}

/// A size, or a range of them.
pub enum Side {
    One(u64),
    Range(RangeInclusive<i64>),
}

impl Side {
    pub fn parse(text: &str, name: &str) -> Result<Self> {
        let side = match text.split_once("..") {
            Some((first, _)) => parse_range(text)
                .and_then(|range| parse_positive(first).map(|_| Self::Range(range))),
            None => parse_positive(text).map(Self::One),
        };
        side.at(name)
    }
}

pub enum Sizes {
    One(Board),
    Many(SizeTable),
}

pub struct SizeTable {
    axes: Axes,
    fixed_rows: Option<u64>,
    fixed_cols: Option<u64>,
}

impl Sizes {
    pub fn parse(rows: &str, cols: &str) -> Result<Self> {
        let (side, top, fixed_rows, fixed_cols) =
            match (Side::parse(rows, "ROWS")?, Side::parse(cols, "COLS")?) {
                (Side::One(rows), Side::One(cols)) => {
                    return Ok(Self::One(Size::new(rows, cols)?.into()));
                }
                (Side::One(rows), Side::Range(cols)) => (cols, None, Some(rows), None),
                (Side::Range(rows), Side::One(cols)) => (rows, None, None, Some(cols)),
                (Side::Range(rows), Side::Range(cols)) => (rows, Some(cols), None, None),
            };
        Ok(Self::Many(SizeTable {
            axes: Axes::of([side].into_iter().chain(top).collect())?,
            fixed_rows,
            fixed_cols,
        }))
    }
}

impl SizeTable {
    pub fn tabulate(
        &self,
        output: &Output,
        listing: Listing,
        budget: &Budget,
        mut answer: impl FnMut(Size) -> Result<(String, Certainty)>,
    ) -> Result<()> {
        output.tabulate(&self.axes, listing, budget, |at| {
            let size = Size::new(
                self.fixed_rows.unwrap_or(at[0] as u64),
                self.fixed_cols.unwrap_or(at[at.len() - 1] as u64),
            )?;
            answer(size).at(size)
        })
    }
}
