//! What a statement says besides its format and constraints.

use std::time::Duration;

use super::document::Document;
use super::token::{Token, lex, regex};
use crate::inputs::shape::Sentence;

const MOST_HINTS: usize = 40;

/// The error that an answer may have, from "an absolute or relative error of at most 10^{-6}".
pub fn tolerance(document: &Document) -> Option<f64> {
    let mut sentences = document
        .output
        .iter()
        .chain(&document.story)
        .chain(document.prose.iter().map(|own| &own.sentence));
    sentences.find_map(|sentence| tolerance_in(&sentence.text))
}

pub fn tolerance_in(text: &str) -> Option<f64> {
    if !regex!(r"(?i)\berrors?\b|(absolute|relative) difference|오차").is_match(text) {
        return None;
    }
    let text = text.replace("⁻", "^-");
    if let Some(power) = regex!(r"(?:10\s*\^?\s*[{(]?\s*|1[eE])[-−]\s*(\d{1,2})").captures(&text)
    {
        return format!("1e-{}", &power[1]).parse().ok();
    }
    regex!(r"\b0\.0+\d+").find(&text)?.as_str().parse().ok()
}

/// The sentence that allows more than one answer.
pub fn several_answers(document: &Document) -> Option<Sentence> {
    let allows = regex!(
        r"(?ix)
        \b(print|output|printing|outputting|accept|choose)\s+(out\s+)?(any|whichever|either\s+of|one\s+(such|of\s+them|possible|example|way|solution|valid))
        | \bany\s+(one\s+)?(of\s+them|such\s+\w+|valid\s+\w+|solution|answer|one)\b.*\b(accept|correct|print|output|fine|do)
        | \b(multiple|several|many|more\s+than\s+one)\s+(\w+\s+){0,2}(solutions?|answers?|outputs?)\b
        | \bin\s+any\s+(order|case)\b
        | \b(construct|find|show|present)\s+(one|any)\s+(such|of|way|\w+\s+that)
        | 아무거나 | 여러\s*(개|가지).*(하나|아무)"
    );
    let sentences = document.output.iter().chain(document.prose.iter().map(|own| &own.sentence));
    // In the story, "any order" is as likely to be about the moves as about the output.
    let in_story = document
        .story
        .iter()
        .filter(|own| regex!(r"(?i)print|output|accept|construct|출력").is_match(&own.text));
    sentences.chain(in_story).find(|sentence| allows.is_match(&sentence.text)).cloned()
}

pub fn time_limit(text: &str) -> Option<Duration> {
    let found =
        regex!(r"(?i)time limit(?: per test)?\s*:?\s*(\d{1,3}(?:\.\d+)?) ?s").captures(text)?;
    Duration::try_from_secs_f64(found[1].parse().ok()?).ok().filter(|time| !time.is_zero())
}

pub fn memory_limit(text: &str) -> Option<u64> {
    let found = regex!(r"(?i)memory limit(?: per test)?\s*:?\s*([1-9]\d{1,4}) ?(mi?b|megabytes)")
        .captures(text)?;
    Some(found[1].parse::<u64>().ok()? << 20)
}

pub fn is_directed(document: &Document) -> bool {
    let mut sentences = document.story.iter().chain(document.prose.iter().map(|own| &own.sentence));
    sentences
        .any(|sentence| regex!(r"(?i)\bdirected\b|\bone-way\b|\bDAG\b").is_match(&sentence.text))
}

/// What a story promises about the input, to be read like any constraint.
pub fn is_promise(text: &str) -> bool {
    regex!(r"(?i)\bguaranteed\b|\byou (may|can) assume\b|보장").is_match(text)
}

/// What "You are given a simple undirected graph ..." says of the graph, as a constraint.
pub fn graph_in_story(text: &str) -> Option<String> {
    let kind = regex!(
        r"(?i)\b(?:given|have|there is|given is) an? ((?:(?:simple|connected|undirected|directed|weighted|and),? )*(?:tree|graph)) with "
    );
    let kind = kind.captures(text)?[1].to_owned();
    regex!("simple|connected|tree").is_match(&kind).then(|| format!("The graph is a {kind}."))
}

/// A sentence such as "You are given a permutation P", or "... N distinct integers".
pub fn distinct_in_story(document: &Document) -> Option<&Sentence> {
    let gives = regex!(
        r"(?i)^(you are given|given (is|are)|you have) (an?|two|\W*\w\W*) (permutations?|(pairwise )?distinct)\b"
    );
    document.story.iter().find(|sentence| gives.is_match(&sentence.text))
}

/// The words that the story quotes, and the numbers that it names.
pub fn mentions(document: &Document) -> (Vec<Vec<i128>>, Vec<i128>) {
    let (mut words, mut numbers) = (Vec::new(), Vec::new());
    for lexeme in document.story.iter().flat_map(|sentence| lex(&sentence.text)) {
        match lexeme.token {
            Token::Quoted(text) if (2..30).contains(&text.len()) && words.len() < MOST_HINTS => {
                words.push(text.chars().map(|letter| letter as i128).collect());
            }
            Token::Number(digits) if numbers.len() < MOST_HINTS => {
                numbers.extend(digits.parse::<i64>().ok().map(i128::from))
            }
            _ => {}
        }
    }
    words.retain(|word: &Vec<i128>| {
        !["Yes", "No"]
            .iter()
            .any(|answer| answer.chars().map(|own| own as i128).eq(word.iter().copied()))
    });
    (words, numbers)
}
