//! The keys of a feature section, as Spring reads them.

use super::field::*;
use crate::table::Value;

static UNLESS_INDESTRUCTIBLE: Rule = Rule {
    inputs: &["indestructible"],
    apply: |inputs| Value::Bool(number(inputs[0]) == 0.0),
    summary: "1 unless indestructible",
};

static RECLAIM_TIME: Rule = Rule {
    inputs: &["metal", "energy"],
    apply: |inputs| Value::Float(6.0 * (number(inputs[0]) + number(inputs[1]))),
    summary: "6 x (metal + energy)",
};

static MASS: Rule = Rule {
    inputs: &["metal", "health"],
    apply: |inputs| Value::Float(0.4 * number(inputs[0]) + 0.1 * number(inputs[1])),
    summary: "0.4 x metal + 0.1 x health",
};

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // Size and worth
    text("description", "Label that players see when they point at the feature.").core(),
    float("metal", "Metal gained by reclaiming the feature.").core(),
    float("energy", "Energy gained by reclaiming the feature.").core(),
    float("damage", "Hit points that the feature can lose before it is destroyed; health wins.").at_least(0.1).core(),
    float("health", "Hit points that the feature can lose before it is destroyed.").or_like("damage").at_least(0.1),
    int("footprintx", I32, "Size from west to east in 16-elmo cells.").or(1.0).at_least(1.0).core(),
    int("footprintz", I32, "Size from north to south in 16-elmo cells.").or(1.0).at_least(1.0).core(),
    float("mass", "Weight of the feature in collisions.").or_derived(&MASS).at_least(1.0).at_most(1e6),
    float("crushresistance", "Crush strength that a mover must exceed to flatten the feature.").or_like("mass"),

    // Behaviour
    flag("blocking", "Units cannot pass through the feature.").or(1.0).core(),
    flag("reclaimable", "Builders can turn the feature into metal and energy.")
        .or_derived(&UNLESS_INDESTRUCTIBLE).core(),
    flag("autoreclaimable", "Builders reclaim the feature on patrol and under area orders.").or_like("reclaimable"),
    float("reclaimtime", "Work needed to reclaim the feature.").or_derived(&RECLAIM_TIME).at_least(1.0),
    int("resurrectable", I32, "Whether a wreck can be revived: 0 never, 1 always, -1 only a unit's first wreck.")
        .or(-1.0),
    flag("indestructible", "No weapon harms the feature.").core(),
    flag("flammable", "The feature can be set alight; the key has a double m."),
    flag("geothermal", "The feature is a vent on which geothermal plants can stand."),
    flag("floating", "The feature stays on the surface of water."),
    flag("noselect", "The pointer passes over the feature without picking it."),
    reference("featuredead", Target::Feature, "Feature left behind when this one is destroyed.").core(),

    // Looks
    text("object", "Model in objects3d with which the feature is drawn."),
    int("drawtype", I32, "How a feature with no object is drawn: -1 not at all, 1 or more as a built-in tree.")
        .or(-1.0),
    flag("upright", "The feature stands vertical instead of leaning with the ground."),
    int("smoketime", I32, "Thirtieths of a second for which a fresh wreck smokes.").or(300.0),
];
