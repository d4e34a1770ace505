//! A formula as a whole program, which reads the variables and prints the value.

mod code;
mod cpp;
mod helpers;
mod plan;
mod python;
mod residue;

use std::str::FromStr;

use super::{Fault, Formula};
use plan::Plan;

/// A language that formulas can be emitted in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.
    Python,
    /// C++17, for GCC or Clang.
    Cpp,
}

impl FromStr for Language {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        match text.to_ascii_lowercase().as_str() {
            "python" | "py" => Ok(Self::Python),
            "cpp" | "c++" => Ok(Self::Cpp),
            _ => Err(Fault::UnknownLanguage),
        }
    }
}

impl Formula {
    /// A program that reads a number for each variable and prints the value. It never overflows,
    /// and refuses numbers outside the range that it states, and values too large to work out.
    pub fn emit(&self, language: Language) -> String {
        language.program(&Plan::new(self, false))
    }

    /// Like [`emit`](Self::emit), for an input that starts with a count of test cases. What they
    /// share, such as factorials or the terms of a recurrence, is worked out once.
    pub fn emit_multitest(&self, language: Language) -> String {
        language.program(&Plan::new(self, true))
    }
}

impl Language {
    fn program(self, plan: &Plan) -> String {
        match self {
            Self::Python => python::program(plan),
            Self::Cpp => cpp::program(plan),
        }
    }
}
