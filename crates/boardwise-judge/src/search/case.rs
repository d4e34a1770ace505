//! An input on its way to the programs, whether it was made here or came from outside.

use boardwise::input::decode_verbatim;
use boardwise_inputs::{Input, Large, Lines, Portrait, Supply};
use bstr::{BString, ByteSlice};

use crate::fault::{Fault, Result};
use crate::task::{Origin, Test};

pub struct Case {
    /// `None` where there is nothing to shrink it by.
    pub input: Option<Input>,
    /// The bytes as they came, and their answer, unless it was made here.
    pub test: Option<Test>,
    /// For a large input that was made from a recipe.
    pub portrait: Option<Portrait>,
    /// Whether the reference is spared.
    pub is_unanswered: bool,
}

impl Case {
    pub fn made(input: Input) -> Self {
        Self::new(Some(input), None)
    }

    pub fn large(Large { input, portrait }: Large, is_unanswered: bool) -> Self {
        Self { portrait: Some(portrait), is_unanswered, ..Self::made(input) }
    }

    fn new(input: Option<Input>, test: Option<Test>) -> Self {
        Self { input, test, portrait: None, is_unanswered: false }
    }

    /// A sample or a saved test.
    pub fn given(supply: Option<&dyn Supply>, test: Test) -> Result<Self> {
        Self::validated(supply, test, Lines::AsDescribed)
    }

    pub fn generated(supply: Option<&dyn Supply>, origin: Origin, input: BString) -> Result<Self> {
        let test = Test { origin, input, answer: None, may_run_on: false };
        Self::validated(supply, test, Lines::Anywhere)
    }

    /// One that has been tried before.
    pub fn again(supply: Option<&dyn Supply>, input: BString) -> Result<Self> {
        Self::validated(
            supply,
            Test { origin: Origin::Made, input, answer: None, may_run_on: false },
            Lines::Anywhere,
        )
    }

    fn validated(supply: Option<&dyn Supply>, test: Test, lines: Lines) -> Result<Self> {
        let Some(supply) = supply else {
            return Ok(Self::new(None, Some(test)));
        };
        let text = match Test::is_marked(&test.input) {
            true => decode_verbatim(&test.input)
                .map_err(|_| Fault::MarkedInput(test.origin.clone()))?
                .into(),
            false => test.input.to_str_lossy(),
        };
        let input = supply
            .parse(&text, lines)
            .map_err(|misfit| Fault::Misfit(test.origin.clone(), misfit.into()))?;
        Ok(Self::new(Some(input), Some(test)))
    }

    pub fn bytes(&self) -> &[u8] {
        match (&self.test, &self.input) {
            (Some(test), _) => &test.input,
            (None, input) => {
                input.as_ref().expect("a case is made here or comes from outside").text().as_bytes()
            }
        }
    }

    pub fn origin(&self) -> Origin {
        self.test.as_ref().map_or(Origin::Made, |test| test.origin.clone())
    }

    /// Its numbers and letters, if those are known.
    pub fn count(&self) -> usize {
        self.input.as_ref().map_or(0, |input| input.size().count)
    }
}
