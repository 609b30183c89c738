//! Bounds-checked access to an archive's bytes.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use super::fault::{Fault, Outcome};

/// Takes a member's bytes, a piece at a time.
pub type Sink<'a> = dyn FnMut(&[u8]) -> crate::Result<()> + 'a;

/// The size of the pieces in which a long member is handed on.
pub const STEP_BYTES: usize = 256 << 10;

/// A buffered view of a file that several threads read at once.
pub struct Window<'a> {
    file: &'a File,
    length: u64,
    /// Bytes before this offset will be wanted soon, so one system call may as well fetch them too.
    expected_end: u64,
    start: u64,
    buffer: Vec<u8>,
}

impl<'a> Window<'a> {
    pub fn new(file: &'a File, length: u64) -> Self {
        Self { file, length, expected_end: 0, start: 0, buffer: Vec::new() }
    }

    pub fn expecting(self, end: u64) -> Self {
        Self { expected_end: end.min(self.length), ..self }
    }

    pub fn file_length(&self) -> u64 {
        self.length
    }

    pub fn get(&mut self, offset: u64, count: usize) -> Outcome<&[u8]> {
        let end = offset.checked_add(count as u64).filter(|&end| end <= self.length).ok_or_else(Fault::cut_short)?;
        if offset < self.start || end > self.start + self.buffer.len() as u64 {
            let expected = self.expected_end.saturating_sub(offset).min(STEP_BYTES as u64) as usize;
            self.buffer.resize(count.max(expected), 0);
            self.start = offset;
            Cursor::new(self.file, offset).read_exact(&mut self.buffer).inspect_err(|_| self.buffer.clear())?;
        }
        Ok(&self.buffer[(offset - self.start) as usize..][..count])
    }

    /// Hands on `count` bytes in steps, each with its offset.
    pub fn copy(&mut self, offset: u64, count: u64, mut take: impl FnMut(u64, &[u8]) -> Outcome<()>) -> Outcome<()> {
        let end = offset.checked_add(count).filter(|&end| end <= self.length).ok_or_else(Fault::cut_short)?;
        (offset..end).step_by(STEP_BYTES).try_for_each(|at| take(at, self.get(at, step(end - at))?))
    }
}

/// How much of what is `left` to handle next.
pub fn step(left: u64) -> usize {
    left.min(STEP_BYTES as u64) as usize
}

/// A reader with a position of its own, so that threads can share the file.
pub struct Cursor<'a> {
    file: &'a File,
    position: u64,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a File, position: u64) -> Self {
        Self { file, position }
    }
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(self.file, buffer, self.position)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(self.file, buffer, self.position)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Cursor<'_> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(change) => self.position.checked_add_signed(change),
            SeekFrom::End(change) => self.file.metadata()?.len().checked_add_signed(change),
        };
        self.position = position.ok_or(io::ErrorKind::UnexpectedEof)?;
        Ok(self.position)
    }
}

/// `count` records of `size` bytes each, from `offset` on.
pub fn records(bytes: &[u8], offset: u32, count: u32, size: usize) -> Outcome<&[u8]> {
    let found = || bytes.get(offset as usize..)?.get(..(count as usize).checked_mul(size)?);
    // The offset of an empty list means nothing.
    if count == 0 { Some(&[][..]) } else { found() }
        .ok_or_else(|| Fault::Damaged("its directory is damaged: an offset leads outside it".into()))
}

/// The little-endian numbers that a record starts with. The caller has checked its length.
pub fn words<const N: usize>(record: &[u8]) -> [u32; N] {
    std::array::from_fn(|index| u32::from_le_bytes(record.as_chunks().0[index]))
}
