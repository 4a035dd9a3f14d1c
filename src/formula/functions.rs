//! The built-in functions and constants. Most are a few of the graph's operations.

use std::f32::consts::{E, LOG2_E, LOG10_E, PI, TAU};
use std::ops::RangeInclusive;

use super::graph::{Graph, Id, Node, Op};

/// What may stand before a built-in name, as other languages write it.
const QUALIFIERS: &[&str] =
    &["unityengine.", "system.", "mathf.", "math.", "numpy.", "np.", "std::", "glm::", "fmath::"];

const DEGREE: f32 = PI / 180.0;

const CONSTANTS: &[(&str, f32)] = &[
    ("pi", PI),
    ("π", PI),
    ("m_pi", PI),
    ("tau", TAU),
    ("e", E),
    ("deg2rad", DEGREE),
    ("rad2deg", 1.0 / DEGREE),
];

pub(super) struct Function {
    names: &'static [&'static str],
    pub arguments: RangeInclusive<usize>,
    pub build: Build,
}

type Build = fn(&mut Graph, &[Id]) -> Id;

const fn takes(count: usize, names: &'static [&'static str], build: Build) -> Function {
    Function { names, arguments: count..=count, build }
}

static FUNCTIONS: &[Function] = &[
    takes(1, &["sin", "sinf"], |g, a| g.unary(Op::Sin, a[0])),
    takes(1, &["cos", "cosf"], |g, a| g.unary(Op::Cos, a[0])),
    takes(1, &["tan", "tanf"], |g, a| ratio(g, Op::Sin, Op::Cos, a[0])),
    takes(1, &["cot"], |g, a| ratio(g, Op::Cos, Op::Sin, a[0])),
    takes(1, &["sec"], |g, a| times(g, 1.0, Op::Div, Op::Cos, a[0])),
    takes(1, &["csc"], |g, a| times(g, 1.0, Op::Div, Op::Sin, a[0])),
    takes(1, &["asin", "arcsin"], |g, a| g.unary(Op::Asin, a[0])),
    takes(1, &["acos", "arccos"], |g, a| g.unary(Op::Acos, a[0])),
    Function { names: &["atan", "arctan"], arguments: 1..=2, build: atan },
    takes(2, &["atan2", "arctan2"], atan),
    takes(1, &["sinh"], |g, a| g.unary(Op::Sinh, a[0])),
    takes(1, &["cosh"], |g, a| g.unary(Op::Cosh, a[0])),
    takes(1, &["tanh"], |g, a| g.unary(Op::Tanh, a[0])),
    takes(1, &["radians"], |g, a| g.with_number(DEGREE, Op::Mul, a[0])),
    takes(1, &["degrees"], |g, a| g.with_number(1.0 / DEGREE, Op::Mul, a[0])),
    takes(1, &["exp", "expf"], |g, a| g.unary(Op::Exp, a[0])),
    takes(1, &["exp2"], |g, a| g.with_number(2.0, Op::Pow, a[0])),
    takes(1, &["ln", "logf"], log),
    Function { names: &["log"], arguments: 1..=2, build: log },
    takes(1, &["log2"], |g, a| times(g, LOG2_E, Op::Mul, Op::Ln, a[0])),
    takes(1, &["log10"], |g, a| times(g, LOG10_E, Op::Mul, Op::Ln, a[0])),
    takes(2, &["pow", "powf", "power"], |g, a| g.binary(Op::Pow, a[0], a[1])),
    takes(1, &["sqrt", "sqrtf"], |g, a| g.unary(Op::Sqrt, a[0])),
    takes(1, &["cbrt"], |g, a| g.unary(Op::Cbrt, a[0])),
    Function { names: &["hypot", "length"], arguments: 2..=3, build: hypot },
    takes(1, &["abs", "fabs", "fabsf"], |g, a| g.unary(Op::Abs, a[0])),
    takes(1, &["sign", "sgn"], |g, a| g.sign(a[0])),
    takes(1, &["floor"], |g, a| g.unary(Op::Floor, a[0])),
    takes(1, &["ceil", "ceiling"], |g, a| ceil(g, a[0])),
    takes(1, &["round"], |g, a| g.unary(Op::Round, a[0])),
    takes(1, &["trunc", "truncate"], trunc),
    takes(1, &["fract", "frac"], |g, a| {
        let whole = g.unary(Op::Floor, a[0]);
        g.sub(a[0], whole)
    }),
    takes(2, &["mod", "repeat"], |g, a| modulo(g, a[0], a[1])),
    takes(2, &["fmod"], |g, a| g.binary(Op::Rem, a[0], a[1])),
    takes(2, &["pingpong"], ping_pong),
    Function { names: &["min"], arguments: 2..=usize::MAX, build: |g, a| fold(g, Op::Min, a) },
    Function { names: &["max"], arguments: 2..=usize::MAX, build: |g, a| fold(g, Op::Max, a) },
    takes(3, &["clamp"], |g, a| clamp(g, a[0], a[1], a[2])),
    takes(1, &["saturate", "clamp01"], |g, a| saturate(g, a[0])),
    takes(3, &["lerp", "mix", "lerpunclamped"], |g, a| lerp(g, a[0], a[1], a[2])),
    takes(3, &["inverselerp"], inverse_lerp),
    takes(2, &["step"], |g, a| g.binary(Op::LessOrEqual, a[0], a[1])),
    takes(3, &["smoothstep"], |g, a| {
        let share = inverse_lerp(g, a);
        ease(g, share)
    }),
    takes(3, &["if"], |g, a| g.select(a[0], a[1], a[2])),
    Function { names: &["noise", "perlin"], arguments: 1..=3, build: noise },
    // Unity gives these another meaning than shaders do.
    takes(2, &["mathf.perlinnoise", "perlinnoise"], |g, a| {
        let value = noise(g, a);
        let half = g.with_number(0.5, Op::Mul, value);
        g.with_number(0.5, Op::Add, half)
    }),
    takes(1, &["mathf.sign"], |g, a| {
        let [zero, one, minus_one] = [0.0, 1.0, -1.0].map(|value| g.constant(value));
        let negative = g.binary(Op::Less, a[0], zero);
        g.select(negative, minus_one, one)
    }),
    takes(3, &["mathf.lerp"], |g, a| {
        let share = saturate(g, a[2]);
        lerp(g, a[0], a[1], share)
    }),
    takes(3, &["mathf.smoothstep"], |g, a| {
        let share = saturate(g, a[2]);
        let eased = ease(g, share);
        lerp(g, a[0], a[1], eased)
    }),
];

/// `name`, and then what is left of it after each qualifier.
fn spellings(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| QUALIFIERS.iter().find_map(|q| name.strip_prefix(q)))
}

/// The function with this lower-case name.
pub(super) fn function(name: &str) -> Option<&'static Function> {
    spellings(name).find_map(|name| FUNCTIONS.iter().find(|known| known.names.contains(&name)))
}

/// The constant with this lower-case name.
pub(super) fn constant(name: &str) -> Option<f32> {
    spellings(name).find_map(|name| Some(CONSTANTS.iter().find(|known| known.0 == name)?.1))
}

pub(super) fn function_names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    FUNCTIONS.iter().flat_map(|function| function.names).copied()
}

pub(super) fn constant_names<'a>() -> impl Iterator<Item = &'a str> + Clone {
    CONSTANTS.iter().map(|constant| constant.0)
}

fn ratio(graph: &mut Graph, above: Op, below: Op, a: Id) -> Id {
    let (above, below) = (graph.unary(above, a), graph.unary(below, a));
    graph.div(above, below)
}

/// `number op function(a)`
fn times(graph: &mut Graph, number: f32, op: Op, function: Op, a: Id) -> Id {
    let value = graph.unary(function, a);
    graph.with_number(number, op, value)
}

fn fold(graph: &mut Graph, op: Op, arguments: &[Id]) -> Id {
    arguments[1..].iter().fold(arguments[0], |so_far, &next| graph.binary(op, so_far, next))
}

fn atan(graph: &mut Graph, arguments: &[Id]) -> Id {
    match *arguments {
        [rise, run] => graph.binary(Op::Atan2, rise, run),
        _ => graph.unary(Op::Atan, arguments[0]),
    }
}

fn log(graph: &mut Graph, arguments: &[Id]) -> Id {
    let logarithms: Vec<Id> = arguments.iter().map(|&a| graph.unary(Op::Ln, a)).collect();
    fold(graph, Op::Div, &logarithms)
}

fn noise(graph: &mut Graph, arguments: &[Id]) -> Id {
    let zero = graph.constant(0.0);
    let point = std::array::from_fn(|i| arguments.get(i).copied().unwrap_or(zero));
    graph.insert(Node::Apply(Op::Noise, point))
}

fn hypot(graph: &mut Graph, arguments: &[Id]) -> Id {
    let squares: Vec<Id> = arguments.iter().map(|&a| graph.mul(a, a)).collect();
    let sum = fold(graph, Op::Add, &squares);
    graph.unary(Op::Sqrt, sum)
}

fn ceil(graph: &mut Graph, a: Id) -> Id {
    let negated = graph.unary(Op::Neg, a);
    times(graph, 0.0, Op::Sub, Op::Floor, negated)
}

fn trunc(graph: &mut Graph, arguments: &[Id]) -> Id {
    let a = arguments[0];
    let positive = graph.with_number(0.0, Op::Less, a);
    let (down, up) = (graph.unary(Op::Floor, a), ceil(graph, a));
    graph.select(positive, down, up)
}

/// The remainder that has the sign of the divisor.
fn modulo(graph: &mut Graph, a: Id, divisor: Id) -> Id {
    let quotient = graph.div(a, divisor);
    let whole = graph.unary(Op::Floor, quotient);
    let taken = graph.mul(whole, divisor);
    graph.sub(a, taken)
}

fn ping_pong(graph: &mut Graph, arguments: &[Id]) -> Id {
    let length = arguments[1];
    let period = graph.add(length, length);
    let phase = modulo(graph, arguments[0], period);
    let back = graph.sub(period, phase);
    graph.binary(Op::Min, phase, back)
}

fn clamp(graph: &mut Graph, a: Id, least: Id, most: Id) -> Id {
    let raised = graph.binary(Op::Max, a, least);
    graph.binary(Op::Min, raised, most)
}

fn saturate(graph: &mut Graph, a: Id) -> Id {
    let (zero, one) = (graph.constant(0.0), graph.constant(1.0));
    clamp(graph, a, zero, one)
}

fn lerp(graph: &mut Graph, from: Id, to: Id, share: Id) -> Id {
    let span = graph.sub(to, from);
    let part = graph.mul(span, share);
    graph.add(from, part)
}

fn inverse_lerp(graph: &mut Graph, arguments: &[Id]) -> Id {
    let part = graph.sub(arguments[2], arguments[0]);
    let span = graph.sub(arguments[1], arguments[0]);
    let share = graph.div(part, span);
    saturate(graph, share)
}

/// 3s² - 2s³
fn ease(graph: &mut Graph, share: Id) -> Id {
    let (square, twice) = (graph.mul(share, share), graph.add(share, share));
    let rest = graph.with_number(3.0, Op::Sub, twice);
    graph.mul(square, rest)
}
