//! Moving one point onto a neighbour, if that is cheap enough.

use fearless_simd::dispatch;

use super::fan::Fan;
use super::harm;
use super::moves::{Moves, NEVER};
use super::shell::Shell;
use super::strays::Strays;
use super::witnesses::{Homes, Witnesses};
use crate::bits::Ones;
use crate::lists::NONE;
use crate::{Result, memory};

/// In place of a cost that must be worked out again.
pub const STALE: f32 = -1.0;

/// A quadric gives a mean, and witnesses the worst case. This puts the second on the first's scale.
const MEASURED_COST: f32 = 0.4;

/// How many of a point's neighbours are tried.
const TRIES: usize = 6;

pub struct Collapser {
    pub shell: Shell,
    /// For each point, what its cheapest move was last found to cost.
    pub costs: Vec<f32>,
    /// For each point, the one that it moved to, or [`NONE`].
    pub targets: Vec<u32>,
    /// The greatest error so far, squared.
    pub error: f32,
    /// Counts steps of some ten nanoseconds each.
    pub work: usize,
    /// If set, it may forbid a move.
    pub strays: Option<Strays>,
    witnesses: Witnesses,
    fan: Fan,
    moves: Moves,
    homes: Homes,
}

impl Collapser {
    pub fn new(shell: Shell, max_error: f32, lock_borders: bool) -> Result<Self> {
        Ok(Self {
            costs: memory::filled(shell.points.len(), STALE)?,
            targets: memory::filled(shell.points.len(), NONE)?,
            error: 0.0,
            work: 0,
            strays: None,
            witnesses: Witnesses::new(&shell)?,
            fan: Fan::new(),
            moves: Moves::new(&shell, max_error * max_error, lock_borders)?,
            homes: Homes::default(),
            shell,
        })
    }

    /// Works out a point's cost, short of the checks that only [`attempt`](Self::attempt) makes.
    pub fn rate(&mut self, point: u32) {
        self.fan.gather(&mut self.shell, point);
        self.moves.list(&self.shell, &self.fan);
        self.work += 1 + self.fan.count;
        self.costs[point as usize] = self.moves.least;
        let point = &mut self.shell.points[point as usize];
        point.is_waiting = point.may_have_seams || self.moves.least == NEVER;
    }

    /// Makes a point's cheapest move that costs at most `limit`, or else raises its cost past that.
    pub fn attempt(&mut self, point: u32, limit: f32) -> Result<()> {
        self.rate(point);
        self.witnesses.count = 0;
        let mut cheapest = NEVER;
        for _ in 0..TRIES {
            if self.moves.least > limit {
                cheapest = cheapest.min(self.moves.least);
                break;
            }
            let step = self.moves.take();
            self.shell.tidy(step.to);
            let Self { shell, fan, homes, .. } = self;
            let harm = dispatch!(shell.level, simd => harm::cost(simd, shell, fan, step.to, homes));
            self.work += 4 * self.fan.count;
            let mut cost = step.cost.max(harm);
            if cost <= limit && self.would_stray(step.to) {
                cost = NEVER;
            }
            if cost <= limit {
                let error = self.measure(step.to).max(step.error);
                if error > self.error {
                    cost = if error > self.moves.max_error { NEVER } else { error * MEASURED_COST };
                }
                if cost <= limit {
                    self.error = error;
                    return self.collapse(step.to);
                }
            }
            cheapest = cheapest.min(cost);
            self.shell.points[point as usize].is_waiting = true;
        }
        self.costs[point as usize] = cheapest;
        Ok(())
    }

    /// Whether the move whose harm was last found is forbidden.
    #[inline]
    fn would_stray(&mut self, to: u32) -> bool {
        let Self { strays: Some(strays), shell, fan, homes, work, .. } = self else { return false };
        *work += 8 * fan.count;
        dispatch!(shell.level, simd => strays.forbid(simd, shell, fan, to, homes))
    }

    /// The error once the move whose harm was last found is made.
    #[inline]
    fn measure(&mut self, to: u32) -> f32 {
        if self.witnesses.count == 0 {
            self.witnesses.call(&self.fan);
        }
        self.work += self.witnesses.count;
        let origin = if self.homes.blades == 0 { self.find_other_homes(to) } else { to };
        let Self { shell, witnesses, homes, error, .. } = self;
        dispatch!(shell.level, simd => witnesses.measure(simd, shell, origin, homes, *error))
    }

    /// For a fan that keeps no triangle: those around a neighbour, which it gives.
    #[cold]
    fn find_other_homes(&mut self, to: u32) -> u32 {
        let Self { shell, fan, homes, .. } = self;
        let mut other = Fan::new();
        for &origin in [to].iter().chain(fan.rims.iter().flat_map(|rim| &rim[..fan.count])) {
            other.gather(shell, origin);
            dispatch!(shell.level, simd => {
                homes.blades = other.all() & !other.touching(simd, fan.center);
                harm::turned(simd, shell, &other, origin, homes)
            });
            if homes.blades != 0 {
                return origin;
            }
        }
        to
    }

    /// Makes the move that was last measured.
    #[inline]
    fn collapse(&mut self, to: u32) -> Result<()> {
        let Self { shell, fan, costs, .. } = self;
        let from = fan.center;
        self.moves.make(shell, fan, to);
        self.witnesses.settle(fan);
        let mut lost = 0;
        for blade in 0..fan.count {
            let rim = [fan.rims[0][blade], fan.rims[1][blade]];
            lost |= u64::from((rim[0] == to) | (rim[1] == to)) << blade;
            for &point in &rim[..if fan.is_open { 2 } else { 1 }] {
                let cost = &mut costs[point as usize];
                *cost = if shell.points[point as usize].is_waiting { STALE } else { *cost };
            }
        }
        hand_over(shell, fan, lost, to);
        Ones(lost).for_each(|blade| shell.remove(fan.faces[blade]));
        shell.merge_lists(from, to)?;
        let moved = shell.quadrics[from as usize].moved(shell.position(to) - shell.position(from));
        shell.quadrics[to as usize] += moved;
        (costs[from as usize], costs[to as usize]) = (NEVER, STALE);
        self.targets[from as usize] = to;
        Ok(())
    }
}

/// Moves each kept blade's corner to `to`. It takes the attributes that a lost blade on its side of
/// any seam has there. If there is no such blade, it carries its own along.
#[inline(always)]
fn hand_over(shell: &mut Shell, fan: &Fan, lost: u64, to: u32) {
    let bequest = |shell: &Shell, blade: usize| {
        let side = fan.side_of(blade, to);
        let (face, [near, far]) = (&shell.faces[fan.faces[blade] as usize], fan.edge(blade, side));
        (fan.look(shell, blade, side), [face.shades[near], face.shades[far]], face.is_bent)
    };
    let first = bequest(shell, lost.trailing_zeros() as usize);
    let is_only = Ones(lost & (lost - 1)).all(|blade| bequest(shell, blade) == first);
    for blade in Ones(fan.all() & !lost) {
        let (face, corner) = (fan.faces[blade] as usize, fan.corners[blade] as usize);
        let own = &shell.faces[face];
        let (submesh, skin, shade) = (own.submesh, own.skins[corner], own.shades[corner]);
        let mut new = (first.0.skins[1], first.1[1], first.2);
        if !(is_only && (submesh, skin, shade) == (first.0.submesh, first.0.skins[0], first.1[0])) {
            new = (skin, shade, true);
            let mut best = f32::NEG_INFINITY;
            for other in Ones(lost) {
                let (look, shades, is_bent) = bequest(shell, other);
                if (look.submesh, look.skins[0]) == (submesh, skin) {
                    new.0 = look.skins[1];
                }
                // Where a hard edge ends at the centre, both sides of it match.
                let likeness = shell.faces[fan.faces[other] as usize].normal.dot(own.normal);
                if shades[0] == shade && likeness > best {
                    (new.1, new.2, best) = (shades[1], is_bent, likeness);
                }
            }
        }
        let own = &mut shell.faces[face];
        (own.skins[corner], own.shades[corner]) = (new.0, new.1);
        own.is_bent |= new.2;
        shell.corners[face][corner] = to;
    }
}
