//! Ryzom's Georges sheets: forms whose values come through parents, definitions, labels and formulas.
//!
//! A [`Library`](library::Library) holds the files as they were read. A [`State`] lays edited forms over it, and
//! merges each form with its parents into one tree. [`Sheets`] is a saved and a current state, and the edits between.

mod accept;
mod as_written;
mod assign;
mod bulk;
mod cells;
mod changes;
mod check;
mod columns;
mod create;
mod cursor;
mod definition;
mod describe;
mod edit;
mod effects;
mod evaluate;
mod expression;
mod fault;
mod form;
mod form_file;
mod formula;
mod frame;
mod layout;
mod library;
mod load;
mod moves;
mod node;
mod number;
mod page;
mod patch;
mod path;
mod rewording;
mod rewrite;
mod sheets;
mod snapshot;
mod source;
mod state;
mod types;
mod walk;

pub use assign::Given;
pub use cells::{Forms, NOUN};
pub use check::{fold_repeats, rules};
pub use evaluate::evaluate_expression;
pub use form::{Conversion, Form, Reading};
pub use library::Role;
pub use sheets::Sheets;
pub use snapshot::Snapshot;
pub use state::State;
