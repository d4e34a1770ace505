//! Running the binary as a user would.
#![allow(dead_code, reason = "each test file uses its own share")]

pub mod browser;
pub mod server;

use std::io::Write;
use std::process::{Command, Stdio};

/// The code of a process that a signal ended.
pub const KILLED: i32 = -1;

pub struct Done {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn boardwise(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boardwise"));
    command.args(arguments).env("LC_ALL", "C").env_remove("CLICOLOR_FORCE");
    // Neither the cache nor the archive of whoever runs the tests.
    let own = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    command.envs(["XDG_CACHE_HOME", "LOCALAPPDATA"].map(|name| (name, own.join("cache"))));
    command.env("BOARDWISE_PROBLEMS", own.join("none"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Done {
    let mut child = command.spawn().unwrap();
    // A command that refuses its arguments never reads.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    collect(child)
}

fn collect(child: std::process::Child) -> Done {
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Done {
        code: output.status.code().unwrap_or(KILLED),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// `line` is split as a shell would split it.
pub fn split(line: &str) -> Command {
    boardwise(&shlex::split(line).unwrap().iter().map(String::as_str).collect::<Vec<_>>())
}

pub fn run(line: &str, input: impl AsRef<[u8]>) -> Done {
    finish(&mut split(line), input)
}

impl Done {
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.code, 0, "{}", self.err);
        self.out
    }

    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))
    }

    #[track_caller]
    pub fn refused(self, code: i32, cause: &str) {
        assert_eq!((self.code, self.out.as_str()), (code, ""), "{}", self.err);
        assert!(self.err.contains(cause), "{}", self.err);
    }
}

/// Whether a tool is installed. Without it a test says that it was skipped, except under CI.
pub fn has(tool: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let file = format!("{tool}{}", std::env::consts::EXE_SUFFIX);
    let found = std::env::split_paths(&path).any(|folder| folder.join(&file).is_file());
    if !found {
        assert!(std::env::var_os("CI").is_none(), "{tool} must be installed under CI");
        // Written directly, as the harness hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped: this test needs {tool}");
    }
    found
}

/// A folder of a user's files, in which commands run.
pub struct Desk(pub tempfile::TempDir);

impl Desk {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(desk.0.path().join("tmp")).unwrap();
        files.iter().for_each(|(name, content)| desk.write(name, content));
        desk
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// What is in the folder, in order, besides the one for temporary files.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().file_name());
        let mut names: Vec<_> =
            entries.map(|name| name.into_string().unwrap()).filter(|name| name != "tmp").collect();
        names.sort();
        names
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = split(line);
        let temporary = ["TMPDIR", "TMP"].map(|name| (name, self.0.path().join("tmp")));
        command.current_dir(&self.0).envs(temporary);
        command
    }

    /// Also checks that no temporary file is left.
    pub fn run(&self, line: &str) -> Done {
        let done = finish(&mut self.command(line), "");
        assert!(self.is_tidy(), "{line}");
        done
    }

    pub fn is_tidy(&self) -> bool {
        std::fs::read_dir(self.0.path().join("tmp")).unwrap().next().is_none()
    }
}

/// Sends Ctrl-C once `ready`, and waits for the end.
pub fn interrupt(command: &mut Command, ready: impl Fn() -> bool) -> Done {
    signal(command, "INT", ready)
}

pub fn signal(command: &mut Command, name: &str, ready: impl Fn() -> bool) -> Done {
    // A test run in the background ignores these, and so would its children.
    #[cfg(unix)]
    for own in [signal_hook::consts::SIGINT, signal_hook::consts::SIGQUIT] {
        signal_hook::flag::register_conditional_default(own, std::sync::Arc::new(true.into()))
            .unwrap();
    }
    let child = command.spawn().unwrap();
    for _ in (0..6000).take_while(|_| !ready()) {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
    collect(child)
}
