//! Exact derivatives, by the chain rule in forward mode, as more nodes of a graph.

use super::graph::{Graph, Id, Node, Op};

/// A derivative, as a product not yet multiplied out. `base` is particular to the axis, while
/// `factor` is often the same for every axis, and is then computed once: for any function of
/// x² + z², the two derivatives differ in their last multiplication alone.
#[derive(Clone, Copy)]
struct Slope {
    factor: Id,
    base: Id,
}

/// The derivative of `root` along `axis`.
pub(super) fn derivative(graph: &mut Graph, root: Id, axis: usize) -> Id {
    let one = graph.constant(1.0);
    // `None` is a derivative that is 0 everywhere.
    let mut slopes: Vec<Option<Slope>> = Vec::with_capacity(root + 1);
    for id in 0..=root {
        let slope = match graph.node(id) {
            _ if graph.axes(id) & 1 << axis == 0 => None,
            Node::Apply(op, operands) => {
                chain(graph, id, op, operands, operands.map(|i| slopes[i]))
            }
            _ => Some(Slope { factor: one, base: one }),
        };
        slopes.push(match slope {
            Some(_) if graph.axes(id) == 1 << axis => {
                Some(Slope { factor: one, base: product(graph, slope) })
            }
            _ => slope,
        });
    }
    product(graph, slopes[root])
}

/// The slope of the node `id`, from those of its operands.
fn chain(
    graph: &mut Graph,
    id: Id,
    op: Op,
    [a, b, c]: [Id; 3],
    [da, db, dc]: [Option<Slope>; 3],
) -> Option<Slope> {
    match op {
        Op::Less | Op::LessOrEqual | Op::Equal | Op::Floor | Op::Round => None,
        Op::Select => choose(graph, a, db, dc),
        Op::Min | Op::Max => {
            let a_wins = graph.binary(Op::Equal, id, a);
            choose(graph, a_wins, da, db)
        }
        Op::Noise => [(Op::NoiseX, da), (Op::NoiseY, db), (Op::NoiseZ, dc)].into_iter().fold(
            None,
            |so_far, (op, slope)| {
                let by_operand = graph.insert(Node::Apply(op, [a, b, c]));
                let term = scale(graph, slope, by_operand);
                sum(graph, so_far, term)
            },
        ),
        Op::Mul if a == b => {
            let twice = graph.add(a, a);
            scale(graph, da, twice)
        }
        Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Rem | Op::Pow | Op::Atan2 => {
            let [by_a, by_b] = partials(graph, id, op, a, b);
            let terms = (scale(graph, da, by_a), scale(graph, db, by_b));
            sum(graph, terms.0, terms.1)
        }
        _ => {
            let by_a = partial(graph, id, op, a);
            scale(graph, da, by_a)
        }
    }
}

/// The derivatives of `id = op(a, b)` by `a` and by `b`.
fn partials(graph: &mut Graph, id: Id, op: Op, a: Id, b: Id) -> [Id; 2] {
    let one = graph.constant(1.0);
    match op {
        Op::Add => [one, one],
        Op::Sub => [one, graph.constant(-1.0)],
        Op::Mul => [b, a],
        Op::Div => {
            let (inverse, negated) = (graph.div(one, b), graph.unary(Op::Neg, id));
            [inverse, graph.mul(negated, inverse)]
        }
        Op::Rem => {
            let taken = graph.sub(id, a);
            [one, graph.div(taken, b)]
        }
        Op::Pow => {
            let lower = graph.sub(b, one);
            let (power, logarithm) = (graph.binary(Op::Pow, a, lower), graph.unary(Op::Ln, a));
            [graph.mul(b, power), graph.mul(id, logarithm)]
        }
        Op::Atan2 => {
            let squares = (graph.mul(a, a), graph.mul(b, b));
            let (norm, negated) = (graph.add(squares.0, squares.1), graph.unary(Op::Neg, a));
            [graph.div(b, norm), graph.div(negated, norm)]
        }
        _ => unreachable!("{op:?} is not a smooth function of two operands"),
    }
}

/// The derivative of `id = op(a)` by `a`.
fn partial(graph: &mut Graph, id: Id, op: Op, a: Id) -> Id {
    match op {
        Op::Neg => graph.constant(-1.0),
        Op::Abs => graph.sign(a),
        Op::Sqrt => graph.with_number(0.5, Op::Div, id),
        Op::Cbrt => {
            let square = graph.mul(id, id);
            graph.with_number(1.0 / 3.0, Op::Div, square)
        }
        Op::Sin => graph.unary(Op::Cos, a),
        Op::Cos => {
            let sine = graph.unary(Op::Sin, a);
            graph.unary(Op::Neg, sine)
        }
        Op::Asin | Op::Acos => {
            let square = graph.mul(a, a);
            let rest = graph.with_number(1.0, Op::Sub, square);
            let root = graph.unary(Op::Sqrt, rest);
            graph.with_number(if op == Op::Asin { 1.0 } else { -1.0 }, Op::Div, root)
        }
        Op::Atan => {
            let square = graph.mul(a, a);
            let norm = graph.with_number(1.0, Op::Add, square);
            graph.with_number(1.0, Op::Div, norm)
        }
        Op::Sinh => graph.unary(Op::Cosh, a),
        Op::Cosh => graph.unary(Op::Sinh, a),
        Op::Tanh => {
            let square = graph.mul(id, id);
            graph.with_number(1.0, Op::Sub, square)
        }
        Op::Exp => id,
        Op::Ln => graph.with_number(1.0, Op::Div, a),
        _ => unreachable!("{op:?} is not a smooth function of one operand"),
    }
}

fn product(graph: &mut Graph, slope: Option<Slope>) -> Id {
    match slope {
        Some(Slope { factor, base }) => graph.mul(factor, base),
        None => graph.constant(0.0),
    }
}

fn scale(graph: &mut Graph, slope: Option<Slope>, by: Id) -> Option<Slope> {
    slope.map(|Slope { factor, base }| Slope { factor: graph.mul(factor, by), base })
}

fn sum(graph: &mut Graph, a: Option<Slope>, b: Option<Slope>) -> Option<Slope> {
    match (a, b) {
        (None, only) | (only, None) => only,
        (Some(a), Some(b)) if a.base == b.base => {
            Some(Slope { factor: graph.add(a.factor, b.factor), base: a.base })
        }
        _ => {
            let (a, b) = (product(graph, a), product(graph, b));
            Some(Slope { factor: graph.constant(1.0), base: graph.add(a, b) })
        }
    }
}

fn choose(
    graph: &mut Graph,
    condition: Id,
    yes: Option<Slope>,
    no: Option<Slope>,
) -> Option<Slope> {
    yes.or(no)?;
    let (yes, no) = (product(graph, yes), product(graph, no));
    Some(Slope { factor: graph.constant(1.0), base: graph.select(condition, yes, no) })
}
