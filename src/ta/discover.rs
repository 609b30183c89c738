//! Finds the files of each kind in a mod's layers, whatever the mod calls their folder.

use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result, refuse};
use crate::files::{Entry, Folder, Layered, Listing, Place, overlay};
use crate::wording::some_of;

/// A folder that the game reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Shelf {
    Units,
    Weapons,
}

impl Shelf {
    pub const ALL: [Self; 2] = [Self::Units, Self::Weapons];

    pub fn standard_name(self) -> &'static str {
        match self {
            Self::Units => "units",
            Self::Weapons => "weapons",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Units => "fbi",
            Self::Weapons => "tdf",
        }
    }

    /// Mods patch the name inside the game's executable, where there is room only by giving up its last letter.
    fn is_like(self, name: &str) -> bool {
        let stem = &self.standard_name().as_bytes()[..self.standard_name().len() - 1];
        name.as_bytes().get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem))
    }
}

/// One path given to `load`.
#[derive(Debug)]
pub(super) struct Layer {
    pub folder: Arc<Folder>,
    /// What lies directly in it.
    pub top: Listing,
    /// The path was that of one file, which is all that `top` holds.
    pub is_lone_file: bool,
}

impl Layer {
    pub fn open(path: &Path) -> Result<Self> {
        if path.metadata().map_err(Error::at(path))?.is_dir() {
            let folder = Folder::new(path)?;
            return Ok(Self { top: folder.list(&Entry::default())?, folder: Arc::new(folder), is_lone_file: false });
        }
        let Place { folder, entry } = Place::of_file(path)?;
        Ok(Self { folder, top: Listing { files: vec![entry], ..Listing::default() }, is_lone_file: true })
    }

    pub fn show(&self, entry: &Entry) -> Option<String> {
        Some(self.folder.show(entry).display().to_string())
    }

    /// The files of a layer that is itself such a folder, or one file from it.
    fn loose_files(&self, shelf: Shelf) -> Result<Listing> {
        let has_files = self.top.files.iter().any(|entry| entry.has_extension(shelf.extension()));
        let is_named_so = self.folder.path.file_name().is_some_and(|name| shelf.is_like(&name.to_string_lossy()));
        let is_mod =
            || self.top.folders.iter().any(|folder| Shelf::ALL.iter().any(|shelf| shelf.is_like(&folder.name)));
        Ok(match shelf {
            _ if self.is_lone_file && has_files => Listing { files: self.top.files.clone(), ..Listing::default() },
            _ if self.is_lone_file => Listing::default(),
            _ if is_named_so && !is_mod() => self.folder.walk(&Entry::default())?,
            Shelf::Units if has_files => self.folder.walk(&Entry::default())?,
            _ => Listing::default(),
        })
    }
}

/// What the layers hold for one shelf.
#[derive(Debug, Default)]
pub(super) struct Found {
    /// The topmost copy of each definition file, from subfolders too.
    pub files: Vec<Layered>,
    /// Definitions written in Lua.
    pub scripts: Vec<Layered>,
    pub problems: Vec<Diagnostic>,
}

/// A folder that could be the one for a shelf.
struct Candidate {
    layer: usize,
    folder: Entry,
    files: Vec<Entry>,
}

/// `chosen` is the folder's name, if the user gave one.
pub(super) fn discover(layers: &[Layer], shelf: Shelf, chosen: Option<&str>) -> Result<Found> {
    let mut problems = Vec::new();
    let mut candidates = Vec::new();
    for (position, layer) in layers.iter().enumerate() {
        let mut consider = |folder: &Entry, listing: Result<Listing>| {
            let mut listing =
                listing.unwrap_or_else(|failure| Listing { failures: vec![failure], ..Listing::default() });
            problems.extend(listing.failures.iter().map(Diagnostic::unreadable));
            let is_standard = folder.name.eq_ignore_ascii_case(shelf.standard_name());
            let holds_kind = is_standard || listing.files.iter().any(|entry| entry.has_extension(shelf.extension()));
            listing.files.retain(|entry| entry.has_extension(shelf.extension()) || entry.has_extension("lua"));
            let qualifies = holds_kind && !listing.files.is_empty();
            candidates.extend(qualifies.then(|| Candidate {
                layer: position,
                folder: folder.clone(),
                files: listing.files,
            }));
            qualifies
        };
        let fits =
            |folder: &&Entry| chosen.map_or(shelf.is_like(&folder.name), |name| folder.name.eq_ignore_ascii_case(name));
        let qualified =
            layer.top.folders.iter().filter(fits).filter(|folder| consider(folder, layer.folder.walk(folder))).count();
        if qualified == 0 && chosen.is_none() {
            consider(&Entry::default(), layer.loose_files(shelf));
        }
    }
    if let (Some(name), []) = (chosen, &*candidates) {
        let (kind, extension) = (shelf.standard_name(), shelf.extension());
        refuse!("folders= names '{name}' for the {kind}, but no layer has such a folder with .{extension} files in it");
    }

    let name = folder_in_use(layers, shelf, &candidates)?;
    let mut files = Vec::new();
    for Candidate { layer, folder, files: entries } in candidates {
        if folder.name.is_empty() || folder.name.eq_ignore_ascii_case(&name) {
            files.extend(entries.into_iter().map(|entry| Layered::below(&folder, layer, entry)));
        } else if !folder.name.eq_ignore_ascii_case(shelf.standard_name()) {
            let message = format!("this folder is not read, because the {} come from '{name}'", shelf.standard_name());
            // Kingdoms ships a second roster there.
            let severity = if folder.name.eq_ignore_ascii_case("unitscb") { Severity::Note } else { Severity::Warning };
            let help =
                format!("to read it instead, pass folders={{\"{}\": \"{}\"}}", shelf.standard_name(), folder.name);
            problems.push(Diagnostic::new("unused-folder", severity, layers[layer].show(&folder), message).help(help));
        }
    }
    let files = overlay(files, |hidden, kept| {
        let message = format!("this file is not read, because only letter case sets it apart from {}", kept.entry.name);
        problems.push(Diagnostic::new(
            "same-file-name",
            Severity::Warning,
            layers[hidden.layer].show(&hidden.entry),
            message,
        ));
    });
    let (files, scripts) = files.into_iter().partition(|file| file.entry.has_extension(shelf.extension()));
    Ok(Found { files, scripts, problems })
}

/// The topmost layer with a fitting folder decides its name for all.
fn folder_in_use(layers: &[Layer], shelf: Shelf, candidates: &[Candidate]) -> Result<String> {
    let standard = shelf.standard_name();
    let Some(top) = candidates.iter().rfind(|candidate| !candidate.folder.name.is_empty()) else {
        return Ok(standard.to_owned());
    };
    let mut names: Vec<&str> =
        candidates.iter().filter(|other| other.layer == top.layer).map(|other| &*other.folder.name).collect();
    names.sort_unstable();
    match names.iter().find(|name| name.eq_ignore_ascii_case(standard)) {
        Some(name) => Ok((*name).to_owned()),
        None if names.iter().all(|name| name.eq_ignore_ascii_case(names[0])) => Ok(names[0].to_owned()),
        None => refuse!(
            "{} has no '{standard}' folder and several that could stand in for it: {}. Choose with folders={{\"{standard}\": \"{}\"}}",
            layers[top.layer].folder.shown.display(),
            some_of(&names),
            names[0],
        ),
    }
}
