//! The keys of `[UNITINFO]`, as Total Annihilation 3.1 reads them.

use super::field::*;
use crate::table::Value;

const NO_CATEGORY: Fallback = Fallback::NoText("none");
const ANY_SLOPE: f64 = 255.0;

static HALF_MAX_SLOPE: Rule = Rule { inputs: &["maxslope"], apply: half_slope, summary: "maxslope / 2" };

static HALF_MAX_WATER_SLOPE: Rule =
    Rule { inputs: &["maxwaterslope"], apply: half_slope, summary: "maxwaterslope / 2" };

static TWICE_TOP_SPEED: Rule = Rule {
    inputs: &["maxvelocity"],
    apply: |inputs| Value::Float(2.0 * inputs[0].value.number().unwrap_or(0.0)),
    summary: "2 x maxvelocity",
};

fn half_slope<'a>(inputs: &[&Input<'a>]) -> Value<'a> {
    Value::Float(inputs[0].value.number().unwrap_or(ANY_SLOPE) / 2.0)
}

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // Identity
    text("unitname", "Name by which other files know the unit; it also picks the stats file and script.")
        .bytes(31).core(),
    text("name", "Title that players see.").bytes(31).core(),
    text("description", "Line of explanation that players see beside the title.").bytes(63).core(),
    text("side", "Faction the unit belongs to, such as ARM or CORE.").bytes(29).core(),
    list("category", "Groups the unit is in, for other units' targeting rules.").bytes(99).core(),
    text("tedclass", "Heading under which the map editor lists the unit.").unread().core(),
    text("objectname", "Model in objects3d/; the game stops if it is missing.").bytes(31).or_like("unitname"),

    // Cost
    int("buildcostmetal", I32, "Metal needed to build the unit.").core(),
    int("buildcostenergy", I32, "Energy needed to build the unit.").core(),
    int("buildtime", I32, "Work needed to build the unit; divide by a builder's workertime for seconds.").core(),

    // Health
    int("maxdamage", I32, "Hit points when undamaged.").safe_up_to(32767.0).core(),
    fixed("damagemodifier", "Factor on damage taken while the unit's script has it armoured.").or(1.0),
    int("healtime", I16, "Work per second spent on healing itself, despite the name."),
    flag("immunetoparalyzer", "Paralyzer weapons do not stun the unit."),

    // Weapons and death
    reference("weapon1", Target::Weapon, "Weapon in the primary slot.").bytes(127).core(),
    reference("weapon2", Target::Weapon, "Weapon in the secondary slot.").bytes(127).core(),
    reference("weapon3", Target::Weapon, "Weapon in the special slot, which the D-gun order fires.").bytes(127).core(),
    reference("explodeas", Target::Weapon, "Weapon that goes off when the unit is killed.").bytes(127).core(),
    reference("selfdestructas", Target::Weapon, "Weapon that goes off on self-destruct; explodeas never stands in.")
        .bytes(127),
    int("selfdestructcountdown", U3, "Seconds from the self-destruct order to the blast.").or(5.0),
    reference("corpse", Target::Feature, "Feature left as a wreck; the game stops if it is undefined.")
        .bytes(99).core(),
    flag("kamikaze", "The unit attacks by self-destructing next to its target."),
    int("kamikazedistance", I16, "Pixels from its target at which a kamikaze unit detonates."),

    // Movement
    fixed("maxvelocity", "Top speed in pixels per tick, at 30 ticks a second.").core(),
    fixed("acceleration", "Pixels per tick added to the speed each tick.").core(),
    fixed("brakerate", "Pixels per tick taken off the speed each tick; 0 crashes a moving ground unit.").core(),
    int("turnrate", U16, "Turn per tick, where 65536 is a full circle; 0 crashes a moving ground unit.").core(),
    flag("canmove", "The unit takes move orders, which on a factory set the rally point.").core(),
    flag("canfly", "The unit is an aircraft.").core(),
    int("bmcode", U8, "Whether the unit is a building (0) or mobile (1)."),
    flag("canhover", "The unit is a hovercraft."),
    flag("floater", "The unit floats instead of standing on the sea bed."),
    flag("amphibious", "The unit works both on land and under water."),
    int("waterline", U8, "Draught of a floating unit, in height units."),
    flag("upright", "The unit does not tilt with the ground."),
    int("maneuverleashlength", I16, "Pixels the unit may stray from its post to chase an enemy."),
    fixed("moverate1", "Pixels per tick above which the second move animation plays.").or_derived(&TWICE_TOP_SPEED),
    fixed("moverate2", "Pixels per tick above which the third move animation plays.").or_derived(&TWICE_TOP_SPEED),

    // Footprint and terrain
    reference("movementclass", Target::MovementClass, "Class that supplies footprint, depth and slope limits.")
        .bytes(99).core(),
    int("footprintx", I16, "Width in 16-pixel cells, unless a movement class sets it.").core(),
    int("footprintz", I16, "Length in 16-pixel cells, unless a movement class sets it.").core(),
    text("yardmap", "What each cell of a building's footprint allows, one letter a cell, row by row.").bytes(1023),
    int("maxwaterdepth", I16, "Deepest water in height units, unless a movement class sets it.").or_no_limit(10000.0),
    int("minwaterdepth", I16, "Least water in height units, unless a movement class sets it.").or_no_limit(-10000.0),
    int("maxslope", U8, "Greatest rise per cell on land, unless a movement class sets it.").or_no_limit(ANY_SLOPE),
    int("maxwaterslope", U8, "Greatest rise per cell under water; it caps maxslope too.").or_no_limit(ANY_SLOPE),
    int("badslope", U8, "Rise per cell to avoid on land; only a movement class's counts.").or_derived(&HALF_MAX_SLOPE),
    int("badwaterslope", U8, "Rise per cell to avoid under water; only a movement class's counts.")
        .or_derived(&HALF_MAX_WATER_SLOPE),

    // Sensors and concealment
    int("sightdistance", I16, "How far the unit sees, in pixels.").core(),
    int("radardistance", I16, "How far the unit's radar reaches, in pixels.").core(),
    int("sonardistance", I16, "How far the unit's sonar reaches, in pixels."),
    int("radardistancejam", I16, "How far the unit jams radar, in pixels."),
    int("sonardistancejam", I16, "How far the unit jams sonar, in pixels."),
    flag("stealth", "The unit never shows on radar."),
    flag("istargetingupgrade", "While switched on, lets its owner's units shoot at radar blips unprompted."),
    int("cloakcost", I32, "Energy per second to stay cloaked when still; above 0 the unit can cloak."),
    int("cloakcostmoving", I32, "Energy per second to stay cloaked when moving.").or_like("cloakcost"),
    int("mincloakdistance", I16, "Pixels within which an enemy uncloaks the unit; 0 acts as 80."),
    flag("init_cloaked", "The unit's cloak is switched on from the start."),

    // Construction
    flag("builder", "The unit builds others and has a build list.").core(),
    int("workertime", U16, "Work done per second; the game rounds it down to a multiple of 30.").core(),
    int("builddistance", I16, "Pixels from which the unit can build, repair or capture."),
    int("buildangle", U16, "Range of random headings for a new unit, where 65536 is a full circle."),
    flag("canreclamate", "The unit can reclaim and repair."),
    flag("canresurrect", "The unit can bring wrecks back to life."),
    flag("cancapture", "The unit can capture enemies."),
    flag("isfeature", "The unit is replaced by its corpse on completion, as walls are."),

    // Economy
    float("energymake", "Energy produced per second, even when switched off.").core(),
    float("energyuse", "Energy used per second while switched on or moving; negative produces it.").core(),
    float("metalmake", "Metal produced per second, even when switched off.").core(),
    int("makesmetal", U8, "Metal per second from a building that is switched on and has its energyuse paid."),
    float("extractsmetal", "Factor that turns the metal under the footprint into metal per second."),
    float("windgenerator", "Energy per second in full wind, which is a wind speed of 5000."),
    float("tidalgenerator", "Energy per second for each point of the map's tidalstrength."),
    float("energystorage", "Energy the unit adds to its owner's storage."),
    float("metalstorage", "Metal the unit adds to its owner's storage."),
    flag("activatewhenbuilt", "The unit is switched on when completed."),
    flag("onoffable", "The unit has an on/off button."),

    // Targeting
    text("wpri_badtargetcategory", "Single category that weapon1 shoots at last.").bytes(99).otherwise(NO_CATEGORY),
    text("wsec_badtargetcategory", "Single category that weapon2 shoots at last.").bytes(99).otherwise(NO_CATEGORY),
    text("wspe_badtargetcategory", "Single category that weapon3 shoots at last.").bytes(99).otherwise(NO_CATEGORY),
    text("nochasecategory", "Single category that the unit chases only when ordered to.")
        .bytes(99).otherwise(NO_CATEGORY),
    flag("shootme", "Human players' units open fire on this unit without being ordered to."),
    flag("antiweapons", "The area that the unit's interceptors cover is drawn as a ring."),

    // Orders
    flag("canattack", "The unit takes attack orders."),
    flag("canguard", "The unit takes guard orders."),
    flag("canpatrol", "The unit takes patrol orders."),
    flag("canstop", "The unit has a stop button."),
    flag("candgun", "The unit has a D-gun button, which fires weapon3."),
    int("standingfireorder", U2, "Fire order when new: 0 hold fire, 1 return fire, 2 fire at will.").or(2.0),
    int("standingmoveorder", U2, "Move order when new: 0 hold position, 1 manoeuvre, 2 roam.").or(2.0),
    flag("firestandorders", "The unit has a button for its standing fire order."),
    flag("mobilestandorders", "The unit has a button for its standing move order."),
    text("defaultmissiontype", "What the unit does when idle: Standby, VTOL_Standby, Guard_NoMove or Standby_Mine.")
        .bytes(99),

    // Flight
    int("cruisealt", I16, "Altitude at which an aircraft flies, in height units."),
    flag("hoverattack", "The aircraft hovers near its target instead of flying past it."),
    int("attackrunlength", I16, "Pixels a bomber flies to line up on its target."),
    fixed("bankscale", "Factor on how far an aircraft banks in turns.").or(1.0),
    fixed("pitchscale", "Factor on how far an aircraft pitches."),
    flag("isairbase", "Damaged aircraft can land on the unit to be repaired."),

    // Transport
    flag("canload", "The unit is a transport."),
    int("transportsize", U8, "Widest passenger a transport takes, in footprint cells."),
    int("transportcapacity", U8, "How many units a transport holds."),
    flag("cantbetransported", "Transports cannot pick the unit up."),

    // Loading, lobby and computer player
    float("version", "Oldest game version that may load the unit; 3.2 or more makes the game drop it."),
    text("copyright", "The game drops the unit unless this is the Humongous Entertainment notice.").bytes(127),
    flag("commander", "The unit counts as its owner's commander."),
    flag("downloadable", "The unit is an add-on rather than part of the original game."),
    flag("norestrict", "The unit cannot be limited on the multiplayer restrictions screen."),
    flag("wacky", "The unit starts out banned on the multiplayer restrictions screen."),
    text("ai_weight", "Line added to the computer player's profile.").bytes(63),

    // Looks and sound
    reference("soundcategory", Target::SoundCategory, "Set of sounds in sound.tdf; the first set if undefined.")
        .bytes(99),
    flag("hidedamage", "The unit's health is hidden from enemies."),
    flag("zbuffer", "The model's faces are sorted by a depth buffer."),
    flag("noshadow", "The unit is drawn without a shadow."),
    flag("digger", "Parts of the model that are underground are not drawn."),

    // Translations
    text("germanname", "Title shown when the game runs in German.").bytes(31).or_like("name"),
    text("germandescription", "Description shown when the game runs in German.").bytes(63).or_like("description"),
    text("frenchname", "Title shown when the game runs in French.").bytes(31).or_like("name"),
    text("frenchdescription", "Description shown when the game runs in French.").bytes(63).or_like("description"),
    text("spanishname", "Title shown when the game runs in Spanish.").bytes(31).or_like("name"),
    text("spanishdescription", "Description shown when the game runs in Spanish.").bytes(63).or_like("description"),
    text("italianname", "Title shown when the game runs in Italian.").bytes(31).or_like("name"),
    text("italiandescription", "Description shown when the game runs in Italian.").bytes(63).or_like("description"),
    text("japanesename", "Title shown when the game runs in Japanese.").bytes(31).or_like("name"),
    text("japanesedescription", "Description shown when the game runs in Japanese.").bytes(63).or_like("description"),
    text("piglatinname", "Title shown when the game runs in Pig Latin.").bytes(31).or_like("name"),
    text("piglatindescription", "Description shown when the game runs in Pig Latin.").bytes(63).or_like("description"),

    // Read, but with no effect on play
    text("ai_limit", "Meant to cap how many the computer player builds, but changes nothing.").bytes(63),
    flag("armoredstate", "Meant to start the unit armoured, but only its script can do that."),
    flag("showplayername", "Meant to label the unit with its owner's name, but has no known effect."),
    flag("teleporter", "Meant to mark a teleport gate, but changes nothing."),
    int("sortbias", I16, "Meant to shift the drawing order, but changes nothing."),

    // Never read
    int("unitnumber", I32, "Number that the author gave the unit; clashes are harmless.").unread(),
    text("designation", "Made-up model number that players never see.").unread(),
    flag("threed", "Leftover that the original units all carry.").unread(),
    flag("noautofire", "Meant to hold fire; standingfireorder does that.").unread(),
    flag("ovradjust", "Leftover of unknown intent.").unread(),
    int("steeringmode", I32, "Meant to pick a way of steering, but the game has only one.").unread(),
    text("badtargetcategory", "Meant to name poor targets; wpri_badtargetcategory and its kin do that.").unread(),
    float("scale", "Meant to resize the model, but changes nothing.").unread(),
    flag("altfromsealevel", "Meant to measure cruisealt from the sea, but changes nothing.").unread(),
    int("transmaxunits", I32, "Meant to limit passengers; transportcapacity does that.").unread(),
    int("transportmaxunits", I32, "Meant to limit passengers; transportcapacity does that.").unread(),
    int("transportweightcapacity", I32, "Meant to limit cargo weight, which the game does not have.").unread(),
    flag("resurrect", "Meant to allow reviving wrecks; canresurrect does that.").unread(),
    float("metaluse", "Meant as metal upkeep; a negative metalmake does that.").unread(),
    flag("canrepair", "Meant to allow repairing; canreclamate does that.").unread(),
    flag("hover", "Meant to mark a hovercraft; canhover does that.").unread(),
    text("armorcategory", "Meant to name an armour class, which the game does not have.").unread(),
    flag("canbuild", "Meant to allow building; builder does that.").unread(),
    flag("canland", "Meant to let an aircraft land, but changes nothing.").unread(),
];
