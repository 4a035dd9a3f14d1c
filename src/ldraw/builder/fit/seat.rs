//! Where a stud stands or could stand, and the tests of a part's faces that tell which.
//! Lengths are in LDraw units.

use glam::Vec3;

use super::surface::{Feeler, Side, Touch};

pub const RADIUS: f32 = 6.0;
pub const HEIGHT: f32 = 4.0;

/// From one stud to the next.
pub const PITCH: f32 = 20.0;

/// A wall this far from a stud's axis touches it. Circles are polygons, of as few as eight sides.
const TOUCHING: std::ops::Range<f32> = 5.4..6.4;

/// Within this radius there may be a pin, which only a hollow stud has room for.
const CORE: f32 = 4.4;

/// Of the 32 directions round a stud, this many in a row must touch nothing for it to be loose.
/// A wall and a tube leave at most 19 free, and the two walls of a corner 21.
const LOOSE: u32 = 20;

/// The spokes of a quarter turn. Each is turned a hair further, to miss the seams of polygons.
const QUARTER: [[f32; 2]; 4] =
    [[0.999_995, 0.003], [0.922_727, 0.385_453], [0.704_982, 0.709_225], [0.379_910, 0.925_023]];

/// The foot of a stud, or the mouth of a socket.
#[derive(Clone, Copy)]
pub struct Seat {
    pub center: Vec3,
    /// The way that the stud points. It has length 1.
    pub axis: Vec3,
}

/// A stud or a socket of a part.
#[derive(Clone, Copy)]
pub struct Connector {
    pub seat: Seat,
    /// A stud is hollow; a socket has a pin.
    pub is_cored: bool,
}

impl Seat {
    /// Without the dust of the four decimals that primitives have.
    pub fn tidy(center: Vec3, axis: Vec3) -> Self {
        let round = |value: f32, steps: f32, dust: f32| {
            let near = (value * steps).round() / steps + 0.0;
            if (near - value).abs() < dust { near } else { value }
        };
        let axis = axis.map(|value| round(value, 1.0, 0.003)).normalize_or(Vec3::Y);
        Self { center: center.map(|value| round(value, 2.0, 0.03)), axis }
    }

    /// The same for seats that are the same but for rounding.
    pub fn key(self) -> [[i32; 3]; 2] {
        [self.center * 4.0, self.axis * 16.0].map(|scaled| scaled.round().as_ivec3().to_array())
    }

    /// The directions of the rows and columns of studs: as near to the part's axes as can be.
    pub fn grid(self) -> [Vec3; 2] {
        let along = Vec3::AXES[self.axis.abs().min_position()];
        let row = along.reject_from_normalized(self.axis).normalize();
        [row, self.axis.cross(row)]
    }

    pub fn at(self, height: f32) -> Vec3 {
        self.center + self.axis * height
    }

    /// Where a ray from above meets the top of a solid stud that stands here.
    pub fn touch_top(self, origin: Vec3, direction: Vec3) -> Option<Touch> {
        let (offset, descent) = (origin - self.at(HEIGHT), -direction.dot(self.axis));
        let height = offset.dot(self.axis);
        let distance = height.max(0.0) / descent;
        (descent > 0.0 && height > -0.005 && (offset + direction * distance).length() < RADIUS)
            .then_some(Touch { distance, side: Side::Front, normal: self.axis })
    }

    /// Every `step`th of the directions round the axis.
    fn spokes(self, step: usize) -> impl Iterator<Item = Vec3> {
        let [x, y] = self.grid();
        let quarters = [(x, y), (y, -x), (-x, -y), (-y, x)].into_iter();
        quarters.flat_map(|(x, y)| QUARTER.map(|[cos, sin]| x * cos + y * sin)).step_by(step)
    }

    /// The stud that stands here, if one does: a free, round wall with a top. Half of it will do,
    /// as round parts cut their studs short.
    pub fn stud(self, part: &mut Feeler) -> Option<Connector> {
        let sound = self.spokes(2).filter(|&spoke| {
            let (beside, above) = (spoke * (RADIUS + 1.2), self.at(2.0 * HEIGHT) + spoke * 5.0);
            let is_at = |touch: Option<Touch>, distance: f32, slack: f32| {
                touch.is_some_and(|it| {
                    it.side != Side::Back && (it.distance - distance).abs() < slack
                })
            };
            is_at(part.touch(above, -self.axis, 0.0..HEIGHT + 1.0), HEIGHT, 0.3)
                && is_at(part.touch(self.at(0.6) + beside, -spoke, 0.0..2.0), 1.4, 0.5)
                && part.is_clear(self.center + beside, self.axis, 0.4..HEIGHT + 0.5)
        });
        (sound.count() >= 4).then(|| Connector {
            seat: self,
            is_cored: part.is_clear(self.center, self.axis, 0.5..HEIGHT + 1.0),
        })
    }

    /// The socket that opens here, if one does: it holds a stud, and leaves room for what the stud
    /// stands on.
    pub fn socket(self, part: &mut Feeler) -> Option<Connector> {
        let is_open = self.spokes(2).all(|spoke| part.is_clear(self.at(-0.6), spoke, 0.0..8.5))
            && part.is_clear(self.center, self.axis, -HEIGHT..-0.3);
        if is_open { self.hold(part) } else { None }
    }

    /// The socket, if `part` has room for a stud here and holds it, by walls or by a pin.
    pub fn hold(self, part: &mut Feeler) -> Option<Connector> {
        let length = -0.3..HEIGHT - 0.5;
        let mut rim = self.spokes(4).map(|spoke| self.center + spoke * 5.0);
        if !rim.all(|foot| part.is_clear(foot, self.axis, length.clone())) {
            return None;
        }
        let (mut walls, mut pin_sides) = (0u32, 0);
        let mut is_cored = !part.is_clear(self.center, self.axis, length);
        // Tiles have a groove at their foot, and holes for pins are countersunk.
        for middle in [self.at(3.1), self.at(1.3)] {
            for (index, spoke) in self.spokes(1).enumerate() {
                let Some(wall) = part.touch(middle, spoke, CORE..TOUCHING.end) else { continue };
                if wall.side == Side::Back || wall.distance < TOUCHING.start {
                    return None;
                }
                walls |= 1 << (2 * index);
            }
            for spoke in self.spokes(4) {
                let Some(pin) = part.touch(middle, -spoke, -CORE..0.0) else { continue };
                is_cored = true;
                pin_sides += u32::from(pin.side != Side::Back && pin.distance < -3.6);
            }
        }
        let is_held = pin_sides >= 4
            || surrounds(walls)
            || (walls != 0 && surrounds(walls | self.between_spokes(part)));
        is_held.then_some(Connector { seat: self, is_cored })
    }

    /// The odd directions in which something touches, such as the corner of a notch.
    fn between_spokes(self, part: &mut Feeler) -> u32 {
        let ring = || self.spokes(1).map(|spoke| self.at(2.2) + spoke * TOUCHING.end);
        let chords = ring().zip(ring().skip(1).chain(ring())).enumerate();
        chords.fold(0, |touched, (index, (from, to))| {
            touched | u32::from(!part.is_clear(from, to - from, 0.0..1.0)) << (2 * index + 1)
        })
    }
}

impl Connector {
    /// Whether this stud goes into `socket`.
    pub fn enters(self, socket: Self) -> bool {
        self.is_cored || !socket.is_cored
    }
}

/// Whether touches in these directions, a bit each, leave a stud no way out to the side.
fn surrounds(directions: u32) -> bool {
    (0..u32::BITS).all(|first| directions.rotate_right(first).trailing_zeros() < LOOSE)
}
