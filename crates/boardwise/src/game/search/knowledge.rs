//! What is known of a position's nimber, in 24 bits.

/// A nimber's value, or a set of values that it is not. The default is to know nothing.
///
/// Bit 23 says which: if it is set the bits below are the nimber, and otherwise they are the set.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Knowledge(u32);

impl Knowledge {
    pub const BITS: u32 = 24;
    /// The set has room for the nimbers below this.
    const SET_SIZE: u32 = Self::BITS - 1;
    const EXACT: u32 = 1 << Self::SET_SIZE;
    const MASK: u64 = (1 << Self::BITS) - 1;

    pub fn is(nimber: u32) -> Self {
        debug_assert!(nimber < Self::EXACT, "a nimber is at most the number of cells");
        Self(Self::EXACT | nimber)
    }

    /// Too large a nimber to note is simply forgotten.
    pub fn is_not(nimber: u32) -> Self {
        Self(if Self::can_rule_out(nimber) { 1 << nimber } else { 0 })
    }

    /// Whether `is_not` remembers this nimber.
    #[inline(always)]
    pub fn can_rule_out(nimber: u32) -> bool {
        nimber < Self::SET_SIZE
    }

    #[inline(always)]
    pub fn nimber(self) -> Option<u32> {
        self.0.checked_sub(Self::EXACT)
    }

    /// Whether the position has this nimber, if that is known.
    #[inline(always)]
    pub fn has(self, nimber: u32) -> Option<bool> {
        match self.nimber() {
            Some(known) => Some(known == nimber),
            None if self.0 & Self::is_not(nimber).0 != 0 => Some(false),
            None => None,
        }
    }

    /// Whether every nimber below this one is known to be ruled out.
    #[inline(always)]
    pub fn rules_out_below(self, nimber: u32) -> bool {
        self.0 < Self::EXACT && self.0.trailing_ones() >= nimber
    }

    /// Two facts about one position, together.
    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        debug_assert!(self.allows(other) && other.allows(self), "{self:?} contradicts {other:?}");
        // An exact value is greater than every set, and says more.
        let greater = self.0.max(other.0);
        if greater >= Self::EXACT { Self(greater) } else { Self(self.0 | other.0) }
    }

    fn allows(self, other: Self) -> bool {
        other.nimber().is_none_or(|nimber| self.has(nimber) != Some(false))
    }

    /// The knowledge in the low bits of `word`.
    #[inline(always)]
    pub fn read_from(word: u64) -> Self {
        Self((word & Self::MASK) as u32)
    }

    /// `word` with this knowledge in its low bits.
    #[inline(always)]
    pub fn written_to(self, word: u64) -> u64 {
        word & !Self::MASK | u64::from(self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::super::MOST_CELLS;
    use super::*;

    #[test]
    fn every_nimber_is_kept_exactly() {
        for nimber in 0..=MOST_CELLS as u32 {
            let stored = Knowledge::is(nimber).written_to(u64::MAX);
            let known = Knowledge::read_from(stored).and(Knowledge::is_not(nimber ^ 1));
            assert_eq!(known.nimber(), Some(nimber));
            assert_eq!(known.has(nimber), Some(true));
            assert_eq!(known.has(nimber + 1), Some(false));
        }
    }

    #[test]
    fn ruling_out_23_or_more_is_forgotten_and_never_misread() {
        let known = (0..100).map(Knowledge::is_not).fold(Knowledge::default(), Knowledge::and);
        assert_eq!(known.nimber(), None);
        assert!((0..23).all(|nimber| known.has(nimber) == Some(false)));
        assert!((23..100).all(|nimber| known.has(nimber).is_none()));
        assert_eq!(known.and(Knowledge::is(23)), Knowledge::is(23));
    }
}
