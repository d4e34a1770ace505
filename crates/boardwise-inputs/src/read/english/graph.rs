//! What is said of a graph: "The given graph is simple and connected."

use winnow::error::EmptyError;

use super::amounts::amount;
use crate::read::math::{identifier, term};
use crate::read::parser::{
    Input, Parsed, attempt, eat, eat_any, expect, expect_any, next, require, sees,
};
use crate::shape::Property;
use crate::spec::{Direction, Fact, GraphFact, Term};

const EDGES: &str = "edges|roads|bridges|highways|paths|passages";
const ONE_WAY: GraphFact = GraphFact::Runs(Direction::OneWay);

pub fn graph_sentence(input: &mut Input) -> Parsed<Fact> {
    let facts = attempt(input, described)
        .or_else(|| attempt(input, lacking))
        .or_else(|| attempt(input, degrees))
        .or_else(|| attempt(input, travel))
        .ok_or(EmptyError)?;
    Ok(Fact::All(facts.into_iter().map(Fact::Graph).collect()))
}

/// With its direction, if that is said.
fn the_graph(input: &mut Input) -> Parsed<Vec<GraphFact>> {
    if attempt(input, |input| identifier(input).and_then(|name| require(name == "G"))).is_some() {
        return Ok(Vec::new());
    }
    eat(input, "the|each? given|input?");
    let direction = attempt(input, direction);
    expect(input, "graph|graphs|edges|input")?;
    attempt(input, identifier);
    eat_any(input, &["given? in|as the? input", "in each test? case"]);
    Ok(Vec::from_iter(direction))
}

fn direction(input: &mut Input) -> Parsed<GraphFact> {
    if eat_any(input, &["undirected|bidirectional", "two|bi - way|directional"]) {
        return Ok(GraphFact::Runs(Direction::BothWays));
    }
    expect_any(input, &["directed|unidirectional", "one - way"]).map(|()| ONE_WAY)
}

fn described(input: &mut Input) -> Parsed<Vec<GraphFact>> {
    if eat(input, "you are given") {
        return kind(input);
    }
    let mut facts = the_graph(input)?;
    loop {
        if eat_any(input, &["has|have|contains|contain no|neither", "does|do not have|contain"]) {
            facts.extend(flaws(input)?);
        } else {
            expect(input, "is|are|form|forms|represents|represent")?;
            facts.extend(kind(input)?);
        }
        if attempt(input, |input| {
            expect(input, ",? and")?;
            require(sees(input, "is|has|contains|does"))
        })
        .is_none()
        {
            return Ok(facts);
        }
    }
}

/// "a simple connected undirected graph with N vertices", "simple and connected".
pub fn kind(input: &mut Input) -> Parsed<Vec<GraphFact>> {
    const KINDS: [(&str, &[GraphFact]); 9] = [
        ("simple", &[GraphFact::NoLoops, GraphFact::NoRepeats]),
        ("connected", &[GraphFact::Has(Property::Connected)]),
        ("rooted? tree", &[GraphFact::Has(Property::Tree)]),
        ("forest", &[GraphFact::Has(Property::Forest)]),
        ("acyclic", &[GraphFact::NoCycles]),
        ("DAG", &[ONE_WAY, GraphFact::NoCycles]),
        ("edge|vertex? -? weighted|unweighted|labeled", &[]),
        ("digraph", &[ONE_WAY]),
        ("graph", &[]),
    ];
    let mut facts = Vec::new();
    while let Some(more) = attempt(input, |input| {
        eat(input, ",? and? a|an?");
        if eat(input, "(? not necessarily simple|connected )?") {
            return Ok(Vec::new());
        }
        match KINDS.iter().find(|(words, _)| eat(input, words)) {
            Some((_, facts)) => Ok(facts.to_vec()),
            None => Ok(vec![direction(input)?]),
        }
    }) {
        facts.extend(more);
    }
    let size = |input: &mut Input| {
        attempt(input, identifier);
        expect_any(input, &["with|of|on|having", "consisting of"])?;
        let vertices = term(input)?;
        expect(input, "vertices|nodes")?;
        let edges = attempt(input, |input| expect(input, "and").and_then(|()| edge_count(input)));
        Ok([GraphFact::Vertices(vertices)].into_iter().chain(edges.into_iter().flatten()))
    };
    facts.extend(attempt(input, size).into_iter().flatten());
    if eat_any(input, &["without", "with no"]) {
        facts.extend(flaws(input)?);
    }
    require(!facts.is_empty()).map(|()| facts)
}

/// "M edges", "N-1 one-way roads".
pub fn edge_count(input: &mut Input) -> Parsed<Vec<GraphFact>> {
    let count = term(input)?;
    eat(input, "weighted");
    let direction = attempt(input, direction);
    expect(input, EDGES)?;
    Ok([GraphFact::Edges(count)].into_iter().chain(direction).collect())
}

fn lacking(input: &mut Input) -> Parsed<Vec<GraphFact>> {
    expect_any(input, &["there is|are no|neither", "no"])?;
    let facts = flaws(input)?;
    let of_graph = attempt(input, |input| expect(input, "in").and_then(|()| the_graph(input)));
    Ok(facts.into_iter().chain(of_graph.into_iter().flatten()).collect())
}

/// "self-loops or multi-edges".
pub fn flaws(input: &mut Input) -> Parsed<Vec<GraphFact>> {
    let mut facts = Vec::new();
    while let Some(fact) = attempt(input, |input| {
        eat(input, ",? and|or|nor? no|a|any?");
        if eat(input, "cycle|cycles") {
            return Ok(GraphFact::NoCycles);
        }
        if eat(input, "self? -? loop|loops") {
            return Ok(GraphFact::NoLoops);
        }
        expect_any(input, &["multi|multiple|parallel|duplicate -? edge|edges", "multiedges"])?;
        Ok(GraphFact::NoRepeats)
    }) {
        facts.push(fact);
    }
    require(!facts.is_empty()).map(|()| facts)
}

fn degrees(input: &mut Input) -> Parsed<Vec<GraphFact>> {
    if eat(input, "the degree of each|every vertex") {
        attempt(input, |input| expect(input, "in|of").and_then(|()| the_graph(input)));
        expect(input, "is")?;
    } else {
        expect(input, "each|every vertex has a? degree of?")?;
    }
    expect(input, "at most")?;
    match amount(input)? {
        Term::Number(most) => Ok(vec![GraphFact::Has(Property::DegreeAtMost(most))]),
        _ => Err(EmptyError),
    }
}

/// "It is possible to travel between any two cities using some roads."
fn travel(input: &mut Input) -> Parsed<Vec<GraphFact>> {
    let noun = |input: &mut Input| next(input, |lexeme| lexeme.word().map(drop));
    if eat(input, "any|every two") {
        noun(input)?;
        expect_any(
            input,
            &["can be reached from each other", "are connected", "are reachable from each other"],
        )?;
        return by_edges(input);
    }
    expect_any(input, &["it is possible to travel|go|move|get", "one|you can travel|go|move|get"])?;
    if eat_any(input, &["between any|every two", "between any|every pair of"]) {
        noun(input)?;
    } else {
        expect(input, "from any|every")?;
        noun(input)?;
        expect(input, "to any|every other?")?;
        noun(input)?;
    }
    by_edges(input)
}

fn by_edges(input: &mut Input) -> Parsed<Vec<GraphFact>> {
    if eat_any(input, &["by? using|traversing|following", "via|through|by"]) {
        eat_any(input, &["some number of", "some of? the?", "the", "one|zero or more"]);
        expect(input, EDGES)?;
    }
    Ok(vec![GraphFact::Has(Property::Connected)])
}
