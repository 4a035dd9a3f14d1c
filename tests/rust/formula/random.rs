//! Seeded random formulas, against a plain evaluator in double precision.

use fastrand::Rng;
use meshkiln::Mesh;
use meshkiln::surface::{self, SurfaceDesc};

use crate::support::Geometry;

const TIME: f32 = 0.625;
const K: f32 = -1.3;

/// A pattern, in which A, B and C stand for operands, and its meaning.
type Form = (&'static str, fn(f64, f64, f64) -> f64);

const FORMS: &[Form] = &[
    ("(A + B)", |a, b, _| a + b),
    ("(A - B)", |a, b, _| a - b),
    ("(A * B)", |a, b, _| a * b),
    ("(A * B + C)", |a, b, c| a * b + c),
    ("(A / B)", |a, b, _| a / b),
    ("(A % B)", |a, b, _| a % b),
    ("(-A^2)", |a, _, _| -a * a),
    ("(A^5)", |a, _, _| libm::pow(a, 5.0)),
    ("(A^-2)", |a, _, _| 1.0 / (a * a)),
    ("(abs(A)^B)", |a, b, _| libm::pow(a.abs(), b)),
    ("(A < B ? C : A)", |a, b, c| if a < b { c } else { a }),
    ("(sin(A) * cos(A))", |a, _, _| libm::sin(a) * libm::cos(a)),
    ("sin(A)", |a, _, _| libm::sin(a)),
    ("cos(A)", |a, _, _| libm::cos(a)),
    ("tan(A)", |a, _, _| libm::tan(a)),
    ("asin(A / 2)", |a, _, _| libm::asin(a / 2.0)),
    ("acos(A / 2)", |a, _, _| libm::acos(a / 2.0)),
    ("atan(A)", |a, _, _| libm::atan(a)),
    ("atan2(A, B)", |a, b, _| libm::atan2(a + 0.0, b + 0.0)),
    ("sinh(A)", |a, _, _| libm::sinh(a)),
    ("cosh(A)", |a, _, _| libm::cosh(a)),
    ("tanh(A)", |a, _, _| libm::tanh(a)),
    ("exp(A)", |a, _, _| libm::exp(a)),
    ("ln(A + 1)", |a, _, _| libm::log(a + 1.0)),
    ("sqrt(A + 1)", |a, _, _| (a + 1.0).sqrt()),
    ("cbrt(A)", |a, _, _| libm::cbrt(a)),
    ("fract(A)", |a, _, _| a - a.floor()),
    ("min(A, B)", |a, b, _| a.min(b)),
    ("max(A, B)", |a, b, _| a.max(b)),
    ("hypot(A, B)", |a, b, _| libm::hypot(a, b)),
    ("lerp(A, B, C)", |a, b, c| a + (b - a) * c),
];

#[derive(Clone)]
enum Term {
    X,
    Z,
    Value(String, f32),
    Apply(Form, Vec<Term>),
}

impl Term {
    fn random(rng: &mut Rng, depth: u32) -> Self {
        if depth > 0 && rng.u8(..8) > 0 {
            let form = FORMS[rng.usize(..FORMS.len())];
            let operands = form.0.chars().filter(char::is_ascii_uppercase).max().unwrap();
            return Self::Apply(
                form,
                ('A'..=operands).map(|_| Self::random(rng, depth - 1)).collect(),
            );
        }
        let number = rng.f32() * 3.0;
        match rng.u8(..9) {
            0..3 => Self::X,
            3..6 => Self::Z,
            6 => Self::Value("t".into(), TIME),
            7 => Self::Value("k".into(), K),
            _ => Self::Value(number.to_string(), number),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::X => "x".into(),
            Self::Z => "z".into(),
            Self::Value(text, _) => text.clone(),
            Self::Apply(form, operands) => ('A'..)
                .zip(operands)
                .fold(form.0.into(), |text, (name, operand)| text.replace(name, &operand.text())),
        }
    }

    /// The value, with `noise` on each operand. NaN if any part is undefined or enormous.
    fn value(&self, x: f64, z: f64, noise: &mut impl FnMut(f64) -> f64) -> f64 {
        let value = match self {
            Self::X => x,
            Self::Z => z,
            Self::Value(_, value) => f64::from(*value),
            Self::Apply(form, operands) => {
                let mut values = [0.0; 3];
                for (value, operand) in values.iter_mut().zip(operands) {
                    *value = operand.value(x, z, noise);
                }
                let defined = values.iter().all(|value| value.abs() < 1e4);
                if defined { form.1(values[0], values[1], values[2]) } else { f64::NAN }
            }
        };
        noise(value)
    }
}

/// A quantity, and how far rounding in single precision could move it. `None` where that is far,
/// as it is beside a jump or a pole.
fn steady(measure: impl Fn(u64) -> f64) -> Option<(f64, f64)> {
    let exact = measure(0);
    let spread: f64 = (1..=12).map(|seed| (measure(seed) - exact).abs()).sum();
    (spread < 1e-3 && exact.abs() < 1e4).then_some((exact, spread + 1e-6))
}

#[test]
fn heights_and_slopes_agree_with_a_plain_evaluator() {
    let mut rng = Rng::with_seed(6);
    let mut mesh = Mesh::new();
    let (mut heights, mut slopes) = (0, 0);
    for _ in 0..600 {
        let term = Term::random(&mut rng, 4);
        let formula = term.text();
        let desc = SurfaceDesc {
            formula: &formula,
            parameters: &[("k", K)],
            time: TIME,
            cells_x: 19,
            cells_z: 3,
            size_x: 2.9,
            size_z: 2.3,
            ..SurfaceDesc::default()
        };
        surface::build(&mut mesh, &desc).unwrap();
        let geometry = Geometry::of(&mesh);
        // Seed 0 is exact. Any other moves each step of the evaluation by a few ulps.
        let plain = |x: f64, z: f64, seed: u64| {
            let (mut rng, size) = (Rng::with_seed(seed), if seed == 0 { 0.0 } else { 1e-6 });
            term.value(x, z, &mut |value| value + (value.abs() + 0.1) * size * (rng.f64() - 0.5))
        };
        let mut drawn = 0;
        for (position, normal) in geometry.positions.iter().zip(&geometry.normals) {
            let (x, z) = (f64::from(position.x), f64::from(position.z));
            let Some((height, slack)) = steady(|seed| plain(x, z, seed)) else { continue };
            assert!((f64::from(position.y) - height).abs() <= slack, "{formula} at {position}");
            drawn += 1;

            for (dx, dz, lean) in [(1e-5, 0.0, normal.x), (0.0, 1e-5, normal.z)] {
                let difference =
                    |seed| (plain(x + dx, z + dz, seed) - plain(x - dx, z - dz, seed)) / 2e-5;
                let Some((slope, slack)) = steady(difference) else { continue };
                let error = (f64::from(-lean / normal.y) - slope).abs();
                assert!(
                    error <= slack + 1e-4 * slope.abs() + 1e-5,
                    "{formula} at {position}: {slope}, {normal}"
                );
                slopes += 1;
            }
        }
        heights += drawn;

        let grid = (0..80).map(|i| (f64::from(i % 20) / 19.0 - 0.5, f64::from(i / 20) / 3.0 - 0.5));
        if grid.into_iter().all(|(u, v)| steady(|seed| plain(u * 2.9, v * 2.3, seed)).is_some()) {
            assert_eq!(geometry.positions.len(), 80, "{formula} is defined everywhere");
        }
    }
    assert!(heights > 30_000 && slopes > 55_000, "{heights} heights, {slopes} slopes");
}
