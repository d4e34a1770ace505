//! Finds which values are the edges of "the graph", and makes the rules about it.

use super::names::Declared;
use super::scope::Scope;
use crate::shape::{
    Claim, Demand, Expr, Family, Graph, Kind, LoopId, Op, Property, Relation, Role, Rule, Shape,
    VarId,
};
use crate::spec::{Direction, Fact, GraphFact, Term};

/// What is said of the graph besides its rules.
pub struct Outline {
    direction: Direction,
    vertices: Option<Term>,
    edges: Option<Term>,
}

impl Outline {
    /// A sentence's own words count first. Otherwise the graph is the one that all the others agree on.
    pub fn of<'a>(own: &Fact, all: impl Iterator<Item = &'a Fact>) -> Self {
        fn agreed<T: PartialEq>(
            facts: [&[&GraphFact]; 2],
            pick: impl Fn(&GraphFact) -> Option<T>,
        ) -> Option<Option<T>> {
            let said =
                facts.map(|facts| facts.iter().filter_map(|fact| pick(fact)).collect::<Vec<T>>());
            let mut said = said.into_iter().find(|said| !said.is_empty())?;
            let last = said.pop()?;
            Some(said.iter().all(|other| *other == last).then_some(last))
        }
        let others: Vec<&GraphFact> = all.flat_map(Fact::about_graph).collect();
        let facts = [&own.about_graph()[..], &others];
        let stated = agreed(facts, |fact| match fact {
            GraphFact::Runs(direction) if *direction != Direction::Unclear => Some(*direction),
            _ => None,
        });
        let direction = match stated {
            Some(direction) => direction.unwrap_or(Direction::Unclear),
            None if others.contains(&&GraphFact::Runs(Direction::Unclear)) => Direction::Unclear,
            None => Direction::BothWays,
        };
        let vertices = agreed(facts, |fact| {
            if let GraphFact::Vertices(count) = fact { Some(count.clone()) } else { None }
        });
        let edges = agreed(facts, |fact| {
            if let GraphFact::Edges(count) = fact { Some(count.clone()) } else { None }
        });
        Self { direction, vertices: vertices.flatten(), edges: edges.flatten() }
    }
}

/// `None` if it is unclear which values are the edges. The bounds must have been read.
pub fn rules(
    declared: &mut Declared,
    sentence: usize,
    fact: &GraphFact,
    outline: &Outline,
) -> Option<Vec<Rule>> {
    let fact = match (fact, outline.direction) {
        _ if !fact.is_rule() => return Some(Vec::new()),
        (GraphFact::NoCycles, Direction::OneWay) => &GraphFact::Has(Property::Acyclic),
        (GraphFact::NoCycles, Direction::BothWays) => &GraphFact::Has(Property::Forest),
        // "Connected" has several meanings where edges go one way.
        (GraphFact::NoCycles | GraphFact::NoRepeats, Direction::Unclear)
        | (GraphFact::Has(Property::Connected), Direction::OneWay | Direction::Unclear) => {
            return None;
        }
        _ => fact,
    };
    let graph = find(declared, *fact == GraphFact::Has(Property::Tree), outline)?;
    let shape = &mut declared.shape;
    let rows = &shape.loops[graph.rows];
    let (row_count, vertex_count) = (graph.row_count(shape), graph.vertex_count());
    let [from, to] = graph.ends.clone();
    let each_edge = shape.binders(to.as_var()?);
    let each_graph = &each_edge[..rows.depth];
    let rule = |over: &[_], demand| Rule {
        over: over.to_vec(),
        guard: Vec::new(),
        demand,
        sentence: Some(sentence),
        is_implied: false,
    };
    let implied = |left, right| Rule {
        is_implied: true,
        ..rule(each_graph, Demand::Claim(Claim::Compare(left, Relation::AtMost, right)))
    };

    let rules = match *fact {
        GraphFact::NoLoops => {
            vec![rule(&each_edge, Demand::Claim(Claim::Compare(from, Relation::Unequal, to)))]
        }
        GraphFact::NoRepeats => {
            let key = match outline.direction == Direction::OneWay {
                true => vec![from, to],
                false => {
                    [Op::Min, Op::Max].map(|op| Expr::binary(op, from.clone(), to.clone())).into()
                }
            };
            let family = Family { along: each_edge[rows.depth..].to_vec(), key };
            vec![rule(each_graph, Demand::Distinct(vec![family]))]
        }
        GraphFact::Has(Property::Connected) if vertex_count.excess_over(&row_count) == Some(1) => {
            vec![rule(each_graph, Demand::Graph(Property::Tree))]
        }
        GraphFact::Has(property) => {
            let bound = match property {
                Property::Connected => Some(implied(vertex_count.plus(-1), row_count)),
                Property::Forest => Some(implied(row_count, vertex_count.plus(-1))),
                Property::Tree | Property::Acyclic | Property::DegreeAtMost(_) => None,
            };
            [rule(each_graph, Demand::Graph(property))].into_iter().chain(bound).collect()
        }
        _ => unreachable!("the others make no rule, or became one of these"),
    };
    shape.graph = Some(graph);
    Some(rules)
}

/// The only list of the stated size whose rows name two vertices; or, for a tree, a list of parents.
fn find(declared: &mut Declared, is_tree: bool, outline: &Outline) -> Option<Graph> {
    // A count that is no value of the input, as that of a graph to be printed, tells nothing.
    let mut count = |term: &Option<Term>| Scope::new(declared).whole_number(term.as_ref()?);
    let (vertices, edges) = (count(&outline.vertices), count(&outline.edges));
    let shape = &declared.shape;
    let lists = (0..shape.loops.len()).filter(|&id| shape.loops[id].role == Role::List);
    let mut graphs: Vec<Graph> = match &shape.graph {
        Some(known) => vec![known.clone()],
        None => lists.filter_map(|id| in_list(shape, id, is_tree)).collect(),
    };
    let is_as_stated =
        |stated: &Option<Expr>, own: Expr| stated.as_ref().is_none_or(|stated| *stated == own);
    graphs.retain(|graph| {
        is_as_stated(&vertices, graph.vertex_count())
            && is_as_stated(&edges, graph.row_count(shape))
    });
    let has_tree_size =
        |graph: &Graph| graph.vertex_count().excess_over(&graph.row_count(shape)) == Some(1);
    if is_tree || edges.is_none() && graphs.iter().any(has_tree_size) {
        graphs.retain(has_tree_size);
    }
    graphs.pop().filter(|_| graphs.is_empty())
}

fn in_list(shape: &Shape, rows: LoopId, may_be_parents: bool) -> Option<Graph> {
    let is_column = |var: &VarId| {
        shape.vars[*var].loops.last() == Some(&rows) && shape.vars[*var].kind == Kind::Integer
    };
    let columns: Vec<(VarId, Expr)> = (0..shape.vars.len())
        .filter(is_column)
        .filter_map(|var| Some((var, shape.ceiling(var)?)))
        .collect();
    let (first, last_vertex) = columns.first()?;
    let counter = last_vertex.split_offset().0?;
    let mut vertices = columns.iter().filter(|(_, own)| own.split_offset().0 == Some(counter));
    let ends = match (vertices.next(), vertices.next()) {
        (_, Some((second, _))) => [shape.each_value(*first), shape.each_value(*second)],
        _ if may_be_parents => [Expr::Index(shape.loops[rows].depth), shape.each_value(*first)],
        _ => return None,
    };
    let first_vertex = shape.rules.iter().filter_map(|rule| match rule.comparison()? {
        (Expr::Number(low), relation, value)
            if relation.is_order() && ends.iter().any(|end| end.as_var() == value.as_var()) =>
        {
            low.checked_add((relation == Relation::Less).into())
        }
        _ => None,
    });
    let first_vertex = first_vertex.min().filter(|low| (0..=1).contains(low))?;
    let last_vertex =
        columns.iter().map(|(_, own)| own).max_by_key(|own| own.excess_over(last_vertex))?.clone();
    // Among `P_1 ... P_N` up to N, a 0 may be a vertex, or the mark of the one root.
    let is_unclear =
        ends[0].as_var().is_none() && first_vertex == 0 && last_vertex.split_offset().1 == 0;
    (!is_unclear).then_some(Graph { rows, ends, first_vertex, last_vertex })
}
