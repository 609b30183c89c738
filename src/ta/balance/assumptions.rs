//! What the files leave to the analyst.

use foldhash::HashMap;

use super::model::{Fighter, Model};
use crate::error::{Result, refuse};
use crate::ta::{Mod, RecordKind};
use crate::table::Selection;

/// What TA's stock metal maker charges.
pub const ENERGY_PER_METAL: f64 = 60.0;

#[derive(Clone, Debug)]
pub struct Assumptions {
    /// How much energy is worth one metal. Infinity makes energy free.
    pub energy_per_metal: f64,
    /// The names of weapons, each with the DPS to count for it; none leaves it out.
    pub overrides: Vec<(String, Option<f64>)>,
}

impl Default for Assumptions {
    fn default() -> Self {
        Self { energy_per_metal: ENERGY_PER_METAL, overrides: Vec::new() }
    }
}

/// A mod's [`Model`] under some [`Assumptions`].
#[derive(Clone, Debug)]
pub(super) struct Analysis {
    pub model: std::sync::Arc<Model>,
    pub energy_per_metal: f64,
    /// By the position of a weapon.
    pub overrides: HashMap<usize, Option<f64>>,
}

impl Mod {
    pub(super) fn analysis(&self, Assumptions { energy_per_metal, overrides }: &Assumptions) -> Result<Analysis> {
        if energy_per_metal.is_nan() || *energy_per_metal <= 0.0 {
            refuse!("energy_per_metal must be above 0, not {energy_per_metal}; infinity leaves energy out of the cost");
        }
        let model = self.model().clone();
        let position = |(name, dps): &(String, Option<f64>)| {
            if dps.is_some_and(|dps| !dps.is_finite() || dps < 0.0) {
                refuse!("the override for '{name}' must be a DPS of 0 or more, or None to leave the weapon out");
            }
            let name = &Selection::default().find(&self.records_of(RecordKind::Weapon), name)?.name.clone();
            Ok((model.guns.partition_point(|gun| gun.name < *name), *dps))
        };
        let overrides = overrides.iter().map(position).collect::<Result<_>>()?;
        Ok(Analysis { model, energy_per_metal: *energy_per_metal, overrides })
    }

    /// The position of a unit in the model, or an error that suggests a name.
    pub(super) fn position_of(&self, name: &str) -> Result<usize> {
        let units = self.records_of(RecordKind::Unit);
        let name = &Selection::default().find(&units, name)?.name;
        Ok(self.model().position(name).expect("the model has every unit"))
    }

    /// What stands between these files and the numbers in the game, if anything does.
    pub(super) fn lua_caveat(&self) -> Option<String> {
        let scripts = self.problems.iter().filter(|problem| problem.code.starts_with("lua-"));
        let names: Vec<&str> =
            scripts.filter_map(|problem| problem.file.as_deref()?.rsplit(['/', '\\']).next()).collect();
        (!names.is_empty()).then(|| {
            let more = if names.len() > 3 { format!(" and {} more", names.len() - 3) } else { String::new() };
            format!("Lua may change these numbers, and is not run: {}{more}", names[..names.len().min(3)].join(", "))
        })
    }
}

impl Analysis {
    /// In metal.
    pub fn cost(&self, unit: &Fighter) -> f64 {
        unit.metal + unit.energy / self.energy_per_metal
    }
}
