//! The library's faults, with the flag that offers the way out.

use boardwise::view::Tell;
use boardwise::{Lang, MathFault, formula, game, guess, path, walk};

use crate::failure::Failure;

pub trait Hinted: Tell + Sized {
    fn hint(&self, lang: Lang) -> Option<String>;

    /// The error, with its hint on a second line.
    fn hinted(self) -> Failure {
        Failure::new(|lang| match self.hint(lang) {
            Some(hint) => self
                .tell(lang)
                .reword(|cause| say!(lang, "{cause}\nhint: {hint}", "{cause}\n도움말: {hint}")),
            None => self.tell(lang),
        })
    }
}

impl Hinted for MathFault {
    fn hint(&self, lang: Lang) -> Option<String> {
        match self {
            Self::TooManyDigits(_)
            | Self::TooSlow { is_exact: true }
            | Self::TooMuchMemory { is_exact: true, .. } => {
                Some(say!(lang, "add --mod 1000000007", "--mod 1000000007을 붙이세요"))
            }
            Self::HardModulus => Some(say!(
                lang,
                "--mod 1000000007 is such a modulus",
                "--mod 1000000007은 이 조건에 맞습니다"
            )),
            _ => None,
        }
    }
}

impl Hinted for path::Fault {
    fn hint(&self, lang: Lang) -> Option<String> {
        match self {
            Self::ManyCells { .. } => {
                Some(say!(lang, "--free drops the rule", "--free를 붙이면 이 규칙을 없앱니다"))
            }
            Self::NeverSettles => Some(say!(
                lang,
                "give ROWS, as in: path 10 --formula",
                "path 10 --formula처럼 ROWS를 적어 주세요"
            )),
            _ => None,
        }
    }
}

impl Hinted for game::Fault {
    fn hint(&self, lang: Lang) -> Option<String> {
        match self {
            Self::NoMemory { .. } => Some(say!(lang, "lower --memory", "--memory 값을 낮추세요")),
            Self::NoMemoryToCertify => Some(say!(lang, "raise --memory", "--memory 값을 높이세요")),
            Self::Unfinished { fault, .. } => fault.hint(lang),
            _ => None,
        }
    }
}

impl Hinted for game::Refusal {
    fn hint(&self, lang: Lang) -> Option<String> {
        (*self == Self::NoMemory).then(|| say!(lang, "raise --memory", "--memory 값을 높이세요"))
    }
}

impl Hinted for walk::Fault {
    fn hint(&self, lang: Lang) -> Option<String> {
        match self {
            Self::Math(fault) => fault.hint(lang),
            Self::Unfit(_) => Some(say!(lang, "leave out --method", "--method를 빼세요")),
            _ => None,
        }
    }
}

impl Hinted for guess::Fault {
    fn hint(&self, lang: Lang) -> Option<String> {
        match self {
            Self::CountsTests => Some(say!(lang, "add --multitest", "--multitest를 붙이세요")),
            Self::NextOfTable => Some(say!(lang, "as in --at 10,20", "--at 10,20처럼 적습니다")),
            Self::Value(formula::Fault::TooFar | formula::Fault::LongList { .. }) => {
                Some(say!(lang, "--mod gives the modulus", "나누는 수는 --mod로 지정합니다"))
            }
            Self::Value(formula::Fault::Math(fault)) => fault.hint(lang),
            _ => None,
        }
    }
}

impl Hinted for guess::ReadFault {
    fn hint(&self, lang: Lang) -> Option<String> {
        match self {
            Self::Line(_, guess::Flaw::WordAmongNumbers(_)) => {
                Some(say!(lang, "--offset gives that index", "그 번호는 --offset으로 지정합니다"))
            }
            Self::ListOrTable { .. } => Some(say!(
                lang,
                "--as list or --as table says which",
                "--as list나 --as table로 어느 쪽인지 알려 주세요"
            )),
            _ => None,
        }
    }
}
