//! The keys of a category in `gamedata/sound.tdf`, as Total Annihilation 3.1 reads them.

use super::field::*;

/// A key that names a WAV file in `sounds`.
const fn sound(key: &'static str, meaning: &'static str) -> Field {
    text(key, meaning).bytes(63)
}

/// The numbered sounds of an event. The game stops looking at the first missing number.
const fn variants(event: &'static str, meaning: &'static str) -> Field {
    sound(event, meaning).numbered(1, 9)
}

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // The variants that nearly every category has
    sound("select1", "First of the sounds for when the player selects the unit.").core(),
    sound("ok1", "First of the sounds for when the unit takes an order.").core(),

    // Events
    sound("select", "Sound for when the player selects the unit."),
    sound("ok", "Sound for when the unit takes an order."),
    sound("arrived", "Sound for when the unit gets where it was sent."),
    sound("cant", "Sound for when the unit cannot obey an order."),
    sound("underattack", "Sound for when the unit comes under fire.").core(),
    sound("activate", "Sound for when the unit is turned on."),
    sound("deactivate", "Sound for when the unit is turned off."),
    sound("build", "Sound for when the unit builds.").core(),
    sound("unitcomplete", "Sound for when the unit has finished building.").core(),
    sound("repair", "Sound for when the unit repairs."),
    sound("working", "Sound for when the unit is at work."),
    sound("capture", "Sound for when the unit captures."),
    sound("load", "Sound for when the unit picks up cargo."),
    sound("unload", "Sound for when the unit sets down cargo."),
    sound("cloak", "Sound for when the unit cloaks."),
    sound("uncloak", "Sound for when the unit drops its cloak."),
    sound("count5", "Sound for when the self-destruct countdown reaches 5."),
    sound("count4", "Sound for when the self-destruct countdown reaches 4."),
    sound("count3", "Sound for when the self-destruct countdown reaches 3."),
    sound("count2", "Sound for when the self-destruct countdown reaches 2."),
    sound("count1", "Sound for when the self-destruct countdown reaches 1."),
    sound("count0", "Sound for when the self-destruct countdown reaches 0."),
    sound("canceldestruct", "Sound for when the self-destruct countdown is stopped."),

    // Variants, picked at random
    variants("select", "One of several sounds for when the player selects the unit."),
    variants("ok", "One of several sounds for when the unit takes an order."),
    variants("arrived", "One of several sounds for when the unit gets where it was sent."),
    variants("cant", "One of several sounds for when the unit cannot obey an order."),
    variants("underattack", "One of several sounds for when the unit comes under fire."),
    variants("activate", "One of several sounds for when the unit is turned on."),
    variants("deactivate", "One of several sounds for when the unit is turned off."),
    variants("build", "One of several sounds for when the unit builds."),
    variants("unitcomplete", "One of several sounds for when the unit has finished building."),
    variants("repair", "One of several sounds for when the unit repairs."),
    variants("working", "One of several sounds for when the unit is at work."),
    variants("capture", "One of several sounds for when the unit captures."),
    variants("load", "One of several sounds for when the unit picks up cargo."),
    variants("unload", "One of several sounds for when the unit sets down cargo."),
    variants("cloak", "One of several sounds for when the unit cloaks."),
    variants("uncloak", "One of several sounds for when the unit drops its cloak."),
    variants("count5", "One of several sounds for when the self-destruct countdown reaches 5."),
    variants("count4", "One of several sounds for when the self-destruct countdown reaches 4."),
    variants("count3", "One of several sounds for when the self-destruct countdown reaches 3."),
    variants("count2", "One of several sounds for when the self-destruct countdown reaches 2."),
    variants("count1", "One of several sounds for when the self-destruct countdown reaches 1."),
    variants("count0", "One of several sounds for when the self-destruct countdown reaches 0."),
    variants("canceldestruct", "One of several sounds for when the self-destruct countdown is stopped."),

    // Written, but ignored
    text("canselect", "Meant as a sound for selecting the unit, but the game has no such event.").unread(),
];
