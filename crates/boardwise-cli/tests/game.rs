//! `game` and `play`.

mod common;

use common::run;

#[test]
fn answers() {
    for (arguments, answer) in [
        ("1e18 999999999999999999", "second"),
        ("7 7 --piece queen --nimber", "2"),
        ("9 9 --piece king --best", "e5"),
        ("4 4 --best", "none"),
        ("3 3 --openings", "a1\nb1\nb2"),
        ("5 5 --torus --openings", "a1"),
        ("1 1..4 --piece king --nimber", "n,value\n1,1\n2,1\n3,2\n4,0"),
    ] {
        assert_eq!(run(&format!("game {arguments}"), "").answer().trim(), answer);
    }
    let json = run("game --board - --piece king --json", "...\n").json();
    assert_eq!(
        (&json["moves"]["winning"][0], &json["moves"]["losing"][1]),
        (&"b1".into(), &"c1".into())
    );
}

#[test]
fn a_large_board_has_its_moves_and_says_why_some_are_unsettled() {
    assert!(run("game 23 23 --piece king --show", "").answer().contains("too large to search"));
    let json = run("game 25 25 --json", "").json();
    assert_eq!(json["moves"]["winning"], serde_json::json!(["m13"]));
}

#[test]
fn refusals() {
    run("game 5 5 --placed a1,b3", "").refused(2, "b3 is attacked by the piece on a1");
    run("game 5 5 --placed f1", "").refused(2, "f1 is off the board");
    run("game 5 5 --piece pawn", "").refused(2, "knight, king");
    run("game 30 30 --piece queen", "").refused(3, "odd×odd");
    run("game 20 20 --piece queen --time-limit 0.1", "").refused(3, "not yet known");
}

#[test]
fn a_table_keeps_its_finished_rows() {
    let done = run("game 3 1..150 --piece knight --nimber --time-limit 2", "");
    assert_eq!(done.code, 3);
    assert!(done.out.starts_with("n,value\n1,1\n2,0\n"), "{}", done.out);
}

#[test]
fn play_explains_hints_undoes_and_reviews() {
    let said = run("play 1 3 --piece king", "z9\nundo\nhint\na1\n").answer();
    for part in [
        "z9 is off the board",
        "no move of yours",
        "b1 wins.",
        "I play c1.",
        "lost at move 1: you played a1, and b1 would have won",
    ] {
        assert!(said.contains(part), "{said}");
    }
    assert!(
        run("play 1 9 --piece king", "a1\na1\nundo\nc1\n").answer().contains("a1 already holds")
    );
    assert!(run("play 1 3 --piece king", "b1\n").answer().contains("You win"));
    assert!(run("play 1 3 --piece king --second", "").answer().contains("lost from the start"));
}
