//! The last steps to a space of inputs: ties up the strings, and refuses a description that
//! leaves a value unbounded or cannot be met.

use std::collections::BTreeMap;

use boardwise::{Error, Result, input::quote};

use super::declare::Declared;
use super::token::lex;
use crate::inputs::describe::element_name;
use crate::inputs::generate::{Space, Stuck, Tiny, probe};
use crate::inputs::parse::LARGEST_VALUE;
use crate::inputs::rule::{Claim, Expr, Relation};
use crate::inputs::shape::{Kind, MOST_VALUES, Sentence, Shape, VarId};

pub fn complete(mut declared: Declared, unread: &[Sentence]) -> Result<Space> {
    declared.shape.sentences.push(Sentence { line: 0, text: "the format".into() });
    for var in 0..declared.shape.vars.len() {
        match declared.shape.vars[var].kind {
            Kind::Length => forbid_empty(&mut declared.shape, var),
            Kind::Symbol => settle_alphabet(&mut declared.shape, var),
            Kind::Integer | Kind::Decimal { .. } => {}
        }
    }
    let space = Space::new(declared.shape.clone()).map_err(|sentence| cannot_be_met(&sentence))?;
    let lacking = |var, is_open_above| unbounded(&declared, unread, var, is_open_above);
    for (var, own) in space.shape.vars.iter().enumerate() {
        let is_unruled = space.traits[var].mentions.is_empty() && !space.bounds[var].is_bounded();
        if is_unruled || own.kind == Kind::Symbol && space.traits[var].choices.is_none() {
            return Err(lacking(var, space.bounds[var].high > LARGEST_VALUE));
        }
    }

    let attempts = probe(&space);
    let mut blamed: BTreeMap<usize, usize> = BTreeMap::new();
    for stuck in attempts.iter().filter_map(|attempt| attempt.as_ref().err()) {
        match *stuck {
            Stuck::Unbounded { var, is_open_above } => return Err(lacking(var, is_open_above)),
            Stuck::DeadEnd(Some(sentence)) => *blamed.entry(sentence).or_default() += 1,
            Stuck::DeadEnd(None) | Stuck::TooLarge => {}
        }
    }
    if attempts.iter().any(Result::is_ok) || Tiny::new(&space).next().is_some() {
        return Ok(space);
    }
    Err(match blamed.into_iter().max_by_key(|&(_, count)| count) {
        Some((sentence, _)) => cannot_be_met(&space.shape.sentences[sentence]),
        None => Error::TooLarge(format!(
            "even the smallest input is too large; it is limited to {} numbers and letters",
            MOST_VALUES / 10
        )),
    })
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

/// A string has a letter, unless its length is given or may be 0.
fn forbid_empty(shape: &mut Shape, length: VarId) {
    let is_floor = |(left, relation, right): (&Expr, Relation, &Expr)| {
        right.as_var() == Some(length)
            || relation == Relation::Equal && left.as_var() == Some(length)
    };
    // The first sentence is the format, which only keeps a length from being negative.
    if !shape.rules.iter().any(|rule| rule.sentence > 0 && rule.comparison().is_some_and(is_floor))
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

fn cannot_be_met(sentence: &Sentence) -> Error {
    Error::Invalid(format!(
        "line {}: no input was found that meets {} together with the other constraints; check that \
         each lower bound is below its upper bound, as in '1 <= K <= N <= 100'",
        sentence.line,
        quote(&sentence.text)
    ))
}

fn unbounded(declared: &Declared, unread: &[Sentence], var: VarId, is_open_above: bool) -> Error {
    let shape = &declared.shape;
    let name = element_name(shape, var);
    let (lack, example) = match shape.vars[var].kind {
        Kind::Symbol => ("alphabet", format!("{name} consists of lowercase English letters.")),
        _ if is_open_above => ("upper bound", format!("1 <= {name} <= 100")),
        _ => ("lower bound", format!("1 <= {name} <= 100")),
    };
    let own = declared.names.iter().find(|own| own.var == var || own.length == Some(var));
    let own = own.expect("the variables that the layout adds are listed");
    let mentions = |sentence: &&Sentence| {
        lex(&sentence.text).iter().any(|lexeme| lexeme.word() == Some(&own.name))
    };
    let cause = unread.iter().find(mentions).map_or(String::new(), |sentence| {
        format!(", as line {}, {}, was not understood", sentence.line, quote(&sentence.text))
    });
    Error::Invalid(format!(
        "line {}: {name} has no {lack}{cause}; add a line such as '{example}'",
        own.line
    ))
}
