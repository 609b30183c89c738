//! TA's table of 256 weapons, in which each weapon's `ID` picks its slot. The other engines have none.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Engine, Mod, Record, RecordKind};
use crate::table::RecordId;
use crate::tdf::Section;

/// TA keeps this many bytes of a weapon's name, so that a longer one matches no reference.
pub(super) const LONGEST_NAME: usize = 31;

#[derive(Debug, Default)]
pub(super) struct WeaponSlots {
    holders: BTreeMap<u8, RecordId>,
    /// For each holder, its slot and the earlier holders of that slot, oldest first.
    held: HashMap<RecordId, (u8, Vec<RecordId>)>,
}

impl Mod {
    pub fn weapon_slots(&self) -> &BTreeMap<u8, RecordId> {
        &self.slots().holders
    }

    pub(super) fn slot_of(&self, weapon: RecordId) -> Option<u8> {
        self.slots().held.get(&weapon).map(|&(slot, _)| slot)
    }

    /// Retail weapons fill the table from the bottom, and the last three slots misbehave in network games.
    pub(super) fn free_slot(&self) -> Option<u8> {
        (1..=252).rev().find(|slot| !self.weapon_slots().contains_key(slot))
    }

    fn slots(&self) -> &WeaponSlots {
        self.derived.slots.get_or_init(|| {
            let mut slots = WeaponSlots::default();
            let sections = if self.engine == Engine::Ta { self.sections(RecordKind::Weapon) } else { Vec::new() };
            for (id, slot) in sections.into_iter().filter_map(|(id, section)| Some((id, wanted_slot(section)?))) {
                let earlier = slots.holders.insert(slot, id);
                let mut replaced = earlier.and_then(|earlier| slots.held.remove(&earlier)).unwrap_or_default().1;
                replaced.extend(earlier);
                slots.held.insert(id, (slot, replaced));
            }
            slots
        })
    }
}

impl<'a> Record<'a> {
    /// False for a weapon that TA loses: to a later one with its ID, or for want of a usable ID or name.
    pub fn is_active(self) -> bool {
        self.game.engine != Engine::Ta
            || (self.game.slot_of(self.id).is_some() && self.section.name().len() <= LONGEST_NAME)
    }

    /// The former holders of this weapon's slot. TA overwrites a slot key by key, which leaves their per-unit damage.
    pub(super) fn replaced(self) -> &'a [RecordId] {
        let held = (self.kind == RecordKind::Weapon).then(|| self.game.slots().held.get(&self.id)).flatten();
        held.map_or(&[], |(_, replaced)| replaced)
    }
}

pub(super) fn wanted_slot(weapon: Section<'_>) -> Option<u8> {
    u8::try_from(weapon.document.dialect().int(weapon.field("id")?.value)).ok()
}

/// The flags of which TA needs one to fire a weapon, if it has none of them. A turret needs a way to aim.
pub(super) fn missing_launcher(is_set: impl Fn(&'static str) -> bool) -> Option<&'static [&'static str]> {
    let needed: &[_] = match is_set("turret") {
        true => &["ballistic", "lineofsight"],
        false => &["turret", "vlaunch", "lineofsight", "selfprop", "dropped"],
    };
    (!needed.iter().any(|flag| is_set(flag))).then_some(needed)
}
