//! Schemas and start positions that the game does not find.

use std::collections::BTreeMap;

use super::references::{Sought, Use};
use super::run::{Checker, Found};
use crate::diagnostic::{Flaw, rules};
use crate::ta::fields::{Field, I16, int};
use crate::ta::{Engine, Record, RecordKind};
use crate::table::RecordId;
use crate::tdf::Section;
use crate::wording::quote;

rules! {
    UNREACHABLE_SCHEMA = "unreachable-schema", Error:
        "A schema after a gap in the numbers, or spelt like `[Schema0]` or `[Schema 01]`; or a map with none."
        "It never reads that schema.";
    UNKNOWN_SCHEMA_TYPE = "unknown-schema-type", Error:
        "A `Type` that is not `Easy`, `Medium`, `Hard` or `Network 1` to `4`."
        "It never picks that schema.";
    MISSING_START = "missing-start", Error:
        "A map whose network schemas have no start position, or a schema that skips a number."
        "A player has nowhere to start.";
    REPEATED_START = "repeated-start", Warning:
        "Two start positions of a network schema for one player."
        "It uses one, and counts both when it picks a schema.";
    UNSERVED_PLAYER_COUNT = "unserved-player-count", Warning:
        "A number in `numplayers` above the start positions of every network schema."
        "The lobby promises more players than have a place to start.";
    SKIPPED_FEATURE = "skipped-feature", Warning:
        "A placed feature without `XPos` or `ZPos`."
        "It leaves the feature out; column or row 0 needs an explicit 0.";
    MISPLACED_KEY = "misplaced-key", Warning:
        "A key of the header that stands only in a schema, or the other way round."
        "It does not see the key there.";
}

pub(super) fn check<'a>(checker: &Checker<'a>, uses: &mut Vec<Use<'a>>) -> Vec<Found> {
    let maps: Vec<_> = checker.records(RecordKind::Map).collect();
    let results = crate::threads::map(maps, 1, |map| {
        let (mut found, mut uses) = (Vec::new(), Vec::new());
        let schemas = map.schemas();
        schemas.iter().for_each(|&schema| placed_things(checker, schema, &mut found, &mut uses));
        // A swallowed brace or key can hide a schema or a start position.
        if !checker.is_damaged(map.id.file) && checker.game.engine != Engine::Kingdoms {
            structure(checker, map, &schemas, &mut found);
        }
        (found, uses)
    });
    let (found, placed): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    uses.extend(placed.into_iter().flatten());
    found.concat()
}

fn placed_things<'a>(checker: &Checker<'a>, schema: Record<'a>, found: &mut Vec<Found>, uses: &mut Vec<Use<'a>>) {
    const POSITION: [Field; 2] = [int("xpos", I16, ""), int("zpos", I16, "")];
    let file = schema.id.file;
    found.extend(
        schema.placed("specials").flat_map(|special| super::values::check_keys(checker, file, special, &POSITION)),
    );
    for (list, key, kind) in [("units", "unitname", RecordKind::Unit), ("features", "featurename", RecordKind::Feature)]
    {
        for thing in schema.placed(list) {
            let Some(name) = checker.sound_field(file, thing, key).filter(|name| !name.value.is_empty()) else {
                continue;
            };
            match ["xpos", "zpos"].into_iter().find(|key| kind == RecordKind::Feature && thing.field(key).is_none()) {
                None => uses.push(Use {
                    sought: Sought::Record(kind),
                    file,
                    span: checker.span(file, name.id),
                    name: thing.decode(name.value),
                }),
                Some(_) if checker.is_garbled(file, thing.id) => {}
                Some(key) => found.push(checker.at(
                    &SKIPPED_FEATURE,
                    RecordId { file, node: thing.id },
                    format!("this feature has no {key}, so the game leaves it out"),
                )),
            }
        }
    }
}

fn structure(checker: &Checker<'_>, map: Record<'_>, schemas: &[Record<'_>], found: &mut Vec<Found>) {
    let at = |rule, node, message: String| checker.at(rule, RecordId { node, ..map.id }, message);
    let looks_like_schema = |section: &Section<'_>| {
        section.fold(section.name()).starts_with("schema") || section.section("specials").is_some()
    };
    let is_lost = |section: &Section<'_>| {
        map.section.finds(*section) && schemas.iter().all(|schema| schema.id.node != section.id)
    };
    // Whatever follows the first lost schema is lost for the same reason.
    let lost = map.section.sections().filter(looks_like_schema).find(is_lost);
    if let Some(section) = lost {
        found.push(at(
            &UNREACHABLE_SCHEMA,
            section.id,
            format!("the game looks for [Schema {}] next, so it never reads this one", schemas.len()),
        ));
    } else if schemas.is_empty() {
        found.push(at(
            &UNREACHABLE_SCHEMA,
            map.id.node,
            "this map has no [Schema 0], so it cannot be played".to_owned(),
        ));
    }

    let (mut most_starts, mut first_network, mut is_doubtful) = (0, None, lost.is_some());
    for &schema in schemas {
        misplaced(schema, map, &[map], found);
        let kind = schema.section.field("type");
        match kind.map(|field| schema.section.fold(field.value)).as_deref() {
            Some("easy" | "medium" | "hard") => continue,
            Some("network 1" | "network 2" | "network 3" | "network 4") => {
                first_network = first_network.or(Some(schema.id.node))
            }
            other => {
                let message = format!(
                    "the game knows no type {}, so it never picks this schema",
                    quote(other.unwrap_or_default())
                );
                found.push(at(&UNKNOWN_SCHEMA_TYPE, kind.map_or(schema.id.node, |field| field.id), message));
                is_doubtful = true;
                continue;
            }
        }
        let (starts, mut taken) = (schema.starts(), BTreeMap::new());
        most_starts = most_starts.max(starts.len());
        let repeated: Vec<_> =
            starts.iter().filter_map(|start| Some((start, taken.insert(start.slot, start.node)?))).collect();
        for (start, earlier) in &repeated {
            let message = format!(
                "{} is also a start of player {}, and the game uses only one",
                checker.whereabouts(RecordId { node: *earlier, ..map.id }),
                start.slot + 1
            );
            found.push(at(&REPEATED_START, start.node, message));
        }
        if let Some((missing, (_, &node))) =
            (0..).zip(&taken).find(|(wanted, (slot, _))| wanted != *slot).filter(|_| repeated.is_empty())
        {
            found.push(at(
                &MISSING_START,
                node,
                format!("there is no StartPos{} before this one, so that player has nowhere to start", missing + 1),
            ));
            is_doubtful = true;
        }
    }
    misplaced(map, *schemas.first().unwrap_or(&map), schemas, found);

    let Some(first_network) = first_network.filter(|_| !is_doubtful) else { return };
    let players = map.section.field("numplayers");
    let promised = players
        .iter()
        .flat_map(|field| field.value.split(|byte| !byte.is_ascii_digit()))
        .filter_map(|digits| str::from_utf8(digits).ok()?.parse::<usize>().ok());
    if most_starts == 0 {
        found.push(at(
            &MISSING_START,
            first_network,
            "no network schema has a start position, so the map cannot be played".to_owned(),
        ));
    } else if let Some((field, promised)) = players.zip(promised.max()).filter(|&(_, promised)| promised > most_starts)
    {
        found.push(at(
            &UNSERVED_PLAYER_COUNT,
            field.id,
            format!("the lobby offers {promised} players, but no schema has more than {most_starts} start positions"),
        ));
    }
}

/// The keys of `record` that belong to the kind of `other`, and that none of the `homes` has.
fn misplaced(record: Record<'_>, other: Record<'_>, homes: &[Record<'_>], found: &mut Vec<Found>) {
    for field in record.section.fields().filter(|_| record.kind != other.kind) {
        let key = record.section.fold(field.key);
        let belongs_there =
            record.schema().position(&key).is_none() && other.schema().field(&key).is_some_and(|known| known.is_read);
        if belongs_there
            && homes.iter().all(|home| home.section.field(&key).is_none())
            && !matches!(field.value, b"" | b"0")
        {
            let home = if other.kind == RecordKind::Map { "[GlobalHeader]" } else { "a schema" };
            found.push((
                record.id.file,
                Flaw::new(
                    &MISPLACED_KEY,
                    record.section.document.name_range(field.id),
                    format!("the game reads {} only in {home}", quote(&key)),
                ),
            ));
        }
    }
}
