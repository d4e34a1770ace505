//! How the player's trip stands against the rule, and against the longest.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use boardwise::path::Move;
use boardwise::picture::{Figure, Scene};
use boardwise::view::counted;
use boardwise::view::path::draw;
use boardwise::{Lang, say};

use super::puzzle::{Puzzle, Steps};
use crate::reply::{Mood, Summary};

/// Eight moves of eight rows each end within 64 rows, and a detour for room needs less again.
const FURTHEST_ROWS: u64 = 128;

pub struct Progress<'a> {
    puzzle: &'a Puzzle,
    steps: &'a Steps,
    /// The cells of the longest trip.
    best: u64,
    /// With their places among the rules.
    unused: Vec<(usize, Move)>,
}

impl<'a> Progress<'a> {
    pub fn new(puzzle: &'a Puzzle, steps: &'a Steps, best: u64) -> Self {
        let moves = puzzle.rules.moves().iter().copied().enumerate();
        let unused = moves.filter(|(_, step)| !steps.moves.contains(step)).collect();
        Self { puzzle, steps, best, unused }
    }

    fn cells(&self) -> u64 {
        self.steps.moves.len() as u64 + 1
    }

    fn is_legal(&self) -> bool {
        self.unused.is_empty() || self.puzzle.rules.is_free(self.cells() - 1)
    }

    /// Whether the trip can go on to use every move. The leftmost way to each row and set of unused
    /// moves is the best, so each is taken once.
    fn can_use_all(&self) -> bool {
        let start = self.steps.here();
        let unused = self.unused.iter().fold(0u32, |set, (kind, _)| set | 1 << kind);
        let mut queue = BinaryHeap::from([Reverse((start.col, unused, start))]);
        let mut seen = HashSet::new();
        while let Some(Reverse((_, unused, cell))) = queue.pop() {
            if unused == 0 {
                return true;
            }
            if cell.row.abs_diff(start.row) <= FURTHEST_ROWS && seen.insert((cell.row, unused)) {
                let exits = self.puzzle.exits(cell);
                queue.extend(exits.map(|(kind, to)| Reverse((to.col, unused & !(1 << kind), to))));
            }
        }
        false
    }

    /// False only if no way on can be as long as the best: the columns left are too few for it.
    fn may_reach_best(&self) -> bool {
        let rules = &self.puzzle.rules;
        let owed = if rules.is_free(self.best - 1) { &[][..] } else { &self.unused };
        let Some(other_moves) = self.best.checked_sub(self.cells() + owed.len() as u64) else {
            return false;
        };
        let shortest =
            rules.moves().iter().map(|step| step.right).min().expect("a piece has moves");
        let owed_columns: u64 = owed.iter().map(|(_, step)| step.right as u64).sum();
        let needed = owed_columns + other_moves * shortest as u64;
        self.steps.here().col + needed < self.puzzle.board.size().cols()
    }

    pub fn summary(&self) -> Summary {
        let (lang, cells) = (self.puzzle.lang, self.cells());
        let (mood, status) = self.standing(lang);
        let in_words = counted(cells, "cell");
        let headline = say!(lang, "Your trip: {in_words}", "내 여행: {cells}칸");
        Summary { headline, mood: Some(mood), status }
    }

    fn standing(&self, lang: Lang) -> (Mood, String) {
        let best = self.best;
        let can_move = self.puzzle.exits(self.steps.here()).next().is_some();
        if !self.is_legal() && self.can_use_all() {
            let status = say!(
                lang,
                "This trip counts only once it has used every move.",
                "모든 이동을 써야 올바른 여행이 됩니다."
            );
            (Mood::Plain, status)
        } else if !self.is_legal() {
            let status = say!(
                lang,
                "A trip this long must use every move, and the unused ones no longer fit. So it breaks the rule.",
                "이만큼 긴 여행은 모든 이동을 써야 하는데, 남은 이동을 쓸 자리가 없어 규칙에 어긋납니다."
            );
            (Mood::Bad, status)
        } else if self.cells() == best {
            (
                Mood::Good,
                say!(
                    lang,
                    "That is optimal: no trip is longer.",
                    "최적입니다. 이보다 긴 여행은 없습니다."
                ),
            )
        } else if can_move && !self.may_reach_best() {
            let status = say!(
                lang,
                "Too few columns are left to reach {best} cells. Go on, or undo a move.",
                "남은 열이 모자라 {best}칸까지는 갈 수 없습니다. 계속 가거나 한 수 물러 보세요."
            );
            (Mood::Plain, status)
        } else if can_move {
            let status = say!(
                lang,
                "Press a lit cell to move. Can you reach {best}?",
                "표시된 칸을 눌러 움직이세요. {best}칸까지 갈 수 있을까요?"
            );
            (Mood::Plain, status)
        } else {
            let (short, why) = (best - self.cells(), self.why_short(lang));
            let status = say!(
                lang,
                "Legal, and {short} short of the best. {why}",
                "규칙에는 맞지만 최적보다 {short}칸 짧습니다. {why}"
            );
            (Mood::Plain, status)
        }
    }

    /// A trip lands in each column at most once, so it is short by the columns that it misses.
    fn why_short(&self, lang: Lang) -> String {
        let (best, cols) = (self.best, self.puzzle.board.size().cols());
        let reached = self.steps.here().col + 1;
        let (jumped, beyond, least) = (reached - self.cells(), cols - reached, cols - best);
        let (jumped_columns, beyond_columns) =
            (counted(jumped, "column"), counted(beyond, "column"));
        let missed = match (jumped, beyond) {
            (_, 0) => say!(lang, "jumped over {jumped_columns}", "열 {jumped}개를 건너뛰었습니다"),
            (0, _) => say!(
                lang,
                "is stuck {beyond_columns} from the edge",
                "오른쪽 끝을 {beyond}열 남기고 막혔습니다"
            ),
            _ => say!(
                lang,
                "jumped over {jumped_columns}, and is stuck {beyond} from the edge",
                "열 {jumped}개를 건너뛰었고, 오른쪽 끝을 {beyond}열 남기고 막혔습니다"
            ),
        };
        say!(
            lang,
            "No move is left. A trip lands at most once in a column, and yours {missed}. The best misses only {least}, and has {best} cells.",
            "더 갈 곳이 없습니다. 한 열에서는 한 칸만 밟을 수 있는데, 내 여행은 {missed}. 가장 긴 여행은 {least}개 열만 놓치고 {best}칸을 밟습니다."
        )
    }

    /// The unused moves, if this trip or the longest has to use them, and they can still be made.
    pub fn owed(&self) -> Option<Figure> {
        let Puzzle { ref rules, lang, .. } = *self.puzzle;
        let is_in_vain = !self.can_use_all() || (self.is_legal() && !self.may_reach_best());
        if self.unused.is_empty() || rules.is_free(self.best - 1) || is_in_vain {
            return None;
        }
        let mut scene = Scene::new(match self.is_legal() {
            true => say!(
                lang,
                "To reach {} cells, it must also use",
                "{}칸까지 가려면 써야 할 이동",
                self.best
            ),
            false => say!(lang, "Moves still owed", "아직 쓰지 않은 이동"),
        });
        scene.legend(self.unused.iter().map(|&(kind, step)| draw::key(kind, step, lang)));
        Some(scene.to_figure())
    }
}
