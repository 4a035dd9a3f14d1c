//! Pictures in sRGB, and the files that hold them.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};

pub struct Picture {
    pub width: usize,
    /// Three a pixel, row after row from the top.
    levels: Vec<u8>,
}

/// The light that an sRGB level stands for.
pub fn linear(level: u8) -> f32 {
    let share = f32::from(level) / 255.0;
    if share <= 0.04045 { share / 12.92 } else { ((share + 0.055) / 1.055).powf(2.4) }
}

impl Picture {
    /// Reads the viewer's, whose header is one line.
    pub fn from_ppm(bytes: &[u8]) -> Result<Self> {
        let end = memchr::memchr(b'\n', bytes).context("the picture has no header")?;
        let width = str::from_utf8(&bytes[..end])?.split(' ').nth(1).context("it has no width")?;
        Ok(Self { width: width.parse()?, levels: bytes[end + 1..].to_vec() })
    }

    pub fn from_png(bytes: &[u8]) -> Result<Self> {
        let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info()?;
        let mut levels = vec![0; reader.output_buffer_size().context("the picture is too large")?];
        let frame = reader.next_frame(&mut levels)?;
        ensure!(frame.color_type == png::ColorType::Rgb, "the picture is not RGB");
        Ok(Self { width: frame.width as usize, levels })
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let (mut bytes, height) = (Vec::new(), self.levels.len() / 3 / self.width);
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        encoder.write_header()?.write_image_data(&self.levels)?;
        Ok(bytes)
    }

    /// The linear light at a pixel.
    pub fn at(&self, x: usize, y: usize) -> [f32; 3] {
        [0, 1, 2].map(|channel| linear(self.levels[(y * self.width + x) * 3 + channel]))
    }

    /// The mean difference, in levels. It is infinite between two sizes.
    pub fn distance(&self, other: &Self) -> f64 {
        if (self.width, self.levels.len()) != (other.width, other.levels.len()) {
            return f64::INFINITY;
        }
        let differences = self.levels.iter().zip(&other.levels).map(|(a, b)| a.abs_diff(*b));
        differences.map(f64::from).sum::<f64>() / self.levels.len() as f64
    }
}
