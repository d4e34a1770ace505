//! The formulas that fit so far, whichever method found them.
//!
//! A method only proposes. Here its formula is checked against every value, tried beyond them, and
//! weighed. The shortest wins.

use std::cell::OnceCell;

use dashu_int::IBig;

use super::evidence::{self, Evidence, Lattice, Skill, length, rivals};
use super::tidy::tidy;
use super::values::{At, Values};
use super::{Kind, Suspect, probes};
use crate::budget::{Budget, Stop};
use crate::formula::{Case, Fault, Formula, Point, Scheme, reduce};

/// Methods fit about this many cells. The others only check.
const MOST_FITTED: usize = 1000;
/// A rule may start this many terms into a sequence.
const MOST_GIVEN: usize = 12;
/// A searched formula displaces an equal one that was solved for only if it is this much shorter.
const SEARCH_HANDICAP: u32 = 5;
/// Two formulas this close in length that predict differently cast doubt on each other.
const TIE: u32 = 4;
/// Of formulas that predict alike, a closed form is preferred to a linear recurrence, and far more
/// to one that must be stepped through, unless it is this much longer.
const RECURRENCE_HANDICAP: u32 = 8;
const STEPPING_HANDICAP: u32 = 100;
/// What it takes to say that one value is wrong, and which.
const SLIP: u32 = 6;
const MOST_RIVALS: usize = 8;

#[derive(Clone, Debug)]
pub struct Candidate {
    pub formula: Formula,
    pub kind: Kind,
    /// How many values it took to fix the formula.
    pub fixed: usize,
    pub evidence: Evidence,
    /// Whether its method saw a sign that the pattern changes beyond the values.
    pub is_misleading: bool,
}

impl Candidate {
    pub fn convinces(&self) -> bool {
        !self.is_misleading && self.evidence.surplus() >= 0.0
    }
}

struct Entry {
    candidate: Candidate,
    length: u32,
    predictions: OnceCell<Vec<Result<IBig, Fault>>>,
}

impl Entry {
    /// Of formulas that predict alike, the lowest is preferred.
    fn rank(&self) -> u32 {
        match self.candidate.formula.scheme() {
            Scheme::Closed | Scheme::Halves => self.length,
            _ if self.reaches_far() => self.length + RECURRENCE_HANDICAP,
            _ => self.length + STEPPING_HANDICAP,
        }
    }

    fn reaches_far(&self) -> bool {
        let formula = &self.candidate.formula;
        matches!(formula.scheme(), Scheme::Closed | Scheme::Halves)
            || formula.linear_tail().is_some()
    }
}

/// The formula that the values speak for most.
pub struct Verdict {
    pub candidate: Candidate,
    /// Of the shortest that predicts alike.
    pub length: u32,
    /// The other formulas that fit, and itself with a part left out.
    pub rivals: Vec<Formula>,
}

pub struct Pool<'a> {
    pub values: &'a Values,
    /// Only if the values could have been reduced by it.
    pub modulus: Option<u64>,
    /// The one that the result is to have, whether or not the values are reduced.
    asked_modulus: Option<u64>,
    pub budget: &'a Budget,
    /// The value without which a simple formula would fit.
    pub suspect: Option<Suspect>,
    /// The first cells, and whether each is surely not reduced.
    pub fitted: Vec<(At, &'a IBig)>,
    pub is_exact: Vec<bool>,
    /// No formula longer than this can have evidence.
    longest: u32,
    probes: Vec<At>,
    symmetries: Vec<[usize; 2]>,
    /// Shortest first.
    entries: Vec<Entry>,
}

impl<'a> Pool<'a> {
    pub fn new(values: &'a Values, asked_modulus: Option<u64>, budget: &'a Budget) -> Self {
        let is_residue = |modulus: u64, value: &IBig| {
            values.is_mark(value) || u64::try_from(value).is_ok_and(|value| value < modulus)
        };
        let all = || values.cells.iter().chain(values.scattered());
        let modulus =
            asked_modulus.filter(|&modulus| all().all(|(_, value)| is_residue(modulus, value)));
        let fitted = values.corner(MOST_FITTED);
        let lattice = Lattice::new(fitted.iter().map(|(at, _)| *at).collect(), values.variables());
        let numbers: Vec<IBig> = fitted.iter().map(|&(_, value)| value.clone()).collect();
        Self {
            is_exact: match modulus {
                Some(modulus) => unreduced(&lattice, &numbers, modulus),
                None => vec![true; fitted.len()],
            },
            longest: evidence::longest(lattice.bits(&numbers, Skill::Steps(1))) + 1,
            probes: probes::beyond(values),
            symmetries: probes::symmetries(values),
            entries: Vec::new(),
            suspect: None,
            values,
            modulus,
            asked_modulus,
            budget,
            fitted,
        }
    }

    pub fn is_convinced(&self) -> bool {
        self.entries.iter().any(|entry| entry.candidate.convinces())
    }

    /// Whether there is no call for a slow method. A table's recurrence stops at a few thousand
    /// rows, so a closed form is still worth seeking.
    pub fn is_settled(&self) -> bool {
        self.reaches_far() || self.values.variables() == 1 && self.is_convinced()
    }

    /// Whether a formula convinces that need not be stepped through.
    pub fn reaches_far(&self) -> bool {
        self.entries.iter().any(|entry| entry.candidate.convinces() && entry.reaches_far())
    }

    /// Keeps the suspect whose formula is the shortest.
    pub fn accuse(&mut self, suspect: Suspect) {
        if self.suspect.as_ref().is_none_or(|earlier| {
            length::of_formula(&suspect.formula) < length::of_formula(&earlier.formula)
        }) {
            self.suspect = Some(suspect);
        }
    }

    /// Whether one wrong value explains the values more cheaply than any formula does. A formula
    /// that keeps it as an exception then stays, and those that are built around it go.
    pub fn settle_on_suspect(&mut self) -> bool {
        let Some(suspect) = self.suspect.take() else { return false };
        let price = length::of_formula(&suspect.formula) + SLIP;
        let is_cheaper = |entry: &Entry| entry.candidate.convinces() && entry.length < price;
        let mended = self.predict(&suspect.formula, self.modulus);
        let is_excepting =
            |entry: &Entry| suspect.is_early && !probes::differ(self.predictions(entry), &mended);
        let kept: Vec<bool> = self.entries.iter().map(is_excepting).collect();
        if self.entries.iter().zip(&kept).any(|(entry, &is_kept)| !is_kept && is_cheaper(entry)) {
            return false;
        }
        let mut kept = kept.into_iter();
        self.entries.retain(|entry| {
            kept.next().expect("each entry was judged") && entry.candidate.convinces()
        });
        self.suspect = Some(suspect);
        true
    }

    /// Only a formula shorter than this is worth searching for.
    pub fn limit(&self) -> u32 {
        self.longest.min(self.to_beat())
    }

    fn to_beat(&self) -> u32 {
        let convincing = self.entries.iter().filter(|entry| entry.candidate.convinces());
        convincing
            .map(|entry| entry.rank().saturating_sub(SEARCH_HANDICAP))
            .fold(u32::MAX, u32::min)
    }

    /// Weighs cases that were searched for. The first terms of a sequence need not follow them.
    pub fn offer(&mut self, kind: Kind, cases: Vec<Case>) -> Result<(), Stop> {
        self.offer_with(kind, cases, None)
    }

    /// The same for cases that were put together from other formulas, with the `inherited` evidence.
    pub fn offer_with(
        &mut self,
        kind: Kind,
        cases: Vec<Case>,
        inherited: Option<Evidence>,
    ) -> Result<(), Stop> {
        let length = length::of_cases(&cases, self.values.variables());
        self.offer_as(kind, cases, inherited, length)
    }

    /// The same for cases that are chosen in fewer bits than it takes to write them out.
    pub fn offer_as(
        &mut self,
        kind: Kind,
        cases: Vec<Case>,
        inherited: Option<Evidence>,
        length: u32,
    ) -> Result<(), Stop> {
        self.budget.check()?;
        if length > self.to_beat().saturating_add(TIE) {
            return Ok(());
        }
        let mut formula = Formula { modulus: self.modulus, ..self.values.formula(cases) };
        let Some(exceptions) = self.give_first_terms(&mut formula) else { return Ok(()) };
        if !self.fits(&formula) {
            return self.budget.check();
        }
        let ruled = &self.fitted[formula.initial.len()..];
        let lattice =
            Lattice::new(ruled.iter().map(|(at, _)| *at).collect(), self.values.variables());
        let numbers: Vec<IBig> = ruled.iter().map(|&(_, value)| value.clone()).collect();
        let evidence = inherited
            .unwrap_or_else(|| Evidence::of_search(&formula, kind, &lattice, &numbers, exceptions));

        // As large a share of the values as the formula spent of their bits.
        let share = (evidence.spent / evidence.held).clamp(0.0, 1.0);
        let fixed = formula.initial.len() + (share * numbers.len() as f64).ceil() as usize;
        let length = length + length::of_constants(&formula.initial);
        let tidied = Formula {
            cases: formula.cases.iter().map(|case| case.map(tidy)).collect(),
            ..formula.clone()
        };
        debug_assert!(
            self.fits(&tidied) || self.budget.check().is_err(),
            "tidying changed {formula}"
        );
        let end = formula.first(0) + self.values.cells.len() as i64;
        let is_misleading = evidence::starts_with_a_digit(exceptions, formula.first(0), end);
        let candidate = Candidate { formula: tidied, kind, fixed, evidence, is_misleading };
        self.add(candidate, length + SEARCH_HANDICAP, true);
        self.budget.check()
    }

    /// Takes in a formula that its method has checked and weighed.
    pub fn admit(&mut self, candidate: Candidate) {
        let length = length::of_formula(&candidate.formula);
        self.add(candidate, length, !self.symmetries.is_empty());
    }

    fn add(&mut self, mut candidate: Candidate, length: u32, is_probed: bool) {
        // All are compared under the modulus, which also keeps their values small.
        candidate.formula.modulus = self.modulus;
        self.values.limit(&mut candidate.formula);
        if self.is_refuted(&candidate.formula) || self.reduces_a_mark(&candidate.formula) {
            return;
        }
        let entry = Entry { candidate, length, predictions: OnceCell::new() };
        let is_sound = |predictions: &[Result<IBig, Fault>]| {
            !predictions.contains(&Err(Fault::Undefined))
                && self
                    .symmetries
                    .iter()
                    .all(|&pair| probes::is_symmetric(&self.probes, predictions, pair))
        };
        if !is_probed || is_sound(self.predictions(&entry)) {
            let place = self.entries.partition_point(|entry| entry.length <= length);
            self.entries.insert(place, entry);
        }
    }

    fn is_refuted(&self, formula: &Formula) -> bool {
        let mut evaluator = formula.modest_evaluator(self.budget);
        self.values
            .scattered()
            .any(|(at, value)| refutes(value, &evaluator.value(&at[..self.values.variables()])))
    }

    fn reduces_a_mark(&self, formula: &Formula) -> bool {
        let reduced = Formula { modulus: self.asked_modulus, ..formula.clone() };
        let mut evaluator = reduced.modest_evaluator(self.budget);
        let mut marks = self.values.cells.iter().filter(|(_, value)| self.values.is_mark(value));
        self.asked_modulus.is_some()
            && marks.any(|(at, mark)| {
                evaluator.value(&at[..self.values.variables()]).as_ref() != Ok(mark)
            })
    }

    fn predict(&self, formula: &Formula, modulus: Option<u64>) -> Vec<Result<IBig, Fault>> {
        probes::predictions(&Formula { modulus, ..formula.clone() }, &self.probes, self.budget)
    }

    fn predictions<'e>(&self, entry: &'e Entry) -> &'e [Result<IBig, Fault>] {
        entry.predictions.get_or_init(|| self.predict(&entry.candidate.formula, self.modulus))
    }

    /// Gives a sequence's formula the first terms, up to the last that its rule does not give. The
    /// result counts those that the rule gets wrong, and not those that it needs to start from.
    fn give_first_terms(&self, formula: &mut Formula) -> Option<usize> {
        let first = formula.first(0);
        let run = self.values.first_run().filter(|_| self.values.variables() == 1);
        let terms: Vec<IBig> = run.take(MOST_GIVEN + 1).map(|(_, value)| value.clone()).collect();
        let mut exceptions = 0;
        for (place, term) in terms.iter().enumerate() {
            let own = |at: &[i64]| match usize::try_from(at[0] - first) {
                Ok(index) => terms[..place].get(index).cloned().ok_or(Fault::Undefined),
                Err(_) => Ok(IBig::ZERO),
            };
            let at = [first + place as i64];
            let point = Point { own: Some(&own), ..Point::modest(&at, &terms[..place]) };
            let value = Case::applying(&formula.cases, &at).and_then(|case| {
                let rule = &formula.cases[case].value;
                rule.within(point, self.modulus.filter(|_| formula.mark_of(rule).is_none()))
            });
            if value.as_ref() != Ok(term) {
                formula.initial = terms[..=place].to_vec();
                exceptions += usize::from(value.is_ok() || formula.scheme() == Scheme::Closed);
            }
        }
        (formula.initial.len() <= MOST_GIVEN && 2 * formula.initial.len() < self.fitted.len())
            .then_some(exceptions)
    }

    fn fits(&self, formula: &Formula) -> bool {
        let mut evaluator = formula.modest_evaluator(self.budget);
        let variables = self.values.variables();
        self.values
            .cells
            .iter()
            .all(|(at, value)| evaluator.value(&at[..variables]).as_ref() == Ok(value))
    }

    /// The shortest formula decides what is predicted. Those that predict alike share their
    /// evidence, and the handiest of them is given.
    pub fn verdict(&self) -> Option<Verdict> {
        let (shortest, longer) = self.entries.split_first()?;
        let (mut alike, unlike): (Vec<&Entry>, Vec<&Entry>) = longer.iter().partition(|entry| {
            !probes::differ(self.predictions(entry), self.predictions(shortest))
        });
        alike.insert(0, shortest);
        let is_tied = unlike
            .iter()
            .any(|entry| entry.candidate.convinces() && entry.length <= shortest.length + TIE);
        // In a sequence, a sign that misleads is about the predictions, however they are written.
        let is_doubted =
            is_tied || self.values.variables() == 1 && shortest.candidate.is_misleading;
        let supported = alike.iter().find(|entry| entry.candidate.convinces());
        let handiest =
            alike.iter().min_by_key(|entry| entry.rank()).expect("the shortest is among them");
        let handiest = &handiest.candidate;
        let candidate = match supported.filter(|_| !is_doubted) {
            Some(_) if handiest.convinces() => handiest.clone(),
            Some(supported) => Candidate {
                formula: handiest.formula.clone(),
                kind: handiest.kind,
                ..supported.candidate
            },
            None => Candidate {
                is_misleading: is_tied || shortest.candidate.is_misleading,
                ..shortest.candidate.clone()
            },
        };

        let formula = &candidate.formula;
        let simpler = rivals::of(&formula.cases)
            .into_iter()
            .filter(|_| formula.scheme() == Scheme::Closed)
            .map(|cases| Formula { cases, ..formula.clone() });
        let others = unlike.iter().map(|entry| entry.candidate.formula.clone());
        let rivals = others.chain(simpler).take(MOST_RIVALS).collect();
        Some(Verdict { candidate, length: shortest.length, rivals })
    }

    /// The input that would test it best, and what it predicts there. No change at all is a rival too.
    pub fn best_test(&self, Verdict { candidate, rivals, .. }: &Verdict) -> Option<(At, IBig)> {
        let own = self.predict(&candidate.formula, self.asked_modulus);
        let mut rivals: Vec<_> =
            rivals.iter().map(|rival| self.predict(rival, self.asked_modulus)).collect();
        let last = self.values.cells.values().next_back()?;
        let last = self.asked_modulus.map_or(last.clone(), |modulus| reduce(last, modulus).into());
        rivals.push(vec![Ok(last); self.probes.len()]);
        let probe = probes::best_test(&self.probes, &own, &rivals)?;
        Some((self.probes[probe], own[probe].clone().ok()?))
    }
}

/// A value that is too far to work out contradicts nothing, but having none does.
pub fn refutes(value: &IBig, predicted: &Result<IBig, Fault>) -> bool {
    predicted.as_ref().map_or_else(|fault| *fault == Fault::Undefined, |own| own != value)
}

/// A value counts as not reduced if those before it are not, and their growth would not take it
/// past the modulus.
pub fn unreduced(lattice: &Lattice, values: &[IBig], modulus: u64) -> Vec<bool> {
    let size = |place: usize| values[place].to_f64().value().max(1.0);
    let mut is_exact: Vec<bool> = Vec::new();
    for place in 0..values.len() {
        let allows = |axis: usize| {
            let Some(before) = lattice.before(place, axis) else { return true };
            let growth =
                lattice.before(before, axis).map_or(1.0, |earlier| size(before) / size(earlier));
            is_exact[before] && 2.0 * size(before) * growth.max(1.0) < modulus as f64
        };
        let is_own_exact = (0..3).all(allows);
        is_exact.push(is_own_exact);
    }
    is_exact
}
