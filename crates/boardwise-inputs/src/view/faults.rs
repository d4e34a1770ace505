//! Each fault, with its place and the way out.

use std::fmt;

use boardwise::input::quote;
use boardwise::view::Tell;
use boardwise::{Error, Lang};

use super::passage::{cited, underlined};
use crate::fault::{Fault, FormatFlaw, Lack, Limit, Misfit};
use crate::shape::{Flaw, MOST_VALUES};
use crate::text::{Passage, Sentence};

const EXAMPLE: &str = "\n    N\n    A_1 ... A_N\n    1 <= N <= 100\n    1 <= A_i <= 10^9";

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tell(Lang::English).fmt(out)
    }
}

impl std::error::Error for Fault {}

fn at_line(line: usize, cause: &str, lang: Lang) -> String {
    say!(lang, "line {line}: {cause}", "{line}번 줄: {cause}")
}

fn above(cause: &str, passage: &Passage, lang: Lang) -> String {
    format!("{cause}\n{}", underlined(passage, lang).trim_end())
}

impl Tell for Fault {
    fn tell(&self, lang: Lang) -> Error {
        Error::Invalid(match self {
            Self::Past(limit) => return Error::TooLarge(past(limit, lang)),
            Self::Interactive(sentence) => {
                let sentence = cited(sentence, lang);
                let sentence = sentence.trim_end();
                say!(
                    lang,
                    "this problem is interactive, and only programs that read a fixed input can be judged:\n{sentence}",
                    "인터랙티브 문제는 채점할 수 없습니다. 정해진 입력을 읽는 문제만 지원합니다.\n{sentence}"
                )
            }
            Self::NoFormat => {
                say!(
                    lang,
                    "no input format was found; write one line for each line of the input, and then the constraints:",
                    "입력 형식을 찾지 못했습니다. 입력의 각 줄을 한 줄씩 적고, 그 아래에 제약 조건을 적어 주세요."
                ) + EXAMPLE
            }
            Self::NoLayout(sentence) => {
                let sentence = cited(sentence, lang);
                say!(
                    lang,
                    "no way to read the input from here on fits the samples:\n{sentence}Write one line for each line of the input, and then the constraints:",
                    "이 문장부터는 예제에 맞는 입력 형식을 찾지 못했습니다.\n{sentence}입력의 각 줄을 한 줄씩 적고, 그 아래에 제약 조건을 적어 주세요."
                ) + EXAMPLE
            }
            Self::NotNames(passage) => {
                let cause = say!(
                    lang,
                    "this is not a row of names, such as 'N K' or 'A_1 ... A_N'; for M rows, write 'a_1 b_1', '...' and 'a_M b_M' on three lines:",
                    "'N K'나 'A_1 ... A_N'처럼 이름만 나열한 줄이 아닙니다. M줄이 이어진다면 'a_1 b_1', '...', 'a_M b_M'을 세 줄로 적어 주세요."
                );
                above(&cause, passage, lang)
            }
            Self::OpenDots(passage) => {
                let cause = say!(
                    lang,
                    "these dots need an element on each side, with indices that go up by one, as in 'A_1 ... A_N':",
                    "점의 양쪽에는 'A_1 ... A_N'처럼 첨자가 1씩 커지는 원소가 있어야 합니다."
                );
                above(&cause, passage, lang)
            }
            Self::Format(line, flaw) => at_line(*line, &format_flaw(flaw, lang), lang),
            Self::SameType => say!(
                lang,
                "each format of a query must start with a type of its own, as '1 x' and '2 l r' do",
                "쿼리 형식은 '1 x', '2 l r'처럼 서로 다른 종류 번호로 시작해야 합니다"
            ),
            Self::Lacks { line, name, lack, unread } => {
                at_line(*line, &lacking(name, *lack, unread.as_deref(), lang), lang)
            }
            Self::Unmet(sentence) => {
                let what = named(sentence.as_ref(), lang);
                let cause = say!(
                    lang,
                    "no input was found that meets {what} together with the other constraints; check that each lower bound is below its upper bound, as in '1 <= K <= N <= 100'",
                    "{what} 조건과 나머지 제약 조건을 함께 만족하는 입력을 찾지 못했습니다. '1 <= K <= N <= 100'처럼 하한이 상한보다 크지 않은지 확인해 주세요"
                );
                sentence.as_ref().map_or(cause.clone(), |own| at_line(own.line, &cause, lang))
            }
            Self::NoCases(sentence) => {
                let cause = say!(
                    lang,
                    "this speaks of test cases, and the format has none; write 'Each case:' on a line between their count and the format of one",
                    "테스트 케이스를 말하고 있는데 입력 형식에는 없습니다. 케이스의 개수와 한 케이스의 형식 사이에 'Each case:' 줄을 넣어 주세요"
                );
                at_line(sentence.line, &cause, lang)
            }
            Self::Sample(line, cause) => {
                misfit(&say!(lang, "the sample at line {line}", "{line}번 줄의 예제"), cause, lang)
            }
            Self::NoRange => say!(
                lang,
                "give a range, such as 1..10, for each number of the input",
                "입력의 수마다 1..10 같은 범위를 하나씩 지정해 주세요"
            ),
        })
    }
}

fn past(limit: &Limit, lang: Lang) -> String {
    match limit {
        Limit::Kibibytes(most) => say!(
            lang,
            "a description is limited to {most} KiB",
            "입력 설명은 {most} KiB까지 읽을 수 있습니다"
        ),
        Limit::Sentences(most) => say!(
            lang,
            "a description is limited to {most} constraints",
            "제약 조건은 {most}개까지 읽을 수 있습니다"
        ),
        Limit::Comparisons(most) => say!(
            lang,
            "a description is limited to {most} comparisons",
            "비교식은 {most}개까지 읽을 수 있습니다"
        ),
        Limit::Format { lines, bytes } => say!(
            lang,
            "a format is limited to {lines} lines of {bytes} bytes; write lists as 'A_1 ... A_N'",
            "입력 형식은 {lines}줄, 한 줄에 {bytes}바이트까지입니다. 수열은 'A_1 ... A_N'처럼 적어 주세요"
        ),
        Limit::Names(most) => say!(
            lang,
            "a format is limited to {most} names",
            "입력 형식에 쓸 수 있는 이름은 {most}개까지입니다"
        ),
        Limit::Depth { line, levels } => {
            let cause = say!(
                lang,
                "lists are limited to {levels} levels, one within another",
                "목록은 {levels}겹까지만 중첩할 수 있습니다"
            );
            at_line(*line, &cause, lang)
        }
        Limit::Bound(Sentence { line, text }) => {
            let text = quote(text);
            let cause = say!(
                lang,
                "{text} is past the limit of 10^36 for a number; a longer one must run from 0 or 1 up to a power of ten, as in '1 <= N <= 10^100'",
                "{text}: 수의 한도인 10^36을 넘습니다. 더 긴 수는 '1 <= N <= 10^100'처럼 0이나 1부터 10의 거듭제곱까지로 적어 주세요"
            );
            at_line(*line, &cause, lang)
        }
        Limit::SmallestInput(most) => say!(
            lang,
            "even the smallest input is too large; it is limited to {most} numbers and letters",
            "가장 작은 입력도 너무 큽니다. 수와 문자를 합쳐 {most}개까지입니다"
        ),
        Limit::Ranges(most) => say!(
            lang,
            "ranges are limited to {most} numbers, up to 10^18; use --input for more",
            "범위는 {most}개까지, 수는 10^18까지입니다. 그 이상은 --input을 쓰세요"
        ),
    }
}

fn format_flaw(flaw: &FormatFlaw, lang: Lang) -> String {
    match flaw {
        FormatFlaw::OpenRows => {
            say!(
                lang,
                "the dots in this format need a row above and below that differ only in their index:",
                "점의 위아래에는 첨자만 다른 줄이 있어야 합니다."
            ) + "\n    x_1 y_1\n    ...\n    x_N y_N"
        }
        FormatFlaw::NoPlace => {
            say!(
                lang,
                "it is unclear where this format stands in the input; mark its place in the format above:",
                "이 형식이 입력의 어디에 오는지 알 수 없습니다. 위의 형식에 자리를 표시해 주세요."
            ) + "\n    case_1\n    ...\n    case_T"
        }
        FormatFlaw::NoDefinition => {
            say!(
                lang,
                "the format of a query or test case is not given; add it after this format:",
                "쿼리나 테스트 케이스의 형식이 없습니다. 이 형식 뒤에 적어 주세요."
            ) + "\n    Each query is one of:\n    1 x\n    2 l r"
        }
        FormatFlaw::LateLength => {
            say!(
                lang,
                "the length of a list in this format is not made of numbers that come before it; put its length first:",
                "목록의 길이가 그보다 앞에 나온 수로 정해지지 않습니다. 길이를 먼저 적어 주세요."
            ) + "\n    N\n    A_1 ... A_N"
        }
        FormatFlaw::Steps(name) => say!(
            lang,
            "the subscripts of {name} do not run one by one; write it as '{name}_1 ... {name}_N'",
            "{name}의 첨자가 1씩 커지지 않습니다. '{name}_1 ... {name}_N'처럼 적어 주세요"
        ),
        FormatFlaw::NameTwice(name) => say!(
            lang,
            "{name} stands for two different values; give each its own name",
            "서로 다른 두 값에 같은 이름({name})을 썼습니다. 이름을 따로 붙여 주세요"
        ),
    }
}

fn lacking(name: &str, lack: Lack, unread: Option<&Passage>, lang: Lang) -> String {
    let bounds = format!("1 <= {name} <= 100");
    let (lack, example) = match lack {
        Lack::Alphabet => (
            say!(lang, "alphabet", "문자 종류가"),
            format!("{name} consists of lowercase English letters."),
        ),
        Lack::UpperBound => (say!(lang, "upper bound", "상한이"), bounds),
        Lack::LowerBound => (say!(lang, "lower bound", "하한이"), bounds),
    };
    let Some(passage) = unread else {
        return say!(
            lang,
            "{name} has no {lack}; add a line such as '{example}'",
            "{name}의 {lack} 없습니다. '{example}' 같은 줄을 추가해 주세요"
        );
    };
    let cause = say!(
        lang,
        "{name} has no {lack}, as this was not understood; add a line such as '{example}'",
        "다음 문장을 이해하지 못해 {name}의 {lack} 없습니다. '{example}' 같은 줄을 추가해 주세요"
    );
    above(&cause, passage, lang)
}

fn named(sentence: Option<&Sentence>, lang: Lang) -> String {
    sentence.map_or_else(|| say!(lang, "the format", "입력 형식"), |own| quote(&own.text))
}

/// That the text called `name` is no input.
pub fn misfit(name: &str, misfit: &Misfit, lang: Lang) -> String {
    let placed = |sentence: &Option<Sentence>| {
        let place = sentence.as_ref().map(|Sentence { line, .. }| {
            say!(lang, " (line {line} of the description)", "(입력 설명의 {line}번 줄)")
        });
        named(sentence.as_ref(), lang) + &place.unwrap_or_default()
    };
    let cause = match misfit {
        Misfit::Layout(line, cause) => {
            say!(lang, "on its line {line}, {}", "{line}번째 줄에서 {}", flaw(cause, lang))
        }
        Misfit::Breaks(sentence) => {
            say!(lang, "it breaks {}", "{} 조건을 어깁니다", placed(sentence))
        }
        Misfit::TooCostly(sentence) => {
            say!(
                lang,
                "it is too large to be checked against {}",
                "{} 조건을 검사하기에는 너무 큽니다",
                placed(sentence)
            )
        }
    };
    say!(
        lang,
        "{name} does not fit the description as it was read: {cause}; correct the format or that constraint",
        "{name}: 해석한 입력 형식과 맞지 않습니다. {cause}. 형식이나 그 제약 조건을 고쳐 주세요"
    )
}

fn flaw(flaw: &Flaw, lang: Lang) -> String {
    match flaw {
        Flaw::UnknownQuery => {
            say!(lang, "the query is of no described type", "설명에 없는 종류의 쿼리가 나옵니다")
        }
        Flaw::UnknownLength => say!(
            lang,
            "the length of a list cannot be worked out",
            "목록의 길이를 구할 수 없습니다"
        ),
        Flaw::TooManyValues => {
            say!(
                lang,
                "it needs more than the limit of {MOST_VALUES} values",
                "값의 개수가 한도인 {MOST_VALUES}개를 넘습니다"
            )
        }
        Flaw::Missing { name } => say!(lang, "{name} is missing", "{name} 값이 없습니다"),
        Flaw::OtherLength { name, length, word } => {
            say!(
                lang,
                "{name} needs {length} characters, and is {}",
                "{name} 값({})이 {length}글자가 아닙니다",
                quote(word)
            )
        }
        Flaw::NotWhole { name, word } => {
            say!(
                lang,
                "{name} is {}, not a whole number",
                "{name} 값({})이 정수가 아닙니다",
                quote(word)
            )
        }
        Flaw::NotDecimal { name, word } => say!(
            lang,
            "{name} is {}, not a number with its decimal places",
            "{name} 값({})이 정해진 자릿수의 소수가 아닙니다",
            quote(word)
        ),
        Flaw::NotListed { name, word } => {
            say!(
                lang,
                "{name} is {}, not one of its words",
                "{name} 값({})이 정해진 단어 중에 없습니다",
                quote(word)
            )
        }
        Flaw::PastLineEnd { word } => {
            say!(lang, "{} is one value too many", "값이 하나 더 있습니다({})", quote(word))
        }
        Flaw::PastEnd { word } => {
            say!(
                lang,
                "{} comes after the end of the input",
                "입력이 끝난 뒤에 값이 더 있습니다({})",
                quote(word)
            )
        }
    }
}
