//! A scene's tracks as glTF's clips, which run for a time in seconds and cannot loop in part.

use std::collections::BTreeMap;

use crate::scene::{Key, Track};
use crate::{Result, memory};

/// A loop that would be written out more often than this gets a clip of its own.
const MAX_REPEATS: u32 = 256;

/// Tracks that play together.
pub(super) struct Clip {
    pub name: String,
    pub frame_count: u32,
    pub tracks: Vec<usize>,
}

/// The frames after which a track repeats, if it does.
fn period(track: &Track) -> Option<u32> {
    track.loops.then(|| track.keys[track.keys.len() - 1].frame - track.keys[0].frame + 1)
}

/// One clip of `frame_count` frames, and then one for each length of loop that is too short for it.
pub(super) fn clips(tracks: &[Track], frame_count: u32) -> Vec<Clip> {
    let mut by_length = BTreeMap::<u32, Vec<usize>>::new();
    for (index, track) in tracks.iter().enumerate() {
        let short = period(track).filter(|period| frame_count / period > MAX_REPEATS);
        by_length.entry(short.unwrap_or(frame_count)).or_default().push(index);
    }
    let clip = |(length, tracks)| {
        let is_whole = length == frame_count;
        let name = if is_whole { "animation".into() } else { format!("loop of {length} frames") };
        Clip { name, frame_count: length, tracks }
    };
    by_length.into_iter().rev().map(clip).collect()
}

/// The states of `track` from frame 0 to the end of `clip`, with times in seconds that rise.
pub(super) fn timeline(track: &Track, clip: &Clip, frame_rate: f32) -> Result<Vec<(f32, Key)>> {
    /// A share of a frame.
    const INSTANT: f64 = 1e-5;
    let (end, first) = (i64::from(clip.frame_count), i64::from(track.keys[0].frame));
    let seconds = |frame: i64| (frame as f64 / f64::from(frame_rate)) as f32;
    let mut states = vec![(0.0f32, track.at(0.0))];
    let mut add = |time: f32, frame: f64| {
        // Far from 0, two frames may round to one time.
        let time = time.max(states[states.len() - 1].0.next_up());
        memory::push(&mut states, (time, track.at(frame)))
    };
    let (start, step) = match period(track).map(i64::from) {
        Some(period) => (first % period - period, period),
        None => (first, end.max(1)),
    };
    for round in (start..end).step_by(step as usize) {
        let frames = track.keys.iter().map(|key| round + i64::from(key.frame) - first);
        for frame in frames.filter(|frame| (1..end).contains(frame)) {
            if track.loops && frame == round {
                // It jumps back to its start, and must not glide there.
                add(seconds(frame).next_down(), frame as f64 - INSTANT)?;
            }
            add(seconds(frame), frame as f64)?;
        }
    }
    add(seconds(end), end as f64 - INSTANT)?;
    Ok(states)
}
