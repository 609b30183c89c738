//! How often a weapon fires, in whole ticks as each engine counts them.

use super::TICKS_PER_SECOND;
use super::keys::Keys;
use crate::ta::Engine;
use crate::ta::fields::U16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    /// The reload, as the engine stores it.
    pub reload: f64,
    /// From the start of one burst to the start of the next; at least 1.
    pub cycle: f64,
    /// Shots in a burst.
    pub burst: f64,
    /// Projectiles in a shot.
    pub projectiles: f64,
}

impl Timing {
    pub fn of(weapon: &Keys<'_>, spring_type: &str) -> Self {
        let ticks = (weapon.number("reloadtime") * TICKS_PER_SECOND).trunc();
        match weapon.engine {
            Engine::Spring => Self::in_spring(weapon, spring_type),
            // The reload starts at the trigger, so a burst never lengthens the cycle.
            Engine::Ta => {
                let reload = U16.narrow(ticks as i64) as f64;
                let burst = if weapon.is_set("dropped") { 1.0 } else { weapon.number("burst").max(1.0) };
                Self { reload, cycle: reload.max(1.0), burst, projectiles: 1.0 }
            }
            Engine::Kingdoms => Self { reload: ticks, cycle: ticks.max(1.0), burst: 1.0, projectiles: 1.0 },
        }
    }

    pub fn bursts_per_second(self) -> f64 {
        TICKS_PER_SECOND / self.cycle
    }

    /// Multiplied before it is divided, so that round figures stay round.
    pub fn dps(self, damage: f64) -> f64 {
        damage * self.burst * self.projectiles * TICKS_PER_SECOND / self.cycle
    }

    /// Spring computes in 32 bits, in which 2.1 seconds are 62 frames.
    fn in_spring(weapon: &Keys<'_>, kind: &str) -> Self {
        let frames = |seconds: f32| f64::from((seconds * TICKS_PER_SECOND as f32).trunc().max(1.0));
        let seconds = |key| weapon.number(key) as f32;
        let (mut reload, mut gap, mut burst) = (seconds("reloadtime"), seconds("burstrate"), weapon.number("burst"));
        let is_stockpiled = weapon.is_set("stockpile");
        // The stock Lua loader makes these two conversions before the engine sees the weapon.
        if is_stockpiled && weapon.written("stockpiletime").is_none() {
            reload = 2.0;
        }
        if kind == "AircraftBomb" && weapon.written("manualbombsettings").is_some() {
            (gap, burst, reload) = match reload.min(0.2) {
                gap if reload < 0.5 && gap > 0.0 => (gap, f64::from((1.0 / gap + 1.0).floor()), 5.0),
                _ => (reload.min(0.4), 2.0, reload),
            };
        }
        let is_one_beam = kind.starts_with('B') && !weapon.is_set("beamburst");
        let (burst, firing) =
            if is_one_beam { (1.0, frames(seconds("beamtime"))) } else { (burst.max(0.0), burst * frames(gap)) };
        let making = if is_stockpiled { weapon.number("stockpiletime") * TICKS_PER_SECOND } else { 0.0 };
        let reload = frames(reload);
        Self {
            reload,
            cycle: reload.max(firing).max(making),
            burst,
            projectiles: weapon.number("projectiles").max(0.0),
        }
    }
}
