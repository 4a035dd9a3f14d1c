//! The interpreter's loop. Each instruction covers a whole row, which spreads the cost of decoding
//! it. Only operations that IEEE 754 defines exactly are used, so every level gives the same bits.

use std::cell::Cell;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::graph::Op;
use super::noise::noise;
use super::program::{Instruction, Operand};
use super::transcendental::{exp, ln, pow, sin_cos};

/// The values in a [`Vector`].
pub(crate) const LANES: usize = 16;

/// The vectors in a register.
pub(super) const VECTORS: usize = 16;

/// One cache line of values.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Vector(pub [f32; LANES]);

#[expect(unsafe_code, reason = "the SIMD kernel")]
// SAFETY: it is sixteen floats, which fill its alignment exactly.
unsafe impl bytemuck::Zeroable for Vector {}
#[expect(unsafe_code, reason = "the SIMD kernel")]
// SAFETY: as above.
unsafe impl bytemuck::Pod for Vector {}

impl Vector {
    #[inline(always)]
    pub fn splat(value: f32) -> Self {
        Self([value; LANES])
    }

    #[inline(always)]
    pub fn load<S: Simd>(self, simd: S) -> f32x16<S> {
        f32x16::load_array(simd, self.0)
    }

    #[inline(always)]
    pub fn of<S: Simd>(values: f32x16<S>) -> Self {
        Self(values.to_array())
    }
}

pub(super) type Register = [Cell<Vector>; VECTORS];

/// A value along a row.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    register: &'a Register,
    mask: usize,
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub(super) fn new(registers: &'a [Register], operand: Operand) -> Self {
        let mask = operand.mask as usize % VECTORS;
        Self { register: &registers[operand.register as usize], mask }
    }

    #[inline(always)]
    pub fn get(self, vector: usize) -> Vector {
        self.register[vector & self.mask].get()
    }

    /// The value at one column or point.
    #[inline(always)]
    pub fn at(self, index: usize) -> f32 {
        self.get(index / LANES).0[index % LANES]
    }
}

/// Runs `instructions` on the first `vectors` of each register.
pub(super) fn run(
    level: Level,
    instructions: &[Instruction],
    registers: &[Register],
    vectors: usize,
) {
    dispatch!(level, simd => for instruction in instructions {
        execute(simd, instruction, registers, vectors.min(VECTORS));
    });
}

#[inline(always)]
fn execute<S: Simd>(simd: S, instruction: &Instruction, registers: &[Register], vectors: usize) {
    let source = |i: usize| Source::new(registers, instruction.operands[i]);
    let result = |i: usize| &registers[instruction.results[i] as usize][..vectors];
    let results = result(0);
    // A macro, because a closure would not be compiled for the level's instructions.
    macro_rules! each {
        (|$($operand:ident $place:literal),*| $value:expr) => {{
            $(let $operand = source($place);)*
            for (i, result) in results.iter().enumerate() {
                $(let $operand = $operand.get(i).load(simd);)*
                result.set(Vector::of($value));
            }
        }};
    }
    // A long kernel is a function of its own: the time to compile one grows faster than its length.
    macro_rules! apart {
        ($body:expr) => {
            out_of_line(
                simd,
                #[inline(always)]
                || $body,
            )
        };
    }
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    match instruction.op {
        Op::Add => each!(|a 0, b 1| a + b),
        Op::Sub => each!(|a 0, b 1| a - b),
        Op::Mul => each!(|a 0, b 1| a * b),
        Op::Div => each!(|a 0, b 1| a / b),
        Op::Min => each!(|a 0, b 1| (a.simd_lt(b) | a.is_nan()).select(a, b)),
        Op::Max => each!(|a 0, b 1| (a.simd_gt(b) | a.is_nan()).select(a, b)),
        Op::Less => each!(|a 0, b 1| if_defined(a, b, a.simd_lt(b).select(one, zero))),
        Op::LessOrEqual => each!(|a 0, b 1| if_defined(a, b, a.simd_le(b).select(one, zero))),
        Op::Equal => each!(|a 0, b 1| if_defined(a, b, a.simd_eq(b).select(one, zero))),
        Op::Select => each!(|a 0, b 1, c 2| a.is_nan().select(a, a.simd_eq(zero).select(c, b))),
        Op::Neg => each!(|a 0| -a),
        Op::Abs => each!(|a 0| a.abs()),
        Op::Floor => each!(|a 0| a.floor()),
        Op::Round => each!(|a 0| a.round_ties_even()),
        Op::Sqrt => each!(|a 0| a.sqrt()),
        Op::Exp => apart!(each!(|a 0| exp(simd, a))),
        Op::Ln => apart!(each!(|a 0| ln(simd, a))),
        Op::Pow => apart!(each!(|a 0, b 1| pow(simd, a, b))),
        Op::Sin | Op::Cos => apart!({
            let (angles, sines, cosines) = (source(0), results, result(1));
            for i in 0..vectors {
                let (sine, cosine) = sin_cos(simd, angles.get(i).load(simd));
                sines[i].set(Vector::of(sine));
                cosines[i].set(Vector::of(cosine));
            }
        }),
        Op::Noise | Op::NoiseX | Op::NoiseY | Op::NoiseZ => apart!({
            let [x, y, z] = [source(0), source(1), source(2)];
            for i in 0..vectors {
                let point = [x.get(i).load(simd), y.get(i).load(simd), z.get(i).load(simd)];
                for (which, values) in noise(simd, point).into_iter().enumerate() {
                    result(which)[i].set(Vector::of(values));
                }
            }
        }),
        op => lane_by_lane(op, source(0), source(1), results),
    }
}

#[inline(never)]
fn out_of_line<S: Simd>(simd: S, kernel: impl FnOnce()) {
    simd.vectorize(kernel);
}

#[inline(always)]
fn if_defined<S: Simd>(a: f32x16<S>, b: f32x16<S>, value: f32x16<S>) -> f32x16<S> {
    a.is_nan().select(a, b.is_nan().select(b, value))
}

/// The operations that have no vector kernel.
#[inline(never)]
fn lane_by_lane(op: Op, a: Source, b: Source, results: &[Cell<Vector>]) {
    let function: fn(f32, f32) -> f32 = match op {
        Op::Rem => libm::fmodf,
        // Adding zero turns -0 into 0, so that the angle of (-1, 0) is always pi.
        Op::Atan2 => |a, b| libm::atan2f(a + 0.0, b + 0.0),
        Op::Cbrt => |a, _| libm::cbrtf(a),
        Op::Asin => |a, _| libm::asinf(a),
        Op::Acos => |a, _| libm::acosf(a),
        Op::Atan => |a, _| libm::atanf(a),
        Op::Sinh => |a, _| libm::sinhf(a),
        Op::Cosh => |a, _| libm::coshf(a),
        Op::Tanh => |a, _| libm::tanhf(a),
        _ => unreachable!("{op:?} has a vector kernel"),
    };
    for (i, result) in results.iter().enumerate() {
        let (a, b) = (a.get(i).0, b.get(i).0);
        result.set(Vector(std::array::from_fn(|lane| function(a[lane], b[lane]))));
    }
}
