//! The keys of a side in `gamedata/sidedata.tdf`, as Total Annihilation 3.1 reads them.

use super::field::*;

#[rustfmt::skip]
pub static FIELDS: &[Field] = &[
    text("name", "What the side is called, such as ARM.").bytes(29).core(),
    text("nameprefix", "Letters that begin the names of the side's stock build page and buttons.").bytes(3).core(),
    reference("commander", Target::Unit, "Unit with which a player of this side begins.").bytes(31).core(),
    text("font", "File in fonts for the side's interface; the game stops if it is not there.").bytes(255),
    text("intgaf", "GAF file in anims with the art of the side's panels."),
    int("energycolor", I32, "Palette index in which the energy gauge is drawn.").core(),
    int("metalcolor", I32, "Palette index in which the metal gauge is drawn.").core(),

    // Written, but ignored
    text("fontgui", "Meant as the font of the side's buttons.").unread(),
];
