//! Every edit is a few splices of passages, made all or none, and taken back by the opposite splices.

use std::ops::Range;
use std::sync::Arc;

use super::Tree;
use super::book::{Part, RulesFile};
use super::rule::Home;
use super::syntax::Role;
use crate::error::{Result, refuse};

/// These parts in place of those.
pub struct Splice {
    home: Arc<Home>,
    range: Range<usize>,
    parts: Vec<Part>,
}

/// An edit that is being made.
pub struct Edit<'a> {
    pub tree: &'a mut Tree,
    opposites: Vec<Splice>,
}

impl Edit<'_> {
    pub fn splice(&mut self, home: &Arc<Home>, range: Range<usize>, parts: Vec<Part>) -> Result<()> {
        if home.is_above() {
            refuse!("{} lies above the loaded folder; load the whole tree to edit it", home.shown);
        }
        self.tree.book.files.get(&home.key).map_or(Ok(()), |file| file.expect_read())?;
        self.opposites.push(self.tree.apply(Splice { home: home.clone(), range, parts }));
        Ok(())
    }

    /// Whatever is accepted here can be saved.
    fn expect_readable(&self) -> Result<()> {
        let touched = self.opposites.iter().filter_map(|splice| self.tree.book.files.get(&splice.home.key));
        for file in touched.filter(|file| file.is_delicate()) {
            if let Some(cause) = file.misreading(&file.bytes()) {
                refuse!("after this edit, {} would not be read back as it is shown: {cause}", file.home.shown);
            }
        }
        Ok(())
    }
}

impl Tree {
    pub(super) fn expect_original(&self) -> Result<()> {
        if self.setup.is_copy {
            refuse!("this is a read-only copy; edit and save the tree that it was made from");
        }
        Ok(())
    }

    /// Makes all that `work` does one step to undo, or none of it if it fails.
    pub(super) fn edit<T>(&mut self, work: impl FnOnce(&mut Edit<'_>) -> Result<T>) -> Result<T> {
        self.expect_original()?;
        let mut edit = Edit { tree: self, opposites: Vec::new() };
        let result = work(&mut edit).and_then(|made| edit.expect_readable().map(|()| made));
        let opposites = edit.opposites;
        match result {
            Err(_) => self.take_back(opposites),
            Ok(_) if opposites.is_empty() => {}
            Ok(_) => self.history.push(opposites),
        }
        result
    }

    pub fn undo(&mut self) -> Result<()> {
        self.expect_original()?;
        let Some(opposites) = self.history.pop() else { refuse!("there is no edit to undo") };
        self.take_back(opposites);
        Ok(())
    }

    pub fn revert(&mut self) -> Result<()> {
        self.expect_original()?;
        let copies = std::mem::take(&mut self.copies);
        *self = Self { copies, ..Self::new(self.setup.clone(), self.saved.clone(), self.saved.clone(), self.next_id) };
        Ok(())
    }

    fn take_back(&mut self, opposites: Vec<Splice>) {
        opposites.into_iter().rev().for_each(|splice| _ = self.apply(splice));
    }

    /// Returns the opposite.
    fn apply(&mut self, Splice { home, range, parts }: Splice) -> Splice {
        (self.surveys, self.meant_sections) = Default::default();
        let make = || Arc::new(RulesFile::new(home.clone(), Vec::new()));
        let file = Arc::make_mut(self.book.files.entry(home.key.clone()).or_insert_with(make));
        let added = range.start..range.start + parts.len();
        let (removed, all) = (file.splice(range, parts), file.parts());
        removed.iter().for_each(|part| _ = self.homes.remove(&part.id));
        let rules = added.clone().filter(|&position| all[position].text.role == Role::Rule);
        self.homes.extend(rules.map(|position| (all[position].id, (home.clone(), position))));
        if all.is_empty() && !self.saved.files.contains_key(&home.key) {
            self.book.files.remove(&home.key);
        }
        Splice { home, range: added, parts: removed }
    }
}
