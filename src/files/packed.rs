//! Files that are not on disk as such, listed as if they were.

use std::fmt::Debug;

use super::{Archive, Entry, Listing, MAX_FILE_BYTES};
use crate::error::Result;

/// An archive or a git revision.
pub(super) trait Packed: Debug + Send + Sync {
    /// The path of each member, with `/` between its parts, and its date.
    fn names(&self) -> Box<dyn Iterator<Item = (&str, u32)> + '_>;

    fn read(&self, members: &[usize]) -> Vec<Result<Vec<u8>>>;
}

impl Packed for Archive {
    fn names(&self) -> Box<dyn Iterator<Item = (&str, u32)> + '_> {
        Box::new(self.members().iter().map(|member| (&*member.name, member.date)))
    }

    fn read(&self, members: &[usize]) -> Vec<Result<Vec<u8>>> {
        self.read_many(members, MAX_FILE_BYTES)
    }
}

/// The files in `folder` (or anywhere below it, if `is_deep`), and the folders directly in it.
pub(super) fn list(packed: &dyn Packed, folder: &Entry, is_deep: bool) -> Listing {
    let prefix = if folder.name.is_empty() { String::new() } else { format!("{}/", folder.name) };
    let (mut listing, mut seen) = (Listing::default(), foldhash::HashSet::default());
    for (member, (name, date)) in packed.names().enumerate() {
        let Some(rest) = name.strip_prefix(&prefix).filter(|rest| !rest.starts_with('.')) else { continue };
        let subfolder = rest.split_once('/').map(|(subfolder, _)| subfolder);
        if let Some(subfolder) = subfolder.filter(|subfolder| seen.insert(*subfolder)) {
            listing.folders.push(Entry::new(format!("{prefix}{subfolder}")));
        }
        if subfolder.is_none() || (is_deep && !rest.contains("/.")) {
            listing.files.push(Entry::member(name.to_owned(), member, date));
        }
    }
    listing
}
