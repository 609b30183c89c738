//! Names that lead nowhere.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashSet;

use super::run::{Checker, Found, Notes};
use crate::diagnostic::{Diagnostic, Flaw, Rule, is_ignored, rules};
use crate::ta::balance::armour_classes;
use crate::ta::{Engine, RecordKind, Shelf};
use crate::wording::{count, nearest, plural, quote, some_of};

rules! {
    UNKNOWN_WEAPON = "unknown-weapon", Error:
        "The name of a weapon that no file defines."
        "The unit gets no weapon there, or a harmless explosion.";
    UNKNOWN_FEATURE = "unknown-feature", Error:
        "The name of a wreck or other feature that no file defines."
        "TA exits as soon as it needs the feature. Spring leaves no wreck.";
    UNKNOWN_MOVEMENT_CLASS = "unknown-movement-class", Warning:
        "The name of a movement class that `moveinfo.tdf` lacks."
        "TA uses the unit's own footprint, depth and slope. Spring drops a unit that moves on the ground.";
    UNKNOWN_SOUND_CATEGORY = "unknown-sound-category", Warning:
        "The name of a category that `sound.tdf` lacks."
        "TA gives the unit the sounds of the first category. In Spring it has none.";
    UNKNOWN_UNIT = "unknown-unit", Warning:
        "The name of a unit that no file defines, in a menu, a side or a map."
        "It skips the entry.";
    UNKNOWN_DAMAGE_TARGET = "unknown-damage-target", Warning:
        "A `[DAMAGE]` entry that names no unit; in Spring, nothing in `armor.txt`."
        "The entry does nothing.";
    NOT_CHECKED = "not-checked", Note:
        "References to things that are probably defined elsewhere: in the base game, or in Lua."
        "Unknown. Load the base game as a lower layer to have them checked.";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sought {
    Record(RecordKind),
    DamageTarget,
}

/// One place where a file names something.
#[derive(Clone, Debug)]
pub(super) struct Use<'a> {
    pub sought: Sought,
    pub file: u32,
    pub span: Range<usize>,
    pub name: Cow<'a, str>,
}

/// One sort of name, and all that is needed to report those that do not exist.
pub(super) struct Lookup<'a> {
    pub rule: &'static Rule,
    pub noun: String,
    pub effect: &'static str,
    /// Lower-case.
    pub known: HashSet<&'a str>,
    /// Why names that are not known may exist all the same.
    pub doubt: Option<&'static str>,
}

pub(super) fn check(
    checker: &Checker<'_>,
    uses: Vec<Use<'_>>,
    problems: &[Diagnostic],
    notes: &mut Notes,
) -> Vec<Found> {
    let game = checker.game;
    let has_script = |words: &[&str]| {
        let scripts = problems
            .iter()
            .filter(|problem| problem.code.starts_with("lua-"))
            .filter_map(|problem| problem.file.as_ref());
        scripts
            .map(|file| file.to_ascii_lowercase().replace('\\', "/"))
            .any(|file| words.iter().any(|word| file.contains(word)))
    };
    let mut by_kind = BTreeMap::<Sought, Vec<Use<'_>>>::new();
    uses.into_iter().for_each(|one| by_kind.entry(one.sought).or_default().push(one));
    let mut found = Vec::new();
    for (sought, mut uses) in by_kind {
        let kind = if let Sought::Record(kind) = sought { kind } else { RecordKind::Unit };
        let is_spring = game.engine == Engine::Spring;
        let (rule, effect, scripts): (_, _, &[&str]) = match (sought, kind) {
            (Sought::DamageTarget, _) => {
                (&UNKNOWN_DAMAGE_TARGET, "this entry does nothing", &["armordefs", "/defs.lua"])
            }
            (_, RecordKind::Weapon) => (
                &UNKNOWN_WEAPON,
                "the game has no weapon or blast here",
                &["weapons/", "weapondefs_pre", "weapondefs.lua"],
            ),
            (_, RecordKind::Feature) if is_spring => {
                (&UNKNOWN_FEATURE, "nothing is left here", &["features/", "featuredefs"])
            }
            (_, RecordKind::Feature) => (&UNKNOWN_FEATURE, "the game exits when it needs it", &[]),
            (_, RecordKind::MovementClass) if is_spring => {
                (&UNKNOWN_MOVEMENT_CLASS, "Spring drops the unit", &["movedefs"])
            }
            (_, RecordKind::MovementClass) => {
                (&UNKNOWN_MOVEMENT_CLASS, "the unit's own footprint, depth and slope apply", &[])
            }
            (_, RecordKind::SoundCategory) if is_spring => (&UNKNOWN_SOUND_CATEGORY, "the unit has no sounds", &[]),
            (_, RecordKind::SoundCategory) => (&UNKNOWN_SOUND_CATEGORY, "the unit gets the sounds of the first", &[]),
            _ => (&UNKNOWN_UNIT, "the game skips this", &["units/", "unitdefs_pre", "unitdefs.lua"]),
        };
        let (noun, names): (String, Vec<String>) = match (sought, game.engine) {
            (Sought::DamageTarget, Engine::Spring) => ("armour class".to_owned(), armour_names(checker)),
            // Categories need no declaration, and most are those of the base game's units.
            (Sought::DamageTarget, Engine::Kingdoms) => continue,
            _ => (kind.noun().replace('_', " "), game.roster(kind).iter().map(|row| row.name.clone()).collect()),
        };
        let doubt = if has_script(scripts) {
            Some("Lua may define them")
        } else {
            names.is_empty().then_some("the mod has none")
        };
        let lookup = Lookup { rule, noun, effect, known: names.iter().map(String::as_str).collect(), doubt };

        if kind == RecordKind::Feature && lacks_base_game(checker) && !names.is_empty() {
            // Maps stand on the base game's scenery, and a retail unit that a mod changes keeps its retail wreck.
            let may_be_retail = |one: &mut Use<'_>| match &*game.files[one.file as usize] {
                file if file.shelf == Shelf::Units => {
                    one.name.eq_ignore_ascii_case(&format!("{}_dead", file.place.entry.stem()))
                }
                file => file.shelf == Shelf::Maps,
            };
            let doubtful = Lookup {
                doubt: Some("the base game may have them"),
                noun: "wreck and scenery feature".to_owned(),
                known: lookup.known.clone(),
                ..lookup
            };
            doubtful.report(checker, uses.extract_if(.., may_be_retail).collect(), |_| false, notes);
        }
        // What a fault in the text has cost is not reported again at each use.
        let shelf = if sought == Sought::DamageTarget && is_spring { Shelf::Armor } else { kind.shelf(game.engine) };
        let damaged = game.files_on(shelf).filter(|&(number, _)| checker.is_damaged(number));
        let damaged: Vec<_> = damaged
            .map(|(_, file)| {
                (
                    file.place.entry.stem().to_ascii_lowercase(),
                    file.document.encoding().decode(file.document.source()).to_ascii_lowercase(),
                )
            })
            .collect();
        let was_lost = |name: &str| {
            damaged.iter().any(|(stem, text)| match kind {
                RecordKind::Unit if shelf == Shelf::Units => stem == name,
                RecordKind::Unit | RecordKind::MovementClass => text.contains(name),
                _ => text.contains(&format!("[{name}]")),
            })
        };
        // Spring makes do without the weapon that stands for none.
        found.extend(lookup.report(
            checker,
            uses,
            |name| was_lost(name) || (kind == RecordKind::Weapon && name == "noweapon"),
            notes,
        ));
    }
    found
}

/// Whether the mod shows that it lies over a game which was not loaded: it hides files, or renames a folder.
fn lacks_base_game(checker: &Checker<'_>) -> bool {
    let game = checker.game;
    let is_renamed = !game.setup.homes[Shelf::Units as usize].0.eq_ignore_ascii_case(Shelf::Units.standard_name());
    game.engine == Engine::Ta
        && game.setup.layers.len() == 1
        && (is_renamed || game.files.iter().any(|file| file.document.source().is_empty()))
}

impl Lookup<'_> {
    /// One finding for each unknown name, at its first use; or one note, if the names seem to be defined elsewhere.
    pub fn report(
        &self,
        checker: &Checker<'_>,
        uses: Vec<Use<'_>>,
        is_excused: impl Fn(&str) -> bool,
        notes: &mut Notes,
    ) -> Vec<Found> {
        const MANY: usize = 10;
        let (mut resolved, mut unknown, mut folded) =
            (HashSet::default(), BTreeMap::<String, Vec<Use<'_>>>::new(), String::new());
        for one in uses {
            folded.clear();
            folded.push_str(&one.name);
            folded.make_ascii_lowercase();
            match self.known.get(&*folded) {
                Some(name) => _ = resolved.insert(*name),
                None if is_ignored(self.rule, checker.game.document(one.file).source(), one.span.start) => {}
                None => unknown.entry(folded.clone()).or_default().push(one),
            }
        }
        unknown.retain(|name, _| !is_excused(name));
        // Slips are rare. When a fifth of the names are unknown, the mod leans on something that was not loaded.
        let is_common = unknown.len() >= MANY && 4 * unknown.len() > resolved.len();
        if let Some(doubt) =
            self.doubt.or(is_common.then_some("so many are probably defined elsewhere")).filter(|_| !unknown.is_empty())
        {
            let (noun, names) = (
                plural(if std::ptr::eq(self.rule, &UNKNOWN_DAMAGE_TARGET) { "damage target" } else { &self.noun }),
                some_of(unknown.keys().take(5)),
            );
            notes.push((
                &NOT_CHECKED,
                format!("names of {noun} are not checked, because {doubt}: {} unknown, such as {names}", unknown.len()),
            ));
            return Vec::new();
        }
        let mut known: Vec<&str> = self.known.iter().copied().filter(|_| !unknown.is_empty()).collect();
        known.sort_unstable();
        crate::threads::map(&unknown, 4, |(name, uses)| {
            let others = if uses.len() > 1 {
                format!(" (and in {})", count(uses.len() - 1, "other place"))
            } else {
                String::new()
            };
            let message = format!("no {} is called {}, so {}{others}", self.noun, quote(&uses[0].name), self.effect);
            let close = known.iter().filter(|other| {
                other.len().abs_diff(name.len()) <= 2 && other.as_bytes().first() == name.as_bytes().first()
            });
            let help = nearest(name, close)
                .filter(|other| strsim::osa_distance(name, other) <= 1 + name.len() / 16)
                .map(|other| format!("did you mean '{other}'?"));
            (
                uses[0].file,
                Flaw { subject: Some(name.clone()), ..Flaw::new(self.rule, uses[0].span.clone(), message).help(help) },
            )
        })
    }
}

/// The classes of `armor.txt` and the units that it lists, each of which stands for its class.
fn armour_names(checker: &Checker<'_>) -> Vec<String> {
    let classes = armour_classes(checker.game).into_iter();
    classes.flat_map(|(class, units)| units.into_iter().chain([class])).collect()
}
