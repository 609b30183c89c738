//! The field tables, ready for look-up.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::field::{Fallback, Field, I32, float, int};
use super::{
    kingdoms_unit, kingdoms_weapon, spring_feature, spring_movement, spring_solid, spring_unit, spring_weapon,
};
use super::{ta_feature, ta_map, ta_movement, ta_schema, ta_side, ta_sound, ta_unit, ta_weapon};

pub const DAMAGE_PREFIX: &str = "damage.";
pub const DAMAGE_DEFAULT: &str = "damage.default";

/// Every key that one engine knows in one kind of record.
#[derive(Debug)]
pub struct Schema {
    /// Each member of a numbered family is an entry of its own.
    pub fields: Vec<Field>,
    positions: HashMap<&'static str, usize>,
    /// Describes every key of `[DAMAGE]` but `default`.
    pub damage_entry: Option<Field>,
}

macro_rules! schemas {
    ($($name:ident = $schema:expr;)*) => {
        $(pub fn $name() -> &'static Self {
            static SCHEMA: LazyLock<Schema> = LazyLock::new(|| $schema);
            &SCHEMA
        })*
    };
}

impl Schema {
    schemas! {
        ta_unit = Schema::new(ta_unit::FIELDS, &[], None);
        ta_weapon = Schema::new(ta_weapon::FIELDS, &[], Some(TA_DAMAGE));
        ta_feature = Schema::new(ta_feature::FIELDS, &[], None);
        ta_movement = Schema::new(ta_movement::FIELDS, &[], None);
        ta_sound = Schema::new(ta_sound::FIELDS, &[], None);
        ta_side = Schema::new(ta_side::FIELDS, &[], None);
        ta_map = Schema::new(ta_map::FIELDS, &[], None);
        ta_schema = Schema::new(ta_schema::FIELDS, &[], None);
        spring_feature = Schema::new(&[spring_feature::FIELDS, spring_solid::FIELDS].concat(), ta_feature::FIELDS, None);
        spring_movement = Schema::new(spring_movement::FIELDS, ta_movement::FIELDS, None);
        spring_unit = Schema::new(&[spring_unit::FIELDS, spring_solid::FIELDS].concat(), ta_unit::FIELDS, None);
        spring_weapon = Schema::new(spring_weapon::FIELDS, ta_weapon::FIELDS, Some(SPRING_DAMAGE));
        kingdoms_unit = Schema::new(kingdoms_unit::FIELDS, &[], None);
        kingdoms_weapon = Schema::new(kingdoms_weapon::FIELDS, &[], Some(KINGDOMS_DAMAGE));
    }

    /// `inherited` are TA's keys, which Spring mods are full of although that engine ignores those it does not list.
    fn new(own: &[Field], inherited: &[Field], damage_entry: Option<Field>) -> Self {
        let own_keys: foldhash::HashSet<_> = own.iter().map(|field| field.key).collect();
        let leftovers = inherited.iter().filter(|field| !own_keys.contains(field.key)).map(|field| field.left_over());
        let mut fields = Vec::new();
        for field in own.iter().copied().chain(leftovers) {
            match field.numbers {
                None => fields.push(field),
                Some((first, last)) => fields.extend(
                    (first..=last).map(|number| Field { key: format!("{}{number}", field.key).leak(), ..field }),
                ),
            }
        }
        // A member of a family may be listed on its own, to make it a core column.
        let mut seen = foldhash::HashSet::default();
        fields.retain(|field| seen.insert(field.key));
        let positions = fields.iter().enumerate().map(|(position, field)| (field.key, position)).collect();
        Self { fields, positions, damage_entry }
    }

    /// Where a lower-case key stands in [`fields`](Self::fields).
    pub fn position(&self, key: &str) -> Option<usize> {
        self.positions.get(key).copied()
    }

    /// The field for a lower-case key.
    pub fn field(&self, key: &str) -> Option<&Field> {
        match self.position(key) {
            Some(position) => Some(&self.fields[position]),
            None => self
                .damage_entry
                .as_ref()
                .filter(|_| key.strip_prefix(DAMAGE_PREFIX).is_some_and(|target| !target.contains('.'))),
        }
    }
}

const TA_DAMAGE: Field =
    int("damage.*", I32, "Hit points that one projectile takes from the unit of that name.").or_like(DAMAGE_DEFAULT);
const SPRING_DAMAGE: Field =
    float("damage.*", "Hit points that one projectile takes from the armour class of that name.")
        .at_least(0.0001)
        .or_like(DAMAGE_DEFAULT);
const KINGDOMS_DAMAGE: Field =
    float("damage.*", "Factor on the damage to units whose damagecategory has that name.").or(1.0);

impl Field {
    /// A TA key as Spring sees it.
    fn left_over(&self) -> Self {
        let kind = match self.kind {
            super::Kind::Int(_) => super::Kind::Int(I32),
            super::Kind::Fixed | super::Kind::Ticks(_) => super::Kind::Float,
            other => other,
        };
        let meaning = "A TA key that Spring ignores.";
        Self {
            kind,
            meaning,
            is_read: false,
            is_core: false,
            safe_up_to: None,
            most_bytes: None,
            fallback: Fallback::Unknown,
            ..*self
        }
    }
}
