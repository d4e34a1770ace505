//! The values of a plan, the names that the statement has for them, and the layout that they make.

use std::collections::BTreeMap;

use super::cue::{Measure, Sort};
use super::options::Written;
use super::plan::{INDICES, Line, Met, Plan, Width};
use super::value::{Kind, Value, kind_of};
use crate::read::names::Names;
use crate::shape::Op;
use crate::spec::{Fact, Part, Term};

/// Enough of the samples to tell what a value is like.
const MOST_SEEN: usize = 2000;

pub struct Glossary {
    pub values: Vec<Value>,
    /// Other names of the statement, and what each stands for.
    pub aliases: BTreeMap<String, Term>,
    /// The name of a count that the input does not give.
    pub unwritten: Option<String>,
    /// For each row, whether the samples have a blank line before it always, or never, or neither.
    pub blank_lines: Vec<Option<bool>>,
}

impl Glossary {
    pub fn of(plan: &Plan, samples: &[Vec<Line>], vocabulary: &Names) -> Self {
        let mut values = Vec::new();
        let mut starts = Vec::new();
        for (place, row) in plan.rows.iter().enumerate() {
            starts.push(values.len());
            values.extend(row.slots.iter().map(|slot| {
                let counts = row.times.iter().chain(if let Width::Spaced(_, last) = &slot.width {
                    Some(last)
                } else {
                    None
                });
                let counters = counts.flat_map(|count| {
                    plan.slots().filter(|own| count.contains(|part| *part == own.name))
                });
                Value {
                    name: slot.name.clone(),
                    written: slot.written.clone(),
                    phrase: slot.phrase.clone(),
                    further_nouns: counters
                        .flat_map(|own| &own.phrase.nouns)
                        .chain(&row.nouns)
                        .cloned()
                        .collect(),
                    row: place,
                    times: row.times.clone(),
                    width: slot.width.clone(),
                    is_in_case: plan.cases.as_ref().is_some_and(|own| place >= own.first_row),
                    is_in_query: !row.types.is_empty(),
                    kind: Kind::Integer,
                    seen: Vec::new(),
                }
            }));
        }
        let mut blanks = vec![[false; 2]; plan.rows.len()];
        for sample in samples {
            plan.walk(sample, |met| match met {
                Met::Row(row, line) => blanks[row][usize::from(line.follows_blank)] = true,
                Met::Word([row, slot], word, known) => {
                    let seen = &mut values[starts[row] + slot].seen;
                    seen.extend((seen.len() < MOST_SEEN).then(|| (word.to_owned(), known.clone())));
                }
            });
        }
        let mut names = vocabulary.clone();
        names.0.extend(plan.slots().filter_map(|own| own.name.head()).map(|name| (name.into(), 0)));
        let of_rest = plan.slots().find_map(|own| {
            if let Width::Rest(name) = &own.width { Some(name.clone()) } else { None }
        });
        let of_cases =
            plan.cases.as_ref().filter(|own| own.count.is_none()).map(|_| names.unused("T"));
        let blank_lines = blanks
            .into_iter()
            .map(|[without, with]| (!(with && without)).then_some(with))
            .collect();
        let mut glossary =
            Self { values, aliases: BTreeMap::new(), unwritten: of_rest.or(of_cases), blank_lines };
        (0..glossary.values.len()).for_each(|id| glossary.settle_kind(id));
        glossary
    }

    fn settle_kind(&mut self, id: usize) {
        let value = &self.values[id];
        let mut kind = kind_of(value.words(), value.phrase.sort);
        let mut width = value.width.clone();
        let is_alone = self.values.iter().filter(|own| own.row == value.row).count() == 1;
        // A row of digits looks like a number, but for its length.
        let may_be_digits =
            is_alone && (value.written.is_none() || value.phrase.sort != Some(Sort::Number));
        if width == Width::One && kind == Kind::Integer && may_be_digits {
            let letters: usize = value.words().map(str::len).sum();
            let is_telling = letters >= 5 && value.words().any(|word| word.len() > 2);
            width = self
                .length_in_samples(id)
                .filter(|_| is_telling)
                .map_or(width, |own| Width::Glued(own.name.clone()));
        }
        if matches!(width, Width::Glued(_) | Width::Line) {
            kind = Kind::Text;
        }
        (self.values[id].kind, self.values[id].width) = (kind, width);
    }

    /// The single numbers that are known wherever a value stands, but for the count of test cases.
    pub fn scalars_before(&self, id: usize) -> impl Iterator<Item = &Value> {
        let own = &self.values[id];
        self.values[..id].iter().filter(move |other| {
            other.kind == Kind::Integer
                && other.width == Width::One
                && !other.is_in_query
                && (other.times.is_none() || other.row == own.row)
                && (other.is_in_case || !own.is_in_case || other.row > 0)
        })
    }

    /// The number that is its length wherever the samples have it. The count of its rows is the last choice.
    pub fn length_in_samples(&self, id: usize) -> Option<&Value> {
        let own = &self.values[id];
        let is_length = |other: &&Value| {
            own.seen
                .iter()
                .all(|(word, known)| known.value(&other.name) == Some(word.chars().count() as i128))
        };
        let fitting = self.scalars_before(id).filter(|_| !own.seen.is_empty()).filter(is_length);
        fitting.min_by_key(|other| {
            (own.times.as_ref() == Some(&other.name), other.phrase.measure != Some(Measure::Length))
        })
    }

    /// The two columns of the only list, if that is all the lists there are.
    pub fn only_pair(&self) -> Vec<usize> {
        let lists: Vec<usize> =
            (0..self.values.len()).filter(|&id| self.values[id].dimensions() > 0).collect();
        match lists[..] {
            [one, other] if self.values[one].row == self.values[other].row => lists,
            _ => Vec::new(),
        }
    }

    /// The names of the layout.
    pub fn names(&self) -> Names {
        let arity = |own: &Value| {
            if let Term::Name(name, at) = own.element() { Some((name, at.len())) } else { None }
        };
        Names(
            self.values
                .iter()
                .filter_map(arity)
                .chain(self.unwritten.iter().map(|name| (name.clone(), 0)))
                .collect(),
        )
    }

    /// The values that a name means in a sentence. `a_i` means each of `a_1`, `a_2` and `a_3`.
    pub fn named(&self, term: &Term, sentence: usize) -> Vec<usize> {
        let (Some(head), Term::Name(_, subscripts)) =
            (term.head(), if let Term::Run(run) = term { &run.body } else { term })
        else {
            return Vec::new();
        };
        let with_head = (0..self.values.len())
            .filter(|&id| self.values[id].written.as_ref().and_then(Term::head) == Some(head));
        let mut found: Vec<usize> = with_head.collect();
        let has_labels = |&id: &usize| self.labels(id).iter().all(|own| subscripts.contains(own));
        if found.iter().any(has_labels) {
            found.retain(has_labels);
        } else if subscripts.iter().any(Term::is_constant) {
            found.clear();
        }
        // Of `Q` and `Q_i`, the one that is written alike.
        let is_alike = |&id: &usize| {
            self.values[id].written.as_ref().is_some_and(|own| own.bare_name().is_some())
                == subscripts.is_empty()
        };
        if found.iter().any(is_alike) {
            found.retain(is_alike);
        }
        let said_at = |id: &usize| self.values[*id].phrase.sentence;
        let is_amid = self.values.iter().any(|own| own.phrase.sentence >= sentence);
        if let Some(latest) =
            found.iter().map(said_at).filter(|&at| at <= sentence).max().filter(|_| is_amid)
        {
            found.retain(|id| said_at(id) == latest);
        }
        found
    }

    fn labels(&self, id: usize) -> Vec<Term> {
        let value = &self.values[id];
        let is_list =
            value.phrase.names.len() == 1 && (value.times.is_some() || value.width != Width::One);
        match value.written.as_ref().and_then(|own| Written::of(own, is_list)) {
            Some(Written { name: Term::Name(_, labels), .. }) => labels,
            _ => Vec::new(),
        }
    }

    /// A fact in the names of the layout: once for each value that one of its names stands for.
    pub fn renamed(&self, fact: &Fact, sentence: usize) -> Vec<Fact> {
        // A value called `i` is not the `i` of `a_i`.
        let is_index = |name: &str| {
            INDICES.contains(&name) && fact.contains(|part| matches!(part, Term::Name(_, at) if at.iter().any(|own| own.mentions(name))))
        };
        let is_label = |name: &str| {
            fact.contains(
                |part| matches!(part, Term::Name(_, at) if at.contains(&Term::name(name))),
            ) && self
                .values
                .iter()
                .any(|own| matches!(&own.name, Term::Name(_, at) if at.contains(&Term::name(name))))
        };
        let mut copies = 1;
        let mut facts = Vec::new();
        while facts.len() < copies {
            let turn = facts.len();
            facts.push(fact.map_terms(&mut |term| {
                term.map(&mut |part| {
                    let Term::Name(name, subscripts) = &part else { return part };
                    let ids = if subscripts.is_empty() && (is_index(name) || is_label(name)) {
                        Vec::new()
                    } else {
                        self.named(&part, sentence)
                    };
                    copies = copies.max(ids.len());
                    match ids.get(turn).or(ids.last()) {
                        Some(&id) => self.reference(id, subscripts),
                        None => self.aliases.get(name).cloned().unwrap_or(part),
                    }
                })
            }));
        }
        facts
    }

    fn reference(&self, id: usize, subscripts: &[Term]) -> Term {
        let (value, labels) = (&self.values[id], self.labels(id));
        let is_of_family = !labels.iter().all(|own| subscripts.contains(own));
        let mut indices: Vec<Term> =
            subscripts.iter().filter(|own| !labels.contains(own)).cloned().collect();
        let is_plain =
            indices.iter().all(|own| own.bare_name().is_some_and(|name| !name.starts_with('#')));
        let had_index = value
            .written
            .as_ref()
            .is_some_and(|own| !matches!(own, Term::Name(_, at) if at.len() == labels.len()));
        match (value.dimensions(), indices.len()) {
            _ if is_of_family => value.element(),
            // The subscript numbers a test case or a query.
            (0, 1) if had_index && is_plain && !value.is_glued() => value.element(),
            (1, 0) if value.is_list() && had_index => value.at([]),
            (dimensions, given) if given < dimensions && is_plain => value.element(),
            // The elements of each row.
            (2, 1) => {
                indices.insert(0, Term::name(INDICES[0]));
                value.at(indices)
            }
            _ => value.at(indices),
        }
    }

    /// A count of the plan, in which a value of the same row has that row's index.
    fn count(&self, count: &Term) -> Term {
        count.map(&mut |part| match part {
            Term::Binary(Op::Div, ..) => Term::Floor(part.into()),
            _ => self.values.iter().find(|own| own.name == part).map_or(part, Value::element),
        })
    }

    /// What the layout says of the values, beyond their order.
    pub fn facts(&self, id: usize) -> Fact {
        let value = &self.values[id];
        let of_kind = match value.kind {
            Kind::Integer => Fact::Integer(value.element()),
            Kind::Decimal { places, is_padded } => {
                Fact::Decimal { subject: value.element(), places, is_padded }
            }
            Kind::Letter => Fact::TRUE,
            Kind::Text => Fact::Text(value.element()),
        };
        match &value.width {
            Width::Glued(count) => {
                Fact::All(vec![of_kind, Fact::equal(value.element().length(), self.count(count))])
            }
            _ => of_kind,
        }
    }

    /// `line_of` gives the line of the statement on which a sentence stands.
    pub fn layout(&self, plan: &Plan, line_of: &dyn Fn(usize) -> usize) -> Vec<Part> {
        let repeat = |index: &str, first, last, body, line| Part::Repeat {
            index: index.into(),
            first,
            last,
            body,
            line,
        };
        let line_of_row =
            |row: usize| plan.rows[row].slots.first().map_or(1, |own| line_of(own.phrase.sentence));
        let unwritten = |line| {
            self.unwritten.iter().map(move |name| Part::Unwritten { name: name.clone(), line })
        };
        let parts_of = |value: &Value| -> Vec<Part> {
            let line = line_of(value.phrase.sentence);
            let Term::Name(name, subscripts) = value.element() else {
                unreachable!("it has a name")
            };
            let field = Part::Field { name, subscripts, line };
            let index = INDICES[usize::from(value.times.is_some())];
            match &value.width {
                Width::Spaced(first, last) => {
                    vec![repeat(index, first.clone(), self.count(last), vec![field], line)]
                }
                Width::Rest(count) => unwritten(line)
                    .chain([repeat(index, Term::Number(1), Term::name(count), vec![field], line)])
                    .collect(),
                _ => vec![field],
            }
        };
        let rows = |rows: std::ops::Range<usize>| {
            let mut parts = Vec::new();
            for place in rows {
                let row = &plan.rows[place];
                let values: Vec<&Value> =
                    self.values.iter().filter(|own| own.row == place).collect();
                let line = |values: &[&Value]| {
                    values
                        .iter()
                        .flat_map(|own| parts_of(own))
                        .chain([Part::EndLine])
                        .collect::<Vec<_>>()
                };
                let types = row
                    .types
                    .iter()
                    .map(|(tag, slots)| (tag.clone(), line(&values[slots.clone()])));
                let (index, body) = if row.types.is_empty() {
                    (INDICES[0], line(&values))
                } else {
                    ("#query", vec![Part::Choice(types.collect())])
                };
                parts.extend((self.blank_lines[place] == Some(true)).then_some(Part::EndLine));
                match &row.times {
                    Some(times) => parts.push(repeat(
                        index,
                        Term::Number(1),
                        self.count(times),
                        body,
                        line_of_row(place),
                    )),
                    None => parts.extend(body),
                }
            }
            parts
        };
        let Some(cases) = &plan.cases else { return rows(0..plan.rows.len()) };
        let (mut parts, line) = (rows(0..cases.first_row), line_of_row(cases.first_row));
        parts.extend(unwritten(line));
        let count = cases.count.clone().or(self.unwritten.as_deref().map(Term::name));
        parts.push(repeat(
            "#block",
            Term::Number(1),
            count.expect("it is written or not"),
            rows(cases.first_row..plan.rows.len()),
            line,
        ));
        parts.extend(plan.sentinel.iter().cloned().map(Part::Literal));
        parts.extend((!plan.sentinel.is_empty()).then_some(Part::EndLine));
        parts
    }
}
