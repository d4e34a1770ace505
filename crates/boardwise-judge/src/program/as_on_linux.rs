//! Judges run on x86-64 Linux, and elsewhere a solution that is right there must not fail for the
//! difference. So it gets flags, and on Windows its copy is reworded, line for line.

use regex_lite::Captures;

use super::language::Language;

pub const C_FLAGS: &str = if cfg!(windows) {
    // MinGW's own `printf` knows `%Lf`, and testlib would demand CRLF in inputs.
    " -D__USE_MINGW_ANSI_STDIO=1 -DFOR_LINUX -Dgetchar_unlocked=_getchar_nolock \
     -Dputchar_unlocked=_putchar_nolock -Dfread_unlocked=fread -Dfwrite_unlocked=fwrite"
} else if cfg!(target_arch = "aarch64") {
    // A fused multiplication rounds otherwise.
    " -ffp-contract=off -fsigned-char"
} else {
    ""
};

pub fn reworded(source: &str, language: Language) -> String {
    let devices =
        [(regex!(r#"["'`]/dev/stdin["'`]"#), "0"), (regex!(r#"["'`]/dev/stdout["'`]"#), "1")];
    let changes = match language {
        Language::C | Language::Cpp => return with_short_names(with_wide_long(source)),
        Language::Python => {
            vec![(regex!(r"\bstack_size\(([^()\n]+)\)"), "stack_size(min($1, 255 << 20))")]
        }
        Language::JavaScript => vec![
            (regex!(r"\bprocess\.platform\b"), "'linux'"),
            (regex!(r#"(?:\bos|\brequire\(["']os["']\))\.EOL\b"#), r"'\n'"),
            (
                regex!(r#"createReadStream\(["'`]/dev/stdin["'`]\)"#),
                "createReadStream('', {fd: 0})",
            ),
        ],
        Language::Rust | Language::Java | Language::Kotlin | Language::Go => return source.into(),
    };
    let changes = changes.into_iter().chain(devices);
    changes.fold(source.into(), |text: String, (old, new)| old.replace_all(&text, new).into_owned())
}

/// glibc has `uint` and its like.
fn with_short_names(source: String) -> String {
    let names = [("uint", "int"), ("ulong", "long long"), ("ushort", "short")];
    let words: Vec<&str> =
        regex!(r"\bu(?:int|long|short)\b").find_iter(&source).map(|own| own.as_str()).collect();
    let is_declared =
        regex!(r"typedef[^;]*\bu(int|long|short)\s*;|(using|define)\s+u(int|long|short)\b");
    let used = names.into_iter().filter(|(name, _)| words.contains(name));
    let types: String = used.map(|(name, own)| format!("typedef unsigned {own} {name};")).collect();
    match types.is_empty() || is_declared.is_match(&source) {
        true => source,
        false => format!("{types}\n#line 1\n{source}"),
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
            regex!(r"(%[-+#0-9.*]*l)([diuxXo])").replace_all(text.as_str(), "${1}l$2").into_owned()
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
        "labs" | "lround" | "lroundl" | "lrint" => format!("l{word}"),
        "atol"
        | "stol"
        | "stoul"
        | "strtol"
        | "strtoul"
        | "__builtin_popcountl"
        | "__builtin_clzl"
        | "__builtin_ctzl" => format!("{word}l"),
        "__builtin_ffsl" | "__builtin_parityl" => format!("{word}l"),
        "int_fast32_t" | "uint_fast32_t" => word.replace("32", "64"),
        _ if word.ends_with(".to_ulong") => word.replace(".to_ulong", ".to_ullong"),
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
            (
                "uint a = (b ^ c).to_ulong();",
                "typedef unsigned int uint;\n#line 1\nuint a = (b ^ c).to_ullong();",
            ),
            ("char q = '\"'; long a; // \"", "char q = '\"'; long long a; // \""),
        ] {
            assert_eq!(reworded(source, Language::Cpp), expected);
        }
        let kept = "#define int long long\nlong\nlong a = 1LL; long double longest = 1.5L; /* long */ puts(\"long int, 5% loss\");";
        assert_eq!(reworded(kept, Language::Cpp), kept);
    }

    #[test]
    fn standard_input_needs_no_device() {
        let source = "fs.readFileSync(process.platform === 'linux' ? \"/dev/stdin\" : 'in.txt')";
        let expected = "fs.readFileSync('linux' === 'linux' ? 0 : 'in.txt')";
        assert_eq!(reworded(source, Language::JavaScript), expected);
    }
}
