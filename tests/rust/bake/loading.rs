//! Baking as a part of a load: what it keeps, its bits, its progress and its limits.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use meshkiln::{ErrorKind, Options, SimdLevel};

use super::*;
use crate::support::corpus;

const STEPS: &str = "1 2 0 0 0 1 0 0 0 1 0 0 0 1 plate-4x6.dat
1 4 0 -24 0 1 0 0 0 1 0 0 0 1 brick-2x2.dat
1 47 10 -48 10 0.8 0 0.6 0 1 0 -0.6 0 0.8 cone-1x1.dat";

fn load_with(options: Options, desc: &LdrawDesc) -> meshkiln::Result<Scene> {
    let mut scene = Scene::new();
    scene.set_options(options)?;
    ldraw::load_bytes(&mut scene, &Library::builtin(), "a.ldr", STEPS.as_bytes(), desc)?;
    Ok(scene)
}

#[test]
fn shared_meshes_gain_uv2_and_nothing_else() {
    let desc = LdrawDesc { edge_lines: true, ..alone() };
    let (plain, baked) =
        (load(STEPS, &LdrawDesc { bake: false, ..desc.clone() }), load(STEPS, &desc));
    assert!(plain.meshes().all(|(_, mesh)| !mesh.has(Attribute::Uv2)));
    assert!(plain.nodes().eq(baked.nodes()));
    let Baked { geometry, shades } = Baked::of(&baked);
    assert_eq!(geometry, Geometry::of_scene(&plain));
    let on_faces = geometry.triangles.as_flattened();
    assert!(on_faces.iter().all(|&vertex| shades[vertex as usize][0] > 0.0));
    assert_eq!(shades.last(), Some(&[0.0; 2]), "a line is not baked");
}

#[test]
fn the_bits_are_the_same_on_every_cpu_and_thread_count() {
    for (desc, expected) in [(alone(), 0x0d79_9830_8104_d066), (optimized(), 0x1bf8_d9c4_eaf0_c033)]
    {
        for (simd, threads) in SimdLevel::available().zip([1, 3].into_iter().cycle()) {
            let mut options = Options::default();
            (options.simd, options.threads) = (simd, threads);
            let Baked { mut geometry, shades } = Baked::of(&load_with(options, &desc).unwrap());
            geometry.uvs.extend(shades.into_iter().map(Vec2::from));
            let hash = geometry.hash();
            assert_eq!(hash, expected, "{} gives {hash:#018x}", simd.name());
        }
    }
}

#[test]
fn progress_only_grows_and_can_cancel() {
    for desc in [alone(), combined()] {
        let run = |cancel_at: usize| {
            let shares = Arc::new(Mutex::new(Vec::new()));
            let (seen, mut options) = (shares.clone(), Options::default());
            options.progress = Some(Arc::new(move |share| {
                let mut seen = seen.lock().unwrap();
                seen.push(share);
                if seen.len() == cancel_at {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            }));
            let kind = load_with(options, &desc).err().map(|error| error.kind());
            (kind, shares.lock().unwrap().clone())
        };
        let (kind, shares) = run(0);
        assert!(kind.is_none() && shares.is_sorted() && shares.len() > 50, "{shares:?}");
        for cancel_at in [shares.len() / 2, shares.len() - 1] {
            let (kind, seen) = run(cancel_at);
            assert_eq!((kind, seen.len()), (Some(ErrorKind::Canceled), cancel_at));
        }
    }
}

#[test]
fn slivers_specks_giants_and_piles_give_numbers_in_range() {
    let odd = "3 16 0 0 0 1000 0 0 500 0.001 0\n3 16 0 0 0 0.001 0 0 0 0 0.001\n\
               3 16 0 0 0 1 1 1 2 2 2\n3 16 0 5 0 1e8 5 0 0 5 1e8\n"
        .to_owned()
        + &"3 16 1 1 1 1 1 9 9 1 1\n".repeat(300);
    for desc in [alone(), combined()] {
        let baked = Baked::load(&[(RED, odd.clone())], &desc);
        assert!(baked.shades.iter().any(|shade| shade[1] > 0.5));
    }
}

#[test]
fn real_parts_have_the_walls_of_real_bricks() {
    let Some(library) = corpus("ldraw/complete.zip") else { return };
    let library = Library::open(library).unwrap();
    // A brick, a tile and a baseplate.
    for (part, least, most) in [("3001", 3.5, 6.0), ("3068b", 3.0, 5.0), ("3867", 3.5, 4.5)] {
        let (mut scene, text) = (Scene::new(), format!("1 4 0 0 0 1 0 0 0 1 0 0 0 1 {part}.dat"));
        ldraw::load_bytes(&mut scene, &library, "a.ldr", text.as_bytes(), &alone()).unwrap();
        let shade = Baked::of(&scene).on_top(0.5, 1.0, 0.0);
        assert!((least..most).contains(&shade.x), "{part}: {shade}");
        // Only studs shade a top.
        assert_eq!(shade.y > 0.05, part != "3068b", "{part}: {shade}");
    }
}
