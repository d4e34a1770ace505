//! Precompiles the standard headers that a C++ source begins with, which are most of its compile time.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use super::cache::Entry;
use super::compile::Compiler;
use super::language::Language;
use super::site::Checks;
use crate::fault::Result;
use crate::report::Activity;

const ALL_OF_THEM: &str = "bits/stdc++.h";

/// Those before any other code. Their order does not matter, so that more sources share them.
fn leading_headers(source: &str) -> BTreeSet<&str> {
    let next = regex!(
        r"^(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*+[^*/])*\*+/)*#[ \t]*include[ \t]*<([a-z_]+(?:\.h)?|bits/stdc\+\+\.h)>"
    );
    let (mut headers, mut rest) = (BTreeSet::new(), source);
    while let Some(found) = next.captures(rest) {
        let (whole, name) =
            (found.get(0).expect("it matched"), found.get(1).expect("it has a name"));
        if name.as_str() == super::testlib::NAME {
            break;
        }
        headers.insert(name.as_str());
        rest = &rest[whole.end()..];
    }
    headers
}

impl Compiler<'_> {
    /// The name under which GCC finds them, if they are precompiled or it pays to do that now.
    /// `flags` are those that they must have been compiled with.
    pub(super) fn precompiled(&self, version: &str, flags: &str) -> Result<Option<PathBuf>> {
        let headers = leading_headers(self.source);
        let has_all = headers.contains(ALL_OF_THEM);
        // Those of C are short, and Clang wants the header's own file kept too.
        let is_slow =
            has_all || headers.iter().any(|name| !name.starts_with('c') && !name.ends_with(".h"));
        let is_gcc = self.language == Language::Cpp && version.contains("Free Software Foundation");
        let Some(folder) = self.options.cache.as_ref().filter(|_| is_slow && is_gcc) else {
            return Ok(None);
        };
        let text: String = match has_all
            && headers.iter().all(|name| !name.ends_with(".h") || *name == ALL_OF_THEM)
        {
            true => format!("#include <{ALL_OF_THEM}>\n"),
            false => headers.iter().map(|name| format!("#include <{name}>\n")).collect(),
        };
        let setting = format!("header {flags} {}", self.surroundings());
        let Some(entry) = Entry::of(folder, [version, &setting, &text].map(str::as_bytes)) else {
            return Ok(None);
        };
        if let Some(name) = entry.header() {
            return Ok(Some(name));
        }
        // Only a solution is edited and built again, and an overflow is sought only while it passes.
        if self.terms.is_helper || self.terms.checks == Some(Checks::Overflow) {
            return Ok(None);
        }

        self.options.announce(Activity::Precompiling);
        self.save("head.h", &text)?;
        let started = SystemTime::now();
        let words = self
            .words(&format!("g++ {flags} -x c++-header @head.h -MD -MF @head.d -o @head.h.gch"));
        if self.run(&[words, self.user_flags()].concat(), |_| {})?.is_err() {
            return Ok(None);
        }
        let mut included =
            self.prerequisites(&fs::read_to_string(self.folder.join("head.d")).unwrap_or_default());
        included.retain(|path| !path.starts_with(self.folder));
        entry.store_header(&self.folder.join("head.h.gch"), included, started);
        Ok(entry.header())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_headers_before_all_other_code_count() {
        for (source, expected) in [
            (
                "// a\n#include<map>\r\n/* b */ # include <set>\nint a;\n#include <list>",
                &["map", "set"][..],
            ),
            ("#define NDEBUG\n#include <cassert>", &[]),
            ("/* a */\n#define B /* c */\n#include <map>", &[]),
            ("/* #include <map> */ #include <set>", &["set"]),
            ("// a \\\n#include <map>", &[]),
            ("#include <map>\n#include <testlib.h>\n#include <set>", &["map"]),
        ] {
            assert_eq!(Vec::from_iter(leading_headers(source)), expected, "{source}");
        }
    }
}
