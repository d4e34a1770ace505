//! Runs a language's compiler on the copy of a source, and says how to start the result.

use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path};
use std::process::Command;
use std::time::Duration;

use bstr::ByteSlice;

use super::c_family::Object;
use super::language::Language;
use super::launch::{self, launch, log};
use super::run::{Allowance, Run, SHORT_OUTPUT, Start, os};
use super::site::{Checks, Room, Terms};
use super::warm::{JAVA_RUNNER, JAVA_SOURCES, python};
use super::{as_on_linux, java};
use crate::fault::{Fault, Result};
use crate::options::Options;
use crate::report::{Activity, Ending, Library, Quirk, Usage, Warning};

const ALLOWANCE: Allowance = Allowance {
    usage: Usage { time: Duration::from_secs(120), memory: 4 << 30 },
    stack: 8 << 20,
    output: SHORT_OUTPUT,
};

/// Prints the interpreter's real path: launchers such as pyenv's take longer than a test case.
/// Then come the folders of its own modules.
/// CPython can start from the compiled code, which a warm run then need not compile again.
const PYTHON_CHECK: &str = "import marshal, os, sys; from importlib.util import MAGIC_NUMBER; \
    sys.tracebacklimit = 0; code = compile(open('main.py', 'rb').read(), os.path.abspath('main.py'), 'exec'); \
    sys.implementation.name == 'cpython' and open('compiled.pyc', 'wb').write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code)); \
    print(sys.executable, *sys.path[1:], sep=chr(10))";

/// The name of what is built.
pub const PROGRAM: &str = if cfg!(windows) { "main.exe" } else { "main" };
/// Windows has a `python` that only offers to install one, and ends with this status. macOS has such stubs too.
const NOT_INSTALLED: i32 = 9009;

pub type Words = Vec<OsString>;

/// How to start a program.
#[derive(Default)]
pub struct Compiled {
    pub fresh: Words,
    /// How to start a server for it, if its language has one.
    pub server: Option<Words>,
    /// The interpreter, if it is a Python.
    pub python: Option<OsString>,
    /// Where that finds modules, if the program imports some that were saved beside it.
    pub python_path: Option<OsString>,
    pub warning: Option<Warning>,
    pub quirk: Option<Quirk>,
    /// If it was linked in haste.
    pub draft: Option<Object>,
}

/// Or the compiler's complaints.
pub type Outcome = Result<Compiled, String>;

#[derive(Clone, Copy)]
pub struct Compiler<'a> {
    pub language: Language,
    /// The user's file.
    pub path: &'a Path,
    pub source: &'a str,
    /// Whether it is a validator that is to get our own testlib.h.
    pub is_relayed: bool,
    /// Where the copy and all that is built go.
    pub folder: &'a Path,
    pub terms: Terms,
    pub room: Room,
    pub options: &'a Options,
}

impl Compiler<'_> {
    pub fn compile(&self) -> Result<Outcome> {
        self.options.announce(Activity::Compiling);
        let reworded = cfg!(windows).then(|| as_on_linux::reworded(self.source, self.language));
        let reworded = reworded.filter(|own| own != self.source);
        // Two overloads may have become one, and complaints should be about the user's own words.
        if let Some(source) = &reworded
            && let Ok(compiled) = (Compiler { source, ..*self }).compile_copy()?
        {
            return Ok(Ok(compiled));
        }
        let is_of_c = matches!(self.language, Language::C | Language::Cpp);
        let has_short_reals = cfg!(all(target_os = "macos", target_arch = "aarch64"))
            && regex!(r"\blong\s+double\b").is_match(self.source);
        let quirks = [(Quirk::ShortLong, reworded.is_some()), (Quirk::ShortReals, has_short_reals)];
        let quirk = quirks.into_iter().find_map(|(own, holds)| (holds && is_of_c).then_some(own));
        Ok(self.compile_copy()?.map(|compiled| Compiled { quirk, ..compiled }))
    }

    fn compile_copy(&self) -> Result<Outcome> {
        let file = self.copy_name();
        let is_python = self.language == Language::Python;
        self.save(
            &file,
            &if is_python { without_coding_line(self.source) } else { self.source.into() },
        )?;
        let outcome = match self.language {
            Language::C | Language::Cpp => self.c_family()?,
            Language::Rust => self.rust()?,
            Language::Go => self.go()?,
            Language::Java => self.java(&file)?,
            Language::Kotlin => self.kotlin()?,
            Language::Python => self.python()?,
            Language::JavaScript => self.javascript(&file)?,
        };
        Ok(outcome.map_err(|said| self.about_original(&said)))
    }

    /// Complaints about the copy, as if they were about the user's file.
    pub(super) fn about_original(&self, said: &str) -> String {
        let folder = format!("{}{MAIN_SEPARATOR}", self.folder.display());
        said.replace(&folder, "").replace(&self.copy_name(), &self.name())
    }

    fn name(&self) -> String {
        self.path.file_name().expect("a source that was read is a file").to_string_lossy().into()
    }

    pub fn copy_name(&self) -> String {
        let is_module = self.path.extension().is_some_and(|ending| ending == "mjs")
            || self.source.lines().any(|line| line.starts_with("import "));
        match self.language {
            Language::C => "main.c".into(),
            Language::Cpp => "main.cpp".into(),
            Language::Rust => "main.rs".into(),
            Language::Go => "main.go".into(),
            Language::Java => java::names(self.source).file,
            Language::Kotlin => "Main.kt".into(),
            Language::Python => "main.py".into(),
            Language::JavaScript => if is_module { "main.mjs" } else { "main.cjs" }.into(),
        }
    }

    pub(super) fn save(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        let saved =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
        saved.map_err(Fault::scratch)
    }

    /// The words of a command, where `@` before a name stands for the build folder.
    pub(super) fn words(&self, line: &str) -> Words {
        let place = |word: &str| {
            word.strip_prefix('@').map_or(word.into(), |name| self.folder.join(name).into())
        };
        line.split(' ').map(place).collect()
    }

    /// Whether its commands run there. The user's flags may name folders, from where they typed them.
    pub(super) fn is_in_folder(&self) -> bool {
        !matches!(self.language, Language::C | Language::Cpp)
            || cfg!(windows) && self.options.compiler_flags.is_empty()
    }

    /// What the command printed, or its complaints.
    pub fn run(
        &self,
        words: &[OsString],
        adjust: impl FnOnce(&mut Command),
    ) -> Result<Result<String, String>> {
        log(self.options, words);
        let is_in_folder = self.is_in_folder();
        // The parts of MinGW disagree on the encoding of a path, such as one with a Korean user's name.
        let near = |word: &OsString| match Path::new(word).strip_prefix(self.folder) {
            Ok(name) if cfg!(windows) && is_in_folder => Path::new(".").join(name).into(),
            _ => word.clone(),
        };
        let words: Words = words.iter().map(near).collect();
        let mut command = launch::command(&words, Some(self.language), self.folder);
        if is_in_folder {
            command.current_dir(self.folder);
        }
        adjust(&mut command);
        let nothing = tempfile::tempfile_in(self.folder).map_err(Fault::scratch)?;
        let stop = || self.options.budget.check().is_err();
        let Run { ending, output, messages, .. } =
            launch(&command, Start::reading(&nothing), ALLOWANCE, Some(self.language), &stop)?;
        let output = output.to_str_lossy().into_owned();
        if ending == Ending::Normal {
            return Ok(Ok(output));
        }
        let never_started =
            ["during initialization of VM", "insufficient memory for the Java Runtime"];
        if never_started.iter().any(|sign| output.contains(sign)) {
            return Err(Fault::NoRoomForJvm);
        }
        let said = messages + &output;
        let is_too_old =
            regex!(r"unrecognized command.line option .-(std=gnu\+\+17|fmacro-prefix)");
        let is_offer = regex!(r"^xcode-select: |Unable to locate a Java Runtime").is_match(&said);
        if ending == Ending::Status(NOT_INSTALLED)
            || is_offer
            || self.options.compiler_flags.is_empty() && is_too_old.is_match(&said)
        {
            return Err(launch::no_tool(&command, self.language));
        }
        Ok(Err(if said.trim().is_empty() {
            format!("{}: {ending}", words[0].display())
        } else {
            said
        }))
    }

    fn run_line(&self, line: &str) -> Result<Result<String, String>> {
        self.run(&self.words(line), |_| {})
    }

    /// The place of the first standard under which it compiles, or the complaints under the usual one.
    pub(super) fn first_standard(
        &self,
        standards: &[&str],
        words: impl Fn(&str) -> Words,
    ) -> Result<Result<usize, String>> {
        let Err(complaints) = self.run(&words(standards[0]), |_| {})? else { return Ok(Ok(0)) };
        for (place, standard) in standards.iter().enumerate().skip(1) {
            if self.run(&words(standard), |_| {})?.is_ok() {
                return Ok(Ok(place));
            }
        }
        Ok(Err(complaints))
    }

    pub(super) fn warning_of(&self, standards: &[&'static str], used: usize) -> Option<Warning> {
        (used > 0).then(|| Warning::OtherStandard {
            file: self.name(),
            usual: standards[0],
            used: standards[used],
        })
    }

    /// Each of the site's macros after `flag`, with a space before each.
    pub(super) fn defines(&self, flag: &str) -> String {
        self.terms.customs().defines.iter().map(|name| format!(" {flag}{name}")).collect()
    }

    fn rust(&self) -> Result<Outcome> {
        let own = match self.terms.checks {
            None => "-O",
            Some(Checks::All) => "-g -C overflow-checks=on",
            Some(Checks::Overflow) => "-O -C overflow-checks=on",
        };
        let (defines, stack) = (self.defines("--cfg="), self.rust_stack()?);
        let build = |edition: &str| {
            self.words(&format!("rustc {own} {edition}{defines}{stack} -o {PROGRAM} main.rs"))
        };
        let editions = ["--edition=2021", "--edition=2024", "--edition=2018"];
        Ok(self.first_standard(&editions, build)?.map(|used| Compiled {
            fresh: self.built(),
            warning: self.warning_of(&editions, used),
            ..Compiled::default()
        }))
    }

    /// On Windows the linker sets it, and each has its own flag for that.
    fn rust_stack(&self) -> Result<String> {
        if !cfg!(windows) {
            return Ok(String::new());
        }
        let is_msvc = self.run_line("rustc -vV")?.is_ok_and(|version| version.contains("msvc"));
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        Ok(format!(" -Clink-arg={flag}{}", self.room.stack))
    }

    pub(super) fn built(&self) -> Words {
        vec![self.folder.join(PROGRAM).into()]
    }

    fn go(&self) -> Result<Outcome> {
        let words = self.words(&format!(
            "go build -tags={} -o {PROGRAM} main.go",
            self.terms.customs().defines.join(",")
        ));
        let mut built = self.run(&words, |_| {})?;
        // Without the user's cache, Go builds its standard library again.
        if built.as_ref().is_err_and(|said| said.contains("build cache")) {
            built = self.run(&words, |command| {
                command.env("GOCACHE", self.folder.join("cache"));
            })?;
        }
        Ok(built.map(|_| Compiled { fresh: self.built(), ..Compiled::default() }))
    }

    /// The old generation alone has room for the whole limit, as one large array must fit there.
    fn jvm(&self) -> String {
        let limit = (self.room.limits.memory >> 20).max(8);
        let (young, stack) = ((limit / 4).min(64), (self.room.jvm_stack >> 20).max(1));
        let checks = self.terms.is_helper.then_some(&"-ea");
        let flags: String = self
            .terms
            .customs()
            .jvm_flags
            .iter()
            .chain(checks)
            .map(|flag| format!(" {flag}"))
            .collect();
        format!(
            "java -Xmx{}m -Xmn{young}m -Xss{stack}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 \
             -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8{flags}",
            limit + young
        )
    }

    /// Saves the server's sources, and gives their names for a command.
    fn save_runner(&self) -> Result<String> {
        let names = JAVA_SOURCES.map(|(name, _)| format!("boardwise/{name}"));
        names.iter().zip(JAVA_SOURCES).try_for_each(|(name, (_, text))| self.save(name, text))?;
        Ok(names.join(" "))
    }

    fn java(&self, file: &str) -> Result<Outcome> {
        let main_class = java::names(self.source).main_class;
        let javac = format!("{JAVAC} {file}");
        let mut built = self.run_line(&format!("{javac} {}", self.save_runner()?))?;
        let has_server = built.is_ok();
        if built.as_ref().is_err_and(|said| said.contains("boardwise/Warm")) {
            built = self.run_line(&javac)?;
        }
        let jvm = self.jvm();
        Ok(built.map(|_| Compiled {
            fresh: self.words(&format!("{jvm} -cp @ {main_class}")),
            server: has_server
                .then(|| self.words(&format!("{jvm} -cp @ {JAVA_RUNNER} {main_class} @"))),
            ..Compiled::default()
        }))
    }

    fn kotlin(&self) -> Result<Outcome> {
        let kotlinc = if cfg!(windows) { "kotlinc.bat" } else { "kotlinc -J-XX:-UsePerfData" };
        let line = format!("{kotlinc} -include-runtime -d main.jar Main.kt");
        if let Err(complaints) = self.run_line(&line)? {
            return Ok(Err(complaints));
        }
        // Kotlin needs only a Java runtime, so there may be no compiler for the server.
        let has_server =
            matches!(self.run_line(&format!("{JAVAC} {}", self.save_runner()?)), Ok(Ok(_)));
        let (jvm, main_class) = (self.jvm(), java::kotlin_main_class(self.source));
        Ok(Ok(Compiled {
            fresh: self.words(&format!("{jvm} -jar @main.jar")),
            server: has_server
                .then(|| self.words(&format!("{jvm} -cp @ {JAVA_RUNNER} {main_class} @main.jar"))),
            ..Compiled::default()
        }))
    }

    /// With the first of the site's interpreters that is installed.
    fn python(&self) -> Result<Outcome> {
        let check = |name: &'static str| {
            let words =
                [self.words(&format!("{name} -X utf8 -W ignore -c")), vec![PYTHON_CHECK.into()]]
                    .concat();
            self.run(&words, |_| {}).map(|checked| (name, checked))
        };
        let named_here = |&name: &&'static str| match name {
            "python3" if cfg!(windows) => vec!["py", "python"],
            _ => vec![name],
        };
        let names: Vec<_> = self.terms.customs().pythons.iter().flat_map(named_here).collect();
        let (last, others) = names.split_last().expect("each site has one");
        let mut checks = others.iter().copied().map(check);
        let found = checks.find(|checked| !matches!(checked, Err(Fault::NoTool { .. })));
        let (name, checked) = found.unwrap_or_else(|| check(last))?;
        Ok(checked.map(|printed| {
            let mut lines = printed.lines();
            let python =
                OsString::from(lines.next().filter(|own| Path::new(own).is_file()).unwrap_or(name));
            let starting = |file: &str| {
                [vec![python.clone()], self.words(&format!("-X utf8 -W ignore @{file}"))].concat()
            };
            let compiled =
                if self.folder.join("compiled.pyc").exists() { "compiled.pyc" } else { "main.py" };
            Compiled {
                fresh: starting("main.py"),
                server: Some(starting(compiled)),
                python: Some(python.clone()),
                python_path: self.python_path(lines),
                ..Compiled::default()
            }
        }))
    }

    /// The modules beside the source come last, as no judge lets `random.py` there hide the real one.
    fn python_path<'p>(&self, own: impl Iterator<Item = &'p str>) -> Option<OsString> {
        let beside = self.path.parent()?;
        let mut imported =
            python::imports(self.source).map(|name| name.split('.').next().unwrap_or(name));
        imported.any(|name| python::is_in(beside, name)).then_some(())?;
        std::env::join_paths(own.map(Path::new).map(Path::to_owned).chain([beside.into()])).ok()
    }

    fn javascript(&self, file: &str) -> Result<Outcome> {
        // In KB, and well within the process's own stack, past which Node would crash.
        let most = self.room.stack.min(os::most_stack()) / 8 * 7;
        let stack =
            self.room.node_stack.map(|stack| format!(" --stack-size={}", stack.min(most) >> 10));
        let fresh = self.words(&format!("node{} @{file}", stack.unwrap_or_default()));
        Ok(self
            .run_line(&format!("node --check {file}"))?
            .map(|_| Compiled { fresh, ..Compiled::default() }))
    }
}

/// The library whose absence a compiler or an interpreter complains of.
pub fn missing_library(said: &str) -> Option<Library> {
    type Kind = fn(String) -> Library;
    let patterns: [(_, Kind); 3] = [
        (
            regex!(
                r"(?:can't find crate for|(?:unlinked|undeclared|missing) crate(?: or module)?|a crate named) `(\w+)`"
            ),
            Library::Crate,
        ),
        (regex!(r"fatal error: '?([\w./-]+)'?(?:: No such file| file not found)"), Library::Header),
        (regex!(r"ModuleNotFoundError: No module named '(\w+)"), Library::Module),
    ];
    patterns
        .into_iter()
        .find_map(|(pattern, library)| Some(library(pattern.captures(said)?[1].into())))
}

const JAVAC: &str = "javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -J-Dfile.encoding=UTF-8 \
    -J-Dstderr.encoding=UTF-8 -encoding UTF-8 -d .";

/// The copy is UTF-8, so a line such as `# coding: cp949` is no longer true.
fn without_coding_line(source: &str) -> String {
    let is_coding =
        |index: usize, line: &str| index < 2 && line.starts_with('#') && line.contains("coding");
    source
        .split_inclusive('\n')
        .enumerate()
        .map(|(index, line)| if is_coding(index, line) { "\n" } else { line })
        .collect()
}
