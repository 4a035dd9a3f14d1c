//! A few boxes that hold a group between them, and as little air as they can. Studs are left
//! out, so that floors are flat and bricks stack.

mod cells;
mod split;

use glam::Vec3;

use self::cells::{Cells, Hollow};
use super::lod::StandIn;
use super::soup::Placed;
use super::{OptimizeDesc, Removal, faces};
use crate::job::Job;
use crate::{Bounds, Result};

/// In LDraw units: half a plate.
const LEAST_CELL: f32 = 4.0;

/// In LDraw units. A box around a sheet is this thick.
const LEAST_THICKNESS: f32 = 1.0;

/// While they are joined, boxes count as larger than they are, by this share of a typical one's size.
const MARGIN: f32 = 0.1;

/// The boxes for `placed`, the largest first. `unit` is the length of an LDraw unit.
pub(super) fn boxes(
    placed: &[Placed],
    desc: &OptimizeDesc,
    unit: f32,
    job: &mut Job,
) -> Result<Vec<Bounds>> {
    let count = desc.collider_boxes as usize;
    if count == 0 {
        return Ok(Vec::new());
    }
    let parts = job.within(0.0..0.0, |job| StandIn::without_studs(placed, unit, job))?;
    let placed = &parts.placed()?;
    let Some(bounds) = faces::survey(placed, job, 0.0..0.1, |_| true)?.bounds else {
        return Ok(Vec::new());
    };
    let mut cells = Cells::of(placed, bounds, LEAST_CELL * unit, job)?;
    cells.fill(match desc.remove {
        Removal::Unseen => Hollow { width: f32::INFINITY, height: f32::INFINITY },
        // Rooms stay empty. This is the inside of a brick two studs wide.
        _ => Hollow { width: 36.0 * unit, height: 24.0 * unit },
    })?;
    job.progress(0.8)?;

    // No single cut saves anything on an arch or a ring, so it cuts too often and then joins.
    let mut boxes = split::split(&cells, (8 * count + 64).min(2048))?;
    for Bounds { min, max } in &mut boxes {
        let lack = (LEAST_THICKNESS * unit - (*max - *min)).max(Vec3::ZERO) / 2.0;
        (*min, *max) = (*min - lack, *max + lack);
    }
    join(&mut boxes, 0.0, |_, air| air <= volume_of(Vec3::splat(cells.side)) / 4.0, job)?;
    let pieces = boxes.clone();
    // By volume alone, a thin wall across a wide gap would cost nothing.
    let margin = MARGIN * (bounds.max - bounds.min).max_element() / (count as f32).sqrt();
    join(&mut boxes, margin, |left, _| left > count, job)?;
    trim(&mut boxes, &pieces);
    boxes.sort_by(|&a, &b| volume(b).total_cmp(&volume(a)));
    Ok(boxes)
}

fn volume(bounds: Bounds) -> f64 {
    volume_of(bounds.max - bounds.min)
}

fn volume_of(size: Vec3) -> f64 {
    size.as_dvec3().element_product()
}

/// Shrinks each box to those of `pieces` that no other box holds.
fn trim(boxes: &mut Vec<Bounds>, pieces: &[Bounds]) {
    let holds = |outer: Bounds, piece: Bounds| outer.union(piece) == outer;
    for own in (0..boxes.len()).rev() {
        let outer = boxes.swap_remove(own);
        let needs_it =
            |&piece: &Bounds| holds(outer, piece) && !boxes.iter().any(|&it| holds(it, piece));
        let trimmed = pieces.iter().copied().filter(needs_it).reduce(Bounds::union);
        boxes.extend(trimmed);
    }
}

/// Joins the pair that takes in the least air, with each box `margin` larger, for as long as
/// `goes_on` says so of the boxes that are left and of that air.
fn join(
    boxes: &mut Vec<Bounds>,
    margin: f32,
    goes_on: impl Fn(usize, f64) -> bool,
    job: &Job,
) -> Result<()> {
    let volume = |bounds: Bounds| volume_of(bounds.max - bounds.min + margin);
    let air = |a: Bounds, b: Bounds| volume(a.union(b)) - volume(a) - volume(b);
    let least = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0);
    let best_for = |own: usize, boxes: &[Bounds]| {
        let others = (0..boxes.len()).filter(|&other| other != own);
        let rated = others.map(|other| (air(boxes[own], boxes[other]), other));
        rated.min_by(least).unwrap_or((f64::INFINITY, own))
    };
    // What each box's best pair cost when it was last looked at. It is checked before it is used.
    let mut costs = vec![f64::NEG_INFINITY; boxes.len()];
    for step in 1usize.. {
        if step.is_multiple_of(256) {
            job.progress(0.9)?;
        }
        let Some((known, own)) = costs.iter().copied().zip(0..).min_by(least) else { break };
        let (cost, partner) = best_for(own, boxes);
        if cost > known {
            costs[own] = cost;
        } else if partner != own && goes_on(boxes.len(), cost) {
            (boxes[own], costs[own]) = (boxes[own].union(boxes[partner]), f64::NEG_INFINITY);
            boxes.swap_remove(partner);
            costs.swap_remove(partner);
        } else {
            break;
        }
    }
    Ok(())
}
