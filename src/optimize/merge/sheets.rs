//! Sheets: triangles of one colour in one plane. Those that are shaded flat make sheets across parts.

use glam::Vec3;

use super::{ON, Places};
use crate::optimize::soup::Soup;
use crate::pace::Pace;
use crate::scene::Material;
use crate::table::Table;
use crate::{Result, memory};

/// Normals are the same if they round to the same multiples of one over this.
const NORMAL_STEPS: f32 = 2048.0;

#[derive(Default)]
pub(super) struct Sheets {
    /// Sheet after sheet.
    pub members: Vec<Member>,
    pub normals: Vec<Vec3>,
}

#[derive(Clone, Copy)]
pub(super) struct Member {
    /// The index of its plane's normal, which no other colour shares.
    pub facing: u32,
    /// How far its plane lies along that normal.
    pub offset: f32,
    pub triangle: u32,
}

impl Sheets {
    /// Each sheet, with its normal.
    pub fn iter(&self) -> impl Iterator<Item = (&[Member], Vec3)> {
        let is_level =
            |a: &Member, b: &Member| a.facing == b.facing && f64::from(b.offset - a.offset) <= ON;
        self.members.chunk_by(is_level).map(|sheet| (sheet, self.normals[sheet[0].facing as usize]))
    }
}

/// The sheets of the triangles that are shaded flat, and have no print.
pub(super) fn find(
    soup: &Soup,
    places: &Places,
    materials: &[Material],
    pace: &mut Pace,
) -> Result<Sheets> {
    let mut normals = Table::<(u32, [u16; 3]), Vec3>::default();
    let mut flats = Vec::new();
    for (triangle, &corners) in soup.triangles.iter().enumerate() {
        pace.tick(2)?;
        let [a, b, c] = corners.map(|vertex| &soup.vertices[vertex as usize]);
        let is_alike = |normal: Vec3| normal.abs_diff_eq(a.normal, 1.0 / NORMAL_STEPS);
        let has_print = materials[a.material as usize].texture.is_some();
        if has_print || !is_alike(b.normal) || !is_alike(c.normal) {
            continue;
        }
        let [p, q, r] = places.points_of(corners);
        let across = (q - p).cross(r - p);
        if across.dot(a.normal.as_dvec3()) > 0.99 * across.length() {
            let steps = a.normal.to_array().map(|part| ((part + 1.0) * NORMAL_STEPS + 0.5) as u16);
            let facing = normals.index_or_add((a.material, steps), || Ok(a.normal))?;
            let offset = normals.items[facing as usize].as_dvec3().dot((p + q + r) / 3.0) as f32;
            memory::push(&mut flats, Member { facing, offset, triangle: triangle as u32 })?;
        }
    }
    flats.sort_unstable_by(|a, b| {
        a.facing
            .cmp(&b.facing)
            .then(a.offset.total_cmp(&b.offset))
            .then(a.triangle.cmp(&b.triangle))
    });
    Ok(Sheets { members: flats, normals: normals.items })
}
