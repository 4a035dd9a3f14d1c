mod displace;
mod implicit;
mod parametric;
mod waves;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use meshkiln::glam::{Vec2, Vec3, Vec3Swizzles};
use meshkiln::surface::{self, Function, Kind, SurfaceDesc};
use meshkiln::{Attribute, Buffers, ErrorKind, Format, Formula, Mesh, Options, ffi};

use crate::support::{Geometry, allocations_in, assert_golden};

const RIPPLE: &str = "0.1*sin(40*sqrt(x^2+z^2) - t) * exp(-4*(x^2+z^2))";
const DOME: &str = "sqrt(1 - x^2 - z^2)";

fn square(formula: &str, cells: i32, size: f32) -> SurfaceDesc<'_> {
    let (cells_x, cells_z, size_x, size_z) = (cells, cells, size, size);
    SurfaceDesc { formula, cells_x, cells_z, size_x, size_z, ..SurfaceDesc::default() }
}

fn mesh_of(desc: &SurfaceDesc) -> Mesh {
    let mut mesh = Mesh::new();
    surface::build(&mut mesh, desc).unwrap();
    mesh
}

fn build(desc: &SurfaceDesc) -> Geometry {
    Geometry::of(&mesh_of(desc))
}

#[test]
fn the_default_is_the_bowl() {
    let bowl = build(&SurfaceDesc::default());
    assert_eq!((bowl.positions.len(), bowl.triangles.len()), (129 * 129, 2 * 128 * 128));
    for (i, position) in bowl.positions.iter().enumerate() {
        let uv = Vec2::new((i % 129) as f32, (i / 129) as f32) / 128.0;
        let (x, z) = (uv.x - 0.5, uv.y - 0.5);
        assert_eq!(bowl.uvs[i], uv);
        assert!(position.abs_diff_eq(Vec3::new(x, 0.8 * x * x + 0.1 * z * z, z), 1e-7));
        assert!(bowl.normals[i].abs_diff_eq(Vec3::new(-1.6 * x, 1.0, -0.2 * z).normalize(), 1e-6));
    }
    bowl.assert_frames_follow_the_faces();
}

#[test]
fn a_cell_gives_a_c_d_and_b_a_d() {
    let sheet = build(&SurfaceDesc { cells_x: 2, ..square("0", 1, 2.0) });
    assert_eq!(sheet.triangles, [[0, 3, 4], [1, 0, 4], [1, 4, 5], [2, 1, 5]]);
    assert_eq!(sheet.normals, [Vec3::Y; 6]);
}

#[test]
fn upright_writes_x_z_y_and_faces_minus_z() {
    for formula in ["x*z + x/3", "sqrt(x + 0.3)"] {
        let lying = SurfaceDesc { size_z: 0.5, ..square(formula, 9, 1.0) };
        let standing = build(&SurfaceDesc { upright: true, ..lying.clone() });
        let lying = build(&lying);
        assert!(standing.positions.iter().map(|p| p.xzy()).eq(lying.positions));
        assert_eq!(standing.triangles, lying.triangles);
        assert!(standing.normals.iter().all(|normal| normal.z < 0.0));
        standing.assert_frames_follow_the_faces();
    }
}

#[test]
fn a_large_grid_has_the_formulas_heights_and_needs_32_bit_indices() {
    let text = "sin(3x)cos(2z) + x - z^3";
    let mesh = mesh_of(&SurfaceDesc { cells_x: 600, ..square(text, 270, 2.0) });
    let (geometry, formula) = (Geometry::of(&mesh), Formula::parse(text).unwrap());
    assert_eq!(geometry.triangles.iter().flatten().max(), Some(&(601 * 271 - 1)));
    assert!(geometry.positions.iter().all(|p| p.y == formula.height(p.x, p.z)));
    geometry.assert_frames_follow_the_faces();
    assert!(mesh.write(Buffers::new().indices16(&mut vec![0; mesh.index_count()])).is_err());
}

/// The last formula mixes exponents within a vector that take different paths on their own.
#[test]
fn every_vertex_has_the_bits_of_a_single_point() {
    for text in ["x^2", "sin(9z)", "x z + cos(3z) - x", "exp(-400 x^2 - 9z^2)"] {
        let formula = Formula::parse(text).unwrap();
        for (cells_x, cells_z) in [(15, 3), (16, 300), (32, 16), (256, 2)] {
            let sheet = build(&SurfaceDesc { cells_x, cells_z, ..square(text, 1, 1.0) });
            assert_eq!(sheet.positions.len() as i32, (cells_x + 1) * (cells_z + 1));
            for p in sheet.positions {
                assert_eq!(p.y.to_bits(), formula.height(p.x, p.z).to_bits(), "{text} at {p}");
            }
        }
    }
}

#[test]
fn parameters_override_the_defaults_in_any_letter_case() {
    let height = |formula, parameters: &[(&str, f32)]| {
        mesh_of(&SurfaceDesc { parameters, time: 3.0, ..square(formula, 2, 2.0) }).bounds().max.y
    };
    assert_eq!(height("a*x^2 + b*z^2", &[("A", 2.0)]), 2.1);
    assert_eq!(height("Höhe*t", &[("unused", 1.0), ("HÖHE", 2.0)]), 6.0);
    assert_eq!(height("t", &[("t", 4.0), ("t", 5.0)]), 5.0);
    assert_eq!(height("k(x + 1)", &[("k", 4.0)]), 8.0);
    assert_eq!(height("x^n", &[("n", 3.0)]), 1.0);
}

#[test]
fn undefined_samples_lose_their_triangles_with_a_warning() {
    let mesh = mesh_of(&square(DOME, 40, 5.0));
    let dome = Geometry::of(&mesh);
    let inside = |corners: &[Vec3; 3]| corners.iter().all(|p| p.xz().length_squared() <= 1.0);
    let flat = build(&square("0", 40, 5.0));
    let flattened = dome.corners().map(|corners| corners.map(|p| p.with_y(0.0)));
    assert!(flattened.eq(flat.corners().filter(inside)));
    assert!(dome.positions.iter().all(|p| (p.length() - 1.0).abs() < 1e-6));
    assert!(
        dome.positions
            .iter()
            .zip(&dome.uvs)
            .all(|(p, uv)| uv.abs_diff_eq(p.xz() / 5.0 + 0.5, 1e-6))
    );
    assert_eq!(mesh.bounds().max.y, 1.0);
    assert!(mesh.warnings()[0].contains("left out"), "{:?}", mesh.warnings());

    assert_eq!(build(&square("1/x", 4, 1.0)).triangles.len(), 16);
    assert_eq!(build(&square("1e30*x", 4, 1.0)).triangles.len(), 0);
    let nowhere = mesh_of(&square("ln(-1)", 4, 1.0));
    assert_eq!(
        (nowhere.vertex_count(), nowhere.index_count(), nowhere.warnings().len()),
        (0, 0, 1)
    );
    assert_eq!(nowhere.bounds(), Default::default());
}

#[test]
fn a_vertex_with_no_derivative_takes_its_normal_from_its_neighbours() {
    let ripple = mesh_of(&square(RIPPLE, 128, 1.0));
    assert_eq!((ripple.triangle_count(), ripple.warnings().len()), (2 * 128 * 128, 0));
    assert_eq!(Geometry::of(&ripple).normals[129 * 129 / 2], Vec3::Y);

    let leaning_cone = build(&square("sqrt(x^2 + z^2) + x", 2, 1.0));
    assert!(leaning_cone.normals[4].abs_diff_eq(Vec3::new(-1.0, 1.0, 0.0).normalize(), 1e-6));
    let cliff = build(&square("sqrt(x + 1)", 8, 2.0));
    assert!(cliff.normals[0].abs_diff_eq(Vec3::new(-2.0, 1.0, 0.0).normalize(), 1e-6));
    assert_eq!(build(&square("sin(1e30*x)", 8, 2.0)).triangles.len(), 128);
}

#[test]
fn topology_changes_only_when_the_indices_do() {
    let mut mesh = Mesh::new();
    let mut after = |formula, cells, time| {
        surface::build(&mut mesh, &SurfaceDesc { time, ..square(formula, cells, 3.0) }).unwrap();
        let changed = (mesh.topology(), Geometry::of(&mesh));
        assert_eq!(changed.1, build(&SurfaceDesc { time, ..square(formula, cells, 3.0) }));
        changed.0
    };
    let holed = "t*sqrt(floor(t) - x^2 - z^2)";
    let steps = [
        after(RIPPLE, 8, 0.0),
        after(RIPPLE, 8, 1.0),
        after("x", 8, 1.0),
        after("x", 9, 1.0),
        after(holed, 9, 1.0),
        after(holed, 9, 1.5),
        after(holed, 9, 2.0),
        after(holed, 9, 9.0),
    ];
    let changes: Vec<bool> = steps.windows(2).map(|pair| pair[0] != pair[1]).collect();
    assert_eq!(changes, [false, false, true, true, false, true, true]);
}

#[test]
fn an_animation_allocates_nothing() {
    let mut mesh = Mesh::new();
    let mut vertices = vec![[0.0f32; 6]; 129 * 129];
    let layout = [Attribute::Position, Attribute::Normal].map(|a| (a, Format::Float32x3));
    let formula = format!("k*{RIPPLE}");
    let mut frame = |time: f32| {
        let parameters = &[("K", 1.0 + time)];
        let desc = SurfaceDesc { parameters, time, ..square(&formula, 128, 1.0) };
        surface::build(&mut mesh, &desc).unwrap();
        mesh.write(Buffers::new().vertices(&mut vertices, &layout)).unwrap();
    };
    [0.0, 0.1].into_iter().for_each(&mut frame);
    assert_eq!(allocations_in(|| [0.2, 0.3, 0.4].into_iter().for_each(frame)), 0);
}

#[test]
#[expect(unsafe_code, reason = "it calls the C boundary")]
fn c_passes_parameters_and_allocates_nothing_when_warm() {
    use std::mem::MaybeUninit;
    use std::ptr::{null, null_mut};

    // SAFETY: each pointer is null, or to a value that outlives the call.
    unsafe {
        let mut desc = MaybeUninit::<ffi::mk_surface_desc>::uninit();
        ffi::mk_surface_desc_init(desc.as_mut_ptr(), size_of_val(&desc));
        let (names, values) = ([c"b".as_ptr()], [3.2]);
        let desc = ffi::mk_surface_desc {
            parameter_count: 1,
            parameter_names: names.as_ptr(),
            parameter_values: values.as_ptr(),
            ..desc.assume_init()
        };
        let mesh = ffi::mk_mesh_create();
        let run = |desc: ffi::mk_surface_desc| ffi::mk_surface_build(mesh, &desc, null_mut());
        assert_eq!([run(desc), run(desc)], [ffi::MK_OK; 2]);
        assert_eq!(allocations_in(|| assert_eq!(run(desc), ffi::MK_OK)), 0);

        let no_name = [null()];
        for bad in [
            ffi::mk_surface_desc { formula: null(), ..desc },
            ffi::mk_surface_desc { formula: c"\xff".as_ptr(), ..desc },
            ffi::mk_surface_desc { parameter_count: usize::MAX, ..desc },
            ffi::mk_surface_desc { parameter_values: null(), ..desc },
            ffi::mk_surface_desc { parameter_names: no_name.as_ptr(), ..desc },
        ] {
            assert_eq!(run(bad), ffi::MK_ERROR_INVALID_ARGUMENT);
        }

        let mut heights = vec![[0.0f32; 3]; 129 * 129];
        let stream = ffi::mk_stream {
            attribute: ffi::MK_POSITION,
            format: ffi::MK_FLOAT32X3,
            data: heights.as_mut_ptr().cast(),
            size: size_of_val(heights.as_slice()),
            stride: 0,
        };
        assert_eq!(ffi::mk_mesh_write(mesh, &stream, 1, null_mut()), ffi::MK_OK);
        assert_eq!(heights[0], [-0.5, 1.0, -0.5]);
        ffi::mk_mesh_destroy(mesh);
    }
}

#[test]
fn bad_input_names_its_cause_and_leaves_the_mesh() {
    let good = square("r*x", 4, 1.0);
    let good = SurfaceDesc { parameters: &[("r", 1.0)], ..good };
    let with = |parameters| SurfaceDesc { parameters, ..good.clone() };
    let mut mesh = mesh_of(&good);
    let before = Geometry::of(&mesh);
    for (desc, cause) in [
        (SurfaceDesc { cells_x: 0, ..good.clone() }, "cells_x is 0"),
        (SurfaceDesc { cells_z: i32::MAX, ..good.clone() }, "cells_z is 2147483647"),
        (SurfaceDesc { size_x: -1.0, ..good.clone() }, "size_x is -1.0"),
        (SurfaceDesc { size_z: f32::NAN, ..good.clone() }, "size_z is NaN"),
        (SurfaceDesc { time: f32::INFINITY, ..good.clone() }, "time is inf"),
        (square("x", 70_000, 1.0), "70000 x 70000 cells need 4900140001 vertices"),
        (square("x +", 4, 1.0), "column 4"),
        (with(&[]), "column 1: unknown name \"r\""),
        (with(&[("r", f32::NAN)]), "\"r\" is NaN"),
        (with(&[("r", 1.0), ("X", 1.0)]), "\"X\" has the name of a coordinate"),
        (with(&[("R", 2.0), ("r", 1.0)]), "\"R\" and \"r\" are one name"),
        (with(&[("r", 1.0); 257]), "the limit is 256"),
    ] {
        let message = surface::build(&mut mesh, &desc).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!(Geometry::of(&mesh), before);
    }
    surface::build(&mut mesh, &good).unwrap();
    assert_eq!(Geometry::of(&mesh), before);
}

#[test]
fn a_long_build_reports_progress_and_can_be_cancelled() {
    let mut mesh = mesh_of(&SurfaceDesc::default());
    let before = Geometry::of(&mesh);
    let shares = Arc::new(Mutex::new(Vec::new()));
    let heard = shares.clone();
    let mut options = Options::default();
    options.progress = Some(Arc::new(move |share| {
        heard.lock().unwrap().push(share);
        if share > 0.5 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }));
    mesh.set_options(options).unwrap();
    let error = surface::build(&mut mesh, &square(RIPPLE, 1500, 1.0)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Canceled);
    let shares = shares.lock().unwrap();
    assert!(shares.len() > 3 && shares.is_sorted(), "{shares:?}");
    assert_eq!(Geometry::of(&mesh), before);
}

#[test]
fn every_simd_level_gives_the_same_bits() {
    let everything = "r = hypot(x, z)
        waves = sin(9r - t)exp(-r) + tan(x/3)cos(1e7 z) + ln(r + 1e-40) + exp(-90 - 9r)*1e38
        steps = round(2x)floor(3z) + min(x, z, 0) + max(-x, 0) + x % 0.3 + (x <= z) + (x == z)
        arcs = atan2(z, x) + atan(x z) + asin(x/1.9) + acos(z/3) + r^z + cbrt(x z) + x^(4z)*0
        x > 1 ? waves + steps + arcs : waves + steps + sinh(x)tanh(z x)/cosh(r)";
    let golden = |hash, desc: SurfaceDesc| {
        assert_golden(hash, |mesh| surface::build(mesh, &desc).unwrap());
    };
    golden(0xa95a_6e2b_61bc_9ddf, SurfaceDesc { time: 1.5, ..square(RIPPLE, 128, 1.0) });
    golden(0x73c1_6ca2_8762_f302, square(everything, 32, 4.0));
}

#[test]
fn a_moving_hole_allocates_nothing() {
    let mut mesh = Mesh::new();
    let mut frame = |time: f32| {
        let desc = SurfaceDesc { time, ..square("sqrt(2 - t - x^2 - z^2)", 40, 5.0) };
        surface::build(&mut mesh, &desc).unwrap();
        assert_eq!(mesh.warnings().len(), 1);
    };
    [0.0, 0.1].into_iter().for_each(&mut frame);
    assert_eq!(allocations_in(|| [0.5, 1.0, 1.5].into_iter().for_each(frame)), 0);
}

#[test]
fn a_function_stands_in_for_a_formula() {
    let saddle = |points: &[f32], heights: &mut [f32]| {
        for ([x, z], height) in points.as_chunks().0.iter().zip(heights) {
            *height = if *x > 0.4 { *height } else { x * x - x * z };
        }
        Ok(())
    };
    let exact = build(&square("x > 0.4 ? 1/0 : x*x - x*z", 300, 1.0));
    let desc = SurfaceDesc { function: Some(Function(&saddle)), ..square("not read", 300, 1.0) };
    let called = build(&desc);
    assert!(called.positions == exact.positions && called.triangles == exact.triangles);
    assert!(called.normals.iter().zip(&exact.normals).all(|(a, b)| a.abs_diff_eq(*b, 4e-3)));

    let mut mesh = mesh_of(&desc);
    let refuse = |_: &[f32], _: &mut [f32]| Err(meshkiln::Error::new(ErrorKind::Canceled, "no"));
    let refused = SurfaceDesc { function: Some(Function(&refuse)), ..square("", 4, 1.0) };
    assert_eq!(surface::build(&mut mesh, &refused).unwrap_err().to_string(), "no");
    assert!(Geometry::of(&mesh) == called);
}

#[test]
fn the_open_names_are_listed_in_order() {
    for (kind, formula, names) in [
        (Kind::Height, "r = K*x; sin(r - Time.time) + pi*amp + AMP", "k t amp"),
        (Kind::Height, "tan(x) /* t */", ""),
        (Kind::Parametric, "x = R cos(u), y = h v, z = R sin(u)", "r h"),
        (Kind::Parametric, "w = 2u\nreturn new Vector3(w, q, v);", "q"),
        (Kind::Implicit, "y = s sin(x)", "s"),
        (Kind::Displacement, "d = u noise(x, y, z)", "u"),
    ] {
        assert_eq!(surface::parameters(kind, formula).unwrap().join(" "), names, "{formula}");
    }
    for (formula, words) in [("x = u; z = v", "y is not defined"), ("(u, v)", "not 2")] {
        let message = surface::parameters(Kind::Parametric, formula).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn likely_slips_are_named_and_not_built() {
    for (kind, formula, words) in [
        (Kind::Parametric, "((R + r cos(v))cos(u), r sin(v), u)", "\"r\" and \"R\" are one name"),
        (Kind::Height, "T = 2; sin(t/T)", "one name"),
        (Kind::Height, "f = 3; sin(2f*x) + f", "write 2*f"),
        (Kind::Height, "f = 3; sin(2f*x)", "write 2*f"),
        (Kind::Height, "f(x, y) = x^2 - y^2", "unknown name \"y\""),
        (Kind::Height, "x^2 + z^2 = 1", "implicit"),
        (Kind::Implicit, "xy = z", "x*y"),
        (Kind::Implicit, "x2 = y", "x^2"),
    ] {
        let desc = SurfaceDesc { kind, cells_y: 2, ..square(formula, 2, 1.0) };
        let message = surface::build(&mut Mesh::new(), &desc).expect_err(formula).to_string();
        assert!(message.contains(words), "{formula}: {message}");
    }
    let listed = surface::parameters(Kind::Height, "xz + sinx + p.x + y + x0 + iTime + max_y");
    assert_eq!(listed.unwrap(), ["x0", "t", "max_y"]);
    assert_eq!(Formula::parse("x^2z^3").unwrap().height(3.0, 2.0), 72.0);
}

#[test]
fn conditions_that_are_chosen_or_multiplied_keep_their_shape() {
    let solid = |formula| {
        let cube = SurfaceDesc { cells_y: 9, size_y: 3.0, ..square(formula, 9, 3.0) };
        build(&SurfaceDesc { kind: Kind::Implicit, ..cube }).positions
    };
    let half_ball = solid("max(hypot(x, y, z) - 1, 0 - y)");
    assert!(!half_ball.is_empty() && solid("(hypot(x, y, z) < 1)*(y > 0)") == half_ball);
    let hollow = solid("-(hypot(x, y, z) - 1)");
    assert!(!hollow.is_empty() && solid("!(hypot(x, y, z) < 1)") == hollow);
    assert!(solid("hypot(x, y, z) < 1 || y < 0") == solid("min(hypot(x, y, z) - 1, y)"));
    let knob = solid("y > 0 ? hypot(x, y, z) - 1 : hypot(x, z) - 0.5");
    assert!(solid("y > 0 ? hypot(x, y, z) < 1 : hypot(x, z) < 0.5") == knob);
}

#[test]
fn a_point_is_three_definitions_or_a_list_with_or_without_brackets() {
    let sheet = |formula| build(&SurfaceDesc { kind: Kind::Parametric, ..square(formula, 4, 1.0) });
    let defined = sheet("x = u; y = u*v; z = v");
    assert!(sheet("u, u*v, v") == defined && sheet("(u, u*v, v);") == defined);
}
