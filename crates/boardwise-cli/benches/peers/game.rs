use std::process::Command;
use std::time::Duration;

use crate::measure::{BOARDWISE, Bench, median, peer};

pub fn run(bench: &Bench) {
    if let Some(queens) = peer("QUEENS_SOLVER") {
        for side in ["13", "14"] {
            let ours = ["game", side, side, "--piece", "queen", "--nimber"];
            bench.compare(
                &format!("queen {side}×{side}, nimber"),
                &ours,
                "Rudd's solver",
                &[&queens, "nimber", side],
                3,
            );
        }
        against_search_alone(bench, &queens);
        let ours = ["game", "14", "14", "--piece", "queen"];
        // This mode of the peer needs AVX-512 VBMI2.
        if bench.prepare(&[&queens, "solve", "10", "iso-dense"]) {
            bench.compare(
                "queen 14×14, winner",
                &ours,
                "Rudd's solver",
                &[&queens, "solve", "14", "iso-dense"],
                3,
            );
        }
    }
    let yardstick = peer("GAME_YARDSTICK");
    for (piece, rows, cols) in
        [("king", "8", "9"), ("wazir", "5", "11"), ("knight", "3", "17"), ("queen", "14", "14")]
    {
        let (task, ours) = (
            format!("{piece} {rows}×{cols}, nimber"),
            ["game", rows, cols, "--piece", piece, "--nimber"],
        );
        if let Some(yardstick) = yardstick.as_deref().filter(|_| piece != "queen") {
            bench.compare(
                &task,
                &ours,
                "a one-thread C++ solver",
                &[yardstick, piece, rows, cols],
                9,
            );
        }
        bench.compare(
            &task,
            &ours,
            "ours on one thread",
            &[&[BOARDWISE], &ours[..], &["--threads", "1"]].concat(),
            9,
        );
    }
    for (piece, rows, cols) in [("king", "8", "9"), ("queen", "14", "14")] {
        let search = ["game", rows, cols, "--piece", piece, "--nimber"];
        let plain = [&[BOARDWISE], &search[..]].concat();
        let make = [&search[..], &["--certificate", "proof"]].concat();
        let verify = ["game", "--verify", "proof"];
        for (task, ours) in [("with `--certificate`", &make[..]), ("`--verify`", &verify)] {
            bench.compare(&format!("{piece} {rows}×{cols}, {task}"), ours, "our search", &plain, 5);
        }
    }
}

/// Rudd's solver builds tables first, and says how long it searched after that.
fn against_search_alone(bench: &Bench, queens: &str) {
    let ours = [BOARDWISE, "game", "13", "13", "--piece", "queen", "--nimber"];
    let its_search = || {
        let report = Command::new(queens).args(["nimber", "13"]).output().unwrap().stdout;
        let report = String::from_utf8_lossy(&report);
        let (seconds, _) = report.split_once("nodes in ").unwrap().1.split_once('s').unwrap();
        Duration::from_secs_f64(seconds.parse().unwrap())
    };
    let (our_times, its_times) = (0..5).map(|_| (bench.time(&ours), its_search())).unzip();
    let (ours, theirs) =
        ((median(our_times), bench.memory(&ours)), (median(its_times), String::new()));
    Bench::row("queen 13×13, nimber", ours, "Rudd's search alone", theirs);
}
