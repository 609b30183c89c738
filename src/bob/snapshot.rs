//! A tree as plain data, for pickling. It comes back as a read-only copy with the pending edits.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::book::{Book, Part, RulesFile};
use super::inventory::Inventory;
use super::rule::{Home, RuleId};
use super::syntax::{Role, parse};
use super::tree::{Setup, Tree};
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::files::Folder;

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    path: OsString,
    shown: OsString,
    way: Vec<String>,
    base: String,
    is_kit: bool,
    is_revision: bool,
    is_lone_file: bool,
    problems: Vec<Diagnostic>,
    /// Folders and data files, with a NUL between them.
    paths: String,
    saved: Vec<StoredFile>,
    edited: Vec<StoredFile>,
    next_id: usize,
}

#[derive(Serialize, Deserialize)]
struct StoredFile {
    home: Home,
    obstacle: Option<String>,
    bytes: ByteBuf,
    ids: Vec<RuleId>,
}

impl Tree {
    pub fn snapshot(&self) -> Snapshot {
        let Setup { folder, way, inventory, is_revision, is_lone_file, problems, .. } = &*self.setup;
        let mut paths = inventory.prefixes().collect::<Vec<_>>().join("\0");
        inventory.each_path(|_| true, |_, path| paths.extend(["\0", path]));
        let store = |file: &Arc<RulesFile>| StoredFile {
            home: Home::clone(&file.home),
            obstacle: file.obstacle.clone(),
            bytes: file.bytes().into(),
            ids: file.rules().map(|rule| rule.id).collect(),
        };
        let is_saved = |file: &Arc<_>, key| self.saved.files.get(key).is_some_and(|saved| Arc::ptr_eq(saved, file));
        Snapshot {
            path: folder.path.clone().into(),
            shown: folder.shown.clone().into(),
            way: way.clone(),
            base: self.book.base.clone(),
            is_kit: self.book.is_kit,
            is_revision: *is_revision,
            is_lone_file: *is_lone_file,
            problems: problems.clone(),
            paths,
            saved: self.saved.files.values().map(store).collect(),
            edited: self.book.files.values().filter(|file| !is_saved(file, &file.home.key)).map(store).collect(),
            next_id: self.next_id,
        }
    }

    pub fn restore(snapshot: Snapshot) -> Result<Self> {
        let Snapshot { path, shown, way, base, is_kit, is_revision, is_lone_file, problems, mut next_id, .. } =
            snapshot;
        let mut restore = |StoredFile { home, obstacle, bytes, ids }| {
            let key = home.key.clone();
            let mut file = RulesFile::of(home, obstacle.map_or_else(|| parse(&bytes), Err), &mut next_id);
            let rules = file.parts_mut().iter_mut().filter(|part| part.text.role == Role::Rule);
            rules.zip(ids).for_each(|(Part { id, .. }, stored)| *id = stored);
            (key, Arc::new(file))
        };
        let saved = Book { base, is_kit, files: snapshot.saved.into_iter().map(&mut restore).collect() };
        let mut book = saved.clone();
        book.files.extend(snapshot.edited.into_iter().map(restore));
        let mut folder = Folder::new(Path::new(&path))?;
        folder.shown = shown.into();
        let inventory = Inventory::of_paths(snapshot.paths.split('\0'));
        let setup =
            Setup { folder: Arc::new(folder), way, inventory, is_copy: true, is_revision, is_lone_file, problems };
        Ok(Self::new(Arc::new(setup), saved, book, next_id))
    }
}
