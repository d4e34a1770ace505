//! Reads what the sanitizers, the library's own checks and Rust's overflow checks report.

use regex_lite::Regex;

use crate::report::FaultyLine;

/// The line of `file` that a checked run's standard error blames, and why.
pub fn faulty_line(messages: &str, file: &str, source: &str) -> Option<FaultyLine> {
    let (at, fault) = fault(messages)?;
    // A fault inside a library is blamed on the line that called it.
    let places = pattern(&format!(r"(?:^|[\s/\\]){}:(\d+)", regex_lite::escape(file)));
    let start = messages[..at].rfind('\n').map_or(0, |end| end + 1);
    let line: usize = places.captures(&messages[start..])?[1].parse().ok()?;
    let text = source.lines().nth(line.checked_sub(1)?)?.trim().into();
    Some(FaultyLine { line, fault, text })
}

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is well formed")
}

/// Where the report begins, and what it says in a few words.
fn fault(messages: &str) -> Option<(usize, String)> {
    // Each pattern, and how to say what it found.
    const REPORTS: [(&str, &str); 14] = [
        (
            r"runtime error: signed integer overflow: (.+) cannot be represented in type '([^']+)'",
            "signed overflow, $1 in $2",
        ),
        (
            r"runtime error: (?:load of|store to) address \S+ with insufficient space",
            "access past the end of an array",
        ),
        (r"runtime error: (.+)", "$1"),
        (r"Error: attempt to (subscript [^.]+)\.", "attempt to $1"),
        (r"Error: ((?:attempt|comparison|function requires|elements in)[^.]+)\.", "$1"),
        (r"[Aa]ssertion '?(?:__pos|__n) <=? (?:this->)?size\(\)'? failed", "index out of bounds"),
        (r"/c\+\+/.*[Aa]ssertion '?(.+?)'? failed", "the library requires $1"),
        (r"terminate called after throwing an instance of '(std::\w+)'", "uncaught $1"),
        (
            r"AddressSanitizer: (heap|stack|global|dynamic-stack)-buffer-(?:over|under)flow",
            "access outside an array in $1 memory",
        ),
        (
            r"AddressSanitizer: (?:heap-use-after-free|stack-use-after-\w+)",
            "use of memory that is no longer there",
        ),
        (r"AddressSanitizer: SEGV", "access to an address that holds nothing"),
        (r"AddressSanitizer: stack-overflow", FaultyLine::STACK_OVERFLOW),
        (r"panicked at .*\n(attempt to .+|index out of bounds.+)", "$1"),
        (r"panicked at '(attempt to .+|index out of bounds.+)', ", "$1"),
    ];
    REPORTS.iter().find_map(|(report, wording)| {
        let found = pattern(report).captures(messages)?;
        let mut fault = String::new();
        found.expand(wording, &mut fault);
        Some((found.get(0)?.start(), fault.split_whitespace().collect::<Vec<_>>().join(" ")))
    })
}
