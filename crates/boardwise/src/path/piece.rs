//! One piece of a formula: a function of the columns that gains a fixed amount every period.

use crate::MAX_NUMBER;
use crate::formula::Expr;

/// The places of N and M among a formula's variables.
pub const ROWS: usize = 0;
pub const COLS: usize = 1;

/// `min(cap, gain · floor(M / period) + offsets[M mod period])`
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub gain: i64,
    pub offsets: Vec<i64>,
    pub cap: Option<i64>,
}

impl Piece {
    /// `floor((gain · M + shift) / period)`
    pub fn line(gain: i64, period: i64, shift: i128) -> Self {
        let offset = |phase| (i128::from(gain * phase) + shift).div_euclid(period.into()) as i64;
        Self { gain, offsets: (0..period).map(offset).collect(), cap: None }
    }

    pub fn constant(value: i64) -> Self {
        Self::line(0, 1, value.into())
    }

    pub fn period(&self) -> i64 {
        self.offsets.len() as i64
    }

    /// The value without the cap.
    pub fn at(&self, cols: i64) -> i64 {
        self.gain * (cols / self.period()) + self.offsets[(cols % self.period()) as usize]
    }

    pub fn capped_at(&self, cols: i64) -> i64 {
        self.at(cols).min(self.cap.unwrap_or(MAX_NUMBER as i64))
    }

    pub fn expr(&self) -> Expr {
        let uncapped = self.as_line().unwrap_or_else(|| self.as_cycle());
        match self.cap {
            Some(cap) => Expr::Min(vec![Expr::int(cap), uncapped]),
            None => uncapped,
        }
    }

    /// As one floor of a line, if some shift gives these offsets.
    fn as_line(&self) -> Option<Expr> {
        let period = self.period();
        let least_shift = |(phase, &offset): (i64, &i64)| {
            i128::from(offset) * i128::from(period) - i128::from(self.gain * phase)
        };
        let shift = (0..).zip(&self.offsets).map(least_shift).max().expect("a period has a phase");
        if Self::line(self.gain, period, shift).offsets != self.offsets {
            return None;
        }
        Some((Expr::int(self.gain) * Expr::Var(COLS) + Expr::int(shift)).floor(period as u64))
    }

    fn as_cycle(&self) -> Expr {
        let least = *self.offsets.iter().min().expect("a period has a phase");
        let entries = self.offsets.iter().map(|offset| (offset - least).into()).collect();
        let laps = Expr::Var(COLS).floor(self.period() as u64);
        Expr::int(self.gain) * laps
            + Expr::Cycle(entries, Box::new(Expr::Var(COLS)))
            + Expr::int(least)
    }
}
