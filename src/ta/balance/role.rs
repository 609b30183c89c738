//! What a unit is for, judged by what it can do and not by its labels.

use super::domain::Domain;
use super::doubt::Doubt;
use super::economy::Income;
use super::keys::Keys;
use super::median;
use super::rating::Rating;
use crate::ta::fields::DAMAGE_DEFAULT;
use crate::ta::{Engine, RecordKind};

/// Artillery outranges the usual armed unit that moves as it does by this factor.
const LONG_RANGE: f64 = 1.75;

/// A building that earns its cost in this long is there to earn, even if it has a gun.
const PAYBACK_SECONDS: f64 = 600.0;

/// Kingdoms has no key for it, but such a unit's death does this many times its own health.
const SUICIDE_BLAST: f64 = 10.0;

/// A building that holds more than it earns in this long is there to store.
const STORED_SECONDS: f64 = 120.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Commander,
    Factory,
    Builder,
    Suicide,
    AntiAir,
    Artillery,
    Defence,
    Combat,
    Transport,
    Economy,
    Storage,
    Sensor,
    Other,
}

impl Role {
    /// The first that fits. [`settle`] then decides what depends on the build tree and on other units.
    pub fn of(unit: &Keys<'_>, rating: &Rating, energy_per_metal: f64) -> Self {
        let has_any = |keys: &[&str]| keys.iter().any(|key| unit.number(key) > 0.0);
        let is_mobile = rating.speed > 0.0;
        let stored = || {
            unit.number("metalstorage")
                + unit.number("mogriumstorage")
                + unit.number("energystorage") / energy_per_metal
        };
        let Income { energy, metal } = rating.income;
        let earned = energy.zip(metal).map(|(energy, metal)| metal.max(0.0) + energy.max(0.0) / energy_per_metal);
        let blast = || {
            let name = (unit.engine == Engine::Kingdoms).then(|| format!("{}.explodeas", unit.record.name()));
            name.and_then(|name| unit.record.game.find(RecordKind::Weapon, &name))
                .map_or(0.0, |blast| Keys::of(blast).number(DAMAGE_DEFAULT))
        };
        match () {
            _ if unit.is_set("kamikaze") || (is_mobile && blast() > SUICIDE_BLAST * rating.health) => Self::Suicide,
            // Every warship of Kingdoms has room for troops.
            _ if has_any(&["transportcapacity"]) && !(rating.is_armed && unit.engine == Engine::Kingdoms) => {
                Self::Transport
            }
            _ if !is_mobile
                && rating.cost > 0.0
                && earned.is_some_and(|earned| {
                    PAYBACK_SECONDS * earned > rating.cost && stored() <= STORED_SECONDS * earned
                }) =>
            {
                Self::Economy
            }
            // A bomber's tail gun does not make it one.
            _ if rating.target == Domain::Air
                && !rating.doubts.iter().any(|doubt| matches!(doubt, Doubt::MainLeftOut(_))) =>
            {
                Self::AntiAir
            }
            _ if rating.is_armed && is_mobile => Self::Combat,
            _ if rating.is_armed => Self::Defence,
            _ if !is_mobile && earned.is_some_and(|earned| stored() > STORED_SECONDS * earned) => Self::Storage,
            _ if !is_mobile && earned.is_none_or(|earned| earned > 0.0) => Self::Economy,
            _ if has_any(&["radardistance", "sonardistance", "radardistancejam", "sonardistancejam"]) => Self::Sensor,
            _ => Self::Other,
        }
    }

    pub fn fights(self) -> bool {
        matches!(self, Self::AntiAir | Self::Artillery | Self::Defence | Self::Combat)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Commander => "commander",
            Self::Factory => "factory",
            Self::Builder => "builder",
            Self::Suicide => "suicide",
            Self::AntiAir => "anti-air",
            Self::Artillery => "artillery",
            Self::Defence => "defence",
            Self::Combat => "combat",
            Self::Transport => "transport",
            Self::Economy => "economy",
            Self::Storage => "storage",
            Self::Sensor => "sensor",
            Self::Other => "other",
        }
    }
}

/// Picks out the commanders, the builders and the artillery.
pub(super) fn settle(ratings: &mut [Rating]) {
    // Spies, carriers and repair pads have build power too. Only where there are no lists does that have to do.
    let has_lists = ratings.iter().any(|rating| rating.rung.has_list);
    for rating in ratings.iter_mut() {
        if rating.rung.tier == Some(0) {
            rating.role = Role::Commander;
        } else if rating.rung.has_list || (rating.build_power > 0.0 && !has_lists) {
            rating.role = if rating.speed > 0.0 { Role::Builder } else { Role::Factory };
        } else if rating.build_power > 0.0 && !rating.is_armed {
            rating.role = Role::Other;
        }
    }
    for group in [Role::Combat, Role::Defence].into_iter().flat_map(|role| [(role, false), (role, true)]) {
        let is_member =
            |rating: &Rating| (rating.role, rating.domain.is_in_water()) == group && rating.domain != Domain::Air;
        let ranges = ratings.iter().filter(|rating| is_member(rating)).filter_map(|rating| rating.main_range);
        let long = median(ranges).map(|usual| LONG_RANGE * usual);
        for rating in ratings.iter_mut().filter(|rating| is_member(rating) && rating.main_range > long) {
            rating.role = Role::Artillery;
        }
    }
}
