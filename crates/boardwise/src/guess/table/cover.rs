//! Cases that together cover a rectangle of a table, and what they cost to write.

use super::bands::{Bands, Rectangle};
use crate::formula::{Case, Condition, Expr};

/// Costs are in the units of [`Expr::size`].
pub const CASE_COST: usize = 12;
const SLANT_COST: usize = 4;

#[derive(Clone)]
pub struct Region {
    pub case: Case,
    /// Where it lies, before any slanted cut.
    pub rectangle: Rectangle,
}

#[derive(Clone)]
pub struct Cover {
    pub cost: usize,
    pub parameters: usize,
    /// Never empty. The first that applies counts, and the last ones cover the far corner.
    pub regions: Vec<Region>,
}

/// A formula for one side of a slanted line, or for all that is left of a rectangle.
pub struct Part<'a> {
    pub slant: Option<Condition>,
    pub expr: &'a Expr,
    pub parameters: usize,
}

impl Cover {
    pub fn new<'a>(
        bands: &Bands,
        rectangle: Rectangle,
        parts: impl IntoIterator<Item = Part<'a>>,
    ) -> Self {
        let mut cover = Self { cost: 0, parameters: 0, regions: Vec::new() };
        for Part { slant, expr, parameters } in parts {
            let mut when = bands.conditions(rectangle);
            if let Some(slant) = slant {
                when.push(slant);
                cover.cost += SLANT_COST;
            }
            cover.cost += CASE_COST + expr.size();
            // Its border takes a value to fix as well.
            cover.parameters += parameters + 1;
            cover.regions.push(Region { case: Case { when, value: expr.clone() }, rectangle });
        }
        cover
    }

    pub fn followed_by(mut self, after: Self) -> Self {
        self.cost += after.cost;
        self.parameters += after.parameters;
        self.regions.extend(after.regions);
        self
    }

    pub fn cases(&self) -> Vec<Case> {
        self.regions.iter().map(|region| region.case.clone()).collect()
    }
}
