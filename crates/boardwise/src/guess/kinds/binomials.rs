//! Tables that are a few neighbouring binomials and a plane, as those with Pascal's rule mostly are.
//!
//! By that rule, binomials with one upper number span all those near them, so each upper number
//! takes one linear system. Tested by `a_binomial_is_preferred_to_pascals_rule`.

use dashu_int::IBig;

use super::edges;
use crate::budget::Stop;
use crate::formula::{Case, Expr};
use crate::guess::evidence::length;
use crate::guess::pool::Pool;
use crate::guess::values::At;
use crate::guess::{Kind, system};

const SHIFTS: [i64; 5] = [0, -1, 1, -2, 2];

pub fn offer(pool: &mut Pool) -> Result<(), Stop> {
    let [n, m] = [0, 1].map(Expr::Var);
    let sum = n.clone() + m.clone();
    let cells = edges::inner_cells(pool, &[]);
    let mut found = Vec::new();
    for (upper, lower) in
        [(&sum, &m), (&n, &m), (&m, &n)].into_iter().filter(|_| pool.values.words.is_empty())
    {
        for shift in SHIFTS {
            let binomial = |own| {
                let (upper, lower) =
                    (upper.clone() + Expr::int(shift), lower.clone() + Expr::int(own));
                Expr::Binomial(upper.into(), lower.into())
            };
            let features = [system::monomials(2, 1), SHIFTS.map(binomial).into()].concat();
            let row = |&(at, value): &(At, &IBig)| {
                let own = features.iter().map(|own| own.modest_value(&at, pool.modulus).ok());
                own.chain([Some(value.clone())]).collect()
            };
            found.extend(system::combination(&features, cells.iter().map(row), pool.modulus));
        }
    }
    found.retain(|rule| rule.parts().iter().any(|part| matches!(part, Expr::Binomial(..))));
    let shortest = found.into_iter().min_by_key(|rule| length::of_expr(rule, 2));
    shortest.map_or(Ok(()), |rule| pool.offer(Kind::Binomials, vec![Case::always(rule)]))
}
