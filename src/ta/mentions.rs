//! Finds every place where the files name one record.

use super::fields::Kind;
use super::kind::{RecordKind, Shelf};
use super::{Engine, Mod};
use crate::error::Result;
use crate::tdf::{Child, Document, NodeId, Section};

/// A map's conditions that are written `unit, number`.
const UNIT_CONDITIONS: [&str; 5] =
    ["killunittype", "moveunittoradius", "unittypepassesx", "unittypepassesz", "unittypekilled"];
pub(super) const DOWNLOAD_KEYS: [&str; 4] = ["unitmenu", "unitname", "aftername", "beforename"];

#[derive(Debug)]
pub(super) struct Mention {
    pub file: u32,
    node: NodeId,
    /// What follows the name in the field's value. None if the name is the key or the header itself.
    rest_of_value: Option<String>,
}

impl Mention {
    /// True of a key or a header, of which a section can have only one.
    pub fn is_a_name(&self) -> bool {
        self.rest_of_value.is_none()
    }

    pub fn rewrite(&self, document: &mut Document, name: &str) -> Result<()> {
        match &self.rest_of_value {
            Some(rest) => document.set_value(self.node, &format!("{name}{rest}")),
            None => document.rename(self.node, name),
        }
    }
}

struct Search<'a> {
    name: &'a str,
    found: Vec<Mention>,
}

impl Search<'_> {
    /// The values in `section` that are the name, or begin with it and a comma, under a key that `is_reference`.
    fn values(&mut self, file: u32, section: Section<'_>, is_reference: impl Fn(&str) -> bool) {
        for field in section.fields() {
            let value = section.decode(field.value);
            let (name, rest) = value.split_at(value.split(',').next().unwrap_or_default().trim_end().len());
            if name.eq_ignore_ascii_case(self.name) && is_reference(&section.fold(field.key)) {
                self.found.push(Mention { file, node: field.id, rest_of_value: Some(rest.to_owned()) });
            }
        }
    }

    /// The keys and headers in `section` that are the name.
    fn names(&mut self, file: u32, section: Section<'_>) {
        let named = section.children().filter(|child| section.decode(child.name()).eq_ignore_ascii_case(self.name));
        self.found.extend(named.map(Child::id).map(|node| Mention { file, node, rest_of_value: None }));
    }
}

impl Mod {
    /// Includes the mentions that the game passes over, such as those in hidden copies of other records.
    pub(super) fn mentions(&self, target: RecordKind, name: &str) -> Vec<Mention> {
        let mut search = Search { name, found: Vec::new() };
        for kind in RecordKind::ALL {
            let is_reference = |key: &str| match kind.schema(self.engine).field(key).map(|field| field.kind) {
                Some(Kind::Reference(to)) => RecordKind::from(to) == target,
                _ if (kind, target) == (RecordKind::Map, RecordKind::Unit) => UNIT_CONDITIONS.contains(&key),
                // A Kingdoms unit names its side by a prefix, which stays.
                _ => {
                    (kind, key, target) == (RecordKind::Unit, "side", RecordKind::Side)
                        && self.engine != Engine::Kingdoms
                }
            };
            for (id, section) in self.sections(kind) {
                search.values(id.file, section, is_reference);
                let placed = |list| section.section(list).into_iter().flat_map(Section::sections);
                match (kind, target) {
                    (RecordKind::Weapon, RecordKind::Unit) if self.engine != Engine::Kingdoms => {
                        section.section("damage").into_iter().for_each(|damage| search.names(id.file, damage));
                    }
                    (RecordKind::MapSchema, RecordKind::Unit) => {
                        placed("units").for_each(|unit| search.values(id.file, unit, |key| key == "unitname"))
                    }
                    (RecordKind::MapSchema, RecordKind::Feature) => {
                        placed("features")
                            .for_each(|feature| search.values(id.file, feature, |key| key == "featurename"));
                    }
                    _ => {}
                }
            }
        }
        if target == RecordKind::Unit {
            self.search_lists(&mut search);
        }
        search.found
    }

    /// Build lists, download entries and armour classes.
    fn search_lists(&self, search: &mut Search<'_>) {
        if let Some((file, lists)) = self.build_lists() {
            search.names(file, lists);
            lists.sections().for_each(|list| search.values(file, list, |key| key.starts_with("canbuild")));
        }
        for (number, file) in self.files_on(Shelf::Download) {
            file.document
                .root()
                .sections()
                .for_each(|entry| search.values(number, entry, |key| DOWNLOAD_KEYS.contains(&key)));
        }
        for (number, file) in self.files_on(Shelf::Armor) {
            // A unit belongs to the class of its own name, and `[DAMAGE]` keys of that name mean the class.
            search.names(number, file.document.root());
            file.document.root().sections().for_each(|class| search.names(number, class));
        }
    }
}
