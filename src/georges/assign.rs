//! Turns what is assigned to a path into a patch that leaves alone whatever is to stay.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::accept;
use super::cursor::{Atom, Cursor};
use super::definition::Target;
use super::form::{Form, why_not};
use super::form_file::FormFile;
use super::number;
use super::patch::Patch;
use super::path::{self, Step};
use super::source::MAX_NESTING;
use super::types::Kind;
use crate::error::{Error, Result};
use crate::table::Value;
use crate::wording::quote;

/// What is assigned to a path.
#[derive(Clone, Debug)]
pub enum Given {
    Value(Value<'static>),
    /// The text of an atom, which is written unchecked.
    Raw(String),
    Items(Vec<Given>),
    /// A field that is null stays as it is.
    Fields(Vec<(String, Given)>),
    /// What a form has at a path, with the texts as they are written.
    Part(Arc<Form>, String),
}

/// How a place comes to be assigned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// By its own path, so a value is written even if it is inherited.
    Named,
    /// Within a mapping, where a value that is unchanged stays untouched.
    Merged,
    /// Within a list, which also drops the fields that an item leaves out.
    Replacing,
    /// Within an item that is new, and has nothing to keep.
    New,
}

/// A patch that is being put together.
pub(super) struct Assignment<'a> {
    form: &'a Form,
    saved: Option<&'a Form>,
    /// The numbers in each array that was asked about.
    held: HashMap<Vec<Step>, HashSet<u64>>,
    /// For each file that items are taken from.
    tag_ends: HashMap<*const FormFile, HashMap<usize, usize>>,
    pub patch: Patch,
    /// The structs in a list, each with the fields that it was given. The others are to have their defaults.
    pub items: Vec<(Vec<Step>, Vec<String>)>,
    /// The atoms to look at again once it is applied.
    pub checked: Vec<String>,
    /// The places that are then to be made to read as a part of a form does.
    pub copies: Vec<(Vec<Step>, Arc<Form>, String)>,
}

fn refused(steps: &[Step], reason: impl std::fmt::Display) -> Error {
    Error::Refused(format!("cannot set {}: {reason}", quote(&path::join(steps))))
}

impl<'a> Assignment<'a> {
    pub fn new(form: &'a Form, saved: Option<&'a Form>) -> Self {
        Self {
            form,
            saved,
            held: HashMap::default(),
            tag_ends: HashMap::default(),
            items: Vec::new(),
            patch: Patch::default(),
            checked: Vec::new(),
            copies: Vec::new(),
        }
    }

    pub fn add(&mut self, steps: &mut Vec<Step>, cursor: Cursor<'a>, given: &Given, manner: Manner) -> Result<()> {
        match (given, cursor.atom()) {
            (Given::Part(source, path), _) => self.part(steps, cursor, source, path, manner),
            (Given::Raw(text), Some(_)) => {
                self.patch.at(steps).text = Some(text.clone());
                Ok(())
            }
            (Given::Value(value), Some(atom)) => self.value(steps, cursor, atom, value, manner),
            (Given::Items(parts), Some(atom)) if atom.of.kind == Kind::Color => {
                let part =
                    |part: &Given| if let Given::Value(value) = part { value.to_string() } else { "?".to_owned() };
                self.value(steps, cursor, atom, &parts.iter().map(part).collect::<Vec<_>>().join(",").into(), manner)
            }
            (_, Some(_)) => Err(refused(steps, "it is a single value")),
            (Given::Items(items), None) if cursor.is_array() => self.items(steps, cursor, items, manner),
            (Given::Fields(fields), None) if !cursor.is_array() => self.fields(steps, cursor, fields, manner),
            _ if cursor.is_array() => Err(refused(steps, "it is an array, and takes a list")),
            _ => Err(refused(steps, "it is a struct, and takes a mapping")),
        }
    }

    fn value(
        &mut self,
        steps: &[Step],
        cursor: Cursor<'a>,
        atom: Atom<'a>,
        value: &Value<'_>,
        manner: Manner,
    ) -> Result<()> {
        let current = self.form.evaluator().cell(atom);
        let may_stay = match manner {
            Manner::Named => cursor.is_in(self.form.id) && atom.is_written() && !atom.is_computed(),
            Manner::Merged | Manner::Replacing => true,
            Manner::New => false,
        };
        if may_stay && says(atom, value, &current) {
            return Ok(());
        }
        let is_default = || {
            let default = Cursor { node: None, ..cursor }.atom();
            *value != Value::Null && default.is_some_and(|atom| says(atom, value, &self.form.evaluator().cell(atom)))
        };
        // A number that changes places within its array is no new one, to be rounded or held to the bounds.
        let is_moved = cursor.is_item && self.has_held(&steps[..steps.len() - 1], value);
        let text = match accept::text_for(cursor, atom, value, if is_moved { value.number() } else { current.number() })
        {
            // A default need not be among the labels.
            Err(_) if is_default() => String::new(),
            text => text.map_err(|reason| refused(steps, reason))?,
        };
        self.patch.at(steps).text = Some(text);
        self.checked.push(path::join(steps));
        Ok(())
    }

    /// Whether an item of an array has this number, or had it at the last save.
    fn has_held(&mut self, array: &[Step], value: &Value<'_>) -> bool {
        let forms = self.saved.into_iter().chain([self.form]);
        let numbers_of = |form: &'a Form| {
            let (items, mut evaluator) =
                (form.cursor().follow(array).into_iter().flat_map(Cursor::items), form.evaluator());
            items.filter_map(move |item| Some(evaluator.cell(item.atom()?).number()?.to_bits()))
        };
        let held = self.held.entry(array.to_vec()).or_insert_with(|| forms.flat_map(numbers_of).collect());
        value.number().is_some_and(|number| held.contains(&number.to_bits()))
    }

    fn items(&mut self, steps: &mut Vec<Step>, cursor: Cursor<'a>, items: &[Given], manner: Manner) -> Result<()> {
        let (mut evaluator, is_new) = (self.form.evaluator(), manner == Manner::New);
        let old: Vec<_> = cursor.items().filter_map(Cursor::atom).map(|atom| (atom, evaluator.cell(atom))).collect();
        let by_value: HashMap<_, _> =
            old.iter().rev().map(|item| (plainly(item.0, &item.1).to_string(), item)).collect();
        if is_new || items.len() != cursor.length() {
            self.patch.at(steps).length = Some(items.len());
        }
        for (index, item) in items.iter().enumerate() {
            let has_value =
                |(atom, old): &&(Atom<'_>, Value<'_>)| matches!(item, Given::Value(value) if says(*atom, value, old));
            // A value that only moves to another index takes its formula along.
            let moved = match item {
                Given::Value(value) if old.get(index).filter(has_value).is_none() => {
                    by_value.get(&value.to_string()).copied().filter(has_value)
                }
                _ => None,
            };
            steps.push(Step::Item(index));
            match (moved, cursor.item(index).filter(|_| !is_new && index < cursor.length())) {
                (Some((atom, _)), _) => self.patch.at(steps).text = Some(atom.text.to_owned()),
                (None, Some(place)) => self.add(steps, place, item, Manner::Replacing)?,
                (None, None) => self.add(steps, cursor.blank_item(), item, Manner::New)?,
            }
            steps.pop();
        }
        Ok(())
    }

    fn fields(
        &mut self,
        steps: &mut Vec<Step>,
        cursor: Cursor<'a>,
        fields: &[(String, Given)],
        manner: Manner,
    ) -> Result<()> {
        for (name, value) in fields.iter().filter(|(_, value)| !matches!(value, Given::Value(Value::Null))) {
            let step = Step::Field(name.as_str().into());
            let field = cursor.step(&step).ok_or_else(|| Error::Missing(why_not(cursor, steps, &step)))?;
            steps.push(step);
            self.add(steps, field, value, if manner == Manner::Named { Manner::Merged } else { manner })?;
            steps.pop();
        }
        if matches!(manner, Manner::Replacing | Manner::New) {
            self.items.push((steps.clone(), fields.iter().map(|(name, _)| name.clone()).collect()));
        }
        let own = cursor.written_fields().filter(|(_, field)| manner == Manner::Replacing && field.is_in(self.form.id));
        for name in own.map(|(_, field)| &field.element.name) {
            if fields.iter().all(|(given, _)| **given != **name) {
                self.patch.at(steps).fields.entry(name.clone()).or_default().is_removed = true;
            }
        }
        Ok(())
    }

    fn part(
        &mut self,
        steps: &mut Vec<Step>,
        cursor: Cursor<'a>,
        source: &Arc<Form>,
        path: &str,
        manner: Manner,
    ) -> Result<()> {
        let (_, part) = source.find_one(path)?;
        if Arc::ptr_eq(&source.library, &self.form.library) && is_alike(part, cursor) {
            if source.id == self.form.id
                && part.is_item
                && cursor.is_item
                && part.is_in(source.id)
                && part.atom().is_none()
            {
                let ends = self.tag_ends.entry(Arc::as_ptr(&source.file)).or_insert_with(|| source.tag_ends());
                let tag =
                    part.node.map(|node| node.span.range().start).and_then(|start| Some(start..*ends.get(&start)?));
                self.patch.at(steps).markup = tag.map(|tag| source.file.source.text[tag].to_owned());
            }
            self.copies.push((steps.clone(), source.clone(), path.to_owned()));
            return Ok(());
        }
        if steps.len() > MAX_NESTING {
            return Err(refused(steps, format!("it is nested deeper than the limit of {MAX_NESTING}")));
        }
        // Under another definition, or from another load, fields are matched by name.
        let below = |rest: String| Given::Part(source.clone(), format!("{path}{rest}"));
        let given = match (part.atom(), cursor.atom()) {
            (Some(theirs), Some(ours))
                if theirs.of.name.eq_ignore_ascii_case(&ours.of.name) || theirs.is_computed() =>
            {
                if theirs.text == ours.text && !(manner == Manner::New && theirs.is_written()) {
                    return Ok(());
                }
                self.checked.push(path::join(steps));
                Given::Raw(theirs.text.to_owned())
            }
            (Some(theirs), _) => Given::Value(source.evaluator().cell(theirs).into_owned()),
            _ if part.is_array() => Given::Items((0..part.length()).map(|index| below(format!("[{index}]"))).collect()),
            _ => {
                let field =
                    |field: Cursor<'_>| (field.element.name.to_string(), below(format!(".{}", field.element.name)));
                Given::Fields(part.fields().map(field).collect())
            }
        };
        self.add(steps, cursor, &given, manner)
    }
}

/// Whether any text means at one place what it means at the other. Both are of one load.
fn is_alike(first: Cursor<'_>, second: Cursor<'_>) -> bool {
    first.is_array() == second.is_array()
        && match (&first.element.target, &second.element.target) {
            (Target::Atom(ours, default), Target::Atom(theirs, other)) => {
                Arc::ptr_eq(ours, theirs) && default.text == other.text
            }
            (Target::Struct(ours), Target::Struct(theirs)) => ours == theirs,
            (Target::Pointer, Target::Pointer) => true,
            _ => false,
        }
}

/// Whether a given value is the one that an atom has.
fn says(atom: Atom<'_>, given: &Value<'_>, current: &Value<'_>) -> bool {
    let number = |value: &Value<'_>| value.number().filter(|_| !matches!(value, Value::Bool(_)));
    given == current
        || number(given).is_some_and(|given| Some(given) == number(current))
        || *given == plainly(atom, current)
}

/// The value of an atom, with a colour spelt as one is given.
fn plainly<'v>(atom: Atom<'_>, value: &Value<'v>) -> Value<'v> {
    let colour = value.text().filter(|_| atom.of.kind == Kind::Color).and_then(number::colour);
    colour.map_or_else(|| value.clone(), |[red, green, blue]| format!("{red},{green},{blue}").into())
}
