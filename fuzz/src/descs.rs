//! Descriptions that more than one target uses.

use std::ffi::c_char;

use meshkiln::ffi::*;

use crate::dice::Dice;

const SEPARATE: &[*const c_char] = &[c"a".as_ptr(), c"brick-2x2.dat".as_ptr()];

/// A surface on a tiny grid, with no formula yet.
pub fn surface(dice: &mut Dice) -> mk_surface_desc {
    const NAMES: &[*const c_char] = &[c"k".as_ptr(), c"r".as_ptr(), c"A".as_ptr()];
    const VALUES: &[f32] = &[2.0, 0.25, -1e30];
    let mut desc = desc!(mk_surface_desc_init, dice:
        size_x = dice.size(8.0),
        size_y = dice.size(8.0),
        size_z = dice.size(8.0),
        u_range = [dice.number(), dice.number()],
        v_range = [dice.number(), dice.number()],
        time = dice.number(),
        upright = dice.flag(),
    );
    [desc.cells_x, desc.cells_y, desc.cells_z] = [(); 3].map(|()| dice.count(5).saturating_add(1));
    trace!("  cells = {:?}", [desc.cells_x, desc.cells_y, desc.cells_z]);
    (desc.parameter_names, desc.parameter_values) = (NAMES.as_ptr(), VALUES.as_ptr());
    desc.parameter_count = 2 + usize::from(dice.chance(8));
    desc
}

/// It is optimised as `optimize` says, or baked, once in `rarity` times.
pub fn ldraw(dice: &mut Dice, optimize: &mut mk_optimize_desc, rarity: usize) -> mk_ldraw_desc {
    let mut desc = desc!(mk_ldraw_desc_init, dice:
        scale = dice.size(1.0),
        gap = dice.size(2.0),
        resolution = dice.index(2),
        stud_logos = dice.flag(),
        edge_lines = 1,
        textures = dice.flag(),
    );
    desc.bake = dice.chance(2 * rarity).into();
    if dice.chance(rarity) {
        *optimize = desc!(mk_optimize_desc_init, dice:
            remove = dice.index(2),
            merge_faces = dice.flag(),
            split_size = dice.size(100.0) * desc.scale,
            lod = dice.count(4),
            lod_count = dice.count(1).wrapping_add(1),
            collider_boxes = dice.count(8),
            separate_count = dice.below(SEPARATE.len() + 1),
        );
        optimize.separate = SEPARATE.as_ptr();
        desc.optimize = optimize;
    }
    trace!("  bake = {}, optimize = {}", desc.bake, !desc.optimize.is_null());
    desc
}

pub fn vox(dice: &mut Dice) -> mk_vox_desc {
    desc!(mk_vox_desc_init, dice:
        voxel_size = dice.size(2.0),
        greedy = 1,
        occlusion = 1,
        watertight = 1,
        opaque = 1,
        keep_hidden = 1,
        frame = dice.count(3),
        animated = 1,
    )
}

pub fn unwrap(dice: &mut Dice) -> mk_unwrap_desc {
    desc!(mk_unwrap_desc_init, dice:
        resolution = dice.count(100).saturating_add(16),
        padding = dice.size(8.0),
        hard_angle = dice.size(180.0),
        texels_per_meter = dice.size(16.0),
    )
}
