//! The core of the `gamedefs` Python package: game definition files as typed records and tables.
//!
//! Each module imports only from those after it in this list:
//!
//! - `python` (behind the feature of that name): classes that forward to the rest.
//! - [`ta`]: a Total Annihilation, Spring or Kingdoms game.
//! - [`georges`], [`bob`]: Ryzom's sheets and Total War's rules. The three families never import each other.
//! - [`tdf`]: the grammar, documents and their edits.
//! - [`page`]: what the browser page shows.
//! - [`table`]: typed cells and columns, for every family of files.
//! - [`diagnostic`]: faults in the data.
//! - [`files`]: folders, layers and source text.

pub mod bob;
pub mod diagnostic;
mod error;
pub mod files;
pub mod georges;
pub mod page;
#[cfg(feature = "python")]
mod python;
pub mod ta;
pub mod table;
pub mod tdf;
mod threads;
mod wording;

pub use error::{Error, ParseError, Result};
