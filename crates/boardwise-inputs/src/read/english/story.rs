//! What a story says of the input. Most of it sets the task, and says nothing.

use super::graph::{edge_count, kind};
use crate::read::names::Names;
use crate::read::parser::{Input, Parsed, attempt, eat, eat_any, next, parse_all, require};
use crate::spec::{Direction, Fact, GraphFact};
use crate::text::{Lexeme, lex};

/// Whether it promises something of the input, and is to be read like any constraint.
pub fn is_promise(text: &str) -> bool {
    let promises = regex!(r"(?i)\bguarantee[ds]?\b|\byou (may|can) assume\b|보장");
    let remarks =
        regex!(r"(?i)^(here|note that)\b.*\b(are|is) (all |pairwise |a )*(distinct|permutation)\b");
    let defines = regex!(r"(?i)\b(considered|said|called|if|when|means)\b");
    let denies = regex!(r"보장[이은]? ?(없|되지 않|하지 않)");
    promises.is_match(text) && !denies.is_match(text)
        || remarks.is_match(text) && !defines.is_match(text)
}

/// Whether it promises something in so many words.
pub fn is_guarantee(text: &str) -> bool {
    regex!(r"(?i)^it is guaranteed\b").is_match(text)
}

/// Whether a format in the story comes with a bound, as in "`2 l r`: print the sum, where l < r."
pub fn restricts_in_passing(text: &str) -> bool {
    regex!(r"(?i)\b(where|here),? \W*\w+\s*(<|≤|≠|\\l[et]|\\ne)").is_match(text)
}

/// Whether it says of itself that it adds nothing to the constraints.
pub fn is_consequence(text: &str) -> bool {
    regex!(r"(?i)\b(can|could) be (proved|proven|shown)\b|\bwe can (prove|show)\b|\b(under|from|by) (the|these) (given )?constraints\b|\bconstraints (of this problem )?guarantee").is_match(text)
}

/// For "You are given a permutation P" or "... N distinct integers": whether it is no special
/// kind, as "a cyclic permutation" is.
pub fn gives_distinct(text: &str) -> Option<bool> {
    let gives = regex!(
        r"(?ix) ^(?:you\ are\ (?:also\ )?given|given(?:\ is|\ are)?|(?:you|we)\ have|there\ (?:is|are))
        \ (?:(?:an?|two|\W*\w\W*)\ )? (?:(?:pairwise\ )?distinct|([a-z]+\ )?permutations?)\b"
    );
    gives.captures(text).map(|found| found.get(1).is_none())
}

pub fn is_interactive(text: &str) -> bool {
    regex!(r"(?i)\b(is an|this) \W*interactive\W* (task|problem)|\b(task|problem) is \W*interactive|^\W*interaction\W*$|인터랙티브 ?문제|인터랙션")
        .is_match(text)
}

/// Whether it brings in a graph, as "You are given a simple graph" does.
pub fn gives_graph(text: &str) -> bool {
    regex!(r"(?i)\b(given|have|has|there is|given is) an? ([\w(),-]+ ){0,5}?(tree|graph|digraph|forest|DAG)\b( (\S+ )?(with|of|on|having|consisting|whose|that)\b|\W*$)")
        .is_match(text)
}

/// What it says of a graph's kind and size. `None` if it gives a graph of a kind that is not known.
pub fn graph_facts(text: &str, names: &Names) -> Option<Vec<Fact>> {
    let lexemes = lex(text);
    let lexemes = names.split_words(lexemes.clone()).unwrap_or(lexemes);
    let gives = gives_graph(text);
    let (has_kind, mut facts) =
        parse_all(&lexemes, names, &mut Vec::new(), |input| scan(input, gives)).unwrap_or_default();
    let may_be_directed = regex!(
        r"(?ix) \b(directed|digraph|one-way|DAG|(opposite|one|reverse)\ direction)\b
        | \b(edge|road|bridge)\b.{0,12}\b(goes|leads|points)\ from\b"
    );
    if regex!(r"(?i)^(the \S+ )?(edge|road)( \S+)? is directed from\b").is_match(text) {
        facts.push(GraphFact::Runs(Direction::OneWay));
    } else if facts.is_empty() && may_be_directed.is_match(text) {
        facts.push(GraphFact::Runs(Direction::Unclear));
    }
    (has_kind || !gives).then(|| facts.into_iter().map(Fact::Graph).collect())
}

/// Whether the words up to those that set the task say more of the graph's kind.
fn says_more(input: &Input) -> bool {
    const TASKS: [&str; 6] = ["find", "determine", "print", "count", "compute", "check"];
    let of_kind = regex!(
        r"^(simple|connected|loops?|cycles?|a?cyclic|degrees?|bipartite|planar|complete|multi|parallel)$"
    );
    let has_parents = |words: &[Lexeme]| matches!(words, [parent, _, _, mark] if parent.word() == Some("parent") && mark.is('_'));
    let words = input.iter().filter_map(Lexeme::word).take_while(|word| !TASKS.contains(word));
    words.into_iter().any(|word| of_kind.is_match(word)) || input.windows(4).any(has_parents)
}

/// With whether the kind of graph was read up to its noun.
fn scan(input: &mut Input, gives: bool) -> Parsed<(bool, Vec<GraphFact>)> {
    const NOUNS: [&str; 5] = ["graph", "digraph", "tree", "forest", "DAG"];
    let (mut has_kind, mut facts) = (false, Vec::new());
    while !input.is_empty() {
        if gives && !has_kind && eat_any(input, &["given is?", "have|has", "there is"]) {
            let start = input.input;
            let read = attempt(input, kind).into_iter().flatten();
            // A bare "graph" has no facts, and is known all the same.
            eat(input, "a|an? weighted? graph");
            let taken = start[..start.len() - input.len()].iter().filter_map(|own| own.word());
            has_kind = taken.into_iter().any(|word| NOUNS.contains(&word));
            facts.extend(read.filter(|_| has_kind));
            require(!has_kind || !says_more(input))?;
        } else if let Some(count) = attempt(input, edge_count) {
            facts.extend(count);
        } else {
            next(input, Some)?;
        }
    }
    Ok((has_kind, facts))
}
