//! Whole processes, timed beside their peers in one run: `cargo bench [-- GROUP...]`.
//! `docs/performance.md` says what each group needs.

mod game;
mod guess;
mod inputs;
mod judge;
mod measure;
mod path;
mod retry;
mod serve;
#[path = "../../tests/common/server.rs"]
mod server;
mod solve;
mod walk;

use measure::Bench;

type Group = (&'static str, fn(&Bench));

const GROUPS: &[Group] = &[
    ("solve", solve::run),
    ("judge", judge::run),
    ("retry", retry::run),
    ("inputs", inputs::run),
    ("path", path::run),
    ("game", game::run),
    ("walk", walk::run),
    ("guess", guess::run),
    ("serve", serve::run),
];

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let bench = Bench::new();
    println!("| Task | Ours | Peer | Its time | Ratio | Our memory | Its memory |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            run(&bench);
        }
    }
}
