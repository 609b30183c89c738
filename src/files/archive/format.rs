//! The kinds of archive, and the file names that go with them.

use std::path::Path;

use crate::error::{Result, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Total Annihilation's.
    Hpi1,
    /// Kingdoms'.
    Hpi2,
    Zip,
    SevenZip,
}

impl Format {
    /// What to write to a file of this name.
    pub fn for_output(path: &Path) -> Result<Self> {
        match Self::of_name(&path.to_string_lossy()) {
            Some(format @ (Self::Hpi1 | Self::Zip)) => Ok(format),
            _ => refuse!("cannot write {}: its name must end in .ufo, .hpi, .ccx, .gp3 or .sdz", path.display()),
        }
    }

    /// Only a guess for reading, since Kingdoms uses `.hpi` and `.ufo` too.
    pub(super) fn of_name(name: &str) -> Option<Self> {
        let mut ending: [u8; 4] = *name.as_bytes().last_chunk()?;
        ending.make_ascii_lowercase();
        match &ending {
            b".hpi" | b".ufo" | b".ccx" | b".gp3" => Some(Self::Hpi1),
            b".kmp" => Some(Self::Hpi2),
            b".sdz" => Some(Self::Zip),
            b".sd7" => Some(Self::SevenZip),
            _ => None,
        }
    }
}
