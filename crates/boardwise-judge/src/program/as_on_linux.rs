//! Judges run on Linux, and on Windows a solution that is right there must not fail for the difference.
//! So its copy is reworded, line for line.

use regex_lite::Captures;

use super::language::Language;

/// For MinGW: its own `printf` knows `%Lf`, and testlib would demand CRLF in inputs.
pub const C_FLAGS: &str = " -D__USE_MINGW_ANSI_STDIO=1 -DFOR_LINUX \
    -Dgetchar_unlocked=getchar -Dputchar_unlocked=putchar -Dfread_unlocked=fread -Dfwrite_unlocked=fwrite";

pub fn reworded(source: &str, language: Language) -> String {
    let on_descriptor = || regex!(r#"["'`]/dev/stdin["'`]"#).replace_all(source, "0").into_owned();
    match language {
        Language::C | Language::Cpp => with_wide_long(source),
        Language::Python => on_descriptor(),
        Language::JavaScript => on_descriptor().replace("process.platform", "'linux'"),
        Language::Rust | Language::Java | Language::Kotlin | Language::Go => source.into(),
    }
}

/// `long` has 32 bits on Windows, and 64 on a judge.
fn with_wide_long(source: &str) -> String {
    let pieces = regex!(
        r#"(?x) //[^\n]* | /\*(?s:.*?)\*/ | '(?:\\[^'\n]*'?|[^'\\\n])'
        | (?<text> "(?:\\.|[^"\\\n])*" )
        | (?<kind> \b(?:(?:long|unsigned|signed|int|double|const)\b\s*)+ )
        | (?<word> [\w.]+ )"#
    );
    let widened = |found: &Captures| match ["text", "kind", "word"].map(|name| found.name(name)) {
        [Some(text), ..] => {
            regex!(r"(%[-+ #0-9.*]*l)([diuxXo])").replace_all(text.as_str(), "${1}l$2").into_owned()
        }
        [_, Some(kind), _] if is_plain_long(kind.as_str()) => {
            kind.as_str().replace("long", "long long")
        }
        [.., Some(word)] => wide_twin(word.as_str()),
        _ => found[0].into(),
    };
    pieces.replace_all(source, widened).into_owned()
}

fn is_plain_long(kind: &str) -> bool {
    kind.matches("long").count() == 1 && !kind.contains("double")
}

/// A literal, a limit or a function that is about `long`.
fn wide_twin(word: &str) -> String {
    let literal = regex!(r"^((?:\d+|0[xX][[:xdigit:]]+)[uU]?)[lL]([uU]?)$");
    match word {
        "LONG_MAX" | "LONG_MIN" | "ULONG_MAX" => word.replace("LONG", "LLONG"),
        "labs" | "lround" | "lrint" => format!("l{word}"),
        "atol"
        | "stol"
        | "stoul"
        | "strtol"
        | "strtoul"
        | "__builtin_popcountl"
        | "__builtin_clzl"
        | "__builtin_ctzl" => format!("{word}l"),
        _ => literal.replace(word, "${1}LL$2").into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_gets_64_bits_and_nothing_else_changes() {
        for (source, expected) in [
            (
                "unsigned long int a = 1L << 40, b = 0xfUl;",
                "unsigned long long int a = 1LL << 40, b = 0xfULL;",
            ),
            (
                r#"long n; scanf("%ld %lf %lld", &n);"#,
                r#"long long n; scanf("%lld %lf %lld", &n);"#,
            ),
            (
                "vector<long> v{LONG_MAX, std::stol(s)};",
                "vector<long long> v{LLONG_MAX, std::stoll(s)};",
            ),
            ("char q = '\"'; long a; // \"", "char q = '\"'; long long a; // \""),
        ] {
            assert_eq!(reworded(source, Language::Cpp), expected);
        }
        let kept = "#define int long long\nlong\nlong a = 1LL; long double longest = 1.5L; /* long */ puts(\"long int\");";
        assert_eq!(reworded(kept, Language::Cpp), kept);
    }

    #[test]
    fn standard_input_needs_no_device() {
        let source = "fs.readFileSync(process.platform === 'linux' ? \"/dev/stdin\" : 'in.txt')";
        let expected = "fs.readFileSync('linux' === 'linux' ? 0 : 'in.txt')";
        assert_eq!(reworded(source, Language::JavaScript), expected);
    }
}
