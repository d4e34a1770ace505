//! Finds the layout that keeps closest to the words, among those that every sample fits.

use std::rc::Rc;

use super::forms::Form;
use super::nouns;
use super::options::{Cost, Options};
use super::outline::{Outline, Step};
use super::phrase::Phrase;
use super::plan::{Cases, Line, Plan, Row, Slot, Width};
use crate::read::names::Names;
use crate::spec::Term;

/// The search is run again with each of these, until a layout fits.
const BUDGETS: [Cost; 4] = [3, 6, 10, 14];
/// Lines of samples, and options, that it may go through.
const MOST_WORK: usize = 60_000;
/// To go against a word about test cases, or to have them without one.
const UNSAID_CASES: Cost = 6;

pub struct Found {
    pub plan: Plan,
    /// The first step that a layout nearly as good reads otherwise.
    pub unclear_step: Option<usize>,
}

struct Search<'a> {
    outline: &'a Outline,
    samples: &'a [Vec<Line<'a>>],
    forms: &'a [Form],
    vocabulary: &'a Names,
    has_spaced_text: bool,
    budget: Cost,
    found: Vec<(Cost, Plan)>,
    work: usize,
    /// The furthest step that was reached.
    furthest: usize,
}

/// The error is the step from which on nothing fits.
pub fn search(
    outline: &Outline,
    samples: &[Vec<Line>],
    forms: &[Form],
    vocabulary: &Names,
) -> Result<Found, usize> {
    let mut search = Search {
        outline,
        samples,
        forms,
        vocabulary,
        has_spaced_text: outline.has_spaced_text(),
        budget: 0,
        found: Vec::new(),
        work: 0,
        furthest: 0,
    };
    for budget in BUDGETS {
        search.budget = budget;
        search.from(&Plan::default(), 0, 0);
        if !search.found.is_empty() {
            break;
        }
    }
    search.found.sort_by_key(|(cost, _)| *cost);
    let mut found = search.found.into_iter();
    let (least, plan) = found.next().ok_or(search.furthest.min(outline.steps.len() - 1))?;
    let mut rivals = found.take_while(|(cost, _)| *cost <= least + 1);
    Ok(Found { unclear_step: rivals.find_map(|(_, rival)| difference(&plan, &rival)), plan })
}

/// The step at which two plans first give other inputs.
fn difference(one: &Plan, other: &Plan) -> Option<usize> {
    // A count is told by its place, as names may differ.
    let outline = |plan: &Plan, row: &Row| {
        let place = |count: &Term| {
            count.map(&mut |part| {
                plan.slots().position(|own| own.name == part).map_or(part, Term::NthType)
            })
        };
        let widths = row.slots.iter().map(|slot| match &slot.width {
            Width::Spaced(_, count) => Some(place(count)),
            _ => None,
        });
        (row.times.as_ref().map(place), widths.collect::<Vec<_>>())
    };
    let has_same_cases = one.cases.as_ref().map(|own| own.first_row)
        == other.cases.as_ref().map(|own| own.first_row);
    let mut rows = one.rows.iter().zip(&other.rows);
    let differing = rows.find(|(ours, theirs)| outline(one, ours) != outline(other, theirs));
    // Test cases of a line each are the same input as that many rows.
    let is_alike = |plan: &Plan| {
        plan.rows.len() == 2 && (plan.cases.is_some() || plan.rows[1].times.is_some())
    };
    differing
        .map(|(row, _)| row.steps.start)
        .filter(|_| has_same_cases || !(is_alike(one) && is_alike(other)))
}

impl<'a> Search<'a> {
    /// Tries each way to go on from the step at `place`.
    fn from(&mut self, plan: &Plan, place: usize, cost: Cost) {
        self.work += 1 + self.samples.iter().map(Vec::len).sum::<usize>() / 8;
        if cost > self.budget || self.work > MOST_WORK {
            return;
        }
        let Ok(lines) =
            self.samples.iter().map(|own| plan.next_line(own)).collect::<Result<Vec<_>, ()>>()
        else {
            return;
        };
        let line = lines.into_iter().flatten().max_by_key(|own| own.words.len());
        self.furthest =
            self.furthest.max(place.min(plan.rows.last().map_or(0, |own| own.steps.end)));
        let steps = &self.outline.steps;
        let Some(step) = steps.get(place) else { return self.finish(plan, cost) };

        self.from(plan, place + 1, cost + skip_cost(step));
        self.lay_out(
            plan,
            place..place + 1,
            step,
            line,
            cost + self.cost_without_cases(plan, place),
        );
        if plan.cases.is_none() {
            for (own, plan) in self.with_cases(plan, place, line) {
                if let Ok(line) =
                    self.samples.first().map_or(Ok(None), |sample| plan.next_line(sample))
                {
                    self.lay_out(&plan, place..place + 1, step, line, cost + own);
                }
            }
        }
    }

    fn lay_out(
        &mut self,
        plan: &Plan,
        steps: std::ops::Range<usize>,
        step: &Step,
        line: Option<&Line>,
        cost: Cost,
    ) {
        let Some(budget) = self.budget.checked_sub(cost) else { return };
        let options = self.options(plan, step, line, budget);
        // "Each line contains" begins no line of its own, right after "N lines follow".
        let is_adrift = !step.is_placed
            && step.is_of_each_row
            && plan.rows.last().is_some_and(|own| own.times.is_some());
        let extra = self.cost_without_cases(plan, steps.start);
        for (own, rows) in options.rows() {
            let mut longer = plan.clone();
            longer.rows.extend(rows.into_iter().map(|row| Row {
                steps: steps.clone(),
                cost: own + extra,
                ..row
            }));
            self.from(&longer, steps.end, cost + own + 2 * Cost::from(is_adrift));
        }
        let later = self.outline.steps.iter().enumerate().skip(steps.end);
        let mut skipped = 0;
        for (place, next) in later.take_while(|(_, own)| !own.is_placed).take(3) {
            for (own, merged) in merged(step, next) {
                self.lay_out(plan, steps.start..place + 1, &merged, line, cost + own + skipped);
            }
            skipped += skip_cost(next);
        }
    }

    fn options<'b>(
        &self,
        plan: &'b Plan,
        step: &'b Step,
        line: Option<&'b Line<'b>>,
        budget: Cost,
    ) -> Options<'b>
    where
        'a: 'b,
    {
        let Self { forms, vocabulary, has_spaced_text, .. } = *self;
        Options { plan, step, line, forms, vocabulary, has_spaced_text, budget }
    }

    fn counts_cases(slot: &Slot) -> bool {
        slot.phrase.counts_cases && slot.width == Width::One
    }

    fn cost_without_cases(&self, plan: &Plan, place: usize) -> Cost {
        let is_due = self.outline.steps[place].is_in_case && plan.rows.len() <= 1
            || plan.rows.last().is_some_and(|row| row.slots.iter().any(Self::counts_cases));
        if plan.cases.is_none() && is_due { UNSAID_CASES } else { 0 }
    }

    /// The plans in which test cases begin with the step at `place`.
    fn with_cases(&self, plan: &Plan, place: usize, line: Option<&Line>) -> Vec<(Cost, Plan)> {
        let outline = self.outline;
        let step = &outline.steps[place];
        let is_said =
            outline.cases.is_some() || outline.steps[..=place].iter().any(|own| own.is_in_case);
        let begun = |plan: &Plan, count| Plan {
            cases: Some(Cases { first_row: plan.rows.len(), count }),
            ..plan.clone()
        };
        let mut options = Vec::new();

        let counters =
            plan.rows.last().filter(|row| row.times.is_none()).map_or(&[][..], |row| &row.slots);
        for slot in counters.iter().filter(|own| own.width == Width::One) {
            let is_named = outline
                .cases
                .as_ref()
                .is_some_and(|count| count.is_some() && *count == slot.written);
            let is_alone = counters.len() == 1 && plan.rows.len() == 1;
            let is_of_queries = slot.phrase.nouns.iter().any(|own| nouns::is_query(own));
            let cost = match () {
                () if Self::counts_cases(slot)
                    || is_named
                    || is_alone && (is_said || is_of_queries && step.rows.is_none()) =>
                {
                    0
                }
                () if is_alone || is_of_queries => UNSAID_CASES / 2,
                () => UNSAID_CASES,
            };
            options.push((cost, begun(plan, Some(slot.name.clone()))));
        }
        if let Some(Some(count)) = outline
            .cases
            .as_ref()
            .filter(|own| own.as_ref().is_some_and(|count| count.is_constant()))
        {
            options.push((0, begun(plan, Some(count.clone()))));
        }
        if outline.is_open_ended || is_said || step.is_of_each_row {
            let cost = if outline.is_open_ended { 0 } else { 3 };
            options.push((cost + Cost::from(!plan.rows.is_empty()), begun(plan, None)));
        }
        // The statement forgets to say that their count comes first.
        if plan.rows.is_empty() && is_said && line.is_some_and(|own| own.words.len() == 1) {
            let written = outline.cases.clone().flatten().filter(|own| own.bare_name().is_some());
            let name = self.options(plan, step, line, 0).free_name(written.clone(), "T", &[]);
            let phrase = Rc::new(Phrase {
                sentence: step.sentence,
                counts_cases: true,
                ..Phrase::default()
            });
            let slots = vec![Slot { phrase, written, name: name.clone(), width: Width::One }];
            let rows = vec![Row {
                steps: place..place,
                nouns: Vec::new(),
                cost: 0,
                times: None,
                slots,
                types: Vec::new(),
            }];
            options.push((3, begun(&Plan { rows, ..Plan::default() }, Some(name))));
        }
        options
    }

    fn finish(&mut self, plan: &Plan, cost: Cost) {
        let is_open = plan.cases.as_ref().is_some_and(|own| own.count.is_none());
        let said = &self.outline.sentinel;
        let mut plan = plan.clone();
        if is_open && !said.is_empty() {
            // "It ends with 0" may stand for a 0 in each place.
            let shown = self
                .samples
                .first()
                .and_then(|own| own.last())
                .filter(|own| own.words.iter().all(|word| said.iter().any(|own| own == word)));
            plan.sentinel = shown
                .map_or(said.clone(), |own| own.words.iter().map(|&word| word.into()).collect());
        }
        let ignores_ending =
            !is_open && (!said.is_empty() || self.outline.is_open_ended && plan.cases.is_none());
        let cost = cost + if ignores_ending { UNSAID_CASES } else { 0 };
        // Nothing but the end of the input can show how long an uncounted list is.
        let is_rest_inside = plan
            .slots()
            .enumerate()
            .any(|(at, own)| matches!(own.width, Width::Rest(_)) && at + 1 < plan.slots().count());
        if !plan.rows.is_empty()
            && !is_rest_inside
            && cost <= self.budget
            && self.samples.iter().all(|own| plan.walk(own, |_| {}))
        {
            self.found.push((cost, plan));
        }
    }
}

/// To take a step for a remark.
fn skip_cost(step: &Step) -> Cost {
    let says_much = step.phrases.iter().any(|own| own.count.is_some() || !own.qualities.is_empty());
    match (step.is_named(), step.phrases.is_empty()) {
        (true, _) => 9,
        (_, true) => 0,
        _ if step.is_placed => 5,
        _ if says_much => 3,
        _ => 1,
    }
}

/// The ways in which `next` may go on about the same lines: it spells them out, or adds to them.
fn merged(step: &Step, next: &Step) -> Vec<(Cost, Step)> {
    let both = Step { is_of_each_row: step.is_of_each_row || next.is_of_each_row, ..step.clone() };
    let mut options = Vec::new();
    if next.phrases.is_empty() {
        return options;
    }
    if !step.is_named() {
        let nouns =
            step.phrases.iter().flat_map(|own| &own.nouns).chain(&step.nouns).cloned().collect();
        let mut phrases = next.phrases.clone();
        for (phrase, old) in phrases.iter_mut().zip(step.phrases.iter().rev().cycle()) {
            phrase.qualities.extend(old.qualities.iter().cloned());
            phrase
                .obstacles
                .extend(old.obstacles.iter().filter(|_| old.sentence == phrase.sentence).cloned());
            phrase.count =
                phrase.count.take().or(old.count.clone().filter(|_| phrase.names.len() <= 1));
        }
        let is_clearer = next.is_named()
            || step.phrases.is_empty()
            || next.phrases.iter().any(|own| own.count.is_some());
        options.push((if is_clearer { 0 } else { 2 }, Step { nouns, phrases, ..both.clone() }));
    }
    // "S is given on N lines. Each has N numbers."
    if let ([named], [told]) = (&step.phrases[..], &next.phrases[..])
        && named.names.len() == 1
        && named.count.is_none()
        && told.count.is_some()
        && !told.is_named()
        && next.is_of_each_row
    {
        let qualities = [&named.qualities[..], &told.qualities].concat();
        let obstacles = [&named.obstacles[..], &told.obstacles].concat();
        let phrase = Phrase {
            count: told.count.clone(),
            sort: told.sort,
            qualities,
            obstacles,
            ..named.clone()
        };
        options.push((0, Step { phrases: vec![phrase], ..both.clone() }));
    }
    if !step.phrases.is_empty() {
        let cost = if step.is_named() { Cost::from(!next.is_named()) } else { 2 };
        options.push((cost, Step { phrases: [&step.phrases[..], &next.phrases].concat(), ..both }));
    }
    options
}
