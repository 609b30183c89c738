//! The keys that Spring reads in units and features alike.

use super::field::*;

pub static FIELDS: &[Field] = &[
    // Shapes
    text("collisionvolumetype", "Shape that shots hit, such as Box or CylY; a sphere if empty."),
    text("collisionvolumescales", "Size (x y z) in elmos of the shape that shots hit.").or_text("0 0 0"),
    text("collisionvolumeoffsets", "Shift (x y z) in elmos of the shape that shots hit.").or_text("0 0 0"),
    flag("usepiececollisionvolumes", "Shots are tested against each piece of the model."),
    flag("usefootprintcollisionvolume", "Shots are tested against a box the size of the footprint."),
    text("selectionvolumetype", "Shape that clicks hit, such as Box or CylY.").or_like("collisionvolumetype"),
    text("selectionvolumescales", "Size (x y z) in elmos of the shape clicks hit.").or_like("collisionvolumescales"),
    text("selectionvolumeoffsets", "Shift (x y z) in elmos of the shape clicks hit.").or_like("collisionvolumeoffsets"),
    flag("usepieceselectionvolumes", "Clicks are tested against each piece of the model."),
    flag("usefootprintselectionvolume", "Clicks are tested against a box the size of the footprint."),
    // Marks on the ground
    flag("usegrounddecal", "A picture is painted on the ground under it.").or_like("usebuildinggrounddecal"),
    text("grounddecaltype", "Texture painted on the ground under it.").or_like("buildinggrounddecaltype"),
    int("grounddecalsizex", I32, "Width of the ground picture in cells.").or_like("buildinggrounddecalsizex"),
    int("grounddecalsizey", I32, "Length of the ground picture in cells.").or_like("buildinggrounddecalsizey"),
    float("grounddecaldecayspeed", "How fast the ground picture fades.").or_like("buildinggrounddecaldecayspeed"),
    flag("usebuildinggrounddecal", "A picture is painted on the ground under it; usegrounddecal wins."),
    text("buildinggrounddecaltype", "Texture painted on the ground under it; grounddecaltype wins."),
    int("buildinggrounddecalsizex", I32, "Width of the ground picture in cells; grounddecalsizex wins.").or(4.0),
    int("buildinggrounddecalsizey", I32, "Length of the ground picture in cells; grounddecalsizey wins.").or(4.0),
    float("buildinggrounddecaldecayspeed", "How fast the ground picture fades; grounddecaldecayspeed wins.").or(0.1),
    flag("leavetracks", "It marks the ground it moves over."),
    text("tracktype", "Texture of its tracks.").or_text("StdTank"),
    float("trackwidth", "Width of its tracks in elmos.").or(32.0),
    float("trackoffset", "Elmos by which tracks are shifted along its length."),
    float("trackstrength", "How long its tracks stay visible."),
    float("trackstretch", "Factor on the length of the track texture.").or(1.0),
];
