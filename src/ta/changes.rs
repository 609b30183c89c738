//! What differs between two states of a game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Mod;
use super::game::ModFile;
use super::kind::{RecordKind, Shelf};
use crate::error::Result;
use crate::files::FileChange;
use crate::table::{Diff, Effect, FieldChange, RecordChange, Status, Value, compare};
use crate::wording::plural;

impl Mod {
    /// Whether any file on these shelves was touched since the mod was loaded or saved.
    pub fn has_edited(&self, shelves: &[Shelf]) -> bool {
        let saved = self.history.saved.as_deref().unwrap_or(self);
        self.files
            .iter()
            .zip(&saved.files)
            .any(|(ours, theirs)| !Arc::ptr_eq(ours, theirs) && shelves.contains(&ours.shelf))
    }

    /// The edits that are not saved yet.
    pub fn changes(&self) -> Diff {
        let saved = self.history.saved.as_deref().unwrap_or(self);
        let kinds = RecordKind::ALL.into_iter().filter(|kind| self.has_edited(&[kind.shelf(self.engine)]));
        let mut records: Vec<_> =
            kinds.flat_map(|kind| compare(&saved.records_of(kind), &self.records_of(kind), true)).collect();
        if self.has_edited(&Shelf::MENUS) {
            records.extend(compare_menus(saved, self, &records));
        }
        let mut pending = self.twin();
        pending.history.saved = Some(Box::new(saved.twin()));
        Diff {
            effects: self.effects(&records),
            effects_have_values: false,
            records,
            remarks: Vec::new(),
            files: Arc::new(move || pending.pending_file_changes()),
        }
    }

    /// The differences from `old`. Both must have read every shelf.
    pub fn diff(old: &Self, new: &Self) -> Diff {
        let (mut records, mut one_sided) = (Vec::new(), Vec::new());
        // A copy of just the units and weapons is not a mod that has lost everything else.
        let mut is_comparable = |name: &str, is_empty: [bool; 2]| {
            one_sided.extend((is_empty[0] != is_empty[1]).then(|| plural(&name.replace('_', " "))));
            is_empty == [false, false]
        };
        for kind in RecordKind::ALL {
            if matches!(kind, RecordKind::Unit | RecordKind::Weapon)
                || is_comparable(kind.noun(), [old, new].map(|game| game.roster(kind).is_empty()))
            {
                records.extend(compare(&old.records_of(kind), &new.records_of(kind), false));
            }
        }
        if is_comparable(
            "build menu",
            [old, new].map(|game| Shelf::MENUS.iter().all(|&shelf| game.files_on(shelf).next().is_none())),
        ) {
            records.extend(compare_menus(old, new, &[]));
        }
        let remarks = (!one_sided.is_empty())
            .then(|| format!("Only one side has any {}, so those were not compared.", one_sided.join(", ")));
        let sides = [old, new].map(|game| game.files.clone());
        Diff {
            effects: new.effects(&records),
            effects_have_values: false,
            records,
            remarks: remarks.into_iter().collect(),
            files: Arc::new(move || file_changes(&sides)),
        }
    }

    /// The units that depend on a changed weapon or movement class.
    fn effects(&self, records: &[RecordChange]) -> Vec<Effect> {
        let causes = |kind: RecordKind| -> foldhash::HashSet<_> {
            let changed = records.iter().filter(|record| {
                record.kind == kind.noun() && (!record.fields.is_empty() || record.status == Status::Added)
            });
            changed.filter_map(|record| Some(self.find(kind, &record.name)?.id)).collect()
        };
        let (weapons, classes) = (
            causes(RecordKind::Weapon),
            if self.has_read(&[Shelf::Gamedata]) { causes(RecordKind::MovementClass) } else { Default::default() },
        );
        let mut effects = Vec::new();
        for (name, unit) in self.records(RecordKind::Unit).filter(|_| !weapons.is_empty() || !classes.is_empty()) {
            let mounts = unit.weapons().into_iter().map(|(slot, weapon)| (format!("weapon{slot}"), weapon));
            let blasts = ["explodeas", "selfdestructas"]
                .into_iter()
                .filter_map(|key| Some((key.to_owned(), self.resolve_weapon(unit.value(key)?.0.text()?)?)));
            let class =
                (!classes.is_empty()).then(|| unit.follow("movementclass", RecordKind::MovementClass)).flatten();
            let links = mounts.chain(blasts).chain(class.map(|class| ("movementclass".to_owned(), class)));
            effects.extend(links.filter(|(_, cause)| weapons.contains(&cause.id) || classes.contains(&cause.id)).map(
                |(field, cause)| Effect {
                    kind: RecordKind::Unit.noun().into(),
                    name: name.to_owned(),
                    field,
                    cause_kind: cause.kind.noun().into(),
                    cause: cause.name(),
                    old: Value::Null,
                    new: Value::Null,
                },
            ));
        }
        effects
    }
}

/// Compares the entries as written, following the renames among `records`.
fn compare_menus(old: &Mod, new: &Mod, records: &[RecordChange]) -> Vec<RecordChange> {
    let renames: foldhash::HashMap<&str, &str> =
        (records.iter().filter(|record| record.kind == RecordKind::Unit.noun()))
            .filter_map(|record| {
                if let Status::RenamedFrom(old) = &record.status { Some((&**old, &*record.name)) } else { None }
            })
            .collect();
    let number = |number: Option<i64>| number.map_or(Value::Null, Value::Int);
    let mut menus = BTreeMap::<&str, [BTreeMap<&str, [Value<'static>; 3]>; 2]>::new();
    for (side, game) in [old, new].into_iter().enumerate() {
        for option in game.build_options() {
            let [builder, unit] = [&*option.builder, &*option.unit]
                .map(|name| renames.get(name).copied().filter(|_| side == 0).unwrap_or(name));
            menus.entry(builder).or_default()[side].entry(unit).or_insert([
                number(option.page),
                number(option.button),
                Value::Bool(option.ignored.is_none()),
            ]);
        }
    }
    let compare = |(builder, [before, after]): (&str, [BTreeMap<&str, [Value<'static>; 3]>; 2])| {
        let list = |menu: &BTreeMap<&str, _>| Value::from(menu.keys().copied().collect::<Vec<_>>().join(" "));
        let mut fields =
            vec![FieldChange { key: "builds".to_owned(), old: list(&before), new: list(&after), is_list: true }];
        for (unit, was, is) in
            before.iter().filter_map(|(unit, was)| Some((unit, was, after.get(unit)?))).filter(|(_, was, is)| was != is)
        {
            let change = |part: usize| FieldChange {
                key: format!("{unit}.{}", ["page", "button", "active"][part]),
                old: was[part].clone(),
                new: is[part].clone(),
                is_list: false,
            };
            fields.extend((0..3).map(change));
        }
        fields.retain(|field| field.old != field.new);
        (!fields.is_empty()).then(|| RecordChange {
            kind: "build_menu".into(),
            name: builder.to_owned(),
            title: None,
            status: Status::Changed,
            fields,
        })
    };
    menus.into_iter().filter_map(compare).collect()
}

/// Pairs the files of two loads by their paths.
fn file_changes(sides: &[Vec<Arc<ModFile>>; 2]) -> Result<Vec<FileChange>> {
    let [old, new] = sides.each_ref().map(|files| {
        files
            .iter()
            .filter(|file| file.is_present)
            .map(|file| (&file.place.entry.name, file))
            .collect::<BTreeMap<_, _>>()
    });
    let bytes = |file: Option<&&Arc<ModFile>>| file.map(|file| file.document.to_bytes().map(Vec::from)).transpose();
    let paths: BTreeSet<&String> = old.keys().chain(new.keys()).copied().collect();
    paths
        .into_iter()
        .map(|path| Ok(FileChange { path: path.clone(), old: bytes(old.get(path))?, new: bytes(new.get(path))? }))
        .collect()
}
