//! The parameters of a large input: those to start from, and the steps from one to the next.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::Motif;
use crate::generate::graphs::Growth;
use crate::generate::habit::{below, one_of};

const COLUMNS: usize = 4;

/// How a total is shared among test cases, or between the sides of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Split {
    /// One huge test case; a square.
    Whole,
    /// As many test cases or rows as can be.
    Many,
    /// Some test cases of some size; one long row.
    Few,
}

/// How the later sizes of an input compare with the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Taper {
    /// Each is at its limit.
    Even,
    /// They are at half of theirs, as a string has only one place in another as long.
    Half,
    /// They are 2, the shortest word that can stand inside itself.
    Short,
    /// The first is at half of its limit, so that edges can outnumber vertices.
    Widening,
}

/// What an input has that a pattern can be made of.
#[derive(Clone, Copy, Default)]
pub struct Features {
    /// Test cases, or sizes with a bound on their total.
    pub can_split: bool,
    /// Two numbers in a row that may be an edge or a range.
    pub has_pairs: bool,
    /// Edges with a third number each, and a count of their own.
    pub has_weighted_edges: bool,
    /// Whether two edges may join the same vertices.
    pub may_repeat_edges: bool,
    pub has_grid: bool,
    pub has_text: bool,
    /// Two strings that are in no list, such as a text and what is sought in it.
    pub has_two_texts: bool,
    /// Numbers from a wide range.
    pub has_numbers: bool,
}

/// The parameters of a large input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Recipe {
    /// Each size is its limit divided by this.
    pub divisor: u64,
    pub(crate) split: Split,
    /// For the lists in turn.
    pub(crate) columns: [Motif; COLUMNS],
    /// For the numbers that are in no list, and count nothing. See [`Self::single`].
    pub(crate) singles: Motif,
    /// The form of the graph that pairs make, if they are to make one.
    pub(crate) graph: Option<Growth>,
    /// Whether it has no more edges than a tree.
    pub(crate) is_sparse: bool,
    pub(crate) taper: Taper,
    pub(crate) seed: u64,
}

impl Features {
    fn motifs(self) -> Vec<Motif> {
        use Motif::*;
        let groups: [(bool, &[Motif]); 6] = [
            (true, &[Random, Top, Rising, Falling, Bottom]),
            (self.has_text, &[Halves, Nested]),
            (self.has_grid, &[Winding, WindingOnTop]),
            (self.has_numbers, &[KeysOfCpp, KeysOfDict, KeysOfSet, Primes, ManyDivisors]),
            (true, &[Alternating, Periodic, Outlier, FewValues, Mountain, NearlySorted]),
            (self.has_text, &[ThueMorse]),
        ];
        groups
            .into_iter()
            .filter(|(is_wanted, _)| *is_wanted)
            .flat_map(|(_, own)| own)
            .copied()
            .collect()
    }
}

impl Recipe {
    pub(crate) fn of(motif: Motif) -> Self {
        Self {
            divisor: 1,
            split: Split::Whole,
            columns: [motif; COLUMNS],
            singles: Motif::Top,
            graph: None,
            is_sparse: false,
            taper: Taper::Even,
            seed: 0,
        }
    }

    /// The same pattern at another size.
    pub fn divided_by(self, divisor: u64) -> Self {
        Self { divisor, ..self }
    }

    pub(crate) fn column(&self, ordinal: usize) -> Motif {
        self.columns[ordinal % COLUMNS]
    }

    /// A size, which is not the first if it `is_later`.
    pub(crate) fn tapered(&self, size: i128, is_later: bool) -> i128 {
        match (self.taper, is_later) {
            (Taper::Half, true) | (Taper::Widening, false) => (size + 1) / 2,
            (Taper::Short, true) => 2,
            _ => size,
        }
    }

    /// For a number in no list. Two in a row rise from the least to the greatest, as the ends of a route.
    pub(crate) fn single(&self, follows_another: bool) -> Motif {
        match self.singles {
            Motif::Rising if follows_another => Motif::Top,
            Motif::Rising => Motif::Bottom,
            other => other,
        }
    }

    /// Those that a setter would try, the most telling first. The very first is random.
    pub(crate) fn starts(features: Features) -> Vec<Self> {
        use Motif::{Bottom, Falling, Halves, Middle, Outlier, Random, Rising, Top};
        let mut plain = features.motifs().into_iter().map(Self::of);
        let mut starts: Vec<Self> = plain.by_ref().take(5).collect();
        if features.has_pairs {
            let forms = [Growth::Path, Growth::Star, Growth::Caterpillar, Growth::Binary];
            starts[1..].iter_mut().zip(forms).for_each(|(own, form)| own.graph = Some(form));
            // On a path, random queries are far apart.
            starts.push(Self { graph: Some(Growth::Path), ..starts[0] });
            let long_way = Self { is_sparse: true, singles: Rising, ..starts[1] };
            starts.extend([long_way, Self { is_sparse: true, ..starts[1] }, Self::of(Top)]);
            let widest = [[Bottom, Top, Bottom, Top], [Top, Bottom, Top, Bottom]];
            starts.extend(widest.map(|columns| Self { columns, ..starts[0] }));
        }
        if features.has_weighted_edges {
            // Each way to one vertex is shorter than the last, and it has many edges to pass that on.
            let falling = Self { singles: Rising, taper: Taper::Widening, ..Self::of(Falling) };
            starts.push(Self { graph: Some(Growth::Funnel), ..falling });
            if features.may_repeat_edges {
                starts.push(Self { graph: Some(Growth::Bundles), ..falling });
            }
        }
        if features.has_two_texts {
            let pairs = [(Taper::Half, Top), (Taper::Half, Outlier), (Taper::Short, Halves)];
            starts.extend(pairs.map(|(taper, motif)| Self { taper, ..Self::of(motif) }));
        }
        if features.can_split {
            let splits = [(Split::Many, Random), (Split::Many, Top), (Split::Few, Random)];
            starts.extend(splits.map(|(split, motif)| Self { split, ..Self::of(motif) }));
        }
        starts.extend(plain);
        starts.extend([Middle, Bottom].map(|singles| Self { singles, ..Self::of(Random) }));
        starts
    }

    /// With one parameter changed. Each `turn` gives another.
    pub(crate) fn neighbour(mut self, features: Features, turn: u64) -> Self {
        use Motif::{Bottom, Middle, Primes, Random, Top};
        let random = &mut Rng::with_seed(turn);
        match below(random, 8) {
            0 if features.can_split => {
                self.split = one_of(random, &[Split::Whole, Split::Many, Split::Few])
            }
            1 | 2 if features.has_pairs => self.graph = Some(one_of(random, &Growth::TREES)),
            3 if features.has_pairs => self.is_sparse = !self.is_sparse,
            4 => self.singles = one_of(random, &[Top, Bottom, Middle, Random, Primes]),
            // Most inputs have one list or two.
            _ => {
                self.columns[one_of(random, &[0, 0, 1, 1, 2, 3])] =
                    one_of(random, &features.motifs())
            }
        }
        Self { seed: turn, ..self }
    }
}
