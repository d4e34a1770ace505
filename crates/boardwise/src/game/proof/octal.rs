//! The nimbers of a run of free cells, where a move closes `reach` more on each side.
//!
//! A move leaves two shorter runs, so each nimber is a mex over earlier ones: quadratic time in
//! all. Once the values are proved to repeat, every length is a lookup.
//!
//! Tested by `large_nimbers_agree_with_the_strip_proof`, and the king's period of 34 by
//! `huge_boards_are_proved_or_refused`.

/// The recurrence is quadratic, so it is followed no further than this.
const LONGEST: usize = 1 << 14;
const POSSIBLE_NIMBERS: usize = 1 << u16::BITS;

/// The nimbers of free runs of each length.
pub struct Runs {
    reach: usize,
    nimbers: Vec<u16>,
    /// The length it starts from, and the period.
    pub repeat: Option<(usize, usize)>,
}

impl Runs {
    /// `None` if `longest` is out of the recurrence's range, and no repeat turns up within it.
    pub fn new(reach: usize, longest: u64) -> Option<Self> {
        let mut runs = Self { reach, nimbers: vec![0], repeat: None };
        let mut reached_from = vec![0; POSSIBLE_NIMBERS];
        while runs.repeat.is_none() && runs.nimbers.len() as u64 <= longest {
            let length = runs.nimbers.len();
            if length > LONGEST {
                return None;
            }
            runs.nimbers.push(runs.next_nimber(&mut reached_from));
            // Looking only now and then keeps the cost to that of the last look.
            if length.is_power_of_two() {
                runs.repeat = runs.proved_repeat();
            }
        }
        Some(runs)
    }

    /// `reached_from` holds the last length from which a move gave each nimber, and so never needs
    /// clearing.
    fn next_nimber(&self, reached_from: &mut [usize]) -> u16 {
        let length = self.nimbers.len();
        let side = |cells: usize| self.nimbers[cells.saturating_sub(self.reach)];
        // The other half of the moves are mirror images.
        for at in 0..length.div_ceil(2) {
            reached_from[usize::from(side(at) ^ side(length - 1 - at))] = length;
        }
        let mex = reached_from.iter().position(|&last| last != length);
        mex.expect("a run has fewer moves than there are nimbers") as u16
    }

    /// Guy and Smith: if G(n + p) = G(n) for s ≤ n < 2s + p + t, where a move takes at most t
    /// cells, then it holds for all n ≥ s.
    fn proved_repeat(&self) -> Option<(usize, usize)> {
        let nimbers = &self.nimbers;
        let most_taken = 2 * self.reach + 1;
        (1..nimbers.len() / 2).find_map(|period| {
            let checked = nimbers.len() - period;
            let last_mismatch = (1..checked).rfind(|&n| nimbers[n] != nimbers[n + period]);
            let start = last_mismatch.map_or(1, |n| n + 1);
            (2 * start + period + most_taken <= checked).then_some((start, period))
        })
    }

    pub fn nimber(&self, length: u64) -> u16 {
        match self.repeat {
            Some((start, period)) if length >= start as u64 => {
                let phase = (length - start as u64) % period as u64;
                self.nimbers[start + phase as usize]
            }
            _ => self.nimbers[length as usize],
        }
    }

    /// Where to play in a run to leave the nimber `wanted`, which is less than its own.
    pub fn move_to(&self, length: u64, wanted: u16) -> u64 {
        debug_assert!(wanted < self.nimber(length));
        let side = |cells: u64| self.nimber(cells.saturating_sub(self.reach as u64));
        // A move further in leaves the same nimbers as the one a period before it.
        let near_end = length.min(2 * self.nimbers.len() as u64);
        (0..near_end)
            .find(|&at| side(at) ^ side(length - 1 - at) == wanted)
            .expect("moves reach every smaller nimber")
    }
}
