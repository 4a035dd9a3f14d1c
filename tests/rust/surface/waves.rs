//! Seeded smooth formulas, each with its value in double precision.

use fastrand::Rng;
use meshkiln::glam::DVec3;

/// A pattern, in which A and B stand for operands, and its meaning.
type Form = (&'static str, fn(f64, f64) -> f64);

const FORMS: [Form; 6] = [
    ("(A + B)", |a, b| a + b),
    ("(A * B)", |a, b| a * b),
    ("sin(2*A - B)", |a, b| libm::sin(2.0 * a - b)),
    ("(A / (2 + cos(B)))", |a, b| a / (2.0 + libm::cos(b))),
    ("(A * exp(-B^2))", |a, b| a * libm::exp(-b * b)),
    ("atan(A - B)", |a, b| libm::atan(a - b)),
];

pub struct Wave {
    pub text: String,
    pub value: Box<dyn Fn(DVec3) -> f64>,
}

impl Wave {
    pub fn random(rng: &mut Rng, axes: &[&str], depth: u32) -> Self {
        if depth == 0 {
            let axis = rng.usize(..axes.len());
            return Self { text: axes[axis].into(), value: Box::new(move |point| point[axis]) };
        }
        let (pattern, meaning) = FORMS[rng.usize(..FORMS.len())];
        let [a, b] = [(); 2].map(|()| Self::random(rng, axes, depth - 1));
        Self {
            text: pattern.replace('A', &a.text).replace('B', &b.text),
            value: Box::new(move |point| meaning((a.value)(point), (b.value)(point))),
        }
    }
}

/// The derivative of `place` at `at` along `step`, from finite differences.
pub fn difference(place: impl Fn(DVec3) -> DVec3, at: DVec3, step: DVec3) -> DVec3 {
    (place(at + step * 1e-6) - place(at - step * 1e-6)) / 2e-6
}
