//! The last step from an expression E to the values, with its constants solved for.
//!
//! Each test looks at the samples alone, and nearly always fails within three of them.

use super::bank::{Bank, LANES, Lanes};
use super::ops::LARGEST;
use crate::formula::{Binary, Expr};
use crate::math::gcd;

/// The values to reach. The first two differ.
pub struct Target<'a>(pub &'a Lanes);

/// `(times · E + plus) / over`
#[derive(Clone, Copy)]
pub struct Affine {
    times: i64,
    plus: i64,
    over: i64,
}

impl Affine {
    pub fn of(self, expr: Expr) -> Expr {
        (Expr::int(self.times) * expr + Expr::int(self.plus)).over(Expr::int(self.over))
    }
}

impl Target<'_> {
    #[inline(always)]
    fn at(&self, lane: usize) -> i64 {
        self.0[lane].into()
    }

    /// `value` gives E on a lane, and is asked no further than it has to be.
    #[inline(always)]
    pub fn affine(&self, value: impl Fn(usize) -> Option<i32>) -> Option<Affine> {
        let first = i64::from(value(0)?);
        let (run, rise) = (i64::from(value(1)?) - first, self.at(1) - self.at(0));
        if run == 0 {
            return None;
        }
        for lane in 2..LANES {
            if (i64::from(value(lane)?) - first) * rise != (self.at(lane) - self.at(0)) * run {
                return None;
            }
        }
        let shared = gcd(run.unsigned_abs(), rise.unsigned_abs()) as i64 * run.signum();
        let (times, over) = (rise / shared, run / shared);
        Some(Affine { times, plus: self.at(0) * over - first * times, over })
    }

    /// Every finish of one entry of the bank.
    pub fn finishes(&self, bank: &Bank, place: usize) -> impl Iterator<Item = Expr> {
        let lanes = &bank.lanes[place];
        let expr = move || bank.expr(place);
        let affine = self.affine(|lane| Some(lanes[lane])).map(|affine| affine.of(expr()));
        let floor = self.floor(lanes).map(|(plus, over)| (expr() + Expr::int(plus)).floor(over));
        let remainder =
            self.modulus(lanes).map(|modulus| expr().binary(Binary::Rem, Expr::int(modulus)));
        [affine, floor, remainder].into_iter().flatten()
    }

    /// The `plus` nearest to 0 and the `over` of ⌊(E + plus) / over⌋.
    fn floor(&self, lanes: &Lanes) -> Option<(i64, u64)> {
        // Each lane bounds the divisor: its distance from the first is within one divisor of a multiple.
        let (mut least, mut most) = (2, LARGEST);
        for lane in 1..LANES {
            let rise = self.at(lane) - self.at(0);
            let run =
                (i64::from(lanes[lane]) - i64::from(lanes[0])) * if rise < 0 { -1 } else { 1 };
            match rise.abs() {
                0 => least = least.max(run.abs() + 1),
                _ if run <= 0 => return None,
                1 => least = least.max(run / 2 + 1),
                rise => {
                    (least, most) =
                        (least.max(run / (rise + 1) + 1), most.min((run - 1) / (rise - 1)))
                }
            }
            if least > most {
                return None;
            }
        }
        (least..=most).take(8).find_map(|over| {
            let lacks = (0..LANES).map(|lane| over * self.at(lane) - i64::from(lanes[lane]));
            let (lowest, highest) = (lacks.clone().max()?, lacks.min()? + over - 1);
            (lowest <= highest).then(|| (0.clamp(lowest, highest), over as u64))
        })
    }

    /// The c of E mod c.
    fn modulus(&self, lanes: &Lanes) -> Option<u64> {
        let mut modulus = 0;
        let mut largest = 0;
        for (&value, &wanted) in lanes.iter().zip(self.0) {
            largest = largest.max(u64::try_from(wanted).ok()?);
            modulus = gcd(modulus, value.abs_diff(wanted).into());
            if (1..=largest).contains(&modulus) {
                return None;
            }
        }
        (modulus > 0).then_some(modulus)
    }

    /// The values as E times another entry, or as another entry over E.
    pub fn with_factor(&self, bank: &Bank, place: usize) -> Option<Expr> {
        let lanes = &bank.lanes[place];
        let other = |undo: fn(i32, i32) -> Option<i32>| {
            let mut other = [0; LANES];
            for lane in 0..LANES {
                other[lane] = undo(self.0[lane], lanes[lane])?;
            }
            bank.find(&other).map(|found| bank.expr(found))
        };
        let factor = other(|wanted, own| (own != 0 && wanted % own == 0).then(|| wanted / own));
        let product = factor.map(|factor| bank.expr(place) * factor);
        product.or_else(|| {
            Some(
                other(|wanted, own| wanted.checked_mul(own).filter(|_| own > 0))?
                    .over(bank.expr(place)),
            )
        })
    }
}
