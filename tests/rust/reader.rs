//! Reading a caller's mesh. The C tests cover odd layouts and the other refusals.

use meshkiln::surface::{self, SurfaceDesc};
use meshkiln::{Attribute, Buffers, ErrorKind, Format, Inputs, Mesh, Options, Space};

use crate::support::{Geometry, allocations_in, mesh_in};

const LAYOUT: [(Attribute, Format); 4] = [
    (Attribute::Uv0, Format::Float32x2),
    (Attribute::Position, Format::Float32x3),
    (Attribute::Tangent, Format::Float32x4),
    (Attribute::Normal, Format::Float32x3),
];

#[test]
fn reading_undoes_writing_in_every_space() {
    // Heights and UVs are sums of a few powers of two, so each conversion is exact.
    let desc = SurfaceDesc { formula: "x*z + x", cells_x: 4, cells_z: 8, ..Default::default() };
    for space in [Space::UNITY, Space::GLTF, Space::GODOT, Space::UNREAL] {
        let (mut made, mut copy) = (mesh_in(space), mesh_in(space));
        surface::build(&mut made, &desc).unwrap();
        let (mut vertices, mut indices) = ([[0.0f32; 12]; 45], [0; 192]);
        made.write(Buffers::new().vertices(&mut vertices, &LAYOUT).indices16(&mut indices))
            .unwrap();
        let read = |mesh: &mut Mesh, count| {
            mesh.read(Inputs::new().vertices(&vertices, &LAYOUT).indices16(&indices), 45, count)
        };
        (0..2).for_each(|_| read(&mut copy, 192).unwrap());
        let topology = copy.topology();
        assert_eq!(allocations_in(|| read(&mut copy, 192).unwrap()), 0);
        assert_eq!(copy.topology(), topology);
        assert_eq!(read(&mut copy, 195).unwrap_err().kind(), ErrorKind::BufferTooSmall);
        assert!(copy.has(Attribute::Tangent) && !copy.has(Attribute::Color));
        for mesh in [&mut made, &mut copy] {
            mesh.set_options(Options::default()).unwrap();
        }
        assert_eq!(Geometry::of(&copy), Geometry::of(&made));

        let topology = copy.topology();
        read(&mut copy, 96).unwrap();
        assert_ne!(copy.topology(), topology);
    }
}

#[test]
fn the_first_bad_vertex_is_named_and_unused_ones_are_outside_the_bounds() {
    let mut points: Vec<[f32; 3]> = (0..1000).map(|i| [i as f32, 0.0, -i as f32]).collect();
    let mut mesh = Mesh::new();
    let mut read = |points: &[[f32; 3]], indices: &[u32]| {
        let inputs = Inputs::new().vertices(points, &LAYOUT[1..2]).indices32(indices);
        mesh.read(inputs, points.len(), indices.len()).map(|()| mesh.bounds())
    };
    points[6][1] = 50.0;
    for (indices, least, most) in [([3, 4, 5], 3, 5), ([4, 5, 7], 4, 7), ([7, 5, 8], 5, 8)] {
        let bounds = read(&points, &indices).unwrap();
        assert_eq!(bounds.min.to_array(), [least as f32, 0.0, -most as f32]);
        assert_eq!(bounds.max.to_array(), [most as f32, 0.0, -least as f32]);
    }
    (points[701][0], points[700][2]) = (f32::NAN, 2e9);
    let message = read(&points, &[0, 1, 2]).unwrap_err().to_string();
    assert!(message.contains("vertex 700 is [700.0, 0.0, 2000000000.0]; it must be within"));
}
