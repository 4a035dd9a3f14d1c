//! The errors that the manual's formulas.md states. `--nocapture` prints the measured ones.

use meshkiln::Formula;

const SAMPLES: usize = 20_000;

/// A formula, its true value, the greatest size of `x` to try, and the most ulps allowed.
type Case = (&'static str, fn(f64, f64) -> f64, f32, f64);

const CASES: &[Case] = &[
    ("sqrt(x)", |x, _| x.sqrt(), f32::MAX, 0.5),
    ("sin(x)", |x, _| libm::sin(x), 1e8, 2.0),
    ("cos(x)", |x, _| libm::cos(x), 1e8, 2.0),
    ("tan(x)", |x, _| libm::tan(x), 1e8, 4.0),
    ("exp(x)", |x, _| libm::exp(x), 110.0, 1.0),
    ("ln(x)", |x, _| libm::log(x), f32::MAX, 1.0),
    ("log2(x)", |x, _| libm::log2(x), f32::MAX, 2.5),
    ("log10(x)", |x, _| libm::log10(x), f32::MAX, 2.5),
    ("x^z", libm::pow, 1e4, 1.0),
    ("x^3", |x, _| x * x * x, 1e12, 2.0),
    ("x^16", |x, _| libm::pow(x, 16.0), 200.0, 15.0),
    ("cbrt(x)", |x, _| libm::cbrt(x), f32::MAX, 1.0),
    ("asin(x)", |x, _| libm::asin(x), 1.0, 1.0),
    ("acos(x)", |x, _| libm::acos(x), 1.0, 1.0),
    ("atan(x)", |x, _| libm::atan(x), 1e3, 1.0),
    ("atan2(x, z)", libm::atan2, 100.0, 2.0),
    ("sinh(x)", |x, _| libm::sinh(x), 88.0, 2.5),
    ("cosh(x)", |x, _| libm::cosh(x), 88.0, 2.5),
    ("tanh(x)", |x, _| libm::tanh(x), 20.0, 2.5),
];

#[test]
fn functions_are_within_their_stated_ulps() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut failures = Vec::new();
    for &(text, truth, reach, allowed) in CASES {
        let formula = Formula::parse(text).unwrap();
        let mut worst = 0.0f64;
        for sample in 0..SAMPLES {
            let size = match sample % 3 {
                0 => f32::from_bits(rng.u32(1..=reach.to_bits())),
                1 => rng.f32() * reach,
                _ => rng.f32() * reach.min(8.0),
            };
            let (x, z) = (if rng.bool() { size } else { -size }, rng.f32() * 16.0 - 8.0);
            let (value, exact) = (formula.height(x, z), truth(x.into(), z.into()));
            let rounded = (exact as f32).abs();
            assert_eq!(value.is_finite(), rounded.is_finite(), "{text} at {x}, {z}");
            let ulp = f64::from(rounded.next_up() - rounded);
            worst = worst.max((f64::from(value) - exact).abs() / ulp);
        }
        println!("{text}: {worst:.2} ulps");
        failures.extend((worst > allowed).then_some((text, worst)));
    }
    assert_eq!(failures, []);
}

#[test]
fn limits_are_reached_from_infinite_arguments() {
    let at_zero = |text| Formula::parse(text).unwrap().height(0.0, 0.0);
    assert_eq!(at_zero("exp(-1/x^2)"), 0.0);
    assert_eq!(at_zero("exp(ln(x))"), 0.0);
    assert_eq!(at_zero("1/exp(1/x) + 1/ln(1/x)"), 0.0);
    assert_eq!(at_zero("tanh(1/x)"), 1.0);
    assert!(at_zero("sin(1/x)").is_nan() && at_zero("cos(x/x)").is_nan());
    assert!(at_zero("exp(x/x)").is_nan() && at_zero("ln(x/x)").is_nan());
}
