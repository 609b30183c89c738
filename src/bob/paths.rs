//! Paths within a tree, as callers give them.

use std::ffi::OsStr;
use std::path::Path;

use super::Tree;
use super::filter::pattern_of;
use super::write::expect_no_control;
use crate::error::{Result, refuse};
use crate::files::{Entry, is_special_on_windows};
use crate::wording::quote;

pub const RULES_FILE: &str = "rules.bob";

/// The longest that Windows allows.
const MAX_PATH_BYTES: usize = 32_767;

/// The longest name of a folder that the common file systems all allow.
const MAX_NAME_BYTES: usize = 255;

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
    /// The path from the loaded folder, with `/` between its parts. An absolute path must lead into that folder,
    /// and another may start with its name.
    pub fn inner_path(&self, path: &Path) -> Result<String> {
        let top = &self.setup.folder;
        let within = || {
            let real = top.path.canonicalize().ok()?;
            path.strip_prefix(&top.path).or_else(|_| path.strip_prefix(real)).ok()
        };
        let inner = match path.is_absolute() {
            true => within(),
            false => path.starts_with("..").then(|| path.strip_prefix(&top.shown).ok()).flatten(),
        };
        let text = inner.unwrap_or(path).to_string_lossy().replace('\\', "/");
        if text.len() > MAX_PATH_BYTES {
            refuse!("the path {} passes the limit of {MAX_PATH_BYTES} bytes", quote(&text));
        }
        let parts: Vec<&str> = text.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let has_drive = text.get(1..3) == Some(":/");
        if text.starts_with('/') || has_drive || parts.contains(&"..") {
            let (path, top) = (quote(&path.to_string_lossy()), top.shown.display());
            refuse!("{path} does not stay within {top}; paths count from that folder, and have no '..'");
        }
        Ok(parts[if inner.is_some() { 0 } else { self.own_names(&parts) }..].join("/"))
    }

    /// An item of a filter for the loaded folder, whose name it may start with as a path may.
    pub(super) fn inner_pattern(&self, item: &str) -> Result<String> {
        let pattern = pattern_of(item);
        let parts: Vec<&str> = pattern.split(['/', '\\']).collect();
        let dots = parts.iter().take_while(|&&part| part == ".").count();
        let length: usize = parts[..dots + self.own_names(&parts[dots..])].iter().map(|part| part.len() + 1).sum();
        let (mark, rest) = (&item[..item.len() - pattern.len()], pattern.get(length..).unwrap_or_default());
        if length > 0 && (rest.is_empty() || (mark.is_empty() && rest.starts_with('-'))) {
            refuse!("{} is no pattern without the name of the loaded folder; '...' is all of its files", quote(item));
        }
        Ok([mark, rest].concat())
    }

    /// How many of the first parts only lead to the loaded folder. What lies within it comes first.
    fn own_names(&self, parts: &[&str]) -> usize {
        let (way, inventory) = (&self.setup.way, &self.setup.inventory);
        let leads_here =
            |&count: &usize| way[way.len() - count..].iter().zip(parts).all(|(a, b)| a.eq_ignore_ascii_case(b));
        let is_within = || {
            let prefix = as_prefix(parts[0]).to_ascii_lowercase();
            inventory.folder(&prefix).is_some()
                || self.book.spelling_of(&prefix).is_some()
                || (parts.len() == 1 && inventory.has_file("", parts[0]))
        };
        (1..=way.len().min(parts.len())).rfind(leads_here).filter(|_| !is_within()).unwrap_or(0)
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
            expect_no_control("folder", part)?;
            if is_special_on_windows(part) || part.starts_with('.') || part.len() > MAX_NAME_BYTES {
                refuse!("{} cannot be the name of a new folder of a tree", quote(part));
            }
            folder = folder.child(OsStr::new(part));
        }
        let file = as_prefix(&folder.name) + RULES_FILE;
        if inventory.folder(&as_prefix(&file).to_ascii_lowercase()).is_some() {
            refuse!("{} is a folder, so no file of that name can be made", quote(&file));
        }
        Ok(folder)
    }
}
