//! Arithmetic: `2 \times 10^5`, `N(N-1)/2`, `\min(N, 5)`, `|S|`, `A_1 + ... + A_N`.

use winnow::Parser;
use winnow::combinator::{alt, delimited, preceded, separated};
use winnow::error::EmptyError;

use super::fold::{Items, fold};
use super::logic::indicator;
use crate::read::parser::{Input, Parsed, attempt, dots, eat, expect, next, require, sees, sign};
use crate::shape::Op;
use crate::spec::{Over, Run, Term};
use crate::text::Token;

pub fn term(input: &mut Input) -> Parsed<Term> {
    let is_negative = eat(input, "-");
    let (first, is_remainder) = product(input)?;
    require(!(is_negative && is_remainder))?;
    let mut items: Items = vec![Some(if is_negative { first.negated() } else { first })];
    let mut ops = Vec::new();
    while let Some((op, item)) = attempt(input, |input| {
        let op = alt((sign('+').value(Op::Add), sign('-').value(Op::Sub))).parse_next(input)?;
        Ok((op, alt((dots.value(None), product.map(Some))).parse_next(input)?))
    }) {
        // In `A + B mod 3`, and in `A mod 10^9 + 7`, the "mod" may be meant to bind last.
        require(item.as_ref().is_none_or(|(_, own)| *own == is_remainder))?;
        ops.push(op);
        items.push(item.map(|(term, _)| term));
    }

    let has_dots = items.contains(&None);
    require(!has_dots || !ops.contains(&Op::Sub))?;
    let summed = |item: Term| match &item {
        Term::Run(run) if has_dots => total(run.of(total(run.body.clone()))),
        _ => item,
    };
    let mut terms = fold(items).ok_or(EmptyError)?.into_iter().map(summed);
    let first = terms.next().ok_or(EmptyError)?;
    Ok(terms.zip(ops).fold(first, |sum, (term, op)| Term::binary(op, sum, term)))
}

/// The sum of a tuple's parts, or of a run.
fn total(terms: Term) -> Term {
    match terms {
        Term::Tuple(parts) => {
            parts.into_iter().fold(Term::Number(0), |sum, part| Term::binary(Op::Add, sum, part))
        }
        Term::Run(ref run) => Term::Sum(Over::Index(run.index.clone()), terms.into()),
        single => single,
    }
}

/// With whether it ends in a "mod" that is outside brackets.
fn product(input: &mut Input) -> Parsed<(Term, bool)> {
    let mut product = power(input)?;
    let mut last = Op::Mul;
    loop {
        let has_sign = sees(input, "*|/|%|mod");
        let Some((op, factor)) = attempt(input, next_factor) else {
            return Ok((product, last == Op::Mod));
        };
        // The B of `12/2B` or of `A mod 2*B` may belong to the divisor.
        require(last == Op::Mul || last == Op::Div && has_sign)?;
        // `1\frac{1}{2}` may be a mixed number.
        require(has_sign || !(product.is_constant() && factor.is_constant()))?;
        product = Term::binary(op, product, factor);
        last = op;
    }
}

fn next_factor(input: &mut Input) -> Parsed<(Op, Term)> {
    for (word, op) in [("*", Op::Mul), ("/", Op::Div), ("%|mod", Op::Mod)] {
        if eat(input, word) {
            return Ok((op, power(input)?));
        }
    }
    // Side by side is a product only within one piece of mathematics.
    let next = input.first().ok_or(EmptyError)?;
    let can_follow = matches!(next.token, Token::Word(_) | Token::Sign('(') | Token::Command(_));
    require(can_follow && (next.is_glued || next.is_math && next.word().is_some()))?;
    match power(input)? {
        Term::Tuple(_) => Err(EmptyError),
        factor => Ok((Op::Mul, factor)),
    }
}

fn power(input: &mut Input) -> Parsed<Term> {
    let base = atom(input)?;
    Ok(match attempt(input, |input| preceded(sign('^'), script).parse_next(input)) {
        Some(exponent) => Term::binary(Op::Pow, base, exponent),
        None => base,
    })
}

/// What follows `^`, or is an argument of `\frac`.
fn script(input: &mut Input) -> Parsed<Term> {
    alt((
        delimited(sign('{'), term, sign('}')),
        delimited(sign('('), term, sign(')')),
        preceded(sign('-'), number).map(Term::negated),
        number,
        identifier.map(|name| Term::name(&name)),
    ))
    .parse_next(input)
}

fn atom(input: &mut Input) -> Parsed<Term> {
    alt((
        number,
        quoted.map(Term::Quoted),
        function,
        name,
        bracketed,
        fraction,
        big_sum,
        indicator,
        query_type,
    ))
    .parse_next(input)
}

fn query_type(input: &mut Input) -> Parsed<Term> {
    expect(input, "type")?;
    require(sees(input, "=|≠|in|∈")).map(|()| Term::QueryType)
}

pub fn quoted(input: &mut Input) -> Parsed<String> {
    next(
        input,
        |lexeme| if let Token::Quoted(text) = &lexeme.token { Some(text.clone()) } else { None },
    )
}

fn number(input: &mut Input) -> Parsed<Term> {
    next(input, |lexeme| {
        let Token::Number(text) = &lexeme.token else { return None };
        let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let places = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len());
        let digits: i128 = mantissa.replace('.', "").parse().ok()?;
        let zeros = exponent.parse::<i32>().ok()? - i32::try_from(places).ok()?;
        let scale = 10i128.checked_pow(zeros.unsigned_abs())?;
        Some(match zeros {
            0.. => Term::Number(digits.checked_mul(scale)?),
            _ => Term::binary(Op::Div, Term::Number(digits), Term::Number(scale)),
        })
    })
}

/// A variable, or a letter that may be an index.
pub fn identifier(input: &mut Input) -> Parsed<String> {
    let names = input.state.names;
    next(input, |lexeme| {
        let word = lexeme.word()?;
        let is_article = !lexeme.is_math && word.eq_ignore_ascii_case("a");
        (names.has(word) || word.chars().count() == 1 && !is_article).then(|| word.into())
    })
}

pub fn name(input: &mut Input) -> Parsed<Term> {
    let name = identifier(input)?;
    let mut subscripts: Vec<Term> = Vec::new();
    if eat(input, "_") {
        let listed = |open, close| delimited(sign(open), self::subscripts, sign(close));
        let label = |input: &mut Input| next(input, |lexeme| lexeme.word().map(Term::name));
        subscripts =
            alt((listed('{', '}'), listed('(', ')'), alt((number, label)).map(|one| vec![one])))
                .parse_next(input)?;
    }
    // `Z(i,j)` is an element where Z is a list, and otherwise a product.
    let arity = input.state.names.arity(&name).filter(|_| subscripts.is_empty());
    if input.first().is_some_and(|next| next.is('(') && next.is_glued) && arity > Some(0) {
        subscripts = delimited(sign('('), self::subscripts, sign(')')).parse_next(input)?;
    }
    while input.first().is_some_and(|next| next.is('[') && next.is_glued) {
        subscripts.extend(delimited(sign('['), self::subscripts, sign(']')).parse_next(input)?);
    }
    Ok(Term::Name(name, subscripts))
}

pub fn subscripts(input: &mut Input) -> Parsed<Vec<Term>> {
    separated(1.., term, sign(',')).parse_next(input)
}

/// Terms or dots parted by commas, with the dots worked out.
pub fn list(input: &mut Input) -> Parsed<Vec<Term>> {
    let items: Items =
        separated(1.., alt((dots.value(None), term.map(Some))), sign(',')).parse_next(input)?;
    folded(items)
}

/// Whether the term just taken begins a subject, as the B of "A = 1 or B and C are odd" does.
pub fn begins_subject(input: &Input) -> bool {
    let mut ahead = input.clone();
    let more = attempt(&mut ahead, |input| expect(input, ",? and").and_then(|()| term(input)));
    more.is_some() && sees(&ahead, "are|have")
}

/// A run of several terms becomes a run of each.
pub fn folded(items: Items) -> Parsed<Vec<Term>> {
    let parted = |term: Term| match &term {
        Term::Run(run) => match &run.body {
            Term::Tuple(group) => group.iter().map(|part| run.of(part.clone())).collect(),
            _ => vec![term],
        },
        _ => vec![term],
    };
    Ok(fold(items).ok_or(EmptyError)?.into_iter().flat_map(parted).collect())
}

fn bracketed(input: &mut Input) -> Parsed<Term> {
    if sign('|').parse_next(input).is_ok() {
        // Bars do not nest, so that the second one always closes.
        require(input.first().is_some_and(|next| !next.is('|')))?;
        let inside = term(input)?;
        return sign('|').parse_next(input).map(|()| Term::Bars(inside.into()));
    }
    if eat(input, "⌊") {
        let inside = term(input)?;
        return expect(input, "⌋").map(|()| Term::Floor(inside.into()));
    }
    if eat(input, "⌈") {
        let inside = term(input)?;
        return expect(input, "⌉").map(|()| ceiling(inside));
    }
    let is_set = eat(input, "{");
    require(is_set || eat(input, "("))?;
    let mut terms = list(input)?;
    expect(input, if is_set { "}" } else { ")" })?;
    match (terms.as_slice(), is_set) {
        // `(A_1, ..., A_N)` is one sequence, where `A_1, ..., A_N` are N numbers.
        ([Term::Run(_)], false) => Ok(Term::Tuple(terms)),
        ([_], _) => Ok(terms.remove(0)),
        // The set {u, v} is the same in either order.
        ([one, other], true) => Ok(Term::Tuple(
            [Op::Min, Op::Max].map(|op| Term::binary(op, one.clone(), other.clone())).into(),
        )),
        (_, true) => Err(EmptyError),
        (_, false) => Ok(Term::Tuple(terms)),
    }
}

/// The elements of a sequence that is written in brackets.
pub fn without_brackets(term: Term) -> Term {
    match term {
        Term::Tuple(mut parts) if matches!(parts[..], [Term::Run(_)]) => parts.remove(0),
        other => other,
    }
}

fn ceiling(term: Term) -> Term {
    let negated = match term {
        Term::Binary(Op::Div, top, bottom) => Term::Binary(Op::Div, top.negated().into(), bottom),
        other => other.negated(),
    };
    Term::Floor(negated.into()).negated()
}

fn function(input: &mut Input) -> Parsed<Term> {
    const NAMES: [&str; 8] = ["min", "max", "gcd", "abs", "len", "floor", "ceil", "sum"];
    let name = next(input, |lexeme| lexeme.word().filter(|word| NAMES.contains(word)))?;
    let is_braced = eat(input, "{");
    require(is_braced || eat(input, "("))?;
    let arguments = list(input)?;
    expect(input, if is_braced { "}" } else { ")" })?;
    let combined = |op| {
        let is_listed =
            arguments.len() > 1 && !arguments.iter().any(|one| matches!(one, Term::Run(_)));
        arguments
            .iter()
            .cloned()
            .reduce(|left, right| Term::binary(op, left, right))
            .filter(|_| is_listed)
    };
    let term = match (name, arguments.as_slice()) {
        ("min", _) => combined(Op::Min),
        ("max", _) => combined(Op::Max),
        ("gcd", _) => combined(Op::Gcd),
        ("abs", [only]) => Some(Term::Bars(only.clone().into())),
        ("len", [only]) => Some(only.clone().length()),
        ("floor", [only]) => Some(Term::Floor(only.clone().into())),
        ("ceil", [only]) => Some(ceiling(only.clone())),
        ("sum", [only]) => Some(Term::Sum(Over::Elements, only.clone().into())),
        _ => None,
    };
    term.ok_or(EmptyError)
}

fn fraction(input: &mut Input) -> Parsed<Term> {
    next(input, |lexeme| {
        matches!(&lexeme.token, Token::Command(name) if name == "frac").then_some(())
    })?;
    let (top, bottom) = (script, script).parse_next(input)?;
    Ok(Term::binary(Op::Div, top, bottom))
}

/// `\sum_{i=1}^N`, `\sum_{1 \le i \le N}`, `\sum_i` or `\sum`, and its term.
fn big_sum(input: &mut Input) -> Parsed<Term> {
    expect(input, "∑")?;
    // The limit on brackets does not bound a row of these.
    require(input.iter().filter(|later| later.is('∑')).count() <= 3)?;
    let upper = |input: &mut Input| preceded(sign('^'), script).parse_next(input);
    let last_first = attempt(input, upper);
    if !eat(input, "_") {
        require(last_first.is_none())?;
        return Ok(Term::Sum(Over::Elements, summand(input)?.into()));
    }
    if let Some(index) = attempt(input, |input| {
        alt((identifier, delimited(sign('{'), identifier, sign('}')))).parse_next(input)
    }) {
        return Ok(Term::Sum(Over::Index(index), summand(input)?.into()));
    }
    expect(input, "{")?;
    let (index, first, last) =
        match attempt(input, |input| (identifier, sign('='), term, sign('}')).parse_next(input)) {
            Some((index, (), first, ())) => {
                (index, first, last_first.or_else(|| attempt(input, upper)).ok_or(EmptyError)?)
            }
            None => {
                let (first, (), index, (), last, ()) =
                    (term, sign('≤'), identifier, sign('≤'), term, sign('}')).parse_next(input)?;
                (index, first, last)
            }
        };
    let body = summand(input)?;
    Ok(total(Term::Run(Box::new(Run { index, first, last, body }))))
}

fn summand(input: &mut Input) -> Parsed<Term> {
    let (summand, _) = product(input)?;
    // The `B_i` of `\sum A_i + B_i` may be meant to be summed too.
    let mut ahead = input.clone();
    let is_element =
        |term: &Term| matches!(term, Term::Name(_, at) if !at.iter().all(Term::is_constant));
    let goes_on = eat(&mut ahead, "+|-")
        && !sees(&ahead, "∑")
        && product(&mut ahead).is_ok_and(|(next, _)| next.contains(is_element));
    require(!goes_on).map(|()| summand)
}
