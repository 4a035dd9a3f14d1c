//! Saved worlds, whole and broken.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use meshkiln::ErrorKind;

use super::*;

/// [`small_world`], as version 1 saved it. It must always load.
#[rustfmt::skip]
const VERSION_1: &[u8] = &[
    0x4d, 0x4b, 0x56, 0x57, 0x01, 0x00, 0x00, 0x00, 0x7d, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x8d, 0x13, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0xed, 0xd7, 0xd1, 0x09, 0x80, 0x30, 0x0c, 0x45,
    0xd1, 0x24, 0xae, 0xe3, 0x10, 0x2e, 0xd1, 0x0f, 0x57, 0x70, 0x0a, 0x1d, 0xd9, 0x09, 0x6a, 0xad,
    0x0a, 0x25, 0x20, 0x55, 0x10, 0x14, 0xb9, 0x07, 0x4a, 0xf2, 0x48, 0xbe, 0x0b, 0x51, 0x79, 0x8f,
    0xca, 0xb3, 0x5d, 0xd9, 0x02, 0x00, 0x3e, 0x45, 0x77, 0x66, 0x73, 0x4a, 0xeb, 0x6b, 0xf2, 0xaf,
    0xdd, 0x6a, 0x17, 0x36, 0xb7, 0x6b, 0xef, 0xb2, 0xaf, 0xc7, 0x7c, 0x70, 0x39, 0x9c, 0xd4, 0xda,
    0xbc, 0x52, 0x05, 0x00, 0xf0, 0x77, 0x97, 0xce, 0x0d, 0x96, 0xc4, 0x74, 0xd2, 0xbc, 0x3a, 0x5a,
    0x4a, 0x31, 0x4a, 0x81, 0x93, 0x0d, 0x00, 0x92, 0x05, 0x54, 0xe8, 0x93, 0xfa,
];

/// A file around `tree`, written from the description in docs/generators.md.
fn file_of(tree: &[u8], claimed_length: u64) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(tree).unwrap();
    let packed = encoder.finish().unwrap();
    let length = (packed.len() as u64 + 28).to_le_bytes();
    let mut file =
        [b"MKVW\x01\0\0\0", &length[..], &claimed_length.to_le_bytes(), &packed].concat();
    let mut crc = flate2::Crc::new();
    crc.update(&file);
    file.extend(crc.sum().to_le_bytes());
    file
}

fn tree_of(file: &[u8]) -> Vec<u8> {
    let mut tree = Vec::new();
    DeflateDecoder::new(&file[24..]).read_to_end(&mut tree).unwrap();
    tree
}

/// A tree with `node` in the place of the world's first chunk.
fn tree_around(node: &[u8]) -> Vec<u8> {
    [&[1; 9][..], node, &[0; 9 * 63 * 3]].concat()
}

/// The error of a load, which must change nothing.
#[track_caller]
fn refusal(file: &[u8]) -> String {
    let mut world = World::new();
    world.fill_box([0; 3], [2; 3], 5).unwrap();
    let bytes = world.bytes();
    let error = world.load_bytes(file).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Parse | ErrorKind::TooLarge), "{error}");
    assert_eq!((world.get([1; 3]), world.bytes(), changed(&mut world)), (5, bytes, vec![[0; 3]]));
    error.to_string()
}

#[test]
fn equal_cells_give_equal_bytes_and_come_back() {
    for seed in 0..4 {
        let world = Twins::random(seed, 50).world;
        let (saved, cells) = (world.to_bytes().unwrap(), all_cells(&world));
        let mut copy = World::new();
        copy.write([-REACH; 3], &VoxelGrid::new(&cells, [2 * REACH as usize; 3]).unwrap()).unwrap();
        assert!(copy.to_bytes().unwrap() == saved);

        let mut loaded = small_world();
        let mut expected = sorted([loaded.chunks().unwrap(), world.chunks().unwrap()].concat());
        expected.dedup();
        loaded.set_budget(world.bytes().max(loaded.bytes())).unwrap();
        loaded.load_bytes(&saved).unwrap();
        assert!(all_cells(&loaded) == cells);
        assert_eq!((loaded.bounds(), loaded.bytes()), (world.bounds(), copy.bytes()));
        assert_eq!(sorted(changed(&mut loaded)), expected);
    }
}

#[test]
fn version_1_loads_on_a_small_stack() {
    let work = || {
        let mut world = World::new();
        world.load_bytes(VERSION_1).unwrap();
        assert!(all_cells(&world) == all_cells(&small_world()));
        assert_eq!(world.get([-World::REACH, 7, World::REACH - 1]), 65535);
        assert_eq!(world.to_bytes().unwrap(), small_world().to_bytes().unwrap());
        world.load_bytes(&World::new().to_bytes().unwrap()).unwrap();
        assert_eq!(world.bytes(), 0);
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_file_written_from_the_manual_loads() {
    // Two layers from Y = 0 and 3, each one row: the first has 7 at X = 0 and 2, and the second is empty.
    let chunk =
        [2, 1, 9, 0, 0, 0, 1, 0, 0, 0, 2, 0, 7, 0, 0, 0, 0xFA, 255, 255, 255, 255, 255, 255, 255];
    let (tree, mut world, mut cells) = (tree_around(&chunk), World::new(), [0; 8]);
    world.load_bytes(&file_of(&tree, tree.len() as u64)).unwrap();
    world.read([0, 2, 31].map(|at| at - World::REACH), [4, 2, 1], &mut cells).unwrap();
    assert_eq!(cells, [7, 0, 7, 0, 0, 0, 0, 0]);
}

#[test]
fn a_cut_or_changed_file_is_refused() {
    for length in 0..VERSION_1.len() {
        assert!(refusal(&VERSION_1[..length]).contains("cut short"));
        let mut file = VERSION_1.to_vec();
        file[length] ^= 1 << (length % 8);
        let message = refusal(&file);
        assert!(length < 16 || message.contains("checksum"), "{message}");
    }
    assert!(refusal(&[VERSION_1, b"\n"].concat()).contains("bytes after its end"));
    assert!(refusal(b"VOX \x96\0\0\0").contains("not a saved world"));
    let newer = [&VERSION_1[..4], &[2], &VERSION_1[5..]].concat();
    assert!(refusal(&newer).contains("version 2, and this library reads up to 1"));
}

#[test]
fn lies_under_a_good_checksum_are_refused() {
    let tree = tree_of(VERSION_1);
    let says =
        |file: Vec<u8>, words: &str| assert!(refusal(&file).contains(words), "{}", refusal(&file));
    let honest = |tree: &[u8]| file_of(tree, tree.len() as u64);
    says(file_of(&tree, u64::MAX), "Raise the budget");
    says(file_of(&tree, 1 << 29), "do not end where");
    says(file_of(&tree, 99), "past the length");
    says(file_of(&tree[..99], 1 << 29), "cannot be read");
    says(honest(&[0, 1, 0]), "shows more chunks");
    says(honest(&tree_around(&[0, 0, 0])), "holds only one value");
    says(honest(&tree_around(&[2, 3, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0])), "impossible");
    says(honest(&tree_around(&[2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0])), "impossible");
    says(honest(&tree_around(&[2, 1, 1, 0, 0, 0, 1, 0, 0, 0, 255, 255])), "impossible");
    says(honest(&tree_around(&[2, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 7, 0, 1, 0, 0, 0])), "palette");
    // Bombs: megabytes of one byte, which are not inflated past the first fault.
    says(honest(&vec![0; 8 << 20]), "do not end where");
    says(file_of(&vec![0; 8 << 20], 3), "do not end where");
    says(honest(&vec![1; 8 << 20]), "kind 1 cannot stand");

    let mut world = World::new();
    world.set_budget(20_000).unwrap();
    assert_eq!(world.load_bytes(VERSION_1).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_scrambled_tree_is_refused_or_is_a_world() {
    let (tree, mut rng, mut world) = (tree_of(VERSION_1), Rng::with_seed(0), World::new());
    world.set_budget(1 << 20).unwrap();
    let used: Vec<usize> = (0..tree.len()).filter(|&at| tree[at] != 0).collect();
    for _ in 0..600 {
        let mut tree = tree.clone();
        tree[used[rng.usize(..used.len())] + rng.usize(..3)] ^= 1 << rng.u8(..8);
        if world.load_bytes(&file_of(&tree, tree.len() as u64)).is_ok() {
            assert!(tree_of(&world.to_bytes().unwrap()) == tree);
        }
    }
}
