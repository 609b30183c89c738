//! Records with typed cells, and tables of them. Nothing here knows a file format.

mod arrow;
mod export;
mod frame;
mod records;
mod request;
mod rows;
mod value;

pub use frame::{Blocks, Column, Frame, MAX_CELLS, Sink, Storage, Type};
pub use records::{Named, RecordId, find};
pub use request::{Request, is_pattern, matches_pattern};
pub use rows::Rows;
pub use value::{Value, round_to_written};
