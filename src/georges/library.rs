//! The files of one load, found by their bare names. Each is read and parsed once, on first use.

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use foldhash::HashMap;

use super::definition::{Definition, DefinitionFile, Element};
use super::fault::{CHANGED_FILE, Fault, Loaded, UNREADABLE_FILE};
use super::form_file::FormFile;
use super::source::Source;
use super::types::Type;
use crate::diagnostic::{Diagnostic, Flaw};
use crate::error::Result;
use crate::files::{self, Folder, Place};

/// A position among the files of a library. Forms that were created since have higher ones.
pub type FileId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Definition,
    Type,
    /// Any other file. It is a form if its extension has a definition, or if it looks like one.
    Other,
}

#[derive(Debug)]
pub struct Library {
    pub folders: Vec<Arc<Folder>>,
    /// The files that were asked for, if the rest is only the tree around them.
    pub focus: BTreeSet<FileId>,
    /// The focus is a folder, so no other form is listed.
    pub is_partial: bool,
    /// Files that lose to another of their name.
    pub shadowed: Vec<Place>,
    /// Faults of the folders.
    pub problems: Vec<Diagnostic>,
    files: Vec<File>,
    by_name: HashMap<Box<str>, FileId>,
    /// Before the folders were listed.
    loaded_at: SystemTime,
}

#[derive(Debug)]
struct File {
    place: Place,
    source: OnceLock<Loaded<Arc<Source>>>,
    form: OnceLock<Loaded<Arc<FormFile>>>,
    schema: OnceLock<Box<Schema>>,
}

/// What is made of a definition or a type.
#[derive(Debug, Default)]
struct Schema {
    type_of: OnceLock<Loaded<Arc<Type>>>,
    file: OnceLock<Loaded<DefinitionFile>>,
    gathered: OnceLock<Loaded<Definition>>,
    needed: OnceLock<Loaded<Vec<FileId>>>,
    defaults: OnceLock<Vec<Arc<Element>>>,
}

impl Role {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Definition => "definition",
            Self::Type => "type",
            Self::Other => super::NOUN,
        }
    }
}

/// What a reference is looked up by: no folders, no letter case.
pub fn key_of(reference: &str) -> String {
    reference.rsplit(['/', '\\']).next().unwrap_or_default().to_ascii_lowercase()
}

pub fn extension_of(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

/// Whether a file that begins with these bytes is meant as a form.
fn begins_like_a_form(bytes: &[u8]) -> bool {
    let letters: Vec<u8> = bytes.iter().take(SNIFFED_BYTES).copied().filter(|byte| (1..128).contains(byte)).collect();
    letters.trim_ascii_start().starts_with(b"<") && memchr::memmem::find(&letters, b"<FORM").is_some()
}

const SNIFFED_BYTES: usize = 1024;

fn borrowed<T>(loaded: &Loaded<T>) -> Loaded<&T> {
    loaded.as_ref().map_err(Arc::clone)
}

impl Library {
    pub fn new(folders: Vec<Arc<Folder>>, loaded_at: SystemTime) -> Self {
        let (focus, is_partial, shadowed, problems) = Default::default();
        Self {
            folders,
            focus,
            is_partial,
            shadowed,
            problems,
            files: Vec::new(),
            by_name: HashMap::default(),
            loaded_at,
        }
    }

    pub fn reserve(&mut self, count: usize) {
        self.files.reserve(count);
        self.by_name.reserve(count);
    }

    /// Of two files with one name the earlier wins; within one folder, the first by its path.
    pub fn add(&mut self, mut place: Place) -> FileId {
        let next = self.len();
        let id = *self.by_name.entry(place.entry.file_name().to_ascii_lowercase().into()).or_insert(next);
        match self.files.get_mut(id as usize) {
            None => {
                self.files.push(File { place, source: OnceLock::new(), form: OnceLock::new(), schema: OnceLock::new() })
            }
            Some(known) if known.place.is_same_file(&place) => {}
            Some(File { place: known, .. }) => {
                let is_first = Arc::ptr_eq(&known.folder, &place.folder) && place.entry.name < known.entry.name;
                if is_first && !self.focus.contains(&id) {
                    std::mem::swap(known, &mut place);
                }
                self.shadowed.push(place);
            }
        }
        id
    }

    pub fn len(&self) -> FileId {
        self.files.len() as FileId
    }

    pub fn find(&self, reference: &str) -> Option<FileId> {
        self.by_name.get(&*key_of(reference)).copied()
    }

    pub fn place(&self, id: FileId) -> &Place {
        &self.files[id as usize].place
    }

    pub fn name(&self, id: FileId) -> &str {
        self.place(id).entry.file_name()
    }

    pub fn role(&self, id: FileId) -> Role {
        match &self.place(id).entry {
            entry if entry.has_extension("dfn") => Role::Definition,
            entry if entry.has_extension("typ") => Role::Type,
            _ => Role::Other,
        }
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = FileId> {
        (0..self.len()).filter(move |&id| self.role(id) == role)
    }

    /// The definition of the forms with this extension.
    pub fn definition_for(&self, extension: &str) -> Option<FileId> {
        self.find(&format!("{extension}.dfn"))
    }

    /// Whether its name alone says that it is needed.
    pub fn is_known(&self, id: FileId) -> bool {
        self.role(id) != Role::Other || self.definition_for(extension_of(self.name(id))).is_some()
    }

    pub fn is_form(&self, id: FileId) -> bool {
        self.role(id) == Role::Other && (self.is_known(id) || self.looks_like_a_form(id))
    }

    /// A game's folders also hold large files of other kinds, so only the start is read.
    fn looks_like_a_form(&self, id: FileId) -> bool {
        let file = &self.files[id as usize];
        if file.source.get().is_some() || !file.place.folder.is_on_disk() {
            return self.source(id).is_ok_and(|source| begins_like_a_form(source.text.as_bytes()));
        }
        let (path, mut start) = (file.place.path(), Vec::new());
        let read = |file: std::fs::File| file.take(SNIFFED_BYTES as u64).read_to_end(&mut start);
        path.is_file() && std::fs::File::open(&path).and_then(read).is_ok() && begins_like_a_form(&start)
    }

    /// Reads those of the files that are unread, in parallel, and calls `then` with each.
    pub fn read(&self, ids: impl IntoIterator<Item = FileId>, then: impl Fn(FileId) + Sync) {
        let is_unread = |&id: &FileId| self.files.get(id as usize).is_some_and(|file| file.source.get().is_none());
        let unread = ids.into_iter().filter(is_unread).map(|id| (id, self.place(id))).collect();
        files::read_each(
            unread,
            |(_, place)| place,
            |(id, _), bytes| {
                _ = self.files[id as usize].source.set(self.accept(id, bytes));
                then(id);
            },
        );
    }

    fn accept(&self, id: FileId, bytes: Result<Vec<u8>>) -> Loaded<Arc<Source>> {
        let Place { folder, entry } = self.place(id);
        let fault = |rule, message: String| Fault::new(id, Flaw::new(rule, 0..0, message));
        let bytes = bytes.map_err(|error| fault(&UNREADABLE_FILE, Diagnostic::unreadable(&error).message))?;
        // Asking for every file's time at the load would cost several times the listing. A time in the future comes
        // from a wrong clock.
        let changed = folder.stamp(entry).and_then(|(_, changed)| changed);
        if changed.is_some_and(|changed| changed > self.loaded_at && changed <= SystemTime::now()) {
            return Err(fault(&CHANGED_FILE, "the file has changed since the sheets were loaded; load again".into()));
        }
        Ok(Arc::new(Source::decode(bytes)))
    }

    /// Gives a file its content, so that the disk is never asked for it.
    pub fn provide(&self, id: FileId, content: Result<Vec<u8>, String>) {
        let source = content.map(|bytes| Arc::new(Source::decode(bytes)));
        let fault = |message| Fault::new(id, Flaw::new(&UNREADABLE_FILE, 0..0, message));
        _ = self.files[id as usize].source.set(source.map_err(fault));
    }

    pub fn is_read(&self, id: FileId) -> bool {
        self.files[id as usize].source.get().is_some()
    }

    pub fn source(&self, id: FileId) -> Loaded<&Arc<Source>> {
        if !self.is_read(id) {
            self.read([id], |_| {});
        }
        borrowed(self.files[id as usize].source.wait())
    }

    pub fn form(&self, id: FileId) -> Loaded<&Arc<FormFile>> {
        let read = || FormFile::read(self, id, self.place(id).clone(), self.source(id)?.clone()).map(Arc::new);
        borrowed(self.files[id as usize].form.get_or_init(read))
    }

    #[inline]
    fn schema(&self, id: FileId) -> &Schema {
        self.files[id as usize].schema.get_or_init(Box::default)
    }

    pub fn type_of(&self, id: FileId) -> Loaded<&Arc<Type>> {
        let read = || Type::read(self.source(id)?, id, self.name(id)).map_err(|flaw| Fault::new(id, *flaw));
        borrowed(self.schema(id).type_of.get_or_init(|| read().map(Arc::new)))
    }

    pub fn definition_file(&self, id: FileId) -> Loaded<&DefinitionFile> {
        borrowed(self.schema(id).file.get_or_init(|| DefinitionFile::read(self, id, self.source(id)?)))
    }

    /// The definitions of its structs may still be broken.
    #[inline]
    pub fn gathered(&self, id: FileId) -> Loaded<&Definition> {
        borrowed(self.schema(id).gathered.get_or_init(|| Definition::gather(self, id)))
    }

    pub fn needed(&self, id: FileId) -> Loaded<&Vec<FileId>> {
        borrowed(self.schema(id).needed.get_or_init(|| self.needed_by(id)))
    }

    /// For each distinct default of a struct that no form writes, at any depth, one element that has it.
    pub fn defaults(&self, id: FileId) -> &[Arc<Element>] {
        self.schema(id).defaults.get_or_init(|| self.distinct_defaults(id))
    }

    /// A definition that is sound at every depth.
    pub fn definition(&self, id: FileId) -> Loaded<&Definition> {
        self.needed(id).and_then(|_| self.gathered(id))
    }

    /// Why a definition or a type cannot be loaded, if it cannot.
    pub fn schema_fault(&self, id: FileId) -> Option<Arc<Fault>> {
        if self.role(id) == Role::Type { self.type_of(id).err() } else { self.needed(id).err() }
    }

    /// A definition that a sound one refers to.
    #[inline]
    pub fn inner(&self, id: FileId) -> &Definition {
        self.gathered(id).expect("it was gathered when the definition that needs it was verified")
    }
}
