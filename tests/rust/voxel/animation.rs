//! The frames of `.vox` files, one at a time and as tracks.

use meshkiln::Scene;
use meshkiln::glam::{DAffine3, DQuat, IVec3, Vec3};
use meshkiln::scene::TrackKind;
use meshkiln::voxel::VoxDesc;

use super::fixture::*;
use crate::support::Geometry;

fn still(chunks: &[Vec<u8>], frame: i32) -> Scene {
    load_as(&file(chunks), &VoxDesc { frame, ..VoxDesc::default() }).unwrap()
}

fn animated(chunks: &[Vec<u8>], frame: i32) -> Scene {
    load_as(&file(chunks), &VoxDesc { frame, animated: true, ..VoxDesc::default() }).unwrap()
}

/// The red of the first vertex in each frame.
fn values(chunks: &[Vec<u8>]) -> Vec<u8> {
    let value = |frame| Geometry::of_scene(&still(chunks, frame)).colors[0][0];
    (0..still(chunks, 0).frame_count() as i32).map(value).collect()
}

/// The corners that `scene` draws, with their reds, when its tracks are played to `frame`.
fn played(scene: &Scene, frame: i32) -> Vec<([i32; 3], u8)> {
    let tracks: Vec<_> = scene.tracks().collect();
    let meshes: Vec<_> = scene.meshes().map(|(_, mesh)| Geometry::of(&mesh)).collect();
    let (mut places, mut corners) = (Vec::<Option<DAffine3>>::new(), Vec::new());
    for mut node in scene.nodes() {
        if let Some(track) = node.track.map(|track| &tracks[track as usize]) {
            let key = track.at(frame.into());
            match track.kind {
                TrackKind::Visibility => node.is_hidden = key.is_hidden,
                _ => {
                    (node.position, node.rotation, node.scale) =
                        (key.position, key.rotation, key.scale)
                }
            }
        }
        let rotation = DQuat::from_array(node.rotation.map(f64::from));
        let [scale, position] = [node.scale, node.position].map(Vec3::as_dvec3);
        let local = DAffine3::from_scale_rotation_translation(scale, rotation, position);
        let above = node.parent.map_or(Some(DAffine3::IDENTITY), |parent| places[parent as usize]);
        let place = above.filter(|_| !node.is_hidden).map(|above| above * local);
        if let (Some(place), Some(mesh)) = (place, node.mesh.map(|mesh| &meshes[mesh as usize])) {
            let placed =
                |&at: &Vec3| place.transform_point3(at.as_dvec3()).round().as_ivec3().to_array();
            let reds = mesh.colors.iter().map(|color| color[0]);
            corners.extend(mesh.positions.iter().map(placed).zip(reds));
        }
        places.push(place);
    }
    corners.sort_unstable();
    corners
}

#[test]
fn models_take_turns_with_no_graph_in_a_shape_and_in_a_loop() {
    let with =
        |graph: &[Vec<u8>]| [&[one_voxel(1), one_voxel(2), one_voxel(3), reds()], graph].concat();
    assert_eq!(values(&with(&[])), [1, 2, 3]);
    assert_eq!(values(&with(&[shape(0, &[(2, &[]), (0, &[])])])), [3, 1]);

    let keys: [(i32, Dictionary); 2] = [(1, &[("_f", "4")]), (0, &[("_f", "2")])];
    let root = transform(0, &[], 1, -1, &[&[], &[("_f", "8")]]);
    assert_eq!(values(&with(&[root.clone(), shape(1, &keys)])), [1, 1, 1, 1, 2, 2, 2, 2, 2]);
    let looped = shape_with(1, &[("_loop", "1")], &keys);
    assert_eq!(values(&with(&[root, looped])), [1, 2, 1, 1, 2, 1, 1, 2, 1]);
}

#[test]
fn a_place_moves_evenly_in_whole_voxels_and_a_turn_waits_for_its_key() {
    let end = [("_f", "4"), ("_t", "10 -10 4"), ("_r", "17")];
    let chunks = [one_voxel(1), transform(0, &[], 1, -1, &[&[], &end]), shape(1, &[(0, &[])])];
    let roots = [0, 1, 2, 3, 4].map(|frame| still(&chunks, frame).nodes().next().unwrap());
    let expected = [[0, 0, 0], [2, 1, -2], [5, 2, -5], [7, 3, -7], [10, 4, -10]];
    assert_eq!(
        roots.each_ref().map(|root| root.position),
        expected.map(|at| IVec3::from(at).as_vec3())
    );
    assert_eq!(roots.map(|root| root.rotation[3] == 1.0), [true, true, true, true, false]);
}

#[test]
fn playing_the_tracks_shows_what_each_frame_does_alone() {
    let chunks = dance();
    for start in [0, 4, 9] {
        let scene = animated(&chunks, start);
        assert_eq!((scene.frame_count(), scene.tracks().len()), (13, 5));
        assert_eq!(scene.totals(), still(&chunks, start).totals());
        assert!(scene.nodes().all(|node| node.scale == Vec3::ONE));
        for frame in 0..13 {
            assert_eq!(
                played(&scene, frame),
                played(&still(&chunks, frame), 0),
                "{start}, {frame}"
            );
        }
    }
}

#[test]
fn far_keys_cost_no_more_than_near_ones() {
    let keys: [(i32, Dictionary); 2] = [(0, &[]), (1, &[("_f", "2000000000")])];
    let chunks = [one_voxel(1), one_voxel(2), reds(), group(0, &[1; 100]), shape(1, &keys)];
    let scene = animated(&chunks, 0);
    assert_eq!((scene.frame_count(), scene.meshes().len()), (2_000_000_001, 2));
    assert_eq!(scene.tracks().map(|track| track.keys.len()).collect::<Vec<_>>(), [2, 2]);
    assert_eq!([1_999_999_999, 2_000_000_000].map(|frame| played(&scene, frame)[0].1), [1, 2]);
}

#[test]
fn a_frame_past_the_last_and_too_many_nodes_of_frames_are_refused() {
    let past = load_as(&file(&dance()), &VoxDesc { frame: 13, ..VoxDesc::default() });
    assert!(past.err().unwrap().to_string().contains("frame is 13; it must be from 0 to 12"));

    let models: Vec<(i32, Dictionary)> = (0..2000).map(|model| (model, &[][..])).collect();
    let bytes = file(&[one_voxel(1).repeat(2000), group(0, &[1; 2000]), shape(1, &models)]);
    assert_eq!(load(&bytes).unwrap().totals().parts, 2000);
    let all = load_as(&bytes, &VoxDesc { animated: true, ..VoxDesc::default() });
    assert!(all.err().unwrap().to_string().contains("unfolds to more than"));
}
