//! Mutations that keep a file readable, so that they reach the code behind its reader.

use fastrand::Rng;

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "1", "-1", "2", "4", "8", "10", "16", "17", "20", "24", "-24", "0.5", "0.707", "0.001", "1e-6",
    "1e-20", "1e-44", "1000", "1e6", "1e9", "-1e9", "2147483646", "-2147483648", "0x2FF0000",
];

#[rustfmt::skip]
const VOX_WORDS: &[&str] = &[
    "_name", "_hidden", "_loop", "_f", "_r", "_t", "_type", "_weight", "_rough", "_flux", "_metal",
    "_glass", "_emit", "_blend", "_media", "1 2 3", "2147483647 -2147483648 0", "105", "",
];

/// Applies `change`, or every other time libFuzzer's own mutations.
pub fn with(
    change: fn(&[u8], &mut Rng) -> Option<Vec<u8>>,
    data: &mut [u8],
    [size, max_size]: [usize; 2],
    seed: u32,
) -> usize {
    let mut rng = Rng::with_seed(seed.into());
    match rng.bool().then(|| change(&data[..size], &mut rng)).flatten() {
        Some(changed) if changed.len() <= max_size => {
            data[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        _ => libfuzzer_sys::fuzzer_mutate(data, size, max_size),
    }
}

/// Removes, repeats or moves one of `items`, or half of the time has `change` alter it.
fn shuffle(
    mut items: Vec<Vec<u8>>,
    rng: &mut Rng,
    change: impl FnOnce(&mut Vec<u8>, &[u8], &mut Rng) -> Option<()>,
) -> Option<Vec<Vec<u8>>> {
    let (one, other) = (rng.choice(0..items.len())?, rng.choice(0..items.len())?);
    let copy = items[other].clone();
    match rng.u8(..6) {
        0 => drop(items.remove(one)),
        1 => items.insert(one, copy),
        2 => items.swap(one, other),
        _ => change(&mut items[one], &copy, rng)?,
    }
    Some(items)
}

/// Changes whole lines, or a word for a number or for another line's word.
pub fn ldraw(file: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let lines = file.split(|&byte| byte == b'\n').map(Vec::from).collect();
    let lines = shuffle(lines, rng, |line, other, rng| {
        let [mut words, others] =
            [line, other].map(|line| line.split(|&byte| byte == b' ').collect::<Vec<_>>());
        let place = rng.usize(..words.len());
        words[place] = match rng.u8(..4) {
            0 => others.get(place)?,
            1 => others.last()?,
            _ => rng.choice(NUMBERS)?.as_bytes(),
        };
        *line = words.join(&b' ');
        Some(())
    })?;
    Some(lines.join(&b'\n'))
}

/// Changes whole chunks, or a word or a string in one, and mends the lengths.
pub fn vox(file: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let word =
        |bytes: &[u8], at| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let sized = |bytes: &[u8]| [&(bytes.len() as u32).to_le_bytes(), bytes].concat();
    let (mut rest, mut chunks) = (file.get(20..)?, Vec::new());
    while let Some(chunk) = word(rest, 4).and_then(|length| rest.split_off(..12 + length)) {
        chunks.push(chunk.to_vec());
    }
    let chunks = shuffle(chunks, rng, |chunk, _, rng| {
        let mut content = chunk.split_off(12);
        let is_string = |&at: &usize| {
            let string = word(&content, at).and_then(|length| content[at + 4..].get(..length));
            string.is_some_and(|string| string.first().is_some_and(u8::is_ascii_graphic))
        };
        let strings: Vec<usize> = (0..content.len()).filter(is_string).collect();
        if let Some(at) = rng.choice(strings).filter(|_| rng.bool()) {
            let words = if rng.bool() { NUMBERS } else { VOX_WORDS };
            let end = at + 4 + word(&content, at)?;
            content.splice(at..end, sized(rng.choice(words)?.as_bytes()));
        } else {
            let size = content.len();
            content.resize(size + 16, 0);
            let size = libfuzzer_sys::fuzzer_mutate(&mut content, size, size + 16);
            content.truncate(size);
        }
        chunk[4..8].copy_from_slice(&(content.len() as u32).to_le_bytes());
        chunk.extend(content);
        Some(())
    })?;
    Some([&file[..16], &sized(&chunks.concat())].concat())
}
