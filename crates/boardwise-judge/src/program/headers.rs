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

/// What a source says before any code of its own.
#[derive(Default)]
struct Opening<'a> {
    /// GCC's pragmas and macros such as `_CRT_SECURE_NO_WARNINGS`, which all its headers see. Any
    /// other macro might be one that a header removes, and the source would then define it anew.
    switches: Vec<&'a str>,
    /// Their order does not matter, so that more sources share them.
    headers: BTreeSet<&'a str>,
}

impl<'a> Opening<'a> {
    fn of(source: &'a str) -> Self {
        // The last pragma is Visual Studio's, and GCC passes over it.
        let next = regex!(
            r#"(?x) ^(?: \s | //[^\n\\]*\n | /\*(?:[^*]|\*+[^*/])*\*+/ )* \#[\ \t]* (?:
                include[\ \t]* <(?<header> [a-z_]+(?:\.h)? | bits/stdc\+\+\.h )>
              | (?: (?<switch> define[\ \t]+ _[A-Z]\w* (?:[\ \t]+\d+)?
                      | pragma\ GCC\ (?:optimize|target) \ ? \([\w\ ",.=-]*\) )
                  | pragma[\ \t]+ warning[\ \t]* \([\w\ \t:]*\)
                ) [\ \t]* (?: //[^\n\\]* )? \r?\n
            )"#
        );
        let (mut opening, mut rest) = (Self::default(), source);
        while let Some(found) = next.captures(rest) {
            let [header, switch] =
                ["header", "switch"].map(|name| found.name(name).map(|own| own.as_str()));
            if header == Some(super::testlib::NAME)
                || switch.is_some() && !opening.headers.is_empty()
            {
                break;
            }
            opening.headers.extend(header);
            opening.switches.extend(switch);
            rest = &rest[found[0].len()..];
        }
        opening
    }

    /// Those of C are short.
    fn is_slow(&self) -> bool {
        let is_of_c = |name: &&str| name.starts_with('c') || name.ends_with(".h");
        self.headers.contains(ALL_OF_THEM) || !self.headers.iter().all(is_of_c)
    }

    fn text(&self) -> String {
        let is_within_all = |name: &&str| !name.ends_with(".h") || *name == ALL_OF_THEM;
        let is_all = self.headers.contains(ALL_OF_THEM) && self.headers.iter().all(is_within_all);
        let headers = self.headers.iter().filter(|name| !is_all || **name == ALL_OF_THEM);
        let switches = self.switches.iter().map(|own| format!("#{own}\n"));
        switches.chain(headers.map(|name| format!("#include <{name}>\n"))).collect()
    }
}

impl Compiler<'_> {
    /// The name under which GCC finds them, if they are precompiled or it pays to do that now.
    /// `flags` are those that they must have been compiled with.
    pub(super) fn precompiled(&self, version: &str, flags: &str) -> Result<Option<PathBuf>> {
        let opening = Opening::of(self.source);
        // Clang wants the header's own file kept too.
        let is_gcc = self.language == Language::Cpp && version.contains("Free Software Foundation");
        let Some(folder) = self.options.cache.as_ref().filter(|_| opening.is_slow() && is_gcc)
        else {
            return Ok(None);
        };
        let text = opening.text();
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
            assert_eq!(Vec::from_iter(Opening::of(source).headers), expected, "{source}");
        }
    }

    #[test]
    fn switches_of_the_library_come_before_its_headers() {
        for (source, expected) in [
            (
                "#define _CRT_SECURE_NO_WARNINGS // scanf\r\n#pragma warning(disable : 4996)\r\n#include <map>",
                "#define _CRT_SECURE_NO_WARNINGS\n#include <map>\n",
            ),
            (
                "#define _A 1\n#include <map>\n#include <bits/stdc++.h>",
                "#define _A 1\n#include <bits/stdc++.h>\n",
            ),
            (
                "#pragma GCC optimize(\"O3,unroll-loops\")\n#include <map>",
                "#pragma GCC optimize(\"O3,unroll-loops\")\n#include <map>\n",
            ),
            ("#include <map>\n#define _GLIBCXX_DEBUG\n#include <set>", "#include <map>\n"),
            ("#define _A \\\n#include <map>", ""),
            ("#define _A 1 + 1\n#include <map>", ""),
            ("#define max(a, b) a\n#include <map>", ""),
        ] {
            assert_eq!(Opening::of(source).text(), expected, "{source}");
        }
    }
}
