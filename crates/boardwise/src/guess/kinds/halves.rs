//! Recurrences on halves, or on other fractions of the index.
//!
//! They cover digit sums, Σ⌊n/5^i⌋, the Josephus problem and the costs of divide and conquer. A term
//! is a weighted sum of a(⌊n/b⌋) and a few other features, with the same weights for all n or with
//! its own for each last digit. Each try is one small linear system. Tested by
//! `recurrences_on_halves_come_back_from_their_values`.

use dashu_int::IBig;

use crate::budget::Stop;
use crate::formula::{Binary, Case, Condition, Expr, Fault, Point};
use crate::guess::evidence::length;
use crate::guess::pool::Pool;
use crate::guess::{Kind, system};

const MOST_BASE: u64 = 10;
/// Up to this base, each last digit may have a rule of its own.
const MOST_SPLIT_BASE: u64 = 3;
/// The first terms may be exceptions, and are left out of the equations.
const SKIPPED: usize = 4;
/// The rule must come out the same without this many last terms, or it may only patch them.
const HELD_BACK: usize = 4;
const MOST_TERMS: usize = 300;

struct Terms {
    first: i64,
    values: Vec<IBig>,
    modulus: Option<u64>,
}

pub fn offer(pool: &mut Pool) -> Result<(), Stop> {
    let first = pool.fitted[0].0[0];
    let values: Vec<IBig> =
        pool.values.first_run().take(MOST_TERMS).map(|(_, value)| value.clone()).collect();
    // Otherwise a fraction of the index is not an earlier index, or not a known one.
    if !(0..=SKIPPED as i64).contains(&first) || !pool.values.words.is_empty() {
        return Ok(());
    }
    let terms = Terms { first, values, modulus: pool.modulus };
    for base in 2..=MOST_BASE {
        let sets = feature_sets(base);
        let shared = terms.shortest_rule(&sets, |_| true).map(|rule| vec![Case::always(rule)]);
        let split = (base <= MOST_SPLIT_BASE).then(|| terms.by_last_digit(&sets, base)).flatten();
        for cases in shared.into_iter().chain(split) {
            if cases
                .iter()
                .flat_map(|case| case.value.parts())
                .any(|part| matches!(part, Expr::Own(_)))
            {
                pool.offer(Kind::Halves, cases)?;
            }
        }
    }
    Ok(())
}

/// In each, the features that are preferred come first.
fn feature_sets(base: u64) -> Vec<Vec<Expr>> {
    let n = || Expr::Var(0);
    let part = || n().floor(base);
    let own = |index: Expr| Expr::Own(vec![index]);
    let digits = || n().binary(Binary::Log, Expr::int(base));
    // Either of n and its last digit makes the other needless, and may give the shorter rule.
    let [plain, with_digit] = [n(), Expr::Mod(n().into(), base)]
        .map(|last| vec![Expr::int(1), part(), last, own(part())]);
    let mut extras = vec![Vec::new(), vec![Expr::Earlier(1)]];
    if base <= MOST_SPLIT_BASE {
        extras.extend([
            vec![own(n().binary(Binary::CeilDiv, Expr::int(base)))],
            vec![own(part() + Expr::int(1)), own(part() - Expr::int(1))],
            vec![Expr::int(base).pow(digits()), digits()],
            vec![part().pow(Expr::int(2)), n() * part(), n().pow(Expr::int(2))],
            vec![own(n().floor(base + 1))],
            vec![Expr::Earlier(1), Expr::Earlier(2)],
        ]);
    }
    extras.into_iter().map(|extra| [plain.clone(), extra].concat()).chain([with_digit]).collect()
}

impl Terms {
    fn by_last_digit(&self, sets: &[Vec<Expr>], base: u64) -> Option<Vec<Case>> {
        let case = |digit: u64| {
            let value = self.shortest_rule(sets, |n| n.unsigned_abs() % base == digit)?;
            let class = Condition::equal(Expr::Mod(Expr::Var(0).into(), base), Expr::int(digit));
            Some(Case { when: if digit + 1 < base { vec![class] } else { Vec::new() }, value })
        };
        (0..base).map(case).collect()
    }

    fn shortest_rule(&self, sets: &[Vec<Expr>], applies: impl Fn(i64) -> bool) -> Option<Expr> {
        let rule_from = |features: &[Expr], count: usize| {
            let places = (SKIPPED..count).rev().filter(|&place| applies(self.first + place as i64));
            system::combination(
                features,
                places.map(|place| self.row(features, place)),
                self.modulus,
            )
        };
        let rule = |features: &Vec<Expr>| {
            let rule = rule_from(features, self.values.len())?;
            (rule == rule_from(features, self.values.len() - HELD_BACK)?).then_some(rule)
        };
        sets.iter().filter_map(rule).min_by_key(|rule| length::of_expr(rule, 1))
    }

    fn row(&self, features: &[Expr], place: usize) -> Option<Vec<IBig>> {
        let earlier = &self.values[..place];
        let own = |at: &[i64]| match usize::try_from(at[0] - self.first) {
            Ok(index) => earlier.get(index).cloned().ok_or(Fault::Undefined),
            Err(_) => Ok(IBig::ZERO),
        };
        let at = [self.first + place as i64];
        let point = Point { own: Some(&own), ..Point::new(&at, earlier) };
        features
            .iter()
            .map(|feature| feature.exact(point).ok())
            .chain([Some(self.values[place].clone())])
            .collect()
    }
}
