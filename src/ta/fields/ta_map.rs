//! The keys of a map's `[GlobalHeader]`, as Total Annihilation 3.1 reads them.

use super::field::*;

fn unless_negative(number: f64, instead: f64) -> f64 {
    if number < 0.0 { instead } else { number }
}

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    // Identity
    text("missionname", "Title that editors show; the game itself goes by the file's name.").core(),
    text("missiondescription", "Blurb that players read when they choose a map.")
        .otherwise(Fallback::NoText("No description available")).bytes(127).core(),
    text("numplayers", "Numbers of players the map is meant for, as free text that sets no limit.").bytes(127).core(),
    text("planet", "Kind of world, which decides the planet pictured in the briefing.").bytes(127).core(),
    text("memory", "Memory that the author recommends; the game does nothing with it.").bytes(127),

    // Nature
    int("minwindspeed", I32, "Weakest wind, where 5000 gives generators full output; a negative number acts as 100.")
        .adjusted(|speed| unless_negative(speed, 100.0)).core(),
    int("maxwindspeed", I32, "Strongest wind, where 5000 gives generators full output; a negative number acts as 2000.")
        .adjusted(|speed| unless_negative(speed, 2000.0)).core(),
    float("tidalstrength", "Energy per second for each point of tidalgenerator; a negative number acts as 0.5.")
        .adjusted(|strength| unless_negative(strength, 0.5)).core(),
    int("gravity", I32, "Pixels per second that a falling shot gains each second; a negative number acts as 112.")
        .adjusted(|gravity| unless_negative(gravity, 112.0)).core(),
    int("lavaworld", I32, "Unless 0, the map has lava in place of water."),
    int("nosealeveltrigger", I32, "Unless 0, a shot that lands in the sea disappears with no blast."),
    int("waterdoesdamage", I32, "Unless 0, the sea hurts the units in it."),
    int("waterdamage", I32, "Hit points per second that a harmful sea takes from a unit."),

    // Campaign
    int("mapping", I32, "Whether a campaign mission's terrain has to be explored."),
    int("lineofsight", I32, "How line of sight works in a campaign mission."),
    int("maxunits", I16, "Most units that each player can have in a campaign mission.").or(200.0),
    float("killmul", "Points scored for each unit destroyed."),
    float("timemul", "Points scored for every two seconds of play."),
    text("brief", "Text file in camps/briefs with the mission's briefing.").bytes(255),
    text("narration", "Sound in camps/briefs that reads out the briefing.").bytes(255),
    text("missionhint", "Text file in camps/hints; the game does nothing with it.").bytes(255),
    text("glamour", "Picture in bitmaps/glamour that rewards a win.").bytes(255),
    text("glamoursound", "Sound in camps/briefs that goes with the picture for a win.").bytes(255),
    text("useonlyunits", "File in camps/useonly that lists, as sections, the units the mission permits.").bytes(255),
    int("nomovie", I32, "Unless 0, no film is played at the end."),

    // Ways to win
    int("killenemycommander", I32, "Unless 0, the player wins by destroying the enemy's commander."),
    int("destroyallunits", I32, "Unless 0, the player wins by destroying every enemy unit."),
    int("killallmobileunits", I32, "Unless 0, the player wins by destroying every enemy unit that moves."),
    reference("buildunittype", Target::Unit, "Unit that the player wins by building.").bytes(255),
    reference("captureunittype", Target::Unit, "Unit that the player wins by capturing.").bytes(255),
    reference("killalloftype", Target::Unit, "Enemy unit that the player wins by wiping out.").bytes(255),
    text("killunittype", "A unit and a count: the player wins by destroying that many.").bytes(255),
    text("moveunittoradius", "A unit or ANYTYPE, then x, z and radius in pixels: getting it there wins.").bytes(255),
    text("unittypepassesx", "A unit or ANYTYPE, then an x in pixels: getting it to that line wins.").bytes(255),
    text("unittypepassesz", "A unit or ANYTYPE, then a z in pixels: getting it to that line wins.").bytes(255),
    int("victorytimerrunsout", I32, "Seconds after which the player wins, if more than 0.").or_no_limit(0.0),

    // Ways to lose
    int("commanderkilled", I32, "Unless 0, the player loses when their commander is destroyed."),
    int("allunitskilled", I32, "Unless 0, the player loses when left without a working unit."),
    reference("allunitskilledoftype", Target::Unit, "Unit whose dying out loses the mission.").bytes(255),
    text("unittypekilled", "A unit and a count: the player loses when that many die, on any side.").bytes(255),
    int("deathtimerrunsout", I32, "Seconds after which the player loses, if more than 0.").or_no_limit(0.0),
    int("anyunitpassesx", I32, "The player loses when an enemy gets to this x in pixels, unless it is negative.")
        .or_no_limit(-1.0),
    int("anyunitpassesz", I32, "The player loses when an enemy gets to this z in pixels, unless it is negative.")
        .or_no_limit(-1.0),

    // Written, but ignored
    int("solarstrength", I32, "Meant as the strength of the sun, but solar plants yield the same everywhere.").unread(),
    text("size", "The map's dimensions, as a note for people.").unread(),
    int("schemacount", I32, "Number of schemas, which the game counts for itself.").unread(),
    int("sealevel", I32, "Meant as the height of the sea, which the game takes from the terrain file.").unread(),
    int("impassiblewater", I32, "Meant to keep units out of the sea.").unread(),
];
