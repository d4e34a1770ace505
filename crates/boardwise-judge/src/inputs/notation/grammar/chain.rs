//! Comparisons: `1 <= l < r <= N`, `0 <= A, B <= 9`, `A_1 < A_2 < ... < A_N`, `t \in \{1, 2\}`.

use winnow::Parser;
use winnow::combinator::{alt, delimited, preceded};
use winnow::error::EmptyError;

use super::math::{folded, list, term};
use super::{Input, Parsed, attempt, dots, eat, expect, next, require, sign, words};
use crate::inputs::notation::fold::{Items, run_at};
use crate::inputs::notation::term::{Fact, Run, Term};
use crate::inputs::notation::token::Token;
use crate::inputs::rule::{Op, Relation};

#[derive(Clone, Copy, PartialEq)]
struct Link {
    relation: Relation,
    /// Whether the greater side comes first.
    is_falling: bool,
}

impl Link {
    fn between(self, left: Term, right: Term) -> Fact {
        match self.is_falling {
            true => Fact::Compare(right, self.relation, left),
            false => Fact::Compare(left, self.relation, right),
        }
    }

    fn runs_with(self, other: Self) -> bool {
        self.relation.is_order() && other.relation.is_order() && self.is_falling == other.is_falling
    }
}

fn link(input: &mut Input) -> Parsed<Link> {
    next(input, |lexeme| {
        let (relation, is_falling) = match lexeme.token {
            Token::Sign('<') => (Relation::Less, false),
            Token::Sign('≤') => (Relation::AtMost, false),
            Token::Sign('>') => (Relation::Less, true),
            Token::Sign('≥') => (Relation::AtMost, true),
            Token::Sign('=') => (Relation::Equal, false),
            Token::Sign('≠') => (Relation::Unequal, false),
            _ => return None,
        };
        Some(Link { relation, is_falling })
    })
}

pub fn chain(input: &mut Input) -> Parsed<Fact> {
    let first = list(input)?;
    if let Some(fact) = attempt(input, |input| membership(input, &first)) {
        return Ok(fact);
    }
    // An empty side is dots.
    let mut sides = vec![first];
    let mut links = Vec::new();
    while let Some(link) = attempt(input, link) {
        links.push(link);
        let side = side(input, link, &sides)?;
        sides.push(side);
    }
    // In "A = (A_1, ..., A_N) is ...", the chain is only a subject.
    require(!eat(&mut input.clone(), "is|are"))?;
    match (sides.as_slice(), links.as_slice()) {
        (_, []) => Err(EmptyError),
        ([subjects, options], [Link { relation: Relation::Equal, .. }])
            if !matches!(options[..], [_]) || is_run(options) =>
        {
            one_of(subjects, options)
        }
        _ => linked(&sides, &links),
    }
}

fn is_run(terms: &[Term]) -> bool {
    matches!(terms, [Term::Run(run)] if run.body.bare_name() == Some(&run.index))
}

/// The terms up to the next relation, or to the comma that starts another chain.
fn side(input: &mut Input, before: Link, earlier: &[Vec<Term>]) -> Parsed<Vec<Term>> {
    if attempt(input, dots).is_some() {
        return Ok(Vec::new());
    }
    let mut items: Items = vec![Some(term(input)?)];
    let mut ends = vec![input.input];
    let parting = if before.relation == Relation::Equal { ",? or?" } else { "," };
    while let Some(item) = attempt(input, |input| {
        let start = input.len();
        expect(input, parting)?;
        require(input.len() < start)?;
        alt((dots.value(None), term.map(Some))).parse_next(input)
    }) {
        items.push(item);
        ends.push(input.input);
    }

    let is_constant = |item: &Option<Term>| item.as_ref().is_some_and(Term::is_constant);
    let is_repeat = |item: &Option<Term>| {
        item.iter().any(|term| earlier.iter().flatten().any(|old| old == term))
    };
    let kept = match attempt(&mut input.clone(), link) {
        Some(after) if after.runs_with(before) && !is_constant(&items[0]) => {
            let starts_chain =
                |place: &usize| is_constant(&items[*place]) || is_repeat(&items[*place]);
            (1..items.len()).find(starts_chain).unwrap_or(items.len())
        }
        Some(_) if before.relation.is_order() => 1,
        Some(_) => items.len() - 1,
        None if eat(&mut input.clone(), "is|are|has|have|consists|consist|contains|∈") => {
            items.len() - 1
        }
        None => items.len(),
    };
    let kept = kept.max(1);
    input.input = ends[kept - 1];
    items.truncate(kept);
    folded(items)
}

/// `∈ {1, 2}`, `∈ [1, N]`, `≡ 1 (mod 4)`.
fn membership(input: &mut Input, subjects: &[Term]) -> Parsed<Fact> {
    let each =
        |fact: &dyn Fn(Term) -> Fact| Fact::All(subjects.iter().cloned().map(fact).collect());
    if eat(input, "≡") {
        let remainder = term(input)?;
        let modulus = delimited(words("( mod"), term, sign(')')).parse_next(input)?;
        let reduced = |term: Term| Term::binary(Op::Mod, term, modulus.clone());
        return Ok(each(&|subject| Fact::equal(reduced(subject), reduced(remainder.clone()))));
    }
    expect(input, "∈|in")?;
    if let Some((low, high)) = attempt(input, range) {
        return Ok(each(&|subject| Fact::between(low.clone(), subject, high.clone())));
    }
    one_of(subjects, &delimited(sign('{'), list, sign('}')).parse_next(input)?)
}

/// `[1, N]`, `1..N`, `(1, 2, ..., N)` or `1 through N`.
pub fn range(input: &mut Input) -> Parsed<(Term, Term)> {
    let of_list = |terms: Vec<Term>| match terms.as_slice() {
        [Term::Run(run)] if is_run(&terms) => Some((run.first.clone(), run.last.clone())),
        [Term::Number(first), .., Term::Number(last)] => {
            let is_consecutive = terms.iter().cloned().eq((*first..=*last).map(Term::Number));
            is_consecutive.then_some((Term::Number(*first), Term::Number(*last)))
        }
        _ => None,
    };
    let ends = || (term, preceded(alt((dots, words("to|through"))), term));
    alt((
        delimited(words("(|{|["), list.verify_map(of_list), words(")|}|]")),
        delimited(sign('['), (term, preceded(sign(','), term)), sign(']')),
        delimited(words("(|{|["), ends(), words(")|}|]")),
        list.verify_map(of_list),
        ends(),
    ))
    .parse_next(input)
}

pub fn one_of(subjects: &[Term], options: &[Term]) -> Parsed<Fact> {
    let fact = |subject: &Term| match options {
        [Term::Run(run)] if is_run(options) => {
            Ok(Fact::between(run.first.clone(), subject.clone(), run.last.clone()))
        }
        _ if options.is_empty() || options.iter().any(|option| matches!(option, Term::Run(_))) => {
            Err(EmptyError)
        }
        _ if options.iter().all(Term::is_constant) => {
            Ok(Fact::Among(subject.clone(), options.to_vec()))
        }
        _ => Ok(Fact::Any(
            options.iter().map(|option| Fact::equal(subject.clone(), option.clone())).collect(),
        )),
    };
    subjects.iter().map(fact).collect::<Parsed<_>>().map(Fact::All)
}

fn linked(sides: &[Vec<Term>], links: &[Link]) -> Parsed<Fact> {
    let Some(dots) = sides.iter().position(Vec::is_empty) else {
        // Whether `A ≠ B ≠ C` also parts A from C is anyone's guess.
        require(links.iter().filter(|link| link.relation == Relation::Unequal).count() <= 1)?;
        let mut facts = Vec::new();
        for (pair, link) in sides.windows(2).zip(links) {
            for left in &pair[0] {
                facts.extend(pair[1].iter().map(|right| link.between(left.clone(), right.clone())));
            }
        }
        // A sum's own bound is of little help in bounding the terms before it.
        let has_sum =
            sides.iter().flatten().any(|term| term.contains(|part| matches!(part, Term::Sum(..))));
        if let ([_, before @ .., _, last], true) =
            (sides, has_sum && links.iter().all(|link| link.runs_with(links[0])))
        {
            let link = Link { relation: Relation::AtMost, ..links[0] };
            facts.extend(
                before.iter().flatten().map(|term| link.between(term.clone(), last[0].clone())),
            );
        }
        return Ok(Fact::All(facts));
    };

    let item = |side: &Vec<Term>| match side.as_slice() {
        [] => None,
        [only] => Some(only.clone()),
        _ => Some(Term::Tuple(side.clone())),
    };
    let items: Items = sides.iter().map(item).collect();
    let (span, run) = run_at(&items, dots..dots + 1).ok_or(EmptyError)?;
    let Term::Tuple(group) = &run.body else { return Err(EmptyError) };
    // The links after each term of the group, the last of them leading to the next group.
    let cycle = &links[span.start..span.start + group.len()];
    let (head, tail) = (&links[span.start..dots], &links[dots + 1..span.end - 1]);
    require(
        [head, tail]
            .iter()
            .all(|part| part.iter().zip(cycle.iter().cycle()).all(|(own, due)| own == due)),
    )?;
    require(
        cycle.iter().all(|link| link.runs_with(cycle[0])) && links[dots] == cycle[group.len() - 1],
    )?;

    let mut facts = vec![within_run(&run, group, cycle)];
    if span.start > 0 {
        facts.push(linked(&sides[..span.start], &links[..span.start - 1])?);
        let end = group[0].substitute(&run.index, &run.first);
        let outer = &sides[span.start - 1];
        let pair = |link: Link, outer: &Term, inner: Term| link.between(outer.clone(), inner);
        facts.extend(bound_of_run(
            &run,
            group,
            cycle[0],
            links[span.start - 1],
            (outer, end),
            pair,
        ));
    }
    if span.end < sides.len() {
        facts.push(linked(&sides[span.end..], &links[span.end..])?);
        let end = group[group.len() - 1].substitute(&run.index, &run.last);
        let pair = |link: Link, outer: &Term, inner: Term| link.between(inner, outer.clone());
        facts.extend(bound_of_run(
            &run,
            group,
            cycle[0],
            links[span.end - 1],
            (&sides[span.end], end),
            pair,
        ));
    }
    Ok(Fact::All(facts))
}

fn within_run(run: &Run, group: &[Term], cycle: &[Link]) -> Fact {
    let step = |(pair, link): (&[Term], &Link)| {
        link.between(run.of(pair[0].clone()), run.of(pair[1].clone()))
    };
    let mut facts: Vec<Fact> = group.windows(2).zip(cycle).map(step).collect();
    let but_last = Run { last: run.last.clone().plus(-1), ..run.clone() };
    let successor = group[0].substitute(&run.index, &Term::name(&run.index).plus(1));
    let last = group.len() - 1;
    facts.push(cycle[last].between(but_last.of(group[last].clone()), but_last.of(successor)));
    Fact::All(facts)
}

/// What the terms beside one `end` of a sorted run say of it. They bound all its terms.
fn bound_of_run(
    run: &Run,
    group: &[Term],
    inside: Link,
    link: Link,
    (outer, end): (&[Term], Term),
    pair: impl Fn(Link, &Term, Term) -> Fact,
) -> Vec<Fact> {
    let for_all = match link.relation {
        Relation::Equal => Some(Link { relation: Relation::AtMost, ..inside }),
        _ => link.runs_with(inside).then_some(link),
    };
    let mut facts = Vec::new();
    for bound in outer {
        if for_all != Some(link) {
            facts.push(pair(link, bound, end.clone()));
        }
        for term in group {
            facts.extend(for_all.map(|link| pair(link, bound, run.of(term.clone()))));
        }
    }
    facts
}
