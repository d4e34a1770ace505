//! Texts become values: numbers, words, words among numbers, and any text around them all.

use std::collections::{BTreeMap, HashMap, HashSet};

use dashu_int::IBig;

use super::fault::Flaw;
use super::numbers;

/// More different words than this among numbers are mistakes, and not answers.
const MOST_MARKS: usize = 3;

/// Words alone count from 0. Among numbers, none of which may be negative, they count down from −1.
pub struct Vocabulary<'a> {
    pub frame: [&'a str; 2],
    places: HashMap<&'a str, usize>,
    has_numbers: bool,
}

impl<'a> Vocabulary<'a> {
    /// Unless the texts are `trusted`, a word among numbers must come twice so as not to be a slip.
    pub fn of(texts: impl Iterator<Item = &'a str> + Clone, is_trusted: bool) -> Self {
        let frame = frame(texts.clone());
        let texts = texts.map(|text| inside(text, frame));
        let has_numbers = texts.clone().any(numbers::is_numeral);
        let mut counts: Vec<usize> = Vec::new();
        let mut places = HashMap::new();
        let is_word =
            |text: &&str| !numbers::is_numeral(text) && (is_trusted || !numbers::is_failure(text));
        for word in texts.clone().filter(is_word) {
            let place = *places.entry(word).or_insert(counts.len());
            counts.resize(counts.len().max(place + 1), 0);
            counts[place] += 1;
        }
        let are_marks = counts.len() <= MOST_MARKS
            && (is_trusted || !counts.contains(&1))
            && !texts.clone().any(|text| numbers::is_numeral(text) && text.starts_with('-'));
        // A few fractions that come again and again are as good as words.
        let are_fractions = counts.len() > MOST_MARKS
            && 2 * counts.len() > texts.count()
            && places.keys().all(|word| numbers::is_number(word) && word.contains('/'));
        if has_numbers && !are_marks || are_fractions {
            places.clear();
        }
        Self { frame, places, has_numbers }
    }

    pub fn value(&self, text: &str) -> Result<IBig, Flaw> {
        let text = inside(text, self.frame);
        match self.places.get(text) {
            Some(&place) if self.has_numbers => Ok(-IBig::from(place + 1)),
            Some(&place) => Ok(place.into()),
            None => numbers::value(text),
        }
    }

    /// The words and the marks, of which one list is empty.
    pub fn listed(&self) -> (Vec<String>, Vec<String>) {
        let by_place: BTreeMap<usize, &str> =
            self.places.iter().map(|(&word, &place)| (place, word)).collect();
        let listed = by_place.into_values().map(String::from).collect();
        if self.has_numbers { (Vec::new(), listed) } else { (listed, Vec::new()) }
    }
}

fn inside<'a>(text: &'a str, [before, after]: [&str; 2]) -> &'a str {
    &text[before.len()..text.len() - after.len()]
}

/// What all the texts start and end with, if that leaves many different whole numbers between.
fn frame<'a>(mut texts: impl Iterator<Item = &'a str> + Clone) -> [&'a str; 2] {
    let all = texts.clone();
    let Some(first) = texts.next().filter(|first| !numbers::is_numeral(first)) else {
        return [""; 2];
    };
    let (mut before, mut after) = (first, first);
    for text in texts {
        while !text.starts_with(before) {
            before = &before[..before.char_indices().next_back().map_or(0, |(place, _)| place)];
        }
        while !text.ends_with(after) {
            after = &after[after.chars().next().map_or(0, char::len_utf8)..];
        }
    }
    let is_of_number = |own: char| own.is_ascii_digit() || own == '-';
    let frame = [before.trim_end_matches(is_of_number), after.trim_start_matches(is_of_number)];
    if all.clone().any(|text| text.len() <= frame[0].len() + frame[1].len()) {
        return [""; 2];
    }
    let is_whole = |text: &&str| text.parse::<IBig>().is_ok_and(|value| value.to_string() == *text);
    let numbers: HashSet<&str> = all.map(|text| inside(text, frame)).filter(is_whole).collect();
    if numbers.len() > MOST_MARKS { frame } else { [""; 2] }
}
