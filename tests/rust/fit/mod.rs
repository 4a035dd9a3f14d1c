//! Snapping, collision, connections and picking.

mod collision;
mod corpus;
mod lattice;
mod limits;
mod picking;
mod snapping;

use meshkiln::Ray;
use meshkiln::glam::{Mat3, Vec3};
use meshkiln::ldraw::{Builder, ItemId, LdrawDesc, Library, Pose};

/// Parts that the built-in library lacks. `block.dat` is a solid cube of 40 round its origin,
/// `bead.dat` one of 4, and `lump.dat` the first with no known fronts.
const PARTS: &str = "0 FILE block.dat
0 !LDRAW_ORG Unofficial_Part
0 BFC CERTIFY CCW
1 16 0 -20 0 20 0 0 0 40 0 0 0 20 meshkiln-cup.dat
4 16 20 20 -20 20 20 20 -20 20 20 -20 20 -20
0 FILE bead.dat
0 !LDRAW_ORG Unofficial_Part
0 BFC CERTIFY CCW
1 16 0 0 0 0.1 0 0 0 0.1 0 0 0 0.1 block.dat
0 FILE lump.dat
0 !LDRAW_ORG Unofficial_Part
1 16 0 -20 0 20 0 0 0 40 0 0 0 20 meshkiln-cup.dat
4 16 20 20 -20 -20 20 -20 -20 20 20 20 20 20
0 FILE sheet.dat
0 !LDRAW_ORG Unofficial_Part
4 16 30 0 30 -30 0 30 -30 0 -30 30 0 -30
0 FILE side-stud.dat
0 !LDRAW_ORG Unofficial_Part
0 BFC CERTIFY CCW
1 16 0 0 0 1 0 0 0 1 0 0 0 1 brick-1x1.dat
1 16 10 10 0 0 -1 0 1 0 0 0 0 1 meshkiln-knob.dat
0 FILE jumper.dat
0 !LDRAW_ORG Unofficial_Part
0 BFC CERTIFY CCW
1 16 0 0 0 1 0 0 0 1 0 0 0 1 tile-2x2.dat
1 16 0 -4 0 6 0 0 0 4 0 0 0 6 meshkiln-wall.dat
0 BFC INVERTNEXT
1 16 0 -4 0 4 0 0 0 4 0 0 0 4 meshkiln-wall.dat
1 16 0 -4 0 1.5 0 0 0 1 0 0 0 1.5 meshkiln-rim.dat
1 16 0 -4 0 1.125 0 0 0 1 0 0 0 1.125 meshkiln-rim.dat
0 FILE open-stud.dat
0 !LDRAW_ORG Unofficial_Part
0 BFC CERTIFY CCW
1 16 0 -4 0 6 0 0 0 28 0 0 0 6 meshkiln-wall.dat
0 BFC INVERTNEXT
1 16 0 -4 0 4 0 0 0 28 0 0 0 4 meshkiln-wall.dat
1 16 0 -4 0 1.5 0 0 0 1 0 0 0 1.5 meshkiln-rim.dat
1 16 0 -4 0 1.125 0 0 0 1 0 0 0 1.125 meshkiln-rim.dat
1 16 0 -4 0 6 0 0 0 4 0 0 0 6 meshkiln-wall.dat
0 FILE pair.ldr
1 4 0 0 0 1 0 0 0 1 0 0 0 1 brick-2x2.dat
1 4 80 0 0 1 0 0 0 1 0 0 0 1 brick-2x2.dat
";

/// One unit is an LDraw unit.
fn builder_on(library: &Library) -> Builder {
    Builder::new(library, &LdrawDesc { scale: 1.0, ..Default::default() }).unwrap()
}

/// A model of `parts`, which may collide, and can place [`PARTS`].
fn model(parts: &[(&str, Pose)]) -> (Builder, Vec<ItemId>) {
    let mut builder = builder_on(&Library::builtin());
    let text = format!("0 FILE main.ldr\n0 Test\n{PARTS}");
    builder.open_bytes("test.mpd", text.as_bytes()).unwrap();
    builder.set_strict(false);
    let items = parts.iter().map(|&(name, pose)| builder.add(name, 4, pose, 0).unwrap()).collect();
    builder.set_strict(true);
    (builder, items)
}

fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::at(Vec3::new(x, y, z))
}

/// `pose`, turned about its own origin.
fn turned(pose: Pose, axis: Vec3, degrees: f32) -> Pose {
    Pose { axes: Mat3::from_axis_angle(axis.normalize(), degrees.to_radians()) * pose.axes, ..pose }
}

fn down_at(x: f32, z: f32) -> Ray {
    Ray { origin: Vec3::new(x, 1000.0, z), direction: Vec3::NEG_Y }
}

fn is_same(a: Pose, b: Pose, slack: f32) -> bool {
    a.position.abs_diff_eq(b.position, slack) && a.axes.abs_diff_eq(b.axes, slack / 20.0)
}

fn joints(builder: &mut Builder, item: ItemId) -> Vec<(ItemId, u32)> {
    builder.connections(item).unwrap().iter().map(|it| (it.item, it.studs)).collect()
}
