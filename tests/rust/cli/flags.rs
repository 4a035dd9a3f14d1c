//! What holds for the flags of every generator.

use super::bad_input::assert_refused;
use super::fixtures::two_voxels;
use super::shell::Shell;

const PIPE: &str = "pipe --from 0,0,0 --from-dir 1,0,0 --to 5,0,0 --to-dir 1,0,0";
const LOOP: &str = "pipe --from 0,0,0 --from-dir 1,0,0 --closed";
const GENERATORS: [&str; 5] = [PIPE, "surface --cells 4,4", "terrain", "voxels", "ldraw"];

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let shell = Shell::new();
    for (line, flag, need) in [
        (PIPE, "--max-climb 1", "--ground"),
        (PIPE, "--clearance 1", "--box"),
        (PIPE, "--segments 9 --style RIGID", "--style hose"),
        (PIPE, "--smooth 2 --via 2,1,0", "a plain hose"),
        (PIPE, "--sides 5 --profile 0,0,1,0,0,1", "a round tube"),
        (LOOP, "--caps", "ends"),
        ("surface x", "--u-range 0,1", "--kind parametric"),
        ("surface x --kind implicit", "--v-range 0,1", "--kind parametric"),
        ("surface x --kind implicit", "--upright", "--kind height"),
        ("surface u,0,v --kind parametric", "--size 2,2", "--kind height or implicit"),
        ("terrain", "--gain 0.3", "--octaves"),
        ("terrain", "--warp-scale 2", "--warp"),
        ("terrain", "--island-falloff 1", "--island-size"),
        ("terrain", "--neighbor-lods 1,1,1,1", "--lod"),
        ("terrain", "--crease-angle 9", "--weld"),
        ("terrain -o a.glb", "--view 0,0", "-o NAME.png"),
        ("terrain -o a.png", "--show-atlas", "--lightmap-uv"),
        ("voxels", "--watertight", "--greedy"),
        ("voxels", "--opaque", "a FILE"),
        ("voxels a.vox -o a.obj", "--animated", "-o NAME.glb"),
        ("voxels a.vox -o a.png", "--keep-hidden", "-o NAME.glb"),
        ("voxels a.vox -o a.glb", "--fps 3", "--animated"),
        ("ldraw", "--stud-logos", "a FILE"),
        ("ldraw -o a.mpd", "--gap 1", "meshes"),
    ] {
        let cause = format!("{} does nothing without {need}", flag.split(' ').next().unwrap());
        assert_refused(&shell, &format!("{line} {flag}"), &cause);
    }
}

#[test]
fn the_flags_that_scripts_always_pass_only_warn() {
    let shell = Shell::new();
    for (line, flag) in [
        (PIPE, "--height-smooth 3"),
        ("ldraw -o a.ldr", "--scale 1"),
        ("ldraw -o a.ldr", "--optimize"),
        ("ldraw -o a.mpd", "--lod 1"),
        ("voxels -o a.obj", "--lightmap-uv"),
    ] {
        let said = String::from_utf8(shell.run(&format!("{line} {flag}")).stderr).unwrap();
        assert!(said.starts_with(&format!("warning: {} does", flag.split(' ').next().unwrap())));
    }
}

/// The value is bad for any flag that takes one number, and the flags are read from the help.
#[test]
fn a_bad_number_is_named_by_its_flag() {
    let shell = Shell::new();
    shell.write("a.vox", two_voxels());
    let edits = "--weld --lightmap-uv -o a.glb";
    let lines = [
        format!("{PIPE} --ground 0 --sphere 9,9,9,1 {edits}"),
        format!("surface --cells 2,2 {edits}"),
        format!("terrain --rows 2 --octaves 2 --warp 1 --island-size 9 {edits}"),
        format!("voxels a.vox {edits}"),
        "ldraw a.ldr --lightmap-uv".into(),
    ];
    shell.write("a.ldr", "3 4 0 0 0 1 0 0 0 1 0");
    for line in lines {
        let help = shell.run(&format!("{} -h", line.split(' ').next().unwrap())).stdout;
        let help = String::from_utf8(help).unwrap();
        let words: Vec<_> = help.split_whitespace().collect();
        let kinds = ["<METRES>", "<N>", "<F>", "<SHARE>", "<TEXELS>", "<DEGREES>", "<UNITS>"];
        let flags: Vec<_> = words.windows(2).filter(|pair| kinds.contains(&pair[1])).collect();
        assert!(flags.len() > 6, "{help}");
        for pair in flags.iter().filter(|pair| pair[0] != "--seed") {
            let (flag, bad) = (pair[0], if pair[1] == "<N>" { "-1" } else { "NaN" });
            let mut given: Vec<_> = line.split(' ').collect();
            match given.iter().position(|&word| word == flag) {
                Some(at) => given[at + 1] = bad,
                None => given.extend([flag, bad]),
            }
            assert_refused(&shell, &given.join(" "), flag);
        }
    }
}

#[test]
fn lists_advice_and_warnings_name_flags_and_files_keep_their_names() {
    let shell = Shell::new();
    for (line, cause) in [
        ("surface --cells 1,0", "the last of --cells is 0"),
        ("terrain --curve 1,NaN", "a value in --curve is NaN"),
        ("terrain --image-size 0,1 -o a.png", "the width of --image-size"),
        (&format!("{PIPE} --via NaN,0,0"), "a value of --via is"),
        (&format!("{PIPE} --via 2,0,0 --sphere 2,0,0,1"), "lower --clearance or --bend-radius"),
        (&format!("{PIPE} --ground max_climb"), "--ground: formula"),
        ("ldraw --max-vertices 9", "Raise --max-vertices"),
        ("ldraw split_size.ldr", "split_size.ldr"),
    ] {
        assert_refused(&shell, line, cause);
    }
    let report = shell.report(&format!("{PIPE} --ground 50"));
    assert!(report["warnings"].to_string().contains("Raise --max-climb"), "{report}");
}

#[test]
fn each_generator_has_the_same_limits_and_report() {
    let shell = Shell::new();
    for line in GENERATORS {
        let report = shell.report(&format!("{line} --threads 1"));
        assert_eq!(report, shell.report(&format!("{line} --threads 3")));
        assert_eq!(report["source_triangles"], report["triangles"]);
        assert!(report["draw_calls"].as_u64() > Some(0));
        assert_refused(&shell, &format!("{line} --max-vertices 9"), "the limit is 9");
    }
    assert_eq!(shell.report("terrain --simplify 0.5")["source_triangles"], 2 * 25 * 25);
}
