//! What a program for a formula has to do, whatever its language.

use crate::math::factoring::is_prime;
use dashu_int::IBig;
use dashu_int::ops::BitTest;

use super::bound::{self, Bounds};
use crate::Budget;
use crate::formula::{Case, Condition, Expr, Formula, Scheme, Subject, reduce};

/// How far a program steps while its terms stay small.
const MOST_STEPS: i64 = 10_000_000;
/// With many test cases, a linear recurrence is stepped this far, and powered beyond.
pub const MOST_KEPT_TERMS: i64 = 2_000_000;
/// Terms that grow are stepped to one of these indices, as long as they keep within the bits.
const FEWER_STEPS: [i64; 10] = [10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000];
const MOST_BITS: usize = 150_000;
/// Under a smaller prime, a divisor is too often a multiple of it.
const LARGE_PRIME: u64 = 100_000;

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

pub fn divides_freely(modulus: u64) -> bool {
    modulus >= LARGE_PRIME && is_prime(modulus)
}

/// Whether residues of the formula's own values are enough for this rule.
fn takes_residues(rule: &Expr, modulus: u64) -> bool {
    let all_do = || rule.children().into_iter().all(|child| takes_residues(child, modulus));
    !rule.is_recursive()
        || matches!(rule, Expr::Earlier(_) | Expr::Own(_))
        || matches!(rule, Expr::Sum(_) | Expr::Product(_)) && all_do()
        || matches!(rule, Expr::Quotient(..)) && divides_freely(modulus) && all_do()
}

impl Plan {
    pub fn new(formula: &Formula, is_multitest: bool) -> Self {
        let mut formula = formula.clone();
        let residues = formula.modulus.filter(|&modulus| {
            formula.cases.iter().all(|case| takes_residues(&case.value, modulus))
        });
        let mut shortcut = formula
            .linear_tail()
            .map(|(tail, first)| Expr::Term(tail.into(), (Expr::Var(0) - Expr::int(first)).into()));
        if let Some(term) = shortcut.take_if(|_| !(is_multitest && residues.is_some())) {
            formula.cases = vec![Case::always(term)];
        }
        if let Some(modulus) = residues {
            formula.initial.iter_mut().for_each(|term| *term = reduce(term, modulus).into());
        }

        let scheme = formula.scheme();
        if matches!(scheme, Scheme::Steps | Scheme::List) && shortcut.is_none() {
            let stays_small = residues.is_some() || added_term(&formula).is_some();
            let steps = if stays_small { MOST_STEPS } else { affordable_steps(&formula) };
            let (first, last) = formula.variables[0].range.clone().into_inner();
            formula.variables[0].range = first..=last.min(first + steps);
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

    /// How many cells of a grid the program will fill.
    pub fn most_cells(&self) -> i64 {
        if self.residues.is_some() { 25_000_000 } else { 1_000_000 }
    }

    /// Whether it factors so many numbers that a sieve pays.
    pub fn sieves(&self) -> bool {
        self.is_multitest || !matches!(self.scheme, Scheme::Closed | Scheme::Halves)
    }
}

/// For a running sum, what is added at each step.
fn added_term(formula: &Formula) -> Option<Expr> {
    let [case] = &formula.cases[..] else { return None };
    let (earlier, others): (Vec<Expr>, Vec<Expr>) =
        case.value.terms().iter().cloned().partition(Expr::is_recursive);
    let added = others.into_iter().fold(Expr::int(0), |sum, term| sum + term);
    let bounds =
        Bounds { ranges: vec![formula.first(0)..=formula.first(0) + MOST_STEPS], own: 0.0 };
    (earlier == [Expr::Earlier(1)] && bounds.of(&added).is_finite()).then_some(added)
}

fn affordable_steps(formula: &Formula) -> i64 {
    let exact = Formula { modulus: None, ..formula.clone() };
    let budget = Budget::default();
    let mut terms = exact.evaluator(&budget);
    let is_small = |steps: &i64| {
        terms.value(&[formula.first(0) + steps]).is_ok_and(|term: IBig| term.bit_len() <= MOST_BITS)
    };
    FEWER_STEPS.into_iter().take_while(is_small).fold(formula.initial.len() as i64, i64::max)
}

fn bounds(formula: &Formula, scheme: Scheme, residues: Option<u64>) -> Bounds {
    let ranges = formula.variables.iter().map(|variable| variable.range.clone()).collect();
    let mut bounds =
        Bounds { ranges, own: formula.initial.iter().map(bound::size).fold(1.0, f64::max) };
    match (residues, scheme, added_term(formula)) {
        (Some(modulus), ..) => bounds.own = modulus as f64,
        (None, Scheme::Closed, _) => {}
        // No chain of halvings is longer than this.
        (None, Scheme::Halves, _) => {
            for _ in 0..i64::BITS {
                bounds.own = formula
                    .cases
                    .iter()
                    .map(|case| bounds.of(&case.value))
                    .fold(bounds.own, f64::max);
            }
        }
        (None, _, Some(added)) => bounds.own += bounds.of(&added) * MOST_STEPS as f64,
        (None, Scheme::Steps | Scheme::List | Scheme::Grid, None) => bounds.own = f64::INFINITY,
    }
    bounds
}
