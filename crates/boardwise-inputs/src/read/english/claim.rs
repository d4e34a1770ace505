//! A subject with its predicate, and how many of the subjects it holds for.

use winnow::Parser;
use winnow::combinator::separated;
use winnow::error::EmptyError;

use super::amounts::{at_least_one, holds_for, how_many, none};
use super::groups::of_all;
use super::indices::{bracketed_range, has_index};
use super::predicate::predicate;
use super::subject::{Subjects, queries_of_type, subjects, things};
use crate::read::it::about;
use crate::read::math::term;
use crate::read::parser::{Input, Parsed, attempt, eat, expect, require, sees, words};
use crate::shape::Op;
use crate::spec::{Fact, Over, Term};

pub fn described(input: &mut Input) -> Parsed<Fact> {
    let rules = [not_all, of_queries, either, some_of, plain];
    let fact = rules.into_iter().find_map(|rule| attempt(input, rule));
    fact.map(Fact::for_all_listed).ok_or(EmptyError)
}

/// "Not all of A, B and C are 0."
fn not_all(input: &mut Input) -> Parsed<Fact> {
    let is_both = eat(input, "not both of?");
    require(is_both || eat(input, "not all|every of?"))?;
    let terms = things(input)?;
    Ok(of_all(affirmed(input, &terms)?, &terms, is_both)?.denied())
}

/// A predicate without a "not", whose reach would be unclear after "all", "none" or "either".
fn affirmed(input: &mut Input, terms: &[Term]) -> Parsed<Fact> {
    require(!sees(input, "is|are|does|do not"))?;
    predicate(input, terms)
}

/// "At least one query is of type 2", "two queries of type 1 are given".
fn of_queries(input: &mut Input) -> Parsed<Fact> {
    let amount = how_many(input)?;
    let has_verb = eat(input, "query|queries|operation|operations is|are");
    let is_of_type = queries_of_type(input)?;
    require(has_verb || eat(input, "is|are given"))?;
    Ok(holds_for(&amount, Over::Elements, is_of_type))
}

/// "Either A or B is 0", "neither A nor B is 0".
fn either(input: &mut Input) -> Parsed<Fact> {
    let is_neither = eat(input, "neither");
    eat(input, "either");
    let parting = words(if is_neither { ",? nor" } else { ",? or" });
    let terms: Vec<Term> = separated(2.., term, parting).parse_next(input)?;
    require(!terms.iter().any(Term::is_listed) && !sees(input, "is|are|does|do not"))?;
    among(input, &if is_neither { none() } else { at_least_one() }, terms)
}

/// "Exactly one of A and B is 0", "at least two A_i are odd", "no A_i is 0".
fn some_of(input: &mut Input) -> Parsed<Fact> {
    // A bare number, or an "a", would begin a subject.
    require(sees(input, "at|exactly|none|no|some"))?;
    let amount = how_many(input)?;
    eat(input, "of");
    let Subjects { terms, condition: None } = subjects(input)? else { return Err(EmptyError) };
    require(amount != none() || !sees(input, "is|are|does|do not"))?;
    if let [only] = &terms[..] {
        let over = if only.is_listed() { Over::Unnamed } else { Over::Elements };
        let range = attempt(input, bracketed_range);
        let fact = predicate(input, &terms)?;
        require(is_of_each(&fact))?;
        let range = range.or_else(|| attempt(input, bracketed_range));
        return Ok(holds_for(&amount, over, Fact::All(range.into_iter().chain([fact]).collect())));
    }
    among(input, &amount, terms)
}

/// Whether it says nothing of a group, as "no two are equal" would.
fn is_of_each(fact: &Fact) -> bool {
    let mut is_of_each = true;
    fact.visit(&mut |part| {
        is_of_each &=
            !matches!(part, Fact::Distinct(_) | Fact::Sorted { .. } | Fact::Permutation(..));
    });
    is_of_each
}

/// That the predicate holds for some amount of the terms. Named indices stay those of the sentence.
fn among(input: &mut Input, amount: &Fact, terms: Vec<Term>) -> Parsed<Fact> {
    let start = input.input;
    let mut facts = Vec::new();
    for term in &terms {
        input.input = start;
        facts.push(predicate(input, std::slice::from_ref(term))?);
    }
    require(facts.iter().all(is_of_each))?;
    if *amount == none() {
        return Ok(Fact::All(facts.into_iter().map(Fact::denied).collect()));
    }
    if *amount == at_least_one() && !terms.iter().any(Term::is_listed) {
        return Ok(Fact::Any(facts));
    }
    let counts = facts.into_iter().map(|fact| Term::count(Over::Unnamed, fact));
    let total = counts.reduce(|sum, count| Term::binary(Op::Add, sum, count));
    Ok(about(amount, &total.ok_or(EmptyError)?))
}

fn plain(input: &mut Input) -> Parsed<Fact> {
    let is_all = sees(input, "all|every");
    let is_each = sees(input, "each") && !sees(input, "each of");
    let Subjects { terms, condition } = subjects(input)?;
    let range = attempt(input, bracketed_range);
    // "All A_i are 0 or N = 1" is about the list, and "A_i is 0 or B_i is 0" about each row.
    let is_of_lists = (is_all || is_each || terms.len() == 1 && sees(input, "are"))
        && terms.iter().any(|term| has_index(term) && !term.is_listed());
    let fact = match attempt(input, |input| bound_by_sign(input, &terms)) {
        Some(fact) => fact,
        None if is_all => affirmed(input, &terms)?,
        None => predicate(input, &terms)?,
    };
    let fact = condition.into_iter().chain(range).fold(fact, Fact::provided);
    Ok(if is_of_lists { fact.for_all(Over::Elements) } else { fact })
}

/// The end of "the sum of N over all cases <= 10^5".
fn bound_by_sign(input: &mut Input, terms: &[Term]) -> Parsed<Fact> {
    expect(input, "is? ≤")?;
    let limit = term(input)?;
    Ok(Fact::All(terms.iter().map(|term| Fact::at_most(term.clone(), limit.clone())).collect()))
}
