//! One weapon, whoever carries it.

use super::armour::{Armour, Armours, PLAIN};
use super::keys::Keys;
use super::timing::Timing;
use crate::ta::Engine;
use crate::ta::fields::DAMAGE_DEFAULT;
use crate::table::RecordId;

#[derive(Debug)]
pub(super) struct Gun {
    pub id: RecordId,
    pub name: String,
    pub timing: Timing,
    /// None for no limit.
    pub range: Option<f64>,
    /// For each burst. Kingdoms' is mana from the unit's own store.
    pub energy: f64,
    pub metal: f64,
    pub reach: Reach,
    /// Why it is no part of sustained fire.
    pub left_out: Option<LeftOut>,
    default_damage: f64,
    /// Sorted.
    special_damage: Vec<(Armour, f64)>,
}

/// What a weapon can fire at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    /// Whatever sticks out of the water.
    AboveWater,
    OnlyAir,
    /// Whatever sticks out of the water and does not fly.
    Surface,
    OnlyWater,
    Everything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LeftOut {
    Placeholder,
    UnknownType,
    Shield,
    Interceptor,
    Paralyzer,
    StatusEffect,
    Stockpiled,
    Dropped,
    Manual,
}

impl LeftOut {
    pub fn reason(self) -> &'static str {
        match self {
            Self::Placeholder => "it stands for no weapon",
            Self::UnknownType => "the engine does not know its weapontype",
            Self::Shield => "it is a shield",
            Self::Interceptor => "it is an interceptor, and fires only at projectiles",
            Self::Paralyzer => "it paralyses and takes no health",
            Self::StatusEffect => "it is a status effect and not damage",
            Self::Stockpiled => "its rounds are stockpiled",
            Self::Dropped => "it is dropped, and the bombs per pass depend on the flight",
            Self::Manual => "it is commandfire, so each shot is ordered by hand",
        }
    }

    /// Whether the weapon is there to attack units, although no rate can be given for it.
    pub fn is_an_attack(self) -> bool {
        !matches!(self, Self::Placeholder | Self::Shield | Self::Interceptor)
    }
}

impl Gun {
    pub fn of(name: &str, weapon: &Keys<'_>, armours: &Armours) -> Self {
        let engine = weapon.engine;
        let kind = if engine == Engine::Spring { weapon.text("weapontype") } else { "".into() };
        let default_damage = weapon.number(DAMAGE_DEFAULT);
        let entry = |(key, value): (String, crate::table::Value<'_>)| {
            let (armour, value) = (armours.named(&key).filter(|&armour| armour != PLAIN)?, value.number()?);
            Some((armour, if engine == Engine::Kingdoms { (default_damage * value).trunc() } else { value }))
        };
        // The keys come sorted by name, and of two that reach one class the later wins.
        let entries = if armours.names.len() > 1 && weapon.record.has_damage_entries() {
            weapon.record.damage()
        } else {
            Vec::new()
        };
        let mut special_damage: Vec<_> = entries.into_iter().rev().filter_map(entry).collect();
        special_damage.sort_by_key(|&(armour, _)| armour);
        special_damage.dedup_by_key(|&mut (armour, _)| armour);
        Self {
            id: weapon.record.id,
            name: name.to_owned(),
            timing: Timing::of(weapon, &kind),
            range: (engine != Engine::Ta || weapon.written("range").is_some()).then(|| weapon.number("range")),
            energy: weapon.number(if engine == Engine::Kingdoms { "manapershot" } else { "energypershot" }),
            metal: weapon.number("metalpershot"),
            reach: reach(weapon, &kind),
            left_out: left_out(name, weapon, &kind),
            default_damage,
            special_damage,
        }
    }

    /// Of one projectile. Healing does not count as negative damage.
    pub fn damage(&self, armour: Armour) -> f64 {
        self.entry_for(armour).unwrap_or(self.default_damage).max(0.0)
    }

    pub fn entry_for(&self, armour: Armour) -> Option<f64> {
        self.special_damage
            .binary_search_by_key(&armour, |&(armour, _)| armour)
            .ok()
            .map(|at| self.special_damage[at].1)
    }

    pub fn special_armours(&self) -> impl Iterator<Item = Armour> {
        self.special_damage.iter().map(|&(armour, _)| armour)
    }

    pub fn does_damage(&self) -> bool {
        self.timing.dps(self.special_damage.iter().fold(self.default_damage, |most, &(_, damage)| most.max(damage)))
            > 0.0
    }
}

fn reach(weapon: &Keys<'_>, spring_type: &str) -> Reach {
    match weapon.engine {
        Engine::Ta if weapon.is_set("toairweapon") => Reach::OnlyAir,
        Engine::Ta if weapon.is_set("waterweapon") => Reach::OnlyWater,
        Engine::Ta if weapon.is_set("dropped") => Reach::Surface,
        Engine::Spring if spring_type.starts_with('T') && !weapon.is_set("submissile") => Reach::OnlyWater,
        Engine::Spring if spring_type.starts_with('A') => Reach::Surface,
        Engine::Spring if spring_type.starts_with('T') || weapon.is_set("waterweapon") => Reach::Everything,
        Engine::Kingdoms if weapon.is_set("noairweapon") => Reach::Surface,
        _ => Reach::AboveWater,
    }
}

fn left_out(name: &str, weapon: &Keys<'_>, spring_type: &str) -> Option<LeftOut> {
    // Spring tells its types apart by their first letters.
    const SPRING_TYPES: [&str; 14] = ["C", "R", "Me", "Mi", "Sh", "St", "F", "A", "T", "La", "Li", "B", "E", "D"];
    let is_one_of = |key, words: &[&str]| words.iter().any(|word| weapon.text(key).eq_ignore_ascii_case(word));
    let engine = weapon.engine;
    Some(match engine {
        Engine::Kingdoms if is_one_of("damagetype", &["paralyzer"]) => LeftOut::Paralyzer,
        Engine::Kingdoms if is_one_of("subtype", &["mindcontrol", "turntostone", "turntofrozen"]) => {
            LeftOut::StatusEffect
        }
        Engine::Kingdoms => return None,
        Engine::Spring if name == "noweapon" => LeftOut::Placeholder,
        Engine::Spring if spring_type.starts_with("Sh") => LeftOut::Shield,
        Engine::Spring if !SPRING_TYPES.iter().any(|start| spring_type.starts_with(start)) => LeftOut::UnknownType,
        _ if weapon.is_set("interceptor") => LeftOut::Interceptor,
        _ if weapon.is_set("paralyzer") && (engine == Engine::Ta || weapon.is_set("paralyzetime")) => {
            LeftOut::Paralyzer
        }
        _ if weapon.is_set("stockpile") => LeftOut::Stockpiled,
        Engine::Ta if weapon.is_set("dropped") => LeftOut::Dropped,
        _ if weapon.is_set("commandfire") => LeftOut::Manual,
        _ => return None,
    })
}
