//! Faults of cells, pieces and boards.

use super::Tell;
use crate::board::{Fault, NAMED};
use crate::input::quote;
use crate::{Error, Lang};

impl Tell for Fault {
    fn tell(&self, lang: Lang) -> Error {
        match self {
            Self::NotCell(text) => invalid!(
                lang,
                "{} is not a cell; name one as in chess, such as c3",
                "칸 이름이 아닙니다: {}. 체스에서처럼 c3 같은 꼴로 적어 주세요",
                quote(text)
            ),
            Self::NotPiece(text) => {
                let names = NAMED.map(|(name, _)| name).join(", ");
                invalid!(
                    lang,
                    "{} is not a piece; use {names}, a leaper A,B, a rider A,Br, or several joined by +",
                    "모르는 말입니다: {}. {names} 중에서 고르거나, 한 번 뛰는 말은 A,B, 계속 나아가는 말은 A,Br처럼 적어 주세요. \
                     여러 개를 +로 이어도 됩니다",
                    quote(text)
                )
            }
            Self::Offset(fault) => fault.tell(lang),
            Self::ZeroLeap => invalid!(
                lang,
                "the leap 0,0 goes nowhere; make an offset at least 1",
                "이동 0,0은 제자리입니다. 한쪽은 1 이상이어야 합니다"
            ),
            Self::LongLeap { most } => too_large!(
                lang,
                "a leap is limited to {most} cells each way",
                "한 번에 가로세로 각각 {most}칸까지 뛸 수 있습니다"
            ),
            Self::ManyLeaps { most } => too_large!(
                lang,
                "a piece is limited to {most} leaps",
                "한 말의 이동은 {most}가지까지입니다"
            ),
            Self::ZeroSide => invalid!(
                lang,
                "a board needs at least one row and one column",
                "판에는 행과 열이 하나 이상 있어야 합니다"
            ),
            Self::LongSide => too_large!(
                lang,
                "a side of the board is past the limit of 10^18",
                "판의 한 변이 한도인 10^18을 넘습니다"
            ),
            Self::NoRows => invalid!(
                lang,
                "the board is empty; give a line of . and # for each row",
                "판이 비어 있습니다. 행마다 .과 #으로 한 줄씩 적어 주세요"
            ),
            Self::Symbol { line, column, symbol } => invalid!(
                lang,
                "line {line}, column {column}: {} is neither . (open) nor # (closed)",
                "{line}번 줄 {column}번 글자({}): 빈칸은 .으로, 막힌 칸은 #으로 적어 주세요",
                quote(&symbol.to_string())
            ),
            Self::UnevenSpaces { line } => invalid!(
                lang,
                "line {line}: the spaces are uneven; write # for a closed cell",
                "{line}번 줄: 띄어쓰기가 고르지 않습니다. 막힌 칸은 #으로 적어 주세요"
            ),
            Self::ManyCells { rows, cols, most } => too_large!(
                lang,
                "a drawn board is limited to {most} cells, and this one is {rows}×{cols}",
                "그려서 넣는 판은 {most}칸까지인데, 이 판은 {rows}×{cols}입니다"
            ),
        }
    }
}
