//! A loaded game: its files, and what has been worked out from them so far.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::Engine;
use super::discover::Shelf;
use super::fields::Schema;
use super::roster::{Roster, WeaponTable};
use crate::diagnostic::Diagnostic;
use crate::error::{Result, refuse};
use crate::files::{Folder, Place};
use crate::table::Type;
use crate::tdf::Document;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum RecordKind {
    Unit,
    Weapon,
}

impl RecordKind {
    pub const ALL: [Self; 2] = [Self::Unit, Self::Weapon];

    /// Also the name of its table's index.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Unit => "unit",
            Self::Weapon => "weapon",
        }
    }

    pub fn schema(self, engine: Engine) -> &'static Schema {
        match (engine, self) {
            (Engine::Ta, Self::Unit) => Schema::ta_unit(),
            (Engine::Ta, Self::Weapon) => Schema::ta_weapon(),
            (Engine::Spring, Self::Unit) => Schema::spring_unit(),
            (Engine::Spring, Self::Weapon) => Schema::spring_weapon(),
            (Engine::Kingdoms, Self::Unit) => Schema::kingdoms_unit(),
            (Engine::Kingdoms, Self::Weapon) => Schema::kingdoms_weapon(),
        }
    }
}

/// A mod, or a game with mods laid over it.
#[derive(Debug)]
pub struct Mod {
    pub engine: Engine,
    /// Bottom first.
    pub layers: Vec<Arc<Folder>>,
    /// The files that could not be read as they stand.
    pub problems: Vec<Diagnostic>,
    /// A copy made from a [`Snapshot`](super::Snapshot), which has no files to save to.
    pub is_read_only: bool,
    pub(super) files: Vec<ModFile>,
    pub(super) derived: Derived,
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
}

/// What follows from the files, each part worked out on first use.
#[derive(Debug, Default)]
pub(super) struct Derived {
    pub units: OnceLock<Roster>,
    pub weapons: OnceLock<WeaponTable>,
    /// The names of the units that carry each weapon.
    pub carriers: OnceLock<HashMap<crate::table::RecordId, Vec<String>>>,
    /// For each kind of record, the keys that some record writes although the engine does not know them.
    pub own_keys: [OnceLock<HashMap<String, Type>>; RecordKind::ALL.len()],
}

impl Mod {
    pub(super) fn new(engine: Engine, layers: Vec<Arc<Folder>>, files: Vec<ModFile>) -> Self {
        Self { engine, layers, problems: Vec::new(), is_read_only: false, files, derived: Derived::default() }
    }

    /// The files of one shelf, each with its number.
    pub(super) fn files_on(&self, shelf: Shelf) -> impl Iterator<Item = (u32, &ModFile)> {
        (0..).zip(&self.files).filter(move |(_, file)| file.shelf == shelf)
    }

    pub fn document(&self, file: u32) -> &Document {
        &self.files[file as usize].document
    }

    /// Lets `edit` do anything to one document. If it fails, nothing is changed.
    pub fn edit_document<T>(&mut self, file: u32, edit: impl FnOnce(&mut Document) -> Result<T>) -> Result<T> {
        if self.is_read_only {
            refuse!("this is a read-only copy; edit the mod that it was made from");
        }
        self.derived = Derived::default();
        self.files[file as usize].document.atomically(edit)
    }

    pub fn place(&self, file: u32) -> &Place {
        &self.files[file as usize].place
    }
}
