//! The kinds of record, and the folders from which they come.

use serde::{Deserialize, Serialize};

use super::Engine;
use super::fields::{Schema, Target};
use crate::files::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum RecordKind {
    Unit,
    Weapon,
    Feature,
    MovementClass,
    SoundCategory,
    Side,
    Map,
    /// One way to play a map.
    MapSchema,
}

impl RecordKind {
    pub const ALL: [Self; 8] = [
        Self::Unit,
        Self::Weapon,
        Self::Feature,
        Self::MovementClass,
        Self::SoundCategory,
        Self::Side,
        Self::Map,
        Self::MapSchema,
    ];

    /// Also the name of its table's index.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Unit => "unit",
            Self::Weapon => "weapon",
            Self::Feature => "feature",
            Self::MovementClass => "movement_class",
            Self::SoundCategory => "sound_category",
            Self::Side => "side",
            Self::Map => "map",
            Self::MapSchema => "schema",
        }
    }

    pub fn schema(self, engine: Engine) -> &'static Schema {
        match (self, engine) {
            (Self::Unit, Engine::Ta) => Schema::ta_unit(),
            (Self::Unit, Engine::Spring) => Schema::spring_unit(),
            (Self::Unit, Engine::Kingdoms) => Schema::kingdoms_unit(),
            (Self::Weapon, Engine::Ta) => Schema::ta_weapon(),
            (Self::Weapon, Engine::Spring) => Schema::spring_weapon(),
            (Self::Weapon, Engine::Kingdoms) => Schema::kingdoms_weapon(),
            (Self::Feature, Engine::Spring) => Schema::spring_feature(),
            (Self::Feature, _) => Schema::ta_feature(),
            (Self::MovementClass, Engine::Spring) => Schema::spring_movement(),
            (Self::MovementClass, _) => Schema::ta_movement(),
            (Self::SoundCategory, _) => Schema::ta_sound(),
            (Self::Side, _) => Schema::ta_side(),
            (Self::Map, _) => Schema::ta_map(),
            (Self::MapSchema, _) => Schema::ta_schema(),
        }
    }

    pub fn shelf(self, engine: Engine) -> Shelf {
        match self {
            Self::Weapon if engine != Engine::Kingdoms => Shelf::Weapons,
            Self::Unit | Self::Weapon => Shelf::Units,
            Self::Feature => Shelf::Features,
            Self::MovementClass | Self::SoundCategory | Self::Side => Shelf::Gamedata,
            Self::Map | Self::MapSchema => Shelf::Maps,
        }
    }

    /// The key that holds a record's name, where its section or file does not.
    pub(super) fn naming_key(self) -> Option<&'static str> {
        match self {
            Self::Unit => Some("unitname"),
            Self::MovementClass | Self::Side => Some("name"),
            _ => None,
        }
    }

    /// A map's children are its schemas, and theirs are thousands of placed things. Neither make columns.
    pub(super) fn has_nested_keys(self) -> bool {
        !matches!(self, Self::Map | Self::MapSchema)
    }
}

impl From<Target> for RecordKind {
    fn from(target: Target) -> Self {
        match target {
            Target::Unit => Self::Unit,
            Target::Weapon => Self::Weapon,
            Target::Feature => Self::Feature,
            Target::MovementClass => Self::MovementClass,
            Target::SoundCategory => Self::SoundCategory,
        }
    }
}

/// A folder that the game reads. Units and weapons are read at once, and the others on first use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shelf {
    Units,
    Weapons,
    Features,
    Gamedata,
    Download,
    /// Kingdoms' build lists.
    CanBuild,
    Maps,
    /// Not a folder: Spring's `armor.txt`, in the root.
    Armor,
}

impl Shelf {
    pub const ALL: [Self; 8] = [
        Self::Units,
        Self::Weapons,
        Self::Features,
        Self::Gamedata,
        Self::Download,
        Self::CanBuild,
        Self::Maps,
        Self::Armor,
    ];
    pub const MENUS: [Self; 3] = [Self::Gamedata, Self::Download, Self::CanBuild];

    pub(super) fn standard_name(self) -> &'static str {
        match self {
            Self::Units => "units",
            Self::Weapons => "weapons",
            Self::Features => "features",
            Self::Gamedata => "gamedata",
            Self::Download => "download",
            Self::CanBuild => "canbuild",
            Self::Maps => "maps",
            Self::Armor => "",
        }
    }

    pub(super) fn extension(self) -> &'static str {
        match self {
            Self::Units => "fbi",
            Self::Maps => "ota",
            Self::Armor => "txt",
            _ => "tdf",
        }
    }

    /// Mods patch the name inside the game's executable, where there is room only by giving up its last letter.
    pub(super) fn is_like(self, name: &str) -> bool {
        let Some((_, stem)) = self.standard_name().as_bytes().split_last() else { return false };
        name.as_bytes().get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
    }

    /// Whether this is one of the shelf's definition files.
    pub(super) fn reads(self, file: &Entry) -> bool {
        let is_one_of = |names: &[&str]| names.iter().any(|name| file.file_name().eq_ignore_ascii_case(name));
        match self {
            Self::Gamedata => is_one_of(&["sidedata.tdf", "moveinfo.tdf", "sound.tdf"]),
            Self::Armor => is_one_of(&["armor.txt"]),
            _ => file.has_extension(self.extension()),
        }
    }

    /// Whether this file matters to the shelf although it is not parsed: a script, or a map's terrain.
    pub(super) fn notes(self, file: &Entry) -> bool {
        match self {
            Self::Units | Self::Weapons | Self::Features | Self::Gamedata => file.has_extension("lua"),
            Self::Maps => file.has_extension("tnt"),
            _ => false,
        }
    }

    /// Whether any engine looks into its subfolders.
    pub(super) fn is_deep(self) -> bool {
        matches!(self, Self::Units | Self::Weapons | Self::Features | Self::CanBuild)
    }
}
