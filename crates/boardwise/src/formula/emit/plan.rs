//! What a program for a formula has to do, whatever its language.

use dashu_int::IBig;
use dashu_int::ops::BitTest;

use crate::Budget;
use crate::formula::bound::{self, Bounds};
use crate::formula::{Case, Condition, Expr, Formula, Scheme, Subject, divides_freely, reduce};

/// How far a program steps while its terms stay small.
const MOST_STEPS: i64 = 10_000_000;
/// With many test cases, a linear recurrence is stepped this far, and powered beyond.
pub const MOST_KEPT_TERMS: i64 = 2_000_000;
/// Terms that grow are stepped to one of these indices, as long as they keep within the bits.
const FEWER_STEPS: [i64; 10] = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];
const MOST_BITS: usize = 150_000;

pub struct Plan {
    /// With the range that the program covers. Unless it is stepped too, a linear recurrence is
    /// written as a closed form.
    pub formula: Formula,
    pub scheme: Scheme,
    pub is_multitest: bool,
    /// For the terms of a stepped recurrence beyond [`MOST_KEPT_TERMS`].
    pub shortcut: Option<Expr>,
    /// The modulus, if the values are worked out as residues and not just reduced at the end.
    pub residues: Option<u64>,
    pub bounds: Bounds,
}

impl Plan {
    pub fn new(formula: &Formula, is_multitest: bool) -> Self {
        let mut formula = Formula { cases: formula.capped_cases(), ..formula.clone() };
        let residues = formula.residues(divides_freely);
        let mut shortcut = formula
            .linear_tail()
            .map(|(tail, first)| Expr::Term(tail.into(), (Expr::Var(0) - Expr::int(first)).into()));
        if let Some(term) = shortcut.take_if(|_| !(is_multitest && residues.is_some())) {
            formula.cases = vec![Case::always(term)];
        }
        if let Some(modulus) = residues {
            let reduced = |term: &IBig| {
                if formula.is_mark(term) { term.clone() } else { reduce(term, modulus).into() }
            };
            formula.initial = formula.initial.iter().map(reduced).collect();
        }

        let scheme = formula.scheme();
        if let Some(axis) = stepped_axis(scheme).filter(|_| shortcut.is_none()) {
            let stays_small = residues.is_some() || stepped_bound(&formula, axis).is_finite();
            let steps = if stays_small { MOST_STEPS } else { affordable_steps(&formula, axis) };
            let (first, last) = formula.variables[axis].range.clone().into_inner();
            formula.variables[axis].range = first..=last.min(first + steps);
        }
        let bounds = bounds(&formula, scheme, residues);
        Self { formula, scheme, is_multitest, shortcut, residues, bounds }
    }

    pub fn heading(&self) -> String {
        match &self.formula.subject {
            Subject::LongestTrip { moves, every_move_from } => {
                let moves: String =
                    moves.iter().map(|(right, up)| format!(" {right},{up}")).collect();
                let rule = every_move_from
                    .map_or(String::new(), |from| format!(", all needed from {from} moves on"));
                format!(
                    "The most cells of one trip on n rows and m columns, with the moves{moves}{rule}. Proved."
                )
            }
            Subject::Values => match &self.names()[..] {
                [n] => format!("Term {n} of the sequence. A guess, not proved."),
                names => format!("The table's value at {}. A guess, not proved.", names.join(", ")),
            },
        }
    }

    /// The user's own, where they are safe in a program. An underscore keeps a word from being a keyword.
    pub fn names(&self) -> Vec<String> {
        let safe = |name: &str| {
            let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic())
                && name.chars().all(|letter| letter.is_ascii_alphanumeric());
            is_plain.then(|| name.to_lowercase() + if name.len() > 1 { "_" } else { "" })
        };
        let variables = &self.formula.variables;
        let own: Option<Vec<String>> =
            variables.iter().map(|variable| safe(&variable.name)).collect();
        let are_distinct = |names: &Vec<String>| {
            (1..names.len()).all(|index| !names[..index].contains(&names[index]))
        };
        own.filter(are_distinct).unwrap_or_else(|| {
            ["n", "m", "k"][..variables.len()].iter().map(|&name| name.into()).collect()
        })
    }

    /// What a valid input meets.
    pub fn domain(&self) -> Vec<Condition> {
        let ranges = self.bounds.ranges.iter().enumerate();
        let ranges = ranges.filter_map(|(index, range)| {
            Condition::range(index, Some(*range.start()), Some(*range.end()))
        });
        ranges.chain(self.formula.domain.iter().cloned()).collect()
    }

    /// Whether the program reduces whatever `answer` gives. Marks must be told apart first.
    pub fn reduces_last(&self) -> bool {
        self.formula.modulus.is_some() && self.formula.marks.is_empty()
    }

    /// How many cells of a grid the program will fill.
    pub fn most_cells(&self) -> i64 {
        if self.residues.is_some() { 25_000_000 } else { 1_000_000 }
    }

    /// Whether it factors so many numbers that a sieve pays.
    pub fn sieves(&self) -> bool {
        self.is_multitest || !matches!(self.scheme, Scheme::Closed | Scheme::Halves)
    }
}

fn stepped_axis(scheme: Scheme) -> Option<usize> {
    match scheme {
        Scheme::Steps | Scheme::List => Some(0),
        Scheme::Line(axis) => Some(axis),
        Scheme::Closed | Scheme::Halves | Scheme::Grid => None,
    }
}

/// A bound on the values within [`MOST_STEPS`]. It is finite if each step adds to the value before
/// it, or has a bound of its own.
fn stepped_bound(formula: &Formula, axis: usize) -> f64 {
    let mut bounds = Bounds { ranges: formula.ranges(), own: f64::INFINITY };
    let (first, last) = bounds.ranges[axis].clone().into_inner();
    bounds.ranges[axis] = first..=last.min(first + MOST_STEPS);
    let previous = Expr::previous(formula.variables.len(), axis);
    let added = |case: &Case| {
        let mut terms = case.value.terms().to_vec();
        if let Some(place) = terms.iter().position(|term| *term == previous) {
            terms.remove(place);
        }
        bounds.of(&Expr::Sum(terms))
    };
    let step = formula.cases.iter().map(added).fold(0.0, f64::max);
    formula.initial.iter().map(bound::size).fold(1.0, f64::max) + step * (MOST_STEPS + 1) as f64
}

/// With the other variables at their ends, where values are likely to be largest.
fn affordable_steps(formula: &Formula, axis: usize) -> i64 {
    let exact = Formula { modulus: None, ..formula.clone() };
    let budget = Budget::default();
    let mut terms = exact.evaluator(&budget);
    let mut at: Vec<i64> = formula.ranges().iter().map(|range| *range.end()).collect();
    let last = at[axis];
    let is_small = |steps: &i64| {
        at[axis] = last.min(formula.first(axis) + steps);
        terms.value(&at).is_ok_and(|term: IBig| term.bit_len() <= MOST_BITS)
    };
    FEWER_STEPS.into_iter().take_while(is_small).fold(formula.initial.len() as i64, i64::max)
}

fn bounds(formula: &Formula, scheme: Scheme, residues: Option<u64>) -> Bounds {
    let own = formula.initial.iter().map(bound::size).fold(1.0, f64::max);
    let mut bounds = Bounds { ranges: formula.ranges(), own };
    match (residues, scheme) {
        (Some(modulus), _) => bounds.own = modulus as f64,
        (None, Scheme::Closed) => {}
        // No chain of halvings is longer than this.
        (None, Scheme::Halves) => {
            for _ in 0..i64::BITS {
                bounds.own = formula
                    .cases
                    .iter()
                    .map(|case| bounds.of(&case.value))
                    .fold(bounds.own, f64::max);
            }
        }
        (None, Scheme::Steps | Scheme::List) => bounds.own = stepped_bound(formula, 0),
        (None, Scheme::Line(axis)) => bounds.own = stepped_bound(formula, axis),
        (None, Scheme::Grid) => bounds.own = f64::INFINITY,
    }
    bounds
}
