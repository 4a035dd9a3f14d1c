//! A curve of straight runs and circular arcs, each of which goes on the way the last one ended.

use glam::{DVec3, Vec3};

use crate::{Result, memory};

/// A place and a way of travel, which has length 1.
#[derive(Clone, Copy, Default)]
pub(super) struct Pose {
    pub at: DVec3,
    pub way: DVec3,
}

impl Pose {
    pub fn new(at: Vec3, way: Vec3) -> Self {
        Self { at: at.as_dvec3(), way: way.as_dvec3().normalize() }
    }

    pub fn ahead(self, distance: f64) -> Self {
        Self { at: self.at + self.way * distance, ..self }
    }

    pub fn reversed(self) -> Self {
        Self { way: -self.way, ..self }
    }

    /// The part of `vector` that is square to the way.
    pub fn across(self, vector: DVec3) -> DVec3 {
        vector - self.way * vector.dot(self.way)
    }

    /// The direction, square to the way, in which `vector` leans. If it does not, a level one.
    pub fn side(self, vector: DVec3) -> DVec3 {
        let across = self.across(vector);
        if across.length_squared() > 1e-14 * vector.length_squared() {
            return across.normalize();
        }
        DVec3::Y.cross(self.way).try_normalize().unwrap_or(DVec3::X)
    }
}

/// The angle between two directions.
pub(super) fn angle(from: DVec3, to: DVec3) -> f64 {
    libm::atan2(from.cross(to).length(), from.dot(to))
}

/// What is known of a ring besides its place.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    /// Whether it is on a waypoint, whose height is then its least.
    pub is_waypoint: bool,
    /// Whether the part of a hose that is draped begins or ends here.
    pub is_pin: bool,
    /// Whether an elbow begins or ends here.
    pub is_joint: bool,
    /// The height of that waypoint.
    pub least: f32,
    /// Where it is among the soundings: 2.5 is halfway between the third and the fourth.
    pub track: f32,
    /// The corner whose elbow, or else the run after it, begins here or goes on.
    pub corner: u32,
    pub is_in_elbow: bool,
}

impl Mark {
    pub const PLAIN: Self = Self {
        is_waypoint: false,
        is_pin: false,
        is_joint: false,
        least: f32::NEG_INFINITY,
        track: 0.0,
        corner: 0,
        is_in_elbow: false,
    };

    /// Whether there has to be a ring here.
    pub fn is_knot(&self) -> bool {
        self.is_waypoint || self.is_pin || self.is_joint
    }
}

/// An arc, or with no angle a straight run.
#[derive(Clone, Copy, Default)]
pub(super) struct Piece {
    pub from: Pose,
    /// From its start towards the centre of its circle.
    pub inward: DVec3,
    pub length: f64,
    pub angle: f64,
}

impl Piece {
    pub fn run(from: Pose, length: f64) -> Self {
        Self { from, length, ..Default::default() }
    }

    pub fn arc(from: Pose, inward: DVec3, radius: f64, angle: f64) -> Self {
        Self { from, inward, length: radius * angle, angle }
    }

    /// The least arc that turns `from` to `way`.
    pub fn turn(from: Pose, way: DVec3, radius: f64) -> Self {
        Self::arc(from, from.side(way), radius, angle(from.way, way))
    }

    /// A run's is infinite.
    pub fn radius(&self) -> f64 {
        if self.angle > 0.0 { self.length / self.angle } else { f64::INFINITY }
    }

    /// The pose at `share` of the way along.
    pub fn pose(&self, share: f64) -> Pose {
        if self.angle < 1e-7 || share == 0.0 {
            return self.from.ahead(self.length * share);
        }
        let (sin, cos) = libm::sincos(self.angle * share);
        let Pose { at, way } = self.from;
        Pose {
            at: at + (way * sin + self.inward * (1.0 - cos)) * self.radius(),
            way: way * cos + self.inward * sin,
        }
    }

    pub fn end(&self) -> Pose {
        self.pose(1.0)
    }
}

/// The curve between the two leads.
pub(super) struct Pieces {
    /// Each with the mark of its start.
    pub list: Vec<(Piece, Mark)>,
    /// The mark that the next piece gets, or else the end.
    pub next: Mark,
    /// The first corner that had no room for any arc.
    pub pinch: Option<Vec3>,
    /// A shorter piece is left out.
    grain: f64,
}

impl Default for Pieces {
    fn default() -> Self {
        Self { list: Vec::new(), next: Mark::PLAIN, pinch: None, grain: 0.0 }
    }
}

impl Pieces {
    pub fn reset(&mut self, reach: f32) {
        self.list.clear();
        (self.next, self.pinch, self.grain) = (Mark::PLAIN, None, f64::from(reach) * 2e-3);
    }

    /// Gives whether it was long enough to keep.
    pub fn push(&mut self, piece: Piece) -> Result<bool> {
        // Rings that single precision can barely tell apart would look like a fold.
        if piece.length > self.grain + piece.from.at.abs().max_element() * 5e-7 {
            memory::push(&mut self.list, (piece, self.next))?;
            self.next = Mark::PLAIN;
            return Ok(true);
        }
        if piece.angle > 0.1 {
            self.pinch.get_or_insert(piece.from.at.as_vec3());
        }
        Ok(false)
    }

    pub fn extend(&mut self, pieces: &[Piece]) -> Result<()> {
        pieces.iter().try_for_each(|&piece| self.push(piece).map(drop))
    }

    /// Leaves out what is nearly straight and shorter than `least`. Rings that close would cross
    /// once the ground has tilted them.
    pub fn drop_stubs(&mut self, least: f64) {
        self.list
            .retain(|(piece, mark)| piece.length >= least || piece.angle > 0.1 || mark.is_waypoint);
    }

    /// Notes that the curve has reached a waypoint.
    pub fn reach_waypoint(&mut self, height: f32) {
        (self.next.is_waypoint, self.next.least) = (true, self.next.least.max(height));
    }
}

/// The (length, angle) of some pieces together.
pub(super) fn totals<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> (f64, f64) {
    pieces.into_iter().fold((0.0, 0.0), |sum, piece| (sum.0 + piece.length, sum.1 + piece.angle))
}
