//! The values that a clause brings in, each with all that the clause says of it.

use std::ops::Range;

use super::cue::{Cue, Measure, Sort, Tagged, find};
use crate::spec::{Fact, Term};

/// One value, or several that are described together.
#[derive(Clone, Debug, Default)]
pub struct Phrase {
    pub sentence: usize,
    /// As written.
    pub names: Vec<Term>,
    pub count: Option<Term>,
    pub sort: Option<Sort>,
    /// What it is called, besides.
    pub nouns: Vec<String>,
    /// What a noun of it measures, as "the length of the string" does.
    pub measure: Option<Measure>,
    pub counts_cases: bool,
    /// Whether it is said to come in the order of the things that it is of.
    pub is_in_order: bool,
    pub qualities: Vec<Quality>,
    /// Words that may restrict it, each with whether they are about what it is of.
    pub obstacles: Vec<(Range<usize>, bool)>,
}

#[derive(Clone, Debug)]
pub struct Quality {
    pub measure: Option<Measure>,
    /// About `it`.
    pub fact: Fact,
    /// Whether it is said of what the value is of. Of "the number of distinct colours" it says
    /// nothing, and of "the colours of distinct cars" perhaps something.
    pub is_indirect: bool,
}

/// `is_new` says whether a name may be brought in here.
pub fn phrases(sentence: usize, cues: &[Tagged], is_new: &dyn Fn(&Term) -> bool) -> Vec<Phrase> {
    let reader = Reader { sentence, is_new };
    let start = cues.iter().position(|own| own.cue.is_content()).unwrap_or(cues.len());
    let explains = |own: &Tagged| matches!(own.cue, Cue::Gloss | Cue::Explains);
    let gloss = cues[start..].iter().position(explains).map_or(cues.len(), |at| start + at);
    let (head, gloss) = cues.split_at(gloss);
    let subject_end = head.iter().rposition(|own| own.cue == Cue::Subject).unwrap_or(head.len());
    let (subject, tail) = head.split_at(subject_end);

    let mut phrases = reader.listed(subject);
    let named_later = reader.listed(tail);
    if named_later.iter().any(Phrase::is_named) && !phrases.last().is_some_and(Phrase::is_named) {
        let nouns: Vec<String> =
            phrases.extract_if(.., |own| !own.is_named()).flat_map(|own| own.nouns).collect();
        phrases.extend(
            named_later
                .into_iter()
                .map(|own| Phrase { nouns: [&nouns[..], &own.nouns].concat(), ..own }),
        );
    } else {
        say_of_all(&mut phrases, &reader.one(tail));
    }
    reader.explain(&mut phrases, gloss);
    // "a_1, ..., a_n, where a_i" names one list.
    let mut named: Vec<Term> = Vec::new();
    phrases.retain_mut(|phrase| {
        let was_named = phrase.is_named();
        phrase.names.retain(|name| {
            let is_new = !named.iter().any(|old| is_same_name(old, name));
            named.push(name.clone());
            is_new
        });
        phrase.is_named()
            || !was_named
            || !phrase.qualities.is_empty()
            || !phrase.obstacles.is_empty()
    });
    for phrase in &mut phrases {
        let is_of_names = phrase.count == Some(Term::Number(phrase.names.len() as i128));
        phrase.count.take_if(|_| is_of_names);
    }
    phrases
}

pub fn is_same_name(one: &Term, other: &Term) -> bool {
    one == other || one.head() == other.head() && (one.has_run() || other.has_run())
}

impl Phrase {
    pub fn is_named(&self) -> bool {
        !self.names.is_empty()
    }

    fn is_blank(&self) -> bool {
        !self.is_named()
            && self.count.is_none()
            && self.sort.is_none()
            && self.nouns.is_empty()
            && self.qualities.is_empty()
            && self.obstacles.is_empty()
    }
}

/// What is said after the subject, as in "A and B are given as natural numbers".
fn say_of_all(phrases: &mut Vec<Phrase>, said: &Phrase) {
    if phrases.is_empty() && !said.is_blank() {
        return phrases.push(said.clone());
    }
    let is_alone = phrases.len() == 1;
    for phrase in phrases {
        phrase
            .qualities
            .extend(said.qualities.iter().map(|own| Quality { is_indirect: false, ..own.clone() }));
        phrase.obstacles.extend(said.obstacles.iter().map(|(span, _)| (span.clone(), false)));
        phrase.sort = said.sort.filter(|_| is_alone).or(phrase.sort);
        phrase.count = said.count.clone().filter(|_| is_alone).or(phrase.count.take());
    }
}

/// Whether it is a name of the input, and no index.
fn is_value(term: &Term) -> bool {
    term.head().is_some_and(|name| !["i", "j"].contains(&name) && !name.starts_with('#'))
}

/// The names in a fact, in order and once each.
pub fn names_in(fact: &Fact) -> Vec<Term> {
    let mut names: Vec<Term> = Vec::new();
    Term::Holds(fact.clone().into()).map(&mut |part| {
        if matches!(part, Term::Name(..)) && is_value(&part) && !names.contains(&part) {
            names.push(part.clone());
        }
        part
    });
    names
}

pub fn flattened(names: &[Term]) -> Vec<Term> {
    let parts = |term: &Term| match term {
        Term::Tuple(parts) => flattened(parts),
        _ => vec![term.clone()],
    };
    names.iter().flat_map(parts).collect()
}

struct Reader<'a> {
    sentence: usize,
    is_new: &'a dyn Fn(&Term) -> bool,
}

impl Reader<'_> {
    fn listed(&self, cues: &[Tagged]) -> Vec<Phrase> {
        let mut phrases: Vec<Phrase> = Vec::new();
        for mut phrase in cues.split(|own| own.cue == Cue::And).map(|part| self.one(part)) {
            // "a word s, its length is at most 9", "x and y, all coordinates are integers".
            let is_remark = |own: &Quality| {
                own.measure == Some(Measure::Length)
                    || matches!(own.fact.conjuncts()[..], [Fact::Integer(_)])
            };
            let is_about_last = !phrase.is_named()
                && !phrase.qualities.is_empty()
                && phrase.qualities.iter().all(is_remark)
                && phrases.last().is_some_and(Phrase::is_named);
            let is_bare = (phrase.nouns.is_empty() || is_about_last) && phrase.count.is_none();
            match phrases.last_mut() {
                _ if phrase.is_blank() => {}
                // "three integers, a, b and c", or "a string s, consisting of digits".
                Some(last) if is_bare && (phrase.sort.is_none() || !phrase.is_named()) => {
                    last.names.append(&mut phrase.names);
                    last.qualities.append(&mut phrase.qualities);
                    last.obstacles.append(&mut phrase.obstacles);
                }
                // "a string s, consisting of n letters".
                Some(last)
                    if last.sort == Some(Sort::Text)
                        && phrase.sort == Some(Sort::Letter)
                        && !phrase.is_named() =>
                {
                    last.count = phrase.count;
                    last.qualities.append(&mut phrase.qualities);
                    last.obstacles.append(&mut phrase.obstacles);
                }
                // "100 or less, and at least 1, an integer N".
                Some(last)
                    if !last.is_named()
                        && last.nouns.is_empty()
                        && last.sort.is_none()
                        && last.count.is_none() =>
                {
                    phrase.qualities.append(&mut last.qualities);
                    phrase.obstacles.append(&mut last.obstacles);
                    *last = phrase;
                }
                _ => phrases.push(phrase),
            }
        }
        phrases
    }

    fn new_names(&self, names: &[Term]) -> Vec<Term> {
        flattened(names).into_iter().filter(self.is_new).collect()
    }

    /// The new names of a formula, or of those in brackets.
    fn bounded_names(&self, cue: &Cue) -> Vec<Term> {
        match cue {
            Cue::Formula(fact) => self.new_names(&names_in(fact)),
            Cue::Aside(inside) => {
                inside.iter().flat_map(|own| self.bounded_names(&own.cue)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn one(&self, cues: &[Tagged]) -> Phrase {
        let mut phrase = Phrase { sentence: self.sentence, ..Phrase::default() };
        let described = cues.iter().rposition(|own| own.cue == Cue::OfThat).unwrap_or(0);
        // So is all up to the last subject of a relative clause, which a noun follows.
        let last_noun = cues.iter().rposition(|own| matches!(own.cue, Cue::Noun(_))).unwrap_or(0);
        let is_relative = |(place, own): (usize, &Tagged)| {
            matches!(own.cue, Cue::Subject | Cue::If)
                && place > 0
                && !matches!(
                    cues[..place],
                    [.., Tagged { cue: Cue::Measure(Measure::Length | Measure::Size), .. }, _]
                )
        };
        let described = cues[..last_noun]
            .iter()
            .enumerate()
            .rposition(is_relative)
            .map_or(described, |at| at.max(described));
        let (mut measure, mut is_of_this) = (None, false);
        for (place, Tagged { cue, span }) in cues.iter().enumerate() {
            let is_indirect = place < described || is_of_this;
            match cue {
                // "Fruit number i" brings in no i.
                Cue::Names(names)
                    if matches!(&names[..], [only] if !is_value(only) && only.head().is_some())
                        && !phrase
                            .nouns
                            .last()
                            .is_some_and(|own| super::nouns::is_integer(own)) => {}
                Cue::Names(names) if !self.new_names(names).is_empty() => {
                    phrase.names = self.new_names(names);
                    is_of_this = false;
                }
                Cue::Formula(_) | Cue::Aside(_) if !phrase.is_named() => {
                    // In "a string of length L (1 <= L <= 9)", L is not the string.
                    let is_used = |name: &Term| {
                        cues.iter().any(|own| match &own.cue {
                            Cue::Count(count) => count.contains(|part| part == name),
                            Cue::Quality(fact) => fact.contains(|part| part == name),
                            _ => false,
                        })
                    };
                    phrase.names =
                        self.bounded_names(cue).into_iter().filter(|name| !is_used(name)).collect();
                }
                Cue::Count(count) if *count != Term::Number(1) => {
                    phrase.count = Some(count.clone())
                }
                Cue::Sort(sort) if !is_indirect => {
                    phrase.sort = Some(*sort)
                        .filter(|_| phrase.sort != Some(Sort::Text) || *sort != Sort::Letter)
                        .or(phrase.sort);
                    measure = None;
                }
                Cue::Noun(noun) => phrase.nouns.push(noun.clone()),
                Cue::Mention(names) => {
                    phrase.nouns.extend(names.iter().filter_map(Term::bare_name).map(String::from))
                }
                Cue::Cases(_) => phrase.counts_cases = true,
                // "at most 100 in absolute value".
                Cue::Measure(Measure::Size)
                    if matches!(
                        cues[..place].last(),
                        Some(Tagged { cue: Cue::Quality(_), .. })
                    ) && place + 1 == cues.len() =>
                {
                    phrase.qualities.last_mut().expect("it has just been added").measure =
                        Some(Measure::Size)
                }
                Cue::Measure(own) => {
                    phrase.measure = Some(*own);
                    let is_bounded = |next: &Tagged| matches!(next.cue, Cue::Quality(_));
                    let next = cues[place + 1..]
                        .iter()
                        .find(|own| !matches!(own.cue, Cue::Subject | Cue::Noun(_)));
                    measure = Some(*own).filter(|_| next.is_some_and(is_bounded));
                }
                Cue::Quality(fact) => {
                    phrase.qualities.push(Quality { measure, fact: fact.clone(), is_indirect })
                }
                Cue::OfThis => is_of_this = true,
                Cue::Restricts | Cue::Same => phrase.obstacles.push((span.clone(), is_indirect)),
                Cue::Hedge | Cue::Literal(_) if !is_indirect => {
                    phrase.obstacles.push((span.clone(), false))
                }
                Cue::If if !cues[..place].iter().any(|own| own.cue.is_content()) => {
                    phrase.obstacles.push((span.clone(), false))
                }
                Cue::Promise | Cue::Not => phrase.obstacles.push((span.clone(), false)),
                _ => {}
            }
        }
        // What a noun measures is the value itself, once a name or the end of the phrase follows.
        if phrase.qualities.iter().any(|own| own.measure == phrase.measure) {
            phrase.measure = None;
        }
        phrase
    }

    /// Gives the phrases the nouns of the words that explain them, and takes any name that only those have.
    fn explain(&self, phrases: &mut Vec<Phrase>, gloss: &[Tagged]) {
        for (place, own) in gloss.iter().enumerate() {
            let Cue::Names(names) = &own.cue else { continue };
            let is_named = |name: &Term| {
                phrases.iter().flat_map(|own| &own.names).any(|old| old.head() == name.head())
            };
            let names: Vec<Term> = self
                .new_names(names)
                .into_iter()
                .filter(|own| is_value(own) && !is_named(own))
                .collect();
            let bounded =
                gloss[place + 1..].iter().take_while(|own| matches!(own.cue, Cue::Aside(_)));
            let bounded: Vec<Term> = bounded.flat_map(|own| self.bounded_names(&own.cue)).collect();
            let is_given = names
                .iter()
                .any(|name| name.has_run() || bounded.iter().any(|own| own.head() == name.head()));
            match phrases.last_mut().filter(|_| is_given) {
                Some(last) if !last.is_named() => last.names = names,
                Some(_) => {
                    phrases.push(Phrase { sentence: self.sentence, names, ..Phrase::default() })
                }
                None => {}
            }
        }
        let said = self.one(gloss);
        let parts: Vec<&[Tagged]> = gloss
            .split(|own| own.cue == Cue::And)
            .filter(|part| find(part, Cue::is_content).is_some())
            .collect();
        if let [only] = &phrases[..]
            && only.names.len() == parts.len()
            && parts.len() > 1
            && only.qualities.len() < 2
            && only.names.iter().all(|own| !own.has_run())
            && !only
                .qualities
                .iter()
                .any(|own| matches!(own.fact.conjuncts()[..], [Fact::Distinct(_)]))
        {
            let only = only.clone();
            let apart = |name: &Term| Phrase {
                names: vec![name.clone()],
                count: only.count.clone().filter(|own| !own.is_constant()),
                ..only.clone()
            };
            *phrases = only.names.iter().map(apart).collect();
        }
        let first = find(gloss, |own| own.is_content() || matches!(own, Cue::Quality(_)));
        let is_apposition = first.is_some_and(|own| matches!(own.cue, Cue::Count(_)));
        let is_in_step = parts.len() == phrases.len();
        let is_strong = |span: &Range<usize>| {
            gloss
                .iter()
                .any(|own| own.span == *span && matches!(own.cue, Cue::Promise | Cue::Restricts))
        };
        for (place, phrase) in phrases.iter_mut().enumerate() {
            let own = if is_in_step { &self.one(parts[place]) } else { &said };
            phrase.nouns.extend(own.nouns.iter().cloned());
            phrase.counts_cases |= own.counts_cases;
            phrase.measure = phrase.measure.or(own.measure);
            // "n, an even number" is said of n, and "n, the even side" need not be.
            phrase.qualities.extend(own.qualities.iter().map(|own| Quality {
                is_indirect: own.is_indirect || !is_apposition,
                ..own.clone()
            }));
            phrase.obstacles.extend(
                own.obstacles.iter().filter(|(span, _)| is_strong(span)).map(
                    |(span, is_indirect)| (span.clone(), *is_indirect || own.measure.is_some()),
                ),
            );
        }
    }
}
