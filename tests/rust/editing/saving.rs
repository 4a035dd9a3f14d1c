//! Files on disk, and long calls that are cancelled.

use std::fs;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use meshkiln::ldraw::FileFormat::{Ldr, Mpd};
use meshkiln::{ErrorKind, Options};

use super::*;

#[test]
fn the_ending_chooses_the_format_and_no_draft_is_left() {
    let (builder, folder) = (open("1 4 HERE a.dat\n"), tempfile::tempdir().unwrap());
    let path = |name| folder.path().join(name);
    for (name, format) in [("a.LDR", Ldr), ("a.mpd", Mpd)] {
        builder.save_file(&path(name)).unwrap();
        assert_eq!(fs::read(path(name)).unwrap(), builder.to_bytes(format).unwrap());
    }
    fs::create_dir(path("folder.ldr")).unwrap();
    assert_eq!(builder.save_file(&path("a.txt")).unwrap_err().kind(), ErrorKind::InvalidArgument);
    assert_eq!(builder.save_file(&path("folder.ldr")).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(builder.save_file(&path("no/a.ldr")).unwrap_err().kind(), ErrorKind::Io);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
#[cfg(unix)]
fn a_reader_sees_one_whole_model_or_another_while_two_threads_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ldr");
    let texts = ["0 a\n", "0 bb\n"].map(|line| line.repeat(20_000));
    fs::write(&path, &texts[0]).unwrap();
    std::thread::scope(|scope| {
        let savers = texts.each_ref().map(|text| {
            let (builder, path) = (open(text), &path);
            scope.spawn(move || (0..10).for_each(|_| builder.save_file(path).unwrap()))
        });
        while !savers.iter().all(|saver| saver.is_finished()) {
            assert!(texts.contains(&fs::read_to_string(&path).unwrap()));
        }
    });
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn cancelling_at_any_call_keeps_the_old_model_and_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ldr");
    fs::write(&path, "old").unwrap();
    let (mut builder, text) = (open("0 Old\n"), spelled("1 4 HERE a.dat\n").repeat(9000));
    let (mut options, left) = (Options::default(), Arc::new(AtomicU32::new(0)));
    let calls = left.clone();
    options.progress = Some(Arc::new(move |_| match calls.fetch_sub(1, Relaxed) {
        0 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    }));
    builder.set_options(options).unwrap();
    let opens = (0..).take_while(|&allowed| {
        left.store(allowed, Relaxed);
        builder
            .open_bytes("a.ldr", text.as_bytes())
            .inspect_err(|_| assert_eq!(builder.item_count(), 0))
            .is_err()
    });
    assert!(opens.count() > 1);
    let saves = (0..).take_while(|&allowed| {
        left.store(allowed, Relaxed);
        builder
            .save_file(&path)
            .inspect_err(|_| assert_eq!(fs::read(&path).unwrap(), b"old"))
            .is_err()
    });
    assert!(saves.count() > 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}
