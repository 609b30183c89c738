//! Reasons not to compare a unit's DPS with that of others.

use std::collections::BTreeMap;
use std::fmt;

use super::armour::PLAIN;
use super::assumptions::{Analysis, ENERGY_PER_METAL};
use super::domain::Domain;
use super::fire::{Fire, Idle};
use super::gun::LeftOut;
use super::keys::Keys;
use super::model::Fighter;
use super::{median, ratio};
use crate::ta::Engine;
use crate::wording::some_of;

/// A weapon is implausible if its DPS is this many times the median of the mod's carried weapons...
const IMPLAUSIBLE_DPS: f64 = 100.0;
/// ...and it alone gives its unit this many times the usual DPS per cost. Real end-game weapons come at a price.
const IMPLAUSIBLE_DPS_PER_COST: f64 = 20.0;
/// A unit that does less than this part of that median has its weapons only to set off a script.
const TOKEN_DPS: f64 = 0.001;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Doubt {
    Implausible {
        weapon: String,
        dps: f64,
    },
    NothingCounted,
    /// The weapons that do count are only side arms.
    MainLeftOut(String),
    Token,
    UnknownWeapon(String),
    ShortOfMana(String),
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
            Self::MainLeftOut(weapon) => write!(out, "main weapon not counted: {weapon}"),
            Self::Token => write!(out, "token damage"),
            Self::UnknownWeapon(name) => write!(out, "unknown weapon: {name}"),
            Self::ShortOfMana(weapon) => write!(out, "short of mana: {weapon} uses more than the unit regains"),
        }
    }
}

/// About the weapons that would wreck any mean that a user takes.
pub(super) fn warning<'a>(doubts: impl IntoIterator<Item = &'a Doubt>) -> Option<String> {
    let implausible =
        |doubt: &'a Doubt| if let Doubt::Implausible { weapon, dps } = doubt { Some((weapon, dps)) } else { None };
    let weapons: BTreeMap<_, _> = doubts.into_iter().filter_map(implausible).collect();
    (!weapons.is_empty()).then(|| {
        format!(
            "Implausible, and probably held back by a script: {}. Such a weapon counts, and its units are flagged, \
             until an override leaves it out.",
            some_of(weapons.iter().map(|(weapon, dps)| format!("{weapon} ({dps:.0} DPS)")))
        )
    })
}

/// At the usual rate, so that which units are flagged does not depend on the analyst's.
fn usual_cost(unit: &Fighter) -> f64 {
    unit.metal + unit.energy / ENERGY_PER_METAL
}

impl Analysis {
    /// Of the weapons that count, each taken once however many units carry it.
    pub fn usual_fire(&self) -> UsualFire {
        let model = &*self.model;
        *model.usual_fire.get_or_init(|| {
            let mut cheapest = vec![f64::INFINITY; model.guns.len()];
            for unit in &model.units {
                unit.mounts.iter().for_each(|mount| cheapest[mount.gun] = cheapest[mount.gun].min(usual_cost(unit)));
            }
            let carried =
                model.guns.iter().zip(cheapest).filter(|(gun, cost)| gun.left_out.is_none() && cost.is_finite());
            let carried: Vec<_> = carried
                .map(|(gun, cost)| (gun.timing.dps(gun.damage(PLAIN)), cost))
                .filter(|&(dps, _)| dps > 0.0)
                .collect();
            UsualFire {
                dps: median(carried.iter().map(|&(dps, _)| dps)).unwrap_or(f64::NAN),
                dps_per_cost: median(carried.iter().filter_map(|&(dps, cost)| ratio(dps, cost))).unwrap_or(0.0),
            }
        })
    }

    pub fn implausibility(&self, fire: &Fire<'_>, unit: &Fighter, usual: UsualFire) -> Option<Doubt> {
        let dps = fire.counted();
        let is_far_out =
            dps > IMPLAUSIBLE_DPS * usual.dps && dps > IMPLAUSIBLE_DPS_PER_COST * usual.dps_per_cost * usual_cost(unit);
        (is_far_out && !self.overrides.contains_key(&fire.mount.gun))
            .then(|| Doubt::Implausible { weapon: fire.gun.name.clone(), dps })
    }

    /// An override settles any doubt.
    pub fn doubt_about(&self, fire: &Fire<'_>, unit: &Fighter, keys: &Keys<'_>) -> Option<Doubt> {
        self.implausibility(fire, unit, self.usual_fire()).or_else(|| {
            let is_short = self.model.engine == Engine::Kingdoms
                && fire.counted() > 0.0
                && !self.overrides.contains_key(&fire.mount.gun)
                && fire.gun.energy * fire.gun.timing.bursts_per_second() > keys.number("manarechargerate").max(0.0);
            is_short.then(|| Doubt::ShortOfMana(fire.gun.name.clone()))
        })
    }

    /// `volleys` are its fire at each typical target, and `dps` what it does to the main one.
    pub fn doubts(&self, unit: &Fighter, keys: &Keys<'_>, volleys: &[Vec<Fire<'_>>; 4], dps: f64) -> Vec<Doubt> {
        let mut doubts: Vec<Doubt> =
            unit.lost_weapons.iter().map(|(_, name)| Doubt::UnknownWeapon(name.clone())).collect();
        let about_mount = |mount: usize| volleys.iter().find_map(|volley| self.doubt_about(&volley[mount], unit, keys));
        doubts.extend((0..unit.mounts.len()).filter_map(about_mount));
        doubts.dedup();

        // A slot that can fire at no unit at all is how Spring mods make a weapon for show.
        let mut attacks = volleys[0].iter().filter(|fire| {
            fire.gun.does_damage()
                && fire.idle != Some(Idle::Overridden)
                && fire.gun.left_out.is_none_or(LeftOut::is_an_attack)
                && self.model.crowds.iter().any(|crowd| crowd.has_any_in(fire.mount.only.1))
        });
        let is_main = |fire: &&Fire<'_>| match fire.idle {
            Some(Idle::LeftOut(LeftOut::Dropped | LeftOut::Manual)) if unit.domain == Domain::Air => {
                fire.dps > dps || fire.dps >= TOKEN_DPS * self.usual_fire().dps
            }
            // A special attack with a button of its own, such as a commander's.
            Some(Idle::LeftOut(LeftOut::Manual)) if keys.is_commander() || keys.is_set("candgun") => false,
            Some(Idle::LeftOut(_)) => fire.dps > dps,
            _ => false,
        };
        doubts.extend(match dps {
            0.0 => attacks.next().map(|_| Doubt::NothingCounted),
            _ => (attacks.find(is_main).map(|main| Doubt::MainLeftOut(main.gun.name.clone())))
                .or((dps < TOKEN_DPS * self.usual_fire().dps).then_some(Doubt::Token)),
        });
        doubts
    }
}
