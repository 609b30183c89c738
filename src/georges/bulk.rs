//! Carries out bulk edits and updates.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::cells::NOUN;
use super::cursor::Atom;
use super::edit::{refuse_unlisted, verify};
use super::form::Form;
use super::form_file::FormFile;
use super::formula::Formula;
use super::library::{FileId, extension_of};
use super::patch::Patch;
use super::sheets::Sheets;
use crate::error::{Result, refuse};
use crate::table::{
    self, Edited, Named, Operation, Plan, Records, Request, Selection, Shape, Sheet, Type, Update, Value, Write,
};
use crate::threads;
use crate::wording::{count, quote, some_of};

/// The writes to one form.
struct Batch {
    before: Arc<Form>,
    writes: Vec<Write>,
}

impl Sheets {
    /// Applies an operation to a path or pattern in each selected form.
    pub fn edit(&mut self, extension: &str, selection: &Selection, key: &str, operation: &Operation) -> Result<Edited> {
        let forms = self.forms_of(extension);
        let rows = selection.rows_to_edit(&forms)?;
        let mut plan = table::plan(&forms, &rows, key, operation)?;
        let (cells, key) = (plan.writes.len(), forms.spell(key));
        if !matches!(operation, Operation::Unset) && !forms.is_pattern(&key) {
            // A form whose value is to stay must not come to inherit another from a parent that changes.
            let written: HashSet<_> = plan.writes.iter().map(|write| write.id).collect();
            plan.writes.extend(rows.iter().filter(|row| !written.contains(&row.id)).filter_map(|row| {
                let form = self.form_at(row.id.file).ok().filter(|form| !form.parents.is_empty())?;
                let cursor = form.at(&key).filter(|cursor| !cursor.is_in(form.id))?;
                let text = cursor.atom().map(|atom| atom.text).filter(|text| !text.is_empty())?;
                Some(Write { id: row.id, key: key.clone(), text: Some(text.to_owned()) })
            }));
        }
        Ok(Edited { cells, ..self.apply(plan, Some(operation))? })
    }

    /// Writes the cells of a table that differ from the forms.
    pub fn update(&mut self, extension: &str, selection: &Selection, sheet: &Sheet, overwrite: bool) -> Result<Edited> {
        let records = self.forms_of(extension);
        selection.rows_to_edit(&records)?;
        let plan = Update { records: &records, selection, sheet, shape: Shape::Wide, overwrite }.plan()?;
        if plan.writes.is_empty() {
            return self.apply(plan, None);
        }
        let written: HashSet<_> = plan.writes.iter().map(|write| (write.id.file, write.key.clone())).collect();
        let (rows, named) = self.rows_below(&records, selection, sheet, written.iter().map(|cell| cell.0).collect());
        let keys = sheet.keys(&records).into_iter().zip(0..);
        let columns: HashMap<String, usize> = keys.filter(|(key, _)| key != NOUN && records.key(key).is_ok()).collect();
        let request = Request { columns: Some(columns.keys().cloned().collect()), defaults: true };
        let before = records.frame(&named, &request);
        let mut edited = self.apply(plan, None)?;

        // A cell that was left as exported is not written, so it follows a parent or a formula that has changed.
        let mut adrift = BTreeMap::new();
        if let (Ok(before), Ok(after)) = (before, self.forms_of(extension).frame(&named, &request)) {
            for ((column, old), new) in before.columns.iter().zip(before.readers()).zip(after.readers()) {
                let Some(&position) = columns.get(&column.name) else { continue };
                for (at, (&row, record)) in rows.iter().zip(&named).enumerate() {
                    let (former, value) = (old(at), new(at));
                    let is_same =
                        |a: &Value<'_>, b: &Value<'_>| a == b || a.is_like(b) || a.to_string() == b.to_string();
                    if is_same(&former, &value) || written.contains(&(record.id.file, column.name.clone())) {
                        continue;
                    }
                    let stated = sheet.columns[position].1.get(row);
                    if stated != Value::Null && !is_same(&stated, &value) {
                        let [value, stated] = [&value, &stated].map(|shown| match shown.convert(Type::Flag) {
                            Ok(Value::Bool(flag)) if column.kind == Type::Flag => flag.to_string(),
                            _ => shown.to_string(),
                        });
                        let cell = (position, format!("{} ({} is {value}, not {stated})", record.name, column.name));
                        let first = adrift.entry(&record.name).or_insert_with(|| cell.clone());
                        *first = cell.min(first.clone());
                    }
                }
            }
        }
        if !adrift.is_empty() {
            edited.remarks.push(format!(
                "{} ended up with another value than the table states, because an unchanged cell follows its parent \
                 or formula: {}",
                count(adrift.len(), "row"),
                some_of(adrift.values().map(|(_, cell)| cell))
            ));
        }
        Ok(edited)
    }

    /// The rows of a table whose forms are among `ids` or inherit from one of them.
    fn rows_below(
        &self,
        records: &dyn Records,
        selection: &Selection,
        sheet: &Sheet,
        ids: HashSet<FileId>,
    ) -> (Vec<usize>, Vec<Named>) {
        let below = |row| {
            let record = selection.find(records, &sheet.columns[sheet.position(NOUN)?].1.get(row).to_string()).ok()?;
            let form = self.form_at(record.id.file).ok()?;
            (ids.contains(&form.id) || self.current.ancestors(&form).iter().any(|above| ids.contains(&above.id)))
                .then(|| (row, record.clone()))
        };
        (0..sheet.rows()).filter_map(below).unzip()
    }

    /// The extension of the forms that a table is about, going by its first row.
    pub fn subject_of(sheet: &Sheet) -> Result<String> {
        let names = sheet.position(NOUN).map(|position| &sheet.columns[position].1);
        let first = (0..sheet.rows()).find_map(|row| Some(extension_of(names?.get(row).text()?).to_owned()));
        first
            .filter(|extension| !extension.is_empty())
            .map_or_else(|| refuse!("the table names no sheet such as 'fox.creature'"), Ok)
    }

    /// Parents go first, so that a child which then inherits its new text needs none of its own.
    fn apply(&mut self, Plan { writes, mut remarks }: Plan, operation: Option<&Operation>) -> Result<Edited> {
        let (cells, mut by_form) = (writes.len(), BTreeMap::<FileId, Vec<Write>>::new());
        writes.into_iter().for_each(|write| by_form.entry(write.id.file).or_default().push(write));
        let batch = |(id, writes)| Ok(Batch { before: self.form_at(id)?, writes });
        let mut batches = by_form.into_iter().map(batch).collect::<Result<Vec<_>>>()?;
        batches.sort_by_key(|batch| batch.before.generation);
        let mut flattened = Vec::new();
        self.step(|sheets| {
            for generation in batches.chunk_by(|a, b| a.before.generation == b.before.generation) {
                let files = threads::map(generation, 8, |batch| batch.rewrite(&*sheets.form_at(batch.before.id)?));
                for (batch, file) in generation.iter().zip(files) {
                    file?.into_iter().for_each(|file| sheets.put(batch.before.id, file));
                }
            }
            let review = |batch: &Batch| batch.review(&*sheets.form_at(batch.before.id)?, operation);
            let reviews = threads::map(&batches, 8, review).into_iter().collect::<Result<Vec<_>>>()?;
            for (batch, review) in batches.iter().zip(reviews) {
                for (write, (former, is_flattened)) in batch.writes.iter().zip(review) {
                    flattened.extend(is_flattened.then(|| format!("{} of {}", write.key, batch.before.name())));
                    sheets.note_former_value(batch.before.id, write.key.clone(), former);
                }
            }
            Ok(())
        })?;
        if !flattened.is_empty() {
            let (many, names) = (count(flattened.len(), "formula"), some_of(&flattened));
            remarks.push(format!("replaced {many} with a fixed value, which no longer follows other values: {names}"));
        }
        Ok(Edited { cells, remarks })
    }
}

impl Batch {
    /// `form` has what the earlier generations now give it.
    fn rewrite(&self, form: &Form) -> Result<Option<Arc<FormFile>>> {
        let mut patch = Patch::default();
        for Write { key, text, .. } in &self.writes {
            let (steps, cursor) = form.find_one(key)?;
            match text {
                Some(text) if cursor.atom().is_some_and(|atom| atom.text == text) => {}
                Some(text) => refuse_unlisted(form, &steps).map(|()| patch.at(&steps).text = Some(text.clone()))?,
                None => patch.at(&steps).is_removed = true,
            }
        }
        (!patch.fields.is_empty()).then(|| form.patched(&patch)).transpose()
    }

    /// For each write, the value that it replaced, and whether that was a formula and is none now.
    fn review(&self, after: &Form, operation: Option<&Operation>) -> Result<Vec<(Value<'static>, bool)>> {
        let (mut old_values, mut new_values) = (self.before.evaluator(), after.evaluator());
        let (mut reviewed, mut rewritten) = (Vec::new(), Vec::new());
        for Write { key, text, .. } in &self.writes {
            let [old, new] = [&*self.before, after].map(|form| form.at(key)?.atom());
            let former = old.map_or(Value::Null, |old| old_values.cell(old).into_owned());
            let changed = old.zip(new).filter(|(old, new)| text.is_some() && old.text != new.text);
            if let Some((_, new)) = changed {
                rewritten.push(&**key);
                if changes_twice(new, &former, &new_values.cell(new), operation) {
                    refuse!(
                        "nothing was changed: {} of {} is worked out from other values that this edit changes, so it \
                         would change twice; leave it out",
                        quote(key),
                        after.name()
                    );
                }
            }
            let is_own = after.at(key).is_some_and(|cursor| cursor.is_in(after.id));
            reviewed
                .push((former, is_own && changed.is_some_and(|(old, new)| old.is_computed() && !new.is_computed())));
        }
        verify(&self.before, after, rewritten).map(|()| reviewed)
    }
}

/// Whether a formula that was extended by some arithmetic ends up elsewhere than that arithmetic leads.
fn changes_twice(atom: Atom<'_>, old: &Value<'_>, new: &Value<'_>, operation: Option<&Operation>) -> bool {
    let (Some(old), Some(new), Formula::Expression(_)) = (old.number(), new.number(), atom.formula) else {
        return false;
    };
    let (expected, magnification) = match operation {
        Some(Operation::Scale(factor)) => (old * factor, factor.abs().max(1.0)),
        Some(Operation::Add(term)) => (old + term, 1.0),
        _ => return false,
    };
    (new - expected).abs() > 2e-6 * magnification + 1e-9 * expected.abs()
}
