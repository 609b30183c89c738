//! Changed files that were written somewhere else than where they came from.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use super::{Entry, Folder, Place, Replacement, current, save};
use crate::error::{Result, refuse};

/// What one load has written to each destination, which it may therefore replace or take away again.
#[derive(Clone, Debug, Default)]
pub struct Copies(HashMap<PathBuf, Vec<(Entry, Vec<u8>)>>);

impl Copies {
    /// Without edits a save has nothing to do, unless it has earlier copies to take away.
    pub fn refuse_if_idle(&self, destination: &Path, has_edits: bool) -> Result<()> {
        if !has_edits && self.0.get(&Folder::new(destination)?.path).is_none_or(Vec::is_empty) {
            refuse!("there are no edits to save to {}", destination.display());
        }
        Ok(())
    }

    /// Writes `contents` into `folder`, which is the `destination` or else holds it.
    ///
    /// Files that are there already are replaced only if an earlier call wrote them, or with `overwrite`.
    pub fn write(
        &mut self,
        destination: &Path,
        folder: &Arc<Folder>,
        contents: Vec<(Entry, Vec<u8>)>,
        overwrite: bool,
    ) -> Result<Vec<Place>> {
        let destination = Folder::new(destination)?.path;
        let earlier = self.0.get(&destination).map_or(&[][..], Vec::as_slice);
        let wanted: foldhash::HashSet<&str> = contents.iter().map(|(entry, _)| &*entry.name).collect();
        let dropped = earlier.iter().filter(|(entry, _)| !wanted.contains(&*entry.name));
        let ours: HashMap<&str, &[u8]> = earlier.iter().map(|(entry, bytes)| (&*entry.name, &**bytes)).collect();
        let mut replacements = Vec::new();
        for (entry, new) in
            contents.iter().map(|(entry, bytes)| (entry, Some(&**bytes))).chain(dropped.map(|(entry, _)| (entry, None)))
        {
            let old = current(folder, entry)?;
            let is_theirs = old.as_deref().is_some_and(|old| Some(old) != new && ours.get(&*entry.name) != Some(&old));
            if is_theirs && new.is_some() && !overwrite {
                refuse!(
                    "nothing was saved, because {} exists already; pass overwrite=True to replace it",
                    folder.show(entry).display()
                );
            }
            if old.as_deref() != new && (new.is_some() || !is_theirs) {
                replacements.push(Replacement::new(entry.clone(), old.map(Cow::Owned), new.map(Cow::Borrowed)));
            }
        }
        save(folder, &replacements)?;
        let places = contents.iter().map(|(entry, _)| Place { folder: folder.clone(), entry: entry.clone() }).collect();
        self.0.insert(destination, contents);
        Ok(places)
    }
}
