//! Reads the files of a shelf. None can stop that; each that is skipped or cut short becomes a problem.

use std::sync::Arc;

use super::Engine;
use super::discover::Found;
use super::game::{Mod, ModFile};
use super::kind::Shelf;
use super::layer::{Layer, Role};
use crate::diagnostic::{Diagnostic, Severity};
use crate::error::{ParseError, Result, refuse};
use crate::files::{self, Layered, Place, Stamp};
use crate::tdf::Document;
use crate::wording::some_of;

/// A shelf that was listed at load, and has not been needed since.
#[derive(Clone, Debug, Default)]
pub(super) struct Unread {
    pub found: Found,
    /// Why it cannot be read.
    pub refusal: Option<String>,
    /// For each file, what would show that it has changed.
    stamps: Vec<Option<Stamp>>,
}

impl Unread {
    pub fn new(layers: &[Layer], shelf: Shelf, found: Result<Found>) -> Self {
        match found {
            Ok(found) if matches!(shelf, Shelf::Units | Shelf::Weapons) => Self { found, ..Self::default() },
            Ok(found) => Self { stamps: stamps(layers, &found.files), found, refusal: None },
            Err(refusal) => Self::refusing(refusal.to_string()),
        }
    }

    pub fn refusing(refusal: String) -> Self {
        Self { refusal: Some(refusal), ..Self::default() }
    }
}

fn stamps(layers: &[Layer], files: &[Layered]) -> Vec<Option<Stamp>> {
    files.iter().map(|file| layers[file.layer].folder.stamp(&file.entry)).collect()
}

impl Mod {
    pub fn has_read(&self, shelves: &[Shelf]) -> bool {
        shelves.iter().all(|&shelf| self.unread[shelf as usize].is_none())
    }

    /// Reads those of the shelves that are still unread, and returns their problems.
    pub fn read(&mut self, shelves: &[Shelf]) -> Result<Vec<Diagnostic>> {
        for unread in shelves.iter().filter_map(|&shelf| self.unread[shelf as usize].as_ref()) {
            self.refuse_if_changed(unread)?;
        }
        let has_units = shelves.contains(&Shelf::Units) && !self.has_read(&[Shelf::Units]);
        let (mut wanted, mut problems) = (Vec::new(), Vec::new());
        for &shelf in shelves {
            if let Some(Unread { found, .. }) = self.unread[shelf as usize].take() {
                wanted.extend(self.files_to_read(shelf, found, &mut problems).map(|file| (shelf, file)));
            }
        }
        let place = |(shelf, mut file): (Shelf, Layered)| {
            (shelf, self.setup.layers[file.layer].place(std::mem::take(&mut file.entry)), file)
        };
        let parse = |(shelf, place, file), bytes| self.parse(shelf, place, file, bytes);
        let parsed = files::read_each(wanted.into_iter().map(place).collect(), |(_, place, _)| place, parse);
        for (file, file_problems) in parsed {
            self.add_file(file);
            problems.extend(file_problems);
        }
        if has_units {
            problems.extend(self.hidden_units());
        }
        self.problems.extend(problems.iter().cloned());
        for list in [&mut self.problems, &mut problems] {
            list.sort_by(|a, b| (&a.file, a.line, a.column).cmp(&(&b.file, b.line, b.column)));
        }
        Ok(problems)
    }

    fn refuse_if_changed(&self, Unread { found, refusal, stamps: at_load }: &Unread) -> Result<()> {
        if let Some(refusal) = refusal {
            refuse!("{refusal}");
        }
        let now = stamps(&self.setup.layers, &found.files[..at_load.len()]);
        let changed = found.files.iter().zip(at_load.iter().zip(now)).filter(|(_, (then, now))| *then != now);
        let changed: Vec<String> =
            changed.filter_map(|(file, _)| self.setup.layers[file.layer].show(&file.entry)).collect();
        if !changed.is_empty() {
            refuse!("these files have changed since the mod was loaded, so load it again: {}", some_of(changed));
        }
        Ok(())
    }

    fn files_to_read(
        &self,
        shelf: Shelf,
        found: Found,
        problems: &mut Vec<Diagnostic>,
    ) -> impl Iterator<Item = Layered> + use<> {
        let Found { mut files, others, problems: listing_problems, .. } = found;
        problems.extend(listing_problems);
        let mut warn = |file: &Layered, code, message: &str| {
            problems.push(Diagnostic::new(
                code,
                Severity::Warning,
                self.setup.layers[file.layer].show(&file.entry),
                message,
            ));
        };
        if matches!(shelf, Shelf::Units | Shelf::Weapons | Shelf::Features) {
            others.iter().for_each(|script| {
                warn(script, "lua-definition", "definitions written in Lua are not run, so this file's are missing")
            });
        }
        let is_units_or_weapons = matches!(shelf, Shelf::Units | Shelf::Weapons);
        files.retain(|file| {
            let (code, reason) = match self.engine {
                Engine::Kingdoms if matches!(shelf, Shelf::Weapons | Shelf::Download) => {
                    ("unused-file", "Kingdoms has no such folder")
                }
                Engine::Ta | Engine::Spring if shelf == Shelf::CanBuild => {
                    ("unused-file", "only Kingdoms has such a folder")
                }
                Engine::Ta | Engine::Kingdoms if is_units_or_weapons && file.key.contains('/') => {
                    ("file-in-subfolder", "only Spring looks in subfolders")
                }
                Engine::Ta | Engine::Kingdoms if shelf == Shelf::Armor => return false,
                _ => return true,
            };
            warn(file, code, &format!("this file is not read, because {reason}"));
            false
        });
        for file in files
            .iter()
            .filter(|file| self.discards_loose(shelf) && self.setup.layers[file.layer].role == Role::Installation)
        {
            warn(
                file,
                "loose-file",
                "TA discards a loose unit or weapon file in its own folder, and with it any packed copy; it was \
                 read anyway",
            );
        }
        files.into_iter()
    }

    /// Whether the game takes this shelf's files only from archives.
    pub(super) fn discards_loose(&self, shelf: Shelf) -> bool {
        self.engine == Engine::Ta && matches!(shelf, Shelf::Units | Shelf::Weapons)
    }

    /// A file that cannot be read counts as empty, so it still hides the copy in a lower layer.
    fn parse(
        &self,
        shelf: Shelf,
        place: Place,
        file: Layered,
        bytes: Result<Vec<u8>>,
    ) -> (Arc<ModFile>, Vec<Diagnostic>) {
        let shown = || Some(place.to_string());
        let (bytes, failure) = match bytes {
            Ok(bytes) => (bytes, None),
            Err(error) => (Vec::new(), Some(Diagnostic { file: shown(), ..Diagnostic::unreadable(&error) })),
        };
        let (document, fault) = Document::salvage(bytes, self.engine.dialect(), self.setup.encoding);
        let mut problems = document.problems(shown);
        let failure = failure.or_else(|| fault.map(|fault| ParseError { path: shown(), ..fault }.into()));
        problems.extend(failure.or_else(|| document.lost_sections(shown)));
        let is_whole = problems.iter().all(|problem| problem.severity != Severity::Error);
        let Layered { layer, key, hides_another, .. } = file;
        let file = ModFile { shelf, layer, key, place, document, is_whole, hides_another, is_present: true };
        problems.extend(self.lack_of_record(&file));
        (Arc::new(file), problems)
    }
}
