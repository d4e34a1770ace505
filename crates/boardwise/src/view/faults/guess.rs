//! Faults of reading values, and of guessing from them.

use super::Tell;
use crate::guess::{Fault, Flaw, ReadFault};
use crate::input::quote;
use crate::view::guess::spaced;
use crate::{Error, Lang};

impl Tell for Fault {
    fn tell(&self, lang: Lang) -> Error {
        match self {
            Self::Stopped(stop) => stop.tell(lang),
            Self::Modulus(fault) => fault.tell(lang),
            Self::ModulusForWords => invalid!(
                lang,
                "words have no remainder; leave out the modulus",
                "단어는 나눌 수 없습니다. 나누는 수를 비워 주세요"
            ),
            Self::Value(fault) => fault.tell(lang),
            Self::ManyNext { most } => too_large!(
                lang,
                "at most {most} further values are listed; ask for one index instead",
                "다음 값은 {most}개까지 나열합니다. 번호 하나를 골라 구해 보세요"
            ),
            Self::NoAnswers => invalid!(
                lang,
                "the brute force answered none of the first inputs",
                "완전 탐색 프로그램이 처음 입력들에 하나도 답하지 못했습니다"
            ),
            Self::Unreadable(at, flaw) => {
                let at = spaced(at);
                flaw.tell(lang).at(say!(lang, "the answer to {at}", "입력 {at}의 답"))
            }
            Self::CountsTests => invalid!(
                lang,
                "the brute force prints as many lines as its first number, so it seems to read a count of test cases",
                "완전 탐색 프로그램이 첫 수만큼의 줄을 출력합니다. 첫 수를 테스트 케이스의 개수로 읽는 것 같습니다"
            ),
            Self::NextOfTable => invalid!(
                lang,
                "a table has no next value; ask for one cell",
                "표에는 다음 값이 없습니다. 칸 하나를 골라 구해 보세요"
            ),
        }
    }
}

impl Tell for ReadFault {
    fn tell(&self, lang: Lang) -> Error {
        match self {
            Self::Line(line, flaw) => flaw.tell(lang).at(say!(lang, "line {line}", "{line}번 줄")),
            Self::NoValues => invalid!(
                lang,
                "there are no values; give a list such as 1, 2, 6, 20, or a table",
                "값이 없습니다. 1, 2, 6, 20 같은 목록이나 표를 넣어 주세요"
            ),
            Self::ManyValues { most } => too_large!(
                lang,
                "guess takes at most {most} values; give fewer",
                "값은 {most}개까지 읽습니다. 개수를 줄여 주세요"
            ),
            Self::TwoEntries([one, other]) => invalid!(
                lang,
                "this holds two entries of the OEIS, {} and {}; give one at a time",
                "OEIS 항목이 둘 들어 있습니다: {}, {}. 하나씩 넣어 주세요",
                quote(one),
                quote(other)
            ),
            Self::UnknownLayout => invalid!(
                lang,
                "the layouts are list, table and triangle",
                "읽는 방법은 list, table, triangle 중 하나입니다"
            ),
            Self::NeedlessOffset => invalid!(
                lang,
                "these values come with their own indices; leave out the offset",
                "값마다 번호가 이미 있습니다. 첫 번호는 비워 주세요"
            ),
            Self::ListOrTable { rows, width } => invalid!(
                lang,
                "these {rows} rows of {width} could be one list or a table; put a list on one line, or give a table a header such as n,value or n\\m,1,2,3",
                "{width}개씩 {rows}줄이어서 목록인지 표인지 알 수 없습니다. 목록은 한 줄에 적고, 표에는 n,value나 n\\m,1,2,3 같은 머리글을 붙여 주세요"
            ),
        }
    }
}

impl Tell for Flaw {
    fn tell(&self, lang: Lang) -> Error {
        match self {
            Self::Index(fault) => fault.tell(lang).at(say!(lang, "an index", "번호")),
            Self::NotWhole(text) => invalid!(
                lang,
                "{} is not a whole number, and only whole numbers are read",
                "정수가 아닙니다: {}. 값은 정수만 읽습니다",
                quote(text)
            ),
            Self::WordAmongNumbers(word) => invalid!(
                lang,
                "{} is not a whole number; remove it, and give the index of the first value",
                "정수가 아닙니다: {}. 이를 지우고 첫 값의 번호를 지정해 주세요",
                quote(word)
            ),
            Self::ManyDigits { most } => too_large!(
                lang,
                "a value is limited to {most} digits",
                "값은 {most}자리까지 읽습니다"
            ),
            Self::Rounded(text) => invalid!(
                lang,
                "{} has been rounded, as spreadsheets do; export the column as text, with every digit",
                "스프레드시트에서 반올림된 값으로 보입니다: {}. 모든 자릿수가 남도록 그 열을 텍스트로 내보내 주세요",
                quote(text)
            ),
            Self::DigitGroup(text) => invalid!(
                lang,
                "{} looks like part of a number with thousands separators; remove them",
                "천 단위로 끊어 쓴 수의 일부로 보입니다: {}. 구분 기호를 지워 주세요",
                quote(text)
            ),
            Self::Thousands(text) => invalid!(
                lang,
                "{} could be one number or several; remove the thousands separators",
                "수 하나인지 여럿인지 알 수 없습니다: {}. 천 단위 쉼표를 지워 주세요",
                quote(text)
            ),
            Self::SecondValue(at) => {
                let at = at.iter().map(i64::to_string).collect::<Vec<_>>().join(",");
                invalid!(
                    lang,
                    "the index {at} already has another value",
                    "번호 {at}에는 이미 다른 값이 있습니다"
                )
            }
            Self::SwappedCorner => invalid!(
                lang,
                "n goes down the side and m across the top; write the corner as n\\m",
                "세로가 n, 가로가 m입니다. 왼쪽 위 칸을 n\\m으로 적어 주세요"
            ),
            Self::HiddenEmptyCells => invalid!(
                lang,
                "spaces do not show which cells are empty; part the cells by commas",
                "띄어쓰기만으로는 어느 칸이 비었는지 알 수 없습니다. 칸을 쉼표로 나눠 주세요"
            ),
            Self::MoreThanHeadings => invalid!(
                lang,
                "there are more values than column headings",
                "머리글의 열보다 값이 많습니다"
            ),
            Self::MoreThanColumns => invalid!(
                lang,
                "there are more values than columns; remove any thousands separators",
                "열보다 값이 많습니다. 천 단위 쉼표가 있다면 지워 주세요"
            ),
            Self::Heading { column, text } if text.is_empty() => invalid!(
                lang,
                "the heading of column {column} is empty; give its index",
                "{column}열의 머리글이 비어 있습니다. 번호를 적어 주세요"
            ),
            Self::Heading { column, text } => invalid!(
                lang,
                "the heading of column {column}, {}, is not a whole number",
                "{column}열의 머리글이 정수가 아닙니다: {}",
                quote(text)
            ),
            Self::Hidden => invalid!(
                lang,
                "a spreadsheet shows ### for a number that is too wide; widen the column, and copy it again",
                "스프레드시트는 열보다 긴 수를 ###으로 보여 줍니다. 열을 넓힌 뒤 다시 복사해 주세요"
            ),
            Self::IndexCount => invalid!(
                lang,
                "this line does not have as many indices as the first",
                "이 줄의 번호 개수가 첫 줄과 다릅니다"
            ),
            Self::ManyIndices => invalid!(
                lang,
                "this has too many indices or brackets; write up to three indices as rows under the header n,m,k,value",
                "번호나 괄호가 너무 많습니다. 번호는 세 개까지이며, n,m,k,value 머리글 아래에 한 줄씩 적어 주세요"
            ),
            Self::NotTriangle => invalid!(
                lang,
                "in a triangle each row has one value more than the last",
                "삼각형에서는 행마다 값이 하나씩 늘어야 합니다"
            ),
        }
    }
}
