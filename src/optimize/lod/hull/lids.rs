//! Shuts the undersides of bricks. A hull that followed a brick's hollow would have walls thinner
//! than its tolerance, and simplifying could take one away.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::bvh::{Bvh, Faces, Instance};
use crate::job::Job;
use crate::mesh::{Affine, Attributes, OwnedMesh, Plan};
use crate::optimize::soup::Placed;
use crate::pace::{Pace, RAY};
use crate::table::Table;
use crate::{Attribute, Bounds, Primitive, Ray, Result, memory};

// In LDraw units.
/// A lid ends in the middle of a brick's rim.
const INSET: f32 = 2.0;
/// Rays this far apart find any hole that a pin fits.
const SPACING: f32 = 5.0;
/// A hollow that is both higher and wider than this may be a room.
const HOLLOW: Vec2 = Vec2::new(24.0, 40.0);
const SLACK: f32 = 0.1;

/// The most steps between rays along one side.
const MAX_STEPS: f32 = 128.0;

/// For each distinct mesh that takes one, its lid and the submesh whose material that has.
pub struct Lids(Table<u32, Option<(OwnedMesh, usize)>>);

impl Lids {
    /// `unit` is the length of an LDraw unit.
    pub fn of(placed: &[Placed], unit: f32, job: &Job) -> Result<Self> {
        let (mut lids, mut pace) = (Table::default(), Pace::new(job));
        for part in placed {
            pace.tick(1)?;
            lids.index_or_add(part.mesh_index, || lid_of(part.mesh, unit, job, &mut pace))?;
        }
        Ok(Self(lids))
    }

    /// `placed`, followed by its lids.
    pub fn added_to<'a>(&'a self, placed: &[Placed<'a>]) -> Result<Vec<Placed<'a>>> {
        let mut all = memory::copied(placed)?;
        for &part in placed {
            if let Some(&Some((ref mesh, submesh))) = self.0.get(&part.mesh_index) {
                let materials = &part.materials[submesh..=submesh];
                memory::push(&mut all, Placed { mesh, materials, ..part })?;
            }
        }
        Ok(all)
    }
}

/// A part has a lid if it stands on a whole rectangular rim, with a roof over all that is within.
fn lid_of(
    mesh: &OwnedMesh,
    unit: f32,
    job: &Job,
    pace: &mut Pace,
) -> Result<Option<(OwnedMesh, usize)>> {
    let floor = mesh.outline().bounds().min.y;
    let corners = mesh.indices.iter().map(|&it| mesh.vector(Attribute::Position, it as usize));
    let Bounds { min, max } = Bounds::around(corners.filter(|it| it.y <= floor + SLACK * unit));
    let (first, size) = (min.xz() + INSET * unit, (max - min).xz() - 2.0 * INSET * unit);
    if size.min_element() < SPACING * unit {
        return Ok(None);
    }
    let at = |shares: Vec2| (first + size * shares).extend(floor).xzy();
    let steps = (size / (SPACING * unit)).ceil().min(Vec2::splat(MAX_STEPS)).as_uvec2();
    let highest = if size.min_element() <= HOLLOW.y * unit { f32::INFINITY } else { HOLLOW.x };

    let bvh = Bvh::build(&[Instance { mesh, to_world: Affine::IDENTITY }], job)?;
    let (mut caster, mut of_rim, mut is_hollow) = (bvh.caster(), 0, false);
    for (x, z) in (0..=steps.x).flat_map(|x| (0..=steps.y).map(move |z| (x, z))) {
        pace.tick(RAY)?;
        let origin = at(Vec2::new(x as f32, z as f32) / steps.as_vec2());
        let is_rim = x % steps.x == 0 || z % steps.y == 0;
        let reach = -SLACK..if is_rim { SLACK } else { highest };
        let up = Ray { origin, direction: Vec3::Y * unit };
        let Some(hit) = caster.first(up, reach, Faces::Fronts) else { return Ok(None) };
        of_rim = if is_rim { hit.triangle } else { of_rim };
        is_hollow |= hit.distance > SLACK;
    }
    if !is_hollow {
        return Ok(None);
    }

    let mut lid = OwnedMesh::new(Attributes::of(&[Attribute::Position]));
    for (vertex, shares) in lid.add_vertices(4)?.zip([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y]) {
        lid.set(Attribute::Position, vertex, at(shares).to_array());
    }
    lid.indices = memory::copied(&[0, 1, 2, 0, 2, 3])?;
    lid.end_submesh(Primitive::Triangles)?;
    Ok(Some((lid, mesh.submesh_of(of_rim))))
}
