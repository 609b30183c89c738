//! The field tables, ready for look-up.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::field::{Fallback, Field, I32, float, int};
use super::{kingdoms_unit, kingdoms_weapon, spring_unit, spring_weapon, ta_unit, ta_weapon};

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
        spring_unit = Schema::new(spring_unit::FIELDS, ta_unit::FIELDS, None);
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
        Self { kind, meaning, is_read: false, is_core: false, safe_up_to: None, fallback: Fallback::Unknown, ..*self }
    }
}
