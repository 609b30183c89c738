//! The keys of `[UNITINFO]`, as Spring reads them.

use std::f64::consts::TAU;

use super::field::*;
use crate::table::Value;

/// The fire or move state of a unit that takes its builder's.
const INHERITED: i64 = -1;

static SCRIPT: Rule = Rule {
    inputs: &[RECORD_NAME],
    apply: |inputs| format!("{}.cob", inputs[0].value).into(),
    summary: "the unit's name plus .cob",
};

static POWER: Rule = Rule {
    inputs: &["buildcostmetal", "buildcostenergy"],
    apply: |inputs| Value::Float(number(inputs[0]) + number(inputs[1]) / 60.0),
    summary: "buildcostmetal + buildcostenergy / 60",
};

static AIR_SIGHT: Rule = Rule {
    inputs: &["sightdistance"],
    apply: |inputs| Value::Float(1.5 * number(inputs[0])),
    summary: "1.5 x sightdistance",
};

static CAN_CLOAK: Rule =
    Rule { inputs: &["cloakcost"], apply: |inputs| Value::Bool(is_set(inputs[0])), summary: "1 unless cloakcost is 0" };

static FLOATER: Rule = Rule {
    inputs: &["waterline"],
    apply: |inputs| Value::Bool(inputs[0].written.is_some()),
    summary: "1 if waterline is written",
};

static CAN_ASSIST: Rule =
    Rule { inputs: &["builder", "workertime"], apply: all_positive, summary: "1 for a builder with workertime" };

static CAN_REPAIR: Rule = Rule {
    inputs: &["builder", "workertime", "repairspeed"],
    apply: all_positive,
    summary: "1 for a builder with workertime and repairspeed",
};

static CAN_RECLAIM: Rule = Rule {
    inputs: &["builder", "workertime", "reclaimspeed"],
    apply: all_positive,
    summary: "1 for a builder with workertime and reclaimspeed",
};

static CAN_RESTORE: Rule = Rule {
    inputs: &["builder", "workertime", "terraformspeed"],
    apply: all_positive,
    summary: "1 for a builder with workertime and terraformspeed",
};

static UNLESS_SURFACE_MOVER: Rule = Rule {
    inputs: &["canmove", "maxvelocity", "canfly"],
    apply: |inputs| Value::Bool(!is_set(inputs[0]) || !is_set(inputs[1]) || is_set(inputs[2])),
    summary: "1 unless the unit moves on land or water",
};

static FIRE_STATE: Rule = Rule {
    inputs: &["noautofire"],
    apply: |inputs| Value::Int(if is_set(inputs[0]) { 2 } else { INHERITED }),
    summary: "2 with noautofire, else -1",
};

static MOVE_STATE: Rule = Rule {
    inputs: &["canmove", "maxvelocity"],
    apply: |inputs| Value::Int(if is_set(inputs[0]) && is_set(inputs[1]) { INHERITED } else { 1 }),
    summary: "-1 if the unit moves, else 1",
};

static TURNING_SPEED: Rule = Rule {
    inputs: &["turnrate", "maxvelocity"],
    apply: |inputs| {
        let (radians_per_frame, speed) = (number(inputs[0]) / 65536.0 * TAU, number(inputs[1]));
        Value::Float((8.0 * radians_per_frame / speed.max(1.0)).min(30.0 * speed))
    },
    summary: "8 x turnrate in radians / max(maxvelocity, 1), at most 30 x maxvelocity",
};

fn is_set(input: &Input<'_>) -> bool {
    number(input) != 0.0
}

fn all_positive<'a>(inputs: &[&Input<'a>]) -> Value<'a> {
    Value::Bool(inputs.iter().all(|input| number(input) > 0.0))
}

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // Identity
    text("unitname", "Name by which other files know the unit: always its file's name.").or_like(RECORD_NAME).core(),
    text("name", "Title that players see.").core(),
    text("description", "Line of explanation in the unit's tooltip.").or_like("unitname").core(),
    text("side", "Faction the author files the unit under.").unread().core(),
    list("category", "Groups the unit is in, for targeting; a unit in none cannot be shot at.").core(),
    text("tedclass", "Heading under which Total Annihilation's map editor lists the unit.").unread().core(),
    text("objectname", "Model in objects3d/; the unit is dropped if it is missing."),
    text("script", "Animation script in scripts/.").or_derived(&SCRIPT),

    // Cost
    float("buildcostmetal", "Metal needed to build the unit.").at_least(1.0).core(),
    float("buildcostenergy", "Energy needed to build the unit.").core(),
    float("buildtime", "Work needed to build the unit; divide by workertime for seconds.").at_least(0.1).core(),
    float("power", "Worth in metal, for awarding experience and choosing targets.").or_derived(&POWER).at_least(0.001),
    int("unitrestricted", I32, "How many of the unit one team may have.").or_no_limit(32000.0),

    // Health
    float("maxdamage", "Hit points when undamaged, unless health is written.").at_least(0.1).core(),
    float("health", "Hit points when undamaged; wins over maxdamage.").or_like("maxdamage").at_least(0.1),
    float("damagemodifier", "Factor on damage taken while the unit's script has it armoured.").or(1.0),
    float("autoheal", "Hit points healed per second at all times."),
    float("idleautoheal", "Hit points healed per second once the unit is idle.").or(10.0),
    int("idletime", I32, "Frames, at 30 a second, that the unit must be left alone to count as idle.").or(600.0),

    // Weapons and death
    reference("weapon1", Target::Weapon, "Weapon in the first slot.").core(),
    reference("weapon2", Target::Weapon, "Weapon in the second slot.").core(),
    reference("weapon3", Target::Weapon, "Weapon in the third slot.").core(),
    reference("weapon", Target::Weapon, "Weapon in this slot; a missing number ends the list.").numbered(4, 32),
    reference("explodeas", Target::Weapon, "Weapon that goes off when the unit is killed.").core(),
    reference("selfdestructas", Target::Weapon, "Weapon that goes off on self-destruct.").or_like("explodeas"),
    int("selfdestructcountdown", I32, "Seconds from the self-destruct order to the blast.").or(5.0),
    reference("corpse", Target::Feature, "Feature left as a wreck.").core(),
    flag("kamikaze", "The unit attacks by self-destructing next to its target."),
    float("kamikazedistance", "Elmos from its target at which a kamikaze detonates; 25 are added.").or_no_limit(-25.0),
    flag("kamikazeuselos", "A kamikaze unit detonates only at targets it can see."),

    // Movement
    float("maxvelocity", "Top speed in elmos per frame, at 30 frames a second.").adjusted(f64::abs).core(),
    float("acceleration", "Elmos per frame added to the speed each frame.").or(0.5).adjusted(f64::abs).core(),
    float("brakerate", "Elmos per frame of speed shed each frame.").or_like("acceleration").adjusted(f64::abs).core(),
    float("turnrate", "Turn per frame, where 65536 is a full circle.").core(),
    flag("canmove", "The unit takes move orders, which on a factory set the rally point.").core(),
    flag("canfly", "The unit is an aircraft.").core(),
    float("maxreversevelocity", "Top speed backwards, in elmos per frame.").adjusted(f64::abs),
    flag("turninplace", "The unit may come to a halt to turn.").or(1.0),
    float("turninplacespeedlimit", "Elmos per frame the unit keeps up through a turn.").or_derived(&TURNING_SPEED),
    float("turninplaceanglelimit", "Degrees of turn beyond which the unit slows down."),
    flag("floater", "A unit with no movement class floats instead of standing on the sea bed.").or_derived(&FLOATER),
    float("waterline", "Draught of a floating unit, in elmos."),
    flag("upright", "The unit does not tilt with the ground; buildings, ships and hovercraft never do."),

    // Footprint and terrain
    reference("movementclass", Target::MovementClass, "Pathing class; a land or sea mover must have one.").core(),
    int("footprintx", I32, "Width in cells of 16 elmos.").or(1.0).at_least(1.0).core(),
    int("footprintz", I32, "Length in cells of 16 elmos.").or(1.0).at_least(1.0).core(),
    text("yardmap", "What each cell of a building's footprint allows, one letter a cell, row by row."),
    float("maxslope", "Steepest ground the unit can be built on, in degrees.").at_least(0.0).at_most(89.0),
    float("maxwaterdepth", "Deepest water the unit can be built in, in elmos.").or_no_limit(1e7),
    float("minwaterdepth", "Shallowest water the unit can be built in, in elmos.").or_no_limit(-1e7),
    int("buildingmask", U16, "Bits that say which marked ground the unit can be built on.").or(1.0),
    flag("levelground", "The ground is flattened before the building goes up.").or(1.0),

    // Sensors and concealment
    float("sightdistance", "How far the unit sees, in elmos.").core(),
    int("radardistance", I32, "How far the unit's radar reaches, in elmos.").core(),
    float("airsightdistance", "How far the unit sees aircraft, in elmos.").or_derived(&AIR_SIGHT),
    int("sonardistance", I32, "How far the unit's sonar reaches, in elmos."),
    int("seismicdistance", I32, "How far the unit senses ground movement, in elmos."),
    int("radardistancejam", I32, "How far the unit jams radar, in elmos."),
    int("sonardistancejam", I32, "How far the unit jams sonar, in elmos."),
    float("losemitheight", "Elmos above its base from which the unit looks out.").or(20.0),
    float("radaremitheight", "Elmos above its base from which the unit's radar scans.").or_like("losemitheight"),
    float("seismicsignature", "Strength of the unit's tremors; -1 works it out from mass.").or_no_limit(-1.0),
    flag("stealth", "The unit never shows on radar."),
    flag("sonarstealth", "The unit never shows on sonar."),
    flag("istargetingupgrade", "While switched on, makes its team's radar blips more exact."),
    flag("cancloak", "The unit can turn invisible.").or_derived(&CAN_CLOAK),
    float("cloakcost", "Energy per second to stay cloaked when still."),
    float("cloakcostmoving", "Energy per second to stay cloaked when moving.").or_like("cloakcost"),
    float("mincloakdistance", "Elmos within which an enemy uncloaks the unit."),
    flag("initcloaked", "The unit's cloak is switched on from the start.").or_like("init_cloaked"),
    flag("init_cloaked", "The unit's cloak is switched on from the start, unless initcloaked says otherwise."),
    flag("decloakspherical", "Height counts towards mincloakdistance.").or(1.0),
    flag("decloakonfire", "The unit loses its cloak when it shoots.").or(1.0),
    reference("decoyfor", Target::Unit, "Unit that this one passes for in enemy eyes."),

    // Construction
    flag("builder", "The unit builds others, provided its workertime is above 0.").core(),
    float("workertime", "Work done per second when building.").core(),
    float("builddistance", "Elmos from which the unit can build.").or(128.0).at_least(38.0),
    flag("buildrange3d", "Height counts towards builddistance."),
    float("repairspeed", "Work done per second when repairing.").or_like("workertime"),
    float("reclaimspeed", "Work done per second when reclaiming.").or_like("workertime"),
    float("resurrectspeed", "Work done per second when reviving a wreck.").or_like("workertime"),
    float("capturespeed", "Work done per second when capturing.").or_like("workertime"),
    float("terraformspeed", "Work done per second when reshaping the ground.").or_like("workertime"),
    float("maxrepairspeed", "Most repair work per second that the unit can receive.").or_no_limit(1e20),
    flag("canassist", "The unit can join in other builders' work.").or_derived(&CAN_ASSIST),
    flag("canrepair", "The unit can repair others, given a repairspeed above 0.").or_derived(&CAN_REPAIR),
    flag("canreclaim", "The unit can reclaim, given a reclaimspeed above 0.").or_derived(&CAN_RECLAIM),
    flag("canrestore", "The unit can undo craters, given a terraformspeed above 0.").or_derived(&CAN_RESTORE),
    flag("canresurrect", "The unit can bring wrecks back to life, given a resurrectspeed above 0."),
    flag("cancapture", "The unit can capture enemies, given a capturespeed above 0."),
    flag("canselfrepair", "The unit can use its repair ability on itself."),
    flag("canbeassisted", "Other builders can join in the unit's work.").or(1.0),
    flag("repairable", "Builders can repair the unit.").or(1.0),
    flag("reclaimable", "Builders can reclaim the unit.").or(1.0),
    flag("capturable", "Enemies can capture the unit.").or(1.0),
    flag("fullhealthfactory", "The factory keeps each new unit until it has full health."),
    flag("factoryheadingtakeoff", "New aircraft leave in the direction the factory faces.").or(1.0),
    flag("isfeature", "The unit is replaced by its corpse on completion, as walls are."),

    // Economy
    float("energymake", "Energy produced per second, even when switched off.").core(),
    float("energyuse", "Energy used per second while switched on; negative produces it.").core(),
    float("metalmake", "Metal produced per second, even when switched off.").core(),
    float("metaluse", "Metal used per second while switched on."),
    float("makesmetal", "Metal produced per second while switched on."),
    float("extractsmetal", "Factor that turns the ground metal within reach into metal per second."),
    float("windgenerator", "Most energy per second that the unit draws from the wind."),
    float("tidalgenerator", "Energy per second for each point of the map's tidal strength."),
    float("energystorage", "Energy the unit adds to its team's storage."),
    float("metalstorage", "Metal the unit adds to its team's storage."),
    float("harvestmetalstorage", "Metal the unit can hold from reclaiming.").or_like("harveststorage"),
    float("harvestenergystorage", "Energy the unit can hold from reclaiming."),
    float("harveststorage", "Metal the unit can hold from reclaiming, unless harvestmetalstorage is written."),
    flag("activatewhenbuilt", "The unit is switched on when completed."),
    flag("onoffable", "The unit has an on/off button."),

    // Targeting
    list("onlytargetcategory", "Categories this slot can shoot at; empty allows all.").numbered(1, 32),
    list("badtargetcategory", "Categories that this slot's weapon shoots at last.").numbered(1, 32),
    list("wpri_badtargetcategory", "Categories that weapon1 shoots at last; wins over badtargetcategory1."),
    list("wsec_badtargetcategory", "Categories that weapon2 shoots at last; lost if the unit has weapon1."),
    list("wspe_badtargetcategory", "Categories that weapon3 shoots at last; lost if the unit has weapon1 or weapon2."),
    list("nochasecategory", "Categories that the unit chases only when ordered to."),
    int("weaponslaveto", I32, "Slot whose target this slot's weapon shares; 0 for none.").numbered(1, 32),
    text("weaponmaindir", "Direction (x y z) of the middle of this slot's arc.").or_text("0 0 1").numbered(1, 32),
    float("maxangledif", "Degrees from one edge of this slot's arc to the other.").or(360.0).numbered(1, 32),
    int("hightrajectory", I32, "Arc of the unit's shells: 0 low, 1 high, 2 switched by the player."),
    flag("strafetoattack", "The unit shifts position until it has a clear shot."),
    flag("stoptoattack", "The unit stands still to shoot."),

    // Orders
    flag("canattack", "The unit takes attack orders.").or(1.0),
    flag("canfight", "The unit takes fight orders.").or(1.0),
    flag("canguard", "The unit takes guard orders.").or(1.0),
    flag("canpatrol", "The unit takes patrol orders.").or(1.0),
    flag("canrepeat", "The unit can be told to loop its orders.").or(1.0),
    flag("canselfdestruct", "The unit can be told to blow itself up.").or(1.0),
    flag("canmanualfire", "The unit has a button that fires its commandfire weapons.").or_like("candgun"),
    flag("candgun", "The unit has a button for its commandfire weapons, unless canmanualfire says otherwise."),
    flag("noautofire", "The unit has no button for its fire state."),
    int("firestate", I32, "First fire state: 0 hold, 1 return, 2 at will, -1 inherited.")
        .or_derived(&FIRE_STATE).at_most(3.0),
    int("movestate", I32, "First move state: 0 hold, 1 manoeuvre, 2 roam, -1 inherited.")
        .or_derived(&MOVE_STATE).at_most(2.0),

    // Flanking
    int("flankingbonusmode", I32, "How the best-armoured side turns; 0 is off. Modrules can preset it.").or(1.0),
    float("flankingbonusmax", "Factor on damage that comes from opposite the best-armoured side.").or(1.9),
    float("flankingbonusmin", "Factor on damage that strikes the best-armoured side.").or(0.9),
    text("flankingbonusdir", "Direction (x y z) that the best-armoured side first faces.").or_text("0 0 1"),
    float("flankingbonusmobilityadd", "Freedom to turn that the best-armoured side gains each frame.").or(0.01),

    // Physics
    float("mass", "Weight in collisions and as cargo.").or_like("buildcostmetal").at_least(1.0).at_most(1e6),
    float("crushresistance", "Crush strength that a mover must exceed to run the unit over.").or_like("mass"),
    flag("blocking", "Other units cannot pass through the unit.").or(1.0),
    flag("pushresistant", "Other units cannot shove the unit aside."),
    float("mincollisionspeed", "Elmos per frame above which a collision does damage.").or(1.0),
    float("slidetolerance", "Factor on its slope limit past which the unit slides; 0 never slides."),

    // Flight
    float("cruisealt", "Altitude at which an aircraft flies, in elmos."),
    flag("hoverattack", "The aircraft is a gunship: it hovers near its target instead of flying past."),
    flag("airstrafe", "A gunship sidesteps as it attacks.").or(1.0),
    float("airhoverfactor", "How much an idle gunship drifts about; negative makes it land.").or_no_limit(-1.0),
    flag("bankingallowed", "A gunship leans into its turns.").or(1.0),
    flag("cansubmerge", "The aircraft can set down on the sea bed."),
    flag("canloopbackattack", "A fighter can loop over to face a target behind it."),
    flag("collide", "The aircraft collides with, and steers clear of, other units.").or(1.0),
    flag("usesmoothmesh", "The aircraft keeps its altitude above a smoothed copy of the terrain.").or(1.0),
    float("maxacc", "Elmos per frame of speed that a fighter or bomber gains each frame.").or(0.065),
    float("verticalspeed", "Elmos per frame at which an aircraft takes off and lands.").or(3.0),
    float("turnradius", "Elmos a plane allows for turning round; a bomber doubles exactly 500.").or(500.0),
    float("maxbank", "How far a plane may roll, from 0 for level to 1 for on its side.").or(0.8),
    float("maxpitch", "How steeply a plane may climb or dive, from 0 for level to 1 for vertical.").or(0.45),
    float("maxaileron", "How fast a plane rolls.").or(0.015),
    float("maxelevator", "How fast a plane raises or lowers its nose.").or(0.01),
    float("maxrudder", "How fast a plane swings its nose sideways.").or(0.004),
    float("wingdrag", "Drag from a plane's wings, from 0 to 1.").or(0.07).at_least(0.0).at_most(1.0),
    float("wingangle", "Tilt of a plane's wings against its body, which gives lift.").or(0.08),
    float("fronttospeed", "How fast a plane's nose swings towards its direction of travel.").or(0.1),
    float("speedtofront", "How fast a plane's direction of travel swings towards its nose.").or(0.07),
    float("mygravity", "Factor on the map's gravity for a plane.").or(0.4),
    float("crashdrag", "Drag on a plane that is going down, from 0 to 1.").or(0.005).at_least(0.0).at_most(1.0),

    // Flares
    flag("candropflare", "The unit releases flares to lure missiles away."),
    float("flarereload", "Seconds from one salvo of flares to the next.").or(5.0),
    float("flaredelay", "Seconds before a released flare starts to work.").or(0.3),
    float("flareefficiency", "Chance, from 0 to 1, that a flare draws a missile off.").or(0.5),
    text("flaredropvector", "Direction (x y z) in which flares are thrown.").or_text("0 0 0"),
    int("flaretime", I32, "Seconds for which a flare burns.").or(3.0),
    int("flaresalvosize", I32, "How many flares make a salvo.").or(4.0),
    int("flaresalvodelay", I32, "Seconds between the flares of a salvo."),

    // Transport
    int("transportcapacity", I32, "Room in a transport; each passenger takes its footprint's width in cells."),
    int("transportsize", I32, "Widest passenger a transport takes, in footprint cells."),
    int("mintransportsize", I32, "Narrowest passenger a transport takes, in footprint cells."),
    float("transportmass", "Most mass a transport carries in all.").or(100_000.0),
    float("mintransportmass", "Least mass a passenger must have."),
    float("loadingradius", "Elmos from which a transport picks units up.").or(220.0),
    float("unloadspread", "Factor on the gaps between unloaded passengers.").or(5.0),
    int("transportunloadmethod", I32, "How passengers leave: 0 set down singly, 1 dropped in flight, 2 all together."),
    float("fallspeed", "Speed at which passengers come down when this transport drops them.").or(0.2),
    float("unitfallspeed", "Speed at which the unit comes down when dropped; 0 leaves it to the transport."),
    flag("isfireplatform", "Passengers can shoot while aboard."),
    flag("holdsteady", "Passengers take on the tilt of the piece that holds them."),
    flag("releaseheld", "Passengers are set free, not killed, when the transport dies."),
    flag("cantbetransported", "Transports cannot pick the unit up.").or_derived(&UNLESS_SURFACE_MOVER),
    flag("transportbyenemy", "Enemy transports can pick the unit up.").or(1.0),

    // Looks, sound and scripting
    text("buildpic", "Build-menu picture in unitpics/; if empty, the one with the unit's name."),
    text("icontype", "Icon that stands for the unit on radar and from afar.").or_text("default"),
    reference("soundcategory", Target::SoundCategory, "Set of sounds in sound.tdf."),
    flag("hidedamage", "The unit's health is hidden from enemies."),
    flag("showplayername", "The unit is labelled with its owner's name."),
    flag("shownanoframe", "The unit appears as a wireframe while under construction.").or(1.0),
    flag("shownanospray", "The unit sprays particles as it builds.").or(1.0),
    text("nanocolor", "Colour (red green blue, 0 to 1) of the unit's build spray.").or_text("0.2 0.7 0.2"),
    text("piecetrailcegtag", "Effect that flying debris trails, named without its closing number."),
    int("piecetrailcegrange", I32, "How many piecetrailcegtag effects there are, numbered from 0.").or(1.0),
    int("cobid", I32, "Number that identifies this kind of unit to scripts.").or_no_limit(-1.0),

    // Read only by older versions
    float("maxfuel", "Once the seconds an aircraft could fly before refuelling.").unread(),
    float("refueltime", "Once the seconds an aircraft took to refuel.").unread(),
    float("weaponfuelusage", "Once the fuel that each shot from this slot used up.").numbered(1, 32).unread(),
    float("minairbasepower", "Once the workertime that an aircraft demanded of a repair pad.").unread(),
    flag("cancrash", "Once let a dying aircraft fall to the ground.").unread(),
    flag("canfirecontrol", "Once gave the unit a fire-state button; noautofire now removes it.").unread(),
    flag("extractsquare", "Once made an extractor draw from a square instead of a circle.").unread(),
    flag("smoothanim", "Once smoothed the script's animations.").unread(),
    text("modelcenteroffset", "Once moved the model's midpoint (x y z), in elmos.").unread(),
    float("turninplacedistance", "Once the elmos from its goal within which the unit stopped to turn.").unread(),
    int("cloaktimeout", I32, "Once the frames an uncloaked unit had to wait to cloak again.").unread(),
    int("collisionvolumetest", I32, "Once chose how shots were tested against the unit.").unread(),
    float("drag", "Once the air resistance of an aircraft.").unread(),
    float("collisionspherescale", "Once a factor on the size of the sphere that shots hit.").unread(),
    text("collisionsphereoffset", "Once moved the sphere that shots hit (x y z), in elmos.").unread(),
];
