//! One unit's figures.

use super::assumptions::Analysis;
use super::domain::Domain;
use super::doubt::Doubt;
use super::economy::Income;
use super::fire::{Fire, Target, main_target, total};
use super::keys::Keys;
use super::model::Fighter;
use super::ratio;
use super::role::Role;
use super::tiers::Rung;
use crate::ta::Engine;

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

impl Analysis {
    /// Its tier, and the roles that depend on other units, are left for later.
    pub fn rate(&self, unit: &Fighter, keys: &Keys<'_>) -> Rating {
        let volleys = Domain::TARGETS.map(|domain| self.fire(unit, Target::Typical(domain)));
        let dps = volleys.each_ref().map(|volley| total(volley));
        let target = main_target(dps);
        let counted = || volleys[target as usize].iter().filter(|fire| fire.counted() > 0.0);
        let per_second = |cost: fn(&Fire<'_>) -> f64| {
            // The rate of a weapon that counts only by an override is unknown.
            counted()
                .filter(|fire| fire.gun.left_out.is_none())
                .fold(0.0, |sum, fire| sum + cost(fire) * fire.gun.timing.bursts_per_second())
        };

        let doubts = self.doubts(unit, keys, &volleys, dps[target as usize]);
        let is_unrated = dps[target as usize] == 0.0 && !doubts.is_empty();

        let side = keys.written("side").map(|side| keys.record.section.decode(side).trim().to_ascii_uppercase());
        let side = side.unwrap_or_default();
        let mut rating = Rating {
            title: keys.text("name").into_owned(),
            role: Role::Other,
            domain: unit.domain,
            rung: Rung::default(),
            is_commander: keys.is_commander(),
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
