//! Faults of moves, trips and their searches.

use super::Tell;
use crate::input::quote;
use crate::path::{Fault, LARGEST_OFFSET, MOST_MOVES};
use crate::{Error, Lang};

impl Tell for Fault {
    fn tell(&self, lang: Lang) -> Error {
        match self {
            Self::NotMove(word) => invalid!(
                lang,
                "{} is not a move; write right,up, as in 2,-1",
                "이동이 아닙니다: {}. 2,-1처럼 '오른쪽,위' 순서로 적어 주세요",
                quote(word)
            ),
            Self::Offset { word, fault } => {
                fault.tell(lang).at(say!(lang, "move {}", "이동 {}", quote(word)))
            }
            Self::NotRight(step) => invalid!(
                lang,
                "the move {step} does not go right; its first number must be at least 1",
                "오른쪽으로 가지 않는 이동입니다: {step}. 첫 번째 수는 1 이상이어야 합니다"
            ),
            Self::Repeated(step) => invalid!(
                lang,
                "the move {step} is given twice",
                "같은 이동이 두 번 있습니다: {step}"
            ),
            Self::LongMove(step) => too_large!(
                lang,
                "the move {step} is past the limit of {LARGEST_OFFSET} cells each way",
                "너무 먼 이동입니다: {step}. 가로세로 각각 {LARGEST_OFFSET}칸까지 갈 수 있습니다"
            ),
            Self::NoMoves => invalid!(
                lang,
                "give at least one move, as in '1,2 2,-1'",
                "'1,2 2,-1'처럼 이동을 하나 이상 적어 주세요"
            ),
            Self::ManyMoves(count) => too_large!(
                lang,
                "{count} moves are past the limit of {MOST_MOVES}",
                "이동은 {MOST_MOVES}가지까지인데 {count}가지가 있습니다"
            ),
            Self::RuleFromZero => invalid!(
                lang,
                "the rule must start from at least 1 move",
                "규칙이 적용되기 시작하는 이동 횟수는 1 이상이어야 합니다"
            ),
            Self::Board(fault) => fault.tell(lang),
            Self::Stopped(stop) => stop.tell(lang),
            Self::ClosedStart => invalid!(
                lang,
                "the trip starts on a1, the bottom-left cell, which is closed",
                "여행은 왼쪽 아래 칸 a1에서 시작하는데, 그 칸이 막혀 있습니다"
            ),
            Self::ManyCells { moves, most } => too_large!(
                lang,
                "with {moves} moves a board with holes is limited to {most} cells; use a smaller one, or drop the rule",
                "이동이 {moves}가지이면 구멍 있는 판은 {most}칸까지 풀 수 있습니다. 판을 줄이거나 규칙을 없애 주세요"
            ),
            Self::TripTooLarge { bytes } => too_large!(
                lang,
                "finding the trip itself would take {} MB; ask for the bare answer, or use a smaller board",
                "경로까지 구하려면 메모리가 {} MB 필요합니다. 답만 구하거나 판을 줄여 주세요",
                bytes >> 20
            ),
            Self::NoRepeat { within } => too_large!(
                lang,
                "the search did not repeat within {within} columns; try a narrower board",
                "{within}열 안에서 탐색이 반복되지 않았습니다. 더 좁은 판으로 해 보세요"
            ),
            Self::NeverSettles => invalid!(
                lang,
                "the answer never stops depending on the height, as all the narrowest moves go up; give the height",
                "폭이 가장 좁은 이동이 모두 위로 가므로 답이 끝까지 높이에 따라 달라집니다. 높이를 정해 주세요"
            ),
            Self::ForeignMove(step) => invalid!(
                lang,
                "{step} is not one of the piece's moves",
                "이 말에 없는 이동입니다: {step}"
            ),
            Self::LeavesBoard { run } => {
                invalid!(lang, "run {run} leaves the board", "구간 {run}에서 판을 벗어납니다")
            }
            Self::LandsOnHole(cell) => invalid!(
                lang,
                "the trip lands on {cell}, which is closed",
                "여행이 막힌 칸 {cell}에 닿습니다"
            ),
            Self::Unused { moves, unused } => invalid!(
                lang,
                "a trip of {moves} moves must use the move {unused}",
                "{moves}번 움직이는 여행은 이동 {unused}도 써야 합니다"
            ),
        }
    }
}
