//! calamine reports no progress, so the bytes that it takes are counted.

use std::io::{Cursor, Read, Result, Seek, SeekFrom};

pub(crate) struct Counted<'a> {
    bytes: Cursor<&'a [u8]>,
    taken: u64,
    on_percent: &'a dyn Fn(usize),
}

impl<'a> Counted<'a> {
    pub fn new(bytes: &'a [u8], on_percent: &'a dyn Fn(usize)) -> Self {
        Self { bytes: Cursor::new(bytes), taken: 0, on_percent }
    }

    /// Some parts are read twice, so it stops short of the end.
    fn percent(&self) -> usize {
        (self.taken * 100 / self.bytes.get_ref().len().max(1) as u64).min(99) as usize
    }
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let (before, count) = (self.percent(), self.bytes.read(buffer)?);
        self.taken += count as u64;
        if self.percent() > before {
            (self.on_percent)(self.percent());
        }
        Ok(count)
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: SeekFrom) -> Result<u64> {
        self.bytes.seek(to)
    }
}
