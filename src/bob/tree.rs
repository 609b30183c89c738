//! A loaded tree: its data files, its rules as saved and as edited, and questions about them.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::book::{Book, RulesFile};
use super::history::Splice;
use super::inventory::Inventory;
use super::rule::{Home, Rule, RuleId};
use super::survey::{Outcome, Survey};
use super::syntax::Role;
use crate::diagnostic::Diagnostic;
use crate::error::{Result, refuse};
use crate::files::{Copies, Folder};

/// Each costs four bytes for every file.
const KEPT_SURVEYS: usize = 32;

pub struct Tree {
    pub(super) setup: Arc<Setup>,
    pub(super) book: Book,
    pub(super) saved: Book,
    /// For each edit, what takes it back.
    pub(super) history: Vec<Vec<Splice>>,
    /// The file of each rule, and its position there unless an edit above it has shifted it since.
    pub(super) homes: HashMap<RuleId, (Arc<Home>, usize)>,
    pub(super) next_id: usize,
    pub(super) copies: Copies,
    /// By section in lower case, until the next edit.
    pub(super) surveys: Mutex<HashMap<String, Arc<Survey>>>,
    /// By a name that was asked for, the section that it is a slip for, until the next edit.
    pub(super) meant_sections: Mutex<HashMap<String, Option<String>>>,
}

/// What no edit changes.
pub(super) struct Setup {
    pub folder: Arc<Folder>,
    /// The names of the folders on the way to the loaded one, and last its own.
    pub way: Vec<String>,
    pub inventory: Inventory,
    /// Whether it was unpickled. Its edits would never reach the original, and its saves would go behind its back.
    pub is_copy: bool,
    pub is_revision: bool,
    /// Whether one `rules.bob` was named, so that findings are only about that.
    pub is_lone_file: bool,
    /// Those that are not about the text of a file.
    pub problems: Vec<Diagnostic>,
}

impl Tree {
    pub(super) fn new(setup: Arc<Setup>, saved: Book, book: Book, next_id: usize) -> Self {
        let mut homes = HashMap::default();
        for file in book.files.values() {
            let rules = file.parts().iter().zip(0..).filter(|(part, _)| part.text.role == Role::Rule);
            homes.extend(rules.map(|(part, position)| (part.id, (file.home.clone(), position))));
        }
        let (history, copies, surveys, meant_sections) = Default::default();
        Self { setup, book, saved, history, homes, next_id, copies, surveys, meant_sections }
    }

    /// The same rules and files, for work that must not hold a lock on this one.
    pub fn twin(&self) -> Self {
        Self::new(self.setup.clone(), self.saved.clone(), self.book.clone(), self.next_id)
    }

    /// The loaded folder, as the user wrote it.
    pub fn path(&self) -> &Path {
        let shown = &self.setup.folder.shown;
        if shown.as_os_str().is_empty() { Path::new(".") } else { shown }
    }

    pub fn rule_ids(&self) -> Vec<RuleId> {
        self.book.rules().map(|rule| rule.id).collect()
    }

    pub fn rule_count(&self) -> usize {
        self.homes.len()
    }

    pub fn rule(&self, id: RuleId) -> Result<Rule> {
        self.locate(id).map(|(file, position)| file.rule_at(position))
    }

    pub fn sections(&self) -> Vec<String> {
        self.book.sections()
    }

    /// The paths of the data files, sorted.
    pub fn files(&self) -> Vec<String> {
        self.setup.inventory.paths(|_| true)
    }

    pub fn file_count(&self) -> usize {
        self.setup.inventory.count
    }

    /// The files that a rule applies to, or only those in whose result it has a say.
    pub fn matches(&self, id: RuleId, only_effective: bool) -> Result<Vec<String>> {
        let survey = self.survey(self.rule(id)?.section());
        let number = survey.ladder.rules.iter().take_while(|rule| rule.id != id).count() as u32;
        let is_meant = |Outcome { chain, settings, .. }: &Outcome| {
            chain.binary_search(&number).is_ok()
                && (!only_effective || survey.ladder.effective(chain, settings).contains(&number))
        };
        let meant: Vec<bool> = survey.outcomes.iter().map(is_meant).collect();
        Ok(self.setup.inventory.paths(|file| meant[survey.of_file[file] as usize]))
    }

    /// The bytes of the `rules.bob` in a folder, with the pending edits.
    pub fn source(&self, folder: &Path) -> Result<Option<Vec<u8>>> {
        let key = self.book.key_of(&super::paths::as_prefix(&self.inner_path(folder)?));
        self.book.files.get(&key).map(|file| file.expect_read().map(|()| file.bytes())).transpose()
    }

    /// The file of a rule, and its position among the parts of that.
    pub(super) fn locate(&self, id: RuleId) -> Result<(&RulesFile, usize)> {
        let find = |(home, last_seen): &(Arc<Home>, usize)| {
            let file = &**self.book.files.get(&home.key)?;
            let is_there = |position: &usize| file.parts().get(*position).is_some_and(|part| part.id == id);
            Some((file, std::iter::once(*last_seen).chain(0..file.parts().len()).find(is_there)?))
        };
        match self.homes.get(&id).and_then(find) {
            Some(found) => Ok(found),
            None => refuse!("this rule is gone: it was removed, or the edit that made it was taken back"),
        }
    }

    pub(super) fn survey(&self, section: &str) -> Arc<Survey> {
        let (section, kept) =
            (section.to_ascii_lowercase(), || self.surveys.lock().unwrap_or_else(PoisonError::into_inner));
        if let Some(known) = kept().get(&section) {
            return known.clone();
        }
        let survey = Arc::new(Survey::new(&self.book, &self.setup.inventory, &section));
        let mut surveys = kept();
        if surveys.len() >= KEPT_SURVEYS {
            surveys.clear();
        }
        surveys.insert(section, survey.clone());
        survey
    }
}

impl RulesFile {
    pub fn expect_read(&self) -> Result<()> {
        self.obstacle.iter().try_for_each(|obstacle| refuse!("{} cannot be read: {obstacle}", self.home.shown))
    }
}
