//! Sentences that count: "There is at least one `o` in S_i", "`S` appears exactly once".

use winnow::Parser;
use winnow::combinator::alt;
use winnow::error::EmptyError;

use super::chain::chain;
use super::letters::{letter, letters, plural};
use super::math::{identifier, term};
use super::predicate::{about, at_least_one, how_many, times};
use super::sentence::{bracketed_range, described, is_index};
use super::subject::{queries_of_type, things};
use super::{Input, Parsed, attempt, eat, expect, expect_any, next, require};
use crate::inputs::notation::term::{Fact, Over, THE_GRID, Term};
use crate::inputs::rule::Op;

pub fn count_sentence(input: &mut Input) -> Parsed<Fact> {
    alt((existence, in_grid, occurrence, totals)).parse_next(input)
}

/// "There is at least one `o` in S_i", "... one query of type 2", "... one i such that ...".
fn existence(input: &mut Input) -> Parsed<Fact> {
    expect(input, "there is|are|exists|exist")?;
    // "There exists i such that" has no number.
    let amount = match attempt(&mut input.clone(), |input| {
        identifier(input).and_then(|_| expect(input, "such that"))
    }) {
        Some(()) => at_least_one(),
        None => how_many(input)?,
    };
    if let Some(count) = attempt(input, |input| {
        expect(input, "pair|pairs|cell|cells|square|squares? of? integers?")?;
        require(
            matches!(term(input)?, Term::Tuple(parts) if parts.iter().all(|one| is_index(one, input))),
        )?;
        expect_any(input, &["such that", "with|satisfying"])?;
        Ok(Term::count(Over::Elements, alt((chain, described)).parse_next(input)?))
    }) {
        return Ok(about(&amount, &count));
    }
    if let Some(is_of_type) = attempt(input, queries_of_type) {
        return Ok(about(&amount, &Term::count(Over::Elements, is_of_type)));
    }
    if let Some(count) = attempt(input, |input| {
        eat(input, "integer|integers|index|indices");
        let index = identifier(input)?;
        let range = attempt(input, bracketed_range);
        expect_any(input, &["such that", "with|satisfying"])?;
        let fact = alt((chain, described)).parse_next(input)?;
        Ok(Term::count(Over::Index(index), Fact::All(range.into_iter().chain([fact]).collect())))
    }) {
        return Ok(about(&amount, &count));
    }
    if let Some(count) = attempt(input, |input| {
        next(input, |lexeme| lexeme.word().filter(|noun| noun.len() > 3 && noun.ends_with('s')))?;
        expect(input, "with")?;
        Ok(Term::count(Over::Elements, chain(input)?))
    }) {
        return Ok(about(&amount, &count));
    }
    let counted = counted_letters(input, amount)?;
    in_places(input, &counted)
}

/// After the first amount of "one `S` and one `G`": each letter with how many there are of it.
fn counted_letters(input: &mut Input, first: Fact) -> Parsed<Vec<(Term, Fact)>> {
    let one = |input: &mut Input| {
        eat(input, "occurrence|occurrences of");
        let letter = Term::Quoted(letter(input)?.into());
        plural(input);
        Ok(letter)
    };
    let mut counted = vec![(one(input)?, first)];
    while let Some(more) = attempt(input, |input| {
        expect_any(input, &[",? and", ","])?;
        let amount = how_many(input)?;
        Ok((one(input)?, amount))
    }) {
        counted.push(more);
    }
    Ok(counted)
}

fn in_places(input: &mut Input, counted: &[(Term, Fact)]) -> Parsed<Fact> {
    let start = input.input;
    let mut facts = Vec::new();
    for (letter, amount) in counted {
        input.input = start;
        facts.extend(
            places(input, std::slice::from_ref(letter))?.iter().map(|count| about(amount, count)),
        );
    }
    Ok(Fact::All(facts))
}

/// "The grid contains exactly one `S`."
fn in_grid(input: &mut Input) -> Parsed<Fact> {
    expect(input, "the given? grid contains|has")?;
    let amount = how_many(input)?;
    let counted = counted_letters(input, amount)?;
    in_places(input, &counted)
}

/// "in S_i", or "among A_{i,j}": how often the letters stand in each, or in them all.
fn places(input: &mut Input, letters: &[Term]) -> Parsed<Vec<Term>> {
    let is_unsaid = eat(input, "in|on the given? grid") || matches!(input.input, [] | [_]);
    if is_unsaid {
        return Ok(vec![Term::count(
            Over::Elements,
            Fact::Among(Term::name(THE_GRID).letters(), letters.to_vec()),
        )]);
    }
    let is_among = eat(input, "among");
    require(is_among || eat(input, "in"))?;
    let is_each = eat(&mut input.clone(), "each|every");
    let strings = things(input)?;
    // In `S_1, ..., S_H` and in `A_{i,j}` it is the whole grid that is meant.
    let is_grid = |string: &Term| {
        matches!(string, Term::Run(_)) || matches!(string, Term::Name(_, at) if at.len() > 1)
    };
    let count = |string: &Term| {
        let over =
            if !is_each && (is_among || is_grid(string)) { Over::Elements } else { Over::Unnamed };
        Term::count(over, Fact::Among(string.clone().letters(), letters.to_vec()))
    };
    require(strings.len() == 1 || is_each)?;
    Ok(strings.iter().map(count).collect())
}

/// "Each of `S` and `G` occurs exactly once among A_{i,j}."
fn occurrence(input: &mut Input) -> Parsed<Fact> {
    let is_each = eat(input, "each of");
    let letters = letters(input)?;
    let is_each = eat(input, "each") || is_each;
    expect(input, "occurs|occur|appears|appear")?;
    let amount = times(input)?;
    require(eat(input, "each") || is_each || letters.len() == 1)?;
    let counted: Vec<(Term, Fact)> =
        letters.into_iter().map(|letter| (letter, amount.clone())).collect();
    in_places(input, &counted)
}

/// "S_1 and S_2 have two or more `#`s in total."
fn totals(input: &mut Input) -> Parsed<Fact> {
    let strings = things(input)?;
    expect(input, "has|have|contains|contain")?;
    let amount = how_many(input)?;
    let letters = letters(input)?;
    expect(input, "in total")?;
    let count =
        |string: Term| Term::count(Over::Elements, Fact::Among(string.letters(), letters.clone()));
    let total =
        strings.into_iter().map(count).reduce(|sum, count| Term::binary(Op::Add, sum, count));
    Ok(about(&amount, &total.ok_or(EmptyError)?))
}
