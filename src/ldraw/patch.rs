//! Shaded geometry of one colour, in its part's frame, and its way into a mesh.

use glam::{DAffine3, DMat3, Vec2, Vec3};

use super::file::{Face, Line};
use super::flatten::Flat;
use super::limits;
use super::palette::{Coat, Ink, Palette};
use super::smooth::{Smoothed, Vertex, smooth};
use crate::check::MAX_LENGTH;
use crate::mesh::{Affine, OwnedMesh};
use crate::{Attribute, Bounds, Primitive, Result, memory};

#[derive(Default)]
pub struct Patch {
    pub primitive: Primitive,
    vertices: Vec<Vertex>,
    /// Empty unless it has a decal.
    uvs: Vec<Vec2>,
    indices: Vec<u32>,
    pub bounds: Bounds,
}

/// The patches of a mesh's own faces.
pub struct Shaded {
    pub patches: Vec<(Coat, Patch)>,
    pub is_sealed: bool,
}

impl Shaded {
    /// Smooths all the faces together, and then parts them by coat.
    pub fn of(flat: &mut Flat, palette: &Palette) -> Result<Self> {
        let Flat { faces, lines, decals, .. } = flat;
        let decal = |face: &Face| decals.get((face.texmap as usize).wrapping_sub(1));
        let coat =
            |face: &Face| Coat { ink: Ink(face.color), image: decal(face).map(|decal| decal.0) };
        if !faces.iter().all(|face| face.corners.iter().all(|corner| is_in_range(*corner))) {
            return Err(limits::too_far());
        }
        memory::sort_by_key(faces, coat)?;
        let Smoothed { corners, vertices, is_sealed } = smooth(faces, lines)?;

        // For each vertex, the last patch that used it, and its index there.
        let mut copies = memory::filled(vertices.len(), (u32::MAX, 0))?;
        let mut corners = corners.as_chunks::<4>().0.iter();
        let mut patches = Vec::new();
        for (number, alike) in (0..).zip(faces.chunk_by(|a, b| coat(a) == coat(b))) {
            let mut patch = Patch::default();
            memory::reserve(&mut patch.vertices, alike.len() * 4)?;
            memory::reserve(&mut patch.indices, alike.len() * 6)?;
            for (face, corners) in alike.iter().zip(&mut corners) {
                let mut indices = [0; 4];
                for (index, &shared) in
                    indices.iter_mut().zip(&corners[..3 + usize::from(face.is_quad)])
                {
                    let (vertex, copy) = (vertices[shared as usize], &mut copies[shared as usize]);
                    let uv = decal(face).map(|(image, projection)| {
                        let middle = face.corners.iter().sum::<Vec3>().as_dvec3() / 4.0;
                        palette
                            .image(*image)
                            .within_border(projection.uv(vertex.position.as_dvec3(), middle))
                    });
                    if copy.0 != number
                        || uv.is_some_and(|uv| !uv.abs_diff_eq(patch.uvs[copy.1 as usize], 1e-5))
                    {
                        *copy = (number, patch.vertices.len() as u32);
                        patch.vertices.push(vertex);
                        uv.map(|uv| memory::push(&mut patch.uvs, uv)).transpose()?;
                    }
                    *index = copy.1;
                }
                let [a, b, c, d] = indices;
                patch
                    .indices
                    .extend_from_slice(&[a, b, c, a, c, d][..3 * face.triangles() as usize]);
            }
            memory::push(&mut patches, (coat(&alike[0]), patch.with_bounds()))?;
        }
        Ok(Self { patches, is_sealed })
    }
}

fn is_in_range(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(MAX_LENGTH)).all()
}

impl Patch {
    /// A patch for each colour of the edge lines among `lines`.
    pub fn of_edges(lines: &mut Vec<Line>) -> Result<Vec<(Coat, Self)>> {
        lines.retain(|line| line.is_hard);
        if !lines.iter().all(|line| line.ends.into_iter().all(is_in_range)) {
            return Err(limits::too_far());
        }
        memory::sort_by_key(lines, |line| line.color)?;
        let mut patches = Vec::new();
        for alike in lines.chunk_by(|a, b| a.color == b.color) {
            let mut patch = Self { primitive: Primitive::Lines, ..Self::default() };
            memory::reserve(&mut patch.vertices, alike.len() * 2)?;
            memory::reserve(&mut patch.indices, alike.len() * 2)?;
            let ends = alike.iter().flat_map(|line| line.ends);
            patch.vertices.extend(ends.map(|position| Vertex { position, normal: Vec3::NEG_Y }));
            patch.indices.extend(0..alike.len() as u32 * 2);
            memory::push(&mut patches, (Coat::bare(Ink(alike[0].color)), patch.with_bounds()))?;
        }
        Ok(patches)
    }

    fn with_bounds(self) -> Self {
        Self { bounds: Bounds::around(self.vertices.iter().map(|vertex| vertex.position)), ..self }
    }

    /// (vertices, indices)
    pub fn counts(&self) -> (usize, usize) {
        (self.vertices.len(), self.indices.len())
    }

    /// Appends the patch to `mesh`, moved by `placement`, with its corners reversed or not.
    pub fn add_to(&self, mesh: &mut OwnedMesh, placement: DAffine3, reverse: bool) -> Result<()> {
        let map = Affine::rounded(placement);
        if !self.bounds.corners().into_iter().all(|corner| is_in_range(map.point(corner))) {
            return Err(limits::too_far());
        }
        // Cofactors carry cross products, even where the placement is flat.
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = placement.matrix3;
        let cofactors = DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let largest = cofactors.abs().to_cols_array().into_iter().fold(f64::MIN_POSITIVE, f64::max);
        let for_normals = (cofactors / if reverse { -largest } else { largest }).as_mat3();

        let added = mesh.add_vertices(self.vertices.len())?;
        let [px, py, pz] = mesh.get_mut(Attribute::Position, added.clone());
        for (((vertex, x), y), z) in self.vertices.iter().zip(px).zip(py).zip(pz) {
            [*x, *y, *z] = map.point(vertex.position).to_array();
        }
        let [nx, ny, nz] = mesh.get_mut(Attribute::Normal, added.clone());
        for (((vertex, x), y), z) in self.vertices.iter().zip(nx).zip(ny).zip(nz) {
            let normal = for_normals * vertex.normal;
            let squared = normal.length_squared();
            // Adding zero clears the sign of a negated 0.
            [*x, *y, *z] =
                if squared > 1e-24 { normal * (1.0 / squared.sqrt()) + 0.0 } else { Vec3::Y }
                    .to_array();
        }
        for (vertex, uv) in added.clone().zip(&self.uvs) {
            mesh.set(Attribute::Uv0, vertex, uv.to_array());
        }

        let start = mesh.indices.len();
        memory::reserve(&mut mesh.indices, self.indices.len())?;
        mesh.indices.extend(self.indices.iter().map(|index| index + added.start as u32));
        if reverse && self.primitive == Primitive::Triangles {
            mesh.indices[start..]
                .as_chunks_mut::<3>()
                .0
                .iter_mut()
                .for_each(|triangle| triangle.swap(1, 2));
        }
        Ok(())
    }
}
