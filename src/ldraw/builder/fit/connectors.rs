//! Finds a part's studs and sockets from its faces alone, whatever files drew them. Round walls and
//! the corners of cavities suggest seats, and rays test each one.

use glam::Vec3;

use super::boxes::{Boxes, cube};
use super::seat::{Connector, HEIGHT, PITCH, RADIUS, Seat};
use super::surface::{Surface, edges, normal};
use crate::Result;
use crate::ldraw::file::Face;
use crate::pace::Pace;
use crate::table::Table;

/// The round walls that matter: each one's radius, and whether it faces out.
const STUD: (f32, bool) = (RADIUS, true);
const WALLS: [(f32, bool); 5] = [STUD, (4.0, true), (8.0, true), (RADIUS, false), (8.0, false)];

/// The numbers of sides with which circles are drawn.
const SIDES: [u8; 6] = [8, 12, 16, 24, 32, 48];

/// So many facets make a round wall.
const MIN_FACETS: u32 = 3;

/// The seats that are tried for one part's sockets. A plate of 16 x 16 needs under 3,000.
const MAX_TRIED: usize = 100_000;

/// What a test of a seat costs, in the units of [`Pace`].
pub const TEST_WORK: usize = 1000;

#[derive(Default)]
pub struct Connectors {
    pub studs: Boxes<Connector>,
    pub sockets: Boxes<Connector>,
}

/// The end of a round wall. Its seat's axis runs along the wall.
struct Rim {
    seat: Seat,
    is_stud_wall: bool,
    facets: u32,
}

impl Connectors {
    pub fn of(faces: &[Face], surface: &Surface, pace: &mut Pace) -> Result<Self> {
        let (mut found, mut part) = (Self::default(), surface.feeler());
        let mut seats = Table::default();
        for rim in rims(faces, pace)?.iter().filter(|rim| rim.facets >= MIN_FACETS) {
            pace.tick(TEST_WORK)?;
            if !rim.is_stud_wall {
                suggest_around(rim.seat, 1, &mut seats)?;
            } else if let Some(stud) =
                Seat::tidy(rim.seat.at(HEIGHT), -rim.seat.axis).stud(&mut part)
            {
                keep(&mut found.studs, stud)?;
            }
        }
        for face in faces {
            pace.tick(10)?;
            corner_seats(face).try_for_each(|seat| suggest(seat, &mut seats))?;
        }
        // Each socket suggests its neighbours, so the list grows as it is read.
        let mut next = 0;
        while let Some(&seat) = seats.items.get(next) {
            next += 1;
            pace.tick(TEST_WORK)?;
            if let Some(socket) = seat.socket(&mut part)
                && keep(&mut found.sockets, socket)?
            {
                suggest_around(seat, 2, &mut seats)?;
            }
        }
        Ok(found)
    }
}

/// Each edge that is as long as the side of a known circle votes for that circle's centre, as in a
/// Hough transform.
fn rims(faces: &[Face], pace: &mut Pace) -> Result<Vec<Rim>> {
    let halves = SIDES.map(|sides| libm::sincosf(std::f32::consts::PI / f32::from(sides)));
    let mut rims = Table::default();
    for face in faces {
        pace.tick(100)?;
        let normal = normal(face);
        for [from, to] in edges(face) {
            let length = from.distance(to);
            for wall @ (radius, faces_out) in WALLS {
                let is_side = |half: &&(f32, f32)| (2.0 * radius * half.0 - length).abs() < 0.015;
                let Some((_, cos)) = halves.iter().find(is_side) else { continue };
                let inward = if faces_out { -normal } else { normal };
                let center = from.midpoint(to) + inward * radius * cos;
                let seat = Seat::tidy(center, normal.cross(to - from) / length);
                let rim = Rim { seat, is_stud_wall: wall == STUD, facets: 0 };
                let index = rims.index_or_add((seat.key(), rim.is_stud_wall), || Ok(rim))?;
                rims.items[index as usize].facets += 1;
            }
        }
    }
    Ok(rims.items)
}

/// Where studs would sit if `face` were the wall of a cavity, and ended in its corners.
fn corner_seats(face: &Face) -> impl Iterator<Item = Seat> {
    let normal = normal(face);
    let is_wide = |[from, to]: &[Vec3; 2]| from.distance(*to) > 2.0 * RADIUS - 0.1;
    edges(face).filter(is_wide).flat_map(move |[from, to]| {
        let along = (to - from).normalize();
        [from + along * RADIUS, to - along * RADIUS]
            .map(|touch| Seat::tidy(touch + normal * RADIUS, normal.cross(along)))
    })
}

type Seats = Table<[[i32; 3]; 2], Seat>;

fn suggest(seat: Seat, seats: &mut Seats) -> Result<()> {
    if seats.items.len() < MAX_TRIED {
        seats.index_or_add(seat.key(), || Ok(seat))?;
    }
    Ok(())
}

/// Suggests `seat`, and those up to so many half studs from it.
fn suggest_around(seat: Seat, halves: i8, seats: &mut Seats) -> Result<()> {
    let [row, column] = seat.grid().map(|direction| direction * PITCH / 2.0);
    for x in -halves..=halves {
        for y in -halves..=halves {
            let center = seat.center + row * f32::from(x) + column * f32::from(y);
            suggest(Seat { center, ..seat }, seats)?;
        }
    }
    Ok(())
}

/// Adds `new`, unless it is there already but for rounding.
fn keep(kept: &mut Boxes<Connector>, new: Connector) -> Result<bool> {
    let Seat { center, axis } = new.seat;
    let is_new = !kept.within(cube(center, 0.45)).any(|old| old.seat.axis.dot(axis) > 0.9);
    if is_new {
        kept.insert(cube(center, 0.0), new)?;
    }
    Ok(is_new)
}
