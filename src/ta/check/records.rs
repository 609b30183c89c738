//! Units and weapons that the game loses, or cannot use as they are.

use foldhash::{HashMap, HashSet};

use super::run::{Checker, Found};
use crate::diagnostic::rules;
use crate::ta::slots::{LONGEST_NAME, missing_launcher, wanted_slot};
use crate::ta::{Engine, Record, RecordKind};
use crate::table::{RecordId, find};
use crate::wording::quote;

rules! {
    BAD_WEAPON_ID = "bad-weapon-id", Error:
        "A TA weapon whose `ID` is missing or not from 0 to 255, or whose name has over 31 characters."
        "No unit can use the weapon.";
    WEAPON_ID_TAKEN = "weapon-id-taken", Error:
        "Two TA weapons with one `ID`."
        "The later replaces the earlier, whose units are left unarmed.";
    REPEATED_NAME = "repeated-name", Warning:
        "Two records of one kind that have one name but other contents."
        "It uses one and ignores the other.";
    DROPPED_UNIT = "dropped-unit", Error:
        "In TA, a unit with the wrong `Copyright`, too new a `Version` or no `UnitName`. In Spring, one without a \
         model, or a ground unit without a movement class."
        "It leaves the unit out.";
    FILE_NAME_DIFFERS = "file-name-differs", Error:
        "A TA unit whose file is not named after its `UnitName`."
        "It reads the figures from the file of that name, so most of them are 0.";
    SIDE_CASE = "side-case", Warning, fixable:
        "A `Side` in another letter case than the other units of that side have."
        "TA's computer player compares sides exactly, and takes it for another.";
    YARD_MAP_LENGTH = "yard-map-length", Warning:
        "A building whose `YardMap` does not match its footprint, unless all its letters are the same."
        "The rows shift, so that the wrong cells are open.";
    STUCK_UNIT = "stuck-unit", Error:
        "A TA ground unit that moves, but has no `BrakeRate` or no `TurnRate`."
        "It divides by zero.";
    IDLE_BUILDER = "idle-builder", Warning:
        "A TA builder with a `WorkerTime` from 1 to 29."
        "Work counts in whole thirtieths, so it builds nothing.";
    WEAPON_CANNOT_FIRE = "weapon-cannot-fire", Warning:
        "A TA weapon that a unit carries, but that has no way to be aimed or launched."
        "The unit never fires it.";
    WEAPON_AFTER_GAP = "weapon-after-gap", Warning:
        "A Spring weapon slot after a missing one from the fourth on."
        "It stops reading slots at the gap.";
}

pub(super) fn check(checker: &Checker<'_>) -> Vec<Found> {
    let (mut found, engine) = (Vec::new(), checker.game.engine);
    let whole = |kind| checker.records(kind).filter(|record| !checker.is_garbled(record.id.file, record.id.node));
    RecordKind::ALL.into_iter().for_each(|kind| repeated_names(checker, kind, &mut found));
    if engine == Engine::Ta {
        weapon_ids(checker, &mut found);
        found.extend(whole(RecordKind::Weapon).filter_map(|weapon| cannot_fire(checker, weapon)));
        side_cases(checker, &mut found);
    }
    let units: Vec<_> = whole(RecordKind::Unit).collect();
    let check_unit = |&unit: &Record<'_>| match engine {
        Engine::Ta => {
            [dropped_by_ta(checker, unit), misnamed(checker, unit), unusable(checker, unit), yard_map(checker, unit)]
        }
        Engine::Spring => [dropped_by_spring(checker, unit), after_gap(checker, unit), yard_map(checker, unit), None],
        Engine::Kingdoms => Default::default(),
    };
    found.extend(crate::threads::map(&units, 32, check_unit).into_iter().flatten().flatten());
    found
}

pub(super) fn number(record: Record<'_>, key: &str) -> f64 {
    record.value(key).and_then(|(value, _)| value.number()).unwrap_or(0.0)
}

pub(super) fn moves_on_ground(unit: Record<'_>) -> bool {
    number(unit, "maxvelocity") > 0.0 && number(unit, "canmove") != 0.0 && number(unit, "canfly") == 0.0
}

/// The field of that key, or else the record's header.
fn place(record: Record<'_>, key: &str) -> RecordId {
    RecordId { node: record.section.field(key).map_or(record.id.node, |field| field.id), ..record.id }
}

fn repeated_names(checker: &Checker<'_>, kind: RecordKind, found: &mut Vec<Found>) {
    let game = checker.game;
    for hidden in &game.whole_roster(kind).hidden {
        let records = find(game.roster(kind), &hidden.name)
            .and_then(|listed| Some((game.record(kind, listed.id).ok()?, game.record(kind, hidden.id).ok()?)));
        let Some((used, lost)) =
            records.filter(|(used, lost)| !used.section.keys_that_may_differ(lost.section).is_empty())
        else {
            continue;
        };
        // The newcomer is the likelier mistake: ours, if only one is, and else the later.
        let is_lost = (checker.is_ours(lost.id.file), lost.id) > (checker.is_ours(used.id.file), used.id);
        let (here, there) = if is_lost { (lost, used) } else { (used, lost) };
        let (noun, loser) = (kind.noun().replace('_', " "), if is_lost { "this one" } else { "that one" });
        let message = format!(
            "{} also has a {noun} {}; the game ignores {loser}",
            checker.whereabouts(there.id),
            quote(&hidden.name)
        );
        found.push(checker.at(&REPEATED_NAME, kind.naming_key().map_or(here.id, |key| place(here, key)), message));
    }
}

fn weapon_ids(checker: &Checker<'_>, found: &mut Vec<Found>) {
    let game = checker.game;
    let mut holders = HashMap::<u8, Record<'_>>::default();
    let free = game.free_slot().map(|free| format!("{free} is free"));
    for weapon in
        game.sections(RecordKind::Weapon).into_iter().filter_map(|(id, _)| game.record(RecordKind::Weapon, id).ok())
    {
        let is_garbled = checker.is_garbled(weapon.id.file, weapon.id.node);
        let (file, flaw) = match wanted_slot(weapon.section).map(|slot| (slot, holders.insert(slot, weapon))) {
            _ if is_garbled && checker.sound_field(weapon.id.file, weapon.section, "id").is_none() => continue,
            _ if !is_garbled && checker.is_in_doubt(weapon, "id") => continue,
            None if weapon.section.field("id").is_none() => {
                checker.at(&BAD_WEAPON_ID, weapon.id, "this weapon has no ID, so no unit can use it")
            }
            None => {
                checker.at(&BAD_WEAPON_ID, place(weapon, "id"), "IDs run from 0 to 255, so no unit can use this weapon")
            }
            Some((slot, Some(earlier))) if earlier.name() != weapon.name() => {
                let (here, there) = if checker.is_ours(weapon.id.file) { (weapon, earlier) } else { (earlier, weapon) };
                let message = format!(
                    "{} ({}) also has the ID {slot}, so the game loses {}",
                    quote(&there.name()),
                    checker.whereabouts(there.id),
                    quote(&earlier.name())
                );
                checker.at(&WEAPON_ID_TAKEN, place(here, "id"), message)
            }
            Some(_) if weapon.section.name().len() > LONGEST_NAME => {
                found.push(checker.at(
                    &BAD_WEAPON_ID,
                    weapon.id,
                    format!("the game keeps {LONGEST_NAME} characters of this name, so no unit can use the weapon"),
                ));
                continue;
            }
            Some(_) => continue,
        };
        found.push((file, flaw.help(free.clone())));
    }
}

fn cannot_fire(checker: &Checker<'_>, weapon: Record<'_>) -> Option<Found> {
    let needs = missing_launcher(|key| number(weapon, key) != 0.0)?;
    let is_in_doubt = needs.iter().any(|key| checker.is_in_doubt(weapon, key));
    let carrier = weapon.used_by().first().filter(|_| !is_in_doubt)?;
    Some(checker.at(
        &WEAPON_CANNOT_FIRE,
        weapon.id,
        format!("without one of {}, {} never fires this weapon", needs.join(", "), quote(carrier)),
    ))
}

fn side_cases(checker: &Checker<'_>, found: &mut Vec<Found>) {
    let mut spellings = HashMap::<&[u8], usize>::default();
    let sides: Vec<_> = checker
        .game
        .records(RecordKind::Unit)
        .filter_map(|(_, unit)| Some((unit, checker.sound_field(unit.id.file, unit.section, "side")?)))
        .collect();
    sides.iter().for_each(|(_, side)| *spellings.entry(side.value).or_default() += 1);
    let declared: HashSet<&[u8]> = checker
        .game
        .records(RecordKind::Side)
        .filter_map(|(_, side)| Some(side.section.field("name")?.value))
        .collect();
    for (unit, side) in sides {
        let retail = [&b"ARM"[..], b"CORE"].into_iter().filter(|_| declared.is_empty());
        let alike = spellings
            .keys()
            .chain(&declared)
            .copied()
            .chain(retail)
            .filter(|other| other.eq_ignore_ascii_case(side.value));
        let rank = |other: &&[u8]| {
            (
                declared.contains(other) || (declared.is_empty() && matches!(*other, b"ARM" | b"CORE")),
                spellings.get(other).copied(),
                std::cmp::Reverse(other.to_vec()),
            )
        };
        if let Some(usual) = alike.max_by_key(rank).filter(|&usual| usual != side.value) {
            let message = format!(
                "the side is spelt {}, so the computer player takes this for another",
                quote(&unit.section.decode(usual))
            );
            let (file, flaw) = checker.at(&SIDE_CASE, RecordId { node: side.id, ..unit.id }, message);
            found.push((file, flaw.fix(checker.span(file, side.id), usual)));
        }
    }
}

fn dropped_by_ta(checker: &Checker<'_>, unit: Record<'_>) -> Option<Found> {
    const COPYRIGHT: &str = "Copyright 1997 Humongous Entertainment. All rights reserved.";
    let copyright = unit.section.field("copyright").map_or(&[][..], |field| field.value);
    let is_right = copyright.len() == COPYRIGHT.len()
        && (0..)
            .zip(copyright.iter().zip(COPYRIGHT.bytes()))
            .all(|(position, (a, b))| *a == b || (10..14).contains(&position));
    let version = number(unit, "version");
    let (key, fault) = if unit.section.field("unitname").is_none_or(|name| name.value.is_empty()) {
        ("unitname", "has no UnitName")
    } else if !is_right {
        ("copyright", "lacks the exact Copyright line")
    } else if version.floor() > 3.0 || (version.floor() == 3.0 && ((version - 3.0) * 10.0).floor() > 1.0) {
        ("version", "asks for a version after 3.1")
    } else {
        return None;
    };
    if checker.is_in_doubt(unit, key) {
        return None;
    }
    let (file, flaw) =
        checker.at(&DROPPED_UNIT, place(unit, key), format!("this unit {fault}, so the game leaves it out"));
    Some((file, flaw.help((key == "copyright").then(|| format!("write Copyright={COPYRIGHT};")))))
}

fn dropped_by_spring(checker: &Checker<'_>, unit: Record<'_>) -> Option<Found> {
    let lacks = |key| unit.section.field(key).is_none() && !checker.is_in_doubt(unit, key);
    let fault = if lacks("objectname") {
        "has no objectname"
    } else if lacks("movementclass") && moves_on_ground(unit) {
        "moves on the ground but has no movementclass"
    } else {
        return None;
    };
    Some(checker.at(&DROPPED_UNIT, unit.id, format!("this unit {fault}, so Spring leaves it out")))
}

fn misnamed(checker: &Checker<'_>, unit: Record<'_>) -> Option<Found> {
    let name = unit.name();
    let is_misnamed = !unit.place().entry.stem().eq_ignore_ascii_case(&name);
    is_misnamed.then(|| {
        checker.at(
            &FILE_NAME_DIFFERS,
            place(unit, "unitname"),
            format!(
                "the game looks for this unit's figures in {}, and so reads most as 0",
                quote(&format!("{name}.fbi"))
            ),
        )
    })
}

fn unusable(checker: &Checker<'_>, unit: Record<'_>) -> Option<Found> {
    let is_zero = |key: &&'static str| number(unit, key) == 0.0 && !checker.is_in_doubt(unit, key);
    if let Some(key) = ["brakerate", "turnrate"]
        .into_iter()
        .find(is_zero)
        .filter(|_| number(unit, "bmcode") != 0.0 && moves_on_ground(unit))
    {
        return Some(checker.at(
            &STUCK_UNIT,
            place(unit, key),
            format!("this unit moves, but its {key} is 0, by which the game divides"),
        ));
    }
    ((1.0..30.0).contains(&number(unit, "workertime")) && number(unit, "builder") != 0.0).then(|| {
        checker.at(
            &IDLE_BUILDER,
            place(unit, "workertime"),
            "the game counts work in whole thirtieths, so this unit builds nothing",
        )
    })
}

fn after_gap(checker: &Checker<'_>, unit: Record<'_>) -> Option<Found> {
    let slot = |key: &[u8]| {
        str::from_utf8(key.get(6..).filter(|_| key[..6].eq_ignore_ascii_case(b"weapon"))?).ok()?.parse::<u8>().ok()
    };
    let slots: std::collections::BTreeMap<u8, _> =
        unit.section.fields().filter_map(|field| Some((slot(field.key)?, field.id))).collect();
    let gap = (4..=32).find(|slot| !slots.contains_key(slot))?;
    let (_, &node) = slots.range(gap..).next()?;
    Some(checker.at(
        &WEAPON_AFTER_GAP,
        RecordId { node, ..unit.id },
        format!("there is no weapon{gap}, so Spring never reads this slot"),
    ))
}

fn yard_map(checker: &Checker<'_>, unit: Record<'_>) -> Option<Found> {
    let is_sure =
        ["footprintx", "footprintz", "bmcode", "maxvelocity"].iter().all(|key| !checker.is_in_doubt(unit, key));
    let written = unit.section.field("yardmap").filter(|_| is_sure)?.value;
    let is_ta = checker.game.engine == Engine::Ta;
    let letters: Vec<u8> = written
        .iter()
        .copied()
        .filter(|byte| if is_ta { b".oOcCyYwfG".contains(byte) } else { !byte.is_ascii_whitespace() })
        .collect();
    // TA repeats the last letter, and Spring fills up with closed cells. Spring's `h` begins a map of finer cells.
    let filler = if is_ta { *letters.last()? } else { b'o' };
    let is_building = number(unit, if is_ta { "bmcode" } else { "maxvelocity" }) == 0.0;
    let (width, depth) = (number(unit, "footprintx"), number(unit, "footprintz"));
    let is_harmless = letters.iter().all(|&letter| letter == filler)
        || (letters.iter().all(|&letter| letter == letters[0]) && letters.len() as f64 > width * depth);
    let is_wrong = is_building
        && !is_harmless
        && (is_ta || !letters[0].eq_ignore_ascii_case(&b'h'))
        && letters.len() as f64 != width * depth;
    is_wrong.then(|| {
        let message = format!(
            "this yard map has {} cells and the footprint {width} x {depth}, so the game lays it out otherwise",
            letters.len()
        );
        checker.at(&YARD_MAP_LENGTH, place(unit, "yardmap"), message)
    })
}
