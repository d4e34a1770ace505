//! A formula with one of its parts left out. Each part has to earn its place against such a rival.

use crate::formula::{Case, Expr};

/// Sums, products and whole powers follow a trend, and cannot be bent to fit a few odd values.
fn is_smooth(expr: &Expr) -> bool {
    matches!(
        expr,
        Expr::Int(_)
            | Expr::Var(_)
            | Expr::Earlier(_)
            | Expr::Sum(_)
            | Expr::Product(_)
            | Expr::Quotient(..)
    ) || matches!(expr, Expr::Power(_, exponent) if exponent.constant().is_some())
}

fn replaced(expr: &Expr, part: &Expr, by: &Expr) -> Expr {
    if std::ptr::eq(expr, part) { by.clone() } else { expr.map(|child| replaced(child, part, by)) }
}

/// What can stand for a part: nothing, one of its operands, or all but one of its arguments.
fn stand_ins(part: &Expr) -> Vec<Expr> {
    let children: Vec<Expr> = part.children().into_iter().cloned().collect();
    let without = |index: usize| [&children[..index], &children[index + 1..]].concat();
    let mut stand_ins = vec![Expr::int(0)];
    if matches!(part, Expr::Min(_)) && children.len() > 2 {
        stand_ins.extend((0..children.len()).map(|index| Expr::Min(without(index))));
    } else if matches!(part, Expr::Max(_)) && children.len() > 2 {
        stand_ins.extend((0..children.len()).map(|index| Expr::Max(without(index))));
    } else {
        stand_ins.extend(children);
    }
    stand_ins
}

pub fn of(cases: &[Case]) -> Vec<Vec<Case>> {
    let mut rivals = Vec::new();
    for (index, case) in cases.iter().enumerate() {
        if cases.len() > 1 {
            let mut fewer = [&cases[..index], &cases[index + 1..]].concat();
            fewer.last_mut().expect("one is left").when.clear();
            rivals.push(fewer);
        }
        // Two rough terms can cancel everywhere but at one odd value, so they go together too.
        let (smooth, rough): (Vec<&Expr>, Vec<&Expr>) =
            case.value.terms().iter().partition(|term| term.parts().into_iter().all(is_smooth));
        if rough.len() > 1 {
            let mut rival = cases.to_vec();
            rival[index].value =
                smooth.into_iter().fold(Expr::int(0), |sum, term| sum + term.clone());
            rivals.push(rival);
        }
        for part in case.value.parts().into_iter().filter(|part| !is_smooth(part)) {
            for stand_in in stand_ins(part) {
                let mut rival = cases.to_vec();
                rival[index].value = replaced(&case.value, part, &stand_in);
                rivals.push(rival);
            }
        }
    }
    rivals
}
