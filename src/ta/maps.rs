//! A map's schemas, and what each of them places.

use serde::{Deserialize, Serialize};

use super::terrain::Terrain;
use super::{Engine, Record, RecordKind};
use crate::error::{Error, Result, refuse};
use crate::files::{self, Place};
use crate::table::RecordId;
use crate::tdf::Section;

#[derive(Debug)]
pub(super) struct Start {
    pub slot: i32,
    pub x: i16,
    pub z: i16,
    /// Its `specialwhat`.
    pub node: crate::tdf::NodeId,
}

/// A unit that a schema places, in pixels.
#[derive(Debug, Serialize)]
pub struct PlacedUnit {
    unit: String,
    x: i16,
    z: i16,
    player: u8,
    angle: i16,
    health_percentage: i16,
    ident: String,
    mission: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SchemaChoice {
    /// Its `Type`, in lower case.
    kind: String,
    starts: usize,
}

/// The position of the schema that a skirmish uses: the last with exactly that many starts, else the first with most.
pub fn schema_for_players(choices: &[SchemaChoice], players: usize) -> Option<usize> {
    let usable = || {
        in_order(choices, &["network 1", "network 2", "network 3", "network 4"])
            .filter(|&position| choices[position].starts > 0)
    };
    usable()
        .rfind(|&position| choices[position].starts == players)
        .or_else(|| usable().rev().max_by_key(|&position| choices[position].starts))
}

/// The position of the schema that a campaign uses, falling back on the other difficulties as the game does.
pub fn schema_for_difficulty(choices: &[SchemaChoice], difficulty: &str) -> Result<Option<usize>> {
    let kinds = match &*difficulty.to_ascii_lowercase() {
        "easy" => &["easy", "medium", "hard"],
        "medium" => &["medium", "easy", "hard"],
        "hard" => &["hard", "medium", "easy"],
        _ => refuse!("unknown difficulty '{difficulty}'; it is 'easy', 'medium' or 'hard'"),
    };
    Ok(in_order(choices, kinds).next())
}

/// The game tries schemas type by type, and within a type by number.
fn in_order(choices: &[SchemaChoice], kinds: &[&str]) -> impl DoubleEndedIterator<Item = usize> {
    kinds.iter().flat_map(move |kind| (0..choices.len()).filter(move |&position| choices[position].kind == *kind))
}

impl<'a> Record<'a> {
    /// The schemas of a map that the game finds.
    pub fn schemas(self) -> Vec<Record<'a>> {
        let schema = |section: Section<'a>| Record {
            kind: RecordKind::MapSchema,
            id: RecordId { node: section.id, ..self.id },
            section,
            ..self
        };
        self.game.schema_sections(self.section).into_iter().map(schema).collect()
    }

    /// For each of a map's schemas, what the game chooses by. A Kingdoms map has only one, which serves any game.
    pub fn schema_choices(self) -> Vec<SchemaChoice> {
        let kind = |schema: Record<'_>| {
            if self.game.engine == Engine::Kingdoms {
                "network 1".to_owned()
            } else {
                text(schema.section, "type").to_ascii_lowercase()
            }
        };
        self.schemas()
            .into_iter()
            .map(|schema| SchemaChoice { kind: kind(schema), starts: schema.start_positions().len() })
            .collect()
    }

    /// A map's terrain, from the `.tnt` file of its name. None if the mod has no such file.
    pub fn terrain(self) -> Result<Option<Terrain>> {
        let places: Vec<Place> =
            self.game.setup.terrain.get(&format!("{}.tnt", self.name())).cloned().into_iter().collect();
        let parse = |place: Place, bytes: Result<Vec<u8>>| {
            Terrain::parse(&bytes?).map_err(|reason| Error::Refused(format!("{place}: {reason}")))
        };
        files::read_each(places, |place| place, parse).pop().transpose()
    }

    /// A schema's (slot, x, z), sorted by slot.
    pub fn start_positions(self) -> Vec<(i32, i16, i16)> {
        let mut starts: Vec<_> = self.starts().into_iter().map(|start| (start.slot, start.x, start.z)).collect();
        starts.sort_by_key(|&(slot, ..)| slot);
        starts
    }

    /// In file order.
    pub(super) fn starts(self) -> Vec<Start> {
        let mut unnumbered = 0;
        let start = |special: Section<'_>| {
            let what = special.field("specialwhat")?;
            let digits = what.value.split_at_checked(8).filter(|(word, _)| word.eq_ignore_ascii_case(b"startpos"))?.1;
            let has_number = digits.first().is_some_and(u8::is_ascii_digit);
            unnumbered += i32::from(!has_number);
            let number = if has_number { crate::tdf::Dialect::Ta.int(digits) } else { unnumbered };
            Some(Start {
                slot: number.max(1) - 1,
                x: int(special, "xpos", 0) as i16,
                z: int(special, "zpos", 0) as i16,
                node: what.id,
            })
        };
        self.placed("specials").filter_map(start).collect()
    }

    /// A schema's (feature, x, z), in cells. The game skips one that lacks any of the three.
    pub fn placed_features(self) -> Vec<(String, i32, i32)> {
        let read = |feature| {
            (text(feature, "featurename").to_ascii_lowercase(), int(feature, "xpos", -1), int(feature, "zpos", -1))
        };
        self.placed("features").map(read).filter(|(name, x, z)| !name.is_empty() && *x >= 0 && *z >= 0).collect()
    }

    pub fn placed_units(self) -> Vec<PlacedUnit> {
        let read = |unit| PlacedUnit {
            unit: text(unit, "unitname").to_ascii_lowercase(),
            x: int(unit, "xpos", 0) as i16,
            z: int(unit, "zpos", 0) as i16,
            player: (int(unit, "player", 0) as u8).max(1),
            angle: int(unit, "angle", 0) as i16,
            health_percentage: int(unit, "healthpercentage", 100) as i16,
            ident: text(unit, "ident"),
            mission: text(unit, "initialmission"),
        };
        self.placed("units").map(read).collect()
    }

    pub(super) fn placed(self, list: &str) -> impl Iterator<Item = Section<'a>> {
        self.section.section(list).into_iter().flat_map(Section::sections)
    }
}

fn text(section: Section<'_>, key: &str) -> String {
    section.field(key).map(|field| section.decode(field.value).into_owned()).unwrap_or_default()
}

fn int(section: Section<'_>, key: &str, default: i32) -> i32 {
    section.field(key).map_or(default, |field| section.document.dialect().int(field.value))
}
