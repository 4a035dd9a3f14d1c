//! Editable worlds.

mod edits;
mod limits;
mod rays;
mod saving;

use std::collections::HashMap;

use fastrand::Rng;
use meshkiln::glam::{IVec3, Vec3};
use meshkiln::voxel::{Stratum, VoxelGrid, World};

use super::faces::cells;

/// Random edits stay within this many cells of the origin, so they reach into 4 x 4 x 4 chunks.
const REACH: i32 = 36;

/// A world, and the same cells in a plain map.
#[derive(Default)]
struct Twins {
    world: World,
    map: HashMap<IVec3, u16, foldhash::fast::FixedState>,
}

impl Twins {
    fn at(&self, cell: IVec3) -> u16 {
        self.map.get(&cell).copied().unwrap_or(0)
    }

    /// Makes one random edit to both, and says whether any cell changed.
    fn edit(&mut self, rng: &mut Rng) -> bool {
        // Mostly at the sides of chunks, where the mistakes are.
        let coordinate = |rng: &mut Rng| match rng.u8(0..4) {
            0 => rng.i32(-REACH..REACH),
            _ => rng.i32(-1..=1) * 32 + rng.i32(-2..2),
        };
        let [a, b] = [(); 2].map(|()| IVec3::from([(); 3].map(|()| coordinate(rng))));
        let (min, size, value) = (a.min(b), (a - b).abs() + 1, rng.u16(0..5));
        let sides = |size: IVec3| size.to_array().map(|side| side as usize);
        let mut drawn = Vec::new();
        match rng.u8(0..10) {
            0..3 => {
                self.world.fill_box(min.into(), sides(size), value).unwrap();
                drawn.extend(cells(size).map(|step| (min + step, value)));
            }
            3 => {
                let center = a.as_vec3() / 4.0;
                let radius = (rng.f32() * 52.0).floor() / 2.0;
                self.world.fill_sphere(center, radius, value).unwrap();
                let inside =
                    |cell: &IVec3| cell.as_vec3().distance_squared(center) <= radius * radius;
                drawn.extend(everywhere().filter(inside).map(|cell| (cell, value)));
            }
            4 => {
                let (size, values) =
                    (size.min(IVec3::splat(12)), rng.choice([2, 5, 40, 65535]).unwrap());
                let array: Vec<u16> = cells(size).map(|_| rng.u16(0..=values)).collect();
                self.world
                    .write(min.into(), &VoxelGrid::new(&array, sides(size)).unwrap())
                    .unwrap();
                drawn.extend(cells(size).map(|step| min + step).zip(array));
            }
            5 => {
                let roughness = rng.choice([0.0, 2.0, 40.0]).unwrap();
                let height = |_| size.y as f32 - 0.25 - rng.f32() * roughness;
                let heights: Vec<f32> = (0..size.x * size.z).map(height).collect();
                let strata = [(1, 2), (0, 9), (3, 0), (1, value)]
                    .map(|(depth, value)| Stratum { depth, value });
                let [columns, _, rows] = sides(size);
                self.world.fill_heights(min.into(), [columns, rows], &heights, &strata).unwrap();
                for step in cells(size) {
                    match heights[(step.z * size.x + step.x) as usize] - step.y as f32 {
                        ..0.0 => {}
                        0.0..1.0 => drawn.push((min + step, 2)),
                        1.0..4.0 => drawn.push((min + step, 0)),
                        _ => drawn.push((min + step, value)),
                    }
                }
            }
            _ => {
                self.world.set(a.into(), value).unwrap();
                drawn.push((a, value));
            }
        }
        drawn
            .into_iter()
            .filter(|&(cell, value)| self.map.insert(cell, value).unwrap_or(0) != value)
            .count()
            > 0
    }

    fn random(seed: u64, edits: usize) -> Self {
        let (mut twins, mut rng) = (Self::default(), Rng::with_seed(seed));
        for _ in 0..edits {
            twins.edit(&mut rng);
        }
        twins
    }
}

/// Every cell that a random edit may reach, in the order of an array.
fn everywhere() -> impl Iterator<Item = IVec3> {
    cells(IVec3::splat(2 * REACH)).map(|cell| cell - REACH)
}

fn all_cells(world: &World) -> Vec<u16> {
    let mut cells = vec![7; (2 * REACH as usize).pow(3)];
    world.read([-REACH; 3], [2 * REACH as usize; 3], &mut cells).unwrap();
    cells
}

/// Takes all the changed chunks, a few at a time.
fn changed(world: &mut World) -> Vec<[i32; 3]> {
    let (mut all, mut some) = (Vec::new(), [[0; 3]; 5]);
    while let count @ 1.. = world.take_changed(&mut some) {
        all.extend(&some[..count]);
    }
    all
}

fn sorted(mut chunks: Vec<[i32; 3]>) -> Vec<[i32; 3]> {
    chunks.sort_unstable();
    chunks
}

/// A box, a ball and a far cell, with no changes waiting.
fn small_world() -> World {
    let mut world = World::new();
    world.fill_box([-32, 0, 0], [35, 32, 32], 1).unwrap();
    world.fill_sphere(Vec3::new(5.0, 5.0, 5.0), 1.0, 300).unwrap();
    world.set([-World::REACH, 7, World::REACH - 1], 65535).unwrap();
    changed(&mut world);
    world
}
