//! Build menu entries that the game ignores.

use foldhash::{HashMap, HashSet};

use super::references::{Sought, Use};
use super::run::{Checker, Found};
use crate::diagnostic::rules;
use crate::ta::fields::{U8, int};
use crate::ta::menus::Ignored;
use crate::ta::{Engine, RecordKind, Shelf};
use crate::table::RecordId;
use crate::wording::quote;

rules! {
    IGNORED_MENU_ENTRY = "ignored-menu-entry", Warning:
        "An entry for a unit that is no builder. In TA also one after a gap in `canbuild1`, `canbuild2`..., or the \
         sixth in a download file."
        "The unit does not appear in the menu.";
    MENU_FULL = "menu-full", Warning:
        "A TA builder with more than 31 build options."
        "Unless it is patched, it drops the rest.";
    BUTTON_CLASH = "button-clash", Warning:
        "Two TA download entries for one button."
        "Only one of the units can be picked.";
    UNBUILDABLE_UNIT = "unbuildable-unit", Warning, opt_in:
        "A unit that is in no build menu, is no commander, and stands on no map."
        "The computer player never builds it, though a `.gui` page or a script may.";
}

pub(super) fn check<'a>(checker: &Checker<'a>, uses: &mut Vec<Use<'a>>) -> Vec<Found> {
    let (game, mut found) = (checker.game, Vec::new());
    let (mut reported, mut buttons) = (HashSet::default(), HashMap::default());
    for option in game.build_options() {
        let RecordId { file, node } = option.entry;
        let Some(section) = game.document(file).section(node).filter(|_| !checker.is_garbled(file, node)) else {
            continue;
        };
        let is_download = game.files[file as usize].shelf == Shelf::Download;
        let builder_node = section.field("unitmenu").filter(|_| is_download).map_or(node, |field| field.id);
        let at_unit = RecordId { file, node: option.unit_node };
        if checker.is_ours(file) {
            let sought = Sought::Record(RecordKind::Unit);
            uses.push(Use {
                sought,
                file,
                span: checker.span(file, builder_node),
                name: option.builder.as_str().into(),
            });
            // A whole list whose builder is unknown is one fault.
            if option.ignored != Some(Ignored::NoSuchBuilder) {
                uses.push(Use {
                    sought,
                    file,
                    span: checker.span(file, option.unit_node),
                    name: option.unit.as_str().into(),
                });
            }
        }
        let builder = quote(&option.builder);
        let is_builder_garbled =
            || game.find(RecordKind::Unit, &option.builder).is_some_and(|unit| checker.is_in_doubt(unit, "builder"));
        let (rule, place, message) = match option.ignored {
            Some(Ignored::AfterGap) => (
                &IGNORED_MENU_ENTRY,
                at_unit,
                format!("the numbers in the list of {builder} have a gap, so the game stops before this entry"),
            ),
            Some(Ignored::PastFifth) => (
                &IGNORED_MENU_ENTRY,
                option.entry,
                "the game reads only the first five sections of a download file".to_owned(),
            ),
            Some(Ignored::NotBuilder) if !is_builder_garbled() => (
                &IGNORED_MENU_ENTRY,
                RecordId { file, node: builder_node },
                format!("{builder} lacks Builder=1, so it gets no menu"),
            ),
            Some(Ignored::MenuFull) => (
                &MENU_FULL,
                at_unit,
                format!("{builder} already has 31 build options, so the game drops this and any later one"),
            ),
            None if game.engine == Engine::Ta && is_download => {
                let at_button = RecordId { file, node: section.field("button").map_or(node, |field| field.id) };
                found.extend(super::values::check_keys(
                    checker,
                    file,
                    section,
                    &[int("menu", U8, ""), int("button", U8, "")],
                ));
                match buttons.insert((&option.builder, option.page, option.button), option) {
                    Some(other) if other.unit != option.unit => {
                        let message = format!(
                            "{} ({}) has the same button of {builder}, so only one can be picked",
                            quote(&other.unit),
                            checker.whereabouts(other.entry)
                        );
                        found.push(checker.at(&BUTTON_CLASH, at_button, message));
                    }
                    _ => {}
                }
                continue;
            }
            _ => continue,
        };
        let scope =
            if option.ignored == Some(Ignored::PastFifth) { (Some(file), "") } else { (None, &*option.builder) };
        if checker.is_ours(file) && reported.insert((option.ignored, scope)) {
            found.push(checker.at(rule, place, message));
        }
    }
    found
}

/// `uses` are all the names that the files refer to.
pub(super) fn unbuildable(checker: &Checker<'_>, uses: &[Use<'_>]) -> Vec<Found> {
    if !checker.choice.has(UNBUILDABLE_UNIT.code) || checker.game.build_options().is_empty() {
        return Vec::new();
    }
    let is_outside_menus = |one: &&Use<'_>| checker.game.files[one.file as usize].shelf == Shelf::Maps;
    let mut placed: HashSet<String> =
        uses.iter().filter(is_outside_menus).map(|one| one.name.to_ascii_lowercase()).collect();
    placed.extend(
        checker
            .game
            .records(RecordKind::Side)
            .filter_map(|(_, side)| Some(side.follow("commander", RecordKind::Unit)?.name())),
    );

    let orphans = checker.records(RecordKind::Unit).filter(|unit| {
        unit.built_by().is_empty() && !placed.contains(&unit.name()) && !unit.is_commander(|key| unit.text_of(key))
    });
    orphans
        .map(|unit| checker.at(&UNBUILDABLE_UNIT, unit.id, format!("no build menu has {}", quote(&unit.name()))))
        .collect()
}
