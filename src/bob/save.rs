//! Which files the edits have changed, and writing them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::Tree;
use super::book::{Book, RulesFile};
use super::paths::prefix_of;
use super::syntax::{Passage, Role, parse};
use crate::error::{Error, Result, refuse};
use crate::files::{Draft, Drafts, Folder, Place};

impl Tree {
    pub fn save(&mut self) -> Result<Vec<Place>> {
        let drafts = self.drafts()?;
        if self.setup.is_revision && !drafts.0.is_empty() {
            refuse!("{} is never rewritten; use save(to=...) with a new folder", self.path().display());
        }
        drafts.0.iter().try_for_each(|draft| expect_inside(&draft.place))?;
        let places = drafts.save()?;
        self.saved = self.book.clone();
        self.history.clear();
        Ok(places)
    }

    /// The edits stay pending.
    pub fn save_to(&mut self, path: &Path, overwrite: bool) -> Result<Vec<Place>> {
        if self.setup.folder.is_at(path) && !self.setup.is_revision {
            return self.save();
        }
        self.drafts()?.save_to(path, &mut self.copies, overwrite)
    }

    fn drafts(&self) -> Result<Drafts<'static>> {
        self.expect_original()?;
        let drafts = drafts(&self.setup.folder, &self.saved, &self.book);
        for Draft { place, new, .. } in &drafts.0 {
            let file = &self.book.files[&self.book.key_of(prefix_of(&place.entry.name))];
            if let Some(cause) = file.misreading(new.as_deref().unwrap_or_default()) {
                refuse!("nothing was saved, because {place} would not be read back as it is shown: {cause}");
            }
        }
        Ok(drafts)
    }
}

impl RulesFile {
    /// Why its `bytes` would not give the rules that it shows.
    pub(super) fn misreading(&self, bytes: &[u8]) -> Option<String> {
        match parse(bytes) {
            Ok(passages) if meaning(passages.iter()) == meaning(self.parts().iter().map(|part| &*part.text)) => None,
            Ok(_) => Some("a lone CR ends a line only in a file without LF; give it one kind of line end".to_owned()),
            Err(cause) => Some(cause),
        }
    }
}

/// The files within the loaded folder that both books could read, and whose bytes differ.
pub(super) fn drafts(folder: &Arc<Folder>, old: &Book, new: &Book) -> Drafts<'static> {
    let inside = |book: &Book| -> Vec<String> {
        book.files.keys().filter_map(|key| Some(key.strip_prefix(&book.base)?.to_owned())).collect()
    };
    let prefixes: BTreeSet<String> = inside(old).into_iter().chain(inside(new)).collect();
    let draft = |prefix: &String| {
        let [old, new] = [old, new].map(|book| book.files.get(&book.key_of(prefix)));
        let is_shared = old.zip(new).is_some_and(|(old, new)| Arc::ptr_eq(old, new));
        if is_shared || old.iter().chain(&new).any(|file| file.obstacle.is_some()) {
            return None;
        }
        let place = Place { folder: folder.clone(), entry: old.or(new)?.home.entry.clone() };
        let [old, new] = [old, new].map(|file| file.map(|file| Cow::Owned(RulesFile::bytes(file))));
        (old != new).then_some(Draft { place, old, new })
    };
    Drafts(prefixes.iter().filter_map(draft).collect())
}

/// The words of the rules, in order.
fn meaning<'a>(passages: impl Iterator<Item = &'a Passage>) -> Vec<(bool, &'a str, Vec<[&'a str; 2]>)> {
    let of_rule = |rule: &'a Passage| {
        let entries = rule.entries.iter().map(|entry| [&*entry.key.text, &*entry.value.text]);
        (rule.inherits, &*rule.section.text, entries.collect())
    };
    passages.filter(|passage| passage.role == Role::Rule).map(of_rule).collect()
}

/// Links are followed when a tree is read, but a save never leaves it through one.
fn expect_inside(place: &Place) -> Result<()> {
    let (top, path) = (place.folder.path.canonicalize().map_err(Error::at(&place.folder.shown))?, place.path());
    let existing = path.ancestors().find(|path| path.symlink_metadata().is_ok()).unwrap_or(&path);
    if !existing.canonicalize().is_ok_and(|real| real.starts_with(top)) {
        refuse!(
            "nothing was saved, because a link leads from {place} out of the tree; load the linked folder itself, or \
             use save(to=...)"
        );
    }
    Ok(())
}
