//! Timing processes in turns, so that both sides meet the same noise.

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const BOARDWISE: &str = env!("CARGO_BIN_EXE_boardwise");

/// A scratch folder in which commands run.
pub struct Bench(TempDir);

impl Bench {
    pub fn new() -> Self {
        let bench = Self(TempDir::new().unwrap());
        bench.write("input", "");
        bench
    }

    /// The file named `input` is every command's standard input.
    pub fn write(&self, name: &str, content: &str) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn command(&self, words: &[&str]) -> Command {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).current_dir(&self.0).stdout(Stdio::null()).stderr(Stdio::null());
        // Cargo's library path would slow the start of every dynamically linked program.
        command.env_remove("LD_LIBRARY_PATH");
        command.env("XDG_CACHE_HOME", self.0.path().join("cache"));
        command.stdin(File::open(self.0.path().join("input")).unwrap());
        command
    }

    /// Runs a step that a comparison needs, and says so if it cannot be had.
    pub fn prepare(&self, words: &[&str]) -> bool {
        let worked = self.command(words).status().is_ok_and(|status| status.success());
        if !worked {
            eprintln!("skipped a peer: `{}` failed", words.join(" "));
        }
        worked
    }

    pub fn time(&self, words: &[&str]) -> Duration {
        let (mut command, start) = (self.command(words), Instant::now());
        // Status 1 is a finding, such as that no formula fits.
        assert!(matches!(command.status().unwrap().code(), Some(0 | 1)), "{words:?}");
        start.elapsed()
    }

    /// Peak resident memory by GNU time, in a run that also warms the caches.
    pub fn memory(&self, words: &[&str]) -> String {
        let _ = self.command(&[&["time", "-f", "%M", "-o", "peak"], words].concat()).status();
        let peak = fs::read_to_string(self.0.path().join("peak")).unwrap_or_default();
        peak.lines()
            .last()
            .and_then(|kib| kib.parse::<f64>().ok())
            .map_or("?".into(), |kib| format!("{:.1} MB", kib / 1024.0))
    }

    /// Prints a row for a task that has no peer.
    pub fn alone(&self, task: &str, ours: &[&str]) {
        let start = Instant::now();
        let memory = self.memory(&[&[BOARDWISE], ours].concat());
        println!("| {task} | {:.2?} | | | | {memory} | |", start.elapsed());
    }

    /// Prints a row with the medians of `rounds` runs of each side.
    pub fn compare(&self, task: &str, ours: &[&str], peer: &str, theirs: &[&str], rounds: usize) {
        let ours = [&[BOARDWISE], ours].concat();
        let (our_memory, its_memory) = (self.memory(&ours), self.memory(theirs));
        let (ours, theirs): (Vec<_>, Vec<_>) =
            (0..rounds).map(|_| (self.time(&ours), self.time(theirs))).unzip();
        Self::row(task, (median(ours), our_memory), peer, (median(theirs), its_memory));
    }

    pub fn row(
        task: &str,
        (ours, our_memory): (Duration, String),
        peer: &str,
        (theirs, its_memory): (Duration, String),
    ) {
        let ratio = ours.div_duration_f64(theirs);
        println!(
            "| {task} | {ours:.2?} | {peer} | {theirs:.2?} | {ratio:.2} | {our_memory} | {its_memory} |"
        );
    }
}

/// The path of a peer that was built elsewhere.
pub fn peer(variable: &str) -> Option<String> {
    std::env::var(variable).inspect_err(|_| eprintln!("skipped a peer: {variable} is not set")).ok()
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
