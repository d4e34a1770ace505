//! Playing the placement game against the solver.

use serde_json::json;

use super::form::{Fault, Form, Reply};
use super::{names, toggle};
use crate::board::{Board, Cell, column_name};
use crate::game::{self, Game, Mirror, Outcome, Question, Solver, draw};
use crate::picture::{Grid, Key, Link, Mark, Scene, Shape, Target, Tone};
use crate::{Certainty, Error, Lang};

const WIDEST: u64 = 30;
const PAIRED: Tone = Tone::Hue(3);

struct Match<'a> {
    form: &'a Form<'a>,
    game: Game,
    solver: Solver,
    /// The pairing that wins from the empty board.
    mirror: Option<(Mirror, Option<Cell>)>,
}

pub fn view(form: &Form) -> Reply {
    let (lang, size, piece) = (form.lang, form.size(WIDEST)?, form.read("piece", str::parse)?);
    let is_editing = form.has("edit");
    let (mut holes, pressed) = (form.list::<Cell>("holes")?, form.list::<Cell>("press")?);
    pressed.iter().filter(|_| is_editing).for_each(|&cell| toggle(&mut holes, cell));
    holes.sort();
    let board = Board::from_fn(size, |cell| holes.binary_search(&cell).is_err());
    let game =
        if form.has("torus") { Game::on_torus(board, piece) } else { Game::new(board, piece) };
    let solver = Solver::new(form.budget.clone());
    let mut play = Match { form, mirror: Mirror::winning(&game), game, solver };

    // Moves belong to one game. They are kept while its fields are edited, until another is begun.
    let flags = ["torus", "second"].into_iter().filter(|flag| form.has(flag));
    let on_board = holes.iter().filter(|&&cell| size.contains(cell));
    let name =
        names([size.to_string(), play.game.piece.to_string(), names(flags), names(on_board)])
            .trim()
            .to_owned();
    let is_same = !form.has("played_on") || form.text("played_on") == name;
    let mut reply = if is_editing {
        json!({
            "headline": say!(lang, "Holes", "구멍"),
            "status": say!(lang, "Press cells to close or open them. Then switch off \"Edit holes\" to play.", "칸을 눌러 막거나 여세요. 다 되면 '구멍 편집'을 끄고 시작합니다."),
            "board": play.draw(None)?.to_figure(),
        })
    } else {
        play.advance(
            if is_same { form.list("played")? } else { Vec::new() },
            pressed.first().copied(),
        )?
    };
    reply["fields"] = json!({ "holes": names(holes) });
    if !is_editing && (is_same || !play.game.placed.is_empty()) {
        reply["fields"]["played"] = names(&play.game.placed).into();
        reply["fields"]["played_on"] = name.into();
    }
    reply["can_undo"] = (play.game.placed.len() > usize::from(form.has("second"))).into();
    reply["strategy"] = match play.mirror {
        _ if !form.has("mirror") => None,
        Some((mirror, opening)) => {
            let strategy = game::mirror_strategy(&play.game, mirror, opening, lang);
            Some(say!(
                lang,
                "The strategy from the empty board. {strategy}",
                "빈 판에서 시작할 때의 전략입니다. {strategy}"
            ))
        }
        None => Some(say!(
            lang,
            "No mirror strategy wins on this board.",
            "이 판에는 이기는 대칭 전략이 없습니다."
        )),
    }
    .into();
    Ok(reply)
}

impl Match<'_> {
    fn is_your_turn(&self) -> bool {
        self.game.placed.len() % 2 == usize::from(self.form.has("second"))
    }

    /// `None` for a position out of reach in a game that could be started.
    fn solve(&mut self, question: Question) -> Reply<Option<Outcome>> {
        let has_begun = !self.game.placed.is_empty();
        match self.solver.solve(&self.game, question) {
            Ok(outcome) => Ok(Some(outcome)),
            Err(error)
                if has_begun && (self.mirror.is_some() || matches!(error, Error::OutOfTime(_))) =>
            {
                Ok(None)
            }
            Err(error) => Err(self.form.too_large("rows", error)),
        }
    }

    /// Replays the moves so far, and makes the next: the one pressed, or the computer's.
    fn advance(&mut self, played: Vec<Cell>, pressed: Option<Cell>) -> Reply {
        let (form, lang) = (self.form, self.form.lang);
        for cell in played {
            self.game.place(cell).map_err(|error| form.blame("played", error))?;
        }
        if form.has("undo") {
            while self.game.placed.pop().is_some() && !self.is_your_turn() {}
        }
        if let Some(cell) = pressed.filter(|_| self.is_your_turn()) {
            self.game.place(cell).map_err(|error| match lang {
                Lang::English => form.blame("press", error),
                Lang::Korean => Fault::new(
                    "press",
                    format!("{cell}에는 둘 수 없습니다. 공격받지 않는 빈칸을 고르세요."),
                ),
            })?;
            // The player sees their move at once, and the page then asks for the reply.
            let (headline, status) = (
                say!(lang, "You played {cell}", "내 수: {cell}"),
                say!(lang, "The computer is thinking.", "컴퓨터가 생각하고 있습니다."),
            );
            return Ok(
                json!({ "headline": headline, "status": status, "board": self.draw(None)?.to_figure(), "is_unfinished": true }),
            );
        }
        let mut is_perfect = true;
        if !self.is_your_turn() && !self.game.is_over() {
            let outcome = self.solve(Question::Best)?;
            is_perfect = outcome.is_some();
            if let Some(cell) =
                outcome.and_then(|outcome| outcome.best()).or_else(|| self.boldest())
            {
                self.game.place(cell).map_err(|error| form.blame("played", error))?;
            }
        }
        let outcome = self.solve(Question::Winner)?;
        let (mood, headline, mut status) = self.verdict(outcome);
        if !is_perfect {
            status = say!(
                lang,
                "The search did not finish, so the computer's move was a guess. {status}",
                "탐색을 끝내지 못해 컴퓨터가 추측으로 두었습니다. {status}"
            );
        }
        Ok(
            json!({ "headline": headline, "mood": mood, "status": status, "board": self.draw(outcome)?.to_figure() }),
        )
    }

    /// Without a winning move: the one that closes the most cells, which keeps later searches short.
    fn boldest(&self) -> Option<Cell> {
        let free = self.game.free_cells((WIDEST * WIDEST) as usize)?;
        free.iter().copied().max_by_key(|&cell| {
            free.iter().filter(|&&other| self.game.attacks(cell, other)).count()
        })
    }

    fn verdict(&self, outcome: Option<Outcome>) -> (&'static str, String, String) {
        let lang = self.form.lang;
        if self.game.is_over() {
            return match self.is_your_turn() {
                true => (
                    "bad",
                    say!(lang, "The computer wins", "컴퓨터가 이겼습니다"),
                    say!(lang, "No cell is left for you.", "내가 둘 칸이 남지 않았습니다."),
                ),
                false => (
                    "good",
                    say!(lang, "You win", "이겼습니다"),
                    say!(
                        lang,
                        "No cell is left for the computer.",
                        "컴퓨터가 둘 칸이 남지 않았습니다."
                    ),
                ),
            };
        }
        let headline = match self.game.placed.last() {
            Some(cell) => say!(lang, "Your move, after {cell}", "내 차례 (컴퓨터: {cell})"),
            None => say!(lang, "Your move", "내 차례"),
        };
        let how = match outcome.map(|outcome| outcome.certainty()) {
            Some(Certainty::Proved) => say!(lang, "proved", "증명됨"),
            _ => say!(lang, "by exhaustive search", "완전 탐색"),
        };
        let status = match outcome.map(|outcome| outcome.first_wins()) {
            Some(true) => {
                say!(lang, "You can win from here ({how}).", "여기서는 이길 수 있습니다({how}).")
            }
            Some(false) => say!(
                lang,
                "Perfect play beats every move of yours ({how}).",
                "상대가 최선의 수를 두면 어디에 두어도 집니다({how})."
            ),
            None => say!(
                lang,
                "Who wins from here, and by which moves, is not known.",
                "여기서 누가 어떤 수로 이기는지는 알 수 없습니다."
            ),
        };
        ("plain", headline, status)
    }

    fn draw(&mut self, outcome: Option<Outcome>) -> Reply<Scene> {
        let (form, lang) = (self.form, self.form.lang);
        let mut grid = draw::position(&self.game, 0, Cell::default(), self.game.board.size);
        let yours = usize::from(form.has("second"));
        let mut keys = vec![
            Key::mark(draw::piece(yours), say!(lang, "you", "나")),
            Key::mark(draw::piece(1 - yours), say!(lang, "computer", "컴퓨터")),
            draw::attacked_key(lang),
        ];
        grid.targets = grid.cells().map(|cell| Target::new(cell, cell, self.label(cell))).collect();
        let mirror = self.mirror.filter(|_| form.has("mirror"));
        if let Some((mirror, _)) = mirror {
            self.draw_pairs(&mut grid, mirror);
            keys.push(Key::mark(
                Mark::new('a', Shape::Bare, PAIRED),
                say!(lang, "cells with the same letter are a pair", "글자가 같은 두 칸이 한 짝"),
            ));
        }
        if let Some(outcome) = outcome.filter(|_| form.has("hints") && !self.game.is_over()) {
            let mut moves = self
                .solver
                .judge_moves(&self.game, &outcome, &grid)
                .map_err(|error| form.too_large("rows", error))?;
            moves.retain(|(_, wins)| mirror.is_none() || *wins != Some(false));
            for (cell, wins) in &moves {
                grid.mark(*cell, game::verdict_mark(*wins));
                let winning = grid
                    .targets
                    .iter_mut()
                    .filter(|target| target.cell == *cell && *wins == Some(true));
                winning.for_each(|target| {
                    target.label = say!(lang, "{cell}, wins", "{cell}, 이기는 수")
                });
            }
            keys.extend(game::verdict_keys(&self.game, &moves, lang));
        }
        let mut scene = Scene::new(self.game.describe(lang));
        scene.draw([grid]);
        scene.legend(keys);
        Ok(scene)
    }

    fn label(&self, cell: Cell) -> String {
        let lang = self.form.lang;
        match self.game.placed.iter().zip(1..).find(|(piece, _)| **piece == cell) {
            Some((_, turn)) => say!(lang, "{cell}, move {turn}", "{cell}, {turn}수째"),
            None if !self.game.board.is_open(cell) => say!(lang, "{cell}, a hole", "{cell}, 구멍"),
            None if !self.game.is_free(cell) => {
                say!(lang, "{cell}, attacked", "{cell}, 공격받는 칸")
            }
            None => say!(lang, "{cell}, free", "{cell}, 빈칸"),
        }
    }

    /// Gives each pair of cells a letter, and joins the last two moves if they are a pair.
    fn draw_pairs(&self, grid: &mut Grid, mirror: Mirror) {
        let (game, size) = (&self.game, self.game.board.size);
        grid.targets
            .iter_mut()
            .for_each(|target| target.lights.push(mirror.image(target.cell, size).to_string()));
        let pairs = size
            .cells()
            .map(|cell| [cell, mirror.image(cell, size)])
            .filter(|[one, other]| one <= other);
        for (number, pair) in (0..).zip(pairs) {
            pair.into_iter().filter(|&cell| game.is_free(cell)).for_each(|cell| {
                grid.mark(cell, Mark::new(column_name(number), Shape::Bare, PAIRED))
            });
            if game.placed.ends_with(&pair) || game.placed.ends_with(&[pair[1], pair[0]]) {
                grid.links.push(Link { from: pair[0], to: pair[1], tone: PAIRED, label: None });
            }
        }
    }
}
