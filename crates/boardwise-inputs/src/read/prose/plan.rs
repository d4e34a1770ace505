//! A layout that the words may mean, and how a sample is held against it.

use std::rc::Rc;

use super::phrase::Phrase;
use crate::spec::Term;

/// The index of a row, and that of an element within a row.
pub const INDICES: [&str; 2] = ["i", "j"];

#[derive(Clone, Debug, PartialEq)]
pub enum Width {
    /// One word.
    One,
    /// A word for each index from the one term to the other.
    Spaced(Term, Term),
    /// One word of this many letters.
    Glued(Term),
    /// All the words of the line, whose count has this name and is not written.
    Rest(String),
    /// The line as one string, spaces and all.
    Line,
}

/// The place of one value in a line.
#[derive(Clone, Debug)]
pub struct Slot {
    pub phrase: Rc<Phrase>,
    /// The name that the statement has for it.
    pub written: Option<Term>,
    /// Its name in the layout, with any labels but without indices. No other slot has it.
    pub name: Term,
    pub width: Width,
}

/// A line, or as many alike as `times` says.
#[derive(Clone, Debug)]
pub struct Row {
    /// The steps that it comes from.
    pub steps: std::ops::Range<usize>,
    pub nouns: Vec<String>,
    pub cost: super::options::Cost,
    pub times: Option<Term>,
    pub slots: Vec<Slot>,
    /// For queries: each type, and the slots that follow it.
    pub types: Vec<(String, std::ops::Range<usize>)>,
}

/// The rows from one on, repeated.
#[derive(Clone, Debug, PartialEq)]
pub struct Cases {
    pub first_row: usize,
    /// None if they run to the end.
    pub count: Option<Term>,
}

#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub rows: Vec<Row>,
    pub cases: Option<Cases>,
    pub sentinel: Vec<String>,
}

/// A line of a sample that is not blank.
pub struct Line<'a> {
    pub text: &'a str,
    pub words: Vec<&'a str>,
    pub follows_blank: bool,
}

pub fn lines(sample: &str) -> Vec<Line<'_>> {
    let mut was_blank = false;
    let mut lines = Vec::new();
    for text in sample.trim().lines().map(str::trim) {
        if !text.is_empty() {
            lines.push(Line {
                text,
                words: text.split_whitespace().collect(),
                follows_blank: was_blank,
            });
        }
        was_blank = text.is_empty();
    }
    lines
}

/// The words that were read last, by name: each as a whole number, and its length.
#[derive(Clone, Default)]
pub struct Known(Vec<(Term, (Option<i64>, usize))>);

impl Known {
    fn set(&mut self, name: &Term, word: &str) {
        let known = (word.parse::<i64>().ok(), word.len());
        match self.0.iter_mut().find(|(own, _)| own == name) {
            Some((_, old)) => *old = known,
            None => self.0.push((name.clone(), known)),
        }
    }

    fn of(&self, name: &Term) -> Option<(Option<i64>, usize)> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, known)| *known)
    }

    pub fn value(&self, term: &Term) -> Option<i128> {
        match term {
            Term::Number(value) => Some(*value),
            Term::Name(..) => self.of(term)?.0.map(i128::from),
            Term::Bars(string) => self.of(string).map(|(_, length)| length as i128),
            Term::Binary(op, left, right) => op.apply(self.value(left)?, self.value(right)?),
            _ => None,
        }
    }
}

/// What a walk meets.
pub enum Met<'a> {
    /// The first line of a row.
    Row(usize, &'a Line<'a>),
    /// A word, by its row and its slot.
    Word([usize; 2], &'a str, &'a Known),
}

struct Walker<'a, V> {
    plan: &'a Plan,
    rest: &'a [Line<'a>],
    known: Known,
    visitor: V,
}

impl Plan {
    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.rows.iter().flat_map(|row| &row.slots)
    }

    /// The terms that count rows, elements, letters or test cases.
    pub fn counts(&self) -> impl Iterator<Item = &Term> {
        let widths = self.slots().filter_map(|slot| match &slot.width {
            Width::Spaced(_, count) | Width::Glued(count) => Some(count),
            _ => None,
        });
        let times = self.rows.iter().flat_map(|row| &row.times);
        times.chain(widths).chain(self.cases.iter().flat_map(|own| &own.count))
    }

    /// The line that comes after its rows, each taken once. The error is that they do not fit.
    pub fn next_line<'a>(&'a self, sample: &'a [Line<'a>]) -> Result<Option<&'a Line<'a>>, ()> {
        let mut walker =
            Walker { plan: self, rest: sample, known: Known::default(), visitor: |_: Met| {} };
        walker.rows(0..self.rows.len()).map(|()| walker.rest.first()).ok_or(())
    }

    /// Whether all of a sample fits.
    pub fn walk(&self, sample: &[Line], visitor: impl FnMut(Met)) -> bool {
        let body = match sample.split_last() {
            _ if self.sentinel.is_empty() => sample,
            Some((last, body)) if last.words == self.sentinel => body,
            _ => return false,
        };
        let mut walker = Walker { plan: self, rest: body, known: Known::default(), visitor };
        walker.all().is_some() && walker.rest.is_empty()
    }
}

impl<V: FnMut(Met)> Walker<'_, V> {
    fn all(&mut self) -> Option<()> {
        let end = self.plan.rows.len();
        let Some(Cases { first_row, count }) = &self.plan.cases else { return self.rows(0..end) };
        self.rows(0..*first_row)?;
        let count = count.as_ref().map_or(Some(None), |own| self.known.value(own).map(Some))?;
        let mut done = 0;
        while count.map_or(!self.rest.is_empty(), |count| done < count) {
            let left = self.rest.len();
            self.rows(*first_row..end).filter(|()| self.rest.len() < left)?;
            done += 1;
        }
        Some(())
    }

    fn rows(&mut self, rows: std::ops::Range<usize>) -> Option<()> {
        for row in rows {
            let times =
                self.plan.rows[row].times.as_ref().map_or(Some(1), |own| self.known.value(own))?;
            // A row may be an empty list, but few in a sample are.
            (0..=2 * self.rest.len() as i128 + 2).contains(&times).then_some(())?;
            for index in 1..=times {
                self.known.set(&Term::name(INDICES[0]), &index.to_string());
                self.line(row, index == 1)?;
            }
        }
        Some(())
    }

    fn line(&mut self, place: usize, is_first: bool) -> Option<()> {
        let row = &self.plan.rows[place];
        let count =
            |known: &Known, first, last| known.value(last)?.checked_sub(known.value(first)? - 1);
        if let [Slot { width: Width::Spaced(first, last), .. }] = &row.slots[..]
            && count(&self.known, first, last) == Some(0)
        {
            return Some(());
        }
        let line;
        (line, self.rest) = self.rest.split_first()?;
        if is_first {
            (self.visitor)(Met::Row(place, line));
        }
        let (mut words, mut slots) = (&line.words[..], 0..row.slots.len());
        if !row.types.is_empty() {
            slots = row.types.iter().find(|(tag, _)| tag == words[0])?.1.clone();
            words = &words[1..];
        }
        for at in slots {
            let slot = &row.slots[at];
            let length = match &slot.width {
                Width::One | Width::Glued(_) => 1,
                Width::Spaced(first, last) => count(&self.known, first, last)?.try_into().ok()?,
                Width::Rest(_) | Width::Line => words.len(),
            };
            let own;
            (own, words) = words.split_at_checked(length)?;
            match &slot.width {
                Width::One => self.known.set(&slot.name, own[0]),
                Width::Glued(count) => {
                    (self.known.value(count)? == own[0].chars().count() as i128).then_some(())?
                }
                _ => {}
            }
            let own =
                if slot.width == Width::Line { std::slice::from_ref(&line.text) } else { own };
            own.iter().for_each(|word| (self.visitor)(Met::Word([place, at], word, &self.known)));
        }
        words.is_empty().then_some(())
    }
}
