//! A formula as a list of operations, in which each comes after its operands and none comes twice.

use std::collections::HashMap;

/// A node's place in its graph.
pub(super) type Id = usize;

/// Whole exponents up to this size become multiplications.
const MAX_MULTIPLIED_POWER: f32 = 16.0;

/// What a machine can compute. NaN stands for "undefined", and passes through all of these. A
/// comparison gives 1 or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    /// The remainder that has the sign of the dividend.
    Rem,
    Pow,
    Atan2,
    Min,
    Max,
    Less,
    LessOrEqual,
    Equal,
    /// The second operand where the first is not 0, else the third. The other may be undefined.
    Select,
    Neg,
    Abs,
    Floor,
    /// Halves go to the even neighbour.
    Round,
    Sqrt,
    Cbrt,
    Sin,
    Cos,
    Asin,
    Acos,
    Atan,
    Sinh,
    Cosh,
    Tanh,
    Exp,
    Ln,
    /// Of three coordinates.
    Noise,
    /// Its derivative by each of them.
    NoiseX,
    NoiseY,
    NoiseZ,
}

impl Op {
    /// The operations that one kernel finds together, this one among them.
    pub fn family(&self) -> &[Self] {
        match self {
            Self::Sin | Self::Cos => &[Self::Sin, Self::Cos],
            Self::Noise | Self::NoiseX | Self::NoiseY | Self::NoiseZ => {
                &[Self::Noise, Self::NoiseX, Self::NoiseY, Self::NoiseZ]
            }
            _ => std::slice::from_ref(self),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    /// The bits of an `f32`.
    Constant(u32),
    Parameter(usize),
    Axis(usize),
    /// An operation with fewer than three operands repeats its last.
    Apply(Op, [Id; 3]),
}

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// For each node, a bit for each axis that it depends on.
    axes: Vec<u8>,
    ids: HashMap<Node, Id>,
}

impl Graph {
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn node(&self, id: Id) -> Node {
        self.nodes[id]
    }

    /// A bit for each axis that a node depends on.
    pub fn axes(&self, id: Id) -> u8 {
        self.axes[id]
    }

    pub fn find(&self, node: Node) -> Option<Id> {
        self.ids.get(&node).copied()
    }

    pub fn insert(&mut self, node: Node) -> Id {
        *self.ids.entry(node).or_insert_with(|| {
            self.axes.push(match node {
                Node::Constant(_) | Node::Parameter(_) => 0,
                Node::Axis(axis) => 1 << axis,
                Node::Apply(_, [a, b, c]) => self.axes[a] | self.axes[b] | self.axes[c],
            });
            self.nodes.push(node);
            self.nodes.len() - 1
        })
    }

    pub fn constant(&mut self, value: f32) -> Id {
        self.insert(Node::Constant(value.to_bits()))
    }

    fn value(&self, id: Id) -> Option<f32> {
        match self.nodes[id] {
            Node::Constant(bits) => Some(f32::from_bits(bits)),
            _ => None,
        }
    }

    pub fn unary(&mut self, op: Op, a: Id) -> Id {
        match (op, self.value(a)) {
            (Op::Neg, Some(value)) => self.constant(-value),
            (Op::Sqrt, Some(value)) => self.constant(value.sqrt()),
            _ => self.insert(Node::Apply(op, [a; 3])),
        }
    }

    /// Folds arithmetic on constants. It leaves `0 * a` alone, which is undefined where `a` is.
    pub fn binary(&mut self, op: Op, a: Id, b: Id) -> Id {
        match (op, self.value(a), self.value(b)) {
            (Op::Add, Some(a), Some(b)) => self.constant(a + b),
            (Op::Sub, Some(a), Some(b)) => self.constant(a - b),
            (Op::Mul, Some(a), Some(b)) => self.constant(a * b),
            (Op::Div, Some(a), Some(b)) => self.constant(a / b),
            (Op::Mul, Some(1.0), _) => b,
            (Op::Mul | Op::Div, _, Some(1.0)) => a,
            (Op::Pow, _, Some(0.5)) => self.unary(Op::Sqrt, a),
            (Op::Pow, _, Some(n))
                if n.fract() == 0.0 && (1.0..=MAX_MULTIPLIED_POWER).contains(&n.abs()) =>
            {
                self.whole_power(a, n as i32)
            }
            (Op::Pow, Some(std::f32::consts::E), _) => self.unary(Op::Exp, b),
            (Op::Add | Op::Mul, ..) => self.insert(Node::Apply(op, [a.min(b), a.max(b), a.max(b)])),
            _ => self.insert(Node::Apply(op, [a, b, b])),
        }
    }

    pub fn select(&mut self, condition: Id, yes: Id, no: Id) -> Id {
        self.insert(Node::Apply(Op::Select, [condition, yes, no]))
    }

    pub fn add(&mut self, a: Id, b: Id) -> Id {
        self.binary(Op::Add, a, b)
    }

    pub fn sub(&mut self, a: Id, b: Id) -> Id {
        self.binary(Op::Sub, a, b)
    }

    pub fn mul(&mut self, a: Id, b: Id) -> Id {
        self.binary(Op::Mul, a, b)
    }

    pub fn div(&mut self, a: Id, b: Id) -> Id {
        self.binary(Op::Div, a, b)
    }

    /// `number op a`
    pub fn with_number(&mut self, number: f32, op: Op, a: Id) -> Id {
        let number = self.constant(number);
        self.binary(op, number, a)
    }

    /// 1 where `a` is 0, and 0 elsewhere.
    pub fn not(&mut self, a: Id) -> Id {
        self.with_number(0.0, Op::Equal, a)
    }

    /// 1 where both are other than 0. `b` may be undefined where `a` is 0.
    pub fn and(&mut self, a: Id, b: Id) -> Id {
        let (zero, one) = (self.constant(0.0), self.constant(1.0));
        let b = self.select(b, one, zero);
        self.select(a, b, zero)
    }

    /// 1 where either is other than 0. `b` may be undefined where `a` is not 0.
    pub fn or(&mut self, a: Id, b: Id) -> Id {
        let (zero, one) = (self.constant(0.0), self.constant(1.0));
        let b = self.select(b, one, zero);
        self.select(a, one, b)
    }

    /// -1, 0 or 1.
    pub fn sign(&mut self, a: Id) -> Id {
        let zero = self.constant(0.0);
        let (above, below) = (self.binary(Op::Less, zero, a), self.binary(Op::Less, a, zero));
        self.sub(above, below)
    }

    fn whole_power(&mut self, base: Id, exponent: i32) -> Id {
        if exponent < 0 {
            let power = self.whole_power(base, -exponent);
            return self.with_number(1.0, Op::Div, power);
        }
        (0..exponent.ilog2()).rev().fold(base, |power, bit| {
            let square = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }
}
