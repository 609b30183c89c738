//! What a `[DAMAGE]` key is matched against: a unit's name in TA, a class in Spring, a category in Kingdoms.

use super::keys::Keys;
use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::ta::{Engine, Mod, Record, RecordKind, Shelf};

/// A position in [`Armours::names`].
pub(super) type Armour = u32;

/// That of a target for which every weapon does its default damage.
pub(super) const PLAIN: Armour = 0;

#[derive(Debug)]
pub(super) struct Armours {
    pub names: Vec<String>,
    /// By each lower-case key that means one.
    by_key: HashMap<String, Armour>,
}

/// The classes of Spring's `armor.txt` with the units that each lists, all in lower case and sorted by class.
pub fn armour_classes(game: &Mod) -> BTreeMap<String, Vec<String>> {
    let classes = game.files_on(Shelf::Armor).flat_map(|(_, file)| file.document.root().sections());
    classes.map(|class| (class.fold(class.name()), class.fields().map(|unit| class.fold(unit.key)).collect())).collect()
}

impl Armours {
    pub fn new(game: &Mod) -> Self {
        let mut armours = Self { names: vec!["default".to_owned()], by_key: HashMap::default() };
        armours.by_key.insert("default".to_owned(), PLAIN);
        match game.engine {
            Engine::Spring => {
                for (class, units) in armour_classes(game).into_iter().filter(|(class, _)| class != "default") {
                    let armour = armours.add(class);
                    units.into_iter().for_each(|unit| _ = armours.by_key.entry(unit).or_insert(armour));
                }
            }
            _ => {
                for (name, unit) in game.records(RecordKind::Unit) {
                    let key = Self::key_of(name, unit);
                    if !key.is_empty() && !armours.by_key.contains_key(&*key) {
                        armours.add(key.into_owned());
                    }
                }
            }
        }
        armours
    }

    pub fn of_unit(&self, name: &str, unit: Record<'_>) -> Armour {
        self.named(&Self::key_of(name, unit)).unwrap_or(PLAIN)
    }

    /// None if no target can have it.
    pub fn named(&self, key: &str) -> Option<Armour> {
        self.by_key.get(key).copied()
    }

    fn key_of<'a>(name: &'a str, unit: Record<'_>) -> std::borrow::Cow<'a, str> {
        match unit.game.engine {
            Engine::Kingdoms => Keys::of(unit).text("damagecategory").to_ascii_lowercase().into(),
            _ => name.into(),
        }
    }

    fn add(&mut self, name: String) -> Armour {
        let armour = self.names.len() as Armour;
        self.by_key.insert(name.clone(), armour);
        self.names.push(name);
        armour
    }
}
