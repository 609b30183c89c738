//! The keys of `[WEAPON1]` to `[WEAPON3]` and `[EXPLODEAS]`, as TA: Kingdoms reads them.
//!
//! A key whose effect nobody has confirmed has no default.

use super::field::Fallback::Unknown;
use super::field::*;

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // Identity
    text("name", "Title of the weapon.").core(),
    text("type", "Kind of weapon: Melee, Ballistic, Line of Sight, Guided, Remote Effect or Wandering.").core(),
    text("subtype", "Variant of the type; mindcontrol, turntostone and turntofrozen change the target's state."),
    text("damagetype", "Kind of harm done: normal, fire, explosion or paralyzer."),

    // Damage and rate of fire
    int("range", I32, "Farthest target, in pixels.").core(),
    float("reloadtime", "Seconds from one shot to the next.").core(),
    int("damage.default", U16, "Hit points a hit takes; the other [DAMAGE] keys multiply it by category.").core(),
    int("burst", I32, "Projectiles fired per reload.").core(),
    float("burstrate", "Seconds between the projectiles of a burst.").core(),
    int("areaofeffect", I32, "Size of the blast in pixels.").core(),
    float("edgeeffectiveness", "Fraction of full damage dealt at the edge of the blast.").core(),
    float("weaponvelocity", "Speed of the projectile in pixels per second.").core(),
    float("manapershot", "Mana that each shot takes from the unit's own store.").core(),
    float("switchreloadtime", "Seconds before the weapon can fire after the unit switches to it."),

    // Aim and flight
    int("minrange", I32, "Nearest target, in pixels."),
    int("aimtolerance", I32, "How far off aim the weapon may fire, where 65536 is a full circle."),
    flag("noairweapon", "The weapon does not shoot at flying units."),
    flag("unitsonly", "The weapon affects nothing but units."),
    flag("dontleadtargets", "The weapon aims where its target is, not where it will be."),
    flag("lobpreferred", "A ballistic weapon takes the high arc when it can.").otherwise(Unknown),
    float("gravityadjustment", "Factor on the gravity that pulls the projectile down.").otherwise(Unknown),
    float("turnrate", "How fast a guided projectile turns.").otherwise(Unknown),
    flag("firestarter", "The weapon sets flammable features alight.").otherwise(Unknown),

    // Lasting effects
    int("emittime", I32, "Frames for which a stream such as fire breath pours out."),
    float("builduptime", "Seconds a spell takes to reach full strength."),
    float("duration", "Seconds a spell lasts."),
    float("decaytime", "Seconds a spell takes to die away."),
    float("maxvariation", "How far a wandering effect may veer.").otherwise(Unknown),
    float("variationtime", "Seconds between a wandering effect's changes of course.").otherwise(Unknown),
    float("particlespersecond", "Particles that a storm releases each second.").otherwise(Unknown),

    // Looks
    text("model", "Model of the projectile in objects3d/."),
    text("vetmodel", "Model of the projectile when a veteran fires it.").otherwise(Unknown),
    text("weaponart", "Animation drawn as the projectile."),
    text("shotart", "Animation drawn for the shot.").otherwise(Unknown),
    text("shadowgaf", "File in anims/ that holds shadowart.").otherwise(Unknown),
    text("shadowart", "Picture in shadowgaf that is drawn as the projectile's shadow.").otherwise(Unknown),
    int("spinheading", I32, "How fast the projectile spins about its upright axis.").otherwise(Unknown),
    int("spinpitch", I32, "How fast the projectile tumbles end over end.").otherwise(Unknown),
    text("explosionclass", "Explosion shown on a hit."),
    text("waterexplosionclass", "Explosion shown on hitting water."),
    flag("nimbus", "A glow surrounds the unit as it casts."),
    text("lightmap", "Size of the light that the shot casts: small, medium or large.").otherwise(Unknown),
    text("hweffect", "Effect drawn with 3D hardware, such as lightning or fire.").otherwise(Unknown),
    flag("showeffect", "The weapon's effect is drawn.").otherwise(Unknown),
    text("innercolor", "Colour (red green blue, 0 to 255) of a bolt's core.").otherwise(Unknown),
    text("middlecolor", "Colour (red green blue, 0 to 255) between a bolt's core and its edge.").otherwise(Unknown),
    text("outercolor", "Colour (red green blue, 0 to 255) of a bolt's edge.").otherwise(Unknown),
    text("radiusart", "Animation for one of the rings that spread from the blast.").numbered(0, 2).otherwise(Unknown),
    int("ringcount", I32, "How many rings spread from the blast.").otherwise(Unknown),
    float("ringdelay", "Seconds between one ring and the next.").otherwise(Unknown),
    float("ringduration", "Seconds each ring lasts.").otherwise(Unknown),
    int("spritecount", I32, "How many sprites make up a ring.").otherwise(Unknown),
    text("wanderstartart", "Animation of a wandering effect as it forms.").otherwise(Unknown),
    text("wanderloopart", "Animation of a wandering effect as it roams.").otherwise(Unknown),
    text("wanderendart", "Animation of a wandering effect as it dies away.").otherwise(Unknown),
    int("shakemagnitude", I32, "How hard a hit shakes the screen.").otherwise(Unknown),
    float("shakeduration", "Seconds for which a hit shakes the screen.").otherwise(Unknown),

    // Buttons
    text("buttonimageup", "Picture on the weapon's button at rest.").otherwise(Unknown),
    text("buttonimagedown", "Picture on the weapon's button while it is pressed.").otherwise(Unknown),
    text("buttonimageselected", "Picture on the weapon's button while it is the chosen weapon.").otherwise(Unknown),
    text("buttonimagedisabled", "Picture on the weapon's button while it cannot be used.").otherwise(Unknown),

    // Sound
    text("soundhitclass", "Set of sounds for a hit, such as sword or arrow."),
    text("soundhit", "File in sounds/ heard on a hit.").otherwise(Unknown),
];
