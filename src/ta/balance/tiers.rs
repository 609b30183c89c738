//! How many steps of building lie between a commander and each unit.

use super::keys::Keys;
use super::model::Model;
use super::rating::Rating;
use crate::ta::{Engine, Mod, RecordKind};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rung {
    /// None if no commander leads to the unit.
    pub tier: Option<u32>,
    /// The first builder, by name, of those one step nearer to a commander.
    pub builder: Option<usize>,
    pub has_list: bool,
}

/// For each unit, the positions of those that it can build.
type Menus = Vec<Vec<usize>>;

/// Fills in what follows from the build lists.
pub(super) fn place(game: &Mod, model: &Model, ratings: &mut [Rating]) {
    let menus = menus(game, model);
    ratings.iter_mut().zip(&menus).for_each(|(rating, menu)| rating.rung.has_list = !menu.is_empty());
    let named = |(_, side)| model.position(&Keys::of(side).text("commander").to_ascii_lowercase());
    climb(&menus, game.records(RecordKind::Side).filter_map(named).collect(), ratings);
    // Other commanders, such as upgrades and those of sides that Lua adds, must not shorten the usual way to a unit.
    // Nor must a decoy of one of those, so the ones that nobody builds go first.
    let built: foldhash::HashSet<usize> =
        menus.iter().flatten().copied().filter(|&unit| ratings[unit].is_commander).collect();
    for is_built in [false, true] {
        let is_left = |unit: &usize| {
            ratings[*unit].is_commander && ratings[*unit].rung.tier.is_none() && built.contains(unit) == is_built
        };
        climb(&menus, (0..ratings.len()).filter(is_left).collect(), ratings);
    }

    if ratings.iter().any(|rating| rating.rung.builder.is_some()) {
        ratings.iter_mut().for_each(|rating| rating.is_buildable = rating.rung.tier.is_some());
        menus.iter().flatten().for_each(|&unit| ratings[unit].is_buildable = true);
    }
    if game.engine == Engine::Spring {
        follow_commanders(&menus, ratings);
    }
}

fn menus(game: &Mod, model: &Model) -> Menus {
    let mut menus = vec![Vec::new(); model.units.len()];
    let positions: foldhash::HashMap<&str, usize> = model.units.iter().map(|unit| &*unit.name).zip(0..).collect();
    for options in game.build_options().chunk_by(|a, b| a.builder == b.builder) {
        if let Some(&builder) = positions.get(&*options[0].builder) {
            let active = options.iter().filter(|option| option.ignored.is_none());
            menus[builder].extend(active.filter_map(|option| positions.get(&*option.unit).copied()));
        }
    }
    menus
}

fn climb(menus: &Menus, mut level: Vec<usize>, ratings: &mut [Rating]) {
    level.iter().for_each(|&commander| ratings[commander].rung.tier = Some(0));
    let mut tier = 0;
    while !level.is_empty() {
        tier += 1;
        level.sort_unstable();
        for builder in std::mem::take(&mut level) {
            for &unit in &menus[builder] {
                let rung = &mut ratings[unit].rung;
                if rung.tier.is_none() {
                    (rung.tier, rung.builder) = (Some(tier), Some(builder));
                    level.push(unit);
                }
            }
        }
    }
}

/// Spring ignores the key `side`, so a unit that was copied from another side often still names that one.
///
/// A unit keeps its side if a builder of that side has it on its list, and else takes that of its first builder.
fn follow_commanders(menus: &Menus, ratings: &mut [Rating]) {
    let mut reached: Vec<usize> = (0..ratings.len()).filter(|&unit| ratings[unit].rung.tier.is_some()).collect();
    reached.sort_by_key(|&unit| ratings[unit].rung.tier);
    let mut is_confirmed = vec![false; ratings.len()];
    for unit in reached {
        if let Some(builder) = ratings[unit].rung.builder.filter(|_| !is_confirmed[unit])
            && !ratings[builder].side.is_empty()
        {
            ratings[unit].side = ratings[builder].side.clone();
        }
        menus[unit].iter().for_each(|&built| is_confirmed[built] |= ratings[built].side == ratings[unit].side);
    }
}
