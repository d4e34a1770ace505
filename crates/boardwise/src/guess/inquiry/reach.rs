//! How far beyond its table the brute force still answers in time.

use std::ops::RangeInclusive;
use std::time::Instant;

use super::asker::Asker;
use super::{Answer, BruteForce};
use crate::guess::values::At;

/// Of the time.
const REACH_SHARE: f64 = 0.25;

impl<B: BruteForce> Asker<'_, B> {
    /// A few slow answers beyond the table are worth more than none.
    pub fn find_reach(&mut self) -> Result<(), B::Fault> {
        self.explore()?;
        if self.corners.iter().all(|at| self.is_in_table(at)) {
            self.patience = self.patience.max(self.inquiry.time.mul_f64(REACH_SHARE));
            self.explore()?;
        }
        Ok(())
    }

    /// Finds how far the brute force goes, as each set of variables grows while the others stay small.
    fn explore(&mut self) -> Result<(), B::Fault> {
        let (deadline, variables) = (self.deadline(REACH_SHARE), self.table.len());
        let corner = |set: u32| -> At {
            std::array::from_fn(|axis| match self.table.get(axis) {
                Some(range) if set >> axis & 1 == 1 => *range.end(),
                Some(range) => (range.start().max(&0) + 2).min(*range.end()),
                None => 0,
            })
        };
        let mut rays: Vec<Ray> = (1..1 << variables)
            .map(|set| Ray { set, quick: corner(set), slow: None, misses: 0 })
            .collect();
        while Instant::now() < deadline {
            let steps: Vec<(usize, At)> = (0..rays.len())
                .filter_map(|ray| Some((ray, rays[ray].next(&self.inquiry.ranges)?)))
                .collect();
            if steps.is_empty() {
                break;
            }
            let cells: Vec<At> = steps.iter().map(|&(_, at)| at).collect();
            for ((ray, at), answer) in steps.into_iter().zip(self.ask(&cells, deadline, true)?) {
                let ray = &mut rays[ray];
                match answer {
                    Answer::Printed(_) => ray.quick = at,
                    Answer::Failed | Answer::Slow => {
                        (ray.slow, ray.misses) = (Some(at), ray.misses + 1)
                    }
                }
            }
        }
        self.corners = rays.into_iter().map(|ray| ray.quick).collect();
        Ok(())
    }
}

/// Inputs in which a set of variables grows together.
struct Ray {
    set: u32,
    quick: At,
    slow: Option<At>,
    /// Each costs all the patience.
    misses: u32,
}

impl Ray {
    fn next(&self, limits: &[RangeInclusive<i64>]) -> Option<At> {
        const MOST_MISSES: u32 = 2;
        /// A program that is quick this far is hardly a brute force, and may well go to the limits.
        const FAR: i64 = 4096;
        let next = std::array::from_fn(|axis| match (self.quick[axis], self.slow) {
            (own, _) if self.set >> axis & 1 == 0 => own,
            // Halving stops when it would gain under an eighth.
            (own, Some(slow)) if slow[axis] - own <= own / 4 => own,
            (own, Some(slow)) => own.midpoint(slow[axis]),
            (own, None) => {
                let step = own.abs().max(2).saturating_mul(if own < FAR { 1 } else { 7 });
                own.saturating_add(step).min(*limits[axis].end())
            }
        });
        (next != self.quick && self.misses < MOST_MISSES).then_some(next)
    }
}
