//! A piece of a description, with its place.

use std::ops::Range;

use super::markup::without_markup;
use super::token::is_hangul;

/// A sentence, a title or a line of a format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// From 1.
    pub line: usize,
    /// Without markup.
    pub text: String,
}

/// Some words of a sentence, for a message to underline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// The whole of it.
    pub sentence: Sentence,
    /// The bytes of its text that are meant.
    pub span: Range<usize>,
}

impl Sentence {
    pub(crate) fn part(&self, span: Range<usize>) -> Passage {
        Passage { sentence: self.clone(), span }
    }

    pub(crate) fn whole(&self) -> Passage {
        self.part(0..self.text.len())
    }
}

/// The sentences of a line, without markup.
pub fn sentences(line: &str) -> Vec<String> {
    let line = without_markup(line);
    let is_korean = line.contains(is_hangul);
    let mut sentences = Vec::new();
    let (mut start, mut marks) = (0, [false; 2]);
    for (at, character) in line.char_indices() {
        marks = [marks[0] ^ (character == '$'), marks[1] ^ (character == '`')];
        if character != '.' || at < start || marks.contains(&true) {
            continue;
        }
        let (before, after) = (&line[start..at], &line[at + 1..]);
        let end = if is_korean { korean_end(before, after) } else { english_end(before, after) };
        if let Some((taken, skipped)) = end {
            sentences.push(line[start..at + 1 + taken].trim().to_owned());
            start = at + 1 + taken + skipped;
        }
    }
    sentences.push(line[start..].trim().to_owned());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}

/// If a full stop ends a sentence: how many bytes after it belong to that, and how many to none.
fn english_end(before: &str, after: &str) -> Option<(usize, usize)> {
    if before.ends_with(|last: char| last.is_whitespace() || last == '.')
        || regex!(r"\b(i\.e|Mrs?|Dr)$").is_match(before)
    {
        return None;
    }
    // The second form is how some converters leave the first item of a nested list.
    let next = regex!(r"^(\s+)(?:[A-Z$`]|[a-z](?:_|-th))|^(-\s+-\s+)\S").captures(after)?;
    Some((0, next.get(1).or(next.get(2))?.len()))
}

/// Korean puts the bounds of a sentence in brackets after its full stop.
fn korean_end(before: &str, after: &str) -> Option<(usize, usize)> {
    const LONGEST_ASIDE: usize = 500;
    let last = before.trim_end_matches('$').chars().next_back()?;
    if !(is_hangul(last) || last == ')') || after.starts_with(['.', ')']) {
        return None;
    }
    let mut taken = 0;
    while let Some(opening) = regex!(r"^\s*\$?\s*\(").find(&after[taken..]) {
        let inside = &after[taken + opening.end()..];
        let mut depth = 1;
        let closes = |&(_, own): &(usize, char)| {
            depth += i32::from(own == '(') - i32::from(own == ')');
            depth == 0
        };
        let Some((close, _)) = inside.char_indices().take(LONGEST_ASIDE).find(closes) else {
            break;
        };
        let rest = &inside[close + 1..];
        let rest =
            if opening.as_str().contains('$') { rest.trim_start_matches([' ', '$']) } else { rest };
        // "(1, 1)과 ..." begins the next sentence.
        if regex!(r"^\(?[\w ]+,[\w ]+$").is_match(&inside[..close]) {
            break;
        }
        taken = after.len() - rest.len();
    }
    Some((taken, regex!(r"^\s*\.").find(&after[taken..]).map_or(0, |stop| stop.end())))
}
