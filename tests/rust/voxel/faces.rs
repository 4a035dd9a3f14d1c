//! Unit faces: those that a naive mesher finds, and those that a mesh covers.

use meshkiln::glam::IVec3;

use crate::support::Geometry;

/// A cell, the direction in which its face looks, and its colour.
pub type Face = ([i32; 3], [i32; 3], [u8; 4]);

/// The faces of `cells` whose neighbour has no colour, sorted.
pub fn naive(
    cells: impl IntoIterator<Item = IVec3>,
    color_at: impl Fn(IVec3) -> Option<[u8; 4]>,
) -> Vec<Face> {
    let mut faces = Vec::new();
    for cell in cells {
        let Some(color) = color_at(cell) else { continue };
        for normal in IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            if color_at(cell + normal).is_none() {
                faces.push((cell.to_array(), normal.to_array(), color));
            }
        }
    }
    faces.sort_unstable();
    faces
}

/// The faces that the quads of a mesh cover, sorted. Its cell (0, 0, 0) starts at `corner` on each axis.
pub fn covered(geometry: &Geometry, corner: f32) -> Vec<Face> {
    let mut faces = Vec::new();
    for first in (0..geometry.positions.len()).step_by(4) {
        let corners = geometry.positions[first..first + 4].iter().map(|&position| {
            let exact = position - corner;
            assert!(exact.abs_diff_eq(exact.round(), 1e-3), "{position} is off the grid");
            exact.round().as_ivec3()
        });
        let normal = geometry.normals[first].round().as_ivec3();
        let low = corners.clone().reduce(IVec3::min).unwrap() - normal.max(IVec3::ZERO);
        let high = corners.reduce(IVec3::max).unwrap() - normal.min(IVec3::ZERO);
        let color = geometry.colors[first];
        faces.extend(
            cells(high - low).map(|step| ((low + step).to_array(), normal.to_array(), color)),
        );
    }
    assert!((geometry.area() - faces.len() as f64).abs() < 0.01, "the triangles fill their quads");
    faces.sort_unstable();
    faces
}

/// Every cell of a box, in the order of an array.
pub fn cells(size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.element_product())
        .map(move |i| IVec3::new(i % size.x, i / size.x / size.z, i / size.x % size.z))
}

/// Boxes of values below `values`, so that there is something to merge, and then some stray cells.
pub fn random_cells(seed: u64, size: IVec3, values: u8) -> Vec<u8> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut array = vec![0; size.element_product() as usize];
    for _ in 0..24 {
        let [a, b] = [(); 2].map(|()| size.map(|side| random.i32(-2..side + 2)));
        let value = random.u8(0..values);
        let low = a.min(b).max(IVec3::ZERO);
        let sides = ((a.max(b) + 1).min(size) - low).max(IVec3::ZERO);
        for at in cells(sides).map(|step| low + step) {
            array[((at.y * size.z + at.z) * size.x + at.x) as usize] = value;
        }
    }
    let stray = [0.0, 0.02, 0.6][seed as usize % 3];
    for cell in &mut array {
        if random.f32() < stray {
            *cell = random.u8(0..values);
        }
    }
    array
}
