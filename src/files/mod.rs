//! Where bytes come from: folders, layers of folders, and the text inside files.

mod folder;
mod layers;
mod place;
mod save;
mod text;

pub use folder::{Entry, Folder, Listing, MAX_FILE_BYTES, Reader, read};
pub use layers::{Layered, overlay};
pub use place::Place;
pub use save::{Expected, save_one};
pub use text::{Encoding, Origin, Span};
