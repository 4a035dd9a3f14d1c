//! Colours that blend across a triangle, as a cost of moving across them.

use glam::Vec3;

use super::quadric::Quadric;
use crate::Attribute;
use crate::mesh::OwnedMesh;

/// What a step across a change from black to white costs, beside one straight off the surface.
const WEIGHT: f32 = 4.0;

/// What is blended across a triangle and seen directly. Each is empty if the mesh lacks it.
pub struct Paint<'a> {
    colors: &'a [f32],
    occlusion: &'a [f32],
}

impl<'a> Paint<'a> {
    pub fn of(mesh: &'a OwnedMesh) -> Self {
        let ([colors], [_, occlusion]) = (mesh.get(Attribute::Color), mesh.get(Attribute::Uv2));
        Self { colors, occlusion }
    }

    /// A plane that stands on a triangle, square to the way in which its paint changes most. A line
    /// of one colour is then as hard to move as the contrast beside it is strong.
    #[inline]
    pub fn plane(
        &self,
        vertices: [u32; 3],
        [u, v]: [Vec3; 2],
        normal: Vec3,
        area: f32,
    ) -> Option<Quadric> {
        let words = |vertex: u32| {
            let word = |of: &[f32]| of.get(vertex as usize).copied().unwrap_or(0.0);
            (word(self.colors).to_bits(), word(self.occlusion))
        };
        let corners = [words(vertices[0]), words(vertices[1]), words(vertices[2])];
        if corners[0] == corners[1] && corners[0] == corners[2] {
            return None;
        }
        let [a, b, c] = corners.map(|(color, occlusion)| {
            let channel = |i: usize| f32::from(color.to_ne_bytes()[i]) / 255.0;
            [channel(0), channel(1), channel(2), channel(3), occlusion.clamp(0.0, 1.0)]
        });
        let (mut contrast, mut rises) = (0.0, (0.0, 0.0));
        for ((a, b), c) in a.into_iter().zip(b).zip(c) {
            let range = (b - a).abs().max((c - a).abs()).max((c - b).abs());
            if range > contrast {
                (contrast, rises) = (range, (b - a, c - a));
            }
        }
        let across = (v * rises.0 - u * rises.1).cross(normal).try_normalize()?;
        Some(Quadric::of_plane(across, area * contrast * contrast * WEIGHT))
    }
}
