//! The keys of a class in `gamedata/moveinfo.tdf`, as Spring reads them.

use super::field::*;
use crate::table::Value;

// The values of `speedmodclass`.
const BY_NAME: f64 = -1.0;
const TANK: f64 = 0.0;
const KBOT: f64 = 1.0;
const HOVER: f64 = 2.0;
const SHIP: f64 = 3.0;

/// The greatest `maxslope`, which stands for a vertical face.
const ANY_SLOPE: f64 = 60.0;

static SPEED_CLASS: Rule = Rule {
    inputs: &["name"],
    apply: |inputs| Value::Float(class_by_name(inputs[0])),
    summary: "3 if name holds boat or ship, 2 if hover, 0 if tank, else 1",
};

static MAX_SLOPE: Rule = Rule {
    inputs: &["speedmodclass", "name"],
    apply: |inputs| Value::Float(if class(inputs[0], inputs[1]) == HOVER { 15.0 } else { ANY_SLOPE }),
    summary: "15 for hovercraft, else 60",
};

static SLOPE_MOD: Rule = Rule {
    inputs: &["speedmodclass", "name", "maxslope"],
    apply: |inputs| {
        let is_ship = class(inputs[0], inputs[1]) == SHIP;
        let slope = inputs[2].value.number().filter(|_| !is_ship).unwrap_or(ANY_SLOPE);
        Value::Float(4.0 / (1.001 - (1.5 * slope).to_radians().cos()))
    },
    summary: "4 / (1.001 - cos(1.5 x maxslope))",
};

fn class(speed_class: &Input<'_>, name: &Input<'_>) -> f64 {
    speed_class.value.number().filter(|&class| class != BY_NAME).unwrap_or_else(|| class_by_name(name))
}

fn class_by_name(name: &Input<'_>) -> f64 {
    let name = name.value.text().unwrap_or_default().to_ascii_lowercase();
    [("boat", SHIP), ("ship", SHIP), ("hover", HOVER), ("tank", TANK)]
        .into_iter()
        .find_map(|(word, class)| name.contains(word).then_some(class))
        .unwrap_or(KBOT)
}

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // Identity and size
    text("name", "Name by which units choose the class.").core(),
    int("speedmodclass", I32, "How the units travel: 0 tank, 1 walker, 2 hovercraft, 3 ship; -1 goes by the name.")
        .or_derived(&SPEED_CLASS).adjusted(|class| if class == BY_NAME { class } else { class.clamp(TANK, SHIP) }),
    int("footprintx", I32, "Width of the class's units in 16-elmo cells.").or(1.0).at_least(1.0).core(),
    int("footprintz", I32, "Length of the class's units in 16-elmo cells.").or_like("footprintx").at_least(1.0).core(),

    // Where it can go
    float("maxwaterdepth", "Deepest water that tanks and walkers can enter, in elmos.").or_no_limit(1e6).core(),
    float("minwaterdepth", "Least water that ships need, in elmos.").or_no_limit(-1e6).core(),
    float("maxslope", "Steepest ground the units can climb, in steps of 1.5 degrees; ships ignore it.")
        .or_derived(&MAX_SLOPE).at_least(0.0).at_most(ANY_SLOPE).core(),
    float("crushstrength", "The units flatten whatever has less crush resistance than this.").or(10.0).core(),
    flag("submarine", "The class's ships travel under water, beneath other ships."),

    // Speed
    float("slopemod", "How strongly a slope slows the units.").or_derived(&SLOPE_MOD),
    float("depthmod", "How strongly each elmo of water slows tanks and walkers.").or(0.1).at_least(0.0),
    float("depthmodparams.minheight", "Depth in elmos from which water slows the units.").at_least(0.0),
    float("depthmodparams.maxheight", "Depth in elmos past which water stops the units.").or_no_limit(f32::MAX as f64),
    float("depthmodparams.maxscale", "Most that water can divide the units' speed by.")
        .or_no_limit(f32::MAX as f64).at_least(0.01),
    float("depthmodparams.quadraticcoeff", "Factor on the square of the depth in what water divides speed by.")
        .at_least(0.0),
    float("depthmodparams.linearcoeff", "Factor on the depth in what water divides speed by.")
        .or_like("depthmod").at_least(0.0),
    float("depthmodparams.constantcoeff", "Fixed part of what water divides speed by.").or(1.0).at_least(0.0),

    // Finding a path
    flag("avoidmobilesonpath", "Paths are planned around other mobile units.").or(1.0),
    float("speedmodmults.mobilebusymult", "Factor on the speed that paths expect past a busy unit.")
        .or(1.0).at_least(0.01),
    float("speedmodmults.mobileidlemult", "Factor on the speed that paths expect past an idle unit.")
        .or(1.0).at_least(0.01),
    float("speedmodmults.mobilemovemult", "Factor on the speed that paths expect past a moving unit.")
        .or(1.0).at_least(0.01),
    flag("allowterraincollisions", "The units bump against ground that they cannot cross.").or(1.0),
    flag("allowrawmovement", "The units head straight for their goal when nothing is in the way."),
    flag("heatmapping", "Paths keep clear of the routes that other units have just planned."),
    float("heatmod", "How strongly paths keep clear of other units' routes.").or(0.25 / 60.0),
    int("heatproduced", I32, "How strongly a unit's route puts other units off.").or(60.0),
    flag("flowmapping", "Paths take the direction of other traffic into account.").or(1.0),
    float("flowmod", "How much the direction of other traffic counts in a path.").or(1.0),
];
