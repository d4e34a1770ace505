//! Numbers the families of routes, so that any one can be fetched: all in turn, or a uniform sample.

use std::collections::HashMap;

use dashu_int::UBig;

use super::Walkers;

/// The column of each walker on each row: `routes[walker][row]`.
pub type Routes = Vec<Vec<i64>>;

const MOST_ROWS: u64 = 400;
/// Steps tried, which keeps a picture well under a second.
const MOST_WORK: usize = 1_000_000;

#[doc(hidden)]
pub struct Catalogue<'a> {
    walkers: &'a Walkers,
    /// The ways to finish from each row and set of columns.
    finishes: HashMap<(u64, Vec<i64>), UBig>,
    work: usize,
    pub total: UBig,
}

#[doc(hidden)]
impl<'a> Catalogue<'a> {
    /// `None` when there are too many arrangements to go through.
    pub fn new(walkers: &'a Walkers) -> Option<Self> {
        let mut catalogue = Self { walkers, finishes: HashMap::new(), work: 0, total: UBig::ZERO };
        catalogue.total =
            (walkers.moves < MOST_ROWS).then(|| catalogue.ways(0, &walkers.starts))??;
        Some(catalogue)
    }

    /// Every legal place for the walkers on the row after `row`.
    fn moves(&mut self, row: u64, from: &[i64]) -> Option<Vec<Vec<i64>>> {
        let walkers = self.walkers;
        let mut partial: Vec<Vec<i64>> = vec![Vec::new()];
        for &start in from {
            self.work += partial.len() * walkers.steps.len() * from.len().div_ceil(8);
            (self.work <= MOST_WORK).then_some(())?;
            let fits = |placed: &[i64], to: i64| {
                let is_clear = |(&was, &now): (&i64, &i64)| {
                    now != to
                        && !(walkers.is_ordered && was != start && (was < start) != (now < to))
                };
                walkers.is_open(row + 1, to) && from.iter().zip(placed).all(is_clear)
            };
            let options = partial
                .iter()
                .flat_map(|placed| walkers.steps.iter().map(move |step| (placed, start + step)));
            partial = options
                .filter(|(placed, to)| fits(placed, *to))
                .map(|(placed, to)| [placed, &[to][..]].concat())
                .collect();
        }
        Some(partial)
    }

    fn ways(&mut self, row: u64, columns: &[i64]) -> Option<UBig> {
        let mut columns = columns.to_vec();
        columns.sort_unstable();
        let can_finish = self.walkers.can_finish(row, &columns);
        if !can_finish || row == self.walkers.moves {
            return Some(can_finish.into());
        }
        let origin = if self.walkers.is_unanchored() { columns[0] } else { 0 };
        let key = (row, columns.iter().map(|column| column - origin).collect());
        if !self.finishes.contains_key(&key) {
            let ways = self
                .moves(row, &columns)?
                .iter()
                .map(|next| self.ways(row + 1, next))
                .sum::<Option<UBig>>()?;
            self.finishes.insert(key.clone(), ways);
        }
        self.finishes.get(&key).cloned()
    }

    /// The family with this number, from 0.
    pub fn family(&mut self, mut number: UBig) -> Option<Routes> {
        self.work = 0;
        let mut routes: Routes = self.walkers.starts.iter().map(|&start| vec![start]).collect();
        for row in 0..self.walkers.moves {
            let here: Vec<i64> = routes.iter().map(|route| route[row as usize]).collect();
            let mut options = self.moves(row, &here)?.into_iter();
            let chosen = loop {
                let next = options.next()?;
                match self.ways(row + 1, &next)? {
                    ways if number < ways => break next,
                    ways => number -= ways,
                }
            };
            routes.iter_mut().zip(chosen).for_each(|(route, column)| route.push(column));
        }
        Some(routes)
    }

    /// Numbers drawn uniformly, the same ones every time.
    pub fn sample(&self, count: usize) -> Vec<UBig> {
        let (mut random, mut numbers) = (fastrand::Rng::with_seed(14945), Vec::new());
        while numbers.len() < count && self.total > numbers.len().into() {
            // Two spare words make the bias of the remainder too small to matter.
            let number = (0..self.total.as_words().len() + 2)
                .fold(UBig::ZERO, |high, _| (high << 64) + random.u64(..))
                % &self.total;
            numbers.extend((!numbers.contains(&number)).then_some(number));
        }
        numbers
    }
}
