//! The values of one input, by variable and index.

use super::rule::VarId;

#[derive(Clone, Debug, Default, PartialEq)]
enum Node {
    /// Not read yet, or not part of this type of query.
    #[default]
    Absent,
    Number(i128),
    /// The items, from the index `first` on.
    List {
        first: i64,
        items: Vec<Node>,
    },
}

/// A path holds an index for each loop around a variable, outermost first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Values(Vec<Node>);

fn position(first: i64, index: i128) -> Option<usize> {
    index.checked_sub(first.into())?.try_into().ok()
}

impl Values {
    fn node(&self, var: VarId, path: &[i128]) -> Option<&Node> {
        path.iter().try_fold(self.0.get(var)?, |node, &index| match node {
            Node::List { first, items } => items.get(position(*first, index)?),
            Node::Absent | Node::Number(_) => None,
        })
    }

    pub fn get(&self, var: VarId, path: &[i128]) -> Option<i128> {
        if let Node::Number(value) = self.node(var, path)? { Some(*value) } else { None }
    }

    /// The values along the last loop of `var`, such as the letters of a string.
    pub fn row(&self, var: VarId, outer: &[i128]) -> impl Iterator<Item = i128> + use<'_> {
        let items = match self.node(var, outer) {
            Some(Node::List { items, .. }) => items.as_slice(),
            _ => &[],
        };
        items
            .iter()
            .filter_map(|item| if let Node::Number(value) = item { Some(*value) } else { None })
    }

    /// All that `var` has, in reading order.
    pub fn all(&self, var: VarId) -> Vec<i128> {
        let (mut values, mut nodes) = (Vec::new(), Vec::from_iter(self.0.get(var)));
        while let Some(node) = nodes.pop() {
            match node {
                Node::Number(value) => values.push(*value),
                Node::List { items, .. } => nodes.extend(items.iter().rev()),
                Node::Absent => {}
            }
        }
        values
    }

    /// Values must first be set in reading order.
    pub fn set(&mut self, var: VarId, path: &[i128], value: i128) {
        if self.0.len() <= var {
            self.0.resize(var + 1, Node::Absent);
        }
        let mut node = &mut self.0[var];
        for &index in path {
            if !matches!(node, Node::List { .. }) {
                let first = index.try_into().expect("loops are bounded before they are entered");
                *node = Node::List { first, items: Vec::new() };
            }
            let Node::List { first, items } = node else { unreachable!("it was made a list") };
            let at = position(*first, index).expect("indices rise in reading order");
            if items.len() <= at {
                items.resize(at + 1, Node::Absent);
            }
            node = &mut items[at];
        }
        *node = Node::Number(value);
    }

    /// Forgets all that `var` has at `path` and below it.
    pub fn clear(&mut self, var: VarId, path: &[i128]) {
        let node = self.0.get_mut(var).and_then(|root| {
            path.iter().try_fold(root, |node, &index| match node {
                Node::List { first, items } => items.get_mut(position(*first, index)?),
                Node::Absent | Node::Number(_) => None,
            })
        });
        if let Some(node) = node {
            *node = Node::Absent;
        }
    }
}
