//! Asking a program for its answers to a few numbers, as `table` and `guess --from` do.

use boardwise::Lang;
use boardwise_judge::{Mishap, Verdict, view};

use crate::status::warn;

const MOST_WARNINGS: usize = 10;

pub fn input(at: &[i64], is_multitest: bool) -> String {
    format!("{}{}\n", if is_multitest { "1\n" } else { "" }, line(at))
}

pub fn line(at: &[i64]) -> String {
    at.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

/// The runs that gave no answer.
pub struct Gaps {
    count: usize,
    lang: Lang,
}

impl Gaps {
    pub fn new(lang: Lang) -> Self {
        Self { count: 0, lang }
    }

    /// The value of a cell, which is empty after a warning if there is none.
    pub fn value(&mut self, output: Result<String, Mishap>, at: &[i64]) -> String {
        output.unwrap_or_else(|mishap| {
            self.count += 1;
            if self.count <= MOST_WARNINGS {
                let (lang, at, what) = (self.lang, line(at), view::mishap(&mishap, self.lang));
                let flag = if mishap.ending.verdict() == Verdict::TimeLimit {
                    " (--time-limit)"
                } else {
                    ""
                };
                let warning = say!(
                    lang,
                    "on {at} the program {what}{flag}; that cell stays empty",
                    "입력 {at}에서 프로그램이 {what}{flag}. 그 칸은 비워 둡니다"
                );
                warn(&warning, lang);
            }
            String::new()
        })
    }

    pub fn sum_up(&self) {
        let Self { count, lang } = *self;
        if count > MOST_WARNINGS {
            warn(
                &say!(lang, "{count} cells are empty in all", "빈 칸은 모두 {count}개입니다"),
                lang,
            );
        }
    }
}
