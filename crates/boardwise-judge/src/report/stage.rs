//! The groups of inputs that a search goes through.

/// A group of inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The statement's samples and the user's tests.
    Given,
    /// All that there are.
    Whole,
    /// Some of the few that there are.
    Some,
    /// All whose numbers, none of them negative, sum to at most this.
    SumUpTo(i128),
    /// All whose absolute values sum to at most this.
    AbsoluteSumUpTo(i128),
    /// The closest to the least input.
    Tiny,
    /// One test case of each size up to this.
    SingleCases(i128),
    /// From the user's generator.
    Generated,
    /// A few numbers, at the ends of their ranges and where types overflow.
    Edges,
    /// Every size, in inputs with the most test cases.
    EverySize,
    /// The most test cases, all at one end of their range.
    MostCases,
    /// A fixed number of random inputs.
    Seeded,
    /// Random, and ever larger.
    Growing,
    /// The one that failed before the source was edited.
    Recalled,
    /// Large ones with a pattern, on the solution alone.
    Limits,
    /// Likewise, with their answers checked.
    AnsweredLimits,
}

impl Stage {
    /// Whether its inputs are the least ones, in order.
    pub(crate) fn is_small(self) -> bool {
        matches!(
            self,
            Self::Whole
                | Self::SumUpTo(_)
                | Self::AbsoluteSumUpTo(_)
                | Self::Tiny
                | Self::SingleCases(_)
        )
    }
}

/// The inputs of one stage that passed.
#[derive(Clone, Copy, Debug)]
pub struct Covered {
    /// Which they were.
    pub stage: Stage,
    /// How many.
    pub inputs: usize,
    /// The numbers and letters in the largest.
    pub most_values: usize,
}

/// What the judge is busy with.
#[derive(Clone, Copy)]
pub enum Activity {
    GettingArchive,
    Precompiling,
    Compiling,
    MakingInputs,
    /// With the number of its inputs so far.
    Trying(Stage, usize),
    ConfirmingSlowRun,
    /// With the bytes that are left.
    Shrinking(usize),
    SeekingFaultyLine,
    MeasuringGrowth,
}
