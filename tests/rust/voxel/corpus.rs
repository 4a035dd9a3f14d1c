//! Real files, against what an independent reader found in them.

use meshkiln::Scene;
use meshkiln::voxel::{self, VoxDesc};

use super::faces;
use crate::support::{Geometry, corpus};

#[test]
fn real_scenes_have_the_expected_faces_size_and_models() {
    let Some(table) = corpus("vox/expected.tsv") else { return };
    let rows = std::fs::read_to_string(&table).unwrap();
    assert_eq!(rows.lines().skip(1).count(), 18);
    for row in rows.lines().skip(1) {
        let columns: Vec<&str> = row.split('\t').collect();
        let (name, path) = (columns[0], table.with_file_name(columns[0]));
        let [placed, mirrored, voxels, faces, size_x, size_y, size_z] =
            std::array::from_fn(|i| columns[3 + i].parse::<u32>().unwrap());
        let [culled, greedy] = [false, true].map(|greedy| {
            let mut scene = Scene::new();
            voxel::load_file(
                &mut scene,
                &path,
                &VoxDesc { greedy, opaque: true, ..VoxDesc::default() },
            )
            .unwrap();
            scene
        });
        let totals = culled.totals();
        assert_eq!((totals.triangles / 2, totals.parts), (faces.into(), placed), "{name}");
        let size = (totals.bounds.max - totals.bounds.min).to_array();
        assert_eq!(size, [size_x, size_z, size_y].map(|side| side as f32), "{name}");
        assert!(culled.warnings().is_empty(), "{name}");

        let mut plain = Scene::new();
        voxel::load_file(&mut plain, &path, &VoxDesc::default()).unwrap();
        // The one glass in these files is the only colour in its own, so no face is behind it.
        assert_eq!(plain.totals(), totals, "{name}");
        let names: Vec<&str> = plain.materials().iter().map(|material| &*material.name).collect();
        let kinds: Vec<&str> = names.iter().flat_map(|name| name.split(' ').next()).collect();
        let expected: &[&str] = match name {
            "metal-material.vox" => &["metal"],
            "phantom_mansion.vox" => &["palette", "emit", "emit", "emit"],
            "red_booth_light_01.vox" => &["emit"],
            "red_booth_transparency.vox" => &["glass"],
            "skyscraper_01_000.vox" => &["palette", "emit", "emit"],
            _ => &["palette"],
        };
        assert_eq!(kinds, expected, "{name}");

        let is_mirrored: Vec<bool> =
            culled.meshes().map(|(name, _)| name.ends_with("mirrored")).collect();
        let meshes = culled.nodes().filter_map(|node| node.mesh);
        assert_eq!(
            meshes.filter(|&mesh| is_mirrored[mesh as usize]).count() as u32,
            mirrored,
            "{name}"
        );

        let [culled, greedy] = [&culled, &greedy].map(Geometry::of_scene);
        assert!((greedy.volume() - f64::from(voxels)).abs() < 0.5, "{name}");
        assert!(faces::covered(&greedy, 0.0) == faces::covered(&culled, 0.0), "{name}");
    }
}
