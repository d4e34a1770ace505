use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use boardwise::board::Size;
use boardwise::game::Game;
use serde_json::{Value, json};

use crate::measure::{BOARDWISE, Bench, median};
use crate::server::Server;

fn memory(server: &Server) -> String {
    let ps =
        Command::new("ps").args(["-o", "rss=", "-p", &server.process.0.id().to_string()]).output();
    let kib = ps.ok().and_then(|ps| String::from_utf8_lossy(&ps.stdout).trim().parse::<f64>().ok());
    kib.map_or("?".into(), |kib| format!("{:.1} MB", kib / 1024.0))
}

/// The time of each of `count` random moves on 8×8, with the computer's reply: two requests. The
/// player takes up to `pause` over a move, in which the computer may think.
fn moves(server: &Server, count: usize, second: &str, pause: Duration) -> Vec<Duration> {
    let mut random = fastrand::Rng::with_seed(16884);
    let fields = |played: &str, press: &str| json!({ "rows": "8", "cols": "8", "piece": "knight", "second": second, "played": played, "press": press });
    let played_in = |reply: &Value| reply["fields"]["played"].as_str().unwrap().to_owned();
    let mut times = Vec::new();
    let mut reply = server.ask("game", &fields("", ""));
    while times.len() < count {
        let played = played_in(&reply);
        let mut game = Game::new(Size::new(8, 8).unwrap().into(), Default::default());
        played.split_whitespace().for_each(|name| game.place(name.parse().unwrap()).unwrap());
        let free = Size::new(8, 8).unwrap().cells().filter(|&cell| game.is_free(cell));
        let Some(cell) = random.choice(free.collect::<Vec<_>>()) else {
            reply = server.ask("game", &fields("", ""));
            continue;
        };
        if reply["is_worth_thinking"] == true && !pause.is_zero() {
            let mut think = fields(&played, "");
            think["think"] = "1".into();
            let request = server.client.post(format!("http://{}/api/game", server.host()));
            // Running out of time closes the connection, as the page does when the player moves.
            let _ = request.config().timeout_global(Some(pause)).build().send(think.to_string());
        }
        let start = Instant::now();
        let moved = server.ask("game", &fields(&played, &cell.to_string()));
        reply = server.ask("game", &fields(&played_in(&moved), ""));
        times.push(start.elapsed());
    }
    times.sort();
    times
}

fn verdict(bench: &Bench, server: &Server) {
    const SOLUTION: &str = "n, m = map(int, input().split())\nprint(min(n, m))";
    if !bench.prepare(&["python3", "--version"]) {
        return;
    }
    bench.write("wrong.py", SOLUTION);
    let on_page = || {
        let fields = json!({ "problem": "1783", "solution": SOLUTION }).to_string();
        let (request, start) =
            (server.client.post(format!("{}run/judge", server.address)), Instant::now());
        let lines = request.send(fields).unwrap().body_mut().read_to_string().unwrap();
        assert!(lines.contains("wrong-answer"));
        start.elapsed()
    };
    let both = |_| (on_page(), bench.time(&[BOARDWISE, "check", "1783", "wrong.py"]));
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..9).map(both).unzip();
    let [ours, theirs] = [ours, theirs].map(|times| (median(times), String::new()));
    Bench::row("`serve`, a verdict on Python for 1783", ours, "`check`", theirs);
}

pub fn run(bench: &Bench) {
    let server = Server::start();
    for (requests, count) in [("1,000", 500), ("11,000", 5000)] {
        moves(&server, count, "", Duration::ZERO);
        println!("| `serve`, after {requests} requests | | | | | {} | |", memory(&server));
    }
    verdict(bench, &server);
    let is_done = AtomicBool::new(false);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                server.ask("game", &json!({ "rows": "22", "cols": "22", "piece": "queen" }));
            }
        });
        for (side, second, count, pause) in [
            ("first player", "", 3000, 0),
            ("second player, at once", "1", 300, 0),
            ("second player, after 3 s", "1", 300, 3),
        ] {
            let times = moves(&server, count, second, Duration::from_secs(pause));
            for (name, percent) in [("median", 50), ("99th percentile", 99)] {
                let time = times[count * percent / 100];
                println!(
                    "| `serve`, 8×8 knights beside a heavy search, random moves as the {side}: {name} | {time:.2?} | | | | | |"
                );
            }
        }
        is_done.store(true, Relaxed);
    });
}
