//! The forms at one moment: those of the library with the edited ones laid over them, each merged with its parents.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use foldhash::{HashMap, HashSet};

use super::fault::{BROKEN_PARENT, CYCLIC_PARENT, Fault, Loaded, MISSING_PARENT, OVER_LIMIT, SYNTAX_ERROR};
use super::form::Form;
use super::form_file::FormFile;
use super::library::{FileId, Library, Role, extension_of, key_of};
use super::node::{Kinship, merge};
use super::source::Source;
use crate::diagnostic::Flaw;
use crate::error::{Error, ParseError, Result};
use crate::files::Place;
use crate::table::{Named, RecordId};
use crate::threads;
use crate::wording::{quote, some_of, suggest};

/// Real forms have five.
const MAX_GENERATIONS: usize = 1000;

#[derive(Debug)]
pub struct State {
    pub(super) library: Arc<Library>,
    /// Edited and created forms.
    pub(super) edited: HashMap<FileId, Arc<FormFile>>,
    created: HashMap<String, FileId>,
    merged: RwLock<HashMap<FileId, Loaded<Arc<Form>>>>,
    /// By extension, and by whether they have the forms that are not listed.
    rosters: Mutex<HashMap<(String, bool), Arc<Roster>>>,
}

/// The forms of one extension.
#[derive(Debug, Default)]
pub struct Roster {
    /// Those that can be loaded, sorted by name.
    pub rows: Vec<Named>,
    pub faults: Vec<Arc<Fault>>,
    /// By a form, those among the rows that name it as a parent.
    children: OnceLock<HashMap<FileId, Vec<FileId>>>,
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self { edited: self.edited.clone(), created: self.created.clone(), ..Self::new(self.library.clone()) }
    }
}

impl State {
    pub(super) fn new(library: Arc<Library>) -> Self {
        let (edited, created, merged, rosters) = Default::default();
        Self { library, edited, created, merged, rosters }
    }

    /// Puts a form in, or with None goes back to what the library has. Returns what was there.
    pub(super) fn replace(&mut self, id: FileId, file: Option<Arc<FormFile>>) -> Option<Arc<FormFile>> {
        let parents = |state: &Self| {
            Some(state.file_if_any(id)?.parents.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>())
        };
        let former_parents = parents(self);
        let former = match &file {
            Some(file) => self.edited.insert(id, file.clone()),
            None => self.edited.remove(&id),
        };
        if id >= self.library.len() && former.is_some() != file.is_some() {
            former.iter().for_each(|former| _ = self.created.remove(&key_of(former.name())));
            self.created.extend(file.map(|file| (key_of(file.name()), id)));
        }
        if parents(self) != former_parents {
            self.rosters = Mutex::default();
        }
        let merged = self.merged.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !merged.is_empty() {
            *merged = HashMap::default();
        }
        former
    }

    pub(super) fn find(&self, reference: &str) -> Option<FileId> {
        self.library.find(reference).or_else(|| self.created.get(&key_of(reference)).copied())
    }

    pub(super) fn place(&self, id: FileId) -> &Place {
        self.edited.get(&id).map_or_else(|| self.library.place(id), |file| &file.place)
    }

    pub(super) fn name(&self, id: FileId) -> &str {
        self.place(id).entry.file_name()
    }

    pub(super) fn source(&self, id: FileId) -> Loaded<&Arc<Source>> {
        self.edited.get(&id).map_or_else(|| self.library.source(id), |file| Ok(&file.source))
    }

    /// None for a file that cannot be read, or that was created in another state.
    pub(super) fn source_if_any(&self, id: FileId) -> Option<&Arc<Source>> {
        self.exists(id).then(|| self.source(id).ok())?
    }

    fn exists(&self, id: FileId) -> bool {
        id < self.library.len() || self.edited.contains_key(&id)
    }

    pub(super) fn file(&self, id: FileId) -> Loaded<&Arc<FormFile>> {
        self.edited.get(&id).map_or_else(|| self.library.form(id), Ok)
    }

    pub(super) fn file_if_any(&self, id: FileId) -> Option<&Arc<FormFile>> {
        self.exists(id).then(|| self.file(id).ok())?
    }

    /// Every file that is neither a definition nor a type.
    pub(super) fn candidates(&self) -> impl Iterator<Item = FileId> {
        self.library.with_role(Role::Other).chain(self.created.values().copied())
    }

    /// False for the tree around a folder that was loaded, whose forms are only found by name.
    pub(super) fn is_listed(&self, id: FileId) -> bool {
        !self.library.is_partial || id >= self.library.len() || self.library.focus.contains(&id)
    }

    pub(super) fn is_form(&self, id: FileId) -> bool {
        id >= self.library.len() || self.library.is_form(id)
    }

    /// The form of that name, in any letter case.
    pub fn form(&self, name: &str) -> Result<Arc<Form>> {
        self.form_at(self.id_of(name)?)
    }

    /// Whether or not the form can be loaded.
    pub fn id_of(&self, name: &str) -> Result<FileId> {
        match self.find(name).filter(|&id| self.is_form(id)) {
            Some(id) => Ok(id),
            None => {
                let names = || self.candidates().map(|id| self.name(id));
                let with_extension = names()
                    .filter(|known| known.rsplit_once('.').is_some_and(|(stem, _)| stem.eq_ignore_ascii_case(name)));
                let hint = with_extension
                    .min()
                    .map_or_else(|| suggest(name, names()), |meant| format!(". Did you mean '{meant}'?"));
                Err(Error::Missing(format!("no sheet is called {}{hint}", quote(name))))
            }
        }
    }

    /// Whether there is a form of that name which can be loaded.
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some_and(|id| self.is_form(id) && self.merged(id).is_ok())
    }

    pub fn form_at(&self, id: FileId) -> Result<Arc<Form>> {
        if !self.exists(id) {
            return Err(Error::Missing("this sheet is gone, because its creation was taken back".to_owned()));
        }
        self.merged(id).map_err(|fault| self.error(&fault))
    }

    /// The lower-case extensions that have a definition and at least one file.
    pub fn extensions(&self) -> Vec<String> {
        let written: HashSet<&str> =
            self.candidates().filter(|&id| self.is_listed(id)).map(|id| extension_of(self.name(id))).collect();
        let known = written.into_iter().filter(|extension| self.library.definition_for(extension).is_some());
        known.map(str::to_ascii_lowercase).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Reads the listed forms of a lower-case extension.
    pub(super) fn roster(&self, extension: &str) -> Arc<Roster> {
        self.read_roster(extension, false)
    }

    fn read_roster(&self, extension: &str, with_unlisted: bool) -> Arc<Roster> {
        let key = (extension.to_owned(), with_unlisted);
        let rosters = || self.rosters.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = rosters().get(&key) {
            return known.clone();
        }
        let ids: Vec<FileId> = self
            .candidates()
            .filter(|&id| self.place(id).entry.has_extension(extension) && (with_unlisted || self.is_listed(id)))
            .collect();
        self.library.read(ids.iter().copied(), |id| _ = self.library.form(id));
        let row = |id| self.merged(id).map(|form| Named { name: form.key(), id: RecordId { file: id, node: 0 } });
        let mut roster = Roster::default();
        for loaded in threads::map(ids, 64, row) {
            match loaded {
                Ok(row) => roster.rows.push(row),
                Err(fault) => roster.faults.push(fault),
            }
        }
        roster.rows.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        rosters().entry(key).or_insert(Arc::new(roster)).clone()
    }

    /// The faults of the extensions that have been read.
    pub(super) fn faults_so_far(&self) -> Vec<Arc<Fault>> {
        let rosters = self.rosters.lock().unwrap_or_else(PoisonError::into_inner);
        rosters.values().flat_map(|roster| roster.faults.iter().cloned()).collect()
    }

    /// Every form that can be loaded, sorted by name. A file that changed since the load is an error.
    pub fn all_rows(&self) -> Result<Vec<Named>> {
        let mut rows = Vec::new();
        for extension in self.extensions() {
            rows.extend_from_slice(&self.fresh_roster(&extension)?.rows);
        }
        rows.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(rows)
    }

    pub(super) fn fresh_roster(&self, extension: &str) -> Result<Arc<Roster>> {
        self.unless_stale(self.roster(extension))
    }

    /// Listed or not, since a change to a parent reaches them all.
    pub(super) fn every_form(&self, extension: &str) -> Result<Vec<Arc<Form>>> {
        self.forms_at(&self.unless_stale(self.read_roster(extension, self.library.is_partial))?.rows)
    }

    fn unless_stale(&self, roster: Arc<Roster>) -> Result<Arc<Roster>> {
        roster.faults.iter().find(|fault| fault.is_stale()).map_or(Ok(()), |fault| Err(self.error(fault)))?;
        Ok(roster)
    }

    pub(super) fn forms_at(&self, rows: &[Named]) -> Result<Vec<Arc<Form>>> {
        threads::map(rows, 256, |row| self.form_at(row.id.file)).into_iter().collect()
    }

    /// The forms that name this one as a parent, sorted by name.
    pub fn children(&self, parent: &Form) -> Result<Vec<Arc<Form>>> {
        let roster = self.unless_stale(self.read_roster(&parent.extension(), self.library.is_partial))?;
        let by_parent = roster.children.get_or_init(|| {
            let mut by_parent = HashMap::<FileId, Vec<FileId>>::default();
            for form in roster.rows.iter().flat_map(|row| self.merged(row.id.file)) {
                form.parents.iter().for_each(|&id| by_parent.entry(id).or_default().push(form.id));
            }
            by_parent.values_mut().for_each(Vec::dedup);
            by_parent
        });
        by_parent.get(&parent.id).into_iter().flatten().map(|&id| self.form_at(id)).collect()
    }

    /// In the order in which they are asked for a value, each once.
    pub fn ancestors(&self, form: &Form) -> Vec<Arc<Form>> {
        let (mut found, mut seen) = (Vec::new(), HashSet::default());
        let mut waiting: Vec<FileId> = form.parents.iter().rev().copied().collect();
        while let Some(id) = waiting.pop() {
            if let Some(ancestor) = seen.insert(id).then(|| self.merged(id).ok()).flatten() {
                waiting.extend(ancestor.parents.iter().rev());
                found.push(ancestor);
            }
        }
        found
    }

    fn known(&self, id: FileId) -> Option<Loaded<Arc<Form>>> {
        self.merged.read().unwrap_or_else(PoisonError::into_inner).get(&id).cloned()
    }

    fn remember(&self, id: FileId, loaded: Loaded<Arc<Form>>) {
        self.merged.write().unwrap_or_else(PoisonError::into_inner).entry(id).or_insert(loaded);
    }

    /// Goes up through the parents without recursion, since a chain may be of any length.
    pub(super) fn merged(&self, id: FileId) -> Loaded<Arc<Form>> {
        if let Some(known) = self.known(id) {
            return known;
        }
        let (mut chain, mut places) = (vec![(id, Vec::new())], HashMap::default());
        while let Some((child, parents)) = chain.last_mut() {
            let child = *child;
            match self.merge_or_ask(child, parents) {
                Ok(loaded) => {
                    self.remember(child, loaded);
                    chain.pop();
                }
                Err(parent) => {
                    places.insert(child, chain.len() - 1);
                    match places.get(&parent) {
                        Some(&start) => self.refuse_cycle(&chain.split_off(start)),
                        None => chain.push((parent, Vec::new())),
                    }
                }
            }
        }
        self.known(id).expect("whatever leaves the chain is remembered")
    }

    /// The error is a parent that has to be merged first. `parents` keeps those that were found so far.
    fn merge_or_ask(&self, id: FileId, parents: &mut Vec<Arc<Form>>) -> Result<Loaded<Arc<Form>>, FileId> {
        let file = match self.file(id) {
            Ok(file) => file,
            Err(fault) => return Ok(Err(fault)),
        };
        for (name, span) in &file.parents[parents.len()..] {
            let flaw = |rule, what: &str| Flaw::new(rule, span.clone(), format!("its parent {} {what}", quote(name)));
            let Some(parent) = self.find(name) else {
                return Ok(Err(Fault::new(id, flaw(&MISSING_PARENT, "does not exist"))));
            };
            if !self.place(parent).entry.has_extension(extension_of(file.name())) {
                return Ok(Err(Fault::new(id, flaw(&BROKEN_PARENT, "has another definition"))));
            }
            match self.known(parent).ok_or(parent)? {
                Ok(parent) if parent.generation + 1 == MAX_GENERATIONS => {
                    let what = format!("has reached the limit of {MAX_GENERATIONS} generations");
                    return Ok(Err(Fault::new(id, flaw(&OVER_LIMIT, &what))));
                }
                Ok(parent) => parents.push(parent),
                Err(cause) => return Ok(Err(Fault::following(id, flaw(&BROKEN_PARENT, "cannot be loaded"), &cause))),
            }
        }
        let roots = parents.iter().map(|parent| parent.root.clone());
        let inherited = roots.reduce(|first, second| merge(&self.library, &first, &second, Kinship::CoParent));
        let root =
            inherited.map_or_else(|| file.root.clone(), |all| merge(&self.library, &file.root, &all, Kinship::Child));
        Ok(Ok(Arc::new(Form {
            id,
            library: self.library.clone(),
            file: file.clone(),
            root,
            parents: parents.iter().map(|parent| parent.id).collect(),
            generation: parents.iter().map(|parent| parent.generation + 1).max().unwrap_or(0),
        })))
    }

    /// Each member comes with the parents that it has before the one that continues the cycle.
    fn refuse_cycle(&self, members: &[(FileId, Vec<Arc<Form>>)]) {
        let names = some_of(members.iter().map(|(id, _)| self.name(*id)).collect::<BTreeSet<_>>());
        for (id, earlier) in members {
            let span = self.file(*id).map_or(0..0, |file| file.parents[earlier.len()].1.clone());
            let message = format!("it is its own ancestor; the cycle of parents has {names}");
            self.remember(*id, Err(Fault::new(*id, Flaw::new(&CYCLIC_PARENT, span, message))));
        }
    }

    /// The line and column of an offset in a file.
    pub(super) fn locate(&self, file: FileId, offset: usize) -> (usize, usize) {
        self.source(file).map_or((1, 1), |source| source.locate(offset))
    }

    /// The fault's flaw, with its cause as the help.
    pub(super) fn explained(&self, fault: &Fault) -> Flaw {
        let cause = fault.cause.as_ref().map(|cause| self.error(cause).to_string());
        Flaw { help: cause.or_else(|| fault.flaw.help.clone()), ..fault.flaw.clone() }
    }

    pub(super) fn error(&self, fault: &Fault) -> Error {
        let Flaw { rule, span, message, help, .. } = self.explained(fault);
        let ((line, column), path) = (self.locate(fault.file, span.start), Some(self.place(fault.file).to_string()));
        let error = ParseError { path, line, column, offset: span.start, repair: None, message, help };
        if rule.code == SYNTAX_ERROR.code { Error::Parse(vec![error]) } else { Error::Refused(error.to_string()) }
    }
}
