#![no_main]

use meshkiln_fuzz::mutate;

libfuzzer_sys::fuzz_target!(|input: &[u8]| meshkiln_fuzz::ldraw::run(input));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    mutate::with(mutate::ldraw, data, [size, max_size], seed)
});
