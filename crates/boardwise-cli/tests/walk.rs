//! `walk`.

mod common;

use common::run;

#[test]
fn answers() {
    for (arguments, answer) in [
        ("4", "20"),
        ("100 --mod 10007", "8021"),
        ("4 --mod 9223372036854775808", "20"),
        ("3 --starts -1..0 --steps -1,0,1 --ends -3,2", "1"),
        ("1e9 --starts 0,0,0", "0"),
        ("1..3", "n,value\n1,1\n2,2\n3,6"),
    ] {
        assert_eq!(run(&format!("walk {arguments}"), "").answer().trim(), answer);
    }
    let json = run("walk --board - --starts 0 --json", ".\n..\n.#.\n").json();
    assert_eq!(
        (&json["answer"], &json["method"], &json["routes"][1][0][2]),
        (&"2".into(), &"pfaffian".into(), &"2".into())
    );
}

#[test]
fn refusals() {
    run("walk 1e18", "").refused(3, "--mod");
    run("walk 4 --mod 0", "").refused(2, "at least 1");
    run("walk 4 --starts 0..1e18", "").refused(3, "--starts");
    run("walk 4 --ends 1", "").refused(2, "as many ends");
    run("walk 4 --starts 0,1 --steps 0,1,2 --method pfaffian", "").refused(2, "cannot pass");
    run("walk --board - --starts 1", ".#\n..").refused(2, "start 1");
}

#[cfg(unix)]
#[test]
fn an_interrupted_table_keeps_its_rows() {
    let start = std::time::Instant::now();
    // The search takes a step for each gap on each row, so no machine finishes this table first.
    let mut endless = common::split("walk 1..1e6 --mod 1000000007 --method search --json");
    let done = common::interrupt(&mut endless, || start.elapsed().as_secs() > 1);
    let json = done.json();
    assert_eq!((done.code, &json["values"][3][0]), (130, &"20".into()));
    assert_eq!((&json["certainty"], &json["is_complete"]), (&"exhaustive".into(), &false.into()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_cap_on_memory_is_a_limit_like_any_other() {
    for job in ["walk 1e8", "game 15 15 --piece queen --nimber"] {
        let script = format!("ulimit -v 150000; exec \"$0\" {job} > /dev/null");
        let done = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_boardwise")])
            .output()
            .unwrap();
        assert_eq!(done.status.code(), Some(3), "{}", String::from_utf8_lossy(&done.stderr));
    }
}

#[test]
fn a_long_table_is_reduced_or_refused() {
    let table = run("walk 1..100000 --mod 1000000007", "").answer();
    let alone = run("walk 100000 --mod 1000000007", "").answer();
    assert!(table.ends_with(&format!("\n100000,{alone}")));
    run("walk 1..1000000", "").refused(3, "10^10 digits");
}
