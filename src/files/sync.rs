//! Making what was written survive a power cut.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::error::{Error, Result};

/// On macOS this also has the drive empty its cache, where the file system can: network shares cannot.
pub(super) fn sync_file(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    #[cfg(target_vendor = "apple")]
    if synced.as_ref().is_err_and(is_unsupported) {
        return Ok(rustix::fs::fsync(file)?);
    }
    synced
}

/// Makes the renames in a folder durable. Windows documents no way to, and some file systems have none.
pub(super) fn sync_folder(path: &Path) -> Result<()> {
    match if cfg!(unix) { File::open(path).and_then(|folder| sync_file(&folder)) } else { Ok(()) } {
        Err(error) if is_unsupported(&error) => Ok(()),
        other => other.map_err(Error::at(path)),
    }
}

fn is_unsupported(error: &io::Error) -> bool {
    // The standard library gives these two no kind on macOS.
    #[cfg(unix)]
    if let Some(rustix::io::Errno::NOTSUP | rustix::io::Errno::NOTTY) = rustix::io::Errno::from_io_error(error) {
        return true;
    }
    matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported)
}
