//! Recurrences with polynomial coefficients, screened modulo a prime and then solved exactly.
//!
//! Each span of terms gives a linear equation for the coefficients of the polynomials. A shape is
//! taken only if, modulo the prime, the equations leave one solution up to a factor. The true rank
//! is no lower, so there is no second one. The caller checks the rule against every term.
//!
//! A shape costs O(unknowns³) operations on words, and as many on big integers if it passes. Tested
//! by `recurrences_predict_their_own_terms` and `sequences_are_written_as_a_person_would`; no unit
//! test aims at [`second_ratio`].

use std::collections::HashMap;

use dashu_int::IBig;

use super::factorials;
use super::fit::{Fit, Terms};
use super::polynomial::{self, Polynomial};
use crate::formula::{Expr, reduce};
use crate::guess::Kind;
use crate::guess::echelon::{self, Echelon, PRIME};

const MOST_ORDER: usize = 12;
const MOST_DEGREE: usize = 10;
const MOST_UNKNOWNS: usize = 48;
/// For a ratio of terms that is a rational function.
const MOST_RATIO_DEGREE: usize = 8;
/// Equations come from among the first terms, which are the smallest, but past any irregular ones.
const WINDOW: usize = 80;
/// How many more equations than unknowns are screened, if there are that many.
const SPARE_EQUATIONS: usize = 2;
/// A rule divides by its first polynomial, which must not vanish for this many further terms.
const ROOT_FREE_TERMS: i64 = 2000;

/// a(n) / a(n−1) is a rational function.
pub fn hypergeometric(terms: Terms) -> Option<Fit> {
    let relation = search(terms, ratio_shapes(1), latest_first)?;
    let above = polynomial::negated(&relation.polynomials[1]);
    let kind = Kind::Hypergeometric;
    Some(match factorials::closed_form(&above, &relation.polynomials[0], terms) {
        // Its constant factor takes the place of a first term.
        Some(rule) => Fit { kind, rule, parameters: relation.parameters + 1 },
        None => Fit { kind, rule: relation.rule(), parameters: relation.parameters },
    })
}

pub fn find(terms: Terms) -> Option<Fit> {
    let shapes = (2..=MOST_ORDER)
        .flat_map(|order| (1..=MOST_DEGREE).map(move |degree| Shape { order, degree }))
        .filter(|shape| shape.size() <= MOST_UNKNOWNS)
        .collect();
    let relation = search(terms, shapes, latest_first)?;
    let parameters = relation.parameters;
    Some(Fit { kind: Kind::PolynomialRecurrence, rule: relation.rule(), parameters })
}

/// The ratios, whole or not, are hypergeometric: a(n)·a(n−2) / a(n−1)² is a rational function.
pub fn second_ratio(terms: Terms) -> Option<Fit> {
    let products = |span: &[IBig]| vec![&span[2] * &span[0], -(&span[1] * &span[1])];
    let Relation { polynomials, parameters } = search(terms, ratio_shapes(2), products)?;
    let above = polynomial::expr(&polynomials[1]) * Expr::Earlier(1).pow(Expr::int(2));
    let below = polynomial::expr(&polynomials[0]) * Expr::Earlier(2);
    Some(Fit { kind: Kind::Product, rule: above.over(below), parameters })
}

/// What the term at this place should be, by a short relation among the others.
pub fn fill_in(terms: Terms, place: usize) -> Option<IBig> {
    let n = terms.index(place);
    [(1, 0), (2, 0), (1, 1), (1, 2), (3, 0), (2, 1)].into_iter().find_map(|(order, degree)| {
        let (touching, others): (Vec<Row>, Vec<Row>) = rows(terms, order, latest_first)
            .into_iter()
            .partition(|row| (n..=n + order as i64).contains(&row.n));
        let relation = Relation::find(&others, degree)?;
        touching.iter().find_map(|row| {
            let weight = |back: usize| polynomial::value(&relation.polynomials[back], row.n);
            let own = (row.n - n) as usize;
            let others = (0..=order).filter(|&back| back != own);
            let rest: IBig = others.map(|back| weight(back) * &row.entries[back]).sum();
            (!weight(own).is_zero() && (&rest % weight(own)).is_zero()).then(|| -rest / weight(own))
        })
    })
}

#[derive(Clone, Copy)]
struct Shape {
    order: usize,
    degree: usize,
}

impl Shape {
    fn size(&self) -> usize {
        (self.order + 1) * (self.degree + 1)
    }
}

fn ratio_shapes(order: usize) -> Vec<Shape> {
    (0..=MOST_RATIO_DEGREE).map(|degree| Shape { order, degree }).collect()
}

/// Turns a span of terms, latest last, into the entries that the polynomials weigh.
type Entries = fn(&[IBig]) -> Vec<IBig>;

fn latest_first(span: &[IBig]) -> Vec<IBig> {
    span.iter().rev().cloned().collect()
}

/// The relation of the smallest shape that has one.
fn search(terms: Terms, mut shapes: Vec<Shape>, entries: Entries) -> Option<Relation> {
    shapes.sort_by_key(Shape::size);
    let mut rows_by_order = HashMap::new();
    shapes.into_iter().find_map(|Shape { order, degree }| {
        let rows = rows_by_order.entry(order).or_insert_with(|| rows(terms, order, entries));
        Relation::find(rows, degree)
    })
}

/// What the span of terms that ends at n gives to an equation.
struct Row {
    n: i64,
    entries: Vec<IBig>,
    residues: Vec<u64>,
}

fn rows(terms: Terms, order: usize, entries: Entries) -> Vec<Row> {
    let spans = terms.head(WINDOW).values.windows(order + 1);
    (terms.index(order)..).zip(spans).map(|(n, span)| Row::new(n, entries(span))).collect()
}

impl Row {
    fn new(n: i64, entries: Vec<IBig>) -> Self {
        let residues = entries.iter().map(|entry| reduce(entry, PRIME)).collect();
        Self { n, entries, residues }
    }

    /// Each entry times each power of n.
    fn equation(&self, degree: usize) -> Vec<IBig> {
        let mut entries = self.entries.clone();
        echelon::make_primitive(&mut entries);
        let mut equation = Vec::with_capacity(entries.len() * (degree + 1));
        for entry in &entries {
            equation.extend((0..=degree).map(|power| entry * IBig::from(self.n).pow(power)));
        }
        equation
    }

    fn equation_modulo_prime(&self, degree: usize) -> Vec<u64> {
        let n = self.n.rem_euclid(PRIME as i64) as u64;
        let mut equation = Vec::with_capacity(self.residues.len() * (degree + 1));
        for &residue in &self.residues {
            let mut term = residue;
            for _ in 0..=degree {
                equation.push(term);
                term = term * n % PRIME;
            }
        }
        equation
    }
}

/// `Σ polynomials[i](n) · entries[i] = 0`. The first polynomial has a positive lead.
struct Relation {
    polynomials: Vec<Polynomial>,
    parameters: usize,
}

impl Relation {
    /// The only relation of this degree that the last rows obey.
    fn find(rows: &[Row], degree: usize) -> Option<Self> {
        let last = rows.last()?;
        let unknowns = last.entries.len() * (degree + 1);
        // A common factor is free.
        let parameters = unknowns - 1;
        let surplus = rows.len().checked_sub(unknowns)?;
        let rows = &rows[surplus.saturating_sub(SPARE_EQUATIONS)..];
        let screened = rows.iter().map(|row| row.equation_modulo_prime(degree)).collect();
        if echelon::rank(screened) != parameters {
            return None;
        }

        let mut equations = Echelon::default();
        for row in rows {
            if equations.rank() == parameters {
                break;
            }
            equations.push(row.equation(degree));
        }
        let mut solution = equations.solution(unknowns).expect("the rank is below the unknowns");
        if *polynomial::lead(&solution[..=degree])? < IBig::ZERO {
            solution = polynomial::negated(&solution);
        }
        let polynomials: Vec<Polynomial> = solution.chunks(degree + 1).map(Vec::from).collect();
        let vanishes = |n| polynomial::value(&polynomials[0], n).is_zero();
        if (last.n..last.n + ROOT_FREE_TERMS).any(vanishes) {
            return None;
        }
        Some(Self { polynomials, parameters })
    }

    /// Solved for a(n), where the entries are the terms, latest first.
    fn rule(&self) -> Expr {
        let mut earlier = Expr::int(0);
        for (back, weight) in self.polynomials.iter().enumerate().skip(1) {
            earlier = earlier + negation(weight) * Expr::Earlier(back);
        }
        earlier.over(polynomial::expr(&self.polynomials[0]))
    }
}

/// Minus the polynomial, written so that no bracket opens with a minus sign.
fn negation(weight: &[IBig]) -> Expr {
    if polynomial::lead(weight).is_some_and(|lead| *lead > IBig::ZERO) {
        Expr::int(-1) * polynomial::expr(weight)
    } else {
        polynomial::expr(&polynomial::negated(weight))
    }
}
