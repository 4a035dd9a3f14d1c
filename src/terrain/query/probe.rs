//! One ray's search for its nearest triangle.
//!
//! The triangle test is that of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection"
//! (2013): vertices are sheared so that the ray becomes an axis, and two triangles that share an
//! edge then see the ray on opposite sides of it, or both on it.

use glam::{DVec2, DVec3, Vec3};

use crate::Bounds;

/// Boxes grow by this share of the terrain's size, which is far more than any rounding here.
const MARGIN: f64 = 1e-12;

/// Takes the plan's metres to the very numbers that are written, so that a query at a written
/// vertex lands on it. The axes stay Unity's.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    units_per_meter: f32,
    margin: f64,
}

impl Scale {
    pub fn new(units_per_meter: f32, terrain: Bounds) -> Self {
        let reach = terrain.min.abs().max(terrain.max.abs()).max_element();
        Self { units_per_meter, margin: f64::from(reach * units_per_meter) * MARGIN }
    }

    pub fn length(self, metres: f32) -> f64 {
        f64::from(metres * self.units_per_meter)
    }

    fn point(self, metres: Vec3) -> DVec3 {
        (metres * self.units_per_meter).as_dvec3()
    }
}

/// A ray, and the nearest hit so far.
///
/// Places along it are told by *depth*: the coordinate on the axis along which it runs fastest,
/// signed to grow as it goes. A distance from the origin would lose its digits if that is far off.
pub(super) struct Probe {
    pub scale: Scale,
    /// The axis of depth, then the two others.
    axes: [usize; 3],
    sign: f64,
    /// On the two other axes, the ray is at `intercept + slope * depth`.
    intercept: DVec2,
    slope: DVec2,
    depth_per_unit: DVec2,
    start: f64,
    /// The depth of the nearest hit, or infinity.
    end: f64,
    /// The corners of the triangle that is hit there, and their weights.
    nearest: ([DVec3; 3], DVec3),
}

impl Probe {
    /// `None` if there is no such ray: a number is not finite, or the direction is zero.
    pub fn ray(origin: DVec3, direction: DVec3, scale: Scale) -> Option<Self> {
        if !(origin.is_finite() && direction.is_finite()) || direction == DVec3::ZERO {
            return None;
        }
        let axis = direction.abs().max_position();
        let axes = [axis, (axis + 1) % 3, (axis + 2) % 3];
        let sign = direction[axis].signum();
        let across = |vector: DVec3| DVec2::new(vector[axes[1]], vector[axes[2]]);
        let (start, slope) = (origin[axis] * sign, across(direction) / direction[axis].abs());
        Some(Self {
            scale,
            axes,
            sign,
            intercept: across(origin) - slope * start,
            slope,
            depth_per_unit: slope.recip(),
            start,
            end: f64::INFINITY,
            nearest: Default::default(),
        })
    }

    /// A ray that comes from infinitely far, through `point`.
    pub fn line(point: DVec3, direction: DVec3, scale: Scale) -> Option<Self> {
        Self::ray(point, direction, scale).map(|ray| Self { start: f64::NEG_INFINITY, ..ray })
    }

    /// Its X and Z, if it runs straight up or down.
    pub fn plumb(&self) -> Option<[f64; 2]> {
        let is_plumb = self.axes[0] == 1 && self.slope == DVec2::ZERO;
        is_plumb.then_some([self.intercept.y, self.intercept.x])
    }

    /// Whether it runs towards the negative end of `axis`.
    pub fn descends(&self, axis: usize) -> bool {
        [self.sign, self.slope.x, self.slope.y][(axis + 3 - self.axes[0]) % 3] < 0.0
    }

    /// Whether something in `bounds` could be hit, and be the nearest.
    pub fn reaches(&self, bounds: Bounds) -> bool {
        let min = self.scale.point(bounds.min) - self.scale.margin;
        let max = self.scale.point(bounds.max) + self.scale.margin;
        let (mut enter, mut leave) = (self.start, self.end);
        let mut clip =
            |[a, b]: [f64; 2]| (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        clip([min, max].map(|corner| corner[self.axes[0]] * self.sign));
        for side in 0..2 {
            let [low, high] =
                [min, max].map(|corner| corner[self.axes[side + 1]] - self.intercept[side]);
            if self.slope[side] != 0.0 {
                clip([low, high].map(|offset| offset * self.depth_per_unit[side]));
            } else if low > 0.0 || high < 0.0 {
                return false;
            }
        }
        enter <= leave
    }

    /// Keeps the triangle if the ray meets either side of it, nearer than any before.
    pub fn test(&mut self, corners: [Vec3; 3]) {
        let corners = corners.map(|corner| self.scale.point(corner));
        let depths = corners.map(|corner| corner[self.axes[0]] * self.sign);
        let [a, b, c] = std::array::from_fn(|i| {
            let across = DVec2::new(corners[i][self.axes[1]], corners[i][self.axes[2]]);
            across - self.intercept - self.slope * depths[i]
        });
        let areas = DVec3::new(area(b, c), area(c, a), area(a, b));
        let whole = areas.element_sum();
        if (areas.min_element() < 0.0 && areas.max_element() > 0.0) || whole == 0.0 {
            return;
        }
        let weights = areas / whole;
        let depth = blend(depths, weights);
        if self.start <= depth && depth < self.end {
            (self.end, self.nearest) = (depth, (corners, weights));
        }
    }

    /// The nearest hit's point, and its triangle's upward normal, of any length.
    pub fn hit(&self) -> Option<(DVec3, DVec3)> {
        let ([a, b, c], weights) = self.nearest;
        self.end.is_finite().then(|| {
            let point = std::array::from_fn(|i| blend([a[i], b[i], c[i]], weights));
            let normal = (b - a).cross(c - a);
            (point.into(), normal * normal.y.signum())
        })
    }
}

/// Exact at a corner, and where the three values are equal.
fn blend(values: [f64; 3], weights: DVec3) -> f64 {
    let heaviest = values[weights.max_position()];
    heaviest + (DVec3::from(values) - heaviest).dot(weights)
}

/// Twice the area between the ray and the edge from `a` to `b`. Its sign is exact.
fn area(a: DVec2, b: DVec2) -> f64 {
    let (left, right) = (a.x * b.y, a.y * b.x);
    let area = left - right;
    if area.abs() >= left.abs() * 1e-6 {
        return area;
    }
    // The products all but cancel, as for a ray in the triangle's plane, so add what their
    // rounding lost (Kahan). `libm::fma` is exact, and so the same on every processor.
    libm::fma(a.x, b.y, -right) - libm::fma(a.y, b.x, -right)
}
