//! The paths given to `load`, opened: folders, archives, git revisions, and installations with their archives.

use std::path::Path;
use std::sync::Arc;

use super::kind::Shelf;
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{Error, Result};
use crate::files::{self, Archive, Entry, Folder, Format, Listing, Place};
use crate::threads;

/// One folder or archive.
#[derive(Clone, Debug)]
pub(super) struct Layer {
    pub folder: Arc<Folder>,
    /// The files and the folders that lie directly in it.
    pub files: Vec<Entry>,
    pub folders: Vec<Entry>,
    /// Which of the paths it came from.
    pub given: usize,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Mod,
    /// The path was that of one file, which is all that `files` holds, but for a map's terrain.
    LoneFile,
    /// The loose files of a game folder.
    Installation,
    /// An archive that lies in a folder. The game searches those in the order of their ranks, from 1.
    Mounted {
        rank: usize,
    },
}

impl Layer {
    /// The layers of one path, bottom first. An archive that cannot be mounted becomes a problem.
    pub fn open(
        path: &Path,
        given: usize,
        revision: Option<&str>,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Self>> {
        let is_folder = path.metadata().map_err(Error::at(path))?.is_dir();
        let open_folder = |path| revision.map_or_else(|| Folder::new(path), |revision| Folder::as_of(path, revision));
        if !is_folder && Archive::is_archive_name(&path.to_string_lossy()) && revision.is_none() {
            return Ok(vec![Self::new(Folder::of_archive(path, Archive::open(path)?)?, given, Role::Mod)?]);
        }
        if !is_folder {
            let Place { folder, mut entry } = Place::of_file(path)?;
            let mut layer = Self::new(open_folder(&folder.shown)?, given, Role::LoneFile)?;
            // Where the disk ignores letter case, the path need not spell the name as the listing does.
            if !layer.files.iter().any(|file| file.name == entry.name) {
                layer.folder.respell([&mut entry].into_iter());
            }
            let is_terrain = |file: &Entry| {
                entry.has_extension("ota") && Shelf::Maps.notes(file) && file.stem().eq_ignore_ascii_case(entry.stem())
            };
            layer.files.retain(|file| file.name == entry.name || is_terrain(file));
            if layer.files.is_empty() && revision.is_none() {
                layer.files.push(entry);
            }
            return Ok(vec![Self { folders: Vec::new(), ..layer }]);
        }

        let mut layer = Self::new(open_folder(path)?, given, Role::Mod)?;
        if let Some(journal) = layer.folder.is_on_disk().then(|| files::unfinished_save(&layer.folder)).flatten() {
            let message = "a save in this folder is half done, so some files may be new and others old";
            let problem =
                Diagnostic::new("unfinished-save", Severity::Error, Some(journal.display().to_string()), message);
            problems.push(problem.help(files::how_to_finish(&layer.folder)));
        }
        let mut layers = layer.mount_archives(problems);
        // An archive of art beside a mod's own folders does not make it a game.
        if layer.files.iter().any(is_executable)
            || layers.iter().any(|archive| !layer.has_definitions() || archive.has_definitions())
        {
            layer.role = Role::Installation;
        }
        layers.push(layer);
        Ok(layers)
    }

    fn new(folder: Folder, given: usize, role: Role) -> Result<Self> {
        let Listing { files, folders, .. } = folder.list(&Entry::default())?;
        Ok(Self { folder: Arc::new(folder), files, folders, given, role })
    }

    pub fn show(&self, entry: &Entry) -> Option<String> {
        Some(self.folder.show(entry).display().to_string())
    }

    pub fn place(&self, entry: Entry) -> Place {
        Place { folder: self.folder.clone(), entry }
    }

    /// The path as the user gave it.
    pub fn shown(&self) -> std::path::PathBuf {
        let lone = self.files.iter().find(|file| self.role == Role::LoneFile && !Shelf::Maps.notes(file));
        lone.map_or_else(|| self.folder.shown.clone(), |file| self.folder.show(file))
    }

    /// The place of its files when the game lists a folder: loose files first, then archive by archive.
    pub fn rank(&self) -> usize {
        if let Role::Mounted { rank } = self.role { rank } else { 0 }
    }

    /// Whether its archives are mounted even when it has loose units or weapons too.
    pub fn always_mounts(&self) -> bool {
        self.files.iter().any(|file| is_executable(file) || file.has_extension("hpi") || file.has_extension("gp3"))
    }

    fn has_definitions(&self) -> bool {
        self.folders.iter().any(|folder| Shelf::Units.is_like(&folder.name) || Shelf::Weapons.is_like(&folder.name))
    }

    /// Bottom first.
    fn mount_archives(&self, problems: &mut Vec<Diagnostic>) -> Vec<Self> {
        let mut warn = |file: &Entry, severity, message: &str| {
            problems.push(Diagnostic::new(
                "archive-not-read",
                severity,
                self.show(file),
                format!("this archive is not read, because {message}"),
            ));
        };
        // The archive beside a mod's own folders is usually that mod, packed some time ago.
        let is_unpacked_mod = self.has_definitions() && !self.always_mounts();
        let mut wanted = Vec::new();
        for file in self
            .files
            .iter()
            .filter(|file| ["hpi", "ufo", "ccx", "gp3"].iter().any(|extension| file.has_extension(extension)))
        {
            match mount_order(&file.name) {
                _ if is_unpacked_mod => {
                    warn(file, Severity::Note, "its folder is an unpacked mod; to read it, give it as a layer")
                }
                _ if !self.folder.is_on_disk() => warn(file, Severity::Warning, "it lies in a git revision"),
                None => warn(file, Severity::Warning, "the only .gp3 that the game mounts is rev31.gp3"),
                Some(order) => wanted.push((order, file)),
            }
        }
        wanted.sort_by(|(a, _), (b, _)| a.cmp(b));

        let open = |(position, (_, file)): (usize, &(_, &Entry))| {
            let archive = Archive::open(&self.folder.show(file))?;
            if archive.format() == Format::Hpi1 && archive.lacks_trailer() {
                return Ok(None);
            }
            Self::new(
                Folder::of_archive(&self.folder.show(file), archive)?,
                self.given,
                Role::Mounted { rank: position + 1 },
            )
            .map(Some)
        };
        let mut layers = Vec::new();
        let opened: Vec<Result<Option<Self>>> = threads::map(wanted.iter().enumerate(), 1, open);
        let count =
            |format| opened.iter().flatten().flatten().filter(|layer| layer.folder.format == Some(format)).count();
        let is_ta = count(Format::Hpi1) >= count(Format::Hpi2)
            || self.files.iter().any(|file| file.name.eq_ignore_ascii_case("totala.exe"));
        for ((_, file), opened) in wanted.iter().zip(opened).rev() {
            match opened {
                Ok(Some(layer)) if is_ta && layer.folder.format == Some(Format::Hpi2) => {
                    warn(file, Severity::Warning, "it is one of Kingdoms', which TA does not mount")
                }
                Ok(Some(layer)) => layers.push(layer),
                Ok(None) => {
                    warn(file, Severity::Warning, "the game skips one that does not end with Cavedog's copyright line")
                }
                Err::<_, Error>(error) => warn(file, Severity::Error, &format!("it cannot be opened: {error}")),
            }
        }
        layers
    }
}

fn is_executable(file: &Entry) -> bool {
    ["totala.exe", "kingdoms.exe"].iter().any(|name| file.name.eq_ignore_ascii_case(name))
}

/// Sorts the archives of a game folder as TA searches them. None for one that it does not mount.
pub(super) fn mount_order(name: &str) -> Option<(usize, String)> {
    let name = name.to_ascii_uppercase();
    let class =
        [".CCX", ".UFO", ".HPI"].iter().position(|extension| name.ends_with(extension)).map(|position| position + 1);
    Some((class.or((name == "REV31.GP3").then_some(0))?, name))
}
