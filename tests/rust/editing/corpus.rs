//! Real sets, saved and read again.

use std::collections::HashMap;
use std::fs;

use meshkiln::glam::{DAffine3, DMat3, DVec3};
use meshkiln::ldraw::FileFormat::{Ldr, Mpd};

use super::*;
use crate::support::corpus;

/// Each set, opened with no library: the text alone is under test.
fn sets() -> impl Iterator<Item = (String, Vec<u8>, Builder)> {
    let entries = corpus("ldraw/models").into_iter().flat_map(|it| fs::read_dir(it).unwrap());
    entries.map(|entry| {
        let path = entry.unwrap().path();
        let bytes = fs::read(&path).unwrap();
        let builder = open_bytes(&bytes);
        (path.display().to_string(), bytes, builder)
    })
}

/// A naive reader: each file that is placed and is not a block, with its colour and placement.
fn leaves(bytes: &[u8]) -> Vec<(String, String, DAffine3)> {
    let text =
        String::from_utf8_lossy(bytes).to_lowercase().replace('\\', "/").replace('\u{FEFF}', "");
    let (mut blocks, mut block, mut main) = (HashMap::<_, Vec<_>>::new(), String::new(), None);
    for words in text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()) {
        match &words[..] {
            ["0", "file", name @ ..] => {
                block = name.join(" ");
                main.get_or_insert(block.clone());
                blocks.entry(block.clone()).or_default();
            }
            ["1", color, rest @ ..] => {
                let n: Vec<f64> = rest[..12].iter().map(|word| word.parse().unwrap()).collect();
                let matrix = DMat3::from_cols_slice(&n[3..]).transpose();
                let placement = DAffine3::from_mat3_translation(matrix, DVec3::from_slice(&n));
                blocks.entry(block.clone()).or_default().push((
                    rest[12..].join(" "),
                    *color,
                    placement,
                ));
            }
            _ => {}
        }
    }
    let (mut found, mut pending) =
        (vec![], vec![(main.unwrap_or_default(), "16", DAffine3::IDENTITY)]);
    while let Some((name, outer, placement)) = pending.pop() {
        let Some(lines) = blocks.get(&name) else {
            found.push((name, outer.into(), placement));
            continue;
        };
        for (name, color, inner) in lines {
            pending.push((
                name.clone(),
                if *color == "16" { outer } else { color },
                placement * *inner,
            ));
        }
    }
    found
}

#[test]
fn every_set_is_saved_byte_for_byte_also_after_edits_that_are_undone() {
    for (name, bytes, mut builder) in sets() {
        assert!(builder.to_bytes(Mpd).unwrap() == bytes, "{name}");
        for submodel in builder.submodels().cloned().collect::<Vec<_>>() {
            builder.enter(&submodel).unwrap();
            for item in builder.items().collect::<Vec<_>>() {
                builder.set_color(item.id, item.color + 1).unwrap();
                builder.set_step(item.id, item.step + 1).unwrap();
            }
            builder.remove_step(0).ok();
        }
        assert!(builder.to_bytes(Mpd).unwrap() != bytes, "{name}");
        while builder.undo() {}
        assert!(builder.to_bytes(Mpd).unwrap() == bytes, "{name}");
    }
}

#[test]
fn every_set_has_the_same_parts_and_comments_as_an_ldr() {
    for (name, bytes, builder) in sets() {
        let flat = builder.to_bytes(Ldr).unwrap();
        let (before, after) = (leaves(&bytes), leaves(&flat));
        assert_eq!(before.len(), after.len(), "{name}");
        for (a, b) in before.iter().zip(&after) {
            assert!(
                (&a.0, &a.1) == (&b.0, &b.1) && a.2.abs_diff_eq(b.2, 1e-3),
                "{name}: {a:?}, {b:?}"
            );
        }
        assert_eq!(open_bytes(&flat).step_count(), builder.step_count(), "{name}");
        let (text, flat) = (String::from_utf8_lossy(&bytes), String::from_utf8_lossy(&flat));
        let main = text.split("0 FILE ").nth(1).unwrap().lines().skip(1);
        for line in main.filter_map(|line| line.trim().strip_prefix("0 ")) {
            assert!(line == "NOFILE" || flat.contains(line.trim()), "{name}: {line}");
        }
    }
}
