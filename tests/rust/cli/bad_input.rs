//! Refusals, and what they leave on disk.

use super::fixtures::two_voxels;
use super::shell::Shell;

const PIPE: &str = "pipe --from 0,0,0 --from-dir 1,0,0 --to 5,0,0";

#[track_caller]
pub fn assert_refused(shell: &Shell, line: &str, cause: &str) {
    let before = shell.list(".");
    let output = shell.command(line).output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {}", output.status);
    assert!(message.contains(cause), "{line}: {message}");
    assert!(output.stdout.is_empty(), "{line}");
    assert_eq!(shell.list("."), before, "{line}");
}

#[test]
fn bad_input_is_named_and_leaves_files_as_they_were() {
    let shell = Shell::new();
    shell.write("old.glb", "old");
    shell.write("cut.vox", &two_voxels()[..50]);
    shell.write("loop.mpd", "0 FILE a.ldr\n1 16 0 0 0 1 0 0 0 1 0 0 0 1 a.ldr\n");
    for (line, cause) in [
        ("terrain --rows -1", "rows"),
        ("terrain --rows 70000 --columns 70000", "limit"),
        ("terrain --height NaN", "height"),
        ("terrain --seed 4294967296", "--seed"),
        ("terrain --origin 1", "2 numbers"),
        ("terrain --origin 1,x", "\"x\""),
        (PIPE, "--to-dir"),
        (&format!("{PIPE} --to-dir 0,0,0"), "--to-dir is"),
        (&format!("{PIPE} --to-dir 1,0,0 --sides 2"), "sides"),
        (&format!("{PIPE} --to-dir 1,0,0 --ground sinn(x)"), "sinn"),
        (&format!("{PIPE} --to-dir 1,0,0 --ground depth*x"), "depth"),
        ("surface x+", "column"),
        ("surface depth*x", "depth"),
        ("surface a*x --set a", "NAME=VALUE"),
        ("surface a*x --set a=one", "one"),
        ("surface a*x --set aa=2", "no parameter \"aa\""),
        ("surface x --set t=2", "no parameter \"t\""),
        ("surface x --cells 0,1", "cells"),
        ("surface x --cels 4,4", "--cels"),
        ("voxels nowhere.vox", "nowhere.vox"),
        ("voxels cut.vox", "cut.vox"),
        ("ldraw nowhere.ldr", "nowhere.ldr"),
        ("ldraw loop.mpd", "a.ldr"),
        ("ldraw --library nowhere.zip", "nowhere.zip"),
        ("ldraw --scale 0", "scale"),
        ("ldraw --gap -1", "gap"),
        ("ldraw --resolution 12", "--resolution"),
        ("ldraw --pack a.zip", "FILE"),
        ("ldraw a.mpd --pack a.mpd", "must end in .zip"),
        ("ldraw --threads 0", "threads"),
    ] {
        assert_refused(&shell, &format!("{line} --json -o new.glb"), cause);
        assert_refused(&shell, &format!("{line} -o old.glb"), cause);
        assert_eq!(shell.read("old.glb"), b"old");
    }
    assert_refused(&shell, "terrain --view 0,91 -o a.png", "elevation");
    assert_refused(&shell, "terrain --image-size 100000,100000 -o a.png", "width");
}

#[test]
fn an_unknown_ending_is_refused_before_any_work() {
    for name in ["a.stl", "a"] {
        assert_refused(
            &Shell::new(),
            &format!("voxels nowhere.vox -o {name}"),
            ".glb, .obj or .png",
        );
    }
}

#[test]
fn a_file_that_cannot_be_written_is_named_and_leaves_no_draft() {
    let shell = Shell::new();
    shell.write("folder.glb/inside", "");
    shell.write("file", "");
    assert_refused(&shell, "terrain --json -o nowhere/a.glb", "nowhere/a.glb");
    assert_refused(&shell, "terrain --json -o folder.glb", "folder.glb");
    assert_refused(&shell, "gallery -o file", "file");
}

#[cfg(unix)]
#[test]
fn files_get_ordinary_permissions_and_links_stay_links() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let shell = Shell::new();
    let mode = |name| fs::metadata(shell.path(name)).unwrap().permissions().mode() & 0o777;
    shell.write("old.glb", "old");
    shell.run("terrain -o new.glb");
    assert_eq!(mode("new.glb"), mode("old.glb"));

    fs::set_permissions(shell.path("old.glb"), Permissions::from_mode(0o640)).unwrap();
    symlink("old.glb", shell.path("link.glb")).unwrap();
    shell.run("terrain -o link.glb");
    assert_eq!(shell.read("old.glb"), shell.read("new.glb"));
    assert_eq!(mode("old.glb"), 0o640);
}
