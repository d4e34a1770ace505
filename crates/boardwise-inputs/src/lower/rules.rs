//! Turns what a sentence says into rules: all of it, or none.

use super::digits::about_digits;
use super::graph::{self, Outline};
use super::lists::{self, Conditions, narrows_range};
use super::names::Declared;
use super::scope::{Index, Key, Scope};
use super::strings;
use crate::shape::{Binder, Claim, Demand, Expr, Op, Relation, Rule};
use crate::spec::{Fact, Over, Term};

const USUAL_INDICES: [&str; 3] = ["i", "j", "k"];

/// What a fact stands under.
#[derive(Clone, Default)]
struct Frame<'a> {
    conditions: Conditions<'a>,
    /// Indices that "for each" names.
    outer: Vec<&'a str>,
}

pub fn rules(
    declared: &mut Declared,
    sentence: usize,
    fact: &Fact,
    outline: &Outline,
) -> Option<Vec<Rule>> {
    let mut maker = Maker { declared, sentence, outline, rules: Vec::new() };
    maker.add(fact, &Frame::default())?;
    Some(maker.rules)
}

struct Maker<'a> {
    declared: &'a mut Declared,
    sentence: usize,
    outline: &'a Outline,
    rules: Vec<Rule>,
}

impl Maker<'_> {
    fn add(&mut self, fact: &Fact, frame: &Frame) -> Option<()> {
        let outer = &frame.outer;
        match fact {
            Fact::All(facts) => facts.iter().try_for_each(|fact| self.add(fact, frame)),
            // A rule holds for all values of its indices as it is.
            Fact::Every(over, fact) => {
                if is_bound_by_condition(over, fact, frame) {
                    None
                } else {
                    self.add(fact, frame)
                }
            }
            Fact::If(condition, fact) => {
                let conditions = [frame.conditions.clone(), condition.conjuncts()].concat();
                self.add(fact, &Frame { conditions, ..frame.clone() })
            }
            Fact::ForEach(names, fact) => {
                let outer = outer.iter().copied().chain(names.iter().map(String::as_str)).collect();
                self.add(fact, &Frame { outer, ..frame.clone() })
            }
            Fact::Graph(fact) if frame.conditions.is_empty() => {
                self.rules.extend(graph::rules(self.declared, self.sentence, fact, self.outline)?);
                Some(())
            }
            Fact::Balanced(string) if frame.conditions.is_empty() => {
                self.rules.push(strings::balanced(self.declared, self.sentence, string)?);
                Some(())
            }
            Fact::Reaches { ends, walls } if frame.conditions.is_empty() => {
                self.rules.push(strings::route(self.declared, self.sentence, ends, walls)?);
                Some(())
            }
            Fact::Distinct(terms) => self
                .rule(frame, |scope, conditions| lists::distinct(scope, terms, outer, conditions)),
            Fact::Permutation(list, low, high) => self.permutation(list, [low, high], frame),
            Fact::Sorted { list, relation, is_falling } => self.rule(frame, |scope, conditions| {
                lists::sorted(scope, list, (*relation, *is_falling), outer, conditions)
            }),
            Fact::Compare(left, relation, right) => {
                if let Some(facts) =
                    about_digits(&Scope::new(self.declared), left, *relation, right)
                {
                    return self.add(&facts, frame);
                }
                match renamed_index(left, right).filter(|_| *relation == Relation::Unequal) {
                    Some(names) => self.unequal_pairs(fact, left, names, frame),
                    None => self.claim(fact, frame),
                }
            }
            _ => self.claim(fact, frame),
        }
    }

    fn claim(&mut self, fact: &Fact, frame: &Frame) -> Option<()> {
        self.rule(frame, |scope, _| {
            // "For each i" keeps that index out of the sums.
            let is_denied_of_all = matches!(fact, Fact::Not(of) if matches!(**of, Fact::Every(..)));
            if is_denied_of_all || fact.contains(|part| matches!(part, Term::Sum(..))) {
                for name in frame.outer.iter().filter(|name| fact.mentions(name)) {
                    scope.index(Key::Named(name.to_string()))?;
                }
            }
            scope.claim(fact).map(Demand::Claim)
        })
    }

    fn permutation(
        &mut self,
        list: &Term,
        ends @ [low, high]: [&Term; 2],
        frame: &Frame,
    ) -> Option<()> {
        let in_range = |term: &Term| Fact::between(low.clone(), term.clone(), high.clone());
        if let Term::Tuple(parts) = list {
            let count = Term::Number(parts.len() as i128 - 1);
            let width = Fact::equal(Term::binary(Op::Sub, high.clone(), low.clone()), count);
            let facts = parts.iter().map(in_range).chain([Fact::Distinct(parts.clone()), width]);
            return if list.is_listed() {
                None
            } else {
                self.add(&Fact::All(facts.collect()), frame)
            };
        }
        let is_string = Scope::new(self.declared).is_string(list);
        let list = if is_string { &list.clone().letters() } else { list };
        self.add(&Fact::All(vec![in_range(list), Fact::Distinct(vec![list.clone()])]), frame)?;
        self.rule(frame, |scope, conditions| {
            lists::as_long_as(scope, list, ends, &frame.outer, conditions)
        })
    }

    /// `A_i ≠ A_j`, where `i ≠ j` goes without saying.
    fn unequal_pairs(
        &mut self,
        fact: &Fact,
        left: &Term,
        names: [&str; 2],
        frame: &Frame,
    ) -> Option<()> {
        let distinct = |scope: &mut Scope, conditions: &mut Conditions| {
            lists::pairwise_distinct(scope, left, names, conditions)
        };
        self.rule(frame, distinct).or_else(|| {
            let differ =
                Fact::Compare(Term::name(names[0]), Relation::Unequal, Term::name(names[1]));
            let conditions = frame.conditions.iter().copied().chain([&differ]).collect();
            self.claim(fact, &Frame { conditions, ..frame.clone() })
        })
    }

    fn rule(
        &mut self,
        frame: &Frame,
        demand: impl FnOnce(&mut Scope, &mut Conditions) -> Option<Demand>,
    ) -> Option<()> {
        let mut scope = Scope::new(self.declared);
        let mut conditions = frame.conditions.clone();
        let demand = demand(&mut scope, &mut conditions)?;
        let is_trivial = match &demand {
            Demand::Claim(Claim::All(claims)) => claims.is_empty(),
            Demand::Claim(Claim::Compare(left, Relation::Equal, right)) => left == right,
            _ => false,
        };
        if is_trivial {
            return Some(());
        }
        // A condition outside a sum may have been meant for the index inside it.
        let names_bound = |fact: &&Fact| {
            is_about_indices(fact) && scope.bound_names.iter().any(|name| fact.mentions(name))
        };
        if scope.indices.iter().any(|index| index.range.is_none())
            || conditions.iter().any(names_bound)
        {
            return None;
        }
        let mut guard = guard(&mut scope, &conditions)?;
        let mut over: Vec<Binder> =
            scope.indices.iter().map(Index::binder).collect::<Option<_>>()?;
        guard.retain(|claim| {
            !narrows_range(claim, &mut over) && !is_given_by_type(self.declared, claim, &demand)
        });
        self.rules.push(Rule {
            over,
            guard,
            demand,
            sentence: Some(self.sentence),
            is_implied: false,
        });
        Some(())
    }
}

/// The conditions, without the range of an index that the rule does not use, as in
/// `1 <= K <= A_i (1 <= i <= N)` for `1 <= K`.
fn guard(scope: &mut Scope, conditions: &[&Fact]) -> Option<Vec<Claim>> {
    let claims: Vec<Claim> =
        conditions.iter().map(|own| scope.inner_claim(own)).collect::<Option<_>>()?;
    let unused: Vec<Index> = scope.indices.extract_if(.., |index| index.range.is_none()).collect();
    let mut guard = Vec::new();
    for (claim, condition) in claims.into_iter().zip(conditions) {
        let is_idle = unused.iter().filter_map(Index::name).any(|name| condition.mentions(name));
        if !is_idle {
            guard.push(claim);
        } else if !is_about_indices(condition) {
            return None;
        }
    }
    let is_usual = |index: &Index| index.name().is_some_and(|name| USUAL_INDICES.contains(&name));
    unused.iter().all(is_usual).then_some(guard)
}

/// Whether it only compares an index with another, or with what has no subscript.
fn is_about_indices(fact: &Fact) -> bool {
    let is_index = |term: &Term| {
        term.split_offset()
            .0
            .and_then(Term::bare_name)
            .is_some_and(|name| USUAL_INDICES.contains(&name))
    };
    let is_plain =
        |term: &Term| !term.contains(|part| matches!(part, Term::Name(_, at) if !at.is_empty()));
    match fact {
        Fact::Compare(left, _, right) => {
            is_index(left) && is_plain(right) || is_index(right) && is_plain(left)
        }
        Fact::Among(term, _) => is_index(term),
        _ => false,
    }
}

/// In "If A_i = 0, then all A_i are 0", the two `i` cannot be the same.
fn is_bound_by_condition(over: &Over, fact: &Fact, frame: &Frame) -> bool {
    let mut names = match over {
        Over::Index(name) => vec![name.as_str()],
        Over::Elements => USUAL_INDICES.into(),
        _ => return false,
    };
    names.retain(|name| fact.mentions(name));
    let is_in_condition = |name: &&str| {
        frame.conditions.iter().any(|own| !is_about_indices(own) && own.mentions(name))
    };
    !names.is_empty() && names.iter().all(is_in_condition)
}

/// The `i` and `j` of `A_i ≠ A_j`, where the right side is the left with one index renamed.
fn renamed_index(left: &Term, right: &Term) -> Option<[&'static str; 2]> {
    let pairs = [["i", "j"], ["j", "i"], ["j", "k"], ["k", "j"], ["i", "k"]];
    pairs.into_iter().find(|[from, to]| {
        left.mentions(from)
            && !left.mentions(to)
            && left.substitute(from, &Term::name(to)) == *right
    })
}

/// Whether a condition on the type of a query holds wherever the demand's values exist at all.
fn is_given_by_type(declared: &Declared, condition: &Claim, demand: &Demand) -> bool {
    let (Claim::Among(Expr::Value(tag, _), allowed), Demand::Claim(claim)) = (condition, demand)
    else {
        return false;
    };
    let mut is_given = false;
    claim.visit(&mut |part| {
        let only_in = part.as_var().and_then(|var| declared.shape.vars[var].only_in.as_ref());
        is_given |= only_in.is_some_and(|(own, types)| {
            own == tag && types.iter().all(|own| allowed.contains(own))
        });
    });
    is_given
}
