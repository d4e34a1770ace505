//! Takes HTML's tags and escapes, and Markdown's bold, out of a line.

pub fn without_markup(text: &str) -> String {
    const ESCAPES: [(&str, &str); 8] = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&le;", "≤"),
        ("&ge;", "≥"),
        ("&quot;", "\""),
        ("&#39;", "'"),
        ("&nbsp;", " "),
        ("&times;", "×"),
    ];
    let text =
        regex!(r"<(sub|sup)>([^<]*)</su[bp]>").replace_all(text, |found: &regex_lite::Captures| {
            format!("{}{{{}}}", if &found[1] == "sub" { '_' } else { '^' }, &found[2])
        });
    let text = regex!(r"</?code>").replace_all(&text, "`");
    let text = regex!(r"</?var>").replace_all(&text, "$$");
    let text = regex!(r"</?(br|span|font|div|strong|em|pre|ul|li)( [^<>]*)?/?>|</[bip]>")
        .replace_all(&text, "");
    let text = regex!(r"(^|\s)\*\*([^*\s][^*]*)\*\*").replace_all(&text, "$1$2");
    let text = text.replace('\u{2009}', " ");
    // Some converters escape the escapes.
    let text = text.replace("&amp;", "&");
    ESCAPES.iter().fold(text, |text, (escape, plain)| text.replace(escape, plain))
}
