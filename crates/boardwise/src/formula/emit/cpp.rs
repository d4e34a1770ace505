//! A whole C++ program, in the narrowest integers that cannot overflow.

use super::Language;
use super::code::Writer;
use super::helpers::{BIG_INT, CPP, mentions};
use super::plan::{MOST_KEPT_TERMS, Plan};
use crate::formula::Scheme;

/// Each header, with the names that call for it.
const INCLUDES: [(&str, &[&str]); 7] = [
    ("algorithm", &["min", "max"]),
    ("cstdlib", &["exit"]),
    ("deque", &["deque"]),
    ("iostream", &["cout"]),
    ("map", &["map"]),
    ("utility", &["exchange", "pair"]),
    ("vector", &["vector"]),
];

const WIDE_INT: &str = "using Int = __int128;  // a step can pass 2^63
std::ostream& operator<<(std::ostream& out, Int x) {
    if (x < 0) return out << '-' << -x;
    return (x > 9 ? out << x / 10 : out) << static_cast<int>(x % 10);
}
";

pub fn program(plan: &Plan) -> String {
    let writer = Writer::new(plan, Language::Cpp);
    let mut own = functions(&writer);
    own.push(main(&writer));
    let mut blocks = CPP.needed_by(&own.concat(), plan.sieves());
    blocks.extend(own);
    let code = blocks.join("\n\n");

    let mut constants = String::new();
    if let Some(modulus) = plan.formula.modulus {
        constants += &format!("const Int MODULUS = {};\n", writer.integers(&[modulus.into()]));
    }
    if !writer.words().is_empty() {
        constants += &format!("const char* const WORDS[] = {{{}}};\n", writer.words());
    }
    let used = INCLUDES.iter().filter(|(_, names)| names.iter().any(|name| mentions(&code, name)));
    let includes: String = used.map(|(header, _)| format!("#include <{header}>\n")).collect();
    let int = match writer.peak() {
        ..9e18 => "\nusing Int = long long;\n".into(),
        ..1e38 => format!("\n{WIDE_INT}"),
        _ => BIG_INT.into(),
    };
    format!("// {}\n{includes}{int}{constants}\n{code}\n", plan.heading())
}

fn function(writer: &Writer, name: &str, body: &str) -> String {
    let parameter = |name: &String| match mentions(body, name) {
        true => format!("Int {name}"),
        false => "Int".into(),
    };
    let parameters: Vec<String> = writer.parameters(name).iter().map(parameter).collect();
    format!("Int {name}({}) {{\n{body}}}", parameters.join(", "))
}

fn cases(writer: &Writer) -> String {
    let (last, others) = writer.plan.formula.cases.split_last().expect("a formula has a case");
    let mut body = String::new();
    for case in others {
        body += &format!(
            "    if ({}) return {};\n",
            writer.conditions(&case.when),
            writer.value(&case.value)
        );
    }
    body + &format!("    return {};\n", writer.value(&last.value))
}

/// `answer`, and whatever it needs besides the helpers.
fn functions(writer: &Writer) -> Vec<String> {
    let plan = writer.plan;
    let formula = &plan.formula;
    let function = |name: &str, body: &str| function(writer, name, body);
    let n = &writer.names[0];
    let first = formula.first(0);
    let index = |variable| format!("static_cast<long long>({})", writer.offset(variable));
    let offset = index(0);
    let initial = format!("{{{}}}", writer.integers(&formula.initial));
    let given = match formula.initial.len() {
        0 => String::new(),
        _ => format!(
            "    if ({n} < {}) return std::vector<Int>{initial}[{offset}];\n",
            formula.first_ruled()
        ),
    };
    let rule = function("rule", &cases(writer));
    let ruled = |arguments: &str| match plan.residues {
        Some(_) => format!("floor_mod(rule({arguments}), MODULUS)"),
        None => format!("rule({arguments})"),
    };

    match plan.scheme {
        Scheme::Closed => vec![function("answer", &(given + &cases(writer)))],
        Scheme::Halves => {
            let (names, outside) = (writer.names.join(", "), writer.outside(" || "));
            let known = format!(
                "    static std::map<std::vector<Int>, Int> memo;\n    if ({outside}) return 0;\n{given}    \
                 const std::vector<Int> key{{{names}}};\n    \
                 if (memo.count(key) == 0) memo.emplace(key, {});\n    return memo[key];\n",
                ruled(&names)
            );
            vec![
                format!("Int known(Int {});", writer.names.join(", Int ")),
                rule,
                function("known", &known),
                function("answer", &format!("    return known({names});\n")),
            ]
        }
        Scheme::Line(axis) => {
            let answer = format!(
                "    Int value = 0;\n    for (long long later = {}; later <= {}; later++) value = {};\n    return value;\n",
                formula.first(axis),
                writer.names[axis],
                ruled(&writer.along(axis))
            );
            vec![rule, function("answer", &answer)]
        }
        Scheme::Steps if !plan.is_multitest => {
            let answer = format!(
                "    if ({n} < {start}) return terms[{offset}];\n    for (long long later = {start}; later <= {n}; later++) {{\n        \
                 terms.push_back({});\n        terms.erase(terms.begin());\n    }}\n    return terms.back();\n",
                ruled("later"),
                start = formula.first_ruled()
            );
            vec![format!("std::vector<Int> terms{initial};"), rule, function("answer", &answer)]
        }
        Scheme::Steps | Scheme::List => {
            let shortcut = plan.shortcut.as_ref().map_or(String::new(), |term| {
                format!("    if ({offset} > {MOST_KEPT_TERMS}) return {};\n", writer.value(term))
            });
            let answer = format!(
                "{shortcut}    for (long long later = {first} + static_cast<long long>(terms.size()); later <= {n}; later++)\n        \
                 terms.push_back({});\n    return terms[{offset}];\n",
                ruled("later")
            );
            let mut blocks = vec![format!("std::deque<Int> terms{initial};")];
            if plan.scheme == Scheme::List {
                blocks.push(function(
                    "known",
                    &format!("    return {n} < {first} ? Int(0) : terms[{offset}];\n"),
                ));
            }
            blocks.extend([rule, function("answer", &answer)]);
            blocks
        }
        Scheme::Grid => {
            let m = &writer.names[1];
            let (left, across) = (formula.first(1), index(1));
            let known = format!(
                "    return {n} < {first} || {m} < {left} ? Int(0) : rows[{offset}][{across}];\n"
            );
            let answer = format!(
                "    const size_t height = {offset} + 1, width = {across} + 1;\n    \
                 need(height <= {} / width);\n    \
                 rows.resize(std::max(rows.size(), height));\n    \
                 for (size_t row = 0; rows[height - 1].size() < width; row++)\n        \
                 for (size_t col = rows[row].size(); col < width; col++)\n            \
                 rows[row].push_back({});\n    return known({n}, {m});\n",
                plan.most_cells(),
                ruled(&format!(
                    "{first} + static_cast<long long>(row), {left} + static_cast<long long>(col)"
                ))
            );
            vec![
                "std::vector<std::vector<Int>> rows;".into(),
                function("known", &known),
                rule,
                function("answer", &answer),
            ]
        }
    }
}

fn main(writer: &Writer) -> String {
    let plan = writer.plan;
    let names = writer.names.join(", ");
    let mut result = format!("answer({names})");
    if plan.reduces_last() {
        result = format!("floor_mod({result}, MODULUS)");
    }
    if !plan.formula.words.is_empty() {
        result = format!("WORDS[static_cast<long long>({result})]");
    }
    let mut one_case = vec![
        format!("long long {names};"),
        format!(
            "if (!(std::cin >> {}) || !({})) {{",
            writer.names.join(" >> "),
            writer.conditions(&plan.domain())
        ),
        format!("    std::cerr << \"{}\\n\";", writer.complaint()),
        "    return 1;".into(),
        "}".into(),
    ];
    let print =
        |value: &str| format!("std::cout << {} << '\\n';", writer.framed(value).join(" << "));
    let number = if plan.formula.modulus.is_some() { "floor_mod(value, MODULUS)" } else { "value" };
    match plan.formula.marks.len() {
        0 => one_case.push(print(&result)),
        marks => one_case.extend([
            format!("const Int value = {result};"),
            format!(
                "if (-{marks} <= value && value < 0) {}",
                print("WORDS[static_cast<long long>(-1 - value)]")
            ),
            format!("else {}", print(number)),
        ]),
    }
    let body = match plan.is_multitest {
        true => format!(
            "std::ios::sync_with_stdio(false);\n    std::cin.tie(nullptr);\n    long long cases = 0;\n    \
             std::cin >> cases;\n    for (long long test = 1; test <= cases; test++) {{\n        {}\n    }}",
            one_case.join("\n        ")
        ),
        false => one_case.join("\n    "),
    };
    format!("int main() {{\n    {body}\n}}")
}
