//! The keys of `[UNITINFO]`, as TA: Kingdoms reads them.
//!
//! Less is known of this engine than of the others: a default that nobody has confirmed is left unknown.

use super::field::Fallback::Unknown;
use super::field::*;

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // Identity
    text("unitname", "Name by which other files know the unit.").core(),
    text("name", "Title that players see.").core(),
    text("description", "Line that players see beside the title, usually the kingdom's name.").core(),
    text("side", "Prefix of the side the unit belongs to, such as ARA, TAR, VER, ZON or CRE.").core(),
    list("category", "Groups the unit is in, for targeting; they have no bearing on damage.").core(),
    text("tedclass", "Heading under which the map editor lists the unit.").unread().core(),
    text("objectname", "Model in objects3d/.").or_like("unitname"),
    flag("commander", "The unit is its owner's monarch."),

    // Cost
    float("buildcost", "Mana needed to build the unit.").core(),
    float("buildtime", "Work needed to build the unit; divide by a builder's workertime for seconds.").core(),
    int("totalallowed", I32, "How many of the unit one player may have.").otherwise(Unknown),

    // Health and death
    int("maxdamage", I32, "Hit points when undamaged.").core(),
    text("damagecategory", "Key in a weapon's [DAMAGE] whose multiplier applies to this unit.").core(),
    float("healtime", "Rate at which the unit heals itself."),
    reference("corpse", Target::Feature, "Feature left when the unit dies.").core(),
    reference("stone", Target::Feature, "Feature left when the unit is turned to stone."),
    reference("frozen", Target::Feature, "Feature left when the unit is frozen."),
    int("corpseadjustx", I32, "Shift of the corpse along the x axis.").otherwise(Unknown),
    int("corpseadjustz", I32, "Shift of the corpse along the z axis.").otherwise(Unknown),
    flag("cantbecaptured", "Enemies cannot take control of the unit."),
    flag("cantbestoned", "The unit cannot be turned to stone."),
    flag("cantbefrozen", "The unit cannot be frozen."),
    flag("immunetoparalyzer", "Paralyzing weapons do not stun the unit.").otherwise(Unknown),

    // Combat
    flag("weaponswitching", "The unit uses one of its weapons at a time, as the player chooses."),
    float("maxmana", "Mana the unit can hold for its own spells."),
    float("manarechargerate", "Rate at which the unit's own mana refills."),
    int("experiencepoints", I32, "Experience that the unit is worth.").or(666.0),
    flag("noveteran", "The unit never becomes a veteran."),
    flag("fireatwillrandom", "The unit picks its targets at random when firing at will."),
    text("wpri_badtargetcategory", "Category that the first weapon shoots at last.").otherwise(Unknown),
    text("notargetcategory", "Category that the unit does not shoot at.").otherwise(Unknown),
    flag("shootme", "Enemies open fire on the unit without being ordered to.").otherwise(Unknown),

    // Movement
    float("maxvelocity", "Top speed in pixels per frame, at 30 frames a second.").core(),
    float("acceleration", "Pixels per frame added to the speed each frame.").core(),
    float("brakerate", "Pixels per frame taken off the speed each frame.").core(),
    int("turnrate", I32, "Turn per frame on the move, where 65536 is a full circle.").core(),
    flag("canmove", "The unit takes move orders.").core(),
    flag("canfly", "The unit flies.").core(),
    int("turninplacerate", I32, "Turn per frame when standing, where 65536 is a full circle."),
    float("roadmultiplier", "Factor on the unit's speed on roads.").or(1.2),
    float("watermultiplier", "Factor on the unit's speed in water.").or(1.0),
    int("bmcode", I32, "Whether the unit is a building (0) or mobile (1)."),
    flag("canhover", "The unit glides over land and water alike."),
    flag("floater", "The unit floats instead of standing on the sea bed."),
    int("waterline", I32, "Draught of a floating unit, in height units."),
    flag("upright", "The unit does not tilt with the ground."),
    int("maneuverleashlength", I32, "Pixels the unit may stray from its post to chase an enemy."),
    float("moverate1", "Pixels per frame above which the second move animation plays.").otherwise(Unknown),
    float("moverate2", "Pixels per frame above which the third move animation plays.").otherwise(Unknown),

    // Footprint and terrain
    reference("movementclass", Target::MovementClass, "Class that supplies footprint, depth and slope limits.").core(),
    int("footprintx", I32, "Width in 16-pixel cells, unless a movement class sets it.").core(),
    int("footprintz", I32, "Length in 16-pixel cells, unless a movement class sets it.").core(),
    text("yardmap", "What each cell of a building's footprint allows, one letter a cell, row by row."),
    int("maxwaterdepth", I32, "Deepest water in height units, unless a movement class sets it.").or_no_limit(10000.0),
    int("maxslope", I32, "Greatest rise per cell on land, unless a movement class sets it.").or_no_limit(255.0),

    // Sensors and concealment
    int("sightdistance", I32, "How far the unit sees, in pixels.").core(),
    int("radardistance", I32, "How far the unit senses enemies it cannot see, in pixels.").core(),
    flag("cancloak", "The unit can turn invisible.").otherwise(Unknown),
    float("cloakcost", "Mana it costs to stay cloaked when still."),
    float("cloakcostmoving", "Mana it costs to stay cloaked when moving.").otherwise(Unknown),
    int("mincloakdistance", I32, "Pixels within which an enemy uncloaks the unit.").otherwise(Unknown),

    // Construction and economy
    flag("builder", "The unit builds whatever its folder in canbuild/ lists.").core(),
    float("workertime", "Work done per second when building.").core(),
    float("mogriumincome", "Mana produced per second.").core(),
    float("mogriumstorage", "Mana the unit adds to its owner's storage."),
    int("builddistance", I32, "Pixels from which the unit can build."),
    int("buildangle", I32, "Range of random headings for a new unit, where 65536 is a full circle.").otherwise(Unknown),
    flag("builderlimited", "Marks a builder with restricted abilities.").otherwise(Unknown),
    flag("canreclaim", "The unit can clear features away."),
    flag("canresurrect", "The unit can bring corpses back to life."),
    flag("cananimate", "The unit can raise corpses as its animatetype.").otherwise(Unknown),
    reference("animatetype", Target::Unit, "Unit that this one raises from corpses.").otherwise(Unknown),
    float("economybonus", "Economic bonus that the unit carries; its exact effect is unconfirmed.").otherwise(Unknown),
    flag("attractsgods", "The unit helps to draw its side's deity.").otherwise(Unknown),
    flag("isfeature", "The unit is replaced by its corpse on completion, as walls are.").otherwise(Unknown),
    flag("gate", "The unit is a gate in a wall.").otherwise(Unknown),

    // Orders
    flag("canattack", "The unit takes attack orders."),
    flag("canguard", "The unit takes guard orders."),
    flag("canpatrol", "The unit takes patrol orders."),
    flag("canstop", "The unit has a stop button."),
    int("standingunitorder", I32, "Combat stance that the unit starts in."),
    flag("unitstandorders", "The player can change the unit's combat stance.").otherwise(Unknown),
    int("standingmoveorder", I32, "Move order when new: 0 hold position, 1 manoeuvre, 2 roam.").otherwise(Unknown),
    text("defaultmissiontype", "What the unit does when idle, such as Standby or Standby_wander."),
    flag("onoffable", "The unit has an on/off button."),
    flag("activatewhenbuilt", "The unit is switched on when completed."),

    // Flight
    int("cruisealt", I32, "Altitude at which the unit flies, in height units."),
    flag("hoverattack", "The flyer hovers near its target instead of flying past it."),
    int("hoverattackdistance", I32, "Pixels from its target at which a flyer hovers.").otherwise(Unknown),
    int("hoverattackaltitude", I32, "Altitude at which a flyer hovers to attack, in height units.").otherwise(Unknown),
    int("attackrunlength", I32, "Pixels a flyer covers to line up on its target."),
    float("bankscale", "Factor on how far the unit banks in turns.").otherwise(Unknown),
    float("pitchscale", "Factor on how far the unit pitches.").otherwise(Unknown),

    // Transport
    flag("cantransport", "The unit can carry others."),
    flag("canload", "The unit takes orders to load passengers."),
    int("transportcapacity", I32, "How many units a transport holds."),
    int("transportsize", I32, "Size of the largest passenger a transport takes."),
    int("transportsizecapacity", I32, "Combined size of the passengers a transport holds."),
    int("transportedsize", I32, "Size that the unit counts as when it is a passenger."),
    int("transportdistance", I32, "Pixels from which a transport picks units up."),
    flag("cantbetransported", "Transports cannot pick the unit up."),

    // Auras
    float("adjustarmor.adjustment", "Strength of the aura that changes nearby units' armour.").otherwise(Unknown),
    float("adjustarmor.radius", "Reach of the armour aura in pixels.").otherwise(Unknown),
    float("adjustarmor.edgeeffectiveness", "Fraction of the armour aura felt at its edge.").otherwise(Unknown),
    flag("adjustarmor.affectsenemy", "The armour aura acts on enemies.").otherwise(Unknown),
    float("adjustattack.adjustment", "Strength of the aura that changes nearby units' attacks.").otherwise(Unknown),
    float("adjustattack.radius", "Reach of the attack aura in pixels.").otherwise(Unknown),
    float("adjustattack.edgeeffectiveness", "Fraction of the attack aura felt at its edge.").otherwise(Unknown),
    flag("adjustattack.affectsenemy", "The attack aura acts on enemies.").otherwise(Unknown),
    float("adjustjoy.adjustment", "Strength of the unit's joy aura.").otherwise(Unknown),
    float("adjustjoy.radius", "Reach of the joy aura in pixels.").otherwise(Unknown),
    float("adjustjoy.edgeeffectiveness", "Fraction of the joy aura felt at its edge.").otherwise(Unknown),
    flag("adjustjoy.affectsenemy", "The joy aura acts on enemies.").otherwise(Unknown),

    // Looks and sound
    text("bodytype", "What the unit is made of, such as flesh, armor, wood or stone."),
    text("soundclass", "Set of sounds that the unit makes."),
    text("soundcategory", "Older name for a set of sounds, usually written beside soundclass.").otherwise(Unknown),
    text("bloodcolor", "One of the colours (red green blue, 0 to 255) of the unit's blood.").numbered(1, 3),
    text("shadowgaf", "File in anims/ that holds shadowart."),
    text("shadowart", "Picture in shadowgaf that is drawn as the unit's shadow."),
    flag("noshadow", "The unit is drawn without a shadow.").otherwise(Unknown),
    flag("ghost", "Marks the unit as a ghost.").otherwise(Unknown),
    flag("wind", "The unit responds to the wind, as flags and sails do."),

    // Bookkeeping
    float("version", "Game version that the unit was made for.").otherwise(Unknown),
    text("copyright", "Copyright notice of the unit.").otherwise(Unknown),
    int("unitnumber", I32, "Number that the author gave the unit.").otherwise(Unknown),
];
