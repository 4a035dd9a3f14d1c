//! A model and the files that it needs, in one zip. A Studio `.io` file has the same form.

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::{Mutex, PoisonError};

use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::{Archive, COLORS, Library, Store};
use crate::{Error, ErrorKind, Result, memory};

/// The model's name within the zip.
const MODEL: &str = "model.ldr";

/// If `bytes` are a zip, the model in it, and the rest as a library.
pub fn unpack(name: &str, bytes: &[u8]) -> Result<Option<(Vec<u8>, Library)>> {
    if !bytes.starts_with(b"PK\x03\x04") {
        return Ok(None);
    }
    let open = || {
        let archive = Archive::from_bytes(memory::copied(bytes)?)?;
        if archive.is_encrypted(MODEL) {
            let message = "it is encrypted, as older versions of Studio wrote it. \
                           Open it in a current Studio and save it again";
            return Err(Error::new(ErrorKind::Parse, message));
        }
        let no_model =
            || Error::new(ErrorKind::Parse, format!("it is a zip with no {MODEL} in it"));
        Ok((archive.read(MODEL)?.ok_or_else(no_model)?, archive))
    };
    let (model, archive) = open().map_err(|error| error.at(name, 0))?;
    Ok(Some((model, Library::new(name.into(), Ok(Store::Bundle(archive)))?)))
}

/// Files by their paths, which fix their order.
#[derive(Default)]
pub struct Packer(Mutex<BTreeMap<String, Vec<u8>>>);

impl Packer {
    pub fn add(&self, path: String, bytes: &[u8]) -> Result<()> {
        let copy = memory::copied(bytes)?;
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path, copy);
        Ok(())
    }

    /// Adds the model itself, and the colours of `library`.
    pub fn add_model(&self, model: &[u8], library: &Library) -> Result<()> {
        self.add(MODEL.into(), model)?;
        let colors = library.0.store.read(COLORS, true)?;
        colors.map_or(Ok(()), |colors| self.add(COLORS.into(), &colors))
    }

    pub fn zip(&self) -> Result<Vec<u8>> {
        let write = || -> Result<_, rawzip::Error> {
            let mut archive = ZipArchiveWriter::new(memory::Growing(Vec::new()));
            for (path, bytes) in &*self.0.lock().unwrap_or_else(PoisonError::into_inner) {
                let file =
                    archive.new_file(path.as_str()).compression_method(CompressionMethod::DEFLATE);
                let (mut entry, config) = file.start()?;
                let mut writer =
                    config.wrap(DeflateEncoder::new(&mut entry, flate2::Compression::default()));
                writer.write_all(bytes)?;
                let (encoder, descriptor) = writer.finish()?;
                encoder.finish()?;
                entry.finish(descriptor)?;
            }
            archive.finish()
        };
        match write().map_err(rawzip::Error::into_kind) {
            Ok(memory::Growing(zip)) => Ok(zip),
            Err(rawzip::ErrorKind::IO(cause)) => Err(Error::io("it cannot be packed", cause)),
            Err(cause) => Err(Error::new(ErrorKind::Io, format!("it cannot be packed: {cause}"))),
        }
    }
}
