//! Draws numbers: counts by the size that is aimed at, and values by the habits that break programs.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::drawer::{Column, Drawer};
use super::ladder::Reach;
use super::large::Part;
use super::lore::Role;
use super::machine::Wish;
use super::marks::{Mark, is_narrow};
use crate::generate::Interval;
use crate::generate::graphs::{self, Demands, Growth};
use crate::generate::habit::{Pattern, below, one_in, one_of, shuffle, spread_apart, within};
use crate::large::{Arrangement, Motif, Recipe};

impl Drawer<'_> {
    pub fn number(&mut self, place: usize, span: Interval) -> i128 {
        let spot = self.columns[place].spot;
        let lawful = self.lawful_span(place, span);
        let role = self.lore.roles.get(&spot).copied();
        let is_counter = role.is_some_and(|role| role != Role::Value) || self.sets_length(place);
        // Any number may be a count until it has been probed.
        let is_unknown = role.is_none() && !is_narrow(span.low as i64, span.high as i64);
        let span = match is_unknown && self.aim.recipe.is_none() {
            _ if self.columns[place].is_graph && !is_counter && !is_unknown => span,
            true => lawful.meet(Interval::new(
                lawful.clamp(0) - self.aim.size,
                lawful.clamp(0) + self.aim.size,
            )),
            false => self.with_room_for_partner(place, lawful),
        };
        const TRIES: usize = 24;
        let mut value = span.low;
        for again in 0..TRIES {
            value = match again {
                _ if is_counter => {
                    self.count(place, span, role == Some(Role::OuterCounter), again > 0)
                }
                0 => self.next_of_list(place, span),
                _ if self.aim.recipe.is_some() && again > 1 => within(self.random, span),
                1 if self.aim.recipe.is_some() => {
                    self.columns[place].tally.missed += 1;
                    span.clamp(value)
                }
                1..8 => self.columns[place].spread.draw(self.random, span, &self.related),
                _ => within(self.random, span),
            };
            // The end of an edge means nothing without the other.
            if self.columns[place].is_graph && !is_counter
                || lawful.contains(value) && self.is_lawful(place, value)
            {
                break;
            }
        }
        value
    }

    /// Whether some text is never shorter than this number.
    fn sets_length(&self, place: usize) -> bool {
        let column = &self.columns[place];
        let is_tied = |&(spot, law): &(_, Mark)| {
            law == Mark::Order(column.spot, Ordering::Less) && self.lore.text_spots.contains(&spot)
        };
        column.reads < 50 && self.laws.iter().any(is_tied)
    }

    fn with_room_for_partner(&self, place: usize, span: Interval) -> Interval {
        let spot = self.columns[place].spot;
        let Some(&(partner, 0)) = self.lore.partners.get(&spot) else { return span };
        let Some(next) = self.columns.get(place + 1).filter(|next| next.spot == partner) else {
            return span;
        };
        let is_above = [Ordering::Less, Ordering::Equal]
            .iter()
            .all(|&order| next.laws.contains(&Mark::Order(spot, order)));
        Interval::new(span.low, (span.high - i128::from(is_above)).max(span.low))
    }

    fn is_lawful(&self, place: usize, value: i128) -> bool {
        let (column, own) = (&self.columns[place], value as i64);
        let is_placed_later =
            [Mark::HasMany(own), Mark::Lacks(own)].iter().all(|law| column.laws.contains(law));
        column.laws.is_empty()
            || self.keeps_apart(place, value)
                && !column.laws.contains(&Mark::Has(own))
                && !is_placed_later
                && !column.list.seen.contains(&own.cast_unsigned())
                && !column.list.pairs.contains(&[own.min(self.previous), own.max(self.previous)])
    }

    fn count(&mut self, place: usize, span: Interval, is_outer: bool, is_retry: bool) -> i128 {
        /// Each test case takes some requests that cannot be foreseen.
        const MOST_CASES: i128 = 2000;
        let (least, size) = (span.clamp(0), self.aim.size);
        if let Some(recipe) = &self.aim.recipe {
            let wanted = self.large_count(place, span, is_outer, recipe);
            return span.clamp(span.clamp(wanted) - i128::from(is_retry && self.random.bool()));
        }
        let most = match is_outer {
            true => one_of(self.random, &[1, 1, 2, 3, size.min(MOST_CASES)]),
            false => size * one_of(self.random, &[1, 1, 1, 2]),
        };
        let most = span.clamp(most.max(least + size / 2 * i128::from(!is_outer)));
        let floor = if one_in(self.random, 3) { least } else { least.max((most + 1) / 2) };
        within(self.random, Interval::new(floor.min(most), most))
    }

    fn next_of_list(&mut self, place: usize, span: Interval) -> i128 {
        if self.columns[place].list.coming.is_empty() {
            let coming = self.counted(place).or_else(|| self.edges(place, span));
            let coming = coming.unwrap_or_else(|| self.list(place, span));
            self.columns[place].list.coming = coming;
        }
        let value = self.columns[place].list.coming.pop().expect("a list has a value");
        self.pass_on_end(place);
        value
    }

    /// The kinds of queries, in reverse, if earlier numbers say how many there are of each.
    fn counted(&mut self, place: usize) -> Option<Vec<i128>> {
        let count = |law: &Mark| match *law {
            Mark::Miscounted(kind, counter) => Some((kind, self.last_at(counter)?)),
            _ => None,
        };
        let counts: BTreeMap<i64, i128> =
            self.columns[place].laws.iter().filter_map(count).collect();
        let all = |(&kind, &count): (&i64, &i128)| {
            std::iter::repeat_n(kind.into(), count.clamp(0, self.aim.most as i128) as usize)
        };
        let mut list: Vec<i128> = counts.iter().rev().flat_map(all).collect();
        if counts.len() < 2 || list.is_empty() {
            return None;
        }
        if self.columns[place].part != Part::List(Motif::Rising) {
            shuffle(self.random, &mut list);
            self.columns[place].part = Part::List(Motif::Random);
        }
        Some(list)
    }

    /// In reverse.
    fn list(&mut self, place: usize, span: Interval) -> Vec<i128> {
        const UNKNOWN_LENGTH: i128 = 64;
        if let Some(recipe) = self.aim.recipe {
            return self.patterned(place, span, &recipe);
        }
        let length = self.length(place).unwrap_or(self.aim.size.min(UNKNOWN_LENGTH) as usize);
        let column = &self.columns[place];
        let mut list: Vec<i128> =
            (0..length).map(|_| column.spread.draw(self.random, span, &self.related)).collect();
        column.pattern.apply(self.random, &mut list, &self.related);

        let forbids = |order| column.laws.contains(&Mark::Order(column.spot, order));
        let is_rising = forbids(Ordering::Less) || column.pattern == Pattern::Rising;
        let is_falling = forbids(Ordering::Greater) || column.pattern == Pattern::Falling;
        if column.laws.contains(&Mark::Repeat) {
            list.truncate(usize::try_from(span.high - span.low + 1).unwrap_or(usize::MAX));
            spread_apart(&mut list, span);
            shuffle(self.random, &mut list);
        }
        if is_rising || is_falling {
            list.sort_unstable();
        }
        if forbids(Ordering::Less) || !is_falling {
            list.reverse();
        }
        list
    }

    /// In reverse too.
    fn patterned(&mut self, place: usize, span: Interval, recipe: &Recipe) -> Vec<i128> {
        let motif = match self.columns[place].part {
            Part::Ceiling => {
                let size = self.scaled(span.high, recipe);
                return vec![span.clamp(recipe.tapered(size, self.follows_size(place)))];
            }
            Part::Single => {
                let is_single =
                    |own: &Column| own.part == Part::Single && !self.lore.is_counter(own.spot);
                let motif = recipe.single(self.columns[..place].last().is_some_and(is_single));
                return motif.values(self.random, span, [1, 1]).unwrap_or(vec![span.high]);
            }
            Part::List(motif) => motif,
        };
        let mut sides = self.sides(place);
        if self.aim.reach == Reach::Sparing && is_narrow(span.low as i64, span.high as i64) {
            let cells = self.cells(place, motif, &Vec::from_iter(span.low..=span.high), sides);
            return cells.into_iter().map(|own| span.low + own).collect();
        }
        let (whole, span) = (span, self.summable(span));
        let column = &mut self.columns[place];
        let forbids = |order| column.laws.contains(&Mark::Order(column.spot, order));
        let is_distinct = column.laws.contains(&Mark::Repeat);
        let order = [(Ordering::Less, false), (Ordering::Greater, true)]
            .into_iter()
            .find(|own| forbids(own.0));
        if is_distinct {
            sides = [
                1,
                (sides[0] * sides[1])
                    .min(usize::try_from(span.high - span.low + 1).unwrap_or(usize::MAX)),
            ];
        }
        let rules = Arrangement { is_distinct, order: order.map(|(_, is_falling)| is_falling) };
        let (mut list, is_kept) = motif.arranged(self.random, span, sides, rules);
        column.tally.missed += if is_kept && span == whole { 0 } else { list.len() };
        list.reverse();
        list
    }

    /// The part of a list's span in which its sums are likely to be as small as they must.
    fn summable(&self, span: Interval) -> Interval {
        // Bounds that are only those of 64 bits mostly come with a promise that sums fit there too.
        let most = match self.aim.reach {
            Reach::Mild => 100_000,
            _ if span.high - span.low > i128::from(i64::MAX) => 100_000_000,
            _ => return span,
        };
        Interval::new(span.clamp(-most), span.clamp(most))
    }

    /// The rows and columns of the list at a column. One that no count explains may be a grid.
    pub fn sides(&self, place: usize) -> [usize; 2] {
        let counters =
            self.columns[..place].iter().rev().filter(|own| self.lore.is_counter(own.spot));
        let mut counts = counters
            .filter_map(|own| usize::try_from(own.list.last?).ok())
            .map(|own| own.clamp(1, self.aim.most));
        match (self.length(place), counts.next()) {
            (Some(length), _) => [1, length],
            (None, Some(columns)) => {
                [counts.next().unwrap_or(columns).min(self.aim.most / columns), columns]
            }
            (None, None) => [1, 1],
        }
    }

    /// The ends of a graph's edges, in reverse, if this column and its partner are to hold one.
    fn edges(&mut self, place: usize, span: Interval) -> Option<Vec<i128>> {
        let column = &self.columns[place];
        let &(partner, more) = self.lore.partners.get(&column.spot).filter(|_| column.is_graph)?;
        let (count, vertices) = (self.length(place), span.high - span.low + 1 + i128::from(more));
        let Some(count) = count.filter(|count| vertices <= 10 * *count as i128 + 10) else {
            self.columns[place].is_graph = false;
            return None;
        };
        let forbids = |law| self.laws.contains(&(partner, law));
        let demands = Demands {
            most_degree: usize::MAX,
            needs_tree: forbids(Mark::Cycle) || forbids(Mark::Split),
            is_acyclic: one_in(self.random, 3)
                || forbids(Mark::DirectedCycle) && !forbids(Mark::Cycle),
        };
        let is_rising = more > 0 || forbids(Mark::Order(column.spot, Ordering::Less));
        let growth = self.aim.recipe.map(|own| own.graph.unwrap_or(Growth::Random));
        let mut edges = match growth {
            None | Some(Growth::Random) if forbids(Mark::OneWay) => {
                graphs::around_ring(self.random, vertices as usize, count)
            }
            Some(growth) => {
                graphs::laid_out(demands, self.random, growth, vertices as usize, count)
            }
            None => {
                let turn = below(self.random, 60);
                graphs::edges(demands, self.random, turn, vertices as usize, count)
            }
        };
        edges.iter_mut().filter(|_| is_rising).for_each(|ends| ends.sort_unstable());
        if column.laws.contains(&Mark::Order(column.spot, Ordering::Less)) {
            edges.sort_unstable();
        }
        let ends = edges.into_iter().flatten().rev().map(|end| span.low + end as i128);
        let ends: Vec<i128> = ends.collect();
        self.columns[place].is_graph = !ends.is_empty();
        Some(ends).filter(|ends| !ends.is_empty())
    }

    /// Hands the second end of an edge to the partner, unless a draft has its value.
    fn pass_on_end(&mut self, place: usize) {
        let column = &mut self.columns[place];
        if column.is_graph
            && let Some(end) = column.list.coming.pop()
        {
            let (partner, _) = self.lore.partners[&column.spot];
            let queue = self.draft.entry(partner).or_default();
            if queue.is_empty() {
                queue.push_back(Some(Wish::number(partner, end as i64)));
            }
        }
    }
}
