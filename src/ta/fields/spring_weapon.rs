//! The keys of a weapon section, as Spring reads them.

use super::field::*;
use super::spring_weapon_type::*;
use crate::table::Value;

static STOCKPILE_TIME: Rule = Rule {
    inputs: &["stockpile", "reloadtime"],
    apply: |inputs| Value::Float(if is_set_in_lua(inputs[0]) { number(inputs[1]) } else { 1.0 }),
    summary: "reloadtime with stockpile, else 1",
};

static CRATER_WIDTH: Rule = Rule {
    inputs: &["areaofeffect"],
    apply: |inputs| Value::Float(inputs[0].written.map_or(0.0, |_| 1.5 * number(inputs[0]))),
    summary: "1.5 x areaofeffect if that is written, else 0",
};

static BLAST_SPEED: Rule = Rule {
    inputs: &["damage.default"],
    apply: |inputs| {
        let strength = (number(inputs[0]) / 20.0).max(30.0);
        Value::Float((8.0 + 2.5 * strength) / (9.0 + 0.7 * strength.sqrt()) / 2.0)
    },
    summary: "about 3.2, rising once damage.default passes 600",
};

static FALLS: Rule = Rule {
    inputs: &["ballistic", "dropped"],
    apply: |inputs| Value::Bool(inputs.iter().any(|input| is_set_in_lua(input))),
    summary: "1 with ballistic or dropped",
};

/// The engine looks at `burnblow` before it applies LaserCannon's default, so only a written one counts.
static PREDICT_BOOST: Rule = Rule {
    inputs: &["burnblow"],
    apply: |inputs| Value::Float(if inputs[0].written.is_some() && number(inputs[0]) != 0.0 { 0.5 } else { 0.0 }),
    summary: "0.5 if burnblow is written as 1, else 0",
};

/// The engine takes the damage as written, before 0 or none becomes 1.
static CAMERA_SHAKE: Rule = Rule {
    inputs: &["paralyzer", "damage.default"],
    apply: |inputs| Value::Float(if number(inputs[0]) == 0.0 { written_number(inputs[1]).unwrap_or(0.0) } else { 0.0 }),
    summary: "damage.default as written; 0 for a paralyzer",
};

fn zero_as_one(damage: f64) -> f64 {
    if damage == 0.0 { 1.0 } else { damage }
}

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // Identity
    int("id", I32, "Number kept for scripts; weapons may share one.").core(),
    text("name", "Title of the weapon; units name it by its section, not by this.").or_text("Weapon").core(),
    text("weapontype", "Kind of weapon, such as Cannon or BeamLaser; letter case matters.").or_derived(&GUESS).core(),

    // Damage and rate of fire
    float("range", "Farthest target, in elmos.").or(10.0).core(),
    float("reloadtime", "Seconds per burst; becomes 2 with stockpile but no stockpiletime.").or(1.0).core(),
    float("damage.default", "Hit points a projectile takes from unlisted armour.").or(1.0).adjusted(zero_as_one).core(),
    int("burst", I32, "Shots fired per reload; 0 fires none.").or(1.0).core(),
    float("burstrate", "Seconds between the shots of a burst.").or(0.1).core(),
    int("projectiles", I32, "Projectiles in each shot, each doing full damage.").or(1.0).core(),
    float("areaofeffect", "Width of the blast in elmos: a diameter, not a radius.").or(8.0).core(),
    float("edgeeffectiveness", "How well damage holds up towards the blast's edge, 0 to 1.").at_most(0.999).core(),
    float("weaponvelocity", "Top speed in elmos per second; 0 acts as 0.3.").or_like("maxvelocity").core(),
    float("energypershot", "Energy paid for each burst or stockpiled round.").core(),
    float("metalpershot", "Metal paid for each burst or stockpiled round.").core(),

    // Role
    flag("commandfire", "The weapon fires only when ordered to."),
    flag("stockpile", "The weapon fires only rounds that were built in advance."),
    float("stockpiletime", "Seconds it takes to stockpile one round.").or_derived(&STOCKPILE_TIME),
    flag("manualbombsettings", "If written, even as 0, a bomb's burst and timing are worked out from reloadtime."),
    flag("paralyzer", "Damage builds up to a stun instead of taking hit points."),
    int("paralyzetime", I32, "Most seconds a paralyzer can stun for; 0 deals ordinary damage.").or(10.0).at_least(0.0),
    flag("waterweapon", "The weapon works under water, as a TorpedoLauncher always does."),
    flag("firesubmersed", "The weapon can shoot while it is below the surface.").or_like("waterweapon"),
    flag("submissile", "A torpedo can rise out of the water and fly on."),
    flag("canattackground", "The weapon can be ordered to shoot at a spot on the ground.").or(1.0),
    int("interceptor", I32, "Bits of which a projectile's targetable needs one for this weapon to shoot it down."),
    int("targetable", I32, "Bits of which a weapon's interceptor needs one to shoot this projectile down."),
    float("coverage", "Radius in elmos that an interceptor defends."),
    flag("interceptsolo", "The interceptor leaves alone a projectile that another is already after.").or(1.0),
    int("interceptedbyshieldtype", I32, "Bits that say which shields stop the shot.").or_derived(&SHIELD_BITS),

    // Blast
    float("damageareaofeffect", "Diameter in elmos within which the blast hurts.").or_like("areaofeffect"),
    float("explosionspeed", "Elmos per frame at which the blast spreads.").or_derived(&BLAST_SPEED),
    flag("impactonly", "Only the thing struck is damaged, with no blast around it."),
    flag("noselfdamage", "The blast does not hurt the unit that fired."),
    flag("noexplode", "The projectile carries on after a hit, doing damage every frame it is inside something."),
    float("impulsefactor", "Factor on the blast's knock-back.").or(1.0),
    float("impulseboost", "Amount added to the damage when knock-back is worked out."),
    float("craterareaofeffect", "Diameter in elmos of the crater.").or_derived(&CRATER_WIDTH),
    float("cratermult", "Factor on the depth of the crater.").or_like("impulsefactor"),
    float("craterboost", "Amount added to the blast's strength when the crater is dug."),
    float("firestarter", "Percentage chance of setting flammable features alight.").at_least(0.0).at_most(10000.0),
    float("dyndamageexp", "Power of the curve by which damage drops with distance flown; 0 for no drop."),
    float("dyndamagemin", "Hit points below which damage does not drop with distance."),
    float("dyndamagerange", "Elmos over which damage drops with distance; 0 uses range."),
    flag("dyndamageinverted", "The dyndamageexp curve is flipped, so that far targets take more."),

    // Beams and bolts
    float("beamtime", "Seconds over which a BeamLaser spreads one shot's damage.").or(1.0),
    flag("beamburst", "A BeamLaser fires in pulses set by burst and burstrate."),
    float("minintensity", "Fraction of its damage that a BeamLaser keeps at any distance; 1 loses none."),
    flag("sweepfire", "A BeamLaser keeps firing as it swings to a new target."),
    float("duration", "Length of a LaserCannon's bolt, in seconds of travel.").or(0.05),
    flag("hardstop", "A LaserCannon's bolt ends at full range instead of fading out."),
    float("falloffrate", "How fast a LaserCannon's bolt fades beyond its range.").or(0.5),

    // Aim
    flag("turret", "The weapon turns to aim, so the unit need not face its target."),
    float("accuracy", "Random error in the aim of a burst, where 65536 is a full circle; 0 is perfect."),
    float("movingaccuracy", "Random error in aim while the unit moves, in 65536ths of a circle.").or_like("accuracy"),
    float("sprayangle", "Spread of the projectiles within a burst, where 65536 is a full circle."),
    float("tolerance", "How far off aim a fixed weapon may fire, where 65536 is a full circle.").or(3000.0),
    float("firetolerance", "How far off aim the weapon must aim anew, where 65536 is a full circle.").or(3640.0),
    flag("allownonblockingaim", "The weapon may shoot before its script has finished aiming."),
    float("targetmoveerror", "Fraction of the target's travel per second that is added as random error."),
    float("leadlimit", "Most elmos to aim ahead of a moving target; negative for no limit.").or_derived(&LEAD_LIMIT),
    float("leadbonus", "Elmos added to leadlimit for each point of the unit's experience."),
    float("predictboost", "How well a moving target's path is foreseen, 0 to 1.").or_derived(&PREDICT_BOOST),
    float("ownerexpaccweight", "How much the unit's experience improves its aim."),
    float("proximitypriority", "How strongly near targets are preferred; negative prefers far ones.").or(1.0),
    float("heightmod", "Factor on height difference when range is checked.").or_derived(&HEIGHT_MOD),
    float("heightboostfactor", "Factor on a Cannon's extra range downhill; negative is automatic.").or_no_limit(-1.0),
    float("targetborder", "Range runs to the target's near side at 1, its centre at 0, its far side at -1.")
        .or_derived(&TARGET_BORDER).at_least(-1.0).at_most(1.0),
    float("cylindertargeting", "Above 0, reach is a cylinder whose height is this factor times range.")
        .or_derived(&CYLINDER).at_least(0.0).at_most(128.0),
    flag("avoidfriendly", "The weapon does not fire through allies.").or(1.0),
    flag("avoidfeature", "The weapon does not fire through features.").or(1.0),
    flag("avoidneutral", "The weapon does not fire through neutral units."),
    flag("avoidground", "The weapon does not fire through terrain.").or(1.0),
    flag("avoidcloaked", "The weapon does not fire through cloaked units."),

    // Flight
    float("startvelocity", "Elmos per second at which a missile sets off; 0 acts as 0.3."),
    float("weaponacceleration", "Elmos per second that a missile gains each second.").or_like("acceleration"),
    flag("tracks", "The projectile homes in on its target."),
    float("turnrate", "Turn per second of a homing projectile, where 65536 is a full circle."),
    float("flighttime", "Seconds a missile's motor burns; 0 works it out from range."),
    float("weapontimer", "Seconds a StarburstLauncher's missile climbs before it turns."),
    flag("burnblow", "The projectile detonates at the end of its flight, hit or miss.").or_derived(&BURN_BLOW),
    flag("fixedlauncher", "A missile sets off the way its launcher points, not towards the target."),
    int("hightrajectory", I32, "Arc of a Cannon's shell: 0 low, 1 high, 2 whichever the unit uses.").or(2.0),
    float("trajectoryheight", "Height of a missile's arc, as a fraction of the distance to its target."),
    float("wobble", "Random turn per second of a missile, where 65536 is a full circle."),
    float("dance", "Elmos per second by which a missile jitters off its path."),
    flag("gravityaffected", "The projectile falls; always so with ballistic or dropped.").or_derived(&FALLS),
    float("mygravity", "Pull on the projectile in elmos per frame squared; 0 uses the map's."),

    // Collision
    float("collisionsize", "Radius in elmos of the projectile for hit tests.").or_derived(&COLLISION_SIZE),
    flag("collideenemy", "The projectile can strike enemies.").or(1.0),
    flag("collidefriendly", "The projectile can strike allies.").or(1.0),
    flag("collidefeature", "The projectile can strike features.").or(1.0),
    flag("collideneutral", "The projectile can strike neutral units.").or(1.0),
    flag("collideground", "The projectile can strike terrain.").or(1.0),
    flag("collidecloaked", "The projectile can strike cloaked units.").or(1.0),
    flag("collidenontarget", "The projectile can strike units it was not aimed at.").or(1.0),
    flag("collidefirebase", "The projectile can strike the transport that carries the shooter."),
    flag("groundbounce", "The projectile rebounds from the ground."),
    flag("waterbounce", "The projectile skips off water."),
    float("bounceslip", "Fraction of its speed along a surface that a projectile keeps in a bounce.").or(1.0),
    float("bouncerebound", "Fraction of its speed into a surface that a projectile gets back in a bounce.").or(1.0),
    int("numbounce", I32, "How often the projectile bounces before it detonates; -1 for ever.").or_no_limit(-1.0),

    // Shields
    int("shieldintercepttype", I32, "Bits of which a shot's interceptedbyshieldtype needs one to be stopped."),
    float("shieldradius", "Radius of the shield in elmos."),
    float("shieldpower", "Damage that a fully charged shield can absorb."),
    float("shieldstartingpower", "Damage that a newly built shield can absorb."),
    float("shieldpowerregen", "Charge that the shield recovers per second."),
    float("shieldpowerregenenergy", "Energy per second that the shield uses while it recharges."),
    float("shieldenergyuse", "Energy that the shield uses to stop or repel shots."),
    float("rechargedelay", "Seconds after a hit before the shield starts to recharge."),
    flag("shieldrepulser", "The shield pushes shots away rather than destroying them."),
    float("shieldforce", "How hard a repulsor shield pushes shots away."),
    float("shieldmaxspeed", "Greatest speed that a repulsor shield gives a shot."),
    flag("smartshield", "The shield ignores shots fired by allies."),
    flag("exteriorshield", "The shield ignores shots fired from within it."),
    text("shieldarmortype", "Armour class that decides how much shots drain the shield.").or_text("default"),
    flag("visibleshield", "The shield can be seen at all times."),
    flag("visibleshieldrepulse", "An effect shows when the shield repels a shot."),
    int("visibleshieldhitframes", I32, "Frames, at 30 a second, for which a hit makes the shield visible."),
    text("shieldgoodcolor", "Colour (red green blue alpha, 0 to 1) of a charged shield.").or_text("0.5 0.5 1 1"),
    text("shieldbadcolor", "Colour (red green blue alpha, 0 to 1) of a drained shield.").or_text("1 0.5 0.5 1"),
    float("shieldalpha", "How solid the shield looks, from 0 to 1.").or(0.2),

    // Shields, in a [SHIELD] section, which wins over the keys above
    int("shield.intercepttype", I32, "Bits that say which shots the shield stops.").or_like("shieldintercepttype"),
    float("shield.radius", "Radius of the shield in elmos.").or_like("shieldradius"),
    float("shield.power", "Damage that a fully charged shield can absorb.").or_like("shieldpower"),
    float("shield.startingpower", "Damage that a newly built shield can absorb.").or_like("shieldstartingpower"),
    float("shield.powerregen", "Charge that the shield recovers per second.").or_like("shieldpowerregen"),
    float("shield.powerregenenergy", "Energy per second to recharge the shield.").or_like("shieldpowerregenenergy"),
    float("shield.energyuse", "Energy that the shield uses to stop or repel shots.").or_like("shieldenergyuse"),
    flag("shield.repulser", "The shield pushes shots away rather than destroying them.").or_like("shieldrepulser"),
    float("shield.force", "How hard a repulsor shield pushes shots away.").or_like("shieldforce"),
    float("shield.maxspeed", "Greatest speed that a repulsor shield gives a shot.").or_like("shieldmaxspeed"),
    flag("shield.smart", "The shield ignores shots fired by allies.").or_like("smartshield"),
    flag("shield.exterior", "The shield ignores shots fired from within it.").or_like("exteriorshield"),
    text("shield.armortype", "Armour class that decides how much shots drain the shield.").or_like("shieldarmortype"),
    flag("shield.visible", "The shield can be seen at all times.").or_like("visibleshield"),
    flag("shield.visiblerepulse", "An effect shows when the shield repels a shot.").or_like("visibleshieldrepulse"),
    int("shield.visiblehitframes", I32, "Frames for which a hit shows the shield.").or_like("visibleshieldhitframes"),
    text("shield.goodcolor", "Colour (red green blue alpha, 0 to 1) of a charged shield.").or_like("shieldgoodcolor"),
    text("shield.badcolor", "Colour (red green blue alpha, 0 to 1) of a drained shield.").or_like("shieldbadcolor"),
    float("shield.alpha", "How solid the shield looks, from 0 to 1.").or_like("shieldalpha"),

    // Older keys that stand in for newer ones
    flag("dropped", "Makes the projectile fall and, with no weapontype, makes it an AircraftBomb."),
    flag("ballistic", "Makes the projectile fall under gravity."),
    flag("vlaunch", "With no weapontype, makes the weapon a StarburstLauncher."),
    flag("beamlaser", "With no weapontype, makes the weapon a BeamLaser."),
    flag("isshield", "With no weapontype, makes the weapon a Shield."),
    flag("lineofsight", "With no weapontype, lets the weapon be a laser, missile, flame, EMG or lightning gun."),
    flag("beamweapon", "With lineofsight and no weapontype, makes the weapon a LaserCannon."),
    int("rendertype", I32, "With lineofsight and no weapontype: 7 is lightning, 5 flame, 4 an EMG if color is 2."),
    int("color", I32, "Hue of the shot from 0 to 255, used if there is no rgbcolor."),
    int("color2", I32, "Meant as the saturation of color, but the shot is always fully saturated."),
    float("maxvelocity", "Top speed in elmos per second, unless weaponvelocity is written."),
    float("acceleration", "Elmos per second gained each second, unless weaponacceleration is written."),
    float("cylindertargetting", "Height of a cylindrical reach as a factor of range; cylindertargeting wins."),

    // Looks
    text("model", "Model of the projectile in objects3d/; the weapon is dropped if it is missing."),
    float("size", "Radius in elmos at which the projectile is drawn.").or_derived(&SIZE),
    text("rgbcolor", "Colour (red green blue, 0 to 1) of the shot; else from its type or color.")
        .otherwise(Fallback::Unknown),
    text("rgbcolor2", "Colour (red green blue, 0 to 1) of a laser's core.").or_text("1 1 1"),
    float("intensity", "How solid the shot looks, from 0 to 1.").or_derived(&INTENSITY),
    text("colormap", "Colours (red green blue alpha, repeated) that the shot passes through as it ages."),
    text("texture", "One of the textures that the shot is drawn with; its role depends on the type.").numbered(1, 4),
    flag("smoketrail", "The projectile trails smoke; with lineofsight and no weapontype it is a missile."),
    float("sizegrowth", "Elmos by which a flame swells each frame.").or(0.5),
    float("flamegfxtime", "How far a flame is drawn, as a factor of range.").or(1.2),
    int("stages", I32, "How many sprites make up a Cannon's shell.").or(5.0),
    float("sizedecay", "Fraction by which each sprite of a Cannon's shell is smaller than the one ahead."),
    float("alphadecay", "How strongly the sprites of a Cannon's shell fade towards its tail.").or(1.0),
    float("separation", "Factor on the distance between the sprites of a Cannon's shell.").or(1.0),
    flag("nogap", "The sprites of a Cannon's shell close up as they shrink.").or(1.0),
    float("thickness", "Width of a laser in elmos.").or(2.0),
    float("corethickness", "Fraction of a laser's width that its core takes up.").or(0.25),
    float("laserflaresize", "Size of the glow at a BeamLaser's muzzle, as a factor of thickness.").or(15.0),
    flag("largebeamlaser", "A BeamLaser is drawn with a repeating, scrolling texture."),
    float("tilelength", "Elmos after which a large beam's texture repeats.").or(200.0),
    float("scrollspeed", "How fast a large beam's texture moves along it.").or(5.0),
    float("pulsespeed", "How fast a large beam's muzzle glow throbs.").or(1.0),
    int("beamttl", I32, "Frames, at 30 a second, for which a beam stays on screen."),
    float("beamdecay", "Fraction of its brightness that a lingering beam keeps each frame.").or(1.0),
    int("loddistance", I32, "Elmos from the camera beyond which a laser bolt is drawn more simply.").or(1000.0),
    text("cegtag", "Effect that the projectile gives off in flight."),
    text("explosiongenerator", "Effect shown where the projectile detonates."),
    text("bounceexplosiongenerator", "Effect shown where the projectile bounces."),
    flag("explosionscar", "The blast leaves a scorch mark.").or(1.0),
    flag("alwaysvisible", "Every player sees the projectile, even outside their sight."),
    float("camerashake", "How hard a hit shakes the camera.").or_derived(&CAMERA_SHAKE).at_least(0.0),

    // Sound
    text("soundstart", "Sound heard when the weapon fires."),
    text("soundhit", "Sound heard when the projectile hits, on land or water."),
    text("soundhitdry", "Sound heard when the projectile hits on land.").or_like("soundhit"),
    text("soundhitwet", "Sound heard when the projectile hits water.").or_like("soundhit"),
    float("soundstartvolume", "Factor on the loudness of the firing sound.").or(1.0),
    float("soundhitvolume", "Factor on the loudness of a hit, on land or water.").or(1.0),
    float("soundhitdryvolume", "Factor on the loudness of a hit on land.").or_like("soundhitvolume"),
    float("soundhitwetvolume", "Factor on the loudness of a hit on water.").or_like("soundhitvolume"),
    flag("soundtrigger", "The firing sound plays once per burst, not for every shot.").or_derived(&SOUND_TRIGGER),

    // Never read
    float("shieldrechargedelay", "Meant to delay a shield's recharge; rechargedelay does that.").unread(),
];
