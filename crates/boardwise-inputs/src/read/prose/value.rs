//! A value of the input, with what the samples show of it, and how a quality is said of it.

use std::rc::Rc;

use super::cue::{Measure, Sort};
use super::phrase::Phrase;
use super::plan::{INDICES, Known, Width};
use crate::read::it::{about, it, no_leading_zero};
use crate::shape::Relation;
use crate::spec::{Fact, Over, Term};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Integer,
    Decimal { places: u32, is_padded: bool },
    Letter,
    Text,
}

#[derive(Clone)]
pub struct Value {
    /// With its labels, and without indices.
    pub name: Term,
    pub written: Option<Term>,
    pub phrase: Rc<Phrase>,
    /// Those of its line, and of what counts it.
    pub further_nouns: Vec<String>,
    pub row: usize,
    pub times: Option<Term>,
    pub width: Width,
    pub is_in_case: bool,
    /// Whether only some types of query have it.
    pub is_in_query: bool,
    pub kind: Kind,
    /// Each word that the samples have for it, with the numbers before that.
    pub seen: Vec<(String, Known)>,
}

/// What the words of the samples are.
pub fn kind_of<'a>(words: impl Iterator<Item = &'a str> + Clone, sort: Option<Sort>) -> Kind {
    let is_whole = |word: &str| word.parse::<i128>().is_ok_and(|value| value.to_string() == word);
    let places = |word: &str| match word.split_once('.') {
        Some((whole, part))
            if regex!(r"^-?\d+$").is_match(whole) && regex!(r"^\d{1,18}$").is_match(part) =>
        {
            Some(part.len() as u32)
        }
        _ => is_whole(word).then_some(0),
    };
    let all_places: Option<Vec<u32>> = words.clone().map(places).collect();
    match (all_places.as_deref(), sort) {
        (_, Some(Sort::Text)) => Kind::Text,
        (Some([]), Some(Sort::Letter)) => Kind::Letter,
        (Some(all), _) => match all.iter().max() {
            Some(&places @ 1..) => {
                Kind::Decimal { places, is_padded: all.iter().all(|&own| own == places) }
            }
            _ => Kind::Integer,
        },
        (None, _) if words.into_iter().all(|word| word.chars().count() == 1) => Kind::Letter,
        (None, _) => Kind::Text,
    }
}

/// The letters of a fact that lists them, or the words.
pub fn alphabet(fact: &Fact) -> Option<&[Term]> {
    match fact {
        Fact::Every(Over::Letters, inner) => alphabet(inner),
        Fact::Among(subject, options)
            if *subject == it() && options.iter().all(|own| own.is_constant())
                || *subject == it().letters() =>
        {
            Some(options)
        }
        _ => None,
    }
}

impl Value {
    pub fn is_list(&self) -> bool {
        matches!(self.width, Width::Spaced(..) | Width::Rest(_))
    }

    /// How many indices it has.
    pub fn dimensions(&self) -> usize {
        if self.is_in_query {
            0
        } else {
            usize::from(self.times.is_some()) + usize::from(self.is_list())
        }
    }

    pub fn is_glued(&self) -> bool {
        matches!(self.width, Width::Glued(_))
    }

    pub fn is_grid(&self) -> bool {
        self.dimensions() + usize::from(self.is_glued()) == 2
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Integer | Kind::Decimal { .. })
    }

    /// With these subscripts after its labels.
    pub fn at(&self, subscripts: impl IntoIterator<Item = Term>) -> Term {
        let Term::Name(name, labels) = &self.name else { unreachable!("a slot has a name") };
        Term::Name(name.clone(), labels.iter().cloned().chain(subscripts).collect())
    }

    /// Any one number or word of it.
    pub fn element(&self) -> Term {
        self.at(INDICES[..self.dimensions()].iter().map(|index| Term::name(index)))
    }

    /// Any one number or letter of it.
    pub fn cell(&self) -> Term {
        if self.kind == Kind::Text { self.element().letters() } else { self.element() }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.seen.iter().map(|(word, _)| word.as_str())
    }

    /// The numbers or letters that the samples have, with repeats.
    pub fn cells(&self) -> Vec<String> {
        match self.kind {
            Kind::Text => self.words().flat_map(str::chars).map(String::from).collect(),
            _ => self.words().map(String::from).collect(),
        }
    }

    /// That each cell is one of these.
    pub fn among(&self, options: Vec<Term>) -> Fact {
        let number = |own: Term| {
            own.to_string().parse().ok().filter(|_| self.is_number()).map_or(own, Term::Number)
        };
        let fact = Fact::Among(self.cell(), options.into_iter().map(number).collect());
        if self.kind == Kind::Text { fact.for_all(Over::Letters) } else { fact }
    }

    /// One conjunct of a quality, said of this. `is_by_row` keeps the rows of a matrix apart.
    pub fn with(&self, fact: &Fact, measure: Option<Measure>, is_by_row: bool) -> Fact {
        let is_word = |own: &Term| own.to_string().chars().count() > 1;
        let letters = alphabet(fact).filter(|own| !own.iter().any(is_word));
        let is_of_string = fact.contains(|part| matches!(part, Term::Letter(..) | Term::Length(_)));
        match fact {
            Fact::Integer(_) | Fact::Text(_) => Fact::TRUE,
            _ if self.is_number() && *fact == no_leading_zero() => Fact::TRUE,
            // "Each cell is one letter."
            Fact::Compare(Term::Length(_), Relation::Equal, Term::Number(1))
                if self.kind == Kind::Letter
                    || self.is_glued()
                    || self.times.is_some() && self.words().all(|own| own.len() > 1) =>
            {
                Fact::TRUE
            }
            Fact::Sorted { list: Term::Length(_), .. } => about(fact, &self.element()),
            Fact::Distinct(_) | Fact::Sorted { .. } | Fact::Permutation(..) => {
                self.as_a_list(fact, is_by_row)
            }
            _ if letters.is_some() => self.among(letters.unwrap_or_default().to_vec()),
            _ if is_of_string && self.is_list() && self.kind != Kind::Text => {
                // A row of letters with spaces between them.
                let whole = self.at(self.times.as_ref().map(|_| Term::name(INDICES[0])));
                about(fact, &whole)
            }
            _ if is_of_string || matches!(fact, Fact::Balanced(_) | Fact::Decimal { .. }) => {
                about(fact, &self.element())
            }
            // A natural number that is too long for arithmetic.
            Fact::Compare(Term::Number(0), Relation::Less, _)
                if measure.is_none() && self.kind == Kind::Text && !self.is_glued() =>
            {
                Fact::Compare(
                    self.element().letter_at(Term::Number(1)),
                    Relation::Unequal,
                    Term::Quoted("0".into()),
                )
            }
            _ => about(fact, &self.measured(measure)),
        }
    }

    pub fn measured(&self, measure: Option<Measure>) -> Term {
        match measure {
            Some(Measure::Length | Measure::Count) => self.element().length(),
            Some(Measure::Size) => Term::Bars(self.element().into()),
            Some(Measure::Sum) => Term::Sum(Over::Elements, self.summand().into()),
            None if self.is_glued() => self.cell(),
            None => self.element(),
        }
    }

    pub fn summand(&self) -> Term {
        if self.kind == Kind::Text { self.element().length() } else { self.element() }
    }

    fn as_a_list(&self, fact: &Fact, is_by_row: bool) -> Fact {
        let count = match &self.width {
            Width::Spaced(first, last) => Some(last.clone().plus(1 - first.split_offset().1)),
            Width::Rest(count) => Some(Term::name(count)),
            _ => self.times.clone(),
        };
        let length = it().length();
        let counted = fact.map_terms(&mut |term| {
            count.clone().filter(|_| *term == length).unwrap_or(term.clone())
        });
        let is_of_letters = self.kind == Kind::Text && self.dimensions() == 0 && !self.is_in_query;
        let fact = about(&counted, &if is_of_letters { self.cell() } else { self.element() });
        match self.dimensions() == 2 && is_by_row {
            true => Fact::ForEach(vec![INDICES[0].into()], fact.into()),
            false => fact,
        }
    }
}
