//! A terrain's heights from a grey picture.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use meshkiln::terrain::HeightMap;
use meshkiln::{Error, ErrorKind, Result};

/// The most pixels along one side.
const MAX_SIDE: u32 = 16_385;

/// Shares from 0 for black to 1 for white. The picture is a view from above, with +Z at its top.
pub struct HeightPicture {
    /// Row after row, from the bottom.
    shares: Vec<f32>,
    width: usize,
}

impl HeightPicture {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| {
            Error::new(ErrorKind::Io, format!("cannot read {}: {cause}", path.display()))
        })?;
        Self::decode(file).map_err(|error| error.at(path.display().to_string(), 0))
    }

    fn decode(file: File) -> Result<Self> {
        let broken = |cause| Error::new(ErrorKind::Parse, format!("is not a sound PNG ({cause})"));
        let mut decoder = png::Decoder::new(BufReader::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let (width, height) = decoder.read_header_info().map_err(broken)?.size();
        if width.max(height) > MAX_SIDE {
            let message =
                format!("it is {width} x {height} pixels; the limit is {MAX_SIDE} a side");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let mut reader = decoder.read_info().map_err(broken)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).map_err(broken)?;

        let (channels, sample_size) = (frame.color_type.samples(), frame.bit_depth as usize / 8);
        let color_size = if channels < 3 { sample_size } else { 3 * sample_size };
        let mut shares = Vec::with_capacity(frame.width as usize * frame.height as usize);
        for (y, row) in bytes[..frame.buffer_size()].chunks(frame.line_size).enumerate().rev() {
            for (x, pixel) in row.chunks(channels * sample_size).enumerate() {
                let grey = &pixel[..sample_size];
                if pixel[..color_size].chunks(sample_size).any(|channel| channel != grey) {
                    let message = format!("the pixel at {x},{y} is not grey. Save it as greyscale");
                    return Err(Error::new(ErrorKind::Parse, message));
                }
                // One byte, repeated, is the same share in 16 bits.
                let level = u16::from_be_bytes([grey[0], grey[sample_size - 1]]);
                shares.push(f32::from(level) / f32::from(u16::MAX));
            }
        }
        Ok(Self { shares, width: frame.width as usize })
    }

    pub fn map(&self) -> HeightMap<'_> {
        HeightMap { values: &self.shares, width: self.width as i32 }
    }

    /// The columns and rows of cells between its pixels.
    pub fn cells(&self) -> [i32; 2] {
        [self.width, self.shares.len() / self.width].map(|pixels| (pixels as i32 - 1).max(1))
    }
}
