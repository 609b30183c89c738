//! Which sections the game turns into units and weapons, and under what names.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::discover::Shelf;
use super::game::ModFile;
use super::{Engine, Mod, RecordKind};
use crate::diagnostic::{Diagnostic, Severity};
use crate::table::{Named, RecordId};
use crate::tdf::Section;

/// TA keeps this many bytes of a weapon's name, so that a longer one matches no reference.
const LONGEST_WEAPON_NAME: usize = 31;

/// Kingdoms writes a unit's weapons beside its `[UNITINFO]`.
pub(super) const INLINE_WEAPONS: [&str; 4] = ["weapon1", "weapon2", "weapon3", "explodeas"];

/// One record for each name.
#[derive(Debug, Default)]
pub(super) struct Roster {
    /// Sorted by name.
    pub listed: Vec<Named>,
    /// Those that lost their name to another.
    pub hidden: Vec<Named>,
}

#[derive(Debug, Default)]
pub(super) struct WeaponTable {
    pub roster: Roster,
    /// TA's table, by ID. The other engines have none.
    pub slots: BTreeMap<u8, RecordId>,
    /// For a weapon in a slot, the earlier holders of that slot, whose per-unit damage it keeps. Oldest first.
    pub replaced: HashMap<RecordId, Vec<RecordId>>,
}

impl Roster {
    /// Of several records with one name, the one that `precedence` puts first is listed.
    fn new(mut records: Vec<Named>, precedence: impl Fn(&Named, &Named) -> Ordering) -> Self {
        records.sort_by(|a, b| a.name.cmp(&b.name).then_with(|| precedence(a, b)));
        let mut roster = Self { listed: Vec::with_capacity(records.len()), hidden: Vec::new() };
        for record in records {
            let is_taken = roster.listed.last().is_some_and(|last| last.name == record.name);
            if is_taken { &mut roster.hidden } else { &mut roster.listed }.push(record);
        }
        roster
    }
}

impl Mod {
    /// The records of one kind, sorted by name.
    pub fn roster(&self, kind: RecordKind) -> &[Named] {
        match kind {
            RecordKind::Unit => &self.unit_roster().listed,
            RecordKind::Weapon => &self.weapon_table().roster.listed,
        }
    }

    /// TA's weapon table, by ID.
    pub fn weapon_slots(&self) -> &BTreeMap<u8, RecordId> {
        &self.weapon_table().slots
    }

    /// The slot of TA's table that this weapon holds.
    pub(super) fn slot_of(&self, weapon: Section<'_>, id: RecordId) -> Option<u8> {
        wanted_slot(weapon).filter(|slot| self.weapon_slots().get(slot) == Some(&id))
    }

    /// Whether the game has this weapon once it has read them all.
    pub(super) fn is_active(&self, weapon: Section<'_>, id: RecordId) -> bool {
        self.engine != Engine::Ta || (self.slot_of(weapon, id).is_some() && weapon.name().len() <= LONGEST_WEAPON_NAME)
    }

    /// The lower-case name under which the game knows the record in this section.
    pub(super) fn name_of(&self, kind: RecordKind, file: &ModFile, section: Section<'_>) -> String {
        match (kind, file.shelf) {
            (RecordKind::Unit, _) => {
                self.written_unit_name(section).unwrap_or_else(|| file.place.entry.stem().to_ascii_lowercase())
            }
            (RecordKind::Weapon, Shelf::Units) => {
                let unit = file.document.root().section("unitinfo").unwrap_or(section);
                format!("{}.{}", self.name_of(RecordKind::Unit, file, unit), section.fold(section.name()))
            }
            (RecordKind::Weapon, Shelf::Weapons) => section.fold(section.name()),
        }
    }

    /// Spring names a unit after its file, whatever the file says.
    fn written_unit_name(&self, unit: Section<'_>) -> Option<String> {
        let field = (self.engine != Engine::Spring).then(|| unit.field("unitname"))??;
        (!field.value.is_empty()).then(|| unit.fold(field.value))
    }

    pub(super) fn unit_roster(&self) -> &Roster {
        self.derived.units.get_or_init(|| {
            let units = self.files_on(Shelf::Units).filter_map(|(number, file)| {
                let section = file.document.root().section("unitinfo")?;
                Some(Named {
                    name: self.name_of(RecordKind::Unit, file, section),
                    id: RecordId { file: number, node: section.id },
                })
            });
            let file = |unit: &Named| &self.files[unit.id.file as usize];
            let order = |unit: &Named| reading_key(self.engine, &file(unit).key);
            // TA takes a unit's figures from the file that is named after it.
            let is_misnamed = |unit: &Named| !file(unit).place.entry.stem().eq_ignore_ascii_case(&unit.name);
            Roster::new(units.collect(), |a, b| match self.engine {
                Engine::Spring => order(b).cmp(&order(a)),
                _ => (is_misnamed(a), order(a)).cmp(&(is_misnamed(b), order(b))),
            })
        })
    }

    pub(super) fn weapon_table(&self) -> &WeaponTable {
        self.derived.weapons.get_or_init(|| {
            let sections = self.weapon_sections();
            let mut table = WeaponTable::default();
            for (id, section) in sections.iter().filter(|_| self.engine == Engine::Ta) {
                if let Some(earlier) = wanted_slot(*section).and_then(|slot| table.slots.insert(slot, *id)) {
                    let mut replaced = table.replaced.remove(&earlier).unwrap_or_default();
                    replaced.push(earlier);
                    table.replaced.insert(*id, replaced);
                }
            }
            // A name means the lowest slot that holds it. Without a slot, as in Spring, it means the last one read.
            let named = sections.iter().rev().map(|&(id, section)| Named {
                name: self.name_of(RecordKind::Weapon, &self.files[id.file as usize], section),
                id,
            });
            let slots: HashMap<RecordId, u16> = table.slots.iter().map(|(&slot, &id)| (id, slot.into())).collect();
            let slot = |weapon: &Named| slots.get(&weapon.id).copied().unwrap_or(u16::MAX);
            table.roster = Roster::new(named.collect(), |a, b| slot(a).cmp(&slot(b)));
            table
        })
    }

    /// In the order in which the game reads them.
    fn weapon_sections(&self) -> Vec<(RecordId, Section<'_>)> {
        if self.engine == Engine::Kingdoms {
            let inline = self.roster(RecordKind::Unit).iter().flat_map(|unit| {
                let sections =
                    INLINE_WEAPONS.iter().filter_map(|name| self.document(unit.id.file).root().section(name));
                sections.map(|section| (RecordId { node: section.id, ..unit.id }, section))
            });
            return inline.collect();
        }
        let mut files: Vec<_> = self.files_on(Shelf::Weapons).collect();
        files.sort_by_cached_key(|(_, file)| reading_key(self.engine, &file.key));
        let sections = files.into_iter().flat_map(|(number, file)| {
            file.document.root().sections().map(move |section| (RecordId { file: number, node: section.id }, section))
        });
        sections.collect()
    }

    /// Says which unit files gave no unit, or none under the name that they state.
    pub(super) fn unlisted_units(&self) -> Vec<Diagnostic> {
        let about = |file: &ModFile, code, message: String| {
            Diagnostic::new(code, Severity::Warning, Some(file.place.to_string()), message)
        };
        let mut problems = Vec::new();
        for (_, file) in
            self.files_on(Shelf::Units).filter(|(_, file)| file.is_whole && !file.document.source().is_empty())
        {
            let root = file.document.root();
            match root.section("unitinfo") {
                None => {
                    let problem =
                        about(file, "no-unitinfo", "has no [UNITINFO] section, so it gives no unit".to_owned());
                    problems.push(match root.fields().any(|field| field.key.contains(&b'[')) {
                        true => problem.help("the text before the header swallows it; put '//' before that text"),
                        false => problem.help("to hide a file of a lower layer, leave this one wholly empty"),
                    });
                }
                Some(unit) if self.engine != Engine::Spring && self.written_unit_name(unit).is_none() => {
                    let message = "has no UnitName, so the unit is listed under the name of its file".to_owned();
                    problems.push(
                        about(file, "no-unitname", message).at(file.document.position(unit.id).unwrap_or((1, 1))),
                    );
                }
                Some(_) => {}
            }
        }
        for hidden in &self.unit_roster().hidden {
            let winner = crate::table::find(self.roster(RecordKind::Unit), &hidden.name).unwrap_or(hidden);
            let message = format!(
                "is not listed, because the unit '{}' comes from {}",
                hidden.name,
                self.place(winner.id.file).entry.name
            );
            problems.push(about(&self.files[hidden.id.file as usize], "same-unit-name", message));
        }
        problems
    }
}

fn wanted_slot(weapon: Section<'_>) -> Option<u8> {
    u8::try_from(weapon.document.dialect().int(weapon.field("id")?.value)).ok()
}

/// Sorts files as the game reads them. TA takes the order of NTFS, which compares names in upper case. Spring
/// compares them in lower case, and takes a folder's files before its subfolders.
fn reading_key(engine: Engine, key: &str) -> (Vec<String>, String) {
    match (engine, key.rsplit_once('/')) {
        (Engine::Spring, Some((folders, name))) => {
            (folders.split('/').map(|folder| format!("{folder}/")).collect(), name.to_owned())
        }
        (Engine::Spring, None) => (Vec::new(), key.to_owned()),
        _ => (Vec::new(), key.to_ascii_uppercase()),
    }
}
