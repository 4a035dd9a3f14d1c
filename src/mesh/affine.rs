//! Affine maps, on points and on blocks of them, with the same rounding for both.

use glam::{DAffine3, Mat3, Vec3};

use super::{BLOCK, Bounds};

/// A linear map, and then a move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Affine {
    pub linear: Mat3,
    pub translation: Vec3,
}

impl Affine {
    pub const IDENTITY: Self = Self { linear: Mat3::IDENTITY, translation: Vec3::ZERO };

    /// Rounds `exact`. What is only the dust of a quarter turn becomes zero.
    pub fn rounded(exact: DAffine3) -> Self {
        let m = exact.matrix3;
        let [x, y, z] = [m.x_axis, m.y_axis, m.z_axis].map(|axis| {
            let dust = axis.abs().max_element() * 1e-12;
            axis.map(|entry| if entry.abs() < dust { 0.0 } else { entry }).as_vec3()
        });
        Self { linear: Mat3::from_cols(x, y, z), translation: exact.translation.as_vec3() }
    }

    /// The map for tangents.
    pub fn for_directions(&self) -> Self {
        Self::scaled_to_one(self.linear.as_dmat3())
    }

    /// The map for normals. The linear part has an inverse.
    pub fn for_normals(&self) -> Self {
        Self::scaled_to_one(self.linear.as_dmat3().inverse().transpose())
    }

    /// Directions are normalised later; this keeps their squares within range until then.
    fn scaled_to_one(linear: glam::DMat3) -> Self {
        let largest =
            linear.x_axis.abs().max(linear.y_axis.abs()).max(linear.z_axis.abs()).max_element();
        Self { linear: (linear / largest).as_mat3(), translation: Vec3::ZERO }
    }

    #[inline(always)]
    pub fn point(&self, point: Vec3) -> Vec3 {
        let m = &self.linear;
        m.x_axis * point.x + m.y_axis * point.y + m.z_axis * point.z + self.translation
    }

    /// Maps points, given as three components of equal length.
    #[inline(always)]
    pub fn points(&self, from: [&[f32]; 3], to: &mut [[f32; BLOCK]; 3]) {
        map_block(from, to, |point| self.point(point));
    }

    /// Maps directions, and gives them length 1. Zero stays zero.
    #[inline(always)]
    pub fn directions(&self, from: [&[f32]; 3], to: &mut [[f32; BLOCK]; 3]) {
        map_block(from, to, |direction| {
            let mapped = self.point(direction);
            mapped * (1.0 / mapped.length_squared().max(f32::MIN_POSITIVE).sqrt())
        });
    }

    /// A box that holds whatever `bounds` held. It is the least one if [`Self::keeps_axes`].
    pub fn bounds(&self, bounds: Bounds) -> Bounds {
        Bounds::around(bounds.corners().map(|corner| self.point(corner)))
    }

    /// No length grows by more than this factor. Unless the map shears, some length does by as much.
    pub fn stretch(&self) -> f32 {
        let linear = self.linear.as_dmat3();
        // Gershgorin's bound on the greatest eigenvalue.
        ((linear.transpose() * linear).abs() * glam::DVec3::ONE).max_element().sqrt() as f32
    }

    /// Whether each coordinate of the result depends on one coordinate alone.
    pub fn keeps_axes(&self) -> bool {
        (0..3).all(|row| self.linear.row(row).cmpne(Vec3::ZERO).bitmask().count_ones() <= 1)
    }
}

#[inline(always)]
fn map_block([x, y, z]: [&[f32]; 3], to: &mut [[f32; BLOCK]; 3], map: impl Fn(Vec3) -> Vec3) {
    let len = x.len().min(y.len()).min(z.len()).min(BLOCK);
    for i in 0..len {
        [to[0][i], to[1][i], to[2][i]] = map(Vec3::new(x[i], y[i], z[i])).to_array();
    }
}
