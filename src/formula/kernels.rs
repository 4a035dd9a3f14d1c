//! The interpreter's loop. Each instruction covers a whole row, which spreads the cost of decoding
//! it. Only operations that IEEE 754 defines exactly are used, so every level gives the same bits.

use std::cell::Cell;

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::graph::Op;
use super::noise::noise;
use super::program::Instruction;
use super::register::{Register, Source, VECTORS, Vector};
use super::transcendental::{exp, ln, pow, sin_cos};

/// Runs `instructions` on the first `vectors` of each register.
pub(super) fn run(
    level: Level,
    instructions: &[Instruction],
    registers: &[Register],
    vectors: usize,
) {
    let vectors = vectors.min(VECTORS);
    dispatch!(level, simd => {
        // Copies, which the compiler knows that no store can change.
        let (registers, vectors) = (registers, vectors);
        for instruction in instructions {
            execute(simd, instruction, registers, vectors);
        }
    });
}

/// The operations that take less time than their loop would. So it is unrolled, and an operand that
/// all points share is read once. If none varies, there is only one vector.
#[inline(always)]
fn execute<S: Simd>(simd: S, instruction: &Instruction, registers: &[Register], vectors: usize) {
    let [first, second, _] = instruction.operands;
    let register = |index: u32| &registers[index as usize];
    let (a, b) = (register(first.register), register(second.register));
    let results = register(instruction.results[0]);
    // Macros, because a closure would not be compiled for the level's instructions.
    macro_rules! each {
        ($($shared:ident)?; $($varying:ident),*; $value:expr) => {{
            $(let $shared = $shared[0].get().load(simd);)?
            for i in 0..VECTORS {
                // `i >= vectors`, which the compiler would fold into the bound, and not unroll.
                if i * (i + 1) >= vectors * vectors {
                    break;
                }
                $(let $varying = $varying[i].get().load(simd);)*
                results[i].set(Vector::of($value));
            }
        }};
    }
    macro_rules! pairs {
        ($a:ident, $b:ident; $value:expr) => {
            match (first.mask, second.mask) {
                (_, 0) => each!($b; $a; $value),
                (0, _) => each!($a; $b; $value),
                _ => each!(; $a, $b; $value),
            }
        };
    }
    match instruction.op {
        Op::Add => pairs!(a, b; a + b),
        Op::Sub => pairs!(a, b; a - b),
        Op::Mul => pairs!(a, b; a * b),
        Op::Neg => each!(; a; -a),
        Op::Abs => each!(; a; a.abs()),
        _ => execute_slower(simd, instruction, registers, vectors),
    }
}

#[inline(always)]
fn execute_slower<S: Simd>(
    simd: S,
    instruction: &Instruction,
    registers: &[Register],
    vectors: usize,
) {
    macro_rules! source {
        ($place:expr) => {
            Source::new(registers, instruction.operands[$place])
        };
    }
    macro_rules! result {
        ($place:expr) => {
            &registers[instruction.results[$place] as usize][..vectors]
        };
    }
    // The operand of a function of one value needs no mask, since the result varies as it does.
    macro_rules! each {
        (|$operand:ident| $value:expr) => {{
            let operands = &registers[instruction.operands[0].register as usize];
            for (result, operand) in result!(0).iter().zip(operands) {
                let $operand = operand.get().load(simd);
                result.set(Vector::of($value));
            }
        }};
        (|$($operand:ident $place:literal),*| $value:expr) => {{
            $(let $operand = source!($place);)*
            for (i, result) in result!(0).iter().enumerate() {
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
                move || $body,
            )
        };
    }
    let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
    match instruction.op {
        Op::Div => each!(|a 0, b 1| a / b),
        Op::Min => each!(|a 0, b 1| (a.simd_lt(b) | a.is_nan()).select(a, b)),
        Op::Max => each!(|a 0, b 1| (a.simd_gt(b) | a.is_nan()).select(a, b)),
        Op::Less => each!(|a 0, b 1| if_defined(a, b, a.simd_lt(b).select(one, zero))),
        Op::LessOrEqual => each!(|a 0, b 1| if_defined(a, b, a.simd_le(b).select(one, zero))),
        Op::Equal => each!(|a 0, b 1| if_defined(a, b, a.simd_eq(b).select(one, zero))),
        Op::Select => each!(|a 0, b 1, c 2| a.is_nan().select(a, a.simd_eq(zero).select(c, b))),
        Op::Floor => each!(|a| a.floor()),
        Op::Round => each!(|a| a.round_ties_even()),
        Op::Sqrt => each!(|a| a.sqrt()),
        Op::Exp => apart!(each!(|a| exp(simd, a))),
        Op::Ln => apart!(each!(|a| ln(simd, a))),
        Op::Pow => apart!(each!(|a 0, b 1| pow(simd, a, b))),
        Op::Sin | Op::Cos => apart!({
            let angles = &registers[instruction.operands[0].register as usize];
            for ((angle, sines), cosines) in angles.iter().zip(result!(0)).zip(result!(1)) {
                let (sine, cosine) = sin_cos(simd, angle.get().load(simd));
                sines.set(Vector::of(sine));
                cosines.set(Vector::of(cosine));
            }
        }),
        Op::Noise | Op::NoiseX | Op::NoiseY | Op::NoiseZ => apart!({
            let [x, y, z] = [source!(0), source!(1), source!(2)];
            for i in 0..vectors {
                let point = [x.get(i).load(simd), y.get(i).load(simd), z.get(i).load(simd)];
                for (which, values) in noise(simd, point).into_iter().enumerate() {
                    result!(which)[i].set(Vector::of(values));
                }
            }
        }),
        op => lane_by_lane(op, source!(0), source!(1), result!(0)),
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
