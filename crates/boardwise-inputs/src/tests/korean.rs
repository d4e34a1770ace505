//! Statements in Korean, and Korean sentences beside a typed format.

use super::{assert_read, assert_told, input, read, unread};
use crate::{Assumption, Fate, Site};

const TITLES: [&str; 3] = ["입력", "출력", "예제 입력 1"];

#[test]
fn lines_and_lists() {
    assert_told(
        TITLES,
        &[
            (
                "첫째 줄에 연못의 가로 길이와 세로 길이가 주어진다. 두 수는 30 이하의 자연수이다.",
                "4 30",
                &["0 3", "3 31", "4"],
            ),
            (
                "첫째 줄에 화분의 개수 N(1 ≤ N ≤ 1,000)이 주어진다. 둘째 줄에 화분의 무게 N개가 공백으로 구분되어 주어진다. 무게는 50보다 작거나 같은 자연수이고, 서로 다르다.",
                "3 / 7 50 2",
                &["2 / 7 7", "1 / 51", "2 / 1"],
            ),
            (
                "첫째 줄에 N과 M이 주어진다. (2 ≤ N, M ≤ 8) 다음 N개의 줄에는 M개의 숫자가 붙어서 주어진다. 0은 잔디, 1은 돌을 의미한다.",
                "2 3 / 010 / 110",
                &["2 2 / 02 / 11", "2 2 / 0 1 / 1 1"],
            ),
            (
                "첫째 줄에 테스트 케이스의 개수 T(1 ≤ T ≤ 5)가 주어진다. 각 테스트 케이스는 한 줄로 이루어져 있고, 정수 x와 y가 주어진다. (0 ≤ x < y ≤ 20)",
                "2 / 0 3 / 5 20",
                &["1 / 3 3", "2 / 0 3"],
            ),
            (
                "첫째 줄에 알파벳 소문자로만 이루어진 암호가 주어진다. 암호의 길이는 6을 넘지 않는다.",
                "moss",
                &["Moss", "mossier"],
            ),
            (
                "첫 줄에 섬의 수 N(2 ≤ N ≤ 9)이 주어진다. 둘째 줄부터 N-1개의 줄에 다리가 잇는 두 섬의 번호 a, b가 주어진다. (1 ≤ a, b ≤ N) 주어지는 그래프는 트리이다.",
                "3 / 2 1 / 2 3",
                &["3 / 1 2 / 2 1"],
            ),
            (
                "입력은 여러 개의 테스트 케이스로 이루어져 있다. 각 줄에 자연수 a와 b가 주어진다. (a, b ≤ 9) 입력의 마지막 줄에는 0이 두 개 주어진다.",
                "1 2 / 3 4 / 0 0",
                &["1 2", "1 0 / 0 0"],
            ),
            (
                "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 공연의 시작 시간과 끝나는 시간이 주어진다. 시작 시간과 끝나는 시간은 24 이하의 자연수이다.",
                "3 / 1 4 / 3 5 / 2 2",
                &["1 / 4 3", "1 / 1 25"],
            ),
            (
                "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄에 N개의 수가 주어진다. 셋째 줄에 N개의 수가 주어진다. 둘째 줄의 수는 5 이하의 자연수이고, 셋째 줄의 수는 50 이하의 자연수이다.",
                "2 / 1 5 / 50 3",
                &["1 / 6 / 1", "1 / 1 / 51"],
            ),
            (
                "첫째 줄에 영어 소문자와 공백으로 이루어진 문장이 주어진다. 문장의 길이는 12 이하이다.",
                "a red fox",
                &["A fox", "a very red fox"],
            ),
        ],
    );
}

#[test]
fn sentences_beside_a_typed_format() {
    assert_read(
        "",
        &[
            (
                "N / A_1 ... A_N / N은 5 이하의 자연수이다. / A_i는 0 이상 9 이하의 정수이다. / A_i는 서로 다르다.",
                "2 / 0 9",
                &["2 / 3 3", "1 / 10", "0"],
            ),
            (
                "S / S는 알파벳 대문자로 이루어져 있고, 길이는 2 이상 4 이하이다.",
                "ABC",
                &["A", "abc", "ABCDE"],
            ),
            ("N / 1 <= N <= 99 / N은 홀수이다.", "7", &["8"]),
            ("A B / 1 <= A, B <= 9 / 입력은 파일의 끝까지 주어진다.", "1 2 / 3 4", &["1 2 / 3"]),
        ],
    );
}

#[test]
fn words_that_restrict_are_never_a_name() {
    for told in [
        "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 99) 항상 답이 존재하는 경우만 입력으로 주어진다.",
        "첫째 줄에 완전제곱수 N이 주어진다. (1 ≤ N ≤ 99)",
        "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 99) N의 각 자리 숫자는 증가한다.",
        "첫째 줄에 0을 포함하지 않는 수 N이 주어진다. (1 ≤ N ≤ 99)",
    ] {
        let description = read(&format!("입력 / {told} / 출력 / 예제 입력 1 / 49"));
        assert!(!unread(&description).is_empty(), "{told}");
    }
}

#[test]
fn copied_text_gives_its_limits_and_lost_exponents() {
    let description = read(
        "시간 제한\t메모리 제한\t제출\t정답 / 2 초\t128 MB\t10\t5 / 문제 / 달팽이가 기어간다. / 입력 / \
         첫째 줄에 N이 주어진다. (1 ≤ N ≤ 2×105) / 둘째 줄에 A1, A2, ..., AN이 주어진다. (1 ≤ Ai ≤ 109) / \
         출력 / 합을 출력한다. / 예제 입력 1 복사 / 2 / 5 6 / 예제 출력 1 복사 / 11",
    );
    assert_eq!(description.limits.site, Some(Site::Baekjoon));
    assert_eq!(description.limits.memory, Some(128 << 20));
    assert!(unread(&description).is_empty() && input(&description, "1 / 1000000000").is_ok());
    assert_eq!(description.samples[0].output.as_deref(), Some("11\n"));
}

#[test]
fn the_last_subtask_bounds_what_nothing_else_does() {
    let description = read(
        "입력 / 첫째 줄에 자연수 N이 주어진다. / 출력 / 답을 출력한다. / 서브태스크 1 (30점) / N ≤ 10 / \
         서브태스크 2 (70점) / N ≤ 500 / 예제 입력 1 / 4",
    );
    assert!(input(&description, "500").is_ok() && input(&description, "501").is_err());
    let mut assumed = description.ledger.assumed();
    assert!(assumed.any(|own| own.fate == Fate::Assumed(Assumption::LastSubtask)));
}

#[test]
fn several_answers() {
    for (title, output, are_several) in [
        ("달팽이 스페셜 저지", "경로를 출력한다.", true),
        ("달팽이 스페셜 저지", "절대 오차는 10^-6까지 허용한다.", false),
        ("달팽이", "답이 여러 가지라면 아무 것이나 출력한다.", true),
        ("달팽이", "출력하는 순서는 상관없다.", true),
        ("달팽이", "경로를 출력한다.", false),
    ] {
        let description = read(&format!(
            "{title} / 입력 / 첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. / 출력 / {output} / 예제 입력 1 / 4"
        ));
        assert_eq!(
            description.ledger.several_answers().is_some(),
            are_several,
            "{title}: {output}"
        );
    }
}

#[test]
fn what_a_story_or_an_aside_demands_is_kept() {
    let told = |story: &str, input: &str, sample: &str| {
        read(&format!("문제 / {story} / 입력 / {input} / 출력 / 예제 입력 1 / {sample}"))
    };
    let tiles = told("타일을 센다.", "첫째 줄에 N(1 ≤ N ≤ 64, N은 2^k 꼴)이 주어진다.", "8");
    let heights = told(
        "언덕의 높이는 모두 서로 다르다.",
        "첫째 줄에 N과 M이 주어진다. (1 ≤ N, M ≤ 5) 다음 N개의 줄에 M개의 높이가 주어진다. 높이는 99 이하의 자연수이다.",
        "2 2 / 1 7 / 3 4",
    );
    let words = told(
        "길이가 같은 두 암호를 비교한다.",
        "첫째 줄에 문자열 A와 B가 주어진다. 문자열은 알파벳 소문자로 이루어져 있고, 길이는 9 이하이다.",
        "moss fern",
    );
    for (description, invalid) in [(tiles, "6"), (heights, "2 2 / 1 7 / 3 1"), (words, "ab abc")] {
        assert_eq!(unread(&description), [""; 0]);
        assert!(input(&description, invalid).is_err(), "{invalid}");
    }
    let some = "색을 칠하는 작업은 하나 이상 주어진다.";
    let jobs = format!(
        "첫째 줄에 작업의 수 N(1 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 9 이하의 자연수가 하나씩 주어진다. {some}"
    );
    assert_eq!(unread(&told("울타리가 있다.", &jobs, "2 / 1 / 5")), [some]);
}

#[test]
fn words_in_a_table_of_the_story_are_taken_for_all_that_there_are() {
    let told = |story: &str| {
        read(&format!(
            "문제 / {story} / 입력 / 공항의 이름 3글자가 대문자로 주어진다. / 출력 / 예제 입력 1 / GMP"
        ))
    };
    for table in [
        "국내\tGMP\tCJU / 국제\tICN\tPUS",
        "GMP / CJU / ICN / PUS",
        "| GMP | CJU | / | ICN | PUS |",
    ] {
        let description = told(&format!("공항은 다음과 같다. / {table}"));
        assert!(input(&description, "PUS").is_ok() && input(&description, "AAA").is_err());
        let mut assumed = description.ledger.assumed();
        assert!(assumed.any(|own| own.fate == Fate::Assumed(Assumption::FromSamples)), "{table}");
    }
    for story in ["예를 들어 GMP CJU ICN PUS 같은 이름이 있다.", "KWJ / CJU / ICN / PUS"]
    {
        assert!(input(&told(story), "AAA").is_ok(), "{story}");
    }
}
