//! Follows a unit's references to its movement class, its sounds and its wreck.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Engine, Record, RecordKind};
use crate::table::Value;

/// The footprint, depth and slope that are in force for a unit. None where its engine has no such limit.
#[derive(Debug, Serialize)]
pub struct Movement<'a> {
    /// None if the unit's own keys apply.
    movement_class: Option<String>,
    footprintx: Value<'a>,
    footprintz: Value<'a>,
    minwaterdepth: Value<'a>,
    maxwaterdepth: Value<'a>,
    maxslope: Value<'a>,
    badslope: Value<'a>,
    maxwaterslope: Value<'a>,
    badwaterslope: Value<'a>,
}

impl<'a> Record<'a> {
    /// The record of that kind which this key names, if there is one.
    pub fn follow(self, key: &str, kind: RecordKind) -> Option<Record<'a>> {
        self.game.find(kind, &self.section.decode(self.section.field(key)?.value))
    }

    /// A class replaces all of a unit's own keys, even those that it leaves out.
    pub fn movement(self) -> Movement<'a> {
        let class = self.follow("movementclass", RecordKind::MovementClass);
        let source = class.unwrap_or(self);
        let value = |key| {
            source
                .schema()
                .field(key)
                .filter(|field| field.is_read)
                .and_then(|_| source.value(key))
                .map_or(Value::Null, |(value, _)| value)
        };
        let capped = |value: Value<'a>, cap: &Value<'a>| match (value, cap) {
            (Value::Int(slope), Value::Int(cap)) if self.game.engine != Engine::Spring => Value::Int(slope.min(*cap)),
            (value, _) => value,
        };
        let maxwaterslope = value("maxwaterslope");
        let maxslope = capped(value("maxslope"), &maxwaterslope);
        Movement {
            movement_class: class.map(Record::name),
            footprintx: value("footprintx"),
            footprintz: value("footprintz"),
            minwaterdepth: value("minwaterdepth"),
            maxwaterdepth: value("maxwaterdepth"),
            badslope: capped(value("badslope"), &maxslope),
            badwaterslope: capped(value("badwaterslope"), &maxwaterslope),
            maxslope,
            maxwaterslope,
        }
    }

    /// A unit's sound for each event: those of its category, with those of its own `[SOUNDS]` over them.
    pub fn sounds(self) -> BTreeMap<String, String> {
        let category =
            self.follow("soundcategory", RecordKind::SoundCategory).map(|category| category.section).or_else(|| {
                // TA reads a name that it does not know as a position, which makes most of them the first.
                let position = self
                    .section
                    .field("soundcategory")
                    .map_or(0, |field| self.section.document.dialect().int(field.value));
                let categories =
                    (self.game.engine == Engine::Ta).then(|| self.game.sections(RecordKind::SoundCategory))?;
                Some(categories.get(usize::try_from(position).ok()?)?.1)
            });
        let sections = category.into_iter().chain(self.section.section("sounds"));
        sections
            .flat_map(|section| {
                section.fields().map(move |field| (section.fold(field.key), section.decode(field.value).into_owned()))
            })
            .collect()
    }

    /// The name of this feature and of what it becomes each time that it is destroyed, until a link fails or loops.
    pub fn chain(self) -> Vec<String> {
        let mut seen = foldhash::HashSet::default();
        let chain = std::iter::successors(Some(self), |feature| feature.follow("featuredead", RecordKind::Feature));
        chain.take_while(|feature| seen.insert(feature.id)).map(Record::name).collect()
    }
}
