//! A whole sentence: claims, with the conditions before and after them.

use winnow::Parser;
use winnow::combinator::{alt, delimited, separated};
use winnow::error::EmptyError;

use super::chain::chain;
use super::counts::count_sentence;
use super::graph::graph_sentence;
use super::math::{identifier, term};
use super::predicate::{about, how_many, predicate};
use super::subject::{Subjects, across_cases, queries_of_type, subjects, things, whole_input};
use super::{Input, Parsed, attempt, eat, eat_any, expect, expect_any, require, sign, words};
use crate::inputs::notation::term::{Fact, Over, Term};

/// What a phrase before or after the claims does to them.
enum Frame {
    Nothing,
    Condition(Fact),
    Each(Vec<String>, Option<Fact>),
    /// Sums run over the whole input.
    AcrossCases,
}

pub fn sentence(input: &mut Input) -> Parsed<Fact> {
    let wrapped = attempt(input, |input| {
        expect(input, "(")?;
        let fact = framed(input)?;
        expect(input, ") .?")?;
        require(input.is_empty()).map(|()| fact)
    });
    wrapped.map_or_else(|| framed(input), Ok)
}

fn framed(input: &mut Input) -> Parsed<Fact> {
    let mut frames = Vec::new();
    while let Some(frame) = attempt(input, |input| frame(input, true)) {
        frames.push(frame);
        eat(input, ",|:? then?");
    }
    let mut fact = claims(input)?;
    // A remark in brackets that is no range of an index is one more claim.
    if attempt(&mut input.clone(), bracketed_range).is_none()
        && let Some(remark) =
            attempt(input, |input| delimited(sign('('), described, words(".? )")).parse_next(input))
    {
        fact = Fact::All(vec![fact, remark]);
    }
    if eat(input, "⇒|implies") {
        fact = claims(input)?.provided(fact);
    }
    while let Some(frame) = attempt(input, |input| {
        eat(input, ",|.");
        alt((aside, |input: &mut Input| frame(input, false))).parse_next(input)
    }) {
        frames.push(frame);
    }
    eat(input, ".|:|,|;");
    Ok(frames.into_iter().fold(fact, |fact, frame| match frame {
        Frame::Nothing => fact,
        Frame::Condition(condition) => fact.provided(condition),
        Frame::Each(names, None) => Fact::ForEach(names, fact.into()),
        Frame::Each(names, Some(condition)) => {
            Fact::ForEach(names, fact.provided(condition).into())
        }
        Frame::AcrossCases => fact.map_terms(&mut |term| {
            term.map(&mut |part| match part {
                Term::Sum(Over::Elements, summed) => Term::Sum(Over::Everything, summed),
                _ => part,
            })
        }),
    }))
}

fn frame(input: &mut Input, is_before: bool) -> Parsed<Frame> {
    const FILLERS: [&str; 5] = [
        "it is also? guaranteed that",
        "also|additionally|moreover|furthermore|here|holds|hold",
        "note that",
        "in addition",
        "for|in each|every|any|a single? test? case|testcase|query|operation",
    ];
    if let Some(condition) = attempt(input, |input| {
        expect(input, "for|in each|every|all|any|a|the? the?")?;
        queries_of_type(input)
    }) {
        return Ok(Frame::Condition(condition));
    }
    if eat_any(input, &FILLERS) || eat(input, "for|in all queries|operations") {
        return Ok(Frame::Nothing);
    }
    if attempt(input, whole_input).is_some() || across_cases(input) {
        return Ok(Frame::AcrossCases);
    }
    if eat(input, "if|when|whenever") {
        return Ok(Frame::Condition(if is_before { condition(input)? } else { claims(input)? }));
    }
    expect(input, if is_before { "for" } else { "for|where" })?;
    eat(input, "each|every|all|any? integer|integers|pair|pairs? of? integers?");
    if let Some(range) = attempt(input, |input| index_range(input, is_before)) {
        return Ok(Frame::Each(indices_of(&range, input), Some(range)));
    }
    let is_paired = eat(input, "(");
    let variables = input.state.names;
    let index = identifier.verify(|name: &String| !variables.has(name));
    let names: Vec<String> = separated(1.., index, words(",|and")).parse_next(input)?;
    require(!is_paired || eat(input, ")"))?;
    let range = match eat_any(input, &["such that", "with|satisfying|where"]) {
        true => Some(index_range(input, is_before)?),
        false => attempt(input, bracketed_range),
    };
    Ok(Frame::Each(names, range))
}

/// The claims between "if" and "then", or up to the comma that ends them.
fn condition(input: &mut Input) -> Parsed<Fact> {
    let whole = input.input;
    let mut depth = 0;
    let mut commas = Vec::new();
    for (place, lexeme) in whole.iter().enumerate() {
        depth += i32::from(lexeme.is('(') || lexeme.is('{'))
            - i32::from(lexeme.is(')') || lexeme.is('}'));
        if depth == 0 && lexeme.is(',') {
            commas.push(place);
        }
    }
    let then = whole.iter().position(|lexeme| lexeme.word() == Some("then"));
    let before_then =
        then.map(|then| if commas.contains(&then.wrapping_sub(1)) { then - 1 } else { then });
    // Without "then", a second comma leaves two readings.
    let end = before_then.or(commas.first().copied().filter(|_| commas.len() == 1)).or_else(|| {
        let in_prose: Vec<usize> =
            commas.iter().copied().filter(|&place| !whole[place].is_math).collect();
        in_prose.first().copied().filter(|_| whole[0].is_math)
    });
    let end = end.ok_or(EmptyError)?;
    input.input = &whole[..end];
    let fact = claims(input);
    let is_whole = input.is_empty();
    input.input = &whole[end..];
    fact.and_then(|fact| require(is_whole).map(|()| fact))
}

/// Comparisons that are about indices: `1 <= i < j <= N`.
fn index_range(input: &mut Input, is_before: bool) -> Parsed<Fact> {
    let range = if is_before { condition(input)? } else { claims(input)? };
    let is_about_index = |fact: &&Fact| match fact {
        Fact::Compare(left, _, right) => [left, right].iter().any(|side| is_index(side, input)),
        Fact::Among(term, _) => is_index(term, input),
        _ => false,
    };
    require(range.conjuncts().iter().all(is_about_index)).map(|()| range)
}

pub fn is_index(term: &Term, input: &Input) -> bool {
    let name = term.split_offset().0.and_then(Term::bare_name);
    name.is_some_and(|name| !input.state.names.has(name) || ["i", "j", "k"].contains(&name))
}

fn indices_of(range: &Fact, input: &Input) -> Vec<String> {
    let mut names = Vec::new();
    range.map_terms(&mut |term| {
        names.extend(term.bare_name().filter(|_| is_index(term, input)).map(String::from));
        term.clone()
    });
    names
}

pub fn bracketed_range(input: &mut Input) -> Parsed<Fact> {
    expect(input, "( for? all|each|every?")?;
    let range = index_range(input, false)?;
    expect(input, ")").map(|()| range)
}

/// What stands in brackets after the claims: the range of an index, or what a sign means.
fn aside(input: &mut Input) -> Parsed<Frame> {
    if let Some(range) = attempt(input, bracketed_range) {
        return Ok(Frame::Condition(range));
    }
    let is_bracketed = eat(input, "(");
    require(eat(input, "here|where ,?") || is_bracketed)?;
    require(matches!(term(input)?, Term::Bars(_)))?;
    expect(input, "is|denotes|represents the length of")?;
    things(input)?;
    require(!is_bracketed || eat(input, ".? )"))?;
    Ok(Frame::Nothing)
}

/// Claims joined by "and" or by "or". Both together have two readings.
fn claims(input: &mut Input) -> Parsed<Fact> {
    let mut facts = vec![claim(input)?];
    let (mut has_and, mut has_or) = (false, false);
    while let Some(fact) = attempt(input, |input| {
        let is_or = eat(input, ",? or");
        require(is_or || eat_any(input, &[",|;? and", ",|;"]))?;
        let fact = claim(input)?;
        has_or |= is_or;
        has_and |= !is_or;
        Ok(fact)
    }) {
        facts.push(fact);
    }
    require(!(has_and && has_or))?;
    Ok(if has_or { Fact::Any(facts) } else { Fact::All(facts) })
}

fn claim(input: &mut Input) -> Parsed<Fact> {
    alt((all_integers, graph_sentence, chain, count_sentence, described)).parse_next(input)
}

/// "All input values are integers", which is assumed of whatever is not said to be otherwise.
fn all_integers(input: &mut Input) -> Parsed<Fact> {
    const WORDS: &str = "all|the|input|inputs|given|value|values|number|numbers|numeric|numerical|in|of|every|each|other|from";
    require(eat(input, WORDS))?;
    while eat(input, WORDS) {}
    let exception = |input: &mut Input| {
        expect_any(input, &[",? except for?", "other than"])?;
        things(input)?;
        eat(input, ",");
        Ok(())
    };
    attempt(input, exception);
    expect_any(input, &["is|are all? an? integer|integers", "consists|consist only? of integers"])?;
    attempt(input, exception);
    Ok(Fact::Integer(Term::Tuple(Vec::new())))
}

pub fn described(input: &mut Input) -> Parsed<Fact> {
    if eat(input, "not all of?") {
        let terms = things(input)?;
        require(terms.len() > 1 && !terms.iter().any(|term| matches!(term, Term::Run(_))))?;
        return Ok(Fact::Not(predicate(input, &terms, false)?.into()));
    }
    if let Some(is_of_type) = attempt(input, |input| {
        expect(input, "at least one query|operation is")?;
        queries_of_type(input)
    }) {
        return Ok(Fact::at_most(Term::Number(1), Term::count(Over::Elements, is_of_type)));
    }
    if let Some(fact) = attempt(input, |input| {
        let amount = how_many(input)?;
        let count = Term::count(Over::Elements, queries_of_type(input)?);
        expect(input, "is|are given").map(|()| about(&amount, &count))
    }) {
        return Ok(fact);
    }
    if eat(input, "at least one of?") {
        let terms = things(input)?;
        let start = input.input;
        let mut options = Vec::new();
        for term in terms {
            input.input = start;
            let has_index =
                matches!(&term, Term::Name(_, at) if at.iter().any(|one| is_index(one, input)));
            let over = if has_index { Over::Elements } else { Over::Unnamed };
            let count = Term::count(over, predicate(input, &[term], false)?);
            options.push(Fact::at_most(Term::Number(1), count));
        }
        return Ok(Fact::Any(options));
    }
    let denies = eat(input, "none of");
    let Subjects { terms, condition } = subjects(input)?;
    let range = attempt(input, bracketed_range);
    let fact = match attempt(input, |input| bound_by_sign(input, &terms)) {
        Some(fact) => require(!denies).map(|()| fact)?,
        None => predicate(input, &terms, denies)?,
    };
    Ok(condition.into_iter().chain(range).fold(fact, Fact::provided))
}

/// The end of "the sum of N over all cases <= 10^5".
fn bound_by_sign(input: &mut Input, terms: &[Term]) -> Parsed<Fact> {
    expect(input, "is? ≤")?;
    let limit = term(input)?;
    Ok(Fact::All(terms.iter().map(|term| Fact::at_most(term.clone(), limit.clone())).collect()))
}
