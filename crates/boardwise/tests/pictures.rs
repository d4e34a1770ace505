//! What holds for every explanation, whatever the problem, size and language.

use boardwise::picture::TextStyle;
use boardwise::problems::Problem;
use boardwise::{Lang, MAX_NUMBER};
use unicode_width::UnicodeWidthStr;

fn cases() -> Vec<(Problem, Vec<u64>)> {
    let sides = || (1..=22).chain([100, 9999, 2_000_000_000, MAX_NUMBER - 1, MAX_NUMBER]);
    let mut cases = Vec::new();
    for side in sides() {
        cases.extend([1, 2, 3, 7, MAX_NUMBER].map(|rows| (Problem::SickKnight, vec![rows, side])));
        cases.push((Problem::KnightGame, vec![side]));
        cases.push((Problem::FireEscape, vec![side]));
    }
    cases
}

#[test]
fn explanations_are_narrow_and_short_and_agree_with_solve() {
    for (problem, case) in cases() {
        let count = if problem == Problem::KnightGame { "1" } else { "" };
        let input = case.iter().fold(count.to_owned(), |text, number| format!("{text} {number}"));
        for lang in [Lang::English, Lang::Korean] {
            let explanation = problem.explain(&case, lang).unwrap();
            assert_eq!(explanation.answer(), problem.solve(&input).unwrap().trim());
            let text = explanation.scene().to_text(TextStyle::default());
            assert!(text.lines().all(|line| line.width() <= 80), "{text}");
            assert!(text.lines().count() <= 96, "{text}");
            assert_eq!(text.contains("습니다"), lang == Lang::Korean, "{text}");
        }
    }
}

#[test]
fn colour_adds_nothing_but_colour() {
    for (problem, case) in cases() {
        let explanation = problem.explain(&case, Lang::Korean).unwrap();
        let text = |colour| explanation.scene().to_text(TextStyle { width: 80, colour });
        let coloured = text(true);
        let mut parts = coloured.split('\u{1b}');
        let first = parts.next().unwrap().to_owned();
        let stripped = parts.fold(first, |text, part| text + part.split_once('m').unwrap().1);
        let lines =
            |text: &str| text.lines().map(|line| line.trim_end().to_owned()).collect::<Vec<_>>();
        assert_eq!(lines(&stripped), lines(&text(false)));
    }
}
