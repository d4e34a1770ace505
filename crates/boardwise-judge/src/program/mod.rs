//! From a file as it was saved to a program that runs within limits. The only code that starts processes.

mod as_on_linux;
mod build;
mod c_family;
mod cache;
mod checked;
mod compile;
mod execute;
pub mod git;
mod headers;
mod java;
mod language;
mod launch;
mod relay;
mod roles;
mod run;
mod sanitize;
mod shell;
mod site;
mod testlib;
mod warm;

pub use build::Program;
pub use cache::Note;
pub use checked::Checked;
pub use compile::missing_library;
pub use language::Language;
pub use roles::{Built, Checker, Generators, Ruling, Validator, is_accident};
pub use run::os::patiently;
pub use run::{Job, LONGEST_OUTPUT, Run, SHORT_OUTPUT, Scratch, Stop, pool};
pub use shell::words as command_words;
pub use site::{Checks, Terms};
