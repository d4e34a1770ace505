//! Every short expression, shortest first, with its values on a few sample cells.
//!
//! An expression is an operator on shorter ones, so the bank is built bottom-up, a length at a time.
//! Of those that agree on the samples only the first is kept. That can lose a formula, but cannot
//! admit a wrong one, as callers check every cell. The bank about doubles with each bit of length,
//! and an entry takes about 150 bytes. Tested by `short_expressions_come_back_from_their_values`.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::ops::Op;
use crate::budget::{Budget, Stop};
use crate::formula::Expr;
use crate::guess::evidence::length;
use crate::guess::threads;
use crate::guess::values::At;

pub const LANES: usize = 24;
pub type Lanes = [i32; LANES];

/// The constants inside expressions. Those around a whole expression are solved for.
const CONSTANTS: Range<i32> = 0..11;
/// About this many pairs make one job.
const JOB_PAIRS: usize = 8192;

#[derive(Clone, Copy)]
pub enum Node {
    Variable(usize),
    Constant(i32),
    /// The places of the operands. A unary operator has the same one twice.
    Apply(Op, u32, u32),
}

/// One operator on each entry of a range, or on each pair from two.
pub struct Job {
    op: Op,
    left: Range<usize>,
    right: Option<Range<usize>>,
}

impl Job {
    pub fn pairs(&self) -> usize {
        self.left.len() * self.right.as_ref().map_or(1, Range::len)
    }
}

pub struct Bank {
    samples: [At; LANES],
    variables: usize,
    nodes: Vec<Node>,
    pub lanes: Vec<Lanes>,
    /// The places of the entries of each length.
    levels: Vec<Range<usize>>,
    /// By the hash of the values. Two in 2^64 collide, and the later is lost.
    places: FxHashMap<u64, u32>,
    costs: Vec<(Op, usize)>,
}

fn hash(lanes: &Lanes) -> u64 {
    FxBuildHasher.hash_one(lanes)
}

impl Bank {
    /// The indices of the samples must be below [`LARGEST`](super::ops::LARGEST).
    pub fn new(samples: [At; LANES], variables: usize) -> Self {
        let costs = Op::ALL.iter().map(|&op| (op, op.cost() as usize)).collect();
        Self {
            samples,
            variables,
            nodes: Vec::new(),
            lanes: Vec::new(),
            levels: Vec::new(),
            places: FxHashMap::default(),
            costs,
        }
    }

    /// The length of the entries that are added next.
    pub fn next_length(&self) -> u32 {
        self.levels.len() as u32
    }

    pub fn length_of(&self, place: usize) -> u32 {
        self.levels.partition_point(|level| level.end <= place) as u32
    }

    pub fn find(&self, lanes: &Lanes) -> Option<usize> {
        self.places.get(&hash(lanes)).map(|&place| place as usize)
    }

    pub fn expr(&self, place: usize) -> Expr {
        self.expr_of(self.nodes[place])
    }

    pub fn expr_of(&self, node: Node) -> Expr {
        match node {
            Node::Variable(index) => Expr::Var(index),
            Node::Constant(value) => Expr::int(value),
            Node::Apply(op, left, right) => {
                op.expr(self.expr(left as usize), self.expr(right as usize))
            }
        }
    }

    /// At any cell, as far as small numbers reach.
    pub fn value(&self, place: usize, at: &At) -> Option<i32> {
        match self.nodes[place] {
            Node::Variable(index) => i32::try_from(at[index])
                .ok()
                .filter(|&value| i64::from(value).abs() < super::ops::LARGEST),
            Node::Constant(value) => Some(value),
            Node::Apply(op, left, right) => {
                let one = self.value(left as usize, at)?;
                op.apply(one, if op.is_unary() { one } else { self.value(right as usize, at)? })
            }
        }
    }

    /// All the ways to make an expression of this length from the entries.
    pub fn jobs(&self, length: u32) -> Vec<Job> {
        let level =
            |length: usize| self.levels.get(length).filter(|level| !level.is_empty()).cloned();
        let mut jobs = Vec::new();
        for &(op, cost) in &self.costs {
            let Some(rest) = (length as usize).checked_sub(cost) else { continue };
            if op.is_unary() {
                jobs.extend(
                    level(rest)
                        .into_iter()
                        .flat_map(|left| chunks(left, JOB_PAIRS))
                        .map(|left| Job { op, left, right: None }),
                );
                continue;
            }
            for left in (0..=rest).rev().filter(|left| !op.commutes() || 2 * left >= rest) {
                let (Some(left), Some(right)) = (level(left), level(rest - left)) else { continue };
                for right in chunks(right, JOB_PAIRS) {
                    let each = chunks(left.clone(), JOB_PAIRS / right.len());
                    jobs.extend(each.map(|left| Job { op, left, right: Some(right.clone()) }));
                }
            }
        }
        jobs
    }

    /// Calls `visit` with each of a job's expressions and its operands' values.
    #[inline(always)]
    pub fn visit(&self, job: &Job, mut visit: impl FnMut(Op, Node, &Lanes, &Lanes)) {
        job.op.specialise(
            #[inline(always)]
            |op| {
                for left in job.left.clone() {
                    for right in job.right.clone().unwrap_or(left..left + 1) {
                        visit(
                            op,
                            Node::Apply(op, left as u32, right as u32),
                            &self.lanes[left],
                            &self.lanes[right],
                        );
                    }
                }
            },
        );
    }

    /// Adds the next length and gives its places, unless that may take over `most` entries in all.
    pub fn grow(&mut self, most: usize, budget: &Budget) -> Result<Option<Range<usize>>, Stop> {
        /// Fewer than one pair in this many gives a new entry.
        const PAIRS_PER_ENTRY: usize = 3;
        let length = self.next_length();
        let jobs = self.jobs(length);
        let start = self.nodes.len();
        let expected = jobs.iter().map(Job::pairs).sum::<usize>() / PAIRS_PER_ENTRY;
        if start + expected > most {
            return Ok(None);
        }
        self.places.reserve(expected);
        self.lanes.reserve(expected);
        for (node, lanes) in self.leaves(length) {
            self.add(node, lanes);
        }
        // A batch at a time, so that what waits to be added stays small.
        for batch in jobs.chunks(32) {
            for (node, lanes) in
                threads::map(batch, budget, |job| self.new_entries(job))?.into_iter().flatten()
            {
                self.add(node, lanes);
            }
        }
        self.levels.push(start..self.nodes.len());
        Ok(Some(start..self.nodes.len()))
    }

    fn leaves(&self, length: u32) -> Vec<(Node, Lanes)> {
        let variables =
            (0..self.variables).filter(|_| length::of_variable(self.variables) == length);
        let variables =
            variables.map(|index| (Node::Variable(index), self.samples.map(|at| at[index] as i32)));
        let constants = CONSTANTS.filter(|&value| length::of_constant(&value.into()) == length);
        variables.chain(constants.map(|value| (Node::Constant(value), [value; LANES]))).collect()
    }

    fn new_entries(&self, job: &Job) -> Vec<(Node, Lanes)> {
        let mut found = Vec::new();
        self.visit(
            job,
            #[inline(always)]
            |op, node, left, right| {
                let mut lanes = [0; LANES];
                for lane in 0..LANES {
                    let Some(value) = op.apply(left[lane], right[lane]) else { return };
                    lanes[lane] = value;
                }
                if lanes != [lanes[0]; LANES] && self.find(&lanes).is_none() {
                    found.push((node, lanes));
                }
            },
        );
        found
    }

    fn add(&mut self, node: Node, lanes: Lanes) {
        let place = self.nodes.len() as u32;
        if *self.places.entry(hash(&lanes)).or_insert(place) == place {
            self.nodes.push(node);
            self.lanes.push(lanes);
        }
    }
}

pub fn chunks(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    range.clone().step_by(size).map(move |start| start..range.end.min(start + size))
}
