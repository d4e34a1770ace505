//! A clause that brings in no value: it says something of one, or explains it, or is not understood.

use std::ops::Range;

use super::cue::{Cue, Measure, Sort, Tagged, find, has};
use super::phrase::Quality;
use crate::read::it::{it, of_one_length};
use crate::shape::Relation;
use crate::spec::{Fact, GraphFact, Term};

/// What a claim is about.
#[derive(Clone, Debug, Default)]
pub struct Subject {
    pub names: Vec<Term>,
    pub nouns: Vec<String>,
    /// The last noun of each part that "and" joins.
    pub heads: Vec<String>,
    /// The nouns that name its measure.
    pub measure_nouns: Vec<String>,
    pub literals: Vec<String>,
    pub sort: Option<Sort>,
    pub measure: Option<Measure>,
    /// Whether its sum is one of counts, as "the total number of planks" is.
    pub sums_counts: bool,
    /// Whether it says "all", and whether it says "test cases".
    pub is_every: bool,
    pub has_cases: bool,
}

/// Qualities of a subject.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    pub subject: Subject,
    pub qualities: Vec<Quality>,
    /// Whether it says that nothing comes twice, which of several columns is said of whole rows.
    pub is_of_rows: bool,
    /// Whether it says what something stands for, and so may be about no value at all.
    pub is_explanation: bool,
}

/// What a letter or a number stands for.
#[derive(Clone, Debug)]
pub struct Legend {
    pub literal: String,
    pub nouns: Vec<String>,
}

pub enum Said {
    Formulas(Vec<Fact>),
    Claims(Vec<Claim>),
    Legends(Vec<Legend>),
    /// More nouns for these names.
    Definition(Subject),
    Nothing,
    /// These bytes are not understood.
    Obstacle(Range<usize>),
}

/// `is_explained` says whether the sentence as a whole ends in "means".
pub fn said(cues: &[Tagged], is_explained: bool) -> Said {
    let count = |test: fn(&Cue) -> bool| cues.iter().filter(|own| test(&own.cue)).count();
    let is_explained = is_explained || has(cues, &Cue::Explains);
    let whole =
        cues.first().zip(cues.last()).map_or(0..0, |(first, last)| first.span.start..last.span.end);
    let obstacle =
        |test: fn(&Cue) -> bool| find(cues, test).map(|own| Said::Obstacle(own.span.clone()));
    let is_promised = has(cues, &Cue::Promise);

    if has(cues, &Cue::Allows) && !is_promised && !has(cues, &Cue::Not) && !has(cues, &Cue::If) {
        return Said::Nothing;
    }
    let nouns = subject(cues).nouns;
    let only_parts = has(cues, &Cue::Parted)
        || super::nouns::are_of_parting(&nouns)
        || has(cues, &Cue::Not) && super::nouns::are_of_spacing(&nouns);
    if only_parts
        && count(|own| {
            is_quality(own)
                || matches!(own, Cue::Formula(_) | Cue::Restricts | Cue::Same)
                || matches!(own, Cue::Literal(text) if !text.chars().all(char::is_alphanumeric))
        }) == 0
    {
        return Said::Nothing;
    }
    let formulas = cues.iter().filter_map(|own| {
        if let Cue::Formula(fact) = &own.cue { Some(fact.clone()) } else { None }
    });
    let formulas: Vec<Fact> = formulas.collect();
    // The names of a type of query are its own, so its bounds need no condition.
    let is_of_query = !formulas.is_empty()
        && nouns.iter().any(|own| super::nouns::is_query(own))
        && formulas.iter().all(|own| own.conjuncts().len() > 1);
    if has(cues, &Cue::If) && !is_of_query {
        // Beside its conditions it must assert nothing.
        let asserts =
            |own: &Cue| matches!(own, Cue::Quality(_) | Cue::Formula(_) | Cue::Literal(_));
        return match obstacle(|own| {
            matches!(own, Cue::Promise | Cue::Restricts | Cue::Count(Term::Number(2..)))
        }) {
            None if has(cues, &Cue::Not)
                && !is_explained
                && (count(asserts) == 0
                    || find(cues, |own| matches!(own, Cue::Names(_))).is_some()) =>
            {
                Said::Obstacle(whole)
            }
            None if count(asserts) <= count(|own| *own == Cue::If) || is_explained => {
                Said::Legends(legends(cues))
            }
            other => other.unwrap_or(Said::Obstacle(whole)),
        };
    }
    if let Some(claim) = no_repeats(cues)
        .or_else(|| absence(cues))
        .or_else(|| same_lengths(cues))
        .or_else(|| about_graph(cues))
        .or_else(|| counted_literals(cues))
    {
        return Said::Claims(vec![claim]);
    }
    let is_doubtful = |own: &Cue| matches!(own, Cue::Restricts | Cue::Not | Cue::Hedge | Cue::Same);
    if count(|own| matches!(own, Cue::Quality(_))) > 0 {
        return match (obstacle(is_doubtful), claims(cues)) {
            (None, Err(_))
                if has(cues, &Cue::Explains)
                    && !is_promised
                    && formulas.is_empty()
                    && !is_definition(cues) =>
            {
                Said::Nothing
            }
            (None, Ok(claims)) if formulas.is_empty() => Said::Claims(claims),
            (Some(obstacle), _) => obstacle,
            (_, failed) => Said::Obstacle(failed.err().unwrap_or(whole)),
        };
    }
    if !formulas.is_empty() {
        // A few words may say whose bounds they are.
        let are_bounds =
            formulas.iter().all(|own| own.conjuncts().len() > 1) && !has(cues, &Cue::Explains);
        let has_words = nouns.len() > if are_bounds { 4 } else { 0 }
            || count(|own| matches!(own, Cue::Literal(_))) > 0;
        return match obstacle(is_doubtful) {
            None if !has_words => Said::Formulas(formulas),
            _ if is_explained && !is_promised => Said::Legends(legends(cues)),
            other => other.unwrap_or(Said::Obstacle(whole)),
        };
    }
    let is_legend = is_legend(cues, is_explained);
    let restricts = if is_legend {
        obstacle(|own| *own == Cue::Promise)
    } else {
        obstacle(|own| matches!(own, Cue::Promise | Cue::Restricts))
    };
    match (restricts, obstacle(is_doubtful)) {
        _ if count(|own| {
            own.is_content()
                || matches!(own, Cue::Literal(_) | Cue::Restricts | Cue::Not | Cue::Same)
        }) == 0 =>
        {
            Said::Nothing
        }
        (Some(obstacle), _) => obstacle,
        (None, doubtful)
            if is_legend && (is_explained || !has(cues, &Cue::Not) || doubtful.is_none()) =>
        {
            Said::Legends(legends(cues))
        }
        _ if is_explained => Said::Definition(subject(cues)),
        (_, Some(obstacle)) => obstacle,
        _ if is_reminder(cues) => Said::Nothing,
        // "The numbers are integers, separated by spaces."
        _ if count(|own| {
            matches!(own, Cue::Noun(noun) if !super::nouns::is_general(noun))
                || matches!(own, Cue::Literal(_))
        }) == 0 =>
        {
            Said::Nothing
        }
        _ => Said::Obstacle(whole),
    }
}

/// "The fruit with number i has taste a_i" leads up to a name, and says nothing of its value.
pub fn is_reminder(cues: &[Tagged]) -> bool {
    let is_element = |cue: &Cue| matches!(cue, Cue::Names(names) if matches!(&names[0], Term::Name(_, at) if at.contains(&Term::name("i"))));
    let before = cues.iter().take_while(|own| !is_element(&own.cue));
    before.filter(|own| matches!(own.cue, Cue::Noun(_))).count() >= 2
        && cues.iter().rfind(|own| own.cue.is_content()).is_some_and(|own| is_element(&own.cue))
        && find(cues, |own| matches!(own, Cue::Literal(_) | Cue::Quality(_))).is_none()
}

/// Whether it says what a name is, so that a quality in it may be that name's.
fn is_definition(cues: &[Tagged]) -> bool {
    let quality =
        cues.iter().position(|own| matches!(own.cue, Cue::Quality(_))).unwrap_or(cues.len());
    let is_of_other = has(&cues[..quality], &Cue::OfThis) || has(&cues[quality..], &Cue::OfThat);
    !is_of_other
        && matches!(find(cues, Cue::is_content), Some(Tagged { cue: Cue::Names(_), .. }))
        && find(&cues[..quality], |own| matches!(own, Cue::Noun(_))).is_none()
}

/// Whether it pairs literals with words, as "0 is empty, 1 a wall" does. One alone may be a claim.
fn is_legend(cues: &[Tagged], is_explained: bool) -> bool {
    let legends = legends(cues);
    let starts_with_literal =
        find(cues, |own| own.is_content() || matches!(own, Cue::Literal(_) | Cue::Mention(_)))
            .is_some_and(|own| matches!(own.cue, Cue::Literal(_)));
    let are_named = legends.iter().all(|own| !own.nouns.is_empty());
    !legends.is_empty() && (is_explained || are_named && (legends.len() > 1 || starts_with_literal))
}

fn legends(cues: &[Tagged]) -> Vec<Legend> {
    let of_part = |part: &[Tagged]| {
        let Subject { literals, nouns, .. } = subject(part);
        literals.into_iter().map(move |literal| Legend { literal, nouns: nouns.clone() })
    };
    cues.split(|own| own.cue == Cue::And).flat_map(of_part).collect()
}

pub fn subject(cues: &[Tagged]) -> Subject {
    let mut subject = Subject::default();
    for (place, Tagged { cue, span }) in cues.iter().enumerate() {
        match cue {
            Cue::And => subject.heads.extend(subject.nouns.last().cloned()),
            Cue::Noun(noun)
                if cues
                    .iter()
                    .any(|own| own.span == *span && matches!(own.cue, Cue::Measure(_))) =>
            {
                subject.nouns.push(noun.clone());
                subject.measure_nouns.push(noun.clone());
            }
            Cue::Mention(terms)
                if matches!(terms[..], [Term::Number(_)])
                    && matches!(&cues[place + 1..], [of, count, ..] if of.cue == Cue::OfThat && (count.cue == Cue::Measure(Measure::Count) || count.cue == Cue::Sort(Sort::Number))) =>
            {
                subject.literals.push(terms[0].to_string());
                subject.measure = Some(Measure::Count);
            }
            Cue::Names(names) | Cue::Mention(names) => subject.names.extend(
                names
                    .iter()
                    .filter(|own| !own.is_constant() || matches!(own, Term::Tuple(_)))
                    .cloned(),
            ),
            Cue::Noun(noun) => subject.nouns.push(noun.clone()),
            Cue::Literal(text) => subject.literals.push(text.clone()),
            // "The number of letters in the string" counts letters.
            Cue::Sort(sort) if subject.sort != Some(Sort::Letter) => subject.sort = Some(*sort),
            // "The sum of the lengths" is a sum.
            Cue::Measure(measure) if subject.measure != Some(Measure::Sum) => {
                subject.measure = Some(*measure)
            }
            Cue::Measure(measure) => subject.sums_counts |= *measure == Measure::Count,
            Cue::Every => subject.is_every = true,
            Cue::Cases(_) | Cue::InCase => subject.has_cases = true,
            _ => {}
        }
    }
    subject.heads.extend(subject.nouns.last().cloned());
    subject.heads.dedup();
    subject
}

fn claim(subject: Subject, fact: Fact) -> Claim {
    Claim {
        subject,
        qualities: vec![Quality { measure: None, fact, is_indirect: false }],
        ..Claim::default()
    }
}

/// "Twice or more" is how a repeat is spoken of, and no quality.
fn is_quality(cue: &Cue) -> bool {
    matches!(cue, Cue::Quality(fact) if *fact != Fact::at_most(Term::Number(2), it()))
}

/// "No negative number is given."
fn absence(cues: &[Tagged]) -> Option<Claim> {
    let subject = subject(cues);
    let is_plain = |own: &Cue| {
        matches!(
            own,
            Cue::Noun(_)
                | Cue::Sort(_)
                | Cue::Subject
                | Cue::Gives
                | Cue::Break
                | Cue::And
                | Cue::Every
        )
    };
    let mut telling = cues.iter().map(|own| &own.cue).filter(|own| !is_plain(own));
    let (Some(Cue::Quality(Fact::Compare(left, relation, right))), Some(Cue::Not), None) =
        (telling.next(), telling.next(), telling.next())
    else {
        return None;
    };
    let is_first =
        matches!(find(cues, |own| own.is_content() || is_quality(own))?.cue, Cue::Quality(_));
    let denied = match relation {
        Relation::Less => Fact::at_most(right.clone(), left.clone()),
        Relation::Equal => Fact::Compare(left.clone(), Relation::Unequal, right.clone()),
        _ => return None,
    };
    (is_first && subject.nouns.len() <= 1).then(|| claim(subject, denied))
}

/// "No two points coincide."
fn no_repeats(cues: &[Tagged]) -> Option<Claim> {
    let is_other = |own: &Cue| {
        is_quality(own)
            || matches!(own, Cue::Restricts | Cue::Formula(_) | Cue::Literal(_) | Cue::Hedge)
    };
    let denials = cues.iter().filter(|own| own.cue == Cue::Not).count();
    (has(cues, &Cue::Same) && denials == 1 && find(cues, is_other).is_none()).then(|| {
        // "Terms whose degree is the same" differ in their degree.
        let is_said_of = |pair: &[Tagged]| pair[0].cue == Cue::Subject && pair[1].cue == Cue::Same;
        let told = cues.windows(2).position(is_said_of).map_or(cues, |end| &cues[..end]);
        let subject = Subject { measure: None, ..subject(told) };
        Claim { is_of_rows: true, ..claim(subject, Fact::Distinct(vec![it()])) }
    })
}

/// "The lengths of s and t are the same."
fn same_lengths(cues: &[Tagged]) -> Option<Claim> {
    let subject = subject(cues);
    let is_equal = |own: &Cue| {
        *own == Cue::Same
            || matches!(own, Cue::Quality(fact) if matches!(fact.conjuncts()[..], [Fact::Sorted { relation: Relation::Equal, .. }]))
    };
    let says_more = |own: &Cue| {
        !is_equal(own)
            && matches!(
                own,
                Cue::Quality(_) | Cue::Not | Cue::Restricts | Cue::Formula(_) | Cue::Explains
            )
    };
    let is_said = subject.measure == Some(Measure::Length)
        && find(cues, is_equal).is_some()
        && find(cues, says_more).is_none();
    is_said.then(|| claim(Subject { measure: None, ..subject }, of_one_length()))
}

/// There is one graph, so what the clause calls its parts does not matter.
fn about_graph(cues: &[Tagged]) -> Option<Claim> {
    let nouns = subject(cues).nouns;
    let is_of_edges = nouns.iter().any(|own| super::nouns::is_edge(own));
    // "The weights of the edges are distinct" is about no edge.
    let forbids_repeats = |fact: &Fact| {
        *fact == Fact::at_most(it(), Term::Number(1))
            || *fact == Fact::Distinct(vec![it()]) && nouns.len() == 1
    };
    let of_graph = |own: &Tagged| match &own.cue {
        Cue::Quality(fact) if is_of_edges && forbids_repeats(fact) => {
            Some(Fact::Graph(GraphFact::NoRepeats))
        }
        Cue::Quality(fact) => Some(fact.clone()),
        _ => None,
    };
    let facts: Vec<Fact> = cues.iter().filter_map(of_graph).collect();
    let is_denied =
        find(cues, |own| matches!(own, Cue::Not | Cue::Restricts | Cue::Formula(_))).is_some();
    let are_of_graph = !facts.is_empty() && facts.iter().all(|own| !own.about_graph().is_empty());
    (are_of_graph && !is_denied).then(|| claim(Subject::default(), Fact::All(facts)))
}

/// "`S` and `G` come once each."
fn counted_literals(cues: &[Tagged]) -> Option<Claim> {
    let subject = subject(cues);
    let Cue::Count(count) = &cues.iter().rfind(|own| own.cue.is_content())?.cue else {
        return None;
    };
    let is_other = |own: &Cue| {
        matches!(own, Cue::Restricts | Cue::Not | Cue::Quality(_) | Cue::Formula(_) | Cue::Explains)
    };
    (!subject.literals.is_empty() && subject.nouns.is_empty() && find(cues, is_other).is_none())
        .then(|| {
            claim(
                Subject { measure: Some(Measure::Count), ..subject },
                Fact::equal(it(), count.clone()),
            )
        })
}

/// Subjects, each before its qualities. The error is a word that follows the qualities and may turn them.
fn claims(cues: &[Tagged]) -> Result<Vec<Claim>, Range<usize>> {
    let mut claims: Vec<Claim> = Vec::new();
    let mut rest = cues;
    while let Some(first) = rest.iter().position(|own| matches!(own.cue, Cue::Quality(_))) {
        let mut claim = Claim {
            subject: subject(&rest[..first]),
            is_explanation: has(cues, &Cue::Explains),
            ..Claim::default()
        };
        let mut measure = None;
        // "S is of length at most 5", "its absolute value is at most 5".
        if let [.., before, own, Tagged { cue: Cue::Subject, .. }] = &rest[..first]
            && let Cue::Measure(inner) = own.cue
            && before.cue != Cue::OfThat
            && !matches!(before.cue, Cue::Noun(_))
        {
            (measure, claim.subject.measure) = (Some(inner), None);
        }
        rest = &rest[first..];
        let mut is_joined = false;
        while let Some((Tagged { cue, span }, after)) = rest.split_first() {
            match cue {
                Cue::Quality(fact) => claim.qualities.push(Quality {
                    measure,
                    fact: fact.clone(),
                    is_indirect: false,
                }),
                Cue::Measure(own)
                    if after.iter().any(|next| matches!(next.cue, Cue::Quality(_))) =>
                {
                    measure = Some(*own)
                }
                // "at most 5 by absolute value".
                Cue::Measure(own) => {
                    claim.qualities.iter_mut().for_each(|quality| quality.measure = Some(*own))
                }
                Cue::Sort(sort) => {
                    (measure, claim.subject.sort) = (None, claim.subject.sort.or(Some(*sort)))
                }
                Cue::Cases(_) | Cue::InCase => claim.subject.has_cases = true,
                Cue::Noun(noun)
                    if super::nouns::is_general(noun) || claim.subject.nouns.contains(noun) => {}
                Cue::Names(_) | Cue::Mention(_) | Cue::Noun(_)
                    if is_joined
                        && after.iter().any(|next| matches!(next.cue, Cue::Quality(_))) =>
                {
                    break;
                }
                // "distinct numbers x".
                Cue::Names(names)
                    if claim.subject.names.is_empty() && claim.subject.nouns.is_empty() =>
                {
                    claim.subject.names.clone_from(names)
                }
                Cue::Names(_) | Cue::Mention(_) | Cue::Noun(_) | Cue::Literal(_) => {
                    return Err(span.clone());
                }
                Cue::Count(count) if *count != Term::Number(1) => return Err(span.clone()),
                _ => {}
            }
            is_joined = *cue == Cue::And || is_joined && !matches!(cue, Cue::Quality(_));
            rest = after;
        }
        claims.push(claim);
    }
    Ok(claims)
}
