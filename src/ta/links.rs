//! How units and weapons are tied together, and the long tables that show it.

use foldhash::HashMap;

use super::roster::INLINE_WEAPONS;
use super::{Engine, Mod, Record, RecordKind};
use crate::table::{Column, RecordId, Rows, Type, Value};
use crate::threads;

/// A table with a row for each pair of things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum LongTable {
    Mounts,
    Damage,
}

impl<'a> Record<'a> {
    /// A unit's weapons by slot, counted from 1. A name that the game would not find leaves its slot out.
    pub fn weapons(self) -> Vec<(u8, Record<'a>)> {
        let game = self.game;
        let mut weapons = Vec::new();
        if game.engine == Engine::Kingdoms {
            for (slot, name) in (1..=3).zip(INLINE_WEAPONS) {
                let id =
                    self.section.document.root().section(name).map(|section| RecordId { node: section.id, ..self.id });
                weapons.extend(id.and_then(|id| game.record(RecordKind::Weapon, id).ok()).map(|weapon| (slot, weapon)));
            }
            return weapons;
        }
        for slot in 1..=if game.engine == Engine::Spring { 32 } else { 3 } {
            let name = self.section.field(&format!("weapon{slot}")).map(|field| self.section.decode(field.value));
            match (name.as_ref().and_then(|name| game.resolve_weapon(name)), name) {
                (Some(weapon), _) => weapons.push((slot, weapon)),
                // Spring gives up at an absent key from the fourth on, and at an unknown name from the fifth.
                (None, None) if slot >= 4 => break,
                (None, Some(_)) if slot >= 5 => break,
                (None, _) => {}
            }
        }
        weapons
    }

    /// False for a weapon that TA loses: to a later one with its ID, or for want of a usable ID or name.
    pub fn is_active(self) -> bool {
        self.game.is_active(self.section, self.id)
    }

    /// The names of the units that carry this weapon, sorted.
    pub fn used_by(self) -> &'a [String] {
        let carriers = self.game.derived.carriers.get_or_init(|| {
            let mut carriers: HashMap<RecordId, Vec<String>> = HashMap::default();
            for (name, unit) in self.game.records(RecordKind::Unit) {
                for (_, weapon) in unit.weapons() {
                    let names = carriers.entry(weapon.id).or_default();
                    if names.last().is_none_or(|last| last != name) {
                        names.push(name.to_owned());
                    }
                }
            }
            carriers
        });
        carriers.get(&self.id).map_or(&[], Vec::as_slice)
    }
}

impl Mod {
    /// Every record of a kind with its name, sorted.
    pub fn records(&self, kind: RecordKind) -> impl Iterator<Item = (&str, Record<'_>)> {
        self.roster(kind).iter().filter_map(move |row| Some((&*row.name, self.record(kind, row.id).ok()?)))
    }

    /// The weapon that a unit gets by naming it. TA's slot 0 means none, whatever is put there.
    pub(super) fn resolve_weapon(&self, name: &str) -> Option<Record<'_>> {
        let weapon = self.find(RecordKind::Weapon, name)?;
        (weapon.is_active() && self.weapon_slots().get(&0) != Some(&weapon.id)).then_some(weapon)
    }

    /// Whether a `[DAMAGE]` entry of this name makes sense: it names a unit, or some weapon has it.
    pub(super) fn is_damage_target(&self, target: &str) -> bool {
        let has_entry =
            |weapon: Record<'_>| weapon.section.section("damage").is_some_and(|damage| damage.field(target).is_some());
        self.find(RecordKind::Unit, target).is_some()
            || self.records(RecordKind::Weapon).any(|(_, weapon)| has_entry(weapon))
    }

    pub fn long_table(&self, table: LongTable) -> Rows {
        let text = |name| Column::new(name, Type::Text);
        let (kind, columns) = match table {
            LongTable::Mounts => (RecordKind::Unit, [text("unit"), Column::new("slot", Type::Int), text("weapon")]),
            LongTable::Damage => {
                let damage = if self.engine == Engine::Ta { Type::Int } else { Type::Float };
                (RecordKind::Weapon, [text("weapon"), text("target"), Column::new("damage", damage)])
            }
        };
        let records: Vec<_> = self.records(kind).collect();
        let rows_of = |&(name, record): &(&'_ str, Record<'_>)| -> Vec<[Value<'static>; 3]> {
            let row =
                |second: Value<'_>, third: Value<'_>| [name.to_owned().into(), second.into_owned(), third.into_owned()];
            match table {
                LongTable::Mounts => record
                    .weapons()
                    .into_iter()
                    .map(|(slot, weapon)| row(Value::Int(slot.into()), weapon.name().into()))
                    .collect(),
                LongTable::Damage => {
                    record.damage().into_iter().map(|(target, damage)| row(target.into(), damage)).collect()
                }
            }
        };
        Rows::new(columns, threads::map(&records, 64, rows_of).into_iter().flatten().collect())
    }
}
