//! Vector sine, cosine, exponential, logarithm and power. Each reduces its argument to a short range
//! (Cody and Waite, 1980) and takes a polynomial there. The single-precision coefficients are those
//! of Moshier's Cephes.

use std::f32::consts::{FRAC_1_SQRT_2, LOG2_E};
use std::f64::consts::{FRAC_2_PI, LN_2 as WIDE_LN_2};

use fearless_simd::{f32x16, f64x8, i32x16, prelude::*};

/// Adding this rounds to a whole number, which the sum then holds in its lowest bits.
const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
const WIDE_ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// ln 2, as a part short enough to multiply exactly, and the rest.
const LN_2: [f32; 2] = [355.0 / 512.0, -2.121_944_4e-4];

/// pi / 2, likewise.
const QUARTER_TURN: [f64; 2] = [1.570_796_310_901_641_8, 1.589_325_477_352_819_6e-8];

/// Larger angles are left to `libm`.
const MAX_ANGLE: f32 = (1 << 22) as f32;

/// The coefficients run from the highest power down.
#[inline(always)]
fn polynomial<S: Simd, const N: usize>(x: f32x16<S>, coefficients: [f32; N]) -> f32x16<S> {
    let mut sum = x * coefficients[0] + coefficients[1];
    for &coefficient in &coefficients[2..] {
        sum = sum * x + coefficient;
    }
    sum
}

#[inline(always)]
pub(super) fn sin_cos<S: Simd>(simd: S, angle: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
    let (low, high) = angle.widen();
    let (low, high) = (quarter_turns(low), quarter_turns(high));
    let turns = low.0.bitcast::<i32x16<S>>().unzip_low(high.0.bitcast::<i32x16<S>>());
    let rest = low.1.narrow(high.1);

    let square = rest * rest;
    let odd = polynomial(square, [-1.951_529_6e-4, 8.332_161e-3, -1.666_665_5e-1]);
    let even = polynomial(square, [2.443_315_7e-5, -1.388_731_6e-3, 4.166_664_6e-2, -0.5, 1.0]);
    let odd = odd * square * rest + rest;

    let unswapped = (turns & 1).simd_eq(0);
    let sine = unswapped.select(odd, even).bitcast::<i32x16<S>>() ^ ((turns << 30) & i32::MIN);
    let cosine =
        unswapped.select(even, odd).bitcast::<i32x16<S>>() ^ (((turns + 1) << 30) & i32::MIN);
    let (mut sine, mut cosine): (f32x16<S>, f32x16<S>) = (sine.bitcast(), cosine.bitcast());
    if angle.abs().simd_gt(MAX_ANGLE).any_true() {
        let [sines, cosines] = mend_large(angle.to_array(), [sine.to_array(), cosine.to_array()]);
        (sine, cosine) = (f32x16::load_array(simd, sines), f32x16::load_array(simd, cosines));
    }
    (sine, cosine)
}

/// The nearest whole number of quarter turns, in the lowest bits, and the angle that is left. Double
/// precision keeps an animation exact after it has run for days.
#[inline(always)]
fn quarter_turns<S: Simd>(angle: f64x8<S>) -> (f64x8<S>, f64x8<S>) {
    let rounded = angle * FRAC_2_PI + WIDE_ROUNDER;
    let turns = rounded - WIDE_ROUNDER;
    (rounded, angle - turns * QUARTER_TURN[0] - turns * QUARTER_TURN[1])
}

#[cold]
fn mend_large(angles: [f32; 16], [mut sines, mut cosines]: [[f32; 16]; 2]) -> [[f32; 16]; 2] {
    for (lane, angle) in angles.into_iter().enumerate() {
        if angle.abs() > MAX_ANGLE {
            (sines[lane], cosines[lane]) = libm::sincosf(angle);
        }
    }
    [sines, cosines]
}

#[inline(always)]
pub(super) fn exp<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    if x.abs().simd_le(86.0).all_true() {
        // The result is a normal number, so the doublings go straight into its exponent.
        let (value, rounded) = split_exp(x);
        return (value.bitcast::<i32x16<S>>() + (rounded.bitcast::<i32x16<S>>() << 23)).bitcast();
    }
    // Past these the result is 0 or infinite.
    let (least, most) = (f32x16::splat(simd, -104.0), f32x16::splat(simd, 89.0));
    let (value, rounded) =
        split_exp(x.simd_lt(least).select(least, x.simd_gt(most).select(most, x)));
    doubled(value, rounded)
}

/// e^x as m 2^n. Gives m, and n + [`ROUNDER`].
#[inline(always)]
fn split_exp<S: Simd>(x: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
    let rounded = x * LOG2_E + ROUNDER;
    let doublings = rounded - ROUNDER;
    let rest = x - doublings * LN_2[0] - doublings * LN_2[1];
    let curve = polynomial(
        rest,
        [1.987_569_1e-4, 1.398_199_9e-3, 8.333_452e-3, 4.166_579_6e-2, 1.666_666_5e-1, 0.5],
    );
    (curve * (rest * rest) + rest + 1.0, rounded)
}

/// `value` times 2^n, given `rounded` = n + [`ROUNDER`]. Two factors reach further than one can.
#[inline(always)]
fn doubled<S: Simd>(value: f32x16<S>, rounded: f32x16<S>) -> f32x16<S> {
    let biased = rounded.bitcast::<i32x16<S>>() - (ROUNDER.to_bits() as i32 - 2 * 127);
    let half = biased >> 1;
    let scales: [f32x16<S>; 2] = [(half << 23).bitcast(), ((biased - half) << 23).bitcast()];
    value * scales[0] * scales[1]
}

/// A positive, normal `x` as m 2^n, with m between the roots of a half and of two. Gives (m, n).
#[inline(always)]
fn halved<S: Simd>(x: f32x16<S>) -> (f32x16<S>, f32x16<S>) {
    let bits: i32x16<S> = x.bitcast();
    let doublings = (bits - FRAC_1_SQRT_2.to_bits() as i32) >> 23;
    ((bits - (doublings << 23)).bitcast(), doublings.to_float())
}

#[inline(always)]
pub(super) fn ln<S: Simd>(simd: S, x: f32x16<S>) -> f32x16<S> {
    let subnormal = x.simd_lt(f32::MIN_POSITIVE);
    let (mantissa, doublings) = halved(subnormal.select(x * (1 << 23) as f32, x));
    let rest = mantissa - 1.0;
    let doublings = subnormal.select(doublings - 23.0, doublings);

    #[rustfmt::skip]
    let curve = polynomial(rest, [
        7.037_683_6e-2, -1.151_461e-1, 1.167_699_9e-1, -1.242_014_1e-1, 1.424_932_3e-1,
        -1.666_805_8e-1, 2.000_071_5e-1, -2.499_999_4e-1, 3.333_333e-1,
    ]);
    let square = rest * rest;
    let small = curve * rest * square + doublings * LN_2[1] - square * 0.5;
    let value = rest + small + doublings * LN_2[0];

    let inside = x.simd_gt(0.0) & x.simd_lt(f32::INFINITY);
    let outside = x.simd_lt(0.0).select(f32x16::splat(simd, f32::NAN), x);
    inside.select(value, x.simd_eq(0.0).select(f32x16::splat(simd, f32::NEG_INFINITY), outside))
}

/// A negative base needs a whole exponent.
#[inline(always)]
pub(super) fn pow<S: Simd>(simd: S, base: f32x16<S>, exponent: f32x16<S>) -> f32x16<S> {
    let size = base.abs();
    let (mantissa, doublings) = halved(size);
    let (m, n, e) = (mantissa.widen(), doublings.widen(), exponent.widen());
    let (low, high) = (wide_pow(simd, m.0, n.0, e.0), wide_pow(simd, m.1, n.1, e.1));
    let power = doubled(low.0.narrow(high.0), low.1.narrow(high.1) + ROUNDER);

    let half = exponent * 0.5;
    let signed = half.floor().simd_eq(half).select(power, -power);
    let signed = exponent.floor().simd_eq(exponent).select(signed, f32x16::splat(simd, f32::NAN));
    let power = base.simd_lt(0.0).select(signed, power);

    let usual = size.simd_ge(f32::MIN_POSITIVE) & size.is_finite() & exponent.is_finite();
    if usual.all_true() {
        return power;
    }
    f32x16::load_array(simd, mend_unusual(base.to_array(), exponent.to_array(), power.to_array()))
}

/// (m 2^n)^exponent, in the same form. The exponent magnifies the logarithm's error, so both
/// series are summed in double precision.
#[inline(always)]
fn wide_pow<S: Simd>(
    simd: S,
    m: f64x8<S>,
    n: f64x8<S>,
    exponent: f64x8<S>,
) -> (f64x8<S>, f64x8<S>) {
    // ln m = 2 atanh((m - 1) / (m + 1))
    let ratio = (m - 1.0) / (m + 1.0);
    let (square, mut series) = (ratio * ratio, f64x8::splat(simd, 1.0 / 13.0));
    for coefficient in [1.0 / 11.0, 1.0 / 9.0, 1.0 / 7.0, 1.0 / 5.0, 1.0 / 3.0, 1.0] {
        series = series * square + coefficient;
    }
    // Past 200 doublings either way, the result is 0 or infinite.
    let log2 = ((n + series * ratio * (2.0 / WIDE_LN_2)) * exponent).max(-200.0).min(200.0);
    let doublings = (log2 + WIDE_ROUNDER) - WIDE_ROUNDER;
    let (rest, mut series) = ((log2 - doublings) * WIDE_LN_2, f64x8::splat(simd, 1.0 / 40_320.0));
    for coefficient in
        [1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]
    {
        series = series * rest + coefficient;
    }
    (series, doublings)
}

#[cold]
fn mend_unusual(bases: [f32; 16], exponents: [f32; 16], mut powers: [f32; 16]) -> [f32; 16] {
    for ((power, base), exponent) in powers.iter_mut().zip(bases).zip(exponents) {
        if base.is_nan() || exponent.is_nan() {
            *power = f32::NAN;
        } else if !base.is_normal() || exponent.is_infinite() {
            *power = libm::powf(base, exponent);
        }
    }
    powers
}
