//! Paths within a tree, as callers give them.

use std::ffi::OsStr;
use std::path::Path;

use super::Tree;
use crate::error::{Result, refuse};
use crate::files::Entry;
use crate::wording::quote;

pub const RULES_FILE: &str = "rules.bob";

/// The longest that Windows allows.
const MAX_PATH_BYTES: usize = 32_767;

/// Whether a folder of this name is the top of one of a kit's trees.
pub fn is_root_name(name: impl AsRef<OsStr>) -> bool {
    ["raw_data", "working_data"].iter().any(|root| name.as_ref().eq_ignore_ascii_case(root))
}

/// What the paths in a folder start with: nothing for the top one, else its path and a `/`.
pub fn as_prefix(folder: &str) -> String {
    if folder.is_empty() { String::new() } else { [folder, "/"].concat() }
}

/// The prefix of the folder in which a path lies.
pub fn prefix_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The prefixes of all folders on the way to a path, from the empty one on.
pub fn prefixes_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    std::iter::once("").chain(path.match_indices('/').map(|(slash, _)| &path[..=slash]))
}

impl Tree {
    /// The path from the loaded folder, with `/` between its parts. An absolute path must lead into that folder.
    pub(super) fn inner_path(&self, path: &Path) -> Result<String> {
        let top = &self.setup.folder;
        let within = || {
            let real = top.path.canonicalize().ok()?;
            path.strip_prefix(&top.path).or_else(|_| path.strip_prefix(real)).ok()
        };
        let text = path.is_absolute().then(within).flatten().unwrap_or(path).to_string_lossy().replace('\\', "/");
        if text.len() > MAX_PATH_BYTES {
            refuse!("the path {} passes the limit of {MAX_PATH_BYTES} bytes", quote(&text));
        }
        let parts: Vec<&str> = text.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let has_drive = text.get(1..3) == Some(":/");
        if text.starts_with('/') || has_drive || parts.contains(&"..") {
            let (path, top) = (quote(&path.to_string_lossy()), top.shown.display());
            refuse!("{path} does not stay within {top}; paths count from that folder, and have no '..'");
        }
        Ok(parts.join("/"))
    }

    pub(super) fn file_path(&self, path: &Path) -> Result<String> {
        let inner = self.inner_path(path)?;
        if inner.is_empty() || path.to_string_lossy().ends_with(['/', '\\']) {
            refuse!("{} names no file", quote(&path.to_string_lossy()));
        }
        Ok(inner)
    }

    /// A folder that may get a `rules.bob`, in the letter case of whatever of it is there already.
    pub(super) fn folder_for_rules(&self, path: &Path) -> Result<Entry> {
        let (mut folder, inventory) = (Entry::default(), &self.setup.inventory);
        for part in self.inner_path(path)?.split_terminator('/') {
            let parent = as_prefix(&folder.name).to_ascii_lowercase();
            let prefix = format!("{parent}{}/", part.to_ascii_lowercase());
            if let Some(known) = inventory.folder(&prefix).cloned().or_else(|| self.book.spelling_of(&prefix)) {
                folder = known;
                continue;
            }
            if part.eq_ignore_ascii_case(RULES_FILE) || inventory.has_file(&parent, part) {
                refuse!("{} is a file; name the folder that is to hold the rule", quote(part));
            }
            let is_barred = |letter: char| letter.is_control() || "<>:\"|?*".contains(letter);
            if part.contains(is_barred) || part.starts_with('.') || part.ends_with(['.', ' ']) {
                refuse!("{} cannot be the name of a new folder of a tree", quote(part));
            }
            folder = folder.child(OsStr::new(part));
        }
        Ok(folder)
    }
}
