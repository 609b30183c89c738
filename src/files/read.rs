//! Reading files, one or many.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use super::{Folder, Place};
use crate::error::{Error, Result};
use crate::threads;

/// A hundred times the largest definition file of any known mod.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Reads the file of each item and hands its bytes to `work`, in parallel. The results keep the order of the items.
pub fn read_each<T: Send, R: Send>(
    items: Vec<T>,
    place: impl Fn(&T) -> &Place + Sync,
    work: impl Fn(T, Result<Vec<u8>>) -> R + Sync,
) -> Vec<R> {
    let mut folders: Vec<Arc<Folder>> = Vec::new();
    let mut position = |folder: &Arc<Folder>| {
        folders.iter().position(|known| Arc::ptr_eq(known, folder)).unwrap_or_else(|| {
            folders.push(folder.clone());
            folders.len() - 1
        })
    };
    let homes: Vec<usize> = items.iter().map(|item| position(&place(item).folder)).collect();

    let mut unpacked: Vec<Option<Result<Vec<u8>>>> = std::iter::repeat_with(|| None).take(items.len()).collect();
    for (home, packed) in
        folders.iter().enumerate().filter_map(|(home, folder)| Some((home, folder.packed.as_deref()?)))
    {
        let positions: Vec<usize> = (0..items.len()).filter(|&position| homes[position] == home).collect();
        let members: Vec<usize> = positions.iter().map(|&position| place(&items[position]).entry.member).collect();
        positions.into_iter().zip(packed.read(&members)).for_each(|(position, bytes)| unpacked[position] = Some(bytes));
    }
    let handles: Vec<Option<File>> = folders
        .iter()
        .map(|folder| (cfg!(unix) && folder.is_on_disk()).then(|| File::open(&folder.path).ok())?)
        .collect();
    threads::map(items.into_iter().zip(homes).zip(unpacked), 4, |((item, home), unpacked)| {
        let place = place(&item);
        let from_disk = || {
            open(place, handles[home].as_ref())
                .and_then(read_whole)
                .map_err(|source| Error::Io { path: place.shown(), source })
        };
        let bytes = unpacked.unwrap_or_else(from_disk);
        work(item, bytes)
    })
}

/// Opening relative to a folder that is already open spares the system most of each path.
fn open(place: &Place, folder: Option<&File>) -> io::Result<File> {
    match folder {
        #[cfg(unix)]
        Some(folder) => {
            use rustix::fs::{Mode, OFlags, openat};
            // Without NONBLOCK, a pipe that is named like a definition file would hang the load.
            let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK;
            Ok(openat(folder, place.entry.path(), flags, Mode::empty())?.into())
        }
        _ => File::open(place.path()),
    }
}

/// Reads one file, unless it is larger than [`MAX_FILE_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    File::open(path).and_then(read_whole).map_err(Error::at(path))
}

/// Most files are tiny, so reading into a buffer that is already there beats asking for their size first.
fn read_whole(mut file: File) -> io::Result<Vec<u8>> {
    const SMALL_FILE_BYTES: usize = 64 << 10;
    thread_local!(static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; SMALL_FILE_BYTES]));
    let mut bytes = BUFFER.with_borrow_mut(|buffer| {
        let mut filled = 0;
        while filled < buffer.len() {
            match file.read(&mut buffer[filled..]) {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(buffer[..filled].to_vec())
    })?;
    if bytes.len() == SMALL_FILE_BYTES {
        let size = file.metadata()?.len();
        if size <= MAX_FILE_BYTES as u64 {
            bytes.reserve_exact((size as usize).saturating_sub(bytes.len()));
            file.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
        }
        if size.max(bytes.len() as u64) > MAX_FILE_BYTES as u64 {
            let message = format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
    }
    Ok(bytes)
}
