//! Finds the files of each shelf in a mod's layers, whatever the mod calls their folder.

use super::kind::Shelf;
use super::layer::{Layer, Role};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Result, refuse};
use crate::files::{Entry, Layered, Listing, overlay};
use crate::wording::some_of;

/// What the layers hold for one shelf.
#[derive(Clone, Debug, Default)]
pub(super) struct Found {
    /// The topmost copy of each definition file.
    pub files: Vec<Layered>,
    /// Likewise for scripts and terrain.
    pub others: Vec<Layered>,
    pub problems: Vec<Diagnostic>,
    /// What the mod calls the folder.
    pub name: String,
    /// Where new files go in the top layer.
    pub home: Entry,
    /// The layers that have any such file, hidden or not.
    pub holders: Vec<usize>,
}

/// A folder that could be the one for a shelf. The default entry is the layer itself.
struct Candidate {
    layer: usize,
    folder: Entry,
    files: Vec<Entry>,
}

/// `chosen` is the folder's name, if the user gave one.
pub(super) fn discover(layers: &[Layer], shelf: Shelf, chosen: Option<&str>) -> Result<Found> {
    let mut problems = Vec::new();
    let candidates = candidates(layers, shelf, chosen, &mut problems);
    if let (Some(name), []) = (chosen, &*candidates) {
        let (kind, extension) = (shelf.standard_name(), shelf.extension());
        refuse!("folders= names '{name}' for the {kind}, but no layer has such a folder with .{extension} files in it");
    }
    let name = folder_in_use(layers, shelf, &candidates)?;
    let is_used = |folder: &Entry| folder.name.is_empty() || folder.name.eq_ignore_ascii_case(&name);
    let top = layers.len() - 1;
    let in_top = candidates
        .iter()
        .filter(|candidate| candidate.layer == top)
        .map(|candidate| &candidate.folder)
        .chain(&layers[top].folders);
    let home = in_top.into_iter().find(|folder| is_used(folder)).cloned().unwrap_or_else(|| Entry::new(name.clone()));
    let holders = candidates.iter().map(|candidate| candidate.layer).collect();

    let mut files = Vec::new();
    for Candidate { layer, folder, files: entries } in candidates {
        if is_used(&folder) {
            files.extend(entries.into_iter().map(|entry| Layered::below(&folder, layer, entry)));
        } else if !folder.name.eq_ignore_ascii_case(shelf.standard_name())
            || name.len() > shelf.standard_name().len() + 1
        {
            // A patched name replaces the standard one silently, but one as long as `units_old` may be an accident.
            let message = format!("this folder is not read, because the {} come from '{name}'", shelf.standard_name());
            let is_second_roster = ["unitscb", "canbuildcb"].contains(&&*folder.name.to_ascii_lowercase());
            let severity = if is_second_roster { Severity::Note } else { Severity::Warning };
            let help =
                format!("to read it instead, pass folders={{\"{}\": \"{}\"}}", shelf.standard_name(), folder.name);
            problems.push(Diagnostic::new("unused-folder", severity, layers[layer].show(&folder), message).help(help));
        }
    }
    // Among the archives of a Kingdoms installation the newest copy wins. Other files have no date.
    let precedence = |file: &Layered| {
        let layer = &layers[file.layer];
        (layer.given, layer.rank() == 0, file.entry.date, file.layer)
    };
    let files = overlay(files, precedence, |hidden, kept| {
        let message = format!("this file is not read, because only letter case sets it apart from {}", kept.entry.name);
        problems.push(Diagnostic::new(
            "same-file-name",
            Severity::Warning,
            layers[hidden.layer].show(&hidden.entry),
            message,
        ));
    });
    let (files, others) = files.into_iter().partition(|file| shelf.reads(&file.entry));
    Ok(Found { files, others, problems, name, home, holders })
}

fn candidates(layers: &[Layer], shelf: Shelf, chosen: Option<&str>, problems: &mut Vec<Diagnostic>) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for (position, layer) in layers.iter().enumerate() {
        let mut consider = |folder: &Entry, listing: Result<Listing>| {
            let Listing { mut files, failures, .. } =
                listing.unwrap_or_else(|failure| Listing { failures: vec![failure], ..Listing::default() });
            problems.extend(failures.iter().map(Diagnostic::unreadable));
            files.retain(|file| shelf.reads(file) || shelf.notes(file));
            let is_standard = folder.name.eq_ignore_ascii_case(shelf.standard_name());
            let qualifies = files.iter().any(|file| is_standard || shelf.reads(file));
            candidates.extend(qualifies.then(|| Candidate { layer: position, folder: folder.clone(), files }));
            qualifies
        };
        let list = |folder| if shelf.is_deep() { layer.folder.walk(folder) } else { layer.folder.list(folder) };
        let fits =
            |folder: &&Entry| chosen.map_or(shelf.is_like(&folder.name), |name| folder.name.eq_ignore_ascii_case(name));
        let qualified = layer.folders.iter().filter(fits).filter(|folder| consider(folder, list(folder))).count();
        if qualified == 0 && chosen.is_none() {
            consider(&Entry::default(), loose_files(layer, shelf));
        }
    }
    candidates
}

/// The files of a layer that is itself such a folder, or one file from it.
fn loose_files(layer: &Layer, shelf: Shelf) -> Result<Listing> {
    let is_named_like =
        |shelf: Shelf| layer.folder.path.file_name().is_some_and(|name| shelf.is_like(&name.to_string_lossy()));
    let has_files = || layer.files.iter().any(|file| shelf.reads(file));
    let is_mod = || layer.folders.iter().any(|folder| Shelf::ALL.iter().any(|shelf| shelf.is_like(&folder.name)));
    let is_there = match (shelf, layer.role) {
        (Shelf::Armor, _) | (Shelf::Units | Shelf::Maps | Shelf::Gamedata, Role::LoneFile) => true,
        // Only its surroundings can say what a lone .tdf file defines.
        (Shelf::Weapons | Shelf::Features | Shelf::Download, Role::LoneFile) => {
            let nearest = layer.folder.path.iter().rev().take(2).find_map(|name| {
                [Shelf::Weapons, Shelf::Features, Shelf::Download]
                    .into_iter()
                    .find(|shelf| shelf.is_like(&name.to_string_lossy()))
            });
            nearest.unwrap_or(Shelf::Weapons) == shelf && !layer.files.iter().any(|file| Shelf::Gamedata.reads(file))
        }
        (Shelf::Units | Shelf::Maps, Role::Mod) if has_files() => true,
        (_, Role::Mod) => layer.folder.format.is_none() && is_named_like(shelf) && !is_mod(),
        _ => false,
    };
    match is_there {
        true if shelf.is_deep() && layer.role == Role::Mod => layer.folder.walk(&Entry::default()),
        true => Ok(Listing { files: layer.files.clone(), ..Listing::default() }),
        false => Ok(Listing::default()),
    }
}

/// The topmost layer with a fitting folder decides its name for all.
fn folder_in_use(layers: &[Layer], shelf: Shelf, candidates: &[Candidate]) -> Result<String> {
    let standard = shelf.standard_name();
    let Some(top) = candidates.iter().rfind(|candidate| !candidate.folder.name.is_empty()) else {
        return Ok(standard.to_owned());
    };
    let mut names: Vec<&str> = candidates
        .iter()
        .filter(|other| layers[other.layer].given == layers[top.layer].given && !other.folder.name.is_empty())
        .map(|other| &*other.folder.name)
        .collect();
    names.sort_unstable();
    names.dedup();
    match names.iter().find(|name| name.eq_ignore_ascii_case(standard)) {
        Some(name) => Ok((*name).to_owned()),
        None if names.iter().all(|name| name.eq_ignore_ascii_case(names[0])) => Ok(names[0].to_owned()),
        None => refuse!(
            "{} has no '{standard}' folder and several that could stand in for it: {}. \
             Choose with folders={{\"{standard}\": \"{}\"}}",
            layers[top.layer].folder.shown.display(),
            some_of(&names),
            names[0],
        ),
    }
}
