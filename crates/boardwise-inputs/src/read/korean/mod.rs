//! The Korean words for the cues of prose.
//!
//! A word is a stem and an ending. Frames and qualities take stems, and leave the ending, which
//! then tells how the word is joined to the next.

mod endings;
mod frames;
mod letters;
mod numerals;
mod qualities;
mod words;

use winnow::error::EmptyError;

use super::parser::{Input, Parsed, attempt, eat, sees};
use super::prose::cue::{Cue, Language, Tagged};
pub use numerals::prepared;

pub struct Korean;

impl Language for Korean {
    fn phrase(&self, input: &mut Input, before: &[Tagged]) -> Parsed<Vec<Cue>> {
        if endings::is_next(input) {
            return Ok(endings::take(input));
        }
        attempt(input, |input| qualities::quality(input, before))
            .or_else(|| attempt(input, frames::frame))
            .ok_or(EmptyError)
    }

    fn joins_names(&self, input: &mut Input) -> bool {
        matches!(endings::peek(input).as_str(), "와" | "과") && eat(input, "와|과")
            || eat(input, "그리고|및")
    }

    fn stands_alone(&self, input: &Input) -> bool {
        const AFTER_VALUE: [&str; 22] = [
            "",
            "이",
            "가",
            "은",
            "는",
            "을",
            "를",
            "와",
            "과",
            "로",
            "으로",
            "이다",
            "다",
            "이고",
            "이며",
            "입니다",
            "인",
            "만",
            "이면",
            "라면",
            "이라면",
            "일",
        ];
        let ending = endings::peek(input);
        // "x, y의 두 정수", and "u v 형태로".
        let mut ahead = input.clone();
        eat(&mut ahead, "의");
        let is_spelt_out = sees(&ahead, "형태|형식|꼴")
            || ahead.first().is_some_and(|own| matches!(own.token, crate::text::Token::Number(_)))
                && ending == "의";
        // "B 스킬의 시간" and "두 번" describe something else.
        let is_before_noun = ending.is_empty()
            && input.first().is_some_and(|own| own.syllable().is_some())
            && !sees(input, "그리고|및|값|순|중|이다|입니다");
        AFTER_VALUE.contains(&ending.as_str()) && !is_before_noun || is_spelt_out
    }

    fn word(&self, input: &mut Input, before: &[Tagged]) -> Vec<Cue> {
        words::word(input, before)
    }
}
