//! Outcomes as pictures, with the map of winning and losing moves.

use std::time::Duration;

use serde_json::json;

use super::reason::reason;
use super::search::MOST_CELLS;
use super::solver::Reason;
use super::{Game, Outcome, Question, Solver, draw};
use crate::board::{Cell, Size};
use crate::picture::{Grid, Key, Mark, Scene, Shape, Tone};
use crate::{Error, Explanation, Lang, Result};

/// The most rows and columns drawn.
const WIDEST: u64 = 24;
/// A proof is instant, so its map of moves gets only this long.
const PATIENCE: Duration = Duration::from_secs(1);

pub(crate) fn verdict_mark(wins: Option<bool>) -> Mark {
    match wins {
        Some(true) => Mark::new('W', Shape::Disc, Tone::GREEN),
        Some(false) => Mark::bare('-'),
        None => Mark::bare('?'),
    }
}

/// The legend for the verdicts that occur.
pub(crate) fn verdict_keys(game: &Game, moves: &[(Cell, Option<bool>)], lang: Lang) -> Vec<Key> {
    let is_too_large = |&(cell, wins): &(Cell, Option<bool>)| {
        let mut next = game.clone();
        wins.is_none() && next.place(cell).is_ok() && next.free_cells(MOST_CELLS).is_none()
    };
    // The moves are judged in order, so it is the first unsettled one that ended the work.
    let unsettled = match moves.iter().find(|(_, wins)| wins.is_none()).is_some_and(is_too_large) {
        true => say!(lang, "too large to search", "판이 너무 커서 탐색하지 못한 수"),
        false => say!(lang, "not settled in time", "시간 안에 판정하지 못한 수"),
    };
    let meanings = [
        (Some(true), say!(lang, "wins", "이기는 수")),
        (Some(false), say!(lang, "loses", "지는 수")),
        (None, unsettled),
    ];
    let used =
        meanings.into_iter().filter(|(verdict, _)| moves.iter().any(|(_, wins)| wins == verdict));
    used.map(|(verdict, meaning)| Key::mark(verdict_mark(verdict), meaning)).collect()
}

impl Game {
    /// The position with its moves numbered and the attacked cells shaded. The first `given`
    /// pieces count as part of the board. A large board shows its middle.
    pub fn scene(&self, title: &str, given: usize) -> Scene {
        let (corner, shown) = draw::middle(self.board.size, WIDEST + 2);
        let mut scene = Scene::new(title.into());
        scene.draw([draw::position(self, given, corner, shown)]);
        scene
    }

    pub(crate) fn describe(&self, lang: Lang) -> String {
        let (piece, size) = (self.piece.name(lang), self.board.size);
        match self.torus {
            Some(_) => say!(lang, "{piece} on a {size} torus", "{size} 토러스의 {piece}"),
            None => say!(lang, "{piece} on {size}", "{size} 판의 {piece}"),
        }
    }
}

impl Solver {
    /// Solves the position and draws it, with its strategy and its winning and losing moves.
    /// Moves that the budget leaves unsettled are marked as such.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve).
    pub fn explain(&mut self, game: &Game, question: Question, lang: Lang) -> Result<Explanation> {
        let outcome = self.solve(game, question)?;
        let (what, nimber) = (
            game.describe(lang),
            outcome
                .nimber
                .map(|nimber| say!(lang, " (nimber {nimber})", " (님버 {nimber})"))
                .unwrap_or_default(),
        );
        let mut scene = Scene::new(match outcome.first_wins {
            true => say!(
                lang,
                "{what}: the player to move wins{nimber}",
                "{what}: 지금 둘 차례인 쪽이 이깁니다{nimber}"
            ),
            false => say!(
                lang,
                "{what}: the player to move loses{nimber}",
                "{what}: 지금 둘 차례인 쪽이 집니다{nimber}"
            ),
        });
        scene.say(reason(game, &outcome, lang));
        let mut details = json!({
            "rows": game.board.size.rows.to_string(),
            "cols": game.board.size.cols.to_string(),
            "piece": game.piece.to_string(),
            "torus": game.torus.is_some(),
            "placed": names(&game.placed),
            "winner": outcome.answer(Question::Winner),
            "nimber": outcome.nimber,
            "best": outcome.best.map(|cell| cell.to_string()),
            "method": match outcome.reason {
                Reason::Mirror(_) => "mirror",
                Reason::NoAttacks | Reason::Rooks => "parity",
                Reason::Strip { .. } => "strip",
                Reason::Search => "search",
            },
        });
        if let Reason::Mirror(mirror) = outcome.reason {
            details["game"] =
                names(&draw::mirrored_game(&mut scene, game, mirror, outcome.best, lang)?);
        }
        // On a large board, the mirrored game is picture enough.
        let is_large = game.board.size.rows.max(game.board.size.cols) > WIDEST;
        let is_drawn = !(is_large && matches!(outcome.reason, Reason::Mirror(_)));
        let mut unseen = Scene::new(String::new());
        let moves =
            self.draw_moves(if is_drawn { &mut scene } else { &mut unseen }, game, &outcome, lang)?;
        let with = |verdict| {
            let cells: Vec<Cell> =
                moves.iter().filter(|(_, wins)| *wins == verdict).map(|(cell, _)| *cell).collect();
            names(&cells)
        };
        details["moves"] = json!({ "winning": with(Some(true)), "losing": with(Some(false)), "unsettled": with(None) });
        Ok(Explanation {
            answer: outcome.answer(question),
            certainty: outcome.certainty(),
            scene,
            details,
        })
    }

    fn draw_moves(
        &mut self,
        scene: &mut Scene,
        game: &Game,
        outcome: &Outcome,
        lang: Lang,
    ) -> Result<Vec<(Cell, Option<bool>)>> {
        let size = game.board.size;
        let shown = Size { rows: size.rows.min(WIDEST), cols: size.cols.min(WIDEST) };
        let mut grid = draw::position(game, game.placed.len(), Cell::default(), shown);
        let moves = self.judge_moves(game, outcome, &grid)?;
        moves.iter().for_each(|&(cell, wins)| grid.mark(cell, verdict_mark(wins)));
        grid.caption.push(match shown == size {
            true => say!(lang, "Each possible move", "둘 수 있는 모든 수"),
            false => say!(
                lang,
                "Each possible move in the bottom-left {shown}",
                "왼쪽 아래 {shown} 부분에서 둘 수 있는 수"
            ),
        });
        scene.draw([grid]);
        let pieces = (!game.placed.is_empty()).then(|| {
            [
                Key::mark(draw::given_piece(), say!(lang, "placed", "이미 놓인 말")),
                draw::attacked_key(lang),
            ]
        });
        scene.legend(
            verdict_keys(game, &moves, lang).into_iter().chain(pieces.into_iter().flatten()),
        );
        Ok(moves)
    }

    /// Whether each free cell of the grid wins; `None` where the time or the size forbids.
    pub(crate) fn judge_moves(
        &mut self,
        game: &Game,
        outcome: &Outcome,
        grid: &Grid,
    ) -> Result<Vec<(Cell, Option<bool>)>> {
        let free = grid.cells().filter(|&cell| game.is_free(cell));
        let obvious = |cell| {
            (
                cell,
                (!outcome.first_wins || outcome.best == Some(cell)).then_some(outcome.first_wins),
            )
        };
        let mut moves: Vec<_> = free.map(obvious).collect();
        if outcome.first_wins {
            self.prepare(game)?;
        }
        let full = self.budget.clone();
        if outcome.reason != Reason::Search {
            self.budget = full.clone().with_time(PATIENCE);
        }
        let judged =
            moves.iter_mut().filter(|(_, wins)| wins.is_none()).try_for_each(|(cell, wins)| {
                self.budget.check()?;
                self.wins_by(game, *cell).map(|found| *wins = Some(found))
            });
        self.budget = full;
        match judged {
            Err(stopped @ Error::Cancelled(_)) => Err(stopped.at(format!(
                "the winner is {}, but the map is unfinished",
                outcome.answer(Question::Winner)
            ))),
            _ => Ok(moves),
        }
    }
}

fn names(cells: &[Cell]) -> serde_json::Value {
    cells.iter().map(Cell::to_string).collect()
}
