//! Edits of one form.

use std::sync::Arc;

use super::assign::{Assignment, Given, Manner};
use super::cursor::Cursor;
use super::evaluate::Evaluated;
use super::form::Form;
use super::library::{FileId, Role};
use super::moves::Fate;
use super::patch::Patch;
use super::path::{self, Step};
use super::rewording::value_at;
use super::sheets::Sheets;
use super::source::MAX_NESTING;
use super::walk::{Scope, walk_pair, walk_pruned};
use crate::error::{Error, Result, refuse};
use crate::wording::{count, quote};

/// Refuses a formula that has just been written, if it fails or crosses a bound of its type.
pub(super) fn verify<'a>(before: &Form, form: &Form, paths: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let (mut evaluator, mut former) = (form.evaluator(), before.evaluator());
    for (path, atom) in paths.into_iter().filter_map(|path| Some((path, form.at(path)?.atom()?))) {
        let reason = match evaluator.atom(atom) {
            Err(_) if atom.text.is_empty() => None,
            Err(failure) => Some(format!("in {}, {}", quote(atom.text), failure.reason)),
            Ok(Evaluated::Number(number)) if atom.is_computed() => match number.is_finite() {
                true => atom.of.breach(number, before.at(path).and_then(|old| former.cell(old.atom()?).number())),
                false => Some(format!("{} gives {number}", quote(atom.text))),
            },
            Ok(_) => None,
        };
        if let Some(reason) = reason {
            refuse!("cannot set {} of {}: {reason}", quote(path), form.name());
        }
    }
    Ok(())
}

impl Sheets {
    /// Writes a value into the form itself, even one that it already inherits.
    pub fn assign(&mut self, id: FileId, path: &str, given: &Given) -> Result<()> {
        let (before, steps) = (self.form_at(id)?, self.step_count());
        self.step(|sheets| sheets.write_given(id, [(path.to_owned(), given)], Manner::Named))?;
        if self.step_count() > steps { self.note_replaced(&before, path) } else { Ok(()) }
    }

    fn note_replaced(&mut self, before: &Arc<Form>, path: &str) -> Result<()> {
        let parts = before.find(path)?.places.into_iter().filter(|(_, cursor)| cursor.atom().is_none());
        parts.for_each(|(steps, _)| self.note_move(before, steps, Fate::Replaced));
        Ok(())
    }

    fn write_given<'g>(
        &mut self,
        id: FileId,
        by_path: impl IntoIterator<Item = (String, &'g Given)>,
        manner: Manner,
    ) -> Result<()> {
        let form = self.form_at(id)?;
        let saved = self.saved.form_at(id).ok();
        let mut assignment = Assignment::new(&form, saved.as_deref());
        for (path, given) in by_path {
            for (mut steps, cursor) in form.find(&path)?.places {
                refuse_unlisted(&form, &steps)?;
                assignment.add(&mut steps, cursor, given, manner)?;
            }
        }
        let Assignment { patch, mut checked, copies, items, .. } = assignment;
        self.patch(&form, &patch)?;
        self.copy(id, &copies)?;
        self.hide_inherited(id, &items)?;
        let after = self.form_at(id)?;
        verify(&form, &after, checked.iter().map(String::as_str))?;
        for (steps, source, path) in &copies {
            checked.extend(review_copy([&form, &after], steps, source, path)?);
        }
        for path in checked {
            let former = value_at(&form, &path);
            self.note_former_value(id, path, former);
        }
        Ok(())
    }

    /// Makes each place read as a part of some form does.
    fn copy(&mut self, id: FileId, copies: &[(Vec<Step>, Arc<Form>, String)]) -> Result<()> {
        // What one round writes or removes may let more of the parents through.
        for round in 0..MAX_NESTING {
            let (form, mut patch) = (self.form_at(id)?, Patch::default());
            for (steps, source, path) in copies {
                let Some(actual) = form.cursor().follow(steps) else { continue };
                if let Some(pins) = Patch::pinning(source.find_one(path)?.1, actual) {
                    *patch.at(steps) = pins;
                }
            }
            if !patch.adds() {
                return Ok(());
            }
            if round == 0 {
                copies.iter().for_each(|(steps, ..)| patch.at(steps).remove_blanks());
            }
            self.patch(&form, &patch)?;
        }
        refuse!("the parents of {} keep it from taking these values", self.form_at(id)?.name())
    }

    /// Items inherit by their index, so a field that a new item leaves out would come from the parent's old one.
    fn hide_inherited(&mut self, id: FileId, items: &[(Vec<Step>, Vec<String>)]) -> Result<()> {
        let (form, mut patch) = (self.form_at(id)?, Patch::default());
        for (steps, given) in items {
            for (_, field) in form.cursor().follow(steps).into_iter().flat_map(Cursor::written_fields) {
                let name = &field.element.name;
                if given.iter().all(|given| **given != **name)
                    && let Some(pins) = Patch::pinning(Cursor { node: None, ..field }, field)
                {
                    patch.at(steps).fields.insert(name.clone(), pins);
                }
            }
        }
        if patch.adds() { self.patch(&form, &patch) } else { Ok(()) }
    }

    fn patch(&mut self, form: &Form, patch: &Patch) -> Result<()> {
        form.patched(patch).map(|file| self.put(form.id, file))
    }

    /// Removes what the form writes at a path, so that it is inherited again. An item is taken out of its array.
    pub fn remove(&mut self, id: FileId, path: &str) -> Result<()> {
        let form = self.form_at(id)?;
        let (found, mut patch) = (form.find(path)?, Patch::default());
        if let [(steps, _)] = &*found.places
            && let Some((Step::Item(index), array)) = steps.split_last()
        {
            refuse_unlisted(&form, steps)?;
            self.step(|sheets| sheets.shift(&form, array, *index, None))?;
            self.note_move(&form, steps.clone(), Fate::Deleted);
            return Ok(());
        }
        if found.places.iter().any(|(_, cursor)| cursor.is_item) || path.is_empty() {
            refuse!("{} is not one field or one item", quote(path));
        }
        let own = found.places.iter().filter(|(_, cursor)| cursor.is_in(id));
        own.for_each(|(steps, _)| patch.at(steps).is_removed = true);
        if patch.fields.is_empty() {
            return Err(Error::Missing(format!("{} does not itself write {}", form.name(), quote(path))));
        }
        self.step(|sheets| {
            sheets.note_former_value(id, path.to_owned(), value_at(&form, path));
            sheets.patch(&form, &patch)
        })?;
        self.note_replaced(&form, path)
    }

    /// Puts items into an array before the one at `index`, or else at its end.
    pub fn insert(&mut self, id: FileId, path: &str, index: Option<usize>, items: &[Given]) -> Result<()> {
        let form = self.form_at(id)?;
        let (steps, array) = form.find_one(path)?;
        if !array.is_array() {
            refuse!("{} is not an array", quote(path));
        }
        refuse_unlisted(&form, &steps)?;
        if items.is_empty() {
            return Ok(());
        }
        let index = index.unwrap_or(usize::MAX).min(array.length());
        let place = |index| [&steps, &[Step::Item(index)][..]].concat();
        self.step(|sheets| {
            sheets.shift(&form, &steps, index, Some(items.len()))?;
            sheets.write_given(id, (index..).map(|index| path::join(&place(index))).zip(items), Manner::New)
        })?;
        (index..index + items.len()).for_each(|index| self.note_move(&form, place(index), Fate::Inserted));
        Ok(())
    }

    /// Opens a `gap` of so many items at an index, or else closes the array over it. Every other item keeps its values.
    fn shift(&mut self, before: &Form, array: &[Step], index: usize, gap: Option<usize>) -> Result<()> {
        let (mut patch, Some(old)) = (Patch::default(), before.cursor().follow(array)) else { return Ok(()) };
        let mut wanted: Vec<Cursor<'_>> = old.items().collect();
        if let Some(width) = gap {
            patch.at(array).gap = index..index + width;
            wanted.splice(index..index, std::iter::repeat_n(old.blank_item(), width));
        } else {
            patch.at(array).items.entry(index).or_default().is_removed = true;
            wanted.remove(index);
        }
        // An array or a pointer that one round writes may let more of the parents through.
        for _ in 0..MAX_NESTING {
            self.patch(&*self.form_at(before.id)?, &patch)?;
            let form = self.form_at(before.id)?;
            let actual = form.cursor().follow(array).into_iter().flat_map(Cursor::items);
            let pin = |(index, (wanted, actual))| Some((index, Patch::pinning(wanted, actual)?));
            patch = Patch::default();
            patch.at(array).items = wanted.iter().copied().zip(actual).enumerate().filter_map(pin).collect();
            if !patch.adds() {
                return review_shift([before, &form], array, &wanted);
            }
        }
        refuse!("the other items of {} cannot keep their values", quote(&path::join(array)))
    }

    /// Chooses the definition of a pointer.
    pub fn point(&mut self, id: FileId, path: &str, definition: &str) -> Result<()> {
        let (form, mut patch) = (self.form_at(id)?, Patch::default());
        let (steps, cursor) = form.find_one(path)?;
        if !cursor.is_pointer() {
            refuse!("{} is not a DfnPointer", quote(path));
        }
        let chosen = self.current.schema_named(definition, Role::Definition)?;
        form.library.definition(chosen).map_err(|fault| self.current.error(&fault))?;
        patch.at(&steps).definition = Some(chosen);
        self.step(|sheets| sheets.patch(&form, &patch))
    }

    pub fn set_parents(&mut self, id: FileId, names: &[String]) -> Result<()> {
        self.step(|sheets| sheets.write_parents(id, names))
    }

    pub(super) fn write_parents(&mut self, id: FileId, names: &[String]) -> Result<()> {
        let parents = names.iter().map(|name| self.current.form(name)).collect::<Result<Vec<_>>>()?;
        let file = self.current.file(id).map_err(|fault| self.current.error(&fault))?.clone();
        self.put(
            id,
            file.with_parents(&self.current.library, &parents.iter().map(|parent| parent.name()).collect::<Vec<_>>())?,
        );
        let refused = |reason: &str| Error::Refused(format!("cannot change the parents of {}: {reason}", file.name()));
        self.current.merged(id).map(drop).map_err(|fault| refused(&fault.flaw.message))
    }

    pub fn set_comments(&mut self, id: FileId, text: &str) -> Result<()> {
        self.write_note(id, "COMMENTS", text, false)
    }

    /// Adds a line as the editor does: the time, the user in brackets, the text.
    pub fn add_log(&mut self, id: FileId, time: &str, user: &str, text: &str) -> Result<()> {
        self.write_note(id, "LOG", &format!("{time} ({user}) {text}"), true)
    }

    fn write_note(&mut self, id: FileId, name: &'static str, text: &str, is_added: bool) -> Result<()> {
        let form = self.form_at(id)?;
        self.step(|sheets| form.file.with_note(&form.library, name, text, is_added).map(|file| sheets.put(id, file)))
    }
}

/// Refuses what no text can prevent: an item that moves under a pointer of the parent's, or whose formula then fails.
fn review_shift([before, after]: [&Form; 2], array: &[Step], wanted: &[Cursor<'_>]) -> Result<()> {
    let (mut former, mut present, mut obstacle) = (before.evaluator(), after.evaluator(), None);
    let items = after.cursor().follow(array).into_iter().flat_map(Cursor::items);
    for (&old, new) in wanted.iter().zip(items).filter(|(old, _)| old.node.is_some()) {
        walk_pruned([Some(old), Some(new)], Scope::Written, |_, pair| {
            let [Some(old), Some(new)] = pair else { return false };
            if old.is_pointer() && old.node.is_none() && new.node.is_some() {
                obstacle =
                    Some(format!("one would inherit the pointer {} from a parent's item", quote(&old.element.name)));
            } else if let Some((old, new)) = old.atom().zip(new.atom()).filter(|(old, _)| old.is_computed())
                && former.atom(old).is_ok()
                && let Err(failure) = present.atom(new)
            {
                obstacle = Some(format!("in {}, {}", quote(new.text), failure.reason));
            }
            true
        })?;
    }
    obstacle.map_or(Ok(()), |reason| {
        refuse!("the other items of {} cannot keep their values: {reason}", quote(&path::join(array)))
    })
}

/// The paths to which a copy gave another text. Refuses a formula that worked where it came from, and fails here.
fn review_copy([before, after]: [&Form; 2], steps: &[Step], source: &Form, path: &str) -> Result<Vec<String>> {
    let (top, mut changed, mut working) = (path::join(steps), Vec::new(), Vec::new());
    let (mut theirs, mut ours) = (source.evaluator(), after.evaluator());
    walk_pair([source.at(path), after.cursor().follow(steps)], Scope::Written, |rest, pair| {
        let [Some(original), Some(copy)] = pair.map(|side| side?.atom()) else { return };
        let path = format!("{top}{}{rest}", if rest.is_empty() || rest.starts_with('[') { "" } else { "." });
        if before.raw(&path).ok() != Some(copy.text) {
            working.extend((theirs.atom(original).is_ok() && ours.atom(copy).is_err()).then(|| path.clone()));
            changed.push(path);
        }
    })?;
    verify(before, after, working.iter().map(String::as_str)).map(|()| changed)
}

/// NeL reads a later parent's item past the end of an array, but there is nowhere to write one.
pub(super) fn refuse_unlisted(form: &Form, steps: &[Step]) -> Result<()> {
    let mut cursor = form.cursor();
    for (depth, step) in steps.iter().enumerate() {
        if matches!(step, Step::Item(index) if *index >= cursor.length()) {
            refuse!(
                "{} of {} has {}",
                quote(&path::join(&steps[..depth])),
                form.name(),
                count(cursor.length(), "item")
            );
        }
        cursor = cursor.step(step).unwrap_or(cursor);
    }
    Ok(())
}
