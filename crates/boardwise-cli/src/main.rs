//! The `boardwise` command.

#[macro_use(say)]
extern crate boardwise;

mod arguments;
mod commands;
mod hints;
mod input;
mod judging;
mod memory;
mod output;
mod position;
mod sizes;
mod status;
mod work;

use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;

/// Solve, draw and prove grid puzzles
#[derive(Parser)]
#[command(name = "boardwise", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
Examples:
  echo 100 50 | boardwise solve 1783
  boardwise explain 1783 3 10
  boardwise check 1783 knight.cpp
  boardwise compare fast.cpp brute.py --input problem.md

Exit status: 0 done, 1 a finding, 2 bad input or usage, 3 past a limit, 130 interrupted.";

fn main() -> ExitCode {
    let words: Vec<_> = std::env::args_os().map(arguments::shield_negative_numbers).collect();
    status::report(match commands::solve::Args::plain(&words) {
        Some(solve) => solve.run(),
        None => match Cli::try_parse_from(words) {
            Ok(cli) => cli.command.run(),
            Err(mistake) if mistake.use_stderr() => mistake.exit(),
            // Help and the version, which clap would let fail in silence.
            Err(help) => help
                .print()
                .map(|()| status::Status::Done)
                .context("cannot write to standard output"),
        },
    })
}
