//! A mod as plain data, so that it can cross to another process.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Mod;
use super::discover::Shelf;
use super::game::ModFile;
use crate::diagnostic::Diagnostic;
use crate::error::{Result, refuse};
use crate::files::{Encoding, Entry, Folder, Place};
use crate::tdf::Document;

#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    engine: String,
    layers: Vec<String>,
    problems: Vec<Diagnostic>,
    files: Vec<SnapshotFile>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SnapshotFile {
    shelf: Shelf,
    layer: usize,
    key: String,
    name: String,
    encoding: String,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

impl Mod {
    /// Includes pending edits.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let copy = |file: &ModFile| {
            Ok(SnapshotFile {
                shelf: file.shelf,
                layer: file.layer,
                key: file.key.clone(),
                name: file.place.entry.name.clone(),
                encoding: file.document.encoding().name().to_owned(),
                bytes: file.document.to_bytes()?.into_owned(),
            })
        };
        Ok(Snapshot {
            engine: self.engine.name().to_owned(),
            layers: self.layers.iter().map(|layer| layer.shown.display().to_string()).collect(),
            problems: self.problems.clone(),
            files: self.files.iter().map(copy).collect::<Result<_>>()?,
        })
    }

    /// A read-only copy.
    pub fn restore(snapshot: Snapshot) -> Result<Self> {
        let engine: super::Engine = snapshot.engine.parse()?;
        let layers = snapshot.layers.iter().map(|path| Folder::new(&PathBuf::from(path)).map(Arc::new));
        let layers = layers.collect::<Result<Vec<_>>>()?;
        let parse = |SnapshotFile { shelf, layer, key, name, encoding, bytes }| {
            let Some(folder) = layers.get(layer).cloned() else { refuse!("{name} belongs to no layer") };
            let (document, fault) = Document::salvage(bytes, engine.dialect(), Encoding::named(Some(&encoding))?);
            Ok(ModFile {
                shelf,
                layer,
                key,
                place: Place { folder, entry: Entry::new(name) },
                document,
                is_whole: fault.is_none(),
            })
        };
        let files = snapshot.files.into_iter().map(parse).collect::<Result<_>>()?;
        Ok(Self { problems: snapshot.problems, is_read_only: true, ..Self::new(engine, layers, files) })
    }
}
