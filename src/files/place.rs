//! Where one file lives.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Entry, Folder};
use crate::error::{Result, refuse};

/// A file, named from a folder that many files share.
#[derive(Clone, Debug)]
pub struct Place {
    pub folder: Arc<Folder>,
    pub entry: Entry,
}

impl Place {
    pub fn of_file(path: &Path) -> Result<Self> {
        let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else {
            refuse!("'{}' does not name a file", path.display())
        };
        Ok(Self { folder: Arc::new(Folder::new(parent)?), entry: Entry::default().child(name) })
    }

    /// The absolute path.
    pub fn path(&self) -> PathBuf {
        self.folder.path.join(self.entry.path())
    }

    /// The path as the user would write it.
    pub fn shown(&self) -> PathBuf {
        self.folder.show(&self.entry)
    }

    pub fn is_same_file(&self, other: &Self) -> bool {
        let real = |place: &Self| place.path().canonicalize().unwrap_or_else(|_| place.path());
        real(self) == real(other)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.shown().display().fmt(out)
    }
}
