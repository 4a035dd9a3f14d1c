//! The normals that derivatives do not settle: at kinks, at poles and along seams.

use glam::{DVec3, Vec3};

use super::edges::{Edge, Edges, Seam};
use super::sheet::Sheet;
use crate::Result;
use crate::job::Job;
use crate::surface::frames::Part;

/// The cosine of one degree. A seam whose normals differ by more is a crease.
const SMOOTH: f32 = 0.99985;

/// Points between two chances to cancel.
const POINTS_A_REPORT: usize = 1 << 16;

/// Gives each defined point its final normal and tangent.
pub(super) fn mend(sheet: &mut Sheet, edges: &Edges, job: &Job) -> Result<()> {
    let ([width, depth], mut mended) = (sheet.size(), 0);
    for row in 0..depth {
        if !sheet.kinked[row] {
            continue;
        }
        for column in 0..width {
            if sheet.frames.lacks_normal(sheet.point([column, row])) {
                take_from_neighbours(sheet, edges, [column, row]);
                mended += 1;
            }
        }
        if mended >= POINTS_A_REPORT {
            mended = 0;
            job.progress(1.0)?;
        }
    }
    for (edge, _) in Edge::all(sheet).into_iter().zip(edges.poles).filter(|(_, is_pole)| *is_pole) {
        mend_pole(sheet, edge);
    }
    edges.join(sheet, |sheet, from, to, seam| {
        // Across a reversed seam, the front goes on as the back.
        let sign = if seam == Seam::Reversed { -1.0 } else { 1.0 };
        let normal = sheet.frames.get(Part::Normal, from) * sign;
        if normal.dot(sheet.frames.get(Part::Normal, to)) > SMOOTH {
            sheet.frames.orient(to, normal, sheet.frames.get(Part::Tangent, to).as_dvec3());
        }
    });
    Ok(())
}

/// The position one step along u or v, which may lie across a seam.
#[inline]
fn neighbour(
    sheet: &Sheet,
    edges: &Edges,
    mut at: [usize; 2],
    axis: usize,
    step: isize,
) -> Option<DVec3> {
    let size = sheet.size();
    at[axis] = at[axis].wrapping_add_signed(step);
    if at[axis] >= size[axis] {
        at[1 - axis] = edges.seams[axis]?.opposite(at[1 - axis], size[1 - axis]);
        at[axis] = if step > 0 { 1 } else { size[axis] - 2 };
    }
    sheet.frames.position(sheet.point(at))
}

/// Puts the differences between a point's neighbours in the place of its derivatives.
fn take_from_neighbours(sheet: &mut Sheet, edges: &Edges, at: [usize; 2]) {
    let point = sheet.point(at);
    let Some(middle) = sheet.frames.position(point) else { return };
    let difference = |axis| {
        let side = |step| neighbour(sheet, edges, at, axis, step).unwrap_or(middle);
        side(1) - side(-1)
    };
    let (along_u, along_v) = (difference(0), difference(1));
    let mut normal = along_v.cross(along_u);
    if normal.length() <= 1e-6 * (along_u.length_squared() + along_v.length_squared()) {
        normal = largest_face(sheet, at);
    }
    sheet.frames.orient(point, normal.normalize_or(DVec3::Y).as_vec3(), along_u);
}

/// The area vector of the largest triangle at a point. A sum would cancel where the sheet passes
/// through itself, as at the waist of a double cone.
fn largest_face(sheet: &Sheet, [column, row]: [usize; 2]) -> DVec3 {
    const RING: [[isize; 2]; 7] = [[0, 1], [1, 1], [1, 0], [0, -1], [-1, -1], [-1, 0], [0, 1]];
    let [width, depth] = sheet.size();
    let position = |[right, up]: [isize; 2]| {
        let column = column.checked_add_signed(right).filter(|&column| column < width)?;
        let row = row.checked_add_signed(up).filter(|&row| row < depth)?;
        sheet.frames.position(sheet.point([column, row]))
    };
    let faces = RING.windows(2).filter_map(|pair| {
        let middle = position([0, 0])?;
        Some((position(pair[0])? - middle).cross(position(pair[1])? - middle))
    });
    faces.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default()
}

/// Carries each normal of the next line on to the pole, along a circular arc: that is exact for a
/// sphere and for a cone. If they draw together on the way, the pole is smooth, and has just one.
fn mend_pole(sheet: &mut Sheet, edge: Edge) {
    // The normal next to the pole, and where it arrives.
    let carried = |sheet: &Sheet, place| {
        let (frames, inner) = (&sheet.frames, edge.inner().point(place));
        let chord = frames.position(inner)? - frames.position(edge.point(place))?;
        let normal = frames.get(Part::Normal, inner).as_dvec3();
        Some((normal, normal.reflect(chord.normalize_or_zero()).normalize()))
    };
    let mut sum = DVec3::ZERO;
    for place in 0..edge.count {
        // The two ends of a closed ring are one point.
        let weight = if place == 0 || place == edge.count - 1 { 0.5 } else { 1.0 };
        sum += carried(sheet, place).map_or(DVec3::ZERO, |(_, arrived)| arrived * weight);
    }
    let mean = sum.normalize_or_zero();
    let (mut before, mut after) = (0.0, 0.0);
    for (normal, arrived) in (0..edge.count).filter_map(|place| carried(sheet, place)) {
        before = normal.distance_squared(mean).max(before);
        after = arrived.distance_squared(mean).max(after);
    }
    let shared: Option<Vec3> = (after <= before / 2.0 + 1e-8).then(|| mean.as_vec3());
    for place in 0..edge.count {
        if let Some((_, arrived)) = carried(sheet, place) {
            let along = sheet.frames.get(Part::Tangent, edge.inner().point(place)).as_dvec3();
            sheet.frames.orient(edge.point(place), shared.unwrap_or(arrived.as_vec3()), along);
        }
    }
}
