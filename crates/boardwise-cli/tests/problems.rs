//! `solve`, `explain`, and what every command shares.

mod common;

use std::fs;

use common::{boardwise, finish, run};

#[test]
fn solve_prints_what_the_judge_wants() {
    assert_eq!(run("solve 1783", "100 50\n").answer(), "48\n");
    assert_eq!(run("solve knight-game -", "2\r\n2\r\n1").answer(), "cubelover\nkoosaga\n");
    assert_eq!(run("solve 불장난", b"\xff\xfe4\0").answer(), "20\n");
    assert_eq!(run("solve 16884 --json", "2 2 1").json()["answers"][1], "koosaga");
}

#[test]
fn bad_input_is_2_and_a_passed_limit_is_3() {
    run("solve 1783", "3 x").refused(2, "standard input: line 1, M: 'x'");
    run("solve 1783 no-such-file", "").refused(2, "no-such-file");
    run("solve 9999", "").refused(2, "14945 (fire-escape)");
    run("solve 14945", "1000000000000000001").refused(3, "10^18");
    run("explain 1783 3", "").refused(2, "N (rows) and M (columns)");
    run("explain 1783 3 -1", "").refused(2, "at least 1");
    run("explain 14945 2e18", "").refused(3, "10^18");
}

#[test]
fn the_language_follows_the_locale_unless_given() {
    let in_korea =
        |arguments| finish(boardwise(arguments).env("LC_ALL", "ko_KR.UTF-8"), "").answer();
    assert!(in_korea(&["explain", "16884", "3"]).contains("선공"));
    assert!(in_korea(&["explain", "16884", "3", "--lang", "en"]).contains("first player"));
}

#[test]
fn json_holds_the_witness_with_large_numbers_as_strings() {
    let json = run("explain 1783 3 1e18 --json", "").json();
    assert_eq!(json["answer"], "999999999999999998");
    assert_eq!(json["certainty"], "proved");
    assert_eq!(json["trip"][1]["times"], "499999999999999996");
}

#[test]
fn a_picture_replaces_only_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name| {
        finish(boardwise(&["explain", "14945", "3", "--svg", name]).current_dir(&folder), "")
    };
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    for name in ["old.svg", "main.cpp"] {
        fs::write(folder.path().join(name), "mine").unwrap();
    }
    save("old.svg").answer();
    assert!(read("old.svg").starts_with("<svg"));
    save("main.cpp").refused(2, "choose another name");
    assert_eq!(read("main.cpp"), "mine");
    save("missing/new.svg").refused(2, "folder does not exist");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("main.cpp", folder.path().join("link.svg")).unwrap();
        save("link.svg").refused(2, "choose another name");
        assert_eq!(read("main.cpp"), "mine");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_is_an_error() {
    let full = fs::File::create("/dev/full").unwrap();
    finish(boardwise(&["--help"]).stdout(full), "").refused(2, "cannot write to standard output");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let done = finish(boardwise(&["explain", "14945", "4"]).stdout(writer), "");
    assert_eq!((done.code, done.err.as_str()), (0, ""));
}

#[test]
fn every_command_has_an_example_and_completes() {
    let (help, script) = (run("--help", "").answer(), run("completions bash", "").answer());
    let groups = help.lines().take_while(|line| *line != "Options:");
    let listed = groups.filter(|line| line.starts_with("  "));
    let commands: Vec<&str> = listed.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"compare") && commands.contains(&"completions"), "{help}");
    for command in commands {
        let help = run(&format!("{command} --help"), "").answer();
        assert!(help.split_once("Examples:").unwrap().1.contains(&format!("boardwise {command}")));
        assert!(script.contains(command));
    }
}
