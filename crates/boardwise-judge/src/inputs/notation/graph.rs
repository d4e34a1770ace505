//! Finds which values are the edges of "the graph", and makes the rules about it.

use super::term::GraphFact;
use crate::inputs::rule::{Claim, Demand, Expr, Family, Op, Property, Relation, Rule};
use crate::inputs::shape::{Graph, Kind, LoopId, Role, Shape, VarId};

/// `None` if it is unclear which values are the edges. The bounds must have been read.
pub fn rules(shape: &mut Shape, fact: GraphFact, is_directed: bool) -> Option<Vec<Rule>> {
    let graph =
        shape.graph.clone().or_else(|| find(shape, fact == GraphFact::Has(Property::Tree)))?;
    let rows = &shape.loops[graph.rows];
    let row_count = Expr::binary(Op::Sub, rows.last.clone(), rows.first.clone()).plus(1);
    let vertex_count = graph.last_vertex.clone().plus(1 - graph.first_vertex);
    let [from, to] = graph.ends.clone();
    let each_edge = shape.binders(to.as_var()?);
    let each_graph = &each_edge[..rows.depth];
    let sentence = shape.sentences.len() - 1;
    let rule = |over: &[_], demand| Rule {
        over: over.to_vec(),
        guard: Vec::new(),
        demand,
        sentence,
        is_implied: false,
    };
    let implied = |left, right| Rule {
        is_implied: true,
        ..rule(each_graph, Demand::Claim(Claim::Compare(left, Relation::AtMost, right)))
    };

    let rules = match fact {
        GraphFact::NoLoops => {
            vec![rule(&each_edge, Demand::Claim(Claim::Compare(from, Relation::Unequal, to)))]
        }
        GraphFact::NoRepeats => {
            let key = match is_directed {
                true => vec![from, to],
                false => {
                    [Op::Min, Op::Max].map(|op| Expr::binary(op, from.clone(), to.clone())).into()
                }
            };
            let family = Family { along: each_edge[rows.depth..].to_vec(), key };
            vec![rule(each_graph, Demand::Distinct(vec![family]))]
        }
        // "Connected" has several meanings where edges go one way.
        GraphFact::Has(Property::Connected) if is_directed => return None,
        GraphFact::Has(Property::Connected) if vertex_count.excess_over(&row_count) == Some(1) => {
            vec![rule(each_graph, Demand::Graph(Property::Tree))]
        }
        GraphFact::NoCycles => {
            let property = if is_directed { Property::Acyclic } else { Property::Forest };
            return self::rules(shape, GraphFact::Has(property), is_directed);
        }
        GraphFact::Has(property) => {
            let bound = match property {
                Property::Connected => Some(implied(vertex_count.plus(-1), row_count)),
                Property::Forest => Some(implied(row_count, vertex_count.plus(-1))),
                Property::Tree | Property::Acyclic | Property::DegreeAtMost(_) => None,
            };
            [rule(each_graph, Demand::Graph(property))].into_iter().chain(bound).collect()
        }
    };
    shape.graph = Some(graph);
    Some(rules)
}

/// The only list whose rows name two vertices; or, for a tree, a list of parents.
fn find(shape: &Shape, is_tree: bool) -> Option<Graph> {
    let lists = (0..shape.loops.len()).filter(|&id| shape.loops[id].role == Role::List);
    let mut graphs: Vec<Graph> = lists.filter_map(|id| in_list(shape, id, is_tree)).collect();
    let has_tree_size = |graph: &Graph| {
        let rows = &shape.loops[graph.rows];
        let rows = Expr::binary(Op::Sub, rows.last.clone(), rows.first.clone());
        graph.last_vertex.excess_over(&rows) == Some(graph.first_vertex + 1)
    };
    let counts = |graph: &Graph, name: &str| {
        shape.counter(graph.rows).is_some_and(|var| shape.vars[var].name.eq_ignore_ascii_case(name))
    };
    if is_tree || graphs.iter().any(has_tree_size) {
        graphs.retain(has_tree_size);
    } else if graphs.iter().any(|graph| counts(graph, "M")) {
        graphs.retain(|graph| counts(graph, "M"));
    } else {
        graphs.retain(|graph| !counts(graph, "Q"));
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
