//! A mod as plain data, so that it can cross to another process.

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Mod;
use super::game::{ModFile, Setup};
use super::kind::Shelf;
use super::layer::{Layer, Role};
use super::shelve::Unread;
use crate::diagnostic::Diagnostic;
use crate::error::{Result, refuse};
use crate::files::{Encoding, Entry, Folder};
use crate::tdf::Document;

#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    engine: String,
    /// The path and the rank of each.
    layers: Vec<(String, usize)>,
    shelves: Vec<Shelf>,
    problems: Vec<Diagnostic>,
    files: Vec<SnapshotFile>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SnapshotFile {
    shelf: Shelf,
    layer: usize,
    member: usize,
    key: String,
    name: String,
    encoding: String,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

impl Mod {
    /// Holds the shelves that were read so far, with their pending edits.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let copy = |file: &Arc<ModFile>| {
            Ok(SnapshotFile {
                shelf: file.shelf,
                layer: file.layer,
                member: file.place.entry.member,
                key: file.key.clone(),
                name: file.place.entry.name.clone(),
                encoding: file.document.encoding().name().to_owned(),
                bytes: file.document.to_bytes()?.into_owned(),
            })
        };
        Ok(Snapshot {
            engine: self.engine.name().to_owned(),
            layers: self
                .setup
                .layers
                .iter()
                .map(|layer| (layer.folder.shown.display().to_string(), layer.rank()))
                .collect(),
            shelves: Shelf::ALL.into_iter().filter(|&shelf| self.has_read(&[shelf])).collect(),
            problems: self.problems.clone(),
            files: self.files.iter().filter(|file| file.is_present).map(copy).collect::<Result<_>>()?,
        })
    }

    /// A read-only copy, without the maps' terrain.
    pub fn restore(snapshot: Snapshot) -> Result<Self> {
        let layer = |(given, (path, rank)): (usize, &(String, usize))| {
            let role = if *rank == 0 { Role::Mod } else { Role::Mounted { rank: *rank } };
            Ok(Layer {
                folder: Arc::new(Folder::new(Path::new(path))?),
                files: Vec::new(),
                folders: Vec::new(),
                given,
                role,
            })
        };
        let layers = snapshot.layers.iter().enumerate().map(layer).collect::<Result<Vec<_>>>()?;
        let setup = Setup {
            encoding: Encoding::WINDOWS_1252,
            layers,
            homes: vec![Default::default(); Shelf::ALL.len()],
            terrain: Default::default(),
        };
        let left_out =
            Unread::refusing("this copy lacks that kind of record; pickle the whole mod to have all kinds".to_owned());
        let mut game = Self::new(snapshot.engine.parse()?, setup, vec![left_out; Shelf::ALL.len()], snapshot.problems);
        game.is_read_only = true;
        snapshot.shelves.iter().for_each(|&shelf| game.unread[shelf as usize] = None);
        for SnapshotFile { shelf, layer, member, key, name, encoding, bytes } in snapshot.files {
            let Some(home) = game.setup.layers.get(layer) else { refuse!("{name} belongs to no layer") };
            let (document, fault) = Document::salvage(bytes, game.engine.dialect(), Encoding::named(Some(&encoding))?);
            let (place, is_whole) = (home.place(Entry::member(name, member, 0)), fault.is_none());
            game.add_file(Arc::new(ModFile {
                shelf,
                layer,
                key,
                place,
                document,
                is_whole,
                hides_another: false,
                is_present: true,
            }));
        }
        Ok(game)
    }
}
