//! The languages, and what judges allow each.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::Usage;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Language {
    C,
    Cpp,
    Rust,
    Java,
    Kotlin,
    Go,
    Python,
    JavaScript,
}

pub const ENDINGS: &str = ".c, .cpp, .rs, .java, .kt, .go, .py or .js";

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        let ending = path.extension()?.to_str()?;
        Some(match ending.to_ascii_lowercase().as_str() {
            "c" if ending == "c" => Self::C,
            "c" | "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "rs" => Self::Rust,
            "java" => Self::Java,
            "kt" => Self::Kotlin,
            "go" => Self::Go,
            "py" | "py3" => Self::Python,
            "js" | "mjs" | "cjs" => Self::JavaScript,
            _ => return None,
        })
    }

    pub fn what_to_install(self) -> &'static str {
        match self {
            Self::C => "GCC (Debian: apt install gcc; macOS: xcode-select --install)",
            Self::Cpp => "G++ (Debian: apt install g++; macOS: xcode-select --install)",
            Self::Rust => "Rust (from rustup.rs)",
            Self::Java => {
                "a JDK (Debian: apt install default-jdk-headless; macOS: brew install openjdk)"
            }
            Self::Kotlin => {
                "Kotlin 1.9 or later (from kotlinlang.org, or sdk install kotlin; macOS: brew install kotlin)"
            }
            Self::Go => "Go (Debian: apt install golang-go; macOS: brew install go)",
            Self::Python => "Python 3 (Debian: apt install python3; macOS: brew install python)",
            Self::JavaScript => "Node.js (Debian: apt install nodejs; macOS: brew install node)",
        }
    }

    /// The customary extra time and memory for slower runtimes.
    pub fn allowance(self, Usage { time, memory }: Usage) -> Usage {
        let (times, seconds, memory) = match self {
            Self::C | Self::Cpp | Self::Rust => (1, 0, memory),
            Self::Java | Self::Kotlin => (2, 1, 2 * memory + (16 << 20)),
            Self::Go => (1, 2, memory + (512 << 20)),
            Self::Python => (3, 2, 2 * memory + (32 << 20)),
            Self::JavaScript => (3, 2, 2 * memory),
        };
        Usage { time: time * times + Duration::from_secs(seconds), memory }
    }

    /// Resident bytes beyond the limit. The JVM's heap is held by `-Xmx`; this is the JVM itself.
    pub fn runtime_memory(self) -> u64 {
        if matches!(self, Self::Java | Self::Kotlin) { 128 << 20 } else { 0 }
    }

    pub fn command(self, words: &[OsString], scratch: &Path) -> Command {
        let mut command = super::command(words, scratch);
        if cfg!(target_os = "linux") && matches!(self, Self::Java | Self::Kotlin) {
            // Under any other locale the JVM cannot open a class with a Korean name.
            command.env("LC_ALL", "C.UTF-8");
        }
        command
    }
}
