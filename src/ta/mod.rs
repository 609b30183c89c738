//! A Total Annihilation, Spring or Kingdoms game: which files it reads, and what it makes of them.

mod columns;
mod discover;
mod engine;
pub mod fields;
mod game;
mod gather;
mod links;
mod load;
mod record;
mod roster;
mod snapshot;

pub use engine::Engine;
pub use game::{Mod, RecordKind};
pub use links::LongTable;
pub use load::Options;
pub use record::Record;
pub use snapshot::Snapshot;
