//! Finds the triangles that are shaded flat, and sorts them into sheets: one colour in one plane.

use glam::Vec3;

use super::{ON, Pace, Places};
use crate::optimize::soup::Soup;
use crate::scene::Material;
use crate::table::Table;
use crate::{Result, memory};

/// Normals are the same if they round to the same multiples of one over this.
const NORMAL_STEPS: f32 = 2048.0;

/// A triangle that is shaded flat.
#[derive(Clone, Copy)]
pub(super) struct Flat {
    /// A number for its material and its normal.
    facing: u32,
    /// How far its plane lies along that normal.
    offset: f32,
    pub triangle: u32,
}

impl Flat {
    /// Whether `next`, which follows it, is of the same sheet.
    pub fn is_level_with(&self, next: &Self) -> bool {
        self.facing == next.facing && f64::from(next.offset - self.offset) <= ON
    }
}

/// The flat triangles that have no print, sheet after sheet.
pub(super) fn flats(
    soup: &Soup,
    places: &Places,
    materials: &[Material],
    pace: &mut Pace,
) -> Result<Vec<Flat>> {
    let mut normals = Table::<(u32, [u16; 3]), Vec3>::default();
    let mut flats = Vec::new();
    for (triangle, &corners) in soup.triangles.iter().enumerate() {
        pace.spend(8)?;
        let [a, b, c] = corners.map(|vertex| &soup.vertices[vertex as usize]);
        let is_alike = |normal: Vec3| normal.abs_diff_eq(a.normal, 1.0 / NORMAL_STEPS);
        let has_print = materials[a.material as usize].texture.is_some();
        if has_print || !is_alike(b.normal) || !is_alike(c.normal) {
            continue;
        }
        let [p, q, r] = places.of_corners(corners).map(|it| places.points[it as usize].as_dvec3());
        let across = (q - p).cross(r - p);
        if across.dot(a.normal.as_dvec3()) > 0.99 * across.length() {
            let steps = a.normal.to_array().map(|part| ((part + 1.0) * NORMAL_STEPS + 0.5) as u16);
            let facing = normals.index_or_add((a.material, steps), || Ok(a.normal))?;
            let offset = normals.items[facing as usize].as_dvec3().dot((p + q + r) / 3.0) as f32;
            memory::push(&mut flats, Flat { facing, offset, triangle: triangle as u32 })?;
        }
    }
    flats.sort_unstable_by(|a, b| {
        a.facing
            .cmp(&b.facing)
            .then(a.offset.total_cmp(&b.offset))
            .then(a.triangle.cmp(&b.triangle))
    });
    Ok(flats)
}
