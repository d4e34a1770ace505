//! Makes a program of a source file, a script, an executable or a command.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use boardwise::input::decode_verbatim;

use super::compile::{Compiled, Compiler, missing_library};
use super::language::Language;
use super::run::{Desk, Scratch, os};
use super::site::{Room, Terms};
use super::warm::{Runtime, Warm};
use super::{java, launch, shell};
use crate::fault::{Fault, Result, Role};
use crate::options::Options;
use crate::report::{Quirk, Usage, Warning};
use crate::source::Source;

const LARGEST_SOURCE_MIB: u64 = 16;

pub struct Program {
    /// Empty for an executable.
    pub source: String,
    pub(super) terms: Terms,
    pub(super) room: Room,
    pub(super) language: Option<Language>,
    pub(super) start: Compiled,
    /// A shell command runs where it was typed, and everything else in an empty folder.
    pub(super) is_shell: bool,
    is_relayed: bool,
    pub(super) path: PathBuf,
    pub(super) warm: Option<Warm>,
    pub(super) idle_desks: Mutex<Vec<Desk>>,
    /// Last, so that it is removed after the servers that run in it have been ended.
    pub(super) folder: Scratch,
}

impl Program {
    /// A program, or the compiler's complaints.
    pub fn build(source: &Source, terms: Terms, options: &Options) -> Result<Result<Self, String>> {
        let path = source.path.as_deref().unwrap_or(Path::new("."));
        let file = fs::metadata(path).map_err(Fault::unreadable(path))?;
        let language = Language::of(path);
        let mut program = Self {
            source: String::new(),
            terms,
            room: terms.room(language, options),
            language,
            start: Compiled::default(),
            is_shell: source.command.is_some(),
            is_relayed: source.is_relayed,
            path: std::path::absolute(path).map_err(Fault::unreadable(path))?,
            warm: None,
            idle_desks: Mutex::default(),
            folder: Scratch::new().map_err(Fault::scratch)?,
        };
        let is_small = file.len() <= LARGEST_SOURCE_MIB << 20;

        if let Some(command) = &source.command {
            program.take_command(command, source.path.as_deref())?;
        } else if !file.is_file() {
            return Err(Fault::NotAFile(path.into()));
        } else if let Some(language) = language {
            if !is_small {
                return Err(Fault::TooLarge { path: path.into(), mebibytes: LARGEST_SOURCE_MIB });
            }
            program.source = text_of(path)?;
            match program.compiler(language, options).compile()? {
                Ok(compiled) => program.start = compiled,
                Err(complaints) => return Ok(Err(complaints)),
            }
        } else if let Some(script) = is_small.then(|| shell::script(path)).flatten() {
            program.take_script(script)?;
        } else if os::is_executable(path) {
            program.start.fresh = vec![program.path.clone().into()];
        } else {
            return Err(Fault::NoWayToRun(path.into()));
        }

        let runtime = if program.start.python.is_some() { Runtime::Python } else { Runtime::Jvm };
        program.warm = (program.start.server.is_some() && !options.is_always_fresh)
            .then(|| Warm::new(runtime));
        launch::log(options, &program.start.fresh);
        Ok(Ok(program))
    }

    pub fn is_draft(&self) -> bool {
        self.start.draft.is_some()
    }

    /// Links a draft again, for a long search.
    pub fn finish(mut self, options: &Options) -> Result<Result<Self, String>> {
        let Some((object, language)) = self.start.draft.take().zip(self.language) else {
            return Ok(Ok(self));
        };
        let compiler = self.compiler(language, options);
        let linked = compiler.link_and_keep(object)?.map_err(|said| compiler.about_original(&said));
        Ok(linked.map(|()| self))
    }

    /// For a program that is not being judged, so that failing to compile is bad input.
    pub fn build_helper(
        source: &Source,
        role: Role,
        terms: Terms,
        options: &Options,
    ) -> Result<Self> {
        let does_not_compile =
            |said: String| Fault::DoesNotCompile { needs: missing_library(&said), said };
        let built = Self::build(source, terms.for_helper(), options);
        built.and_then(|built| built.map_err(does_not_compile)).map_err(|fault| fault.of(role))
    }

    fn take_command(&mut self, command: &str, path: Option<&Path>) -> Result<()> {
        self.start.fresh = shell::start(command, path, &self.path)
            .ok_or_else(|| Fault::NoCommand(command.into()))?;
        if let Some(path) = path.filter(|path| path.is_file())
            && let Some(python) = shell::python_in(command, path)
        {
            self.source = text_of(path)?;
            self.start.python = Some(python.into());
            self.start.server = Some(self.start.fresh.clone());
        }
        Ok(())
    }

    fn take_script(&mut self, script: String) -> Result<()> {
        let copy = self.folder.path().join("script");
        fs::write(&copy, &script).map_err(Fault::scratch)?;
        let interpreter =
            script.lines().next().expect("a script starts with #!")[2..].split_whitespace();
        self.start.fresh = interpreter.map(OsString::from).chain([copy.into()]).collect();
        self.source = script;
        Ok(())
    }

    pub(super) fn compiler<'a>(&'a self, language: Language, options: &'a Options) -> Compiler<'a> {
        Compiler {
            language,
            path: &self.path,
            source: &self.source,
            is_relayed: self.is_relayed,
            folder: self.folder.path(),
            terms: self.terms,
            room: self.room,
            options,
        }
    }

    pub fn limits(&self) -> Usage {
        self.room.limits
    }

    /// Whether this machine gives it less stack than its site would.
    pub fn has_low_stack(&self) -> bool {
        let wanted = match self.language.filter(|_| !self.is_shell) {
            Some(Language::Java | Language::Kotlin | Language::Go) => None,
            Some(Language::C | Language::Cpp | Language::Rust) if cfg!(windows) => None,
            Some(Language::JavaScript) => self.room.node_stack,
            _ => Some(self.room.stack),
        };
        wanted.is_some_and(|wanted| os::most_stack() < wanted)
    }

    pub fn quirk(&self) -> Option<Quirk> {
        self.start.quirk
    }

    pub fn has_slow_streams(&self) -> bool {
        cfg!(windows) && matches!(self.language, Some(Language::C | Language::Cpp))
    }

    /// Whether the order of its sets may differ from one process to the next.
    pub fn may_heed_hash_seed(&self) -> bool {
        self.start.python.is_some() && regex!(r"set\b|hash|\{|keys|items").is_match(&self.source)
    }

    pub fn is_cpython(&self) -> bool {
        self.start.python.as_ref().is_some_and(|python| !python.to_string_lossy().contains("pypy"))
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = Vec::from_iter(self.start.warning.clone());
        // On macOS and Windows the stack is always low, which is told only of a crash.
        if self.has_low_stack() && os::most_stack() < os::STACK_CEILING {
            warnings.push(Warning::LowStack { bytes: os::most_stack() });
        }
        let must_be_main = !self.terms.is_helper && self.terms.customs().needs_main_class;
        if must_be_main && self.language == Some(Language::Java) && !self.is_shell {
            warnings.extend(java::objection(&self.source));
        }
        warnings
    }
}

fn text_of(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(Fault::unreadable(path))?;
    decode_verbatim(&bytes).map_err(|fault| Fault::Undecodable(path.into(), fault))
}
