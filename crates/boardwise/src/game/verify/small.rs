//! Plays out the positions that are too small to need an entry.

use super::set::Set;
use crate::Budget;
use crate::budget::Stop;

pub const MOST_SMALL: usize = 32;
/// With fewer cells than this, the game is over before a budget could matter.
const WATCHED_FROM: u32 = 14;

/// A position with its cells renumbered from 0.
pub struct Small<'a> {
    closed: [u32; MOST_SMALL],
    all: u32,
    budget: &'a Budget,
}

impl<'a> Small<'a> {
    pub fn new<const W: usize>(position: Set<W>, closed: &[Set<W>], budget: &'a Budget) -> Self {
        let mut small = Self { closed: [0; MOST_SMALL], all: 0, budget };
        let mut cells = [0; MOST_SMALL];
        for (index, cell) in position.enumerate() {
            cells[index] = cell;
            small.all |= 1 << index;
            for (earlier, &other) in cells[..=index].iter().enumerate() {
                let attacks = u32::from(closed[cell].contains(other));
                small.closed[index] |= attacks << earlier;
                small.closed[earlier] |= attacks << index;
            }
        }
        small
    }

    pub fn nimber(&self) -> Result<usize, Stop> {
        let mut nimber = 0;
        while !self.has_nimber(nimber)? {
            nimber += 1;
        }
        Ok(nimber)
    }

    pub fn has_nimber(&self, nimber: usize) -> Result<bool, Stop> {
        self.has(self.all, nimber)
    }

    /// A position has the nimber when no move reaches it and the position has no lower one.
    fn has(&self, free: u32, nimber: usize) -> Result<bool, Stop> {
        let size = free.count_ones();
        if size <= 1 || nimber > size as usize {
            return Ok(nimber == size as usize);
        } else if size >= WATCHED_FROM {
            self.budget.try_check()?;
        }
        // The moves that leave least are the quickest to try.
        let mut moves_leaving = [0u32; MOST_SMALL];
        for cell in members(free) {
            moves_leaving[(free & !self.closed[cell]).count_ones() as usize] |= 1 << cell;
        }
        for &moves in &moves_leaving[..size as usize] {
            for cell in members(moves) {
                if self.has(free & !self.closed[cell], nimber)? {
                    return Ok(false);
                }
            }
        }
        for lower in 0..nimber {
            if self.has(free, lower)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn members(mut cells: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then_some(cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        lowest
    })
}
