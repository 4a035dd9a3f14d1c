//! Lightmap UVs in files and pictures.

use super::read::Picture;
use super::shell::Shell;

#[test]
fn a_glb_and_a_picture_hold_the_atlas_that_is_reported() {
    let shell = Shell::new();
    for generator in ["ldraw", "terrain", "voxels"] {
        let report = shell.report(&format!("{generator} --lightmap-uv -o out.glb"));
        let fill = report["atlas"]["fill"].as_f64().unwrap();
        let file = gltf::Gltf::from_slice(&shell.read("out.glb")).unwrap();
        let mut covered = 0.0;
        for primitive in file.meshes().flat_map(|mesh| mesh.primitives()) {
            let reader = primitive.reader(|_| file.blob.as_deref());
            assert!(reader.read_tex_coords(0).is_some(), "the sets are numbered from 0");
            let uvs: Vec<_> = reader.read_tex_coords(1).unwrap().into_f32().collect();
            let corners = reader.read_indices().unwrap().into_u32().map(|i| uvs[i as usize]);
            for [a, b, c] in corners.collect::<Vec<_>>().as_chunks().0 {
                covered +=
                    f64::from((c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0])) / 2.0;
            }
        }
        assert!((covered - fill).abs() < 1e-4, "{generator}: {covered} {fill}");

        shell.run(&format!(
            "{generator} --lightmap-uv --show-atlas --image-size 1024,1024 -o out.png"
        ));
        let pixels = Picture::of_png(&shell.read("out.png")).pixels;
        let touched = pixels.iter().filter(|&&pixel| pixel != [226, 232, 240]).count();
        let more = touched as f64 / pixels.len() as f64 - fill;
        assert!((0.0..0.08).contains(&more), "{generator}: {more}");
    }
}
