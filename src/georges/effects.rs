//! The values that move in a changed form, and below a changed parent, definition or type.

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::NOUN;
use super::cursor::Cursor;
use super::form::Form;
use super::library::{FileId, extension_of};
use super::rewording::PARENTS;
use super::state::State;
use super::walk::{Scope, walk_pruned};
use crate::error::Result;
use crate::table::{Effect, RecordChange, Status, Value};
use crate::threads;
use crate::wording::count;

/// Hundreds of defaults may follow from one value, in each of thousands of forms.
const MAX_EFFECTS: usize = 200_000;
const FEWEST_PER_FORM: usize = 10;

/// A form that may be affected, in the old and in the new state.
struct Suspect {
    forms: [Arc<Form>; 2],
    /// The nearest changed ancestor, or else a changed definition or type, or else the form itself.
    cause: Cause,
    has_schema_change: bool,
}

type Cause = (std::borrow::Cow<'static, str>, String);

/// Also returns remarks.
pub fn effects(states: [&State; 2], records: &[RecordChange]) -> Result<(Vec<Effect>, Vec<String>)> {
    let changed: HashMap<&str, &RecordChange> = records
        .iter()
        .filter(|record| record.status == Status::Changed)
        .map(|record| (&*record.name, record))
        .collect();
    let mut extensions: BTreeSet<String> = changed.keys().map(|name| extension_of(name).to_owned()).collect();
    if changed.values().any(|record| record.kind != NOUN) {
        extensions.extend(states[1].extensions());
    }
    let mut suspects = Vec::new();
    for extension in extensions {
        suspects.extend(suspects_among(states, &extension, &changed)?);
    }
    let most = (MAX_EFFECTS / suspects.len().max(1)).max(FEWEST_PER_FORM);
    let (mut effects, mut cut) = (Vec::new(), 0);
    for found in threads::map(&suspects, 4, |suspect| suspect.effects(states, &changed, most)) {
        let (listed, is_cut) = found?;
        effects.extend(listed);
        cut += usize::from(is_cut);
    }
    let remark = format!("For {}, the effects list only {most} of the values that move.", count(cut, NOUN));
    Ok((effects, (cut > 0).then_some(remark).into_iter().collect()))
}

fn suspects_among(
    states: [&State; 2],
    extension: &str,
    changed: &HashMap<&str, &RecordChange>,
) -> Result<Vec<Suspect>> {
    let ([old, new], library) = (states, &states[1].library);
    let Some(Ok(needed)) = library.definition_for(extension).map(|id| library.needed(id)) else {
        return Ok(Vec::new());
    };
    let cause_of = |id: FileId| {
        changed.get(&*new.name(id).to_ascii_lowercase()).map(|found| (found.kind.clone(), found.name.clone()))
    };
    let schema = needed.iter().find_map(|&id| cause_of(id));
    let any_schema_changed = changed.values().any(|record| record.kind != NOUN);
    let mut forms = new.every_form(extension)?;
    forms.sort_by_key(|form| form.generation);
    let (mut causes, mut suspects) = (HashMap::<FileId, Cause>::default(), Vec::new());
    for form in forms {
        let ancestor = form.parents.iter().find_map(|id| cause_of(*id).or_else(|| causes.get(id).cloned()));
        causes.extend(ancestor.clone().map(|cause| (form.id, cause)));
        let pointed = || any_schema_changed.then(|| pointed_cause(form.cursor(), &cause_of))?;
        let cause = ancestor.or_else(|| schema.clone()).or_else(pointed).or_else(|| cause_of(form.id));
        if let Some((cause, before)) = cause.and_then(|cause| Some((cause, old.merged(old.find(form.name())?).ok()?))) {
            suspects.push(Suspect { forms: [before, form], cause, has_schema_change: any_schema_changed });
        }
    }
    suspects.sort_by_cached_key(|suspect| suspect.forms[1].key());
    Ok(suspects)
}

/// A changed definition or type among those that the pointers below a place need.
fn pointed_cause(cursor: Cursor<'_>, cause_of: &dyn Fn(FileId) -> Option<Cause>) -> Option<Cause> {
    let chosen = cursor.is_pointer().then(|| cursor.library.needed(cursor.definition()?.id).ok()).flatten();
    let mut below = cursor.written_fields().map(|(_, field)| field).chain(cursor.items());
    let own = chosen.into_iter().flatten().find_map(|&id| cause_of(id));
    own.or_else(|| below.find_map(|child| pointed_cause(child, cause_of)))
}

impl Suspect {
    /// At most `most` effects, those whose text changed first, and whether there are more.
    fn effects(
        &self,
        states: [&State; 2],
        changed: &HashMap<&str, &RecordChange>,
        most: usize,
    ) -> Result<(Vec<Effect>, bool)> {
        let ([old, new], name) = (&self.forms, self.forms[1].key());
        let own: HashSet<&str> =
            changed.get(&*name).iter().flat_map(|record| &record.fields).map(|field| &*field.key).collect();
        let mut evaluators = [old.evaluator(), new.evaluator()];
        let itself = (NOUN.into(), name.clone());
        let usual_cause = if own.contains(PARENTS) { &itself } else { &self.cause };
        let (mut direct, mut derived) = (Vec::new(), Vec::new());
        walk_pruned([Some(old.cursor()), Some(new.cursor())], Scope::All, |path, pair| {
            if let ([Some(ours), Some(theirs)], false) =
                (pair.map(|side| side?.distinct_defaults()), self.has_schema_change)
            {
                let mut defaults = ours.zip(theirs);
                return derived.len() <= most
                    && defaults.any(|(old, new)| evaluators[0].cell(old) != evaluators[1].cell(new));
            }
            let atoms = pair.map(|side| side?.atom());
            let [before, after] =
                [0, 1].map(|side| atoms[side].map_or(Value::Null, |atom| evaluators[side].cell(atom)));
            let is_same =
                before == after || [&before, &after].iter().all(|value| value.number().is_some_and(f64::is_nan));
            if is_same || own.contains(path) {
                return true;
            }
            let is_direct = atoms[0].map(|atom| atom.text) != atoms[1].map(|atom| atom.text);
            let list = if is_direct { &mut direct } else { &mut derived };
            if list.len() <= most {
                let writers = [1, 0].into_iter().filter_map(|side| Some(states[side].name(atoms[side]?.location().0)));
                let writer = writers
                    .filter_map(|writer| changed.get(&*writer.to_ascii_lowercase()))
                    .find(|record| record.name != name && (is_direct || record.kind != NOUN));
                let (cause_kind, cause) =
                    writer.map_or_else(|| usual_cause.clone(), |found| (found.kind.clone(), found.name.clone()));
                let (old, new) = (before.into_owned(), after.into_owned());
                list.push(Effect {
                    kind: NOUN.into(),
                    name: name.clone(),
                    field: path.to_owned(),
                    cause_kind,
                    cause,
                    old,
                    new,
                });
            }
            true
        })?;
        // If nothing reaches it from above, its formulas follow its own changes.
        if direct.is_empty() && !own.is_empty() && !self.has_schema_change {
            derived.iter_mut().for_each(|effect: &mut Effect| (effect.cause_kind, effect.cause) = itself.clone());
        }
        direct.extend(derived);
        let is_cut = direct.len() > most;
        direct.truncate(most);
        Ok((direct, is_cut))
    }
}
