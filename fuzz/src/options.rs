//! A handle's options, with a small budget and a callback that cancels.

use std::ffi::c_void;

use meshkiln::ffi::*;

use crate::dice::Dice;
use crate::limits;

#[derive(Clone, Copy)]
pub struct Options {
    pub space: mk_space,
    pub threads: i32,
    pub max_vertices: usize,
    /// The callback cancels once a build has got this far, in hundredths.
    pub cancel_at: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { space: preset(MK_SPACE_UNITY), threads: 1, max_vertices: 20_000, cancel_at: 200 }
    }
}

impl Options {
    pub fn any(dice: &mut Dice) -> Self {
        let mut options = Self { space: preset(dice.below(4) as u32), ..Self::default() };
        if dice.chance(8) {
            let space = &mut options.space;
            [space.right, space.up, space.forward] = [(); 3].map(|()| dice.below(6) as u32);
            (space.winding, space.uv_origin) = (dice.flag(), dice.flag());
            space.units_per_meter = dice.size(4.0);
        }
        if dice.chance(32) {
            options.threads = 3;
        }
        if dice.chance(16) {
            options.max_vertices = dice.below(256);
        }
        if dice.chance(16) {
            options.cancel_at = dice.below(101);
        }
        let Self { space, threads, max_vertices, cancel_at } = options;
        let (axes, units) = ([space.right, space.up, space.forward], space.units_per_meter);
        trace!("  {axes:?} x {units}, {threads} threads, {max_vertices} vertices, to {cancel_at}%");
        options
    }

    /// It points into `self`.
    pub fn for_c(&self) -> mk_options {
        mk_options {
            threads: self.threads,
            max_vertices: self.max_vertices,
            space: &self.space,
            progress: Some(progress),
            progress_user: std::ptr::without_provenance_mut(self.cancel_at),
            ..desc!(mk_options_init)
        }
    }
}

fn preset(preset: u32) -> mk_space {
    let mut space = crate::call::zeroed();
    assert_eq!(raw!(mk_space_init(&mut space, size_of::<mk_space>(), preset)), MK_OK);
    space
}

extern "C" fn progress(cancel_at: *mut c_void, share: f32) -> i32 {
    assert!((0.0..=1.0).contains(&share), "the progress is {share}");
    (share * 100.0 >= cancel_at.addr() as f32 || limits::is_late()).into()
}
