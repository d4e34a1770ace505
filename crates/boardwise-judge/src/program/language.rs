//! The languages, and the tools that they need.

use std::path::Path;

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

    /// What to install for it, and the usual ways to.
    pub fn package(self) -> (&'static str, &'static str) {
        const MINGW: &str = "MinGW-w64, from winlibs.com or msys2.org";
        const KOTLIN: &str = "kotlinlang.org; sdk install kotlin; macOS: brew install kotlin";
        let (name, on_windows, elsewhere) = match self {
            Self::C => ("GCC 8+", MINGW, "Debian: apt install gcc; macOS: xcode-select --install"),
            Self::Cpp => {
                ("G++ 8+", MINGW, "Debian: apt install g++; macOS: xcode-select --install")
            }
            Self::Rust => ("Rust", "rustup.rs", "rustup.rs"),
            Self::Java => (
                "JDK",
                "adoptium.net",
                "Debian: apt install default-jdk-headless; macOS: brew install openjdk",
            ),
            Self::Kotlin => ("Kotlin 1.9+", "kotlinlang.org", KOTLIN),
            Self::Go => ("Go", "go.dev", "Debian: apt install golang-go; macOS: brew install go"),
            Self::Python => (
                "Python 3",
                "python.org",
                "Debian: apt install python3; macOS: brew install python",
            ),
            Self::JavaScript => {
                ("Node.js", "nodejs.org", "Debian: apt install nodejs; macOS: brew install node")
            }
        };
        (name, if cfg!(windows) { on_windows } else { elsewhere })
    }

    pub fn is_jvm(self) -> bool {
        matches!(self, Self::Java | Self::Kotlin)
    }
}
