//! Finds a line of corners round obstacles, with room for a bend at each, and few of them.
//!
//! One [search](search) starts at each port, and they take turns: leaving a tight place is much
//! quicker than finding the way into it, and a search that runs dry shows which port is enclosed.

mod detour;
mod port;
mod scene;
mod search;
mod solid;
mod tidy;

use std::fmt::Display;

use glam::Vec3;

use super::{Obstacle, PipeDesc};
use crate::job::Job;
use crate::{Error, ErrorKind, Result, memory};
use port::Lead;
use scene::Scene;
use search::{Search, State, Trip};
use tidy::Corner;

/// The most obstacles for one pipe, with the pieces of the earlier pipes.
const MAX_OBSTACLES: usize = 100_000;

const MAX_WAYPOINTS: usize = 1000;

/// The most runs that the searches try, and the most pairs of a run and an obstacle.
const MAX_STEPS: usize = 40_000;
const MAX_PAIRS: usize = 400_000_000;

/// The runs that one search may still try when the other has run dry.
const LAST_STEPS: usize = 2000;

/// Scratch for routing, which is reused from pipe to pipe.
#[derive(Default)]
pub(super) struct Router {
    /// How many of the obstacles are the site's. The rest are pieces of earlier pipes.
    pub site_count: usize,
    scene: Scene,
    searches: [Search; 2],
    /// Without repeats, each with its place in the description.
    waypoints: Vec<(Vec3, usize)>,
    line: Vec<Corner>,
    trial: Vec<Corner>,
    corners: Vec<Vec3>,
}

impl Router {
    /// The corners from the start's lead to the end's, through the waypoints. The first and the last
    /// lie on the leads' lines, and are one corner where those meet. With `grounded` the route goes
    /// around boxes and spheres as seen from above, and ignores capsules.
    pub fn find(
        &mut self,
        desc: &PipeDesc,
        obstacles: &[Obstacle],
        grounded: bool,
        job: &Job,
    ) -> Result<&[Vec3]> {
        check_count("obstacles and pieces of earlier pipes", obstacles.len(), MAX_OBSTACLES)?;
        check_count("waypoints", desc.waypoints.len(), MAX_WAYPOINTS)?;
        self.scene.load(desc, obstacles, grounded)?;
        let leads = leads(desc);
        self.corners.clear();
        if desc.waypoints.is_empty() && self.is_straight(&leads, desc.reach()) {
            let share = desc.start_lead / (desc.start_lead + desc.end_lead);
            memory::push(&mut self.corners, desc.start + leads[1].from * share)?;
            return Ok(&self.corners);
        }
        self.take_waypoints(desc)?;
        self.search(&leads, desc.reach(), job)?;
        let inner = &self.line[1..self.line.len() - 1];
        memory::reserve(&mut self.corners, inner.len())?;
        self.corners.extend(inner.iter().map(|corner| corner.at + desc.start));
        Ok(&self.corners)
    }

    /// Whether the ports face each other with nothing between, however near they are.
    fn is_straight(&self, [start, end]: &[Lead; 2], reach: f32) -> bool {
        let Some(heading) = end.from.try_normalize() else { return false };
        if heading.distance(start.outward) > 1e-5 || heading.distance(-end.outward) > 1e-5 {
            return false;
        }
        let (scene, far) = (&self.scene, self.scene.project(end.from));
        scene.bodies.iter().all(|body| {
            let is_at = |port: Vec3| body.solid.distance(port, port) <= reach;
            body.solid.distance(Vec3::ZERO, far) >= scene.gap || is_at(Vec3::ZERO) || is_at(far)
        })
    }

    fn take_waypoints(&mut self, desc: &PipeDesc) -> Result<()> {
        self.waypoints.clear();
        for (index, waypoint) in desc.waypoints.iter().enumerate() {
            let at = waypoint - desc.start;
            if let Some(block) = self.scene.block(at, at, [false; 2]) {
                let obstacle = self.scene.bodies[block.first].index;
                return Err(no_route(
                    format_args!(
                        "waypoints[{index}] is in or too near {}",
                        Named(obstacle, self.site_count)
                    ),
                    "Move it",
                ));
            }
            let repeats = |(last, _): &(Vec3, _)| last.distance(at) <= self.scene.bend * 1e-3;
            if !self.waypoints.last().is_some_and(repeats) {
                memory::push(&mut self.waypoints, (at, index))?;
            }
        }
        Ok(())
    }

    /// Fills `line`, from the start's tip to the end's.
    fn search(&mut self, leads: &[Lead; 2], reach: f32, job: &Job) -> Result<()> {
        let [start, end] = leads.each_ref().map(|lead| {
            lead.open(&mut self.scene, reach).map_err(|obstacle| {
                let port = PORTS[lead.side];
                let why = format_args!(
                    "the lead at the {port} runs into {}",
                    Named(obstacle, self.site_count)
                );
                no_route(why, "Move or turn that port, shorten its lead")
            })
        });
        let (start, end, scene) = (start?, end?, &self.scene);
        let bend_cost = (3.0 * scene.bend).max(0.12 * start.tip.distance(end.tip));
        let trips =
            [(start, end), (end, start)].map(|(from, to)| Trip { scene, from, to, bend_cost });
        let waypoints = self.waypoints.iter().map(|&(at, _)| at);
        let mut states = [
            self.searches[0].begin(&trips[0], waypoints.clone())?,
            self.searches[1].begin(&trips[1], waypoints.rev())?,
        ];
        let size = scene.bodies.len().max(100);
        let mut limit = MAX_STEPS.min(MAX_PAIRS / size);
        let mut step = 0;
        let found = loop {
            if let Some(side) = states.iter().position(|&state| state == State::Found) {
                break side;
            }
            if step == limit || states == [State::Exhausted; 2] {
                return Err(self.failure(states, step));
            }
            let side = if states[step % 2] == State::Searching { step % 2 } else { 1 - step % 2 };
            states[side] = self.searches[side].step(&trips[side])?;
            step += 1;
            if states[side] == State::Exhausted {
                limit = limit.min(step + LAST_STEPS);
            }
            if step % (400_000 / size) == 0 {
                job.progress(0.0)?;
            }
        };
        self.searches[found].trace(&trips[found], &mut self.line)?;
        if found == 0 {
            self.line.reverse();
        }
        tidy::tidy(&trips[0], &mut self.line, &mut self.trial)
    }

    /// The error after `steps` runs, when neither search has found a way.
    fn failure(&self, states: [State; 2], steps: usize) -> Error {
        // If both have run dry, the one outside the enclosure has got further.
        let spread = |&side: &usize| self.searches[side].spread().to_bits();
        let enclosed = (0..2).filter(|&side| states[side] == State::Exhausted).min_by_key(spread);
        let Some(side) = enclosed else {
            let why = format_args!("the search gave up after {steps} tries");
            return no_route(why, "Add a waypoint to show the way, pass fewer obstacles");
        };
        let [passed, other] = [side, 1 - side].map(|side| self.searches[side].furthest_stage());
        let (count, port) = (self.waypoints.len(), PORTS[side]);
        if passed == 0 && other == count {
            let why = format_args!("the {port} is enclosed, or has no room to turn");
            return no_route(why, "Open a way");
        }
        let nth = passed.saturating_sub(1);
        let (_, index) = self.waypoints[[nth, count - 1 - nth][side]];
        let port = if passed == 0 { port } else { PORTS[1 - side] };
        let why = format_args!("no way leads from waypoints[{index}] to the {port}");
        no_route(why, "Open a way, move the waypoint")
    }
}

const PORTS: [&str; 2] = ["start", "end"];

/// Such a lead is not refused, as the obstacle may be a loose box round a machine.
pub(super) fn warn_of_ports_that_face_in(desc: &PipeDesc, obstacles: &[Obstacle], job: &mut Job) {
    let reach = desc.reach();
    for lead in leads(desc) {
        if let Some(index) = obstacles.iter().position(|it| lead.faces_into(it, desc.start, reach))
        {
            let port = PORTS[lead.side];
            job.warn(format_args!(
                "pipe: the {port} faces into obstacles[{index}], so the pipe runs through that. \
                 Move the port, or turn {port}_direction"
            ));
        }
    }
}

/// The two leads, measured from the start.
fn leads(desc: &PipeDesc) -> [Lead; 2] {
    let start = Lead {
        from: Vec3::ZERO,
        outward: desc.start_direction,
        length: desc.start_lead,
        side: 0,
        is_tee: false,
    };
    let end = match desc.closed {
        true => Lead { outward: -start.outward, side: 1, ..start },
        false => Lead {
            from: desc.end - desc.start,
            outward: -desc.end_direction,
            length: desc.end_lead,
            side: 1,
            is_tee: desc.tee.is_some(),
        },
    };
    [start, end]
}

struct Named(usize, usize);

impl Display for Named {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self(index, site_count) = *self;
        if index < site_count {
            write!(f, "obstacles[{index}]")
        } else {
            f.write_str("an earlier pipe")
        }
    }
}

fn no_route(why: impl Display, cure: &str) -> Error {
    let message = format!("pipe: no route: {why}. {cure}, or lower clearance or bend_radius");
    Error::new(ErrorKind::NoRoute, message)
}

fn check_count(what: &str, count: usize, limit: usize) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    let message = format!("pipe: there are {count} {what}; the limit for a route is {limit}");
    Err(Error::new(ErrorKind::TooLarge, message))
}
