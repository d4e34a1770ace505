//! Reads a description: the Input and Constraints sections of a statement, or a few lines in
//! their notation.
//!
//! The text becomes sections (`document`), its formats a layout (`layout`), and each sentence a
//! fact (`grammar`). The facts tell which names are strings (`kinds`), so that the layout can be
//! declared (`declare`), and then become rules (`rules`). A sentence that fails at any step adds
//! no rule at all, and is reported as unread.

mod complete;
mod declare;
mod document;
mod fold;
mod format;
mod grammar;
mod graph;
mod kinds;
mod layout;
mod lines;
mod lower;
mod names;
mod pasted;
mod remarks;
mod rules;
mod term;
mod token;

use boardwise::{Error, Result};

use super::generate::{Hints, Space, Traits};
use super::parse::{Lines, parse};
use super::shape::{Role, Sentence};
use super::{Description, Example, Input};
use declare::{Spacing, declare};
use document::{Document, only_explains_format};
use format::Formats;
use kinds::Sorts;
use layout::{Part, layout};
use names::Usage;
use term::Fact;
use token::{lex, regex};

const LARGEST_KIB: usize = 256;
const MOST_SENTENCES: usize = 300;
const MOST_RULES: usize = 500;

/// A sentence, and what it says if it could be parsed.
struct Parsed {
    sentence: Sentence,
    fact: Option<Fact>,
    /// Whether it is an aside, which may go unread without a word.
    is_optional: bool,
}

impl Parsed {
    fn is_about_graph(&self) -> bool {
        let mut is_about_graph = false;
        if let Some(fact) = &self.fact {
            fact.visit(&mut |part| is_about_graph |= matches!(part, Fact::Graph(_)));
        }
        is_about_graph
    }
}

pub fn read(text: &str) -> Result<Description> {
    if text.len() > LARGEST_KIB << 10 {
        return Err(Error::TooLarge(format!("a description is limited to {LARGEST_KIB} KiB")));
    }
    let mut document = Document::read(text);
    if document.prose.len() > MOST_SENTENCES {
        return Err(Error::TooLarge(format!(
            "a description is limited to {MOST_SENTENCES} constraints"
        )));
    }
    let has_lost_exponents = restore_exponents(&mut document);
    let usage = Usage::of(document.prose.iter().map(|own| own.sentence.text.as_str()));
    let (parts, formats) = layout(&document, &usage)?;
    let mut sentences = parse_sentences(&document, &formats);

    let (space, samples, mut unread) =
        fit(&document, &parts, &formats, &sentences).or_else(|error| {
            // The tree that a story speaks of need not be the one in the input.
            let count = sentences.len();
            sentences.retain(|own| !(own.is_optional && own.is_about_graph()));
            if sentences.len() < count {
                fit(&document, &parts, &formats, &sentences)
            } else {
                Err(error)
            }
        })?;

    require_cases(&document, &space)?;
    // A story's "permutation" is usually said again in the constraints, and is lost if it is not.
    let has_distinct = |traits: &Traits| {
        !traits.closers.is_empty() || traits.order.is_some_and(|order| order.is_strict)
    };
    if !space.traits.iter().any(has_distinct) && unread.is_empty() {
        unread.extend(remarks::distinct_in_story(&document).cloned());
    }

    let (words, numbers) = remarks::mentions(&document);
    Ok(Description {
        space,
        hints: Hints { samples, words, numbers },
        unread,
        tolerance: remarks::tolerance(&document),
        several_answers: remarks::several_answers(&document),
        time_limit: remarks::time_limit(text),
        memory_limit: remarks::memory_limit(text),
        has_lost_exponents,
        samples: document.samples,
    })
}

/// Without its repeated block, an input would say that there are T test cases and hold one.
fn require_cases(document: &Document, space: &Space) -> Result<()> {
    let of_cases = regex!(r"(?i)\b(over|across|among) (all )?(the )?(test ?)?cases\b");
    let mut sentences = document.prose.iter().map(|own| &own.sentence);
    let has_cases =
        space.shape.loops.iter().any(|own| own.role == Role::Block) || space.traits[0].is_counter;
    match sentences.find(|sentence| !has_cases && of_cases.is_match(&sentence.text)) {
        None => Ok(()),
        Some(sentence) => Err(Error::Invalid(format!(
            "line {}: this speaks of test cases, and the format has none; write 'Each case:' on a line \
             between their count and the format of one",
            sentence.line
        ))),
    }
}

fn restore_exponents(document: &mut Document) -> bool {
    let texts: Vec<&str> = document.prose.iter().map(|own| own.sentence.text.as_str()).collect();
    let Some(mended) = pasted::with_exponents(&texts) else { return false };
    document.prose.iter_mut().zip(mended).for_each(|(own, text)| own.sentence.text = text);
    true
}

fn parse_sentences(document: &Document, formats: &Formats) -> Vec<Parsed> {
    let restatement = regex!(r"(?i)^(that is|in other words|i\.e\.|formally|more formally),?\s*");
    let mut topic = Vec::new();
    let mut fact_of = |text: &str| {
        let lexemes = formats.names.split_words(lex(&restatement.replace(text, "")))?;
        grammar::is_within_limits(&lexemes)
            .then(|| grammar::sentence(&lexemes, &formats.names, &mut topic))?
    };

    let mut sentences: Vec<Parsed> = Vec::new();
    for own in &document.prose {
        let text = &own.sentence.text;
        let fact = fact_of(text);
        let is_about_output = remarks::tolerance_in(text).is_some()
            || remarks::time_limit(text).is_some()
            || remarks::memory_limit(text).is_some()
            || regex!(r"(?i)^(here, )?\W*\|\w+\|\W* (is|denotes|represents) the length of (the string )?\W*\w+\W*$").is_match(text);
        let explains = only_explains_format(own, |word| formats.names.has(word));
        // Of two ways to say one thing, either will do.
        if let Some(before) =
            sentences.last_mut().filter(|_| fact.is_some() && restatement.is_match(text))
        {
            before.is_optional = true;
        }
        sentences.push(Parsed {
            sentence: own.sentence.clone(),
            fact,
            is_optional: explains || is_about_output,
        });
    }
    for sentence in document.story.iter().take(MOST_SENTENCES) {
        let graph = remarks::graph_in_story(&sentence.text);
        if graph.is_some() || remarks::is_promise(&sentence.text) {
            let fact = fact_of(graph.as_deref().unwrap_or(&sentence.text));
            sentences.push(Parsed {
                sentence: sentence.clone(),
                fact,
                is_optional: graph.is_some(),
            });
        }
    }
    sentences
}

/// The first reading that the samples fit, with those samples and its unread sentences.
fn fit(
    document: &Document,
    parts: &[Part],
    formats: &Formats,
    sentences: &[Parsed],
) -> Result<(Space, Vec<Input>, Vec<Sentence>)> {
    let with = |spacing| {
        let (space, unread) = build(document, parts, formats, sentences, spacing)?;
        let fitted = |sample: &Example| {
            parse(&space.shape, &sample.input, Lines::AsDescribed)
                .map_err(|cause| sample.misfit(&cause))
        };
        let samples = document.samples.iter().map(fitted).collect::<Result<_>>()?;
        Ok((space, samples, unread))
    };
    with(Spacing::AsWritten).or_else(|error: Error| {
        let others =
            [Spacing::Never, Spacing::Always].into_iter().filter(|_| !document.samples.is_empty());
        others.map(with).find_map(Result::ok).ok_or(error)
    })
}

/// The inputs that the sentences allow, and those sentences that were not understood.
fn build(
    document: &Document,
    parts: &[Part],
    formats: &Formats,
    sentences: &[Parsed],
    spacing: Spacing,
) -> Result<(Space, Vec<Sentence>)> {
    let mut sorts = Sorts::new(sentences.iter().filter_map(|own| own.fact.as_ref()));
    sentences
        .iter()
        .filter(|own| own.fact.is_none())
        .for_each(|own| sorts.note_unread(&own.sentence.text));
    let mut declared = declare(parts, &sorts, &formats.glued, spacing)?;
    let is_directed = remarks::is_directed(document);

    // A graph's edges are known by their bounds, so those are read first.
    let (later, sooner): (Vec<&Parsed>, Vec<&Parsed>) =
        sentences.iter().partition(|own| own.is_about_graph());
    let mut unread = Vec::new();
    for own in sooner.into_iter().chain(later) {
        declared.shape.sentences.push(own.sentence.clone());
        match own.fact.as_ref().and_then(|fact| rules::rules(&mut declared, fact, is_directed)) {
            Some(rules) => rules.into_iter().for_each(|rule| declared.shape.add_rule(rule)),
            None if own.is_optional => {}
            None => unread.push(own.sentence.clone()),
        }
        complete::use_given_lengths(&mut declared.shape);
        if declared.shape.rules.len() > MOST_RULES {
            return Err(Error::TooLarge(format!(
                "a description is limited to {MOST_RULES} comparisons"
            )));
        }
    }
    unread.sort_by_key(|sentence| sentence.line);
    unread.dedup_by(|one, other| one.text == other.text);
    Ok((complete::complete(declared, &unread)?, unread))
}
