//! A proved formula: the answers for each height, cut into as few simple pieces as possible.

use std::cell::RefCell;
use std::collections::HashMap;

use super::fault::{Fault, Result};
use super::{Demand, Height, Rules};
use crate::MAX_NUMBER;
use crate::formula::{Case, Condition, Expr, Formula, Variable};
use crate::math::gcd;

const WIDEST: i64 = MAX_NUMBER as i64;
/// Among the first, irregular columns, lines are tried with denominators up to this.
const SIMPLE: i64 = 8;
/// How many columns a piece is carried back.
const NEAR: usize = 200;

/// The answer as a function of the rows N and the columns M. With `rows`, for that height alone.
///
/// # Errors
/// When `rows` is not given and the answer never stops depending on the height.
pub fn formula(rules: &Rules, rows: Option<u64>) -> crate::Result<Formula> {
    Ok(try_formula(rules, rows)?)
}

#[doc(hidden)]
pub fn try_formula(rules: &Rules, rows: Option<u64>) -> Result<Formula> {
    let heights = match (rows, rules.settled_from()) {
        (Some(rows), _) => rows..=rows,
        (None, Some(settled)) => 1..=settled,
        (None, None) => {
            return Err(Fault::NeverSettles);
        }
    };
    // The first height of each band of heights with the same answers.
    let mut bands: Vec<(i64, Vec<(i64, Piece)>)> = Vec::new();
    for rows in heights {
        bands.push((rows as i64, Answers::new(Height::try_new(rules, rows)?).pieces()));
    }
    bands.dedup_by(|later, earlier| later.1 == earlier.1);

    let mut cases = Vec::new();
    for (band, (_, pieces)) in bands.iter().enumerate() {
        for (index, (_, piece)) in pieces.iter().enumerate() {
            let when =
                [span(0, &bands, band), span(1, pieces, index)].into_iter().flatten().collect();
            cases.push(Case { when, value: piece.expr() });
        }
    }
    let heights = rows.map_or(1..=WIDEST, |rows| rows as i64..=rows as i64);
    let variables =
        vec![Variable { name: "N", range: heights }, Variable { name: "M", range: 1..=WIDEST }];
    Ok(Formula::new(variables, cases, rules.subject()))
}

/// The values of a variable from one start to the next.
fn span<T>(variable: usize, starts: &[(i64, T)], index: usize) -> Option<Condition> {
    let (low, high) = (starts[index].0, starts.get(index + 1).map(|next| next.0 - 1));
    Condition::range(variable, (index > 0 || high == Some(low)).then_some(low), high)
}

/// `min(cap, gain · floor(M / period) + offsets[M mod period])`
#[derive(Clone, Debug, PartialEq)]
struct Piece {
    gain: i64,
    offsets: Vec<i64>,
    cap: Option<i64>,
}

impl Piece {
    /// `floor((gain · M + shift) / period)`
    fn line(gain: i64, period: i64, shift: i128) -> Self {
        let offset = |phase| (i128::from(gain * phase) + shift).div_euclid(period.into()) as i64;
        Self { gain, offsets: (0..period).map(offset).collect(), cap: None }
    }

    fn period(&self) -> i64 {
        self.offsets.len() as i64
    }

    fn at(&self, cols: i64) -> i64 {
        self.gain * (cols / self.period()) + self.offsets[(cols % self.period()) as usize]
    }

    fn expr(&self) -> Expr {
        let (gain, period, cols) = (self.gain, self.period(), Expr::Var(1));
        let least_shift = |(phase, &offset): (i64, &i64)| {
            i128::from(offset) * i128::from(period) - i128::from(gain * phase)
        };
        let shift = (0..).zip(&self.offsets).map(least_shift).max().unwrap_or(0);
        let least = self.offsets.iter().copied().min().unwrap_or(0);
        let line = if Self::line(gain, period, shift).offsets == self.offsets {
            (Expr::int(gain) * cols + Expr::int(shift)).floor(period as u64)
        } else {
            let entries = self.offsets.iter().map(|offset| (offset - least).into()).collect();
            Expr::int(gain) * cols.clone().floor(period as u64)
                + Expr::Cycle(entries, Box::new(cols))
                + Expr::int(least)
        };
        match self.cap {
            Some(cap) => Expr::Min(vec![Expr::int(cap), line]),
            None => line,
        }
    }
}

/// The answers for one height, with the ranges of columns over which they are proved periodic.
struct Answers {
    height: Height,
    /// The first column, the last, and what holds between them.
    proved: Vec<(i64, i64, Piece)>,
    known: RefCell<HashMap<i64, i64>>,
}

impl Answers {
    fn new(height: Height) -> Self {
        // The rule cuts the widths in three: short trips, trips held back by it, and full ones.
        let needed = height.rules.every_move_from.unwrap_or(u64::MAX);
        let reaches = |demand| {
            let (mut low, mut high) = (0, MAX_NUMBER);
            while low < high {
                let middle = low.midpoint(high);
                if height.most_moves(demand, middle) >= Some(needed) {
                    high = middle
                } else {
                    low = middle + 1
                }
            }
            low
        };
        let (held, full) = (reaches(Demand::AnyMoves), reaches(Demand::EveryMove));
        let mut spans = vec![(held, full, 1)];
        for (demand, from, until) in
            [(Demand::AnyMoves, 0, held), (Demand::EveryMove, full, MAX_NUMBER)]
        {
            let stretches = if from < until { height.stretches(demand) } else { Vec::new() };
            spans.extend(
                stretches
                    .iter()
                    .map(|one| (one.first.max(from), until.min(one.last + 1), one.period)),
            );
        }
        spans.retain(|&(from, until, period)| from + 2 * period <= until);
        spans.sort_unstable();

        let mut answers = Self { height, proved: Vec::new(), known: RefCell::default() };
        let prove = |(from, until, period): (u64, u64, u64)| {
            (from as i64 + 1, until as i64, answers.periodic(from as i64 + 1, period as i64))
        };
        answers.proved = spans.into_iter().map(prove).collect();
        answers
    }

    fn at(&self, cols: i64) -> i64 {
        *self
            .known
            .borrow_mut()
            .entry(cols)
            .or_insert_with(|| self.height.cells(cols as u64) as i64)
    }

    /// The piece that starts at `first` and repeats within `period`, with its shortest period.
    fn periodic(&self, first: i64, period: i64) -> Piece {
        let gain = |cols, length| self.at(cols + length) - self.at(cols);
        let repeats = |&length: &i64| {
            period % length == 0
                && (first..first + period).all(|cols| gain(cols, length) == gain(first, length))
        };
        let length = (1..period).find(repeats).unwrap_or(period);
        let offset = |phase: i64| {
            let cols = first + (phase - first).rem_euclid(length);
            self.at(cols) - gain(first, length) * (cols / length)
        };
        Piece { gain: gain(first, length), offsets: (0..length).map(offset).collect(), cap: None }
    }

    /// The first column from `cols` on at which the piece, uncapped, is wrong.
    fn end_of(&self, piece: &Piece, mut cols: i64) -> i64 {
        while cols <= WIDEST && piece.at(cols) == self.at(cols) {
            let same = self
                .proved
                .iter()
                .find(|(first, last, proved)| (*first..=*last).contains(&cols) && proved == piece);
            cols = same.map_or(cols, |(_, last, _)| *last) + 1;
        }
        cols
    }

    /// The pieces that may start at this column, simplest first, each with the column it fails at.
    fn options(&self, first: i64) -> Vec<(Piece, i64)> {
        let value = self.at(first);
        let slopes = (1..=SIMPLE).flat_map(|period| (0..=period).map(move |gain| (gain, period)));
        let lines = slopes.filter(|&(gain, period)| gcd(gain as u64, period as u64) == 1).flat_map(
            |(gain, period)| {
                let shift =
                    i128::from(value) * i128::from(period) - i128::from(gain) * i128::from(first);
                (0..period).map(move |extra| Piece::line(gain, period, shift + i128::from(extra)))
            },
        );
        let mut options = Vec::new();
        for piece in lines.chain(self.proved.iter().map(|(_, _, piece)| piece.clone())) {
            let reach = self.end_of(&piece, first);
            options.push((piece.clone(), reach));
            if piece.gain > 0 && reach > first {
                let cap = self.at(reach - 1);
                options.push((
                    Piece { cap: Some(cap), ..piece },
                    self.end_of(&Piece::line(0, 1, cap.into()), reach),
                ));
            }
        }
        options
    }

    /// From left to right, whichever piece goes furthest; the simplest of those that tie.
    fn pieces(&self) -> Vec<(i64, Piece)> {
        let (mut pieces, mut first) = (Vec::new(), 1);
        while let Some((piece, end)) = (first <= WIDEST)
            .then(|| self.options(first))
            .and_then(|options| options.into_iter().rev().max_by_key(|(_, end)| *end))
        {
            pieces.push((first, piece));
            first = end;
        }
        // A piece may have gone far only by an odd slope, over columns that the next one covers.
        for next in (1..pieces.len()).rev() {
            let [(first, old), (start, later)] = [&pieces[next - 1], &pieces[next]];
            let holds =
                |cols: &i64| later.at(*cols).min(later.cap.unwrap_or(WIDEST)) == self.at(*cols);
            let start =
                (first + 1..*start).rev().take(NEAR).take_while(holds).last().unwrap_or(*start);
            let plainer = self
                .options(*first)
                .into_iter()
                .find(|(piece, end)| *end >= start && piece.period() < old.period());
            if let Some((piece, _)) = plainer {
                (pieces[next - 1].1, pieces[next].0) = (piece, start);
            }
        }
        pieces
    }
}
