//! Emitted programs against evaluation, on random formulas.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use dashu_int::ops::BitTest;
use fastrand::Rng;

use super::*;
use crate::{Budget, MAX_NUMBER};

const LAST: i64 = MAX_NUMBER as i64;
const MODULI: [Option<u64>; 8] = [
    None,
    None,
    Some(7),
    Some(1_000_000_007),
    Some(10_007),
    Some(1_000_000),
    Some((1 << 61) - 1),
    Some(1),
];

pub fn expression(random: &mut Rng, variables: usize, depth: u32) -> Expr {
    use {Binary::*, Unary::*};
    if depth == 0 || random.u8(..6) == 0 {
        return if random.u8(..3) == 0 {
            Expr::int(random.i64(-3..12))
        } else {
            Expr::Var(random.usize(..variables))
        };
    }
    let one = expression(random, variables, depth - 1);
    let other = expression(random, variables, depth - 1);
    match random.u8(..27) {
        0..=2 => one + other,
        3 => one - other,
        4..=6 => one * other,
        7 => one.floor(random.u64(2..9)),
        8 => Expr::Mod(one.into(), random.u64(2..99)),
        9 => one.pow(Expr::int(random.u8(2..4))),
        10 => Expr::Power(one.into(), other.into()),
        11 => Expr::Factorial(one.into()),
        12 => Expr::Binomial(one.into(), other.into()),
        13 => Expr::Min(vec![one, other]),
        14 => Expr::Max(vec![one, other]),
        15 => Expr::Cycle([4, -1, 0].map(IBig::from).into(), one.into()),
        16 => Expr::Term(Linear::fibonacci().into(), one.into()),
        17 => (one.clone() * (one + Expr::int(1))).over(Expr::int(2)),
        19 => Expr::Mod(one.into(), 1_000_000)
            .unary(random.choice([DivisorCounts, DivisorSums]).unwrap()),
        20 => {
            let rising =
                [Expr::Var(0).pow(Expr::int(2)) + Expr::int(3), Expr::int(3).pow(Expr::Var(0))];
            Expr::Last(random.choice(rising).unwrap().into(), one.into())
        }
        21 => {
            let initial = vec![Expr::int(1), other.clone()];
            Expr::Term(
                Linear { coefficients: vec![other, Expr::int(-2)], initial }.into(),
                one.into(),
            )
        }
        22 => {
            (Expr::Power(one.clone().into(), other.into()) - Expr::int(1)).over(one - Expr::int(1))
        }
        23 => {
            let central = Expr::Binomial((Expr::int(2) * one.clone()).into(), one.clone().into());
            central.over(one + Expr::int(1))
        }
        18 => one.unary(
            random
                .choice([Abs, Sqrt, Popcount, LowBit, DivisorCount, DivisorSum, Totient])
                .unwrap(),
        ),
        _ => one.binary(
            random.choice([FloorDiv, CeilDiv, Rem, Gcd, Lcm, Xor, And, Log]).unwrap(),
            other,
        ),
    }
}

fn formula(random: &mut Rng) -> Formula {
    let shape = random.u8(..12);
    let count = match shape {
        0..=3 => 1,
        4 | 10 | 11 => 2,
        _ => random.usize(1..=3),
    };
    let first = if shape == 11 {
        2
    } else if shape < 5 || shape == 10 {
        random.i64(0..3)
    } else {
        random.choice([-LAST, -12, 0, 1]).unwrap()
    };
    let variable = |name: &str| Variable { name: name.into(), range: first..=LAST };
    let names = random.choice([["n", "m", "k"], ["a", "B", "int"], ["가", "나", "다"]]).unwrap();
    let (n, m) = (Expr::Var(0), Expr::Var(1));
    let small = expression(random, count, 1);
    let weight = Expr::int(random.i64(1..4));
    let half = Expr::Own(vec![n.clone().floor(2)]);
    let rule = match shape {
        0 => weight * Expr::Earlier(1) - Expr::Earlier(2),
        1 if random.bool() => Expr::Earlier(1) + small,
        1 => {
            (n.clone() * (n + Expr::int(1)) * Expr::Earlier(1)).over(Expr::int(2))
                + Expr::Earlier(2)
        }
        2 => weight * half + small,
        3 => Expr::Earlier(1) + half,
        4 => {
            m.clone() * Expr::Own(vec![n.clone() - Expr::int(1), m.clone()])
                + Expr::Own(vec![n, m - Expr::int(1)])
                + weight
        }
        10 if random.bool() => Expr::previous(2, 1) * weight + small,
        10 => Expr::Mod((Expr::previous(2, 0) * n + small).into(), 1000),
        11 => weight * Expr::Own(vec![n.binary(Binary::FloorDiv, m.clone()), m]) + small,
        _ => expression(random, count, 3),
    };
    let mut cases = vec![Case::always(rule)];
    if (8..10).contains(&shape) {
        let when =
            vec![Condition::at_most(expression(random, count, 1), expression(random, count, 1))];
        cases.insert(0, Case { when, value: expression(random, count, 2) });
    }
    Formula {
        initial: if shape < 4 { [1, -2, 5].map(IBig::from).into() } else { Vec::new() },
        modulus: random.choice(MODULI).unwrap(),
        ..Formula::new(
            names[..count].iter().map(|name| variable(name)).collect(),
            cases,
            Subject::Values,
        )
    }
}

/// Points with their values, where those are small enough that no program may refuse them.
fn samples(formula: &Formula, random: &mut Rng) -> Vec<(Vec<i64>, IBig)> {
    let reach = if matches!(formula.scheme(), Scheme::Closed | Scheme::Halves) { LAST } else { 40 };
    let mut found = Vec::new();
    for _ in 0..24 {
        let mut number = |variable| {
            let numbers = [
                formula.first(variable),
                random.i64(-12..12),
                random.i64(1..12),
                reach,
                random.i64(1..=reach),
            ];
            random.choice(numbers).unwrap()
        };
        let at: Vec<i64> = (0..formula.variables.len()).map(&mut number).collect();
        let is_modest = |part: &Expr| {
            (match part {
                Expr::Factorial(n)
                | Expr::Term(_, n)
                | Expr::Binomial(n, _)
                | Expr::Power(_, n) => n.value(&at).is_ok_and(|n| n < 200.into()),
                _ => true,
            }) && part.modest_value(&at, None).is_ok_and(|value| value.bit_len() < 3000)
                || part.is_recursive()
        };
        let sides = formula
            .cases
            .iter()
            .flat_map(|case| case.when.iter().flat_map(Condition::sides).chain([&case.value]));
        // Innermost first, so that nothing enormous is worked out.
        if sides.flat_map(|side| side.parts().into_iter().rev()).all(is_modest)
            && let Ok(value) = formula.value(&at)
        {
            found.push((at, value));
        }
    }
    found
}

/// `None` if the tool is missing, which is allowed except under CI.
fn output(command: &mut Command, input: &str) -> Option<String> {
    let Ok(mut child) = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn() else {
        assert!(std::env::var_os("CI").is_none(), "{command:?} must be installed under CI");
        writeln!(std::io::stderr(), "skipped: this test needs {:?}", command.get_program())
            .unwrap();
        return None;
    };
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    Some(String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap().replace("\r\n", "\n"))
}

struct Trial {
    formula: Formula,
    is_multitest: bool,
    input: String,
    expected: String,
}

impl Trial {
    fn program(&self, language: Language) -> String {
        if self.is_multitest {
            self.formula.emit_multitest(language)
        } else {
            self.formula.emit(language)
        }
    }
}

fn trials(count: u64) -> Vec<Trial> {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let trial = |seed| {
        let mut random = Rng::with_seed(seed);
        let formula = formula(&mut random);
        let mut samples = samples(&formula, &mut random);
        let is_multitest = random.bool() || samples.is_empty();
        if !is_multitest {
            samples.truncate(1);
        }
        let count = if is_multitest { samples.len().to_string() } else { String::new() };
        let line =
            |at: &[i64]| at.iter().map(|number| format!("{number} ")).collect::<String>() + "\n";
        let input =
            format!("{count}\n{}", samples.iter().map(|(at, _)| line(at)).collect::<String>());
        let expected = samples.iter().map(|(_, value)| format!("{value}\n")).collect();
        Trial { formula, is_multitest, input, expected }
    };
    (0..count * rounds).map(trial).collect()
}

/// The programs ran one after another, each ending its output with a line `=`.
fn assert_outputs(trials: &[Trial], language: Language, printed: &str) {
    let mut outputs = printed.split("=\n");
    for trial @ Trial { formula, input, expected, .. } in trials {
        let program = trial.program(language);
        assert_eq!(outputs.next(), Some(&expected[..]), "{formula}\n{input}\n{program}");
    }
}

#[test]
fn python_programs_agree_with_evaluation() {
    const RUNNER: &str = "import io, sys
for job in sys.stdin.read().split('\\0'):
    program, given = job.split('\\1')
    sys.stdin = io.StringIO(given)
    exec(program, {})
    print('=')";
    let trials = trials(600);
    let job = |trial: &Trial| format!("{}\x01{}", trial.program(Language::Python), trial.input);
    let jobs: Vec<String> = trials.iter().map(job).collect();
    if let Some(printed) = output(Command::new("python3").args(["-c", RUNNER]), &jobs.join("\0")) {
        assert_outputs(&trials, Language::Python, &printed.replace('\r', ""));
    }
}

#[test]
fn programs_agree_with_evaluation() {
    let trials = trials(120);
    // One compilation for all: each program gets a namespace, after the headers that any needs.
    let mut source = String::new();
    let mut calls = String::new();
    for header in [
        "algorithm",
        "cstdlib",
        "deque",
        "iostream",
        "map",
        "stdexcept",
        "string",
        "utility",
        "vector",
    ] {
        source += &format!("#include <{header}>\n");
    }
    for (index, trial) in trials.iter().enumerate() {
        let program = trial.program(Language::Cpp).replace("int main() {", "void run() {");
        source += &format!(
            "namespace p{index} {{\n{}}}\n",
            program
                .replace("\\n\";\n        return 1;", "\\n\";\n        return;")
                .replace("    return 1;\n        }", "    return;\n        }")
        );
        calls += &format!("p{index}::run(); std::cout << \"=\" << std::endl;\n");
    }
    source += &format!("int main() {{\n{calls}}}\n");

    let folder = tempfile::tempdir().unwrap();
    let binary = folder.path().join("programs");
    let flags = ["-std=c++17", "-Wall", "-Werror", "-ftrapv", "-x", "c++", "-", "-o"];
    if output(Command::new("g++").args(flags).arg(&binary), &source).is_some() {
        let input: String = trials.iter().map(|trial| &trial.input[..]).collect();
        assert_outputs(&trials, Language::Cpp, &output(&mut Command::new(binary), &input).unwrap());
    }
}

#[test]
fn residues_agree_with_exact_values() {
    for seed in 0..4000 {
        let mut random = Rng::with_seed(seed);
        let (expr, at) = (expression(&mut random, 2, 3), [random.i64(-3..30), random.i64(0..30)]);
        let modulus = random.choice([1, 7, 1000, 1_000_000_007, (1 << 63) - 1]).unwrap();
        if let Ok(value) = expr.modest_value(&at, None) {
            let residue = expr.within(Point::new(&at, &[]), Some(modulus));
            let is_refused = matches!(residue, Err(Fault::Math(_)));
            assert!(is_refused || residue == Ok(reduce(&value, modulus).into()), "{expr:?} {at:?}");
        }
    }
}

fn closed(cases: Vec<Case>, last: i64, modulus: Option<u64>) -> Formula {
    let variables = ["n", "m"].map(|name| Variable { name: name.into(), range: 0..=last });
    Formula { modulus, ..Formula::new(variables.into(), cases, Subject::Values) }
}

#[test]
fn capping_keeps_the_values() {
    let (n, m) = (|| Expr::Var(0), || Expr::Var(1));
    let power = || Expr::int(2).pow(m());
    let huge = [
        power(),
        n().pow(m()),
        Expr::int(3) * power() - Expr::int(90),
        Expr::Factorial(m().into()),
    ];
    for huge in huge {
        let operators = [Binary::FloorDiv, Binary::CeilDiv, Binary::Rem];
        let mut all: Vec<Vec<Case>> =
            operators.map(|own| vec![Case::always(n().binary(own, huge.clone()))]).into();
        all.push(vec![Case::always(Expr::Min(vec![n(), huge.clone()]))]);
        for when in [Condition::at_most(n(), huge.clone()), Condition::equal(huge.clone(), n())] {
            all.push(vec![Case { when: vec![when], value: m() }, Case::always(n())]);
        }
        for cases in all {
            let formula = closed(cases.clone(), LAST, None);
            for at in
                [0, 1, 2, 64, 1000, LAST].into_iter().flat_map(|n| (0..70).map(move |m| [n, m]))
            {
                let plain =
                    Case::applying(&cases, &at).and_then(|case| cases[case].value.value(&at));
                assert_eq!(formula.value(&at), plain, "{formula} at {at:?}");
            }
            assert!(formula.value(&[LAST, LAST]).is_ok(), "{formula}");
        }
    }
}

#[test]
fn sums_over_divisors_agree_with_adding_them_up() {
    for (total, each) in
        [(Unary::DivisorCounts, Unary::DivisorCount), (Unary::DivisorSums, Unary::DivisorSum)]
    {
        let mut sum = IBig::ZERO;
        for n in (1..500).map(IBig::from) {
            sum += each.apply(&n).unwrap();
            assert_eq!(total.apply(&n), Ok(sum.clone()));
        }
    }
    assert_eq!(
        Unary::DivisorCounts.apply(&1_000_000_000_000u64.into()),
        Ok(27_785_452_449_086u64.into())
    );
}

#[test]
fn programs_reach_far_by_their_shortcuts() {
    let (n, m, one) = (|| Expr::Var(0), || Expr::Var(1), || Expr::int(1));
    let geometric = || (n().pow(m()) - one()).over(n() - one());
    let catalan = Expr::Binomial((Expr::int(2) * n()).into(), n().into()).over(n() + one());
    let digit = Expr::Mod((Expr::int(10).pow(m()).binary(Binary::FloorDiv, n())).into(), 10);
    let trials = [
        (geometric(), Some(1_000_000_007), [1_000_000_008, LAST], "49"),
        (geometric(), Some(1000), [LAST + 1 - 1000, 999_999_999], "999"),
        (digit, None, [7, LAST], "8"),
        (catalan, Some(10_007), [20_013, 0], "10004"),
        (n().binary(Binary::FloorDiv, Expr::int(2).pow(m())), None, [LAST, LAST], "0"),
        (n().unary(Unary::DivisorCounts), None, [10_000_000_000, 0], "231802823220"),
    ];
    let folder = tempfile::tempdir().unwrap();
    let binary = folder.path().join("program");
    for (rule, modulus, at, value) in trials {
        let formula = closed(vec![Case::always(rule)], LAST, modulus);
        assert_eq!(formula.value(&at).unwrap().to_string(), value, "{formula}");
        let input = format!("{} {}", at[0], at[1]);
        let python =
            output(Command::new("python3").args(["-c", &formula.emit(Language::Python)]), &input);
        let built = output(
            Command::new("g++").args(["-x", "c++", "-", "-o"]).arg(&binary),
            &formula.emit(Language::Cpp),
        );
        let cpp = built.and_then(|_| output(&mut Command::new(&binary), &input));
        for printed in python.into_iter().chain(cpp) {
            assert_eq!(printed.trim(), value, "{formula}");
        }
    }
}

#[test]
fn a_value_keeps_to_the_budget() {
    let derangements = (Expr::Var(0) - Expr::int(1)) * (Expr::Earlier(1) + Expr::Earlier(2));
    for rule in [derangements, Expr::Factorial(Expr::Var(0).into())] {
        let variables = vec![Variable { name: "n".into(), range: 0..=LAST }];
        let formula = Formula {
            initial: vec![IBig::ONE, IBig::ZERO],
            modulus: Some(1_000_000_007),
            ..Formula::new(variables, vec![Case::always(rule)], Subject::Values)
        };
        let budget = Budget::default().with_time(Duration::from_millis(1));
        assert!(matches!(
            formula.value_within(&[10_000_000], &budget),
            Err(Fault::Math(crate::MathFault::Stopped(crate::Stop::OutOfTime)))
        ));
    }
}
