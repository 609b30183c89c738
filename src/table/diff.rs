//! What differs between two states of a game, by meaning and not by spelling.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Column, Named, Records, Rows, Type, Value};
use crate::error::Result;
use crate::files::FileChange;
use crate::threads;

#[derive(Clone)]
pub struct Diff {
    /// By kind, then name.
    pub records: Vec<RecordChange>,
    pub effects: Vec<Effect>,
    /// Whether each effect says which value moves, and not only by which key it depends on its cause.
    pub effects_have_values: bool,
    /// What was not compared, and why.
    pub remarks: Vec<String>,
    /// Writing files out costs more than all the rest, so it waits until a patch is asked for.
    pub files: Arc<dyn Fn() -> Result<Vec<FileChange>> + Send + Sync>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecordChange {
    pub kind: Cow<'static, str>,
    pub name: String,
    pub title: Option<String>,
    pub status: Status,
    pub fields: Vec<FieldChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Changed,
    Added,
    Removed,
    RenamedFrom(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FieldChange {
    pub key: String,
    pub old: Value<'static>,
    pub new: Value<'static>,
    pub is_list: bool,
}

/// A record that moves because of a change to another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Effect {
    pub kind: Cow<'static, str>,
    pub name: String,
    /// The key whose value moves, or by which it depends on the other.
    pub field: String,
    pub cause_kind: Cow<'static, str>,
    pub cause: String,
    pub old: Value<'static>,
    pub new: Value<'static>,
}

/// One row of the diff as a table.
#[derive(Debug, Serialize)]
pub struct Change<'a> {
    kind: &'a str,
    name: &'a str,
    field: Option<&'a str>,
    old: Value<'a>,
    new: Value<'a>,
    percent: Option<f64>,
    change: &'static str,
}

impl FieldChange {
    /// By how much its size grows. None unless both values are numbers, the old one is not 0, and the sign stays.
    pub fn percent(&self) -> Option<f64> {
        let number = |value: &Value<'_>| value.number().filter(|_| !matches!(value, Value::Bool(_)));
        let (old, new) = (number(&self.old)?, number(&self.new)?);
        Some(super::round_to_written((new - old) / old * 100.0))
            .filter(|percent| percent.is_finite() && old * new >= 0.0)
    }
}

impl Diff {
    /// A row for each changed value, and one for each record that was added, removed or renamed.
    pub fn changes(&self) -> impl Iterator<Item = Change<'_>> {
        self.records.iter().flat_map(|RecordChange { kind, name, status, fields, .. }| {
            let whole = |change, old, new| Change { kind, name, field: None, old, new, percent: None, change };
            let own_row = match status {
                Status::Changed => None,
                Status::Added => Some(whole("added", Value::Null, name.as_str().into())),
                Status::Removed => Some(whole("removed", name.as_str().into(), Value::Null)),
                Status::RenamedFrom(old) => Some(whole("renamed", old.as_str().into(), name.as_str().into())),
            };
            own_row.into_iter().chain(fields.iter().map(|field| {
                let (old, new) = (field.old.clone(), field.new.clone());
                Change { kind, name, field: Some(&field.key), old, new, percent: field.percent(), change: "changed" }
            }))
        })
    }

    pub fn count(&self) -> usize {
        self.records.iter().map(|record| record.fields.len() + usize::from(record.status != Status::Changed)).sum()
    }

    /// Old and new values are given as text, because one column has to hold those of any key.
    pub fn effects_table(&self) -> Rows {
        const NAMES: [&str; 7] = ["kind", "name", "field", "cause_kind", "cause", "old", "new"];
        let width = if self.effects_have_values { NAMES.len() } else { NAMES.len() - 2 };
        let cells = self.effects.iter().flat_map(|effect| {
            let names = [&*effect.kind, &effect.name, &effect.field, &effect.cause_kind, &effect.cause];
            let values = [&effect.old, &effect.new]
                .map(|value| if *value == Value::Null { Value::Null } else { value.to_string().into() });
            names.into_iter().map(|text| text.to_owned().into()).chain(values).take(width)
        });
        Rows::of_cells(NAMES[..width].iter().map(|name| Column::new(name, Type::Text)).collect(), cells.collect())
    }
}

/// The records that differ, sorted by name. If both are states of `one_load`, a record is followed through a rename.
pub fn compare<R: Records>(old: &R, new: &R, one_load: bool) -> Vec<RecordChange> {
    let by_id: HashMap<_, _> = old.roster().iter().filter(|_| one_load).map(|row| (row.id, row)).collect();
    let mut pairs: Vec<(Option<&Named>, Option<&Named>)> =
        new.roster().iter().map(|row| (by_id.get(&row.id).copied(), Some(row))).collect();
    let followed: foldhash::HashSet<_> = pairs.iter().filter_map(|(former, _)| Some((*former)?.id)).collect();
    for former in old.roster().iter().filter(|row| !followed.contains(&row.id)) {
        match new.roster().binary_search_by(|row| row.name.cmp(&former.name)) {
            Ok(found) if pairs[found].0.is_none() => pairs[found].0 = Some(former),
            _ => pairs.push((Some(former), None)),
        }
    }
    let compare_pair = |pair: (Option<&Named>, Option<&Named>)| {
        let (side, row, status, fields) = match pair {
            (Some(former), Some(row)) if former.name == row.name => {
                (new, row, Status::Changed, compare_fields(old, former, new, row))
            }
            (Some(former), Some(row)) => {
                (new, row, Status::RenamedFrom(former.name.clone()), compare_fields(old, former, new, row))
            }
            (None, row) => (new, row?, Status::Added, Vec::new()),
            (row, None) => (old, row?, Status::Removed, Vec::new()),
        };
        (status != Status::Changed || !fields.is_empty()).then(|| RecordChange {
            kind: new.noun().into(),
            name: row.name.clone(),
            title: side.title(row.id),
            status,
            fields,
        })
    };
    let mut changes: Vec<_> = threads::map(pairs, 32, compare_pair).into_iter().flatten().collect();
    changes.sort_by(|a, b| a.name.cmp(&b.name));
    changes
}

fn compare_fields<R: Records>(old: &R, former: &Named, new: &R, row: &Named) -> Vec<FieldChange> {
    let compare = |key: String| {
        let (mut before, after) = (old.cell(former.id, &key), new.cell(row.id, &key));
        let kind = new.declared_type(&key);
        // A new key that holds a value where it was, while its default moves on, is not just a written default.
        if after.is_written
            && !before.is_written
            && before.value == after.value
            && new.fallback(row.id, &key) != after.value
        {
            before.value = Value::Null;
        }
        let differs = (before.is_written || after.is_written) && !mean_the_same(&before.value, &after.value, kind);
        let is_list = kind == Some(Type::List);
        let [old, new] = match differs {
            true => [before, after].map(|cell| cell.shown().into_owned()),
            false => old.rewording(former.id, new, row.id, &key)?,
        };
        Some(FieldChange { key, old, new, is_list })
    };
    old.keys_to_compare(former.id, new, row.id).into_iter().filter_map(compare).collect()
}

fn mean_the_same(a: &Value<'_>, b: &Value<'_>, kind: Option<Type>) -> bool {
    match (a.text(), b.text(), kind) {
        (Some(a), Some(b), Some(Type::List)) => words(a) == words(b),
        (Some(a), Some(b), Some(Type::Reference)) => a.eq_ignore_ascii_case(b),
        // A checkout may have other line ends.
        (Some(a), Some(b), _) => a.trim_end().lines().eq(b.trim_end().lines()),
        _ => a == b || a.number().is_some_and(|number| Some(number) == b.number()),
    }
}

/// The members of a list, whose order and letter case the games ignore.
pub(super) fn words(list: &str) -> BTreeSet<String> {
    list.split_terminator(' ').map(str::to_ascii_uppercase).collect()
}
