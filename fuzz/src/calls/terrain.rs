//! Terrains, and questions about the ground.

use std::ptr::null;

use meshkiln::ffi::*;

use super::Build;
use crate::call::zeroed;
use crate::dice::Dice;

fn describe(dice: &mut Dice) -> mk_terrain_desc {
    let origin = |dice: &mut Dice| i64::from(dice.count(40)) << dice.pick(&[0, 0, 0, 8, 21, 32]);
    let mut desc = desc!(mk_terrain_desc_init, dice:
        seed = dice.count(9),
        origin_column = origin(dice),
        origin_row = origin(dice).wrapping_neg(),
        cell_size = dice.size(4.0),
        height = dice.number(),
        noise_scale = dice.size(2.0),
        uv_scale = dice.size(2.0),
        octaves = dice.count(16),
        noise = dice.index(3),
        fractal = dice.index(2),
        lacunarity = dice.size(8.0),
        gain = dice.size(1.0),
        warp = dice.size(4.0),
        warp_scale = dice.size(4.0),
        island_size = dice.size(16.0),
        island_falloff = dice.size(1.0),
        lod = dice.count(4),
        neighbor_lods = [(); 4].map(|()| dice.count(4)),
        max_error = dice.size(1.0),
        flat_shading = 1,
    );
    [desc.rows, desc.columns] = [(); 2].map(|()| dice.count(19).saturating_add(1));
    trace!("  {} rows, {} columns", desc.rows, desc.columns);
    desc
}

pub fn build(dice: &mut Dice) -> Build<'static> {
    let desc = describe(dice);
    let [map, curve] = [(); 2].map(|()| match dice.chance(4) {
        true => dice.list(12, |dice| dice.size(1.0)),
        false => Vec::new(),
    });
    let width = if map.is_empty() { 0 } else { dice.count(4) };
    trace!("  map {map:?} of width {width}, curve {curve:?}");
    let layers = dice.list(2, |dice| mk_terrain_layer {
        color: [dice.byte(); 4],
        min_height: dice.size(1.0) - 0.5,
        max_height: dice.size(1.0) + 0.5,
        min_slope: dice.size(60.0) - 30.0,
        max_slope: dice.size(90.0) + 30.0,
        blend: dice.size(1.0),
    });
    Box::new(move |mesh| {
        let mut desc = mk_terrain_desc { height_map_width: width, ..desc };
        (desc.height_map, desc.height_map_count) = (map.as_ptr(), map.len());
        (desc.curve, desc.curve_count) = (curve.as_ptr(), curve.len());
        (desc.layers, desc.layer_count) = (layers.as_ptr(), layers.len());
        call!(mk_terrain_build(mesh, &desc))
    })
}

pub fn ask(mesh: *mut mk_mesh, dice: &mut Dice) {
    let placement = dice.chance(2).then(|| dice.transform([1.0; 3]));
    let placement = placement.as_ref().map_or(null(), std::ptr::from_ref);
    let (ray, mut hit, mut heights) = (dice.ray(), zeroed::<mk_hit>(), [0.0; 256]);
    match dice.below(5) {
        0 => status!(mk_terrain_get_heights(mesh, &describe(dice), heights.as_mut_ptr(), 256)),
        1 | 2 => status!(mk_terrain_sample(mesh, placement, &ray.origin, &mut hit, 1)),
        _ => status!(mk_terrain_raycast(mesh, placement, &ray, &mut hit, 1)),
    };
    assert!(heights.iter().all(|height| height.is_finite()), "a height is not finite");
    let found = [hit.point, hit.normal];
    assert!(found.iter().all(|v| (v.x + v.y + v.z).is_finite()), "a hit is {found:?}");
}
