//! The one rule of evidence: the values must hold more bits than the formula and its search spent.
//!
//! `information` counts what the values hold. A formula whose constants were solved for spends the
//! values that fixed them, and a price for each. One that was picked from many spends its `length`,
//! and each of its parts must pass the same test against what is left unexplained without it.
//!
//! It is a heuristic, and `docs/formulas.md` works an example. Tested by
//! `staircases_and_noise_get_no_wrong_formula`.

mod information;
pub mod length;
mod periods;
pub mod rivals;

use dashu_int::IBig;

pub use information::{Lattice, Skill};

use super::Kind;
use crate::formula::{Case, Condition, Expr, Formula, Point, Scheme};

/// What the search spends on a whole formula and on one part, beyond their length.
const SEARCH_BITS: f64 = 8.0;
const PART_BITS: f64 = 3.0;
/// Up to this length a formula is one that a problem may well have. A longer one that fits is
/// ever more likely to be only a good imitation, so each further bit counts several times.
const NATURAL_LENGTH: f64 = 20.0;
const FURTHER_BIT: f64 = 4.0;
/// Two kinds of step mimic a period for a while: those of ⌊nφ⌋ for 2.62 periods.
const MIMICKED_PERIODS: f64 = 2.8;
/// For a first term that does not follow the rule.
const EXCEPTION_BITS: f64 = 4.0;
/// Values that a search has nearly used up confirm next to nothing.
const MOST_SHARE: f64 = 0.95;

fn price(length: f64) -> f64 {
    length.min(NATURAL_LENGTH) + FURTHER_BIT * (length - NATURAL_LENGTH).max(0.0)
}

/// The length whose price is this many bits. Values that hold no more support no longer formula.
pub fn longest(held: f64) -> u32 {
    (held.min(NATURAL_LENGTH) + (held - NATURAL_LENGTH).max(0.0) / FURTHER_BIT) as u32
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evidence {
    pub held: f64,
    pub spent: f64,
}

/// What went into a formula whose constants were solved for.
#[derive(Clone, Copy)]
pub struct Fitting {
    /// The values that bear on it.
    pub known: usize,
    /// Those that it took to fix it, with the `exceptions`.
    pub fixed: usize,
    pub exceptions: usize,
}

impl Evidence {
    pub fn surplus(self) -> f64 {
        self.held - self.spent
    }

    pub fn weaker(self, other: Self) -> Self {
        if other.surplus() < self.surplus() { other } else { self }
    }

    /// `values` are those that follow the rule, or a fair share of them.
    pub fn of_fit(lattice: &Lattice, values: &[IBig], skill: Skill, fitting: Fitting) -> Self {
        /// However large they are, fewer spare values than this are too easily chance.
        const LEAST_SPARE: f64 = 3.0;
        /// Beyond this many, more constants are no likelier to fit by chance.
        const MOST_PRICED: f64 = 20.0;
        let (fixed, exceptions) = (fitting.fixed as f64, fitting.exceptions as f64);
        let each = lattice.bits(values, skill) / values.len().max(1) as f64;
        let price = if lattice.is_flat(values, skill) {
            // A constant or straight tail may be one step of a staircase, as in ⌊√n⌋.
            4.0 + 2.5 * exceptions
        } else if each < 2.0 {
            3.0 + (MIMICKED_PERIODS - 1.0) * fixed * each.min(1.0) + 3.0 * exceptions
        } else {
            3.0 + 1.5 * fixed.min(MOST_PRICED) + EXCEPTION_BITS * exceptions
        };
        Self {
            held: fitting.known as f64 * each,
            spent: fixed * each + price.max(LEAST_SPARE * each),
        }
    }

    /// The weakest test of a formula that was searched for. The lattice has the cells that its rule
    /// gives, after `exceptions` that it does not.
    pub fn of_search(
        formula: &Formula,
        kind: Kind,
        lattice: &Lattice,
        values: &[IBig],
        exceptions: usize,
    ) -> Self {
        let variables = formula.variables.len();
        let length = f64::from(length::of_cases(&formula.cases, variables));
        let exceptions = EXCEPTION_BITS * exceptions as f64;
        // These kinds have one shape, which leaves no room for imitation.
        let has_shape = matches!(
            kind,
            Kind::Halves | Kind::Neighbours | Kind::Hypergeometric | Kind::Binomials | Kind::Stairs
        );
        let price = |length: f64| if has_shape { length } else { price(length) };
        let spent = price(length + exceptions) + SEARCH_BITS;
        // A part of a long formula is dearer too, though less so than the whole.
        let for_part = |own: f64| own * (price(length) / length).sqrt() + PART_BITS;
        let skill = if formula.scheme() == Scheme::Closed { Skill::Steps(1) } else { Skill::Full };
        let mut weakest = Self { held: lattice.bits(values, skill), spent: spent / MOST_SHARE };
        if has_shape {
            return weakest;
        }
        for rival in rivals::of(&formula.cases) {
            if let Some(held) = unexplained(&rival, formula, lattice, values) {
                let own = length - f64::from(length::of_cases(&rival, variables));
                weakest = weakest.weaker(Self { held, spent: for_part(own) });
            }
        }
        // The steps of a line hold a bit each, and must outlast any mimic of its period.
        if variables == 1
            && let Some(period) = periods::longest(formula, values)
        {
            weakest = weakest.weaker(Self {
                held: values.len() as f64,
                spent: MIMICKED_PERIODS * period as f64,
            });
        }
        let conditions = formula.cases.iter().flat_map(|case| &case.when);
        for condition in conditions.filter(|condition| !is_edge(condition, formula)) {
            let own = f64::from(length::of_condition(condition, variables));
            let held = Self::of_condition(condition, lattice, variables).held;
            weakest = weakest.weaker(Self { held, spent: for_part(own) });
        }
        weakest
    }

    /// Of one that was searched for alone.
    pub fn of_condition(condition: &Condition, lattice: &Lattice, variables: usize) -> Self {
        let holds: Vec<IBig> =
            lattice.cells.iter().map(|at| (condition.holds(at) == Ok(true)).into()).collect();
        let length = f64::from(length::of_condition(condition, variables));
        Self { held: lattice.bits(&holds, Skill::Full), spent: price(length) + PART_BITS }
    }

    /// Of one of a few well-known formulas, which is picked in `length` bits.
    pub fn of_choice(lattice: &Lattice, values: &[IBig], length: u32) -> Self {
        Self { held: lattice.bits(values, Skill::Full), spent: f64::from(length) + SEARCH_BITS }
    }
}

/// A rule that takes over where numbers get one more digit may give way where they get the next.
/// The terms go from `first` to before `end`.
pub fn starts_with_a_digit(exceptions: usize, first: i64, end: i64) -> bool {
    let start = first + exceptions as i64;
    exceptions >= 6 && [10, 100].iter().any(|power| start.abs_diff(*power) <= 2 && end < 11 * power)
}

/// The bits of what the rival gets wrong; `None` if it has no value somewhere.
fn unexplained(
    rival: &[Case],
    formula: &Formula,
    lattice: &Lattice,
    values: &[IBig],
) -> Option<f64> {
    let terms = [&formula.initial, values].concat();
    let error = |(place, at): (usize, &[i64; 3])| {
        let rule = &rival[Case::applying(rival, at).ok()?].value;
        Some(
            &terms[place]
                - rule.within(Point::modest(at, &terms[..place]), formula.modulus).ok()?,
        )
    };
    let errors: Vec<IBig> =
        (formula.initial.len()..).zip(&lattice.cells).map(error).collect::<Option<_>>()?;
    Some(if errors.iter().all(IBig::is_zero) { 0.0 } else { lattice.bits(&errors, Skill::Full) })
}

/// Whether it only sets apart the first two values of a variable, which needs no search.
fn is_edge(condition: &Condition, formula: &Formula) -> bool {
    let Expr::Var(variable) = condition.subject else { return false };
    let is_early = |bound: &Expr| {
        bound.constant().is_some_and(|bound| *bound <= (formula.first(variable) + 2).into())
    };
    condition.low.iter().chain(&condition.high).all(is_early)
}
