#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| meshkiln_fuzz::formula::run(input));
