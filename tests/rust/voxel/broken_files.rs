//! What a broken `.vox` file is told.

use meshkiln::voxel::{self, VoxDesc};
use meshkiln::{ErrorKind, Options, Scene};

use super::fixture::*;

#[track_caller]
fn assert_refused(bytes: &[u8], cause: &str) {
    let mut scene = load(&file(&sample())).unwrap();
    let before = scene.totals();
    let error = voxel::load_bytes(&mut scene, "bad.vox", bytes, &VoxDesc::default()).unwrap_err();
    assert_eq!(error.file(), Some("bad.vox"));
    assert!(error.to_string().contains(cause), "{error}");
    assert_eq!(scene.totals(), before);
}

#[test]
fn a_file_cut_at_any_length_is_refused() {
    for bytes in [file(&sample()), file(&lively())] {
        for len in 0..bytes.len() {
            assert_refused(&bytes[..len], "cut short");
        }
    }
}

/// An animation with materials. Its palette comes last.
fn lively() -> Vec<Vec<u8>> {
    let glass = material(1, &[("_type", "_glass"), ("_trans", "0.5")]);
    [vec![glass, old_material(2, 3, 0.5, 34, &[0.2, 1.0])], dance()].concat()
}

#[test]
fn a_chunk_cut_at_any_length_within_a_whole_file_is_refused() {
    let chunks = lively();
    // The models are pairs of chunks, and the palette may lack its last colour.
    for index in [0, 1, 5, 6, 7, 8, 9] {
        let (id, content) = (str::from_utf8(&chunks[index][..4]).unwrap(), &chunks[index][12..]);
        for len in 0..content.len() {
            let mut cut = chunks.clone();
            cut[index] = chunk(id, &content[..len], &[]);
            assert_refused(&file(&cut), "cut short");
        }
    }
}

#[test]
fn no_changed_byte_makes_it_panic() {
    change_each_byte(file(&sample()));
    change_each_byte(file(&lively()));
}

fn change_each_byte(mut bytes: Vec<u8>) {
    let all = VoxDesc { animated: true, keep_hidden: true, ..VoxDesc::default() };
    let mut refused = 0;
    for at in 0..bytes.len() - 1000 {
        let original = bytes[at];
        for value in [0, 1, 2, 0x7f, 0xff] {
            bytes[at] = value;
            if let Err(error) = load_as(&bytes, &all) {
                assert_eq!(error.kind(), ErrorKind::Parse, "{error}");
                refused += 1;
            }
        }
        bytes[at] = original;
    }
    assert!(refused > 1000);
}

#[test]
fn lies_are_named() {
    let posed = |key, value| transform(0, &[], 1, -1, &[&[(key, value)]]);
    assert_refused(b"\x89PNG and so on, for a while", "not a MagicaVoxel file");
    assert_refused(&file(&[]), "no model");
    assert_refused(&file(&[chunk("XYZI", &words(&[0]), &[])]), "no SIZE chunk");
    for (chunks, cause) in [
        (vec![model([1 << 30; 3], &[])], "SIZE chunk at byte 64 gives a size of 1073741824"),
        (vec![model([1, -1, 1], &[])], "1 x -1 x 1"),
        (vec![chunk("XYZI", &words(&[-1]), &[])], "XYZI chunk at byte 64 is cut short"),
        (vec![chunk("nGRP", &words(&[0, i32::MAX]), &[])], "nGRP chunk at byte 64 is cut short"),
        (vec![chunk("RGBA", &[0; 40], &[])], "RGBA chunk at byte 64 is cut short"),
        (vec![model([2, 3, 4], &[[0, 3, 0, 1]]), shape(0, &[(1, &[])])], "voxels need 1 x 4 x 1"),
        (vec![shape(0, &[(5, &[])])], "shows model 5"),
        (vec![group(0, &[4])], "node 4, which is not in the file"),
        (vec![group(0, &[]), group(0, &[])], "two nodes have the id 0"),
        (vec![shape(0, &[(0, &[]), (7, &[])])], "shows model 7"),
        (vec![chunk("nSHP", &words(&[0, 0, i32::MAX]), &[])], "nSHP chunk at byte 64 is cut short"),
        (vec![posed("_f", "-3")], "-3 for _f"),
        (vec![posed("_f", "soon")], "\"soon\" for _f"),
        (vec![posed("_r", "5")], "no rotation"),
        (vec![posed("_t", "1 2")], "\"1 2\" for _t"),
        (vec![posed("_t", "1 2 3"), group(1, &[0])], "cycle: node 0"),
    ] {
        assert_refused(&file(&[one_voxel(1), chunks.concat()]), cause);
    }
}

/// Groups within groups, each of which holds the next `times` over, and a voxel in the last.
fn nest(depth: i32, times: usize) -> Vec<u8> {
    let groups = (0..depth).flat_map(|id| group(id, &vec![id + 1; times])).collect();
    file(&[one_voxel(1), groups, shape(depth, &[(0, &[])])])
}

#[test]
fn a_graph_that_unfolds_to_billions_of_nodes_is_refused() {
    assert_eq!(load(&nest(10, 2)).unwrap().totals().parts, 1024);
    assert_refused(&nest(60, 2), "unfolds to more than");
}

#[test]
fn deep_graphs_and_chunks_fit_a_small_stack() {
    let work = || {
        assert_eq!(load(&nest(1000, 1)).unwrap().totals().triangles, 12);
        assert_refused(&nest(50_000, 1), "nodes deep");
        let header = |inside: i32| [b"deep".into(), words(&[0, inside * 12])].concat();
        let nested = (0..50_000).rev().flat_map(header).collect();
        assert_eq!(load(&file(&[nested, one_voxel(1)])).unwrap().totals().triangles, 12);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_budget_counts_all_the_meshes_together() {
    for (max_vertices, outcome) in [(48, Ok(())), (47, Err(ErrorKind::TooLarge))] {
        let (mut scene, mut options) = (Scene::new(), Options::default());
        options.max_vertices = max_vertices;
        scene.set_options(options).unwrap();
        let loaded = voxel::load_bytes(&mut scene, "", &file(&sample()), &VoxDesc::default());
        assert_eq!(loaded.map_err(|error| error.kind()), outcome);
    }
}

#[test]
fn a_missing_file_or_a_folder_is_named() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path(), &folder.path().join("none.vox")] {
        let error = voxel::load_file(&mut Scene::new(), path, &VoxDesc::default()).unwrap_err();
        assert_eq!((error.kind(), error.file()), (ErrorKind::Io, path.to_str()));
    }
}
