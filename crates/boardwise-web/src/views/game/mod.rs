//! Playing the placement game against the solver.

mod board;
mod form;
mod shelf;

use std::ops::RangeInclusive;

use boardwise::board::Cell;
use boardwise::game::{Fault, Game, Mirror, Outcome, Prospect, Question, Solver, Verdict};
use boardwise::picture::Figure;
use boardwise::problems::Problem;
use boardwise::view::game::mirror_strategy;
use boardwise::{Budget, Certainty, Lang, Stop, say};
use serde::Serialize;

use super::problem::Link;
use crate::reply::{Mood, Refusal, Result, Summary, names};
use crate::request::{Request, blame, too_large};
use board::Overlay;
use form::Form;
pub use shelf::Shelf;

/// With fewer free cells a reply is quick anyway, and with more it is mostly proved or out of reach.
const WORTH_THINKING: RangeInclusive<usize> = 44..=144;

#[derive(Serialize)]
pub struct Reply {
    #[serde(flatten)]
    summary: Summary,
    board: Figure,
    /// The page then asks again, for the computer's move.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_unfinished: bool,
    /// The page then asks the computer to `think` until the player moves.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_worth_thinking: bool,
    fields: Fields,
    can_undo: bool,
    strategy: Option<String>,
    /// As the menu names it.
    piece: String,
    contest: Link,
}

#[derive(Serialize)]
struct Fields {
    holes: String,
    /// The computer's first move, while the form holds the moves of another game.
    opening: String,
    #[serde(flatten)]
    moves: Option<Moves>,
}

#[derive(Serialize)]
struct Moves {
    played: String,
    played_on: String,
}

struct Match {
    form: Form,
    lang: Lang,
    game: Game,
    solver: Solver,
    /// The pairing that wins from the empty board, and its opening move.
    mirror: Option<(Mirror, Option<Cell>)>,
}

pub fn show(request: &Request, budget: &Budget, shelf: &Shelf) -> Result<Reply> {
    let lang = request.lang;
    let form = Form::read(request)?;
    let mut play = Match {
        game: form.empty_game.clone(),
        solver: Solver::new(budget.clone()),
        mirror: Mirror::winning(&form.empty_game),
        form,
        lang,
    };
    if play.form.is_editing {
        let headline = say!(lang, "Holes", "구멍");
        let status = say!(
            lang,
            "Press cells to close or open them. Then switch off \"Edit holes\" to play.",
            "칸을 눌러 막거나 여세요. 다 되면 '구멍 편집'을 끄고 시작합니다."
        );
        return Ok(play.reply(Summary { headline, mood: None, status }, Vec::new()));
    }
    play.replay()?;
    match play.form.pressed.filter(|_| play.is_your_turn()) {
        Some(cell) => play.your_move(cell),
        None => {
            let name = play.form.name.clone();
            let thinks = request.has("think");
            if thinks {
                shelf.reserve(&name, budget);
            }
            play.solver = shelf.take(&name, budget);
            let reply = if thinks { Ok(play.think()) } else { play.computers_move() };
            if play.free_cells() < *WORTH_THINKING.start() {
                shelf.release(&name);
            }
            shelf.put_back(&name, play.solver);
            reply
        }
    }
}

impl Match {
    fn is_your_turn(&self) -> bool {
        self.game.placed().len() % 2 == usize::from(self.form.is_second)
    }

    fn free_cells(&self) -> usize {
        self.game.board().size().cells().filter(|&cell| self.game.is_free(cell)).count()
    }

    fn think(&mut self) -> Reply {
        // Whatever it gets through is a gain, so being stopped is no failure.
        let _ = self.solver.think_ahead(&self.game);
        self.reply(self.standing(None), Vec::new())
    }

    fn replay(&mut self) -> Result<()> {
        for &cell in self.form.played.iter().flatten() {
            self.game.place(cell).map_err(|fault| blame("played", &fault, self.lang))?;
        }
        if self.form.played.is_none() && self.form.is_second && self.form.pressed.is_some() {
            let opening = self.form.opening.map(|cell| self.game.place(cell));
            opening.transpose().map_err(|fault| blame("opening", &fault, self.lang))?;
        }
        if self.form.undoes {
            while self.game.take_back().is_some() && !self.is_your_turn() {}
        }
        Ok(())
    }

    /// The player sees their move at once, before the computer thinks.
    fn your_move(mut self, cell: Cell) -> Result<Reply> {
        let lang = self.lang;
        self.game.place(cell).map_err(|fault| blame("press", &fault, lang))?;
        let summary = Summary {
            headline: say!(lang, "You played {cell}", "내 수: {cell}"),
            mood: None,
            status: say!(lang, "The computer is thinking.", "컴퓨터가 생각하고 있습니다."),
        };
        Ok(Reply { is_unfinished: true, ..self.reply(summary, Vec::new()) })
    }

    /// Moves if it is the computer's turn, and then says how the player stands.
    fn computers_move(&mut self) -> Result<Reply> {
        let lang = self.lang;
        let refuse = |fault| too_large("rows", &fault, lang);
        let mut has_guessed = false;
        if !self.is_your_turn()
            && let Some(choice) = self.solver.choose(&self.game).map_err(refuse)?
        {
            if let Prospect::Unknown(fault) = choice.prospect {
                self.excuse(fault)?;
                has_guessed = true;
            }
            self.game.place(choice.cell).expect("the computer chooses a free cell");
        }
        let outcome = match self.solver.solve(&self.game, Question::Winner) {
            Ok(outcome) => Some(outcome),
            Err(fault) => self.excuse(fault).map(|()| None)?,
        };
        let hints = match outcome.filter(|_| self.form.shows_hints) {
            Some(outcome) => {
                let whole = self.game.board().size();
                self.solver.judge_moves(&self.game, &outcome, whole).map_err(refuse)?
            }
            None => Vec::new(),
        };
        let mut summary = self.standing(outcome);
        if has_guessed {
            summary.status = say!(
                lang,
                "The search did not finish, so the computer's move was a guess. {}",
                "탐색을 끝내지 못해 컴퓨터가 추측으로 두었습니다. {}",
                summary.status
            );
        }
        let is_worth_thinking = WORTH_THINKING.contains(&self.free_cells());
        Ok(Reply { is_worth_thinking, ..self.reply(summary, hints) })
    }

    /// A game that could be started goes on through a position that is out of reach.
    fn excuse(&self, fault: Fault) -> Result<()> {
        let has_begun = !self.game.placed().is_empty();
        if has_begun && (self.mirror.is_some() || fault.stop() == Some(Stop::OutOfTime)) {
            Ok(())
        } else {
            Err(self.out_of_reach(&fault))
        }
    }

    /// The board is not shown then, so its holes are named.
    fn out_of_reach(&self, fault: &Fault) -> Refusal {
        let mut refusal = too_large("rows", fault, self.lang);
        if !self.form.holes.is_empty() {
            refusal.detail += &say!(
                self.lang,
                ". The board has holes at {}, without which a proof may cover it.",
                ". 판에 구멍({})이 있습니다. 구멍을 없애면 증명이 적용될 수도 있습니다.",
                names(&self.form.holes)
            );
        }
        refusal
    }

    fn standing(&self, outcome: Option<Outcome>) -> Summary {
        let lang = self.lang;
        if self.game.is_over() {
            return match self.is_your_turn() {
                true => Summary {
                    headline: say!(lang, "The computer wins", "컴퓨터가 이겼습니다"),
                    mood: Some(Mood::Bad),
                    status: say!(lang, "No cell is left for you.", "내가 둘 칸이 남지 않았습니다."),
                },
                false => Summary {
                    headline: say!(lang, "You win", "이겼습니다"),
                    mood: Some(Mood::Good),
                    status: say!(
                        lang,
                        "No cell is left for the computer.",
                        "컴퓨터가 둘 칸이 남지 않았습니다."
                    ),
                },
            };
        }
        let headline = match self.game.placed().last() {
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
        Summary { headline, mood: Some(Mood::Plain), status }
    }

    fn strategy(&self) -> String {
        let lang = self.lang;
        match self.mirror {
            Some((mirror, opening)) => say!(
                lang,
                "The strategy from the empty board. {}",
                "빈 판에서 시작할 때의 전략입니다. {}",
                mirror_strategy(&self.game, mirror, opening, lang)
            ),
            None => say!(
                lang,
                "No mirror strategy wins on this board.",
                "이 판에는 이기는 대칭 전략이 없습니다."
            ),
        }
    }

    fn reply(&self, summary: Summary, hints: Vec<(Cell, Verdict)>) -> Reply {
        let Self { form, game, .. } = self;
        let pairing = self.mirror.map(|(mirror, _)| mirror).filter(|_| form.shows_mirror);
        let overlay = Overlay { is_second: form.is_second, pairing, hints };
        // The computer's opening does not begin a game, or ticking its box would wipe the last one.
        let owns_moves = form.played.is_some() || form.pressed.is_some() && !form.is_editing;
        let moves = owns_moves
            .then(|| Moves { played: names(game.placed()), played_on: form.name.clone() });
        let opening = if owns_moves { String::new() } else { names(game.placed()) };
        let is_contest = form.piece.to_string() == "knight"
            && form.holes.is_empty()
            && !form.is_torus
            && game.board().size().rows() == game.board().size().cols();
        Reply {
            summary,
            board: board::figure(game, overlay, self.lang),
            is_unfinished: false,
            is_worth_thinking: false,
            fields: Fields { holes: names(&form.kept_holes), opening, moves },
            can_undo: game.placed().len() > usize::from(form.is_second),
            strategy: form.shows_mirror.then(|| self.strategy()),
            piece: form.piece.to_string(),
            contest: Link::new(
                Problem::KnightGame,
                format!("1\n{}", game.board().size().rows()),
                is_contest,
                self.lang,
            ),
        }
    }
}
