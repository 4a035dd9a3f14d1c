//! The values that a file is made of. Every length is checked against the bytes that are there.

use std::fmt::Display;
use std::str::FromStr;

use super::broken;
use crate::{Error, Result, Text};

/// A longer name is cut to this many bytes.
const MAX_NAME: usize = 1024;

/// What is left to read of a chunk.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
    pub id: [u8; 4],
    /// Where in the file the chunk starts.
    pub start: usize,
}

impl<'a> Reader<'a> {
    /// An error in this chunk.
    pub fn fail(&self, fault: impl Display) -> Error {
        broken(format!("the {} chunk at byte {} {fault}", self.id.escape_ascii(), self.start))
    }

    pub fn take(&mut self, len: u64) -> Result<&'a [u8]> {
        let left = self.rest.len();
        let taken = usize::try_from(len).ok().and_then(|len| self.rest.split_off(..len));
        taken.ok_or_else(|| {
            self.fail(format_args!("is cut short: it needs {len} more bytes, and has {left}"))
        })
    }

    pub fn u32(&mut self) -> Result<u32> {
        Ok(u32::from_le_bytes(bytemuck::pod_read_unaligned(self.take(4)?)))
    }

    /// A count, and that many items of four bytes.
    pub fn words(&mut self) -> Result<&'a [[u8; 4]]> {
        let count = self.u32()?;
        Ok(self.take(u64::from(count) * 4)?.as_chunks().0)
    }

    fn string(&mut self) -> Result<&'a [u8]> {
        let len = self.u32()?;
        self.take(len.into())
    }

    /// Reads a dictionary, and gives the values that it has for `keys`.
    pub fn dictionary<const N: usize>(&mut self, keys: [&str; N]) -> Result<[Option<&'a [u8]>; N]> {
        let mut values = [None; N];
        for _ in 0..self.u32()? {
            let (key, value) = (self.string()?, self.string()?);
            if let Some(index) = keys.iter().position(|wanted| wanted.as_bytes() == key) {
                values[index] = Some(value);
            }
        }
        Ok(values)
    }

    /// The `N` numbers that a dictionary's `value` spells out, if it is there.
    pub fn numbers<T: FromStr + Copy, const N: usize>(
        &self,
        key: &str,
        value: Option<&[u8]>,
    ) -> Result<Option<[T; N]>> {
        let Some(value) = value else { return Ok(None) };
        let text = String::from_utf8_lossy(value);
        let numbers = text.split_whitespace().take(N + 1).map(|word| word.parse().ok());
        let numbers = numbers.collect::<Option<Vec<T>>>().and_then(|all| all.try_into().ok());
        numbers.map(Some).ok_or_else(|| {
            self.fail(format_args!("has \"{text:.40}\" for {key}, which takes {N} whole number(s)"))
        })
    }
}

/// Whether a dictionary's flag is on.
pub(super) fn is_set(flag: Option<&[u8]>) -> bool {
    flag.is_some_and(|flag| flag.trim_ascii() == b"1")
}

/// A dictionary's name, unless it is empty.
pub(super) fn name_of(name: Option<&[u8]>) -> Option<Text> {
    let name = name.filter(|name| !name.is_empty())?;
    Some(Text::new(String::from_utf8_lossy(&name[..name.len().min(MAX_NAME)])))
}
