//! `meshkiln terrain`

use meshkiln::Mesh;
use meshkiln::glam::Vec3;
use meshkiln::terrain::{self, Fractal, Noise, TerrainDesc};
use png::{BitDepth, ColorType};

use super::bad_input::assert_refused;
use super::read::Triangles;
use super::shell::Shell;
use crate::support::Geometry;

/// Each triangle's corners in Unity's space, in an order that does not depend on the winding.
fn sorted(corners: impl Iterator<Item = Vec3>) -> Vec<[f32; 3]> {
    let mut corners: Vec<_> = corners.map(<[f32; 3]>::from).collect();
    corners.sort_by(|a, b| a.partial_cmp(b).unwrap());
    corners
}

fn drawn(shell: &Shell, flags: &str) -> Triangles {
    shell.run(&format!("terrain {flags} -o land.glb"));
    Triangles::of_glb(&shell.read("land.glb"))
}

fn corners(model: &Triangles) -> Vec<[f32; 3]> {
    let mirror = Vec3::new(-1.0, 1.0, 1.0);
    sorted(model.corners().iter().map(|corner| corner.position.as_vec3() * mirror))
}

#[test]
fn each_flag_sets_its_field() {
    let plain = TerrainDesc { rows: 16, columns: 24, octaves: 3, ..TerrainDesc::default() };
    let with = |change: fn(&mut TerrainDesc)| {
        let mut desc = plain.clone();
        change(&mut desc);
        desc
    };
    let shell = Shell::new();
    let mut seen = Vec::new();
    for (flags, desc) in [
        ("--threads 3", plain.clone()),
        ("--noise simplex", with(|it| it.noise = Noise::Simplex)),
        ("--noise Value", with(|it| it.noise = Noise::Value)),
        ("--noise cellular", with(|it| it.noise = Noise::Cellular)),
        ("--fractal ridged", with(|it| it.fractal = Fractal::Ridged)),
        ("--fractal billow", with(|it| it.fractal = Fractal::Billow)),
        ("--lacunarity 3 --gain 0.3", with(|it| (it.lacunarity, it.gain) = (3.0, 0.3))),
        ("--warp 2 --warp-scale 0.5", with(|it| (it.warp, it.warp_scale) = (2.0, 0.5))),
        ("--curve -1,0.2,1", with(|it| it.curve = &[-1.0, 0.2, 1.0])),
        (
            "--island-size 16 --island-falloff 0.8",
            with(|it| (it.island_size, it.island_falloff) = (16.0, 0.8)),
        ),
        (
            "--lod 2 --neighbor-lods 0,1,2,1",
            with(|it| (it.lod, it.neighbor_lods) = (2, [0, 1, 2, 1])),
        ),
        ("--max-error 0.4", with(|it| it.max_error = 0.4)),
    ] {
        let mut mesh = Mesh::new();
        terrain::build(&mut mesh, &desc).unwrap();
        let Geometry { positions, triangles, .. } = Geometry::of(&mesh);
        let expected = sorted(triangles.iter().flatten().map(|&i| positions[i as usize]));
        let model = drawn(&shell, &format!("--rows 16 --columns 24 --octaves 3 {flags}"));
        assert!(corners(&model) == expected, "{flags}");
        assert!(!seen.contains(&expected), "{flags} changes nothing");
        seen.push(expected);
    }
    assert_eq!(shell.report("terrain --flat-shading")["vertices"], 25 * 25 * 6);
}

#[test]
fn low_ground_is_sand_then_grass_and_high_ground_is_snow() {
    let shell = Shell::new();
    let color = |share: f32| {
        drawn(&shell, &format!("--colors --curve {share},{share}")).corners()[0].color.unwrap()
    };
    let ([red, green, blue], grass, snow) = (color(0.0), color(0.48), color(1.0));
    assert!(red > green && green > blue);
    assert!(grass[1] > 1.5 * grass[0].max(grass[2]));
    assert!(snow.iter().all(|&channel| channel > 0.9));
    assert!(drawn(&shell, "").corners()[0].color.is_none());
}

fn png(size: [u32; 2], color: ColorType, depth: BitDepth, bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, size[0], size[1]);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette((0..=255).rev().flat_map(|grey| [grey; 3]).collect::<Vec<u8>>());
    }
    encoder.write_header().unwrap().write_image_data(bytes).unwrap();
    file
}

#[test]
fn a_grey_picture_is_the_ground_seen_from_above_however_it_was_saved() {
    let shell = Shell::new();
    let greys = [0, 51, 102, 153, 204, 255];
    let spread = |pixel: fn(u8) -> Vec<u8>| greys.into_iter().flat_map(pixel).collect::<Vec<_>>();
    for (color, depth, bytes) in [
        (ColorType::Grayscale, BitDepth::Eight, greys.to_vec()),
        (ColorType::Grayscale, BitDepth::Sixteen, spread(|grey| vec![grey; 2])),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, spread(|grey| vec![grey, 9])),
        (ColorType::Rgb, BitDepth::Sixteen, spread(|grey| vec![grey; 6])),
        (ColorType::Rgba, BitDepth::Eight, spread(|grey| vec![grey, grey, grey, 255])),
        (ColorType::Indexed, BitDepth::Eight, spread(|grey| vec![255 - grey])),
        (ColorType::Grayscale, BitDepth::Four, vec![0x03, 0x60, 0x9C, 0xF0]),
    ] {
        shell.write("map.png", png([3, 2], color, depth, &bytes));
        let found = corners(&drawn(&shell, "--height-map map.png --height 5"));
        assert_eq!(found.len(), 2 * 6);
        for [x, y, z] in found {
            assert!((y - (x + 3.0 * (1.0 - z))).abs() < 1e-5, "{color:?} {depth:?}: {x} {y} {z}");
        }
    }
    assert_eq!(shell.report("terrain --height-map map.png --rows 4")["triangles"], 2 * 4 * 2);
}

#[test]
fn all_sixteen_bits_count() {
    let shell = Shell::new();
    shell.write("map.png", png([1, 1], ColorType::Grayscale, BitDepth::Sixteen, &[0x12, 0x34]));
    let [_, y, _] = corners(&drawn(&shell, "--height-map map.png --height 65535"))[0];
    assert!((y - 4660.0).abs() < 0.01, "{y}");
}

#[test]
fn bad_flags_and_pictures_are_named() {
    let shell = Shell::new();
    let red = png([2, 1], ColorType::Rgb, BitDepth::Eight, &[7, 7, 7, 255, 0, 0]);
    shell.write("red.png", &red);
    shell.write("cut.png", &red[..red.len() - 20]);
    shell.write("text.png", "1 2 3");
    shell.write("wide.png", png([20_000, 1], ColorType::Grayscale, BitDepth::One, &[0; 2500]));
    for (flags, cause) in [
        ("--height-map red.png --warp 3", "cannot be used with"),
        ("--height-map none.png", "cannot read none.png"),
        ("--height-map red.png", "red.png: the pixel at 1,0 is not grey"),
        ("--height-map cut.png", "cut.png: is not a sound PNG"),
        ("--height-map text.png", "text.png: is not a sound PNG"),
        ("--height-map wide.png", "limit"),
        ("--noise white", "cellular"),
        ("--curve 1", "curve"),
        ("--curve 0,x", "--curve"),
        ("--neighbor-lods 1,2", "4 numbers"),
        ("--octaves 2 --gain 2", "--gain is 2"),
        ("--threads 0", "threads"),
    ] {
        assert_refused(&shell, &format!("terrain {flags}"), cause);
    }
}
