use meshkiln::Formula;
use meshkiln::Mesh;
use meshkiln::surface::{self, SurfaceDesc};

use crate::support::{Geometry, assert_golden};

fn sheet(formula: &str, size: f32) -> SurfaceDesc<'_> {
    let (cells_x, cells_z) = (100, 100);
    SurfaceDesc { formula, cells_x, cells_z, size_x: size, size_z: size, ..Default::default() }
}

fn geometry(desc: &SurfaceDesc) -> Geometry {
    let mut mesh = Mesh::new();
    surface::build(&mut mesh, desc).unwrap();
    Geometry::of(&mesh)
}

#[test]
fn noise_fills_its_range_even_at_whole_numbers() {
    for (formula, middle, reach) in
        [("noise(x, z)", 0.0, 1.0), ("Mathf.PerlinNoise(x, z)", 0.5, 0.5)]
    {
        for size in [100.0, 37.3] {
            let points = geometry(&sheet(formula, size)).positions;
            let shares: Vec<f32> = points.iter().map(|p| (p.y - middle) / reach).collect();
            let mean = shares.iter().sum::<f32>() / shares.len() as f32;
            let variance = shares.iter().map(|s| s * s).sum::<f32>() / shares.len() as f32;
            assert!(shares.iter().all(|share| share.abs() <= 1.0));
            assert!(mean.abs() < 0.03 && variance > 0.04, "{formula}: {mean}, {variance}");
        }
    }
}

/// Each coordinate of the noise moves with x or z, so all three derivatives count.
#[test]
fn its_slopes_agree_with_finite_differences() {
    let text = "noise(x + z/2, z - x/3, x z/4)";
    let (formula, sheet) = (Formula::parse(text).unwrap(), geometry(&sheet(text, 6.0)));
    let step = 1.0 / 512.0;
    for (p, normal) in sheet.positions.iter().zip(&sheet.normals).step_by(7) {
        for (dx, dz, lean) in [(step, 0.0, normal.x), (0.0, step, normal.z)] {
            let rise = formula.height(p.x + dx, p.z + dz) - formula.height(p.x - dx, p.z - dz);
            assert!((rise / (2.0 * step) + lean / normal.y).abs() < 2e-3, "at {p}");
        }
    }
}

#[test]
fn it_is_undefined_only_where_its_point_is() {
    let at_origin = |text| Formula::parse(text).unwrap().height(0.0, 0.0);
    assert!(at_origin("noise(1/x)").is_nan() && at_origin("noise(1, 2, x/x)").is_nan());
    assert!(at_origin("noise(1e30, -1e30)").is_finite());
}

#[test]
fn it_has_the_same_bits_everywhere() {
    let formula = "noise(x, z, 7) + noise(z) + noise(x, z, -1e20)";
    assert_golden(0x8bd5_ed9f_742f_255b, |mesh| {
        surface::build(mesh, &sheet(formula, 9.0)).unwrap()
    });
}
