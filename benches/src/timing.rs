//! Medians from a noisy machine.

use std::time::{Duration, Instant};

const ROUNDS: usize = 15;
const SAMPLE: Duration = Duration::from_millis(10);

/// The median time of one run of each contender. They take turns, so that a slow spell of the
/// machine falls on all of them. Each turn starts with a run that is not timed.
pub fn medians<const N: usize>(mut contenders: [&mut dyn FnMut(); N]) -> [Duration; N] {
    medians_of(&mut contenders).try_into().expect("one time each")
}

/// As [`medians`], for any number of contenders.
pub fn medians_of(contenders: &mut [&mut dyn FnMut()]) -> Vec<Duration> {
    let mut samples = vec![[Duration::ZERO; ROUNDS]; contenders.len()];
    for round in 0..ROUNDS {
        for (run, samples) in contenders.iter_mut().zip(&mut samples) {
            run();
            let (start, mut runs) = (Instant::now(), 0);
            while runs == 0 || start.elapsed() < SAMPLE {
                run();
                runs += 1;
            }
            samples[round] = start.elapsed() / runs;
        }
    }
    samples.iter_mut().map(|samples| *samples.select_nth_unstable(ROUNDS / 2).1).collect()
}
