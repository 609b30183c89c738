//! One load: its saved and current state, the steps between them, and saving.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::form::Form;
use super::form_file::FormFile;
use super::library::{FileId, Library};
use super::moves::Move;
use super::rewording::value_at;
use super::state::State;
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result, refuse};
use crate::files::{Copies, Draft, Drafts, Place};
use crate::table::Value;
use crate::wording::{quote, suggest_or_list};

#[derive(Debug)]
pub struct Sheets {
    pub(super) saved: State,
    pub(super) current: State,
    /// For each edit, the forms that it replaced and what they were before.
    steps: Vec<Vec<(FileId, Option<Arc<FormFile>>)>>,
    /// By form and path: the values that edits have replaced, oldest first.
    replaced: HashMap<(FileId, String), Vec<Value<'static>>>,
    /// For each of those values in turn, the number of its step and where it is kept.
    noted: Vec<(usize, (FileId, String))>,
    next_id: FileId,
    copies: Copies,
    /// The extensions whose problems the user has heard of.
    announced: HashSet<String>,
    /// It holds only what one form needs.
    pub(super) is_excerpt: bool,
    /// It was restored from a snapshot.
    pub(super) is_read_only: bool,
    /// Never shortened, since each view remembers how many it has seen.
    pub(super) moves: Vec<Move>,
    /// The number of a step, and the position of a move that it made.
    pub(super) undoable_moves: Vec<(usize, usize)>,
    /// The earlier files of each form, each with the number of moves when it was replaced.
    pub(super) former_files: HashMap<FileId, Vec<(usize, Arc<FormFile>)>>,
}

impl Sheets {
    /// Lists the folders. Files are read as they are needed.
    pub fn load(paths: &[PathBuf], revision: Option<&str>) -> Result<Self> {
        Library::load(paths, revision).map(Self::new)
    }

    pub(super) fn new(library: Library) -> Self {
        let (next_id, state) = (library.len(), State::new(Arc::new(library)));
        let (steps, replaced, noted, copies, announced, moves, undoable_moves, former_files) = Default::default();
        Self {
            saved: state.clone(),
            current: state,
            steps,
            replaced,
            noted,
            next_id,
            copies,
            announced,
            is_excerpt: false,
            is_read_only: false,
            moves,
            undoable_moves,
            former_files,
        }
    }

    pub fn state(&self) -> &State {
        &self.current
    }

    pub fn folders(&self) -> Vec<PathBuf> {
        self.current.library.folders.iter().map(|folder| folder.shown.clone()).collect()
    }

    /// The names of the files that were given to the load one by one.
    pub fn focus(&self) -> Vec<&str> {
        let library = &self.current.library;
        library.focus.iter().filter(|_| !library.is_partial).map(|&id| self.current.name(id)).collect()
    }

    /// How many files have an extension with a definition.
    pub fn count(&self) -> usize {
        let library = &self.current.library;
        self.current
            .candidates()
            .filter(|&id| self.current.is_listed(id) && (id >= library.len() || library.is_known(id)))
            .count()
    }

    /// Reads the forms of an extension. Returns it as the other methods take it, and its problems the first time.
    pub fn open(&mut self, extension: &str) -> Result<(String, Vec<Diagnostic>)> {
        self.refuse_if_excerpt()?;
        let (state, extension) = (&self.current, extension.trim_start_matches(['*', '.']).to_ascii_lowercase());
        let Some(definition) = state.library.definition_for(&extension) else {
            let hint =
                suggest_or_list(&extension, &state.extensions(), |all| format!(". The extensions here are: {all}"));
            return Err(Error::Missing(format!(
                "there is no definition for the extension {}{hint}",
                quote(&extension)
            )));
        };
        state.library.definition(definition).map_err(|fault| state.error(&fault))?;
        let roster = state.fresh_roster(&extension)?;
        let faults = if self.announced.insert(extension.clone()) { roster.faults.clone() } else { Vec::new() };
        Ok((extension, state.diagnostics(faults)))
    }

    pub fn refuse_if_excerpt(&self) -> Result<()> {
        if self.is_excerpt {
            refuse!("this is a read-only copy of one sheet; use the sheets that it was made from");
        }
        Ok(())
    }

    fn refuse_if_read_only(&self) -> Result<()> {
        self.refuse_if_excerpt()?;
        if self.is_read_only {
            refuse!("this is a read-only copy; edit and save the sheets that it was made from");
        }
        Ok(())
    }

    pub(super) fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// Runs an edit as one step for [`undo`](Self::undo). If it fails, nothing has changed.
    pub(super) fn step<T>(&mut self, edit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.refuse_if_read_only()?;
        self.steps.push(Vec::new());
        let outcome = edit(self);
        if outcome.is_err() || self.steps.last().is_some_and(Vec::is_empty) {
            self.undo()?;
        }
        outcome
    }

    /// Only within a [`step`](Self::step).
    pub(super) fn put(&mut self, id: FileId, file: Arc<FormFile>) {
        if self.current.source_if_any(id).is_some_and(|old| old.text == file.source.text) {
            return;
        }
        self.note_former_file(id);
        let former = self.current.replace(id, Some(file));
        self.steps.last_mut().into_iter().for_each(|step| step.push((id, former.clone())));
    }

    /// Ids are never used twice, so that a form that was taken back stays gone.
    pub(super) fn new_id(&mut self) -> FileId {
        self.next_id += 1;
        self.next_id - 1
    }

    /// Only within a [`step`](Self::step).
    pub(super) fn note_former_value(&mut self, id: FileId, path: String, value: Value<'static>) {
        self.noted.push((self.steps.len(), (id, path.clone())));
        self.replaced.entry((id, path)).or_default().push(value);
    }

    /// What a table may still hold that was taken before a pending edit.
    pub(super) fn former_values(&self, id: FileId, path: &str) -> Vec<Value<'static>> {
        let Some(form) = self.current.form_at(id).ok().filter(|_| !self.steps.is_empty()) else { return Vec::new() };
        let writer = form.at(path).and_then(|cursor| cursor.node).map_or(id, |node| node.file);
        let noted = [id, writer].into_iter().filter_map(|id| self.replaced.get(&(id, path.to_owned()))).flatten();
        let at_save = self.saved.form_at(id).map(|form| value_at(&form, path));
        noted.cloned().chain(at_save).collect()
    }

    pub fn undo(&mut self) -> Result<()> {
        self.refuse_if_read_only()?;
        let Some(step) = self.steps.pop() else { refuse!("there is no edit to undo") };
        self.reverse_moves(self.steps.len());
        while let Some((_, place)) = self.noted.pop_if(|(step, _)| *step > self.steps.len()) {
            self.replaced.entry(place).or_default().pop();
        }
        for (id, former) in step.into_iter().rev() {
            self.note_former_file(id);
            self.current.replace(id, former);
        }
        Ok(())
    }

    pub fn revert(&mut self) -> Result<()> {
        self.refuse_if_read_only()?;
        self.reverse_moves(0);
        self.touched().into_iter().for_each(|id| self.note_former_file(id));
        self.current = self.saved.clone();
        self.forget_steps();
        Ok(())
    }

    fn forget_steps(&mut self) {
        self.steps.clear();
        self.replaced.clear();
        self.noted.clear();
        self.undoable_moves.clear();
    }

    /// The forms whose text differs from the saved one.
    pub(super) fn touched(&self) -> Vec<FileId> {
        let ids: BTreeSet<FileId> = self.current.edited.keys().copied().collect();
        let text = |state: &'_ State, id| state.source_if_any(id).cloned();
        let differs = |&id: &FileId| match (text(&self.saved, id), text(&self.current, id)) {
            (Some(old), Some(new)) => !Arc::ptr_eq(&old, &new) && old.text != new.text,
            _ => true,
        };
        ids.into_iter().filter(differs).collect()
    }

    pub fn save(&mut self) -> Result<Vec<Place>> {
        self.refuse_if_read_only()?;
        let places = drafts(&self.saved, &self.current, &self.touched()).save()?;
        self.saved = self.current.clone();
        self.forget_steps();
        Ok(places)
    }

    /// The edits stay pending.
    pub fn save_to(&mut self, path: &Path, overwrite: bool) -> Result<Vec<Place>> {
        self.refuse_if_read_only()?;
        if let Some(folder) = self.current.library.folders.iter().find(|own| own.is_on_disk() && own.is_at(path)) {
            refuse!("{} is where these sheets were loaded from; use save() without a folder", folder.shown.display());
        }
        drafts(&self.saved, &self.current, &self.touched()).save_to(path, &mut self.copies, overwrite)
    }

    /// Fails once the form is gone.
    pub fn form_at(&self, id: FileId) -> Result<Arc<Form>> {
        self.current.form_at(id)
    }
}

pub(super) fn drafts<'a>(saved: &'a State, current: &'a State, ids: &[FileId]) -> Drafts<'a> {
    let draft = |&id: &FileId| {
        let [old, new] = [saved, current].map(|state| state.source_if_any(id).map(|source| source.bytes()));
        Draft { place: current.place(id).clone(), old, new }
    };
    let mut drafts: Vec<_> = ids.iter().map(draft).collect();
    // Ids follow the order in which the disk lists files.
    drafts.sort_by(|a, b| a.place.entry.name.cmp(&b.place.entry.name));
    Drafts(drafts)
}
