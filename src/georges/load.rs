//! Listing the folders of a load.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::fault::UNFINISHED_SAVE;
use super::library::{Library, Role, extension_of};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, Result, refuse};
use crate::files::{self, Entry, Folder, Place};
use crate::wording::some_of;

/// So few files cost nothing to read, and are listed within one tick of the clock that dates a later change.
const READ_AT_ONCE: u32 = 256;

impl Library {
    /// A path may also be one file, which stands for the tree around it. `revision` applies to the last path.
    pub fn load(paths: &[PathBuf], revision: Option<&str>) -> Result<Self> {
        if paths.is_empty() {
            refuse!("name at least one folder of sheets");
        }
        let mut library = Self::new(Vec::new(), SystemTime::now());
        let mut roots: Vec<(PathBuf, Vec<String>)> = Vec::new();
        for path in paths {
            let is_file = !path.metadata().map_err(Error::at(path))?.is_dir();
            let (root, file) = if is_file { tree_around(path)? } else { (path.clone(), String::new()) };
            let known = roots.iter().position(|(known, _)| *known == root).unwrap_or_else(|| {
                roots.push((root, Vec::new()));
                roots.len() - 1
            });
            roots[known].1.extend(is_file.then_some(file));
        }
        let mut places = Vec::new();
        for (position, (root, named)) in roots.iter().enumerate() {
            let folder = Arc::new(match revision.filter(|_| position + 1 == roots.len()) {
                Some(revision) => Folder::as_of(root, revision)?,
                None => Folder::new(root)?,
            });
            let listing = folder.walk(&Entry::default())?;
            library.problems.extend(listing.failures.iter().map(Diagnostic::unreadable));
            if let Some(journal) = files::unfinished_save(&folder).filter(|_| folder.is_on_disk()) {
                let (file, message) = (journal.display().to_string(), "a save here is running, or was cut short");
                let problem = Diagnostic::new(UNFINISHED_SAVE.code, UNFINISHED_SAVE.severity, Some(file), message);
                library.problems.push(problem.help(files::how_to_finish(&folder)));
            }
            let named: foldhash::HashSet<&String> = named.iter().collect();
            for entry in listing.files {
                let (is_named, place) = (named.contains(&entry.name), Place { folder: folder.clone(), entry });
                if is_named {
                    let id = library.add(place);
                    library.focus.push(id);
                } else {
                    places.push(place);
                }
            }
            library.folders.push(folder);
        }
        library.reserve(places.len());
        places.into_iter().for_each(|place| _ = library.add(place));

        let all = || 0..library.len();
        if !all().any(|id| library.role(id) != Role::Other) && !all().any(|id| library.is_form(id)) {
            let paths = some_of(paths.iter().map(|path| path.display().to_string()));
            refuse!("found no Georges sheets in {paths}: no .dfn file, no .typ file and no file with a FORM");
        }
        // Each read of a revision starts git anew.
        let is_wanted = |&id: &u32| library.len() <= READ_AT_ONCE || !library.place(id).folder.is_on_disk();
        library.read(all().filter(is_wanted).filter(|&id| library.is_known(id)), |_| {});
        Ok(library)
    }
}

/// The nearest folder above a file that has its definition or a folder `DFN`, and the file's path from there.
/// Failing that, the root of its git repository, or its own folder.
fn tree_around(file: &Path) -> Result<(PathBuf, String)> {
    let absolute = std::path::absolute(file).map_err(Error::at(file))?;
    let (folder, name) = (absolute.parent().unwrap_or(&absolute), absolute.file_name().unwrap_or_default());
    let absolute = folder.canonicalize().map_err(Error::at(file))?.join(name);
    let definition = format!("{}.dfn", extension_of(&name.to_string_lossy()));
    let is_root = |folder: &&Path| {
        let mut names = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|found| found.file_name());
        names.any(|name| ["dfn", ".git", &definition].iter().any(|marker| name.eq_ignore_ascii_case(marker)))
    };
    let root = absolute.ancestors().skip(1).find(is_root).or(absolute.parent()).unwrap_or(&absolute);
    let inside = absolute.strip_prefix(root).unwrap_or(&absolute);
    // Messages keep the user's own spelling as far as it reaches.
    let mut shown = file.to_owned();
    for _ in inside.components() {
        match shown.components().next_back() {
            Some(Component::Normal(_)) => _ = shown.pop(),
            _ => shown.push(".."),
        }
    }
    let is_right = Path::new(".").join(&shown).canonicalize().is_ok_and(|real| real == root);
    let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
    Ok((if is_right { shown } else { root.to_owned() }, parts.join("/")))
}
