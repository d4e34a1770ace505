//! A short condition that holds on some cells and fails on others.
//!
//! It compares two entries of a bank, E − F ≤ c or E − F = c, with c solved for. Failing that, it is
//! the comparison that rules out the most cells, and a second one for the rest. The cost is the
//! square of the entries compared. Tested by `conditions_come_back_from_their_values`.

use std::collections::HashSet;

use super::bank::{Bank, LANES, Lanes};
use super::task::is_small;
use crate::budget::{Budget, Stop};
use crate::formula::{Condition, Expr};
use crate::guess::values::At;

const KEPT: usize = 20_000;
/// The entries that are compared with each other, and not only with a constant.
const MOST_PAIRED: usize = 1200;
/// The same, for the first of two conditions.
const MOST_PAIRED_FIRST: usize = 100;
const MOST_CHECKS: usize = 400;
const FIRSTS_TRIED: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Relation {
    AtMost,
    Equal,
}

/// Of `left − right` to a constant.
#[derive(Clone, Copy)]
struct Comparison {
    left: usize,
    right: usize,
    relation: Relation,
}

/// The conditions, which hold together exactly on `yes`.
pub fn separate(
    yes: &[At],
    no: &[At],
    variables: usize,
    budget: &Budget,
) -> Result<Option<Vec<Condition>>, Stop> {
    let Some(search) = Search::new(yes, no, variables, budget)? else { return Ok(None) };
    if let Some(only) = search.single() {
        return Ok(Some(vec![only]));
    }
    for (first, rest) in search.firsts() {
        if let Some(second) =
            Search::new(yes, &rest, variables, budget)?.and_then(|search| search.single())
        {
            return Ok(Some(vec![first, second]));
        }
    }
    Ok(None)
}

struct Search<'a> {
    yes: &'a [At],
    no: &'a [At],
    /// Its even lanes are from `yes`, and its odd ones from `no`.
    bank: Bank,
    zero: usize,
}

/// Half of them lie beside a cell of the other side, where a condition is most tested.
fn samples(own: &[At], other: &[At]) -> Vec<At> {
    let other: HashSet<&At> = other.iter().collect();
    let is_border = |at: &At| {
        (0..at.len()).any(|axis| {
            [-1, 1].iter().any(|step| {
                other.contains(&std::array::from_fn(|index| {
                    at[index] + if index == axis { *step } else { 0 }
                }))
            })
        })
    };
    let mut cells: Vec<At> = own.iter().copied().filter(is_small).collect();
    fastrand::Rng::with_seed(0).shuffle(&mut cells);
    if let Some(later) = cells.get_mut(LANES / 4..) {
        later.sort_by_cached_key(|at| !is_border(at));
    }
    cells
}

impl<'a> Search<'a> {
    fn new(
        yes: &'a [At],
        no: &'a [At],
        variables: usize,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let sides = [samples(yes, no), samples(no, yes)];
        if sides.iter().any(Vec::is_empty) {
            return Ok(None);
        }
        let sample = |lane: usize| sides[lane % 2][lane / 2 % sides[lane % 2].len()];
        let mut bank = Bank::new(std::array::from_fn(sample), variables);
        // Few samples can tell only so many expressions apart.
        while bank.next_length() < 24 && bank.grow(KEPT, budget)?.is_some() {}
        let zero = bank.find(&[0; LANES]).expect("0 is a constant of the bank");
        Ok(Some(Self { yes, no, bank, zero }))
    }

    fn pairs(&self, most_paired: usize, most_alone: usize) -> impl Iterator<Item = (usize, usize)> {
        let entries = self.bank.lanes.len();
        let paired = entries.min(most_paired);
        let both = (0..paired).flat_map(move |left| (0..paired).map(move |right| (left, right)));
        both.chain(
            (paired..entries.min(most_alone))
                .flat_map(|place| [(place, self.zero), (self.zero, place)]),
        )
    }

    fn length(&self, comparison: &Comparison) -> u32 {
        self.bank.length_of(comparison.left) + self.bank.length_of(comparison.right)
    }

    fn differences(&self, comparison: Comparison, cells: &[At]) -> Option<Vec<i64>> {
        let value = |place, at| self.bank.value(place, at).map(i64::from);
        cells
            .iter()
            .map(|at| Some(value(comparison.left, at)? - value(comparison.right, at)?))
            .collect()
    }

    /// The tightest constant with which it holds on `yes`, and its differences on `no`.
    fn tighten(&self, comparison: Comparison) -> Option<(i64, Vec<i64>)> {
        let on_yes = self.differences(comparison, self.yes)?;
        let constant = *on_yes.iter().max()?;
        if comparison.relation == Relation::Equal && on_yes.iter().any(|&own| own != constant) {
            return None;
        }
        Some((constant, self.differences(comparison, self.no)?))
    }

    fn single(&self) -> Option<Condition> {
        let mut found: Vec<Comparison> = Vec::new();
        for (left, right) in self.pairs(MOST_PAIRED, KEPT) {
            let relation = parts_samples(&self.bank.lanes[left], &self.bank.lanes[right]);
            found.extend(relation.into_iter().flatten().map(|relation| Comparison {
                left,
                right,
                relation,
            }));
        }
        found.sort_by_cached_key(|comparison| self.length(comparison));

        let mut best: Option<(u32, Condition)> = None;
        for comparison in found.into_iter().take(MOST_CHECKS) {
            let Some((tightest, on_no)) = self.tighten(comparison) else { continue };
            if on_no.iter().any(|&own| comparison.relation.holds(own, tightest)) {
                continue;
            }
            let constant = match comparison.relation {
                Relation::AtMost => 0.clamp(tightest, on_no.iter().min()? - 1),
                Relation::Equal => tightest,
            };
            let condition = self.condition(comparison, constant);
            let length = crate::guess::evidence::length::of_condition(&condition, 2);
            if best.as_ref().is_none_or(|(shortest, _)| length < *shortest) {
                best = Some((length, condition));
            }
        }
        best.map(|(_, condition)| condition)
    }

    /// Conditions that hold on `yes`, each with the cells of `no` that it lets through: the fewest.
    fn firsts(&self) -> Vec<(Condition, Vec<At>)> {
        let mut firsts: Vec<(usize, Comparison, i64, Vec<At>)> = Vec::new();
        for (left, right) in self.pairs(MOST_PAIRED_FIRST, MOST_PAIRED) {
            for relation in [Relation::AtMost, Relation::Equal] {
                let comparison = Comparison { left, right, relation };
                if !rules_out_some(&self.bank.lanes[left], &self.bank.lanes[right], relation) {
                    continue;
                }
                let Some((constant, on_no)) = self.tighten(comparison) else { continue };
                let passing =
                    self.no.iter().zip(on_no).filter(|(_, own)| relation.holds(*own, constant));
                let rest: Vec<At> = passing.map(|(at, _)| *at).collect();
                // A bit of length is worth about a fiftieth of the cells.
                let score = 50 * rest.len() + self.length(&comparison) as usize * self.no.len();
                firsts.push((score, comparison, constant, rest));
            }
        }
        firsts.sort_by_key(|(score, ..)| *score);
        firsts.dedup_by(|later, earlier| later.3 == earlier.3);
        let best = firsts.into_iter().take(FIRSTS_TRIED);
        best.map(|(_, comparison, constant, rest)| (self.condition(comparison, constant), rest))
            .collect()
    }

    fn condition(&self, comparison: Comparison, constant: i64) -> Condition {
        let (left, right) = (self.bank.expr(comparison.left), self.bank.expr(comparison.right));
        let constant = Expr::int(constant);
        match (comparison.relation, left.constant().is_some()) {
            (Relation::AtMost, false) => Condition::at_most(left, right + constant),
            (Relation::AtMost, true) => Condition::at_least(right, left - constant),
            (Relation::Equal, false) => Condition::equal(left, right + constant),
            (Relation::Equal, true) => Condition::equal(right, left - constant),
        }
    }
}

impl Relation {
    fn holds(self, difference: i64, constant: i64) -> bool {
        match self {
            Self::AtMost => difference <= constant,
            Self::Equal => difference == constant,
        }
    }
}

/// The relations by which `left − right` tells the even lanes from the odd ones.
fn parts_samples(left: &Lanes, right: &Lanes) -> [Option<Relation>; 2] {
    let difference = |lane: usize| left[lane] - right[lane];
    let (mut highest_yes, mut lowest_no) = (i32::MIN, i32::MAX);
    let at_most = (0..LANES).step_by(2).all(|lane| {
        highest_yes = highest_yes.max(difference(lane));
        lowest_no = lowest_no.min(difference(lane + 1));
        highest_yes < lowest_no
    });
    let equal = (1..LANES).all(|lane| (difference(lane) == difference(0)) == (lane % 2 == 0));
    [at_most.then_some(Relation::AtMost), equal.then_some(Relation::Equal)]
}

/// Whether it can hold on the even lanes, and fail on a quarter of the odd ones.
fn rules_out_some(left: &Lanes, right: &Lanes, relation: Relation) -> bool {
    let side =
        |first: usize| (first..LANES).step_by(2).map(|lane| i64::from(left[lane] - right[lane]));
    let constant = side(0).fold(i64::MIN, i64::max);
    side(0).all(|own| relation.holds(own, constant))
        && side(1).filter(|&own| !relation.holds(own, constant)).count() >= LANES / 8
}
