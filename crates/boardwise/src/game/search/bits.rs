//! Sets of cells, in as few words as the board needs.
//!
//! The search is written with plain loops: iterator adapters and array helpers are not reliably
//! inlined into functions compiled for another processor, which costs several times over.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, Sub};

use super::cpu::Cpu;

/// 2^64 over the golden ratio, which spreads nearby keys far apart.
const HASH_MULTIPLIER: u128 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy, Debug)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const CAPACITY: usize = 64 * W;

    #[inline(always)]
    pub fn from_fn(mut word: impl FnMut(usize) -> u64) -> Self {
        let mut words = [0; W];
        let mut index = 0;
        while index < W {
            words[index] = word(index);
            index += 1;
        }
        Self(words)
    }

    pub fn single(index: usize) -> Self {
        debug_assert!(index < Self::CAPACITY);
        Self::from_fn(|word| u64::from(word == index / 64) << (index % 64))
    }

    pub fn of(indices: impl Iterator<Item = usize>) -> Self {
        indices.fold(Self::EMPTY, |set, index| set | Self::single(index))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        let mut any = 0;
        for word in 0..W {
            any |= self.0[word];
        }
        any == 0
    }

    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        // The remainder changes nothing, and spares a bounds check.
        self.0[index / 64 % W] >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        let mut count = 0;
        for word in 0..W {
            count += self.0[word].count_ones();
        }
        count
    }

    /// `CAPACITY` when empty.
    #[inline(always)]
    pub fn lowest(self) -> usize {
        let mut zeros = self.0[W - 1].trailing_zeros();
        for from_top in 1..W {
            let word = self.0[W - 1 - from_top];
            zeros = select_unpredictable(word == 0, 64 + zeros, word.trailing_zeros());
        }
        zeros as usize
    }

    #[inline(always)]
    pub fn highest(self) -> usize {
        let mut zeros = self.0[0].leading_zeros();
        for word in 1..W {
            zeros =
                select_unpredictable(self.0[word] == 0, 64 + zeros, self.0[word].leading_zeros());
        }
        Self::CAPACITY - 1 - zeros as usize
    }

    #[inline(always)]
    pub fn without_lowest(self) -> Self {
        let mut borrow = 1;
        Self::from_fn(
            #[inline(always)]
            |index| {
                let word = self.0[index];
                let taken = borrow;
                borrow &= u64::from(word == 0);
                word & word.wrapping_sub(taken)
            },
        )
    }

    /// The later half of its members.
    #[inline(always)]
    pub fn upper_half(self) -> Self {
        let mut upper = self;
        for _ in 0..self.len() / 2 {
            upper = upper.without_lowest();
        }
        upper
    }

    #[inline(always)]
    pub fn shifted_down(self, by: usize) -> Self {
        let mut moved = self;
        // Whole words first, in powers of two.
        for power in 0..W.ilog2() {
            let words = 1 << power;
            let is_due = (by / 64) >> power & 1 == 1;
            for index in 0..W {
                let above = if index + words < W { moved.0[index + words] } else { 0 };
                moved.0[index] = select_unpredictable(is_due, above, moved.0[index]);
            }
        }
        Self::from_fn(
            #[inline(always)]
            |index| {
                let above = if index + 1 < W { moved.0[index + 1] } else { 0 };
                ((u128::from(above) << 64 | u128::from(moved.0[index])) >> (by % 64)) as u64
            },
        )
    }

    /// Its members among at most 64 `cells`, renumbered by their places there.
    #[inline(always)]
    pub fn packed(self, cpu: impl Cpu, cells: Self) -> u64 {
        let mut packed = 0;
        let mut before = 0;
        for word in 0..W {
            packed |= cpu.pack(self.0[word], cells.0[word]).wrapping_shl(before);
            before += cells.0[word].count_ones();
        }
        packed
    }

    /// The lesser as a number, without branches: which it is cannot be predicted.
    #[inline(always)]
    pub fn least(self, other: Self) -> Self {
        let mut is_less = false;
        for word in 0..W {
            is_less = u128::from(self.0[word]) < u128::from(other.0[word]) + u128::from(is_less);
        }
        Self::from_fn(
            #[inline(always)]
            |word| select_unpredictable(is_less, self.0[word], other.0[word]),
        )
    }

    #[inline(always)]
    pub fn hash(self) -> u64 {
        let mut hash = 0;
        for word in 0..W {
            let product = u128::from(hash ^ self.0[word]) * HASH_MULTIPLIER;
            hash = (product >> 64) as u64 ^ product as u64;
        }
        hash
    }
}

impl<const W: usize> Iterator for Bits<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let index = self.lowest();
        *self = self.without_lowest();
        Some(index)
    }
}

impl<const W: usize> PartialEq for Bits<W> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[word] ^ other.0[word],
        )
        .is_empty()
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[word] & other.0[word],
        )
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[word] | other.0[word],
        )
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::from_fn(
            #[inline(always)]
            |word| self.0[word] & !other.0[word],
        )
    }
}
