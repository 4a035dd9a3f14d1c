//! Flattening without stretch, for what could be made of paper: tubes, cones and folded strips.

use std::collections::VecDeque;
use std::ops::Range;

use glam::DVec2;

use super::meet;
use crate::edit::unwrap::surface::{Surface, corners, next};
use crate::lists::NONE;
use crate::pace::Pace;
use crate::{Result, memory};

/// A corner may move by this share of its triangle's height, to meet one that is already laid.
const GIVE: f64 = 0.03;

/// The cosine between two faces that are taken for halves of one.
const COPLANAR: f32 = 0.9999;

pub struct Unroller {
    is_reached: Vec<bool>,
    /// For each place, the corner that was last laid there, and the attempt in which it was.
    latest: Vec<(u32, u32)>,
    attempt: u32,
    /// Edges, of triangles yet to lay, whose twins are laid.
    front: VecDeque<u32>,
}

impl Unroller {
    pub fn new(surface: &Surface) -> Result<Self> {
        Ok(Self {
            is_reached: memory::filled(surface.areas.len(), false)?,
            latest: memory::filled(surface.places.len(), (0, 0))?,
            attempt: 0,
            front: VecDeque::new(),
        })
    }

    /// Turns each triangle down about its edge with one that is laid. A tube gets a seam where the
    /// two ways round it meet, and one cone a slit. If more is curved, it gives up.
    pub fn unroll(
        &mut self,
        surface: &mut Surface,
        piece: Range<usize>,
        pace: &mut Pace,
    ) -> Result<bool> {
        // Each triangle puts no more edges on the front than it has. The vector's room is kept.
        let mut room = Vec::from(std::mem::take(&mut self.front));
        room.clear();
        memory::reserve(&mut room, piece.len() * 2 + 3)?;
        self.front = room.into();
        self.attempt += 1;

        let seed = surface.order[piece.start];
        let [a, b, _] = corners(seed);
        surface.points[a] = DVec2::ZERO;
        surface.points[b] = DVec2::X * surface.position(a).distance(surface.position(b));
        for corner in [a, b] {
            self.latest[surface.place(corner) as usize] = (corner as u32, self.attempt);
        }
        let mut slits = self.lay(surface, a);
        while let Some(edge) = self.front.pop_front() {
            pace.tick(8)?;
            let (edge, twin) = (edge as usize, surface.twins[edge as usize] as usize);
            if !self.is_reached[edge / 3] {
                surface.points[edge] = surface.points[next(twin)];
                surface.points[next(edge)] = surface.points[twin];
                slits += self.lay(surface, edge);
            }
            if slits > 1 {
                return Ok(false);
            }
        }
        surface.sever(piece, pace, |surface, a, b| !meet(surface, a, b))?;
        Ok(true)
    }

    /// Lays the corner that lies opposite `edge`, and says how many slits that opens.
    fn lay(&mut self, surface: &mut Surface, edge: usize) -> u32 {
        let (a, b, c, triangle) = (edge, next(edge), next(next(edge)), edge / 3);
        let (base, side) =
            (surface.position(b) - surface.position(a), surface.position(c) - surface.position(a));
        let (length, flat_base) = (base.length(), surface.points[b] - surface.points[a]);
        let stretch = flat_base.length() / length;
        let height = 2.0 * surface.areas[triangle] / length;
        let ideal = surface.points[a]
            + flat_base * (side.dot(base) / (length * length))
            + flat_base.perp() * (height / (length * stretch));

        // A neighbour that is laid, and hinges on the same point, says where the corner must go.
        let laid_twin = |edge: usize| {
            let twin = surface.twins[edge];
            (twin != NONE && self.is_reached[twin as usize / 3]).then_some(twin as usize)
        };
        let after = laid_twin(b).filter(|&twin| surface.points[next(twin)] == surface.points[b]);
        let before = laid_twin(c).filter(|&twin| surface.points[twin] == surface.points[a]);
        let demands = [after, before.map(next)];
        let latest = &mut self.latest[surface.place(c) as usize];
        let earlier = (latest.1 == self.attempt).then_some(latest.0 as usize);
        let offers = demands.into_iter().chain([earlier]).flatten().map(|it| surface.points[it]);
        let reach = GIVE * height;
        let point =
            { offers }.find(|it| it.distance_squared(ideal) <= reach * reach).unwrap_or(ideal);
        let unmet = demands.into_iter().flatten().filter(|&it| surface.points[it] != point).count();

        *latest = (c as u32, self.attempt);
        surface.points[c] = point;
        self.is_reached[triangle] = true;
        for twin in [a, b, c].map(|edge| surface.twins[edge]) {
            if twin == NONE || self.is_reached[twin as usize / 3] {
                continue;
            }
            // The other half of a quad goes first, so that no seam runs along its diagonal.
            if surface.normals[triangle].dot(surface.normals[twin as usize / 3]) > COPLANAR {
                self.front.push_front(twin);
            } else {
                self.front.push_back(twin);
            }
        }
        // Corners that gave way, one after another, may have stretched this edge too far.
        if (0.9..1.1).contains(&stretch) { unmet as u32 } else { 2 }
    }
}
