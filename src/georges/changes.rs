//! What differs between two states of some sheets.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::NOUN;
use super::cells::Forms;
use super::effects::effects;
use super::library::{FileId, Role, extension_of};
use super::sheets::{Sheets, drafts};
use super::state::{Roster, State};
use crate::error::Result;
use crate::files::FileChange;
use crate::table::{Diff, FieldChange, Named, RecordChange, RecordId, Status, Value, compare};
use crate::wording::some_of;

/// The key of the row for a form that cannot be loaded. Its values are the reasons.
const UNREADABLE: &str = "(unreadable)";

/// By lower-case name, the file in the old and in the new state.
type Pairs = BTreeMap<String, [Option<FileId>; 2]>;

impl Sheets {
    /// The edits that are not saved yet.
    pub fn changes(&self) -> Result<Diff> {
        let (ids, saved, current) = (self.touched(), self.saved.clone(), self.current.clone());
        let pair =
            |&id: &FileId| (current.name(id).to_ascii_lowercase(), [saved.source_if_any(id).map(|_| id), Some(id)]);
        let diff = compare_files([&self.saved, &self.current], &ids.iter().map(pair).collect(), false)?;
        Ok(Diff { files: Arc::new(move || Ok(drafts(&saved, &current, &ids).into_changes())), ..diff })
    }
}

impl State {
    /// The differences between two loads. If both were of single files or parts of trees, only those are compared.
    pub fn diff(old: Self, new: Self) -> Result<Diff> {
        let (states, mut pairs) = ([old, new], Pairs::new());
        let is_focused = states.iter().all(|state| !state.library.focus.is_empty());
        for (side, state) in states.iter().enumerate() {
            let library = &state.library;
            let mut ids: Vec<FileId> = library.focus.iter().copied().collect();
            if !is_focused {
                ids = library.with_role(Role::Definition).chain(library.with_role(Role::Type)).collect();
                ids.extend(state.candidates().filter(|&id| state.is_form(id)));
            }
            library.read(ids.iter().copied(), |_| {});
            for id in ids {
                state.source(id).map_err(|fault| state.error(&fault))?;
                pairs.entry(state.name(id).to_ascii_lowercase()).or_default()[side] = Some(id);
            }
        }
        let (pairs, alike): (Pairs, Pairs) = pairs.into_iter().partition(|(_, ids)| {
            let [old, new] =
                [0, 1].map(|side| Some((states[side].source(ids[side]?).ok()?, states[side].place(ids[side]?))));
            old.zip(new).is_none_or(|(old, new)| old.0.bytes() != new.0.bytes() || old.1.entry.name != new.1.entry.name)
        });
        // A form may break although its file is the same, but only through another that is gone or broken.
        let loads = |side: usize, name: &str, ids: &[Option<FileId>; 2]| {
            schema_role(name).is_none() && ids[side].is_some_and(|id| states[side].merged(id).is_ok())
        };
        let mut compared = pairs.clone();
        if is_focused
            || pairs.iter().any(|(name, ids)| !loads(1, name, ids) || (ids[0].is_some() && !loads(0, name, ids)))
        {
            compared.extend(alike.into_iter().filter(|(name, ids)| loads(0, name, ids) != loads(1, name, ids)));
        }
        let diff = compare_files(states.each_ref(), &compared, is_focused && !states[1].library.is_partial)?;
        Ok(Diff { files: Arc::new(move || Ok(file_changes(&states, &pairs))), ..diff })
    }
}

fn compare_files(states: [&State; 2], pairs: &Pairs, is_focused: bool) -> Result<Diff> {
    let (mut records, mut rosters, mut skipped) = (Vec::new(), [Roster::default(), Roster::default()], Vec::new());
    let mut sheets = Vec::new();
    for (name, ids) in pairs {
        let sides = (0..2).filter_map(|side| Some((side, ids[side]?)));
        match schema_role(name) {
            Some(role) => records.extend(compare_schemas(states, name, role, *ids)),
            None if sides.clone().all(|(side, id)| states[side].merged(id).is_ok()) => {
                sides.for_each(|(side, file)| {
                    rosters[side].rows.push(Named { name: name.clone(), id: RecordId { file, node: 0 } });
                })
            }
            None => match compare_faults(states, name, *ids) {
                Some(record) => sheets.push(record),
                None => skipped.push(name),
            },
        }
    }
    records.sort_by(|a, b| a.kind.cmp(&b.kind));
    let [old, new] = rosters.map(Arc::new);
    sheets.extend(compare(&Forms::among(states[0], old), &Forms::among(states[1], new), false));
    sheets.sort_by(|a, b| a.name.cmp(&b.name));
    records.extend(sheets);
    let (effects, mut remarks) = if is_focused { Default::default() } else { effects(states, &records)? };
    if !skipped.is_empty() {
        remarks.push(format!("These differ, but cannot be loaded and so were not compared: {}.", some_of(skipped)));
    }
    Ok(Diff { records, effects, effects_have_values: true, remarks, files: Arc::new(|| Ok(Vec::new())) })
}

fn schema_role(name: &str) -> Option<Role> {
    match extension_of(name) {
        "dfn" => Some(Role::Definition),
        "typ" => Some(Role::Type),
        _ => None,
    }
}

/// For a form that at least one side cannot load. None if both fail for the same reason.
fn compare_faults(states: [&State; 2], name: &str, ids: [Option<FileId>; 2]) -> Option<RecordChange> {
    let reason = |side: usize| Some(Value::from(states[side].merged(ids[side]?).err()?.flaw.message.clone()));
    let [old, new] = [0, 1].map(|side| reason(side).unwrap_or_default());
    let status = match ids {
        [None, _] => Status::Added,
        [_, None] => Status::Removed,
        _ if old == new => return None,
        _ => Status::Changed,
    };
    let field = FieldChange { key: UNREADABLE.to_owned(), old, new, is_list: false };
    let fields = (status != Status::Removed).then_some(field).into_iter().collect();
    Some(RecordChange { kind: NOUN.into(), name: name.to_owned(), title: None, status, fields })
}

fn compare_schemas(states: [&State; 2], name: &str, role: Role, ids: [Option<FileId>; 2]) -> Option<RecordChange> {
    let change = |status, fields| {
        Some(RecordChange { kind: role.noun().into(), name: name.to_owned(), title: None, status, fields })
    };
    let [Some(old), Some(new)] = ids else {
        return change(if ids[0].is_none() { Status::Added } else { Status::Removed }, Vec::new());
    };
    // Of a repeated name the first counts.
    let [old, new] = [(0, old), (1, new)].map(|(side, id)| {
        states[side].facts(id).into_iter().rev().map(|fact| (fact.name, fact.value)).collect::<BTreeMap<_, _>>()
    });
    let field = |key: &String| {
        let [old, new] = [&old, &new].map(|facts| facts.get(key).map_or(Value::Null, |value| value.clone().into()));
        (old != new).then(|| FieldChange { key: key.clone(), old, new, is_list: false })
    };
    let fields: Vec<_> = old.keys().chain(new.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(field).collect();
    if fields.is_empty() { None } else { change(Status::Changed, fields) }
}

/// Pairs the files by their paths.
fn file_changes(states: &[State; 2], pairs: &Pairs) -> Vec<FileChange> {
    let mut by_path = BTreeMap::<&str, [Option<Vec<u8>>; 2]>::new();
    for (side, id) in pairs.values().flat_map(|ids| (0..2).filter_map(|side| Some((side, ids[side]?)))) {
        let bytes = states[side].source_if_any(id).map(|source| source.bytes().into_owned());
        by_path.entry(&states[side].place(id).entry.name).or_default()[side] = bytes;
    }
    by_path.into_iter().map(|(path, [old, new])| FileChange { path: path.to_owned(), old, new }).collect()
}
