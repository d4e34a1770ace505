//! The ways to lay out one step. Each has a cost, which is how far it strays from the words.

use std::rc::Rc;

use super::cue::{Measure, Sort};
use super::forms::Form;
use super::nouns;
use super::outline::Step;
use super::phrase::Phrase;
use super::plan::{INDICES, Line, Plan, Row, Slot, Width};
use crate::read::names::Names;
use crate::shape::Op;
use crate::spec::Term;

pub type Cost = u32;

/// A step with no count of its own has up to this many values side by side, and beyond that a list.
const MOST_COLUMNS: usize = 6;
const MOST_OPTIONS: usize = 60;

pub struct Options<'a> {
    /// The rows so far.
    pub plan: &'a Plan,
    pub step: &'a Step,
    /// Where a sample stands after those rows.
    pub line: Option<&'a Line<'a>>,
    pub forms: &'a [Form],
    /// The names that the statement uses.
    pub vocabulary: &'a Names,
    /// Whether it says that some string holds spaces.
    pub has_spaced_text: bool,
    /// No option costs more.
    pub budget: Cost,
}

/// What a name is written with, besides its letters.
pub struct Written {
    /// With the subscripts that are part of it, as in `x_1`.
    pub name: Term,
    pub indices: usize,
    /// The first and last index, where dots give them.
    pub run: Option<(Term, Term)>,
}

impl Written {
    /// With `is_list`, any letter as a subscript is an index.
    pub fn of(term: &Term, is_list: bool) -> Option<Self> {
        if let Term::Run(run) = term {
            return Some(Self {
                run: Some((run.first.clone(), run.last.clone())),
                ..Self::of(&run.body, true)?
            });
        }
        let Term::Name(name, subscripts) = term else { return None };
        let is_label = |own: &&Term| match own.bare_name() {
            Some(letter) => !is_list && !["i", "j", "k"].contains(&letter),
            None => matches!(own, Term::Number(_)),
        };
        let labels: Vec<Term> = subscripts.iter().filter(is_label).cloned().collect();
        Some(Self {
            indices: subscripts.len() - labels.len(),
            name: Term::Name(name.clone(), labels),
            run: None,
        })
    }
}

impl Options<'_> {
    pub fn rows(&self) -> Vec<(Cost, Vec<Row>)> {
        let row = |times: &Option<Term>, slots| Row {
            steps: 0..0,
            cost: 0,
            nouns: self.step.nouns.clone(),
            times: times.clone(),
            slots,
            types: Vec::new(),
        };
        let mut options = Vec::new();
        for (cost, times) in self.times() {
            if !self.forms.is_empty()
                && !self.step.is_named()
                && (times.is_some() || self.plan.cases.is_some())
            {
                let (slots, types) = self.queries();
                options.push((cost, vec![Row { types, ..row(&times, slots) }]));
            }
            let is_blank = self.step.phrases.is_empty();
            let lines = self.slots(times.as_ref(), cost + if is_blank { 2 } else { 0 }, false);
            options.extend(lines.into_iter().map(|(cost, slots)| (cost, vec![row(&times, slots)])));
        }
        // "The second and third lines contain s and t."
        for (cost, slots) in self.slots(None, 0, true).into_iter().filter(|(_, own)| own.len() > 1)
        {
            let is_said = self.step.rows == Some(Term::Number(slots.len() as i128));
            let rows = slots.into_iter().map(|slot| row(&None, vec![slot])).collect();
            options.push((
                cost + if is_said {
                    0
                } else if self.step.is_of_each_row {
                    1
                } else {
                    4
                },
                rows,
            ));
        }
        options.retain(|(cost, _)| *cost <= self.budget);
        options
    }

    /// A count as the statement writes it, in the names of the layout.
    pub fn resolved(&self, count: &Term, beside: &[Slot]) -> Option<Term> {
        let mut is_known = true;
        let resolved = count.map(&mut |part| {
            let Some(written) =
                Written::of(&part, false).filter(|_| part.bare_name() != Some(INDICES[0]))
            else {
                return part;
            };
            let is_it = |slot: &&Slot| {
                slot.written
                    .as_ref()
                    .and_then(|own| Written::of(own, false))
                    .is_some_and(|own| own.name == written.name)
            };
            let slot = self.scalars(beside).filter(is_it).last();
            is_known &= slot.is_some();
            slot.map_or(part, |own| own.name.clone())
        });
        is_known.then_some(resolved)
    }

    /// The single values that are known where the next slot stands.
    fn scalars<'s>(&'s self, beside: &'s [Slot]) -> impl Iterator<Item = &'s Slot> {
        let before =
            self.plan.rows.iter().filter(|row| row.times.is_none()).flat_map(|row| &row.slots);
        before.chain(beside).filter(|slot| slot.width == Width::One)
    }

    fn case_count(&self) -> Option<&Term> {
        self.plan.cases.as_ref()?.count.as_ref()
    }

    /// The counts that the words leave to be guessed, for things with these nouns.
    fn guesses(
        &self,
        nouns: &[String],
        beside: &[Slot],
        times: Option<&Term>,
    ) -> Vec<(Cost, Term)> {
        let mut guesses = Vec::new();
        for slot in self.scalars(beside).filter(|own| Some(&own.name) != self.case_count()) {
            let is_used = self
                .plan
                .counts()
                .chain(times)
                .any(|count| count.contains(|part| *part == slot.name));
            let is_akin = nouns::shared(nouns, &slot.phrase.nouns) > 0;
            let is_count = matches!(slot.phrase.measure, Some(Measure::Count | Measure::Length));
            let cost = match (is_used && !(is_akin && times.is_none()), is_count || is_akin) {
                // A size may be the width of rows, and a count seldom is.
                (false, true) if times.is_some() => {
                    2 * Cost::from(slot.phrase.measure != Some(Measure::Length))
                }
                (false, true) => Cost::from(!is_akin),
                (false, false) | (true, true) => 2,
                (true, false) => 3,
            };
            let count = || slot.name.clone();
            let double = Term::binary(Op::Mul, Term::Number(2), count());
            guesses.extend([
                (cost, count()),
                (cost + 3, count().plus(-1)),
                (cost + 5, count().plus(1)),
                (cost + 5, double),
            ]);
        }
        guesses
    }

    fn times(&self) -> Vec<(Cost, Option<Term>)> {
        let step = self.step;
        let stated = step.rows.as_ref().map(|own| self.resolved(own, &[]));
        let mut options = match &stated {
            None => vec![(0, None)],
            // These lines are the test cases.
            Some(Some(count)) if Some(count) == self.case_count() => return vec![(0, None)],
            Some(Some(count)) => vec![(0, Some(count.clone())), (7, None)],
            Some(None) => vec![(3, None)],
        };
        if stated.is_none()
            && let [only] = &step.phrases[..]
        {
            let count = self
                .stated_count(only, &[])
                .map(|(first, last)| last.plus(1 - first.split_offset().1));
            options
                .extend(count.map(|count| (if step.is_of_each_row { 0 } else { 2 }, Some(count))));
        }
        let base = match stated {
            Some(Some(_)) => 7,
            Some(None) => 0,
            None if step.is_of_each_row => 1,
            None => 4,
        };
        let nouns: Vec<String> = step.phrases.iter().flat_map(|own| &own.nouns).cloned().collect();
        options.extend(
            self.guesses(&nouns, &[], None)
                .into_iter()
                .map(|(cost, count)| (base + cost, Some(count))),
        );
        options.retain(|(cost, _)| *cost <= self.budget);
        options
    }

    /// The first and the last index of a phrase that is said to be a list.
    fn stated_count(&self, phrase: &Phrase, beside: &[Slot]) -> Option<(Term, Term)> {
        let run = phrase.names.iter().find_map(|own| Written::of(own, true)?.run);
        let of_run = run.and_then(|(first, last)| {
            Some((Some(first).filter(Term::is_constant)?, self.resolved(&last, beside)?))
        });
        of_run.or_else(|| Some((Term::Number(1), self.resolved(phrase.count.as_ref()?, beside)?)))
    }

    /// The ways to fill a line; or with `is_spread`, to give each value a line.
    fn slots(&self, times: Option<&Term>, cost: Cost, is_spread: bool) -> Vec<(Cost, Vec<Slot>)> {
        let blank = [Phrase { sentence: self.step.sentence, ..Phrase::default() }];
        let phrases = if self.step.phrases.is_empty() { &blank[..] } else { &self.step.phrases };
        let mut readings = vec![(cost, phrases.to_vec())];
        // An "and" may stand within the description of one value.
        if phrases.len() > 1 && !self.step.is_named() {
            let nouns = phrases.iter().flat_map(|own| &own.nouns).cloned().collect();
            let qualities = phrases.iter().flat_map(|own| &own.qualities).cloned().collect();
            let obstacles = phrases.iter().flat_map(|own| &own.obstacles).cloned().collect();
            let count = phrases.iter().rev().find_map(|own| own.count.clone());
            readings.push((
                cost + 1,
                vec![Phrase {
                    nouns,
                    qualities,
                    obstacles,
                    count,
                    ..phrases[phrases.len() - 1].clone()
                }],
            ));
        }
        let mut all = Vec::new();
        for (cost, phrases) in readings {
            let mut lines = vec![(cost, Vec::new())];
            for phrase in phrases.iter().cloned().map(Rc::new) {
                let longer = |(cost, slots): &(Cost, Vec<Slot>)| {
                    let widths =
                        self.widths(&phrase, times, slots, phrases.len() == 1 && !is_spread);
                    let affordable =
                        widths.into_iter().filter(|(own, _)| cost + own <= self.budget);
                    affordable
                        .map(|(own, widths)| {
                            (cost + own, self.with(slots, &phrase, widths, times.is_some()))
                        })
                        .collect::<Vec<_>>()
                };
                lines = lines.iter().flat_map(longer).collect();
                lines.sort_by_key(|(cost, _)| *cost);
                lines.truncate(MOST_OPTIONS);
            }
            // So many values without names are likelier a list, told one by one.
            let cost = |slots: &[Slot]| {
                5 * Cost::from(
                    slots.iter().filter(|own| own.written.is_none()).count() >= MOST_COLUMNS - 1,
                )
            };
            all.extend(
                lines
                    .into_iter()
                    .filter(|(_, slots)| !slots.is_empty())
                    .map(|(own, slots)| (own + cost(&slots), slots)),
            );
        }
        all
    }

    /// The slots that a phrase may stand for.
    fn widths(
        &self,
        phrase: &Phrase,
        times: Option<&Term>,
        beside: &[Slot],
        is_alone: bool,
    ) -> Vec<(Cost, Vec<Width>)> {
        let singles = |count: usize| vec![Width::One; count];
        if phrase.names.len() > 1 {
            return vec![(0, singles(phrase.names.len()))];
        }
        let written = phrase.names.first().and_then(|own| Written::of(own, phrase.count.is_some()));
        let is_indexed = written.as_ref().is_some_and(|own| {
            own.indices > usize::from(times.is_some() || self.is_of_case_rows())
        });
        let words = self.line.map(|line| line.words.len().saturating_sub(beside.len()));
        let stated = self.stated_count(phrase, beside);
        let is_count_of_rows =
            stated.as_ref().is_some_and(|(_, last)| Some(last) == times.or(self.case_count()));
        let is_grid = phrase.nouns.iter().chain(&self.step.nouns).any(|own| nouns::is_grid(own));

        let is_said_to_be_list = is_indexed || stated.is_some() && !is_count_of_rows;
        let mut options = vec![(
            if is_said_to_be_list {
                3
            } else {
                Cost::from(is_count_of_rows && self.step.rows.is_some() && written.is_none())
            },
            singles(1),
        )];
        let mut few = None;
        if let Some((first, last)) = &stated {
            if let (Term::Number(count @ 2..=4), None) = (last, &written)
                && (times.is_some() || *count == 2)
            {
                few = Some(*count as usize);
                options.push((0, singles(*count as usize)));
            }
            let is_letters = matches!(phrase.sort, Some(Sort::Letter | Sort::Text));
            if few.is_none() {
                options.push((
                    2 * Cost::from(is_letters),
                    vec![Width::Spaced(first.clone(), last.clone())],
                ));
            }
            options.push((
                2 * Cost::from(!is_letters),
                vec![Width::Glued(last.clone().plus(1 - first.split_offset().1))],
            ));
        }
        let Some(words) = words else { return options };

        let list = |count| vec![Width::Spaced(Term::Number(1), count)];
        let base = match (stated.is_some(), is_indexed || is_grid, written.is_some()) {
            (true, ..) => 4,
            (_, true, _) => 0,
            (_, _, false) => 1,
            _ => 2,
        };
        let nouns = [&phrase.nouns[..], &self.step.nouns].concat();
        options.extend(
            self.guesses(&nouns, beside, times)
                .into_iter()
                .map(|(cost, count)| (base + cost, list(count))),
        );
        options.extend(times.map(|_| (base + 3, list(Term::name(INDICES[0])))));
        if written.is_none() {
            let cost =
                if stated.is_some() && !is_count_of_rows { 4 } else { 2 + 2 * Cost::from(is_grid) };
            let counts = (2..=words.min(MOST_COLUMNS))
                .filter(|&count| Some(count) != few && (!is_alone || count == words));
            options.extend(counts.map(|count| (cost + 2 * Cost::from(count > 3), singles(count))));
            options.extend((!is_alone).then(|| (1, Vec::new())));
        }
        if is_alone {
            let is_numbers = self
                .line
                .is_some_and(|line| line.words.iter().all(|own| own.parse::<f64>().is_ok()));
            options.extend(
                (words > MOST_COLUMNS || is_indexed)
                    .then(|| (6, list(Term::Number(words as i128)))),
            );
            let cost = match phrase.sort {
                Some(Sort::Number) => 6,
                _ if self.has_spaced_text => 1,
                _ => 3,
            };
            options.extend((!is_numbers).then(|| (cost, vec![Width::Line])));
            // "N numbers", where no N is given.
            let unwritten =
                phrase.count.as_ref().and_then(Term::bare_name).filter(|_| stated.is_none());
            options.extend(
                unwritten
                    .filter(|_| times.is_none() && self.plan.cases.is_none())
                    .map(|name| (2, vec![Width::Rest(name.into())])),
            );
        }
        options
    }

    /// Whether each line of the step is a test case, so that its subscripts number those.
    fn is_of_case_rows(&self) -> bool {
        self.case_count().is_some_and(|count| {
            self.step.rows.as_ref().and_then(|own| self.resolved(own, &[])).as_ref() == Some(count)
        })
    }

    fn with(
        &self,
        beside: &[Slot],
        phrase: &Rc<Phrase>,
        widths: Vec<Width>,
        has_rows: bool,
    ) -> Vec<Slot> {
        let mut slots = beside.to_vec();
        for (place, width) in widths.into_iter().enumerate() {
            let written = phrase.names.get(place).cloned();
            let is_list = phrase.names.len() == 1 && (has_rows || width != Width::One);
            let word = self.line.and_then(|line| line.words.get(slots.len()));
            let letters = match width {
                _ if word.is_some_and(|own| own.parse::<f64>().is_err()) => "STUVW",
                Width::Glued(_) | Width::Line => "STUVW",
                Width::One if phrase.counts_cases => "T",
                Width::One if !has_rows => "NMKQXYZ",
                _ => "ABCDEFG",
            };
            let name = self.free_name(
                written.as_ref().and_then(|own| Written::of(own, is_list)).map(|own| own.name),
                letters,
                &slots,
            );
            slots.push(Slot { phrase: phrase.clone(), written, name, width });
        }
        slots
    }

    /// The written name if no slot has it, and otherwise one of some letters that is not in use.
    pub fn free_name(&self, written: Option<Term>, letters: &str, beside: &[Slot]) -> Term {
        let taken = || self.plan.slots().chain(beside).map(|own| &own.name);
        let is_labelled = |term: &Term| term.bare_name().is_none();
        let clashes = |name: &Term| {
            name.head().is_some_and(|own| INDICES.contains(&own))
                || taken().any(|old| {
                    old == name
                        || old.head() == name.head() && is_labelled(old) != is_labelled(name)
                })
        };
        written.filter(|own| !clashes(own)).unwrap_or_else(|| {
            let mut names = self.vocabulary.clone();
            names.0.extend(taken().filter_map(Term::head).map(|name| (name.into(), 0)));
            Term::name(&names.unused(letters))
        })
    }

    fn queries(&self) -> (Vec<Slot>, Vec<(String, std::ops::Range<usize>)>) {
        let (mut slots, mut types) = (Vec::new(), Vec::new());
        for Form { tag, phrase } in self.forms {
            let start = slots.len();
            for written in &phrase.names {
                let name = self.free_name(
                    Written::of(written, false).map(|own| own.name),
                    "XYZUVW",
                    &slots,
                );
                slots.push(Slot {
                    phrase: phrase.clone(),
                    written: Some(written.clone()),
                    name,
                    width: Width::One,
                });
            }
            types.push((tag.clone(), start..slots.len()));
        }
        (slots, types)
    }
}
