//! Joining vertices that are at one place and look alike.

use std::borrow::Cow;

use glam::Vec3;

use super::copies::Copies;
use super::places::{SKIN, Words, firsts, places};
use super::snap::snap;
use super::{set_normal, triangles};
use crate::check::Check;
use crate::job::Job;
use crate::lists::NONE;
use crate::mesh::{OwnedMesh, Plan};
use crate::non_exhaustive::NonExhaustive;
use crate::pace::{LOOKUP, Pace};
use crate::{Attribute, Mesh, Primitive, Result, memory};

/// How many different normals at one position a vertex is compared with. It bounds the time.
const MAX_SIDES: usize = 32;

/// Which vertices to [`weld`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WeldDesc {
    /// Positions this near become one, in metres. None moves further. Default 0.00001.
    pub distance: f32,
    /// Normals this near become their mean, in degrees from 0 to 180. Default 1.
    pub crease_angle: f32,
    /// Whether vertices that differ in colour or UVs stay apart. If not, the first one's are kept.
    /// Default true.
    pub keep_seams: bool,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Default for WeldDesc {
    fn default() -> Self {
        Self {
            distance: 1e-5,
            crease_angle: 1.0,
            keep_seams: true,
            _non_exhaustive: NonExhaustive(()),
        }
    }
}

/// Joins the vertices of each submesh that are at one place and look alike, and closes cracks up to
/// `distance` wide. Unused vertices go, and so do triangles and lines with two corners at one place.
pub fn weld(mesh: &mut Mesh, desc: &WeldDesc) -> Result<()> {
    let check = Check("weld");
    check.length("distance", desc.distance)?;
    check.within("crease_angle", desc.crease_angle, 0.0..=180.0)?;
    mesh.edit(|source, job| {
        let result = welded(source, desc, job)?;
        if result.indices.is_empty() && !source.indices.is_empty() {
            job.warn("weld: nothing is left, as all of it was smaller than distance");
        }
        Ok((result, ()))
    })
}

/// As [`weld`], with a valid `desc`.
pub(crate) fn welded(source: &OwnedMesh, desc: &WeldDesc, job: &mut Job) -> Result<OwnedMesh> {
    let mut places = places(source, job)?;
    if desc.distance > 0.0 {
        job.within(0.1..0.4, |job| snap(source, &mut places, desc.distance, job))?;
    }
    let (sides, is_mixed) = match source.outline().attributes.has(Attribute::Normal) {
        true => sides(source, &places, desc.crease_angle, job)?,
        false => (memory::copied(&places)?, Vec::new()),
    };
    let mut twins = Cow::from(&sides);
    if desc.keep_seams {
        job.within(0.5..0.7, |job| part_seams(source, &mut twins, job))?;
    }

    let mut copies = Copies::new(places.len())?;
    let (mut indices, mut counts) = (Vec::new(), Vec::new());
    memory::reserve(&mut indices, source.indices.len())?;
    let mut pace = Pace::at(job, 0.7);
    for part in &source.outline().submeshes {
        let start = indices.len();
        copies.start_submesh();
        let size = if part.primitive == Primitive::Lines { 2 } else { 3 };
        for corners in source.indices_of(part).chunks_exact(size) {
            pace.tick(LOOKUP)?;
            let place = |corner: usize| places[corners[corner] as usize];
            if place(0) == place(1) || (size == 3 && [place(0), place(1)].contains(&place(2))) {
                continue;
            }
            for &vertex in corners {
                indices.push(copies.of(twins[vertex as usize], ())?);
            }
        }
        memory::push(&mut counts, (indices.len() - start) as u32)?;
    }

    let kept = copies.list.iter().map(|copy| copy.source);
    job.afford(kept.len() as u64, 0, "weld: the submeshes", "Raise max_vertices")?;
    let mut mesh = OwnedMesh::new(source.outline().attributes);
    mesh.add_vertices(kept.len())?;
    for attribute in source.outline().attributes.iter() {
        job.progress(0.8)?;
        let is_position = attribute == Attribute::Position;
        let origin = |vertex: u32| if is_position { places[vertex as usize] } else { vertex };
        mesh.copy(attribute, source, kept.clone().map(origin));
    }
    if is_mixed.contains(&true) {
        let means = mean_normals(source, &sides, &is_mixed, job)?;
        for (index, vertex) in kept.enumerate() {
            let side = sides[vertex as usize] as usize;
            if let Some(normal) = means[side].try_normalize() {
                set_normal(&mut mesh, index, normal);
            }
        }
    }
    mesh.set_indices(source, indices, &counts)?;
    Ok(mesh)
}

/// For each vertex, its side: the first at its place whose normal is within `angle` of its own. And
/// for each side, whether its vertices' normals differ.
fn sides(mesh: &OwnedMesh, places: &[u32], angle: f32, job: &Job) -> Result<(Vec<u32>, Vec<bool>)> {
    let [x, y, z] = mesh.get(Attribute::Normal);
    let normal = |i: u32| Vec3::new(x[i as usize], y[i as usize], z[i as usize]);
    // A chord, unlike a cosine, tells small angles apart.
    let chord = 2.0 * libm::sinf(angle.to_radians() / 2.0) * 1.00001;
    let is_near = |a: Vec3, b: Vec3| {
        a == b || a.normalize_or_zero().distance_squared(b.normalize_or_zero()) <= chord * chord
    };
    let mut sides = memory::filled(places.len(), NONE)?;
    let mut is_mixed = memory::filled(places.len(), false)?;
    // For each side, the next at its place.
    let mut nexts = memory::filled(places.len(), NONE)?;
    let mut pace = Pace::at(job, 0.45);
    for (vertex, &place) in (0..).zip(places) {
        pace.tick(LOOKUP)?;
        let (mut side, mut searched) = (place, 1);
        while side != vertex && !is_near(normal(side), normal(vertex)) {
            let next = &mut nexts[side as usize];
            *next = if searched < MAX_SIDES { vertex.min(*next) } else { vertex };
            (side, searched) = (*next, searched + 1);
        }
        sides[vertex as usize] = side;
        if normal(side) != normal(vertex) {
            is_mixed[side as usize] = true;
        }
    }
    Ok((sides, is_mixed))
}

/// Where a vertex's twin has another skin, makes it the first that has both its twin and its skin.
fn part_seams(mesh: &OwnedMesh, twins: &mut Cow<[u32]>, job: &Job) -> Result<()> {
    let skins = Words::new(mesh, SKIN);
    let [.., signs] = mesh.get::<4>(Attribute::Tangent);
    if skins.is_empty() && signs.is_empty() {
        return Ok(());
    }
    let is_mirrored = |vertex: u32| signs.get(vertex as usize).is_some_and(|&sign| sign < 0.0);
    let mut others = Vec::new();
    let mut pace = Pace::new(job);
    for (vertex, &twin) in (0..).zip(twins.iter()) {
        pace.tick(LOOKUP)?;
        let is_alike = skins.are_same(vertex, twin) || skins.key(vertex) == skins.key(twin);
        if !is_alike || is_mirrored(vertex) != is_mirrored(twin) {
            memory::push(&mut others, vertex)?;
        }
    }
    let key = |vertex: u32| (twins[vertex as usize], skins.key(vertex), is_mirrored(vertex));
    let firsts = firsts(others.len(), job, |other| key(others[other]))?;
    let mut parted = memory::copied(twins)?;
    for (&vertex, first) in others.iter().zip(firsts) {
        parted[vertex as usize] = others[first as usize];
    }
    *twins = parted.into();
    Ok(())
}

/// For each side that `is_mixed`, the sum of its normals, and zero for the rest. Each counts by the
/// angles of its corners, which do not depend on how a face was cut into triangles.
fn mean_normals(
    mesh: &OwnedMesh,
    sides: &[u32],
    is_mixed: &[bool],
    job: &Job,
) -> Result<Vec<Vec3>> {
    let normal = |vertex: usize| mesh.vector(Attribute::Normal, vertex);
    let mut sums = memory::filled(sides.len(), Vec3::ZERO)?;
    let all = mesh.outline().submeshes.iter().flat_map(|part| triangles(mesh, part));
    let mut pace = Pace::at(job, 0.9);
    for &[a, b, c] in all {
        pace.tick(LOOKUP)?;
        for corners in [[a, b, c], [b, c, a], [c, a, b]] {
            let side = sides[corners[0] as usize] as usize;
            if is_mixed[side] {
                let [at, u, v] = corners.map(|v| mesh.vector(Attribute::Position, v as usize));
                let (u, v) = ((u - at).normalize_or_zero(), (v - at).normalize_or_zero());
                let angle = libm::atan2f(u.cross(v).length(), u.dot(v));
                sums[side] += normal(corners[0] as usize).normalize_or_zero() * angle;
            }
        }
    }
    Ok(sums)
}
