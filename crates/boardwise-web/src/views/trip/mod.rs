//! Clicking out a trip, beside an optimal one and the formula.

mod figures;
mod progress;
mod puzzle;

use boardwise::board::Cell;
use boardwise::path::{self, Rules, Solution};
use boardwise::picture::{Figure, Scene};
use boardwise::problems::Problem;
use boardwise::view::korean_ordinal;
use boardwise::view::path::{reason, rule};
use boardwise::view::problems::sick_knight::why_longest;
use boardwise::{Budget, MAX_NUMBER, say};
use serde::Serialize;

use super::problem::Link;
use crate::reply::{Pager, Result, Summary, names};
use crate::request::{Request, blame, toggle, too_large};
use progress::Progress;
use puzzle::{Puzzle, Steps};

/// Cells are numbered with up to three digits.
const MOST_STEPS: u64 = 998;
const MOST_CASES: usize = 24;

struct Form {
    puzzle: Puzzle,
    trip: Vec<Cell>,
    pressed: Vec<Cell>,
    undoes: bool,
    compares: bool,
    /// How many moves of the optimal trip to show.
    step: Option<u64>,
}

impl Form {
    fn read(request: &Request) -> Result<Self> {
        let lang = request.lang;
        let board = request.size(MAX_NUMBER)?.into();
        let mut moves = request.read("moves", path::parse_moves)?;
        for step in request.read("toggle", path::parse_moves)? {
            toggle(&mut moves, step);
        }
        let rules = Rules::new(moves).map_err(|fault| blame("moves", &fault, lang))?;
        let rules = if request.has("free") { rules.free() } else { rules };
        Ok(Self {
            puzzle: Puzzle { rules, board, lang },
            trip: request.cells("trip")?,
            pressed: request.cells("press")?,
            undoes: request.has("undo"),
            compares: request.has("compare"),
            step: request.text("step").parse().ok(),
        })
    }
}

#[derive(Serialize)]
pub struct Reply {
    #[serde(flatten)]
    summary: Summary,
    #[serde(skip_serializing_if = "Option::is_none")]
    owed: Option<Figure>,
    contest: Link,
    fields: Fields,
    board: Figure,
    picker: Figure,
    rule: String,
    can_undo: bool,
    cases: Option<Vec<Case>>,
    #[serde(flatten)]
    comparison: Option<Comparison>,
}

#[derive(Serialize)]
struct Fields {
    moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    trip: Option<String>,
}

#[derive(Serialize)]
struct Case {
    when: String,
    value: String,
    is_current: bool,
}

#[derive(Serialize)]
struct Comparison {
    optimal: Figure,
    pager: Pager,
    reason: String,
}

pub fn show(request: &Request, budget: &Budget) -> Result<Reply> {
    let form = Form::read(request)?;
    let puzzle = &form.puzzle;
    let solution = path::solve(&puzzle.rules, &puzzle.board, budget)
        .map_err(|fault| too_large("rows", &fault, puzzle.lang))?;

    let mut steps = puzzle.follow(&form.trip);
    for &cell in &form.pressed {
        puzzle.press(&mut steps, cell)?;
    }
    if form.undoes {
        steps.truncate(steps.moves.len().saturating_sub(1));
    }
    // Otherwise a trip that does not fit is kept, as the size may be half typed.
    let has_changed = form.undoes || !form.pressed.is_empty();

    let progress = Progress::new(puzzle, &steps, solution.cells());
    let size = puzzle.board.size();
    Ok(Reply {
        summary: progress.summary(),
        owed: progress.owed(),
        contest: Link::new(
            Problem::SickKnight,
            format!("{} {}", size.rows(), size.cols()),
            puzzle.rules == Rules::default(),
            puzzle.lang,
        ),
        fields: Fields {
            moves: names(puzzle.rules.moves()),
            trip: has_changed.then(|| names(&steps.cells)),
        },
        board: figures::own_trip(puzzle, &steps),
        picker: figures::picker(&puzzle.rules, puzzle.lang),
        rule: rule(&puzzle.rules, puzzle.lang),
        can_undo: !steps.moves.is_empty(),
        cases: cases(puzzle),
        comparison: form.compares.then(|| comparison(puzzle, &solution, form.step)),
    })
}

fn comparison(puzzle: &Puzzle, solution: &Solution, step: Option<u64>) -> Comparison {
    let lang = puzzle.lang;
    let best = solution.cells();
    let last = (best - 1).min(MOST_STEPS);
    let at_first = if last < figures::WIDEST { last } else { figures::WIDEST / 4 };
    let step = step.unwrap_or(at_first).min(last);
    let mut steps = Steps::default();
    solution.trip().moves().take(step as usize).for_each(|made| steps.push(made));

    let shown = step + 1;
    let nth = korean_ordinal(shown);
    let mut scene = Scene::new(say!(
        lang,
        "An optimal trip: cell {shown} of {best}",
        "최적의 여행: {best}칸 중 {nth} 칸"
    ));
    scene.draw([figures::trip(puzzle, &steps)]);
    if step == MOST_STEPS && shown < best {
        scene.say(say!(
            lang,
            "The page steps through the first {shown} cells only.",
            "이 페이지에서는 처음 {shown}칸까지만 볼 수 있습니다."
        ));
    }
    Comparison {
        optimal: scene.to_figure().saved_as(&figures::whole_optimal(puzzle, solution)),
        pager: Pager { at: step.to_string(), first: "0", last: last.to_string() },
        reason: match puzzle.rules == Rules::default() {
            true => why_longest(puzzle.board.size(), lang),
            false => reason(solution, lang),
        },
    }
}

/// The proved formula, for this height alone if need be. A long one shows the cases nearby.
fn cases(puzzle: &Puzzle) -> Option<Vec<Case>> {
    let size = puzzle.board.size();
    let (formula, height) = match path::formula(&puzzle.rules, None) {
        Ok(formula) => (formula, None),
        Err(_) => {
            let formula = path::formula(&puzzle.rules, Some(size.rows())).ok()?;
            (formula, Some(format!("N = {}", size.rows())))
        }
    };
    let current = formula
        .case_at(&[size.rows() as i64, size.cols() as i64])
        .expect("the formula covers this board");
    let cases = formula.cases();
    let first = current.saturating_sub(MOST_CASES / 2).min(cases.len().saturating_sub(MOST_CASES));
    let case = |(index, (when, value)): (usize, (String, String))| {
        let when = match &height {
            Some(height) if when.is_empty() => height.clone(),
            Some(height) => format!("{height}, {when}"),
            None => when,
        };
        Case { when, value, is_current: index == current }
    };
    Some(cases.into_iter().enumerate().skip(first).take(MOST_CASES).map(case).collect())
}
