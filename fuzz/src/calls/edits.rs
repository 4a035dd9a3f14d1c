//! A caller's own mesh, and the edits of any mesh.

use meshkiln::ffi::*;

use super::Build;
use crate::call::zeroed;
use crate::descs;
use crate::dice::Dice;
use crate::mesh::{ATTRIBUTES, Mesh, stream};

/// Any triangles among a few points: they may cross, repeat and have no area.
pub fn read(dice: &mut Dice) -> Build<'static> {
    let (count, given, scale) = (dice.below(13), dice.byte() & dice.byte() | 1, dice.size(16.0));
    let vertices = ATTRIBUTES.map(|(attribute, _, words)| {
        let scale = if attribute == MK_POSITION { scale } else { 1.0 };
        let length = usize::from(given >> attribute & 1) * count * words;
        (0..length).map(|_| dice.number() * scale).collect::<Vec<_>>()
    });
    let limit = count + usize::from(dice.chance(32));
    let indices = dice.list(20, |dice| [(); 3].map(|()| dice.below(limit) as u32)).concat();
    trace!("  {vertices:?} {indices:?}");
    Box::new(move |mesh| {
        let (mut vertices, mut indices) = (vertices.clone(), indices.clone());
        let mut streams = vec![stream(MK_INDEX, MK_UINT32, &mut indices, 0)];
        for ((attribute, format, _), words) in ATTRIBUTES.into_iter().zip(&mut vertices) {
            streams.extend((!words.is_empty()).then(|| stream(attribute, format, words, 0)));
        }
        call!(mk_mesh_read(
            mesh,
            streams.as_ptr(),
            streams.len(),
            count as u32,
            indices.len() as u32
        ))
    })
}

pub fn edit(mesh: &Mesh, dice: &mut Dice) -> bool {
    let (handle, before) = (mesh.handle, mesh.info().index_count);
    let (is_edited, keeps_triangles) = match dice.below(7) {
        0 | 1 => {
            let desc = desc!(mk_weld_desc_init, dice:
                distance = dice.size(1.0),
                crease_angle = dice.size(180.0),
                keep_seams = 0,
            );
            (call!(mk_mesh_weld(handle, &desc)), false)
        }
        2 | 3 => {
            let desc = desc!(mk_simplify_desc_init, dice:
                share = dice.size(1.0),
                triangles = dice.count(20),
                max_error = dice.size(1.0),
                lock_borders = 1,
            );
            let mut deviation = 0.0;
            let is_edited = call!(mk_mesh_simplify(handle, &desc, &mut deviation));
            assert!(deviation.is_finite() && deviation >= 0.0, "the deviation is {deviation}");
            (is_edited, false)
        }
        4 | 5 => {
            let (desc, mut atlas) = (descs::unwrap(dice), zeroed::<mk_atlas>());
            let is_edited = call!(mk_mesh_unwrap(handle, &desc, &mut atlas, size_of::<mk_atlas>()));
            let mk_atlas { fill, texels_per_meter: density, .. } = atlas;
            assert!((0.0..=1.0).contains(&fill), "the atlas has a fill of {fill}");
            assert!(density.is_finite(), "the atlas has a density of {density}");
            (is_edited, true)
        }
        _ => {
            let mut counts = dice.list(3, |dice| dice.index(8).wrapping_mul(3));
            counts.push(counts.iter().fold(before, |rest, &count| rest.wrapping_sub(count)));
            trace!("  {counts:?}");
            (call!(mk_mesh_set_submeshes(handle, counts.as_ptr(), counts.len())), true)
        }
    };
    let after = mesh.info().index_count;
    assert!(
        after == before || after < before && !keeps_triangles,
        "{before} indices, then {after}"
    );
    is_edited
}
