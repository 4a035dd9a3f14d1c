//! Short decimal numbers, eight bytes at a time. Nearly every number of a model is one, and a
//! general parser mispredicts a branch on the length of each.

const POWERS_OF_TEN: [f64; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];

/// A one in each byte.
const BYTES: u64 = u64::MAX / 255;

/// The value and the length of the number that begins `text`, if it is at most seven digits and
/// points after its sign, and a space follows. Both terms of the division are exact, so the value is
/// the nearest (Clinger, How to Read Floating Point Numbers Accurately).
#[inline(always)]
pub fn parse_short(text: &[u8]) -> Option<(f64, usize)> {
    let sign = usize::from(*text.first()? == b'-');
    let bytes = text[sign..].first_chunk()?;
    let values = u64::from_le_bytes(*bytes) ^ (BYTES * u64::from(b'0'));
    let others = (values.wrapping_add(BYTES * 0x76) | values) & (BYTES * 0x80);
    let whole = others.trailing_zeros() as usize / 8;
    let point = usize::from(*bytes.get(whole)? == b'.');
    let end = (others & others.wrapping_sub(point as u64)).trailing_zeros() as usize / 8;
    let digits = end - point;
    if *bytes.get(end)? > b' ' || digits == 0 {
        return None;
    }
    let before_point = (1 << (8 * whole)) - 1;
    let values = (values & before_point | values >> 8 & !before_point) << (64 - 8 * digits);
    let size = f64::from(eight_digits(values)) / POWERS_OF_TEN[digits - whole];
    Some((f64::from_bits(size.to_bits() | (sign as u64) << 63), sign + end))
}

/// The number whose digits are the bytes of `values`, from the lowest. Each step joins pairs.
#[inline(always)]
fn eight_digits(values: u64) -> u32 {
    let twos = values.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
    let fours = twos.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32
}

#[cfg(test)]
mod tests {
    #[test]
    fn short_numbers_have_the_bits_of_the_standard_parser() {
        let (mut random, mut taken) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..100_000 {
            let letters = b"00123456789..--  \te/:\xC2\xFF";
            let text = [(); 10].map(|()| letters[random.usize(..letters.len())]);
            if let Some((value, length)) = super::parse_short(&text) {
                let word = text.split(|&byte| byte <= b' ').next().unwrap();
                let expected: f64 = str::from_utf8(word).unwrap().parse().unwrap();
                assert_eq!((value.to_bits(), length), (expected.to_bits(), word.len()));
                taken += 1;
            }
        }
        assert!(taken > 10_000, "{taken}");
    }
}
