//! What words can say about an input, in any language. A language only maps its words to these.

use std::ops::Range;

use winnow::error::EmptyError;

use crate::read::parser::{Input, Parsed, attempt, next, require, sees, take_word};
use crate::spec::{Fact, Term};

#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    // Where values stand.
    /// On a line of their own, with its number if that is said.
    Line(Option<i128>),
    /// On this many lines.
    Rows(Term),
    /// On the lines up to the one with this number.
    LastRow(Term),
    /// On each of the lines just spoken of.
    EachRow,
    /// "One per line", which is said after the values.
    OnePerRow,
    /// In the order of the things that they are of.
    InOrder,
    /// How they are parted, which the samples show.
    Parted,
    /// In each test case.
    InCase,
    /// The test cases, with their count if that is said.
    Cases(Option<Term>),
    /// Of lines or test cases: that their number is open.
    Several,
    /// At the end of the input.
    Last,

    // What a clause does.
    /// It brings in values.
    Gives,
    /// It says what something stands for.
    Explains,
    /// It says what may happen.
    Allows,
    /// It says again what was said.
    Restates,
    /// It is about part of the score.
    Subtask,
    If,
    /// "Always", "only", "it is guaranteed".
    Promise,
    /// It is denied.
    Not,
    /// A "not" within a description.
    Hedge,
    /// A word that may rule out inputs, and is not understood.
    Restricts,
    /// "The same", which with `Not` says that values differ.
    Same,
    /// "All".
    Every,

    // Values.
    Count(Term),
    Sort(Sort),
    /// Names that the clause may be bringing in.
    Names(Vec<Term>),
    /// Mathematics within a description.
    Mention(Vec<Term>),
    /// A number or a letter that may stand in an input.
    Literal(String),
    /// Any other word, by its stem.
    Noun(String),
    /// What holds of the subject, as a fact about `it`.
    Quality(Fact),
    /// What the qualities after it are about.
    Measure(Measure),
    Formula(Fact),
    /// What stands in brackets.
    Aside(Vec<Tagged>),

    // How they are joined.
    And,
    /// The end of a clause.
    Break,
    /// What follows explains the values.
    Gloss,
    /// What came before is the subject or the object.
    Subject,
    /// What came before is what the value is of.
    OfThat,
    /// What follows is what the value is of.
    OfThis,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Number,
    Letter,
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Length,
    /// The absolute value.
    Size,
    Sum,
    Count,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tagged {
    pub cue: Cue,
    /// The bytes of the sentence.
    pub span: Range<usize>,
}

impl Cue {
    pub fn is_place(&self) -> bool {
        matches!(
            self,
            Self::Line(_)
                | Self::Rows(_)
                | Self::LastRow(_)
                | Self::EachRow
                | Self::InCase
                | Self::Last
        )
    }

    /// Whether it is part of what a value is called.
    pub fn is_content(&self) -> bool {
        matches!(
            self,
            Self::Count(_) | Self::Sort(_) | Self::Names(_) | Self::Noun(_) | Self::Measure(_)
        )
    }

    pub fn line_noun(number: i128) -> Self {
        Self::Noun(super::nouns::of_line(number))
    }

    pub fn noun(stem: &str) -> Self {
        Self::Noun(stem.into())
    }
}

/// The first of the cues that passes a test.
pub fn find(cues: &[Tagged], test: impl Fn(&Cue) -> bool) -> Option<&Tagged> {
    cues.iter().find(|own| test(&own.cue))
}

pub fn has(cues: &[Tagged], cue: &Cue) -> bool {
    cues.iter().any(|own| own.cue == *cue)
}

/// The words of one language.
pub trait Language {
    /// A set phrase, or the ending of the word before.
    fn phrase(&self, input: &mut Input, before: &[Tagged]) -> Parsed<Vec<Cue>>;

    /// Takes what joins two names, if it is there.
    fn joins_names(&self, input: &mut Input) -> bool;

    /// Whether the mathematics just taken can be a value, and is not part of a description.
    fn stands_alone(&self, input: &Input) -> bool;

    /// Any word or sign. It takes at least one lexeme.
    fn word(&self, input: &mut Input, before: &[Tagged]) -> Vec<Cue>;
}

/// Words as [`words`](crate::read::parser::words) takes them, where `#` is an amount, `_` any
/// word, and `~` before a word leaves it in place; and the cues for those amounts.
pub type Frame = (&'static str, fn(&[Term]) -> Vec<Cue>);

/// The cues of the first frame that is there, and after which `is_whole` holds.
pub fn framed(
    input: &mut Input,
    frames: &[Frame],
    amount: fn(&mut Input) -> Parsed<Term>,
    is_whole: fn(&Input, &str) -> bool,
) -> Parsed<Vec<Cue>> {
    let start = input.input;
    // Most frames begin with an amount, and most words are none.
    let first_amount = attempt(input, amount).map(|term| (term, input.input));
    let mut matched = |pattern: &'static str| {
        input.input = start;
        let mut amounts = Vec::new();
        for (place, item) in pattern.split(' ').enumerate() {
            match (item, item.strip_prefix('~')) {
                ("#", _) if place == 0 => {
                    let (term, rest) = first_amount.clone().ok_or(EmptyError)?;
                    amounts.push(term);
                    input.input = rest;
                }
                ("#", _) => amounts.push(amount(input)?),
                ("*", _) => {}
                ("_", _) => next(input, |own| own.word().map(drop))?,
                (_, Some(next)) => require(sees(input, next))?,
                _ => require(take_word(input, item))?,
            }
        }
        require(input.len() < start.len() && is_whole(input, pattern)).map(|()| amounts)
    };
    let found = frames.iter().find_map(|(pattern, cues)| Some(cues(&matched(pattern).ok()?)));
    if found.is_none() {
        input.input = start;
    }
    found.ok_or(EmptyError)
}
