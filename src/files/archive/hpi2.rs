//! The directory of an HPI version 2 archive.

use super::chunk::{Decoder, MARKER};
use super::fault::Outcome;
use super::limits::{MAX_DIRECTORY_BYTES, Tally, check_directory_size};
use super::names::{hpi_path, keep_last};
use super::source::{Window, records, words};
use super::{Layout, Member, Packing};

pub const SIGNATURE: &[u8] = b"HAPI\0\0\x02\0";
const HEADER_BYTES: usize = 32;
const FOLDER_BYTES: usize = 20;
const FILE_BYTES: usize = 24;

struct Blocks {
    directory: Vec<u8>,
    names: Vec<u8>,
}

pub fn read_directory(window: &mut Window) -> Outcome<(Layout, Vec<Member>)> {
    let [_, _, directory_start, directory_length, names_start, names_length] = words(window.get(0, HEADER_BYTES)?);
    let blocks = Blocks {
        directory: read_block(window, directory_start, directory_length)?,
        names: read_block(window, names_start, names_length)?,
    };
    let (mut members, mut tally) = (Vec::new(), Tally::new(blocks.directory.len() / FOLDER_BYTES));
    blocks.add_folder(records(&blocks.directory, 0, 1, FOLDER_BYTES)?, "", &mut tally, &mut members)?;
    keep_last(&mut members, |member| &member.name);
    Ok((Layout::Hpi2, members))
}

fn read_block(window: &mut Window, start: u32, length: u32) -> Outcome<Vec<u8>> {
    check_directory_size(length.into())?;
    if window.get(start.into(), MARKER.len().min(length as usize))? == MARKER {
        return Ok(Decoder::default().chunk(window, start.into(), MAX_DIRECTORY_BYTES)?.0.to_vec());
    }
    Ok(window.get(start.into(), length as usize)?.to_vec())
}

impl Blocks {
    fn add_folder(&self, record: &[u8], folder: &str, tally: &mut Tally, members: &mut Vec<Member>) -> Outcome<()> {
        let [_, first_folder, folders, first_file, files] = words(record);
        for file in records(&self.directory, first_file, files, FILE_BYTES)?.chunks_exact(FILE_BYTES) {
            let [name, position, size, packed_size, date] = words(file);
            let name = hpi_path(folder, &self.names, name)?;
            tally.admit(&name)?;
            let packing = if packed_size == 0 { Packing::Stored } else { Packing::ChunkRow };
            members.push(Member { name, size: size.into(), date, position: position.into(), packing });
        }
        for subfolder in records(&self.directory, first_folder, folders, FOLDER_BYTES)?.chunks_exact(FOLDER_BYTES) {
            let [name] = words(subfolder);
            let path = hpi_path(folder, &self.names, name)?;
            tally.admit(&path)?;
            self.add_folder(subfolder, &(path + "/"), tally, members)?;
        }
        Ok(())
    }
}
