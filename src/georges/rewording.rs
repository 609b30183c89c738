//! Where two versions of one form are written differently, and what a diff shows for that.

use super::cursor::Cursor;
use super::form::Form;
use super::library::key_of;
use super::walk::{Scope, walk_pair, walk_pruned};
use crate::table::Value;

/// Keys of a diff that are no paths.
pub const PARENTS: &str = "(parents)";
const COMMENTS: &str = "(comments)";
const LOG: &str = "(log)";

/// The value at a path; for an array its length, and for a pointer its definition.
pub fn value_at(form: &Form, key: &str) -> Value<'static> {
    let text = |text: &str| if text.is_empty() { Value::Null } else { text.to_owned().into() };
    match (key, form.at(key)) {
        (_, Some(cursor)) => match cursor.atom() {
            Some(atom) => form.evaluator().cell(atom).into_owned(),
            None if cursor.is_array() => Value::Int(cursor.length() as i64),
            None => text(chosen_definition(cursor).unwrap_or_default()),
        },
        (PARENTS, _) => text(&form.file.parents.iter().map(|(name, _)| key_of(name)).collect::<Vec<_>>().join(", ")),
        (COMMENTS, _) => text(form.comments()),
        _ => Value::Null,
    }
}

/// Among them are all that one of the two writes and that differ.
pub fn keys_to_compare(old: &Form, new: &Form) -> Vec<String> {
    let (mut keys, mut resized) = (vec![PARENTS.to_owned()], None::<String>);
    _ = walk_pruned([Some(old.cursor()), Some(new.cursor())], Scope::Written, |path, [before, after]| {
        let own = [before.filter(|side| side.is_in(old.id)), after.filter(|side| side.is_in(new.id))];
        let [had, has] = [before, after].map(|side| side.map_or(0, Cursor::length));
        // The length of an array is worth a row only if none of its items has one.
        let is_resized = had != has && own.iter().any(Option::is_some);
        let [was, is] = own.map(|side| {
            let side = side?;
            side.written_text().or(chosen_definition(side)).or(side.is_array().then_some(""))
        });
        if was != is || is_resized {
            let is_inside = |array: &String| path.strip_prefix(array).is_some_and(|rest| rest.starts_with('['));
            keys.extend(resized.take().filter(|array| !is_inside(array)));
            if is_resized { resized = Some(path.to_owned()) } else { keys.push(path.to_owned()) }
        }
        true
    });
    keys.extend(resized.into_iter().chain([COMMENTS, LOG].map(str::to_owned)));
    keys
}

/// A new formula with the old result, or a value that is no longer inherited, will matter when a parent changes.
pub fn rewording(forms: [&Form; 2], key: &str) -> Option<[Value<'static>; 2]> {
    if key == LOG {
        let [old, new] = forms.map(|form| form.log().trim());
        let added = |lines: &str| [Value::Null, lines.trim().to_owned().into()];
        let whole = || [old, new].map(|log| log.to_owned().into());
        return (old != new).then(|| new.strip_prefix(old).map_or_else(whole, added));
    }
    let values = forms.map(|form| value_at(form, key));
    if values[0] != values[1] {
        return Some(values);
    }
    let [old, new] = forms.map(|form| {
        let cursor = form.at(key).filter(|cursor| cursor.is_in(form.id))?;
        let is_plain = cursor.atom().is_none_or(|atom| atom.formula.is_plain() && atom.is_written());
        Some(if is_plain { values[0].clone() } else { cursor.written_text()?.to_owned().into() })
    });
    // Items are copied, and arrays and pointers written, whenever something in an inherited one is changed.
    let is_implied = || (key.ends_with(']') && (old.is_none() || new.is_none())) || differ_below(forms, key);
    (old != new && !is_implied()).then(|| [old, new].map(Option::unwrap_or_default))
}

fn chosen_definition(cursor: Cursor<'_>) -> Option<&str> {
    Some(cursor.library.name(cursor.definition().filter(|_| cursor.is_pointer())?.id))
}

fn differ_below(forms: [&Form; 2], key: &str) -> bool {
    let mut differ = false;
    _ = walk_pair(forms.map(|form| form.at(key)), Scope::Written, |rest, pair| {
        let [old, new] = pair.map(|side| side?.written_text());
        differ |= !rest.is_empty() && old != new;
    });
    differ
}
