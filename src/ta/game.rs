//! A loaded game: its files, and what has been worked out from them so far.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::Engine;
use super::balance::Model;
use super::history::History;
use super::kind::{RecordKind, Shelf};
use super::layer::Layer;
use super::menus::BuildOption;
use super::roster::Roster;
use super::shelve::Unread;
use super::slots::WeaponSlots;
use crate::diagnostic::Diagnostic;
use crate::error::Result;
use crate::files::{Encoding, Entry, Place};
use crate::table::{RecordId, Type};
use crate::tdf::{Document, NodeId, Section};

/// A mod, or a game with mods laid over it.
#[derive(Debug)]
pub struct Mod {
    pub engine: Engine,
    /// The files that could not be read as they stand, on the shelves that were read so far.
    pub problems: Vec<Diagnostic>,
    /// A copy made from a [`Snapshot`](super::Snapshot), which has no files to save to.
    pub is_read_only: bool,
    pub(super) setup: Arc<Setup>,
    /// By shelf.
    pub(super) unread: Vec<Option<Unread>>,
    /// Only ever grows, so that a [`RecordId`] keeps its meaning. A file is copied on its first edit.
    pub(super) files: Vec<Arc<ModFile>>,
    pub(super) derived: Derived,
    pub(super) history: History,
}

/// What a load settled once and for all.
#[derive(Debug)]
pub(super) struct Setup {
    pub encoding: Encoding,
    /// Bottom first.
    pub layers: Vec<Layer>,
    /// By shelf: what the mod calls the folder, and where new files go in the top layer.
    pub homes: Vec<(String, Entry)>,
    /// The `.tnt` files, by lower-case name.
    pub terrain: HashMap<String, Place>,
}

#[derive(Clone, Debug)]
pub(super) struct ModFile {
    pub shelf: Shelf,
    pub layer: usize,
    /// The lower-case path below the shelf's folder.
    pub key: String,
    pub place: Place,
    pub document: Document,
    /// False if a fault cut the document short.
    pub is_whole: bool,
    /// A lower layer has a file of this name.
    pub hides_another: bool,
    /// False for a file that an edit has taken away, or has yet to add.
    pub is_present: bool,
}

/// What follows from the files, each part worked out on first use.
#[derive(Debug, Default)]
pub(super) struct Derived {
    pub rosters: [OnceLock<Roster>; RecordKind::ALL.len()],
    pub slots: OnceLock<WeaponSlots>,
    /// The names of the units that carry each weapon.
    pub carriers: OnceLock<HashMap<RecordId, Vec<String>>>,
    pub menus: OnceLock<Vec<BuildOption>>,
    pub builders: OnceLock<HashMap<String, Vec<String>>>,
    /// Depends on nearly every key, so any edit drops it.
    pub combat: OnceLock<Arc<Model>>,
    /// For each kind, the keys that some record writes although the field table lacks them.
    pub own_keys: [OnceLock<HashMap<String, Type>>; RecordKind::ALL.len()],
}

impl ModFile {
    /// The path below the shelf's folder, as it is spelt.
    pub fn path_on_shelf(&self) -> &str {
        &self.place.entry.name[self.place.entry.name.len() - self.key.len()..]
    }
}

impl Setup {
    pub fn top(&self) -> usize {
        self.layers.len() - 1
    }
}

impl Mod {
    pub(super) fn new(engine: Engine, setup: Setup, unread: Vec<Unread>, problems: Vec<Diagnostic>) -> Self {
        let (files, derived, history) = Default::default();
        let unread = unread.into_iter().map(Some).collect();
        Self { engine, problems, is_read_only: false, setup: Arc::new(setup), unread, files, derived, history }
    }

    /// The same files, with nothing unread and no history.
    pub fn twin(&self) -> Self {
        let (problems, derived, history) = Default::default();
        let (setup, files) = (self.setup.clone(), self.files.clone());
        Self {
            problems,
            is_read_only: true,
            setup,
            unread: vec![None; Shelf::ALL.len()],
            files,
            derived,
            history,
            ..*self
        }
    }

    /// A copy in which each edited file is read afresh from its new bytes. None if no file is edited.
    pub(super) fn flattened(&self) -> Result<Option<Self>> {
        if !self.files.iter().any(|file| file.document.is_edited()) {
            return Ok(None);
        }
        let mut flat = self.twin();
        for file in flat.files.iter_mut().filter(|file| file.document.is_edited()) {
            let bytes = file.document.to_bytes()?.into_owned();
            Arc::make_mut(file).document =
                Document::salvage(bytes, file.document.dialect(), file.document.encoding()).0;
        }
        // An edited file of a lower layer will be saved in the top one, so findings in it count.
        let saved = self.history.saved.iter().flat_map(|saved| &saved.files);
        let edited = self.files.iter().zip(saved).map(|(ours, theirs)| !Arc::ptr_eq(ours, theirs));
        for (file, _) in flat.files.iter_mut().zip(edited).filter(|&(_, is_edited)| is_edited) {
            Arc::make_mut(file).layer = self.setup.top();
        }
        Ok(Some(flat))
    }

    /// The paths that it was loaded from, bottom first.
    pub fn layers(&self) -> Vec<PathBuf> {
        self.setup.layers.iter().filter(|layer| layer.rank() == 0).map(Layer::shown).collect()
    }

    /// The files of one shelf, each with its number.
    pub(super) fn files_on(&self, shelf: Shelf) -> impl Iterator<Item = (u32, &ModFile)> {
        (0..)
            .zip(&self.files)
            .filter(move |(_, file)| file.shelf == shelf && file.is_present)
            .map(|(number, file)| (number, &**file))
    }

    pub(super) fn file_called(&self, shelf: Shelf, key: &str) -> Option<(u32, &ModFile)> {
        self.files_on(shelf).find(|(_, file)| file.key == key)
    }

    /// The files of one shelf in the order in which the game reads them.
    pub(super) fn files_as_read(&self, shelf: Shelf) -> Vec<(u32, &ModFile)> {
        let mut files: Vec<_> = self.files_on(shelf).collect();
        let is_only_source = files.iter().all(|(_, file)| file.layer == files[0].1.layer);
        files.sort_by_cached_key(|(_, file)| self.reading_order(file, is_only_source));
        files
    }

    /// TA lists loose files first and then archive by archive, each in its stored order; on disk the order is that
    /// of NTFS, which compares names in upper case. Spring compares them in lower case whatever their source, and
    /// takes a folder's files before its subfolders.
    pub(super) fn reading_order(&self, file: &ModFile, is_only_source: bool) -> (usize, usize, String, String) {
        if self.engine == Engine::Spring {
            let (folder, name) = file.key.split_at(file.key.rfind('/').map_or(0, |slash| slash + 1));
            return (0, 0, folder.to_owned(), name.to_owned());
        }
        let rank = self.setup.layers[file.layer].rank();
        let stored = if rank > 0 || is_only_source { file.place.entry.member } else { 0 };
        (rank, stored, String::new(), file.key.to_ascii_uppercase())
    }

    pub fn document(&self, file: u32) -> &Document {
        &self.files[file as usize].document
    }

    pub fn place(&self, file: u32) -> &Place {
        &self.files[file as usize].place
    }

    /// A section of one of its files, unless an edit has taken either away.
    pub fn section(&self, file: u32, id: NodeId) -> Result<Section<'_>> {
        self.document(file).existing(if self.files[file as usize].is_present { id } else { NodeId::MAX })
    }
}
