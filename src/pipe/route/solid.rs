//! Every obstacle as one shape, a box with rounded edges, and the distances to it.

use glam::Vec3;

/// The points within `radius` of a box. A sphere's box is a point, and a capsule's a segment.
#[derive(Clone, Copy)]
pub(super) struct Solid {
    pub center: Vec3,
    /// Of length 1, at right angles.
    pub axes: [Vec3; 3],
    pub half: Vec3,
    pub radius: f32,
}

impl Solid {
    /// From a box's three half extents, of which any may be zero.
    pub fn new(center: Vec3, extents: [Vec3; 3], radius: f32) -> Self {
        let longest = Vec3::from(extents.map(Vec3::length_squared)).max_position();
        let first = extents[longest].normalize_or(Vec3::X);
        let [a, b] = [1, 2].map(|next| first.cross(extents[(longest + next) % 3]));
        let normal = if a.length_squared() > b.length_squared() { a } else { b };
        let second = normal.try_normalize().unwrap_or_else(|| level_side(first));
        Self::around(center, [first, second, first.cross(second)], extents, radius)
    }

    /// The smallest rectangle round a box's shadow on y = 0. Its third axis points up.
    pub fn shadow(center: Vec3, extents: [Vec3; 3], radius: f32) -> Self {
        let extents = extents.map(|extent| extent.with_y(0.0));
        let rectangles = extents.into_iter().filter_map(Vec3::try_normalize).map(|along| {
            let axes = [along, along.cross(Vec3::Y), Vec3::Y];
            Self::around(center.with_y(0.0), axes, extents, radius)
        });
        rectangles
            .min_by(|a, b| (a.half.x * a.half.y).total_cmp(&(b.half.x * b.half.y)))
            .unwrap_or(Self::around(center.with_y(0.0), Vec3::AXES, extents, radius))
    }

    fn around(center: Vec3, axes: [Vec3; 3], extents: [Vec3; 3], radius: f32) -> Self {
        let half = axes.map(|axis| extents.iter().map(|extent| extent.dot(axis).abs()).sum());
        Self { center, axes, half: half.into(), radius }
    }

    pub fn is_sphere(&self) -> bool {
        self.half == Vec3::ZERO
    }

    pub fn local(&self, point: Vec3) -> Vec3 {
        self.local_direction(point - self.center)
    }

    pub fn local_direction(&self, direction: Vec3) -> Vec3 {
        Vec3::new(
            self.axes[0].dot(direction),
            self.axes[1].dot(direction),
            self.axes[2].dot(direction),
        )
    }

    pub fn world_direction(&self, local: Vec3) -> Vec3 {
        self.axes[0] * local.x + self.axes[1] * local.y + self.axes[2] * local.z
    }

    /// From the nearest point of the box to `local`.
    pub fn excess(&self, local: Vec3) -> Vec3 {
        local - local.max(-self.half).min(self.half)
    }

    /// The point of the box, without the radius, that is nearest to `point`.
    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        point - self.world_direction(self.excess(self.local(point)))
    }

    /// How far `point` is inside, or below 0 how far outside.
    pub fn depth(&self, point: Vec3) -> f32 {
        let local = self.local(point);
        let in_box = (self.half - local.abs()).min_element().max(0.0);
        self.radius + in_box - self.excess(local).length()
    }

    /// The distance to the segment from `a` to `b`: 0 or less where they meet.
    pub fn distance(&self, a: Vec3, b: Vec3) -> f32 {
        self.nearest(self.local(a), self.local_direction(b - a)).1.sqrt() - self.radius
    }

    /// The share of the local segment at which it is nearest to the box, and the squared distance.
    /// The square's slope rises in straight pieces, which end at the planes of the faces.
    pub fn nearest(&self, from: Vec3, along: Vec3) -> (f32, f32) {
        let with_slope = |share: f32| (share, self.excess(from + along * share).dot(along));
        let (mut low, mut high) = (with_slope(0.0), with_slope(1.0));
        let share = if low.1 >= 0.0 {
            0.0
        } else if high.1 <= 0.0 {
            1.0
        } else {
            let planes = [-self.half, self.half].map(|face| ((face - from) / along).to_array());
            for &share in planes.as_flattened() {
                if low.0 < share && share < high.0 {
                    let here = with_slope(share);
                    *(if here.1 < 0.0 { &mut low } else { &mut high }) = here;
                }
            }
            low.0 + (high.0 - low.0) * (low.1 / (low.1 - high.1))
        };
        (share, self.excess(from + along * share).length_squared())
    }

    /// The multiples of `along` between which a local line is in the box grown by `margin`.
    pub fn span(&self, from: Vec3, along: Vec3, margin: f32) -> (f32, f32) {
        // A line parallel to a face gets huge multiples, and never 0 / 0.
        let tiny = Vec3::splat(1e-20);
        let along = Vec3::select(along.abs().cmplt(tiny), tiny, along);
        let grown = self.half + margin;
        let (a, b) = ((-grown - from) / along, (grown - from) / along);
        (a.min(b).max_element(), a.max(b).min_element())
    }
}

/// A level direction at right angles to `direction`.
pub(super) fn level_side(direction: Vec3) -> Vec3 {
    direction.cross(Vec3::Y).normalize_or(Vec3::X)
}
