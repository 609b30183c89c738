//! The keys of a class in `gamedata/moveinfo.tdf`, as Total Annihilation 3.1 reads them.

use super::field::*;
use crate::table::Value;

/// No two cells can differ in height by more than this.
const ANY_SLOPE: f64 = 255.0;

static HALF_MAX_SLOPE: Rule = Rule { inputs: &["maxslope"], apply: half_slope, summary: "maxslope / 2" };

static HALF_MAX_WATER_SLOPE: Rule =
    Rule { inputs: &["maxwaterslope"], apply: half_slope, summary: "maxwaterslope / 2" };

fn half_slope<'a>(inputs: &[&Input<'a>]) -> Value<'a> {
    Value::Float(inputs[0].value.number().unwrap_or(ANY_SLOPE) / 2.0)
}

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    text("name", "Name by which units choose the class.").bytes(99).core(),
    int("footprintx", I16, "Width of the class's units in 16-pixel cells.").core(),
    int("footprintz", I16, "Length of the class's units in 16-pixel cells.").core(),
    int("maxwaterdepth", I16, "Deepest water the units can enter, in height units.").or_no_limit(10000.0).core(),
    int("minwaterdepth", I16, "Least water the units need, in height units.").or_no_limit(-10000.0).core(),
    int("maxslope", U8, "Greatest rise per cell that the units can climb on land.").or_no_limit(ANY_SLOPE).core(),
    int("badslope", U8, "Rise per cell on land above which the units prefer a way round.").or_derived(&HALF_MAX_SLOPE),
    int("maxwaterslope", U8, "Greatest rise per cell that the units can climb under water; it caps maxslope too.")
        .or_no_limit(ANY_SLOPE).core(),
    int("badwaterslope", U8, "Rise per cell under water above which the units prefer a way round.")
        .or_derived(&HALF_MAX_WATER_SLOPE),
];
