//! One unit's figures, and the reasons not to trust them.

use super::keys::Keys;
use std::fmt;

use super::assumptions::Analysis;
use super::domain::Domain;
use super::economy::Income;
use super::fire::{Fire, Idle, Target, main_target};
use super::gun::LeftOut;
use super::model::Fighter;
use super::role::Role;
use super::tiers::Rung;
use super::{median, ratio};
use crate::ta::Engine;

/// A weapon is implausible if its DPS is this many times the median of the mod's carried weapons...
const IMPLAUSIBLE_DPS: f64 = 100.0;
/// ...and it alone gives its unit this many times the usual DPS per cost. Real end-game weapons come at a price.
const IMPLAUSIBLE_DPS_PER_COST: f64 = 20.0;

/// Wildlife, story characters and monsters.
const UNPLAYABLE_KINGDOMS: [&str; 3] = ["LIF", "NPC", "MON"];

#[derive(Clone, Debug)]
pub(super) struct Rating {
    pub title: String,
    pub side: String,
    pub role: Role,
    pub domain: Domain,
    pub rung: Rung,
    pub is_commander: bool,
    /// True unless the files say otherwise.
    pub is_buildable: bool,
    pub is_armed: bool,
    pub cost: f64,
    pub health: f64,
    pub speed: f64,
    /// The kind of target against which `dps`, the ranges and the costs of firing are given.
    pub target: Domain,
    /// None for an armed unit of which no weapon counts.
    pub dps: Option<[f64; 4]>,
    pub range: Option<f64>,
    /// That of the weapon which does most.
    pub main_range: Option<f64>,
    pub energy_per_second: f64,
    pub metal_per_second: f64,
    pub income: Income,
    pub build_power: f64,
    /// What it takes to build.
    pub work: f64,
    pub doubts: Vec<Doubt>,
}

/// Why a unit's DPS is not to be compared with that of others.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Doubt {
    Implausible {
        weapon: String,
        dps: f64,
    },
    NothingCounted,
    /// The weapons that do count are only side arms.
    MainLeftOut(String),
    UnknownWeapon(String),
    ShortOfMana {
        weapon: String,
    },
}

/// The medians against which a weapon is judged.
#[derive(Clone, Copy, Debug)]
pub(super) struct UsualFire {
    dps: f64,
    dps_per_cost: f64,
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Implausible { weapon, dps } => write!(out, "implausible weapon: {weapon} does {dps:.0} DPS"),
            Self::NothingCounted => write!(out, "no counted weapon"),
            Self::MainLeftOut(name) => write!(out, "main weapon not counted: {name}"),
            Self::UnknownWeapon(name) => write!(out, "unknown weapon: {name}"),
            Self::ShortOfMana { weapon } => write!(out, "short of mana: {weapon} uses more than the unit regains"),
        }
    }
}

impl Analysis {
    /// Of the weapons that count, each taken once however many units carry it.
    pub fn usual_fire(&self) -> UsualFire {
        let mut cheapest = vec![None::<f64>; self.model.guns.len()];
        for unit in &self.model.units {
            for mount in unit.mounts.iter().filter(|mount| self.model.guns[mount.gun].left_out.is_none()) {
                cheapest[mount.gun] =
                    Some(cheapest[mount.gun].map_or(self.cost(unit), |cost| cost.min(self.cost(unit))));
            }
        }
        let carried = self.model.guns.iter().zip(cheapest).filter_map(|(gun, cost)| {
            Some((gun.timing.dps(gun.damage(super::armour::PLAIN)), cost?)).filter(|&(dps, _)| dps > 0.0)
        });
        let carried: Vec<_> = carried.collect();
        UsualFire {
            dps: median(carried.iter().map(|&(dps, _)| dps)).unwrap_or(f64::INFINITY),
            dps_per_cost: median(carried.iter().filter_map(|&(dps, cost)| ratio(dps, cost))).unwrap_or(0.0),
        }
    }

    /// An override settles any doubt.
    pub fn doubt_about(&self, fire: &Fire<'_>, unit: &Fighter, keys: &Keys<'_>, usual: UsualFire) -> Option<Doubt> {
        let (dps, weapon) = (fire.counted(), || fire.gun.name.clone());
        if dps == 0.0 || self.overrides.contains_key(&fire.mount.gun) {
            return None;
        }

        let mana = fire.gun.energy * fire.gun.timing.bursts_per_second();
        if dps > IMPLAUSIBLE_DPS * usual.dps && dps > IMPLAUSIBLE_DPS_PER_COST * usual.dps_per_cost * self.cost(unit) {
            Some(Doubt::Implausible { weapon: weapon(), dps })
        } else {
            (self.model.engine == Engine::Kingdoms && mana > keys.number("manarechargerate").max(0.0))
                .then(|| Doubt::ShortOfMana { weapon: weapon() })
        }
    }

    /// Its tier, and the roles that depend on other units, are left for later.
    pub fn rate(&self, unit: &Fighter, keys: &Keys<'_>, usual: UsualFire) -> Rating {
        let volleys = Domain::TARGETS.map(|domain| self.fire(unit, Target::Typical(domain)));
        let dps = volleys.each_ref().map(|volley| volley.iter().fold(0.0, |sum, fire| sum + fire.counted()));
        let target = main_target(dps);
        let counted = || volleys[target as usize].iter().filter(|fire| fire.counted() > 0.0);
        let per_second = |cost: fn(&Fire<'_>) -> f64| {
            counted().fold(0.0, |sum, fire| sum + cost(fire) * fire.gun.timing.bursts_per_second())
        };

        let mut doubts: Vec<Doubt> =
            unit.lost_weapons.iter().map(|(_, name)| Doubt::UnknownWeapon(name.clone())).collect();
        for doubt in volleys.iter().flatten().filter_map(|fire| self.doubt_about(fire, unit, keys, usual)) {
            let is_about = |known: &Doubt| match (known, &doubt) {
                (Doubt::Implausible { weapon, .. }, Doubt::Implausible { weapon: other, .. }) => weapon == other,
                _ => *known == doubt,
            };
            if !doubts.iter().any(is_about) {
                doubts.push(doubt);
            }
        }
        let attacks = |fire: &Fire<'_>| {
            // A slot that can fire at no unit at all is how Spring mods make a weapon for show.
            fire.gun.does_damage()
                && fire.idle != Some(Idle::Overridden)
                && fire.gun.left_out.is_none_or(|reason| reason.is_an_attack())
                && self.model.crowds.iter().any(|crowd| crowd.has_any_in(fire.mount.only.1))
        };
        let has_attack = volleys[0].iter().any(attacks);
        let is_unrated = dps[target as usize] == 0.0 && (has_attack || !doubts.is_empty());
        let is_commander =
            keys.written("commander").is_some_and(|flag| self.model.engine.dialect().flag(flag) == Some(true));
        let is_main = |fire: &&Fire<'_>| match fire.idle {
            Some(Idle::LeftOut(LeftOut::Dropped | LeftOut::Manual)) if unit.domain == Domain::Air => true,
            // A special attack with a button of its own, such as a commander's.
            Some(Idle::LeftOut(LeftOut::Manual)) if is_commander || keys.is_set("candgun") => false,
            Some(Idle::LeftOut(_)) => fire.dps > dps[target as usize],
            _ => false,
        };
        if is_unrated && has_attack {
            doubts.push(Doubt::NothingCounted);
        } else if let Some(main) = volleys[0].iter().filter(is_main).find(|fire| attacks(fire)) {
            doubts.push(Doubt::MainLeftOut(main.gun.name.clone()));
        }

        let side = keys.written("side").map(|side| keys.record.section.decode(side).trim().to_ascii_uppercase());
        let side = side.unwrap_or_default();
        let mut rating = Rating {
            title: keys.text("name").into_owned(),
            role: Role::Other,
            domain: unit.domain,
            rung: Rung::default(),
            is_commander,
            is_buildable: self.model.engine != Engine::Kingdoms || !UNPLAYABLE_KINGDOMS.contains(&&*side),
            is_armed: is_unrated || dps[target as usize] > 0.0,
            cost: self.cost(unit),
            health: unit.health,
            speed: unit.speed,
            target,
            dps: (!is_unrated).then_some(dps),
            range: counted().filter_map(|fire| fire.gun.range).max_by(f64::total_cmp),
            main_range: counted().max_by(|a, b| a.dps.total_cmp(&b.dps)).and_then(|fire| fire.gun.range),
            energy_per_second: per_second(|fire| fire.gun.energy),
            metal_per_second: per_second(|fire| fire.gun.metal),
            income: keys.income(unit.speed > 0.0),
            build_power: keys.build_power(),
            work: keys.number("buildtime"),
            doubts,
            side,
        };
        rating.role = Role::of(keys, &rating, self.energy_per_metal);
        rating
    }
}

impl Rating {
    pub fn main_dps(&self) -> Option<f64> {
        self.dps.map(|dps| dps[self.target as usize])
    }

    pub fn dps_per_cost(&self) -> Option<f64> {
        ratio(self.main_dps()?, self.cost)
    }

    pub fn health_per_cost(&self) -> Option<f64> {
        ratio(self.health, self.cost)
    }

    /// By Lanchester's square law, two armies are even when their costs times this are equal.
    pub fn strength_per_cost(&self) -> Option<f64> {
        ratio((self.main_dps()? * self.health).sqrt(), self.cost)
    }
}
