//! What a move does beyond its error. Flattening a step, folding a texture or closing a hole costs
//! its whole size, so only small ones are.

use fearless_simd::{f32x8, prelude::*};
use glam::{Vec2, Vec3};

use super::fan::{Fan, MAX_VALENCE, seen_from};
use super::lanes::{LANES, Vectors};
use super::moves::NEVER;
use super::shell::{Shell, normal_and_area};
use super::witnesses::Homes;
use crate::bits::Ones;

/// The cosine past which a triangle has flipped. A wall may just be laid flat.
const FLIPPED: f32 = -1e-3;

/// The cosines past which a triangle has turned sharply: in one step, and since the source.
const SHARP: (f32, f32) = (0.5, 0.3);

/// The cost of the harm that a fan's centre does by moving to `to`, which is tidy. `homes` become
/// the blades that it keeps.
#[inline(always)]
pub fn cost<S: Simd>(simd: S, shell: &Shell, fan: &Fan, to: u32, homes: &mut Homes) -> f32 {
    let lost = fan.touching(simd, to);
    let is_crowded = shell.points[to as usize].valence as usize > 4 * MAX_VALENCE;
    if is_crowded || empties_a_submesh(shell, fan, lost) || parts_a_skin(shell, fan, lost, to) {
        return NEVER;
    }
    homes.blades = fan.all() & !lost;
    let mut cost = 0.0f32;
    for blade in Ones(turned(simd, shell, fan, to, homes)) {
        cost = cost.max(turning_cost(shell, fan, blade, to));
    }
    if !shell.uvs.is_empty() {
        cost = cost.max(folding_cost(shell, fan, lost, to));
    }
    if cost == NEVER { NEVER } else { cost.max(pinching_cost(simd, shell, fan, lost, to)) }
}

#[inline(always)]
fn empties_a_submesh(shell: &Shell, fan: &Fan, lost: u64) -> bool {
    let submesh = |blade: usize| shell.faces[fan.faces[blade] as usize].submesh;
    for own in Ones(lost).map(submesh) {
        let left = shell.left_in[own as usize] as usize;
        if left <= MAX_VALENCE && left == Ones(lost).filter(|&blade| submesh(blade) == own).count()
        {
            return true;
        }
    }
    false
}

/// Whether a seam ends at the centre, and would leave the triangles beyond it two skins to choose from.
#[inline(always)]
fn parts_a_skin(shell: &Shell, fan: &Fan, lost: u64, to: u32) -> bool {
    let looks = || Ones(lost).map(|blade| fan.look(shell, blade, fan.side_of(blade, to)));
    !fan.seams.is_empty()
        && looks()
            .any(|a| looks().any(|b| (a.submesh, a.skins[0]) == (b.submesh, b.skins[0]) && a != b))
}

/// Shapes the `homes`, and gives those of them that may have turned sharply or lost their area.
#[inline(always)]
pub fn turned<S: Simd>(simd: S, shell: &Shell, fan: &Fan, to: u32, homes: &mut Homes) -> u64 {
    let center = Vectors::splat(simd, shell.position(fan.center));
    let target = Vectors::splat(simd, shell.position(to));
    let mut turned = 0;
    for chunk in 0..fan.count.div_ceil(LANES) {
        let a = shell.positions(simd, &fan.rims[0].as_chunks().0[chunk]);
        let b = shell.positions(simd, &fan.rims[1].as_chunks().0[chunk]);
        let faces = &fan.faces.as_chunks().0[chunk];
        let source = Vectors::gather(simd, &shell.faces, faces, |face| face.normal);
        let (u, v) = (a - target, b - target);
        let (before, after) = ((a - center).cross(b - center), u.cross(v));
        let square = after.square();
        let has_area = square.simd_gt(u.square() * v.square() * Shell::IN_LINE + 1e-30);
        let over = has_area.select(f32x8::splat(simd, 1.0) / square, f32x8::splat(simd, 0.0));
        homes.shape(chunk, faces, [u, v], after.scaled(over));

        // Signed squares of cosines, with no root.
        let (step, whole) = (after.dot(before), after.dot(source));
        let is_steady = (step * over * step.abs()).simd_gt(before.square() * (SHARP.0 * SHARP.0))
            & (whole * over * whole.abs()).simd_gt(SHARP.1 * SHARP.1);
        turned |= (!is_steady).to_bitmask() << (chunk * LANES);
    }
    turned & homes.blades
}

fn turning_cost(shell: &Shell, fan: &Fan, blade: usize, to: u32) -> f32 {
    let sides = |point| sides(shell, fan, blade, point);
    let (normal, area) = normal_and_area(sides(to));
    let source = shell.faces[fan.faces[blade] as usize].normal;
    // A triangle that had no area may stay so, or open the way that its neighbours face.
    let (before, source) = match source == Vec3::ZERO {
        true if area == 0.0 => return 0.0,
        true => [fan.normal(shell).normalize_or(normal); 2].into(),
        false => (normal_and_area(sides(fan.center)).0, source),
    };
    let (step, whole) = (normal.dot(before), normal.dot(source));
    if area == 0.0 || step < FLIPPED || whole < FLIPPED {
        NEVER
    } else if step < SHARP.0 || whole < SHARP.1 {
        longest_square(sides(to))
    } else {
        0.0
    }
}

/// The cost of mirroring or squashing a triangle's texture. On a height field, that is also of
/// making one stand upright.
#[inline(always)]
fn folding_cost(shell: &Shell, fan: &Fan, lost: u64, to: u32) -> f32 {
    let side_of = |apex: Vec2, a: Vec2, b: Vec2| {
        let (u, v) = (a - apex, b - apex);
        let area = u.perp_dot(v);
        let has_area = area * area > 1e-7 * u.length_squared() * v.length_squared();
        i32::from(has_area) * if area > 0.0 { 1 } else { -1 }
    };
    let (mut cost, mut last) = (0.0f32, None);
    for heir in Ones(lost).map(|blade| fan.look(shell, blade, fan.side_of(blade, to))) {
        if last.replace(heir) == Some(heir) {
            continue;
        }
        let (before, after) =
            (shell.uvs[heir.skins[0] as usize], shell.uvs[heir.skins[1] as usize]);
        for blade in Ones(if before == after { 0 } else { fan.all() & !lost }) {
            let (own, other) = (fan.look(shell, blade, 0), fan.look(shell, blade, 1));
            let (a, b) = (shell.uvs[own.skins[1] as usize], shell.uvs[other.skins[1] as usize]);
            let (was, is) = (side_of(before, a, b), side_of(after, a, b));
            if was != is && was != 0 && (own.submesh, own.skins[0]) == (heir.submesh, heir.skins[0])
            {
                cost = cost.max(longest_square(sides(shell, fan, blade, to)));
            }
        }
    }
    cost
}

/// The link condition (Dey et al., 1999): the two points may share only the neighbours of the
/// triangles between them, and no edge. Any other closes a loop, around a hole or a neck.
#[inline(always)]
fn pinching_cost<S: Simd>(simd: S, shell: &Shell, fan: &Fan, lost: u64, to: u32) -> f32 {
    let mut cost = 0.0f32;
    for &face in shell.faces_at(to) {
        let (_, [a, b]) = seen_from(to, shell.corners[face as usize]);
        let (at_a, at_b) = (fan.touching(simd, a), fan.touching(simd, b));
        for (point, blades) in [(a, at_a), (b, at_b)] {
            if ((blades != 0) & (blades & lost == 0)) | (at_a & at_b != 0) {
                let from_center = |point| shell.position(point) - shell.position(fan.center);
                cost = cost.max(4.0 * longest_square([from_center(to), from_center(point)]));
            }
        }
    }
    cost
}

/// Two sides of a blade, with the centre at `apex`.
fn sides(shell: &Shell, fan: &Fan, blade: usize, apex: u32) -> [Vec3; 2] {
    let side = |side: usize| shell.position(fan.rims[side][blade]) - shell.position(apex);
    [side(0), side(1)]
}

fn longest_square([u, v]: [Vec3; 2]) -> f32 {
    u.length_squared().max(v.length_squared()).max((u - v).length_squared())
}
