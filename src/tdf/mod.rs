//! The text format of `.tdf`, `.fbi` and `.ota` files.
//!
//! ```
//! use gamedefs::{files::Encoding, tdf::{Dialect, Document}};
//!
//! let text = b"[UNITINFO] { MaxDamage=3000; /* hit points */ }";
//! let mut document = Document::parse(text.to_vec(), Dialect::Ta, Encoding::WINDOWS_1252).unwrap();
//! let info = document.root().section("unitinfo").unwrap().id;
//! document.set(info, "maxdamage", "3300").unwrap();
//! assert_eq!(*document.to_bytes().unwrap(), *b"[UNITINFO] { MaxDamage=3300; /* hit points */ }");
//! ```
//!
//! `docs/documents.md` gives the grammar of both dialects.

mod comments;
mod compare;
mod dialect;
mod document;
mod edit;
mod explain;
mod index;
mod layout;
mod load;
mod node;
mod parse;
mod problems;
mod rewrite;
mod scan;
mod section;
mod write;

pub use dialect::Dialect;
pub use document::Document;
pub use edit::{Checkpoint, Content};
pub use load::{DocumentFile, load_dir};
pub use node::{NodeId, ROOT};
pub use parse::MAX_DEPTH;
pub use section::{Child, Field, Section, Spelling};
