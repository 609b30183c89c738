//! 7z archives, which Spring calls `.sd7`.

use std::fs::File;
use std::io::{BufReader, Read};

use sevenz_rust2::{Archive, BlockDecoder, Error, Password};

use super::fault::{Fault, Outcome};
use super::limits::{MAX_BUFFER_BYTES, MAX_DIRECTORY_BYTES, Tally};
use super::names::keep_last;
use super::source::{Cursor, Sink, step};
use super::{Layout, Member, Packing};

impl From<&Error> for Fault {
    fn from(error: &Error) -> Self {
        Self::Damaged(match error {
            Error::UnsupportedCompressionMethod(method) => format!("it is packed with the unsupported method {method}"),
            Error::MaxMemLimited { max_kb, .. } => format!("it needs more than the limit of {} MiB", max_kb >> 10),
            _ => format!("it is cut short or damaged ({error})"),
        })
    }
}

pub fn read_directory(file: &File) -> Outcome<(Layout, Vec<Member>)> {
    let mut reader = BufReader::new(Cursor::new(file, 0));
    let archive = Archive::read_with_memory_limit(&mut reader, &Password::empty(), MAX_DIRECTORY_BYTES >> 10)
        .map_err(|error| Fault::from(&error))?;
    let (mut members, mut tally) = (Vec::new(), Tally::new(usize::MAX));
    for ((entry, block), position) in archive.files.iter().zip(&archive.stream_map.file_block_index).zip(0..) {
        let name = entry.name.replace('\\', "/");
        tally.admit(&name)?;
        if !entry.is_directory && !entry.is_anti_item {
            let block = block.filter(|_| entry.size > 0);
            let (size, packing) = block.map_or((0, Packing::Stored), |block| (entry.size, Packing::Block(block)));
            members.push(Member { name, size, date: 0, position, packing });
        }
    }
    // Hidden members count too, because they must be decoded to reach those behind them.
    super::limits::check_unpacked_size(archive.blocks.iter().map(|block| block.get_unpack_size()))?;
    keep_last(&mut members, |member| &member.name);
    Ok((Layout::SevenZip(Box::new(archive)), members))
}

/// Decodes a block from its start, and shows `visit` each entry's number and content until it returns false.
pub fn scan_block(
    file: &File,
    archive: &Archive,
    block: usize,
    mut visit: impl FnMut(u64, &mut dyn Read) -> bool,
) -> Result<(), Error> {
    let (mut reader, password) = (BufReader::new(Cursor::new(file, 0)), Password::empty());
    let mut next = archive.stream_map.block_first_file_index[block] as u64;
    // The library counts a little on top of the dictionary.
    let memory_kb = (MAX_BUFFER_BYTES >> 10) + 512;
    let decoder = BlockDecoder::new_with_memory_limit(1, memory_kb, block, archive, &password, &mut reader);
    let mut each = |_: &_, content: &mut dyn Read| {
        next += 1;
        Ok(visit(next - 1, content))
    };
    decoder.for_each_entries(&mut each).map(drop)
}

pub fn read(content: &mut dyn Read, mut left: u64, sink: &mut Sink) -> Outcome<()> {
    let mut buffer = vec![0; step(left)];
    while left > 0 {
        let piece = &mut buffer[..step(left)];
        content.read_exact(piece)?;
        sink(piece)?;
        left -= piece.len() as u64;
    }
    // Reading to the very end makes sure that the checksum has been compared.
    Ok(content.read(&mut [0]).map(drop)?)
}
