//! Measures an atlas from nothing but the triangles and their UVs.

use std::collections::HashMap;

use meshkiln::edit::Atlas;
use meshkiln::glam::{DVec2, DVec3, Vec2, Vec3};
use meshkiln::{Attribute, Buffers, Format, Mesh, Primitive};

use crate::support::read;

/// Two roundings of a UV.
const ROUNDING: f64 = 2.5e-7;

pub struct Face {
    pub corners: [DVec3; 3],
    pub uvs: [DVec2; 3],
}

#[derive(Debug, Default)]
pub struct Verdict {
    /// Faces are of one chart if they are joined by edges with the same positions and UVs.
    pub charts: usize,
    pub fill: f64,
    /// How far two faces reach into each other, in UV.
    pub overlap: f64,
    /// The least gap between two charts along U or V, up to the reach that was looked at.
    pub gap: f64,
    /// The least gap to the square's edge.
    pub margin: f64,
    /// UV to a unit of length: over all, and the least and the greatest of any face.
    pub density: [f64; 3],
    pub mirrored: usize,
}

/// The triangles, but for those without an area, which must have none in the atlas either.
pub fn faces(mesh: &Mesh) -> Vec<Face> {
    let positions: Vec<[f32; 3]> = read(mesh, Attribute::Position, Format::Float32x3);
    let uvs: Vec<[f32; 2]> = read(mesh, Attribute::Uv1, Format::Float32x2);
    assert!(uvs.iter().flatten().all(|value| (0.0..=1.0).contains(value)));
    let mut indices = vec![0; mesh.index_count()];
    mesh.write(Buffers::new().indices32(&mut indices)).unwrap();
    let solid = mesh.submeshes().filter(|submesh| submesh.primitive == Primitive::Triangles);
    let triangles = solid.flat_map(|it| {
        indices[it.first_index as usize..][..it.index_count as usize].as_chunks::<3>().0
    });
    let faces = triangles.map(|triangle| Face {
        corners: triangle.map(|i| Vec3::from(positions[i as usize]).as_dvec3()),
        uvs: triangle.map(|i| Vec2::from(uvs[i as usize]).as_dvec2()),
    });
    let is_charted = |face: &Face| {
        let [a, b, c] = face.corners;
        let is_left_out = face.uvs == [DVec2::ZERO; 3];
        assert!(
            !is_left_out || face.area() <= 1e-6 * (a.distance_squared(b) + a.distance_squared(c))
        );
        !is_left_out
    };
    faces.filter(is_charted).collect()
}

impl Face {
    pub fn area(&self) -> f64 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a).length() / 2.0
    }

    /// Above 0 if it runs clockwise, as a front does.
    fn uv_area(&self) -> f64 {
        let [a, b, c] = self.uvs;
        (c - a).perp_dot(b - a) / 2.0
    }

    /// The least distance between two faces along U or V, whichever is more. Below 0 if they overlap.
    fn distance(&self, other: &Self) -> f64 {
        let normals = |uvs: [DVec2; 3]| [0, 1, 2].map(|i| (uvs[(i + 1) % 3] - uvs[i]).perp());
        let axes = normals(self.uvs).into_iter().chain(normals(other.uvs)).chain(DVec2::AXES);
        let apart = |axis: DVec2| {
            let [mine, theirs] =
                [self, other].map(|face| DVec3::from(face.uvs.map(|uv| uv.dot(axis))));
            let ahead = theirs.min_element() - mine.max_element();
            ahead.max(mine.min_element() - theirs.max_element()) / axis.abs().element_sum()
        };
        axes.filter(|&axis| axis != DVec2::ZERO).map(apart).fold(f64::NEG_INFINITY, f64::max)
    }
}

/// For each face, the first of its chart.
fn chart_numbers(faces: &[Face]) -> Vec<usize> {
    let mut leaders: Vec<usize> = (0..faces.len()).collect();
    let leader = |leaders: &mut [usize], mut face: usize| {
        while leaders[face] != face {
            leaders[face] = leaders[leaders[face]];
            face = leaders[face];
        }
        face
    };
    let mut edges = HashMap::new();
    for (number, face) in faces.iter().enumerate() {
        let ends = [0, 1, 2].map(|i| {
            let position = (face.corners[i] + 0.0).to_array().map(f64::to_bits);
            (position, face.uvs[i].to_array().map(f64::to_bits))
        });
        for (from, to) in [(ends[0], ends[1]), (ends[1], ends[2]), (ends[2], ends[0])] {
            let other = *edges.entry((from.min(to), from.max(to))).or_insert(number);
            let (a, b) = (leader(&mut leaders, number), leader(&mut leaders, other));
            leaders[a.max(b)] = a.min(b);
        }
    }
    (0..faces.len()).map(|face| leader(&mut leaders, face)).collect()
}

/// Compares every two faces whose boxes are within `reach` of each other.
pub fn judge(faces: &[Face], reach: f64) -> Verdict {
    let charts = chart_numbers(faces);
    let fill = faces.iter().map(|face| face.uv_area().abs()).sum::<f64>();
    let mean = (fill / faces.iter().map(Face::area).sum::<f64>()).sqrt();
    let mut verdict = Verdict {
        charts: charts.iter().enumerate().filter(|&(face, &first)| face == first).count(),
        fill,
        gap: reach,
        margin: 1.0,
        density: [mean; 3],
        ..Verdict::default()
    };
    let mut boxes = Vec::new();
    for (number, face) in faces.iter().enumerate() {
        let [a, b, c] = face.uvs;
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        boxes.push((min, max, number));
        verdict.margin = verdict.margin.min(min.min(1.0 - max).min_element());
        // Rounding decides the area of anything thinner.
        if face.area() * mean * mean > 100.0 * ROUNDING * (max - min).length().max(ROUNDING) {
            let density = (face.uv_area().abs() / face.area()).sqrt();
            verdict.density =
                [mean, verdict.density[1].min(density), verdict.density[2].max(density)];
            verdict.mirrored += usize::from(face.uv_area() < 0.0);
        }
    }
    boxes.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
    for (i, &(min, max, a)) in boxes.iter().enumerate() {
        let near = boxes[i + 1..].iter().take_while(|other| other.0.x <= max.x + reach);
        for &(_, _, b) in near.filter(|it| it.0.y <= max.y + reach && it.1.y >= min.y - reach) {
            let distance = faces[a].distance(&faces[b]);
            verdict.overlap = verdict.overlap.max(-distance);
            if charts[a] != charts[b] {
                verdict.gap = verdict.gap.min(distance);
            }
        }
    }
    verdict
}

/// Checks all that is promised of an unwrapped mesh, and that `atlas` tells the truth about it.
#[track_caller]
pub fn assert_sound(mesh: &Mesh, atlas: Atlas, padding: f32) -> Verdict {
    let resolution = f64::from(atlas.resolution);
    let padding = f64::from(padding) / resolution;
    let verdict = judge(&faces(mesh), padding);
    let [mean, least, greatest] = verdict.density;
    let stated = f64::from(atlas.texels_per_meter) / resolution;
    assert!(verdict.overlap <= ROUNDING && verdict.mirrored == 0, "{verdict:?}");
    assert!(verdict.gap >= padding && verdict.margin >= padding / 2.0, "{verdict:?}");
    assert!(least >= 0.79 * stated && greatest <= 1.26 * stated, "{verdict:?}");
    assert_eq!(verdict.charts, atlas.charts as usize);
    assert!((verdict.fill - f64::from(atlas.fill)).abs() < 1e-4, "{verdict:?} {atlas:?}");
    assert!((mean / stated - 1.0).abs() < 0.05, "{verdict:?} {atlas:?}");
    verdict
}
