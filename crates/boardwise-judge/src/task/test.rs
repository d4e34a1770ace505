//! An input that came with the problem, or that the user saved.

use std::path::PathBuf;

use boardwise_inputs::Sample;
use bstr::BString;

/// Where an input came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The statement's sample on this line.
    Sample(usize),
    /// A test in this file.
    File(PathBuf),
    /// The test with this number, from 1, in a file of several.
    Listed(PathBuf, usize),
    /// The generator of this name, with this seed.
    Seed(String, u64),
    /// This command of a folder.
    Script(String),
    /// It was made here.
    Made,
}

/// An input, as the bytes that a program is given.
#[derive(Clone, Debug)]
pub struct Test {
    /// Where it came from.
    pub origin: Origin,
    /// Its bytes.
    pub input: BString,
    /// The right output, if that came with it.
    pub answer: Option<BString>,
    /// Whether prose may follow the answer, as it does in text copied from a browser.
    pub may_run_on: bool,
}

impl Test {
    /// Whether some bytes start with a byte order mark, which no judge's files do.
    pub(crate) fn is_marked(bytes: &[u8]) -> bool {
        [&b"\xef\xbb\xbf"[..], b"\xff\xfe", b"\xfe\xff"].iter().any(|mark| bytes.starts_with(mark))
    }
}

impl From<&Sample> for Test {
    fn from(sample: &Sample) -> Self {
        Self {
            origin: Origin::Sample(sample.line),
            input: sample.input.as_str().into(),
            answer: sample.output.as_deref().map(BString::from),
            may_run_on: sample.may_run_on,
        }
    }
}
