//! Asks the brute force within its time, and keeps its answers: first a table of them.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::{Answer, BruteForce, Inquiry};
use crate::guess::Fault;
use crate::guess::values::{At, Source, Values};

/// For each number of variables, the most indices along an axis of the table, and the most cells.
const MOST_SIDE: [i64; 3] = [1200, 48, 24];
const MOST_CELLS: [usize; 3] = [1200, 1024, 1000];
/// Fewer inputs at a time would leave cores idle.
const LEAST_BATCH: usize = 16;
/// A range grows this far even if nothing is answered.
const LEAST_LENGTH: i64 = 8;
const LONGEST_ANSWER: usize = 20_000;
/// Of the time.
const TABLE_SHARE: f64 = 0.5;
const RUNS_IN_TIME: u32 = 25;

pub struct Asker<'a, B> {
    brute: &'a mut B,
    pub inquiry: &'a Inquiry,
    /// For one run.
    pub patience: Duration,
    pub table: Vec<RangeInclusive<i64>>,
    pub answers: BTreeMap<At, String>,
    /// Inputs that were answered in time, as all below them should be.
    pub corners: Vec<At>,
}

/// The cells of a box, with the last index fastest.
fn cells(ranges: &[RangeInclusive<i64>]) -> Vec<At> {
    let range = |axis: usize| ranges.get(axis).cloned().unwrap_or(0..=0);
    range(0).flat_map(|n| range(1).flat_map(move |m| range(2).map(move |k| [n, m, k]))).collect()
}

impl<'a, B: BruteForce> Asker<'a, B> {
    pub fn new(brute: &'a mut B, inquiry: &'a Inquiry) -> Self {
        // Patterns show near 0, so a table of negative numbers is centred there.
        let lowest = -[40, 12, 4][inquiry.ranges.len() - 1];
        let start = |range: &RangeInclusive<i64>| {
            let first = *range.start().max(&(lowest + range.end().min(&0)));
            first..=first
        };
        Self {
            table: inquiry.ranges.iter().map(start).collect(),
            patience: inquiry.time,
            answers: BTreeMap::new(),
            corners: Vec::new(),
            brute,
            inquiry,
        }
    }

    pub fn deadline(&self, share: f64) -> Instant {
        Instant::now() + self.inquiry.time.mul_f64(share)
    }

    /// The answers, up to the first that is slow unless it `goes_on`.
    pub fn ask(
        &mut self,
        cells: &[At],
        deadline: Instant,
        goes_on: bool,
    ) -> Result<Vec<Answer>, B::Fault> {
        let inputs: Vec<Vec<i64>> =
            cells.iter().map(|at| at[..self.table.len()].to_vec()).collect();
        let mut answers = Vec::new();
        self.brute.ask(&inputs, self.patience, &mut |answer| {
            let is_long = matches!(&answer, Answer::Printed(text) if text.len() > LONGEST_ANSWER);
            answers.push(if is_long { Answer::Slow } else { answer });
            (goes_on || answers.last() != Some(&Answer::Slow)) && Instant::now() < deadline
        })?;
        for (&at, answer) in cells.iter().zip(&answers) {
            if let Answer::Printed(text) = answer {
                self.answers.insert(at, text.clone());
            }
        }
        Ok(answers)
    }

    /// Grows the ranges in turn, each until the brute force gets slow or stops answering.
    pub fn tabulate(&mut self) -> Result<(), B::Fault> {
        let (started, deadline) = (Instant::now(), self.deadline(TABLE_SHARE));
        if self.ask(&cells(&self.table), deadline, false)? == [Answer::Slow] {
            return Err(Fault::NoAnswers.into());
        }
        // The first run shows what it takes only to start.
        self.patience = (self.inquiry.time / RUNS_IN_TIME).max(2 * started.elapsed());
        let mut growing: Vec<usize> = (0..self.table.len()).collect();
        while !growing.is_empty() && Instant::now() < deadline {
            for axis in growing.clone() {
                if !self.grow(axis, deadline)? {
                    growing.retain(|&own| own != axis);
                }
            }
        }
        Ok(())
    }

    /// Adds a few whole slices, and says whether more may follow.
    fn grow(&mut self, axis: usize, deadline: Instant) -> Result<bool, B::Fault> {
        let variables = self.table.len();
        let (first, last) = self.table[axis].clone().into_inner();
        let length = last - first + 1;
        let slice = cells(&self.table).len() / length as usize;
        let room =
            ((MOST_CELLS[variables - 1] / slice) as i64).min(MOST_SIDE[variables - 1]) - length;
        let wanted = if variables == 1 { length.max(LEAST_BATCH as i64) } else { 1 };
        let count = wanted.min(room).min(self.inquiry.ranges[axis].end() - last);
        let with =
            |index| [&self.table[..axis], &[index..=index], &self.table[axis + 1..]].concat();
        let added: Vec<At> =
            (last + 1..=last + count).flat_map(|index| cells(&with(index))).collect();
        let answers = self.ask(&added, deadline, false)?;

        // A program may fail on the first few inputs, which are too small for it, and on odd ones.
        let whole = answers.chunks_exact(slice).take_while(|own| !own.contains(&Answer::Slow));
        let answered: Vec<bool> =
            whole.map(|own| own.iter().any(|own| *own != Answer::Failed)).collect();
        let kept = match answered.iter().rposition(|&own| own) {
            _ if length < LEAST_LENGTH => answered.len() as i64,
            last => last.map_or(0, |last| last as i64 + 1),
        };
        self.table[axis] = first..=last + kept;
        Ok(count > 0 && kept == count)
    }

    pub fn is_in_table(&self, at: &At) -> bool {
        self.table.iter().zip(at).all(|(range, index)| range.contains(index))
    }

    /// The table, with the other answers beside it.
    pub fn values(&self) -> Result<Values, Fault> {
        let lines = |text: &String| text.lines().count() as i64;
        let mut counted = self.answers.iter().filter(|(at, _)| (2..10).contains(&at[0])).peekable();
        if counted.peek().is_some()
            && counted.all(|(at, text)| lines(text) == at[0])
            && self.is_repeating()
        {
            return Err(Fault::CountsTests);
        }
        // Words are numbered as they first appear, which later answers must not change.
        let (table, others): (Vec<_>, Vec<_>) =
            self.answers.iter().partition(|(at, _)| self.is_in_table(at));
        if table.is_empty() {
            return Err(Fault::NoAnswers);
        }
        let texts = table.into_iter().chain(others).map(|(&at, text)| (at, text.as_str()));
        let mut values = Values::of_answers(self.table.len(), texts)?;
        let (cells, scattered) = values.cells.into_iter().partition(|(at, _)| self.is_in_table(at));
        values.cells = cells;
        values.source = Some(Source { ranges: self.inquiry.ranges.clone(), scattered });
        Ok(values)
    }

    /// Whether every answer ends in one line twice, as when there is no more input to read.
    fn is_repeating(&self) -> bool {
        let mut long = self.answers.iter().filter(|(at, _)| (4..10).contains(&at[0]));
        long.all(|(_, text)| text.lines().next_back() == text.lines().nth_back(1))
    }
}
