//! How many steps of building lie between a commander and each unit.

use super::keys::Keys;
use super::model::Model;
use crate::ta::{Mod, RecordKind};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Rung {
    /// None if no commander leads to the unit.
    pub tier: Option<u32>,
    /// The first builder, by name, of those one step nearer to a commander.
    pub builder: Option<usize>,
    /// Whether any build list has the unit.
    pub is_listed: bool,
    pub has_list: bool,
}

/// By the position of a unit. `is_commander` says which units have the key of that name.
pub(super) fn climb(game: &Mod, model: &Model, is_commander: impl Fn(usize) -> bool) -> Vec<Rung> {
    let mut menus = vec![Vec::new(); model.units.len()];
    let positions: foldhash::HashMap<&str, usize> = model.units.iter().map(|unit| &*unit.name).zip(0..).collect();
    for options in game.build_options().chunk_by(|a, b| a.builder == b.builder) {
        if let Some(&builder) = positions.get(&*options[0].builder) {
            let active = options.iter().filter(|option| option.ignored.is_none());
            menus[builder].extend(active.filter_map(|option| positions.get(&*option.unit).copied()));
        }
    }
    let mut rungs = vec![Rung::default(); model.units.len()];
    for (builder, menu) in menus.iter().enumerate() {
        rungs[builder].has_list = !menu.is_empty();
        menu.iter().for_each(|&unit| rungs[unit].is_listed = true);
    }
    let named =
        |(_, side): (_, crate::ta::Record<'_>)| model.position(&Keys::of(side).text("commander").to_ascii_lowercase());
    // Other commanders, such as upgrades and those of sides that Lua adds, must not shorten the usual way to a unit.
    let starts: [Vec<usize>; 2] = [
        game.records(RecordKind::Side).filter_map(named).collect(),
        (0..rungs.len()).filter(|&unit| is_commander(unit)).collect(),
    ];
    for mut level in starts {
        level.retain(|&unit| rungs[unit].tier.is_none());
        level.iter().for_each(|&unit| rungs[unit].tier = Some(0));
        for tier in 1.. {
            level.sort_unstable();
            let mut next = Vec::new();
            for (builder, &unit) in
                level.iter().flat_map(|&builder| menus[builder].iter().map(move |unit| (builder, unit)))
            {
                if rungs[unit].tier.is_none() {
                    (rungs[unit].tier, rungs[unit].builder) = (Some(tier), Some(builder));
                    next.push(unit);
                }
            }
            level = next;
            if level.is_empty() {
                break;
            }
        }
    }
    rungs
}
