//! Reading files and standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use boardwise::Lang;
use boardwise::input::decode;

use crate::failure::{Failure, Result};

const LARGEST_MIB: u64 = 64;
const LONGEST_LINE: u64 = 1 << 16;

/// A named file, or standard input.
#[derive(Clone, Copy)]
pub struct Source<'a>(Option<&'a Path>);

impl<'a> Source<'a> {
    pub fn new(path: Option<&'a Path>) -> Self {
        Self(path.filter(|path| path.as_os_str() != "-"))
    }

    pub fn is_keyboard(self) -> bool {
        self.0.is_none() && io::stdin().is_terminal()
    }

    /// Tells someone at a keyboard what to type.
    pub fn waiting_for(self, what: &str, lang: Lang) -> Self {
        if self.is_keyboard() {
            let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
            crate::status::note(&say!(
                lang,
                "Waiting for {what}. End with {end}.",
                "입력을 기다립니다: {what}. 다 적으면 {end}를 누르세요."
            ));
        }
        self
    }

    pub fn name(self, lang: Lang) -> String {
        self.0.map_or(say!(lang, "standard input", "표준 입력"), |path| {
            path.display().to_string()
        })
    }

    /// Names the source before the cause.
    pub fn blame(self, fault: impl Into<Failure>) -> Failure {
        fault.into().reword(|lang, cause| format!("{}: {cause}", self.name(lang)))
    }

    pub fn unreadable(self, error: &io::Error) -> Failure {
        Failure::io(error, |lang| {
            say!(lang, "cannot read {}", "{} 읽기에 실패했습니다", self.name(lang))
        })
    }

    /// Reads and decodes the text, then parses it. Errors name the source.
    pub fn parse<T, E: Into<Failure>>(self, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<T> {
        let text = self.text_from(self.open()?)?;
        parse(&text).map_err(|fault| self.blame(fault))
    }

    /// The text of a source that is already open.
    pub fn text_from(self, reader: impl Read) -> Result<String> {
        let mut bytes = Vec::new();
        let read = reader.take((LARGEST_MIB << 20) + 1).read_to_end(&mut bytes);
        read.map_err(|error| self.unreadable(&error))?;
        if bytes.len() as u64 > LARGEST_MIB << 20 {
            return Err(self.blame(too_large!(
                "input is limited to {LARGEST_MIB} MiB",
                "입력은 {LARGEST_MIB} MiB까지 읽을 수 있습니다"
            )));
        }
        decode(&bytes).map_err(|fault| self.blame(fault))
    }

    pub fn open(self) -> Result<Box<dyn Read>> {
        Ok(match self.0 {
            Some(path) => Box::new(File::open(path).map_err(|error| self.unreadable(&error))?),
            None => Box::new(io::stdin()),
        })
    }
}

/// A file or folder that the system would not read.
pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Source(Some(path)).unreadable(error)
}

/// One typed line with its line end, or `None` at the end of input.
pub fn typed_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    io::BufRead::read_until(&mut io::stdin().lock().take(LONGEST_LINE), b'\n', &mut bytes)
        .map_err(|error| Source(None).unreadable(&error))?;
    if bytes.len() as u64 == LONGEST_LINE {
        return Err(too_large!(
            "a typed line is limited to {LONGEST_LINE} bytes",
            "한 줄은 {LONGEST_LINE}바이트까지 입력할 수 있습니다"
        ));
    }
    Ok(if bytes.is_empty() { None } else { Some(decode(&bytes)?) })
}
