//! Reads a description into a [`Spec`]: a whole statement, or a few lines in its notation.
//!
//! Its formats become a layout (`notation`), and each other sentence gets a fate (`fates`), which
//! for a constraint comes with a fact (`english`, `math`). Where there is no format, the layout and
//! the constraints come from `prose`, for which `english` and `korean` have the words.

mod english;
mod fates;
mod header;
mod it;
mod korean;
mod math;
mod names;
mod notation;
mod parser;
mod prose;

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;

use crate::fault::{Fault, Limit};
use crate::spec::{Clause, Entry, Fate, Ledger, Part, Spec, Topic};
use crate::text::{Document, Place, Token, is_page, lex};
use english::{remarks, story};
use fates::Reader;
use names::{Names, Usage};
use prose::Prose;

const LARGEST_KIB: usize = 256;
/// A saved page has scripts and menus too.
const LARGEST_PAGE_KIB: usize = 8192;
const MOST_SENTENCES: usize = 300;
const MOST_HINTS: usize = 40;

pub fn read(text: &str) -> Result<Spec, Fault> {
    let largest = if is_page(text) { LARGEST_PAGE_KIB } else { LARGEST_KIB };
    if text.len() > largest << 10 {
        return Err(Fault::Past(Limit::Kibibytes(largest)));
    }
    let document = Document::read(&text.nfc().collect::<String>());
    if document.at(|_| true).map(|(_, own)| own.text.len()).sum::<usize>() > LARGEST_KIB << 10 {
        return Err(Fault::Past(Limit::Kibibytes(LARGEST_KIB)));
    }
    if document.at(may_constrain).count() > MOST_SENTENCES {
        return Err(Fault::Past(Limit::Sentences(MOST_SENTENCES)));
    }
    let mut words = document.at(|place| !matches!(place, Place::Sample | Place::Footer));
    if let Some((_, sentence)) = words.find(|(_, own)| story::is_interactive(&own.text)) {
        return Err(Fault::Interactive(sentence.clone()));
    }
    drop(words);

    let Layout { parts, names, glued, story_formats, settled, prose } = layout(&document)?;
    let joined = |is_wanted: fn(Place) -> bool| {
        document.at(is_wanted).map(|(_, own)| own.text.as_str()).collect::<Vec<_>>().join("\n")
    };
    let limits = header::limits(
        &joined(|place| place == Place::Limits),
        &joined(|place| place != Place::Sample),
    );
    let reading =
        Reader::new(&document, &names, &limits, &story_formats, &settled, prose.is_some())
            .read()?;
    let clauses: Vec<Clause> = match &prose {
        Some(prose) => prose
            .clauses
            .iter()
            .cloned()
            .chain(reading.clauses.iter().map(|own| prose.renamed(own)))
            .collect(),
        None => reading.clauses,
    };

    let mut mentions: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let mut strings = Vec::new();
    for (id, sentence) in document.at(|_| true).filter(|&(id, _)| {
        matches!(reading.fates[id], Fate::Unread(_)) || may_constrain(document.sentences[id].0)
    }) {
        for name in names.found_in(&sentence.text) {
            mentions.entry(name).or_default().push(id);
        }
        if matches!(reading.fates[id], Fate::Unread(_))
            && document.sentences[id].0.is_binding()
            && prose.is_none()
        {
            strings.extend(remarks::string_in(&sentence.text));
        }
    }
    let speaks_of_cases =
        document.at(Place::is_binding).find(|(_, own)| remarks::speaks_of_cases(&own.text));
    let speaks_of_cases = speaks_of_cases.map(|(id, _)| id).filter(|_| prose.is_none());
    let (quoted, numbers) = hints(&document);
    let entries = document.sentences.into_iter().zip(reading.fates);
    Ok(Spec {
        layout: parts,
        glued,
        strings,
        clauses,
        is_prose: prose.is_some(),
        guesses: prose.map(|own| own.guesses).unwrap_or_default(),
        mentions,
        speaks_of_cases,
        ledger: Ledger {
            entries: entries.map(|((_, sentence), fate)| Entry { sentence, fate }).collect(),
        },
        samples: document.samples,
        limits,
        answers: reading.answers,
        quoted,
        numbers,
    })
}

fn may_constrain(place: Place) -> bool {
    place.is_binding() || matches!(place, Place::Subtask(_))
}

/// The order of the values, and what was read on the way to it.
#[derive(Default)]
struct Layout {
    parts: Vec<Part>,
    names: Names,
    glued: BTreeSet<String>,
    /// The sentences of the story that gave a format.
    story_formats: Vec<usize>,
    /// The fates that are decided already.
    settled: BTreeMap<usize, Fate>,
    prose: Option<Prose>,
}

/// From the formats. Prose has none, or only lines that look like one.
fn layout(document: &Document) -> Result<Layout, Fault> {
    let in_prose = || {
        let mut prose = prose::read(document)?;
        let (parts, settled) =
            (std::mem::take(&mut prose.layout), std::mem::take(&mut prose.fates));
        Ok(Layout {
            parts,
            names: prose.names.clone(),
            settled,
            prose: Some(prose),
            ..Layout::default()
        })
    };
    let mut before_formats =
        document.sentences.iter().take_while(|(place, _)| *place != Place::Format);
    match before_formats.any(|(place, own)| {
        place.is_binding() && *place != Place::Constraints && prose::names_a_line(&own.text)
    }) {
        true => in_prose().or_else(|fault: Fault| {
            in_notation(document)
                .map_err(|other| if document.blocks.is_empty() { fault } else { other })
        }),
        false if document.blocks.is_empty() => in_prose(),
        false => in_notation(document),
    }
}

fn in_notation(document: &Document) -> Result<Layout, Fault> {
    let usage = Usage::of(document.at(may_constrain).map(|(_, own)| own.text.as_str()));
    let (mut parts, formats, story_formats) = notation::layout(document, &usage)?;
    let (mut names, mut settled) = (formats.names, BTreeMap::new());
    let ending = |(id, own): (usize, &crate::text::Sentence)| {
        Some((id, own.line, prose::ending(&own.text, &names)?))
    };
    if let Some((id, line, sentinel)) = document.at(Place::is_binding).find_map(ending) {
        notation::run_to_the_end(&mut parts, &mut names, &sentinel, line);
        settled.insert(id, Fate::Read(Topic::Format));
    }
    Ok(Layout { parts, names, glued: formats.glued, story_formats, settled, prose: None })
}

/// The words that the story quotes, and the numbers that it names.
fn hints(document: &Document) -> (Vec<String>, Vec<i128>) {
    let (mut words, mut numbers) = (Vec::new(), Vec::new());
    for lexeme in document.at(Place::is_story).flat_map(|(_, own)| lex(&own.text)) {
        match lexeme.token {
            Token::Quoted(text) if (2..30).contains(&text.len()) && words.len() < MOST_HINTS => {
                words.push(text);
            }
            Token::Number(digits) if numbers.len() < MOST_HINTS => {
                numbers.extend(digits.parse::<i64>().ok().map(i128::from))
            }
            _ => {}
        }
    }
    words.retain(|word| word != "Yes" && word != "No");
    (words, numbers)
}
