//! Families of routes to show beside a count.

use dashu_int::UBig;

use super::{Catalogue, Routes, Walkers};

/// Up to this many families, all are listed.
const FEW: u8 = 24;
const SAMPLES: usize = 6;
/// The lengths tried in place of a puzzle that is too large to sample.
const FEWER_MOVES: [u64; 3] = [8, 4, 2];

pub struct Examples {
    /// A shorter puzzle with free ends, if the families are of that one instead.
    pub stand_in: Option<Walkers>,
    pub families: Vec<Routes>,
    /// Whether they are all there are, and not a uniform sample.
    pub is_complete: bool,
}

impl Walkers {
    /// `None` when there are too many walkers for even two moves.
    pub(crate) fn examples(&self) -> Option<Examples> {
        self.own_examples().or_else(|| {
            FEWER_MOVES.into_iter().find_map(|moves| {
                let shorter = Self { moves: self.moves.min(moves), ends: None, ..self.clone() };
                let examples = shorter.own_examples()?;
                Some(Examples { stand_in: Some(shorter), ..examples })
            })
        })
    }

    fn own_examples(&self) -> Option<Examples> {
        let mut catalogue = Catalogue::new(self)?;
        let is_complete = catalogue.total <= FEW.into();
        let numbers = match is_complete {
            true => (0..FEW).map(UBig::from).filter(|number| *number < catalogue.total).collect(),
            false => catalogue.sample(SAMPLES),
        };
        let families = numbers.into_iter().filter_map(|number| catalogue.family(number)).collect();
        Some(Examples { stand_in: None, families, is_complete })
    }
}
