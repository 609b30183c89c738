//! One kind of record as the shared table code sees it, and what the game lets an edit write.

use super::fields::{DAMAGE_DEFAULT, DAMAGE_PREFIX, Field, read_unknown, type_of_unknown};
use super::record::Written;
use super::{Engine, Mod, Record, RecordKind};
use crate::error::{Error, Result, refuse};
use crate::table::{Cell, Frame, Key, Named, RecordId, Records, Request, Type, Value, matches_pattern};
use crate::tdf::Dialect;
use crate::wording::quote;

#[derive(Clone, Copy, Debug)]
pub struct RecordsOf<'a> {
    game: &'a Mod,
    kind: RecordKind,
}

impl Mod {
    pub fn records_of(&self, kind: RecordKind) -> RecordsOf<'_> {
        RecordsOf { game: self, kind }
    }
}

impl<'a> RecordsOf<'a> {
    fn field(&self, key: &str) -> Option<&'static Field> {
        self.kind.schema(self.game.engine).field(key)
    }

    /// Whether this is a key of a unit's own `[SOUNDS]`.
    fn is_sound_event(&self, key: &str) -> bool {
        let event = key.strip_prefix("sounds.").filter(|_| self.kind == RecordKind::Unit);
        event.is_some_and(|event| RecordKind::SoundCategory.schema(self.game.engine).position(event).is_some())
    }

    /// The record, if this key of it may be changed.
    fn editable(&self, id: RecordId, key: &str) -> Result<(Record<'a>, Option<Written<'a>>)> {
        let record = self.game.record(self.kind, id)?;
        if self.kind.naming_key() == Some(key) {
            refuse!("{key} is its name; use rename(), which also changes what refers to it");
        }
        let written = record.written(key);
        written.map_or(Ok(()), |written| self.refuse_if_swallowing(written))?;
        Ok((record, written))
    }

    /// Wider than the rule `missing-semicolon`: a needless refusal costs little, and a lost key does not come back.
    fn refuse_if_swallowing(&self, Written { section, field, .. }: Written<'_>) -> Result<()> {
        let Some(equals) = memchr::memchr(b'=', field.value) else { return Ok(()) };
        let before = section.fold(field.value[..equals].trim_ascii_end());
        let (own, swallowed) = before.rsplit_once([' ', '\t', '\r', '\n', '{']).unwrap_or(("", &before));
        let is_key = self.game.type_of(self.kind, swallowed).is_some();
        // In a sentence, `=` after an ordinary word on the same line is just text.
        if is_key || field.value.contains(&b'\n') || own.trim().parse::<f64>().is_ok() {
            let line = section.document.position(field.id)?.0;
            refuse!(
                "its value on line {line} lacks a ';' and has swallowed {}, which would be lost; add the ';' first",
                quote(swallowed)
            );
        }
        Ok(())
    }
}

impl Records for RecordsOf<'_> {
    fn noun(&self) -> &'static str {
        self.kind.noun()
    }

    fn roster(&self) -> &[Named] {
        self.game.roster(self.kind)
    }

    fn frame(&self, rows: &[Named], request: &Request) -> Result<Frame> {
        self.game.frame(self.kind, rows, request)
    }

    fn is_computed(&self, column: &str) -> bool {
        super::gather::escape_reserved(self.kind, column).is_some()
    }

    fn key(&self, key: &str) -> Result<Key> {
        let is_stray_target = key != DAMAGE_DEFAULT
            && self.field(key).is_some_and(|field| field.key != key)
            && !self.game.is_damage_target(key);
        match self.game.type_of(self.kind, key).filter(|_| !is_stray_target) {
            Some(kind) => Ok(Key { kind, is_declared: self.field(key).is_some() }),
            None if self.is_sound_event(key) => Ok(Key { kind: Type::Text, is_declared: false }),
            None if self.is_computed(key) => {
                refuse!("{key} is worked out, not written in a file, so it cannot be changed")
            }
            None => Err(Error::Missing(self.game.no_such_key(self.kind, key))),
        }
    }

    fn declared_type(&self, key: &str) -> Option<Type> {
        self.field(key).map(Field::value_type)
    }

    fn keys_matching(&self, id: RecordId, pattern: &str, for_arithmetic: bool) -> Vec<String> {
        let mut keys = self.game.record(self.kind, id).map(Record::written_keys).unwrap_or_default();
        keys.retain(|key| matches_pattern(pattern, key));
        // Kingdoms' entries are factors on the default, so they stay in proportion by being left alone.
        if for_arithmetic && self.game.engine == Engine::Kingdoms && matches_pattern(pattern, DAMAGE_DEFAULT) {
            keys.retain(|key| key == DAMAGE_DEFAULT || !key.starts_with(DAMAGE_PREFIX));
        }
        keys
    }

    fn cell(&self, id: RecordId, key: &str) -> Cell<'_> {
        let record = self.game.record(self.kind, id).ok();
        let written = record.and_then(|record| record.written(key));
        let (text, field) = (written.map(|written| (written.field.value, written.section.document)), self.field(key));
        let read = text.and_then(|(text, document)| match field {
            Some(field) => field.read(text, document),
            None => Some(read_unknown(
                text,
                self.game.type_of(self.kind, key).unwrap_or_else(|| type_of_unknown([text])),
                document,
            )),
        });
        let is_placeholder = read.is_none() && field.is_none_or(Field::hides_default);
        let value = read.unwrap_or_else(|| self.fallback(id, key));
        Cell { value, is_written: written.is_some(), is_placeholder }
    }

    fn fallback(&self, id: RecordId, key: &str) -> Value<'_> {
        self.field(key).and_then(|field| Some(self.game.record(self.kind, id).ok()?.default(field))).unwrap_or_default()
    }

    fn operand(&self, id: RecordId, key: &str) -> Result<Option<f64>> {
        let written = self.game.record(self.kind, id)?.written(key);
        // Spring reads such a value as 0, on which scaling would quietly have no effect.
        written
            .filter(|_| self.game.engine == Engine::Spring)
            .map_or(Ok(()), |written| self.refuse_if_swallowing(written))?;
        let written = written.map(|written| (written.field.value, written.section));
        match (self.field(key), written) {
            (Some(field), Some((text, section))) => field.operand(text, section.document.dialect()),
            (Some(field), None) if field.hides_default() => Ok(None),
            (Some(field), None) => Ok(field.constant_default().or_else(|| self.cell(id, key).value.number())),
            (None, None) => Ok(None),
            (None, Some((text, section))) => match read_unknown(text, Type::Float, section.document) {
                Value::Text(text) => refuse!("{} is not a number", quote(&text)),
                number => Ok(number.number()),
            },
        }
    }

    fn text_for(&self, id: RecordId, key: &str, value: &Value<'_>) -> Result<Option<String>> {
        let document = self.game.record(self.kind, id)?.section.document;
        let (mut text, current, field) = (value.to_written()?, self.cell(id, key).value, self.field(key));
        let bytes = document.writable_value(&text)?;
        let read = match field {
            Some(field) => field.read(&bytes, document).unwrap_or_default(),
            None => read_unknown(&bytes, if current.text().is_some() { Type::Text } else { Type::Float }, document),
        };
        let is_caseless =
            field.is_some_and(|field| field.value_type() == Type::Reference || self.kind.naming_key() == Some(key));
        let is_same = |other: &Value<'_>| {
            *other == current
                || (current != Value::Null && (is_caseless || other.number().is_some()) && other.is_like(&current))
        };
        if !is_same(value) {
            field.map_or(Ok(()), |field| field.refuse_unless_it_fits(value, bytes.len(), &current))?;
        }
        if is_same(&read) {
            return Ok(None);
        }
        let (_, written) = self.editable(id, key)?;
        if let (Engine::Ta, RecordKind::Weapon, "id", Value::Int(slot)) = (self.game.engine, self.kind, key, value)
            && u8::try_from(*slot).is_err()
        {
            refuse!("{slot} is not one of TA's weapon IDs, which run from 0 to 255");
        }
        // Spring counts the blanks before the `;` as part of a value, but they are not part of a number.
        if let Some(old) = written
            .map(|written| written.field.value)
            .filter(|_| document.dialect() == Dialect::Spring && value.number().is_some())
        {
            text.extend(old[old.trim_ascii_end().len()..].iter().map(|&blank| char::from(blank)));
        }
        Ok(Some(text))
    }

    fn former_values(&self, id: RecordId, key: &str) -> Vec<Value<'_>> {
        let (Some(saved), Ok(record)) = (&self.game.history.saved, self.game.record(self.kind, id)) else {
            return Vec::new();
        };
        if std::sync::Arc::ptr_eq(&saved.files[id.file as usize], &self.game.files[id.file as usize])
            && self.field(key).is_none_or(|field| field.inputs().is_empty())
        {
            return Vec::new();
        }
        let (path, name) = key.rsplit_once('.').unwrap_or(("", key));
        let holder = path
            .split('.')
            .filter(|part| !part.is_empty())
            .try_fold(record.section, |section, part| section.section(part));
        let (document, field) = (record.section.document, self.field(key));
        let texts = holder
            .map(|holder| document.former_values(holder.id, name, saved.document(id.file).checkpoint()))
            .unwrap_or_default();
        let read = |text| match (text, field) {
            (Some(text), Some(field)) => field.read(text, document),
            (Some(text), None) => Some(read_unknown(text, Type::Float, document)),
            (None, field) => Some(record.default(field?)),
        };
        // A default that follows another key moves without an edit of its own.
        let at_save = saved.record(self.kind, id).ok().and_then(|record| record.value(key)).map(|(value, _)| value);
        texts.into_iter().filter_map(read).chain(at_save).collect()
    }

    fn can_unset(&self, id: RecordId, key: &str) -> Result<bool> {
        let (record, Some(written)) = self.editable(id, key)? else { return Ok(false) };
        if (self.game.engine, self.kind, key) == (Engine::Ta, RecordKind::Weapon, "id") {
            refuse!("TA cannot use a weapon without an ID");
        }
        if record.own_field(key).is_none() {
            refuse!("the entry is left over from a weapon in {} that has the same ID", self.game.place(written.file));
        }
        let mut copies = written.section.fields().filter(|field| field.key.eq_ignore_ascii_case(written.field.key));
        copies.try_for_each(|field| self.refuse_if_swallowing(Written { field, ..written })).map(|()| true)
    }

    fn title(&self, id: RecordId) -> Option<String> {
        let record = self
            .game
            .record(self.kind, id)
            .ok()
            .filter(|_| matches!(self.kind, RecordKind::Unit | RecordKind::Weapon))?;
        record
            .section
            .field("name")
            .map(|name| record.section.decode(name.value).trim().to_owned())
            .filter(|name| !name.is_empty())
    }

    fn keys_to_compare(&self, id: RecordId, other: &Self, other_id: RecordId) -> Vec<String> {
        let (Ok(ours), Ok(theirs)) = (self.game.record(self.kind, id), other.game.record(self.kind, other_id)) else {
            return Vec::new();
        };
        let mut keys = ours.section.keys_that_may_differ(theirs.section);
        for record in [ours, theirs].into_iter().filter(|record| !record.replaced().is_empty()) {
            keys.extend(record.damage().into_iter().map(|(target, _)| format!("{DAMAGE_PREFIX}{target}")));
        }
        let mut seen = foldhash::HashSet::default();
        // A schema is compared as a record of its own, and a name as the record's identity.
        keys.retain(|key| {
            (self.kind != RecordKind::Map || !key.contains('.'))
                && self.kind.naming_key() != Some(key)
                && seen.insert(key.clone())
        });
        keys.into_iter().map(|key| super::gather::escape_reserved(self.kind, &key).unwrap_or(key)).collect()
    }
}
