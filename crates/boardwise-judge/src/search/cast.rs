//! Builds the programs that a solution is held against, all at once.

use boardwise_inputs::{Backwards, Site, Supply};

use crate::fault::{Fault, Result, Role};
use crate::options::Options;
use crate::program::pool::both;
use crate::program::{Built, Checker, Generators, Program, Terms, Validator};
use crate::report::Warning;
use crate::source::Source;
use crate::task::{Inputs, Matching, Task, Truth};

pub struct Cast {
    pub reference: Option<Program>,
    pub checker: Option<Checker>,
    pub backwards: Option<Backwards<Validator>>,
    pub generators: Generators,
}

/// What could be built, and what had to be passed over.
type Found<T> = Result<(T, Vec<Warning>)>;

impl Cast {
    /// The programs of a folder that cannot be built are taken out of the task, with a warning.
    pub fn build(task: &mut Task, terms: Terms, options: &Options) -> Result<Self> {
        let generators = Generators::new(terms, task.package.is_some());
        let others = || {
            let checker = checker(task, terms, options)?;
            let needed = Vec::from_iter(task.generators.iter().filter(|_| task.package.is_none()));
            generators.prepare(&needed, options).map(|()| checker)
        };
        let (reference, (validators, checker)) = both(
            || reference(task, terms, options),
            || both(|| validators(task, terms, options), others),
        );
        let ((reference, passed_over), (validators, unusable), checker) =
            (reference?, validators?, checker?);

        if let Some(package) = &mut task.package {
            let mut references = std::mem::take(&mut package.other_references);
            if !passed_over.is_empty() {
                let mut left = references.split_off(passed_over.len() - 1).into_iter();
                task.truth = left.next().map(Truth::Reference);
                references = left.collect();
            }
            package.other_references = references;
            package.lacks_validator |= !unusable.is_empty();
            package.warnings.extend(passed_over.into_iter().chain(unusable));
            task.validators.retain(|_| !validators.is_empty());
        }
        let backwards = (!validators.is_empty()).then(|| {
            let validator = Validator::new(validators, options);
            let source = validator.source().to_owned();
            Backwards::new(validator, &source)
        });
        Ok(Self { reference, checker, backwards, generators })
    }

    /// Whether inputs are made by running the validator backwards. Those of ranges are planned.
    pub fn runs_backwards(&self, task: &Task) -> bool {
        self.backwards.as_ref().is_some_and(|own| own.machine().can_write())
            && !matches!(task.inputs, Inputs::Ranges(_))
    }

    /// What makes inputs and shrinks them. Any validator can do the second.
    pub fn supply<'a>(&'a self, task: &'a Task) -> Option<&'a dyn Supply> {
        match task.description().filter(|_| !self.runs_backwards(task)) {
            Some(description) => Some(description),
            None => self.backwards.as_ref().map(|own| own as &dyn Supply),
        }
    }

    /// Shows the validator's first inputs to what runs it backwards.
    pub fn learn_from_tests(&self, task: &Task) {
        const MOST: usize = 20;
        task.tests.iter().take(MOST).for_each(|test| self.learn(task, &test.input));
    }

    pub fn learn(&self, task: &Task, input: &[u8]) {
        if let Some(backwards) = self.backwards.as_ref().filter(|_| self.runs_backwards(task)) {
            backwards.learn(input);
        }
    }
}

fn skipped(task: &Task, source: &Source, fault: Fault) -> Result<Warning> {
    match task.package.is_none() || matches!(fault, Fault::Stopped(_)) {
        true => Err(fault),
        false => Ok(Warning::Skipped { file: source.name(), cause: Some(fault.into()) }),
    }
}

/// The first that can be built.
fn reference(task: &Task, terms: Terms, options: &Options) -> Found<Option<Program>> {
    let Some(Truth::Reference(first)) = &task.truth else { return Ok((None, Vec::new())) };
    let others = task.package.iter().flat_map(|package| &package.other_references);
    let mut sources = [first].into_iter().chain(others).peekable();
    // The archive has only samples, which are too few for a verdict.
    let has_answers = task.tests.iter().any(|test| test.answer.is_some())
        && task.package.as_ref().is_some_and(|package| !package.is_of_archive);
    let mut warnings = Vec::new();
    while let Some(source) = sources.next() {
        match Program::build_helper(source, Role::Reference, terms, options) {
            Ok(program) => return Ok((Some(program), warnings)),
            Err(fault) if sources.peek().is_none() && !has_answers => return Err(fault),
            Err(fault) => warnings.push(skipped(task, source, fault)?),
        }
    }
    Ok((None, warnings))
}

fn checker(task: &Task, terms: Terms, options: &Options) -> Result<Option<Checker>> {
    let Matching::Checker(call) = &task.matching else { return Ok(None) };
    let checker = Checker::build(call, terms, options)?;
    Ok(Some(match &task.package {
        Some(package) if package.is_of_archive => checker.of_archive(),
        Some(_) if task.limits.site == Some(Site::Kattis) => checker.of_kattis(),
        _ => checker,
    }))
}

fn validators(task: &Task, terms: Terms, options: &Options) -> Found<Vec<Built>> {
    let (mut all, mut warnings) = (Vec::new(), Vec::new());
    for call in &task.validators {
        match Built::build(call, terms, options).and_then(|built| trusted(built, task, options)) {
            Ok(built) => all.push(built),
            Err(fault) => warnings.push(skipped(task, &call.source, fault)?),
        }
    }
    Ok((all, warnings))
}

/// One that rejects all of a folder's first tests wants something that we do not give it.
fn trusted(built: Built, task: &Task, options: &Options) -> Result<Built> {
    const TESTS: usize = 5;
    let mut last = None;
    for test in
        task.tests.iter().filter(|_| task.package.is_some() && task.tests.len() > 1).take(TESTS)
    {
        let Some(mishap) = built.objection(&test.input, &|| options.budget.check().is_err())?
        else {
            return Ok(built);
        };
        last = Some(Fault::Invalid(test.origin.clone(), mishap.last_words));
    }
    last.map_or(Ok(built), Err)
}
