//! The English words for the cues of prose.

use winnow::Parser;
use winnow::combinator::alt;

use super::amounts::amount;
use super::counts::count_sentence;
use super::graph::{flaws, graph_sentence, kind};
use super::letters::{letters, named_class};
use super::predicate::{attribute, predicate};
use super::route::route_sentence;
use crate::read::it::{about, it, no_leading_zero, of_one_length, power_of};
use crate::read::math::quoted;
use crate::read::parser::{Input, Parsed, attempt, eat, eat_any, next, require, sees};
use crate::read::prose::cue::Cue::{self, *};
use crate::read::prose::cue::{Frame, Language, Measure, Sort, Tagged, find, framed, has};
use crate::shape::{Property, Relation};
use crate::spec::{Fact, GraphFact, Over, Term};
use crate::text::{Lexeme, Token};

/// These come before anything else is tried.
const FRAMES: &[Frame] = &[
    // The formula was a picture.
    ("it is|' s? guaranteed that ~.", |_| vec![Restricts]),
    ("first # letters", |_| vec![Promise, Restricts]),
    ("first # _ letters", |_| vec![Promise, Restricts]),
    ("first # _ _ letters", |_| vec![Promise, Restricts]),
    ("so if", |_| vec![If]),
    ("it is|' s? also? guaranteed ,? that?", |_| vec![Promise]),
    ("you|we? may|can? assume that?", |_| vec![]),
    ("it is|' s? not guaranteed", |_| vec![Allows]),
    ("it is|' s? possible that", |_| vec![Allows]),
    ("i . e . ,?", |_| vec![Restates]),
    ("that is ,", |_| vec![Restates]),
    ("in other words", |_| vec![Restates]),
    ("for example|instance", |_| vec![Restates]),
    ("e . g .", |_| vec![Restates]),
    ("it|this|that|which means", |_| vec![Break, Explains]),
    ("not necessarily", |_| vec![Allows]),
    ("isn|aren ' t necessarily", |_| vec![Allows]),
    ("is|are allowed|possible ~that", |_| vec![Allows]),
    ("is|are allowed", |_| vec![Allows]),
    ("additional? constraint|constraints on the input", |_| vec![Promise]),
    // Lines.
    ("each number|integer|one? in|on an|its separate|new|own line", |_| vec![OnePerRow]),
    ("second and the? third line|lines", |_| vec![Line(Some(2)), Rows(Term::Number(2))]),
    ("first and? the? only? input? line", |_| vec![Line(Some(1))]),
    ("first|second|third|fourth ~contains", |_| vec![Line(None)]),
    ("second input? line", |_| vec![Line(Some(2))]),
    ("third|fourth|fifth|sixth|next|following|only|single|new|separate input? line", |_| {
        vec![Line(None)]
    }),
    ("last|final input? line", |_| vec![Last]),
    ("one? per|each line ~,|.|:", |_| vec![OnePerRow]),
    ("one? per line", |_| vec![OnePerRow]),
    ("one|two per test? case", |_| vec![]),
    ("an|one line ~containing|with|holding|of|that|which|consisting", |_| vec![Line(None)]),
    ("line ~contains", |_| vec![Line(None)]),
    ("before|after|between each|the? test? case|cases ,? there is an empty|blank line", |_| vec![]),
    ("an empty|blank line", |_| vec![Explains]),
    ("each ~contains|containing|has|consisting|consists", |_| vec![EachRow]),
    ("each|every such|next|following? line", |_| vec![EachRow]),
    ("each|one of them|these|which|those lines?", |_| vec![EachRow]),
    ("# -? th of? them|these|those|which|such|next? line|lines|row", |_| vec![EachRow]),
    ("# -? th of them|these|those|which", |_| vec![EachRow]),
    ("ith|jth line", |_| vec![EachRow]),
    ("# -? th ~of", |_| vec![EachRow]),
    ("# -? th|st|nd", |_| vec![]),
    ("# following|next|more|subsequent|further? lines", |count| vec![Rows(count[0].clone())]),
    ("the? rest of the line", |_| vec![EachRow]),
    ("multiple|several|many lines", |_| vec![Several]),
    ("end -? of -? the? file|input", |_| vec![Several]),
    ("eof", |_| vec![Several]),
    ("ends|terminates|terminated|ended with|by|at", |_| vec![Last]),
    // Test cases.
    ("over|across|from|among all? the? test? cases|testcases|tests|queries", |_| vec![Cases(None)]),
    ("for|in all the? test? cases|testcases|tests|queries", |_| vec![Cases(None)]),
    ("in an|one|each single? test? file|input", |_| vec![Cases(None)]),
    ("one or more test? cases|testcases", |_| vec![Cases(None)]),
    ("multiple|several independent? test? cases|testcases|tests", |_| vec![Cases(None)]),
    ("# independent? test? cases|testcases|tests", |count| vec![Cases(Some(count[0].clone()))]),
    ("test? cases|testcases", |_| vec![Cases(None)]),
    ("tests|datasets", |_| vec![Cases(None)]),
    ("sets of input data?", |_| vec![Cases(None)]),
    ("each|every|the|an test? case|testcase|dataset", |_| vec![InCase]),
    ("test case", |_| vec![InCase]),
    ("each|every test|query|set", |_| vec![InCase]),
    ("of the query|test", |_| vec![InCase]),
    ("subtask|subtasks|subproblem|subproblems", |_| vec![Subtask]),
    ("# %", |_| vec![Subtask]),
    // How values are parted.
    ("single? space|spaces|comma -? separated", |_| vec![Parted]),
    ("not? separated by|with exactly? an|one? single? space|spaces|whitespace|whitespaces", |_| {
        vec![Parted]
    }),
    ("printed|written? without|with any|no? spaces|separators|delimiters", |_| vec![Parted]),
    ("without the? quotes", |_| vec![]),
    ("in any|arbitrary order", |_| vec![]),
    ("in the same order as", |_| vec![InOrder, Gloss]),
    ("in the|that|this same? order", |_| vec![InOrder]),
    ("and so on", |_| vec![]),
    // Counts.
    (
        "exactly? # ~integers|numbers|space|spaced|distinct|different|unique|pairwise|positive|non|nonnegative|natural|real|integer|characters|symbols|letters|digits|strings|words|lowercase|uppercase|small|capital|elements|values|names|binary|decimal",
        |count| vec![Count(count[0].clone())],
    ),
    ("pair|pairs of ~integers|numbers|space|distinct|positive|non", |_| {
        vec![Count(Term::Number(2))]
    }),
    ("two zeros|zeroes", |_| vec![Literal("0".into()), Count(Term::Number(2))]),
    ("an|one single? zero", |_| vec![Literal("0".into())]),
    ("natural number|numbers", |_| {
        vec![Quality(Fact::at_most(Term::Number(1), it())), Sort(Sort::Number), Cue::noun("number")]
    }),
    ("by|in its|their? absolute value", |_| vec![Measure(Measure::Size)]),
    ("absolute value|values", |_| vec![Measure(Measure::Size)]),
    ("total length|lengths", |_| vec![Measure(Measure::Sum)]),
    ("total number", |_| vec![Measure(Measure::Sum), Measure(Measure::Count)]),
    ("sum of the? values of", |_| vec![Measure(Measure::Sum)]),
    ("sum of # values", |name| vec![Measure(Measure::Sum), Mention(name.to_vec())]),
    ("number|numbers|amount|count of", |_| {
        vec![Measure(Measure::Count), Cue::noun("number"), OfThis]
    }),
    (
        "numbered|indexed|enumerated|labeled in? some? way? with|by? consecutive|distinct? integers|numbers? from # to|through #",
        |_| vec![Explains],
    ),
    ("at most one _ between|connects|connecting", |_| no(GraphFact::NoRepeats)),
    ("no more than one _ between|connects|connecting", |_| no(GraphFact::NoRepeats)),
    ("no _ connects|leads|goes from? the|an|any? _ to|with itself", |_| no(GraphFact::NoLoops)),
    ("smaller|larger|smallest|largest one? first", |_| vec![Promise]),
    ("sides of an|the _ triangle", |_| vec![Promise]),
    ("sides of an|the triangle", |_| vec![Promise]),
    ("the? input consists of ~:", |_| vec![]),
    ("is|are? sorted? from small|smallest to large|largest", |_| rising(Relation::AtMost)),
    ("is|are? sorted in the? increasing order", |_| rising(Relation::Less)),
    ("one of the following characters|letters|symbols", |_| vec![Sort(Sort::Letter)]),
    ("one of the following # characters|letters|symbols", |_| vec![Sort(Sort::Letter)]),
    ("is|' s? possible to get|go|move|travel from any|every|each", |_| {
        vec![Quality(Fact::Graph(GraphFact::Has(Property::Connected)))]
    }),
    ("have|has|of|with the? same|equal length|lengths", |_| vec![Quality(of_one_length())]),
    ("is|are? an? integer? power|powers of #", |base| match base[0] {
        Term::Number(base @ 2..) => vec![Quality(power_of(base))],
        _ => vec![Restricts],
    }),
    ("perfect square|squares", |_| vec![Restricts]),
    ("is|are? no|not bigger|longer than #", |high| {
        vec![Quality(Fact::at_most(it(), high[0].clone()))]
    }),
    ("is|are not empty", |_| vec![Quality(Fact::at_most(Term::Number(1), it().length()))]),
    ("without leading zeros|zeroes", |_| vec![Quality(no_leading_zero())]),
    ("does|do|doesn|don not? '? t? have|contain any? leading zeros|zeroes", |_| {
        vec![Quality(no_leading_zero())]
    }),
    ("first digit of the? _ does not equal zero", |_| vec![Quality(no_leading_zero())]),
    ("first digit of the? _ is not|different from? an? zero", |_| vec![Quality(no_leading_zero())]),
    ("has|have|contains no leading zeros|zeroes", |_| vec![Quality(no_leading_zero())]),
    // What explains.
    (", the? # -? th ~number|integer|character|symbol|element|value", |_| vec![Gloss]),
    ("which|that is|are ~the", |_| vec![Gloss]),
    ("which|that? denote|represent|describe|mean|specify", |_| vec![Explains]),
    ("which|that denotes|represents|describes|means", |_| vec![Explains]),
    ("stands|stand for", |_| vec![Explains]),
    ("is|are ~the", |_| vec![Explains]),
];

fn no(flaw: GraphFact) -> Vec<Cue> {
    vec![Quality(Fact::Graph(flaw))]
}

fn rising(relation: Relation) -> Vec<Cue> {
    vec![Quality(Fact::Sorted { list: it(), relation, is_falling: false })]
}

/// The verbs that bring in values, which elsewhere describe them.
const VERBS: &[Frame] = &[
    ("consists|consist|consisting of", |_| vec![Gives]),
    ("there is|are|follow|follows|goes|go", |_| vec![Gives]),
    ("is|are given|written|listed|provided", |_| vec![Gives]),
    ("you are given", |_| vec![Gives]),
    ("starts|begins|start|begin|continues with", |_| vec![Gives]),
    (
        "is|are characterized|described|presented|represented|specified|defined by|in|with|as",
        |_| vec![Gives],
    ),
    ("followed by", |_| vec![Gives]),
    ("contains|contain|containts|containing|follow|follows|go|goes|come|comes", |_| vec![Gives]),
];
/// These bring in values only where a line is their subject.
const VERBS_OF_LINES: &str = "has|have|holds|holding|gives|features|includes|lists|with";
/// Where a value is explained, these are only its name: "the power of a stone".
const TWO_FACED: &str = "power|powers|square|squares|multiple|correct|valid|regular|format|possible|such|whose|smallest|largest|smaller|larger|once|most|least|than|without|exists|exist|expression|date";

const WORDS: [(&str, &[Cue]); 18] = [
    ("an|one|single", &[Count(Term::Number(1))]),
    ("and|,", &[And]),
    (".|;|but|however|while", &[Break]),
    ("—|denoting|representing|describing|meaning|indicating|specifying|where", &[Gloss]),
    (
        "denotes|represents|describes|means|indicates|indicate|shows|corresponds|correspond|numbered|indexed|independent|matters",
        &[Explains],
    ),
    ("can|may|might|could", &[Allows]),
    ("so|thus|therefore|hence", &[Restates]),
    ("if|when|otherwise", &[If]),
    ("guaranteed|guarantees|always|must", &[Promise]),
    ("no|not|never|cannot|none|neither|nor", &[Not]),
    ("same|coincide|coincides|equal|identical|duplicates|twice", &[Same]),
    ("all|each|every|both", &[Every]),
    ("sum|sums", &[Measure(Measure::Sum)]),
    (
        "of|line|lines|rest|the|its|their|this|these|those|it|they|them|then|next|following|also|here|note|that|which|is|are|be|will|in|on|for|as|at|input|given|exactly|respectively|correspondingly|inclusive|spaced|more|further|finally|after|please|additionally|moreover|only|s|:|-|(|)|'|\"|consisting|with|first",
        &[],
    ),
    (
        "such|whose|smallest|largest|smaller|larger|once|satisfying|least|most|except|unless|than|without|exists|exist|possible|unique|valid|correct|consistent",
        &[Restricts],
    ),
    (
        "power|powers|square|squares|prime|primes|divisible|multiple|multiples|divisor|coprime|palindrome|palindromic|convex|polygon|clockwise|counterclockwise|regular|balanced|chronological|lexicographically",
        &[Restricts],
    ),
    (
        "increasing|decreasing|ascending|descending|sorted|intersect|intersecting|overlap|overlapping|disjoint|symmetric",
        &[Restricts],
    ),
    ("date|format|formatted|expression|erased|replaced", &[Restricts]),
];

const SORTS: [(&str, Sort); 3] = [
    ("integer|integers|number|numbers|value|values", Sort::Number),
    ("character|characters|symbol|symbols|letter|letters", Sort::Letter),
    ("string|strings|word|words|text", Sort::Text),
];

/// The article "a" becomes "an", so that it is never taken for a name.
pub fn prepared(mut lexemes: Vec<Lexeme>) -> Vec<Lexeme> {
    const AFTER_NAME: [&str; 12] = [
        "and",
        "or",
        "is",
        "are",
        "of",
        "in",
        "to",
        "with",
        "has",
        "consists",
        "consisting",
        "contains",
    ];
    const BEFORE_NAME: [&str; 7] =
        ["array", "string", "sequence", "matrix", "permutation", "integer", "number"];
    for place in (0..lexemes.len()).rev() {
        // The `s` of "Bob's" is no name either.
        if let [owner, mark, ending, ..] = &lexemes[place..]
            && mark.is('\'')
            && ending.is_glued
            && ending.word() == Some("s")
            && !matches!(owner.word(), Some("it" | "It" | "there" | "There") | None)
        {
            lexemes.drain(place + 1..place + 3);
        }
        let word_at = |at: usize| lexemes.get(at).and_then(Lexeme::word);
        let is_before_word = lexemes.get(place + 1).is_some_and(|next| {
            !next.is_glued
                && (next.is_math || next.word().is_some_and(|own| !AFTER_NAME.contains(&own)))
        });
        let is_after_noun =
            word_at(place.wrapping_sub(1)).is_some_and(|own| BEFORE_NAME.contains(&own));
        if matches!(word_at(place), Some("a" | "A"))
            && !lexemes[place].is_math
            && is_before_word
            && !is_after_noun
        {
            lexemes[place].token = Token::Word("an".into());
        }
        if matches!(lexemes[place].word(), Some("correct" | "valid"))
            && matches!(
                lexemes.get(place + 1).and_then(Lexeme::word),
                Some("permutation" | "permutations" | "tree")
            )
        {
            lexemes.remove(place);
        }
        // In `a1, ..., an` it is the last element.
        let follows_dots =
            lexemes[..place].iter().rev().take(2).any(|own| own.token == Token::Dots);
        if let Some(word @ ("an" | "at" | "am")) = lexemes[place].word().filter(|_| follows_dots) {
            let pieces = [Token::Sign('_'), Token::Word(word[1..].into())]
                .map(|token| lexemes[place].implied(token));
            lexemes[place].token = Token::Word("a".into());
            lexemes.splice(place + 1..place + 1, pieces);
        }
    }
    lexemes
}

pub struct English;

/// The cues since the last break.
fn clause(before: &[Tagged]) -> &[Tagged] {
    before.rsplit(|own| own.cue == Break).next().unwrap_or(before)
}

/// Whether a comma after names leads to words about them, and not to another value.
fn begins_gloss(input: &Input, before: &[Tagged]) -> bool {
    const GOES_ON: &str = ", and|an|one|two|three|integer|number|string|character|consisting|comprised|containing|composed|separated|then|followed|each|all|given|listed|written|without|with|such|sorted|in|not";
    matches!(before.last(), Some(Tagged { cue: Names(_), .. }))
        && input[0].is(',')
        && input
            .get(1)
            .is_some_and(|next| !next.is_math && next.word().is_some_and(|own| own.len() > 3))
        && !sees(input, GOES_ON)
}

/// "has no loops", "is connected", whatever the clause calls the graph.
fn of_graph(input: &mut Input) -> Parsed<Vec<Cue>> {
    let facts = if eat_any(input, &["has|have|contains|contain? no|neither", "without"]) {
        flaws(input)?
    } else {
        require(eat(input, "is|are|be|form|forms|represents|represent|describes|describe"))?;
        kind(input)?
    };
    require(facts.iter().any(GraphFact::is_rule) && !sees(input, "by|with|to|if|edge"))?;
    Ok(vec![Quality(Fact::All(facts.into_iter().map(Fact::Graph).collect()))])
}

/// After "n characters", the letters themselves.
fn listed_letters(input: &mut Input, clause: &[Tagged]) -> Parsed<Vec<Cue>> {
    require(matches!(
        clause,
        [.., Tagged { cue: Sort(Sort::Letter), .. }, _]
            | [.., Tagged { cue: Sort(Sort::Letter), .. }]
    ))?;
    eat(input, ":");
    quoted(&mut input.clone())?;
    let letters = letters(input)?;
    require(letters.len() > 1)
        .map(|()| vec![Quality(Fact::Among(it().letters(), letters).for_all(Over::Letters))])
}

fn quality(input: &mut Input, clause: &[Tagged]) -> Parsed<Vec<Cue>> {
    let is_layout = find(clause, |own| own.is_place() || *own == Gives).is_some();
    require(!sees(input, "is|are given|written"))?;
    require(
        !is_layout
            || !sees(input, "with|contains|contain|has|have")
            || sees(input, "with|has|have the|an? length|only"),
    )?;
    if has(clause, &Sort(Sort::Text))
        && let Some(length) = attempt(input, |input| {
            require(eat(input, "consisting|consists|consist|with? of|the? exactly?"))?;
            eat(input, "length of");
            let length = amount(input)?;
            require(!matches!(length, Term::Quoted(_)) && sees(input, "characters|symbols|letters"))
                .map(|()| length)
        })
    {
        return Ok(vec![Quality(Fact::equal(it().length(), length))]);
    }
    if let Some(letters) = attempt(input, |input| {
        named_class(&mut input.clone())?;
        letters(input)
    }) {
        let alphabet = Fact::Among(it().letters(), letters).for_all(Over::Letters);
        return Ok(vec![Quality(alphabet), Sort(Sort::Letter)]);
    }
    // A bare "integer" or "string" is a sort, and has a noun.
    require(SORTS.iter().all(|(words, _)| !sees(input, words)))?;
    let is_string =
        input.iter().take(4).any(|own| matches!(own.word(), Some("string" | "strings")));
    let fact = alt((|input: &mut Input| predicate(input, &[it()]), attribute)).parse_next(input)?;
    if let Fact::Compare(subject, Relation::Equal, name @ Term::Name(_, at)) = &fact
        && *subject == it()
        && at.contains(&Term::name("i"))
        && find(clause, |own| matches!(own, Names(_) | Promise | If)).is_none()
    {
        // "The i-th integer is h_i" names it.
        return Ok(vec![Explains, Names(vec![name.clone()])]);
    }
    // "is x", where x is what a longer description begins with.
    require(
        !input.first().is_some_and(|next| next.is_glued && "-^_".chars().any(|sign| next.is(sign))),
    )?;
    let is_bound = !fact.contains(|part| matches!(part, Term::Length(_) | Term::Letter(..)));
    let counts_letters = has(clause, &Sort(Sort::Text)) && named_class(&mut input.clone()).is_ok();
    let fact = if is_bound && (counts_letters || eat(input, "characters|symbols|letters long?")) {
        about(&fact, &it().length())
    } else {
        fact
    };
    let is_text = is_string && fact.conjuncts().iter().any(|own| matches!(own, Fact::Text(_)));
    Ok([Quality(fact)].into_iter().chain(is_text.then_some(Sort(Sort::Text))).collect())
}

impl Language for English {
    fn phrase(&self, input: &mut Input, before: &[Tagged]) -> Parsed<Vec<Cue>> {
        let clause = clause(before);
        let is_dash = matches!(input.input, [dash, next, ..]
            if dash.is('-') && !dash.is_math && !dash.is_glued && next.word().is_some() && !next.is_glued);
        if is_dash
            && !before.is_empty()
            && !input.iter().take(3).any(Lexeme::is_relation)
            && eat(input, "-")
        {
            return Ok(vec![Gloss]);
        }
        let last_place = clause.iter().rposition(|own| own.cue.is_place());
        let awaits_verb = last_place.is_some_and(|at| {
            !has(&clause[at..], &Gives)
                && find(&clause[at..], |own| matches!(own, Names(_))).is_none()
        });
        let verb = |input: &mut Input| framed(input, VERBS, amount, |_, _| true);
        if clause.iter().all(|own| matches!(own.cue, Promise | And | Restates))
            || matches!(before.last(), Some(Tagged { cue: And, .. }))
                && find(clause, Cue::is_place).is_none()
        {
            let known = attempt(input, |input| {
                alt((graph_sentence, route_sentence, count_sentence)).parse_next(input)
            });
            if let Some(fact) = known {
                return Ok(vec![Formula(fact), Break]);
            }
        }
        // "The integers are x, y" is no quality, nor "the line is i".
        attempt(input, |input| framed(input, FRAMES, amount, |_, _| true))
            .or_else(|| awaits_verb.then(|| attempt(input, verb)).flatten())
            .or_else(|| {
                (awaits_verb && !has(clause, &If) && eat(input, VERBS_OF_LINES))
                    .then(|| vec![Gives])
            })
            .or_else(|| attempt(input, |input| listed_letters(input, clause)))
            .or_else(|| {
                attempt(input, |input| require(!has(clause, &Gives)).and_then(|()| of_graph(input)))
            })
            .or_else(|| attempt(input, |input| quality(input, clause)))
            .or_else(|| {
                attempt(input, |input| {
                    require(!has(clause, &Gives) || sees(input, "followed"))
                        .and_then(|()| verb(input))
                })
            })
            .ok_or(winnow::error::EmptyError)
    }

    fn joins_names(&self, input: &mut Input) -> bool {
        eat(input, "and")
    }

    fn stands_alone(&self, _: &Input) -> bool {
        true
    }

    fn word(&self, input: &mut Input, before: &[Tagged]) -> Vec<Cue> {
        let clause = clause(before);
        let has_names = find(clause, |own| matches!(own, Names(_))).is_some();
        if has_names && (sees(input, ":") || sees(input, ", the") || begins_gloss(input, before)) {
            eat(input, ":|,");
            return vec![Gloss];
        }
        if eat(input, "doesn|don|didn|isn|aren|hasn|haven|can|won ' t") {
            return vec![Not];
        }
        let is_name = sees(input, TWO_FACED) && (has(clause, &Gloss) || has(clause, &Explains));
        if let Some((_, cues)) = WORDS.iter().find(|(words, _)| !is_name && eat(input, words)) {
            return cues.to_vec();
        }
        let sort = SORTS.iter().find(|(words, _)| sees(input, words)).map(|(_, sort)| Sort(*sort));
        let is_length = sees(input, "length|lengths|size|sizes");
        let Ok(word) = next(input, |own| Some(own.word().map(str::to_lowercase))) else {
            unreachable!("there is a lexeme")
        };
        let Some(word) = word else { return Vec::new() };
        // "A lucky number" is a kind of number, where "the lucky number" is a name.
        let follows_count = matches!(
            clause.iter().rfind(|own| !matches!(own.cue, Quality(_))),
            Some(Tagged { cue: Count(_), .. })
        );
        let precedes_sort = SORTS.iter().any(|(words, _)| sees(input, words))
            || sees(input, "sequence|array|permutation|bracket");
        if sort.is_none()
            && follows_count
            && precedes_sort
            && !has(clause, &Gloss)
            && !["real", "decimal", "whole"].contains(&word.as_str())
        {
            return vec![Restricts];
        }
        let measure = is_length.then_some(Measure(Measure::Length));
        let of = (is_length && sees(input, "of")).then_some(OfThis);
        sort.into_iter().chain(measure).chain([Noun(stem(&word))]).chain(of).collect()
    }
}

fn stem(word: &str) -> String {
    const ENDINGS: [(&str, &str); 5] =
        [("vertices", "vertex"), ("indices", "index"), ("ies", "y"), ("ss", "ss"), ("s", "")];
    let singular = ENDINGS
        .iter()
        .find_map(|(ending, own)| Some(format!("{}{own}", word.strip_suffix(ending)?)));
    singular.unwrap_or(word.into())
}
