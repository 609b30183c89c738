//! Which sections the game turns into records, and under what names.

use std::cmp::Ordering;

use super::game::ModFile;
use super::kind::{RecordKind, Shelf};
use super::{Engine, Mod};
use crate::diagnostic::{Diagnostic, Severity};
use crate::table::{Named, RecordId, find};
use crate::tdf::Section;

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

impl Mod {
    /// The records of one kind, sorted by name.
    pub fn roster(&self, kind: RecordKind) -> &[Named] {
        &self.whole_roster(kind).listed
    }

    pub(super) fn whole_roster(&self, kind: RecordKind) -> &Roster {
        self.derived.rosters[kind as usize].get_or_init(|| {
            let file = |id: RecordId| &*self.files[id.file as usize];
            let named = |(id, section)| Named { name: self.name_of(kind, file(id), section), id };
            let mut records: Vec<Named> = self.sections(kind).into_iter().map(named).collect();
            if kind == RecordKind::Weapon || (self.engine == Engine::Spring && kind != RecordKind::Unit) {
                records.reverse();
            }
            // TA takes a unit from the file that is named after it, and a weapon from the lowest slot with its name.
            let handicap = |record: &Named| match kind {
                RecordKind::Unit => u16::from(!file(record.id).place.entry.stem().eq_ignore_ascii_case(&record.name)),
                RecordKind::Weapon => self.slot_of(record.id).map_or(u16::MAX, u16::from),
                _ => 0,
            };
            let by_reading = |a: &Named, b: &Named| {
                let [a, b] = [a, b].map(|record| self.reading_order(file(record.id), false));
                match (kind, self.engine) {
                    (RecordKind::Unit, Engine::Spring) => b.cmp(&a),
                    (RecordKind::Unit, _) => a.cmp(&b),
                    _ => Ordering::Equal,
                }
            };
            records.sort_by(|a, b| {
                a.name.cmp(&b.name).then_with(|| handicap(a).cmp(&handicap(b)).then_with(|| by_reading(a, b)))
            });
            let mut roster = Roster { listed: Vec::with_capacity(records.len()), hidden: Vec::new() };
            for record in records {
                let is_taken = roster.listed.last().is_some_and(|last| last.name == record.name);
                if is_taken { &mut roster.hidden } else { &mut roster.listed }.push(record);
            }
            roster
        })
    }

    /// Every section that defines a record of this kind; but for units, in the order in which the game reads them.
    pub(super) fn sections<'a>(&'a self, kind: RecordKind) -> Vec<(RecordId, Section<'a>)> {
        let files: Vec<_> = match kind {
            RecordKind::Weapon if self.engine == Engine::Kingdoms => self
                .roster(RecordKind::Unit)
                .iter()
                .map(|unit| (unit.id.file, &*self.files[unit.id.file as usize]))
                .collect(),
            // The order matters only between two units of one name, which in a large mod is far cheaper to settle.
            RecordKind::Unit => self.files_on(Shelf::Units).collect(),
            _ => self.files_as_read(kind.shelf(self.engine)),
        };
        let mut sections = Vec::with_capacity(files.len());
        for (number, file) in files {
            let root = file.document.root();
            let mut add = |section: Section<'a>| sections.push((RecordId { file: number, node: section.id }, section));
            match (kind, &*file.key) {
                (RecordKind::Unit, _) => root.section("unitinfo").into_iter().for_each(add),
                (RecordKind::Weapon, _) if file.shelf == Shelf::Units => {
                    INLINE_WEAPONS.iter().filter_map(|name| root.section(name)).for_each(add)
                }
                (RecordKind::Weapon | RecordKind::Feature, _) | (RecordKind::SoundCategory, "sound.tdf") => {
                    root.sections().for_each(add)
                }
                (RecordKind::MovementClass, "moveinfo.tdf") => self.movement_sections(root).into_iter().for_each(add),
                (RecordKind::Side, "sidedata.tdf") => up_to_gap(root, "side").for_each(add),
                (RecordKind::Map, _) => root.section("globalheader").into_iter().for_each(add),
                (RecordKind::MapSchema, _) => {
                    for header in root.section("globalheader").into_iter() {
                        self.schema_sections(header).into_iter().for_each(&mut add);
                    }
                }
                _ => {}
            }
        }
        sections
    }

    /// By number. TA reads 32 and passes over gaps; Spring stops at one.
    fn movement_sections<'a>(&self, root: Section<'a>) -> Vec<Section<'a>> {
        let mut sections: Vec<_> = match self.engine {
            Engine::Spring => up_to_gap(root, "class").collect(),
            _ => root
                .sections()
                .filter(|&section| {
                    class_number(section).is_some_and(|number| number < 32 || self.engine == Engine::Kingdoms)
                        && root.finds(section)
                })
                .collect(),
        };
        sections.retain(|section| section.field("name").is_some_and(|name| !name.value.is_empty()));
        sections.sort_by_cached_key(|&section| class_number(section));
        sections
    }

    pub(super) fn schema_sections<'a>(&self, header: Section<'a>) -> Vec<Section<'a>> {
        let only = header.section("map data").filter(|_| self.engine == Engine::Kingdoms);
        only.into_iter().chain(up_to_gap(header, "schema ")).collect()
    }

    /// The lower-case name under which the game knows the record in this section.
    pub(super) fn name_of(&self, kind: RecordKind, file: &ModFile, section: Section<'_>) -> String {
        let (own_name, stem) = (|| section.fold(section.name()), || file.place.entry.stem().to_ascii_lowercase());
        match kind {
            RecordKind::Unit => self.written_name(kind, section).unwrap_or_else(stem),
            RecordKind::Weapon if file.shelf == Shelf::Units => {
                let unit = file.document.root().section("unitinfo").unwrap_or(section);
                format!("{}.{}", self.name_of(RecordKind::Unit, file, unit), own_name())
            }
            RecordKind::Map => stem(),
            RecordKind::MapSchema => format!("{}.{}", stem(), own_name()),
            _ => self.written_name(kind, section).unwrap_or_else(own_name),
        }
    }

    /// Spring names a unit after its file, whatever the file says.
    fn written_name(&self, kind: RecordKind, section: Section<'_>) -> Option<String> {
        let key = kind.naming_key().filter(|_| (self.engine, kind) != (Engine::Spring, RecordKind::Unit))?;
        section.field(key).filter(|field| !field.value.is_empty()).map(|field| section.fold(field.value))
    }

    /// Says if a unit or map file gives no record, or none under a name that it states.
    pub(super) fn lack_of_record(&self, file: &ModFile) -> Option<Diagnostic> {
        let (code, header, noun) = match file.shelf {
            _ if !file.is_whole || file.document.source().is_empty() => return None,
            Shelf::Units => ("no-unitinfo", "UNITINFO", "unit"),
            Shelf::Maps => ("no-globalheader", "GlobalHeader", "map"),
            _ => return None,
        };
        let Some(section) = file.document.root().section(header) else {
            let problem = warning(file, code, format!("has no [{header}] section, so it gives no {noun}"));
            return Some(problem.help("to hide a file of a lower layer, leave this one wholly empty"));
        };
        let needs_name = file.shelf == Shelf::Units && self.engine != Engine::Spring;
        (needs_name && self.written_name(RecordKind::Unit, section).is_none()).then(|| {
            let message = "has no UnitName, so the unit is listed under the name of its file".to_owned();
            warning(file, "no-unitname", message).at(file.document.position(section.id).unwrap_or((1, 1)))
        })
    }

    /// Says which unit files have lost their name to another.
    pub(super) fn hidden_units(&self) -> impl Iterator<Item = Diagnostic> {
        self.whole_roster(RecordKind::Unit).hidden.iter().map(|Named { name, id }| {
            let winner = self.place(find(self.roster(RecordKind::Unit), name).map_or(id.file, |winner| winner.id.file));
            let message = format!("is not listed, because the unit '{name}' comes from {}", winner.entry.name);
            warning(&self.files[id.file as usize], "same-unit-name", message)
        })
    }
}

fn warning(file: &ModFile, code: &'static str, message: String) -> Diagnostic {
    Diagnostic::new(code, Severity::Warning, Some(file.place.to_string()), message)
}

/// The children `<prefix>0`, `<prefix>1` and so on, as far as the first that is missing.
pub(super) fn up_to_gap<'a>(parent: Section<'a>, prefix: &'a str) -> impl Iterator<Item = Section<'a>> {
    (0..).map_while(move |number: usize| parent.section(&format!("{prefix}{number}")))
}

fn class_number(section: Section<'_>) -> Option<u32> {
    let name = section.fold(section.name());
    name.strip_prefix("class")?.parse().ok().filter(|number| name == format!("class{number}"))
}
