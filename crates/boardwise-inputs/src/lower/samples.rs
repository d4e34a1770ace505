//! The bound or the alphabet that the samples suggest for a value which has none.

use crate::shape::{
    Claim, Demand, Expr, Kind, Relation, Role, Rule, Shape, Values, VarId, broken_rule,
};
use crate::spec::Assumption;

/// The test cases of an input that runs to its end, where nothing says how many there may be.
const USUAL_CASES: i128 = 10;

/// Whether every sample keeps the rules.
pub fn keep(shape: &Shape, rules: &[Rule], samples: &[Values]) -> bool {
    samples.iter().all(|values| broken_rule(shape, rules, values).is_none())
}

/// Rules that close the open side of `var`, unless the samples lack it.
pub fn closing(
    shape: &Shape,
    samples: &[Values],
    var: VarId,
    is_open_above: bool,
) -> Option<(Vec<Rule>, Assumption)> {
    let mut seen: Vec<i128> = samples.iter().flat_map(|values| values.all(var)).collect();
    let counts_cases = var == 0
        && (0..shape.loops.len())
            .any(|id| shape.loops[id].role == Role::Block && shape.counter(id) == Some(var));
    if shape.vars[var].kind == Kind::Count && (counts_cases || seen.is_empty()) {
        seen.push(USUAL_CASES);
    }
    seen.sort_unstable();
    seen.dedup();
    let (&least, &most) = seen.first().zip(seen.last())?;

    let value = shape.each_value(var);
    let rule = |claim| Rule {
        over: shape.binders(var),
        guard: Vec::new(),
        demand: Demand::Claim(claim),
        sentence: None,
        is_implied: false,
    };
    let at_most = |low, high| rule(Claim::Compare(low, Relation::AtMost, high));
    let rules = match (shape.vars[var].kind, is_open_above) {
        (Kind::Symbol, _) => vec![rule(Claim::Among(value, seen))],
        (_, false) => {
            vec![at_most(Expr::Number(if counts_cases { least.min(1) } else { least }), value)]
        }
        (Kind::Length, true) => {
            vec![at_most(Expr::Number(least), value.clone()), at_most(value, Expr::Number(most))]
        }
        (kind, true) => {
            // It may point at a row of some list, so it stays within any that the samples allow.
            let may_point = kind == Kind::Integer && !shape.is_counter(var);
            let limits = counters_before(shape, var).filter(|_| may_point);
            let rules = limits.map(|counter| at_most(value.clone(), shape.each_value(counter)));
            let kept = rules.filter(|own| keep(shape, std::slice::from_ref(own), samples));
            kept.take(1).chain([at_most(value.clone(), Expr::Number(most))]).collect()
        }
    };
    // Test cases do not depend on how many there are.
    Some((rules, if counts_cases { Assumption::Caution } else { Assumption::FromSamples }))
}

/// The counts that are known wherever `var` stands, but for those of test cases and of `var` itself.
fn counters_before(shape: &Shape, var: VarId) -> impl Iterator<Item = VarId> {
    let loops = &shape.vars[var].loops;
    (0..var).filter(move |&other| {
        let own = &shape.vars[other];
        own.kind == Kind::Integer
            && shape.is_counter(other)
            && loops.starts_with(&own.loops)
            && loops.iter().all(|&id| shape.counter(id) != Some(other))
    })
}
