//! Replacing a file so that it is at every moment wholly old or wholly new.

use std::fs;
use std::io::{self, Write};

use super::Place;
use crate::error::{Error, Result, refuse};

/// What a file must hold for a save over it to lose nobody's work.
#[derive(Clone, Copy, Debug)]
pub enum Expected<'a> {
    Anything,
    Bytes(&'a [u8]),
}

/// Writes `bytes` durably. A link stays a link, and the file keeps its permissions.
pub fn save_one(place: &Place, expected: Expected<'_>, bytes: &[u8]) -> Result<()> {
    let path = place.path().canonicalize().unwrap_or_else(|_| place.path());
    if let Expected::Bytes(expected) = expected
        && super::read(&path)? != expected
    {
        refuse!("{place} has changed on disk since it was read; the edits are kept, and can be saved elsewhere");
    }
    let write = || -> io::Result<()> {
        let mut staged = tempfile::Builder::new()
            .prefix(".gamedefs-")
            .make_in(path.parent().unwrap_or(&path), |path| fs::File::create_new(path))?;
        if let Ok(metadata) = fs::metadata(&path) {
            if metadata.permissions().readonly() {
                return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
            }
            staged.as_file().set_permissions(metadata.permissions())?;
        }
        staged.write_all(bytes)?;
        staged.as_file().sync_all()?;
        staged.persist(&path)?;
        Ok(())
    };
    write().map_err(Error::at(place.shown()))
}
