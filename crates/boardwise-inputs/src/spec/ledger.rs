//! The fate of every sentence, and the doubt that follows from them.

use std::ops::Range;

use crate::text::{Passage, Sentence};

/// What became of a sentence.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    /// It was understood.
    Read(Topic),
    /// It says nothing that an input or an answer must keep to.
    Ignored(Reason),
    /// It was taken to mean something that it does not quite say.
    Assumed(Assumption),
    /// It may be a constraint, and inputs may break it.
    Unread(Obstacle),
}

/// What a sentence was read for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    /// The order of the values.
    Format,
    /// A rule about them.
    Constraint,
    /// An input, or its answer.
    Sample,
    /// Time or memory.
    Limits,
    /// A tolerance, or the case of letters.
    Answers,
    /// That more than one answer is right.
    SeveralAnswers,
}

/// Why a sentence constrains nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    /// It is a heading.
    Title,
    /// It sets the task, and promises nothing.
    Story,
    /// It says what to print.
    Output,
    /// It says what a format or a sign stands for.
    ExplainsFormat,
    /// It explains a sample.
    ExplainsSample,
    /// It holds for part of the score only.
    Subtask,
    /// The constraints say it too, or it says that it follows from them.
    Implied,
    /// It is in another section, and names no value of the input.
    Aside,
}

/// What a sentence was taken to mean.
#[derive(Clone, Debug, PartialEq)]
pub enum Assumption {
    /// This, as if copying had lost its exponents.
    LostExponents(String),
    /// That the letters which it explains are all that there are.
    Alphabet,
    /// That the last subtask is the whole problem.
    LastSubtask,
    /// A bound or an alphabet that the statement lacks, and the samples suggest.
    FromSamples,
    /// A rule that the statement may mean, and the samples keep. It can only leave inputs out.
    Caution,
    /// That it means one of several layouts which the samples fit.
    Layout,
}

/// What kept a sentence from being read.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstacle {
    /// No rule of the grammar covers these bytes of it.
    Words(Range<usize>),
    /// It has two readings, or one that no rule can express.
    Meaning,
    /// The samples or the other constraints rule out what it seems to say.
    Conflict,
    /// It names a value of the input, under a title that is not known.
    Section,
    /// It says too little of a value whose samples have a form of their own, as a date has.
    Vague,
}

/// A sentence and its fate.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// As it was written.
    pub sentence: Sentence,
    /// What became of it.
    pub fate: Fate,
}

impl Entry {
    /// The words at fault, or else all of them.
    pub fn passage(&self) -> Passage {
        match &self.fate {
            Fate::Unread(Obstacle::Words(span)) => self.sentence.part(span.clone()),
            _ => self.sentence.whole(),
        }
    }
}

/// Every sentence of a description, in order.
#[derive(Clone, Debug, Default)]
pub struct Ledger {
    pub(crate) entries: Vec<Entry>,
}

/// What the ledger must know of a failure.
pub struct Failing<'a> {
    /// Whether its input is known to be valid, as a sample is.
    pub is_input_given: bool,
    /// Whether all that is wrong is an output unlike another, with no checker to ask.
    pub is_only_different: bool,
    /// Whether its input breaks the sentence at this place, as that was written.
    pub breaks_as_written: &'a dyn Fn(usize) -> bool,
}

impl Ledger {
    /// All of them.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Those that inputs may break.
    pub fn unread(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| matches!(entry.fate, Fate::Unread(_)))
    }

    /// Those that were not taken at their word.
    pub fn assumed(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| matches!(entry.fate, Fate::Assumed(_)))
    }

    /// The first that allows more than one answer.
    pub fn several_answers(&self) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.fate == Fate::Read(Topic::SeveralAnswers))
    }

    /// Whether the inputs that were read are exactly those that are valid.
    pub fn is_exact(&self) -> bool {
        self.unread().chain(self.assumed()).next().is_none()
    }

    /// The sentences by which a failure may be none. All doubt comes from here.
    pub(crate) fn doubts(&self, failing: &Failing) -> Vec<Entry> {
        let casts_doubt = |(id, entry): &(usize, &Entry)| match entry.fate {
            Fate::Unread(_) | Fate::Assumed(Assumption::FromSamples | Assumption::Layout) => {
                !failing.is_input_given
            }
            Fate::Assumed(Assumption::LostExponents(_)) => (failing.breaks_as_written)(*id),
            Fate::Read(Topic::SeveralAnswers) => failing.is_only_different,
            // These can only leave valid inputs out.
            Fate::Assumed(Assumption::Alphabet | Assumption::LastSubtask | Assumption::Caution) => {
                false
            }
            Fate::Read(_) | Fate::Ignored(_) => false,
        };
        self.entries.iter().enumerate().filter(casts_doubt).map(|(_, own)| own.clone()).collect()
    }
}
