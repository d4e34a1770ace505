//! Makes valid inputs by attempts. One that is rejected is mended a value at a time, for as long as
//! the validator gets no less far; and valid ones are edited into others.

use std::collections::VecDeque;

use fastrand::Rng;

use super::drawer::{Aim, Draft, Drawer};
use super::form::Form;
use super::lore::Lore;
use super::machine::{Machine, Read, Request, Sort, Trace, Wish};
use super::marks::Mark;
use super::words::change_letter;
use crate::generate::habit::{below, one_in, one_of};
use crate::large::Portrait;

/// An attempt with more values than this is too slow to mend by chance.
const FEW_VALUES: usize = 2000;

pub struct Maker<'a> {
    pub machine: &'a dyn Machine,
    pub lore: &'a mut Lore,
    pub random: &'a mut Rng,
    /// That of the first attempt with a recipe, which mending changes little.
    pub portrait: Option<Portrait>,
}

/// The values of a trace, each of which may be changed, or be taken out to be drawn anew.
type Values = Vec<Option<Wish>>;

fn values(trace: &Trace) -> Values {
    trace.reads.iter().map(|read| Some(trace.wish(read))).collect()
}

impl Maker<'_> {
    pub fn fresh(&mut self, aim: Aim) -> Option<Trace> {
        let share =
            if aim.size > 20 { 1.0 } else { one_of(self.random, &[0.0, 0.5, 0.9, 1.0, 1.0]) };
        let first = self.attempt(aim, &Trace::default(), Values::new(), share)?;
        let is_lost = self.lore.valid.len() < 10;
        self.mend(aim, first, if is_lost { 150 } else { 12 })
    }

    pub fn edited(&mut self, aim: Aim) -> Option<Trace> {
        let known = self.lore.valid.get(below(self.random, self.lore.valid.len().max(1)))?.clone();
        let mut values = Some(values(&known)).filter(|values| !values.is_empty())?;
        for _ in 0..one_of(self.random, &[1, 1, 2, 3]) {
            let place = below(self.random, values.len());
            self.change(&known, &mut values, place);
        }
        let aim = Aim { most: aim.most + 2 * known.text.len(), ..aim };
        let share = one_of(self.random, &[0.0, 1.0]);
        let first = self.attempt(aim, &known, values, share)?;
        self.mend(aim, first, 3)
    }

    /// With these `values` in place of those of an `earlier` run.
    fn attempt(&mut self, aim: Aim, earlier: &Trace, values: Values, share: f64) -> Option<Trace> {
        let replayed = unchanged(earlier, &values);
        let mut drawer = Drawer::new(self.random, self.lore, aim, draft(earlier, values), share)
            .replaying(replayed);
        let trace =
            self.machine.write(false, &mut |request, unused| drawer.answer(request, unused))?;
        self.portrait = self.portrait.take().or_else(|| Some(drawer.portrait(aim.recipe?)));
        self.lore.note(self.machine, &trace, self.random);
        Some(trace)
    }

    fn mend(&mut self, aim: Aim, mut best: Trace, tries: usize) -> Option<Trace> {
        for _ in 0..tries {
            if best.is_accepted || best.reads.is_empty() || self.machine.is_stopped() {
                break;
            }
            let mut values = values(&best);
            let has_placed = self.place_missing(&best, &mut values);
            if best.text.len() > 4 * FEW_VALUES && !has_placed {
                break;
            }
            if !has_placed {
                // Most conditions are checked as soon as their values have been read.
                let reach = one_of(self.random, &[1, 1, 2, 4, usize::MAX]).min(values.len());
                let place = values.len() - 1 - below(self.random, reach);
                self.change(&best, &mut values, place);
            }
            let share = one_of(self.random, &[0.5, 1.0, 1.0]);
            let next = self.attempt(aim, &best, values, share);
            best = next
                .filter(|next| next.is_accepted || next.progress >= best.progress)
                .unwrap_or(best);
        }
        best.is_accepted.then_some(best)
    }

    /// Puts in each number or letter that valid inputs always have, and says whether one was missing.
    fn place_missing(&mut self, trace: &Trace, values: &mut Values) -> bool {
        let marks = self.lore.marks(trace);
        let mut has_placed = false;
        for (spot, law) in self.lore.laws().filter(|law| marks.contains(law)) {
            let Mark::Lacks(missing) = law else { continue };
            let mut here: Vec<&mut Wish> =
                values.iter_mut().flatten().filter(|wish| wish.spot == spot).collect();
            let wish = here.swap_remove(below(self.random, here.len()));
            match wish.text.len() {
                0 => wish.value = missing,
                length => wish.text[below(self.random, length)] = missing as u8,
            }
            has_placed = true;
        }
        has_placed && (trace.reads.len() > FEW_VALUES / 10 || !one_in(self.random, 3))
    }

    fn change(&mut self, trace: &Trace, values: &mut Values, place: usize) {
        let read = &trace.reads[place];
        let alike: Vec<usize> =
            (0..values.len()).filter(|&other| trace.reads[other].spot == read.spot).collect();
        let other = one_of(self.random, &alike);
        match (below(self.random, 10), &mut values[place]) {
            (0, _) if other != place => values.swap(place, other),
            (1, _) if other != place => values[place] = values[other].clone(),
            (2, _) => alike.into_iter().for_each(|other| values[other] = None),
            (3..7, Some(wish)) if read.sort.is_text() => {
                let form = Form::of(&trace.patterns[read.low as usize]);
                let letters = if form.is_loose() && self.random.bool() {
                    wish.text.clone()
                } else {
                    form.letters(false)
                };
                change_letter(self.random, &mut wish.text, &letters);
            }
            (3..5, Some(wish)) => {
                wish.value = wish.value.saturating_add(one_of(self.random, &[-1, 1]))
            }
            _ => values[place] = None,
        }
    }
}

/// The requests that are sure to come again. An input that was read asks about its end more often.
fn unchanged(trace: &Trace, values: &Values) -> VecDeque<Request> {
    let is_same = |(read, value): &(&Read, &Option<Wish>)| {
        read.sort != Sort::End && value.as_ref() == Some(&trace.wish(read))
    };
    trace
        .reads
        .iter()
        .zip(values)
        .take_while(is_same)
        .map(|(read, _)| trace.request(read))
        .collect()
}

fn draft(trace: &Trace, values: Values) -> Draft {
    let mut draft = Draft::default();
    for (read, value) in trace.reads.iter().zip(values) {
        draft.entry(read.spot).or_default().push_back(value);
    }
    draft
}
