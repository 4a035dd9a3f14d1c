//! A user's outline: cleaned, checked and cut into triangles.

use glam::{DVec2, Vec2};

use crate::{Error, Result, memory};

/// A simple polygon that runs counter-clockwise.
#[derive(Default)]
pub(super) struct Profile {
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    point: DVec2,
    /// Its index in the user's list.
    source: usize,
    /// Its neighbours among the nodes that are not yet cut off.
    links: [usize; 2],
    is_ear: bool,
}

impl Profile {
    /// Takes `points` in either winding. A point that repeats the one before it is left out.
    pub fn set(&mut self, points: &[Vec2]) -> Result<()> {
        self.nodes.clear();
        memory::reserve(&mut self.nodes, points.len())?;
        for (source, point) in points.iter().enumerate() {
            let node = Node { point: point.as_dvec2(), source, links: [0; 2], is_ear: false };
            self.nodes.push(node);
        }
        // An outline drawn from angles ends a rounding error away from its first point.
        let dust = 1e-6 * self.nodes.iter().map(|node| node.point.length()).fold(0.0, f64::max);
        let same = |a: &Node, b: &Node| a.point.distance(b.point) <= dust;
        self.nodes.dedup_by(|a, b| same(a, b));
        while self.nodes.len() > 1 && same(&self.nodes[0], &self.nodes[self.nodes.len() - 1]) {
            self.nodes.pop();
        }
        if self.len() < 3 {
            let message = format!("pipe: profile needs 3 different points, and has {}", self.len());
            return Err(Error::invalid(message));
        }
        self.check_simple()?;
        let area: f64 = (0..self.len()).map(|i| self.at(i).perp_dot(self.at(i + 1))).sum();
        if area < 0.0 {
            self.nodes[1..].reverse();
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The index wraps round.
    pub fn at(&self, index: usize) -> DVec2 {
        self.nodes[index % self.len()].point
    }

    fn check_simple(&self) -> Result<()> {
        let count = self.len();
        for i in 0..count {
            let [a, b, after] = [i, i + 1, i + 2].map(|index| self.at(index));
            let doubles_back = turn(a, b, after) == 0.0 && (b - a).dot(after - b) < 0.0;
            let mut apart = i + 2..count - usize::from(i == 0);
            let other = match doubles_back {
                true => Some((i + 1) % count),
                false => apart.find(|&j| edges_meet([a, b], [self.at(j), self.at(j + 1)])),
            };
            if let Some(j) = other {
                let (i, j) = (self.nodes[i].source, self.nodes[j].source);
                return Err(Error::invalid(format!(
                    "pipe: profile crosses itself: the edge from point {i} meets the edge from \
                     point {j}. List its points in order round the outline"
                )));
            }
        }
        Ok(())
    }

    /// Appends counter-clockwise triangles that fill it and use every point, by ear clipping
    /// (O'Rourke, Computational Geometry in C, 1.6).
    pub fn triangulate(&mut self, indices: &mut Vec<u32>) -> Result<()> {
        let count = self.len();
        memory::reserve(indices, 3 * (count - 2))?;
        for (i, node) in self.nodes.iter_mut().enumerate() {
            node.links = [(i + count - 1) % count, (i + 1) % count];
        }
        (0..count).for_each(|i| self.classify(i));
        let mut tip = 0;
        for left in (3..=count).rev() {
            // If rounding hides every ear, any corner still keeps the cap closed.
            tip = self.around(tip).take(left).find(|&i| self.nodes[i].is_ear).unwrap_or(tip);
            let [before, after] = self.nodes[tip].links;
            indices.extend([before, tip, after].map(|index| index as u32));
            (self.nodes[before].links[1], self.nodes[after].links[0]) = (after, before);
            self.classify(before);
            self.classify(after);
            tip = self.nodes[after].links[1];
        }
        Ok(())
    }

    fn classify(&mut self, tip: usize) {
        let [before, after] = self.nodes[tip].links;
        let [a, b, c] = [before, tip, after].map(|i| self.nodes[i].point);
        let inside = |p| turn(c, a, p) >= 0.0 && turn(a, b, p) >= 0.0 && turn(b, c, p) >= 0.0;
        let is_ear = turn(a, b, c) > 0.0 && {
            let mut others = self.around(after).skip(1).take_while(|&i| i != before);
            !others.any(|i| inside(self.nodes[i].point))
        };
        self.nodes[tip].is_ear = is_ear;
    }

    fn around(&self, from: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(from), |&i| Some(self.nodes[i].links[1]))
    }

    /// The greatest of 4, 2 and 1 equal turns round the origin that each leave it as it is.
    pub fn symmetry(&self) -> usize {
        let count = self.len();
        let holds = |parts: usize, turned: fn(DVec2) -> DVec2| {
            let matches = |i| turned(self.at(i)).abs_diff_eq(self.at(i + count / parts), 1e-5);
            count.is_multiple_of(parts) && (0..count).all(matches)
        };
        if holds(4, DVec2::perp) { 4 } else { 1 + usize::from(holds(2, |point| -point)) }
    }

    /// The middle of the lowest solid stretch on the upright line at `x`, which runs through it.
    pub fn seat(&self, x: f64) -> DVec2 {
        let mut lowest = [f64::INFINITY; 2];
        for (a, b) in (0..self.len()).map(|i| (self.at(i), self.at(i + 1))) {
            if (a.x <= x) != (b.x <= x) {
                let y = a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x));
                lowest = [lowest[0].min(y), lowest[0].max(y).min(lowest[1])];
            }
        }
        DVec2::new(x, lowest[0].midpoint(lowest[1]))
    }
}

/// Above 0 if `c` lies to the left of the line from `a` to `b`.
fn turn(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    (b - a).perp_dot(c - a)
}

fn edges_meet([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> bool {
    a.min(b).cmple(c.max(d)).all()
        && c.min(d).cmple(a.max(b)).all()
        && turn(a, b, c) * turn(a, b, d) <= 0.0
        && turn(c, d, a) * turn(c, d, b) <= 0.0
}
