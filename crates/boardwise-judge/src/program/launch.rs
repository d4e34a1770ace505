//! Starts a command, be it a compiler or a program, and names the cause if it cannot.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::Command;

use super::language::Language;
use super::run::{self, Allowance, Run, Start, Stop};
use crate::fault::{Fault, Result};
use crate::options::Options;

pub fn command(words: &[OsString], language: Option<Language>, scratch: &Path) -> Command {
    let mut command = Command::new(&words[0]);
    // A judge gives Python a new hash seed for each run.
    command.args(&words[1..]).env("TMPDIR", scratch).env_remove("PYTHONHASHSEED");
    if cfg!(windows) {
        command.env("TMP", scratch).env("TEMP", scratch).env("PYTHONUTF8", "1");
    }
    if cfg!(target_os = "linux") && language.is_some_and(Language::is_jvm) {
        // Under any other locale the JVM cannot open a class with a Korean name.
        command.env("LC_ALL", "C.UTF-8");
    }
    command
}

pub fn launch(
    command: &Command,
    start: Start,
    allowance: Allowance,
    language: Option<Language>,
    stop: Stop,
) -> Result<Run> {
    match (run::run(command, start, allowance, stop), language) {
        (Ok(Some(run)), _) => Ok(run),
        (Ok(None), _) => Err(Fault::Stopped(boardwise::Stop::Cancelled)),
        (Err(error), Some(language)) if error.kind() == io::ErrorKind::NotFound => {
            Err(no_tool(command, language))
        }
        (Err(error), _) => Err(Fault::CannotRun(name_of(command), error.into())),
    }
}

fn name_of(command: &Command) -> String {
    command.get_program().to_string_lossy().into_owned()
}

pub fn no_tool(command: &Command, language: Language) -> Fault {
    let (package, ways) = language.package();
    Fault::NoTool { name: name_of(command), package, ways }
}

pub fn log(options: &Options, words: &[OsString]) {
    let shown = |word: &OsString| match word.to_string_lossy() {
        word if word.contains([' ', '\'', '"', '$']) => format!("{word:?}"),
        word => word.into_owned(),
    };
    if let Some(log) = options.log {
        log(&words.iter().map(shown).collect::<Vec<_>>().join(" "));
    }
}
