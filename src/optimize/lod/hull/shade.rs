//! Gives a simplified hull its normals and UVs.

use glam::{DVec3, IVec3, Vec2, Vec3};

use crate::edit::{places, triangles};
use crate::job::Job;
use crate::lists::Lists;
use crate::mesh::{Attributes, OwnedMesh, Plan};
use crate::optimize::faces::Face;
use crate::pace::{LOOKUP, Pace};
use crate::scene::Content;
use crate::{Attribute, Result, memory};

/// The cosine of the angle past which faces meet in a crease: 25 degrees.
const CREASE: f32 = 0.906;

/// How many of the faces at a point are looked at.
const MAX_FAN: usize = 64;

/// How many texels along each side of a print are looked at.
const TEXELS: u32 = 64;

/// `hull`, with a vertex for each corner. Faces count by their area, so a wall stays flat.
pub fn shaded(hull: &OwnedMesh, source: &Content, job: &Job) -> Result<OwnedMesh> {
    let (places, submeshes) = (places(hull, job)?, &hull.outline().submeshes);
    let position = |vertex: u32| hull.vector(Attribute::Position, vertex as usize);
    let (mut facets, mut corners) = (Vec::new(), Vec::new());
    memory::reserve(&mut facets, hull.indices.len() / 3)?;
    memory::reserve(&mut corners, hull.indices.len())?;
    for triangle in submeshes.iter().flat_map(|submesh| triangles(hull, submesh)) {
        let face = Face { corners: triangle.map(position), material: 0 };
        corners.extend(triangle.map(|vertex| (places[vertex as usize], facets.len() as u32)));
        facets.push((face.normal(), face.area()));
    }
    let fans = Lists::new(places.len(), &corners)?;

    let attributes = Attributes::of(&[Attribute::Position, Attribute::Normal, Attribute::Uv0]);
    let indices = memory::collect(0..hull.indices.len() as u32)?;
    let counts = memory::collect(submeshes.iter().map(|submesh| submesh.index_count))?;
    let mut mesh = hull.rearranged(attributes, &hull.indices, indices, &counts)?;
    let mut pace = Pace::at(job, 1.0);
    for submesh in submeshes {
        job.progress(1.0)?;
        let uv = plainest_uv(source, submesh.material);
        for vertex in (submesh.first_index as usize..).take(submesh.index_count as usize) {
            pace.tick(LOOKUP)?;
            let (place, facet) = corners[vertex];
            let own = facets[facet as usize].0;
            let fan = fans.of(place as usize).iter().take(MAX_FAN).map(|&it| facets[it as usize]);
            let smooth = fan.filter(|(normal, _)| normal.dot(own) > CREASE);
            let sum: DVec3 = smooth.map(|(normal, area)| normal.as_dvec3() * area).sum();
            let normal = sum.try_normalize().map_or(own.normalize_or(Vec3::Y), |it| it.as_vec3());
            mesh.set(Attribute::Normal, vertex, normal.to_array());
            mesh.set(Attribute::Uv0, vertex, uv.to_array());
        }
    }
    Ok(mesh)
}

/// Where a print is nearest to its mean colour. On a hull, it has that colour all over.
fn plainest_uv(source: &Content, material: u32) -> Vec2 {
    let Some(texture) = source.materials[material as usize].texture else { return Vec2::ZERO };
    let texture = &source.textures[texture as usize];
    let spread = |side: u32| (0..side).step_by(side.div_ceil(TEXELS) as usize);
    let texels = || spread(texture.height).flat_map(|y| spread(texture.width).map(move |x| (x, y)));
    let color = |(x, y): (u32, u32)| {
        let [r, g, b, _] = texture.pixels[y as usize * texture.width as usize + x as usize];
        IVec3::new(r.into(), g.into(), b.into())
    };
    let mean = texels().map(color).sum::<IVec3>() / texels().count() as i32;
    let (x, y) = texels().min_by_key(|&it| color(it).distance_squared(mean)).unwrap_or_default();
    let middle = Vec2::new(x as f32, (texture.height - 1 - y) as f32) + 0.5;
    middle / Vec2::new(texture.width as f32, texture.height as f32)
}
