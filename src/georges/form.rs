//! A form with what it inherits, and the values at its paths.

use std::sync::Arc;

use super::cursor::{Atom, Cursor, TextSource};
use super::evaluate::{Evaluated, Evaluator};
use super::form_file::FormFile;
use super::library::{FileId, Library, extension_of};
use super::node::Node;
use super::number;
use super::path::{self, Step};
use super::state::State;
use super::types::Kind;
use super::walk::{Guard, Scope, walk};
use crate::error::{Error, Result, refuse};
use crate::files::{Origin, Place};
use crate::table::Value;
use crate::wording::{count, quote, suggest};

#[derive(Debug)]
pub struct Form {
    pub id: FileId,
    pub parents: Vec<FileId>,
    pub(super) library: Arc<Library>,
    pub(super) file: Arc<FormFile>,
    /// Merged with those of its parents.
    pub(super) root: Arc<Node>,
    /// Higher than that of any ancestor.
    pub(super) generation: usize,
}

/// What stands at a path.
#[derive(Debug)]
pub enum Reading {
    Value(Value<'static>),
    Colour([u8; 3]),
    /// A struct that was not opened, by its path.
    Struct(String),
    Array(String),
    Fields(Vec<(String, Reading)>),
    Items(Vec<Reading>),
}

/// What the game's code may ask a text to be, whatever the type of its atom.
#[derive(Clone, Copy, Debug)]
pub enum Conversion {
    Whole { bits: u32, is_signed: bool },
    Float,
    Flag,
    Colour,
}

/// The places that a user's path means.
pub(super) struct Found<'a> {
    pub places: Vec<(Vec<Step>, Cursor<'a>)>,
    /// It names a field of every item of an array, as `Drops.Chance` does.
    pub is_spread: bool,
}

impl Form {
    /// As its file spells it.
    pub fn name(&self) -> &str {
        self.file.name()
    }

    pub fn key(&self) -> String {
        self.name().to_ascii_lowercase()
    }

    pub fn extension(&self) -> String {
        extension_of(self.name()).to_ascii_lowercase()
    }

    pub fn place(&self) -> &Place {
        &self.file.place
    }

    pub fn comments(&self) -> &str {
        &self.file.notes.comments
    }

    pub fn log(&self) -> &str {
        &self.file.notes.log
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.file.source.bytes().into_owned()
    }

    pub(super) fn cursor(&self) -> Cursor<'_> {
        Cursor::root(&self.library, self.file.definition, Some(&self.root))
    }

    pub(super) fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::within(Some(self.cursor()), self.name())
    }

    /// For a path in NeL's own spelling.
    pub(super) fn at(&self, path: &str) -> Option<Cursor<'_>> {
        self.cursor().follow(&path::parse(path)?)
    }

    /// Also takes `Array.1` for the first item, and `Array.Field` for that field of every item.
    pub(super) fn find(&self, path: &str) -> Result<Found<'_>> {
        let missing = |reason: String| Error::Missing(format!("{} has no {}: {reason}", self.name(), quote(path)));
        let steps = path::parse(path).ok_or_else(|| missing("a path looks like a.b[0].c".to_owned()))?;
        let mut found = Found { places: vec![(Vec::new(), self.cursor())], is_spread: false };
        // Stands in for the items of an empty array, so that a misspelt field is still noticed.
        let mut model = Some(self.cursor());
        for mut step in steps {
            if let Step::Field(name) = &step
                && found.places.first().map(|place| place.1).or(model).is_some_and(Cursor::is_array)
            {
                match path::ordinal(name) {
                    Some(index) => step = Step::Item(index),
                    None => {
                        found = Found { places: found.places.iter().flat_map(items_of).collect(), is_spread: true };
                        model = model.map(Cursor::blank_item);
                    }
                }
            }
            for (steps, cursor) in &mut found.places {
                *cursor = cursor.step(&step).ok_or_else(|| missing(why_not(*cursor, steps, &step)))?;
                steps.push(step.clone());
            }
            model = match (found.places.first(), model.filter(|model| !model.is_pointer()), &step) {
                (Some(place), ..) => Some(place.1),
                (None, Some(model), Step::Field(_)) => {
                    Some(model.step(&step).ok_or_else(|| missing(why_not(model, &[], &step)))?)
                }
                (None, model, _) => model.map(Cursor::blank_item),
            };
        }
        Ok(found)
    }

    pub(super) fn find_one(&self, path: &str) -> Result<(Vec<Step>, Cursor<'_>)> {
        let mut found = self.find(path)?;
        match found.places.pop().filter(|_| !found.is_spread) {
            Some(only) => Ok(only),
            None => refuse!("{} is a field of every item; say which, as in a[0].b", quote(path)),
        }
    }

    fn atom_at(&self, path: &str) -> Result<Atom<'_>> {
        let (_, cursor) = self.find_one(path)?;
        let what = if cursor.is_array() { "an array" } else { "a struct" };
        cursor.atom().ok_or_else(|| Error::Refused(format!("{} is {what}, not a single value", quote(path))))
    }

    pub fn has(&self, path: &str) -> bool {
        !path.is_empty() && self.find(path).is_ok()
    }

    /// The text before labels and formulas are worked out.
    pub fn raw(&self, path: &str) -> Result<&str> {
        Ok(self.atom_at(path)?.text)
    }

    /// The names of a struct's fields.
    pub fn names(&self, path: &str) -> Result<Vec<&str>> {
        Ok(self.find_one(path)?.1.fields().map(|field| &*field.element.name).collect())
    }

    pub fn length(&self, path: &str) -> Result<usize> {
        Ok(self.find_one(path)?.1.length())
    }

    /// The name of the definition of a struct; None for a pointer that no form has chosen one for.
    pub fn definition(&self, path: &str) -> Result<Option<&str>> {
        Ok(self.find_one(path)?.1.definition().map(|definition| self.library.name(definition.id)))
    }

    /// The paths of its atoms; without `defaults`, only of those that it or a parent sets.
    pub fn paths(&self, defaults: bool) -> Result<Vec<String>> {
        let mut paths = Vec::new();
        walk(self.cursor(), if defaults { Scope::All } else { Scope::Written }, |path, cursor| {
            paths.extend(cursor.atom().filter(|atom| defaults || atom.is_written()).map(|_| path.to_owned()));
        })?;
        Ok(paths)
    }

    /// Everything at and below a path. A value that fails is null.
    pub fn read_all(&self, path: &str) -> Result<Reading> {
        let whole = open(self.find_one(path)?.1, &mut self.evaluator(), &mut Guard::default())?;
        Ok(whole.unwrap_or(Reading::Value(Value::Null)))
    }

    pub(super) fn origin_kind(&self, atom: Atom<'_>) -> &'static str {
        match atom.source {
            TextSource::Written(node) if node.file == self.id => "form",
            TextSource::Written(_) => "parent",
            TextSource::Element(_) => "dfn",
            TextSource::Type(_) => "type",
        }
    }
}

impl State {
    /// Structs and arrays are left unopened.
    pub fn read(&self, form: &Form, path: &str) -> Result<Reading> {
        let Found { places, is_spread } = form.find(path)?;
        let read = |(steps, cursor): &(Vec<Step>, Cursor<'_>)| match cursor.atom() {
            Some(atom) => Ok(reading(self.evaluate(form, steps, atom)?, atom)),
            None if cursor.is_array() => Ok(Reading::Array(path::join(steps))),
            None => Ok(Reading::Struct(path::join(steps))),
        };
        if is_spread { places.iter().map(read).collect::<Result<_>>().map(Reading::Items) } else { read(&places[0]) }
    }

    /// What NeL's `getValue` gives.
    pub fn text(&self, form: &Form, path: &str) -> Result<String> {
        let (atom, steps) = (form.atom_at(path)?, path::parse(path).unwrap_or_default());
        Ok(self.evaluate(form, &steps, atom)?.into_text().into_owned())
    }

    /// What NeL's typed `getValue` gives.
    pub fn convert(&self, form: &Form, path: &str, to: Conversion) -> Result<Reading> {
        let text = self.text(form, path)?;
        let (read, what) = match to {
            Conversion::Whole { bits: bits @ (8 | 16 | 32), is_signed } => {
                (number::whole(&text, bits, is_signed).map(Value::Int).map(Reading::Value), "number")
            }
            Conversion::Whole { bits, .. } => refuse!("NeL reads whole numbers of 8, 16 or 32 bits, not {bits}"),
            Conversion::Float => (number::leading(&text).map(Value::Float).map(Reading::Value), "number"),
            Conversion::Flag => (number::flag(&text).map(Value::Bool).map(Reading::Value), "flag"),
            Conversion::Colour => (number::colour(&text).map(Reading::Colour), "colour"),
        };
        read.ok_or_else(|| {
            Error::Refused(format!("{} of {} is {}, which is no {what}", quote(path), form.name(), quote(&text)))
        })
    }

    /// Where the text of an atom stands. For a struct or an array, the first form that writes it, or its element.
    pub fn origin(&self, form: &Form, path: &str) -> Result<Origin> {
        let (_, cursor) = form.find_one(path)?;
        let ((file, span), kind) = match (cursor.atom(), cursor.node) {
            (Some(atom), _) => (atom.location(), form.origin_kind(atom)),
            (None, Some(node)) => {
                ((node.file, node.span.range()), if node.file == form.id { "form" } else { "parent" })
            }
            (None, None) => ((cursor.element.file, cursor.element.span.clone()), "dfn"),
        };
        let (line, column) = self.locate(file, span.start);
        Ok(Origin { file: Some(self.place(file).to_string()), line: Some(line), column: Some(column), kind })
    }

    fn evaluate<'a>(&self, form: &'a Form, steps: &[Step], atom: Atom<'a>) -> Result<Evaluated<'a>> {
        form.evaluator().atom(atom).map_err(|failure| {
            let (file, span) = atom.location();
            let ((line, column), place) = (self.locate(file, span.start), self.place(file));
            let (path, name, reason) = (quote(&path::join(steps)), form.name(), failure.reason);
            let text = if atom.text.is_empty() { String::new() } else { format!("in {}, ", quote(atom.text)) };
            Error::Refused(format!("{place}:{line}:{column}: {path} of {name} has no value: {text}{reason}"))
        })
    }
}

fn reading(value: Evaluated<'_>, atom: Atom<'_>) -> Reading {
    let value = value.typed(atom.of);
    let colour = value.text().filter(|_| atom.of.kind == Kind::Color).and_then(number::colour);
    colour.map_or_else(|| Reading::Value(value.into_owned()), Reading::Colour)
}

/// None for a struct within itself that no form writes.
fn open<'a>(cursor: Cursor<'a>, evaluator: &mut Evaluator<'a>, guard: &mut Guard) -> Result<Option<Reading>> {
    guard.count(1)?;
    if let Some(atom) = cursor.atom() {
        return Ok(Some(evaluator.atom(atom).map_or(Reading::Value(Value::Null), |value| reading(value, atom))));
    }
    if cursor.is_array() {
        let items = cursor.items().filter_map(|item| open(item, evaluator, guard).transpose());
        return items.collect::<Result<_>>().map(|items| Some(Reading::Items(items)));
    }
    if !guard.enter(cursor.definition().map(|definition| definition.id), cursor.node.is_some())? {
        return Ok(None);
    }
    let mut fields = Vec::new();
    for field in cursor.fields() {
        fields.extend(open(field, evaluator, guard)?.map(|read| (field.element.name.to_string(), read)));
    }
    guard.leave();
    Ok(Some(Reading::Fields(fields)))
}

fn items_of<'a>((steps, array): &(Vec<Step>, Cursor<'a>)) -> Vec<(Vec<Step>, Cursor<'a>)> {
    array.items().enumerate().map(|(index, item)| ([steps, &[Step::Item(index)][..]].concat(), item)).collect()
}

/// Why a step leads nowhere from a place.
pub(super) fn why_not(cursor: Cursor<'_>, before: &[Step], step: &Step) -> String {
    let place = quote(&if before.is_empty() { cursor.element.name.to_string() } else { path::join(before) });
    match (step, cursor.definition()) {
        (Step::Field(name), Some(definition)) => {
            let (file, hint) = (cursor.library.name(definition.id), suggest(name, definition.names()));
            format!("{file} has no field {}{hint}", quote(name))
        }
        (Step::Field(_), None) if cursor.is_pointer() => format!("no form chooses a definition for {place}"),
        (Step::Field(_), None) => format!("{place} has no fields"),
        (Step::Item(_), _) if cursor.is_array() => format!("{place} has {}", count(cursor.length(), "item")),
        (Step::Item(_), _) => format!("{place} is not an array"),
    }
}
