//! Documents that stand alone, each tied to the file that it came from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Dialect, Document};
use crate::error::{Error, ParseError, Result, refuse};
use crate::files::{self, Encoding, Entry, Folder, Place, Replacement};

const EXTENSIONS: [&str; 3] = ["tdf", "fbi", "ota"];

/// A document and, unless it was made in memory, its file.
#[derive(Clone, Debug)]
pub struct DocumentFile {
    pub document: Document,
    pub place: Option<Place>,
    /// What the file holds, if that is no longer what was read.
    saved: Option<Vec<u8>>,
}

impl From<Document> for DocumentFile {
    fn from(document: Document) -> Self {
        Self { document, place: None, saved: None }
    }
}

impl DocumentFile {
    pub fn load(path: &Path, dialect: Dialect, encoding: Encoding) -> Result<Self> {
        Self::parse(files::read(path)?, Place::of_file(path)?, dialect, encoding)
    }

    /// The path as the user would write it.
    pub fn shown(&self) -> Option<PathBuf> {
        self.place.as_ref().map(Place::shown)
    }

    /// Writes the document to `path`, or else over its own file. That is refused if someone else changed it.
    pub fn save(&mut self, path: Option<&Path>) -> Result<()> {
        let target = match (path, &self.place) {
            (Some(path), _) => Place::of_file(path)?,
            (None, Some(place)) => place.clone(),
            (None, None) => refuse!("this document came from no file, so save() needs a path"),
        };
        let bytes = self.document.to_bytes()?;
        let is_own_file = self.place.as_ref().is_some_and(|place| place.is_same_file(&target));
        let on_disk = self.saved.as_deref().unwrap_or(self.document.source());
        let old = if is_own_file {
            Some(on_disk.into())
        } else {
            files::current(&target.folder, &target.entry)?.map(Into::into)
        };
        files::save(&target.folder, &[Replacement::new(target.entry.clone(), old, Some((&*bytes).into()))])?;
        if is_own_file || self.place.is_none() {
            (self.saved, self.place) = (Some(bytes.into_owned()), self.place.take().or(Some(target)));
        }
        Ok(())
    }

    fn parse(bytes: Vec<u8>, place: Place, dialect: Dialect, encoding: Encoding) -> Result<Self> {
        match Document::parse(bytes, dialect, encoding) {
            Ok(document) => Ok(Self { document, place: Some(place), saved: None }),
            Err(error) => Err(Error::Parse(vec![ParseError { path: Some(place.to_string()), ..*error }])),
        }
    }
}

/// Reads every definition file below `path`, sorted by name. The error names each one that does not parse.
pub fn load_dir(path: &Path, dialect: Dialect, encoding: Encoding) -> Result<Vec<DocumentFile>> {
    let folder = Arc::new(Folder::new(path)?);
    let mut listing = folder.walk(&Entry::default())?;
    if let Some(failure) = listing.failures.pop() {
        return Err(failure);
    }
    listing.files.retain(|entry| EXTENSIONS.iter().any(|extension| entry.has_extension(extension)));
    listing.files.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    if listing.files.is_empty() {
        refuse!("there is no .tdf, .fbi or .ota file in or below {}", path.display());
    }
    let places = listing.files.into_iter().map(|entry| Place { folder: folder.clone(), entry }).collect();
    let results =
        files::read_each(places, |place| place, |place, bytes| DocumentFile::parse(bytes?, place, dialect, encoding));

    let (mut documents, mut errors) = (Vec::with_capacity(results.len()), Vec::new());
    for result in results {
        match result {
            Ok(document) => documents.push(document),
            Err(Error::Parse(error)) => errors.extend(error),
            Err(other) => return Err(other),
        }
    }
    if errors.is_empty() { Ok(documents) } else { Err(Error::Parse(errors)) }
}
