//! A load as plain data, which needs no disk to come back.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::form::Form;
use super::form_file::FormFile;
use super::library::{FileId, Library, Role};
use super::sheets::Sheets;
use super::source::Source;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result};
use crate::files::{Entry, Folder, Place};

#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    /// Each as it is shown, and its absolute path.
    folders: Vec<(PathBuf, PathBuf)>,
    files: Vec<StoredFile>,
    problems: Vec<Diagnostic>,
    is_excerpt: bool,
    is_partial: bool,
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredFile {
    folder: usize,
    entry: Entry,
    is_focus: bool,
    saved: Option<ByteBuf>,
    /// Why the saved bytes cannot be had. Without either, the file is new.
    obstacle: Option<String>,
    pending: Option<ByteBuf>,
}

impl Sheets {
    /// With a form, only what that needs.
    pub fn snapshot(&self, only: Option<&Form>) -> Result<Snapshot> {
        let (state, library) = (&self.current, &self.current.library);
        let mut ids: Vec<FileId> = library.with_role(Role::Definition).chain(library.with_role(Role::Type)).collect();
        match only {
            Some(form) => {
                ids.retain(|&id| library.is_read(id));
                ids.extend(state.ancestors(form).iter().map(|ancestor| ancestor.id).chain([form.id]));
            }
            None => ids.extend(state.candidates().filter(|&id| state.is_form(id))),
        }
        library.read(ids.iter().copied(), |_| {});
        let touched = self.touched();
        let store = |id: FileId| {
            let (Place { folder, entry }, fault) = (state.place(id), state.source(id).err());
            fault.iter().find(|fault| fault.is_stale()).map_or(Ok(()), |fault| Err(state.error(fault)))?;
            let bytes = |source: &Arc<Source>| ByteBuf::from(source.bytes());
            Ok(StoredFile {
                folder: library.folders.iter().position(|known| Arc::ptr_eq(known, folder)).unwrap_or(0),
                entry: entry.clone(),
                is_focus: library.focus.contains(&id),
                saved: self.saved.source_if_any(id).map(bytes),
                obstacle: fault.map(|fault| fault.flaw.message.clone()),
                pending: touched.binary_search(&id).ok().and_then(|_| state.source_if_any(id)).map(bytes),
            })
        };
        Ok(Snapshot {
            folders: library.folders.iter().map(|folder| (folder.shown.clone(), folder.path.clone())).collect(),
            files: ids.into_iter().map(store).collect::<Result<_>>()?,
            problems: state.folder_problems(),
            is_excerpt: only.is_some() || self.is_excerpt,
            is_partial: library.is_partial,
        })
    }

    /// A read-only copy, in which the edits are still pending.
    pub fn restore(Snapshot { folders, files, problems, is_excerpt, is_partial }: Snapshot) -> Result<Self> {
        let damaged = || Error::Refused("this copy of some sheets is damaged".to_owned());
        let folder = |(shown, path): (PathBuf, PathBuf)| {
            let mut folder = Folder::new(&path)?;
            folder.shown = shown;
            Ok(Arc::new(folder))
        };
        let mut library = Library::new(folders.into_iter().map(folder).collect::<Result<_>>()?, SystemTime::now());
        (library.problems, library.is_partial) = (problems, is_partial);
        let mut edits = Vec::new();
        for StoredFile { folder, entry, is_focus, saved, obstacle, pending } in files {
            let place = Place { folder: library.folders.get(folder).ok_or_else(damaged)?.clone(), entry };
            edits.extend(pending.map(|bytes| (place.clone(), bytes.into_vec())));
            if let Some(content) = saved.map(|bytes| Ok(bytes.into_vec())).or(obstacle.map(Err)) {
                let id = library.add(place);
                library.provide(id, content);
                library.focus.extend(is_focus.then_some(id));
            }
        }
        let mut sheets = Self::new(library);
        sheets.step(|sheets| {
            edits.into_iter().try_for_each(|(place, bytes)| {
                let id = sheets.current.find(place.entry.file_name()).unwrap_or_else(|| sheets.new_id());
                let file = FormFile::read(&sheets.current.library, id, place, Arc::new(Source::decode(bytes)));
                file.map(|file| sheets.put(id, Arc::new(file))).map_err(|_| damaged())
            })
        })?;
        (sheets.is_excerpt, sheets.is_read_only) = (is_excerpt, true);
        Ok(sheets)
    }

    /// Sheets that exist only in memory, from the names and bytes of their files.
    pub fn of_files(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Result<Self> {
        let folder = Arc::new(Folder::new("".as_ref())?);
        let mut library = Library::new(vec![folder.clone()], SystemTime::now());
        for (name, bytes) in files {
            let id = library.add(Place { folder: folder.clone(), entry: Entry::new(name) });
            library.provide(id, Ok(bytes));
        }
        Ok(Self::new(library))
    }
}
