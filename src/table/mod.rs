//! Records with typed cells: tables of them, selection, bulk edits, updates and diffs. Nothing here knows a game.

mod arrow;
mod csv;
mod diff;
mod edit;
mod formula;
mod frame;
mod json;
mod line;
mod numerals;
mod records;
mod report;
mod request;
mod rows;
mod select;
mod sheet;
mod sheet_file;
mod unchanged;
mod update;
mod value;
mod xlsx;

pub use diff::{Diff, Effect, FieldChange, RecordChange, Status, compare};
pub use edit::{Edited, Operation, Plan, Write, plan};
pub use frame::{Blocks, Column, Frame, MAX_CELLS, Sink, Storage};
pub use records::{Cell, Key, Named, RecordId, Records, find};
pub use request::{Request, is_pattern, matches_pattern};
pub use rows::Rows;
pub use select::Selection;
pub use sheet::{Cells, Sheet};
pub use update::{Shape, Update};
pub use value::{Type, Value, round_to_written};
