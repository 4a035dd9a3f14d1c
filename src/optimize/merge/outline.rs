//! Joins a sheet's triangles into regions, and finds the rings round each.

use glam::{DVec2, Vec3};

use super::plane::{Frame, lies_between, sweep};
use super::regions::{Regions, Stop};
use super::sheets::Member;
use super::strips::Strips;
use super::{ON, Places};
use crate::lists::NONE;
use crate::optimize::soup::Soup;
use crate::pace::Pace;
use crate::sets::Sets;
use crate::{Result, memory};

/// An edge is tried against this many points that may lie on it, and a sheet's edges are cut into
/// [`MOST_STRETCHES`] each on average. Past that a sheet joins less, and costs no more.
const MOST_TRIES: usize = 2048;
const MOST_STRETCHES: usize = 4;

/// A region with more edges than this out of one place stays as it is.
const MOST_FORKS: usize = 16;

/// What makes two triangles one region.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joining {
    /// They have an edge in common.
    WholeEdges,
    /// They touch along some stretch.
    AnyStretch,
}

/// A triangle's edge, or a stretch of one.
#[derive(Clone, Copy)]
struct Edge {
    places: [u32; 2],
    /// [`NONE`] at an end where it was cut.
    vertices: [u32; 2],
    /// Its triangle's index in the sheet, and later that of its region's first triangle.
    owner: u32,
}

pub(super) struct Outliner<'a> {
    soup: &'a Soup,
    places: &'a Places,
    joining: Joining,
    /// For each place on the sheet, where it lies in the sheet's plane.
    points: Vec<DVec2>,
    edges: Vec<Edge>,
    strips: Strips,
}

impl<'a> Outliner<'a> {
    pub fn new(soup: &'a Soup, places: &'a Places, joining: Joining) -> Result<Self> {
        let points = memory::filled(places.points.len(), DVec2::ZERO)?;
        Ok(Self { soup, places, joining, points, edges: Vec::new(), strips: Strips::default() })
    }

    /// Adds the regions of `sheet` that have more than one triangle.
    pub fn outline(
        &mut self,
        sheet: &[Member],
        normal: Vec3,
        regions: &mut Regions,
        pace: &mut Pace,
    ) -> Result<()> {
        if sheet.len() == 1 {
            return Ok(());
        }
        let mut sets = Sets::new(sheet.len())?;
        self.list_edges(sheet, Frame::facing(normal))?;
        self.cancel_edges(&mut sets);
        if self.joining == Joining::AnyStretch && self.cut_edges(pace)? {
            self.cancel_edges(&mut sets);
        }

        let numbered = sheet.iter().enumerate();
        let mut members =
            memory::collect(numbered.map(|(i, it)| (sets.root(i as u32), it.triangle)))?;
        members.sort_unstable();
        let mut edges = std::mem::take(&mut self.edges);
        edges.iter_mut().for_each(|edge| edge.owner = sets.root(edge.owner));
        edges.sort_unstable_by_key(|edge| (edge.owner, edge.places, edge.vertices));
        let (mut rest, mut nexts, mut ring) = (edges.as_slice(), Vec::new(), Vec::new());
        for region in members.chunk_by(|a, b| a.0 == b.0) {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|edge| edge.owner == region[0].0));
            pace.tick(own.len() * 8)?;
            let triangles = region.iter().map(|&(_, triangle)| triangle);
            if region.len() > 1
                && self.is_flat(triangles.clone(), normal)
                && self.link(own, &mut nexts)?
            {
                for first in 0..own.len() {
                    follow(own, &mut nexts, first, &mut ring)?;
                    regions.add_ring(&mut ring, &self.points)?;
                }
                regions.end_region(triangles, normal)?;
            }
        }
        self.edges = edges;
        Ok(())
    }

    fn corners(&self, member: &Member) -> [u32; 3] {
        self.soup.triangles[member.triangle as usize]
    }

    fn list_edges(&mut self, sheet: &[Member], frame: Frame) -> Result<()> {
        self.edges.clear();
        memory::reserve(&mut self.edges, sheet.len() * 3)?;
        for (owner, member) in sheet.iter().enumerate() {
            let (vertices, owner) = (self.corners(member), owner as u32);
            let places = self.places.of_corners(vertices);
            for ends in [[0, 1], [1, 2], [2, 0]] {
                let (places, vertices) = (ends.map(|i| places[i]), ends.map(|i| vertices[i]));
                self.points[places[0] as usize] =
                    frame.point(self.places.points[places[0] as usize]);
                self.edges.push(Edge { places, vertices, owner });
            }
        }
        Ok(())
    }

    /// Takes away each two edges that run back along each other, and joins their triangles. Where
    /// more than two meet, triangles overlap, and are left apart.
    fn cancel_edges(&mut self, sets: &mut Sets) {
        let key = |edge: &Edge| {
            let [a, b] = edge.places;
            u64::from(a.min(b)) << 32 | u64::from(a.max(b))
        };
        self.edges.sort_unstable_by_key(key);
        for alike in self.edges.chunk_by_mut(|a, b| key(a) == key(b)) {
            if let [a, b] = alike
                && a.places[0] == b.places[1]
            {
                sets.join(a.owner, b.owner);
                (a.owner, b.owner) = (NONE, NONE);
            }
        }
        self.edges.retain(|edge| edge.owner != NONE);
    }

    /// Cuts each edge where another ends on it, as the joints of one course of bricks end on the
    /// next. Says whether any was cut.
    fn cut_edges(&mut self, pace: &mut Pace) -> Result<bool> {
        let Self { points, edges, strips, .. } = self;
        let mut ends = memory::collect(edges.iter().map(|edge| edge.places[0]))?;
        ends.sort_unstable();
        ends.dedup();
        strips.fill(ends.iter().map(|&place| (place, points[place as usize])))?;

        let (count, mut cuts) = (edges.len(), Vec::new());
        for index in 0..count {
            if edges.len() > MOST_STRETCHES * count {
                break;
            }
            let whole = edges[index];
            let [a, b] = whole.places.map(|place| points[place as usize]);
            let mut tries = 16;
            let near = strips.within(a.min(b) - ON, a.max(b) + ON).take(MOST_TRIES);
            let near = near.inspect(|_| tries += 1);
            cuts.extend(near.filter(|&it| lies_between(points[it as usize], a, b)));
            pace.tick(tries)?;
            let along = |place: &u32| points[*place as usize].distance_squared(a);
            cuts.sort_by(|p, q| along(p).total_cmp(&along(q)));
            let mut last = index;
            for place in cuts.drain(..) {
                (edges[last].places[1], edges[last].vertices[1]) = (place, NONE);
                let (places, vertices) = ([place, whole.places[1]], [NONE, whole.vertices[1]]);
                last = edges.len();
                memory::push(edges, Edge { places, vertices, ..whole })?;
            }
        }
        Ok(edges.len() > count)
    }

    /// Whether the corners of `triangles` lie in one plane, and not just in a run of near ones.
    fn is_flat(&self, triangles: impl Iterator<Item = u32>, normal: Vec3) -> bool {
        let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
        for point in
            triangles.flat_map(|it| self.places.points_of(self.soup.triangles[it as usize]))
        {
            let height = normal.as_dvec3().dot(point);
            (least, most) = (least.min(height), most.max(height));
        }
        most - least <= 2.0 * ON
    }

    /// Finds the edge that follows each of `edges`, which are sorted by their starts. Where a region
    /// touches itself, that is the one that closes the same wedge of it.
    fn link(&self, edges: &[Edge], nexts: &mut Vec<u32>) -> Result<bool> {
        memory::reset(nexts, edges.len(), NONE)?;
        for (index, edge) in edges.iter().enumerate() {
            let [from, to] = edge.places;
            let first = edges.partition_point(|other| other.places[0] < to);
            let forks = (first..edges.len()).take_while(|&other| edges[other].places[0] == to);
            if forks.clone().nth(MOST_FORKS).is_some() {
                return Ok(false);
            }
            let toward = |place: u32| self.points[place as usize] - self.points[to as usize];
            let wedge = |&other: &usize| sweep(toward(edges[other].places[1]), toward(from));
            let next = forks.min_by(|a, b| wedge(a).total_cmp(&wedge(b)));
            let Some(next) = next else { return Ok(false) };
            nexts[index] = next as u32;
        }
        Ok(true)
    }
}

/// Uses up the ring of edges from `first`, and gives its stops: none if it was used before, and
/// too few for a ring if it does not close.
fn follow(edges: &[Edge], nexts: &mut [u32], first: usize, ring: &mut Vec<Stop>) -> Result<()> {
    ring.clear();
    let mut at = first;
    while nexts[at] != NONE {
        let next = std::mem::replace(&mut nexts[at], NONE) as usize;
        let vertices = [edges[at].vertices[1], edges[next].vertices[0]];
        memory::push(ring, Stop::new(edges[next].places[0], vertices))?;
        at = next;
    }
    if at != first {
        ring.truncate(1);
    }
    Ok(())
}
