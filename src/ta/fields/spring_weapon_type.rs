//! How Spring guesses a weapon's type from Total Annihilation's keys, and the defaults that follow from the type.

use super::field::*;
use crate::table::Value;

pub static GUESS: Rule = Rule {
    inputs: &[
        RECORD_NAME,
        "dropped",
        "vlaunch",
        "beamlaser",
        "isshield",
        "waterweapon",
        "lineofsight",
        "beamweapon",
        "smoketrail",
        "rendertype",
        "color",
        "model",
    ],
    apply: |inputs| guess(inputs).map_or(Value::Null, Value::from),
    summary: "guessed from dropped, vlaunch, lineofsight, rendertype and the like",
};

pub static BURN_BLOW: Rule = Rule {
    inputs: &["weapontype"],
    apply: |inputs| Value::Bool(type_name(inputs[0]) == "LaserCannon"),
    summary: "1 for LaserCannon",
};

pub static SOUND_TRIGGER: Rule = Rule {
    inputs: &["weapontype", "beamburst"],
    apply: |inputs| match type_name(inputs[0]) {
        "BeamLaser" => Value::Bool(number(inputs[1]) == 0.0),
        name => Value::Bool(matches!(name, "Melee" | "Rifle")),
    },
    summary: "1 for Melee, Rifle, and BeamLaser without beamburst",
};

pub static COLLISION_SIZE: Rule = Rule {
    inputs: &["weapontype"],
    apply: |inputs| match type_name(inputs[0]) {
        "DGun" => Value::Float(10.0),
        "Flame" | "LaserCannon" => Value::Float(0.5),
        _ => Value::Float(0.05),
    },
    summary: "10 for DGun, 0.5 for Flame and LaserCannon, else 0.05",
};

pub static HEIGHT_MOD: Rule = Rule {
    inputs: &["weapontype"],
    apply: |inputs| match type_name(inputs[0]) {
        "BeamLaser" | "LightningCannon" => Value::Float(1.0),
        "Cannon" => Value::Float(0.8),
        _ => Value::Float(0.2),
    },
    summary: "1 for BeamLaser and LightningCannon, 0.8 for Cannon, else 0.2",
};

pub static TARGET_BORDER: Rule = Rule {
    inputs: &["weapontype"],
    apply: |inputs| Value::Float(if type_name(inputs[0]) == "Melee" { 1.0 } else { 0.0 }),
    summary: "1 for Melee, else 0",
};

pub static CYLINDER: Rule = Rule {
    inputs: &["weapontype", "cylindertargetting"],
    apply: |inputs| {
        let is_preset = type_name(inputs[0]) == "Melee" && inputs[1].written.is_none();
        Value::Float(if is_preset { 1.0 } else { number(inputs[1]) })
    },
    summary: "cylindertargetting if written, else 1 for Melee, else 0",
};

pub static LEAD_LIMIT: Rule = Rule {
    inputs: &["weapontype"],
    apply: |inputs| Value::Float(if type_name(inputs[0]) == "DGun" { 0.0 } else { -1.0 }),
    summary: "0 for DGun, else -1",
};

pub static SHIELD_BITS: Rule = Rule {
    inputs: &["weapontype"],
    apply: |inputs| {
        Value::Int(match type_name(inputs[0]) {
            "Cannon" | "EmgCannon" => 1,
            "LaserCannon" | "BeamLaser" => 2,
            "MissileLauncher" | "StarburstLauncher" => 4,
            "AircraftBomb" => 8,
            "Flame" => 16,
            "TorpedoLauncher" => 32,
            "LightningCannon" => 64,
            "Rifle" => 128,
            "Melee" => 256,
            _ => 0,
        })
    },
    summary: "1 shells, 2 lasers, 4 missiles, 8 bombs, 16 flame, 32 torpedoes, 64 lightning, 128 Rifle, 256 Melee",
};

pub static INTENSITY: Rule = Rule {
    inputs: &["weapontype"],
    apply: |inputs| Value::Float(if type_name(inputs[0]) == "Cannon" { 0.2 } else { 0.9 }),
    summary: "0.2 for Cannon, else 0.9",
};

pub static SIZE: Rule = Rule {
    inputs: &["weapontype", "damage.default", "damageareaofeffect"],
    apply: |inputs| match type_name(inputs[0]) {
        "EmgCannon" => Value::Float(3.0),
        _ => Value::Float(2.0 + (number(inputs[1]) / 400.0).min(number(inputs[2]) / 20.0)),
    },
    summary: "3 for EmgCannon, else 2 + min(damage.default / 400, damageareaofeffect / 20)",
};

/// Whether Spring's Lua loader takes a key as set. Unlike the engine proper, it takes `0.0` and `FALSE` as set.
pub fn is_set_in_lua(input: &Input<'_>) -> bool {
    !matches!(input.written, None | Some(b"0" | b"false"))
}

fn guess(inputs: &[&Input<'_>]) -> Option<&'static str> {
    let [name, flags @ .., render_type, color, model] = inputs else { return None };
    let flags: [&Input<'_>; 8] = flags.try_into().ok()?;
    let [dropped, vlaunch, beam_laser, shield, water, line_of_sight, beam, smoke_trail] = flags.map(is_set_in_lua);
    Some(match written_number(render_type) {
        _ if dropped => "AircraftBomb",
        _ if vlaunch => "StarburstLauncher",
        _ if beam_laser => "BeamLaser",
        _ if shield => "Shield",
        _ if water => "TorpedoLauncher",
        _ if mentions(name, "disintegrator") => "DGun",
        _ if !line_of_sight => "Cannon",
        Some(7.0) => "LightningCannon",
        _ if beam || mentions(model, "laser") => "LaserCannon",
        _ if smoke_trail => "MissileLauncher",
        Some(4.0) if written_number(color) == Some(2.0) => "EmgCannon",
        Some(5.0) => "Flame",
        _ => "Cannon",
    })
}

/// The type as the engine receives it: the loader mends one old misspelling.
fn type_name<'a>(weapon_type: &'a Input<'_>) -> &'a str {
    match weapon_type.value.text().unwrap_or_default() {
        "LightingCannon" => "LightningCannon",
        name => name,
    }
}

/// The number as written, before it is truncated or adjusted.
pub fn written_number(input: &Input<'_>) -> Option<f64> {
    std::str::from_utf8(input.written?).ok()?.trim().parse().ok()
}

fn mentions(input: &Input<'_>, word: &str) -> bool {
    let text = input.value.text().unwrap_or_default();
    text.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}
