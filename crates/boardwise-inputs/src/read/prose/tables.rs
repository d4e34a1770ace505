//! Words that the story lists in a table, which may be all that a value can be.

use std::collections::BTreeSet;

use crate::text::{Document, Place};

/// Fewer than this are examples.
const LEAST_WORDS: usize = 4;

/// The words of the story's tables.
pub struct Tables<'a>(BTreeSet<&'a str>);

impl<'a> Tables<'a> {
    /// However a table was copied, its rows are no sentences.
    pub fn of(document: &'a Document) -> Self {
        let story = document.at(|place| place == Place::Story).map(|(_, own)| own.text.as_str());
        let rows = story.filter(|text| !text.ends_with(['.', '!', '?', ':']));
        Self(rows.flat_map(|row| row.split([' ', '\t', '|', '`'])).collect())
    }

    /// Those that look like the samples' words, if every one of those is listed.
    pub fn like<'b>(&self, seen: impl Iterator<Item = &'b str> + Clone) -> Option<Vec<&'a str>> {
        let classes: BTreeSet<char> = seen.clone().flat_map(str::chars).map(class).collect();
        let is_alike = |word: &&str| {
            word.contains(|own: char| own.is_ascii_alphabetic())
                && word.chars().all(|own| classes.contains(&class(own)))
        };
        let alike: Vec<&str> = self.0.iter().copied().filter(is_alike).collect();
        let has_all = seen.into_iter().all(|word| alike.contains(&word));
        (has_all && alike.len() >= LEAST_WORDS).then_some(alike)
    }
}

fn class(letter: char) -> char {
    match letter {
        'a'..='z' => 'a',
        'A'..='Z' => 'A',
        '0'..='9' => '0',
        _ => letter,
    }
}
