//! From a file as it was saved to a program that can be run.

mod java;
mod language;

use std::ffi::OsString;
use std::fs;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use boardwise::{Error, Result, input::decode_verbatim};
use tempfile::TempDir;

use crate::run::{self, Allowance, Run, Stop};
use crate::{Ending, Options, Source, Usage};
use language::Language;

/// For programs that belong to no known problem.
pub const DEFAULT_LIMITS: Usage = Usage { time: Duration::from_secs(5), memory: 512 << 20 };
/// Bytes of output that are enough for an answer which is known to be short.
pub const SHORT_OUTPUT: usize = 1 << 20;
pub const LONGEST_OUTPUT: usize = 64 << 20;
const COMPILER_ALLOWANCE: Allowance = Allowance {
    usage: Usage { time: Duration::from_secs(120), memory: 4 << 30 },
    stack: 8 << 20,
    output: SHORT_OUTPUT,
};
const LARGEST_SOURCE_MIB: u64 = 16;
/// Carries the path into a shell command, where no quoting can then go wrong.
const FILE_VARIABLE: &str = "BOARDWISE_FILE";

pub struct Program {
    pub limits: Usage,
    /// Empty for an executable.
    pub source: String,
    folder: TempDir,
    language: Option<Language>,
    words: Vec<OsString>,
    /// A shell command runs where it was typed, and everything else in an empty folder.
    is_shell: bool,
    path: PathBuf,
}

/// What one run of a program is given.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub input: &'a str,
    pub arguments: &'a [&'a str],
    /// Names and contents, written in the folder where it starts.
    pub files: &'a [(&'a str, &'a str)],
    /// CPU time, if less than the program's limit will do.
    pub patience: Option<Duration>,
    pub most_output: usize,
}

impl<'a> Job<'a> {
    pub fn reading(input: &'a str) -> Self {
        Self { input, arguments: &[], files: &[], patience: None, most_output: SHORT_OUTPUT }
    }
}

/// A program, or the compiler's complaints.
pub type Built = Result<Program, String>;

fn trouble(action: impl std::fmt::Display) -> impl Fn(io::Error) -> Error {
    move |error| Error::Invalid(format!("cannot {action}: {error}"))
}

impl Program {
    pub fn build(source: &Source, limits: Usage, options: &Options) -> Result<Built> {
        let path = source.path.as_deref().unwrap_or(Path::new("."));
        let unreadable = trouble(format!("read {}", path.display()));
        let file = fs::metadata(path).map_err(&unreadable)?;
        let language = Language::of(path);
        let allowed = language.map_or(limits, |language| language.allowance(limits));
        let mut program = Self {
            limits: Usage {
                time: options.time_limit.unwrap_or(allowed.time),
                memory: options.memory_limit.unwrap_or(allowed.memory),
            },
            source: String::new(),
            folder: TempDir::with_prefix("boardwise-")
                .map_err(trouble("make a temporary folder"))?,
            language,
            words: Vec::new(),
            is_shell: source.command.is_some(),
            path: std::path::absolute(path).map_err(&unreadable)?,
        };
        let (name, is_small) = (path.display(), file.len() <= LARGEST_SOURCE_MIB << 20);

        if let Some(command) = &source.command {
            program.words = ["sh", "-c", &with_file(command, source.path.as_deref())]
                .map(OsString::from)
                .into();
        } else if !file.is_file() {
            return Err(Error::Invalid(format!("{name} is not a file; name the program itself")));
        } else if let Some(language) = language {
            if !is_small {
                return Err(Error::TooLarge(format!(
                    "{name}: source is limited to {LARGEST_SOURCE_MIB} MiB"
                )));
            }
            let bytes = fs::read(path).map_err(&unreadable)?;
            program.source = decode_verbatim(&bytes).map_err(|error| error.at(&name))?;
            if let Some(complaints) = program.compile(language, options)? {
                return Ok(Err(complaints));
            }
        } else if let Some(script) = is_small.then(|| script(path)).flatten() {
            let interpreter = script.lines().next().unwrap_or_default()[2..].split_whitespace();
            program.words = interpreter
                .map(OsString::from)
                .chain([program.save("script", &script)?.into()])
                .collect();
            program.source = script;
        } else if run::is_executable(&file) {
            program.words = vec![program.path.clone().into()];
        } else {
            return Err(Error::Invalid(format!(
                "{name} is not executable and does not end in {}; say how to run it, as in --run 'ruby {{}}'",
                language::ENDINGS
            )));
        }
        log(options, &program.words);
        Ok(Ok(program))
    }

    /// For a program that is not being judged, so that failing to compile is bad input.
    pub fn build_helper(source: &Source, role: &str, options: &Options) -> Result<Self> {
        let built = Self::build(source, DEFAULT_LIMITS, options).and_then(|built| {
            built.map_err(|complaints| {
                Error::Invalid(format!("it does not compile:\n{}", crate::excerpt(&complaints, 20)))
            })
        });
        built.map_err(|error| error.at(role))
    }

    fn save(&self, name: &str, text: &str) -> Result<PathBuf> {
        let copy = self.folder.path().join(name);
        fs::write(&copy, text).map_err(trouble("copy the program"))?;
        Ok(copy)
    }

    /// Gives the compiler's complaints if it fails.
    fn compile(&mut self, language: Language, options: &Options) -> Result<Option<String>> {
        let recipe = language.recipe(&self.path, &self.source, self.limits.memory);
        let is_python = language == Language::Python;
        self.save(
            &recipe.file,
            &if is_python { without_coding_line(&self.source) } else { self.source.clone() },
        )?;
        let folder = self.folder.path();
        let words: Vec<OsString> = recipe.compile.iter().map(OsString::from).collect();
        log(options, &words);
        options.budget.report("compiling", 0, 1);
        let mut command = self.command(&words, folder);
        command.current_dir(folder).stdin(Stdio::null()).env("GOCACHE", folder.join("cache"));
        let compiled =
            self.launch(&mut command, COMPILER_ALLOWANCE, &|| options.budget.check().is_err())?;
        if compiled.ending != Ending::Normal {
            let never_started =
                ["during initialization of VM", "insufficient memory for the Java Runtime"];
            if never_started.iter().any(|sign| compiled.output.contains(sign)) {
                return Err(Error::TooLarge(
                    "the Java runtime cannot start; raise the system's memory limit (ulimit -v)"
                        .into(),
                ));
            }
            let name = self.path.file_name().unwrap_or_default().to_string_lossy();
            let said = (compiled.messages + &compiled.output)
                .replace(&format!("{}/", folder.display()), "");
            let said = said.replace(&recipe.file, &name);
            return Ok(Some(if said.trim().is_empty() {
                format!("the compiler {}", compiled.ending)
            } else {
                said
            }));
        }
        let place = |word: &String| {
            word.strip_prefix('@').map_or(word.into(), |name| folder.join(name).into())
        };
        self.words = recipe.run.iter().map(place).collect();
        if is_python && Path::new(compiled.output.trim()).is_file() {
            self.words[0] = compiled.output.trim().into();
        }
        Ok(None)
    }

    fn command(&self, words: &[OsString], scratch: &Path) -> Command {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).env("ONLINE_JUDGE", "1").env("TMPDIR", scratch);
        if cfg!(target_os = "linux")
            && matches!(self.language, Some(Language::Java | Language::Kotlin))
        {
            // Under any other locale the JVM cannot open a class with a Korean name.
            command.env("LC_ALL", "C.UTF-8");
        }
        command
    }

    fn launch(&self, command: &mut Command, allowance: Allowance, stop: Stop) -> Result<Run> {
        let name = command.get_program().display().to_string();
        match (run::run(command, allowance, stop), self.language) {
            (Ok(Some(run)), _) => Ok(run),
            (Ok(None), _) => Err(Error::Cancelled("interrupted".into())),
            (Err(error), Some(language)) if error.kind() == io::ErrorKind::NotFound => {
                Err(Error::Invalid(format!(
                    "{name} was not found; install {}",
                    language.what_to_install()
                )))
            }
            (Err(error), _) => Err(trouble(format!("start {name}"))(error)),
        }
    }

    pub fn run(&self, job: Job, stop: Stop) -> Result<Run> {
        let prepare = || {
            let scratch = TempDir::new_in(&self.folder)?;
            // A file, as on a judge: some solutions ask for its size, or open /dev/stdin.
            let mut stdin = tempfile::tempfile_in(&self.folder)?;
            stdin.write_all(job.input.as_bytes())?;
            stdin.rewind()?;
            job.files
                .iter()
                .try_for_each(|(name, text)| fs::write(scratch.path().join(name), text))?;
            Ok((scratch, stdin))
        };
        let (scratch, stdin) = prepare().map_err(trouble("write the input"))?;
        let mut command = self.command(&self.words, scratch.path());
        command.args(job.arguments);
        if self.is_shell {
            command.env(FILE_VARIABLE, &self.path);
        } else {
            command.current_dir(&scratch);
        }
        let memory =
            self.limits.memory.saturating_add(self.language.map_or(0, Language::runtime_memory));
        // macOS refuses a larger stack, and threads take this much address space each.
        let stack = memory.min(if cfg!(target_os = "macos") { 63 << 20 } else { 1 << 30 });
        let time = job.patience.map_or(self.limits.time, |patience| patience.min(self.limits.time));
        let allowance = Allowance { usage: Usage { time, memory }, stack, output: job.most_output };
        let mut run = self.launch(command.stdin(stdin), allowance, stop)?;
        if self.is_shell && matches!(run.ending, Ending::Status(126 | 127)) {
            return Err(Error::Invalid(format!(
                "the command could not be started: {}",
                run.messages.trim().escape_debug()
            )));
        }
        // The folder's name is random, and a report should be the same every time.
        run.messages = run.messages.replace(&format!("{}/", self.folder.path().display()), "");
        Ok(run)
    }
}

fn log(options: &Options, words: &[OsString]) {
    let shown = |word: &OsString| match word.to_string_lossy() {
        word if word.contains([' ', '\'', '"', '$']) => format!("{word:?}"),
        word => word.into_owned(),
    };
    if let Some(log) = options.log {
        log(&words.iter().map(shown).collect::<Vec<_>>().join(" "));
    }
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
fn script(path: &Path) -> Option<String> {
    let bytes = fs::read(path).ok()?;
    let text = decode_verbatim(&bytes).ok()?.replace("\r\n", "\n");
    let names_interpreter = !text.lines().next()?.strip_prefix("#!")?.trim().is_empty();
    let starts = text.as_bytes() == bytes && run::is_executable(&fs::metadata(path).ok()?);
    (names_interpreter && !starts).then_some(text)
}

/// The copy is UTF-8, so a line such as `# coding: cp949` is no longer true.
fn without_coding_line(source: &str) -> String {
    let lines = source.split_inclusive('\n').enumerate();
    let keep = |(index, line): (usize, &'_ str)| {
        index > 1 || !(line.starts_with('#') && line.contains("coding"))
    };
    lines.map(|numbered| if keep(numbered) { numbered.1 } else { "\n" }).collect()
}
