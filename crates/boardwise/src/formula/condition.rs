//! When a case of a formula applies.

use super::Expr;
use super::fault::Result;

/// `low <= subject <= high`, where an end may be open.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub low: Option<Expr>,
    pub subject: Expr,
    pub high: Option<Expr>,
}

impl Condition {
    /// `None` when both ends are open.
    pub fn range(variable: usize, low: Option<i64>, high: Option<i64>) -> Option<Self> {
        let condition = Self {
            low: low.map(Expr::int),
            subject: Expr::Var(variable),
            high: high.map(Expr::int),
        };
        (low.is_some() || high.is_some()).then_some(condition)
    }

    pub fn equal(subject: Expr, value: Expr) -> Self {
        Self { low: Some(value.clone()), subject, high: Some(value) }
    }

    pub fn at_least(subject: Expr, low: Expr) -> Self {
        Self { low: Some(low), subject, high: None }
    }

    pub fn at_most(subject: Expr, high: Expr) -> Self {
        Self { low: None, subject, high: Some(high) }
    }

    /// The equation that holds between this upper bound and that lower one, if they are 2 apart.
    pub fn line_before(&self, above: &Self) -> Option<Self> {
        let line = self.high.clone()? + Expr::int(1);
        let is_between = self.subject == above.subject && line == above.low.clone()? - Expr::int(1);
        is_between.then(|| Self::equal(self.subject.clone(), line))
    }

    pub fn map(&self, change: impl Fn(&Expr) -> Expr) -> Self {
        Self {
            low: self.low.as_ref().map(&change),
            subject: change(&self.subject),
            high: self.high.as_ref().map(&change),
        }
    }

    /// The subject and its bounds, of which an equation has one.
    pub fn sides(&self) -> impl Iterator<Item = &Expr> {
        let high = self.high.as_ref().filter(|_| self.high != self.low);
        [&self.subject].into_iter().chain(&self.low).chain(high)
    }

    pub fn holds(&self, at: &[i64]) -> Result<bool> {
        let value = |expr: &Expr| expr.modest_value(at, None);
        let subject = value(&self.subject)?;
        if let Some(low) = &self.low
            && subject < value(low)?
        {
            return Ok(false);
        }
        self.high.as_ref().map_or(Ok(true), |high| Ok(subject <= value(high)?))
    }

    /// A later one is looked at only where the earlier ones hold.
    pub fn all_hold(conditions: &[Self], at: &[i64]) -> Result<bool> {
        for condition in conditions {
            if !condition.holds(at)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
