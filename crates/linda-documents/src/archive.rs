//! ZIP archives, within limits that are checked before anything is unpacked.

use std::io::{self, Cursor, Read, Write};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::Refusal;

pub(crate) const MAX_ENTRIES: usize = 1_000;
const MAX_UNPACKED_BYTES: u64 = 100_000_000;

pub struct Archive<Bytes> {
    zip: ZipArchive<Cursor<Bytes>>,
    names: Vec<String>,
}

impl<Bytes: AsRef<[u8]>> Archive<Bytes> {
    pub fn open(bytes: Bytes) -> Result<Self, Refusal> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Refusal::Damaged)?;
        if zip.len() > MAX_ENTRIES {
            return Err(Refusal::TooManyEntries);
        }
        let mut unpacked = 0_u64;
        for index in 0..zip.len() {
            unpacked = unpacked.saturating_add(zip.by_index_raw(index).map_err(|_| Refusal::Damaged)?.size());
        }
        if unpacked > MAX_UNPACKED_BYTES {
            return Err(Refusal::UnpacksTooLarge);
        }
        // macOS writes UTF-8 without saying so, and some Windows tools write backslashes.
        let names = zip.file_names_raw().zip(zip.file_names()).map(|(raw, stated)| match str::from_utf8(raw) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => stated.unwrap_or_default().replace('\\', "/"),
        });
        Ok(Self { names: names.collect(), zip })
    }

    /// The index and name of each file that a person put there.
    pub fn files(&self) -> Vec<(usize, String)> {
        let is_litter = |name: &str| {
            name.split('/').any(|part| matches!(part, "__MACOSX" | ".DS_Store" | "Thumbs.db" | "desktop.ini" | ".git"))
        };
        self.names.iter().cloned().enumerate().filter(|(_, name)| !name.ends_with('/') && !is_litter(name)).collect()
    }

    pub fn read(&mut self, index: usize) -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        self.unpack(index, &mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// A part of an Office file, if it is there.
    pub(crate) fn text(&mut self, name: &str) -> Result<Option<String>, Refusal> {
        let Some(index) = self.find(name) else { return Ok(None) };
        let bytes = self.read(index)?;
        Ok(Some(String::from_utf8(bytes).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into())))
    }

    pub(crate) fn verify_sizes(&mut self) -> Result<(), Refusal> {
        (0..self.zip.len()).try_for_each(|index| self.unpack(index, &mut io::sink()))
    }

    fn find(&self, wanted: &str) -> Option<usize> {
        self.names.iter().position(|name| name.eq_ignore_ascii_case(wanted))
    }

    /// Stops at the size that the entry states, which is what `open` has checked.
    fn unpack(&mut self, index: usize, to: &mut dyn Write) -> Result<(), Refusal> {
        if self.zip.by_index_raw(index).is_ok_and(|entry| entry.encrypted()) {
            return Err(Refusal::Encrypted);
        }
        let entry = self.zip.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => Refusal::Compression,
            _ => Refusal::Damaged,
        })?;
        let stated = entry.size();
        match io::copy(&mut entry.take(stated + 1), to) {
            Ok(size) if size == stated => Ok(()),
            _ => Err(Refusal::Damaged),
        }
    }
}
