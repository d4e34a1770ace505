//! The reader, the generator, the validator and the shrinker, on descriptions of our own.

mod backwards;
mod fuzz;
mod generating;
mod korean;
mod large;
mod layouts;
mod ledger;
mod pages;
mod phrasings;
mod prose;
mod shrinking;
mod wordings;

use crate::{Description, Input, Lines, Misfit, Supply, view};

/// In the tables, `/` between spaces stands for a line break.
fn lines(text: &str) -> String {
    text.replace(" / ", "\n") + "\n"
}

#[track_caller]
fn read(text: &str) -> Description {
    Description::read(&lines(text)).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn input(description: &Description, text: &str) -> Result<Input, Misfit> {
    description.parse(&lines(text), Lines::AsDescribed)
}

fn unread(description: &Description) -> Vec<&str> {
    view::texts(description.ledger.unread())
}

/// What is wrong with the reading of a description, given an input that fits it and some that do not.
fn fault(text: &str, valid: &str, invalid: &[&str]) -> Option<String> {
    let description = match Description::read(&lines(text)) {
        Ok(description) => description,
        Err(error) => return Some(format!("{text}: {error}")),
    };
    let made = [description.smallest(5), description.varied(30, 1)].concat();
    let fault = if !unread(&description).is_empty() {
        format!("unread {:?}", unread(&description))
    } else if let Err(cause) = input(&description, valid) {
        format!("refuses {valid}: {cause:?}")
    } else if let Some(wrong) = invalid.iter().find(|wrong| input(&description, wrong).is_ok()) {
        format!("accepts {wrong}")
    } else if let Some(wrong) =
        made.iter().find(|own| description.parse(own, Lines::AsDescribed).is_err())
    {
        format!("makes {wrong:?}")
    } else if description.varied(30, 1).len() < 2 {
        "makes no random inputs".into()
    } else {
        fault_of_restating(&description, &made, invalid)?
    };
    Some(format!("{text}: {fault}"))
}

/// The reading, saved and read again, must allow the same inputs.
fn fault_of_restating(
    description: &Description,
    valid: &[String],
    invalid: &[&str],
) -> Option<String> {
    let restated = description.restated();
    let is_same = Description::read(&restated).is_ok_and(|again| {
        valid.iter().all(|own| again.parse(own, Lines::AsDescribed).is_ok())
            && (invalid.iter().all(|own| input(&again, own).is_err()) || !unread(&again).is_empty())
    });
    (!is_same).then(|| format!("is restated as\n{restated}"))
}

/// Each row is a description, an input that fits, and inputs that do not.
type Table<'a> = [(&'a str, &'a str, &'a [&'a str])];

#[track_caller]
fn assert_read(start: &str, table: &Table) {
    let faults = table
        .iter()
        .filter_map(|(text, valid, invalid)| fault(&format!("{start}{text}"), valid, invalid));
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// Each row is an Input section, a sample, and inputs that do not fit. `titles` are those of the
/// input, the output and the sample.
#[track_caller]
fn assert_told([input, output, sample]: [&str; 3], table: &Table) {
    let statement = |(text, valid, _): &(&str, &str, _)| {
        format!("{input} / {text} / {output} / {sample} / {valid}")
    };
    let statements: Vec<String> = table.iter().map(statement).collect();
    let rows = statements.iter().zip(table).map(|(text, row)| (text.as_str(), row.1, row.2));
    assert_read("", &rows.collect::<Vec<_>>());
}
