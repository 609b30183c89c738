//! Edits as steps that can be undone. Every change to a mod's files goes through here.

use std::sync::Arc;

use foldhash::HashSet;

use super::game::{Derived, Mod, ModFile};
use super::kind::Shelf;
use crate::error::{Result, refuse};
use crate::files::{Copies, Entry, Place};
use crate::tdf::{Checkpoint, Document, NodeId, ROOT};
use crate::wording::quote;

#[derive(Debug, Default)]
pub(super) struct History {
    /// The mod as it is on disk, from the first edit on. It shares every file that was not edited.
    pub saved: Option<Box<Mod>>,
    steps: Vec<Vec<Former>>,
    /// The files that the current step has touched.
    touched: HashSet<u32>,
    /// What earlier saves to other places wrote there, so that a later one may replace it.
    pub copies: Copies,
}

/// One file before a step.
#[derive(Debug)]
struct Former {
    file: u32,
    checkpoint: Checkpoint,
    /// Its key, place and presence, if the step changed any of them.
    identity: Option<Box<(String, Place, bool)>>,
    /// All of it, if the step gave it other bytes.
    whole: Option<Arc<ModFile>>,
}

impl Mod {
    /// Runs `edit` as one step. If it fails, nothing is changed.
    pub(super) fn step<T>(&mut self, edit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.is_read_only {
            refuse!("this is a read-only copy; edit the mod that it was made from");
        }
        if self.history.saved.is_none() {
            self.history.saved = Some(Box::new(self.twin()));
        }
        self.history.steps.push(Vec::new());
        self.history.touched = HashSet::default();
        edit(self).inspect_err(|_| _ = self.undo())
    }

    /// Takes back the last edit.
    pub fn undo(&mut self) -> Result<()> {
        let Some(step) = self.history.steps.pop() else {
            refuse!("there is no edit to undo since the mod was loaded or saved")
        };
        for Former { file, checkpoint, identity, whole } in step.into_iter().rev() {
            let replaced = whole.map(|whole| std::mem::replace(&mut self.files[file as usize], whole));
            let file = Arc::make_mut(&mut self.files[file as usize]);
            replaced.iter().for_each(|replaced| file.document.outlive(&replaced.document));
            file.document.roll_back(checkpoint);
            if let Some(identity) = identity {
                (file.key, file.place, file.is_present) = *identity;
            }
        }
        self.derived = Derived::default();
        Ok(())
    }

    /// Takes back every edit since the mod was loaded or saved.
    pub fn revert(&mut self) {
        while self.undo().is_ok() {}
    }

    /// Makes the present state the saved one.
    pub(super) fn forget_edits(&mut self) {
        (self.history.saved, self.history.steps) = Default::default();
    }

    /// Lets `edit` do anything to the child `name` of a section.
    pub fn edit_section<T>(
        &mut self,
        file: u32,
        section: NodeId,
        name: &str,
        edit: impl FnOnce(&mut Document) -> Result<T>,
    ) -> Result<T> {
        self.step(|game| {
            game.section(file, section)?;
            let result = edit(game.document_mut(file))?;
            let is_plain = section != ROOT
                && matches!(game.files[file as usize].shelf, Shelf::Units | Shelf::Weapons | Shelf::Features);
            if is_plain {
                game.forget_what_follows_from(&name.to_ascii_lowercase())
            } else {
                game.derived = Derived::default()
            }
            game.derived.own_keys = Default::default();
            Ok(result)
        })
    }

    /// Drops only what depends on this key, so that a loop of edits does not work everything out again each time.
    pub(super) fn forget_what_follows_from(&mut self, key: &str) {
        match key {
            "unitname" => self.derived = Derived::default(),
            "id" if self.engine == super::Engine::Ta => self.derived = Derived::default(),
            "builder" => (self.derived.menus, self.derived.builders) = Default::default(),
            _ if key.starts_with("weapon") => self.derived.carriers = Default::default(),
            _ => {}
        }
    }

    /// Only within a [`step`](Self::step), which then has to drop what follows from its edits.
    pub(super) fn document_mut(&mut self, file: u32) -> &mut Document {
        self.derived.combat.take();
        if self.history.touched.insert(file) {
            self.remember(file, None);
        }
        &mut Arc::make_mut(&mut self.files[file as usize]).document
    }

    /// As [`document_mut`](Self::document_mut), for a change to the text between the fields.
    pub(super) fn replace_bytes(&mut self, number: u32, bytes: Vec<u8>) {
        let former = self.files[number as usize].clone();
        let (document, fault) = former.document.successor(bytes);
        let is_whole = fault.is_none() && document.lost_sections(|| None).is_none();
        self.remember(number, None);
        self.files[number as usize] =
            Arc::new(ModFile { document, is_whole, key: former.key.clone(), place: former.place.clone(), ..*former });
        self.history.steps.last_mut().and_then(|step| step.last_mut()).expect("it was just remembered").whole =
            Some(former);
    }

    /// Adds a file that was on disk all along.
    pub(super) fn add_file(&mut self, file: Arc<ModFile>) {
        if let Some(saved) = &mut self.history.saved {
            saved.files.push(file.clone());
        }
        self.files.push(file);
    }

    /// Makes a file at `path` below the shelf's folder.
    pub(super) fn create_file(&mut self, shelf: Shelf, path: &str, document: Document) -> Result<u32> {
        let (number, layer) = (self.files.len() as u32, self.setup.top());
        let place = self.setup.layers[layer].place(self.setup.homes[shelf as usize].1.child(path.as_ref()));
        let key = path.to_ascii_lowercase();
        self.add_file(Arc::new(ModFile {
            shelf,
            layer,
            key,
            place,
            document,
            is_whole: true,
            hides_another: false,
            is_present: false,
        }));
        self.move_file(number, path)?;
        Ok(number)
    }

    /// Gives a file another path below its shelf's folder. It may take the place of an empty one.
    pub(super) fn move_file(&mut self, number: u32, path: &str) -> Result<()> {
        let (key, file) = (path.to_ascii_lowercase(), &self.files[number as usize]);
        let folder = file.place.entry.name.strip_suffix(file.path_on_shelf()).unwrap_or_default();
        let place = Place { folder: file.place.folder.clone(), entry: Entry::new(format!("{folder}{path}")) };
        match self.file_called(file.shelf, &key).filter(|&(other, _)| other != number) {
            Some((other, file)) if file.is_whole && file.document.to_bytes()?.is_empty() => {
                self.identity_mut(other).is_present = false
            }
            Some((_, other)) => refuse!("the file {} exists already", quote(&other.place.entry.name)),
            None => {}
        }
        let file = self.identity_mut(number);
        (file.key, file.place, file.is_present) = (key, place, true);
        Ok(())
    }

    fn identity_mut(&mut self, number: u32) -> &mut ModFile {
        let file = &self.files[number as usize];
        self.remember(number, Some(Box::new((file.key.clone(), file.place.clone(), file.is_present))));
        self.derived = Derived::default();
        Arc::make_mut(&mut self.files[number as usize])
    }

    fn remember(&mut self, file: u32, identity: Option<Box<(String, Place, bool)>>) {
        let former = Former { file, checkpoint: self.document(file).checkpoint(), identity, whole: None };
        self.history.steps.last_mut().expect("edits happen within a step").push(former);
    }
}
