//! The keys of a feature section, as Total Annihilation 3.1 reads them.

use super::field::*;

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // Size and worth
    text("description", "Label that players see when they point at the feature.").bytes(19).core(),
    int("metal", U16, "Metal gained by reclaiming it; if indestructible, the richness of the ground under it.").core(),
    int("energy", U16, "Energy gained by reclaiming it.").core(),
    int("damage", I16, "Hit points that the feature can lose before it is destroyed.").core(),
    int("footprintx", I16, "Size from west to east in 16-pixel cells.").core(),
    int("footprintz", I16, "Size from north to south in 16-pixel cells.").core(),
    int("height", U8, "Height units up to which the feature stops shots.").core(),

    // Behaviour
    flag("blocking", "Units can neither cross the feature nor build on it.").core(),
    flag("reclaimable", "Builders can turn the feature into metal and energy.").core(),
    flag("autoreclaimable", "Builders reclaim the feature of their own accord.").or(1.0),
    flag("indestructible", "No weapon harms the feature.").core(),
    flag("geothermal", "The feature is a vent on which geothermal plants can stand."),
    int("reproduce", U8, "Percent chance that the feature spawns another each time the game checks it."),
    int("reproducearea", U8, "Size in cells of the area in which the feature spawns another."),

    // What it leaves
    reference("featuredead", Target::Feature, "Feature left behind when this one is destroyed.").bytes(255).core(),
    reference("featurereclamate", Target::Feature, "Feature left behind when this one is reclaimed.").bytes(255),
    reference("featureburnt", Target::Feature, "Feature left behind when this one has burnt down.").bytes(255),

    // Fire
    flag("flamable", "The feature can be set alight; the key has a single m."),
    ticks("sparktime", I16, "Most seconds that the feature burns before its fire spreads."),
    int("spreadchance", U8, "Percent chance that a fire nearby sets the feature alight."),
    reference("burnweapon", Target::Weapon, "Weapon that goes off once as the feature burns.").bytes(255),

    // Looks
    text("object", "Model in objects3d; a feature that has one uses no flat pictures.").bytes(255),
    text("filename", "GAF file in anims with the pictures of a feature that has no model.").bytes(255),
    text("seqname", "Picture sequence of the feature at rest.").bytes(255),
    text("seqnameshad", "Picture sequence of the feature's shadow at rest.").bytes(255),
    text("seqnameburn", "Picture sequence of the feature on fire; without one it cannot ignite.").bytes(255),
    text("seqnameburnshad", "Picture sequence of the feature's shadow while on fire.").bytes(255),
    text("seqnamedie", "Picture sequence of the feature being destroyed.").bytes(255),
    text("seqnamedieshad", "Picture sequence of the feature's shadow while being destroyed.").bytes(255),
    text("seqnamereclamate", "Picture sequence of the feature being reclaimed.").bytes(255),
    text("seqnamereclamateshad", "Picture sequence of the feature's shadow while being reclaimed.").bytes(255),
    flag("animating", "The feature's pictures loop while it is at rest."),
    flag("animtrans", "The ground shows through the feature's picture."),
    flag("shadtrans", "The ground shows through the feature's shadow."),
    flag("nodisplayinfo", "Pointing at the feature brings up no label."),
    flag("nodrawundergray", "The feature is drawn only while the player has it in sight."),

    // Written, but ignored
    text("world", "Kind of planet under which map editors list the feature.").unread(),
    text("category", "Heading under which map editors list the feature.").unread(),
    int("hitdensity", I32, "Meant as how solid the feature is to shots.").unread(),
    flag("permanent", "Meant to keep the feature on the map for good.").unread(),
    int("burnmin", I32, "Meant as the shortest fire, but a fire lasts as long as its pictures.").unread(),
    int("burnmax", I32, "Meant as the longest fire, but a fire lasts as long as its pictures.").unread(),
    int("burntime", I32, "Meant as the length of a fire, but a fire lasts as long as its pictures.").unread(),
    int("sinktime", I32, "Meant as the time a wreck takes to sink, but all sink equally fast.").unread(),
    text("featurereclamamate", "A slip for featurereclamate that the original game's files make.").unread(),
    text("feature_reclamate", "A wrong spelling of featurereclamate.").unread(),
];
