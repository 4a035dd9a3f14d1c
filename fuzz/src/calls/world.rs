//! A voxel world, its edits, and its saved bytes.

use std::io::{Read, Write};

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use meshkiln::ffi::*;

use super::{Build, voxel};
use crate::call::{keep, zeroed};
use crate::dice::Dice;

const BUDGET: usize = 1 << 18;

/// Of a saved world: its magic, version, length and unpacked length.
const HEADER_BYTES: usize = 24;

pub struct World(*mut mk_voxel_world);

impl Drop for World {
    fn drop(&mut self) {
        raw!(mk_voxel_world_destroy(self.0));
    }
}

/// Mostly from `-shift` to `most - shift`.
fn cell(dice: &mut Dice, most: usize, shift: i32) -> mk_int3 {
    let [x, y, z] = [(); 3].map(|()| dice.count(most).saturating_sub(shift));
    trace!("  {:?}", [x, y, z]);
    mk_int3 { x, y, z }
}

impl World {
    pub fn new() -> Self {
        let world = Self(mk_voxel_world_create());
        must!(mk_voxel_world_set_budget(world.0, BUDGET));
        world
    }

    fn save(&self) -> Vec<u8> {
        let mut file = Vec::new();
        must!(mk_voxel_world_save(self.0, Some(keep), (&raw mut file).cast()));
        file
    }

    fn get(&self, mk_int3 { x, y, z }: mk_int3) -> u32 {
        let mut value = 0;
        must!(mk_voxel_world_get(self.0, x, y, z, &mut value));
        value
    }

    pub fn build_chunk(&self, dice: &mut Dice) -> Build<'static> {
        let (world, arguments) = (self.0, (cell(dice, 2, 1), voxel::describe(dice)));
        Box::new(move |mesh| {
            let (chunk, desc) = &arguments;
            call!(mk_voxel_world_build_chunk(world, chunk, &desc.0, mesh))
        })
    }

    pub fn act(&self, dice: &mut Dice) {
        if dice.chance(3) {
            return self.ask(dice);
        }
        let before = dice.chance(4).then(|| self.save());
        if !self.edit(dice) {
            assert!(before.is_none_or(|file| file == self.save()), "a failure changed the world");
        }
        let info: mk_voxel_world_info = info!(mk_voxel_world_get_info(self.0));
        assert!(info.bytes <= info.budget, "a world is over its budget");
    }

    fn edit(&self, dice: &mut Dice) -> bool {
        let (world, at, value) = (self.0, cell(dice, 40, 4), dice.index(20));
        trace!("  value {value}");
        match dice.below(9) {
            0 => {
                let is_set = call!(mk_voxel_world_set(world, at.x, at.y, at.z, value));
                assert!(!is_set || self.get(at) == value, "a cell is not as it was set");
                is_set
            }
            1 | 2 => {
                let region = mk_voxel_box { min: at, size: cell(dice, 70, 0) };
                call!(mk_voxel_world_fill_box(world, &region, value))
            }
            3 => {
                let (center, radius) = (dice.vector(), dice.size(40.0));
                trace!("  {radius} around {center:?}");
                call!(mk_voxel_world_fill_sphere(world, &center, radius, value))
            }
            4 => {
                let (columns, rows) = (dice.below(4) as i32, dice.below(4) as i32);
                let heights: Vec<_> = (0..columns * rows).map(|_| dice.number() * 8.0).collect();
                let strata =
                    dice.list(3, |d| mk_voxel_stratum { depth: d.count(4), value: d.index(4) });
                trace!("  {columns} columns of {heights:?}");
                let (height_count, stratum_count) = (heights.len(), strata.len());
                let (heights, strata) = (heights.as_ptr(), strata.as_ptr());
                call!(mk_voxel_world_fill_heights(
                    world,
                    &at,
                    columns,
                    rows,
                    heights,
                    height_count,
                    strata,
                    stratum_count
                ))
            }
            5 => call!(mk_voxel_world_write(world, &at, &voxel::grid(dice).0)),
            6 if dice.chance(2) => call!(mk_voxel_world_clear(world)),
            6 => call!(mk_voxel_world_set_budget(world, BUDGET >> dice.below(12))),
            _ => self.reload(dice),
        }
    }

    /// Damages the cells behind the checksum. Whatever then loads is the one file for its cells.
    fn reload(&self, dice: &mut Dice) -> bool {
        let saved = self.save();
        let other = Self::new();
        if call!(mk_voxel_world_load_bytes(other.0, saved.as_ptr(), saved.len())) {
            assert!(other.save() == saved, "a world changes as it is saved and loaded");
        }
        let mut tree = unpack(&saved);
        dice.damage(&mut tree);
        let mut file = pack(&saved, &tree);
        if dice.chance(8) {
            dice.damage(&mut file);
        }
        let is_loaded = call!(mk_voxel_world_load_bytes(self.0, file.as_ptr(), file.len()));
        assert!(!is_loaded || unpack(&self.save()) == tree, "two files stand for the same cells");
        is_loaded
    }

    fn ask(&self, dice: &mut Dice) {
        let (world, values) = (self.0, dice.list(2, |dice| dice.index(3)));
        let (passable, count) = (values.as_ptr(), values.len());
        match dice.below(6) {
            0 => must!(mk_voxel_world_get_bounds(world, &mut zeroed())),
            1 => _ = list!(mk_voxel_world_get_chunks(world)),
            2 => must!(mk_voxel_world_take_changed(world, [zeroed(); 8].as_mut_ptr(), 8, &mut 0)),
            3 => {
                let chunk = cell(dice, 2, 1);
                list!(mk_voxel_world_get_chunk_boxes(world, &chunk, passable, count));
            }
            4 => {
                let (min, mut cells) = (cell(dice, 40, 4), [0; 3 * 4 * 5]);
                let region = mk_voxel_box { min, size: mk_int3 { x: 3, y: 4, z: 5 } };
                if call!(mk_voxel_world_read(world, &region, cells.as_mut_ptr(), cells.len())) {
                    assert_eq!(u32::from(cells[0]), self.get(min), "two ways to read differ");
                }
            }
            _ => {
                let (ray, reach, mut hit) = (dice.ray(), dice.size(99.0), zeroed::<mk_voxel_hit>());
                let size = size_of_val(&hit);
                status!(mk_voxel_world_raycast(
                    world, &ray, reach, passable, count, &mut hit, size
                ));
                assert!(hit.value == 0 || hit.value == self.get(hit.cell), "a hit has no cell");
                assert!(hit.distance.is_finite(), "a hit is {} away", hit.distance);
            }
        }
    }
}

fn unpack(file: &[u8]) -> Vec<u8> {
    let mut tree = Vec::new();
    DeflateDecoder::new(&file[HEADER_BYTES..]).read_to_end(&mut tree).unwrap();
    tree
}

/// A file of `tree`, which begins as `like` does.
fn pack(like: &[u8], tree: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(tree).unwrap();
    let packed = encoder.finish().unwrap();
    let lengths = [HEADER_BYTES + packed.len() + 4, tree.len()].map(|n| (n as u64).to_le_bytes());
    let mut file = [&like[..8], lengths.as_flattened(), &packed].concat();
    let mut checksum = Crc::new();
    checksum.update(&file);
    file.extend(checksum.sum().to_le_bytes());
    file
}
