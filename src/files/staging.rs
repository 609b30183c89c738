//! The temporary file that takes the place of its target once it is whole.

use std::ffi::OsStr;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;

use tempfile::{Builder, TempPath};

/// No game reads a file with such a name, and neither do we.
const PREFIX: &str = ".gamedefs-";
const SAVE_SUFFIX: &str = ".tmp";

/// Finishing a save deletes the temporary files of saves, so those of any other running job are named apart.
#[derive(Clone, Copy)]
pub(super) enum Job {
    Save,
    Other,
}

/// A file that is deleted when dropped, unless it was moved into place or kept.
///
/// `TempPath::persist` and `keep` are avoided: on Windows they fail on long paths, and clear a file's attributes.
pub(super) struct Provisional(TempPath);

impl Provisional {
    /// An empty file in the folder of `target`, with the permissions of any new file.
    pub fn beside(target: &Path, job: Job) -> io::Result<(File, Self)> {
        let mut code = None;
        let create = |path: &Path| File::create_new(path).inspect_err(|error| code = error.raw_os_error());
        let suffix = if matches!(job, Job::Save) { SAVE_SUFFIX } else { "" };
        let made = Builder::new().prefix(PREFIX).suffix(suffix).make_in(target.parent().unwrap_or(target), create);
        // The library's error drops the system's number, and adds a temporary name that would only puzzle the user.
        let (file, path) = made.map_err(|error| code.map_or(error, io::Error::from_raw_os_error))?.into_parts();
        Ok((file, Self(path)))
    }

    /// An empty file at `path` itself. Never opens what is there already, so never writes through a link.
    pub fn at(path: &Path) -> io::Result<(File, Self)> {
        Ok((File::create_new(path)?, Self(TempPath::try_from_path(path)?)))
    }

    /// Replaces whatever is at `target`, in one step. After a failure it may be tried again.
    pub fn move_to(&mut self, target: &Path) -> io::Result<()> {
        fs::rename(&self.0, target).map(|()| self.keep())
    }

    pub fn keep(&mut self) {
        self.0.disable_cleanup(true);
    }
}

pub(super) fn is_left_by_save(name: &OsStr) -> bool {
    name.to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SAVE_SUFFIX))
}

/// A rename would go through on most systems, since it needs only the folder to be writable.
pub(super) fn refuse_if_read_only(target: &Metadata) -> io::Result<()> {
    if target.permissions().readonly() {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    Ok(())
}
