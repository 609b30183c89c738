//! Forms as the shared table code sees them.

use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::accept;
use super::columns::{Matcher, Outline, loosely};
use super::cursor::{Atom, Cursor};
use super::evaluate::{Evaluated, Evaluator};
use super::form::Form;
use super::formula::Formula;
use super::frame::{column_name, frame};
use super::library::FileId;
use super::path;
use super::rewording::{self, value_at};
use super::sheets::Sheets;
use super::state::{Roster, State};
use super::types::Kind;
use super::walk::{Scope, walk};
use crate::error::{Error, Result, refuse};
use crate::table::{Cell, Frame, Key, Named, Operation, RecordId, Records, Request, Type, Value, is_pattern};
use crate::wording::{quote, suggest};

pub const NOUN: &str = "sheet";

/// The forms of one extension, or any that are to be compared.
pub struct Forms<'a> {
    state: &'a State,
    roster: Arc<Roster>,
    /// None for forms of several extensions, which make no table.
    definition: Option<FileId>,
    sheets: Option<&'a Sheets>,
    loaded: OnceLock<Vec<Arc<Form>>>,
    keys: OnceLock<Keys>,
}

/// Every path that some form has.
struct Keys {
    types: HashMap<String, Arc<super::types::Type>>,
    by_loose_spelling: HashMap<String, Option<String>>,
}

impl Sheets {
    /// The extension is in lower case.
    pub fn forms_of(&self, extension: &str) -> Forms<'_> {
        let state = self.state();
        let definition = state.library.definition_for(extension).filter(|&id| state.library.definition(id).is_ok());
        Forms { definition, sheets: Some(self), ..Forms::among(state, state.roster(extension)) }
    }
}

impl<'a> Forms<'a> {
    pub(super) fn among(state: &'a State, roster: Arc<Roster>) -> Self {
        Self { state, roster, definition: None, sheets: None, loaded: OnceLock::new(), keys: OnceLock::new() }
    }

    /// What the table holds at one path for some of its forms.
    pub fn values(&self, ids: &[RecordId], typed: &str) -> Result<Vec<Value<'static>>> {
        let key = self.spell(typed);
        self.key(&key)?;
        ids.iter().map(|id| Ok(value_at(&*self.state.form_at(id.file)?, &key))).collect()
    }

    fn blank(&self) -> Option<Cursor<'a>> {
        Some(Cursor::root(&self.state.library, self.definition?, None))
    }

    fn keys(&self) -> &Keys {
        self.keys.get_or_init(|| {
            let loaded = || self.roster.rows.iter().flat_map(|row| self.state.form_at(row.id.file)).collect();
            let outline = self.blank().map(|blank| Outline::of(blank, self.loaded.get_or_init(loaded)));
            let atoms = outline.iter().flat_map(|outline| outline.atoms(true).unwrap_or_default());
            Keys {
                types: atoms.filter_map(|(path, cursor)| Some((path, cursor.element.atom_type()?.clone()))).collect(),
                by_loose_spelling: outline.map(|outline| outline.by_loose_spelling()).unwrap_or_default(),
            }
        })
    }

    /// The type of the atom at a path, if any of the forms has one there.
    fn type_at(&self, key: &str) -> Option<&super::types::Type> {
        let steps = path::parse(key)?;
        match self.blank()?.follow(&steps) {
            Some(fixed) => Some(fixed.atom()?.of),
            None => self.keys().types.get(&path::join(&steps)).map(Arc::as_ref),
        }
    }

    fn with_atom<T>(
        &self,
        id: RecordId,
        key: &str,
        work: impl for<'f> FnOnce(&'f Form, Cursor<'f>, Atom<'f>) -> T,
    ) -> Option<T> {
        let form = self.state.form_at(id.file).ok()?;
        let cursor = form.at(key)?;
        Some(work(&form, cursor, cursor.atom()?))
    }

    fn hint(&self, key: &str) -> String {
        let mut paths: Vec<&String> = self.keys().types.keys().collect();
        paths.sort_unstable();
        suggest(key, paths)
    }
}

impl Records for Forms<'_> {
    fn noun(&self) -> &'static str {
        NOUN
    }

    fn roster(&self) -> &[Named] {
        &self.roster.rows
    }

    fn frame(&self, rows: &[Named], request: &Request) -> Result<Frame> {
        let Some(blank) = self.blank() else { refuse!("these sheets have no definition in common") };
        frame(blank, rows, &self.state.forms_at(rows)?, request)
    }

    /// A spreadsheet or a command line may have lost the letter case or the blanks of a path.
    fn spell(&self, typed: &str) -> String {
        let exact = self.type_at(typed).and_then(|_| path::parse(typed)).map(|steps| path::join(&steps));
        let found = exact.or_else(|| self.keys().by_loose_spelling.get(&loosely(typed))?.clone());
        found.map_or_else(|| typed.to_owned(), |path| column_name(&path))
    }

    fn spell_header(&self, header: &str, _folded: &str) -> String {
        Some(self.spell(header)).filter(|key| self.type_at(key).is_some()).unwrap_or_else(|| header.trim().to_owned())
    }

    /// Names may have a `?` in them. A struct, an array or a field of every item stands for several values.
    fn is_pattern(&self, key: &str) -> bool {
        let is_spread = || {
            let matcher = Matcher::new(key);
            self.keys().types.keys().any(|path| matcher.covers(path))
        };
        self.type_at(key).is_none() && (is_pattern(key) || is_spread())
    }

    fn labelled(&self, key: &str, text: &str) -> Option<Value<'static>> {
        let of = self.type_at(key).filter(|of| !of.is_flag)?;
        if of.kind == Kind::Color
            && let Ok(colour) = accept::colour(text)
        {
            return Some(colour.into());
        }
        let label = of.label(text).or_else(|| of.label_in_any_case(text))?;
        match *of.label_formula(label) {
            Formula::Number(number) if of.kind.is_numeric() => Some(Value::Float(number)),
            _ => (!of.kind.is_numeric()).then(|| of.labels[label].value.clone().into()),
        }
    }

    fn has_formulas(&self) -> bool {
        true
    }

    fn extend_formula(&self, id: RecordId, key: &str, operation: &Operation) -> Result<Option<String>> {
        let (sign, amount) = match *operation {
            Operation::Scale(factor) if factor != 1.0 => ('*', factor),
            Operation::Add(term) if term != 0.0 => (if term < 0.0 { '-' } else { '+' }, term.abs()),
            _ => return Ok(None),
        };
        let extend = self.with_atom(id, key, |form, _, atom| {
            if !atom.is_computed() || atom.of.is_closed() || form.evaluator().atom(atom).is_err() {
                return Ok(None);
            }
            let start = match atom.formula {
                Formula::Label(label)
                    if atom.of.label_in_any_case(atom.text) == Some(*label) && !atom.text.contains('"') =>
                {
                    format!("\"{}\"", atom.text)
                }
                Formula::Label(label) => format!("({})", atom.of.labels[*label].value),
                _ => format!("({})", atom.text),
            };
            Ok(Some(format!("{start}{sign}{}", Value::Float(amount).to_written()?)))
        });
        extend.unwrap_or(Ok(None))
    }

    fn is_computed(&self, column: &str) -> bool {
        column == NOUN
    }

    fn key(&self, key: &str) -> Result<Key> {
        match self.type_at(key) {
            Some(of) => Ok(Key { kind: of.column_type(), is_declared: true }),
            None if self.blank().zip(path::parse(key)).is_some_and(|(blank, steps)| blank.follow(&steps).is_some()) => {
                refuse!("{} is not a single value; assign it form by form", quote(key))
            }
            None => {
                Err(Error::Missing(format!("none of these sheets has a value at {}{}", quote(key), self.hint(key))))
            }
        }
    }

    fn declared_type(&self, key: &str) -> Option<Type> {
        self.type_at(key).map(super::types::Type::column_type)
    }

    /// Arithmetic goes into a struct or an array. Other edits mean it as a whole.
    fn keys_matching(&self, id: RecordId, pattern: &str, for_arithmetic: bool) -> Vec<String> {
        let (matcher, mut keys) = (Matcher::new(pattern), Vec::new());
        let Ok(form) = self.state.form_at(id.file) else { return keys };
        if !for_arithmetic && !pattern.is_empty() && form.at(pattern).is_some() {
            return vec![pattern.to_owned()];
        }
        _ = walk(form.cursor(), Scope::Written, |path, cursor| {
            let is_meant = || if for_arithmetic { matcher.covers(path) } else { matcher.names(path) };
            keys.extend((cursor.written_text().is_some() && is_meant()).then(|| path.to_owned()));
        });
        keys
    }

    fn cell(&self, id: RecordId, key: &str) -> Cell<'_> {
        let form = self.state.form_at(id.file).ok();
        let is_written = form.as_ref().is_some_and(|form| form.at(key).is_none_or(|cursor| cursor.is_in(form.id)));
        let value = form.map_or(Value::Null, |form| value_at(&form, key));
        Cell { is_written: is_written && value != Value::Null, value, is_placeholder: false }
    }

    /// A key that comes to be written with the value that it had is left to [`rewording`](Self::rewording).
    fn fallback(&self, id: RecordId, key: &str) -> Value<'_> {
        self.cell(id, key).value
    }

    fn operand(&self, id: RecordId, key: &str) -> Result<Option<f64>> {
        let operand = self.with_atom(id, key, |form, _, atom| match form.evaluator().atom(atom) {
            _ if atom.text.is_empty() => Ok(None),
            Ok(Evaluated::Number(shown)) => {
                Ok(Some(if let Formula::Number(all) = atom.formula { *all } else { shown }))
            }
            Ok(Evaluated::Text(text)) => refuse!("{} is not a number", quote(&text)),
            Err(failure) => refuse!("{} has no value: {}", quote(atom.text), failure.reason),
        });
        operand.unwrap_or(Ok(None))
    }

    fn text_for(&self, id: RecordId, key: &str, value: &Value<'_>) -> Result<Option<String>> {
        let form = self.state.form_at(id.file)?;
        let way_out = if key.contains('[') { "; an array gets more items through its form, with append()" } else { "" };
        let (_, cursor) = form.find_one(key).map_err(|absence| Error::Missing(format!("{absence}{way_out}")))?;
        let Some(atom) = cursor.atom() else { refuse!("it is not a single value") };
        let current = form.evaluator().cell(atom);
        let is_current =
            |other: &Value<'_>| *other == current || (other.number().is_some() && other.number() == current.number());
        if !atom.is_computed() && is_current(value) {
            return Ok(None);
        }
        let text = accept::text_for(cursor, atom, value, current.number())?;
        let formula = Formula::compile(&text, atom.of);
        let written = Atom { formula: &formula, ..atom };
        // Other failures may depend on the rest of the edit, and are found once it is made.
        if !formula.fits(form.cursor())
            && let Err(failure) = form.evaluator().atom(written)
        {
            refuse!("in {}, {}", quote(&text), failure.reason);
        }
        let is_same =
            formula.is_plain() && !atom.is_computed() && is_current(&Evaluator::within(None, "").cell(written));
        Ok((!is_same && text != atom.text).then_some(text))
    }

    fn former_values(&self, id: RecordId, key: &str) -> Vec<Value<'_>> {
        self.sheets.map_or_else(Vec::new, |sheets| sheets.former_values(id.file, key))
    }

    fn can_unset(&self, id: RecordId, key: &str) -> Result<bool> {
        match self.state.form_at(id.file)?.at(key).map(|cursor| (cursor.is_in(id.file), cursor.is_item)) {
            Some((true, true)) => refuse!("it is an item, and the later ones would move; delete it from its form"),
            found => Ok(found.is_some_and(|(is_own, _)| is_own)),
        }
    }

    fn title(&self, _id: RecordId) -> Option<String> {
        None
    }

    fn keys_to_compare(&self, id: RecordId, other: &Self, other_id: RecordId) -> Vec<String> {
        let forms = self.state.form_at(id.file).ok().zip(other.state.form_at(other_id.file).ok());
        forms.map_or_else(Vec::new, |(old, new)| rewording::keys_to_compare(&old, &new))
    }

    fn rewording(&self, id: RecordId, other: &Self, other_id: RecordId, key: &str) -> Option<[Value<'static>; 2]> {
        rewording::rewording([&*self.state.form_at(id.file).ok()?, &*other.state.form_at(other_id.file).ok()?], key)
    }
}
