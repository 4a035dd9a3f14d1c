//! Moving one point onto a neighbour: what that costs, whether it may be done, and doing it.
//! Every cost and error here is a squared distance.

use glam::Vec3;

use super::fan::{Blade, Fan, MAX_VALENCE};
use super::shell::{NONE, Shell, normal_and_area};
use super::witnesses::{Home, Witnesses, square_from_edge};
use crate::{Result, memory};

/// The cost of what may not be done.
pub const NEVER: f32 = f32::INFINITY;

/// In place of a cost that must be worked out again.
pub const STALE: f32 = -1.0;

/// Where nothing else differs, as on a plane, the shortest edge goes first.
const LENGTH_COST: f32 = 1e-10;

/// A quadric gives a mean, and witnesses the worst case. This puts the second on the first's scale.
const MEASURED_COST: f32 = 0.4;

/// How many of a point's neighbours are tried.
const TRIES: usize = 6;

/// The cosine past which a triangle has flipped. A wall may just be laid flat.
const FLIPPED: f32 = -1e-3;

/// The cosines past which a triangle has turned sharply: in one step, and since the source.
const SHARP: (f32, f32) = (0.5, 0.3);

/// A neighbour that the fan's centre might move to.
#[derive(Clone, Copy)]
struct Move {
    to: u32,
    /// The error, as far as the quadric and the seams tell it.
    error: f32,
    cost: f32,
}

pub struct Collapser {
    pub shell: Shell,
    /// For each point, what its cheapest move was last found to cost.
    pub costs: Vec<f32>,
    /// For each point, the one that it moved to, or [`NONE`].
    pub targets: Vec<u32>,
    /// The greatest error so far.
    pub error: f32,
    /// Counts steps of a few nanoseconds each.
    pub work: usize,
    max_error: f32,
    lock_borders: bool,
    /// For each point, a distance within which its seams are of the source's.
    drifts: Vec<f32>,
    witnesses: Witnesses,
    fan: Fan,
    moves: Vec<Move>,
    /// The fan's triangles that the move at hand removes, and those that it keeps.
    lost: Vec<Blade>,
    kept: Vec<Blade>,
    homes: Vec<Home>,
    mark: u32,
}

impl Collapser {
    pub fn new(shell: Shell, max_error: f32, lock_borders: bool) -> Result<Self> {
        let count = shell.points.len();
        Ok(Self {
            costs: memory::filled(count, STALE)?,
            targets: memory::filled(count, NONE)?,
            error: 0.0,
            work: 0,
            max_error,
            lock_borders,
            drifts: memory::filled(count, 0.0)?,
            witnesses: Witnesses::new(&shell)?,
            fan: Fan::default(),
            moves: Vec::new(),
            lost: Vec::new(),
            kept: Vec::new(),
            homes: Vec::new(),
            mark: 0,
            shell,
        })
    }

    /// Sees whether a point of the source lies on a seam, and gives it its first cost.
    pub fn survey(&mut self, point: u32) {
        let mut is_plain = self.shell.points[point as usize].valence <= MAX_VALENCE;
        if is_plain {
            self.fan.gather(&mut self.shell, point);
            is_plain = self.fan.is_plain(&self.shell);
        }
        if is_plain {
            self.list_moves();
            self.note_cheapest(point);
        } else {
            self.shell.points[point as usize].may_have_seams = true;
        }
    }

    /// Works out a point's cost, short of the checks that only [`attempt`](Self::attempt) makes.
    pub fn rate(&mut self, point: u32) {
        self.visit(point);
        self.note_cheapest(point);
    }

    /// Makes a point's cheapest move that costs at most `limit`, or else raises its cost past that.
    pub fn attempt(&mut self, point: u32, limit: f32) -> Result<()> {
        self.visit(point);
        let (mut cheapest, mut called) = (NEVER, 0);
        for _ in 0..TRIES {
            let Some(step) = self.take_cheapest() else { break };
            if step.cost > limit {
                cheapest = cheapest.min(step.cost);
                break;
            }
            let mut cost = step.cost.max(self.check(step.to));
            if cost <= limit {
                if called == 0 {
                    called = self.witnesses.call(&self.shell, point)?;
                }
                self.work += called * self.homes.len();
                let error = self.measure(step.to).max(step.error);
                if error > self.error {
                    cost = if error > self.max_error { NEVER } else { error * MEASURED_COST };
                }
                if cost <= limit {
                    self.error = error;
                    return self.collapse(step.to);
                }
            }
            cheapest = cheapest.min(cost);
        }
        self.costs[point as usize] = cheapest;
        self.shell.points[point as usize].is_waiting = true;
        Ok(())
    }

    #[inline]
    fn visit(&mut self, point: u32) {
        self.moves.clear();
        if self.shell.points[point as usize].valence <= MAX_VALENCE {
            self.fan.gather(&mut self.shell, point);
            self.list_moves();
        }
    }

    #[inline]
    fn note_cheapest(&mut self, point: u32) {
        let cheaper = |least: f32, step: &Move| if step.cost < least { step.cost } else { least };
        let cost = self.moves.iter().fold(NEVER, cheaper);
        self.costs[point as usize] = cost;
        let point = &mut self.shell.points[point as usize];
        point.is_waiting = point.may_have_seams || cost == NEVER;
    }

    #[inline]
    fn take_cheapest(&mut self) -> Option<Move> {
        let (mut best, mut least) = (0, NEVER);
        for (place, step) in self.moves.iter().enumerate() {
            (best, least) = if step.cost < least { (place, step.cost) } else { (best, least) };
        }
        (least < NEVER).then(|| self.moves.swap_remove(best))
    }

    /// A point on a seam moves only along it.
    #[inline]
    fn list_moves(&mut self) {
        let (fan, shell) = (&self.fan, &self.shell);
        let quadric = shell.quadrics[fan.center as usize];
        let price = |to: u32, drift: f32| {
            let step = shell.position(to) - fan.position;
            let mean = quadric.mean(step);
            let error = if mean > drift { mean } else { drift };
            let cost = error + step.length_squared() * LENGTH_COST;
            Move { to, error, cost: if error <= self.max_error { cost } else { NEVER } }
        };
        let mut moves = std::mem::take(&mut self.moves);
        moves.clear();
        if fan.seams.is_empty() {
            moves.extend(fan.blades.iter().map(|blade| price(blade.rim[0], 0.0)));
        } else if !(self.lock_borders && fan.is_open) {
            moves.extend(
                fan.seams
                    .iter()
                    .map(|&to| (to, self.drift(to)))
                    .map(|(to, drift)| price(to, drift * drift)),
            );
        }
        self.work += 4 * fan.blades.len() * (1 + fan.seams.len());
        self.moves = moves;
    }

    /// A bound on how far the centre's seams are from the source's once it has moved to `to`.
    fn drift(&self, to: u32) -> f32 {
        let from_target = |point| self.shell.position(point) - self.shell.position(to);
        let center = from_target(self.fan.center);
        let square = match self.fan.seams[..] {
            [a, b] => square_from_edge(center, from_target(if a == to { b } else { a })),
            _ => center.length_squared(),
        };
        // An edge has drifted no further than either of its ends says.
        let ends = self.fan.seams.iter().map(|&end| self.drifts[end as usize]).fold(0.0, f32::max);
        square.sqrt() + ends.min(self.drifts[self.fan.center as usize])
    }

    /// Sorts the fan into `lost` and `kept`, and gives the cost of the harm that the move does.
    /// Flattening a step or closing a hole costs its whole size, so only small ones go.
    #[inline]
    fn check(&mut self, to: u32) -> f32 {
        self.lost.clear();
        self.kept.clear();
        for &blade in &self.fan.blades {
            if blade.touches(to) { &mut self.lost } else { &mut self.kept }.push(blade);
        }
        let is_crowded = self.shell.points[to as usize].valence > 4 * MAX_VALENCE;
        if is_crowded || self.harms_a_submesh_or_seam(to) {
            return NEVER;
        }
        let turning = self.turning_cost(to);
        if turning == NEVER { NEVER } else { turning.max(self.pinching_cost(to)) }
    }

    /// Whether a submesh would lose its last triangle, or a seam that ends at the centre would leave
    /// the triangles beyond it with two skins to choose from.
    #[inline]
    fn harms_a_submesh_or_seam(&self, to: u32) -> bool {
        let look = |blade: &Blade| {
            let face = &self.shell.faces[blade.face as usize];
            let far = blade.rim_corner(usize::from(blade.rim[1] == to));
            (face.submesh, face.skins[blade.corner], face.skins[far])
        };
        self.lost.iter().map(look).any(|(submesh, near, far)| {
            let left = self.shell.left_in[submesh as usize] as usize;
            let others = || self.lost.iter().map(look).filter(|other| other.0 == submesh);
            (left <= self.lost.len() && left == others().count())
                || (!self.fan.seams.is_empty()
                    && others().any(|other| other.1 == near && other.2 != far))
        })
    }

    /// Also makes `homes` of the kept triangles.
    #[inline]
    fn turning_cost(&mut self, to: u32) -> f32 {
        let (shell, fan) = (&self.shell, &self.fan);
        let target = shell.position(to);
        let mut cost = 0.0f32;
        self.homes.clear();
        for blade in &self.kept {
            let [a, b] = blade.rim.map(|point| shell.position(point));
            let sides = [a - target, b - target];
            let (normal, area) = normal_and_area(sides);
            self.homes.push(Home::new(blade.face, sides, normal, area));
            let mut before = (a - fan.position).cross(b - fan.position);
            let mut source = shell.faces[blade.face as usize].normal;
            if source == Vec3::ZERO {
                if area == 0.0 {
                    continue;
                }
                // A triangle that had no area must open the way that its neighbours face.
                let normals =
                    fan.blades.iter().map(|other| shell.faces[other.face as usize].normal);
                source = normals.sum::<Vec3>().normalize_or(normal);
                before = source;
            }
            let (step, whole) = (normal.dot(before), normal.dot(source));
            let signed_square = step * step.abs();
            if signed_square <= SHARP.0 * SHARP.0 * before.length_squared() || whole < SHARP.1 {
                if area == 0.0 || step < FLIPPED * before.length() || whole < FLIPPED {
                    return NEVER;
                }
                cost = cost.max(longest_square(sides));
            }
        }
        cost
    }

    /// The link condition (Dey et al., 1999): the two points may share only the neighbours of the
    /// triangles between them. Any other closes a loop, around a hole or a neck.
    #[inline]
    fn pinching_cost(&mut self, to: u32) -> f32 {
        self.mark = self.mark.wrapping_add(2);
        let (beside, between) = (self.mark, self.mark + 1);
        let shell = &mut self.shell;
        for (blades, mark) in [(&self.kept, beside), (&self.lost, between)] {
            for point in blades.iter().flat_map(|blade| blade.rim) {
                shell.points[point as usize].mark = mark;
            }
        }
        shell.tidy(to);
        let mut cost = 0.0f32;
        for &face in shell.faces_at(to) {
            let [a, b] = Blade::new(face, shell.corners[face as usize], to).rim;
            let marks = [a, b].map(|point| shell.points[point as usize].mark);
            let is_doubled = marks == [between; 2]
                && self.kept.iter().any(|blade| blade.touches(a) && blade.touches(b));
            for (point, mark) in [a, b].into_iter().zip(marks) {
                if mark == beside || is_doubled {
                    let sides = [to, point].map(|end| shell.position(end) - self.fan.position);
                    cost = cost.max(4.0 * longest_square(sides));
                }
            }
        }
        self.work += 4 * shell.faces_at(to).len();
        cost
    }

    /// The error once the move that was last checked is made.
    #[inline]
    fn measure(&mut self, to: u32) -> f32 {
        let origin = if self.homes.is_empty() { self.find_other_homes(to) } else { to };
        self.witnesses.measure(self.shell.position(origin), &self.homes, self.error)
    }

    /// For a fan that keeps no triangle: those around a neighbour, which it gives.
    #[cold]
    fn find_other_homes(&mut self, to: u32) -> u32 {
        for origin in std::iter::once(to).chain(self.lost.iter().flat_map(|blade| blade.rim)) {
            self.shell.tidy(origin);
            let shell = &self.shell;
            for &face in shell.faces_at(origin).iter().take(4 * MAX_VALENCE as usize) {
                let blade = Blade::new(face, shell.corners[face as usize], origin);
                if !blade.touches(self.fan.center) {
                    let sides = blade.rim.map(|end| shell.position(end) - shell.position(origin));
                    let (normal, area) = normal_and_area(sides);
                    self.homes.push(Home::new(face, sides, normal, area));
                }
            }
            if !self.homes.is_empty() {
                return origin;
            }
        }
        self.homes.push(Home::NOWHERE);
        to
    }

    /// Makes the move that was last measured.
    #[inline]
    fn collapse(&mut self, to: u32) -> Result<()> {
        let from = self.fan.center;
        if !self.fan.seams.is_empty() {
            let drift = self.drift(to);
            for &end in &self.fan.seams {
                self.drifts[end as usize] = self.drifts[end as usize].max(drift);
            }
        }
        let shell = &mut self.shell;
        self.witnesses.settle(shell.faces_at(from));
        for blade in &self.kept {
            shell.corners[blade.face as usize][blade.corner] = to;
            inherit(shell, blade, &self.lost, to);
        }
        self.lost.iter().for_each(|blade| shell.remove(blade.face));
        shell.merge_lists(from, to)?;
        let moved = shell.quadrics[from as usize].moved(shell.position(to) - self.fan.position);
        shell.quadrics[to as usize] += moved;

        for point in self.fan.blades.iter().flat_map(|blade| blade.rim) {
            if shell.points[point as usize].is_waiting {
                self.costs[point as usize] = STALE;
            }
        }
        (self.costs[from as usize], self.costs[to as usize]) = (NEVER, STALE);
        self.targets[from as usize] = to;
        Ok(())
    }
}

/// Gives a kept triangle's corner the attributes that a lost one on its side of any seam has at
/// `to`. If there is no such triangle, the corner carries its own there.
#[inline]
fn inherit(shell: &mut Shell, kept: &Blade, lost: &[Blade], to: u32) {
    let mut face = shell.faces[kept.face as usize];
    let (skin, shade) = (face.skins[kept.corner], face.shades[kept.corner]);
    let mut best = f32::NEG_INFINITY;
    for blade in lost {
        let other = &shell.faces[blade.face as usize];
        let far = blade.rim_corner(usize::from(blade.rim[1] == to));
        if other.submesh == face.submesh && other.skins[blade.corner] == skin {
            face.skins[kept.corner] = other.skins[far];
        }
        // Where a hard edge ends at the centre, both sides of it match.
        let likeness = other.normal.dot(face.normal);
        if other.shades[blade.corner] == shade && likeness > best {
            (face.shades[kept.corner], best) = (other.shades[far], likeness);
            face.is_bent |= other.is_bent;
        }
    }
    face.is_bent |= best == f32::NEG_INFINITY;
    shell.faces[kept.face as usize] = face;
}

fn longest_square([u, v]: [Vec3; 2]) -> f32 {
    u.length_squared().max(v.length_squared()).max((u - v).length_squared())
}
