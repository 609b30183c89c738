//! One unit or weapon, read key by key.

use std::borrow::Cow;

use super::fields::{DAMAGE_DEFAULT, DAMAGE_PREFIX, Field, Input, RECORD_NAME, Schema, read_unknown};
use super::gather::{escape_reserved, gather};
use super::{Engine, Mod, RecordKind};
use crate::error::{Error, Result};
use crate::files::{Origin, Place};
use crate::table::{RecordId, Type, Value, find};
use crate::tdf::{self, Section};
use crate::wording::{quote, suggest};

/// What people call a key before they know its name.
const EVERYDAY_WORDS: [(&str, &str); 10] = [
    ("health", "maxdamage"),
    ("hp", "maxdamage"),
    ("hitpoints", "maxdamage"),
    ("speed", "maxvelocity"),
    ("cost", "buildcostmetal"),
    ("metal", "buildcostmetal"),
    ("energy", "buildcostenergy"),
    ("damage", DAMAGE_DEFAULT),
    ("reload", "reloadtime"),
    ("aoe", "areaofeffect"),
];

/// The key that someone probably means by an everyday word.
pub fn usual_key(word: &str) -> Option<&'static str> {
    EVERYDAY_WORDS.iter().find(|(everyday, _)| *everyday == word).map(|&(_, key)| key)
}

/// A typed view of one section.
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    pub game: &'a Mod,
    pub kind: RecordKind,
    pub id: RecordId,
    pub section: Section<'a>,
}

/// The field that the game reads for a key, and the section that holds it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Written<'a> {
    pub file: u32,
    pub section: Section<'a>,
    pub field: tdf::Field<'a>,
}

impl Mod {
    pub fn record(&self, kind: RecordKind, id: RecordId) -> Result<Record<'_>> {
        match self.section(id.file, id.node) {
            Ok(section) => Ok(Record { game: self, kind, id, section }),
            Err(_) => Err(Error::Refused(format!("this {} no longer exists", kind.noun()))),
        }
    }

    /// Looks a record up by its name, in any letter case.
    pub fn find(&self, kind: RecordKind, name: &str) -> Option<Record<'_>> {
        self.record(kind, find(self.roster(kind), name)?.id).ok()
    }

    /// The type of a lower-case key, if the engine knows it or some record writes it.
    pub fn type_of(&self, kind: RecordKind, key: &str) -> Option<Type> {
        kind.schema(self.engine).field(key).map(Field::value_type).or_else(|| self.own_keys(kind).get(key).copied())
    }

    /// Every key for which [`type_of`](Self::type_of) has an answer, but for the `[DAMAGE]` entries that no weapon has.
    pub fn keys(&self, kind: RecordKind) -> impl Iterator<Item = &str> {
        let mut own: Vec<&str> = self.own_keys(kind).keys().map(String::as_str).collect();
        own.sort_unstable();
        kind.schema(self.engine).fields.iter().map(|field| field.key).chain(own)
    }

    /// Where to look for what people ask of units, but that is no key of theirs.
    pub(super) fn found_elsewhere(&self, kind: RecordKind, key: &str) -> Option<&'static str> {
        match key {
            _ if kind != RecordKind::Unit => None,
            "role" | "tier" | "domain" | "dps" => Some("it is a column of balance(), whose rows select() takes"),
            _ => RecordKind::Weapon.schema(self.engine).field(key).map(|_| "it is a key of weapons"),
        }
    }

    pub fn no_such_key(&self, kind: RecordKind, key: &str) -> String {
        if let Some(hint) = self.found_elsewhere(kind, key) {
            return format!("no {} has the key {}; {hint}", kind.noun(), quote(key));
        }
        let units = self
            .roster(RecordKind::Unit)
            .iter()
            .filter(|_| kind == RecordKind::Weapon && key.starts_with(DAMAGE_PREFIX));
        let known = self.keys(kind).map(str::to_owned).chain(units.map(|unit| format!("{DAMAGE_PREFIX}{}", unit.name)));
        let hint = suggest(usual_key(key).filter(|meant| self.type_of(kind, meant).is_some()).unwrap_or(key), known);
        format!("no {} has the key {}{hint}", kind.noun(), quote(key))
    }
}

impl<'a> Record<'a> {
    /// In lower case.
    pub fn name(self) -> String {
        self.game.name_of(self.kind, &self.game.files[self.id.file as usize], self.section)
    }

    pub fn place(self) -> &'a Place {
        self.game.place(self.id.file)
    }

    pub fn schema(self) -> &'static Schema {
        self.kind.schema(self.game.engine)
    }

    /// What the game has for a lower-case key. None if neither the engine nor any record knows the key.
    pub fn value(self, key: &str) -> Option<(Value<'a>, Type)> {
        if let Some(field) = self.schema().field(key) {
            return Some((self.input(key, field, &|key| self.text_of(key)).value, field.value_type()));
        }
        let kind = self.game.type_of(self.kind, key)?;
        let read = |written: Written<'a>| read_unknown(written.field.value, kind, written.section.document);
        Some((self.written(key).map_or(Value::Null, read), kind))
    }

    /// Where the value of a lower-case key comes from.
    pub fn origin(self, key: &str) -> Result<Origin> {
        if self.game.type_of(self.kind, key).is_none() {
            return Err(Error::Missing(self.game.no_such_key(self.kind, key)));
        }
        let is_used = |written: &Written<'_>| {
            self.schema()
                .field(key)
                .is_none_or(|field| field.read(written.field.value, written.section.document).is_some())
        };
        let Some(written) = self.written(key).filter(is_used) else { return Ok(Origin::DEFAULT) };
        written.section.document.origin(written.field.id, Some(self.game.place(written.file).to_string()))
    }

    /// The keys that the record writes, lower-case and dotted, in file order.
    pub fn written_keys(self) -> Vec<String> {
        gather(&[self], true).into_iter().flatten().map(|column| column.key).collect()
    }

    /// The keys that the record writes, then the others that the engine reads.
    pub fn keys(self) -> Vec<Cow<'static, str>> {
        let written = self.written_keys();
        let is_written: foldhash::HashSet<&str> = written.iter().map(String::as_str).collect();
        let others =
            self.schema().fields.iter().filter(|field| field.is_core || (field.is_read && field.numbers.is_none()));
        let others: Vec<_> =
            others.filter(|field| !is_written.contains(field.key)).map(|field| field.key.into()).collect();
        written.into_iter().map(Cow::Owned).chain(others).collect()
    }

    /// A weapon's `[DAMAGE]` entries by lower-case target, with `default` first.
    pub fn damage(self) -> Vec<(String, Value<'a>)> {
        let default = self.value(DAMAGE_DEFAULT).map(|(value, _)| ("default".to_owned(), value));
        let mut targets = std::collections::BTreeMap::new();
        for (_, section) in self.damage_sections() {
            for field in section.fields() {
                let value =
                    self.schema().damage_entry.as_ref().and_then(|entry| entry.read(field.value, section.document));
                targets.insert(section.fold(field.key), value);
            }
        }
        targets.remove("default");
        default.into_iter().chain(targets.into_iter().filter_map(|(target, value)| Some((target, value?)))).collect()
    }

    /// Whether a weapon's `[DAMAGE]` has any key but `default`.
    pub(super) fn has_damage_entries(self) -> bool {
        let mut fields = self.damage_sections().flat_map(|(_, section)| section.fields());
        fields.any(|field| !field.key.eq_ignore_ascii_case(b"default"))
    }

    /// The `[DAMAGE]` of each weapon whose slot this one took, then its own; each with its file.
    fn damage_sections(self) -> impl DoubleEndedIterator<Item = (u32, Section<'a>)> {
        self.replaced()
            .iter()
            .copied()
            .chain([self.id])
            .filter_map(move |id| Some((id.file, self.game.document(id.file).section(id.node)?.section("damage")?)))
    }

    /// Spring no longer reads the key, but its mods still write it.
    pub(super) fn is_commander(self, text_of: impl Fn(&str) -> Option<&'a [u8]>) -> bool {
        text_of("commander").is_some_and(|flag| self.game.engine.dialect().flag(flag) == Some(true))
    }

    /// Whether the engine throws away what the record writes for this key.
    pub(super) fn ignores(self, key: &str) -> bool {
        self.game.engine == Engine::Spring && self.kind == RecordKind::Unit && key == "unitname"
    }

    pub(super) fn written(self, key: &str) -> Option<Written<'a>> {
        self.own_field(key).or_else(|| {
            let target =
                key.strip_prefix(DAMAGE_PREFIX).filter(|_| key != DAMAGE_DEFAULT && !self.replaced().is_empty())?;
            self.damage_sections()
                .rev()
                .find_map(|(file, section)| Some(Written { file, section, field: section.field(target)? }))
        })
    }

    /// As [`written`](Self::written), without what a weapon keeps from the former holders of its slot.
    pub(super) fn own_field(self, key: &str) -> Option<Written<'a>> {
        if self.ignores(key) || escape_reserved(self.kind, key).is_some() {
            return None;
        }
        let (section, key) = holder(self.section, key, key.contains('.') && self.schema().field(key).is_some())?;
        Some(Written { file: self.id.file, section, field: section.field(key)? })
    }

    /// `text_of` gives what the record writes for a key.
    pub(super) fn input(self, key: &str, field: &Field, text_of: &impl Fn(&str) -> Option<&'a [u8]>) -> Input<'a> {
        let written = text_of(key);
        let value = written.and_then(|text| field.read(text, self.section.document));
        Input { written, value: value.unwrap_or_else(|| self.default_by(field, text_of)) }
    }

    pub(super) fn default(self, field: &Field) -> Value<'a> {
        self.default_by(field, &|key| self.text_of(key))
    }

    fn default_by(self, field: &Field, text_of: &impl Fn(&str) -> Option<&'a [u8]>) -> Value<'a> {
        if field.inputs().is_empty() {
            return field.default(&[]);
        }
        let input = |&key: &&str| match self.schema().field(key) {
            Some(field) if key != RECORD_NAME => self.input(key, field, text_of),
            _ => Input { written: None, value: self.name().into() },
        };
        let inputs: Vec<Input<'a>> = field.inputs().iter().map(input).collect();
        field.default(&inputs.iter().collect::<Vec<_>>())
    }

    pub(super) fn text_of(self, key: &str) -> Option<&'a [u8]> {
        self.written(key).map(|written| written.field.value)
    }
}

/// Follows a dotted key down to the section that has its last part. A mod's own keys may hold dots themselves.
fn holder<'a, 'k>(section: Section<'a>, key: &'k str, is_known: bool) -> Option<(Section<'a>, &'k str)> {
    let nested = key.match_indices('.').find_map(|(dot, _)| {
        let (holder, last) = holder(section.section(&key[..dot])?, &key[dot + 1..], is_known)?;
        holder.field(last).map(|_| (holder, last))
    });
    let is_here = !is_known || !key.contains('.');
    nested.or_else(|| {
        is_here.then(|| (section, key.strip_prefix('.').filter(|_| section.field(key).is_none()).unwrap_or(key)))
    })
}
