//! A whole sentence: claims, with the conditions before and after them.

use winnow::Parser;
use winnow::combinator::{alt, delimited};
use winnow::error::EmptyError;

use super::amounts::at_least_one;
use super::claim::described;
use super::counts::{count_sentence, for_indices};
use super::graph::graph_sentence;
use super::indices::{bracketed_range, has_index, index_names, index_range, indices_of};
use super::route::route_sentence;
use super::subject::{across_cases, queries_of_type, things, whole_input};
use crate::read::math::{bracketed_claims, chain, term};
use crate::read::parser::{
    Input, Parsed, attempt, eat, eat_any, expect, expect_any, require, sees, sign, words,
};
use crate::spec::{Fact, Over, Term};

/// What a phrase before or after the claims does to them.
enum Frame {
    Nothing,
    /// The range of an index, or the type of a query.
    Range(Fact),
    If(Fact),
    Each(Vec<String>, Option<Fact>),
    Some(Vec<String>, Option<Fact>),
    /// Sums, if there are any, run over the whole input.
    WholeInput,
    /// There are sums, and they do.
    AcrossCases,
    /// "For all test cases", which may mean each of them.
    AllCases,
}

impl Frame {
    fn around(self, fact: Fact) -> Parsed<Fact> {
        Ok(match self {
            Self::Nothing => fact,
            Self::Range(condition) | Self::If(condition) => fact.provided(condition),
            Self::Each(names, range) => {
                Fact::ForEach(names, range.into_iter().fold(fact, Fact::provided).into())
            }
            Self::Some(names, range) => {
                let fact = Fact::All(range.into_iter().chain([fact]).collect());
                for_indices(&at_least_one(), &names, fact, false)?
            }
            Self::AcrossCases => {
                require(fact.contains(|part| matches!(part, Term::Sum(..))))?;
                across_input(fact)
            }
            Self::AllCases => {
                let is_of_list = |part: &Term| matches!(part, Term::Sum(_, of) if has_index(of));
                require(!fact.contains(is_of_list))?;
                across_input(fact)
            }
            Self::WholeInput => across_input(fact),
        })
    }
}

fn across_input(fact: Fact) -> Fact {
    match fact {
        Fact::All(facts) => Fact::All(facts.into_iter().map(across_input).collect()),
        Fact::Every(over, fact) => across_input(*fact).for_all(over),
        // A sum with its own index is one for each case, and a bound on them is a bound on their total.
        Fact::Compare(sum @ Term::Sum(Over::Index(_) | Over::Unnamed, _), relation, limit)
            if relation.is_order() =>
        {
            Fact::Compare(Term::Sum(Over::Everything, sum.into()), relation, limit)
        }
        _ => fact.map_terms(&mut |term| {
            term.map(&mut |part| match part {
                Term::Sum(Over::Elements, summed) => Term::Sum(Over::Everything, summed),
                _ => part,
            })
        }),
    }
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
    // The last to be said is the nearest to the claims.
    frames.reverse();
    let (mut fact, mut is_one_claim) = claims(input)?;
    if let Some(remark) = attempt(input, |input| remark(input, &fact)) {
        fact = Fact::All(vec![fact, remark]);
    }
    if eat(input, "⇒|implies") {
        fact = claims(input)?.0.provided(fact);
        is_one_claim = false;
    } else if eat_any(input, &["⇔|iff", ",? if and only if"]) {
        let (other, is_other_one) = claims(input)?;
        require(is_one_claim && is_other_one)?;
        fact = Fact::All(vec![fact.clone().provided(other.clone()), other.provided(fact)]);
        is_one_claim = false;
    } else if eat(input, ",|;? and? otherwise|else ,?") {
        let Some(Frame::If(condition)) = frames.drain(..frames.len().min(1)).next() else {
            return Err(EmptyError);
        };
        let other = claims(input)?.0.provided(condition.clone().denied());
        fact = Fact::All(vec![fact.provided(condition), other]);
        is_one_claim = false;
    }
    let mut after = Vec::new();
    while let Some(frame) = attempt(input, |input| {
        eat(input, ",|.");
        alt((aside, |input: &mut Input| frame(input, false))).parse_next(input)
    }) {
        // In "A = 0 and B = 0 if C = 1", the condition may be that of the last claim alone.
        require(is_one_claim || !matches!(frame, Frame::If(_)))?;
        is_one_claim &= !matches!(frame, Frame::If(_));
        after.push(frame);
    }
    eat(input, ".|:|,|;");
    after.into_iter().chain(frames).try_fold(fact, |fact, frame| frame.around(fact))
}

/// One more claim in brackets, as in "1 <= N <= 9 (N is odd)". About another name it may be a condition.
fn remark(input: &mut Input, fact: &Fact) -> Parsed<Fact> {
    let remark = delimited(sign('('), described, words(".? )")).parse_next(input)?;
    let is_new = |part: &Term| matches!(part, Term::Name(..)) && !fact.contains(|own| own == part);
    require(!remark.contains(is_new)).map(|()| remark)
}

fn frame(input: &mut Input, is_before: bool) -> Parsed<Frame> {
    const FILLERS: [&str; 7] = [
        "it is also? guaranteed ,? that",
        "it ' s also? guaranteed ,? that",
        "you may|can assume that?",
        "also|additionally|moreover|furthermore|here|holds|hold",
        "note that",
        "in addition",
        "for|in each|every|any|a single? test? case|testcase|query|operation",
    ];
    const RESTATEMENTS: [&str; 4] = ["that is", "in other words", "i . e .", "more? formally"];
    if let Some(condition) = attempt(input, |input| {
        expect(input, "for|in each|every|all|any|a|the? the?")?;
        queries_of_type(input)
    }) {
        return Ok(Frame::Range(condition));
    }
    if eat_any(input, &FILLERS)
        || is_before && eat_any(input, &RESTATEMENTS)
        || eat(input, "for|in all queries|operations")
    {
        return Ok(Frame::Nothing);
    }
    if attempt(input, whole_input).is_some() {
        return Ok(Frame::WholeInput);
    }
    let may_be_each = sees(input, "for|in");
    if across_cases(input) {
        return Ok(if may_be_each { Frame::AllCases } else { Frame::AcrossCases });
    }
    let phrase = |input: &mut Input, rule: fn(&mut Input) -> Parsed<Fact>| {
        if is_before { up_to_comma(input, rule) } else { rule(input) }
    };
    if eat(input, "if|when|whenever") {
        let start = input.input;
        let condition = phrase(input, |input| Ok(claims(input)?.0))?;
        // In "A = 1 if B = 1, and C = 1", the last may be a claim of its own.
        let said = &start[..start.len() - input.len()];
        let is_parted = said.iter().any(|own| own.is(',') || own.is(';'));
        require(is_before || !is_parted || matches!(&condition, Fact::All(all) if all.len() == 1))?;
        return Ok(Frame::If(condition));
    }
    expect(input, if is_before { "for" } else { "for|where" })?;
    let quantify =
        if eat_any(input, &["some", "at least one"]) { Frame::Some } else { Frame::Each };
    eat(input, "each|every|all|any? integer|integers|pair|pairs? of? integers?");
    if let Some(range) = attempt(input, |input| phrase(input, index_range)) {
        return Ok(quantify(indices_of(&range, input), Some(range)));
    }
    let names = index_names(input)?;
    let range = match eat_any(input, &["such that", "with|satisfying|where"]) {
        true => Some(phrase(input, index_range)?),
        false => attempt(input, bracketed_range),
    };
    Ok(quantify(names, range))
}

/// What `rule` makes of all the words up to "then", or up to the comma that ends them.
fn up_to_comma(input: &mut Input, rule: fn(&mut Input) -> Parsed<Fact>) -> Parsed<Fact> {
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
    let fact = rule(input);
    let is_whole = input.is_empty();
    input.input = &whole[end..];
    fact.and_then(|fact| require(is_whole).map(|()| fact))
}

/// What stands in brackets after the claims: the range of an index, or what a sign means.
fn aside(input: &mut Input) -> Parsed<Frame> {
    if let Some(range) = attempt(input, bracketed_range) {
        return Ok(Frame::Range(range));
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
/// With whether there is only one.
fn claims(input: &mut Input) -> Parsed<(Fact, bool)> {
    // In "Either A or B is 0" the word belongs to the subject.
    let is_either = sees(input, "either")
        && attempt(&mut input.clone(), described).is_none()
        && eat(input, "either");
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
    require(!(has_and && has_or) && (has_or || !is_either))?;
    let is_one = facts.len() == 1;
    Ok((if has_or { Fact::Any(facts) } else { Fact::All(facts) }, is_one))
}

fn claim(input: &mut Input) -> Parsed<Fact> {
    alt((
        all_integers,
        graph_sentence,
        route_sentence,
        chain,
        bracketed_claims,
        count_sentence,
        described,
    ))
    .parse_next(input)
}

/// "All input values are integers", which is assumed of whatever is not said to be otherwise.
/// The tuple holds the exceptions.
fn all_integers(input: &mut Input) -> Parsed<Fact> {
    const WORDS: &str = "all|the|input|inputs|given|value|values|number|numbers|numeric|numerical|in|of|every|each|other|from";
    require(eat(input, WORDS))?;
    while eat(input, WORDS) {}
    let exception = |input: &mut Input| {
        expect_any(input, &[",? except for?", "other than"])?;
        let terms = things(input)?;
        eat(input, ",");
        Ok(terms)
    };
    let before = attempt(input, exception);
    expect_any(input, &["is|are all? an? integer|integers", "consists|consist only? of integers"])?;
    let others = before.or_else(|| attempt(input, exception));
    Ok(Fact::Integer(Term::Tuple(others.unwrap_or_default())))
}
