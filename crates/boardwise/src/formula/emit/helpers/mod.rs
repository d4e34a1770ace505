//! The functions that emitted programs call. A program gets only those that it needs.
//!
//! They are written in `helpers.py` and `helpers.hpp`, where linters can read them: a preamble, and
//! then a block for each, in an order in which none uses a later one.

pub const BIG_INT: &str = include_str!("big_int.hpp");

pub struct Library {
    source: &'static str,
    /// What parts two blocks.
    gap: &'static str,
}

pub const PYTHON: Library = Library { source: include_str!("helpers.py"), gap: "\n\n\n" };
pub const CPP: Library = Library { source: include_str!("helpers.hpp"), gap: "\n\n" };

/// The name that the helpers give to whichever way of factoring the program chooses.
const ANY_FACTOR: &str = "any_factor";

fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

pub fn mentions(code: &str, name: &str) -> bool {
    let lines = code.lines().filter(|line| !is_comment(line));
    lines.flat_map(|line| line.split(|character| !is_word(character))).any(|word| word == name)
}

fn is_comment(line: &str) -> bool {
    ["//", "\"\"\""].iter().any(|mark| line.trim_start().starts_with(mark))
}

/// The word before the first `(` or ` =`.
fn defined_name(block: &str) -> &str {
    let line = block
        .lines()
        .find(|line| !is_comment(line) && !line.starts_with('@'))
        .expect("a block has code");
    let head = line.split(['(', '=']).next().expect("a split has a first part").trim_end();
    head.rsplit(' ').next().expect("a split has a last part")
}

impl Library {
    /// The blocks that `code` uses, itself or through other blocks. A program that factors many
    /// numbers `sieves`.
    pub fn needed_by(&self, code: &str, sieves: bool) -> Vec<String> {
        let factor = if sieves { "sieved_factor" } else { "prime_factor" };
        // A checkout can have Windows line ends.
        let source = self.source.replace('\r', "");
        let blocks: Vec<&str> = source.trim_end().split(self.gap).skip(1).collect();
        let mut needed: Vec<String> = Vec::new();
        for block in blocks.into_iter().rev() {
            let name = defined_name(block);
            if mentions(code, name) || needed.iter().any(|later| mentions(later, name)) {
                needed.push(block.replace(ANY_FACTOR, factor));
            }
        }
        needed.reverse();
        needed
    }
}
