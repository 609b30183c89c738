//! Saving, for families whose files are written back to where they were read.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::{Archive, Copies, FileChange, Folder, Place, Replacement, current, save, verify};
use crate::error::{Result, refuse};

/// One file whose bytes differ from the saved ones. None means that there is no such file.
#[derive(Clone, Debug)]
pub struct Draft<'a> {
    pub place: Place,
    pub old: Option<Cow<'a, [u8]>>,
    pub new: Option<Cow<'a, [u8]>>,
}

/// The pending edits of one load.
#[derive(Clone, Debug, Default)]
pub struct Drafts<'a>(pub Vec<Draft<'a>>);

impl Drafts<'_> {
    /// Writes each file in its place, and returns the places.
    ///
    /// The files of one folder are written all or none. With several folders, all are verified before any is written.
    pub fn save(&self) -> Result<Vec<Place>> {
        let mut folders: Vec<&Arc<Folder>> = Vec::new();
        for folder in self.0.iter().map(|draft| &draft.place.folder) {
            if !folder.is_on_disk() {
                refuse!("{} is never rewritten; use save(to=...) with a new folder", folder.shown.display());
            }
            if !folders.iter().any(|known| Arc::ptr_eq(known, folder)) {
                folders.push(folder);
            }
        }
        // After a failure in a later folder, the next try finds the earlier ones written.
        let is_done = |draft: &&Draft<'_>| {
            folders.len() > 1
                && current(&draft.place.folder, &draft.place.entry)
                    .is_ok_and(|now| now.as_deref() == draft.new.as_deref())
        };
        let left = Drafts(self.0.iter().filter(|draft| !is_done(draft)).cloned().collect());
        if folders.len() > 1 {
            left.verify()?;
        }
        for folder in folders {
            let here = left.0.iter().filter(|draft| Arc::ptr_eq(&draft.place.folder, folder));
            let replacements: Vec<_> = here
                .map(|Draft { place, old, new }| {
                    Replacement::new(place.entry.clone(), old.as_deref().map(Cow::from), new.as_deref().map(Cow::from))
                })
                .collect();
            save(folder, &replacements)?;
        }
        Ok(self.0.iter().map(|draft| draft.place.clone()).collect())
    }

    /// Writes only these files into another folder, to be copied over the original. A removed file is left empty.
    pub fn save_to(&self, path: &Path, copies: &mut Copies, overwrite: bool) -> Result<Vec<Place>> {
        if Archive::is_archive_name(&path.to_string_lossy()) {
            refuse!("these files are not read from archives; save to a folder instead of {}", path.display());
        }
        copies.refuse_if_idle(path, !self.0.is_empty())?;
        self.verify()?;
        let content =
            |draft: &Draft<'_>| (draft.place.entry.clone(), draft.new.as_deref().unwrap_or_default().to_vec());
        let (folder, mut contents) = (Arc::new(Folder::new(path)?), self.0.iter().map(content).collect::<Vec<_>>());
        folder.respell(contents.iter_mut().map(|(entry, _)| entry));
        copies.write(path, &folder, contents, overwrite)
    }

    /// For a patch.
    pub fn into_changes(self) -> Vec<FileChange> {
        let change = |Draft { place, old, new }| FileChange {
            path: place.entry.name,
            old: old.map(Vec::from),
            new: new.map(Vec::from),
        };
        self.0.into_iter().map(change).collect()
    }

    fn verify(&self) -> Result<()> {
        let on_disk = self.0.iter().filter(|draft| draft.place.folder.is_on_disk());
        verify(on_disk.map(|Draft { place, old, .. }| (&*place.folder, &place.entry, old.as_deref())).collect())
    }
}
