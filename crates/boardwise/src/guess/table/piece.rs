//! A formula for some part of a table, and how it compares with every cell.

use std::cmp::Ordering;

use super::grid::Table;
use crate::formula::Expr;
use crate::guess::quasi::{Quasi, Sample};

#[derive(Clone)]
pub struct Piece {
    pub expr: Expr,
    pub parameters: usize,
    /// How it compares with each value of the table.
    pub sides: Vec<Ordering>,
}

#[derive(Clone, Copy)]
pub enum Join {
    Min,
    Max,
}

impl Join {
    /// The side of a value on which one argument spoils it, whatever the others are.
    pub fn spoiling_side(self) -> Ordering {
        match self {
            Self::Min => Ordering::Less,
            Self::Max => Ordering::Greater,
        }
    }

    fn side(self, one: Ordering, other: Ordering) -> Ordering {
        match self {
            Self::Min => one.min(other),
            Self::Max => one.max(other),
        }
    }

    fn expr(self, arguments: Vec<Expr>) -> Expr {
        match self {
            Self::Min => Expr::Min(arguments),
            Self::Max => Expr::Max(arguments),
        }
    }
}

impl Piece {
    pub fn new(Quasi { expr, parameters }: Quasi, table: &Table) -> Self {
        // A value that cannot be computed is a miss. Which side it takes only steers the search,
        // since the final formula is evaluated afresh at every cell.
        let side =
            |cell: &Sample| expr.value(&cell.at).map_or(Ordering::Less, |own| own.cmp(cell.value));
        let sides = table.cells.iter().map(side).collect();
        Self { expr, parameters, sides }
    }

    pub fn fits(&self, cell: usize) -> bool {
        self.sides[cell].is_eq()
    }

    /// The same piece, for the table without this cell.
    pub fn without(&self, cell: usize) -> Self {
        let mut piece = self.clone();
        piece.sides.remove(cell);
        piece
    }

    /// Their minimum, or their maximum. If either is joined already, it is in the same way.
    pub fn joined(&self, other: &Self, join: Join) -> Self {
        let mut arguments = [self.arguments(), other.arguments()].concat();
        arguments.sort_by_key(|argument| (argument.size(), !matches!(argument, Expr::Int(_))));
        let sides = self.sides.iter().zip(&other.sides);
        Self {
            expr: join.expr(arguments),
            parameters: self.parameters + other.parameters,
            sides: sides.map(|(&one, &other)| join.side(one, other)).collect(),
        }
    }

    fn arguments(&self) -> &[Expr] {
        if let Expr::Min(arguments) | Expr::Max(arguments) = &self.expr {
            arguments
        } else {
            std::slice::from_ref(&self.expr)
        }
    }
}
