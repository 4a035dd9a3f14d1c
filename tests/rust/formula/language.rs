use std::f64::consts::{E, PI};

use libm::{cos, exp, sin};
use meshkiln::{Error, ErrorKind, Formula};

const X: f64 = -0.75;
const Z: f64 = 1.5;

#[track_caller]
fn assert_values(cases: &[(&str, f64)]) {
    for &(text, expected) in cases {
        let formula = Formula::parse(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        let value = f64::from(formula.height(X as f32, Z as f32));
        let agrees = (value - expected).abs() <= 1e-6 * expected.abs().max(1.0);
        assert!(agrees || value.is_nan() && expected.is_nan(), "{text} is {value}, not {expected}");
    }
}

#[track_caller]
fn refusal(text: &str) -> Error {
    Formula::parse(text).err().unwrap_or_else(|| panic!("{text} was accepted"))
}

#[test]
fn precedence_is_that_of_school_maths() {
    assert_values(&[
        ("-x^2", -X * X),
        ("2^3^2", 512.0),
        ("pow(z, 3)", Z * Z * Z),
        ("2^-2", 0.25),
        ("-2^2", -4.0),
        ("(-2)^3", -8.0),
        ("(-2)^21", -2_097_152.0),
        ("x^(2z)", X * X * X),
        ("x^-3", 1.0 / (X * X * X)),
        ("x^0", 1.0),
        ("(-2)^(2z + 17) + 0^z + (-1)^1e30 + z^-1e30", 1_048_577.0),
        ("1 - 2 - 3", -4.0),
        ("8/4/2", 1.0),
        ("1 + 2*3", 7.0),
        ("1/2*x", X / 2.0),
        ("2*-x - -1", 2.5),
        ("7 % 4 + -7 % 5", 1.0),
        ("sin(x)^2", sin(X) * sin(X)),
        ("1 + 1 < 3", 1.0),
        ("1 || 0 && 0", 1.0),
        ("not 1 > 2 and 1", 1.0),
        ("x > 0 ? 1 : z > 0 ? 2 : 3", 2.0),
        ("(-1 < x < 0) + 2(-3 < x < -1)", 1.0),
        ("(x <= x) + (x >= z) + 2(x != z) + 4(x == z) + 8*!0", 11.0),
    ]);
}

#[test]
fn formulas_work_as_people_paste_them() {
    assert_values(&[
        ("y = 2x", 2.0 * X),
        ("f(x, z) = x z", X * Z),
        ("height = z", Z),
        ("x**2 + z²", X * X + Z * Z),
        ("z⁻¹", 1.0 / Z),
        ("2x^2 z", 2.0 * X * X * Z),
        ("3(x + 1)(z - 1)", 0.375),
        ("x(z + 1)", X * 2.5),
        ("sin(12x)cos(12z)", sin(12.0 * X) * cos(12.0 * Z)),
        ("Mathf.Sin(x * Mathf.PI) * 0.5f;", sin(X * PI) / 2.0),
        ("float y = (float)System.Math.Cos(z + Time.time); // waves", cos(Z)),
        ("np.exp(x) # decay", exp(X)),
        ("std::sin(x) /* C++ */ * 2.f", 2.0 * sin(X)),
        ("SIN(X) + Cos[Z] + Pi", sin(X) + cos(Z) + PI),
        ("2πx − 1 × z ÷ 2", 2.0 * PI * X - Z / 2.0),
        ("√(z + 2.5) · √4", 4.0),
        ("2|x| + |x - z|", 3.75),
        ("e^(-x²) + 2e + 1e-1 + .5E1", exp(-X * X) + 2.0 * E + 5.1),
        ("\u{feff}\tx\u{a0}+\r\n z\r\n", X + Z),
    ]);
}

#[test]
fn definitions_name_parts_of_a_formula() {
    assert_values(&[
        ("sum = x + z; sum*SUM", 0.5625),
        ("k = 2\nr = k x\n\n(r + 1)z\n", -0.75),
        ("k = 2\rk + 1", 3.0),
        ("y = x\n  - z\n  + 1", X - Z + 1.0),
        ("float r = x;\r\nfloat y = 2 * r;\r\nreturn y + 1;", -0.5),
        ("e = 3; step = 2; e step", 6.0),
    ]);
}

#[test]
fn functions_keep_their_usual_meanings() {
    assert_values(&[
        ("floor(x) + 10ceil(z) + 100trunc(-z)", -81.0),
        ("round(z) + round(2.5)", 4.0),
        ("fract(x)", 0.25),
        ("mod(x, 2)", 1.25),
        ("fmod(x, 2)", X),
        ("pingpong(z, 1)", 0.5),
        ("sign(x) + sign(0)", -1.0),
        ("min(3, z, 2) + max(x, -2)", 0.75),
        ("clamp(z, 0, 1.25) + saturate(x)", 1.25),
        ("lerp(2, 4, z)", 5.0),
        ("inverselerp(1, 3, z)", 0.25),
        ("step(1, z) + step(1, x)", 1.0),
        ("smoothstep(1, 3, z)", 0.15625),
        ("if(x < 0, 5, 6)", 5.0),
        ("log(e) + log(8, 2) + log2(4) + log10(1000) + exp2(3)", 17.0),
        ("hypot(3, 4) + hypot(1, 2, 2) + cbrt(-8)", 6.0),
        ("degrees(atan2(1, -1)) + radians(180)", 135.0 + PI),
        ("cot(z) + sec(z) + csc(z)", (cos(Z) + 1.0) / sin(Z) + 1.0 / cos(Z)),
        ("Mathf.Lerp(2, 4, z)", 4.0),
        ("Mathf.Sign(0)", 1.0),
        ("Mathf.SmoothStep(0, 2, 0.25)", 0.3125),
    ]);
}

#[test]
fn what_is_undefined_stays_so_unless_a_condition_avoids_it() {
    let undefined = ["sqrt(x)", "1/0", "0*ln(x)", "x^z", "sqrt(x)^0", "sqrt(x) > 0 ? 1 : 2"];
    assert_values(&undefined.map(|text| (text, f64::NAN)));
    assert_values(&["max(0, sqrt(x))", "min(sqrt(x), 0)"].map(|text| (text, f64::NAN)));
    assert_values(&[("x > 0 ? sqrt(x) : 2", 2.0), ("x > 0 && sqrt(x) < 1", 0.0)]);
}

#[test]
fn errors_give_the_column_and_a_cure() {
    for (text, place, cure) in [
        ("0.5 * sinn(x)", "column 7", "unknown name \"sinn\"; did you mean \"sin\"?"),
        ("Mathf.Sqtr(x)", "column 1", "did you mean \"sqrt\"?"),
        ("x² + xz", "column 6", "did you mean \"x*z\"?"),
        ("sinx", "column 1", "did you mean \"sin(x)\"?"),
        ("2*sin", "column 3", "did you mean \"sin(x)\"?"),
        ("x2", "column 1", "did you mean \"x^2\"?"),
        ("radius = 1\r\nx*raduis", "line 2, column 3", "did you mean \"radius\"?"),
        ("x^2 + y^2", "column 7", "The coordinates are x and z, and the time is t"),
        ("z = x^2", "column 1", "write \"y = ...\""),
        ("wobble(x, z)", "column 1", "not a function"),
        ("sin x", "column 1", "needs brackets"),
        ("sin(x, z)", "column 1", "takes 1 argument, not 2"),
        ("min(x)", "column 1", "takes 2 or more arguments, not 1"),
        ("log(x, z, 2)", "column 1", "takes 1 or 2 arguments, not 3"),
        ("sin²(x)", "column 1", "sin(x)^2"),
        ("1/2x", "column 4", "ambiguous"),
        ("e^2x", "column 4", "ambiguous"),
        ("√x²", "column 3", "ambiguous"),
        ("|x||z|", "column 3", "ambiguous"),
        ("k = 2\n-x", "line 2, column 1", "end that line with \";\""),
        ("y = 2\n(x + 1)", "line 2, column 1", "is an operator missing?"),
        ("f(x) = x^2; f(z)", "column 1", "only the last line"),
        ("x // 2", "column 3", "floor(a/b)"),
        ("R = 2; r = 1; r", "column 8", "defined twice"),
        ("h = k; k = 1; h", "column 8", "used at column 5 before"),
        ("0,5*x", "column 2", "with a point"),
        ("2 3", "column 3", "expected an operator"),
        ("1.2.3", "column 1", "more than one decimal point"),
        ("1e99", "column 1", "too large"),
        ("2*(x + 1", "column 3", "not closed"),
        ("x + 1)", "column 6", "closes nothing"),
        ("x + ", "column 4", "it ends where"),
        ("if(x = 1, 2, 3)", "column 6", "write \"==\""),
        ("x ? 1", "column 6", "\":\""),
        ("pow(x)", "column 1", "pow takes 2 arguments, not 1"),
        ("x $ z", "column 3", "\"$\" has no meaning"),
        (" ", "column 1", "empty"),
    ] {
        let error = refusal(text);
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Parse, "{message}");
        assert!(message.starts_with(&format!("formula, {place}: ")), "{text}: {message}");
        assert!(message.contains(cure), "{text}: {message}");
    }
}

#[test]
fn huge_and_deep_formulas_are_refused_within_a_small_stack() {
    let nest = |(open, close): (&str, &str), n| open.repeat(n) + "x" + &close.repeat(n);
    let work = move || {
        for pair in [("(", ")"), ("sin(", ")"), ("-", ""), ("1^", ""), ("z?", ":1"), ("not ", "")] {
            assert!(Formula::parse(&nest(pair, 64)).unwrap().height(0.5, 0.5).is_finite());
            assert_eq!(refusal(&nest(pair, 10_000)).kind(), ErrorKind::TooLarge);
        }
        let sum = |terms| (1..=terms).map(|i| format!("{i}x")).collect::<Vec<_>>().join("+");
        assert_eq!(Formula::parse(&sum(4000)).unwrap().height(1.0, 0.0), 8_002_000.0);
        let parameters: String = (0..300).map(|i| format!("p{i}+")).collect();
        for text in [sum(8000), sum(100_000), parameters] {
            assert_eq!(refusal(&text).kind(), ErrorKind::TooLarge);
        }
    };
    std::thread::Builder::new().stack_size(256 * 1024).spawn(work).unwrap().join().unwrap();
}

#[test]
fn any_string_of_pieces_compiles_or_names_a_column() {
    let pieces = "x z 2 .5f e ( ) ( ) | + - * / ^ ² ⁻ √ π = ; , ? : < && ! sin min k float // \n .";
    let pieces: Vec<&str> = pieces.split(' ').chain([" "]).collect();
    let mut rng = fastrand::Rng::with_seed(3);
    let mut compiled = 0;
    for _ in 0..20_000 {
        let text: String = (0..rng.usize(..8)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        match Formula::parse(&text) {
            Ok(formula) => compiled += usize::from(!formula.height(1.0, 2.0).is_infinite()),
            Err(error) => assert!(error.to_string().contains("column "), "{text}: {error}"),
        }
    }
    assert!(compiled > 500, "{compiled}");
}
