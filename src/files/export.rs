//! Writing a file that is made from others, such as a table.

use std::io::{self, Write};
use std::path::Path;

use super::staging::{Job, Provisional, refuse_if_read_only};
use crate::error::{Error, Result};

/// An earlier file may hold a person's edits, so it stays whole until the new one is.
pub fn export(path: &Path, bytes: &[u8]) -> Result<()> {
    let replace = || -> io::Result<()> {
        let (target, old) = (path.canonicalize()?, path.metadata()?);
        refuse_if_read_only(&old)?;
        let (mut file, mut provisional) = Provisional::beside(&target, Job::Other)?;
        file.set_permissions(old.permissions())?;
        file.write_all(bytes)?;
        drop(file);
        provisional.move_to(&target)
    };
    if path.is_file() { replace() } else { std::fs::write(path, bytes) }.map_err(Error::at(path))
}
