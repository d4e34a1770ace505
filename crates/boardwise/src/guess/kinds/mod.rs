//! Kinds of formula with a known shape, whose constants are solved for.

pub mod along;
pub mod binomials;
pub mod composed;
pub mod edges;
pub mod factorials;
pub mod games;
pub mod halves;
pub mod neighbours;
pub mod stairs;

use dashu_int::IBig;

use super::evidence::Evidence;
use super::pool::{Candidate, Pool, Verdict};
use super::values::{At, Values};
use super::{Kind, search};
use crate::budget::{Budget, Stop};
use crate::formula::{Case, Condition, Expr, Scheme};

/// Guesses a part of the values, such as one row.
pub type PartSolver = fn(&Values, Option<u64>, &Budget) -> Result<Option<Verdict>, Stop>;

/// A formula for a part, in a form that can stand inside another.
struct Part {
    cases: Vec<Case>,
    evidence: Evidence,
    kind: Kind,
    /// What it took to choose it.
    length: u32,
}

impl Part {
    /// Its variables become the expressions `indices`.
    fn guess(
        values: Option<Values>,
        indices: &[Expr],
        pool: &Pool,
        solve: PartSolver,
    ) -> Result<Option<Self>, Stop> {
        const MOST_EXCEPTIONS: usize = 3;
        let Some(values) = values else { return Ok(None) };
        let Some(Verdict { candidate: Candidate { formula, evidence, kind, .. }, length, .. }) =
            solve(&values, pool.modulus, pool.budget)?
        else {
            return Ok(None);
        };
        let (rule, first_ruled) = match formula.linear_tail() {
            Some((tail, first)) => (
                vec![Case::always(Expr::Term(
                    tail.into(),
                    (Expr::Var(0) - Expr::int(first)).into(),
                ))],
                first,
            ),
            None if formula.scheme() == Scheme::Closed => {
                (formula.cases.clone(), formula.first_ruled())
            }
            None => return Ok(None),
        };
        let exception = |(n, value): (i64, &IBig)| Case {
            when: vec![Condition::equal(Expr::Var(0), Expr::int(n))],
            value: Expr::Int(value.clone()),
        };
        let exceptions: Vec<Case> =
            (formula.first(0)..first_ruled).zip(&formula.initial).map(exception).collect();
        let cases = exceptions
            .iter()
            .chain(&rule)
            .map(|case| case.map(|expr| expr.with_variables(indices)));
        let mut cases: Vec<Case> = cases.collect();
        cases.last_mut().expect("a formula has a case").when.clear();
        Ok((exceptions.len() <= MOST_EXCEPTIONS).then_some(Self { cases, evidence, kind, length }))
    }

    /// What it is, but for its exceptions.
    fn rule(&self) -> &Expr {
        &self.cases.last().expect("a part has a case").value
    }

    /// Its cases, where the condition holds.
    fn under(self, condition: &Condition) -> impl Iterator<Item = Case> {
        self.cases
            .into_iter()
            .map(|case| Case { when: [vec![condition.clone()], case.when].concat(), ..case })
    }
}

/// The value of the case that applies, as given.
fn gives(cases: &[Case], at: &At, value: &IBig, modulus: Option<u64>) -> bool {
    Case::applying(cases, at)
        .is_ok_and(|case| search::gives(&cases[case].value, at, value, modulus))
}

/// The cells on one line or plane, by the variables that run along it, and those variables.
fn slice(pool: &Pool, axis: usize, is_on: impl Fn(&At) -> bool) -> (Option<Values>, Vec<Expr>) {
    let others: Vec<usize> = (0..pool.values.variables()).filter(|&other| other != axis).collect();
    let cells = pool.fitted.iter().filter(|(at, _)| is_on(at)).map(|&(at, value)| {
        (
            std::array::from_fn(|place| others.get(place).map_or(0, |&other| at[other])),
            value.clone(),
        )
    });
    (pool.values.derived(others.len(), cells), others.iter().copied().map(Expr::Var).collect())
}
