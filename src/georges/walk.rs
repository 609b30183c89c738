//! Visiting the atoms and arrays of one form, or of two side by side.

use super::cursor::Cursor;
use super::library::FileId;
use super::path::{push_field, push_item};
use super::source::MAX_NESTING;
use crate::error::{Result, refuse};

/// A hundred times those of the largest known form.
const MAX_PLACES: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    /// What the form or a parent has a tag for.
    Written,
    All,
}

/// One path in two forms; None where a form does not have it.
pub type Pair<'a> = [Option<Cursor<'a>>; 2];

/// Keeps a walk through definitions finite, and stops one that would take for ever.
#[derive(Default)]
pub struct Guard {
    open: Vec<Option<FileId>>,
    places: usize,
}

impl Guard {
    pub fn count(&mut self, places: usize) -> Result<()> {
        self.places += places;
        if self.places > MAX_PLACES {
            refuse!("the definitions give more values than the limit of {MAX_PLACES}; ask for single paths");
        }
        Ok(())
    }

    /// False for a struct within itself that no form writes. Otherwise [`leave`](Self::leave) must follow.
    pub fn enter(&mut self, definition: Option<FileId>, is_written: bool) -> Result<bool> {
        if !is_written && self.open.contains(&definition) {
            return Ok(false);
        }
        if self.open.len() >= MAX_NESTING {
            refuse!("the definitions nest structs deeper than the limit of {MAX_NESTING}");
        }
        self.open.push(definition);
        Ok(true)
    }

    pub fn leave(&mut self) {
        self.open.pop();
    }
}

/// Calls `visit` with the path of each atom and array, in the order of the definitions.
pub fn walk<'a>(root: Cursor<'a>, scope: Scope, mut visit: impl FnMut(&str, Cursor<'a>)) -> Result<()> {
    walk_pair([Some(root), None], scope, |path, [found, _]| found.into_iter().for_each(|found| visit(path, found)))
}

pub fn walk_pair<'a>(roots: Pair<'a>, scope: Scope, mut visit: impl FnMut(&str, Pair<'a>)) -> Result<()> {
    walk_pruned(roots, scope, |path, pair| {
        if pair.into_iter().flatten().any(|side| side.definition().is_none() && !side.is_pointer()) {
            visit(path, pair);
        }
        true
    })
}

/// Also visits structs, and goes into those for which `visit` is true.
pub fn walk_pruned<'a>(roots: Pair<'a>, scope: Scope, visit: impl FnMut(&str, Pair<'a>) -> bool) -> Result<()> {
    Walk { scope, visit, path: String::new(), guard: Guard::default() }.descend(roots)
}

struct Walk<F> {
    scope: Scope,
    visit: F,
    path: String,
    guard: Guard,
}

impl<'a, F: FnMut(&str, Pair<'a>) -> bool> Walk<F> {
    fn descend(&mut self, pair: Pair<'a>) -> Result<()> {
        if !(self.visit)(&self.path, pair) {
            return Ok(());
        }
        let sides = || pair.into_iter().flatten();
        let (is_written, parent) = (sides().any(|side| side.node.is_some()), self.path.len());
        let [ours, theirs] = pair.map(|side| side?.definition());

        for index in 0..sides().map(Cursor::length).max().unwrap_or(0) {
            push_item(&mut self.path, index);
            self.descend(pair.map(|side| side.filter(|side| index < side.length())?.item(index)))?;
            self.path.truncate(parent);
        }
        let Some(definition) = ours.or(theirs) else { return Ok(()) };
        if !self.guard.enter(Some(definition.id), is_written)? {
            return Ok(());
        }
        if let (Scope::Written, [Some(only), None]) = (self.scope, pair) {
            only.written_fields().try_for_each(|(_, field)| self.field([Some(field), None]))?;
        } else if let ([Some(first), Some(second)], Some(ours), Some(theirs)) = (pair, ours, theirs)
            && std::ptr::eq(ours, theirs)
        {
            (0..ours.elements.len())
                .try_for_each(|position| self.field([first, second].map(|side| Some(side.field_at(ours, position)))))?;
        } else {
            for field in pair[0].into_iter().flat_map(Cursor::fields) {
                self.field([Some(field), pair[1].and_then(|other| other.field(&field.element.name))])?;
            }
            let is_new = |field: &Cursor<'_>| ours.is_none_or(|ours| ours.position(&field.element.name).is_none());
            let mut others = pair[1].into_iter().flat_map(Cursor::fields).filter(is_new);
            others.try_for_each(|field| self.field([None, Some(field)]))?;
        }
        self.guard.leave();
        Ok(())
    }

    fn field(&mut self, pair: Pair<'a>) -> Result<()> {
        let is_wanted = |side: &Cursor<'_>| self.scope == Scope::All || side.node.is_some();
        let Some(side) = pair.into_iter().flatten().find(is_wanted) else { return Ok(()) };
        let parent = self.path.len();
        self.guard.count(1)?;
        push_field(&mut self.path, &side.element.name);
        self.descend(pair)?;
        self.path.truncate(parent);
        Ok(())
    }
}
