//! A mesh written out into plain arrays, and what can be measured on those.

use std::collections::BTreeMap;

use meshkiln::glam::{Vec2, Vec3};
use meshkiln::{Attribute, Bounds, Buffers, Format, Mesh, Primitive, Scene};

#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<[f32; 4]>,
    pub colors: Vec<[u8; 4]>,
    pub uvs: Vec<Vec2>,
    pub triangles: Vec<[u32; 3]>,
}

/// One attribute of every vertex.
pub fn read<T: bytemuck::Pod>(mesh: &Mesh, attribute: Attribute, format: Format) -> Vec<T> {
    let mut values = vec![T::zeroed(); mesh.vertex_count()];
    mesh.write(Buffers::new().vertices(&mut values, &[(attribute, format)])).unwrap();
    values
}

impl Geometry {
    /// Writes `mesh` out, and checks what must hold for any mesh.
    #[track_caller]
    pub fn of(mesh: &Mesh) -> Self {
        let vectors =
            |attribute| read(mesh, attribute, Format::Float32x3).into_iter().map(Vec3::from_array);
        let uvs = read(mesh, Attribute::Uv0, Format::Float32x2).into_iter().map(Vec2::from_array);
        let mut geometry = Self {
            positions: vectors(Attribute::Position).collect(),
            normals: vectors(Attribute::Normal).collect(),
            tangents: read(mesh, Attribute::Tangent, Format::Float32x4),
            colors: read(mesh, Attribute::Color, Format::Unorm8x4),
            uvs: uvs.collect(),
            triangles: Vec::new(),
        };
        assert!(geometry.positions.iter().all(|position| position.is_finite()));
        assert!(geometry.uvs.iter().all(|uv| uv.is_finite()));
        assert!(geometry.normals.iter().all(|normal| normal.is_normalized()));
        assert!(geometry.tangents.iter().all(|tangent| Vec3::from_slice(tangent).is_normalized()));

        let mut indices = vec![0; mesh.index_count()];
        mesh.write(Buffers::new().indices32(&mut indices)).unwrap();
        for submesh in mesh.submeshes() {
            let indices = &indices[submesh.first_index as usize..][..submesh.index_count as usize];
            let vertices = submesh.first_vertex..submesh.first_vertex + submesh.vertex_count;
            assert!(indices.iter().all(|index| vertices.contains(index)));
            let around = Bounds::around(indices.iter().map(|&i| geometry.positions[i as usize]));
            assert_eq!(submesh.bounds, around, "a submesh's bounds are the least box around it");
            if submesh.primitive == Primitive::Triangles {
                geometry.triangles.extend(indices.as_chunks().0);
            }
        }
        geometry
    }

    #[track_caller]
    pub fn of_scene(scene: &Scene) -> Self {
        let mut mesh = super::mesh_in(scene.options().space);
        scene.flatten(&mut mesh).unwrap();
        Self::of(&mesh)
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|i| self.positions[i as usize]))
    }

    pub fn area(&self) -> f64 {
        self.corners().map(|[a, b, c]| f64::from((b - a).cross(c - a).length()) / 2.0).sum()
    }

    /// Above 0 for a closed mesh whose triangles face out along cross(b - a, c - a).
    pub fn volume(&self) -> f64 {
        let corners = self.corners().map(|corners| corners.map(Vec3::as_dvec3));
        corners.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
    }

    /// The edges that no triangle runs back along, with equal positions taken as one vertex.
    pub fn open_edges(&self) -> usize {
        let mut balance = BTreeMap::<_, i32>::new();
        for corners in self.corners() {
            let [a, b, c] = corners.map(|corner| (corner + 0.0).to_array().map(f32::to_bits));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *balance.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
            }
        }
        balance.values().filter(|&&sum| sum != 0).count()
    }

    /// Checks that each triangle faces as its normals do, and that its tangents and bitangents
    /// point the way in which U and V grow. In Unity's space.
    #[track_caller]
    pub fn assert_frames_follow_the_faces(&self) {
        for (triangle, [a, b, c]) in self.triangles.iter().zip(self.corners()) {
            let [ua, ub, uc] = triangle.map(|i| self.uvs[i as usize]);
            let turn = (ub - ua).perp_dot(uc - ua);
            let along_u = ((b - a) * (uc - ua).y - (c - a) * (ub - ua).y) * turn;
            let along_v = ((c - a) * (ub - ua).x - (b - a) * (uc - ua).x) * turn;
            for i in triangle.map(|i| i as usize) {
                let (normal, tangent) = (self.normals[i], Vec3::from_slice(&self.tangents[i]));
                assert!(normal.dot((b - a).cross(c - a)) > 0.0, "normal {i}");
                assert!(
                    normal.dot(tangent).abs() < 1e-4,
                    "tangent {i} is not square to its normal"
                );
                assert!(tangent.dot(along_u) > 0.0, "tangent {i}");
                assert!(
                    normal.cross(tangent).dot(along_v) * self.tangents[i][3] > 0.0,
                    "bitangent {i}"
                );
            }
        }
    }

    /// FNV-1a over every word.
    pub fn hash(&self) -> u64 {
        let vectors = self.positions.iter().chain(&self.normals).flat_map(Vec3::to_array);
        let floats = vectors
            .chain(self.tangents.iter().flatten().copied())
            .chain(self.uvs.iter().flat_map(Vec2::to_array));
        floats
            .map(f32::to_bits)
            .chain(self.colors.iter().copied().map(u32::from_le_bytes))
            .chain(self.triangles.iter().flatten().copied())
            .flat_map(u32::to_le_bytes)
            .fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            })
    }
}
