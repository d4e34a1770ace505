//! What a statement says of its answers: their tolerance, their case, and whether several are right.

use crate::spec::Tolerance;
use crate::text::Unstyled;

/// Whether a sentence outside the Output section is about what is printed.
pub fn is_about_answer(text: &str) -> bool {
    regex!(
        r"(?i)\b(print|output|answer|accept|judge|construct)|considered correct|will do\b|출력|정답"
    )
    .is_match(text)
}

/// Whether it may be granting a tolerance, in words that are understood or not.
pub fn speaks_of_error(text: &str) -> bool {
    let speaks = regex!(
        r"(?ix) \b(absolute|relative)\ (or\ \w+\ )?(errors?|differences?) | 오차 | 誤差 | \baccura(te|cy)\b
        | \bprecision\b | \btolerance\b | 10\s*\^\s*[{(]?\s*[-−] | \de-\d | 10⁻
        | \bat\ least\ \S+\ (digits\ after|decimal) | 소수점.*자리\ ?이상"
    );
    speaks.is_match(text)
}

/// From "an absolute or relative error of at most 10^{-6}". An error of no named kind is absolute.
pub fn tolerance(text: &str) -> Option<Tolerance> {
    let text = Unstyled::of(text).text;
    // The error is that of something else, or none is allowed.
    let grants_nothing = regex!(
        r"(?ix) `error` | \b(number|count)\ of\b.*\bwhose\b | \berrors?\b.*\bin\ the\ input
        | \b(even|no)\ (an?\ )?(\w+\ )?errors? | \bnot\ (be\ )?(allow|accept|tolerat|permit)"
    );
    if grants_nothing.is_match(&text) {
        return None;
    }
    let sizes = errors(&text);
    let absolute = regex!("(?i)absolute|절대|絶対").find(&text).map(|found| found.start());
    let relative = regex!("(?i)relative|상대|相対").find(&text).map(|found| found.start());
    let is_scaled = regex!(r"max\W*1\s*,|,\s*1\W*\}").is_match(&text);
    let (absolute, relative) = match (absolute, relative, &sizes[..]) {
        (Some(one), Some(other), &[first, second]) if one < other => (first, second),
        (Some(_), Some(_), &[first, second]) => (second, first),
        (Some(_), Some(_), &[size]) => (size, size),
        (None, None, &[size]) if is_scaled => (size, size),
        (None, Some(_), &[size]) => (0.0, size),
        (_, None, &[size]) => (size, 0.0),
        _ => return None,
    };
    Some(Tolerance { absolute, relative })
}

/// The small numbers that stand in one clause with a word for an error. Others are values.
fn errors(text: &str) -> Vec<f64> {
    let number = regex!(
        r"(?x) (?: (?: (\d+(?:\.\d+)?) \s* (?:\\times|\\cdot|[×*·⋅x]) \s* )? 10 \s*\^?\s* [{(]? \s* [-−] \s* (\d{1,2}) [})]?
        | (\d(?:\.\d+)?[eE]-\d{1,2} | \b0\.\d+(?:[\ ,]\d{3}\b)* | \b\d+(?:\.\d+)?\s*\\?%) ) (\s*\\?%)?"
    );
    let leads_to_it = regex!(
        r"(?ix) (\berrors?|\bdifferences?|\bdiffers?|\bwithin|\bprecision|\baccuracy|\btolerance|오차|誤差|\\frac\W*a\s*-\s*b)
        ([^,;.]|\.\d|,\s*\|)*$"
    );
    let follows_it = regex!(
        r"(?i)^\W*(of )?(absolute|relative|errors?\b|(이하|이내|까지|미만)\S* \S*\s*\S*오차)"
    );
    let mut sizes: Vec<f64> = Vec::new();
    for found in number.captures_iter(text) {
        let whole = found.get(0).expect("a match is its own first group");
        let written = match found.get(2) {
            Some(places) => {
                format!("{}e-{}", found.get(1).map_or("1", |own| own.as_str()), places.as_str())
            }
            None => found[3].replace([' ', ',', '\\', '%'], ""),
        };
        let unit = if whole.as_str().ends_with('%') { 100.0 } else { 1.0 };
        let is_error = leads_to_it.is_match(&text[..whole.start()])
            || follows_it.is_match(&text[whole.end()..]);
        let size = written.parse::<f64>().ok().map(|size| size / unit);
        sizes.extend(size.filter(|size| is_error && *size > 0.0 && !sizes.contains(size)));
    }
    sizes
}

/// Whether it asks for a whole number to be printed.
pub fn asks_for_integer(text: &str) -> bool {
    regex!(r"(?i)\bintegers?\b|정수").is_match(text)
}

/// Whether it is the answer's case that is free, and not that of strings which the task compares.
pub fn allows_any_case(text: &str) -> bool {
    let allows = regex!(
        r"(?ix) \b(print|output|writ).*\bin\ (any|either)\ (letter\ ?)?case\s*($|[.(]|you\b)
        | \b(judge|judging|checker|checking|answers?|outputs?|verdicts?)\ (is|are|will\ be)\ (case.insensitive|not\ case.sensitive)
        | \b(print|output).*\b(either|in)\ (upper|lower).?(case)?\ or\ (upper|lower)
        | ^\W*(the\ )?(letter\ )?case\ (of\ the\ \w+\ )?(does\ not\ matter|is\ ignored)
        | 대소문자\S*\ ((구분|구별)하지\ 않(는다|습니다|아도)|상관\ ?없(다|습니다)|(구분|상관)\ ?없이\ 출력)"
    );
    allows.is_match(text) && !regex!(r"(?i)\b(may|must|can|do) ?not (print|output)").is_match(text)
}

pub fn allows_several(text: &str) -> bool {
    let allows = regex!(
        r"(?ix)
        \b(print|output|printing|outputting|accept|choose)\s+(out\s+)?(any|whichever|either\s+of|one\s+(such|of\s+them|possible|example|way|solution|valid))
        | \bany\s+(one\s+)?(of\s+them|such\s+\w+|valid\s+\w+|solution|answer|one)\b.*\b(accept|correct|print|output|fine|do)
        | \bin\s+(any|(an\s+)?arbitrary)\s+order\b | \border\b[\w\s]*\s(does\s*n.t|not)\s+matter
        | \b(not|n't)\s+(be\s+)?unique | \bany\s+(\w+\s+)?will\s+do\b | \b(not|n't)\s+(have|need)\s+to\s+m(in|ax)imi[sz]e
        | (하나만?|한\s*가지만?)\s*출력 | 유일하지\s*않 | (최소|최대|최단)\S*\s*필요는\s*없
        | \b(construct|find|show|present)\s+(one|any)\s+(such|of|way|\w+\s+that)
        | 아무\s*(거|것|순서|답|방법|경로|수|하나) | 여러\s*(개|가지).*(하나|아무|어떤|어느) | 임의의\s*(순서|하나|것|답)
        | 순서\S*\s*(상관|관계|무관) | (어떤|어느)\s.*(출력해도|출력하여도)"
    );
    let are_several = regex!(
        r"(?i)\b(multiple|several|many|more\s+than\s+one)\s+(\w+\s+){0,2}(solutions?|answers?|outputs?)\b"
    );
    let picks_one =
        regex!(r"(?i)\b(print|output|find) (the .*(est|least|mum|first|last)\b|\W*-?\d|`)");
    allows.is_match(text) || are_several.is_match(text) && !picks_one.is_match(text)
}

/// Whether it is the title of a Baekjoon problem whose answers a checker judges.
pub fn has_special_judge(text: &str) -> bool {
    regex!(r"^[^.]*스페셜 ?저지[^.]{0,30}$").is_match(text) && !text.contains("저지 제작")
}
