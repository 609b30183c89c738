//! The name of a file within a folder.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::error::Error;

/// A file or folder somewhere below a [`Folder`](super::Folder).
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Entry {
    /// The relative path, with `/` between its parts.
    pub name: String,
    /// The true path, where `name` cannot spell it because it is not Unicode.
    exact: Option<OsString>,
    /// Its position in an archive.
    #[serde(skip)]
    pub member: usize,
    /// When it was packed, in the archives of Kingdoms; else 0.
    #[serde(skip)]
    pub date: u32,
}

/// What lies in or below a folder.
#[derive(Debug, Default)]
pub struct Listing {
    pub files: Vec<Entry>,
    pub folders: Vec<Entry>,
    /// Subfolders that could not be listed.
    pub failures: Vec<Error>,
}

impl Entry {
    pub fn new(name: String) -> Self {
        Self::member(name, 0, 0)
    }

    pub fn member(name: String, member: usize, date: u32) -> Self {
        Self { name, exact: None, member, date }
    }

    pub fn path(&self) -> &Path {
        self.exact.as_ref().map_or(Path::new(&self.name), Path::new)
    }

    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// The file name without its extension.
    pub fn stem(&self) -> &str {
        self.file_name().rsplit_once('.').map_or(self.file_name(), |(stem, _)| stem)
    }

    /// In any letter case.
    pub fn has_extension(&self, extension: &str) -> bool {
        let (rest, ending) = self.name.as_bytes().split_at(self.name.len().saturating_sub(extension.len()));
        rest.ends_with(b".") && ending.eq_ignore_ascii_case(extension.as_bytes())
    }

    pub fn child(&self, name: &OsStr) -> Self {
        let exact = (self.exact.is_some() || name.to_str().is_none()).then(|| self.path().join(name).into());
        let separator = if self.name.is_empty() { "" } else { "/" };
        Self { name: [&self.name, separator, &name.to_string_lossy()].concat(), exact, member: 0, date: 0 }
    }
}
