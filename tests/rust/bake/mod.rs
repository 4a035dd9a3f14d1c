//! Thickness and occlusion, baked into vertices.

mod loading;
mod occlusion;
mod thickness;

use meshkiln::glam::{Vec2, Vec3};
use meshkiln::ldraw::{self, LdrawDesc, Library};
use meshkiln::optimize::{OptimizeDesc, Removal};
use meshkiln::{Attribute, Format, Mesh, Scene};

use crate::support::{Geometry, read};

const RED: u32 = 4;
const CLEAR: u32 = 47;

/// Each part on its own, in LDraw units.
fn alone() -> LdrawDesc {
    LdrawDesc { scale: 1.0, bake: true, ..LdrawDesc::default() }
}

fn optimized() -> LdrawDesc {
    LdrawDesc { optimize: Some(OptimizeDesc::default()), ..alone() }
}

fn combined() -> LdrawDesc {
    let all = OptimizeDesc { remove: Removal::Nothing, merge_faces: false, ..Default::default() };
    LdrawDesc { optimize: Some(all), ..alone() }
}

/// The lines of a quad in Unity's axes, cut into `cells` along `u` and `v`. It faces along u x v.
fn sheet(corner: Vec3, u: Vec3, v: Vec3, cells: [u32; 2]) -> String {
    let mut lines = String::new();
    for (i, j) in (0..cells[0]).flat_map(|i| (0..cells[1]).map(move |j| (i, j))) {
        let points = [(i, j), (i, j + 1), (i + 1, j + 1), (i + 1, j)].map(|(i, j)| {
            let at = corner + u * i as f32 / cells[0] as f32 + v * j as f32 / cells[1] as f32;
            format!("{} {} {}", at.x, -at.y, at.z)
        });
        lines += &format!("4 16 {}\n", points.join(" "));
    }
    lines
}

/// The lines of a solid box.
fn block(min: [f32; 3], max: [f32; 3], cells: u32) -> String {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    let sides = (0..3).map(|axis| {
        let [u, v] = [1, 2].map(|next| Vec3::AXES[(axis + next) % 3] * (max - min));
        sheet(min, v, u, [cells; 2]) + &sheet(max - u - v, u, v, [cells; 2])
    });
    sides.collect()
}

/// A model that places each part, of a colour and lines, at the origin.
fn model(parts: &[(u32, String)]) -> String {
    let (mut main, mut files) = (String::from("0 FILE main.ldr\n"), String::new());
    for (index, (color, lines)) in parts.iter().enumerate() {
        main += &format!("1 {color} 0 0 0 1 0 0 0 1 0 0 0 1 part{index}.dat\n");
        files += &format!("0 FILE part{index}.dat\n0 !LDRAW_ORG Unofficial_Part\n");
        files += &format!("0 BFC CERTIFY CCW\n{lines}");
    }
    main + &files
}

#[track_caller]
fn load(text: &str, desc: &LdrawDesc) -> Scene {
    let mut scene = Scene::new();
    ldraw::load_bytes(&mut scene, &Library::builtin(), "a.mpd", text.as_bytes(), desc).unwrap();
    scene
}

/// A scene as it is drawn.
#[derive(Debug, PartialEq)]
struct Baked {
    geometry: Geometry,
    /// Thickness and occlusion.
    shades: Vec<[f32; 2]>,
}

impl Baked {
    #[track_caller]
    fn of(scene: &Scene) -> Self {
        let mut mesh = Mesh::new();
        scene.flatten(&mut mesh).unwrap();
        assert!(mesh.has(Attribute::Uv2));
        let shades: Vec<[f32; 2]> = read(&mesh, Attribute::Uv2, Format::Float32x2);
        for &[thickness, shut] in &shades {
            assert!(thickness == 0.0 || (0.1..=40.0).contains(&thickness), "{thickness}");
            assert!((0.0..=1.0).contains(&shut), "{shut}");
        }
        Self { geometry: Geometry::of(&mesh), shades }
    }

    #[track_caller]
    fn load(parts: &[(u32, String)], desc: &LdrawDesc) -> Self {
        Self::of(&load(&model(parts), desc))
    }

    /// What a shader gets on the highest face that looks up at `x` and `z`, at `below` or lower.
    #[track_caller]
    fn on_top(&self, x: f32, z: f32, below: f32) -> Vec2 {
        let faces = self.geometry.triangles.iter().zip(self.geometry.corners());
        let hits = faces.filter_map(|(triangle, corners)| {
            let [a, b, c] = corners.map(|corner| Vec2::new(corner.z - z, corner.x - x));
            let areas = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let shares = areas / areas.element_sum();
            let height = shares.dot(corners.map(|corner| corner.y).into());
            let shade = |k: usize| Vec2::from(self.shades[triangle[k] as usize]) * shares[k];
            (areas.min_element() >= 0.0 && height <= below + 1e-3)
                .then(|| (height, (0..3).map(shade).sum()))
        });
        hits.max_by(|a, b| a.0.total_cmp(&b.0)).expect("no face is there").1
    }
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} +- {tolerance}");
}
