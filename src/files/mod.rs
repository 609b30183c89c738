//! Where bytes come from and go to: folders, layers of them, the text inside files, and the safe save.

pub mod archive;
mod busy;
mod copies;
mod drafts;
mod entry;
mod folder;
mod git;
mod journal;
mod layers;
mod names;
mod packed;
mod patch;
mod place;
mod read;
mod replace;
mod save;
mod staging;
mod sync;
mod text;
mod verify;
mod windows_names;

pub use archive::{Archive, Format, to_bytes as archive_bytes};
pub use copies::Copies;
pub use drafts::{Draft, Drafts};
pub use entry::{Entry, Listing};
pub use folder::{Folder, Stamp};
pub use journal::{how_to_finish, unfinished_save};
pub use layers::{Layered, overlay};
pub use patch::{FileChange, unified_diff};
pub use place::Place;
pub use read::{MAX_FILE_BYTES, read, read_each};
pub use save::{Replacement, finish_save, save};
pub use text::{Encoding, Origin, Span, encoding_for_label};
pub use verify::{current, verify};
pub use windows_names::is_special_on_windows;
