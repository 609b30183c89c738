//! Carries out bulk edits and updates.

use super::fields::{DAMAGE_DEFAULT, DAMAGE_PREFIX, type_of_unknown};
use super::slots::wanted_slot;
use super::{Engine, Mod, RecordKind};
use crate::error::{Result, refuse};
use crate::table::{self, Edited, Named, Operation, Plan, RecordId, Selection, Shape, Sheet, Type, Update, Write};
use crate::wording::some_of;

/// The layout of the long `damage` table.
pub const DAMAGE_SHAPE: Shape =
    Shape::Long { prefix: DAMAGE_PREFIX, key: "target", value: "damage", implied: DAMAGE_DEFAULT };

/// The table that a sheet is a copy of, going by its header. A unit has a key `side`, so units come first.
pub fn subject_of(sheet: &Sheet) -> (RecordKind, Shape) {
    let kind =
        RecordKind::ALL.into_iter().find(|kind| sheet.position(kind.noun()).is_some()).unwrap_or(RecordKind::Unit);
    (kind, if kind == RecordKind::Weapon && sheet.position("target").is_some() { DAMAGE_SHAPE } else { Shape::Wide })
}

impl Mod {
    /// Applies an operation to a key or pattern in each selected record.
    pub fn edit(
        &mut self,
        kind: RecordKind,
        selection: &Selection,
        key: &str,
        operation: &Operation,
    ) -> Result<Edited> {
        let records = self.records_of(kind);
        self.apply(kind, table::plan(&records, &selection.rows_to_edit(&records)?, key, operation)?)
    }

    pub fn edit_record(&mut self, kind: RecordKind, id: RecordId, key: &str, operation: &Operation) -> Result<Edited> {
        let row = Named { name: self.record(kind, id)?.name(), id };
        self.apply(kind, table::plan(&self.records_of(kind), &[row], key, operation)?)
    }

    /// Writes the cells of a sheet that differ from the records.
    pub fn update(
        &mut self,
        kind: RecordKind,
        selection: &Selection,
        sheet: &Sheet,
        shape: Shape,
        overwrite: bool,
    ) -> Result<Edited> {
        let records = self.records_of(kind);
        selection.rows_to_edit(&records)?;
        let plan = Update { records: &records, selection, sheet, shape, overwrite }.plan()?;
        self.apply(kind, plan)
    }

    fn apply(&mut self, kind: RecordKind, Plan { writes, remarks }: Plan) -> Result<Edited> {
        let has_slots = (self.engine, kind) == (Engine::Ta, RecordKind::Weapon);
        let renumbered: Vec<RecordId> =
            writes.iter().filter(|write| has_slots && write.key == "id").map(|write| write.id).collect();
        self.step(|game| {
            writes.iter().try_for_each(|write| game.write(kind, write))?;
            // Only now, so that one update can swap two IDs.
            renumbered.iter().try_for_each(|&id| game.refuse_shared_slot(id))
        })?;
        Ok(Edited { cells: writes.len(), remarks })
    }

    pub(super) fn write(&mut self, kind: RecordKind, Write { id, key, text }: &Write) -> Result<()> {
        let record = self.record(kind, *id)?;
        let own = record.own_field(key).map(|written| (written.section.id, written.field.id));
        let is_declared = record.schema().position(key).is_some();
        let document = self.document_mut(id.file);
        match (own, text) {
            (Some((_, field)), Some(text)) => document.set_value(field, text)?,
            (Some((section, field)), None) => document.remove_copies(section, field),
            (None, None) => {}
            (None, Some(text)) => {
                let (path, name) = key.rsplit_once('.').unwrap_or(("", key));
                let mut parents = path.split('.').filter(|parent| !parent.is_empty());
                let section = parents.try_fold(id.node, |section, parent| {
                    document.section_or_add(section, &parent.to_ascii_uppercase())
                })?;
                document.set(section, name, text)?;
            }
        }
        self.forget_what_follows_from(key);
        if let (false, Some(text), Some(own_keys)) = (is_declared, text, self.derived.own_keys[kind as usize].get_mut())
        {
            let column = own_keys.entry(key.clone()).or_insert(Type::Int);
            *column = type_of_unknown([text.as_bytes()]).max(*column);
        }
        Ok(())
    }

    fn refuse_shared_slot(&self, id: RecordId) -> Result<()> {
        let slot = wanted_slot(self.record(RecordKind::Weapon, id)?.section);
        let sharing: Vec<String> = (self.sections(RecordKind::Weapon).into_iter())
            .filter(|&(_, section)| wanted_slot(section) == slot)
            .map(|(_, section)| section.fold(section.name()))
            .collect();
        if let (Some(slot), [_, _, ..]) = (slot, &*sharing) {
            let free = self.free_slot().map_or_else(String::new, |free| format!("; {free} is free"));
            refuse!(
                "these weapons would share the ID {slot}, and the game would keep only the last: {}{free}",
                some_of(sharing)
            );
        }
        Ok(())
    }
}
