//! Why the sum of a row is a binomial.

use crate::Lang;
use crate::board::{Cell, Size};
use crate::picture::{Grid, Key, Link, Look, Mark, Scene, Shape, Tone};

/// The scores of a walk that touches 0 and ends above it.
const BAD_WALK: [i64; 9] = [0, 1, 2, 1, 0, 1, 2, 1, 2];
const FIRST_TOUCH: usize = 4;
const HIGHEST: i64 = 2;

fn draw_reflection(scene: &mut Scene, lang: Lang) {
    let size = Size { rows: 2 * HIGHEST as u64 + 1, cols: BAD_WALK.len() as u64 };
    let mut grid = Grid::new(Look::Plot, Cell::default(), size);
    grid.caption.push(say!(
        lang,
        "The score after each step, in an example with n = 5",
        "걸음별 점수 (n = 5인 예)"
    ));
    grid.row_labels = (-HIGHEST..=HIGHEST).map(|score| score.to_string()).collect();
    grid.col_labels = (0..BAD_WALK.len()).map(|step| step.to_string()).collect();

    let bad = Mark::new('o', Shape::Disc, Tone::BLUE);
    let reflected = Mark::new('x', Shape::Disc, Tone::ORANGE);
    for (mark, sign, first_step) in [(&reflected, -1, FIRST_TOUCH), (&bad, 1, 0)] {
        let cell =
            |step: usize| Cell { row: (HIGHEST + sign * BAD_WALK[step]) as u64, col: step as u64 };
        (first_step..BAD_WALK.len()).for_each(|step| grid.mark(cell(step), mark.clone()));
        let link =
            |step| Link { from: cell(step - 1), to: cell(step), tone: mark.tone, label: None };
        grid.links.extend((first_step + 1..BAD_WALK.len()).map(link));
    }
    scene.draw([grid]);
    scene.legend([
        Key::mark(bad, say!(lang, "a bad walk", "나쁜 경로")),
        Key::mark(
            reflected,
            say!(
                lang,
                "its reflection, from step {FIRST_TOUCH}",
                "{FIRST_TOUCH}걸음 뒤부터 뒤집은 경로"
            ),
        ),
    ]);
}

pub fn prove(scene: &mut Scene, lang: Lang) {
    scene.say(say!(
        lang,
        "That sum is C(2n-2, n-1). To see why, let A and B step in turn, and score +1 when A goes \
         right or B goes down, and -1 otherwise. After each row the score is twice how far A is to the \
         right of B, so a good walk has 2n-2 steps and never returns to 0. Take the walks that start \
         with +1. Call one bad if it touches 0 and still ends above it. Reflected from its first touch, \
         a bad walk ends below 0.",
        "이 합은 C(2n-2, n-1)과 같습니다. A와 B가 번갈아 한 걸음씩 간다고 보고, A가 오른쪽으로 가거나 \
         B가 아래로 가면 +1점, 그 밖에는 -1점을 줍시다. 한 행을 내려갈 때마다 점수는 (A의 열 - B의 열)의 두 배가 되므로, \
         2n-2걸음 동안 0으로 돌아오지 않는 경로가 좋은 경로입니다. +1로 시작하는 경로만 봅시다. 0에 닿고도 \
         양수로 끝나면 나쁜 경로입니다. 나쁜 경로를 처음 0에 닿은 곳부터 뒤집으면 음수로 끝납니다."
    ));
    draw_reflection(scene, lang);
    scene.say(say!(
        lang,
        "Each walk that ends below 0 arises once in this way, so good = (ends above 0) - (ends below \
         0). There are C(2n-3, j) walks in which j of the other 2n-3 steps are +1. They end above 0 for \
         j >= n-1, and below for j <= n-3. As C(2n-3, j) = C(2n-3, 2n-3-j), each j >= n cancels one \
         j <= n-3, and only C(2n-3, n-1) is left. The walks that start with -1 double it to C(2n-2, n-1).",
        "음수로 끝나는 경로는 모두 이렇게 꼭 한 번씩 나오므로, 좋은 경로의 수는 양수로 끝나는 경로의 수에서 \
         음수로 끝나는 경로의 수를 뺀 것입니다. 남은 2n-3걸음 중 j걸음이 +1인 경로는 C(2n-3, j)개이고, \
         j >= n-1이면 양수로, j <= n-3이면 음수로 끝납니다. C(2n-3, j) = C(2n-3, 2n-3-j)이므로 j >= n인 \
         항과 j <= n-3인 항은 하나씩 짝지어 사라지고 C(2n-3, n-1)만 남습니다. -1로 시작하는 경로도 그만큼 \
         있으므로 합은 그 두 배인 C(2n-2, n-1)입니다."
    ));
}
