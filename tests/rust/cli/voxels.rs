//! `meshkiln voxels` on files with frames, hidden nodes and occlusion.

use gltf::animation::util::ReadOutputs;
use gltf::animation::{Interpolation, Property};
use meshkiln::Bounds;
use meshkiln::glam::{DAffine3, DQuat, DVec3, DVec4, Vec3};

use super::read::{Picture, Triangles};
use super::shell::{Shell, assert_near, bounds_of};
use crate::voxel::fixture::*;

/// The value that the first clip gives to a property of `node` at `time`.
fn sample_at(file: &gltf::Gltf, node: &gltf::Node, property: Property, time: f32) -> Option<DVec4> {
    let channel = file.animations().next()?.channels().find(|channel| {
        (channel.target().node().index(), channel.target().property()) == (node.index(), property)
    })?;
    let reader = channel.reader(|_| file.blob.as_deref());
    let times: Vec<f32> = reader.read_inputs()?.collect();
    assert!(times.is_sorted_by(|a, b| a < b));
    let values: Vec<DVec4> = match reader.read_outputs()? {
        ReadOutputs::Translations(values) | ReadOutputs::Scales(values) => {
            values.map(|value| DVec3::from(value.map(f64::from)).extend(0.0)).collect()
        }
        ReadOutputs::Rotations(values) => {
            values.into_f32().map(|value| value.map(f64::from).into()).collect()
        }
        ReadOutputs::MorphTargetWeights(_) => return None,
    };
    let last = times.partition_point(|&key| key <= time) - 1;
    let share = (time - times[last]) / (times[last + 1] - times[last]);
    let glides = channel.sampler().interpolation() == Interpolation::Linear;
    Some(values[last].lerp(values[last + 1], if glides { share.into() } else { 0.0 }))
}

/// The corners of the boxes that `node` and those below it show at `time`, in Unity's axes.
fn corners(file: &gltf::Gltf, node: &gltf::Node, above: DAffine3, time: f32) -> Vec<Vec3> {
    let (position, rotation, scale) = node.transform().decomposed();
    let played = |property| sample_at(file, node, property, time);
    let scale = played(Property::Scale).map_or(scale.map(f64::from).into(), DVec4::truncate);
    if scale == DVec3::ZERO {
        return Vec::new();
    }
    let rotation =
        DQuat::from_vec4(played(Property::Rotation).unwrap_or(rotation.map(f64::from).into()));
    let position =
        played(Property::Translation).map_or(position.map(f64::from).into(), DVec4::truncate);
    let place = above * DAffine3::from_scale_rotation_translation(scale, rotation, position);
    let boxes = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
    let own =
        boxes.flat_map(|primitive| [primitive.bounding_box().min, primitive.bounding_box().max]);
    let own = own.map(|corner| {
        place.transform_point3(corner.map(f64::from).into()).as_vec3() * Vec3::new(-1.0, 1.0, 1.0)
    });
    own.chain(node.children().flat_map(|child| corners(file, &child, place, time))).collect()
}

fn bounds_at(file: &gltf::Gltf, time: f32) -> Bounds {
    Bounds::around(corners(file, &file.nodes().next().unwrap(), DAffine3::IDENTITY, time))
}

#[test]
fn a_glb_plays_the_frames_that_are_reported_one_by_one() {
    let shell = Shell::new();
    shell.write("a.vox", file(&dance()));
    assert_eq!(shell.report("voxels a.vox --animated --fps 4 -o a.glb")["frames"], 13);
    let glb = gltf::Gltf::from_slice(&shell.read("a.glb")).unwrap();
    assert_eq!((glb.animations().len(), glb.extensions_used().len()), (1, 0));
    for frame in 0..13 {
        let Bounds { min, max } =
            bounds_of(&shell.report(&format!("voxels a.vox --frame {frame}")));
        assert_near(bounds_at(&glb, frame as f32 / 4.0), min.into(), max.into(), 1e-3);
    }
}

#[test]
fn a_short_loop_beside_a_far_key_gets_a_clip_of_its_own() {
    let shell = Shell::new();
    let far = [[("_f", "2000000000")], [("_f", "2000000001")]];
    let root = transform(0, &[], 1, -1, &[&[], &far[0], &far[1]]);
    let flicker = shape_with(1, &[("_loop", "1")], &[(0, &[]), (1, &[])]);
    shell.write("a.vox", file(&[one_voxel(1), one_voxel(2), root, flicker]));
    shell.run("voxels a.vox --animated -o a.glb");
    assert!(shell.read("a.glb").len() < 10_000);
    let glb = gltf::Gltf::from_slice(&shell.read("a.glb")).unwrap();
    assert_eq!(glb.animations().map(|clip| clip.channels().count()).collect::<Vec<_>>(), [3, 2]);
    assert_near(bounds_at(&glb, 1e8), [0.0; 3], [1.0; 3], 0.0);
}

#[test]
fn hidden_nodes_are_in_a_glb_with_no_size_and_in_no_other_file() {
    let shell = Shell::new();
    shell.write("a.vox", file(&sample()));
    let Bounds { min, max } = bounds_of(&shell.report("voxels a.vox --keep-hidden -o a.glb"));
    assert_near(bounds_of(&shell.report("voxels a.vox")), min.into(), max.into(), 0.0);
    let glb = gltf::Gltf::from_slice(&shell.read("a.glb")).unwrap();
    assert_eq!(glb.nodes().filter(|node| node.mesh().is_some()).count(), 5);
    assert_near(bounds_at(&glb, 0.0), min.into(), max.into(), 1e-3);
}

#[test]
fn occlusion_darkens_the_inner_corner_alone() {
    let shell = Shell::new();
    shell.write("a.vox", file(&[model([2, 1, 2], &[[0, 0, 0, 1], [1, 0, 0, 1], [0, 0, 1, 1]])]));
    shell.run("voxels a.vox --occlusion -o a.glb");
    let triangles = Triangles::of_glb(&shell.read("a.glb"));
    for corner in triangles.corners() {
        let is_inner = corner.position.truncate().length() == 0.0 && corner.normal.z == 0.0;
        assert_eq!(corner.color.unwrap()[0] < 1.0, is_inner, "{corner:?}");
    }
    let [plain, shaded] = ["", "--occlusion"].map(|flag| {
        shell.run(&format!("voxels a.vox {flag} --image-size 64,64 -o a.png"));
        let pixels = Picture::of_png(&shell.read("a.png")).pixels;
        pixels.iter().map(|&[red, ..]| u32::from(red)).sum::<u32>()
    });
    assert!(shaded < plain);
}
