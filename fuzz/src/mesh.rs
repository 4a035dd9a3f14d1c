//! A mesh handle, and what must hold of any mesh.

use meshkiln::ffi::*;

use crate::call::{text, zeroed};
use crate::dice::{Dice, hash};
use crate::options::Options;

/// Each attribute, with its format and its words.
pub const ATTRIBUTES: [(u32, u32, usize); 7] = [
    (MK_POSITION, MK_FLOAT32X3, 3),
    (MK_NORMAL, MK_FLOAT32X3, 3),
    (MK_TANGENT, MK_FLOAT32X4, 4),
    (MK_COLOR, MK_UNORM8X4, 1),
    (MK_UV0, MK_FLOAT32X2, 2),
    (MK_UV1, MK_FLOAT32X2, 2),
    (MK_UV2, MK_FLOAT32X2, 2),
];

pub struct Mesh {
    pub handle: *mut mk_mesh,
    pub options: Options,
}

/// All that a mesh writes.
#[derive(Default, Hash)]
pub struct Written {
    /// In the order of [`ATTRIBUTES`].
    vertices: [Vec<u32>; 7],
    indices: Vec<u32>,
}

impl Drop for Mesh {
    fn drop(&mut self) {
        raw!(mk_mesh_destroy(self.handle));
    }
}

pub fn stream<T>(attribute: u32, format: u32, items: &mut [T], stride: usize) -> mk_stream {
    mk_stream {
        attribute,
        format,
        data: items.as_mut_ptr().cast(),
        size: size_of_val(items),
        stride,
    }
}

impl Mesh {
    pub fn new(options: Options) -> Self {
        let mut mesh = Self { handle: mk_mesh_create(), options };
        if !mesh.set_options(options) {
            mesh.set_options(Options::default());
        }
        mesh
    }

    pub fn set_options(&mut self, options: Options) -> bool {
        let is_set = call!(mk_mesh_set_options(self.handle, &options.for_c()));
        if is_set {
            self.options = options;
        }
        is_set
    }

    pub fn info(&self) -> mk_mesh_info {
        info!(mk_mesh_get_info(self.handle))
    }

    pub fn submeshes(&self) -> impl Iterator<Item = mk_submesh> {
        (0..self.info().submesh_count).map(|index| get!(mk_mesh_get_submesh(self.handle, index)))
    }

    fn write(&self) -> Written {
        let info = self.info();
        let mut written = Written {
            vertices: ATTRIBUTES.map(|(.., words)| vec![!0; words * info.vertex_count as usize]),
            indices: vec![!0; info.index_count as usize],
        };
        let mut streams = vec![stream(MK_INDEX, MK_UINT32, &mut written.indices, 0)];
        for ((attribute, format, _), words) in ATTRIBUTES.into_iter().zip(&mut written.vertices) {
            streams.push(stream(attribute, format, words, 0));
        }
        must!(mk_mesh_write(self.handle, streams.as_ptr(), streams.len()));
        written
    }

    /// Checks the mesh, and gives a hash of it.
    pub fn check(&self) -> u64 {
        let (info, written) = (self.info(), self.write());
        trace!("  {} vertices, {} indices", info.vertex_count, info.index_count);
        for ((attribute, ..), words) in ATTRIBUTES.into_iter().zip(&written.vertices) {
            let most = words.iter().fold(0, |most, word| most.max(word << 1));
            let is_finite = f32::from_bits(most >> 1).is_finite();
            assert!(is_finite || attribute == MK_COLOR, "attribute {attribute} is not finite");
        }
        let positions: &[[f32; 3]] = bytemuck::cast_slice(&written.vertices[0]);
        let (whole, mut next) = (corners(info.bounds), 0);
        for submesh in self.submeshes() {
            let mk_submesh { first_vertex, vertex_count, first_index, index_count, .. } = submesh;
            let per_item = if submesh.primitive == MK_LINES { 2 } else { 3 };
            assert!(first_index == next && index_count > 0 && index_count % per_item == 0);
            assert!(first_vertex + vertex_count <= info.vertex_count);
            next += index_count;
            let [mut min, mut max] = [[f32::INFINITY; 3], [f32::NEG_INFINITY; 3]];
            for &index in &written.indices[first_index as usize..next as usize] {
                assert!(
                    index.wrapping_sub(first_vertex) < vertex_count,
                    "an index is out of range"
                );
                for (axis, value) in positions[index as usize].into_iter().enumerate() {
                    (min[axis], max[axis]) = (min[axis].min(value), max[axis].max(value));
                }
            }
            assert_within([min, max], corners(submesh.bounds));
            assert_within([min, max], whole);
        }
        assert_eq!(next, info.index_count, "indices belong to no submesh");
        for index in 0..info.warning_count {
            let mut warning = zeroed();
            must!(mk_mesh_get_warning(self.handle, index, &mut warning));
            assert!(!text(warning).is_empty());
        }
        hash((written, info.submesh_count, info.attributes, info.warning_count))
    }

    /// Any interleaving holds what the separate streams do, and its gaps are left alone.
    pub fn check_layout(&self, dice: &mut Dice) {
        let (count, apart) = (self.info().vertex_count as usize, self.write());
        let (start, mut stride, mut fields) = (dice.below(4), 0, Vec::new());
        for (index, (.., words)) in ATTRIBUTES.into_iter().enumerate() {
            if !dice.chance(3) {
                fields.push((index, start + stride));
                stride += 4 * words + if dice.chance(8) { dice.below(9) } else { 0 };
            }
        }
        let mut expected = vec![0xA5u8; start + stride * count.max(1)];
        let mut buffer = expected.clone();
        let mut short = vec![0u16; apart.indices.len()];
        let mut streams = vec![stream(MK_INDEX, MK_UINT16, &mut short, 0)];
        for (index, offset) in fields {
            let (attribute, format, words) = ATTRIBUTES[index];
            streams.push(stream(attribute, format, &mut buffer[offset..], stride));
            for (vertex, item) in apart.vertices[index].chunks(words).enumerate() {
                expected[offset + vertex * stride..][..4 * words]
                    .copy_from_slice(bytemuck::cast_slice(item));
            }
        }
        if count <= u16::MAX.into() {
            must!(mk_mesh_write(self.handle, streams.as_ptr(), streams.len()));
            assert!(buffer == expected, "a layout changes the vertices");
            assert!(short.into_iter().map(u32::from).eq(apart.indices), "16-bit indices differ");
        }
    }
}

/// The least and the greatest corner of sound bounds.
pub fn corners(bounds: mk_bounds) -> [[f32; 3]; 2] {
    let [min, max] = [bounds.min, bounds.max].map(|corner| [corner.x, corner.y, corner.z]);
    let is_sound = |axis: usize| min[axis] <= max[axis] && (max[axis] - min[axis]).is_finite();
    assert!((0..3).all(is_sound), "the bounds are not sound: {bounds:?}");
    [min, max]
}

fn assert_within(inner: [[f32; 3]; 2], outer: [[f32; 3]; 2]) {
    let slack = outer.as_flattened().iter().fold(1e-30, |most, value| value.abs().max(most)) * 1e-4;
    let holds = |i: usize| inner[0][i] >= outer[0][i] - slack && inner[1][i] <= outer[1][i] + slack;
    assert!((0..3).all(holds), "vertices lie outside their bounds: {inner:?} in {outer:?}");
}
