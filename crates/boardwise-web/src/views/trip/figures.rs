//! The pictures of the trip view.

use boardwise::board::Cell;
use boardwise::path::{Move, Rules, Solution};
use boardwise::picture::{Figure, Grid, Ground, Look, Mark, Scene, Shape, Target, Tone};
use boardwise::view::korean_ordinal;
use boardwise::view::path::draw;
use boardwise::{Lang, say};

use super::puzzle::{Puzzle, Steps};
use crate::views::window;

/// The most columns in view; the longest move fits either way from the middle.
pub const WIDEST: u64 = 17;
/// The most rows or columns of one board in a saved picture.
const WIDEST_SAVED: u64 = 40;

/// The moves, in a window that follows the last of them.
pub fn trip(puzzle: &Puzzle, steps: &Steps) -> Grid {
    let Puzzle { rules, board, lang } = puzzle;
    let size = board.size();
    let rise = rules.moves().iter().map(|step| step.up.unsigned_abs()).fold(5, u64::max);
    let shown = window(size.rows().min(2 * rise + 1), size.cols().min(WIDEST));
    let start = |at: u64, shown: u64, all: u64| at.saturating_sub(shown / 2).min(all - shown);
    let corner = Cell {
        row: start(steps.here().row, shown.rows(), size.rows()),
        col: start(steps.here().col, shown.cols(), size.cols()),
    };
    let mut grid = draw::first_moves(rules, &steps.moves, Grid::board(board, corner, shown));
    if shown != size {
        grid.caption.push(say!(*lang, "Part of the {size} board", "{size} 판의 일부"));
    }
    grid.latest = Some(steps.here());
    grid
}

/// A picture that stands alone, with the board from a1 to the end of the trip. `None` if that is too large.
fn whole(puzzle: &Puzzle, moves: &[Move], title: String) -> Option<Scene> {
    let Puzzle { rules, board, lang } = puzzle;
    let mut steps = Steps::default();
    moves.iter().for_each(|&step| steps.push(step));
    let top = steps.cells.iter().map(|cell| cell.row + 1).fold(1, u64::max);
    let side = |all: u64, used: u64| if all <= WIDEST_SAVED { all } else { used };
    let (rows, cols) =
        (side(board.size().rows(), top), side(board.size().cols(), steps.here().col + 1));
    if rows.max(cols) > WIDEST_SAVED {
        return None;
    }
    let mut scene = Scene::new(title);
    scene.draw([draw::first_moves(
        rules,
        moves,
        Grid::board(board, Cell::default(), window(rows, cols)),
    )]);
    draw::legend(&mut scene, rules, *lang);
    Some(scene)
}

/// One that is too long for a single board is drawn run by run.
pub fn whole_optimal(puzzle: &Puzzle, solution: &Solution) -> Scene {
    let (size, cells) = (puzzle.board.size(), solution.cells());
    let title = say!(
        puzzle.lang,
        "A longest trip on {size}, of length {cells}",
        "{size} 판에서 가장 긴 여행: {cells}칸"
    );
    let moves: Vec<Move> = solution.trip().moves().take(WIDEST_SAVED as usize).collect();
    whole(puzzle, &moves, title).unwrap_or_else(|| solution.explain(puzzle.lang).scene().clone())
}

/// The player's trip, with the cells that it can go on to lit.
pub fn own_trip(puzzle: &Puzzle, steps: &Steps) -> Figure {
    let lang = puzzle.lang;
    let mut grid = trip(puzzle, steps);
    let exits: Vec<(usize, Cell)> = puzzle.exits(steps.here()).collect();
    for cell in grid.cells() {
        let label = if let Some(&(kind, _)) = exits.iter().find(|(_, to)| *to == cell) {
            let letter = draw::letter(kind);
            grid.lay(cell, Ground::Tinted(Tone::Hue(kind)));
            grid.mark(cell, Mark::new(letter, Shape::Ring, Tone::Hue(kind)));
            say!(lang, "{cell}, by move {letter}", "{cell}, {letter} 이동으로 갈 수 있음")
        } else if let Some(place) = steps.place_of(cell) {
            let number = place as u64 + 1;
            let nth = korean_ordinal(number);
            say!(lang, "{cell}, cell {number} of the trip", "{cell}, 여행의 {nth} 칸")
        } else {
            cell.to_string()
        };
        grid.targets.push(Target::new(cell, cell, label));
    }
    let size = puzzle.board.size();
    let title = say!(lang, "A trip on {size}", "{size} 판의 여행");
    let mut scene = Scene::new(title.clone());
    scene.draw([grid]);
    draw::legend(&mut scene, &puzzle.rules, lang);
    scene.to_figure().saved_as(whole(puzzle, &steps.moves, title).as_ref().unwrap_or(&scene))
}

/// The piece, and the cells that it could be given a move to.
pub fn picker(rules: &Rules, lang: Lang) -> Figure {
    let reach = |offset: fn(&Move) -> i64| rules.moves().iter().map(offset).fold(3, i64::max);
    let (right, up) = (reach(|step| step.right), reach(|step| step.up.abs()));
    let mut grid =
        Grid::new(Look::Board, Cell::default(), window(2 * up as u64 + 1, right as u64 + 1));
    for cell in grid.cells() {
        let step = Move { right: cell.col as i64, up: cell.row as i64 - up };
        if step == (Move { right: 0, up: 0 }) {
            grid.mark(cell, Mark::new('1', Shape::Disc, Tone::Ink));
        } else if step.right == 0 {
            grid.lay(cell, Ground::Absent);
        } else if let Some(kind) = rules.moves().iter().position(|known| *known == step) {
            grid.mark(cell, Mark::new(draw::letter(kind), Shape::Disc, Tone::Hue(kind)));
            grid.targets.push(Target::new(
                cell,
                step,
                say!(lang, "Remove the move {step}", "이동 {step} 빼기"),
            ));
        } else {
            grid.targets.push(Target::new(
                cell,
                step,
                say!(lang, "Add the move {step}", "이동 {step} 더하기"),
            ));
        }
    }
    let mut scene = Scene::new(say!(lang, "The piece's moves", "말의 이동"));
    scene.draw([grid]);
    scene.to_figure()
}
