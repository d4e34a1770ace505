//! Claims in brackets, as a reading shows them: `not (A = 0 and B = 0)`, and `[A_i = 0]` for 1 or 0.

use winnow::Parser;
use winnow::combinator::{alt, delimited, separated};

use super::chain::chain;
use crate::read::parser::{Input, Parsed, eat, require, sees, sign, words};
use crate::spec::{Fact, Term};

pub fn bracketed_claims(input: &mut Input) -> Parsed<Fact> {
    let is_denied = eat(input, "not");
    let fact = delimited(sign('('), claims, sign(')')).parse_next(input)?;
    Ok(if is_denied { fact.denied() } else { fact })
}

pub fn indicator(input: &mut Input) -> Parsed<Term> {
    delimited(sign('['), claims, sign(']')).map(|fact| Term::Holds(fact.into())).parse_next(input)
}

fn claims(input: &mut Input) -> Parsed<Fact> {
    // Each level of brackets doubles the ways to read what is within.
    const DEEPEST: usize = 4;
    require(input.iter().take_while(|next| next.is('(') || next.is('[')).count() < DEEPEST)?;
    let claim = |input: &mut Input| alt((chain, bracketed_claims)).parse_next(input);
    let first = claim(input)?;
    let is_or = sees(input, "or");
    let parting = if is_or { "or" } else { "and" };
    if !eat(input, parting) {
        return Ok(first);
    }
    let others: Vec<Fact> = separated(1.., claim, words(parting)).parse_next(input)?;
    let facts = [first].into_iter().chain(others).collect();
    Ok(if is_or { Fact::Any(facts) } else { Fact::All(facts) })
}
