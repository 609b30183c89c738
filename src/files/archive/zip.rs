//! Zip archives, which Spring calls `.sdz`.

use std::fs::File;
use std::io::{self, Write};

use flate2::{Crc, Decompress, FlushDecompress, Status};
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter, ZipLocator};

use super::chunk::INFLATER;
use super::fault::{Fault, Outcome, damaged};
use super::limits::{Tally, check_directory_size};
use super::names::keep_last;
use super::pieces::Pieces;
use super::source::{STEP_BYTES, Sink, Window, step};
use super::{Layout, Member};
use crate::files::Encoding;

const LOCAL_HEADER_BYTES: usize = 30;

#[derive(Clone, Copy, Debug)]
pub struct Packing {
    method: CompressionMethod,
    is_encrypted: bool,
    packed_size: u64,
    crc: u32,
}

impl From<rawzip::Error> for Fault {
    fn from(error: rawzip::Error) -> Self {
        Self::Damaged(format!("it is cut short or damaged ({error})"))
    }
}

pub fn read_directory(file: &File, length: u64) -> Outcome<(Layout, Vec<Member>)> {
    // An entry has a name, extra fields and a comment of up to 64 KiB each.
    let mut buffer = vec![0; STEP_BYTES];
    let locator = ZipLocator::new().max_search_space(STEP_BYTES as u64);
    let reader = rawzip::FileReader::from(file.try_clone()?);
    let archive = locator.locate_in_reader(reader, &mut buffer[..4096], length).map_err(|(_, error)| error)?;
    check_directory_size(length.saturating_sub(archive.directory_offset()))?;
    let (mut members, mut tally, mut count) = (Vec::new(), Tally::new(usize::MAX), 0u64);
    let mut entries = archive.entries(&mut buffer);
    while let Some(entry) = entries.next_entry()? {
        let spelt = entry.file_path().as_bytes();
        let name = str::from_utf8(spelt).map_or_else(|_| Encoding::WINDOWS_1252.decode(spelt), Into::into);
        let name = name.replace('\\', "/");
        tally.admit(&name)?;
        count += 1;
        if !name.ends_with('/') {
            let packing = super::Packing::Zip(Packing {
                method: entry.compression_method(),
                is_encrypted: entry.flags().is_encrypted(),
                packed_size: entry.compressed_size_hint(),
                crc: entry.crc32(),
            });
            let (size, position) = (entry.uncompressed_size_hint(), entry.local_header_offset());
            members.push(Member { name, size, date: 0, position, packing });
        }
    }
    if count < archive.entries_hint() {
        damaged!("its directory is damaged: entries are missing");
    }
    keep_last(&mut members, |member| &member.name);
    Ok((Layout::Zip, members))
}

pub fn read(window: &mut Window, member: &Member, packing: Packing, sink: &mut Sink) -> Outcome<()> {
    if packing.is_encrypted {
        damaged!("it is encrypted");
    }
    let header = window.get(member.position, LOCAL_HEADER_BYTES)?;
    if !header.starts_with(b"PK\x03\x04") {
        damaged!("it is damaged: an entry is not where it should be");
    }
    let length_at = |at: usize| u64::from(u16::from_le_bytes([header[at], header[at + 1]]));
    let (name_length, extra_length) = (length_at(26), length_at(28));
    let start = member.position + LOCAL_HEADER_BYTES as u64 + name_length + extra_length;

    let (mut crc, mut left) = (libdeflater::Crc::new(), member.size);
    let mut take = |piece: &[u8]| {
        let Some(rest) = left.checked_sub(piece.len() as u64) else { damaged!("it is longer than it claims") };
        left = rest;
        crc.update(piece);
        Ok(sink(piece)?)
    };
    match packing.method {
        CompressionMethod::STORE => window.copy(start, packing.packed_size, |_, piece| take(piece))?,
        CompressionMethod::DEFLATE if member.size.max(packing.packed_size) <= STEP_BYTES as u64 => {
            let (input, mut output) = (window.get(start, packing.packed_size as usize)?, vec![0; member.size as usize]);
            let size = INFLATER.with_borrow_mut(|inflater| inflater.deflate_decompress(input, &mut output));
            take(&output[..size.map_err(|_| does_not_unpack())?])?;
        }
        CompressionMethod::DEFLATE => inflate_in_steps(window, start, packing.packed_size, take)?,
        method => damaged!("it is packed with method {method}, and only deflate is supported"),
    }
    if left > 0 || crc.sum() != packing.crc {
        damaged!("it is damaged: a checksum is wrong");
    }
    Ok(())
}

/// libdeflate is the faster, but needs a whole member in memory.
fn inflate_in_steps(
    window: &mut Window,
    start: u64,
    packed_size: u64,
    mut take: impl FnMut(&[u8]) -> Outcome<()>,
) -> Outcome<()> {
    let (mut inflater, mut output) = (Decompress::new(false), Vec::with_capacity(STEP_BYTES));
    loop {
        let used = inflater.total_in();
        // Up to the end of the present step, which the window still holds.
        let input = window.get(start + used, step(packed_size - used).min(STEP_BYTES - used as usize % STEP_BYTES))?;
        output.clear();
        let status =
            inflater.decompress_vec(input, &mut output, FlushDecompress::None).map_err(|_| does_not_unpack())?;
        take(&output)?;
        if status == Status::StreamEnd {
            return Ok(());
        }
        if output.is_empty() && inflater.total_in() == used {
            return Err(does_not_unpack());
        }
    }
}

fn does_not_unpack() -> Fault {
    Fault::Damaged("it is damaged: its data does not unpack".into())
}

pub fn write(pieces: &mut Pieces, output: impl Write) -> io::Result<()> {
    // 1980 is the earliest that a zip can state. A real date would make each packing differ.
    let date = UtcDateTime::from_unix(315_532_800);
    let mut archive = ZipArchiveWriter::new(output);
    for file in pieces.files {
        let method = if file.size == 0 { CompressionMethod::STORE } else { CompressionMethod::DEFLATE };
        let entry = archive.new_file(file.name.as_str()).compression_method(method).last_modified(date);
        let (mut entry, _) = entry.start().map_err(io::Error::other)?;
        let mut crc = Crc::new();
        for _ in 0..pieces.count_for(file) {
            let piece = pieces.take()?;
            crc.combine(&piece.crc);
            entry.write_all(&piece.bytes)?;
        }
        entry.finish(DataDescriptorOutput::new(crc.sum(), file.size)).map_err(io::Error::other)?;
    }
    archive.finish().map_err(io::Error::other)?.flush()
}
