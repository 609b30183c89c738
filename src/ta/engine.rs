//! The three engines, and how to tell them apart.

use std::str::FromStr;

use crate::error::{Error, Result, refuse};
use crate::files::Entry;
use crate::tdf::{Dialect, Document};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Ta,
    Spring,
    Kingdoms,
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match Self::ALL.into_iter().find(|engine| engine.name().eq_ignore_ascii_case(name)) {
            Some(engine) => Ok(engine),
            None => refuse!("unknown engine '{name}'; it is 'ta', 'spring' or 'kingdoms'"),
        }
    }
}

/// Keys and section names of which nearly every Spring unit or weapon has some, and no TA one has any.
const SPRING_KEYS: [&str; 25] = [
    "customparams",
    "sfxtypes",
    "onlytargetcategory1",
    "weapon4",
    "buildpic",
    "icontype",
    "collisionvolumetype",
    "collisionvolumescales",
    "collisionvolumeoffsets",
    "collisionvolumetest",
    "onlytargetcategory2",
    "onlytargetcategory3",
    "idleautoheal",
    "mass",
    "leavetracks",
    "explosiongenerator",
    "rgbcolor",
    "cegtag",
    "avoidfriendly",
    "avoidfeature",
    "collidefriendly",
    "beamtime",
    "beamlaser",
    "cratermult",
    "weapontype",
];
const KINGDOMS_KEYS: [&str; 4] = ["buildcost", "damagecategory", "kingdom", "map data"];

impl Engine {
    pub const ALL: [Self; 3] = [Self::Ta, Self::Spring, Self::Kingdoms];

    pub fn name(self) -> &'static str {
        match self {
            Self::Ta => "ta",
            Self::Spring => "spring",
            Self::Kingdoms => "kingdoms",
        }
    }

    /// For people.
    pub fn title(self) -> &'static str {
        match self {
            Self::Ta => "Total Annihilation",
            Self::Spring => "Spring",
            Self::Kingdoms => "TA: Kingdoms",
        }
    }

    pub fn dialect(self) -> Dialect {
        if self == Self::Spring { Dialect::Spring } else { Dialect::Ta }
    }

    /// The engine that this file or folder in the root of a mod gives away.
    pub(super) fn marked_by(entry: &Entry) -> Option<Self> {
        match entry.name.to_ascii_lowercase().as_str() {
            "modinfo.lua" | "modinfo.tdf" | "armor.txt" => Some(Self::Spring),
            "canbuild" => Some(Self::Kingdoms),
            _ => None,
        }
    }

    /// The engine whose keys at least half of these files use. One stray key cannot change how a whole mod is read.
    pub(super) fn suggested_by(samples: &[Document]) -> Self {
        let samples: Vec<_> = samples.iter().filter(|document| document.root().sections().next().is_some()).collect();
        let is_common = |engine| {
            let count = samples.iter().filter(|document| Self::has_keys_of(engine, document)).count();
            count > 0 && 2 * count >= samples.len()
        };
        [Self::Kingdoms, Self::Spring].into_iter().find(|&engine| is_common(engine)).unwrap_or(Self::Ta)
    }

    fn has_keys_of(self, document: &Document) -> bool {
        let root = document.root();
        let mut names = root.sections().flat_map(|section| section.children()).map(|child| child.name());
        let keys: &[&str] = if self == Self::Kingdoms { &KINGDOMS_KEYS } else { &SPRING_KEYS };
        (self == Self::Kingdoms && root.section("unitinfo").is_some() && root.section("weapon1").is_some())
            || names.any(|name| keys.iter().any(|key| name.eq_ignore_ascii_case(key.as_bytes())))
    }
}
