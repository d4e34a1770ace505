//! A whole Python program.

use super::Language;
use super::code::Writer;
use super::helpers::{PYTHON, mentions};
use super::plan::{MOST_KEPT_TERMS, Plan};
use crate::formula::Scheme;

const IMPORTS: [(&str, &[&str]); 4] = [
    ("array", &["array"]),
    ("functools", &["lru_cache"]),
    ("math", &["comb", "factorial", "gcd", "isqrt"]),
    ("typing", &["Callable"]),
];

/// Python prints no longer number unless it is told to.
const LONG_NUMBERS: &str =
    "if hasattr(sys, \"set_int_max_str_digits\"):\n    sys.set_int_max_str_digits(0)\n";

pub fn program(plan: &Plan) -> String {
    let writer = Writer::new(plan, Language::Python);
    let mut own = functions(&writer);
    own.push(main(&writer));
    let mut blocks = PYTHON.needed_by(&own.concat(), plan.sieves());
    blocks.extend(own);
    let code = blocks.join("\n\n\n");

    let mut head = format!("# {}\nimport sys\n", plan.heading());
    for (module, names) in IMPORTS {
        let used: Vec<&str> = names.iter().copied().filter(|name| mentions(&code, name)).collect();
        if !used.is_empty() {
            head += &format!("from {module} import {}\n", used.join(", "));
        }
    }
    let mut constants = String::new();
    if let Some(modulus) = plan.formula.modulus {
        constants += &format!("MODULUS = {modulus}\n");
    }
    if !writer.words().is_empty() {
        constants += &format!("WORDS = [{}]\n", writer.words());
    }
    if writer.peak().is_infinite() {
        constants += LONG_NUMBERS;
    }
    if !constants.is_empty() {
        head += &format!("\n{constants}");
    }
    format!("{head}\n\n{code}\n")
}

fn signature(writer: &Writer, name: &str) -> String {
    let parameters: Vec<String> =
        writer.parameters(name).iter().map(|name| format!("{name}: int")).collect();
    format!("def {name}({}) -> int:\n", parameters.join(", "))
}

fn cases(writer: &Writer) -> String {
    let (last, others) = writer.plan.formula.cases.split_last().expect("a formula has a case");
    let mut body = String::new();
    for case in others {
        let (when, value) = (writer.conditions(&case.when), writer.value(&case.value));
        body += &format!("    if {when}:\n        return {value}\n");
    }
    body + "    return " + &writer.value(&last.value)
}

/// `answer`, and whatever it needs besides the helpers.
fn functions(writer: &Writer) -> Vec<String> {
    let plan = writer.plan;
    let formula = &plan.formula;
    let n = &writer.names[0];
    let (first, offset) = (formula.first(0), writer.offset(0));
    let initial = format!("[{}]", writer.integers(&formula.initial));
    let given = match formula.initial.len() {
        0 => String::new(),
        _ => {
            format!("    if {n} < {}:\n        return {initial}[{offset}]\n", formula.first_ruled())
        }
    };
    let (answer, known) = (signature(writer, "answer"), signature(writer, "known"));
    let rule = signature(writer, "rule") + &cases(writer);
    let reduced = if plan.residues.is_some() { " % MODULUS" } else { "" };
    // Residues take far less memory packed.
    let store = |values: &str| match plan.residues {
        Some(_) => format!("array(\"q\", {values})"),
        None => values.to_owned(),
    };

    match plan.scheme {
        Scheme::Closed => vec![format!("{answer}{given}{}", cases(writer))],
        Scheme::Halves => {
            let (names, outside) = (writer.names.join(", "), writer.outside(" or "));
            vec![
                rule,
                format!(
                    "@lru_cache(maxsize=None)\n{known}    if {outside}:\n        return 0\n{given}    return rule({names}){reduced}"
                ),
                format!("{answer}    return known({names})"),
            ]
        }
        Scheme::Line(axis) => vec![
            rule,
            format!(
                "{answer}    value = 0\n    for later in range({}, {} + 1):\n        \
                 value = rule({}){reduced}\n    return value",
                formula.first(axis),
                writer.names[axis],
                writer.along(axis)
            ),
        ],
        Scheme::Steps if !plan.is_multitest => vec![
            format!("terms = {initial}"),
            rule,
            format!(
                "{answer}    if {n} < {ruled}:\n        return terms[{offset}]\n    for later in range({ruled}, {n} + 1):\n        \
                 terms.append(rule(later){reduced})\n        del terms[0]\n    return terms[-1]",
                ruled = formula.first_ruled()
            ),
        ],
        Scheme::Steps | Scheme::List => {
            let shortcut = plan.shortcut.as_ref().map_or(String::new(), |term| {
                format!(
                    "    if {offset} > {MOST_KEPT_TERMS}:\n        return {}\n",
                    writer.value(term)
                )
            });
            let mut blocks = vec![format!("terms = {}", store(&initial))];
            if plan.scheme == Scheme::List {
                blocks.push(format!("{known}    return terms[{offset}] if {n} >= {first} else 0"));
            }
            blocks.push(rule);
            blocks.push(format!(
                "{answer}{shortcut}    for later in range({first} + len(terms), {n} + 1):\n        \
                 terms.append(rule(later){reduced})\n    return terms[{offset}]"
            ));
            blocks
        }
        Scheme::Grid => {
            let m = &writer.names[1];
            let (left, across) = (formula.first(1), writer.offset(1));
            vec![
                "rows = []".into(),
                format!(
                    "{known}    return rows[{offset}][{across}] if {n} >= {first} and {m} >= {left} else 0"
                ),
                rule,
                format!(
                    "{answer}    need(({offset} + 1) * ({across} + 1) <= {})\n    \
                     while len(rows) <= {offset}:\n        rows.append({})\n    \
                     if len(rows[{offset}]) <= {across}:\n        \
                     for down, row in zip(range({first}, {n} + 1), rows):\n            \
                     for across in range({left} + len(row), {m} + 1):\n                \
                     row.append(rule(down, across){reduced})\n    return known({n}, {m})",
                    plan.most_cells(),
                    store("[]"),
                ),
            ]
        }
    }
}

fn main(writer: &Writer) -> String {
    let plan = writer.plan;
    let names = writer.names.join(", ");
    let mut result = format!("answer({names})");
    if plan.reduces_last() {
        result += " % MODULUS";
    }
    if !plan.formula.words.is_empty() {
        result = format!("WORDS[{result}]");
    }
    if let marks @ 1.. = plan.formula.marks.len() {
        let number = if plan.formula.modulus.is_some() { "value % MODULUS" } else { "value" };
        result = format!("WORDS[-1 - value] if -{marks} <= (value := {result}) < 0 else {number}");
    }
    let reads = vec!["next(numbers)"; writer.names.len()].join(", ");
    let one_case = [
        format!("{names} = {reads}"),
        format!("if not ({}):", writer.conditions(&plan.domain())),
        format!("    sys.exit(\"{}\")", writer.complaint()),
        match &writer.framed(&result)[..] {
            [value] => format!("print({value})"),
            pieces => format!("print({}, sep=\"\")", pieces.join(", ")),
        },
    ];
    let rest = match plan.is_multitest {
        true => {
            format!("for test in range(1, next(numbers) + 1):\n    {}", one_case.join("\n    "))
        }
        false => one_case.join("\n"),
    };
    format!("numbers = map(int, sys.stdin.read().split())\n{rest}")
}
