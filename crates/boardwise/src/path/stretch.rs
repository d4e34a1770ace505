//! What both solvers prove about wide boards, and formulas are made from.

use crate::MAX_NUMBER;

/// The width of the widest board.
pub(super) const WIDEST: u64 = MAX_NUMBER - 1;

/// Widths over which the most moves are proved to grow by the same amount every `period`.
/// A width counts the columns after the first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub first: u64,
    pub last: u64,
    pub period: u64,
}
