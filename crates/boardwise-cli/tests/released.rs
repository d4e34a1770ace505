//! The released flags, JSON fields and routes, which `released.txt` lists, are all still there.
#![cfg(unix)]

mod common;

use std::collections::BTreeSet;

use common::server::{Server, post};
use common::{Desk, run};
use serde_json::Value;

/// Each question of this kind, with the words that its answer must hold.
fn promises(kind: &str) -> Vec<(&'static str, Vec<&'static str>)> {
    let mut all: Vec<(&str, Vec<&str>)> = Vec::new();
    for line in include_str!("released.txt").lines().filter(|line| !line.starts_with('#')) {
        match all.last_mut() {
            Some((_, words)) if line.starts_with(' ') => words.extend(line.split_whitespace()),
            _ => all.push((line, Vec::new())),
        }
    }
    let own: Vec<_> = all
        .into_iter()
        .filter_map(|(line, words)| Some((line.strip_prefix(kind)?.trim_start(), words)))
        .collect();
    assert!(!own.is_empty(), "{kind}");
    own
}

/// The path and the type of every value, as in `moves.winning[]:string`.
fn fields(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(members) => {
            let dot = if path.is_empty() { "" } else { "." };
            members
                .iter()
                .for_each(|(name, own)| fields(own, &format!("{path}{dot}{name}"), found));
            "object"
        }
        Value::Array(items) => {
            items.iter().for_each(|item| fields(item, &format!("{path}[]"), found));
            "array"
        }
        Value::String(_) => "string",
        Value::Number(_) => "number",
        Value::Bool(_) => "boolean",
        Value::Null => "null",
    };
    found.insert(format!("{path}:{kind}"));
}

#[track_caller]
fn assert_fields(question: &str, answer: &Value, promised: &[&str]) {
    let mut found = BTreeSet::new();
    fields(answer, "", &mut found);
    let lost: Vec<_> = promised.iter().filter(|&&field| !found.contains(field)).collect();
    assert!(lost.is_empty(), "{question} has lost {lost:?}");
}

#[test]
fn flags() {
    for (command, flags) in promises("flags") {
        let help = run(&format!("{command} --help"), "").answer();
        let options = help.lines().filter(|line| line.trim_start().starts_with('-'));
        let listed: Vec<&str> = options.flat_map(|line| line.split_whitespace().take(2)).collect();
        for flag in flags {
            assert!(listed.contains(&flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn json_fields() {
    let desk = Desk::with(&[
        ("one.sh", b"#!/bin/sh\necho 1\n"),
        ("echo.sh", b"#!/bin/sh\nread -r n rest\necho \"$n\"\n"),
        ("sample.txt", b"3 10\n"),
        ("squares.txt", b"1 4 9 16 25 36 49 64 81 100\n"),
        ("typo.txt", b"1 4 9 16 25 36 49 64 81 100 121 145 169 196 225\n"),
    ]);
    for (command, promised) in promises("json") {
        assert_fields(command, &desk.run(&format!("{command} --json")).json(), &promised);
    }
}

#[test]
fn routes() {
    let server = Server::start();
    let address = |path: &str| format!("{}{}", server.address, &path[1..]);
    for (path, kind) in promises("get") {
        let response = server.client.get(address(path)).call().unwrap();
        assert_eq!(response.status(), 200, "{path}");
        assert!(
            response.headers()["content-type"].to_str().unwrap().starts_with(kind[0]),
            "{path}"
        );
    }
    for (request, promised) in promises("post") {
        let (path, body) = request.split_once(' ').unwrap();
        let reply = post(&server.client, &address(path), &serde_json::from_str(body).unwrap());
        assert_fields(request, &reply, &promised);
    }
}
