//! Faults of evaluating a formula.

use super::Tell;
use crate::formula::Fault;
use crate::{Error, Lang};

impl Tell for Fault {
    fn tell(&self, lang: Lang) -> Error {
        match self {
            Self::Arity(names) => invalid!(
                lang,
                "the formula takes {}; give a number for each",
                "이 식의 변수는 {}입니다. 변수마다 수를 하나씩 적어 주세요",
                names.join(",")
            ),
            Self::OutOfRange { name, range, value } => invalid!(
                lang,
                "the formula covers {name} from {} to {}, and not {value}",
                "이 식에서 {name}의 범위는 {}부터 {}까지인데, 주어진 값은 {value}입니다",
                range.start(),
                range.end()
            ),
            Self::OutsideDomain(conditions) => invalid!(
                lang,
                "the values given, and so the formula, cover only {conditions}",
                "주어진 값과 식이 다루는 범위는 {conditions}뿐입니다"
            ),
            Self::LongList { listed } => too_large!(
                lang,
                "together these values have more than the limit of 8e7 digits; ask for at most {listed}, or use a modulus",
                "값들의 자릿수를 모두 더하면 한도인 8e7자리를 넘습니다. {listed}개 이하로 줄이거나 나머지만 구해 보세요"
            ),
            Self::Undefined => invalid!(
                lang,
                "the formula gives no whole number there, so the guess is wrong",
                "그곳에서는 식의 값이 정수가 아니므로 이 추측은 틀렸습니다"
            ),
            Self::TooFar => too_large!(
                lang,
                "that value would take too long to reach; use a smaller index, or a modulus if the recurrence has constant coefficients",
                "그 값까지 구하려면 너무 오래 걸립니다. 번호를 줄이거나, 계수가 상수인 점화식이라면 나머지만 구해 보세요"
            ),
            Self::Math(fault) => fault.tell(lang),
            Self::UnknownLanguage => invalid!(
                lang,
                "the languages are python and cpp",
                "언어는 python과 cpp 중 하나입니다"
            ),
        }
    }
}
