//! Writes HPI version 1 as the game's expansions have it: no cipher, and scrambled zlib chunks.

use std::io::{self, Seek, SeekFrom, Write};

use super::chunk::ZLIB;
use super::hpi1::{HEADER_BYTES, NODE_BYTES, RECORD_BYTES, SIGNATURE, TRAILER};
use super::pieces::Pieces;
use crate::error::Error;
use crate::files::Encoding;

/// The files must be sorted so that those of one folder are together.
pub fn write(pieces: &mut Pieces, mut output: impl Write + Seek) -> io::Result<()> {
    let files = pieces.files;
    let names: Result<Vec<_>, _> = files.iter().map(|file| Encoding::WINDOWS_1252.encode(&file.name)).collect();
    let names = names.map_err(io::Error::other)?;
    let mut directory = Directory { bytes: SIGNATURE.to_vec(), records: Vec::new() };
    directory.reserve(HEADER_BYTES - SIGNATURE.len());
    directory.add_folder(&names.iter().map(AsRef::as_ref).collect::<Vec<_>>());
    let mut end = directory.bytes.len() as u64;
    directory.put(SIGNATURE.len(), &[end as u32, 0, HEADER_BYTES as u32]);

    // The directory is written last, once the offsets of the data are known.
    output.seek(SeekFrom::Start(end))?;
    for (file, record) in files.iter().zip(std::mem::take(&mut directory.records)) {
        directory.put(record, &[end as u32, file.size as u32]);
        if file.size > 0 {
            directory.bytes[record + 8] = ZLIB;
            end = write_chunks(pieces, pieces.count_for(file), end, &mut output)?;
        }
    }
    output.write_all(TRAILER)?;
    output.rewind()?;
    output.write_all(&directory.bytes)?;
    output.flush()
}

/// Writes a table of lengths and its chunks at `start`, and returns the offset past them.
fn write_chunks(pieces: &mut Pieces, count: usize, start: u64, output: &mut (impl Write + Seek)) -> io::Result<u64> {
    let mut table = vec![[0; 4]; count];
    let mut end = start + 4 * count as u64;
    for index in 0..count {
        let chunk = pieces.take()?.bytes;
        table[index] = (chunk.len() as u32).to_le_bytes();
        end += chunk.len() as u64;
        if end + TRAILER.len() as u64 > u32::MAX.into() {
            let message = "an HPI archive cannot be larger than 4 GiB; split the folder";
            return Err(io::Error::other(Error::Refused(message.into())));
        }
        if index == 0 {
            output.write_all(table.as_flattened())?;
        }
        output.write_all(&chunk)?;
    }
    if count > 1 {
        output.seek(SeekFrom::Start(start))?;
        output.write_all(table.as_flattened())?;
        output.seek(SeekFrom::Start(end))?;
    }
    Ok(end)
}

struct Directory {
    bytes: Vec<u8>,
    /// Where each file's record is.
    records: Vec<usize>,
}

impl Directory {
    /// `paths` are relative to the folder. Subfolders that differ only in case become one, as the game finds only one.
    fn add_folder(&mut self, paths: &[&[u8]]) {
        let groups: Vec<_> =
            paths.chunk_by(|one, next| first_part(one).eq_ignore_ascii_case(first_part(next))).collect();
        let node = self.reserve(NODE_BYTES);
        let entries = self.reserve(groups.len() * RECORD_BYTES);
        self.put(node, &[groups.len() as u32, entries as u32]);
        for (group, entry) in groups.into_iter().zip((entries..).step_by(RECORD_BYTES)) {
            let (name, name_start) = (first_part(group[0]), self.bytes.len());
            self.bytes.extend(name.iter().chain(&[0]));
            self.put(entry, &[name_start as u32, self.bytes.len() as u32]);
            if name.len() < group[0].len() {
                self.bytes[entry + 8] = 1;
                self.add_folder(&group.iter().map(|path| &path[name.len() + 1..]).collect::<Vec<_>>());
            } else {
                let record = self.reserve(RECORD_BYTES);
                self.records.push(record);
            }
        }
    }

    /// Adds zeros, and returns where they start.
    fn reserve(&mut self, count: usize) -> usize {
        self.bytes.resize(self.bytes.len() + count, 0);
        self.bytes.len() - count
    }

    fn put(&mut self, offset: usize, numbers: &[u32]) {
        for (place, number) in self.bytes[offset..].as_chunks_mut().0.iter_mut().zip(numbers) {
            *place = number.to_le_bytes();
        }
    }
}

fn first_part(path: &[u8]) -> &[u8] {
    &path[..memchr::memchr(b'/', path).unwrap_or(path.len())]
}
