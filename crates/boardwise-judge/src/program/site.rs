//! What each site allows a program, and how it builds one. `docs/checking.md` has the sources.

use std::time::Duration;

use boardwise_inputs::{Limits, Site};
use serde::{Deserialize, Serialize};

use super::language::Language;
use crate::options::Options;
use crate::report::Usage;

const MIB: u64 = 1 << 20;
/// For a problem that states none.
const USUAL_TIME: Duration = Duration::from_secs(5);

pub struct Customs {
    /// For a problem that states none.
    usual_memory: u64,
    /// Whether slower runtimes get more time and memory.
    has_allowances: bool,
    /// The most for a process, which otherwise gets as much as its memory.
    stack: u64,
    jvm_stack: u64,
    /// `None` leaves Node its own, of about 1 MB.
    node_stack: Option<u64>,
    /// Macros of C and C++, and variables of the environment.
    pub defines: &'static [&'static str],
    /// Each list is tried in order.
    pub c_standards: &'static [&'static str],
    pub cpp_standards: &'static [&'static str],
    pub pythons: &'static [&'static str],
    pub jvm_flags: &'static [&'static str],
    /// Whether the main class must be `Main`, in no package.
    pub needs_main_class: bool,
}

const BAEKJOON: Customs = Customs {
    usual_memory: 512 * MIB,
    has_allowances: true,
    stack: 1024 * MIB,
    jvm_stack: 512 * MIB,
    node_stack: Some(64 * MIB),
    defines: &["ONLINE_JUDGE", "BOJ"],
    c_standards: &["-std=gnu11", "-std=gnu2x"],
    cpp_standards: &["-std=gnu++20", "-std=gnu++17", "-std=gnu++2b"],
    pythons: &["python3"],
    jvm_flags: &["-DONLINE_JUDGE=1", "-DBOJ=1"],
    needs_main_class: true,
};

const CODEFORCES: Customs = Customs {
    has_allowances: false,
    stack: 256 * MIB,
    jvm_stack: 64 * MIB,
    node_stack: None,
    defines: &["ONLINE_JUDGE"],
    jvm_flags: &["-DONLINE_JUDGE=true", "-XX:TieredStopAtLevel=1"],
    needs_main_class: false,
    ..BAEKJOON
};

const ATCODER: Customs = Customs {
    usual_memory: 1024 * MIB,
    has_allowances: false,
    jvm_stack: 1024 * MIB,
    node_stack: Some(1024 * MIB),
    defines: &["ONLINE_JUDGE", "ATCODER"],
    c_standards: &["-std=gnu2x", "-std=gnu11"],
    cpp_standards: &["-std=gnu++2b", "-std=gnu++20", "-std=gnu++17"],
    jvm_flags: &["-DONLINE_JUDGE=true"],
    ..BAEKJOON
};

const KATTIS: Customs = Customs {
    jvm_stack: 64 * MIB,
    node_stack: None,
    defines: &[],
    c_standards: &["-std=gnu17", "-std=gnu2x"],
    pythons: &["pypy3", "python3"],
    jvm_flags: &[],
    needs_main_class: false,
    ..ATCODER
};

fn customs(site: Site) -> &'static Customs {
    match site {
        Site::Baekjoon => &BAEKJOON,
        Site::Codeforces => &CODEFORCES,
        Site::AtCoder => &ATCODER,
        Site::Kattis => &KATTIS,
    }
}

/// Baekjoon's extra time and memory for slower runtimes.
fn with_allowance(language: Option<Language>, Usage { time, memory }: Usage) -> Usage {
    let (times, seconds, memory) = match language {
        None | Some(Language::C | Language::Cpp | Language::Rust) => (1, 0, memory),
        Some(Language::Java | Language::Kotlin) => (2, 1, 2 * memory + 16 * MIB),
        Some(Language::Go) => (1, 2, memory + 512 * MIB),
        Some(Language::Python) => (3, 2, 2 * memory + 32 * MIB),
        Some(Language::JavaScript) => (3, 2, 2 * memory),
    };
    Usage { time: time * times + Duration::from_secs(seconds), memory }
}

/// The terms on which a program is built and run.
#[derive(Clone, Copy)]
pub struct Terms {
    pub site: Site,
    stated: Limits,
    /// A helper is not being judged. It gets room to spare, and its assertions are checked.
    pub is_helper: bool,
    pub checks: Option<Checks>,
    /// Whether it may be run so few times that a quick link counts for more than a quick start.
    pub(super) is_draft: bool,
}

/// What a build of C, C++ or Rust looks out for as it runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Checks {
    /// Overflow and stray memory access, at many times the cost.
    All,
    /// Overflow alone, which is quick enough for large inputs.
    Overflow,
}

/// What a program of some language may use.
#[derive(Clone, Copy)]
pub struct Room {
    pub limits: Usage,
    pub stack: u64,
    pub jvm_stack: u64,
    pub node_stack: Option<u64>,
}

impl Terms {
    pub fn of_solution(stated: Limits, options: &Options) -> Self {
        Self {
            site: options.site.or(stated.site).unwrap_or_default(),
            stated,
            is_helper: false,
            checks: None,
            is_draft: false,
        }
    }

    pub fn for_draft(self) -> Self {
        Self { is_draft: true, ..self }
    }

    pub fn for_helper(self) -> Self {
        Self { is_helper: true, ..self }
    }

    pub(super) fn with_checks(self, checks: Checks) -> Self {
        Self { checks: Some(checks), ..self }
    }

    pub(super) fn customs(self) -> &'static Customs {
        customs(self.site)
    }

    pub(super) fn room(self, language: Option<Language>, options: &Options) -> Room {
        let (own, stated) = (self.customs(), self.stated);
        let usual = Usage { time: USUAL_TIME, memory: own.usual_memory };
        let given = Usage {
            time: stated.time.unwrap_or(usual.time),
            memory: stated.memory.unwrap_or(usual.memory),
        };
        let allowed = match (self.is_helper, own.has_allowances) {
            (true, _) => with_allowance(language, given.max(usual)),
            (false, false) => given,
            (false, true) => {
                let more = with_allowance(language, given);
                Usage {
                    time: if stated.denies_extra_time { given.time } else { more.time },
                    memory: if stated.denies_extra_memory { given.memory } else { more.memory },
                }
            }
        };
        let memory = options.memory_limit.unwrap_or(allowed.memory);
        let stacks = if self.is_helper { &BAEKJOON } else { own };
        Room {
            limits: Usage { time: options.time_limit.unwrap_or(allowed.time), memory },
            stack: stacks.stack.min(memory),
            jvm_stack: stacks.jvm_stack.min(memory),
            node_stack: stacks.node_stack.map(|stack| stack.min(memory)),
        }
    }
}
