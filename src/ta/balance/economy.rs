//! Building and income.

use super::keys::Keys;
use super::{TICKS_PER_SECOND, ratio};
use crate::error::{Result, refuse};
use crate::ta::{Engine, Record, RecordKind};
use crate::table::Selection;

/// Net, for each second, while the unit is switched on. None for an amount that depends on the map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Income {
    pub energy: Option<f64>,
    pub metal: Option<f64>,
}

impl Keys<'_> {
    /// The work that a unit does in a second. TA does it in whole parts each tick, so 80 acts as 60.
    pub fn build_power(&self) -> f64 {
        match self.engine {
            _ if !self.is_set("builder") => 0.0,
            Engine::Ta => (self.number("workertime") / TICKS_PER_SECOND).trunc() * TICKS_PER_SECOND,
            _ => self.number("workertime").max(0.0),
        }
    }

    pub fn income(&self, is_mobile: bool) -> Income {
        if self.engine == Engine::Kingdoms {
            return Income { energy: Some(0.0), metal: Some(self.number("mogriumincome")) };
        }
        let mut sources =
            ["extractsmetal", "makesmetal", "windgenerator", "tidalgenerator"].map(|key| self.number(key).max(0.0));
        if self.engine == Engine::Ta {
            // Only a building runs any of them, and only the first that it has.
            let running = sources.iter().position(|&amount| amount > 0.0).filter(|_| !is_mobile);
            sources = std::array::from_fn(|source| if Some(source) == running { sources[source] } else { 0.0 });
        }
        let [extracted, made, wind, tide] = sources;
        Income {
            energy: (wind + tide == 0.0).then(|| self.number("energymake") - self.number("energyuse")),
            metal: (extracted == 0.0).then(|| self.number("metalmake") + made - self.number("metaluse")),
        }
    }
}

impl Record<'_> {
    /// The seconds that these units take to build this one together; none if they do no work.
    pub fn build_seconds(self, builders: &[String]) -> Result<Option<f64>> {
        if builders.is_empty() {
            refuse!("name at least one builder");
        }
        let units = self.game.records_of(RecordKind::Unit);
        let power = |name: &String| {
            let builder = Keys::of(self.game.record(RecordKind::Unit, Selection::default().find(&units, name)?.id)?);
            if !builder.is_set("builder") {
                refuse!("'{name}' is no builder");
            }
            Ok(builder.build_power())
        };
        Ok(seconds_to_build(
            self.game.engine,
            Keys::of(self).number("buildtime"),
            builders.iter().map(power).sum::<Result<f64>>()?,
        ))
    }
}

pub(super) fn seconds_to_build(engine: Engine, work: f64, power: f64) -> Option<f64> {
    match engine {
        Engine::Ta => ratio(work.max(0.0), power / TICKS_PER_SECOND).map(|ticks| ticks.ceil() / TICKS_PER_SECOND),
        _ => ratio(work.max(0.0), power),
    }
}
