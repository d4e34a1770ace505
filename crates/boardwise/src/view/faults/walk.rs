//! Faults of walkers and their counts.

use super::Tell;
use crate::walk::{Fault, Method};
use crate::{Error, Lang};

impl Tell for Fault {
    fn tell(&self, lang: Lang) -> Error {
        match self {
            Self::Rows(fault) => fault.tell(lang),
            Self::FarColumn => {
                too_large!(lang, "columns go up to 10^18", "열 번호는 10^18까지입니다")
            }
            Self::NoStartOrStep => invalid!(
                lang,
                "give at least one start and one step",
                "출발 열과 걸음을 하나 이상씩 적어 주세요"
            ),
            Self::RepeatedStep(step) => invalid!(
                lang,
                "the step {step} is given twice",
                "같은 걸음이 두 번 있습니다: {step}"
            ),
            Self::PastLimits { walkers, steps, step } => too_large!(
                lang,
                "the limits are {walkers} walkers, and {steps} steps of at most {step} columns",
                "사람은 {walkers}명까지, 걸음은 {steps}가지까지, 한 걸음은 {step}칸까지입니다"
            ),
            Self::ClosedStart(start) => invalid!(
                lang,
                "the start {start} is not an open cell of the top row; columns count from 0",
                "맨 윗줄의 {start}열은 빈칸이 아니어서 출발할 수 없습니다. 열은 0부터 셉니다"
            ),
            Self::RepeatedEnd(end) => invalid!(
                lang,
                "the end {end} is given twice, and walkers cannot share a cell",
                "{end}열에 두 명이 도착할 수는 없습니다"
            ),
            Self::EndCount { starts, ends } => invalid!(
                lang,
                "give as many ends as starts: {starts}, and not {ends}",
                "도착 열은 출발 열과 같이 {starts}개여야 하는데 {ends}개입니다"
            ),
            Self::TooWide => too_large!(
                lang,
                "too many rows for steps this far apart",
                "걸음이 이만큼 넓으면 행을 줄여야 합니다"
            ),
            Self::RowsOfBoard => invalid!(
                lang,
                "a board has a fixed number of rows",
                "판을 주면 행의 수는 그 판으로 정해집니다"
            ),
            Self::UnknownMethod => invalid!(
                lang,
                "the methods are {}",
                "방법은 {} 중 하나입니다",
                Method::ALL.map(Method::name).join(", ")
            ),
            Self::Unfit(method) => invalid!(
                lang,
                "the method {} needs {}; leave the choice open",
                "{} 방법은 {}에만 쓸 수 있습니다. 방법을 지정하지 마세요",
                method.name(),
                conditions(*method, lang)
            ),
            Self::Math(fault) => fault.tell(lang),
        }
    }
}

fn conditions(method: Method, lang: Lang) -> String {
    match method {
        Method::ClosedForm => say!(
            lang,
            "no board, and one walker, or two with two steps that start together or side by side",
            "판이 없고, 한 명뿐이거나 걸음이 두 가지인 두 명이 같은 칸이나 이웃한 칸에서 출발하는 경우"
        ),
        Method::Product => say!(
            lang,
            "no board, free ends, two steps, and starts side by side",
            "판이 없고, 도착 칸이 자유롭고, 걸음이 두 가지이며 나란히 출발하는 경우"
        ),
        Method::Determinant => say!(
            lang,
            "fixed ends, and walkers that cannot pass without meeting, as with two steps",
            "도착 칸이 정해져 있고, 걸음이 두 가지일 때처럼 만나지 않고는 서로 지나칠 수 없는 경우"
        ),
        Method::Pfaffian => say!(
            lang,
            "free ends, and walkers that cannot pass without meeting, as with two steps",
            "도착 칸이 자유롭고, 걸음이 두 가지일 때처럼 만나지 않고는 서로 지나칠 수 없는 경우"
        ),
        Method::Search => unreachable!("the search applies to all walkers"),
    }
}
