//! A Total Annihilation, Spring or Kingdoms game: which files it reads, what it makes of them, and edits to them.

mod cells;
mod changes;
mod columns;
mod discover;
mod edit;
mod engine;
pub mod fields;
mod game;
mod gather;
mod history;
mod kind;
mod layer;
mod links;
mod load;
mod maps;
mod mentions;
mod menus;
mod record;
mod references;
mod rename;
mod roster;
mod save;
mod shelve;
mod slots;
mod snapshot;
mod terrain;

pub use edit::{DAMAGE_SHAPE, Edited, subject_of};
pub use engine::Engine;
pub use game::Mod;
pub use kind::{RecordKind, Shelf};
pub use links::LongTable;
pub use load::Options;
pub use maps::{SchemaChoice, schema_for_difficulty, schema_for_players};
pub use record::{Record, usual_key};
pub use snapshot::Snapshot;
pub use terrain::{Minimap, Terrain};
