//! Boards one cell wide, where a piece closes the next few cells on each side: an octal game.

use crate::board::Cell;
use crate::game::Game;
use crate::game::outcome::{Outcome, Reason};
use crate::math::gcd;

/// The recurrence is quadratic, so it is followed no further than this.
const LONGEST: usize = 1 << 14;

/// The nimbers of free runs of each length.
struct Runs {
    reach: usize,
    nimbers: Vec<u16>,
    /// The length it starts from, and the period.
    repeat: Option<(usize, usize)>,
}

impl Runs {
    fn new(reach: usize, longest: u64) -> Option<Self> {
        let mut runs = Self { reach, nimbers: vec![0], repeat: None };
        // The last length for which a move gave each nimber.
        let mut given = vec![0; 1 << 16];
        while runs.repeat.is_none() && runs.nimbers.len() as u64 <= longest {
            let length = Some(runs.nimbers.len()).filter(|&length| length <= LONGEST)?;
            let side = |cells: usize| runs.nimbers[cells.saturating_sub(reach)];
            (0..length.div_ceil(2))
                .for_each(|at| given[usize::from(side(at) ^ side(length - 1 - at))] = length);
            runs.nimbers.push(given.iter().position(|&last| last != length)? as u16);
            if length.is_power_of_two() {
                runs.repeat = runs.proved_repeat();
            }
        }
        Some(runs)
    }

    /// Guy and Smith: if G(n + p) = G(n) for s ≤ n < 2s + p + t, where a move takes at most t
    /// cells, then it holds for all n ≥ s.
    fn proved_repeat(&self) -> Option<(usize, usize)> {
        let (nimbers, taken) = (&self.nimbers, 2 * self.reach + 1);
        (1..nimbers.len() / 2).find_map(|period| {
            let checked = nimbers.len() - period;
            let start =
                (1..checked).rfind(|&n| nimbers[n] != nimbers[n + period]).map_or(1, |n| n + 1);
            (2 * start + period + taken <= checked).then_some((start, period))
        })
    }

    fn nimber(&self, length: u64) -> u16 {
        match self.repeat {
            Some((start, period)) if length >= start as u64 => {
                self.nimbers[start + ((length - start as u64) % period as u64) as usize]
            }
            _ => self.nimbers[length as usize],
        }
    }

    /// Where to play in a run to leave the nimber `wanted`. If anywhere, then near an end.
    fn move_to(&self, length: u64, wanted: u16) -> Option<u64> {
        let side = |cells: u64| self.nimber(cells.saturating_sub(self.reach as u64));
        (0..length.min(2 * self.nimbers.len() as u64))
            .find(|&at| side(at) ^ side(length - 1 - at) == wanted)
    }
}

pub fn settle(game: &Game) -> Option<Outcome> {
    let size = game.board.size;
    let length = size.rows.max(size.cols);
    if size.rows.min(size.cols) > 1 || game.board.has_holes() {
        return None;
    }
    let cell =
        |at: u64| if size.rows == 1 { Cell { row: 0, col: at } } else { Cell { row: at, col: 0 } };
    // Round a torus one row high, every leap stays in the row.
    let leaps = game.piece.leaps.iter().filter(|leap| {
        leap.cols > 0 && (game.torus.is_some() || leap.rows == 0 && leap.cols < length)
    });
    let mut distances: Vec<u64> = leaps.clone().map(|leap| leap.cols).collect();
    distances.sort_unstable();
    distances.dedup();
    // Distances g, 2g … dg cut the strip into g interleaved strips, on each of which the reach is d.
    let (stride, reach) = (
        distances.iter().fold(0, |shared, &distance| gcd(shared, distance)),
        distances.len() as u64,
    );
    let rides = leaps.clone().any(|leap| leap.rides);
    if rides || distances.last() != Some(&(stride * reach)) || game.torus.is_some() && stride > 1 {
        return None;
    }
    let runs = Runs::new(reach as usize, length.div_ceil(stride))?;
    let reason = Reason::Strip { reach, stride, repeat: runs.repeat };

    let mut pieces: Vec<u64> = game.placed.iter().map(|cell| cell.row + cell.col).collect();
    pieces.sort_unstable();
    // Each free run, as its first cell and its length.
    let mut free: Vec<(u64, u64)> = Vec::new();
    if game.torus.is_some() {
        if pieces.is_empty() {
            let wins = runs.nimber(length.saturating_sub(2 * reach + 1)) == 0;
            return Some(Outcome::of_nimber(wins.into(), wins.then(|| cell(0)), reason));
        }
        pieces.push(pieces[0] + length);
        free.extend(
            pieces.windows(2).map(|ends| {
                (ends[0] + reach + 1, (ends[1] - ends[0]).saturating_sub(2 * reach + 1))
            }),
        );
    } else {
        for strand in 0..stride {
            let mut from = 0;
            for at in pieces.iter().filter(|&at| at % stride == strand).map(|at| at / stride) {
                free.push((strand + from * stride, at.saturating_sub(from + reach)));
                from = at + reach + 1;
            }
            free.push((
                strand + from * stride,
                (length - strand).div_ceil(stride).saturating_sub(from),
            ));
        }
    }
    let total = free.iter().fold(0, |total, &(_, length)| total ^ runs.nimber(length));
    let mut shrinking =
        free.iter().filter(|&&(_, cells)| runs.nimber(cells) ^ total < runs.nimber(cells));
    let best = shrinking.find_map(|&(first, cells)| {
        Some(cell((first + runs.move_to(cells, runs.nimber(cells) ^ total)? * stride) % length))
    });
    Some(Outcome::of_nimber(total.into(), best, reason))
}
