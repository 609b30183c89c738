//! Models, scripts and sounds that are named but not there. Only a mod that holds such files can be checked.

use std::borrow::Cow;

use super::references::{Lookup, Sought, Use};
use super::run::{Checker, Found, Notes};
use crate::diagnostic::rules;
use crate::ta::{Engine, Record, RecordKind};

rules! {
    MISSING_MODEL = "missing-model", Error:
        "A model that `objects3d` lacks."
        "TA exits. Spring drops the unit or weapon.";
    MISSING_SCRIPT = "missing-script", Error:
        "A unit without its script in `scripts`."
        "TA crashes when the first such unit is made. In Spring it stands still.";
    MISSING_SOUND = "missing-sound", Warning:
        "A weapon's sound that `sounds` lacks."
        "It plays nothing.";
}

pub(super) fn check(checker: &Checker<'_>, notes: &mut Notes) -> Vec<Found> {
    let is_spring = checker.game.engine == Engine::Spring;
    let written = |kind, keys: &'static [&str]| {
        checker.records(kind).flat_map(move |record| keys.iter().filter_map(move |key| naming(checker, record, key)))
    };
    let own_name = |unit: Record<'_>| Use {
        sought: Sought::Record(RecordKind::Unit),
        file: unit.id.file,
        span: checker.span(unit.id.file, unit.id.node),
        name: Cow::Owned(unit.name()),
    };
    let units = || checker.records(RecordKind::Unit).filter(|unit| !checker.is_garbled(unit.id.file, unit.id.node));
    let models = || {
        let of_units = units()
            .filter_map(|unit| naming(checker, unit, "objectname").or_else(|| (!is_spring).then(|| own_name(unit))));
        of_units
            .chain(written(RecordKind::Weapon, &["model"]))
            .chain(written(RecordKind::Feature, &["object"]))
            .collect()
    };
    let scripts = || {
        units()
            .map(|unit| naming(checker, unit, "script").filter(|_| is_spring).unwrap_or_else(|| own_name(unit)))
            .collect()
    };
    let sounds = || written(RecordKind::Weapon, &["soundstart", "soundhit", "soundwater"]).collect();

    let mut found = Vec::new();
    let mut report = |rule, noun: &str, effect, folder, extensions: &[&str], uses: &dyn Fn() -> Vec<_>| {
        let names = files_in(checker, folder, extensions);
        if !names.is_empty() {
            // Spring's sounds.lua can give a sound any name.
            let doubt = (is_spring && folder == "sounds" && !files_in(checker, "gamedata", &["lua"]).is_empty())
                .then_some("Lua may define them");
            let lookup = Lookup {
                rule,
                noun: noun.to_owned(),
                effect,
                known: names.iter().map(String::as_str).collect(),
                doubt,
            };
            found.extend(lookup.report(checker, uses(), |_| false, notes));
        }
    };
    report(
        &MISSING_MODEL,
        "model",
        if is_spring { "Spring drops what uses it" } else { "the game exits" },
        "objects3d",
        &["3do", "s3o", "dae", "obj"],
        &models,
    );
    report(
        &MISSING_SCRIPT,
        "script",
        if is_spring { "the unit stands still" } else { "the game crashes when the unit is made" },
        "scripts",
        &["cob", "lua"],
        &scripts,
    );
    report(&MISSING_SOUND, "sound", "nothing plays", "sounds", &["wav", "ogg"], &sounds);
    found
}

fn naming<'a>(checker: &Checker<'a>, record: Record<'a>, key: &str) -> Option<Use<'a>> {
    let field = checker
        .sound_field(record.id.file, record.section, key)
        .filter(|field| !field.value.trim_ascii().is_empty())?;
    let name = record.section.decode(field.value).replace('\\', "/").into();
    Some(Use {
        sought: Sought::Record(record.kind),
        file: record.id.file,
        span: checker.span(record.id.file, field.id),
        name,
    })
}

/// The lower-case paths below that folder in all layers, each with and without its extension.
fn files_in(checker: &Checker<'_>, folder: &str, extensions: &[&str]) -> Vec<String> {
    let mut names = Vec::new();
    for layer in &checker.game.setup.layers {
        let listings = layer
            .folders
            .iter()
            .filter(|entry| entry.name.eq_ignore_ascii_case(folder))
            .flat_map(|entry| layer.folder.walk(entry));
        for file in listings
            .flat_map(|listing| listing.files)
            .filter(|file| extensions.iter().any(|extension| file.has_extension(extension)))
        {
            let name = file.name[folder.len() + 1..].to_ascii_lowercase();
            names.extend(name.rsplit_once('.').map(|(stem, _)| stem.to_owned()));
            names.push(name);
        }
    }
    names
}
