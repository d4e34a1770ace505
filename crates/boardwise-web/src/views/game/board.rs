//! The board of the placement game, whose cells can be pressed.

use boardwise::board::{Cell, column_name};
use boardwise::game::{Game, Mirror, Verdict};
use boardwise::picture::{Figure, Grid, Ground, Key, Link, Mark, Scene, Shape, Target, Tone};
use boardwise::view::game::{self, draw};
use boardwise::{Lang, say};

const PAIRED: Tone = Tone::Hue(3);

/// What is laid over the position.
pub struct Overlay {
    pub is_second: bool,
    pub pairing: Option<Mirror>,
    pub hints: Vec<(Cell, Verdict)>,
}

pub fn figure(game: &Game, overlay: Overlay, lang: Lang) -> Figure {
    let Overlay { is_second, pairing, mut hints } = overlay;
    let mut grid = draw::position(game, 0, Cell::default(), game.board().size());
    let yours = usize::from(is_second);
    let mut keys = vec![
        Key::mark(draw::piece(yours), say!(lang, "you", "나")),
        Key::mark(draw::piece(1 - yours), say!(lang, "computer", "컴퓨터")),
        draw::attacked_key(lang),
    ];
    if game.board().size().cells().any(|cell| !game.board().is_open(cell)) {
        keys.push(Key::ground(Ground::Hole, say!(lang, "a hole", "구멍")));
    }
    let target = |cell| match hints.contains(&(cell, Verdict::Wins)) {
        true => Target::new(cell, cell, say!(lang, "{cell}, wins", "{cell}, 이기는 수")),
        false => Target::new(cell, cell, label(game, cell, lang)),
    };
    grid.latest = game.placed().last().copied();
    grid.targets = grid.cells().map(target).collect();

    let mut starred = None;
    if let Some(mirror) = pairing {
        draw_pairs(&mut grid, game, mirror);
        keys.push(Key::mark(
            Mark::new('a', Shape::Bare, PAIRED),
            say!(lang, "cells with the same letter are a pair", "글자가 같은 두 칸이 한 짝"),
        ));
        if let Some((cell, reply)) = mark_reply(&mut grid, game, mirror) {
            starred = Some((cell, reply.clone()));
            keys.push(Key::mark(
                reply,
                say!(lang, "the partner of the last move", "방금 놓인 말의 짝"),
            ));
        }
        // Those cells keep their letters.
        hints.retain(|(_, verdict)| *verdict != Verdict::Loses);
    }
    for &(cell, verdict) in &hints {
        let mark = draw::verdict(verdict);
        match starred.clone().filter(|(own, _)| *own == cell) {
            Some((_, star)) => grid.mark(cell, Mark { tag: mark.text.chars().next(), ..star }),
            None => grid.mark(cell, mark),
        }
    }
    keys.extend(draw::verdict_keys(&hints, lang));

    let mut scene = Scene::new(game::name(game, lang));
    scene.draw([grid]);
    scene.legend(keys);
    scene.to_figure()
}

fn label(game: &Game, cell: Cell, lang: Lang) -> String {
    match game.placed().iter().zip(1..).find(|(piece, _)| **piece == cell) {
        Some((_, turn)) => say!(lang, "{cell}, move {turn}", "{cell}, {turn}수째"),
        None if !game.board().is_open(cell) => say!(lang, "{cell}, a hole", "{cell}, 구멍"),
        None if !game.is_free(cell) => say!(lang, "{cell}, attacked", "{cell}, 공격받는 칸"),
        None => say!(lang, "{cell}, free", "{cell}, 빈칸"),
    }
}

/// Gives each pair of cells a letter, and joins the last two moves if they are a pair.
fn draw_pairs(grid: &mut Grid, game: &Game, mirror: Mirror) {
    let size = game.board().size();
    for target in &mut grid.targets {
        target.lights.push(mirror.image(target.cell, size).to_string());
    }
    let pairs = size.cells().map(|cell| (cell, mirror.image(cell, size)));
    for (number, (one, other)) in (0..).zip(pairs.filter(|(one, other)| one <= other)) {
        for cell in [one, other].into_iter().filter(|&cell| game.is_free(cell)) {
            grid.mark(cell, Mark::new(column_name(number), Shape::Bare, PAIRED));
        }
        if game.placed().ends_with(&[one, other]) || game.placed().ends_with(&[other, one]) {
            grid.links.push(Link { from: one, to: other, tone: PAIRED, label: None });
        }
    }
}

/// The last piece hides its letter, so its partner is marked, if that is still free.
fn mark_reply(grid: &mut Grid, game: &Game, mirror: Mirror) -> Option<(Cell, Mark)> {
    let last = *game.placed().last()?;
    let partner = mirror.image(last, game.board().size());
    if !game.is_free(partner) {
        return None;
    }
    let mark = Mark::new('★', Shape::Ring, PAIRED);
    grid.mark(partner, mark.clone());
    grid.lay(partner, Ground::Tinted(PAIRED));
    grid.links.push(Link { from: last, to: partner, tone: PAIRED, label: None });
    Some((partner, mark))
}
