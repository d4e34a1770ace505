//! Sequences: the kinds of formula in order of simplicity, and the evidence they need.

mod evidence;
mod factorials;
mod linear;
mod periodic;
mod recurrence;
mod suspect;

use dashu_int::IBig;

use super::{Finding, Guess, Kind, Miss, Suspect, Values};
use crate::formula::{self, Case, Expr, Formula, Point, Subject, Variable};
use crate::guess::fault::Result;
use crate::{Budget, MAX_NUMBER};

/// A formula is fitted to at most this many terms, and then checked against all.
const MOST_FITTED: usize = 2500;
/// A lone exception among this many first terms may be a true one.
const EARLY: usize = 8;
/// Predictions that must be whole numbers.
const LOOK_AHEAD: usize = 12;

#[derive(Clone, Copy)]
struct Terms<'a> {
    first: i64,
    values: &'a [IBig],
}

struct Fit {
    kind: Kind,
    rule: Expr,
    /// How many values its coefficients took to fix.
    parameters: usize,
}

/// A fit that holds from the term `start` on.
struct Checked {
    fit: Fit,
    start: usize,
    modulus: Option<u64>,
}

type Finder = fn(Terms) -> Option<Fit>;

const SIMPLE: [Finder; 3] = [periodic::find, recurrence::hypergeometric, linear::find];

impl Checked {
    fn new(fit: Fit, terms: Terms, modulus: Option<u64>) -> Self {
        let holds = |index: usize| {
            let point =
                Point { at: &[terms.first + index as i64, 0], earlier: &terms.values[..index] };
            fit.rule.within(point, modulus).is_ok_and(|value| value == terms.values[index])
        };
        let start =
            (0..terms.values.len()).rfind(|&index| !holds(index)).map_or(0, |index| index + 1);
        Self { fit, start, modulus }
    }

    fn irregular(&self) -> usize {
        self.start.saturating_sub(self.fit.rule.order())
    }

    fn fixed(&self) -> usize {
        self.start + self.fit.parameters
    }

    fn formula(&self, terms: Terms, words: &[String]) -> Formula {
        Formula {
            initial: terms.values[..self.start].to_vec(),
            modulus: self.modulus,
            words: words.to_vec(),
            ..Formula::new(
                vec![Variable { name: "n", range: terms.first..=MAX_NUMBER as i64 }],
                vec![Case { when: Vec::new(), value: self.fit.rule.clone() }],
                Subject::Values,
            )
        }
    }

    fn predict(
        &self,
        terms: Terms,
        count: usize,
    ) -> std::result::Result<Vec<IBig>, formula::Fault> {
        let known = Formula { initial: terms.values.to_vec(), ..self.formula(terms, &[]) };
        known.run(terms.first + terms.values.len() as i64, count)
    }
}

fn candidates<'a>(terms: Terms<'a>, finders: &'a [Finder]) -> impl Iterator<Item = Checked> + 'a {
    let head = Terms { values: &terms.values[..terms.values.len().min(MOST_FITTED)], ..terms };
    let checked = finders
        .iter()
        .filter_map(move |find| find(head))
        .map(move |fit| Checked::new(fit, terms, None));
    checked.filter(move |checked| {
        checked.fixed() < terms.values.len()
            && !matches!(checked.predict(terms, LOOK_AHEAD), Err(formula::Fault::Undefined))
    })
}

/// A rule for the ratios of successive terms is a rule for the terms.
fn product(terms: Terms) -> Option<Fit> {
    let terms = Terms { values: &terms.values[..terms.values.len().min(120)], ..terms };
    let whole = |pair: &[IBig]| {
        (!pair[0].is_zero() && (&pair[1] % &pair[0]).is_zero()).then(|| &pair[1] / &pair[0])
    };
    let mut ratios: Vec<IBig> = terms.values.windows(2).rev().map_while(whole).collect();
    ratios.reverse();
    let first = terms.first + (terms.values.len() - ratios.len()) as i64;
    let Some(ratio) = candidates(Terms { first, values: &ratios }, &SIMPLE).next() else {
        return recurrence::second_ratio(terms);
    };
    let rule = Expr::Earlier(1)
        * ratio.fit.rule.with_earlier(&|back| Expr::Earlier(back).over(Expr::Earlier(back + 1)));
    Some(Fit { kind: Kind::Product, rule, parameters: ratio.fit.parameters })
}

/// The unbroken run of terms that fixes a formula. The values beyond its gaps test it.
struct Run<'a> {
    values: &'a Values,
    terms: Terms<'a>,
    budget: &'a Budget,
}

impl Run<'_> {
    fn simple(&self) -> &'static [Finder] {
        if self.values.words.is_empty() { &SIMPLE } else { &[periodic::find_cycle] }
    }

    /// The formula, if the values outside the run agree with it.
    fn extended(&self, checked: &Checked) -> Option<Formula> {
        let mut formula = checked.formula(self.terms, &self.values.words);
        if checked.start == 0 {
            formula.variables[0].range = self.values.cells.keys().next()?[0]..=MAX_NUMBER as i64;
        }
        let run = self.terms.first..self.terms.first + self.terms.values.len() as i64;
        let mut apart = self.values.cells.iter().filter(|([n, _], _)| !run.contains(n));
        apart.all(|([n, _], value)| formula.value(&[*n]).as_ref() == Ok(value)).then_some(formula)
    }

    fn suspect(
        &self,
        mut corrections: Vec<(usize, IBig)>,
        among: usize,
    ) -> Result<Option<(Suspect, usize)>> {
        corrections.extend(suspect::predictions(self.terms, among, self.simple(), self.budget)?);
        suspect::best(self.values, self.terms, corrections, self.simple(), self.budget)
    }

    fn guess(&self, modulus: Option<u64>) -> Result<Finding> {
        let Self { values, terms, .. } = *self;
        let (count, usable) = (values.cells.len(), terms.values.len());
        let miss = |is_close, suspect| {
            Finding::Nothing(Miss { count, usable, is_table: false, is_close, suspect })
        };
        let further: &[Finder] =
            if values.words.is_empty() { &[recurrence::find, product] } else { &[] };
        let reduced = modulus.into_iter().filter_map(|prime| {
            Some(Checked::new(linear::find_modulo(terms, prime)?, terms, Some(prime)))
        });
        let (mut is_close, mut breaks) = (false, Vec::new());
        // A formula that takes most of the terms to fix is no simpler than another kind's short one.
        let mut simple: Vec<Checked> = candidates(terms, self.simple()).collect();
        simple.sort_by_key(|checked| checked.fixed().max(usable / 2));
        for checked in simple.into_iter().chain(candidates(terms, further)).chain(reduced) {
            self.budget.try_check()?;
            let Some(formula) = self.extended(&checked) else { continue };
            breaks.extend(suspect::last_break(&checked, terms));
            if !evidence::convinces(&checked, terms, count) {
                is_close |= 3 * checked.irregular() < usable && checked.fixed() + 1 < count;
                continue;
            }
            // One wrong value can pass for a long period, or for a run of irregular terms.
            let among = if 2 * checked.fixed() > usable { usable } else { checked.irregular() };
            let suspect = self
                .suspect(breaks, among)?
                .filter(|(_, fixed)| fixed + 2 < checked.fixed())
                .map(|(suspect, _)| suspect);
            let first_regular = terms.first + checked.irregular().min(EARLY) as i64;
            if suspect.as_ref().is_some_and(|odd| odd.at[0] >= first_regular) {
                return Ok(miss(false, suspect));
            }
            let (kind, fixed) = (checked.fit.kind, checked.fixed());
            return Ok(Finding::Fit(Box::new(Guess {
                values: values.clone(),
                formula,
                kind,
                fixed,
                suspect,
            })));
        }
        Ok(miss(is_close, self.suspect(breaks, usable)?.map(|(suspect, _)| suspect)))
    }
}

pub fn guess(values: &Values, modulus: Option<u64>, budget: &Budget) -> Result<Finding> {
    let cells: Vec<(i64, &IBig)> = values.cells.iter().map(|(at, value)| (at[0], value)).collect();
    let runs: Vec<_> = cells.chunk_by(|one, next| one.0 + 1 == next.0).collect();
    let from = |run: &[(i64, &IBig)]| {
        let unbroken: Vec<IBig> = run.iter().map(|&(_, value)| value.clone()).collect();
        Run { values, terms: Terms { first: run[0].0, values: &unbroken }, budget }.guess(modulus)
    };
    let longest = runs.iter().rev().max_by_key(|run| run.len()).copied().unwrap_or_default();
    match from(longest)? {
        // A recurrence has to start from the first run.
        miss @ Finding::Nothing(_) if longest[0].0 != cells[0].0 => match from(runs[0])? {
            Finding::Nothing(_) => Ok(miss),
            fit => Ok(fit),
        },
        finding => Ok(finding),
    }
}
