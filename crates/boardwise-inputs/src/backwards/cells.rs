//! Lays a pattern over a grid or a list whose values are each one of a few.

use rustc_hash::FxHashMap;

use super::drawer::Drawer;
use super::ladder::Reach;
use super::lore::Lore;
use super::machine::{Spot, Trace};
use crate::generate::Interval;
use crate::large::quotas::{self, Quota};
use crate::large::{Arrangement, Motif};

impl Lore {
    /// How often each number or letter is at a spot, in the valid input that has the most there.
    fn tally(&self, spot: Spot) -> FxHashMap<i128, i128> {
        let values = |trace: &Trace| {
            let mut values = Vec::<i128>::new();
            for read in trace.reads.iter().filter(|read| read.spot == spot) {
                match read.sort.is_text() {
                    true => values.extend(trace.text_of(read).iter().map(|&own| i128::from(own))),
                    false => values.push(read.value.into()),
                }
            }
            values
        };
        let mut tally = FxHashMap::default();
        for value in self.valid.iter().map(values).max_by_key(Vec::len).into_iter().flatten() {
            *tally.entry(value).or_default() += 1;
        }
        tally
    }

    /// The places of the options that are at most half as common there as the commonest.
    fn rare(&self, spot: Spot, options: &[i128]) -> Vec<Quota> {
        let tally = self.tally(spot);
        let times = |option: &i128| tally.get(option).copied().unwrap_or(0);
        let most = options.iter().map(times).max().unwrap_or(0);
        let rare = (0..).zip(options).filter(|(_, own)| most > 0 && 2 * times(own) <= most);
        rare.map(|(letter, own)| Quota { letter, times: Interval::point(times(own)) }).collect()
    }
}

impl Drawer<'_> {
    /// All of them in reverse, each as its place among the options.
    pub fn cells(
        &mut self,
        place: usize,
        motif: Motif,
        options: &[i128],
        sides: [usize; 2],
    ) -> Vec<i128> {
        let column = &mut self.columns[place];
        let rare = match self.aim.reach {
            Reach::Sparing => self.lore.rare(column.spot, options),
            _ => Vec::new(),
        };
        let is_common = |option: &i128| rare.iter().all(|own| own.letter != *option);
        let common = Vec::from_iter((0..options.len() as i128).filter(is_common));
        let span = Interval::new(0, common.len() as i128 - 1);
        let free = Arrangement { is_distinct: false, order: None };
        let (mut cells, is_kept) = motif.arranged(self.random, span, sides, free);
        cells.iter_mut().for_each(|cell| *cell = common[span.clamp(*cell) as usize]);
        if !cells.is_empty() {
            quotas::place(&rare, &mut cells);
        }
        column.tally.missed += if is_kept { 0 } else { 3 + sides[0] };
        cells.reverse();
        cells
    }

    /// As places among the options, which may be fewer than those of the row before.
    pub fn next_row(
        &mut self,
        place: usize,
        motif: Motif,
        options: &[i128],
        [rows, count]: [usize; 2],
    ) -> impl Iterator<Item = usize> + use<'_> {
        if self.columns[place].list.coming.len() < count {
            let rows = rows.min(self.aim.most / count.max(1)).max(1);
            self.columns[place].list.coming = self.cells(place, motif, options, [rows, count]);
        }
        let (coming, last) = (&mut self.columns[place].list.coming, options.len() - 1);
        coming.drain(coming.len() - count..).rev().map(move |own| last.min(own as usize))
    }
}
