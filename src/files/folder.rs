//! Listing a folder, be it on disk, in an archive or in a git revision.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::git::Revision;
use super::packed::{self, Packed};
use super::{Archive, Entry, Format, Listing};
use crate::error::{Error, Result};
use crate::threads;

/// A folder from which many files are read.
#[derive(Debug)]
pub struct Folder {
    /// As the user wrote it, for messages.
    pub shown: PathBuf,
    /// Absolute, so that a later change of the working directory cannot redirect a save.
    pub path: PathBuf,
    /// None unless it is an archive.
    pub format: Option<Format>,
    pub(super) packed: Option<Box<dyn Packed>>,
}

/// The size of a file and the time of its last change.
pub type Stamp = (u64, Option<std::time::SystemTime>);

impl Folder {
    pub fn new(path: &Path) -> Result<Self> {
        // The folder of a bare file name is the empty path, which the system does not accept.
        let absolute = std::path::absolute(Path::new(".").join(path)).map_err(Error::at(path))?;
        Ok(Self { shown: path.to_owned(), path: absolute, format: None, packed: None })
    }

    /// The folder at `path` as a git revision has it.
    pub fn as_of(path: &Path, revision: &str) -> Result<Self> {
        let folder = Self::new(path)?;
        let packed = Box::new(Revision::open(&folder.path, revision)?);
        Ok(Self { shown: format!("{revision}:{}", path.display()).into(), packed: Some(packed), ..folder })
    }

    pub fn of_archive(path: &Path, archive: Archive) -> Result<Self> {
        Ok(Self { format: Some(archive.format()), packed: Some(Box::new(archive)), ..Self::new(path)? })
    }

    /// What would show that a file has changed. An archive has one for all its members, and a revision needs none.
    pub fn stamp(&self, entry: &Entry) -> Option<Stamp> {
        let metadata = match self.format {
            Some(_) => self.path.metadata(),
            None => self.is_on_disk().then(|| self.path.join(entry.path()).metadata())?,
        };
        metadata.ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
    }

    /// Gives each entry the letter case of whatever is there already under its name, or under a part of it.
    pub fn respell<'a>(&self, entries: impl Iterator<Item = &'a mut Entry>) {
        let mut listings = foldhash::HashMap::<String, foldhash::HashMap<String, Entry>>::default();
        for entry in entries {
            *entry = entry.path().iter().fold(Entry::default(), |parent, part| {
                let known = listings.entry(parent.name.clone()).or_insert_with(|| {
                    let Listing { files, folders, .. } = self.list(&parent).unwrap_or_default();
                    files.into_iter().chain(folders).map(|found| (found.name.to_ascii_lowercase(), found)).collect()
                });
                let wanted = parent.child(part);
                known.entry(wanted.name.to_ascii_lowercase()).or_insert(wanted).clone()
            });
        }
    }

    pub fn is_on_disk(&self) -> bool {
        self.packed.is_none()
    }

    pub fn is_at(&self, path: &Path) -> bool {
        self.path.canonicalize().is_ok_and(|own| path.canonicalize().is_ok_and(|other| own == other))
    }

    /// The path of an entry as the user would write it.
    pub fn show(&self, entry: &Entry) -> PathBuf {
        let mut shown = self.shown.clone();
        shown.extend(entry.path());
        shown
    }

    /// What lies directly in `folder`, in no particular order. The default entry is the root.
    pub fn list(&self, folder: &Entry) -> Result<Listing> {
        if let Some(packed) = &self.packed {
            return Ok(packed::list(&**packed, folder, false));
        }
        self.list_on_disk(folder).map_err(|source| Error::Io { path: self.show(folder), source })
    }

    /// What lies anywhere below `folder`. Links are followed, except into a part that is listed anyway.
    pub fn walk(&self, folder: &Entry) -> Result<Listing> {
        if let Some(packed) = &self.packed {
            return Ok(packed::list(&**packed, folder, true));
        }
        let mut listing = self.list(folder)?;
        let real_path = |entry: &Entry| fs::canonicalize(self.path.join(entry.path())).ok();
        let mut trees: Option<Vec<PathBuf>> = None;
        let mut is_new = |subfolder: &&Entry| {
            let Some(target) = self.path.join(subfolder.path()).is_symlink().then(|| real_path(subfolder)).flatten()
            else {
                return true;
            };
            let trees = trees.get_or_insert_with(|| real_path(folder).into_iter().collect());
            let is_new = !trees.iter().any(|tree| target.starts_with(tree) || tree.starts_with(&target));
            trees.extend(is_new.then_some(target));
            is_new
        };
        let mut listed = 0;
        while listed < listing.folders.len() {
            let level: Vec<&Entry> = listing.folders[listed..].iter().filter(&mut is_new).collect();
            let below = threads::map(level, 1, |subfolder| self.list(subfolder));
            listed = listing.folders.len();
            for result in below {
                match result {
                    Ok(Listing { files, folders, .. }) => {
                        listing.files.extend(files);
                        listing.folders.extend(folders);
                    }
                    Err(failure) => listing.failures.push(failure),
                }
            }
        }
        Ok(listing)
    }

    fn list_on_disk(&self, folder: &Entry) -> io::Result<Listing> {
        let mut listing = Listing::default();
        for found in fs::read_dir(self.path.join(folder.path()))? {
            let found = found?;
            let (kind, entry) = (found.file_type()?, folder.child(&found.file_name()));
            // Dot names are version control, editor backups and the `._x.fbi` that macOS leaves on other disks.
            if entry.file_name().starts_with('.') {
                continue;
            }
            let is_folder = kind.is_dir() || (kind.is_symlink() && found.path().is_dir());
            if is_folder { &mut listing.folders } else { &mut listing.files }.push(entry);
        }
        Ok(listing)
    }
}
