//! Makes one ring of an outline and its holes, by a cut from each hole to a corner that it sees.

use std::ops::Range;

use glam::DVec2;

use super::ON;
use super::ears::Link;
use super::plane::{sweep, turn};
use crate::pace::Pace;
use crate::{Result, memory};

/// Joins `rings`, each a range of `links` and whether it is a hole. Says whether that could be done.
pub(super) fn join(
    links: &mut Vec<Link>,
    rings: &[(Range<usize>, bool)],
    pace: &mut Pace,
) -> Result<bool> {
    if rings.iter().filter(|(_, is_hole)| !is_hole).count() != 1 {
        return Ok(false);
    }
    if rings.len() == 1 {
        return Ok(true);
    }
    // From the right, so that no hole that is still loose lies in a bridge's way.
    let mut order = Vec::new();
    let x = |index: usize| links[index].corner.point.x;
    let rightmost = |(ring, is_hole): &(Range<usize>, bool)| {
        let tip = ring.clone().max_by(|&a, &b| x(a).total_cmp(&x(b))).unwrap_or(ring.start);
        (if *is_hole { x(tip) } else { f64::INFINITY }, tip, ring.clone())
    };
    memory::refill(&mut order, rings.iter().map(rightmost))?;
    order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));

    let mut joined = Vec::new();
    memory::reserve(&mut joined, links.len() + 2 * rings.len())?;
    memory::reserve(links, 2 * rings.len())?;
    joined.extend(order[0].2.clone());
    for (_, tip, hole) in order.into_iter().skip(1) {
        pace.tick(joined.len())?;
        let ends = seen_from(links[tip].corner.point, links, &joined).and_then(|seen| {
            let from = facing(links, hole.clone(), tip, seen)?;
            Some((from, facing(links, joined.iter().copied(), seen, tip)?))
        });
        let Some((from, to)) = ends else { return Ok(false) };
        // The ring now runs to, from, round the hole, and back through copies of the two.
        let (from_again, to_again) = (links.len(), links.len() + 1);
        let (last_of_hole, onward) = (links[from].before, links[to].after);
        links.push(Link { before: last_of_hole, after: to_again, ..links[from] });
        links.push(Link { before: from_again, after: onward, ..links[to] });
        (links[last_of_hole].after, links[onward].before) = (from_again, to_again);
        (links[to].after, links[from].before) = (from, to);
        joined.extend(hole.chain([from_again, to_again]));
    }
    Ok(true)
}

/// One of the links in `ring` that can be seen from `eye`, on its right.
fn seen_from(eye: DVec2, links: &[Link], ring: &[usize]) -> Option<usize> {
    let point = |index: usize| links[index].corner.point;
    let crossing = |&start: &usize| {
        let (a, b) = (point(start), point(links[start].after));
        let is_ahead = a.y <= eye.y && eye.y < b.y && turn(a, b, eye) > 0.0;
        is_ahead.then(|| (a.x + (b.x - a.x) * ((eye.y - a.y) / (b.y - a.y)), start))
    };
    let (_, start) = ring.iter().filter_map(crossing).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let end = links[start].after;
    let (a, b) = (point(start), point(end));

    // An end of that edge is seen, unless corners stand before it. Then the one that lies nearest
    // in angle to the ray is.
    let (mut best, side) = if a.x > b.x { (start, -1.0) } else { (end, 1.0) };
    for &index in ring {
        let other = point(index);
        if other.x > eye.x && side * (other.y - eye.y) >= 0.0 && turn(a, b, other) > 0.0 {
            let [to_other, to_best] = [other, point(best)].map(|it| it.distance(eye));
            let aside = side * turn(eye, point(best), other) / to_other.max(to_best);
            if aside < -ON || (aside <= ON && to_other < to_best) {
                best = index;
            }
        }
    }
    Some(best)
}

/// Of the links `among` that are at the place of `at`, the one whose inner angle holds `target`.
fn facing(
    links: &[Link],
    mut among: impl Iterator<Item = usize>,
    at: usize,
    target: usize,
) -> Option<usize> {
    let toward = |index: usize| links[index].corner.point - links[at].corner.point;
    among.find(|&index| {
        let Link { corner, before, after } = links[index];
        corner.place == links[at].corner.place
            && sweep(toward(after), toward(target)) < sweep(toward(after), toward(before))
    })
}
