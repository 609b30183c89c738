//! Edits of one form.

use super::accept;
use super::cells::value_at;
use super::cursor::Cursor;
use super::evaluate::Evaluated;
use super::form::{Form, why_not};
use super::library::{FileId, Role};
use super::patch::Patch;
use super::path::{self, Step};
use super::sheets::Sheets;
use super::source::MAX_NESTING;
use super::types::Kind;
use crate::error::{Error, Result, refuse};
use crate::table::Value;
use crate::wording::{count, quote};

/// What is assigned to a path.
#[derive(Clone, Debug)]
pub enum Given {
    Value(Value<'static>),
    /// The text of an atom, which is written unchecked.
    Raw(String),
    Items(Vec<Given>),
    Fields(Vec<(String, Given)>),
}

/// A patch that is being put together, and the atoms to look at again once it is applied.
#[derive(Default)]
struct Assignment {
    patch: Patch,
    checked: Vec<String>,
}

impl Assignment {
    fn add(&mut self, steps: &mut Vec<Step>, cursor: Cursor<'_>, given: &Given) -> Result<()> {
        let refused = |reason: String| Error::Refused(format!("cannot set {}: {reason}", quote(&path::join(steps))));
        match (given, cursor.atom()) {
            (Given::Raw(text), Some(_)) => self.patch.at(steps).text = Some(text.clone()),
            (Given::Value(value), Some(atom)) => {
                let text = accept::text_for(cursor, atom, value).map_err(|reason| refused(reason.to_string()))?;
                self.patch.at(steps).text = Some(text);
                self.checked.push(path::join(steps));
            }
            (Given::Items(parts), Some(atom)) if atom.of.kind == Kind::Color => {
                let part =
                    |part: &Given| if let Given::Value(value) = part { value.to_string() } else { "?".to_owned() };
                self.add(steps, cursor, &Given::Value(parts.iter().map(part).collect::<Vec<_>>().join(",").into()))?;
            }
            (_, Some(_)) => return Err(refused("it is a single value".to_owned())),
            (Given::Items(items), None) if cursor.is_array() => {
                self.patch.at(steps).length = Some(items.len());
                for (index, item) in items.iter().enumerate() {
                    steps.push(Step::Item(index));
                    self.patch.at(steps).is_fresh = cursor.blank_item().atom().is_none();
                    self.add(steps, cursor.blank_item(), item)?;
                    steps.pop();
                }
            }
            (Given::Fields(fields), None) if !cursor.is_array() => {
                for (name, value) in fields {
                    let step = Step::Field(name.as_str().into());
                    let field = cursor.step(&step).ok_or_else(|| Error::Missing(why_not(cursor, steps, &step)))?;
                    steps.push(step);
                    self.add(steps, field, value)?;
                    steps.pop();
                }
            }
            _ if cursor.is_array() => return Err(refused("it is an array, and takes a list".to_owned())),
            _ => return Err(refused("it is a struct, and takes a mapping".to_owned())),
        }
        Ok(())
    }
}

/// Refuses a formula that has just been written, if it fails or leaves the bounds of its type.
pub(super) fn verify<'a>(form: &Form, paths: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let mut evaluator = form.evaluator();
    for (path, atom) in paths.into_iter().filter_map(|path| Some((path, form.at(path)?.atom()?))) {
        let reason = match evaluator.atom(atom) {
            Err(failure) => Some(format!("in {}, {}", quote(atom.text), failure.reason)),
            Ok(Evaluated::Number(number)) if atom.of.label(atom.text).is_none() => match number.is_finite() {
                true => atom.of.breach(number),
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
        self.step(|sheets| sheets.write_given(id, path, given))
    }

    fn write_given(&mut self, id: FileId, path: &str, given: &Given) -> Result<()> {
        let (form, mut assignment) = (self.form_at(id)?, Assignment::default());
        for (mut steps, cursor) in form.find(path)?.places {
            refuse_unlisted(&form, &steps)?;
            let is_there = |value: &Value<'_>| {
                cursor.is_in(id)
                    && cursor.atom().is_some_and(|atom| atom.is_written() && !atom.is_computed())
                    && value_at(&form, &path::join(&steps)) == *value
            };
            if !matches!(given, Given::Value(value) if is_there(value)) {
                assignment.add(&mut steps, cursor, given)?;
            }
        }
        self.patch(&form, &assignment.patch)?;
        verify(&*self.form_at(id)?, assignment.checked.iter().map(String::as_str))?;
        for path in assignment.checked {
            let former = value_at(&form, &path);
            self.note_former_value(id, path, former);
        }
        Ok(())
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
            return self.step(|sheets| sheets.shift(&form, array, *index, false));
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
        })
    }

    /// Puts an item into an array before the one at `index`, or else at its end.
    pub fn insert(&mut self, id: FileId, path: &str, index: Option<usize>, item: &Given) -> Result<()> {
        let form = self.form_at(id)?;
        let (steps, array) = form.find_one(path)?;
        if !array.is_array() {
            refuse!("{} is not an array", quote(path));
        }
        refuse_unlisted(&form, &steps)?;
        let index = index.unwrap_or(usize::MAX).min(array.length());
        self.step(|sheets| {
            sheets.shift(&form, &steps, index, true)?;
            sheets.write_given(id, &format!("{}[{index}]", path::join(&steps)), item)
        })
    }

    /// Opens a gap at an index, or closes the array over it. Every other item keeps its values.
    fn shift(&mut self, before: &Form, array: &[Step], index: usize, is_gap: bool) -> Result<()> {
        let (mut patch, Some(old)) = (Patch::default(), before.cursor().follow(array)) else { return Ok(()) };
        let mut wanted: Vec<Cursor<'_>> = old.items().collect();
        if is_gap {
            patch.at(array).gap = Some(index);
            wanted.insert(index, old.blank_item());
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
                return Ok(());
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
        let form = self.form_at(id)?;
        self.put(id, form.with_parents(&parents.iter().map(|parent| parent.name()).collect::<Vec<_>>())?);
        let refused = |reason: &str| Error::Refused(format!("cannot change the parents of {}: {reason}", form.name()));
        self.current.merged(id).map(drop).map_err(|fault| refused(&fault.flaw.message))
    }

    pub fn set_comments(&mut self, id: FileId, text: &str) -> Result<()> {
        self.step(|sheets| sheets.form_at(id)?.with_note("COMMENTS", text, false).map(|file| sheets.put(id, file)))
    }

    /// Adds a line as the editor does: the time, the user in brackets, the text.
    pub fn add_log(&mut self, id: FileId, time: &str, user: &str, text: &str) -> Result<()> {
        let line = format!("{time} ({user}) {text}");
        self.step(|sheets| sheets.form_at(id)?.with_note("LOG", &line, true).map(|file| sheets.put(id, file)))
    }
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
