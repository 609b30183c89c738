//! A save: all of its files or none, with a record from which it can be finished if it is killed.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::busy::patiently;
use super::journal::Journal;
use super::replace::{Failure, replace, target};
use super::staging::is_left_by_save;
use super::verify::{holds, refuse_if_misread};
use super::{Entry, Folder};
use crate::error::{Error, Result};

/// One file of a save. None means that there is no such file.
#[derive(Clone, Debug)]
pub struct Replacement<'a> {
    pub entry: Entry,
    /// What must be there now. Anything else is somebody's work, and stops the save.
    pub old: Option<Cow<'a, [u8]>>,
    pub new: Option<Cow<'a, [u8]>>,
    /// The file whose permissions a new one takes, having been renamed from it.
    pub formerly: Option<Entry>,
}

impl<'a> Replacement<'a> {
    pub fn new(entry: Entry, old: Option<Cow<'a, [u8]>>, new: Option<Cow<'a, [u8]>>) -> Self {
        Self { entry, old, new, formerly: None }
    }
}

/// Makes all the replacements in `folder`, or none. Links stay links, and files keep their permissions.
pub fn save(folder: &Folder, replacements: &[Replacement<'_>]) -> Result<()> {
    Journal::refuse_if_unfinished(folder)?;
    let mut created = Vec::new();
    let saved = create_folders(folder, replacements, &mut created).and_then(|()| {
        // One rename needs no record: it has either happened or not.
        let journal = (replacements.len() > 1).then(|| Journal::begin(folder, replacements)).transpose()?;
        let replaced = replace(folder, replacements, &created);
        if let Some(journal) = journal.filter(|_| !matches!(replaced, Err(Failure::HalfDone(_)))) {
            journal.end();
        }
        replaced.map_err(Error::from)
    });
    if saved.is_err() {
        created.iter().rev().for_each(|path| _ = fs::remove_dir(path));
    }
    saved
}

/// Completes a save that was killed part-way. Returns how many files were still to do; none if there was no such save.
pub fn finish_save(path: &Path) -> Result<Option<usize>> {
    let folder = Folder::new(path)?;
    let Some((journal, mut replacements)) = Journal::resume(&folder)? else { return Ok(None) };
    let mut created = Vec::new();
    create_folders(&folder, &replacements, &mut created)?;
    let parents: BTreeSet<_> =
        replacements.iter().filter_map(|replacement| Some(target(&folder, replacement).parent()?.to_owned())).collect();
    for found in parents.iter().flat_map(fs::read_dir).flatten().flatten() {
        if is_left_by_save(&found.file_name()) {
            patiently(|| fs::remove_file(found.path()).map_err(Error::at(found.path())))?;
        }
    }
    replacements.retain(|replacement| !holds(&folder, &replacement.entry, replacement.new.as_deref()).unwrap_or(false));
    replace(&folder, &replacements, &created)?;
    journal.end();
    Ok(Some(replacements.len()))
}

fn create_folders(folder: &Folder, replacements: &[Replacement<'_>], created: &mut Vec<PathBuf>) -> Result<()> {
    replacements.iter().try_for_each(|replacement| refuse_if_misread(&replacement.entry))?;
    let parents: BTreeSet<_> =
        replacements.iter().filter_map(|replacement| replacement.entry.path().parent()).collect();
    for parent in parents.into_iter().map(|parent| folder.path.join(parent)) {
        let missing: Vec<&Path> = parent.ancestors().take_while(|path| !path.exists()).collect();
        for path in missing.into_iter().rev() {
            fs::create_dir(path).map_err(Error::at(path))?;
            created.push(path.to_owned());
        }
    }
    Ok(())
}
