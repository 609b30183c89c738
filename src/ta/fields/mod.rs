//! One table for each engine and kind of record. They drive views, columns, stubs and the reference page.

mod describe;
mod field;
mod kingdoms_unit;
mod kingdoms_weapon;
mod limits;
mod read;
mod schema;
mod spring_feature;
mod spring_movement;
mod spring_solid;
mod spring_unit;
mod spring_weapon;
mod spring_weapon_type;
mod ta_feature;
mod ta_map;
mod ta_movement;
mod ta_schema;
mod ta_side;
mod ta_sound;
mod ta_unit;
mod ta_weapon;

pub use field::{Fallback, Field, I16, Input, Kind, RECORD_NAME, Target, U8, U16, int};
pub use read::{read_unknown, type_of_unknown};
pub use schema::{DAMAGE_DEFAULT, DAMAGE_PREFIX, Schema};
