//! Typed causes become errors in words, with a way out that names no flag or field.

macro_rules! invalid {
    ($($words:tt)*) => { $crate::Error::Invalid(say!($($words)*)) };
}

macro_rules! too_large {
    ($($words:tt)*) => { $crate::Error::TooLarge(say!($($words)*)) };
}

mod board;
mod formula;
mod game;
mod guess;
mod numbers;
mod path;
mod problems;
mod walk;

use crate::budget::Stop;
use crate::{Error, Lang};

/// A typed cause that can be put into words.
pub trait Tell {
    /// The cause, the place and the way out.
    fn tell(&self, lang: Lang) -> Error;
}

impl<T: Tell> From<T> for Error {
    fn from(fault: T) -> Self {
        fault.tell(Lang::English)
    }
}

impl Tell for Stop {
    fn tell(&self, lang: Lang) -> Error {
        match self {
            Self::Cancelled => Error::Cancelled(say!(lang, "interrupted", "중단되었습니다")),
            Self::OutOfTime => {
                Error::OutOfTime(say!(lang, "the time limit ran out", "제한 시간이 지났습니다"))
            }
        }
    }
}
