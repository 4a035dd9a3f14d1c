//! A picture of a mesh's lightmap UVs.

use glam::{Vec2, Vec3};

use super::raster::Triangle;
use super::{Canvas, View, pack};
use crate::export::geometry::{Geometry, Piece, read};
use crate::export::{Image, Model};
use crate::{Attribute, Error, Result};

/// Draws the triangles of the first mesh that has lightmap UVs where those put them, coloured by
/// their normals. Of `view`, only the size counts.
pub fn render_atlas(model: &Model, view: &View) -> Result<Image> {
    view.validate()?;
    let (geometries, placements) = (Geometry::of_shapes(model)?, model.placements()?);
    let first = placements.iter().find(|at| model.shapes[at.shape].mesh.has(Attribute::Uv1));
    let first =
        first.ok_or_else(|| Error::invalid("picture: there are no lightmap UVs to show"))?;
    let uvs: Vec<[f32; 2]> = read(&model.shapes[first.shape].mesh, Attribute::Uv1)?;

    let mut canvas = Canvas::new(view.size.map(|side| side as usize * view.samples()))?;
    let size = Vec2::from(canvas.size.map(|side| side as f32));
    // glTF's V points down.
    let on_screen = |[u, v]: [f32; 2]| {
        (Vec2::new(u - 0.5, 0.5 - v) * size.min_element() + (size - 1.0) / 2.0).extend(0.0)
    };
    for piece in Piece::all_of(first, model, &geometries) {
        for vertices in piece.triangles {
            let corners = vertices.map(|vertex| on_screen(uvs[vertex as usize]));
            let Some(triangle) = Triangle::facing_us(corners) else { continue };
            let colors = vertices.map(|vertex| {
                let normal = piece.geometry.normals.get(vertex as usize).copied();
                let tone = Vec3::from(normal.unwrap_or_default()) * 0.35 + 0.5;
                tone * tone
            });
            triangle.cover(canvas.size, |x, y, _| {
                canvas.samples[y * canvas.size[0] + x] = pack(triangle.blend(&colors, x, y));
            });
        }
    }
    canvas.shrink(view)
}
