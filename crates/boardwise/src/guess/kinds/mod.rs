//! Kinds of formula with a known shape, whose constants are solved for.

pub mod composed;
pub mod factorials;
pub mod halves;
pub mod neighbours;

use super::Kind;
use super::evidence::Evidence;
use super::pool::{Candidate, Pool};
use super::values::Values;
use crate::budget::{Budget, Stop};
use crate::formula::{Case, Condition, Expr, Scheme};

/// Guesses a part of the values, such as one row, and gives a formula only if it convinces.
pub type PartSolver = fn(&Values, Option<u64>, &Budget) -> Result<Option<Candidate>, Stop>;

/// A formula for a part, in a form that can stand inside another.
struct Part {
    cases: Vec<Case>,
    evidence: Evidence,
    kind: Kind,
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
        let Some(Candidate { formula, evidence, kind, .. }) =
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
        let exception = |(n, value): (i64, &dashu_int::IBig)| Case {
            when: vec![Condition::equal(Expr::Var(0), Expr::int(n))],
            value: Expr::Int(value.clone()),
        };
        let exceptions: Vec<Case> =
            (formula.first(0)..first_ruled).zip(&formula.initial).map(exception).collect();
        let cases = exceptions
            .iter()
            .chain(&rule)
            .map(|case| case.map(|expr| expr.with_variables(indices)));
        Ok((exceptions.len() <= MOST_EXCEPTIONS).then(|| Self {
            cases: cases.collect(),
            evidence,
            kind,
        }))
    }

    /// Its cases, where the condition holds.
    fn under(self, condition: &Condition) -> impl Iterator<Item = Case> {
        self.cases
            .into_iter()
            .map(|case| Case { when: [vec![condition.clone()], case.when].concat(), ..case })
    }
}
