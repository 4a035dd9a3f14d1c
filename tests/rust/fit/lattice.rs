//! Random edits of plain bricks, against a model that only knows which cells each one fills.

use std::collections::BTreeMap;

use meshkiln::ErrorKind;
use meshkiln::glam::{IVec3, Vec3};
use meshkiln::ldraw::{Builder, ItemId, Pose};

use super::{down_at, is_same, joints, model, turned};

/// Each with its studs along x, its height in plates, and its studs along z.
const KINDS: [(&str, [i32; 3]); 9] = [
    ("brick-1x1.dat", [1, 3, 1]),
    ("brick-1x2.dat", [2, 3, 1]),
    ("brick-1x4.dat", [4, 3, 1]),
    ("brick-2x4.dat", [4, 3, 2]),
    ("plate-1x2.dat", [2, 1, 1]),
    ("plate-2x2.dat", [2, 1, 2]),
    ("plate-4x6.dat", [6, 1, 4]),
    ("tile-1x4.dat", [4, 1, 1]),
    ("tile-2x2.dat", [2, 1, 2]),
];

const CELL: Vec3 = Vec3::new(20.0, 8.0, 20.0);

#[derive(Clone, Copy, Debug)]
struct Brick {
    name: &'static str,
    min: IVec3,
    max: IVec3,
    quarters: u8,
}

impl Brick {
    fn random(random: &mut fastrand::Rng, kind: Option<&str>) -> Self {
        let known = KINDS.into_iter().find(|it| Some(it.0) == kind);
        let (name, [x, y, z]) = known.unwrap_or_else(|| KINDS[random.usize(..KINDS.len())]);
        let min = IVec3::new(random.i32(0..9), random.i32(0..9), random.i32(0..9));
        let quarters = random.u8(..4);
        let size =
            if quarters.is_multiple_of(2) { IVec3::new(x, y, z) } else { IVec3::new(z, y, x) };
        Self { name, min, max: min + size, quarters }
    }

    fn pose(self) -> Pose {
        let middle = (self.min + self.max).as_vec3() / 2.0;
        let top = Pose::at(middle.with_y(self.max.y as f32) * CELL);
        turned(top, Vec3::Y, f32::from(self.quarters) * 90.0)
    }

    fn shared(self, other: Self) -> IVec3 {
        (self.max.min(other.max) - self.min.max(other.min)).max(IVec3::ZERO)
    }

    fn hits(self, other: Self) -> bool {
        self.shared(other).min_element() > 0
    }

    fn has_studs(self) -> bool {
        !self.name.starts_with("tile")
    }

    fn studs_with(self, other: Self) -> u32 {
        let carries = |low: Self, high: Self| low.has_studs() && low.max.y == high.min.y;
        let IVec3 { x, z, .. } = self.shared(other);
        if carries(self, other) || carries(other, self) { (x * z) as u32 } else { 0 }
    }
}

type Bricks = BTreeMap<ItemId, Brick>;

fn is_free(bricks: &Bricks, brick: Brick, ignore: Option<ItemId>) -> bool {
    !bricks.iter().any(|(&id, other)| Some(id) != ignore && other.hits(brick))
}

/// Adds, moves, removes and undoes. Each state is shown to `check`.
fn edit(seed: u64, mut check: impl FnMut(&mut Builder, &Bricks, &mut fastrand::Rng)) {
    let (mut random, mut builder) = (fastrand::Rng::with_seed(seed), model(&[]).0);
    let (mut states, mut refusals) = (vec![Bricks::new()], 0);
    for _ in 0..400 {
        let mut bricks = states[states.len() - 1].clone();
        let old = random.choice(bricks.clone()).filter(|_| random.u8(..5) < 2);
        match (old, random.u8(..4)) {
            (Some(_), 0) => {
                assert!(builder.undo());
                states.pop();
            }
            (Some((id, _)), 1) => {
                builder.remove(id).unwrap();
                bricks.remove(&id);
                states.push(bricks);
            }
            _ => {
                let (new, id) =
                    (Brick::random(&mut random, old.map(|it| it.1.name)), old.map(|it| it.0));
                let outcome = match id {
                    Some(id) => builder.set_pose(id, new.pose()).map(|()| id),
                    None => builder.add(new.name, 4, new.pose(), 0),
                };
                assert_eq!(outcome.is_ok(), is_free(&bricks, new, id), "{new:?} in {bricks:?}");
                match outcome {
                    Ok(id) => {
                        bricks.insert(id, new);
                        states.push(bricks);
                    }
                    Err(error) => {
                        assert_eq!(error.kind(), ErrorKind::Collision);
                        let named =
                            builder.find_collision(new.name, new.pose(), id).unwrap().unwrap();
                        assert!(bricks[&named].hits(new));
                        refusals += 1;
                    }
                }
            }
        }
        check(&mut builder, &states[states.len() - 1], &mut random);
    }
    assert!(refusals > 50 && states.len() > 30, "{refusals} refusals, {} states", states.len());
}

#[test]
fn bricks_are_joined_by_the_studs_that_they_cover() {
    let mut seen = 0;
    edit(1, |builder, bricks, random| {
        let Some((&id, &brick)) = random.choice(bricks) else { return };
        let all = bricks.iter().map(|(&other, &it)| (other, it.studs_with(brick)));
        let expected: Vec<_> = all.filter(|joint| joint.1 > 0).collect();
        assert_eq!(joints(builder, id), expected, "{brick:?}");
        seen += expected.len();
    });
    assert!(seen > 100, "{seen}");
}

#[test]
fn a_ray_from_above_picks_the_highest_brick() {
    edit(2, |builder, bricks, random| {
        let cell = IVec3::new(random.i32(0..12), 0, random.i32(0..12));
        let covers = |it: &Brick| {
            (it.min.x..it.max.x).contains(&cell.x) && (it.min.z..it.max.z).contains(&cell.z)
        };
        let top = bricks.iter().filter(|it| covers(it.1)).max_by_key(|it| it.1.max.y);
        // Through a stud, and past it.
        for (offset, stud) in [(9.0, 4.0), (2.0, 0.0)] {
            let Vec3 { x, z, .. } = cell.as_vec3() * CELL + offset;
            let pick = builder.pick(down_at(x, z), None).unwrap();
            assert_eq!(pick.map(|it| it.item), top.map(|it| *it.0));
            let Some((pick, (_, brick))) = pick.zip(top) else { continue };
            let y = brick.max.y as f32 * CELL.y + if brick.has_studs() { stud } else { 0.0 };
            assert!(pick.point.abs_diff_eq(Vec3::new(x, y, z), 1e-3), "{pick:?}");
            assert!((pick.distance - (1000.0 - y)).abs() < 1e-3 && pick.normal.y > 0.9999);
        }
    });
}

#[test]
fn a_brick_snaps_to_the_nearest_free_cell_that_joins_a_stud() {
    let mut seen = 0;
    edit(3, |builder, bricks, random| {
        let brick = Brick::random(random, None);
        let offset = Vec3::from([(); 3].map(|()| random.f32() - 0.5)) * CELL;
        let near = Pose { position: brick.pose().position + offset, ..brick.pose() };
        let studs = |it: Brick| bricks.values().map(|other| other.studs_with(it)).sum::<u32>();
        let gap = |pose: Pose| pose.position.distance(near.position);
        let shifts = (0..125).map(|i| IVec3::new(i % 5, i / 5 % 5, i / 25) - 2);
        let best = (shifts.map(|by| Brick { min: brick.min + by, max: brick.max + by, ..brick }))
            .filter(|&it| gap(it.pose()) < 18.0 && studs(it) > 0 && is_free(bricks, it, None))
            .min_by(|a, b| gap(a.pose()).total_cmp(&gap(b.pose())));
        let fit = builder.snap(brick.name, near, 18.0, None).unwrap();
        match (fit, best) {
            (Some(fit), Some(best)) if is_same(fit.pose, best.pose(), 1e-3) => {
                assert_eq!(fit.studs, studs(best));
                seen += 1;
            }
            // Off the lattice there are fits too, such as a stud within a tube.
            (Some(fit), _) => {
                assert!(
                    gap(fit.pose) <= best.map_or(18.02, |it| gap(it.pose())),
                    "{fit:?}, {best:?}"
                );
                let steps = (fit.pose.position - brick.pose().position) / CELL;
                assert!(!steps.abs_diff_eq(steps.round(), 0.01), "{fit:?} in {bricks:?}");
            }
            (None, _) => assert!(best.is_none(), "{best:?} in {bricks:?}"),
        }
    });
    assert!(seen > 60, "{seen}");
}
