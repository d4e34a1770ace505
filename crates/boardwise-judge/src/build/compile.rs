//! Runs a language's compiler on the copy of a source, and says how to start the result.

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use boardwise::{Error, Result};

use super::language::Language;
use super::{SHORT_OUTPUT, java, launch, log, trouble};
use crate::run::{Allowance, Run, os};
use crate::warm::{JAVA_RUNNER, JAVA_SOURCES};
use crate::{Ending, Options, Usage};

const ALLOWANCE: Allowance = Allowance {
    usage: Usage { time: Duration::from_secs(120), memory: 4 << 30 },
    stack: 8 << 20,
    output: SHORT_OUTPUT,
};

/// Prints the interpreter's real path: launchers such as pyenv's take longer than a test case.
/// CPython can start from the compiled code, which a warm run then need not compile again.
const PYTHON_CHECK: &str = "import marshal, os, sys; from importlib.util import MAGIC_NUMBER; \
    sys.tracebacklimit = 0; code = compile(open('main.py', 'rb').read(), os.path.abspath('main.py'), 'exec'); \
    sys.implementation.name == 'cpython' and open('compiled.pyc', 'wb').write(MAGIC_NUMBER + bytes(12) + marshal.dumps(code)); \
    print(sys.executable)";

pub type Words = Vec<OsString>;

/// How to start a program.
#[derive(Default)]
pub struct Compiled {
    pub fresh: Words,
    /// How to start a server for it, if its language has one.
    pub server: Option<Words>,
    /// For C, C++ and Rust: how to build it again with its mistakes checked for, as `checked`.
    pub checked_build: Option<Words>,
}

/// Or the compiler's complaints.
pub type Outcome = Result<Compiled, String>;

pub struct Compiler<'a> {
    pub language: Language,
    /// The user's file.
    pub path: &'a Path,
    pub source: &'a str,
    /// Where the copy and all that is built go.
    pub folder: &'a Path,
    pub memory_limit: u64,
    pub options: &'a Options,
}

impl Compiler<'_> {
    pub fn compile(&self) -> Result<Outcome> {
        self.options.budget.report("compiling", 0, 1);
        let file = self.copy_name();
        let is_python = self.language == Language::Python;
        self.save(
            &file,
            &if is_python { without_coding_line(self.source) } else { self.source.into() },
        )?;
        let outcome = match self.language {
            Language::C | Language::Cpp => self.c_family(&file)?,
            Language::Rust => self.rust()?,
            Language::Go => self.go()?,
            Language::Java => self.java(&file)?,
            Language::Kotlin => self.kotlin()?,
            Language::Python => self.python()?,
            Language::JavaScript => self.javascript(&file)?,
        };
        Ok(outcome.map_err(|said| {
            said.replace(&format!("{}/", self.folder.display()), "").replace(&file, &self.name())
        }))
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

    fn save(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.join(name);
        let saved =
            path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
        saved.map_err(trouble("copy the program"))
    }

    /// The words of a command, where `@` before a name stands for the build folder.
    fn words(&self, line: &str) -> Words {
        let place = |word: &str| {
            word.strip_prefix('@').map_or(word.into(), |name| self.folder.join(name).into())
        };
        line.split(' ').map(place).collect()
    }

    /// What the command printed, or its complaints.
    pub fn run(
        &self,
        words: &[OsString],
        adjust: impl FnOnce(&mut Command),
    ) -> Result<Result<String, String>> {
        log(self.options, words);
        let mut command = self.language.command(words, self.folder);
        // The user's flags may name folders, from where they typed them.
        if !matches!(self.language, Language::C | Language::Cpp) {
            command.current_dir(self.folder);
        }
        adjust(&mut command);
        let nothing =
            tempfile::tempfile_in(self.folder).map_err(trouble("make a temporary file"))?;
        let stop = || self.options.budget.check().is_err();
        let Run { ending, output, messages, .. } =
            launch(&command, &nothing, ALLOWANCE, Some(self.language), &stop)?;
        if ending == Ending::Normal {
            return Ok(Ok(output));
        }
        let never_started =
            ["during initialization of VM", "insufficient memory for the Java Runtime"];
        if never_started.iter().any(|sign| output.contains(sign)) {
            return Err(Error::TooLarge(
                "the Java runtime cannot start; raise the system's memory limit (ulimit -v)".into(),
            ));
        }
        let said = messages + &output;
        Ok(Err(if said.trim().is_empty() { format!("the compiler {ending}") } else { said }))
    }

    fn run_line(&self, line: &str) -> Result<Result<String, String>> {
        self.run(&self.words(line), |_| {})
    }

    /// The first of the standards that judges offer under which it compiles. The complaints are
    /// those under the first.
    fn first_standard(
        &self,
        standards: &[&'static str],
        words: impl Fn(&str) -> Words,
    ) -> Result<Result<&'static str, String>> {
        let Err(complaints) = self.run(&words(standards[0]), |_| {})? else {
            return Ok(Ok(standards[0]));
        };
        for standard in &standards[1..] {
            if self.run(&words(standard), |_| {})?.is_ok() {
                let (name, usual) = (self.name(), standards[0]);
                self.options.warn(format!("{name} does not compile with {usual}, so {standard} was used; choose that on the judge too"));
                return Ok(Ok(standard));
            }
        }
        Ok(Err(complaints))
    }

    fn c_family(&self, file: &str) -> Result<Outcome> {
        let (compiler, standards) = match self.language {
            Language::C => ("gcc", ["-std=gnu11", "-std=gnu2x"].as_slice()),
            _ => ("g++", ["-std=gnu++20", "-std=gnu++17", "-std=gnu++2b"].as_slice()),
        };
        self.save("fallback/bits/stdc++.h", include_str!("stdc++.hpp"))?;
        let flags = || self.options.compiler_flags.iter().map(OsString::from);
        let with_source = |standard: &str, own: &str| {
            let mut words = self.words(&format!("{compiler} {standard} {own} -DONLINE_JUDGE -DBOJ @{file} -idirafter @fallback -iquote"));
            // Headers saved beside the source.
            words.push(self.path.parent().unwrap_or(Path::new(".")).into());
            words.extend(flags());
            words
        };
        let standard = match self
            .first_standard(standards, |standard| with_source(standard, "-O2 -c -o @main.o"))?
        {
            Ok(standard) => standard,
            Err(complaints) => return Ok(Err(complaints)),
        };

        // A static program starts in half the time. With an older glibc, its threads crash.
        let has_threads =
            ["thread", "async", "dlopen"].iter().any(|word| self.source.contains(word));
        let link = |own: &str| {
            [
                self.words(&format!("{compiler} {own} -o @main @main.o")),
                flags().collect(),
                self.words("-lm"),
            ]
            .concat()
        };
        let is_static = cfg!(target_os = "linux")
            && !has_threads
            && self.run(&link("-static"), |_| {})?.is_ok();
        if !is_static && let Err(complaints) = self.run(&link("-pthread"), |_| {})? {
            return Ok(Err(complaints));
        }
        let checks = "-g -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_DEBUG \
            -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG -pthread -o @checked";
        let checked_build = [with_source(standard, checks), self.words("-O0 -lm")].concat();
        Ok(Ok(Compiled {
            fresh: self.words("@main"),
            server: None,
            checked_build: Some(checked_build),
        }))
    }

    fn rust(&self) -> Result<Outcome> {
        let build = |edition: &str, own: &str| {
            self.words(&format!("rustc -O {edition} --cfg ONLINE_JUDGE {own} main.rs"))
        };
        let editions = ["--edition=2021", "--edition=2024", "--edition=2018"];
        Ok(self.first_standard(&editions, |edition| build(edition, "-o main"))?.map(|edition| {
            let checked_build =
                build(edition, "-g -C opt-level=0 -C overflow-checks=on -o checked");
            Compiled {
                fresh: self.words("@main"),
                server: None,
                checked_build: Some(checked_build),
            }
        }))
    }

    fn go(&self) -> Result<Outcome> {
        let words = self.words("go build -tags ONLINE_JUDGE -o main main.go");
        let mut built = self.run(&words, |_| {})?;
        // Without the user's cache, Go builds its standard library again.
        if built.as_ref().is_err_and(|said| said.contains("build cache")) {
            built = self.run(&words, |command| {
                command.env("GOCACHE", self.folder.join("cache"));
            })?;
        }
        Ok(built.map(|_| Compiled { fresh: self.words("@main"), ..Compiled::default() }))
    }

    /// The old generation alone has room for the whole limit, as one large array must fit there.
    fn jvm(&self) -> String {
        let limit = (self.memory_limit >> 20).max(8);
        let young = (limit / 4).min(64);
        format!(
            "java -Xmx{}m -Xmn{young}m -Xss{}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1",
            limit + young,
            limit.min(512)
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
            checked_build: None,
        }))
    }

    fn kotlin(&self) -> Result<Outcome> {
        if let Err(complaints) =
            self.run_line("kotlinc -J-XX:-UsePerfData -include-runtime -d main.jar Main.kt")?
        {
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
            checked_build: None,
        }))
    }

    fn python(&self) -> Result<Outcome> {
        let check = [self.words("python3 -W ignore -c"), vec![PYTHON_CHECK.into()]].concat();
        Ok(self.run(&check, |_| {})?.map(|printed| {
            let starting = |file: &str| {
                let mut words = self.words(&format!("python3 -X utf8 -W ignore @{file}"));
                if Path::new(printed.trim()).is_file() {
                    words[0] = printed.trim().into();
                }
                words
            };
            let compiled =
                if self.folder.join("compiled.pyc").exists() { "compiled.pyc" } else { "main.py" };
            Compiled {
                fresh: starting("main.py"),
                server: Some(starting(compiled)),
                checked_build: None,
            }
        }))
    }

    fn javascript(&self, file: &str) -> Result<Outcome> {
        // In KB, and well within the process's own stack, past which Node would crash.
        let stack =
            (super::stack_for(self.memory_limit).min(os::most_stack()) / 8 * 7 / 1024).min(65_000);
        let fresh = self.words(&format!("node --stack-size={stack} @{file}"));
        Ok(self
            .run_line(&format!("node --check {file}"))?
            .map(|_| Compiled { fresh, ..Compiled::default() }))
    }
}

const JAVAC: &str = "javac -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -d .";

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
