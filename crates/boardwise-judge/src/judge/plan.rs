//! The fixed inputs for ranges and for the three problems: the same every time.

use std::collections::HashSet;

use boardwise::{Result, problems::Problem};

use crate::inputs::generate::{Tiny, edges, listed, of_size};
use crate::{Description, Input, Stage};

/// A problem with at most this many inputs is covered whole.
pub const WHOLE: usize = 2500;
/// Otherwise, about this many of the smallest are.
const SMALL: usize = 280;
const SINGLE_CASES: i128 = 30;
const SEEDED: usize = 40;

pub type Plan = Vec<(Stage, Vec<Input>)>;

pub fn description_of(problem: Problem) -> Result<Description> {
    let limits = problem.limits();
    Description::of_ranges(&limits.ranges, limits.most_cases)
}

/// The small inputs, whose failures are mapped, and then the edges.
pub fn of_ranges(description: &Description) -> Plan {
    let space = &description.space;
    if description.has_cases() {
        let mut plan = vec![(Stage::Tiny, Tiny::new(space).batch(SMALL / 3))];
        if let [_, size] = space.bounds[..] {
            let last = size.high.min(size.low + SINGLE_CASES - 1);
            let singles = (size.low..=last).filter_map(|value| listed(space, &[1, value]));
            plan.push((Stage::SingleCases(last), singles.collect()));
        }
        plan.push((Stage::Edges, edges(space)));
        return plan;
    }
    if let Some(all) = Tiny::new(space).all(WHOLE) {
        return vec![(Stage::Whole, all)];
    }
    // The batch ends part of the way through its last sum.
    let mut small = Tiny::new(space).batch(SMALL + 1);
    let whole_to = small.last().expect("there are more than were asked for").size.sum - 1;
    small.retain(|input| input.size.sum <= whole_to);
    vec![(Stage::SumUpTo(whole_to), small), (Stage::Edges, edges(space))]
}

/// No input appears twice.
pub fn of_problem(problem: Problem, description: &Description) -> Plan {
    let space = &description.space;
    let mut plan = of_ranges(description);
    if let (Some(most), [_, size]) = (problem.limits().most_cases, &space.bounds[..]) {
        let cases = |sizes: &[i128]| listed(space, &[&[sizes.len() as i128], sizes].concat());
        let sizes: Vec<i128> = (size.low..=size.high).collect();
        plan.push((Stage::EverySize, sizes.chunks(most as usize).filter_map(cases).collect()));
        let at_ends = [size.low, size.high].map(|end| cases(&vec![end; most as usize]));
        plan.push((Stage::MostCases, at_ends.into_iter().flatten().collect()));
    }

    let mut seen = HashSet::new();
    for (_, inputs) in &mut plan {
        inputs.retain(|input| seen.insert(input.text().to_owned()));
    }
    if plan[0].0 != Stage::Whole {
        let drawn = of_size(space, &description.hints, 0, 100).take(100 * SEEDED);
        let is_large = |input: &Input| input.size.sum > 1000;
        let mut seeded: Vec<Input> = drawn
            .filter(|input| is_large(input) && seen.insert(input.text().into()))
            .take(SEEDED)
            .collect();
        seeded.sort_by(|one, other| one.size.cmp(&other.size));
        plan.push((Stage::Seeded, seeded));
    }
    plan
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_case_is_a_valid_input_within_the_limits() {
        for &problem in Problem::ALL {
            let limits = problem.limits();
            let plan = of_problem(problem, &description_of(problem).unwrap());
            let inputs: Vec<Input> = plan.into_iter().flat_map(|(_, inputs)| inputs).collect();
            assert!(inputs.len() < 600, "{}", inputs.len());
            let cases: Vec<_> =
                inputs.iter().map(|input| problem.read(input.text()).unwrap()).collect();
            let highest: Vec<u64> = limits.ranges.iter().map(|range| *range.end() as u64).collect();
            assert!(cases.contains(&vec![highest]));
            for case in cases.iter().flatten() {
                assert!(
                    case.iter()
                        .zip(&limits.ranges)
                        .all(|(&number, range)| range.contains(&(number as i64)))
                );
            }
            assert!(cases.iter().all(|own| own.len() as u64 <= limits.most_cases.unwrap_or(1)));
        }
    }

    #[test]
    fn the_small_inputs_are_all_those_up_to_a_sum() {
        let plan = of_ranges(&Description::of_ranges(&[-3..=2, 5..=1 << 40, 0..=1], None).unwrap());
        let (Stage::SumUpTo(most), small) = &plan[0] else { panic!("{:?}", plan[0].0) };
        let triples = (-3i128..=2).flat_map(|a| (5..99).flat_map(move |b| [[a, b, 0], [a, b, 1]]));
        let mut expected: Vec<_> =
            triples.map(|[a, b, c]| (a.abs() + b + c, vec![a, b, c])).collect();
        expected.retain(|(sum, _)| sum <= most);
        expected.sort();
        assert!(
            small.iter().map(|input| (input.size.sum, input.size.reading.clone())).eq(expected)
        );
    }

    #[test]
    fn the_widest_ranges_have_a_plan() {
        let most = boardwise::MAX_NUMBER as i64;
        let plan = of_ranges(&Description::of_ranges(&vec![-most..=most; 8], None).unwrap());
        assert!(plan[1].1.iter().any(|input| input.size.reading == [most.into(); 8]));
    }
}
