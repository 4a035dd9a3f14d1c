//! Surfaces from a few formulas, or from a callback that gives any values.

use std::ffi::{CStr, c_void};

use meshkiln::ffi::*;

use super::Build;
use crate::descs;
use crate::dice::Dice;

#[rustfmt::skip]
const FORMULAS: [&[&CStr]; 4] = [
    &[c"a*x^2 + b*z^2", c"0", c"sqrt(x*z + t)", c"1/x", c"noise(x, z, t)"],
    &[c"cos(u)*sin(v), cos(v), sin(u)*sin(v)", c"u, 0, v", c"u, u, u", c"ln(u), v*t, 1/v"],
    &[c"x^2 + y^2 + z^2 - r", c"y", c"x*y*z", c"-1", c"ln(x) + y/z"],
    &[c"0.1", c"t*sin(x + z)", c"1/y", c"sqrt(x)"],
];

/// What the callback answers: `width` of the `values` for each point, going round. With none it fails.
struct Answers {
    values: Vec<f32>,
    width: usize,
}

unsafe extern "C" fn answer(user: *mut c_void, _: *const f32, out: *mut f32, count: usize) -> i32 {
    let Answers { values, width } = raw!(&*user.cast());
    let out = raw!(std::slice::from_raw_parts_mut(out, count * width));
    out.iter_mut().zip(values.iter().cycle()).for_each(|(out, &value)| *out = value);
    values.is_empty().into()
}

pub fn build(source: *const mk_mesh, dice: &mut Dice) -> Build<'static> {
    let mut desc = mk_surface_desc { kind: dice.below(4) as u32, ..descs::surface(dice) };
    let formula = dice.pick(FORMULAS[desc.kind as usize]);
    desc.formula = formula.as_ptr();
    if desc.kind == MK_SURFACE_DISPLACEMENT {
        desc.source = source;
    }
    let width = if desc.kind == MK_SURFACE_PARAMETRIC { 3 } else { 1 };
    let mut answers = Answers { values: Vec::new(), width };
    if dice.chance(3) {
        answers.values = dice.list(17, Dice::number);
        desc.function = Some(answer);
    }
    trace!("  kind {}: {formula:?} or {:?}", desc.kind, answers.values);
    Box::new(move |mesh| {
        let function_user = (&raw const answers).cast_mut().cast();
        call!(mk_surface_build(mesh, &mk_surface_desc { function_user, ..desc }))
    })
}
