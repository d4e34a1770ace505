//! A shape, with what the generator needs to know of each variable worked out once.

use super::estimate::{Estimator, Unknown};
use super::interval::Interval;
use crate::shape::{Binder, Claim, Demand, Expr, Relation, Rule};
use crate::shape::{Kind, LoopId, Role, Shape, VarId};

/// Bounds pass along one link of a chain of rules in each round, at the least.
const MOST_ROUNDS: usize = 30;

/// A place where a rule names a variable.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub rule: usize,
    /// For each subscript of the form `index + offset`: the index's slot, and the offset.
    pub pattern: Vec<Option<(usize, i128)>>,
    /// Whether the rule's indices run exactly over the variable, so that none needs checking.
    pub is_in_step: bool,
    /// Set where the variable stands alone on one side, so that the other side bounds it exactly.
    pub solved: Option<Solved>,
}

/// The variable lies within `gap` of `other`.
#[derive(Clone, Debug, PartialEq)]
pub struct Solved {
    pub other: Expr,
    pub gap: Interval,
}

/// The value that completes a tuple which must differ from the others.
#[derive(Clone, Debug)]
pub struct Closer {
    pub mention: Mention,
    pub family: usize,
    pub subscripts: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub is_falling: bool,
    pub is_strict: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Traits {
    /// The values, in order, if they are listed.
    pub choices: Option<Vec<i128>>,
    /// Those that its bounds and choices do not already stand for.
    pub mentions: Vec<Mention>,
    pub closers: Vec<Closer>,
    pub order: Option<Order>,
    /// Whether its values differ by themselves, and not only as parts of tuples.
    pub is_distinct: bool,
    pub is_summed: bool,
    pub is_counter: bool,
    pub is_balanced: bool,
}

/// All the valid inputs of a problem.
#[derive(Clone, Debug)]
pub struct Space {
    pub(crate) shape: Shape,
    /// Each variable lies within these in every input.
    pub(crate) bounds: Vec<Interval>,
    pub(crate) traits: Vec<Traits>,
}

impl Space {
    /// The error is a sentence that cannot be met together with the others.
    pub(crate) fn new(mut shape: Shape) -> Result<Self, Option<usize>> {
        let bounds = bounds(&shape).map_err(|rule| rule.sentence)?;
        add_shortcuts(&mut shape);
        let mut traits = vec![Traits::default(); shape.vars.len()];
        for (index, rule) in shape.rules.iter().enumerate() {
            note_rule(&shape, index, rule, &mut traits);
        }
        for (var, own) in traits.iter_mut().enumerate() {
            own.is_counter = shape.is_counter(var);
            if let Some(choices) = &mut own.choices {
                choices.retain(|&choice| bounds[var].contains(choice));
            }
        }
        Ok(Self { shape, bounds, traits })
    }

    /// Whether the number of values in an input depends on this one: a count, a length or a type.
    pub(crate) fn is_structural(&self, var: VarId) -> bool {
        self.shape.is_tag(var)
            || self.traits[var].is_counter
            || self.shape.vars[var].kind == Kind::Length
    }

    /// Whether the input is this count and then that many test cases, and nothing else.
    pub(crate) fn is_case_count(&self, var: VarId) -> bool {
        let shape = &self.shape;
        let is_in_cases =
            |loops: &[LoopId]| loops.first().is_some_and(|&id| shape.loops[id].role == Role::Block);
        // A sentinel may follow the cases.
        let mut others = shape.vars[1..].iter().skip_while(|own| is_in_cases(&own.loops));
        var == 0
        && (others.next().is_none() || shape.vars[0].kind == Kind::Count)
        // Queries of several types depend on each other, and are a list.
        && shape.vars.iter().all(|own| own.only_in.is_none() || own.loops.len() > 1)
    }

    /// Whether no structural value is limited by a plain one that is written before it.
    pub(crate) fn has_free_structure(&self) -> bool {
        let vars = &self.shape.vars;
        let is_free = |var: VarId| {
            let is_limit = |other: VarId| {
                let is_in_same_loop =
                    vars[other].loops.first().is_some_and(|id| vars[var].loops.contains(id));
                !self.is_structural(other) && (other < var || is_in_same_loop)
            };
            let rules =
                self.traits[var].mentions.iter().map(|mention| &self.shape.rules[mention.rule]);
            let mut claims = rules.flat_map(|rule| rule.guard.iter().chain(rule.claim()));
            self.traits[var].closers.is_empty()
                && !claims.any(|claim| {
                    references(claim).0.into_iter().filter_map(Expr::as_var).any(is_limit)
                })
        };
        (0..vars.len()).filter(|&var| self.is_structural(var)).all(is_free)
    }

    /// Whether a rule says nothing that the bounds and choices do not.
    pub(crate) fn is_plain(&self, rule: &Rule) -> bool {
        plain_subject(&self.shape, rule).is_some()
    }
}

/// From `l < r` and `r <= N` adds `l < N`, so that `l` is not drawn past what is left for `r`.
fn add_shortcuts(shape: &mut Shape) {
    let most_rules = 3 * shape.rules.len();
    let mut next = 0;
    while next < shape.rules.len() && shape.rules.len() < most_rules {
        for earlier in 0..next {
            for (lower, upper) in [(earlier, next), (next, earlier)] {
                let implied = shortcut(shape, &shape.rules[lower], &shape.rules[upper]);
                let is_new = |new: &Rule| shape.rules.iter().all(|old| old.claim() != new.claim());
                shape.rules.extend(implied.filter(is_new));
            }
        }
        next += 1;
    }
}

fn shortcut(shape: &Shape, lower: &Rule, upper: &Rule) -> Option<Rule> {
    let (low, first, middle) = lower.comparison()?;
    let (same, second, high) = upper.comparison()?;
    let var = middle.as_var().filter(|_| middle == same && lower.over == upper.over)?;
    let is_read_before = |side: &Expr| {
        side.as_number().is_none()
            && !side.contains(|part| matches!(part, Expr::Sum(..)) || part.as_var() >= Some(var))
    };
    let only_in = &shape.vars[var].only_in;
    let is_beside =
        |side: &Expr| side.as_var().is_some_and(|own| shape.vars[own].only_in == *only_in);
    let is_there = only_in.is_none() || is_beside(low) || is_beside(high);
    if !(first.is_order()
        && second.is_order()
        && is_read_before(low)
        && is_read_before(high)
        && is_there)
    {
        return None;
    }
    let gap = i128::from(first == Relation::Less) + i128::from(second == Relation::Less);
    let claim = Claim::Compare(low.clone(), Relation::AtMost, high.clone().plus(-gap));
    Some(Rule { demand: Demand::Claim(claim), is_implied: true, ..lower.clone() })
}

/// The references in a claim, each with the binders of the sums in that claim.
fn references(claim: &Claim) -> (Vec<&Expr>, Vec<&Binder>) {
    let mut references = Vec::new();
    let mut summed = Vec::new();
    claim.visit(&mut |part| match part {
        Expr::Value(..) => references.push(part),
        Expr::Sum(binder, _) => summed.push(&**binder),
        _ => {}
    });
    (references, summed)
}

fn bounds(shape: &Shape) -> Result<Vec<Interval>, &Rule> {
    let mut bounds = vec![Interval::ALL; shape.vars.len()];
    for _ in 0..MOST_ROUNDS {
        let before = bounds.clone();
        for rule in shape.rules.iter().filter(|rule| rule.guard.is_empty()) {
            let Some(claim) = rule.claim() else { continue };
            let (references, summed) = references(claim);
            let binders: Vec<&Binder> = rule.over.iter().chain(summed).collect();
            for &reference in &references {
                if let Some(var) = reference.as_var()
                    && shape.covers(reference, &binders)
                    && always_applies(shape, rule, reference, &references)
                {
                    bounds[var] = narrowed(shape, &bounds, rule, claim, reference, var);
                    if bounds[var].is_empty() {
                        return Err(rule);
                    }
                }
            }
        }
        if bounds == before {
            break;
        }
    }
    Ok(bounds)
}

/// Whether the rule demands something of every value at `reference`. `A_i <= N` says nothing of
/// `N` when the list is empty.
fn always_applies(shape: &Shape, rule: &Rule, reference: &Expr, all: &[&Expr]) -> bool {
    let is_used = |binder: &Binder| reference.contains(|part| *part == Expr::Index(binder.slot));
    let is_there_too = |other: &&Expr| {
        let (Expr::Value(own, _), Expr::Value(var, subscripts)) = (reference, other) else {
            return false;
        };
        let only_in = &shape.vars[*var].only_in;
        let is_present = match (&shape.vars[*own].only_in, only_in) {
            (_, None) => true,
            (Some((_, own_types)), Some((_, types))) => {
                own_types.iter().all(|tag| types.contains(tag))
            }
            (None, Some(_)) => false,
        };
        is_present && subscripts.iter().all(|one| !matches!(one, Expr::Binary(..)))
    };
    rule.over.iter().all(is_used) && all.iter().all(is_there_too)
}

fn narrowed(
    shape: &Shape,
    bounds: &[Interval],
    rule: &Rule,
    claim: &Claim,
    reference: &Expr,
    var: VarId,
) -> Interval {
    let mut estimator = Estimator::new(shape, bounds, Unknown::Named(reference));
    estimator.trial = bounds[var];
    let narrowing = rule.over.iter().try_for_each(|binder| {
        let first = estimator.estimate(&binder.first)?;
        estimator.indices[binder.slot] = first.join(estimator.estimate(&binder.last)?);
        Ok(())
    });
    match narrowing.and_then(|()| estimator.narrow(claim)) {
        Ok(()) => estimator.trial,
        Err(_) => bounds[var],
    }
}

/// The variable of a rule that gives all its values a constant bound, or lists them.
fn plain_subject(shape: &Shape, rule: &Rule) -> Option<VarId> {
    let subject = match rule.claim().filter(|_| rule.guard.is_empty())? {
        Claim::Compare(_, Relation::Unequal, _) => return None,
        Claim::Compare(Expr::Number(_), _, subject)
        | Claim::Compare(subject, _, Expr::Number(_))
        | Claim::Among(subject, _) => subject,
        _ => return None,
    };
    subject.as_var().filter(|_| is_in_step(shape, subject, &rule.over.iter().collect::<Vec<_>>()))
}

fn is_in_step(shape: &Shape, reference: &Expr, binders: &[&Binder]) -> bool {
    matches!(reference, Expr::Value(_, subscripts) if subscripts.len() == binders.len())
        && shape.covers(reference, binders)
}

fn mention(shape: &Shape, rule: usize, reference: &Expr, binders: &[&Binder]) -> Mention {
    let place = |subscript: &Expr| match subscript.split_offset() {
        (Some(&Expr::Index(slot)), offset) if binders.iter().any(|own| own.slot == slot) => {
            Some((slot, offset))
        }
        _ => None,
    };
    let pattern = match reference {
        Expr::Value(_, subscripts) => subscripts.iter().map(place).collect(),
        _ => Vec::new(),
    };
    Mention { rule, pattern, is_in_step: is_in_step(shape, reference, binders), solved: None }
}

fn note_rule(shape: &Shape, index: usize, rule: &Rule, traits: &mut [Traits]) {
    if let Some(var) = plain_subject(shape, rule) {
        if let Some(Claim::Among(_, allowed)) = rule.claim() {
            let choices = traits[var].choices.get_or_insert_with(|| allowed.clone());
            choices.retain(|choice| allowed.contains(choice));
        }
        return;
    }
    match &rule.demand {
        Demand::Claim(claim) => note_claim(shape, index, claim, traits),
        Demand::Distinct(families) => {
            for (place, family) in families.iter().enumerate() {
                let mut last: Option<&Expr> = None;
                for part in &family.key {
                    part.visit(&mut |inner| {
                        if inner.as_var() >= last.and_then(Expr::as_var) {
                            last = Some(inner);
                        }
                    });
                }
                let Some(last @ Expr::Value(var, subscripts)) = last else { continue };
                let binders: Vec<&Binder> = rule.over.iter().chain(&family.along).collect();
                let mention = mention(shape, index, last, &binders);
                let is_whole = subscripts.len() == shape.vars[*var].loops.len();
                traits[*var].is_distinct |= family.key.len() == 1 && is_whole;
                let subscripts = subscripts.clone();
                traits[*var].closers.push(Closer { mention, family: place, subscripts });
            }
        }
        Demand::Balanced(var) => traits[*var].is_balanced = true,
        Demand::Graph(_) | Demand::Route(_) => {}
    }
}

fn note_claim(shape: &Shape, index: usize, claim: &Claim, traits: &mut [Traits]) {
    let rule = &shape.rules[index];
    let binders: Vec<&Binder> = rule.over.iter().collect();
    let (own, summed) = references(claim);
    let in_guard = rule.guard.iter().flat_map(|condition| references(condition).0);
    for reference in own.iter().copied().chain(in_guard) {
        let Some(var) = reference.as_var() else { continue };
        let mut mention = mention(shape, index, reference, &binders);
        mention.solved =
            rule.comparison().filter(|_| mention.is_in_step).and_then(|(left, relation, right)| {
                let gap = Interval::gap(relation)?;
                let (other, gap) =
                    if right == reference { (left, gap) } else { (right, gap.negated()) };
                ([left, right].contains(&reference) && !other.mentions(var))
                    .then(|| Solved { other: other.clone(), gap })
            });
        let is_index = |slot: usize| reference.contains(|part| *part == Expr::Index(slot));
        traits[var].is_summed |= summed.iter().any(|binder| is_index(binder.slot));
        if !traits[var].mentions.contains(&mention) {
            traits[var].mentions.push(mention);
        }
    }

    if let Some((Expr::Value(var, below), relation, Expr::Value(other, above))) = rule.comparison()
        && let (Some(below), Some(above)) = (below.last(), above.last())
        && let Some(step @ (1 | -1)) = above.excess_over(below)
        && var == other
        && relation.is_order()
    {
        let is_strict = relation == Relation::Less;
        traits[*var].order = Some(Order { is_falling: step < 0, is_strict });
    }
}
