//! The keys of a weapon section, as Total Annihilation 3.1 reads them.

use super::field::*;

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // Identity
    int("id", I32, "Place in the game's table, 0 to 255; the last weapon to claim it wins.").or_no_limit(-1.0).core(),
    text("name", "Title of the weapon; units name it by its section, not by this.").bytes(63).core(),

    // Damage and rate of fire
    int("range", I32, "Farthest target in pixels, measured on the level.").or_no_limit(32767.0).core(),
    ticks("reloadtime", U16, "Seconds from one burst's start to the next, or to stockpile one round.").core(),
    int("damage.default", U16, "Hit points each projectile takes from a target with no entry of its own.").core(),
    int("burst", U16, "Projectiles fired per reload; 0 fires one.").core(),
    ticks("burstrate", U16, "Seconds between the projectiles of a burst.").core(),
    int("areaofeffect", U16, "Width of the blast in pixels: a diameter, not a radius.").core(),
    float("edgeeffectiveness", "Fraction of full damage dealt at the edge of the blast.").core(),
    float("weaponvelocity", "Speed of the projectile in pixels per second; top speed if it has a motor.").core(),
    float("energypershot", "Energy paid for each burst or stockpiled round.").core(),
    float("metalpershot", "Metal paid for each burst or stockpiled round.").core(),

    // Role
    flag("commandfire", "Human players must order every shot."),
    flag("stockpile", "The weapon fires only rounds that were built in advance."),
    flag("paralyzer", "Damage counts as ticks of stun instead of lost hit points."),
    flag("toairweapon", "The weapon shoots only at airborne units."),
    flag("waterweapon", "The weapon fires under water, at submerged and floating units."),
    flag("interceptor", "The weapon shoots down targetable projectiles instead of attacking units."),
    flag("targetable", "The projectile can be shot down by an interceptor."),
    int("coverage", I32, "Pixels along each axis within which an interceptor defends."),
    flag("unitsonly", "The projectile hits and hurts nothing but units."),
    int("firestarter", U8, "Sets flammable features alight unless 0, though written as a percentage."),

    // Launch and aim
    flag("turret", "The unit's script turns the weapon to aim, so the unit need not face its target."),
    flag("lineofsight", "The projectile travels in a straight line."),
    flag("ballistic", "The projectile is lobbed and falls under gravity."),
    flag("dropped", "The projectile is a bomb, released rather than fired."),
    flag("vlaunch", "The projectile starts by climbing vertically."),
    int("accuracy", U16, "Random error in a turret's aim, where 65536 is a full circle; 0 is perfect."),
    int("sprayangle", U16, "Sideways spread of a burst, where 65536 is a full circle."),
    int("tolerance", U16, "How far off aim it may fire, in 65536ths of a circle; 0 acts as 150, or 2000 if moving."),
    int("pitchtolerance", U16, "How far off in pitch it may fire, in 65536ths of a circle; 0 uses tolerance."),
    float("minbarrelangle", "Lowest angle in degrees at which a ballistic weapon can fire.").or(-11.25),

    // Flight
    flag("selfprop", "The projectile is driven by a motor."),
    float("startvelocity", "Pixels per second at which a motor-driven projectile sets off."),
    float("weaponacceleration", "Pixels per second that a motor-driven projectile gains each second."),
    flag("guidance", "The projectile homes in for as long as its motor burns."),
    float("turnrate", "Turn per second of a guided projectile, where 65536 is a full circle."),
    ticks("weapontimer", U16, "Seconds the projectile lasts, or its motor burns."),
    flag("noautorange", "The projectile lasts for weapontimer rather than just long enough to cover its range."),
    flag("twophase", "The projectile starts a second stage of flight when the first runs out."),
    ticks("flighttime", U16, "Seconds that a twophase projectile's second stage lasts."),
    flag("tracks", "A twophase projectile follows its target as it moves."),
    flag("cruise", "The projectile keeps to a high altitude until close to its goal."),
    ticks("randomdecay", U16, "Seconds by which the lifetimes of a burst's projectiles vary."),
    flag("burnblow", "The projectile detonates when its time is up."),
    flag("groundbounce", "The projectile rebounds from the ground."),
    flag("noexplode", "The projectile carries on after a hit, as the D-gun's does."),
    flag("beamweapon", "The projectile is a beam, stretched between a head and a tail."),
    ticks("duration", U16, "Seconds by which a beam's tail trails its head; damage is unaffected."),
    flag("meteor", "The projectile tumbles from the sky as a meteor."),

    // Looks
    int("rendertype", U8, "How the shot is drawn, 0 to 7: 0 is a laser, 1 a model, 4 a shell, 5 flame, 7 lightning."),
    int("color", U8, "Main colour of a beam, or which picture a shell uses."),
    int("color2", U8, "Secondary colour of a beam."),
    text("model", "Model of the projectile in objects3d/; the game stops if it is missing.").bytes(255),
    flag("propeller", "The propeller on the projectile's model turns."),
    flag("smoketrail", "The projectile trails smoke."),
    ticks("smokedelay", U16, "Seconds between puffs of a smoke trail."),
    flag("startsmoke", "Smoke appears where the weapon fires."),
    flag("endsmoke", "Smoke appears where the projectile lands."),
    text("explosiongaf", "File in anims/ that holds explosionart.").bytes(255),
    text("explosionart", "Animation in explosiongaf that plays on a hit.").bytes(255),
    text("waterexplosiongaf", "File in anims/ that holds waterexplosionart.").bytes(255),
    text("waterexplosionart", "Animation in waterexplosiongaf that plays on hitting water.").bytes(255),
    text("lavaexplosiongaf", "File in anims/ that holds lavaexplosionart.").bytes(255),
    text("lavaexplosionart", "Animation in lavaexplosiongaf that plays on hitting lava.").bytes(255),
    flag("noradar", "The projectile does not show on the minimap."),
    int("shakemagnitude", I32, "How hard a hit shakes the screen."),
    ticks("shakeduration", I32, "Seconds for which a hit shakes the screen."),
    ticks("holdtime", U16, "Seconds a camera that follows the projectile lingers once it is gone."),

    // Sound
    text("soundstart", "File in sounds/ heard when the weapon fires.").bytes(255),
    text("soundhit", "File in sounds/ heard when the projectile hits.").bytes(255),
    text("soundwater", "File in sounds/ heard when the projectile hits water.").bytes(255),
    flag("soundtrigger", "The firing sound plays for every projectile of a burst, not only the first."),

    // Read, but with no effect on play
    flag("shellweapon", "Meant to mark a shell, but changes nothing."),

    // Never read
    int("aimrate", I32, "Meant as aiming speed, which only the unit's script decides.").unread(),
    flag("startfire", "Meant to start fires; firestarter does that.").unread(),
    float("energy", "Meant as the energy cost of a shot; energypershot sets that.").unread(),
    float("metal", "Meant as the metal cost of a shot; metalpershot sets that.").unread(),
    text("weapontype2", "Leftover that early modding guides mention.").unread(),
    int("movingaccuracy", I32, "Meant as aiming error on the move, but changes nothing.").unread(),
    flag("noselfdamage", "Meant to spare the shooter, which its own blasts never hurt in any case.").unread(),
    float("impulsefactor", "Meant to scale knock-back, which the game does not have.").unread(),
    float("impulseboost", "Meant to add knock-back, which the game does not have.").unread(),
    flag("notairweapon", "Meant to rule out air targets, which takes a patched game.").unread(),
];
