//! Inputs for their own sake, each of which has passed the validator.

use boardwise_inputs::{Input, Inputs, different};

use super::cast::Cast;
use crate::fault::{Fault, Result};
use crate::options::Options;
use crate::program::Terms;
use crate::report::Activity;
use crate::task::Task;

/// Which inputs are wanted.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    /// The least that there are.
    Smallest,
    /// Random small ones, for this seed.
    Varied(u64),
    /// Random ones at the limits.
    Large(u64),
}

/// Up to `count` inputs that a task's validator accepts, and whether there are no others.
///
/// # Errors
/// When the validator cannot be built, or there is nothing to make inputs from.
pub fn valid_inputs(
    mut task: Task,
    wanted: Wanted,
    count: usize,
    options: &Options,
) -> Result<(Vec<String>, bool)> {
    /// Small inputs that may be rejected in a row.
    const PERSISTENCE: usize = 2000;
    let cast = Cast::build(&mut task, Terms::of_solution(Default::default(), options), options)?;
    let (Some(backwards), Some(supply)) = (&cast.backwards, cast.supply(&task)) else {
        return Err(Fault::CannotMake);
    };
    if !cast.runs_backwards(&task) && task.description().is_none() {
        return Err(Fault::CannotMake);
    }
    cast.learn_from_tests(&task);
    options.announce(Activity::MakingInputs);

    let stop = || options.budget.check().is_err();
    let is_valid = |input: &Input| {
        matches!(backwards.machine().objection(input.text().as_bytes(), &stop), Ok(None))
    };
    let some = |inputs: Inputs, count: usize, spare: usize| {
        let inputs = inputs.take(20 * count + spare).take_while(|_| !stop());
        different(inputs.filter(is_valid), count).collect::<Vec<_>>()
    };
    let varied =
        |seed, count| some(supply.growing(seed, Box::new(|size| size < 100)), count, PERSISTENCE);
    let all = matches!(wanted, Wanted::Smallest).then(|| supply.all(4 * count + 100)).flatten();
    let is_whole = all.is_some()
        && (cast.runs_backwards(&task)
            || task.description().is_some_and(|own| own.ledger.assumed().next().is_none()));
    let mut inputs = match (wanted, all) {
        (_, Some(all)) => all.into_iter().filter(is_valid).collect(),
        (Wanted::Large(seed), _) => some(supply.largest(seed), count, 0),
        (Wanted::Varied(seed), _) => varied(seed, count),
        (Wanted::Smallest, _) => {
            // They come by how far their choices are from the plainest, which is not quite by size.
            let tiny = some(supply.tiny(), count + count.min(50), PERSISTENCE);
            let more = if tiny.len() < count { varied(0, 2 * count) } else { Vec::new() };
            [tiny, more].concat()
        }
    };
    options.budget.check()?;
    if !matches!(wanted, Wanted::Large(_)) {
        inputs.sort_by(|one, other| (one.size(), one.text()).cmp(&(other.size(), other.text())));
        inputs.dedup_by(|one, other| one.text() == other.text());
    }
    let is_complete = is_whole && inputs.len() <= count;
    Ok((inputs.into_iter().take(count).map(Input::into_text).collect(), is_complete))
}
