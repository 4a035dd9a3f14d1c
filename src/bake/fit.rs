//! Finds the values at the vertices that cost least, by conjugate gradients with Jacobi's
//! preconditioner. Thickness and occlusion are solved side by side.

use glam::{DVec2, Vec2};

use super::samples::Moments;
use crate::{Result, memory};

/// It starts from the mean about each vertex, and a vertex is felt only a few triangles away.
const STEPS: usize = 24;

/// The triangles between two calls of `pause`.
const STRETCH: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
struct Knot {
    mass: f64,
    diagonal: DVec2,
    value: DVec2,
    residual: DVec2,
    direction: DVec2,
    /// The matrix times the directions.
    product: DVec2,
}

/// A value for each vertex that `knots` names, if it is on a face. `pause` may cancel.
pub fn solve(
    knots: &[u32],
    triangles: &[[u32; 3]],
    moments: &[Option<Moments>],
    pause: &dyn Fn() -> Result<()>,
) -> Result<Vec<Option<Vec2>>> {
    let faces = Faces { knots, triangles, moments, pause };
    let mut all = memory::filled(knots.len(), Knot::default())?;
    faces.each(|corners, Moments { masses, loads, springs, .. }| {
        for i in 0..3 {
            let knot = &mut all[corners[i]];
            knot.mass += f64::from(masses[i]);
            knot.residual += loads[i].as_dvec2();
            let (to, from) = ((i + 1) % 3, (i + 2) % 3);
            if corners[to] != corners[from] {
                all[corners[to]].diagonal += springs[i].as_dvec2();
                all[corners[from]].diagonal += springs[i].as_dvec2();
            }
        }
    })?;
    for knot in &mut all {
        knot.diagonal = if knot.mass > 0.0 { knot.diagonal + knot.mass } else { DVec2::ONE };
        knot.direction = ratio(knot.residual, DVec2::splat(knot.mass));
    }
    faces.multiply(&mut all)?;
    let mut misfit = advance(&mut all, DVec2::ONE);

    let (least, mut carried) = (all.iter().map(|knot| knot.mass).sum::<f64>() * 1e-12, DVec2::ZERO);
    for _ in 0..STEPS {
        if misfit.max_element() <= least {
            break;
        }
        for knot in &mut all {
            knot.direction = knot.residual / knot.diagonal + knot.direction * carried;
        }
        faces.multiply(&mut all)?;
        let curvature = all.iter().map(|knot| knot.direction * knot.product).sum();
        let next = advance(&mut all, ratio(misfit, curvature));
        (carried, misfit) = (ratio(next, misfit), next);
    }

    let value = |knot: &Knot| (knot.mass > 0.0).then(|| knot.value.as_vec2());
    memory::collect(all.iter().map(value))
}

/// Moves each value by `step` times its direction, and gives the size of the residual.
fn advance(all: &mut [Knot], step: DVec2) -> DVec2 {
    let moved = all.iter_mut().map(|knot| {
        knot.value += knot.direction * step;
        knot.residual -= knot.product * step;
        knot.residual * knot.residual / knot.diagonal
    });
    moved.sum()
}

/// Zero where there is nothing to divide by: that side is solved.
fn ratio(above: DVec2, below: DVec2) -> DVec2 {
    DVec2::select(below.cmpgt(DVec2::splat(1e-30)), above / below, DVec2::ZERO)
}

struct Faces<'a> {
    knots: &'a [u32],
    triangles: &'a [[u32; 3]],
    moments: &'a [Option<Moments>],
    pause: &'a dyn Fn() -> Result<()>,
}

impl Faces<'_> {
    fn each(&self, mut visit: impl FnMut([usize; 3], &Moments)) -> Result<()> {
        for (done, (triangle, moments)) in self.triangles.iter().zip(self.moments).enumerate() {
            if done % STRETCH == STRETCH - 1 {
                (self.pause)()?;
            }
            if let Some(moments) = moments {
                visit(triangle.map(|vertex| self.knots[vertex as usize] as usize), moments);
            }
        }
        Ok(())
    }

    fn multiply(&self, all: &mut [Knot]) -> Result<()> {
        all.iter_mut().for_each(|knot| knot.product = knot.direction * knot.mass);
        self.each(|corners, moments| {
            for (i, &spring) in moments.springs.iter().enumerate() {
                let (to, from) = (corners[(i + 1) % 3], corners[(i + 2) % 3]);
                let pull = (all[to].direction - all[from].direction) * spring.as_dvec2();
                all[to].product += pull;
                all[from].product -= pull;
            }
        })
    }
}
