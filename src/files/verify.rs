//! Whether the files on disk are still as they were read.

use std::io;

use super::{Entry, Folder, is_special_on_windows};
use crate::error::{Error, Result, refuse};
use crate::threads;
use crate::wording::{one_line, some_of};

/// The bytes of a file, or none if there is no such file.
pub fn current(folder: &Folder, entry: &Entry) -> Result<Option<Vec<u8>>> {
    refuse_if_misread(entry)?;
    match super::read(&folder.path.join(entry.path())) {
        Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Refuses if any of the files is no longer as it was.
pub fn verify(files: Vec<(&Folder, &Entry, Option<&[u8]>)>) -> Result<()> {
    let check = |(folder, entry, bytes): (&Folder, &Entry, _)| {
        Ok((!holds(folder, entry, bytes)?).then(|| folder.show(entry).display().to_string()))
    };
    let changed =
        threads::map(files, 16, check).into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
    if !changed.is_empty() {
        refuse!(
            "nothing was saved, and the edits are kept, because these files have changed on disk since they \
             were read: {}",
            some_of(changed)
        );
    }
    Ok(())
}

pub(super) fn holds(folder: &Folder, entry: &Entry, bytes: Option<&[u8]>) -> Result<bool> {
    Ok(current(folder, entry)?.as_deref() == bytes)
}

/// A name from an archive or a git revision could lead Windows to a device, or out of the folder.
pub(super) fn refuse_if_misread(entry: &Entry) -> Result<()> {
    if cfg!(windows) && entry.name.split('/').any(is_special_on_windows) {
        refuse!("nothing was saved, because Windows does not allow the file name '{}'", one_line(&entry.name));
    }
    Ok(())
}
