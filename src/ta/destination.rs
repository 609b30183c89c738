//! Refuses a save that would harm a lower layer or that the game would ignore, and says what would work.

use std::collections::BTreeSet;
use std::path::Path;

use super::layer::{Layer, Role, mount_order};
use super::save::Pending;
use super::{Engine, Mod, Shelf};
use crate::error::{Error, Result, refuse};
use crate::files::{Format, Place, Replacement};
use crate::wording::some_of;

/// A source's place in the game's search; none for loose files, which come first.
type Rival = Option<(usize, String)>;

impl Mod {
    pub(super) fn refuse_unless_writable(
        &self,
        pending: &[Pending<'_>],
        replacements: &[Replacement<'_>],
    ) -> Result<()> {
        let top = &self.setup.layers[self.setup.top()];
        let shown = top.shown();
        let is_lone_file = |replacement: &Replacement<'_>| replacement.old.is_some() && replacement.new.is_some();
        match top.role {
            _ if !top.folder.is_on_disk() => {
                refuse!(
                    "{} is never rewritten; use save(to=...) with a new folder or archive, or load a folder \
                     on top of it",
                    shown.display()
                )
            }
            Role::LoneFile if !replacements.iter().all(is_lone_file) => {
                refuse!("the edits reach beyond {}; load its folder, or use save(to=...)", shown.display())
            }
            _ => self.refuse_loose_files(top, pending)?,
        }
        let lower = self.setup.layers.iter().filter(|layer| layer.given != top.given && layer.folder.is_on_disk());
        let lower: Vec<_> = lower.filter_map(|layer| layer.folder.path.canonicalize().ok()).collect();
        let own = top.folder.path.canonicalize().unwrap_or_default();
        for place in
            replacements.iter().filter(|_| !lower.is_empty()).map(|replacement| top.place(replacement.entry.clone()))
        {
            let real = place.path().ancestors().find_map(|path| path.canonicalize().ok()).unwrap_or_default();
            // The top layer may itself lie inside a lower one.
            if lower.iter().any(|lower| real.starts_with(lower) && !(real.starts_with(&own) && own.starts_with(lower)))
            {
                refuse!(
                    "nothing was saved, because a link leads from {place} into a lower layer, which is never written"
                );
            }
        }
        Ok(())
    }

    pub(super) fn refuse_loose_files(&self, target: &Layer, pending: &[Pending<'_>]) -> Result<()> {
        let is_lost = |shelf| {
            self.discards_loose(shelf) || (matches!(shelf, Shelf::Units | Shelf::Weapons) && !target.always_mounts())
        };
        if target.role == Role::Installation && pending.iter().any(|pending| is_lost(pending.file().shelf)) {
            let way_out = self.archive_that_would_win(&target.folder.shown, pending);
            refuse!(
                "loose unit and weapon files do not count beside the game's archives, so the edits would be \
                 lost; {way_out}"
            );
        }
        Ok(())
    }

    /// A destination gets the folders of a mod, so within one of those the files would lie too deep.
    pub(super) fn refuse_if_on_shelf(&self, path: &Path) -> Result<()> {
        let is_shelf = |folder: &Path| {
            folder
                .file_name()
                .is_some_and(|name| self.setup.homes.iter().any(|(home, _)| name.eq_ignore_ascii_case(home)))
        };
        let is_layer = |folder: &Path| self.setup.layers.iter().any(|layer| layer.folder.is_at(folder));
        let whole = std::path::absolute(path).map_err(Error::at(path))?;
        let is_within = whole.ancestors().any(|folder| is_shelf(folder) && folder.parent().is_some_and(is_layer));
        if is_within || is_shelf(&whole) {
            refuse!(
                "the game would not find units, weapons and so on below {}; name the folder of a mod, which holds those",
                path.display()
            );
        }
        Ok(())
    }

    pub(super) fn archive_format(&self, path: &Path) -> Result<Format> {
        match (Format::for_output(path)?, self.engine) {
            (format @ Format::Hpi1, Engine::Ta) | (format @ Format::Zip, Engine::Spring) => Ok(format),
            (_, Engine::Ta) => refuse!("TA does not read {}; use a .ufo or .ccx, or a folder", path.display()),
            (_, Engine::Spring) => refuse!("Spring does not read {}; use a .sdz, or a folder", path.display()),
            (_, Engine::Kingdoms) => {
                refuse!("Kingdoms' archives cannot be written; save to a folder, whose loose files win over them")
            }
        }
    }

    /// In a game folder, an archive cannot replace a file that TA finds earlier in its search.
    pub(super) fn refuse_if_outranked(&self, path: &Path, pending: &[Pending<'_>]) -> Result<()> {
        let Place { folder, entry } = Place::of_file(path)?;
        let order = mount_order(&entry.name);
        if order.is_none() {
            refuse!("the only .gp3 that TA mounts is rev31.gp3; use a .ufo or .ccx");
        }
        let rivals = self.rivals(&folder.path, pending);
        let winners: Vec<&str> = rivals
            .iter()
            .filter(|&rival| *rival < order)
            .map(|rival| rival.as_ref().map_or("loose files", |(_, name)| name))
            .collect();
        if !winners.is_empty() {
            let way_out = self.archive_that_would_win(&folder.shown, pending);
            refuse!(
                "the game would ignore {}, because it finds the same files first in {}; {way_out}",
                entry.name,
                some_of(winners)
            );
        }
        Ok(())
    }

    /// The sources that hold any of the pending files: in this folder, if it is a game's, and in loaded games.
    fn rivals(&self, folder: &Path, pending: &[Pending<'_>]) -> BTreeSet<Rival> {
        let there = Layer::open(folder, 0, None, &mut Vec::new()).unwrap_or_default();
        let is_game = there.last().is_some_and(|layer| layer.role == Role::Installation);
        let sources = there
            .iter()
            .filter(|_| is_game)
            .chain(&self.setup.layers)
            .filter(|layer| layer.rank() > 0 || layer.role == Role::Installation);
        let folder_name = |shelf: Shelf| self.setup.homes[shelf as usize].0.to_ascii_lowercase();
        let folders: BTreeSet<String> = pending.iter().map(|pending| folder_name(pending.file().shelf)).collect();
        let paths: BTreeSet<String> = pending
            .iter()
            .map(|pending| format!("{}/{}", folder_name(pending.file().shelf), pending.file().key))
            .collect();
        let holds_any = |layer: &&Layer| {
            let listings = layer
                .folders
                .iter()
                .filter(|folder| folders.contains(&folder.name.to_ascii_lowercase()))
                .flat_map(|folder| layer.folder.walk(folder));
            listings.flat_map(|listing| listing.files).any(|file| paths.contains(&file.name.to_ascii_lowercase()))
        };
        sources
            .filter(holds_any)
            .map(|layer| mount_order(&layer.folder.path.file_name().filter(|_| layer.rank() > 0)?.to_string_lossy()))
            .collect()
    }

    fn archive_that_would_win(&self, folder: &Path, pending: &[Pending<'_>]) -> String {
        let rivals = self.rivals(folder, pending);
        let names = ["patch.ufo", "patch.ccx", "!patch.ufo", "!patch.ccx", "!!patch.ccx", "!!!patch.ccx"];
        match names
            .into_iter()
            .find(|name| rivals.iter().all(|rival| mount_order(name) < *rival) && !folder.join(name).exists())
        {
            Some(name) if self.engine == Engine::Ta => format!("save(to={:?}) would work", folder.join(name)),
            _ => "no new archive would come first, so move those files out of the game: unpack them to a folder, \
                edit that and pack it again"
                .to_owned(),
        }
    }
}
