//! The paths inside an archive: how they are spelt, which one wins, and which are safe.

use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};

use super::fault::{Outcome, damaged};
use super::limits::{MAX_PATH_BYTES, path_excess};
use crate::files::{Encoding, is_special_on_windows};
use crate::wording::one_line;

/// In quotes, whole, and with nothing left that could act on a terminal.
pub fn quote(name: &str) -> String {
    format!("'{}'", one_line(name))
}

/// The path of the entry of `folder` whose name starts at `offset` and ends with a NUL.
pub fn hpi_path(folder: &str, names: &[u8], offset: u32) -> Outcome<String> {
    let rest = names.get(offset as usize..).unwrap_or_default();
    let Some(length) = memchr::memchr(0, &rest[..rest.len().min(MAX_PATH_BYTES + 1)]) else {
        damaged!("its directory is damaged: a name has no end");
    };
    let mut name = Encoding::WINDOWS_1252.decode(&rest[..length]);
    if name.contains('/') {
        // To the game this is a letter like any other, so it must not pass for a folder.
        name = name.replace('/', "\\").into();
    }
    Ok([folder, &name].concat())
}

/// Drops each item that a later one of the same name hides. The games fold only ASCII letters.
pub fn keep_last<T>(items: &mut Vec<T>, name: impl Fn(&T) -> &str) {
    if items.len() < 2 {
        return;
    }
    // One buffer for all the names spares an allocation for each.
    let mut folded: String = items.iter().map(&name).collect();
    folded.make_ascii_lowercase();
    let (mut rest, mut seen) = (folded.as_str(), HashSet::with_capacity(items.len()));
    items.reverse();
    items.retain(|item| {
        let (earlier, own) = rest.split_at(rest.len() - name(item).len());
        rest = earlier;
        seen.insert(own)
    });
    items.reverse();
}

/// Why a path could lead outside a folder, or to something other than the file that it spells.
pub fn danger(path: &str) -> Option<String> {
    let reason = if path.starts_with('/') {
        "is absolute"
    } else if path.contains(['\\', ':']) || path.contains(|letter: char| letter.is_ascii_control()) {
        "has a backslash, a colon or a control character in it"
    } else if path.split('/').any(|part| matches!(part, "" | "." | "..")) {
        "has a part that is empty, '.' or '..'"
    } else if cfg!(windows) && path.split('/').any(is_special_on_windows) {
        "is not a name that Windows allows"
    } else {
        return path_excess(path);
    };
    Some(reason.into())
}

/// The folders that lead to a path, outermost first.
pub fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}

/// Two paths that cannot both be files where case is ignored: they are equal, or one is a folder of the other.
pub fn find_clash<'a>(paths: impl Iterator<Item = &'a str> + Clone) -> Option<(&'a str, &'a str)> {
    let mut files = HashMap::new();
    for path in paths.clone() {
        if let Some(other) = files.insert(path.to_ascii_lowercase(), path) {
            return Some((other, path));
        }
    }
    paths.into_iter().find_map(|path| {
        folders_of(&path.to_ascii_lowercase()).find_map(|folder| files.get(folder)).map(|&file| (file, path))
    })
}
