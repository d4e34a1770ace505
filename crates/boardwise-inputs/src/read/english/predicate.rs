//! What is said of a subject: "is an odd integer between 1 and 99", "are pairwise distinct",
//! "is a string of length N consisting of digits".

use winnow::Parser;
use winnow::combinator::alt;
use winnow::error::EmptyError;

use super::amounts::{MOST_PLACES, amount, number, whole_amount};
use super::groups::{collective, of_all};
use super::letters::{letter, letters, named_class};
use super::text::{absence, text};
use crate::read::it::{about, it};
use crate::read::math::{begins_subject, chain, one_of, term};
use crate::read::parser::{
    Input, Parsed, attempt, eat, eat_any, expect, expect_any, next, require, sees,
};
use crate::shape::Relation;
use crate::spec::{Fact, Term};
use crate::text::Token;

/// What some words say of the subjects.
#[derive(Default)]
struct Said {
    /// Of each by itself, as [`it`].
    each: Vec<Fact>,
    /// Of them as a group.
    together: Vec<Fact>,
    /// Whether it ends in something that is denied.
    is_denial: bool,
}

impl Said {
    fn of_each(fact: Fact) -> Self {
        Self { each: vec![fact], ..Self::default() }
    }

    fn of_group(fact: Fact) -> Self {
        Self { together: vec![fact], ..Self::default() }
    }

    fn add(&mut self, more: Self) {
        self.each.extend(more.each);
        self.together.extend(more.together);
        self.is_denial = more.is_denial;
    }

    fn only_of_each(self) -> Parsed<Fact> {
        require(self.together.is_empty()).map(|()| Fact::All(self.each))
    }

    fn about(self, subjects: &[Term]) -> Fact {
        let each = Fact::All(self.each);
        let of_each = subjects.iter().map(|subject| about(&each, subject));
        Fact::All(self.together.into_iter().chain(of_each).collect())
    }
}

pub fn predicate(input: &mut Input, subjects: &[Term]) -> Parsed<Fact> {
    let joins_before = input.state.joins;
    let first = verbs(input, subjects)?;
    let (mut others, mut is_of_all) = (Vec::new(), false);
    while let Some(other) = attempt(input, |input| {
        expect(input, ",? or")?;
        // Not a name, which in "N is odd or N = 2" starts a claim of its own.
        let first_word = input.first().and_then(|first| first.word());
        require(first_word.is_some_and(|word| word != "either" && !input.state.names.has(word)))?;
        let is_of_group = sees(input, "is|are? all|both");
        let other = attempt(input, |input| verbs(input, subjects));
        // The "not" of "is not odd or negative" may reach to the end.
        require(other.is_some() || !first.is_denial)?;
        let other = other.map_or_else(|| descriptions(input, subjects), Ok)?;
        is_of_all |= is_of_group;
        Ok(other)
    }) {
        others.push(other);
    }
    if others.is_empty() {
        return Ok(first.about(subjects));
    }
    // "And" together with "or" has two readings.
    require(input.state.joins == joins_before)?;
    let options = [first].into_iter().chain(others);
    if is_of_all {
        // "Both even or both odd" is a choice for the group, and not one for each.
        let for_group = |option: Said| of_all(option.about(subjects), subjects, true);
        return options.map(for_group).collect::<Parsed<_>>().map(Fact::Any);
    }
    let options = options.map(Said::only_of_each).collect::<Parsed<_>>()?;
    Ok(Said::of_each(Fact::Any(options)).about(subjects))
}

fn verbs(input: &mut Input, subjects: &[Term]) -> Parsed<Said> {
    let mut said = verb(input, subjects)?;
    while let Some(more) = attempt(input, |input| {
        expect_any(input, &[",? and|but", ",? that|which", ","])?;
        verb(input, subjects)
    }) {
        input.state.joins += 1;
        said.add(more);
    }
    Ok(said)
}

fn verb(input: &mut Input, subjects: &[Term]) -> Parsed<Said> {
    eat(input, "all|each|both");
    if eat_any(input, &["does|do|will not exceed", "doesn|don ' t exceed", "never exceeds"]) {
        return Ok(Said::of_each(Fact::at_most(it(), amount(input)?)));
    }
    if let Some(denial) = attempt(input, |input| denial(input, subjects)) {
        return Ok(Said { is_denial: true, ..denial });
    }
    if let Some(other) = attempt(input, |input| {
        expect_any(input, &["is|are different|distinct from", "differs|differ from"])?;
        term(input)
    }) {
        return Ok(Said::of_each(Fact::Compare(it(), Relation::Unequal, other)));
    }
    let distinct = [
        "consists|consist of pairwise? distinct integers|numbers|values",
        "has|have|contains no duplicates",
    ];
    if eat_any(input, &distinct) {
        // Each list has them by itself.
        let each = subjects.iter().map(|list| Fact::Distinct(vec![list.clone()]));
        return Ok(Said::of_group(Fact::All(each.collect())));
    }
    if eat(input, "equals") {
        return Ok(Said::of_each(Fact::equal(it(), whole_amount(input)?)));
    }
    if eat(input, "divides") {
        return Ok(Said::of_each(Fact::Multiple(amount(input)?, it())));
    }
    // The other verbs double as descriptions: "consists of", "has a length of", "contains".
    let has_verb = eat_any(input, &["is|are|form|forms", "must|will be"]);
    let is_verb_next =
        "only|consists|consist|has|have|contains|contain|satisfies|satisfy|starts|begins|ends";
    require(has_verb || sees(input, is_verb_next))?;
    descriptions(input, subjects)
}

/// "is not odd", "are not both 0", "does not contain `a`".
fn denial(input: &mut Input, subjects: &[Term]) -> Parsed<Said> {
    if eat(input, "does|do not contain|have") {
        return absence(input).map(Said::of_each);
    }
    if eat(input, "does|do not") {
        require(sees(input, "start|begin|end|consist"))?;
        // That a string "does not consist of `a`" may mean that it has none.
        require(!sees(input, "consist") || sees(input, "consist of? only|solely|entirely"))?;
        return Ok(Said::of_each(text(input)?.denied()));
    }
    if eat(input, "is|are neither") {
        let one = descriptions(input, subjects)?.only_of_each()?;
        expect(input, "nor")?;
        let other = descriptions(input, subjects)?.only_of_each()?;
        return Ok(Said::of_each(Fact::All(vec![one.denied(), other.denied()])));
    }
    expect(input, "is|are not")?;
    let (is_of_both, is_of_all) = (sees(input, "both"), sees(input, "all"));
    require(!sees(input, "each") && (!is_of_both || subjects.len() == 2))?;
    let joins_before = input.state.joins;
    let said = descriptions(input, subjects)?;
    // The "not" of "is not odd and positive" may reach to the end.
    require(input.state.joins == joins_before)?;
    if is_of_both || is_of_all {
        return Ok(Said::of_group(of_all(said.about(subjects), subjects, is_of_both)?.denied()));
    }
    match &said.together[..] {
        [] => said.only_of_each().map(|fact| Said::of_each(fact.denied())),
        // That three values "are not equal" may mean that no two are.
        [group]
            if said.each.is_empty()
                && (subjects.len() == 2 || matches!(group, Fact::Distinct(_))) =>
        {
            Ok(Said::of_group(group.clone().denied()))
        }
        _ => Err(EmptyError),
    }
}

fn descriptions(input: &mut Input, subjects: &[Term]) -> Parsed<Said> {
    let mut said = description(input, subjects, true)?;
    while let Some((more, is_joined)) = attempt(input, |input| {
        let start = input.len();
        eat(input, ",? and|but?");
        let is_joined = input.len() < start;
        eat(input, "that|which is|are?");
        Ok((description(input, subjects, false)?, is_joined))
    }) {
        input.state.joins += usize::from(is_joined);
        said.add(more);
    }
    Ok(said)
}

fn description(input: &mut Input, subjects: &[Term], follows_verb: bool) -> Parsed<Said> {
    let is_each = sees(input, "each");
    if !sees(input, "each character") {
        eat(input, "all|each|both? either?");
    }
    let before_article = input.input;
    eat(input, "a|an");
    if let Some(fact) = attempt(input, |input| collective(input, subjects)) {
        return Ok(Said::of_group(match fact {
            Fact::Distinct(lists) if is_each && lists.iter().all(Term::has_run) => {
                Fact::All(lists.into_iter().map(|list| Fact::Distinct(vec![list])).collect())
            }
            fact => fact,
        }));
    }
    let fact = attempt(input, |input| alt((number, decimal, text, condition)).parse_next(input));
    let fact = fact.map(Ok).unwrap_or_else(|| {
        input.input = before_article;
        options(input, follows_verb)
    });
    fact.map(Said::of_each)
}

/// What words such as "distinct" and "of length N" say of [`it`], with no verb before them.
pub fn attribute(input: &mut Input) -> Parsed<Fact> {
    alt((|input: &mut Input| collective(input, &[it()]), number, decimal, text)).parse_next(input)
}

/// "given with at most three digits after the decimal point".
fn decimal(input: &mut Input) -> Parsed<Fact> {
    eat(input, "real|decimal number|numbers ,? and?");
    eat(input, "that|which? is|are? given|representable|expressible|written?");
    expect(input, "with|using|to|has|have")?;
    let is_padded = !eat_any(input, &["at most", "up to", "no more than"]);
    eat(input, "exactly");
    let Term::Number(places @ 1..=MOST_PLACES) = amount(input)? else { return Err(EmptyError) };
    expect_any(
        input,
        &["decimal place|places|digit|digits", "digit|digits after the decimal point"],
    )?;
    eat(input, "in the? input");
    Ok(Fact::Decimal { subject: it(), places: places as u32, is_padded })
}

/// "such that 1 <= N <= 9".
fn condition(input: &mut Input) -> Parsed<Fact> {
    if eat(input, "satisfying|satisfies|satisfy all? of? the following condition|conditions?") {
        return Ok(Fact::TRUE);
    }
    expect_any(input, &["such that", "satisfying|satisfies|satisfy|with"])?;
    chain(input)
}

/// "0, 1, or 2", "one of `L` and `R`", "a lowercase English letter". A plain value can only
/// come straight after the verb.
fn options(input: &mut Input, follows_verb: bool) -> Parsed<Fact> {
    let is_listed = eat(input, "one of the? following? characters|strings? :?");
    require(is_listed || follows_verb || attempt(&mut input.clone(), named_class).is_some())?;
    if !is_listed && attempt(&mut input.clone(), named_class).is_some() {
        return Ok(Fact::Among(it(), letters(input)?));
    }
    if is_listed && input.iter().any(|next| next.word() == Some("to")) {
        return Ok(Fact::Among(it(), letters(input)?));
    }
    let mut options = option(input)?;
    let mut has_conjunction = false;
    while let Some(more) = attempt(input, |input| {
        let is_last = eat(input, if is_listed { ",? or|and" } else { ",? or" });
        require(is_last || eat(input, ","))?;
        let more = option(input)?;
        require(!input.first().is_some_and(|next| next.is_relation()) && !sees(input, "is|are"))?;
        require(more.iter().all(Term::is_constant) || !begins_subject(input))?;
        has_conjunction = is_last;
        Ok(more)
    }) {
        options.extend(more);
    }
    require(options.len() == 1 || has_conjunction || is_listed)?;
    match options.as_slice() {
        [only] if !matches!(only, Term::Quoted(_)) => Ok(Fact::equal(it(), only.clone())),
        _ => one_of(&[it()], &options),
    }
}

fn option(input: &mut Input) -> Parsed<Vec<Term>> {
    if let Some(letters) = attempt(input, named_class) {
        return Ok(letters.into_iter().map(|letter| Term::Quoted(letter.into())).collect());
    }
    let names = input.state.names;
    // Text copied from a browser has lost the quotes of `o` and `Yes`.
    let unquoted = attempt(input, |input| {
        next(input, |lexeme| {
            let word = lexeme.word().filter(|word| !lexeme.is_math && !names.has(word))?;
            let is_literal = word.chars().count() == 1 && !"aij".contains(word)
                || word.starts_with(char::is_uppercase);
            is_literal.then(|| Term::Quoted(word.into()))
        })
    });
    let is_sign = matches!(input.first().map(|next| &next.token), Some(Token::Sign(_)));
    let option = unquoted.or_else(|| attempt(input, whole_amount));
    match option {
        Some(option) => Ok(vec![option]),
        None => {
            require(is_sign)?;
            Ok(vec![Term::Quoted(letter(input)?.into())])
        }
    }
}
