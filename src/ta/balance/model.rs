//! Every unit and weapon of a mod, reduced to what a fight depends on.

use super::keys::Keys;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::armour::{Armour, Armours};
use super::categories::{ANY, Categories, Mask};
use super::domain::Domain;
use super::doubt::UsualFire;
use super::gun::{Gun, Reach};
use super::{TICKS_PER_SECOND, median};
use crate::ta::{Engine, Mod, RecordKind};
use crate::table::RecordId;
use crate::threads;

#[derive(Debug)]
pub struct Model {
    pub(super) engine: Engine,
    /// In the order of their rosters, and so sorted by name.
    pub(super) units: Vec<Fighter>,
    pub(super) guns: Vec<Gun>,
    pub(super) armours: Armours,
    pub(super) categories: Categories,
    /// For each of [`Domain::TARGETS`].
    pub(super) crowds: [Crowd; 4],
    pub(super) usual_fire: OnceLock<UsualFire>,
}

#[derive(Debug)]
pub(super) struct Fighter {
    pub id: RecordId,
    pub name: String,
    pub metal: f64,
    pub energy: f64,
    pub health: f64,
    /// In pixels a second.
    pub speed: f64,
    pub domain: Domain,
    pub armour: Armour,
    pub categories: Mask,
    pub mounts: Vec<Mount>,
    /// The slots and names of weapons that the game would not find.
    pub lost_weapons: Vec<(u8, String)>,
    /// It uses one of its weapons at a time.
    pub switches: bool,
}

#[derive(Debug)]
pub(super) struct Mount {
    pub slot: u8,
    /// A position in [`Model::guns`].
    pub gun: usize,
    /// The categories at which it may fire, as written and as the game has them.
    pub only: (String, Mask),
}

/// The mod's units of one domain, which stand in for "a typical target" there.
#[derive(Debug, Default)]
pub(super) struct Crowd {
    pub size: usize,
    by_armour: HashMap<Armour, usize>,
    by_categories: HashMap<Mask, usize>,
}

impl Mod {
    /// The shelves of [`COMBAT_SHELVES`](super::COMBAT_SHELVES) must have been read.
    pub(super) fn model(&self) -> &Arc<Model> {
        // Not `get_or_init` alone: a thread that waits for parallel work may take up another job that needs this.
        self.derived.combat.get().unwrap_or_else(|| {
            let model = Arc::new(Model::of(self));
            self.derived.combat.get_or_init(|| model)
        })
    }
}

impl Model {
    fn of(game: &Mod) -> Self {
        // Weapons come first, since another thread may be sorting the units for the build lists.
        let [weapons, units] =
            [RecordKind::Weapon, RecordKind::Unit].map(|kind| game.records(kind).collect::<Vec<_>>());
        let armours = Armours::new(game);
        let guns = threads::map(weapons, 32, |(name, weapon)| Gun::of(name, &Keys::of(weapon), &armours));
        let positions: HashMap<RecordId, usize> = guns.iter().map(|gun| gun.id).zip(0..).collect();
        let read = |(name, unit)| {
            let unit = &Keys::of(unit);
            let mut fighter = Fighter::of(name, unit, &armours, &positions);
            fighter.surface_if_it_must(&guns);
            let lists = category_lists(unit, &fighter.mounts);
            (fighter, lists)
        };
        let (mut categories, mut crowds) = (Categories::default(), <[Crowd; 4]>::default());
        let finish = |(mut unit, lists): (Fighter, Vec<String>)| {
            if let [own, no_chase, bad_targets @ ..] = &*lists {
                unit.categories = categories.mask(own);
                categories.mask(no_chase);
                for (mount, bad) in unit.mounts.iter_mut().zip(bad_targets) {
                    categories.mask(bad);
                    mount.only.1 = if mount.only.0.is_empty() { ANY } else { categories.mask(&mount.only.0) };
                }
            }
            if let Some(crowd) = crowds.get_mut(unit.domain as usize).filter(|_| unit.categories != 0) {
                crowd.size += 1;
                *crowd.by_armour.entry(unit.armour).or_default() += 1;
                *crowd.by_categories.entry(unit.categories).or_default() += 1;
            }
            unit
        };
        let units = threads::map(units, 32, read).into_iter().map(finish).collect();
        Self { engine: game.engine, units, guns, armours, categories, crowds, usual_fire: OnceLock::new() }
    }

    /// The position of the unit with this lower-case name.
    pub(super) fn position(&self, name: &str) -> Option<usize> {
        self.units.binary_search_by(|unit| (*unit.name).cmp(name)).ok()
    }
}

impl Fighter {
    fn of(name: &str, unit: &Keys<'_>, armours: &Armours, guns: &HashMap<RecordId, usize>) -> Self {
        let engine = unit.engine;
        let is_building = engine != Engine::Spring && unit.written("bmcode").is_some() && !unit.is_set("bmcode");
        let speed = if is_building { 0.0 } else { unit.number("maxvelocity").max(0.0) * TICKS_PER_SECOND };
        let (mut mounts, mut lost_weapons) = (Vec::new(), Vec::new());
        for (slot, written, weapon) in unit.record.weapon_slots(|key| unit.written(key)) {
            match weapon.and_then(|weapon| guns.get(&weapon.id)) {
                Some(&gun) => {
                    let only = match engine {
                        Engine::Spring => unit.text(&format!("onlytargetcategory{slot}")).to_ascii_uppercase(),
                        _ => String::new(),
                    };
                    mounts.push(Mount { slot, gun, only: (only, ANY) });
                }
                None if ["", "none", "noweapon"].iter().any(|none| written.trim().eq_ignore_ascii_case(none)) => {}
                None => lost_weapons.push((slot, written.to_ascii_lowercase())),
            }
        }
        Self {
            id: unit.record.id,
            name: name.to_owned(),
            metal: unit.number(if engine == Engine::Kingdoms { "buildcost" } else { "buildcostmetal" }),
            energy: unit.number("buildcostenergy"),
            health: unit.number(if engine == Engine::Spring { "health" } else { "maxdamage" }),
            speed: crate::table::round_to_written(speed),
            domain: Domain::of(unit, speed > 0.0),
            armour: armours.of_unit(name, unit.record),
            categories: ANY,
            mounts,
            lost_weapons,
            switches: unit.is_set("weaponswitching"),
        }
    }

    /// The files do not say how tall a model is. One that carries only guns for the open air must reach it.
    fn surface_if_it_must(&mut self, guns: &[Gun]) {
        let mut fired =
            self.mounts.iter().map(|mount| &guns[mount.gun]).filter(|gun| gun.left_out.is_none()).peekable();
        if self.domain == Domain::Underwater
            && fired.peek().is_some()
            && fired.all(|gun| !matches!(gun.reach, Reach::OnlyWater | Reach::Everything))
        {
            self.domain = Domain::Sea;
        }
    }
}

/// For Spring: the unit's own categories, those that it does not chase, and the bad targets of each mount.
fn category_lists(unit: &Keys<'_>, mounts: &[Mount]) -> Vec<String> {
    if unit.engine != Engine::Spring {
        return Vec::new();
    }
    let list = |key: &str| unit.text(key).to_ascii_uppercase();
    let bad_targets = mounts.iter().map(|mount| list(&format!("badtargetcategory{}", mount.slot)));
    [list("category"), list("nochasecategory")].into_iter().chain(bad_targets).collect()
}

impl Crowd {
    /// Whether a slot that is limited to these categories may fire at half of them or more.
    pub fn is_mostly_in(&self, only: Mask) -> bool {
        let matching = self.by_categories.iter().filter(|&(mask, _)| mask & only != 0).map(|(_, count)| count);
        only == ANY || (self.size > 0 && 2 * matching.sum::<usize>() >= self.size)
    }

    pub fn has_any_in(&self, only: Mask) -> bool {
        only == ANY || self.by_categories.keys().any(|mask| mask & only != 0)
    }

    /// The armour of the one that takes the median damage from this weapon; none if that is the default.
    pub fn typical_armour(&self, gun: &Gun) -> Option<Armour> {
        let special: Vec<(Armour, usize)> =
            gun.special_armours().filter_map(|armour| Some((armour, *self.by_armour.get(&armour)?))).collect();
        let covered: usize = special.iter().map(|(_, count)| count).sum();
        if 2 * covered < self.size {
            return None;
        }
        let damages = special.iter().flat_map(|&(armour, count)| std::iter::repeat_n(gun.damage(armour), count));
        let middle = median(damages.chain(std::iter::repeat_n(gun.damage(super::armour::PLAIN), self.size - covered)))?;
        special.into_iter().map(|(armour, _)| armour).find(|&armour| gun.damage(armour) == middle)
    }
}
