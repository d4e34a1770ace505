//! Flood fills for several positions at once. Where every attack is one of a few steps between
//! bits, a fill is shifts and masks alone, which the compiler turns into vector instructions.
//!
//! A sweep follows every attack in both directions, so the component is whole once one adds nothing
//! or leaves nothing. There is at most one sweep for each step of the longest way from the start,
//! and one more.
//!
//! Tested through the search, by `every_width_and_processor_agrees_with_the_plain_mex`.

use super::bits::Bits;

pub const LANES: usize = 8;
/// Each step lengthens every sweep; past this many, cells are visited one by one instead.
const MOST_STEPS: usize = 8;

/// A set of cells in each lane: `[word][lane]`.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes<const W: usize>([[u64; LANES]; W]);

impl<const W: usize> Lanes<W> {
    pub const EMPTY: Self = Self([[0; LANES]; W]);

    #[inline(always)]
    pub fn set(&mut self, lane: usize, cells: Bits<W>) {
        for word in 0..W {
            self.0[word][lane % LANES] = cells.0[word];
        }
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> Bits<W> {
        Bits::from_fn(
            #[inline(always)]
            |word| self.0[word][lane % LANES],
        )
    }
}

/// Each distance between bits that attack each other, with the lower bit of every such pair.
pub struct Steps<const W: usize>(Vec<(u32, Bits<W>)>);

impl<const W: usize> Steps<W> {
    /// `None` if there are too many steps, or one is longer than a shift can make.
    pub fn of(closed: &[Bits<W>]) -> Option<Self> {
        let mut steps = std::collections::BTreeMap::new();
        for (low, near) in closed.iter().enumerate() {
            for high in near.filter(|&high| high > low) {
                let from = steps.entry((high - low) as u32).or_insert(Bits::EMPTY);
                *from = *from | Bits::single(low);
            }
        }
        if steps.len() > MOST_STEPS || steps.keys().any(|&step| step >= u64::BITS) {
            return None;
        }
        Some(Self(steps.into_iter().collect()))
    }

    /// Grows each lane of `reached` to its whole component of `cells`.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "one index runs through several arrays")]
    pub fn fill(&self, cells: &Lanes<W>, reached: &mut Lanes<W>) {
        loop {
            let before = *reached;
            for &(step, from) in &self.0 {
                let now = reached.0;
                // The remainders change nothing, and show that the shifts are in range.
                let up = step % 64;
                let carry = (64 - step) % 64;
                for word in 0..W {
                    for lane in 0..LANES {
                        let mut raised = (now[word][lane] & from.0[word]) << up;
                        let mut lowered = now[word][lane] >> up;
                        if word > 0 {
                            raised |= (now[word - 1][lane] & from.0[word - 1]) >> carry;
                        }
                        if word + 1 < W {
                            lowered |= now[word + 1][lane] << carry;
                        }
                        reached.0[word][lane] |=
                            (raised | lowered & from.0[word]) & cells.0[word][lane];
                    }
                }
            }
            let mut may_grow = false;
            for lane in 0..LANES {
                let mut grown = 0;
                let mut unreached = 0;
                for word in 0..W {
                    grown |= reached.0[word][lane] ^ before.0[word][lane];
                    unreached |= reached.0[word][lane] ^ cells.0[word][lane];
                }
                may_grow |= (grown != 0) & (unreached != 0);
            }
            if !may_grow {
                return;
            }
        }
    }
}
