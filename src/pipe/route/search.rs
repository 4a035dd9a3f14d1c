//! A best-first search from one port to the other, over a graph that is made as it is needed.
//!
//! It is weighted A* on a visibility graph (Lozano-Pérez and Wesley, 1979), with a cost
//! for each bend. A run is checked only when it is the best one left, as in Lazy PRM (Bohlin and
//! Kavraki, 2000), and a corner is offered the spots round a body only once that body has blocked
//! one of its runs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::detour::{self, Spot, Spots};
use super::port::Port;
use super::scene::{Block, Leads, SHARPEST, Scene};
use super::tidy::Corner;
use crate::lists::NONE;
use crate::{Result, memory};

/// How much more the way still to go weighs than the way so far. It trades a little length for much
/// speed, and grows with the search, so that a hard scene takes little longer than an easy one.
const FIRST_GREED: f32 = 2.0;
const GREED_PER_OFFER: f32 = 0.004;
const MAX_GREED: f32 = 10.0;

/// The cost of each metre by which a corner is below both ports. There is usually a floor, even if
/// it is not among the obstacles.
const DEPTH_COST: f32 = 4.0;

/// How often a spot is moved out of a body before it is dropped.
const MAX_MOVES: u8 = 2;

/// What a spot belongs to.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    Body(u32),
    Waypoint,
    /// A way into the far port.
    Approach,
    /// A step out of a tight spot, and how many more may follow it.
    Swing(u8),
}

/// A corner that has been reached. The first is the port's tip.
#[derive(Clone, Copy)]
struct Node {
    at: Vec3,
    heading: Vec3,
    /// The length of the run before it that its arc may take.
    spare: f32,
    cost: f32,
    parent: u32,
    /// How many waypoints have been passed.
    stage: u32,
    owner: Owner,
    key: u32,
    slide: Vec3,
    /// The previous node with the same owner.
    sibling: u32,
    /// The last of its entries in `Search::seen`.
    seen: u32,
}

/// A run from a node that has not been checked.
#[derive(Clone, Copy)]
struct Offer {
    node: u32,
    spot: Spot,
    owner: Owner,
    moves: u8,
}

/// A turn at a node, and the run after it.
struct Run {
    corner: Vec3,
    heading: Vec3,
    /// The length that the turn takes.
    room: f32,
    spare: f32,
}

/// One way of looking at the task.
#[derive(Clone, Copy)]
pub(super) struct Trip<'a> {
    pub scene: &'a Scene,
    pub from: Port,
    pub to: Port,
    /// The length that is worth as much as one bend, in metres.
    pub bend_cost: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Searching,
    Found,
    Exhausted,
}

#[derive(Default)]
pub(super) struct Search {
    /// Each waypoint and the far tip, with the least cost from there on.
    targets: Vec<(Vec3, f32)>,
    nodes: Vec<Node>,
    offers: Vec<Offer>,
    /// The bits of an offer's estimate, and then its index, so that no two are equal.
    queue: BinaryHeap<Reverse<u64>>,
    /// The last node of each body, and then of each target.
    latest: Vec<u32>,
    /// Linked lists of the bodies whose spots a node has been offered: a body, and the next entry.
    seen: Vec<(u32, u32)>,
    /// The corner on the far lead, once it has been reached from the last node.
    last_corner: Vec3,
}

impl Search {
    pub fn begin(&mut self, trip: &Trip, waypoints: impl Iterator<Item = Vec3>) -> Result<State> {
        self.targets.clear();
        for target in waypoints.chain([trip.to.tip]) {
            memory::push(&mut self.targets, (target, 0.0))?;
        }
        for stage in (1..self.targets.len()).rev() {
            let (next, rest) = self.targets[stage];
            let (target, cost) = &mut self.targets[stage - 1];
            *cost = rest + target.distance(next) + trip.bend_cost;
        }
        self.nodes.clear();
        self.offers.clear();
        self.queue.clear();
        self.seen.clear();
        memory::reset(&mut self.latest, trip.scene.bodies.len() + self.targets.len(), NONE)?;
        // Ports that are close together may need a whole loop.
        let is_cramped = trip.from.tip.distance(trip.to.tip) < 10.0 * trip.scene.bend;
        let tip = Node {
            at: trip.from.tip,
            heading: trip.from.outward,
            spare: 0.0,
            cost: 0.0,
            parent: NONE,
            stage: 0,
            owner: Owner::Swing(2 + u8::from(is_cramped)),
            key: 0,
            slide: Vec3::ZERO,
            sibling: NONE,
            seen: NONE,
        };
        self.reach(trip, tip)
    }

    /// Checks the best run that is left.
    pub fn step(&mut self, trip: &Trip) -> Result<State> {
        let Some(Reverse(entry)) = self.queue.pop() else { return Ok(State::Exhausted) };
        let offer = self.offers[entry as u32 as usize];
        let (from, at) = (self.nodes[offer.node as usize], offer.spot.at);
        let leads = from.leads(trip);
        let Some(run) = from.turn(trip, at) else {
            if offer.owner == Owner::Waypoint {
                self.miss(trip, offer.node, trip.scene.block(from.at, at, leads))?;
            }
            return Ok(State::Searching);
        };
        let mut node = Node {
            at,
            heading: run.heading,
            spare: run.spare,
            cost: from.cost_to(trip, at) + trip.bend_cost,
            parent: offer.node,
            stage: from.stage + u32::from(offer.owner == Owner::Waypoint),
            owner: offer.owner,
            key: offer.spot.key,
            slide: offer.spot.slide,
            sibling: NONE,
            seen: NONE,
        };
        let list = match offer.owner {
            Owner::Body(body) => Some(body as usize),
            Owner::Waypoint | Owner::Approach => {
                Some(trip.scene.bodies.len() + from.stage as usize)
            }
            Owner::Swing(_) => None,
        };
        node.sibling = list.map_or(NONE, |list| self.latest[list]);
        if self.is_known(trip, &node) {
            return Ok(State::Searching);
        }
        // A gap that is eased by a lead does not hold for the next run.
        let at_end = || trip.scene.block(at, at, [false; 2]);
        if let Some(block) =
            run.block(trip, at, leads).or_else(|| (offer.node == 0).then(at_end)?)
        {
            self.go_around(trip, offer.node, block.first)?;
            self.go_between(trip, &offer, block.first)?;
            if let Some(body) = block.at_end {
                self.move_out(trip, &offer, body)?;
            }
        } else if trip.scene.arc_is_clear(run.corner, from.heading, run.heading, leads) {
            if let Some(list) = list {
                self.latest[list] = self.nodes.len() as u32;
            }
            return self.reach(trip, node);
        } else if offer.owner == Owner::Waypoint {
            self.miss(trip, offer.node, None)?;
        }
        Ok(State::Searching)
    }

    /// Whether the spot has been reached in much the same way, or often enough.
    fn is_known(&self, trip: &Trip, node: &Node) -> bool {
        let mut visits_left = if matches!(node.owner, Owner::Body(_)) { 2 } else { 8 };
        let useful_spare = node.spare.min(trip.scene.bend) * 0.9;
        let mut index = node.sibling;
        while let Some(other) = self.nodes.get(index as usize) {
            if (other.key, other.stage) == (node.key, node.stage) {
                visits_left -= 1;
                let is_alike = other.heading.dot(node.heading) > 0.5 && other.spare >= useful_spare;
                if is_alike || visits_left == 0 {
                    return true;
                }
            }
            index = other.sibling;
        }
        false
    }

    /// Keeps `node`, and heads for its target.
    fn reach(&mut self, trip: &Trip, node: Node) -> Result<State> {
        let index = self.nodes.len() as u32;
        memory::push(&mut self.nodes, node)?;
        if node.stage as usize + 1 < self.targets.len() {
            let spot = Spot { at: self.target(&node), key: 0, slide: Vec3::ZERO };
            self.offer(trip, Offer { node: index, spot, owner: Owner::Waypoint, moves: 0 })?;
        } else if self.enter_port(trip, index)? {
            return Ok(State::Found);
        }
        match node.owner {
            Owner::Swing(left @ 1..) => self.swing(trip, index, left - 1)?,
            Owner::Waypoint => self.swing(trip, index, 1)?,
            _ => {}
        }
        Ok(State::Searching)
    }

    /// Tries the last run and the last turn. Failing that, it offers other ways.
    fn enter_port(&mut self, trip: &Trip, index: u32) -> Result<bool> {
        let (Trip { scene, to, .. }, node) = (trip, self.nodes[index as usize]);
        let corner = match index {
            0 => trip.from.corners_with(to, scene.bend).map(|corners| corners[1]),
            _ => to.corner_for(node.at, scene.bend),
        };
        let run = corner.and_then(|corner| node.turn(trip, corner));
        let corner = corner.unwrap_or(to.tip + to.outward * scene.bend);
        let leads = if index == 0 { [true; 2] } else { to.leads() };
        let block = match &run {
            Some(run) => run.block(trip, corner, leads),
            None => scene.block(node.at, corner, leads),
        };
        if let (Some(run), None) = (run, block)
            && scene.room(run.heading, -to.outward)
                <= run.spare.min(corner.distance(to.tip) + slack(trip))
            && scene.arc_is_clear(run.corner, node.heading, run.heading, node.leads(trip))
            && scene.arc_is_clear(corner, run.heading, -to.outward, to.leads())
        {
            self.last_corner = corner;
            return Ok(true);
        }
        self.miss(trip, index, block)?;
        if block.is_none_or(|block| block.at_end.is_some()) {
            self.offer_all(trip, index, Owner::Approach, &detour::by_port(scene, to, node.at))?;
        }
        Ok(false)
    }

    /// Offers other ways to a node that a body, or else a turn, keeps from its target.
    fn miss(&mut self, trip: &Trip, index: u32, block: Option<Block>) -> Result<()> {
        let Node { at, key, slide, parent, owner, .. } = self.nodes[index as usize];
        match (block, owner) {
            // The way may lead on round the node's own body, as it does out of a pocket.
            (Some(block), Owner::Body(own)) => {
                self.go_around(trip, index, block.first)?;
                if block.first != own as usize {
                    let offer =
                        Offer { node: parent, spot: Spot { at, key, slide }, owner, moves: 1 };
                    self.move_out(trip, &offer, block.first)?;
                }
                self.go_around(trip, index, own as usize)
            }
            (Some(block), _) => self.go_around(trip, index, block.first),
            (None, Owner::Body(_)) => self.swing(trip, index, 0),
            (None, _) => Ok(()),
        }
    }

    fn swing(&mut self, trip: &Trip, index: u32, left: u8) -> Result<()> {
        let node = self.nodes[index as usize];
        let (scene, target) = (trip.scene, self.target(&node));
        let room = (node.spare * 0.99).min(scene.bend);
        let spots = match index {
            0 => detour::by_port(scene, &trip.from, target),
            _ => detour::swings(
                scene,
                node.at,
                node.heading,
                room,
                scene.bend * (SHARPEST + 0.1),
                target,
            ),
        };
        self.offer_all(trip, index, Owner::Swing(left), &spots)
    }

    fn go_around(&mut self, trip: &Trip, index: u32, body: usize) -> Result<()> {
        let node = self.nodes[index as usize];
        let mut entry = node.seen;
        while let Some(&(seen, next)) = self.seen.get(entry as usize) {
            if seen == body as u32 {
                return Ok(());
            }
            entry = next;
        }
        self.nodes[index as usize].seen = self.seen.len() as u32;
        memory::push(&mut self.seen, (body as u32, node.seen))?;
        let solid = &trip.scene.bodies[body].solid;
        let spots = detour::around(trip.scene, solid, node.at, self.target(&node));
        self.offer_all(trip, index, Owner::Body(body as u32), &spots)
    }

    /// Offers the passage, if there is one, between a spot's body and the one that hides the spot.
    fn go_between(&mut self, trip: &Trip, offer: &Offer, other: usize) -> Result<()> {
        let (Owner::Body(body), 0) = (offer.owner, offer.moves) else { return Ok(()) };
        let pair = [other.min(body as usize), other.max(body as usize)];
        let solids = pair.map(|body| &trip.scene.bodies[body].solid);
        let (from, owner) = (self.nodes[offer.node as usize].at, Owner::Body(pair[0] as u32));
        for spot in detour::between(trip.scene, solids, from, offer.spot.at).as_slice() {
            let spot = Spot { key: !((pair[1] as u32) << 6 | spot.key), ..*spot };
            self.offer(trip, Offer { node: offer.node, spot, owner, moves: MAX_MOVES })?;
        }
        Ok(())
    }

    /// Offers a spot again, outside the body that holds it. That is how a doorway is found.
    fn move_out(&mut self, trip: &Trip, offer: &Offer, body: usize) -> Result<()> {
        if offer.moves == MAX_MOVES || !matches!(offer.owner, Owner::Body(_)) {
            return Ok(());
        }
        let solid = &trip.scene.bodies[body].solid;
        for moved in detour::out_of(trip.scene, solid, &offer.spot).as_slice() {
            let how = (body as u32 * 3 + moved.key + 1) << 6;
            let spot = Spot { key: offer.spot.key.wrapping_mul(0x9e37_79b1) ^ how, ..*moved };
            self.offer(trip, Offer { spot, moves: offer.moves + 1, ..*offer })?;
        }
        Ok(())
    }

    fn offer_all(&mut self, trip: &Trip, node: u32, owner: Owner, spots: &Spots) -> Result<()> {
        let mut spots = spots.as_slice().iter();
        spots.try_for_each(|&spot| self.offer(trip, Offer { node, spot, owner, moves: 0 }))
    }

    fn offer(&mut self, trip: &Trip, offer: Offer) -> Result<()> {
        let (node, at) = (&self.nodes[offer.node as usize], offer.spot.at);
        let (target, mut rest) = self.targets[node.stage as usize];
        if offer.owner != Owner::Waypoint {
            rest += at.distance(target) + trip.bend_cost;
        }
        // A spot that had to be moved is in a tight place, which usually takes more bends.
        rest += 1.5 * trip.bend_cost * f32::from(offer.moves);
        let greed = (FIRST_GREED + GREED_PER_OFFER * self.offers.len() as f32).min(MAX_GREED);
        let estimate = node.cost_to(trip, at) / greed + rest;
        if estimate.is_finite() {
            self.queue.try_reserve(1).map_err(memory::refused)?;
            self.queue
                .push(Reverse(u64::from(estimate.to_bits()) << 32 | self.offers.len() as u64));
            memory::push(&mut self.offers, offer)?;
        }
        Ok(())
    }

    fn target(&self, node: &Node) -> Vec3 {
        self.targets[node.stage as usize].0
    }

    /// How far from its port the search has got, squared.
    pub fn spread(&self) -> f32 {
        let distances = self.nodes.iter().map(|node| node.at.distance_squared(self.nodes[0].at));
        distances.max_by(f32::total_cmp).unwrap_or(0.0)
    }

    /// The most waypoints that any node has passed.
    pub fn furthest_stage(&self) -> usize {
        self.nodes.iter().map(|node| node.stage as usize).max().unwrap_or(0)
    }

    /// The line that was found, backwards: from the tip of `trip.to` to that of `trip.from`.
    pub fn trace(&self, trip: &Trip, line: &mut Vec<Corner>) -> Result<()> {
        line.clear();
        memory::reserve(line, self.nodes.len() + 3)?;
        line.extend([trip.to.tip, self.last_corner].map(Corner::free));
        let mut node = &self.nodes[self.nodes.len() - 1];
        while let Some(parent) = self.nodes.get(node.parent as usize) {
            line.push(Corner { at: node.at, is_waypoint: node.owner == Owner::Waypoint });
            node = parent;
        }
        let first = trip.from.corner_for(line[line.len() - 1].at, trip.scene.bend);
        line.extend(first.into_iter().chain([trip.from.tip]).map(Corner::free));
        Ok(())
    }
}

/// What rounding may take from a lead's room, which matters where the lead hardly turns.
fn slack(trip: &Trip) -> f32 {
    trip.scene.bend * 1e-4
}

impl Node {
    fn cost_to(&self, trip: &Trip, at: Vec3) -> f32 {
        let depth = (trip.from.tip.y.min(trip.to.tip.y) - at.y).max(0.0);
        self.cost + self.at.distance(at) + depth * DEPTH_COST
    }

    fn leads(&self, trip: &Trip) -> Leads {
        if self.parent == NONE { trip.from.leads() } else { [false; 2] }
    }

    /// The run to `target`, if there is room to turn onto it.
    fn turn(&self, trip: &Trip, target: Vec3) -> Option<Run> {
        let (corner, spare) = match self.parent {
            NONE => (trip.from.corner_for(target, trip.scene.bend)?, f32::MAX),
            _ => (self.at, self.spare),
        };
        let length = corner.distance(target);
        let heading = (target - corner) / length;
        let room = trip.scene.room(self.heading, heading);
        (room <= spare.min(length)).then_some(Run { corner, heading, room, spare: length - room })
    }
}

impl Run {
    fn block(&self, trip: &Trip, end: Vec3, leads: Leads) -> Option<Block> {
        trip.scene.block(self.corner + self.heading * self.room, end, leads)
    }
}
