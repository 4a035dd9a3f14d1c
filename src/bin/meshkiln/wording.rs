//! The library's messages name fields. The command's name the flags that set them.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use clap::CommandFactory;

/// The fields whose flags have other names, each after the word that its messages begin with.
const RENAMED: [(&str, &str, &str); 29] = [
    ("pipe", "start", "--from"),
    ("pipe", "start_direction", "--from-dir"),
    ("pipe", "end", "--to"),
    ("pipe", "end_direction", "--to-dir"),
    ("pipe", "start_lead", "--lead"),
    ("pipe", "end_lead", "--lead"),
    ("pipe", "waypoints", "--via"),
    ("pipe", "smoothing_steps", "--smooth"),
    ("pipe", "height_smoothing_steps", "--height-smooth"),
    ("pipe", "obstacles", "--box or --sphere"),
    ("surface", "cells_x", "the first of --cells"),
    ("surface", "cells_y", "the second of --cells"),
    ("surface", "cells_z", "the last of --cells"),
    ("surface", "size_x", "the first of --size"),
    ("surface", "size_y", "the second of --size"),
    ("surface", "size_z", "the last of --size"),
    ("terrain", "origin_column", "the first of --origin"),
    ("terrain", "origin_row", "the last of --origin"),
    ("voxels", "voxel_size.x", "--voxel-size"),
    ("weld", "distance", "--weld-distance"),
    ("simplify", "share", "--simplify"),
    ("simplify", "triangles", "--simplify-triangles"),
    ("simplify", "max_error", "--simplify-error"),
    ("unwrap", "resolution", "--lightmap-resolution"),
    ("unwrap", "padding", "--lightmap-padding"),
    ("picture", "azimuth", "the azimuth of --view"),
    ("picture", "elevation", "the elevation of --view"),
    ("picture", "width", "the width of --image-size"),
    ("picture", "height", "the height of --image-size"),
];

/// Fields that read as plain words, but stand for themselves wherever a message has them.
const PLAIN: [&str; 3] = ["clearance", "greedy", "distance"];

static FLAGS: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
    let parser = crate::Command::command();
    let args = parser.get_subcommands().flat_map(|command| command.get_arguments());
    args.filter_map(|arg| Some(format!("--{}", arg.get_long()?))).collect()
});

/// `message`, with a flag for each field. Quoted names and the names of files stay as they are.
pub fn in_flags(message: &str) -> String {
    let (scope, rest) = message.split_once(": ").unwrap_or(("", message));
    // "rows is -1; it must be ...", "a value in curve is ...", or "profile crosses itself".
    let subject = match rest.split_once(" is ") {
        Some((subject, rule)) if rule.contains("; it must ") => subject.split(' ').count(),
        _ => 1,
    };
    let reworded = rest.split(' ').enumerate().map(|(place, word)| {
        let bare = word.trim_end_matches([',', '.', ';', '?']);
        let field = bare.split('[').next().unwrap_or(bare);
        let is_field = place < subject || bare.contains(['_', '[']) || PLAIN.contains(&field);
        match flag_of(scope, field).filter(|_| is_field) {
            Some(flag) if field != bare => format!("a value of {flag}{}", &word[bare.len()..]),
            Some(flag) => format!("{flag}{}", &word[bare.len()..]),
            None => word.into(),
        }
    });
    let rest = reworded.collect::<Vec<_>>().join(" ");
    if scope.is_empty() { rest } else { format!("{scope}: {rest}") }
}

fn flag_of(scope: &str, field: &str) -> Option<&'static str> {
    let renamed = RENAMED.iter().find(|row| (row.0, row.1) == (scope, field)).map(|row| row.2);
    renamed.or_else(|| FLAGS.get(&format!("--{}", field.replace('_', "-"))).map(|flag| &**flag))
}
