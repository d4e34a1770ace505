//! The last steps to a space of inputs: ties up the strings, and refuses a description that
//! leaves a value unbounded or cannot be met.

use std::collections::BTreeMap;

use super::names::Declared;
use crate::describe::element_name;
use crate::fault::{Fault, Lack, Limit};
use crate::generate::{Space, Stuck, Tiny, probe};
use crate::shape::{
    Claim, Demand, Expr, Kind, LARGEST_VALUE, MOST_VALUES, Op, Relation, Rule, Shape, VarId,
    is_bracket,
};
use crate::spec::{Fate, Ledger};

/// What keeps the rules from making a space of inputs.
pub enum Incomplete {
    /// This variable is unbounded; above if `is_open_above`, and otherwise below.
    Open {
        var: VarId,
        is_open_above: bool,
    },
    /// No input meets this sentence, or the format, together with the rest.
    Unmet(Option<usize>),
    TooLarge,
}

pub fn complete(mut shape: Shape) -> Result<Space, Incomplete> {
    for var in 0..shape.vars.len() {
        match shape.vars[var].kind {
            Kind::Length | Kind::Count => forbid_empty(&mut shape, var),
            Kind::Symbol => {
                settle_brackets(&mut shape, var);
                settle_alphabet(&mut shape, var);
                keep_spaces_inside(&mut shape, var);
            }
            Kind::Integer | Kind::Decimal { .. } => {}
        }
    }
    let space = Space::new(shape).map_err(Incomplete::Unmet)?;
    for (var, own) in space.shape.vars.iter().enumerate() {
        let is_unruled = space.traits[var].mentions.is_empty() && !space.bounds[var].is_bounded();
        if is_unruled || own.kind == Kind::Symbol && space.traits[var].choices.is_none() {
            let is_open_above = space.bounds[var].high > LARGEST_VALUE;
            return Err(Incomplete::Open { var, is_open_above });
        }
    }

    let mut blamed: BTreeMap<usize, usize> = BTreeMap::new();
    let mut has_input = false;
    for attempt in probe(&space) {
        match attempt {
            Ok(_) => has_input = true,
            Err(Stuck::Unbounded { var, is_open_above }) => {
                return Err(Incomplete::Open { var, is_open_above });
            }
            Err(Stuck::DeadEnd(Some(sentence))) => *blamed.entry(sentence).or_default() += 1,
            Err(Stuck::DeadEnd(None) | Stuck::TooLarge) => {}
        }
    }
    if has_input || Tiny::new(&space).next().is_some() {
        return Ok(space);
    }
    let most_blamed = blamed.into_iter().max_by_key(|&(_, count)| count);
    Err(most_blamed.map_or(Incomplete::TooLarge, |(sentence, _)| Incomplete::Unmet(Some(sentence))))
}

impl Incomplete {
    /// `mentions` has the sentences in which each name stands.
    pub fn fault(
        self,
        declared: &Declared,
        ledger: &Ledger,
        mentions: &BTreeMap<String, Vec<usize>>,
    ) -> Fault {
        match self {
            Self::Open { var, is_open_above } => {
                unbounded(declared, ledger, mentions, var, is_open_above)
            }
            Self::Unmet(id) => Fault::Unmet(id.map(|id| ledger.entries[id].sentence.clone())),
            Self::TooLarge => Fault::Past(Limit::SmallestInput(MOST_VALUES / 10)),
        }
    }
}

/// A balanced string is of round brackets unless it has an alphabet, and brackets come in pairs.
fn settle_brackets(shape: &mut Shape, var: VarId) {
    if !shape.rules.iter().any(|rule| rule.demand == Demand::Balanced(var)) {
        return;
    }
    if shape.listed(var).is_none() {
        shape.require(var, |letter| Claim::Among(letter, vec!['(' as i128, ')' as i128]));
    }
    let mut over = shape.binders(var);
    let letters = over.pop().expect("a string has a loop");
    if shape.listed(var).is_some_and(|own| own.iter().copied().all(is_bracket))
        && let Some(first) = letters.first.as_number()
    {
        let rest = Expr::binary(Op::Mod, letters.last.plus(1 - first), Expr::Number(2));
        let demand = Demand::Claim(Claim::Compare(rest, Relation::Equal, Expr::Number(0)));
        shape.add_rule(Rule { over, guard: Vec::new(), demand, sentence: None, is_implied: true });
    }
}

/// Programs and judges trim lines, so none is made with a space at either end.
fn keep_spaces_inside(shape: &mut Shape, var: VarId) {
    if !shape.spaced.contains(&var) {
        return;
    }
    let mut over = shape.binders(var);
    let letters = over.pop().expect("a string has a loop");
    for end in [letters.first, letters.last] {
        let at = (0..over.len()).map(Expr::Index).chain([end]).collect();
        let claim =
            Claim::Compare(Expr::Value(var, at), Relation::Unequal, Expr::Number(' ' as i128));
        let (over, demand) = (over.clone(), Demand::Claim(claim));
        shape.add_rule(Rule { over, guard: Vec::new(), demand, sentence: None, is_implied: false });
    }
}

/// Where a rule gives the length of a string, its letters are counted by that from now on.
pub fn use_given_lengths(shape: &mut Shape) {
    for length in (0..shape.vars.len())
        .filter(|&var| shape.vars[var].kind == Kind::Length)
        .collect::<Vec<_>>()
    {
        let own = shape.each_value(length);
        let is_earlier = |expr: &Expr| {
            !expr.contains(|part| part.as_var() >= Some(length) || matches!(part, Expr::Sum(..)))
        };
        let mut rules = shape.rules.iter().filter(|rule| rule.over == shape.binders(length));
        let given = rules.find_map(|rule| match rule.comparison()? {
            (left, Relation::Equal, right) if *left == own && is_earlier(right) => {
                Some(right.clone())
            }
            (left, Relation::Equal, right) if *right == own && is_earlier(left) => {
                Some(left.clone())
            }
            _ => None,
        });
        if let Some(given) = given {
            shape
                .loops
                .iter_mut()
                .filter(|letters| letters.last == own)
                .for_each(|letters| letters.last = given.clone());
            rebind(shape, length, &given);
        }
    }
}

/// A string has a letter and an open-ended input a row, unless its length is given or may be 0.
fn forbid_empty(shape: &mut Shape, length: VarId) {
    let is_floor = |(left, relation, right): (&Expr, Relation, &Expr)| {
        let is_length =
            |side: &Expr| side.as_var().is_some_and(|var| shape.vars[var].kind == Kind::Length);
        let is_of_two = relation == Relation::Equal && is_length(left) && is_length(right);
        !is_of_two
            && (right.as_var() == Some(length)
                || relation == Relation::Equal && left.as_var() == Some(length))
    };
    // The format only keeps a length from being negative.
    if !shape
        .rules
        .iter()
        .any(|rule| rule.sentence.is_some() && rule.comparison().is_some_and(is_floor))
    {
        shape.require(length, |value| Claim::Compare(Expr::Number(1), Relation::AtMost, value));
    }
}

/// Makes the indices that ran up to a string's length run up to what that length is.
fn rebind(shape: &mut Shape, length: VarId, given: &Expr) {
    let replace = |end: &mut Expr| {
        if let (Some(Expr::Value(var, subscripts)), offset) = end.split_offset()
            && *var == length
            && let Some(new) = given.substitute(&|depth| subscripts.get(depth).cloned())
        {
            *end = new.plus(offset);
        }
    };
    for rule in &mut shape.rules {
        rule.over.iter_mut().for_each(|binder| replace(&mut binder.last));
    }
}

/// Where no rule lists all the letters, as when the first is a capital and the rest are not, the
/// alphabet is all those that the rules name.
fn settle_alphabet(shape: &mut Shape, var: VarId) {
    let mut named = Vec::new();
    let mut note = |claim: &Claim| match claim {
        Claim::Among(subject, letters) if subject.as_var() == Some(var) => named.extend(letters),
        Claim::Compare(subject, Relation::Equal, Expr::Number(letter))
            if subject.as_var() == Some(var) =>
        {
            named.push(*letter)
        }
        _ => {}
    };
    for claim in shape.rules.iter().filter_map(|rule| rule.claim()) {
        note(claim);
        claim.visit(&mut |part| {
            if let Expr::Holds(counted) = part {
                note(counted);
            }
        });
    }
    named.sort_unstable();
    named.dedup();
    if named.len() < 2 {
        return;
    }
    // A string whose letters differ is no longer than its alphabet.
    let mut families =
        shape.rules.iter().filter(|rule| rule.guard.is_empty()).flat_map(|rule| rule.families());
    if var > 0
        && shape.vars[var - 1].kind == Kind::Length
        && families.any(|own| own.key == [shape.each_value(var)])
    {
        let most = Expr::Number(named.len() as i128);
        shape.require(var - 1, |length| Claim::Compare(length, Relation::AtMost, most));
    }
    shape.require(var, |value| Claim::Among(value, named));
}

fn unbounded(
    declared: &Declared,
    ledger: &Ledger,
    mentions: &BTreeMap<String, Vec<usize>>,
    var: VarId,
    is_open_above: bool,
) -> Fault {
    let shape = &declared.shape;
    // A number on that side that did not bound it is too large to.
    let too_wide = shape.rules.iter().find_map(|rule| {
        let (left, relation, right) = rule.comparison()?;
        let (own, bound) = if is_open_above { (left, right) } else { (right, left) };
        let is_number = !bound.contains(|part| matches!(part, Expr::Value(..) | Expr::Index(_)));
        rule.sentence
            .filter(|_| relation != Relation::Unequal && own.as_var() == Some(var) && is_number)
    });
    let lack = match (shape.vars[var].kind, too_wide) {
        (Kind::Symbol, _) => Lack::Alphabet,
        (_, Some(id)) => return Fault::Past(Limit::Bound(ledger.entries[id].sentence.clone())),
        _ if is_open_above => Lack::UpperBound,
        _ => Lack::LowerBound,
    };
    let own = declared.of(var);
    let mut sentences =
        mentions.get(&own.name).into_iter().flatten().map(|&id| &ledger.entries[id]);
    let unread = sentences.find(|entry| matches!(entry.fate, Fate::Unread(_)));
    Fault::Lacks {
        line: own.line,
        name: element_name(shape, var),
        lack,
        unread: unread.map(|entry| entry.passage().into()),
    }
}
