//! Shell commands, and scripts that name their own interpreter.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use boardwise::input::decode_verbatim;

use super::run::os;

/// Carries the path into a shell command, where no quoting can then go wrong.
pub const FILE_VARIABLE: &str = "BOARDWISE_FILE";

/// The interpreter, if a shell command is just a Python and the file, as `pypy3 {}` is.
pub fn python_in<'a>(command: &'a str, path: &Path) -> Option<&'a str> {
    let mut words = command.split_whitespace();
    let interpreter = words.next()?;
    let name = interpreter.rsplit('/').next();
    let is_python = name.is_some_and(|name| {
        ["python", "pypy"]
            .contains(&name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.'))
    });
    let file = words.next().map(|word| word.trim_matches(['\'', '"']));
    let is_alone =
        file.is_none_or(|file| file == "{}" || Path::new(file) == path) && words.next().is_none();
    (is_python && is_alone).then_some(interpreter)
}

/// A line's words, as a shell would split them. On Windows a backslash belongs to a path.
/// `None` if a quote is not closed.
pub fn words(line: &str) -> Option<Vec<String>> {
    if !cfg!(windows) {
        return shlex::split(line);
    }
    let words = shlex::split(&line.replace('\\', "\0"))?;
    Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// How to start a command on the file at `path`, whose absolute form is `file`. Windows has no `sh`,
/// so there the words are run as they are.
pub fn start(command: &str, path: Option<&Path>, file: &Path) -> Option<Vec<OsString>> {
    let line = with_file(command, path);
    if !cfg!(windows) {
        return Some(["sh", "-c", &line].map(OsString::from).into());
    }
    let (variable, file) = (format!("${FILE_VARIABLE}"), file.to_string_lossy());
    let words = words(&line).filter(|words| !words.is_empty())?;
    Some(words.iter().map(|word| word.replace(&variable, &file).into()).collect())
}

fn with_file(command: &str, path: Option<&Path>) -> String {
    let Some(name) = path.and_then(Path::file_name) else { return command.into() };
    let file = format!("\"${FILE_VARIABLE}\"");
    if command.contains("{}") {
        command.replace("'{}'", "{}").replace("\"{}\"", "{}").replace("{}", &file)
    } else if command.contains(&*name.to_string_lossy()) {
        command.into()
    } else {
        format!("{command} {file}")
    }
}

/// The text of a `#!` script that the system could not start as it is: it has a BOM or CRLF,
/// or is not marked executable.
pub fn script(path: &Path) -> Option<String> {
    let bytes = fs::read(path).ok()?;
    let text = decode_verbatim(&bytes).ok()?.replace("\r\n", "\n");
    let names_interpreter = !text.lines().next()?.strip_prefix("#!")?.trim().is_empty();
    let starts = text.as_bytes() == bytes && os::is_executable(path);
    (names_interpreter && !starts).then_some(text)
}
