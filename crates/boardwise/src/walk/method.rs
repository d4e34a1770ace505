//! The names of the counting methods.

/// A way to count, from the most special to the most general.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Method {
    /// A binomial or a power.
    ClosedForm,
    /// The product formula for adjacent starts.
    Product,
    /// The Lindström–Gessel–Viennot determinant.
    Determinant,
    /// Stembridge's Pfaffian.
    Pfaffian,
    /// A search over the gaps between the walkers, or their positions.
    Search,
}

impl Method {
    pub(crate) const ALL: [Self; 5] =
        [Self::ClosedForm, Self::Product, Self::Determinant, Self::Pfaffian, Self::Search];
}
