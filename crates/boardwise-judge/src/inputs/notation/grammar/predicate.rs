//! What is said of a subject: "is an odd integer between 1 and 99", "are pairwise distinct",
//! "is a string of length N consisting of digits".

use winnow::Parser;
use winnow::combinator::alt;
use winnow::error::EmptyError;

use super::chain::{chain, one_of, range};
use super::letters::{letter, letters, named_class};
use super::math::{amount, term};
use super::text::{absence, end_letter, text};
use super::{Input, Parsed, attempt, eat, eat_any, expect, expect_any, next, require};
use crate::inputs::notation::term::{Fact, Term};
use crate::inputs::notation::token::Token;
use crate::inputs::rule::{Op, Relation};

/// Stands for each subject in turn, in a name that no user can write.
const IT: &str = "#it";
const MOST_PLACES: i128 = 18;

pub fn it() -> Term {
    Term::name(IT)
}

/// What a rule said of its stand-in, said of `subject`.
pub fn about(fact: &Fact, subject: &Term) -> Fact {
    fact.map_terms(&mut |term| term.substitute(IT, subject))
}

/// With `denies`, the predicate is false of each subject, as after "none of".
pub fn predicate(input: &mut Input, subjects: &[Term], denies: bool) -> Parsed<Fact> {
    let mut together = Vec::new();
    let mut options = vec![verbs(input, subjects, &mut together)?];
    while let Some(option) =
        attempt(input, |input| {
            expect(input, ",? or")?;
            let start = input.input;
            // Not a number, which in "N is odd or N = 2" starts a claim of its own.
            let fact = attempt(input, |input| verbs(input, subjects, &mut Vec::new()))
                .map_or_else(|| descriptions(input, subjects, &mut Vec::new()), Ok)?;
            require(start.first().is_some_and(|first| {
                first.word().is_some_and(|word| !input.state.names.has(word))
            }))?;
            Ok(fact)
        })
    {
        options.push(option);
    }
    require(together.is_empty() || options.len() == 1 && !denies)?;
    let each = if options.len() == 1 { options.remove(0) } else { Fact::Any(options) };
    let each = if denies { Fact::Not(each.into()) } else { each };
    together.extend(subjects.iter().map(|subject| about(&each, subject)));
    Ok(Fact::All(together))
}

/// Gives what holds of each subject, and adds to `together` what holds of them as a group.
fn verbs(input: &mut Input, subjects: &[Term], together: &mut Vec<Fact>) -> Parsed<Fact> {
    let mut facts = vec![verb(input, subjects, together)?];
    while let Some(fact) = attempt(input, |input| {
        expect_any(input, &[",? and", ",? that|which", ","])?;
        let mut more = Vec::new();
        let fact = verb(input, subjects, &mut more)?;
        together.extend(more);
        Ok(fact)
    }) {
        facts.push(fact);
    }
    Ok(Fact::All(facts))
}

fn verb(input: &mut Input, subjects: &[Term], together: &mut Vec<Fact>) -> Parsed<Fact> {
    eat(input, "all|each|both");
    if eat_any(input, &["does|do|will not exceed", "doesn|don ' t exceed", "never exceeds"]) {
        return Ok(Fact::at_most(it(), amount(input)?));
    }
    if eat(input, "does|do not contain|have") {
        return absence(input);
    }
    if eat(input, "does|do not") {
        return Ok(Fact::Not(end_letter(input)?.into()));
    }
    if let Some(other) = attempt(input, |input| {
        expect_any(input, &["is|are different|distinct from", "differs|differ from"])?;
        term(input)
    }) {
        return Ok(Fact::Compare(it(), Relation::Unequal, other));
    }
    let distinct = [
        "consists|consist of pairwise? distinct integers|numbers|values",
        "has|have|contains no duplicates",
    ];
    if eat_any(input, &distinct) {
        together.push(Fact::Distinct(subjects.to_vec()));
        return Ok(Fact::TRUE);
    }
    if eat(input, "is|are not") {
        let mut collective = Vec::new();
        let fact = descriptions(input, subjects, &mut collective)?;
        return require(collective.is_empty()).map(|()| Fact::Not(fact.into()));
    }
    if eat(input, "equals") {
        return Ok(Fact::equal(it(), amount(input)?));
    }
    // The other verbs double as descriptions: "consists of", "has a length of", "contains".
    let has_verb = eat_any(input, &["is|are|form|forms", "must|will be"]);
    let is_verb_next =
        "only|consists|consist|has|have|contains|contain|satisfies|satisfy|starts|begins|ends";
    require(has_verb || eat(&mut input.clone(), is_verb_next))?;
    descriptions(input, subjects, together)
}

fn descriptions(input: &mut Input, subjects: &[Term], together: &mut Vec<Fact>) -> Parsed<Fact> {
    let mut facts = Vec::new();
    let mut count = 0;
    loop {
        let start = input.input;
        if count > 0 {
            eat(input, ",? and?");
            eat(input, "that|which is|are?");
        }
        if !eat(&mut input.clone(), "each character") {
            eat(input, "all|each|both? either?");
        }
        let before_article = input.input;
        eat(input, "a|an");
        if let Some(fact) = attempt(input, |input| collective(input, subjects)) {
            together.push(fact);
        } else if let Some(fact) =
            attempt(input, |input| alt((number, decimal, text, condition)).parse_next(input))
        {
            facts.push(fact);
        } else {
            input.input = before_article;
            let listed = attempt(input, |input| options(input, count == 0));
            let Some(fact) = listed else {
                input.input = start;
                return require(count > 0).map(|()| Fact::All(facts));
            };
            facts.push(fact);
        }
        count += 1;
    }
}

fn collective(input: &mut Input, subjects: &[Term]) -> Parsed<Fact> {
    let each =
        |fact: &dyn Fn(Term) -> Fact| Fact::All(subjects.iter().cloned().map(fact).collect());
    let are_several = subjects.len() > 1
        && !subjects.iter().any(|one| one.contains(|part| matches!(part, Term::Run(_))));
    if eat(input, "pairwise|mutually? distinct|different|unique") {
        eat(input, "from each|one other|another");
        return Ok(Fact::Distinct(subjects.to_vec()));
    }
    if eat(input, "permutation|permutations of length|size") {
        let high = term(input)?;
        return Ok(each(&|list| Fact::Permutation(list, Term::Number(1), high.clone())));
    }
    if eat(input, "permutation|permutations of the? integers|numbers? from?") {
        let (low, high) = range(input)?;
        return Ok(each(&|list| Fact::Permutation(list, low.clone(), high.clone())));
    }
    if eat(input, "permutation|permutations") {
        return Ok(each(&|list| Fact::Permutation(list.clone(), Term::Number(1), list.length())));
    }
    if let Some((relation, is_falling)) = attempt(input, order) {
        return Ok(each(&|list| Fact::Sorted { list, relation, is_falling }));
    }
    if let [one, other] = subjects
        && are_several
        && eat_any(input, &["coprime", "relatively prime"])
    {
        return Ok(Fact::equal(Term::binary(Op::Gcd, one.clone(), other.clone()), Term::Number(1)));
    }
    let of_lengths = eat_any(input, &["of|have the same length", "of|have equal length|lengths"]);
    require(
        are_several
            && (of_lengths || eat_any(input, &["the same", "equal"]))
            && !eat(input, "to|as"),
    )?;
    let measure = |term: &Term| if of_lengths { term.clone().length() } else { term.clone() };
    Ok(Fact::All(
        subjects.windows(2).map(|pair| Fact::equal(measure(&pair[0]), measure(&pair[1]))).collect(),
    ))
}

/// "strictly increasing", "sorted in ascending order". Where it is unclear whether values may
/// tie, they do not: that leaves out inputs, and admits none that is invalid.
fn order(input: &mut Input) -> Parsed<(Relation, bool)> {
    let is_sorted = eat(input, "sorted");
    let has_preposition = eat(input, "given|listed|arranged? in");
    let is_strict = eat(input, "strictly");
    let orders = [
        ("non -? decreasing", Relation::AtMost, false),
        ("nondecreasing", Relation::AtMost, false),
        ("non -? increasing", Relation::AtMost, true),
        ("nonincreasing", Relation::AtMost, true),
        ("increasing", Relation::Less, false),
        ("decreasing", Relation::Less, true),
        ("ascending", if is_strict { Relation::Less } else { Relation::AtMost }, false),
        ("descending", if is_strict { Relation::Less } else { Relation::AtMost }, true),
    ];
    match orders.into_iter().find(|(words, ..)| eat(input, words)) {
        Some((_, relation, is_falling)) => {
            eat(input, "order|sequence");
            Ok((relation, is_falling))
        }
        None => {
            require(is_sorted && !has_preposition && !is_strict).map(|()| (Relation::AtMost, false))
        }
    }
}

fn remainder(modulus: Term, rest: i128) -> Fact {
    Fact::equal(Term::binary(Op::Mod, it(), modulus), Term::Number(rest))
}

fn number(input: &mut Input) -> Parsed<Fact> {
    let zero = || Term::Number(0);
    let adjectives = [
        ("integer|integers", Fact::Integer(it())),
        ("whole number|numbers", Fact::Integer(it())),
        ("positive", Fact::Compare(zero(), Relation::Less, it())),
        ("negative", Fact::Compare(it(), Relation::Less, zero())),
        ("non -? negative", Fact::at_most(zero(), it())),
        ("nonnegative", Fact::at_most(zero(), it())),
        ("non -? zero", Fact::Compare(it(), Relation::Unequal, zero())),
        ("nonzero", Fact::Compare(it(), Relation::Unequal, zero())),
        ("odd number|numbers?", remainder(Term::Number(2), 1)),
        ("even number|numbers?", remainder(Term::Number(2), 0)),
        ("prime|primes number|numbers?", Fact::Prime(it())),
    ];
    if let Some((_, fact)) = adjectives.into_iter().find(|(words, _)| eat(input, words)) {
        return Ok(fact);
    }
    if let Some(digits) = attempt(input, |input| {
        let Term::Number(digits @ 2..=MOST_PLACES) = amount(input)? else { return Err(EmptyError) };
        expect(input, "- digit").map(|()| digits as u32)
    }) {
        return Ok(Fact::between(
            Term::Number(10i128.pow(digits - 1)),
            it(),
            Term::Number(10i128.pow(digits) - 1),
        ));
    }
    if eat_any(input, &["multiple|multiples of", "divisible by"]) {
        return Ok(remainder(amount(input)?, 0));
    }
    if eat(input, "divisor of") {
        return Ok(Fact::equal(Term::binary(Op::Mod, amount(input)?, it()), zero()));
    }
    bound(input)
}

/// "between 1 and N, inclusive", "at most 5", "2 or more".
pub fn bound(input: &mut Input) -> Parsed<Fact> {
    let ends = if eat(input, "between") {
        let low = amount(input)?;
        expect(input, "and")?;
        Some((low, amount(input)?))
    } else if eat_any(input, &["from", "in the range from|of?"]) {
        Some(range(input)?)
    } else {
        None
    };
    if let Some((low, high)) = ends {
        eat_any(input, &["( both? inclusive )", ",? both? inclusive"]);
        return Ok(Fact::between(low, it(), high));
    }

    // Each with whether the subject is on the left.
    const BOUNDS: [(&str, Relation, bool); 11] = [
        ("at most", Relation::AtMost, true),
        ("at least", Relation::AtMost, false),
        ("less|smaller than or equal to", Relation::AtMost, true),
        ("greater|larger than or equal to", Relation::AtMost, false),
        ("no|not greater|larger|more than", Relation::AtMost, true),
        ("no|not less|smaller|fewer than", Relation::AtMost, false),
        ("not exceeding", Relation::AtMost, true),
        ("less|smaller|fewer than", Relation::Less, true),
        ("greater|larger|more than", Relation::Less, false),
        ("equal to", Relation::Equal, true),
        ("exactly", Relation::Equal, true),
    ];
    if let Some((_, relation, is_left)) = BOUNDS.into_iter().find(|(words, ..)| eat(input, words)) {
        let limit = amount(input)?;
        return Ok(if is_left {
            Fact::Compare(it(), relation, limit)
        } else {
            Fact::Compare(limit, relation, it())
        });
    }
    let limit = amount(input)?;
    if eat(input, "or more|greater") {
        return Ok(Fact::at_most(limit, it()));
    }
    expect(input, "or less|fewer").map(|()| Fact::at_most(it(), limit))
}

/// Bounds on a length or a count, or else its value.
pub fn quantity(input: &mut Input, of: &Term) -> Parsed<Fact> {
    let mut facts = Vec::new();
    while let Some(fact) = attempt(input, |input| {
        eat(input, if facts.is_empty() { "a|an?" } else { "and?" });
        number(input)
    }) {
        facts.push(fact);
    }
    if facts.is_empty() {
        facts.push(Fact::equal(it(), amount(input)?));
    }
    Ok(Fact::All(facts).map_terms(&mut |term| term.substitute(IT, of)))
}

/// "exactly once", "at least twice", "at most K times".
pub fn times(input: &mut Input) -> Parsed<Fact> {
    for (word, count) in [("once", 1), ("twice", 2)] {
        let count = Term::Number(count);
        let start = input.input;
        let fact = match (eat(input, "at least"), eat(input, "at most"), eat(input, "exactly")) {
            (true, ..) => Fact::at_most(count, it()),
            (_, true, _) => Fact::at_most(it(), count),
            _ => Fact::equal(it(), count),
        };
        if eat(input, word) {
            return Ok(fact);
        }
        input.input = start;
    }
    let fact = quantity(input, &it())?;
    expect(input, "times").map(|()| fact)
}

pub fn at_least_one() -> Fact {
    Fact::at_most(Term::Number(1), it())
}

/// "a", "at least one", "K".
pub fn how_many(input: &mut Input) -> Parsed<Fact> {
    if eat(input, "a|an|some") {
        return Ok(at_least_one());
    }
    quantity(input, &it())
}

/// "given with at most three digits after the decimal point".
fn decimal(input: &mut Input) -> Parsed<Fact> {
    eat(input, "real|decimal number|numbers");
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
    let mut options = option(input)?;
    let mut has_conjunction = false;
    while let Some(more) = attempt(input, |input| {
        let is_last = eat(input, if is_listed { ",? or|and" } else { ",? or" });
        require(is_last || eat(input, ","))?;
        let more = option(input)?;
        require(
            !input.first().is_some_and(|next| next.is_relation())
                && !eat(&mut input.clone(), "is|are"),
        )?;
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
    let option = unquoted.or_else(|| attempt(input, amount));
    match option {
        Some(option) => Ok(vec![option]),
        None => {
            require(matches!(input.first().map(|next| &next.token), Some(Token::Sign(_))))?;
            Ok(vec![Term::Quoted(letter(input)?.into())])
        }
    }
}
