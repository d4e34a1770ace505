//! Turns what a sentence says into rules: all of it, or none.

use super::declare::Declared;
use super::graph;
use super::kinds::{Sort, huge_exponent};
use super::lower::{Index, Key, Scope};
use super::term::{Fact, Term};
use crate::inputs::rule::{Binder, Claim, Demand, Expr, Family, Op, Relation, Rule};

/// What a fact stands under.
#[derive(Clone, Default)]
struct Frame<'a> {
    conditions: Vec<&'a Fact>,
    /// Indices that "for each" names.
    outer: Vec<&'a str>,
}

/// The rules of the shape's last sentence.
pub fn rules(declared: &mut Declared, fact: &Fact, is_directed: bool) -> Option<Vec<Rule>> {
    let mut maker = Maker { declared, is_directed, rules: Vec::new() };
    maker.add(fact, &Frame::default())?;
    Some(maker.rules)
}

struct Maker<'a> {
    declared: &'a mut Declared,
    is_directed: bool,
    rules: Vec<Rule>,
}

impl Maker<'_> {
    fn add(&mut self, fact: &Fact, frame: &Frame) -> Option<()> {
        match fact {
            Fact::All(facts) => facts.iter().try_for_each(|fact| self.add(fact, frame)),
            Fact::If(condition, fact) => {
                let conditions = [frame.conditions.clone(), condition.conjuncts()].concat();
                self.add(fact, &Frame { conditions, ..frame.clone() })
            }
            Fact::ForEach(names, fact) => {
                let outer =
                    frame.outer.iter().copied().chain(names.iter().map(String::as_str)).collect();
                self.add(fact, &Frame { outer, ..frame.clone() })
            }
            Fact::Graph(fact) if frame.conditions.is_empty() => {
                self.rules.extend(graph::rules(&mut self.declared.shape, *fact, self.is_directed)?);
                Some(())
            }
            Fact::Distinct(terms) => self.distinct(terms, frame, None),
            Fact::Permutation(list, low, high) => {
                let list = if Scope::new(self.declared).is_string(list) {
                    &list.clone().letters()
                } else {
                    list
                };
                self.add(&Fact::between(low.clone(), list.clone(), high.clone()), frame)?;
                self.distinct(std::slice::from_ref(list), frame, None)?;
                self.rule(frame, |scope| {
                    scope.whole_number(list)?;
                    let Binder { first, last, .. } =
                        scope.indices.pop().filter(|index| !index.is_block)?.binder()?;
                    let width =
                        Expr::binary(Op::Sub, scope.whole_number(high)?, scope.whole_number(low)?);
                    Some(Demand::Claim(Claim::Compare(
                        Expr::binary(Op::Sub, last, first),
                        Relation::Equal,
                        width,
                    )))
                })
            }
            Fact::Sorted { list, relation, is_falling } => self.rule(frame, |scope| {
                let own = if scope.is_symbol(list) {
                    scope.symbol(&list.clone().letters())?
                } else {
                    scope.whole_number(list)?
                };
                let along = scope.indices.last_mut()?;
                let (_, last) = along.range.as_mut()?;
                *last = last.clone().plus(-1);
                let next = own.substitute(&|slot| {
                    Some(Expr::Index(slot).plus((slot == along.slot).into()))
                })?;
                let (low, high) = if *is_falling { (next, own) } else { (own, next) };
                Some(Demand::Claim(Claim::Compare(low, *relation, high)))
            }),
            Fact::Compare(left, relation, right) => {
                if let Some(facts) = self.about_digits(left, *relation, right) {
                    return self.add(&facts, frame);
                }
                if *relation == Relation::Unequal
                    && let Some(index) = renamed_index(left, right, frame)
                {
                    let conditions = frame
                        .conditions
                        .iter()
                        .copied()
                        .filter(|fact| !is_about_indices(fact))
                        .collect();
                    return self.distinct(
                        std::slice::from_ref(left),
                        &Frame { conditions, ..frame.clone() },
                        Some(&index),
                    );
                }
                self.rule(frame, |scope| scope.claim(fact).map(Demand::Claim))
            }
            _ => self.rule(frame, |scope| scope.claim(fact).map(Demand::Claim)),
        }
    }

    fn rule(
        &mut self,
        frame: &Frame,
        demand: impl FnOnce(&mut Scope) -> Option<Demand>,
    ) -> Option<()> {
        let sentence = self.declared.shape.sentences.len() - 1;
        let mut scope = Scope::new(self.declared);
        let demand = demand(&mut scope)?;
        let is_trivial = match &demand {
            Demand::Claim(Claim::All(claims)) => claims.is_empty(),
            Demand::Claim(Claim::Compare(left, Relation::Equal, right)) => left == right,
            _ => false,
        };
        if is_trivial {
            return Some(());
        }
        if scope.indices.iter().any(|index| index.range.is_none()) {
            return None;
        }

        let mut guard = Vec::new();
        for condition in &frame.conditions {
            guard.push(scope.claim(condition)?);
        }
        // The range of an index that the rule does not use, as in `K <= A_i (1 <= i <= N)` for K.
        let unused: Vec<Index> =
            scope.indices.extract_if(.., |index| index.range.is_none()).collect();
        let is_unused = |side: &Expr| {
            unused.iter().any(|index| side.split_offset().0 == Some(&Expr::Index(index.slot)))
        };
        guard.retain(|claim| !matches!(claim, Claim::Compare(left, _, right) if is_unused(left) || is_unused(right)));
        let mut is_left = false;
        guard.iter().for_each(|claim| claim.visit(&mut |part| is_left |= is_unused(part)));
        if is_left {
            return None;
        }

        let mut over: Vec<Binder> =
            scope.indices.iter().map(Index::binder).collect::<Option<_>>()?;
        guard.retain(|claim| {
            !narrows_range(claim, &mut over) && !is_given_by_type(self.declared, claim, &demand)
        });
        self.rules.push(Rule { over, guard, demand, sentence, is_implied: false });
        Some(())
    }

    /// With `only`, the tuples differ along that index and no other.
    fn distinct(&mut self, terms: &[Term], frame: &Frame, only: Option<&str>) -> Option<()> {
        let is_listed = |term: &Term| {
            term.contains(|part| matches!(part, Term::Run(_) | Term::Letter(_, None)))
        };
        // The range of the index is that of the list.
        let conditions =
            frame.conditions.iter().copied().filter(|fact| !is_about_indices(fact)).collect();
        self.rule(&Frame { conditions, ..frame.clone() }, |scope| {
            let mut families = Vec::new();
            for term in terms {
                let key = key(scope, term)?;
                let is_along = |index: &mut Index| match (&index.key, only) {
                    (key, Some(only)) => *key == Key::Named(only.into()),
                    (Key::Named(name), None) if is_listed(term) => name.starts_with('#'),
                    (Key::Named(name), None) => {
                        !frame.outer.contains(&name.as_str())
                            || frame.outer.len() == key.len().min(1) && is_single_index(term)
                    }
                    (Key::Implicit(_), None) => !index.is_block,
                };
                let mut along: Vec<Index> = scope.indices.extract_if(.., is_along).collect();
                // "A_i and B_i are distinct" may be said of each pair, or of all together.
                if terms.len() > 1 && !along.is_empty() && !is_listed(term) {
                    return None;
                }
                if terms.len() == 1 && along.is_empty() {
                    along.push(scope.indices.pop()?);
                }
                families.push(Family {
                    along: along.iter().map(Index::binder).collect::<Option<_>>()?,
                    key,
                });
            }
            Some(Demand::Distinct(families))
        })
    }

    /// A bound on a number too long for arithmetic, as facts about its digits.
    fn about_digits(&mut self, left: &Term, relation: Relation, right: &Term) -> Option<Fact> {
        let scope = Scope::new(self.declared);
        let is_long = |term: &Term| {
            scope.is_string(term)
                && scope.declaration(term).is_some_and(|own| own.sort == Sort::Digits)
        };
        let digit = |number: &Term, at: Term| Term::Letter(number.clone().into(), Some(at.into()));
        let first_is = |number: &Term, relation, own: &str| {
            Fact::Compare(digit(number, Term::Number(1)), relation, Term::Quoted(own.into()))
        };
        if let (Term::Number(low), true) = (left, is_long(right) && relation.is_order()) {
            let no_zero = first_is(right, Relation::Unequal, "0");
            let length = right.clone().length();
            let lead = match low + i128::from(relation == Relation::Less) {
                0 => no_zero.provided(Fact::at_most(Term::Number(2), length.clone())),
                1 => no_zero,
                _ => return None,
            };
            let digits = ('0'..='9').map(|own| Term::Quoted(own.into())).collect();
            return Some(Fact::All(vec![
                Fact::Among(right.clone().letters(), digits),
                Fact::at_most(Term::Number(1), length),
                lead,
            ]));
        }
        let (power, offset) = right.split_offset();
        let exponent = huge_exponent(power?).filter(|_| is_long(left) && relation.is_order())?;
        let length = left.clone().length();
        match offset - i128::from(relation == Relation::Less) {
            -1 => Some(Fact::at_most(length, Term::Number(exponent))),
            0 => {
                let place = || Term::name("#digit");
                let zeros = Fact::equal(digit(left, place()), Term::Quoted("0".into()))
                    .provided(Fact::at_most(Term::Number(2), place()));
                let is_power = Fact::All(vec![first_is(left, Relation::Equal, "1"), zeros]);
                let longest = Term::Number(exponent.checked_add(1)?);
                Some(Fact::All(vec![
                    Fact::at_most(length.clone(), longest.clone()),
                    is_power.provided(Fact::equal(length, longest)),
                ]))
            }
            _ => None,
        }
    }
}

fn key(scope: &mut Scope, term: &Term) -> Option<Vec<Expr>> {
    let term = scope.open(term)?;
    let parts =
        if let Term::Tuple(parts) = term { parts.as_slice() } else { std::slice::from_ref(term) };
    let part = |part: &Term| match (scope.is_string(part), scope.is_symbol(part)) {
        (true, _) => scope.row(part).map(|(own, outer)| Expr::Value(own.var, outer)),
        (false, true) => scope.symbol(part),
        (false, false) => scope.whole_number(part),
    };
    parts.iter().map(part).collect()
}

fn is_index_name(term: &Term) -> bool {
    term.bare_name().is_some_and(|name| ["i", "j", "k"].contains(&name))
}

/// Whether a term has one index, so that "for each i" cannot be about another.
fn is_single_index(term: &Term) -> bool {
    ["i", "j", "k"]
        .iter()
        .filter(|name| term.contains(|part| part.bare_name() == Some(name)))
        .count()
        == 1
}

fn is_about_indices(fact: &Fact) -> bool {
    let is_plain =
        |term: &Term| !term.contains(|part| matches!(part, Term::Name(_, at) if !at.is_empty()));
    matches!(fact, Fact::Compare(left, relation, right)
        if *relation != Relation::Equal && (is_index_name(left) && is_plain(right) || is_index_name(right) && is_plain(left)))
}

/// The `i` of `A_i ≠ A_j`, where the right side is the left with one index renamed.
fn renamed_index(left: &Term, right: &Term, frame: &Frame) -> Option<String> {
    let pairs = [("i", "j"), ("j", "i"), ("j", "k"), ("k", "j"), ("i", "k")];
    let (from, _) = pairs.into_iter().find(|(from, to)| {
        let has = |term: &Term, name: &str| term.contains(|part| part.bare_name() == Some(name));
        // A condition on the values, such as `A_i = A_j`, makes it a claim about some pairs only.
        let is_unconditional = frame.conditions.iter().all(|fact| {
            is_about_indices(fact) || !fact.contains(|part| has(part, from) || has(part, to))
        });
        has(left, from)
            && !has(left, to)
            && left.substitute(from, &Term::name(to)) == *right
            && is_unconditional
    })?;
    Some(from.into())
}

/// Moves a condition such as `2 <= i` into the range of its index, and says whether it did.
fn narrows_range(claim: &Claim, over: &mut [Binder]) -> bool {
    let Claim::Compare(left, relation, right) = claim else { return false };
    let gap = i128::from(*relation == Relation::Less);
    over.iter_mut().filter(|_| relation.is_order()).any(|binder| {
        let index = Expr::Index(binder.slot);
        let (end, bound, sign) = match (*left == index, *right == index) {
            (false, true) => (&mut binder.first, left.clone().plus(gap), 1),
            (true, false) => (&mut binder.last, right.clone().plus(-gap), -1),
            _ => return false,
        };
        let excess = bound.excess_over(end);
        if excess.is_some_and(|excess| excess.signum() == sign) {
            *end = bound;
        }
        excess.is_some()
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
