//! Chooses a method for each group of walkers, and multiplies their counts.

use std::fmt;

use dashu_int::{UBig, ops::UnsignedAbs};

use super::fault::{Fault, Result};
use super::search::Sweep;
use super::{Walkers, closed_form, groups, matrices, search};
use crate::math::ring::{Exact, Modulo, Ring};
use crate::math::{self, big, decimal, modular};
use crate::{Budget, Certainty, MAX_NUMBER};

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

    /// `None` where its conditions do not hold.
    fn count<R: Ring>(
        self,
        group: &Walkers,
        ring: &R,
        budget: &Budget,
    ) -> Option<math::Result<R::Value>> {
        match self {
            Self::ClosedForm => closed_form::binomial_or_power(group, ring),
            Self::Product => {
                closed_form::is_star(group).then(|| closed_form::star(group, ring, budget))
            }
            Self::Determinant => group
                .ends
                .as_ref()
                .filter(|_| group.cannot_pass())
                .map(|ends| matrices::determinant(group, ends, ring, budget)),
            Self::Pfaffian => (group.cannot_pass() && group.ends.is_none())
                .then(|| matrices::pfaffian(group, ring, budget)),
            Self::Search => Some(search::count(group, ring, budget)),
        }
    }
}

/// The number of ways. It prints in decimal.
#[derive(Clone, Debug)]
pub struct Count {
    pub(crate) value: UBig,
    pub(crate) modulus: Option<u64>,
    pub(crate) method: Method,
    threads: usize,
}

impl Count {
    /// The count, reduced if a modulus was given.
    pub fn value(&self) -> &UBig {
        &self.value
    }

    /// Whether a theorem or a search gave it.
    pub fn certainty(&self) -> Certainty {
        if self.method == Method::Search { Certainty::Exhaustive } else { Certainty::Proved }
    }

    /// The most general method that was needed.
    pub fn method(&self) -> Method {
        self.method
    }
}

impl fmt::Display for Count {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&decimal::decimal(&self.value, self.threads))
    }
}

impl Walkers {
    /// The number of ways, exactly or modulo a number up to 2^63, by the best method or by `method`.
    ///
    /// # Errors
    /// When `method` does not apply, or the estimated cost is past the limits.
    pub fn count(
        &self,
        modulus: Option<u64>,
        method: Option<Method>,
        budget: &Budget,
    ) -> crate::Result<Count> {
        Ok(self.try_count(modulus, method, budget)?)
    }

    #[doc(hidden)]
    pub fn try_count(
        &self,
        modulus: Option<u64>,
        method: Option<Method>,
        budget: &Budget,
    ) -> Result<Count> {
        let threads = budget.threads();
        let (value, method) = match modulus.map(modular::check).transpose()? {
            Some(modulus) => self
                .count_in(&Modulo(modulus), method, budget)
                .map(|(value, method)| (value.into(), method))?,
            None => self
                .count_in(&Exact { threads }, method, budget)
                .map(|(value, method)| (value.unsigned_abs(), method))?,
        };
        Ok(Count { value, modulus, method, threads })
    }

    /// The counts for these rows, one more, and so on, up to the first error. A search with free
    /// ends carries on from row to row, and so do the binomial and the product under a modulus.
    ///
    /// # Errors
    /// On a board, whose rows are fixed. Each count can fail as [`count`](Self::count) does.
    pub fn counts<'a>(
        &'a self,
        modulus: Option<u64>,
        method: Option<Method>,
        budget: &'a Budget,
    ) -> crate::Result<impl Iterator<Item = crate::Result<Count>> + 'a> {
        Ok(self.try_counts(modulus, method, budget)?.map(|count| Ok(count?)))
    }

    #[doc(hidden)]
    pub fn try_counts<'a>(
        &'a self,
        modulus: Option<u64>,
        method: Option<Method>,
        budget: &'a Budget,
    ) -> Result<impl Iterator<Item = Result<Count>> + 'a> {
        if self.board.is_some() {
            return Err(Fault::RowsOfBoard);
        }
        let threads = budget.threads();
        let (mut exact, mut reduced) = (None, None);
        let mut is_sweeping = false;
        let mut by_ratio: Option<(closed_form::Rows, Method)> = None;
        let mut count = move |moves| {
            if let Some((rows, method)) = &mut by_ratio {
                return Ok(Count {
                    value: rows.count(moves).into(),
                    modulus,
                    method: *method,
                    threads,
                });
            }
            let walkers = Self { moves, ..self.clone() };
            if !is_sweeping {
                let count = walkers.try_count(modulus, method, budget)?;
                // Groups only ever merge, so one that holds everybody stays as it is.
                if let Some([group]) = groups::split(&walkers)?.as_deref().filter(|_| moves > 0) {
                    is_sweeping = count.method == Method::Search && self.ends.is_none();
                    let modulus = modulus.filter(|_| count.method <= Method::Product);
                    by_ratio = modulus.and_then(|modulus| {
                        Some((closed_form::Rows::new(group, modulus)?, count.method))
                    });
                }
                return Ok(count);
            }
            let value = match modulus {
                Some(modulus) => walkers.sweep(&mut reduced, &Modulo(modulus), budget)?.into(),
                None => walkers.sweep(&mut exact, &Exact { threads }, budget)?.unsigned_abs(),
            };
            Ok(Count { value, modulus, method: Method::Search, threads })
        };
        Ok((self.moves..MAX_NUMBER).scan(true, move |goes_on, moves| {
            goes_on.then(|| count(moves)).inspect(|count: &Result<Count>| *goes_on = count.is_ok())
        }))
    }

    fn sweep<R: Ring>(
        &self,
        kept: &mut Option<Sweep<R::Value>>,
        ring: &R,
        budget: &Budget,
    ) -> math::Result<R::Value> {
        let sweep = kept.take().map_or_else(|| Sweep::new(self, ring), Ok)?;
        kept.insert(sweep).count(self, ring, budget)
    }

    fn count_in<R: Ring>(
        &self,
        ring: &R,
        forced: Option<Method>,
        budget: &Budget,
    ) -> Result<(R::Value, Method)> {
        let mut used = forced.unwrap_or(Method::ClosedForm);
        let is_jammed = self.moves > 0
            && self
                .starts
                .chunk_by(|one, other| one == other)
                .any(|sharing| sharing.len() > self.steps.len());
        let Some(groups) = groups::split(self)?.filter(|_| !is_jammed) else {
            return Ok((ring.int(0), used));
        };
        if self.ends.is_none() && self.board.is_none() {
            // Each group can at least move as one, which bounds the size from below.
            big::check_size(ring.stored_bits(
                groups.len() as f64 * self.moves as f64 * (self.steps.len() as f64).log2(),
            ))?;
        }
        let mut product = ring.int(1);
        for group in groups.iter().filter(|_| self.moves > 0) {
            let (count, method) = best_count(group, ring, forced, budget)?;
            (product, used) = (ring.mul(&product, &count)?, used.max(method));
        }
        Ok((product, used))
    }
}

/// Methods estimate their cost first, so one that is too dear gives way at once to the next.
fn best_count<R: Ring>(
    group: &Walkers,
    ring: &R,
    forced: Option<Method>,
    budget: &Budget,
) -> Result<(R::Value, Method)> {
    let mut refusal = None;
    for method in
        Method::ALL.into_iter().filter(|&method| forced.is_none_or(|forced| forced == method))
    {
        match method.count(group, ring, budget) {
            Some(Ok(count)) => return Ok((count, method)),
            Some(Err(stopped @ math::Fault::Stopped(_))) => return Err(stopped.into()),
            Some(Err(too_dear)) => refusal = refusal.or(Some(too_dear)),
            None => {}
        }
    }
    Err(refusal.map_or(Fault::Unfit(forced.unwrap_or(Method::Search)), Fault::Math))
}
