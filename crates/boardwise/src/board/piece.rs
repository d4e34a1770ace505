//! Pieces, and which cells they attack.

use std::{fmt, str::FromStr};

use super::fault::{Fault, Result};
use super::{Cell, Size};
use crate::input::parse_integer;
use crate::math::{gcd, modular};

const MOST_LEAPS: usize = 16;
const LONGEST_LEAP: u64 = 1_000_000;

/// Each name and its leaps.
pub(crate) const NAMED: [(&str, &str); 9] = [
    ("knight", "1,2"),
    ("king", "0,1+1,1"),
    ("queen", "0,1r+1,1r"),
    ("rook", "0,1r"),
    ("bishop", "1,1r"),
    ("wazir", "0,1"),
    ("ferz", "1,1"),
    ("camel", "1,3"),
    ("zebra", "2,3"),
];

/// In the same order.
const IN_KOREAN: [&str; 9] =
    ["나이트", "킹", "퀸", "룩", "비숍", "와지르", "페르즈", "낙타", "얼룩말"];

/// An attack so many rows and columns away, in all four directions. A rider repeats it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Leap {
    pub rows: u64,
    pub cols: u64,
    pub rides: bool,
}

/// A named piece, a leaper `A,B`, a rider `A,Br`, or several joined by `+`.
///
/// ```
/// use boardwise::board::Piece;
/// assert_eq!("queen".parse::<Piece>()?, "rook+1,1r".parse()?);
/// # Ok::<(), boardwise::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    /// Sorted, and holding each leap both ways round.
    pub(crate) leaps: Vec<Leap>,
}

impl Default for Piece {
    /// The knight.
    fn default() -> Self {
        Self {
            leaps: [(1, 2), (2, 1)].map(|(rows, cols)| Leap { rows, cols, rides: false }).into(),
        }
    }
}

impl Leap {
    fn covers(self, rows: u64, cols: u64) -> bool {
        let times = if self.rides { (rows + cols) / (self.rows + self.cols) } else { 1 };
        times > 0 && (rows, cols) == (times * self.rows, times * self.cols)
    }

    /// Whether some repeat of the leap is (±rows, ±cols) round a torus.
    fn wraps_to(self, rows: u64, cols: u64, torus: Size) -> bool {
        let either_way = |offset: u64, side: u64| [offset % side, (side - offset % side) % side];
        if !self.rides {
            return either_way(rows, torus.rows).contains(&(self.rows % torus.rows))
                && either_way(cols, torus.cols).contains(&(self.cols % torus.cols));
        }
        // The repeats that give an offset form one class, modulo the period of that coordinate.
        let repeats = |step: u64, offset: u64, side: u64| {
            let shared = gcd(step, side);
            let period = side / shared;
            let inverse = modular::inverse(step / shared, period)
                .filter(|_| offset.is_multiple_of(shared))?;
            Some((modular::mul(offset / shared, inverse, period), period))
        };
        either_way(cols, torus.cols).into_iter().any(|cols| {
            let classes =
                repeats(self.rows, rows, torus.rows).zip(repeats(self.cols, cols, torus.cols));
            classes.is_some_and(|((one, period), (other, second))| {
                one.abs_diff(other).is_multiple_of(gcd(period, second))
            })
        })
    }
}

impl Piece {
    pub(crate) fn reaches(&self, rows: u64, cols: u64, torus: Option<Size>) -> bool {
        self.leaps.iter().any(|leap| match torus {
            Some(size) => leap.wraps_to(rows, cols, size),
            None => leap.covers(rows, cols),
        })
    }

    /// Each leap one way round.
    pub(crate) fn distinct_leaps(&self) -> impl Iterator<Item = &Leap> {
        self.leaps.iter().filter(|leap| leap.rows <= leap.cols)
    }

    /// No piece attacks its own cell.
    pub(crate) fn attacks(&self, from: Cell, to: Cell, torus: Option<Size>) -> bool {
        from != to && self.reaches(from.row.abs_diff(to.row), from.col.abs_diff(to.col), torus)
    }
}

fn parse_leap(text: &str) -> Result<Leap> {
    let (offsets, rides) = text.strip_suffix('r').map_or((text, false), |offsets| (offsets, true));
    let Some((rows, cols)) = offsets.split_once(',') else {
        return Err(Fault::NotPiece(text.into()));
    };
    let offset = |text| parse_integer(text).map(i64::unsigned_abs).map_err(Fault::Offset);
    match (offset(rows)?, offset(cols)?) {
        (0, 0) => Err(Fault::ZeroLeap),
        (rows, cols) if rows.max(cols) > LONGEST_LEAP => {
            Err(Fault::LongLeap { most: LONGEST_LEAP })
        }
        (rows, cols) => Ok(Leap { rows, cols, rides }),
    }
}

impl FromStr for Piece {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.to_lowercase();
        let parts = text.split('+').map(str::trim);
        let parts = parts.flat_map(|part| {
            let mut named = NAMED.into_iter().zip(IN_KOREAN);
            let found = named.find(|&((name, _), korean)| [name, korean].contains(&part));
            found.map_or(part, |((_, leaps), _)| leaps).split('+')
        });
        let mut leaps: Vec<Leap> = parts.map(parse_leap).collect::<Result<_>>()?;
        if leaps.len() > MOST_LEAPS {
            return Err(Fault::ManyLeaps { most: MOST_LEAPS });
        }
        leaps.extend(leaps.clone().into_iter().map(|leap| Leap {
            rows: leap.cols,
            cols: leap.rows,
            ..leap
        }));
        leaps.sort();
        leaps.dedup();
        Ok(Self { leaps })
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|(name, _)| name.parse().as_ref() == Ok(self)) {
            return out.write_str(name);
        }
        let leaps: Vec<String> = self.distinct_leaps().map(Leap::to_string).collect();
        out.write_str(&leaps.join("+"))
    }
}

impl fmt::Display for Leap {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}{}", self.rows, self.cols, if self.rides { "r" } else { "" })
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use proptest::prelude::*;

    use super::*;

    pub fn pieces() -> impl Strategy<Value = Piece> {
        let leap = (0..=4u8, 1..=4u8, prop::bool::weighted(0.3))
            .prop_map(|(a, b, rides)| format!("{a},{b}{}", if rides { "r" } else { "" }));
        let part = prop_oneof![leap, (0..NAMED.len()).prop_map(|index| NAMED[index].0.to_owned())];
        prop::collection::vec(part, 1..=2).prop_map(|parts| parts.join("+").parse().unwrap())
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn attacks_agree_with_stepping(piece in pieces(), rows in 1..10i64, cols in 1..10i64, wraps: bool) {
            let size = Size { rows: rows as u64, cols: cols as u64 };
            let from = Cell { row: size.rows / 3, col: size.cols / 2 };
            let mut stepped = Vec::new();
            for (leap, up, right) in piece.leaps.iter().flat_map(|leap| [(leap, 1, 1), (leap, 1, -1), (leap, -1, 1), (leap, -1, -1)]) {
                for times in 1..=if leap.rides { rows * cols } else { 1 } {
                    let (row, col) = (from.row as i64 + up * times * leap.rows as i64, from.col as i64 + right * times * leap.cols as i64);
                    stepped.push(if wraps { (row.rem_euclid(rows), col.rem_euclid(cols)) } else { (row, col) });
                }
            }
            for to in size.cells().filter(|&to| to != from) {
                prop_assert_eq!(piece.attacks(from, to, wraps.then_some(size)), stepped.contains(&(to.row as i64, to.col as i64)));
            }
            prop_assert_eq!(piece.to_string().parse(), Ok(piece));
        }
    }
}
