//! 16884: the mirror strategy, and why it wins.

use crate::Lang;
use crate::board::Cell;
use crate::picture::Scene;
use crate::problems::knight_game::Proof;
use crate::view::game::{draw, winner};
use crate::view::json::{self, Text};

pub fn rules(lang: Lang) -> String {
    say!(
        lang,
        "On a board of N by N cells, koosaga and then cubelover take turns putting a knight on an \
         empty cell that no knight attacks. Whoever cannot move loses, and the answer is the name of \
         the one who wins with perfect play.",
        "N×N 판에서 koosaga와 cubelover가 이 순서로 번갈아, 어느 나이트에게도 공격받지 않는 빈칸에 \
         나이트를 놓습니다. 더 놓을 수 없는 사람이 지며, 둘 다 최선을 다할 때 이기는 사람의 이름이 답입니다."
    )
}

fn strategy(centre: Option<Cell>, lang: Lang) -> String {
    match centre {
        Some(centre) => say!(
            lang,
            "N is odd. The first player takes the centre, {centre}, and from then on answers \
             each move with its mirror image through the centre.",
            "N이 홀수입니다. 선공은 한가운데 칸({centre})에 먼저 놓고, 그다음부터는 상대가 놓은 \
             칸과 점대칭인 칸(판을 반 바퀴 돌렸을 때 겹치는 칸)에 놓습니다."
        ),
        None => say!(
            lang,
            "N is even. Whatever the first move is, the second player answers it, and every \
             later one, with its mirror image through the centre.",
            "N이 짝수입니다. 선공이 첫 수를 어디에 두든, 후공은 매번 상대가 놓은 칸과 \
             점대칭인 칸(판을 반 바퀴 돌렸을 때 겹치는 칸)에 놓습니다."
        ),
    }
}

fn why_it_wins(centre: Option<Cell>, lang: Lang) -> [String; 2] {
    let (no_fixed_cell, both) = match centre {
        Some(_) => (
            say!(
                lang,
                "only the centre is its own image, and it is taken",
                "자기 자신과 점대칭인 칸은 한가운데뿐인데 이미 차 있으므로"
            ),
            say!(lang, "even", "짝수"),
        ),
        None => (
            say!(
                lang,
                "no cell of an even board is its own image",
                "N이 짝수이면 자기 자신과 점대칭인 칸이 없으므로"
            ),
            say!(lang, "odd", "홀수"),
        ),
    };
    let free = say!(
        lang,
        "Why the image is always free. Before each of the opponent's moves the board is symmetric, \
         so if a cell is empty and unattacked, so is its image. Only the new knight could spoil \
         that. It does not stand on the image: {no_fixed_cell}. Nor does it attack the image: \
         (r, c) and (N+1-r, N+1-c) are N+1-2r rows and N+1-2c columns apart, both {both}, while \
         a knight's move is one odd and one even.",
        "점대칭인 칸에는 왜 항상 놓을 수 있을까요? 상대가 두기 직전의 판은 언제나 점대칭이므로, 놓을 \
         수 있는 칸이라면 그 점대칭인 칸에도 놓을 수 있습니다. 이를 방해할 수 있는 것은 방금 놓인 \
         나이트뿐입니다. {no_fixed_cell} 그 나이트가 점대칭인 칸을 차지하지는 않습니다. 공격하지도 \
         못합니다. 두 칸 (r, c), (N+1-r, N+1-c)의 행 차이 N+1-2r과 열 차이 N+1-2c는 둘 다 \
         {both}인데, 나이트의 이동은 하나가 홀수이고 하나가 짝수이기 때문입니다."
    );
    let ends = say!(
        lang,
        "So the mirroring player always has a reply, which restores the symmetry. The cells run \
         out, and the other player is the one left without a move: the answer is koosaga for odd \
         N, and cubelover for even N. (Proved.)",
        "따라서 따라 두는 쪽은 언제나 둘 곳이 있고, 두고 나면 판은 다시 점대칭이 됩니다. 칸의 수는 \
         유한하므로 결국 상대가 먼저 막힙니다. 그러므로 답은 N이 홀수이면 koosaga, 짝수이면 \
         cubelover입니다. (증명 끝)"
    );
    [free, ends]
}

pub fn explain(proof: &Proof, lang: Lang) -> (Scene, json::Witness) {
    let Proof { side, centre, ref played } = *proof;
    let mut scene = Scene::new(match centre {
        Some(_) => say!(
            lang,
            "The knight game, N = {side}: the first player (koosaga) wins",
            "나이트 게임, N = {side}: 선공(koosaga) 승리"
        ),
        None => say!(
            lang,
            "The knight game, N = {side}: the second player (cubelover) wins",
            "나이트 게임, N = {side}: 후공(cubelover) 승리"
        ),
    });
    scene.say(rules(lang));
    scene.say(strategy(centre, lang));
    draw::mirrored_game(&mut scene, played, lang);
    why_it_wins(centre, lang).into_iter().for_each(|paragraph| scene.say(paragraph));

    let witness = json::Witness::KnightGame {
        winner: winner(centre.is_some()),
        first_move: centre.map(Text),
        game: json::texts(played.moves()),
    };
    (scene, witness)
}
