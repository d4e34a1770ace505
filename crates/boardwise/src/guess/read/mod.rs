//! Sequences and tables as people have them. Where a choice is made in reading, it is recorded.
//!
//! Text becomes `rows` of cells. These are `headed` with their indices or have a `layout` to be
//! told, and the values that are so `placed` are then read by their `vocabulary`.

pub mod cell;
mod exact;
mod fault;
mod headed;
mod layout;
mod numbers;
mod oeis;
mod placed;
mod rows;
mod vocabulary;

use std::collections::BTreeMap;
use std::str::FromStr;

use super::evidence::{Lattice, Skill};
use super::values::{At, Reading, Values, plain_names};
use fault::Result;
pub use fault::{Fault, Flaw};
use placed::{Entry, Placed};
use vocabulary::Vocabulary;

const MOST_VALUES: usize = 1_000_000;

/// How to read rows that have no header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// One sequence, however it is broken into lines.
    List,
    /// A row for each n, and a column for each m.
    Table,
    /// Rows that grow by one. A list is cut into such rows.
    Triangle,
}

impl FromStr for Layout {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "list" => Ok(Self::List),
            "table" => Ok(Self::Table),
            "triangle" => Ok(Self::Triangle),
            _ => Err(Fault::UnknownLayout),
        }
    }
}

impl Values {
    /// Reads a list, a table or a triangle, with or without its indices, or text from the OEIS.
    /// Indices that are not written count from `offset`, or from 1.
    ///
    /// # Errors
    /// Names the line of a value that is malformed, rounded, repeated or ambiguous.
    pub fn read(text: &str, offset: Option<i64>) -> Result<Self> {
        Self::read_as(text, offset, None)
    }

    /// Like [`read`](Self::read), but a layout that is given is not told from the text.
    ///
    /// # Errors
    /// Also when the rows do not have that layout.
    pub fn read_as(
        text: &str,
        offset: Option<i64>,
        layout: impl Into<Option<Layout>>,
    ) -> Result<Self> {
        Self::read_column(text, offset, layout.into(), None)
    }

    /// Like [`read_as`](Self::read_as), but the values are those of the named column, if it is one
    /// of the [`columns`](Self::columns).
    ///
    /// # Errors
    /// The same.
    pub fn read_column(
        text: &str,
        offset: Option<i64>,
        asked: Option<Layout>,
        column: Option<&str>,
    ) -> Result<Self> {
        if let Some(far) = offset.filter(|offset| offset.unsigned_abs() > crate::MAX_NUMBER) {
            return Err(Fault::Line(
                1,
                Flaw::Index(crate::input::Fault::PastLimit(far.to_string())),
            ));
        }
        if let Some(entry) = oeis::entry(text)? {
            let first = offset.or(entry.offset).unwrap_or(1);
            let rows = rows::rows(&entry.terms)?;
            let own = if entry.is_triangle { Layout::Triangle } else { Layout::List };
            let mut placed = layout::place(&rows, first, asked.or(Some(own)))?;
            placed.reading.get_or_insert(Reading::List { first });
            return Self::from_placed(placed);
        }
        let rows = exact::rows(text).map_or_else(|| rows::rows(text), Ok)?;
        let headed =
            if asked == Some(Layout::List) { None } else { headed::place(&rows, offset, column)? };
        let is_open = headed.is_none() && asked.is_none();
        let laid_out = |layout| layout::place(&rows, offset.unwrap_or(1), layout);
        let placed = headed.map_or_else(|| laid_out(asked), Ok)?;
        if offset.is_some() && !placed.is_counted {
            return Err(Fault::NeedlessOffset);
        }
        let values = Self::from_placed(placed)?;
        if is_open
            && matches!(values.reading, Some(Reading::List { .. }))
            && layout::may_be_table(&rows)
        {
            let table = Self::from_placed(laid_out(Some(Layout::Table))?);
            return Ok(table.ok().filter(|table| table.has_rows(&values)).unwrap_or(values));
        }
        Ok(values)
    }

    /// The columns under a header that could hold the values, starting with the one that does.
    pub fn columns(&self) -> Vec<&str> {
        match &self.reading {
            Some(Reading::Named { value, unused, .. }) => {
                [value].into_iter().chain(unused).map(String::as_str).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether the ends of its lines mean something, as they do not in a list that was only wrapped:
    /// each line rises and the next starts lower, or the values are far plainer by columns.
    fn has_rows(&self, as_list: &Self) -> bool {
        const MOST_CELLS: usize = 2000;
        let bits = |own: &Self| {
            let cells = own.cells.iter().take(MOST_CELLS).map(|(&at, value)| (at, value.clone()));
            let (cells, values): (Vec<At>, Vec<_>) = cells.unzip();
            Lattice::new(cells, own.variables()).bits(&values, Skill::Full)
        };
        let pairs = || self.cells.iter().zip(self.cells.iter().skip(1));
        let falls = pairs().filter(|((_, one), (_, next))| next < one);
        let are_at_ends: Vec<bool> = falls.map(|((one, _), (next, _))| one[0] != next[0]).collect();
        !are_at_ends.contains(&false) && 2 * are_at_ends.len() >= self.indices(0).len()
            || 2.0 * bits(self) < bits(as_list)
    }

    fn from_placed(Placed { mut entries, names, reading, .. }: Placed) -> Result<Self> {
        entries.retain(|entry| !entry.text.is_empty());
        if entries.is_empty() {
            return Err(Fault::NoValues);
        } else if entries.len() > MOST_VALUES {
            return Err(Fault::ManyValues { most: MOST_VALUES });
        }
        let vocabulary = Vocabulary::of(entries.iter().map(|entry| entry.text), false);
        let mut cells = BTreeMap::new();
        for Entry { line, at, text } in entries {
            let value = vocabulary.value(text).map_err(|flaw| Fault::Line(line, flaw))?;
            if cells.insert(at, value.clone()).is_some_and(|earlier| earlier != value) {
                return Err(Fault::Line(line, Flaw::SecondValue(at[..names.len()].to_vec())));
            }
        }
        Ok(Self { names, reading, ..Self::in_words(cells, &vocabulary) }.without_fixed_variable())
    }

    /// What a program printed, of which there is at least one.
    pub(super) fn of_answers<'a>(
        variables: usize,
        answers: impl Iterator<Item = (At, &'a str)> + Clone,
    ) -> std::result::Result<Self, super::Fault> {
        let vocabulary = Vocabulary::of(answers.clone().map(|(_, text)| text), true);
        let cell = |(at, text): (At, &str)| match vocabulary.value(text) {
            Ok(value) => Ok((at, value)),
            Err(flaw) => Err(super::Fault::Unreadable(at[..variables].to_vec(), flaw)),
        };
        let cells = answers.map(cell).collect::<std::result::Result<_, _>>()?;
        Ok(Self { names: plain_names(variables), ..Self::in_words(cells, &vocabulary) })
    }

    fn in_words(cells: BTreeMap<At, dashu_int::IBig>, vocabulary: &Vocabulary) -> Self {
        let (words, marks) = vocabulary.listed();
        let frame = vocabulary.frame.map(String::from);
        Self { cells, names: Vec::new(), words, marks, frame, reading: None, source: None }
    }

    /// A table of one row or one column is a sequence.
    fn without_fixed_variable(mut self) -> Self {
        let is_fixed = |&axis: &usize| {
            self.variables() == 2 && self.cells.len() > 1 && self.indices(axis).len() == 1
        };
        let Some(axis) = (0..2).find(is_fixed) else { return self };
        let index = self.indices(axis)[0];
        self.reading = Some(Reading::Line { axis, name: self.names.remove(axis), index });
        self.cells =
            self.cells.into_iter().map(|(at, value)| ([at[1 - axis], 0, 0], value)).collect();
        self
    }
}
