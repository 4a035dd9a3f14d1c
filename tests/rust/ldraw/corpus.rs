//! Real sets and parts, against tables from an independent reader.

use std::fs;

use meshkiln::glam::Vec3;
use meshkiln::ldraw::{self, LdrawDesc, Library};
use meshkiln::{Attribute, Buffers, Format, Mesh, Scene};

use super::{in_units, spelled};
use crate::support::corpus;

/// Area and volume, without the checks of `Geometry`, which are slow on millions of triangles.
fn measure(scene: &Scene) -> (f64, f64) {
    let mut mesh = Mesh::new();
    scene.flatten(&mut mesh).unwrap();
    let mut positions = vec![[0.0f32; 3]; mesh.vertex_count()];
    let mut indices = vec![0; mesh.index_count()];
    let layout = [(Attribute::Position, Format::Float32x3)];
    mesh.write(Buffers::new().vertices(&mut positions, &layout).indices32(&mut indices)).unwrap();
    indices.as_chunks::<3>().0.iter().fold((0.0, 0.0), |(area, volume), triangle| {
        let [a, b, c] = triangle.map(|i| Vec3::from(positions[i as usize]).as_dvec3());
        (area + (b - a).cross(c - a).length() / 2.0, volume + a.dot(b.cross(c)) / 6.0)
    })
}

/// The tables describe the fallback of what is textured.
fn fallback() -> LdrawDesc {
    LdrawDesc { textures: false, ..in_units() }
}

/// How each row of `table` differs from what `load` makes of its file.
fn differences(table: &str, load: impl Fn(&mut Scene, &str)) -> Vec<String> {
    let table = fs::read_to_string(corpus(table).unwrap()).unwrap();
    let mut found = Vec::new();
    for row in table.lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let number = |column: usize| cells[column].parse::<f64>().unwrap();
        let mut scene = Scene::new();
        load(&mut scene, cells[0]);
        let (totals, (area, volume)) = (scene.totals(), measure(&scene));
        let mut compare = |what: &str, ours: f64, theirs: f64, slack: f64| {
            if (ours - theirs).abs() > slack {
                found.push(format!("{}: {what} is {ours}, not {theirs}", cells[0]));
            }
        };
        compare("parts", totals.parts.into(), number(1), 0.0);
        compare("triangles", totals.triangles as f64, number(3) + number(4), 0.0);
        compare("missing", scene.missing().len() as f64, f64::from(cells[15] != "-"), 0.0);
        compare("volume", volume, number(8), 1.0 + number(8).abs() * 0.002);
        if number(4) == 0.0 {
            compare("area", area, number(7), 1.0 + number(7) * 0.002);
        }
        // Nodes hold true rotations where files hold rounded ones: allow a twentieth of a millimetre.
        let (min, max) = (totals.bounds.min, totals.bounds.max);
        for (i, ours) in [min.x, -max.y, min.z, max.x, -min.y, max.z].into_iter().enumerate() {
            compare("a bound", ours.into(), number(9 + i), 0.125);
        }
    }
    found
}

#[test]
fn real_sets_match_their_table() {
    let Some(zip) = corpus("ldraw/complete.zip") else { return };
    let library = Library::open(zip).unwrap();
    let found = differences("ldraw/models.tsv", |scene, name| {
        let path = corpus("ldraw/models").unwrap().join(name);
        ldraw::load_file(scene, &library, &path, &fallback()).unwrap();
    });
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn every_real_part_matches_its_table() {
    let Some(zip) = corpus("ldraw/complete.zip") else { return };
    let library = Library::open(zip).unwrap();
    let found = differences("ldraw/parts.tsv", |scene, name| {
        let model = spelled("1 16 HERE ") + name;
        ldraw::load_bytes(scene, &library, "part.ldr", model.as_bytes(), &fallback()).unwrap();
    });
    assert!(found.is_empty(), "{found:#?}");
}
