//! The directory of an HPI version 1 archive.

use super::chunk::Cipher;
use super::fault::Outcome;
use super::limits::{Tally, check_directory_size};
use super::names::{hpi_path, keep_last};
use super::source::{Window, records, words};
use super::{Layout, Member, Packing};

pub const SIGNATURE: &[u8] = b"HAPI\0\0\x01\0";
pub const TRAILER: &[u8] = b"Copyright 1997 Cavedog Entertainment";
pub const HEADER_BYTES: usize = 20;
pub const NODE_BYTES: usize = 8;
/// An entry and a file's record are both two numbers and a byte.
pub const RECORD_BYTES: usize = 9;

pub fn read_directory(window: &mut Window) -> Outcome<(Layout, Vec<Member>)> {
    let [_, _, end, key, root] = words(window.get(0, HEADER_BYTES)?);
    check_directory_size(end.into())?;
    let cipher = Cipher::new(key as u8);
    let mut directory = window.get(0, HEADER_BYTES.max(end as usize))?.to_vec();
    cipher.apply(HEADER_BYTES as u64, &mut directory[HEADER_BYTES..]);
    let mut members = Vec::new();
    add_folder(&directory, root, "", &mut Tally::new(directory.len() / RECORD_BYTES), &mut members)?;
    Ok((Layout::Hpi1 { cipher, has_trailer: has_trailer(window)? }, members))
}

fn add_folder(directory: &[u8], node: u32, folder: &str, tally: &mut Tally, members: &mut Vec<Member>) -> Outcome<()> {
    let [count, first] = words(records(directory, node, 1, NODE_BYTES)?);
    let mut entries = Vec::new();
    for entry in records(directory, first, count, RECORD_BYTES)?.chunks_exact(RECORD_BYTES) {
        let [name, target] = words(entry);
        let path = hpi_path(folder, directory, name)?;
        tally.admit(&path)?;
        entries.push((path, target, entry[8] & 1 == 1));
    }
    // The game searches each folder backwards, so a later folder hides all of an earlier one.
    keep_last(&mut entries, |(path, ..)| &path[folder.len()..]);
    for (name, target, is_folder) in entries {
        if is_folder {
            add_folder(directory, target, &(name + "/"), tally, members)?;
        } else {
            let record = records(directory, target, 1, RECORD_BYTES)?;
            let [position, size] = words(record).map(u64::from);
            let packing = if record[8] == 0 { Packing::Stored } else { Packing::ChunkTable };
            members.push(Member { name, size, date: 0, position, packing });
        }
    }
    Ok(())
}

/// The game accepts any year.
fn has_trailer(window: &mut Window) -> Outcome<bool> {
    let Some(start) = window.file_length().checked_sub(TRAILER.len() as u64) else { return Ok(false) };
    let found = window.get(start, TRAILER.len())?;
    Ok(found.starts_with(b"Copyright ") && found.ends_with(b" Cavedog Entertainment"))
}
