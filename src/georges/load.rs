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
    /// A path may also be one file, which stands for the tree around it. So do folders if none has a definition.
    /// `revision` applies to the last path.
    pub fn load(paths: &[PathBuf], revision: Option<&str>) -> Result<Self> {
        if paths.is_empty() {
            refuse!("name at least one folder of sheets");
        }
        let has_definitions = |library: &Self| library.with_role(Role::Definition).next().is_some();
        let mut library = Self::list(paths, revision, false)?;
        if !has_definitions(&library) && paths.iter().any(|path| path.is_dir()) {
            library = Self::list(paths, revision, true).ok().filter(has_definitions).unwrap_or(library);
        }
        // Each read of a revision starts git anew.
        let is_wanted = |&id: &u32| library.len() <= READ_AT_ONCE || !library.place(id).folder.is_on_disk();
        library.read((0..library.len()).filter(is_wanted).filter(|&id| library.is_known(id)), |_| {});
        Ok(library)
    }

    fn list(paths: &[PathBuf], revision: Option<&str>, is_partial: bool) -> Result<Self> {
        let mut library = Self::new(Vec::new(), SystemTime::now());
        let mut roots: Vec<(PathBuf, Vec<String>)> = Vec::new();
        for path in paths {
            let is_folder = path.metadata().map_err(Error::at(path))?.is_dir();
            let is_part = is_partial || !is_folder;
            let (root, part) = if is_part { tree_around(path, is_folder)? } else { (path.clone(), String::new()) };
            let known = roots.iter().position(|(known, _)| *known == root).unwrap_or_else(|| {
                roots.push((root, Vec::new()));
                roots.len() - 1
            });
            roots[known].1.extend(is_part.then_some(part));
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
            // Of two with one name, the one in the earlier part wins.
            let ranks: foldhash::HashMap<&Path, usize> = named.iter().map(Path::new).zip(0..).collect();
            let mut focus = Vec::new();
            for entry in listing.files {
                let rank = || Path::new(&entry.name).ancestors().find_map(|part| ranks.get(part).copied());
                match ((!ranks.is_empty()).then(rank).flatten(), Place { folder: folder.clone(), entry }) {
                    (Some(rank), place) => focus.push((rank, place)),
                    (None, place) => places.push(place),
                }
            }
            focus.sort_by(|a, b| (a.0, &a.1.entry.name).cmp(&(b.0, &b.1.entry.name)));
            for (_, place) in focus {
                let id = library.add(place);
                library.focus.insert(id);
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
        if is_partial {
            let is_sheet = |&id: &u32| library.role(id) != Role::Other || library.is_form(id);
            library.focus = library.focus.iter().copied().filter(is_sheet).collect();
            library.is_partial = true;
        }
        Ok(library)
    }
}

/// The root of the tree that a file or folder is in, and its path from there.
///
/// Within its git repository, that is the nearest folder with a folder `DFN`, or else with its definition. Failing
/// both, it is the root of the repository, or its own folder.
fn tree_around(file: &Path, is_folder: bool) -> Result<(PathBuf, String)> {
    let absolute = std::path::absolute(file).map_err(Error::at(file))?;
    let (folder, name) = (absolute.parent().unwrap_or(&absolute), absolute.file_name().unwrap_or_default());
    let folder = if is_folder { &absolute } else { folder }.canonicalize().map_err(Error::at(file))?;
    let absolute = if is_folder { folder.clone() } else { folder.join(name) };
    let definition = format!("{}.dfn", extension_of(&name.to_string_lossy())).to_ascii_lowercase();
    let is_definition = |name: &String| if is_folder { extension_of(name) == "dfn" } else { *name == definition };
    let mut root = None;
    for above in folder.ancestors() {
        let entries = std::fs::read_dir(above).into_iter().flatten().flatten();
        let names: Vec<_> = entries.map(|found| found.file_name().to_string_lossy().to_ascii_lowercase()).collect();
        if names.iter().any(|name| name == "dfn") {
            root = Some(above);
            break;
        }
        let is_repository = names.iter().any(|name| name == ".git");
        root = root.or((is_repository || names.iter().any(is_definition)).then_some(above));
        if is_repository {
            break;
        }
    }
    let root = root.unwrap_or(&folder);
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
