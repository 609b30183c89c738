//! A unit's damage per second, factor by factor.

use super::assumptions::{Analysis, Assumptions};
use super::fire::{Fire, Idle, Target};
use super::gun::Reach;
use super::keys::Keys;
use super::model::Fighter;
use crate::error::Result;
use crate::ta::slots::missing_launcher;
use crate::ta::{Engine, Record, RecordKind};
use crate::table::{Column, Rows, Type, Value};
use crate::wording::some_of;

/// That of a TA map which sets none.
const USUAL_GRAVITY: f64 = 112.0;

const COLUMNS: [(&str, Type); 17] = [
    ("slot", Type::Int),
    ("weapon", Type::Text),
    ("target", Type::Text),
    ("damage", Type::Float),
    ("damage_key", Type::Text),
    ("burst", Type::Int),
    ("projectiles", Type::Int),
    ("reload_ticks", Type::Int),
    ("cycle_ticks", Type::Float),
    ("weapon_dps", Type::Float),
    ("counted", Type::Flag),
    ("dps", Type::Float),
    ("reason", Type::Text),
    ("range", Type::Float),
    ("energy_per_second", Type::Float),
    ("metal_per_second", Type::Float),
    ("note", Type::Text),
];

impl Record<'_> {
    /// A row for each weapon of a unit. The column `dps` adds up to [`dps`](Self::dps).
    pub fn explain_dps(self, against: Option<&str>, assumptions: &Assumptions) -> Result<Rows> {
        let (game, analysis) = (self.game, self.game.analysis(assumptions)?);
        let unit = &analysis.model.units[game.position_of(&self.name())?];
        let target = analysis.target(unit, against.map(|name| game.position_of(name)).transpose()?);
        let target_name = match target {
            Target::Unit(target) => target.name.clone(),
            Target::Typical(domain) => domain.name().to_owned(),
        };
        let lua = game.lua_caveat();
        let mut rows = Vec::new();
        for fire in analysis.fire(unit, target) {
            let Fire { mount, gun, armour, .. } = fire;
            let mut notes = caveats(&Keys::of(game.record(RecordKind::Weapon, gun.id)?));
            notes.extend(
                analysis.overrides.get(&mount.gun).and_then(|dps| *dps).map(|_| "its DPS is an override".to_owned()),
            );
            notes.extend(analysis.doubt_about(&fire, unit, &Keys::of(self)).map(|doubt| doubt.to_string()));
            notes.extend(lua.clone());
            let key = gun.entry_for(armour).map_or("default", |_| &analysis.model.armours.names[armour as usize]);
            let per_second = |cost: f64| Value::Float(cost * gun.timing.bursts_per_second());
            rows.push([
                Value::Int(mount.slot.into()),
                gun.name.clone().into(),
                target_name.clone().into(),
                Value::Float(gun.damage(armour)),
                key.to_owned().into(),
                Value::Int(gun.timing.burst as i64),
                Value::Int(gun.timing.projectiles as i64),
                Value::Int(gun.timing.reload as i64),
                Value::Float(gun.timing.cycle),
                Value::Float(fire.dps),
                Value::Bool(fire.idle.is_none()),
                Value::Float(fire.counted()),
                fire.idle.map_or(Value::Null, |idle| analysis.reason(idle, &fire, target).into()),
                gun.range.map_or(Value::Null, Value::Float),
                per_second(gun.energy),
                per_second(gun.metal),
                if notes.is_empty() { Value::Null } else { notes.join("; ").into() },
            ]);
        }
        rows.extend(lost_rows(unit, &target_name));
        rows.sort_by_key(|row| row[0].number().map(|slot| slot as u8));
        let column = |(name, kind)| Column::new(name, kind).nullable(!matches!(name, "slot" | "counted"));
        Ok(Rows::new(COLUMNS.map(column), rows))
    }
}

fn lost_rows<'a>(unit: &'a Fighter, target: &'a str) -> impl Iterator<Item = [Value<'static>; COLUMNS.len()]> {
    unit.lost_weapons.iter().map(|(slot, name)| {
        COLUMNS.map(|(column, _)| match column {
            "slot" => Value::Int((*slot).into()),
            "weapon" => name.clone().into(),
            "target" => target.to_owned().into(),
            "counted" => Value::Bool(false),
            "dps" => Value::Float(0.0),
            "reason" => "the game would not find a weapon of this name in these files".into(),
            _ => Value::Null,
        })
    })
}

impl Analysis {
    fn reason(&self, idle: Idle, fire: &Fire<'_>, target: Target<'_>) -> String {
        let only = &fire.mount.only.0;
        match (idle, fire.gun.reach) {
            (Idle::LeftOut(reason), _) => reason.reason(),
            (Idle::Overridden, _) => "an override leaves it out",
            (Idle::OutOfReach, Reach::OnlyAir) => "it fires only at aircraft",
            (Idle::OutOfReach, Reach::OnlyWater) => "it fires only at units in the water",
            (Idle::OutOfReach, _) if target.domain().is_in_water() => "it cannot reach under water",
            (Idle::OutOfReach, _) => "it cannot fire at aircraft",
            (Idle::Submerged, _) => "it cannot fire from under water",
            (Idle::SwitchedOff, _) => "the unit uses one weapon at a time, and another does more",
            (Idle::Category, _) if matches!(target, Target::Unit(unit) if unit.categories == 0) => {
                "the target is in no category, so nothing can aim at it"
            }
            (Idle::Category, _) => {
                let lost = some_of(self.model.categories.lost(only));
                let late =
                    if lost.is_empty() { lost } else { format!("; the game's 32 categories ran out before {lost}") };
                return format!("its slot fires only at the categories {only}{late}");
            }
        }
        .to_owned()
    }
}

/// Where the figure for this weapon is only part of the truth.
fn caveats(weapon: &Keys<'_>) -> Vec<String> {
    let mut notes = Vec::new();
    let mut note = |applies: bool, text: String| notes.extend(applies.then_some(text));
    note(weapon.is_set("noexplode"), "it carries on after a hit, and is counted as hitting once".to_owned());
    match weapon.engine {
        Engine::Ta => {
            let reach = weapon.number("weaponvelocity").powi(2) / USUAL_GRAVITY;
            let falls_short = weapon.is_set("ballistic") && reach > 0.0 && reach < weapon.number("range");
            note(falls_short, format!("on level ground at gravity {USUAL_GRAVITY} it reaches only {reach:.0}"));
            let needs = missing_launcher(|key| weapon.is_set(key));
            note(needs.is_some(), format!("TA fires it only with one of {}", needs.unwrap_or_default().join(", ")));
        }
        Engine::Spring => {
            let kept = 100.0 * weapon.number("minintensity").max(0.5);
            let weakens = weapon.text("weapontype").starts_with('B') && kept < 100.0;
            note(weakens, format!("the beam weakens with distance, to {kept:.0}% at full range"));
        }
        Engine::Kingdoms => {
            note(weapon.number("burst") > 1.0, "the timing of its burst is unknown, so one shot is counted".to_owned());
        }
    }
    notes
}
