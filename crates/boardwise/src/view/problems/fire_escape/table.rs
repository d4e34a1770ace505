//! The table of distances, with one entry traced to the row above.

use crate::Lang;
use crate::board::{Cell, Size};
use crate::picture::{Grid, Ground, Key, Link, Look, Mark, Scene, Shape, Target, Tone};
use crate::problems::fire_escape::{MODULUS, distance, distances};

/// Up to this row the table is drawn whole, and no sum reaches the modulus.
pub const LAST_PLAIN_ROW: u64 = 8;
/// The rows that stand for the start of a longer table.
const FIRST_ROWS: usize = 5;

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

/// Row `last` and the one above it, for the distances up to 3.
fn last_rows(last: u64, lang: Lang) -> Grid {
    let mut grid = Grid::new(Look::Table, Cell::default(), Size { rows: 2, cols: 3 });
    grid.caption.push(say!(
        lang,
        "The last two rows, modulo {MODULUS}",
        "마지막 두 행 (mod {MODULUS})"
    ));
    grid.row_labels = vec!["i=n".into(), "i=n-1".into()];
    grid.col_labels = (1..=3).map(|k| format!("k={k}")).collect();
    for cell in grid.cells() {
        grid.mark(cell, Mark::bare(distance(last - cell.row, cell.col + 1)));
    }
    grid
}

/// Marks an entry of row `last`, which is the grid's bottom row, and those that feed it.
/// Returns their legend, and the sum written out.
fn trace(grid: &mut Grid, last: u64, lang: Lang) -> (Vec<Key>, String) {
    // Distance 2 is the first that can be fed from both sides.
    let apart = if last == 3 { 1 } else { 2 };
    let (row, above) = match last {
        ..=LAST_PLAIN_ROW => (last.to_string(), (last - 1).to_string()),
        _ => ("n".into(), "n-1".into()),
    };
    let feeds = [
        (
            apart,
            "2*",
            Tone::ORANGE,
            say!(
                lang,
                "twice: both go down, or both go right",
                "두 번 더함: 둘 다 아래로, 또는 둘 다 오른쪽으로"
            ),
        ),
        (
            apart - 1,
            "",
            Tone::BLUE,
            say!(
                lang,
                "once: only the right one goes right",
                "한 번 더함: 오른쪽 사람만 오른쪽으로"
            ),
        ),
        (
            apart + 1,
            "",
            Tone::GREEN,
            say!(lang, "once: only the left one goes right", "한 번 더함: 왼쪽 사람만 오른쪽으로"),
        ),
    ];
    let target = Cell { row: 0, col: apart - 1 };
    let (mut keys, mut terms) = (Vec::new(), Vec::new());
    for (from, times, tone, how) in feeds.into_iter().filter(|feed| (1..last - 1).contains(&feed.0))
    {
        let (cell, ways) = (Cell { row: 1, col: from - 1 }, distance(last - 1, from));
        grid.mark(cell, Mark::new(ways, Shape::Ring, tone));
        grid.links.push(Link { from: cell, to: target, tone, label: None });
        let name = Mark::new(format!("d[{above}][{from}]"), Shape::Bare, tone);
        keys.push(Key::mark(name, format!("{ways}, {how}")));
        terms.push(format!("{times}{ways}"));
    }
    let total = distance(last, apart);
    grid.mark(target, Mark::new(total, Shape::Square, Tone::Ink));
    let reduced = if last > LAST_PLAIN_ROW { format!(" (mod {MODULUS})") } else { String::new() };
    (keys, format!("d[{row}][{apart}] = {} = {total}{reduced}", terms.join(" + ")))
}

/// For at least two rows.
pub fn draw(scene: &mut Scene, rows: u64, lang: Lang) {
    scene.say(say!(
        lang,
        "What can happen next depends only on how far apart the two are. So let d[i][k] count the \
         ways to be k apart on row i. On row 2 either one may be on the right, so d[2][1] = 2.",
        "앞으로 어떻게 갈 수 있는지는 두 사람 사이의 거리만으로 정해집니다. 그래서 i행에서 거리가 k인 \
         경우의 수를 d[i][k]로 둡니다. 2행에서는 둘 중 누가 오른쪽에 서도 되므로 d[2][1] = 2입니다."
    ));
    let mut grids = match rows {
        ..=LAST_PLAIN_ROW => vec![distance_table(rows as usize, lang)],
        _ => vec![distance_table(FIRST_ROWS, lang), last_rows(rows, lang)],
    };
    let last_grid = grids.last_mut().expect("there is a table");
    let traced = (rows > 2).then(|| trace(last_grid, rows, lang));
    scene.draw(grids);
    let example = traced.map_or_else(String::new, |(keys, sum)| {
        scene.caption(say!(
            lang,
            "The marked entry of the last row comes from the row above:",
            "마지막 행에 표시한 값은 윗행의 다음 값들을 더한 것입니다."
        ));
        keys.into_iter().for_each(|key| scene.legend([key]));
        say!(lang, "So {sum}. ", "따라서 {sum}입니다. ")
    });
    scene.say(say!(
        lang,
        "{example}In general d[i][k] = 2*d[i-1][k] + d[i-1][k-1] + d[i-1][k+1], where d[i][0] = 0 as \
         they may not meet, and a blank is 0 too. Take each entry modulo {MODULUS}, and the answer is \
         the sum of row n, modulo {MODULUS} again.",
        "{example}일반적으로 d[i][k] = 2*d[i-1][k] + d[i-1][k-1] + d[i-1][k+1]입니다. 만나면 안 되므로 \
         d[i][0] = 0이고, 빈칸도 0입니다. 각 칸에는 {MODULUS}로 나눈 나머지를 적고, n행의 합을 다시 \
         {MODULUS}로 나눈 나머지가 답입니다."
    ));
}
