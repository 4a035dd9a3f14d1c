//! Writes `.vox` files, chunk by chunk.

use meshkiln::voxel::{self, VoxDesc};
use meshkiln::{Result, Scene};

pub type Dictionary<'a> = &'a [(&'a str, &'a str)];

pub fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn dictionary(entries: Dictionary) -> Vec<u8> {
    let string = |text: &str| [words(&[text.len() as i32]), text.into()].concat();
    let pairs = entries.iter().flat_map(|(key, value)| [string(key), string(value)].concat());
    words(&[entries.len() as i32]).into_iter().chain(pairs).collect()
}

pub fn chunk(id: &str, content: &[u8], children: &[u8]) -> Vec<u8> {
    [id.as_bytes(), &words(&[content.len() as i32, children.len() as i32]), content, children]
        .concat()
}

pub fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    [b"VOX ".into(), words(&[200]), chunk("MAIN", &[], &chunks.concat())].concat()
}

pub fn model(size: [i32; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    let list = [&words(&[voxels.len() as i32]), voxels.as_flattened()].concat();
    [chunk("SIZE", &words(&size), &[]), chunk("XYZI", &list, &[])].concat()
}

pub fn one_voxel(value: u8) -> Vec<u8> {
    model([1; 3], &[[0, 0, 0, value]])
}

/// A palette in which the value `i` is (i, 0, 0), with an alpha that is not to be heeded.
pub fn reds() -> Vec<u8> {
    let colors: Vec<u8> = (1..=256).flat_map(|value| [value as u8, 0, 0, 7]).collect();
    chunk("RGBA", &colors, &[])
}

pub fn transform(
    id: i32,
    about: Dictionary,
    child: i32,
    layer: i32,
    frames: &[Dictionary],
) -> Vec<u8> {
    let mut content =
        [words(&[id]), dictionary(about), words(&[child, -1, layer, frames.len() as i32])].concat();
    content.extend(frames.iter().flat_map(|frame| dictionary(frame)));
    chunk("nTRN", &content, &[])
}

pub fn group(id: i32, children: &[i32]) -> Vec<u8> {
    chunk("nGRP", &[words(&[id, 0, children.len() as i32]), words(children)].concat(), &[])
}

pub fn shape(id: i32, models: &[(i32, Dictionary)]) -> Vec<u8> {
    shape_with(id, &[], models)
}

pub fn shape_with(id: i32, about: Dictionary, models: &[(i32, Dictionary)]) -> Vec<u8> {
    let mut content = [words(&[id]), dictionary(about), words(&[models.len() as i32])].concat();
    content.extend(
        models.iter().flat_map(|(model, about)| [words(&[*model]), dictionary(about)].concat()),
    );
    chunk("nSHP", &content, &[])
}

pub fn layer(id: i32, about: Dictionary) -> Vec<u8> {
    chunk("LAYR", &[words(&[id]), dictionary(about), words(&[-1])].concat(), &[])
}

pub fn material(value: i32, about: Dictionary) -> Vec<u8> {
    chunk("MATL", &[words(&[value]), dictionary(about)].concat(), &[])
}

pub fn old_material(value: i32, kind: i32, weight: f32, bits: i32, numbers: &[f32]) -> Vec<u8> {
    let head = words(&[value, kind, weight.to_bits() as i32, bits]);
    chunk("MATT", &[&head, bytemuck::cast_slice(numbers)].concat(), &[])
}

/// A file of 13 frames. A group glides, turns and mirrors. In it are two placements of a shape that
/// loops through three models, and one of them swings to and fro in a loop of its own.
pub fn dance() -> Vec<Vec<u8>> {
    let at = |frame, turn, shift| [("_f", frame), ("_r", turn), ("_t", shift)];
    let (looping, from) = ([("_loop", "1")], |frame| [("_f", frame)]);
    vec![
        model([2, 1, 1], &[[0, 0, 0, 1], [1, 0, 0, 2]]),
        model([1, 3, 1], &[[0, 2, 0, 3]]),
        model([1, 1, 2], &[[0, 0, 0, 4], [0, 0, 1, 5]]),
        transform(
            0,
            &[],
            1,
            -1,
            &[
                &at("0", "4", "0 0 0"),
                &at("4", "17", "8 4 0"),
                &at("8", "20", "0 0 4"),
                &at("12", "4", "0 0 0"),
            ],
        ),
        group(1, &[2, 3]),
        transform(2, &looping, 4, 0, &[&at("2", "20", "10 0 0"), &at("4", "2", "14 0 2")]),
        transform(3, &[], 4, 0, &[&[("_t", "0 20 0")]]),
        shape_with(
            4,
            &looping,
            &[(0, &from("1")), (1, &from("2")), (0, &from("4")), (2, &from("5"))],
        ),
        reds(),
    ]
}

/// A file with a graph, layers and a palette. It shows the value 1 three times.
pub fn sample() -> Vec<Vec<u8>> {
    vec![
        one_voxel(1),
        one_voxel(2),
        model([4; 3], &[]),
        transform(0, &[], 1, -1, &[&[]]),
        group(1, &[2, 3, 4, 5, 6, 7]),
        transform(2, &[("_name", "door")], 10, 0, &[&[("_t", "2 0 0")]]),
        transform(3, &[("_hidden", "0")], 10, 0, &[&[("_t", "4 0 0"), ("_r", "17")]]),
        transform(4, &[], 10, 0, &[&[("_t", "8 0 0"), ("_r", "20")]]),
        transform(5, &[("_hidden", "1")], 11, 0, &[&[]]),
        transform(6, &[], 11, 9, &[&[]]),
        transform(7, &[("_name", "empty")], 12, 0, &[&[]]),
        shape(10, &[(0, &[])]),
        shape(11, &[(1, &[])]),
        shape(12, &[(2, &[])]),
        layer(9, &[("_hidden", "1")]),
        layer(0, &[("_name", "shown")]),
        reds(),
    ]
}

pub fn load(bytes: &[u8]) -> Result<Scene> {
    load_as(bytes, &VoxDesc::default())
}

pub fn load_as(bytes: &[u8], desc: &VoxDesc) -> Result<Scene> {
    let mut scene = Scene::new();
    voxel::load_bytes(&mut scene, "art/house.vox", bytes, desc).map(|()| scene)
}
