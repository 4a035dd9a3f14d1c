//! Lines that run just below a part's surface. Where two parts run into each other, a line of one
//! passes through the plastic of the other; where they only touch, none does.

use glam::Vec3;

use super::boxes::{Boxes, overlap};
use super::surface::{corners, edges, normal};
use crate::ldraw::file::Face;
use crate::pace::Pace;
use crate::{Bounds, Result, memory};

/// How far the lines are from their faces, and from those faces' edges, in LDraw units.
const BELOW: f32 = 0.5;

/// A face that is narrower than this has one line, along its middle.
const NARROW: f32 = 3.0;

/// Lines that share a box. A file's faces come in runs that lie together.
const RUN: usize = 16;

pub struct Probes {
    lines: Vec<[Vec3; 2]>,
    /// The index of each run.
    runs: Boxes<u32>,
}

impl Probes {
    pub fn of(faces: &[Face], pace: &mut Pace) -> Result<Self> {
        let (mut lines, mut runs) = (Vec::new(), Boxes::default());
        for face in faces {
            pace.tick(50)?;
            memory::reserve(&mut lines, 4)?;
            let sunk = sunk(face);
            let [shortest, longest] = extreme_edges(face);
            let length = |edge: usize| face.corners[edge].distance(face.corners[(edge + 1) % 4]);
            let [a, b, c, d] = face.corners;
            if (c - a).cross(d - b).length() >= NARROW * length(longest) * face.triangles() as f32 {
                lines.extend(edges(&sunk));
                continue;
            }
            let corner = |step: usize| corners(&sunk)[(shortest + step) % corners(face).len()];
            let far = if face.is_quad { corner(2).midpoint(corner(3)) } else { corner(2) };
            lines.push([corner(0).midpoint(corner(1)), far]);
        }
        for (index, run) in lines.chunks(RUN).enumerate() {
            pace.tick(200)?;
            runs.insert(Bounds::around(run.as_flattened().iter().copied()), index as u32)?;
        }
        Ok(Self { lines, runs })
    }

    pub fn within(&self, region: Bounds) -> impl Iterator<Item = [Vec3; 2]> {
        let run = |&index: &u32| self.lines[index as usize * RUN..].iter().take(RUN).copied();
        let meets = move |&line: &_| overlap(Bounds::around(line), region).min_element() >= 0.0;
        self.runs.within(region).flat_map(run).filter(meets)
    }
}

/// `face`, moved into the plastic and drawn in from its edges.
fn sunk(face: &Face) -> Face {
    let (corners, down, mut sunk) = (corners(face), normal(face) * -BELOW, *face);
    for (index, &corner) in corners.iter().enumerate() {
        let toward = |step: usize| {
            ((corners[(index + step) % corners.len()] - corner) * 0.3).clamp_length_max(BELOW)
        };
        sunk.corners[index] = corner + down + toward(1) + toward(corners.len() - 1);
    }
    sunk
}

/// The indices of the shortest edge and of the longest.
fn extreme_edges(face: &Face) -> [usize; 2] {
    let lengths = || edges(face).map(|[from, to]| from.distance_squared(to)).enumerate();
    let order = |a: &(usize, f32), b: &(usize, f32)| a.1.total_cmp(&b.1);
    [lengths().min_by(order), lengths().max_by(order)].map(|edge| edge.map_or(0, |edge| edge.0))
}
