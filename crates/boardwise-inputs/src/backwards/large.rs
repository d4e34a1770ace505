//! Follows a recipe through a validator, whose lists and sizes are known only from its lore.

use super::drawer::{Column, Drawer};
use super::lore::{Lore, Role};
use super::machine::{Read, Sort, Spot, Trace};
use super::marks::{Mark, is_narrow};
use crate::generate::Interval;
use crate::generate::graphs::Growth;
use crate::large::{Bound, Features, Look, Motif, Portrait, Recipe, Split};

/// What the values at a spot are to a recipe.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// It bounds a list, as a number of vertices does.
    Ceiling,
    Single,
    List(Motif),
}

/// What became of the values at a spot.
#[derive(Clone, Default)]
pub struct Tally {
    pub name: String,
    pub missed: usize,
    pub greatest: i64,
    /// The greatest that was allowed, if they are whole numbers.
    pub most: Option<i64>,
}

impl Lore {
    fn latest(&self) -> impl Iterator<Item = &Trace> + Clone {
        self.valid.iter().rev().take(20)
    }

    pub fn features(&self) -> Features {
        let reads = || self.latest().flat_map(|trace| &trace.reads);
        let counters = self.roles.values().filter(|role| **role != Role::Value).count();
        let mut texts = reads().filter(|read| read.sort.is_text()).map(|read| read.spot);
        let first_text = texts.find(|&spot| !self.is_list(spot));
        let mut weighted = self.latest().flat_map(|trace| {
            let is_row = |three: &&[Read]| {
                self.partners.get(&three[0].spot).is_some_and(|own| own.0 == three[1].spot)
                    && self.lengths.contains_key(&three[0].spot)
                    && three[1..].iter().all(|own| !trace.starts_line(own))
            };
            trace.reads.windows(3).find(is_row).map(|three| three[1].spot)
        });
        let end = weighted.next();
        let forbids = |mark| self.laws().any(|(spot, law)| Some(spot) == end && law == mark);
        Features {
            has_weighted_edges: end.is_some() && !forbids(Mark::Cycle),
            may_repeat_edges: !forbids(Mark::RepeatedPair),
            has_two_texts: texts.any(|spot| Some(spot) != first_text && !self.is_list(spot)),
            can_split: self.has_cases(),
            has_pairs: self.partners.keys().any(|&spot| self.is_list(spot)),
            has_grid: counters > 1
                || reads().any(|read| read.sort.is_text() && self.is_list(read.spot)),
            has_text: reads().any(|read| read.sort.is_text()),
            has_numbers: reads()
                .any(|read| !read.sort.is_text() && read.high > 100 && !self.is_counter(read.spot)),
        }
    }

    /// How many lists of texts must share the letters that an input can hold.
    pub fn text_lists(&self) -> usize {
        self.lengths.keys().filter(|spot| self.text_spots.contains(spot)).count()
    }

    pub fn has_counts_in_order(&self) -> bool {
        self.laws().any(|(spot, law)| self.is_counter(spot) && matches!(law, Mark::Order(..)))
    }

    pub fn has_cases(&self) -> bool {
        self.roles.values().any(|role| *role == Role::OuterCounter)
    }

    /// Whether it is read several times in a test case.
    pub fn is_list(&self, spot: Spot) -> bool {
        let is_repeated = |trace: &Trace| {
            let times = |spot| trace.reads.iter().filter(|read| read.spot == spot).count();
            // Test cases with lists may go on until a last line, or the end of the input.
            let is_open =
                !self.ending().is_empty() || trace.reads.iter().any(|read| read.sort == Sort::End);
            let first = trace.reads.first().filter(|_| is_open && !self.lengths.is_empty());
            times(spot) > first.map_or(1, |read| times(read.spot))
        };
        match self.lengths.get(&spot) {
            Some((counter, _)) => self.roles.get(counter) != Some(&Role::OuterCounter),
            None => self.latest().any(is_repeated),
        }
    }

    fn is_ceiling(&self, spot: Spot) -> bool {
        let bounds = |trace: &Trace| {
            let mut reads = trace.reads.iter().skip_while(|read| read.spot != spot);
            let value = reads.next()?.value;
            let is_bounded =
                |read: &Read| (value - 1..=value).contains(&read.high) && self.is_list(read.spot);
            reads.take(100).any(is_bounded).then_some(value)
        };
        let mut values = self.latest().filter_map(bounds);
        values.next().is_some_and(|first| values.any(|other| other.abs_diff(first) > 1))
    }
}

impl Drawer<'_> {
    /// For a spot that is read for the first time.
    pub fn part(&self, spot: Spot, is_text: bool, recipe: &Recipe) -> Part {
        let lists = self.columns.iter().filter(|own| matches!(own.part, Part::List(_))).count();
        let motif = recipe.column(lists);
        // Where there is no list, each number has a pattern of its own.
        let is_flat =
            self.lore.roles.values().all(|role| *role == Role::Value) && motif != Motif::Random;
        match () {
            () if self.lore.is_counter(spot) => Part::Single,
            () if is_text || is_flat || self.lore.is_list(spot) => Part::List(motif),
            () if self.lore.is_ceiling(spot) => Part::Ceiling,
            () => Part::Single,
        }
    }

    pub fn scaled(&self, size: i128, recipe: &Recipe) -> i128 {
        (size.min(self.aim.size) / i128::from(recipe.divisor)).max(1)
    }

    /// A validator does not show the bound on a sum, which is mostly that of each of its terms.
    pub fn large_count(
        &self,
        place: usize,
        span: Interval,
        is_outer: bool,
        recipe: &Recipe,
    ) -> i128 {
        /// Each test case takes some requests that cannot be foreseen.
        const MOST_CASES: i128 = 10_000;
        let is_cases = |own: &&Column| self.lore.roles.get(&own.spot) == Some(&Role::OuterCounter);
        let cases =
            self.columns[..place].iter().find(is_cases).map_or(1, |own| own.tally.greatest.max(1));
        let spot = self.columns[place].spot;
        let counts_edges = self
            .lore
            .partners
            .keys()
            .any(|end| self.lore.lengths.get(end).is_some_and(|own| own.0 == spot));
        let vertices = self.columns[..place].iter().rfind(|own| own.part == Part::Ceiling);
        match (is_outer, recipe.split, vertices.and_then(|own| own.list.last)) {
            (true, Split::Whole, _) => 1,
            (true, Split::Few, _) => self.scaled(span.high.max(0).isqrt(), recipe),
            (true, Split::Many, _) => self.scaled(span.high.min(MOST_CASES), recipe),
            (false, _, Some(vertices)) if counts_edges && recipe.is_sparse => {
                i128::from(vertices) - 1
            }
            (false, ..) => {
                let size = self.scaled(span.high, recipe) / i128::from(cases);
                recipe.tapered(size, self.follows_size(place))
            }
        }
    }

    pub fn follows_size(&self, place: usize) -> bool {
        self.columns[..place].iter().any(|own| {
            own.part == Part::Ceiling || self.lore.roles.get(&own.spot) == Some(&Role::Counter)
        })
    }

    pub fn portrait(&self, recipe: Recipe) -> Portrait {
        let named = || {
            (1..).zip(&self.columns).map(|(ordinal, column)| match column.tally.name.as_str() {
                "" => (format!("#{ordinal}"), column),
                name => (
                    regex!(r"\d+(\W*)$")
                        .replace(name, if column.reads > 1 { "i$1" } else { "$0" })
                        .into(),
                    column,
                ),
            })
        };
        let is_end = |column: &Column| {
            let is_partner = |own: &Column| {
                self.lore.partners.get(&own.spot).is_some_and(|own| own.0 == column.spot)
            };
            self.columns.iter().any(|own| {
                own.is_graph && own.reads > 1 && (own.spot == column.spot || is_partner(own))
            })
        };
        let look = |column: &Column| match column.part {
            _ if is_end(column) => Look::Graph(recipe.graph.unwrap_or(Growth::Random)),
            Part::List(motif) if column.reads > 1 || column.manner.is_some() => {
                Look::of_list(motif, column.tally.missed, column.reads)
            }
            _ => Look::Number(column.tally.greatest.into()),
        };
        let bound = |(name, column): (String, &Column)| {
            let most = column.tally.most.filter(|&most| !is_narrow(0, most))?.into();
            Some(Bound { name, reached: column.tally.greatest.into(), most })
        };
        let looks = |(name, column): (String, &Column)| {
            let is_one_text = column.manner.is_some() && column.reads == 1;
            let length = (format!("|{name}|"), Look::Number(column.tally.greatest.into()));
            is_one_text.then_some(length).into_iter().chain([(name, look(column))])
        };
        Portrait {
            recipe,
            looks: named().flat_map(looks).collect(),
            bounds: named().filter_map(bound).collect(),
        }
    }
}
