//! Cycles, excess, cancelling, and what a failure leaves behind.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::thread;

use meshkiln::{ErrorKind, Options};

use super::*;

/// `levels` files, each with `header` and `copies` of the next, and `corner.dat` in the last.
fn nested(levels: usize, copies: usize, header: &str) -> String {
    let level = |n| format!("{header}\n{}0 FILE {n}\n", format!("1 16 HERE {n}\n").repeat(copies));
    (0..levels).map(level).collect::<String>() + "1 4 HERE corner.dat"
}

#[test]
fn a_cycle_is_an_error_that_shows_the_chain() {
    let error = refusal("1 4 HERE a\n0 FILE a\n1 4 HERE b\n0 FILE b\n1 4 HERE A");
    assert_eq!(error.to_string(), "test.mpd:6: a file places itself: a -> b -> a");
}

#[test]
fn nesting_fits_a_small_stack_and_is_refused_past_the_limit() {
    let run = || {
        for header in ["", "0 !LDRAW_ORG Part"] {
            assert_eq!(load(&nested(198, 1, header)).totals().triangles, 4);
            for levels in [199, 20_000] {
                let error = refusal(&nested(levels, 1, header));
                assert!(error.to_string().contains("nested too deeply; the limit is 200"));
            }
        }
    };
    thread::Builder::new().stack_size(256 << 10).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_few_lines_that_expand_to_billions_are_refused() {
    for header in ["", "0 !LDRAW_ORG Part", "0 !LDRAW_ORG Primitive"] {
        for levels in [10, 100] {
            assert_eq!(refusal(&nested(levels, 10, header)).kind(), ErrorKind::TooLarge);
        }
    }
}

#[test]
fn billions_of_empty_primitives_cost_nothing() {
    let empty = nested(30, 10, "0 !LDRAW_ORG Primitive").replace("1 4 HERE corner.dat", "");
    assert_eq!(load(&format!("1 4 HERE corner.dat\n{empty}")).totals().triangles, 4);
}

#[test]
fn a_hundred_thousand_parts_share_one_mesh() {
    let scene = load(&nested(5, 10, ""));
    assert_eq!((scene.totals().parts, scene.meshes().len()), (100_000, 1));
}

#[test]
fn scales_that_overflow_are_refused() {
    for header in ["", "0 !LDRAW_ORG Part"] {
        let text = nested(60, 1, header).replace("HERE", "0 0 0 1e9 0 0 0 1e9 0 0 0 1e9");
        assert_eq!(refusal(&text).kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn a_bad_scale_or_a_small_budget_leaves_the_last_scene() {
    let mut scene = load("1 4 HERE corner.dat");
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let error = ldraw::load_sample(&mut scene, &LdrawDesc { scale, ..in_units() }).unwrap_err();
        assert!(error.to_string().starts_with("ldraw: scale is"), "{error}");
    }
    let mut options = Options::default();
    options.max_vertices = 1000;
    scene.set_options(options).unwrap();
    assert_eq!(
        ldraw::load_sample(&mut scene, &in_units()).unwrap_err().kind(),
        ErrorKind::TooLarge
    );
    assert_eq!(scene.totals().triangles, 4);
}

/// Loads the sample over a corner, and cancels at one call. Gives the shares that were reported.
fn cancelled_at(call: usize, threads: i32) -> Vec<f32> {
    let shares = Arc::new(Mutex::new(Vec::new()));
    let (heard, caller) = (shares.clone(), thread::current().id());
    let mut options = Options::default();
    options.threads = threads;
    options.progress = Some(Arc::new(move |share| {
        assert_eq!(thread::current().id(), caller);
        let mut heard = heard.lock().unwrap();
        heard.push(share);
        if heard.len() == call { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }));
    let mut scene = load("1 4 HERE corner.dat");
    scene.set_options(options).unwrap();
    let outcome = ldraw::load_sample(&mut scene, &in_units()).map_err(|error| error.kind());
    let shares = shares.lock().unwrap().clone();
    if shares.len() >= call {
        assert_eq!((outcome, shares.len()), (Err(ErrorKind::Canceled), call));
        assert_eq!(scene.totals().triangles, 4);
    }
    shares
}

#[test]
fn progress_rises_on_the_callers_thread_and_any_call_can_cancel() {
    let shares = cancelled_at(usize::MAX, 1);
    assert!(shares.len() > 10 && shares.is_sorted() && shares[shares.len() - 1] <= 1.0);
    for call in 1..=shares.len() {
        cancelled_at(call, 1);
        cancelled_at(call, 3);
    }
}
