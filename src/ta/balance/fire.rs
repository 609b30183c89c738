//! Who can hit whom, and how hard.

use super::armour::{Armour, PLAIN};
use super::assumptions::{Analysis, Assumptions};
use super::domain::Domain;
use super::doubt::warning;
use super::gun::{Gun, LeftOut, Reach};
use super::model::{Fighter, Mount};
use crate::error::Result;
use crate::ta::Record;

/// A unit is rated against ground units, unless it does more than this many times as much to another kind.
const SPECIALIST: f64 = 3.0;

/// With fewer ground units than this, as in an add-on, the default damage is more typical than their median.
const FEWEST_ON_LAND: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(super) enum Target<'a> {
    Unit(&'a Fighter),
    /// One of [`Domain::TARGETS`].
    Typical(Domain),
}

/// Why a weapon adds nothing against one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Idle {
    LeftOut(LeftOut),
    Overridden,
    OutOfReach,
    Submerged,
    Category,
    SwitchedOff,
}

/// What one weapon of a unit does to one target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fire<'a> {
    pub mount: &'a Mount,
    pub gun: &'a Gun,
    pub armour: Armour,
    /// Whether or not it counts.
    pub dps: f64,
    pub idle: Option<Idle>,
}

impl Fire<'_> {
    pub fn counted(&self) -> f64 {
        if self.idle.is_none() { self.dps } else { 0.0 }
    }
}

impl Target<'_> {
    pub fn domain(self) -> Domain {
        match self {
            Self::Unit(unit) => unit.domain,
            Self::Typical(domain) => domain,
        }
    }
}

impl Analysis {
    /// Each of a unit's weapons against a target.
    pub fn fire<'a>(&'a self, unit: &'a Fighter, target: Target<'_>) -> Vec<Fire<'a>> {
        let one = |mount: &'a Mount| {
            let gun = &self.model.guns[mount.gun];
            let (armour, is_allowed) = match target {
                Target::Unit(target) => (target.armour, target.categories & mount.only.1 != 0),
                Target::Typical(domain) => {
                    let crowd = &self.model.crowds[domain as usize];
                    // An empty domain must not seem a better target than the ground.
                    let like = if crowd.size == 0 { Domain::Land } else { domain };
                    let sample = &self.model.crowds[like as usize];
                    let special = (like != Domain::Land || sample.size >= FEWEST_ON_LAND)
                        .then(|| sample.typical_armour(gun))
                        .flatten();
                    (special.unwrap_or(PLAIN), crowd.is_mostly_in(mount.only.1))
                }
            };
            let idle = self.idle(unit, mount, target.domain()).or((!is_allowed).then_some(Idle::Category));
            Fire { mount, gun, armour, dps: self.weapon_dps(mount.gun, armour), idle }
        };
        let mut fire: Vec<Fire<'a>> = unit.mounts.iter().map(one).collect();
        if unit.switches {
            let best = fire.iter().rev().max_by(|a, b| a.counted().total_cmp(&b.counted())).map(|best| best.mount.slot);
            for other in fire.iter_mut().filter(|fire| Some(fire.mount.slot) != best) {
                other.idle.get_or_insert(Idle::SwitchedOff);
            }
        }
        fire
    }

    /// As far as that depends neither on the target's categories nor on the unit's other weapons.
    pub fn idle(&self, unit: &Fighter, mount: &Mount, target: Domain) -> Option<Idle> {
        let gun = &self.model.guns[mount.gun];
        let is_in_reach = match gun.reach {
            Reach::AboveWater => target != Domain::Underwater,
            Reach::OnlyAir => target == Domain::Air,
            Reach::Surface => !matches!(target, Domain::Air | Domain::Underwater),
            Reach::OnlyWater => target.is_in_water(),
            Reach::Everything => true,
        };
        match (self.overrides.get(&mount.gun), gun.left_out) {
            (Some(None), _) => Some(Idle::Overridden),
            (None, Some(reason)) => Some(Idle::LeftOut(reason)),
            _ if !is_in_reach => Some(Idle::OutOfReach),
            (None, _)
                if unit.domain == Domain::Underwater && !matches!(gun.reach, Reach::OnlyWater | Reach::Everything) =>
            {
                Some(Idle::Submerged)
            }
            _ => None,
        }
    }

    /// An override stands for the DPS at the default damage, so the weapon keeps its strengths and weaknesses.
    pub fn weapon_dps(&self, gun: usize, armour: Armour) -> f64 {
        let (given, gun) = (self.overrides.get(&gun), &self.model.guns[gun]);
        match given {
            Some(&Some(dps)) => dps * super::ratio(gun.damage(armour), gun.damage(PLAIN)).unwrap_or(1.0),
            _ => gun.timing.dps(gun.damage(armour)),
        }
    }

    pub fn dps(&self, unit: &Fighter, target: Target<'_>) -> f64 {
        total(&self.fire(unit, target))
    }

    /// Against each of [`Domain::TARGETS`].
    pub fn typical_dps(&self, unit: &Fighter) -> [f64; 4] {
        Domain::TARGETS.map(|domain| self.dps(unit, Target::Typical(domain)))
    }

    /// The unit of that name, or else a typical target of the kind that `unit` is made for.
    pub fn target(&self, unit: &Fighter, position: Option<usize>) -> Target<'_> {
        match position {
            Some(position) => Target::Unit(&self.model.units[position]),
            None => Target::Typical(main_target(self.typical_dps(unit))),
        }
    }
}

pub(super) fn total(fire: &[Fire<'_>]) -> f64 {
    fire.iter().fold(0.0, |sum, fire| sum + fire.counted())
}

pub(super) fn main_target(dps: [f64; 4]) -> Domain {
    let stronger =
        |best: Domain, other: Domain| if dps[other as usize] > SPECIALIST * dps[best as usize] { other } else { best };
    Domain::TARGETS.into_iter().fold(Domain::Land, stronger)
}

impl Record<'_> {
    /// A unit's sustained damage per second against the unit of that name, or else against its main kind of target.
    ///
    /// With it comes a warning if a weapon in it is implausible or missing.
    pub fn dps(self, against: Option<&str>, assumptions: &Assumptions) -> Result<(f64, Option<String>)> {
        let analysis = self.game.analysis(assumptions)?;
        let unit = &analysis.model.units[self.game.position_of(&self.name())?];
        let target = against.map(|name| self.game.position_of(name)).transpose()?;
        let (fire, usual) = (analysis.fire(unit, analysis.target(unit, target)), analysis.usual_fire());
        let doubts: Vec<_> = fire.iter().filter_map(|fire| analysis.implausibility(fire, unit, usual)).collect();
        // Without the unit's name, a loop over many gives it once.
        let unknown = "A unit names a weapon that these files lack, so its DPS is too low; explain_dps() names it.";
        Ok((total(&fire), warning(&doubts).or((!unit.lost_weapons.is_empty()).then(|| unknown.to_owned()))))
    }
}
