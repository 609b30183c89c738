//! Listing a folder, be it on disk, in an archive or in a git revision.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::git::Revision;
use super::names::{Kind, read_names};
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
        let mut files = Vec::new();
        let subfolders = self.visit(folder, |name| files.push(folder.child(name)))?;
        Ok(Listing { files, folders: subfolders.into_iter().map(|(entry, _)| entry).collect(), failures: Vec::new() })
    }

    /// What lies anywhere below `folder`. Links are followed, except into a part that is listed anyway.
    pub fn walk(&self, folder: &Entry) -> Result<Listing> {
        if let Some(packed) = &self.packed {
            return Ok(packed::list(&**packed, folder, true));
        }
        let add = |files: &mut Vec<Entry>, folder: &Entry, name: &OsStr| files.push(folder.child(name));
        let (files, listing) = self.walk_on_disk(folder, add, |_, files| files)?;
        Ok(Listing { files: files.into_iter().flatten().collect(), ..listing })
    }

    /// As [`walk`](Self::walk), for trees so large that an entry for each file would cost as much as listing them.
    ///
    /// The names of each folder's files go to `add`, and what that has gathered to `finish`. The listing has no files.
    pub fn walk_on_disk<Gathered: Default, Finished: Send>(
        &self,
        top: &Entry,
        add: impl Fn(&mut Gathered, &Entry, &OsStr) + Sync,
        finish: impl Fn(&Entry, Gathered) -> Finished + Sync,
    ) -> Result<(Vec<Finished>, Listing)> {
        let visit = |folder: &Entry| {
            let mut gathered = Gathered::default();
            let subfolders = self.visit(folder, |name| add(&mut gathered, folder, name))?;
            Ok((finish(folder, gathered), subfolders))
        };
        let real_path = |entry: &Entry| fs::canonicalize(self.path.join(entry.path())).ok();
        let mut trees: Option<Vec<PathBuf>> = None;
        let mut is_new = |(subfolder, kind): &&(Entry, Kind)| {
            let Some(target) = (*kind == Kind::Link).then(|| real_path(subfolder)).flatten() else { return true };
            let trees = trees.get_or_insert_with(|| real_path(top).into_iter().collect());
            let is_new = !trees.iter().any(|tree| target.starts_with(tree) || tree.starts_with(&target));
            trees.extend(is_new.then_some(target));
            is_new
        };
        let (first, mut level) = visit(top)?;
        let (mut finished, mut listing) = (vec![first], Listing::default());
        while !level.is_empty() {
            let followed: Vec<&Entry> = level.iter().filter(&mut is_new).map(|(entry, _)| entry).collect();
            let below: Vec<Result<_>> = threads::map(followed, 1, visit);
            listing.folders.extend(level.drain(..).map(|(entry, _)| entry));
            for result in below {
                match result {
                    Ok((one, subfolders)) => {
                        finished.push(one);
                        level.extend(subfolders);
                    }
                    Err(failure) => listing.failures.push(failure),
                }
            }
        }
        Ok((finished, listing))
    }

    /// Hands over the name of each file in a folder on disk, and returns its subfolders.
    fn visit(&self, folder: &Entry, mut file: impl FnMut(&OsStr)) -> Result<Vec<(Entry, Kind)>> {
        let (path, mut subfolders) = (self.path.join(folder.path()), Vec::new());
        let sort = |name: &OsStr, kind| match kind {
            // Dot names are version control, editor backups and the `._x.fbi` that macOS leaves on other disks.
            _ if name.as_encoded_bytes().starts_with(b".") => {}
            Kind::Link if !path.join(name).is_dir() => file(name),
            Kind::File => file(name),
            Kind::Folder | Kind::Link => subfolders.push((folder.child(name), kind)),
        };
        read_names(&path, sort).map_err(|source| Error::Io { path: self.show(folder), source })?;
        Ok(subfolders)
    }
}
