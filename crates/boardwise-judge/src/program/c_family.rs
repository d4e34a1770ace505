//! Builds C and C++, or takes them from the cache.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::cache::{Entry, prerequisites};
use super::compile::{Compiled, Compiler, Outcome, PROGRAM, Words};
use super::language::Language;
use super::site::Checks;
use super::{as_on_linux, relay, testlib};
use crate::fault::{Fault, Result};

/// Links in a quarter of the time that a static program takes. On those, gold is too little used to trust.
const GOLD: &str = "-pthread -fuse-ld=gold";

/// What is known of `main.o`, until its program is linked for good.
pub struct Object {
    entry: Option<Entry>,
    /// The place of the standard under which it compiled.
    standard: usize,
    started: SystemTime,
    flags: &'static str,
}

impl Compiler<'_> {
    fn tool(&self) -> (&'static str, &'static [&'static str]) {
        match self.language {
            Language::C => ("gcc", self.terms.customs().c_standards),
            _ => ("g++", self.terms.customs().cpp_standards),
        }
    }

    pub(super) fn user_flags(&self) -> Words {
        self.options.compiler_flags.iter().map(OsString::from).collect()
    }

    fn beside(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new("."))
    }

    /// The flags that decide what the library's headers mean, and the others that make the build.
    fn flags(&self, has_testlib: bool) -> [&'static str; 2] {
        match self.terms.checks {
            Some(Checks::All) => [
                "-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_DEBUG \
                 -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG -pthread",
                "-fsanitize=address,undefined",
            ],
            Some(Checks::Overflow) => ["-O2", "-fsanitize=signed-integer-overflow"],
            // Our own header is short, and a validator that is run backwards makes every input.
            None if self.is_relayed => ["-O1", "-s"],
            // testlib takes several times as long to optimise as its programs ever run.
            None if has_testlib && self.terms.is_helper => ["-O0", "-s"],
            None => ["-O2", "-s"],
        }
    }

    pub(super) fn c_family(&self) -> Result<Outcome> {
        self.save("fallback/bits/stdc++.h", include_str!("stdc++.hpp"))?;
        let testlib = self.testlib()?;
        if let Some(text) = &testlib {
            self.save(&format!("include/{}", testlib::NAME), text)?;
        }
        let (flags, version) = (self.flags(testlib.is_some()), self.version()?);
        let entry = version.as_ref().and_then(|own| self.entry(own, flags, testlib.as_deref()));
        let compiled = |standard: usize, draft: Option<Object>| Compiled {
            fresh: self.built(),
            warning: self.warning_of(self.tool().1, standard),
            draft,
            ..Compiled::default()
        };
        if let Some(standard) =
            entry.as_ref().and_then(|entry| entry.restore(&self.folder.join(PROGRAM)))
        {
            return Ok(Ok(compiled(standard, None)));
        }

        let started = SystemTime::now();
        let standard = match self.object(flags, version.as_deref())? {
            Ok(standard) => standard,
            Err(complaints) => return Ok(Err(complaints)),
        };
        let object = Object { entry, standard, started, flags: flags[1] };
        if self.terms.is_draft && cfg!(target_os = "linux") && self.link(GOLD, &object)?.is_ok() {
            return Ok(Ok(compiled(standard, Some(object))));
        }
        Ok(self.link_and_keep(object)?.map(|()| compiled(standard, None)))
    }

    fn link(&self, way: &str, object: &Object) -> Result<Result<String, String>> {
        let line = format!("{} {way} {} -o @{PROGRAM} @main.o", self.tool().0, object.flags);
        self.run(&[self.words(&line), self.user_flags(), self.words("-lm")].concat(), |_| {})
    }

    pub(super) fn link_and_keep(&self, object: Object) -> Result<Result<(), String>> {
        let mut linked = Ok(String::new());
        for way in self.linking() {
            linked = self.link(&way, &object)?;
            if linked.is_ok() {
                self.keep(object);
                break;
            }
        }
        Ok(linked.map(drop))
    }

    fn keep(&self, Object { entry, standard, started, .. }: Object) -> Option<()> {
        let entry = entry?;
        let mut headers = self.prerequisites(&fs::read_to_string(self.folder.join("main.d")).ok()?);
        // A precompiled header lists the files that it was made of.
        let is_ours = |path: &PathBuf| {
            path.starts_with(self.folder)
                || !path.exists()
                || path.extension() == Some("gch".as_ref())
        };
        headers.retain(|path| !is_ours(path));
        entry.store(&fs::read(self.folder.join(PROGRAM)).ok()?, standard, headers, started)
    }

    fn testlib(&self) -> Result<Option<String>> {
        if self.is_relayed {
            return Ok(Some(relay::HEADER.into()));
        }
        let path = testlib::is_included(self.source)
            .then(|| testlib::find(self.path, self.options))
            .flatten();
        let read = |path| fs::read(&path).map_err(Fault::unreadable(path));
        Ok(path.map(read).transpose()?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }

    /// The compiler's, for the cache. `None` if there is no cache, or the user's flags may name
    /// libraries that could change unseen.
    fn version(&self) -> Result<Option<String>> {
        let is_known = |flag: &String| {
            ["-D", "-U", "-I", "-O", "-W", "-std="].iter().any(|start| flag.starts_with(start))
                && !flag.starts_with("-Wl")
        };
        if self.options.cache.is_none() || !self.options.compiler_flags.iter().all(is_known) {
            return Ok(None);
        }
        Ok(self.run(&self.words(&format!("{} --version", self.tool().0)), |_| {})?.ok())
    }

    /// What else decides which headers are found, and what they mean.
    pub(super) fn surroundings(&self) -> String {
        let searches = self.options.compiler_flags.iter().any(|flag| flag.starts_with("-I"));
        format!(
            "{:?} {:?} {:?}",
            self.options.compiler_flags,
            searches.then(std::env::current_dir),
            ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"].map(std::env::var_os),
        )
    }

    fn entry(&self, version: &str, flags: [&str; 2], testlib: Option<&str>) -> Option<Entry> {
        // A header that is not found beside the source today may be there tomorrow.
        let included = regex!(r#"#\s*include\s*"([^"]+)""#).captures_iter(self.source);
        let neighbours = included
            .filter(|found| &found[1] != testlib::NAME)
            .map(|found| self.beside().join(&found[1]));
        let neighbours: Vec<_> = neighbours.filter(|path| path.exists()).collect();
        let setting = format!(
            "{:?} {flags:?} {} {:?} {neighbours:?} {}",
            self.tool(),
            self.macros(),
            self.linking(),
            self.surroundings()
        );
        let key = [version, &setting, self.source, testlib.unwrap_or("")];
        Entry::of(self.options.cache.as_ref()?, key.map(str::as_bytes))
    }

    pub(super) fn prerequisites(&self, rule: &str) -> Vec<PathBuf> {
        prerequisites(rule, if self.is_in_folder() { self.folder } else { Path::new(".") })
    }

    /// The site's macros, and what makes this system's compiler act as a judge's.
    fn macros(&self) -> String {
        self.defines("-D") + as_on_linux::C_FLAGS
    }

    /// The ways to link it, of which the first that works is taken.
    fn linking(&self) -> Vec<String> {
        // MinGW's libraries may not be found when it runs, and its stack is fixed now.
        if cfg!(windows) {
            return vec![format!("-static -pthread -Wl,--stack,{}", self.room.stack)];
        }
        let has_threads =
            ["thread", "async", "dlopen"].iter().any(|word| self.source.contains(word));
        let quickest = match self.terms.checks {
            _ if !cfg!(target_os = "linux") => None,
            Some(_) => Some(GOLD),
            // A static program starts in half the time. With an older glibc, its threads crash.
            None if has_threads => None,
            // The other flags spare the linker a quarter of its work, and change no code.
            None => Some("-static -fno-use-linker-plugin -Wl,--hash-size=31,--build-id=none"),
        };
        quickest.into_iter().chain(["-pthread"]).map(Into::into).collect()
    }

    /// The place of the standard under which it compiles, or the complaints.
    fn object(
        &self,
        [common, own]: [&str; 2],
        version: Option<&str>,
    ) -> Result<Result<usize, String>> {
        let ((compiler, standards), file) = (self.tool(), self.copy_name());
        let shared = |standard: &str| format!("{standard} {common}{}", self.macros());
        // A failed `assert` names its file, whose folder will be gone when the build is used again.
        let mut without_folder = OsString::from("-fmacro-prefix-map=");
        without_folder.extend([self.folder.as_os_str(), "/=".as_ref()]);
        let to_object = |standard: &str| {
            let checks =
                if self.terms.checks.is_some() { format!("-pipe {own}") } else { "-pipe".into() };
            let line = format!(
                "{compiler} {} {checks} -c -MD -MF @main.d -o @main.o @{file} -I @include -idirafter @fallback -iquote @include -iquote",
                shared(standard)
            );
            [
                self.words(&line),
                vec![self.beside().into(), without_folder.clone()],
                self.user_flags(),
            ]
            .concat()
        };
        let header =
            version.map(|own| self.precompiled(own, &shared(standards[0]))).transpose()?.flatten();
        let with_header = |name: PathBuf| {
            self.run(
                &[to_object(standards[0]), self.words("-fpch-deps -include"), vec![name.into()]]
                    .concat(),
                |_| {},
            )
        };
        // Complaints come from a plain build, as the header may be what they are about.
        match header.map(with_header).transpose()? {
            Some(Ok(_)) => Ok(Ok(0)),
            _ => self.first_standard(standards, to_object),
        }
    }
}
