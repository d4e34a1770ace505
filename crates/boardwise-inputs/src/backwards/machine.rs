//! A validator as this module sees it: what it asks for, and the record of one run.

use super::form::Form;

/// The place in a validator's source where a value is read.
pub type Spot = u32;

/// What kind of value is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    /// A whole number.
    Integer,
    /// A decimal, as a whole number of its last places.
    Real,
    /// Text up to a space.
    Word,
    /// Text up to the end of its line.
    Line,
    /// Whether the input ends here: 1 or 0.
    End,
}

impl Sort {
    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::Word | Self::Line)
    }
}

/// A value that a validator is about to read.
#[derive(Clone, Debug)]
pub struct Request {
    /// Where.
    pub spot: Spot,
    /// What.
    pub sort: Sort,
    /// The least that a number may be.
    pub low: i64,
    /// The greatest.
    pub high: i64,
    /// What a text must match, in testlib's notation.
    pub pattern: Vec<u8>,
    /// What the validator calls it, which may be nothing.
    pub name: String,
}

impl Request {
    /// Whether it asks for the same. The name may have an index.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.spot, self.low, self.high) == (other.spot, other.low, other.high)
            && self.pattern == other.pattern
    }
}

/// A value for a validator to read.
#[derive(Clone, Debug, PartialEq)]
pub struct Wish {
    /// Where it is meant to be read.
    pub spot: Spot,
    /// A number, which is clamped to its bounds; or the length of the text.
    pub value: i64,
    /// Empty for a number.
    pub text: Vec<u8>,
}

impl Wish {
    pub(super) fn number(spot: Spot, value: i64) -> Self {
        Self { spot, value, text: Vec::new() }
    }

    pub(super) fn text(spot: Spot, text: Vec<u8>) -> Self {
        Self { spot, value: text.len() as i64, text }
    }
}

/// A value that a validator has read.
#[derive(Clone, Copy, Debug)]
pub struct Read {
    /// Where in the validator.
    pub spot: Spot,
    /// What.
    pub sort: Sort,
    /// Its first byte in the input.
    pub start: u32,
    /// The byte after its last.
    pub end: u32,
    /// The least that a number may be; or for a text, the place of its pattern in the trace.
    pub low: i64,
    /// The greatest that a number may be.
    pub high: i64,
    /// The number, or the length of the text.
    pub value: i64,
}

/// The record of one run.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The input, as far as it was written.
    pub text: Vec<u8>,
    /// In order. Of a large input that was written, only the first are kept.
    pub reads: Vec<Read>,
    /// Each that some text had to match.
    pub patterns: Vec<Vec<u8>>,
    /// How many values were read, and how many conditions held.
    pub progress: u64,
    /// Whether the validator ran to its end.
    pub is_accepted: bool,
}

impl Trace {
    pub(super) fn text_of(&self, read: &Read) -> &[u8] {
        &self.text[read.start as usize..read.end as usize]
    }

    pub(super) fn wish(&self, read: &Read) -> Wish {
        match read.sort.is_text() {
            true => Wish::text(read.spot, self.text_of(read).into()),
            false => Wish::number(read.spot, read.value),
        }
    }

    /// As it was made, but for its name.
    pub(super) fn request(&self, &Read { spot, sort, low, high, .. }: &Read) -> Request {
        let (low, pattern) = if sort.is_text() {
            (0, self.patterns[low as usize].clone())
        } else {
            (low, Vec::new())
        };
        Request { spot, sort, low, high, pattern, name: String::new() }
    }

    pub(super) fn starts_line(&self, read: &Read) -> bool {
        read.start == 0 || self.text[read.start as usize - 1] == b'\n'
    }

    /// Whether each text matches its pattern, which a validator's header leaves to us.
    pub fn keeps_patterns(&self) -> bool {
        let forms: Vec<Form> = self.patterns.iter().map(|pattern| Form::of(pattern)).collect();
        let mut texts = self.reads.iter().filter(|read| read.sort.is_text());
        texts.all(|read| forms[read.low as usize].matches(self.text_of(read)))
    }
}

/// Answers a request, given how many of its last wishes went unused. Further wishes are for the
/// requests that it expects next, and none gives the attempt up.
pub type Chooser<'a> = &'a mut dyn FnMut(Request, usize) -> Vec<Wish>;

/// A validator that can be run both ways. Each method gives `None` if the run left no record.
pub trait Machine: Sync {
    /// Runs it backwards. With `is_lenient`, a condition that fails does not end the run.
    fn write(&self, is_lenient: bool, chooser: Chooser) -> Option<Trace>;

    /// Runs it forwards.
    fn read(&self, text: &[u8]) -> Option<Trace>;

    /// Whether there is no point in another run.
    fn is_stopped(&self) -> bool;
}
