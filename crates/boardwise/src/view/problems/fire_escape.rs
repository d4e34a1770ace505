//! 14945: the routes, the table of distances, and the closed form.

use crate::Lang;
use crate::board::{Cell, Size};
use crate::picture::{Grid, Ground, Key, Link, Look, Mark, Scene, Shape, Target, Tone};
use crate::problems::fire_escape::{MODULUS, Proof, TALLEST, distances};
use crate::view::counted;
use crate::view::json::{self, Text};
use crate::view::walk::draw;

fn draw_pairs(scene: &mut Scene, proof: &Proof, lang: Lang) {
    let Proof { rows, ref pairs, .. } = *proof;
    let shown = rows.min(TALLEST);
    let which = match rows {
        _ if proof.is_complete => {
            say!(lang, "Here is every pair of routes.", "가능한 경로 쌍은 다음이 전부입니다.")
        }
        _ if rows == shown => {
            say!(lang, "Here are some pairs of routes.", "경로 쌍을 몇 개 보겠습니다.")
        }
        _ => say!(
            lang,
            "Here are the top {shown} rows of some pairs of routes.",
            "경로 쌍 몇 개를 위쪽 {shown}행만 보겠습니다."
        ),
    };
    scene.say(say!(
        lang,
        "A and B each go down or down-right, and share only the top cell (*). {which}",
        "A와 B는 각자 아래나 오른쪽 아래로 가며, 맨 위 칸(*)에서만 함께 있을 수 있습니다. {which}"
    ));
    let triangle =
        |row: u64, column: i64| if column as u64 <= row { Ground::Open } else { Ground::Absent };
    scene.draw(pairs.iter().map(|pair| draw::routes(pair, 0..=shown as i64 - 1, triangle)));
}

/// Where `d[i][k]` stands in a table that ends with row `last`.
fn entry(last: usize, i: usize, k: usize) -> Cell {
    Cell { row: (last - i) as u64, col: k as u64 - 1 }
}

/// The table from row 2 to `last`. Each entry lights those that feed it.
pub fn distance_table(last: usize, lang: Lang) -> Grid {
    let d = distances(last);
    let mut grid =
        Grid::new(Look::Table, Cell::default(), Size { rows: last as u64 - 1, cols: last as u64 });
    grid.caption.push(say!(
        lang,
        "d[i][k]: ways to be k apart on row i",
        "d[i][k]: i행에서 거리가 k인 경우의 수"
    ));
    grid.row_labels = (2..=last).rev().map(|i| format!("i={i}")).collect();
    grid.col_labels =
        (1..last).map(|k| format!("k={k}")).chain([say!(lang, "sum", "합")]).collect();
    let name = |i: usize, k: usize| format!("d[{i}][{k}]");
    for (i, row) in d.iter().enumerate().skip(2) {
        for (k, ways) in row.iter().enumerate().take(i).skip(1) {
            let feeds = || (k - 1..=k + 1).filter(|from| (1..i - 1).contains(from));
            let term = |from| format!("{}{}", if from == k { "2 × " } else { "" }, d[i - 1][from]);
            let label = match feeds().map(term).collect::<Vec<_>>().join(" + ") {
                _ if i == 2 => say!(
                    lang,
                    "d[2][1] = 2: either one goes right",
                    "d[2][1] = 2: 둘 중 한 명이 오른쪽으로"
                ),
                sum => format!("{} = {sum} = {ways}", name(i, k)),
            };
            let lights = feeds().map(|from| name(i - 1, from)).collect();
            grid.targets
                .push(Target { lights, ..Target::new(entry(last, i, k), name(i, k), label) });
            grid.mark(entry(last, i, k), Mark::bare(ways));
        }
        (i..last).for_each(|k| grid.lay(entry(last, i, k), Ground::Absent));
        grid.mark(entry(last, i, last), Mark::bare(row.iter().sum::<u64>()));
    }
    grid
}

/// The table, with the entry for distance 2 on its last row traced to the row above.
fn draw_table(scene: &mut Scene, rows: u64, lang: Lang) -> Vec<Vec<u64>> {
    // Row 5 has the first entry that all four moves add to.
    let last = rows.clamp(5, TALLEST) as usize;
    let (d, mut grid) = (distances(last), distance_table(last, lang));
    let cell = |i, k| entry(last, i, k);
    let source = |k: usize| {
        Mark::new(d[last - 1][k], Shape::Ring, [Tone::BLUE, Tone::ORANGE, Tone::GREEN][k - 1])
    };
    let target = Mark::new(d[last][2], Shape::Square, Tone::Ink);
    (1..=3).for_each(|k| grid.mark(cell(last - 1, k), source(k)));
    grid.mark(cell(last, 2), target.clone());
    let feed =
        |k| Link { from: cell(last - 1, k), to: cell(last, 2), tone: source(k).tone, label: None };
    grid.links.extend((1..=3).map(feed));
    scene.draw([grid]);
    scene.legend([
        Key::mark(source(2), say!(lang, "both go down: k stays 2", "둘 다 아래로: 거리 2 그대로")),
        Key::mark(
            source(2),
            say!(lang, "both go right: k stays 2", "둘 다 오른쪽으로: 거리 2 그대로"),
        ),
        Key::mark(
            source(1),
            say!(
                lang,
                "only the right one goes right: 1 to 2",
                "오른쪽 사람만 오른쪽으로: 1에서 2"
            ),
        ),
        Key::mark(
            source(3),
            say!(lang, "only the left one does: 3 to 2", "왼쪽 사람만 오른쪽으로: 3에서 2"),
        ),
    ]);
    let (wider, same, closer, total) =
        (d[last - 1][1], d[last - 1][2], d[last - 1][3], target.text);
    scene.say(say!(
        lang,
        "Only the distance k matters for what comes next, and those four moves give \
         {same} + {same} + {wider} + {closer} = {total}. In general d[i][k] = 2*d[i-1][k] + \
         d[i-1][k-1] + d[i-1][k+1], with d[2][1] = 2, and d[i][0] = 0 as they may not meet.",
        "앞으로의 경우의 수는 거리 k만으로 정해지고, 위의 네 가지 이동을 더하면 {same} + {same} + \
         {wider} + {closer} = {total}입니다. 일반적으로 d[i][k] = 2*d[i-1][k] + d[i-1][k-1] + \
         d[i-1][k+1]이고, d[2][1] = 2이며, 만나면 안 되므로 d[i][0] = 0입니다."
    ));
    (2..=last).map(|i| d[i][1..i].to_vec()).collect()
}

fn closed_form(rows: u64, answer: u64, lang: Lang) -> String {
    let (top, bottom) = (2 * rows - 2, rows - 1);
    // C(16, 8), for n = 9, is the first to pass the modulus.
    let reduced = if rows < 9 { String::new() } else { format!(" (mod {MODULUS})") };
    say!(
        lang,
        "The sum is C(2n-2, n-1). Let the two step in turn: the distance goes up or down by 1/2 \
         at each of 2n-2 steps and must never return to 0. Say the first step is up. Reflecting \
         the rest of a walk after it touches 0 pairs the bad walks that end above 0 with all that \
         end below. Above minus below leaves C(2n-3, n-1), and a first step down doubles it. \
         Here C({top}, {bottom}) = {answer}{reduced}. (Proved.)",
        "합은 C(2n-2, n-1)입니다. 두 사람이 번갈아 움직인다고 보면 거리는 2n-2번에 걸쳐 1/2씩 \
         늘거나 줄고, 0으로 돌아오면 안 됩니다. 처음에 늘었다고 합시다. 0에 닿은 뒤의 경로를 \
         뒤집으면, 0에 닿고도 양수로 끝나는 경로는 음수로 끝나는 경로와 일대일로 대응합니다. \
         양수로 끝나는 경로의 수에서 음수로 끝나는 경로의 수를 빼면 C(2n-3, n-1)이 남고, 처음에 \
         줄어든 경우까지 세면 그 두 배입니다. 여기서는 C({top}, {bottom}) = {answer}{reduced}입니다. \
         (증명 끝)"
    )
}

pub(super) fn explain(proof: &Proof, lang: Lang) -> (Scene, json::Witness) {
    let Proof { rows, ways: answer, .. } = *proof;
    let in_words = counted(answer, "way");
    let mut scene = Scene::new(match rows {
        ..9 => say!(
            lang,
            "The fire escape, n = {rows}: {in_words}",
            "불장난, n = {rows}: {answer}가지"
        ),
        _ => say!(
            lang,
            "The fire escape, n = {rows}: {in_words}, modulo {MODULUS}",
            "불장난, n = {rows}: 경우의 수를 {MODULUS}로 나눈 나머지는 {answer}"
        ),
    });
    draw_pairs(&mut scene, proof, lang);
    let table = draw_table(&mut scene, rows, lang);
    scene.say(match rows {
        1 => say!(
            lang,
            "With one row nobody moves, which is one way. The judge never asks n = 1. (Proved.)",
            "행이 하나뿐이면 아무도 움직이지 않으므로 한 가지입니다. 채점 데이터에 n = 1은 없습니다. (증명 끝)"
        ),
        _ => closed_form(rows, answer, lang),
    });
    let witness = json::Witness::FireEscape {
        modulus: Text(MODULUS),
        formula: format!("C({}, {})", 2 * rows - 2, rows - 1),
        routes: proof.pairs.clone(),
        routes_complete: proof.is_complete,
        distances: table,
    };
    (scene, witness)
}
