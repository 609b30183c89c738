//! The temporary file that becomes an output once it is whole.

use std::fs::File;
use std::io;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

/// An empty file in the folder of `target`, with the permissions of any new file.
pub fn stage_beside(target: &Path) -> io::Result<NamedTempFile> {
    let mut code = None;
    let create = |path: &Path| File::create_new(path).inspect_err(|error| code = error.raw_os_error());
    let staged = Builder::new().prefix(".gamedefs-").make_in(target.parent().unwrap_or(target), create);
    // The library's error drops the system's number, and adds a temporary name that would only puzzle the user.
    staged.map_err(|error| code.map_or(error, io::Error::from_raw_os_error))
}
