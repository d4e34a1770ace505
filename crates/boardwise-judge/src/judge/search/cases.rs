//! An input on its way to the programs, whether it was made here or came from outside.

use boardwise::Result;

use crate::inputs::parse::{Lines, parse};
use crate::{Description, Example, Input};

pub struct Case {
    /// `None` where there is no description to validate it.
    pub input: Option<Input>,
    /// The text as it came, and its answer, unless it was made here.
    pub example: Option<Example>,
}

impl Case {
    pub fn text(&self) -> &str {
        match (&self.example, &self.input) {
            (Some(example), _) => &example.input,
            (None, input) => {
                input.as_ref().expect("a case is made here or comes from outside").text()
            }
        }
    }

    pub fn from_outside(
        description: Option<&Description>,
        example: Example,
        lines: Lines,
    ) -> Result<Self> {
        let fitted = description.map(|own| parse(&own.space.shape, &example.input, lines));
        let input = fitted.transpose().map_err(|cause| example.misfit(&cause))?;
        Ok(Self { input, example: Some(example) })
    }
}

pub fn made_here(
    inputs: impl IntoIterator<Item = Input, IntoIter: Send>,
) -> impl Iterator<Item = Result<Case>> + Send {
    inputs.into_iter().map(|input| Ok(Case { input: Some(input), example: None }))
}

/// The samples and then the tests, each checked against the description.
pub fn given(description: Option<&Description>, tests: &[Example]) -> Result<Vec<Case>> {
    let samples = description.into_iter().flat_map(|own| &own.samples);
    samples
        .chain(tests)
        .map(|example| Case::from_outside(description, example.clone(), Lines::AsDescribed))
        .collect()
}
