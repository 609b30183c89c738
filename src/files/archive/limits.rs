//! Bounds on what an archive may claim. Each is far above any game's data.

use super::fault::{Outcome, damaged};

/// For the directory, and again for all the paths that it spells.
pub const MAX_DIRECTORY_BYTES: usize = 64 << 20;
/// Files and folders together.
pub const MAX_ENTRIES: usize = 1_000_000;
/// The parts of one path.
pub const MAX_DEPTH: usize = 64;
pub const MAX_PATH_BYTES: usize = 1024;
pub const MAX_UNPACKED_BYTES: u64 = 32 << 30;
/// For what a decoder needs in one piece: a version 2 chunk or a 7z dictionary.
pub const MAX_BUFFER_BYTES: usize = 256 << 20;
/// Deflate shrinks nothing by more than this factor, and LZ77 does worse.
pub const BEST_RATIO: u64 = 1032;

pub fn check_directory_size(bytes: u64) -> Outcome<()> {
    if bytes > MAX_DIRECTORY_BYTES as u64 {
        damaged!("its directory claims more than the limit of {} MiB", MAX_DIRECTORY_BYTES >> 20);
    }
    Ok(())
}

/// Returns the sum of the sizes.
pub fn check_unpacked_size(sizes: impl Iterator<Item = u64>) -> Outcome<u64> {
    let total = sizes.fold(0, u64::saturating_add);
    if total > MAX_UNPACKED_BYTES {
        damaged!("it claims to unpack to more than the limit of {} GiB", MAX_UNPACKED_BYTES >> 30);
    }
    Ok(total)
}

/// Counts a directory's entries as they are read.
pub struct Tally {
    room: usize,
    entries: usize,
    path_bytes: usize,
}

impl Tally {
    /// `room` is the most entries that the directory's bytes could hold. More means that folders share entries.
    pub fn new(room: usize) -> Self {
        Self { room, entries: 0, path_bytes: 0 }
    }

    pub fn admit(&mut self, path: &str) -> Outcome<()> {
        self.entries += 1;
        self.path_bytes += path.len();
        if self.entries > self.room {
            damaged!("its directory is damaged: a folder is listed twice, or inside itself");
        }
        if self.entries > MAX_ENTRIES {
            damaged!("it has more than the limit of {MAX_ENTRIES} entries");
        }
        if let Some(excess) = path_excess(path) {
            damaged!("a path in it {excess}");
        }
        check_directory_size(self.path_bytes as u64)
    }
}

/// Which limit a path breaks, if any.
pub fn path_excess(path: &str) -> Option<String> {
    if path.len() > MAX_PATH_BYTES {
        return Some(format!("is longer than the limit of {MAX_PATH_BYTES} bytes"));
    }
    (path.len() >= MAX_DEPTH && path.matches('/').count() >= MAX_DEPTH)
        .then(|| format!("is nested deeper than the limit of {MAX_DEPTH}"))
}
