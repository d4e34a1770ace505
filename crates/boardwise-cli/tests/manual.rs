//! Runs the examples in the READMEs and the tutorial.
#![cfg(unix)]

mod common;

use std::path::Path;
use std::process::Command;

use common::{Desk, has, run};

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(name)).unwrap()
}

/// The fenced blocks in this language.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```").filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

/// A line of `...` stands for any lines.
fn matches(shown: &str, output: &str) -> bool {
    match shown.split_once("...\n") {
        None => shown == output,
        Some((start, rest)) => output.strip_prefix(start).is_some_and(|after| {
            after.match_indices('\n').any(|(end, _)| matches(rest, &after[end + 1..]))
        }),
    }
}

fn run_examples(name: &str) {
    if !has("python3") {
        return;
    }
    let (desk, text) = (Desk::with(&[]), page(name));
    // Each program of the tutorial starts with its file's name.
    for program in blocks(&page("docs/tutorial.md"), "python") {
        desk.write(&program.lines().next().unwrap()[2..], program);
    }
    desk.write("problem.md", blocks(&page("docs/tutorial.md"), "text")[0]);
    desk.write("examples/knight.rs", page("examples/knight.rs"));
    let sessions = format!("\n{}", blocks(&text, "console").concat());
    let examples: Vec<&str> = sessions.split("\n$ ").skip(1).collect();
    assert!(!examples.is_empty());
    for example in examples {
        let example = format!("{}\n", example.trim_end());
        let (line, shown) = example.split_once('\n').unwrap();
        let script = format!("boardwise() {{ \"$0\" \"$@\"; }}; {line}");
        let mut shell = Command::new("sh");
        shell
            .args(["-c", &script, env!("CARGO_BIN_EXE_boardwise")])
            .current_dir(&desk.0)
            .env("LC_ALL", "C");
        let done = shell.output().unwrap();
        let output = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        assert!(matches(shown, &output), "{name}: {line}\n{output}");
    }
}

#[test]
fn the_readme() {
    run_examples("README.md");
    assert!(page("README.md").contains("cargo run -q --release -- check 1783 examples/knight.rs"));
}

#[test]
fn the_korean_readme() {
    run_examples("README.ko.md");
}

#[test]
fn the_korean_guide() {
    run_examples("docs/guide.ko.md");
    let (guide, tutorial) = (page("docs/guide.ko.md"), page("docs/tutorial.md"));
    assert!(tutorial.contains(blocks(&guide, "python")[0]));
}

#[test]
fn the_tutorial() {
    run_examples("docs/tutorial.md");
}

#[test]
fn the_recipes() {
    let text = page("docs/notation.md");
    let recipes = blocks(&text, "text");
    assert!(recipes.len() > 5);
    for recipe in recipes {
        let json = run("inputs --json --seed 1", recipe).json();
        assert_eq!(json["unread"], serde_json::json!([]), "{recipe}");
        assert_eq!(json["inputs"].as_array().unwrap().len(), 10, "{recipe}");
    }
}

#[test]
fn the_certificate() {
    let text = page("docs/certificates.md");
    assert_eq!(run("game --verify -", blocks(&text, "text")[0]).answer(), "3\n");
}

#[test]
fn the_pictures_are_current() {
    let desk = Desk::with(&[]);
    for (name, numbers) in [("sick-knight", "3 10"), ("knight-game", "5"), ("fire-escape", "4")] {
        let command = format!("explain {name} {numbers} --svg {name}.svg");
        desk.run(&command).answer();
        let is_current =
            desk.read(&format!("{name}.svg")) == page(&format!("docs/pictures/{name}.svg"));
        assert!(is_current, "in docs/pictures, run: boardwise {command}");
    }
}
