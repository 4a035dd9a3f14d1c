//! Flattening of any surface: patches that face one way merge for as long as some direction sees
//! all of them well, and each cluster is projected.

use std::ops::Range;

use glam::{IVec3, Vec3};

use super::project::{self, STEEPEST};
use crate::bits::Ones;
use crate::edit::unwrap::surface::{Surface, corners, next};
use crate::lists::NONE;
use crate::pace::Pace;
use crate::sets::Sets;
use crate::{Result, memory};

/// The directions are those to the points on a cube of five a side. Each has its opposite.
const AXES: usize = 49;

/// A set of directions: a bit for each axis, and one for each opposite.
type Views = [u64; 2];

pub struct Clusters {
    axes: [Vec3; AXES],
    /// For each triangle, its number within its piece.
    numbers: Vec<u32>,
    /// By that number, the directions that see a triangle well, or all of the cluster that it leads.
    views: Vec<Views>,
    perimeters: Vec<f64>,
    contacts: Vec<Contact>,
    pieces: Vec<Range<usize>>,
}

/// Where two patches touch.
struct Contact {
    patches: [u32; 2],
    length: f64,
}

impl Default for Clusters {
    fn default() -> Self {
        let points = (0..125 / 2).map(|i| IVec3::new(i / 25, i / 5 % 5, i % 5) - 2);
        let mut outer = points.filter(|point| point.abs().max_element() == 2);
        Self {
            axes: [(); AXES].map(|()| outer.next().unwrap_or_default().as_vec3().normalize()),
            numbers: Vec::new(),
            views: Vec::new(),
            perimeters: Vec::new(),
            contacts: Vec::new(),
            pieces: Vec::new(),
        }
    }
}

impl Clusters {
    pub fn lay(
        &mut self,
        surface: &mut Surface,
        piece: Range<usize>,
        pace: &mut Pace,
    ) -> Result<()> {
        let mut sets = self.find_patches(surface, &surface.order[piece.clone()], pace)?;
        self.find_contacts(surface, &surface.order[piece.clone()], &mut sets, pace)?;
        for at in 0..self.contacts.len() {
            pace.tick(2)?;
            self.merge(&mut sets, self.contacts[at].patches);
        }

        let mut cluster_of = |triangle: usize| sets.root(self.numbers[triangle]);
        surface.sever(piece.clone(), pace, |_, a, b| cluster_of(a / 3) != cluster_of(b / 3))?;
        surface.find_pieces(piece, &mut self.pieces, pace)?;
        for cluster in self.pieces.drain(..) {
            pace.tick(cluster.len() * 4)?;
            if project::plane(surface, cluster.clone(), STEEPEST) {
                continue;
            }
            let mean = project::mean_normal(surface, &surface.order[cluster.clone()]);
            let [ahead, behind] =
                self.views[cluster_of(surface.order[cluster.start] as usize) as usize];
            let views =
                Ones(ahead).map(|i| self.axes[i]).chain(Ones(behind).map(|i| -self.axes[i]));
            let best = views.max_by(|a, b| a.dot(mean).total_cmp(&b.dot(mean)));
            project::along(surface, cluster, best.unwrap_or(mean));
        }
        Ok(())
    }

    /// Joins the neighbours that face the same side, edge or corner of a cube.
    fn find_patches(&mut self, surface: &Surface, piece: &[u32], pace: &mut Pace) -> Result<Sets> {
        memory::resize(&mut self.numbers, surface.areas.len(), 0)?;
        memory::reset(&mut self.views, piece.len(), [0; 2])?;
        for (number, &triangle) in piece.iter().enumerate() {
            pace.tick(10)?;
            self.numbers[triangle as usize] = number as u32;
            let mut views = [0; 2];
            for (i, axis) in self.axes.iter().enumerate() {
                let cosine = axis.dot(surface.normals[triangle as usize]);
                views[0] |= u64::from(cosine >= STEEPEST) << i;
                views[1] |= u64::from(cosine <= -STEEPEST) << i;
            }
            self.views[number] = views;
        }
        let facing = |triangle: u32| {
            let normal = surface.normals[triangle as usize];
            // The tangent of 24 degrees, which is just off the faces of round parts.
            let least = Vec3::splat(normal.abs().max_element() * 0.445);
            (normal.cmpgt(least), normal.cmplt(-least))
        };
        let mut sets = Sets::new(piece.len())?;
        for &triangle in piece {
            pace.tick(6)?;
            for twin in corners(triangle).map(|edge| surface.twins[edge]) {
                if twin / 3 < triangle && facing(twin / 3) == facing(triangle) {
                    self.merge(&mut sets, [triangle, twin / 3].map(|it| self.numbers[it as usize]));
                }
            }
        }
        Ok(sets)
    }

    /// Lists the contacts. Those that are the greatest share of a patch's border come first, which
    /// keeps clusters compact and lets them swallow specks.
    fn find_contacts(
        &mut self,
        surface: &Surface,
        piece: &[u32],
        sets: &mut Sets,
        pace: &mut Pace,
    ) -> Result<()> {
        self.contacts.clear();
        memory::reset(&mut self.perimeters, piece.len(), 0.0)?;
        for edge in piece.iter().flat_map(|&triangle| corners(triangle)) {
            pace.tick(2)?;
            let twin = surface.twins[edge];
            let own = sets.root(self.numbers[edge / 3]);
            let other =
                if twin == NONE { NONE } else { sets.root(self.numbers[twin as usize / 3]) };
            if own != other {
                let length = surface.position(edge).distance(surface.position(next(edge)));
                self.perimeters[own as usize] += length;
                if other < own {
                    memory::push(&mut self.contacts, Contact { patches: [other, own], length })?;
                }
            }
        }
        self.contacts.sort_unstable_by_key(|it| (it.patches, it.length.to_bits()));
        self.contacts.dedup_by(|later, first| {
            let is_same = later.patches == first.patches;
            first.length += if is_same { later.length } else { 0.0 };
            is_same
        });
        for contact in &mut self.contacts {
            let [a, b] = contact.patches.map(|patch| self.perimeters[patch as usize]);
            contact.length /= a.min(b);
        }
        pace.tick(self.contacts.len() * 16)?;
        self.contacts.sort_unstable_by_key(|it| (!it.length.to_bits(), it.patches));
        Ok(())
    }

    /// Makes one cluster of two, if a direction sees both.
    fn merge(&mut self, sets: &mut Sets, members: [u32; 2]) {
        let [a, b] = members.map(|member| sets.root(member));
        let common = [0, 1].map(|i| self.views[a as usize][i] & self.views[b as usize][i]);
        if a != b && common != [0; 2] {
            sets.merge(a.max(b), a.min(b));
            self.views[a.min(b) as usize] = common;
        }
    }
}
