//! How units and weapons are tied together, and the long tables that show it.

use std::borrow::Cow;

use foldhash::HashMap;

use super::fields::DAMAGE_PREFIX;
use super::roster::INLINE_WEAPONS;
use super::{Engine, Mod, Record, RecordKind};
use crate::table::{Column, RecordId, Rows, Type, Value};
use crate::threads;

/// A table with a row for each pair of things.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LongTable {
    Mounts,
    Damage,
    BuildOptions,
}

impl<'a> Record<'a> {
    /// A unit's weapons by slot, counted from 1. A name that the game would not find leaves its slot out.
    pub fn weapons(self) -> Vec<(u8, Record<'a>)> {
        let slots = self.weapon_slots(|key| Some(self.section.field(key)?.value));
        slots.into_iter().filter_map(|(slot, _, weapon)| Some((slot, weapon?))).collect()
    }

    /// Each slot that the game reads, with the name in it and the weapon that it finds.
    pub(super) fn weapon_slots(
        self,
        text_of: impl Fn(&str) -> Option<&'a [u8]>,
    ) -> Vec<(u8, Cow<'a, str>, Option<Record<'a>>)> {
        let game = self.game;
        if game.engine == Engine::Kingdoms {
            let inline = |(slot, name): (u8, &'static str)| {
                let id = RecordId { node: self.section.document.root().section(name)?.id, ..self.id };
                Some((slot, name.into(), game.record(RecordKind::Weapon, id).ok()))
            };
            return (1..=3).zip(INLINE_WEAPONS).filter_map(inline).collect();
        }
        let mut slots = Vec::new();
        for slot in 1..=if game.engine == Engine::Spring { 32 } else { 3 } {
            let key = INLINE_WEAPONS[..3]
                .get(usize::from(slot) - 1)
                .map_or_else(|| format!("weapon{slot}").into(), |&key| Cow::from(key));
            let name = text_of(&key).map(|text| self.section.decode(text));
            let weapon = name.as_ref().and_then(|name| game.resolve_weapon(name));
            // Spring gives up at an absent key from the fourth on, and at an unknown name from the fifth.
            let is_last = weapon.is_none() && slot >= if name.is_none() { 4 } else { 5 };
            slots.extend(name.map(|name| (slot, name, weapon)));
            if is_last {
                break;
            }
        }
        slots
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

    /// Whether a key such as `damage.armcom` makes sense: some weapon has it, or it names a unit or its category.
    pub(super) fn is_damage_target(&self, key: &str) -> bool {
        let Some(target) = key.strip_prefix(DAMAGE_PREFIX) else { return false };
        let has_category = |unit: Record<'_>| {
            unit.section
                .field("damagecategory")
                .is_some_and(|field| field.value.eq_ignore_ascii_case(target.as_bytes()))
        };
        (self.engine != Engine::Kingdoms && self.find(RecordKind::Unit, target).is_some())
            || self.own_keys(RecordKind::Weapon).contains_key(key)
            || (self.engine == Engine::Kingdoms && self.records(RecordKind::Unit).any(|(_, unit)| has_category(unit)))
    }

    pub fn long_table(&self, table: LongTable) -> Rows {
        let text = |name| Column::new(name, Type::Text);
        let (kind, columns) = match table {
            LongTable::BuildOptions => return self.build_options_table(),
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
                _ => record.damage().into_iter().map(|(target, damage)| row(target.into(), damage)).collect(),
            }
        };
        Rows::new(columns, threads::map(&records, 64, rows_of).into_iter().flatten().collect())
    }
}
