//! Which files a save writes, and where. Lower layers and archives are never among them.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::Mod;
use super::game::ModFile;
use super::layer::{Layer, Role};
use crate::error::{Result, refuse};
use crate::files::{self, Archive, Entry, FileChange, Folder, Place, Replacement};
use crate::tdf::Document;
use crate::threads;

/// One path on a shelf whose bytes differ from the saved ones.
pub(super) struct Pending<'a> {
    /// The file that the saved mod has there, and its bytes.
    old: Option<(&'a ModFile, Cow<'a, [u8]>)>,
    /// The same for the edited mod, with the file's number.
    new: Option<(usize, &'a ModFile, Cow<'a, [u8]>)>,
}

impl<'a> Pending<'a> {
    /// The file whose spelling the path keeps.
    pub fn file(&self) -> &'a ModFile {
        self.old
            .as_ref()
            .map(|(file, _)| *file)
            .or(self.new.as_ref().map(|(_, file, _)| *file))
            .expect("one side has a file")
    }

    /// What to put over the old file from a higher layer: an empty file hides it.
    fn covering_bytes(&self) -> Cow<'a, [u8]> {
        self.new.as_ref().map(|(_, _, bytes)| bytes.clone()).unwrap_or_default()
    }
}

impl Mod {
    /// Writes the pending edits into the top layer, and returns the files concerned.
    pub fn save(&mut self) -> Result<Vec<Place>> {
        let (pending, top) = (self.pending()?, &self.setup.layers[self.setup.top()]);
        let replacements = self.in_top_layer(&pending);
        if !pending.is_empty() {
            self.refuse_unless_writable(&pending, &replacements)?;
            self.verify(pending.iter().filter(|pending| pending.file().layer != self.setup.top()))?;
            files::save(&top.folder, &replacements)?;
        }

        let places: Vec<Place> = replacements.iter().map(|replacement| top.place(replacement.entry.clone())).collect();
        let mut settled = Vec::new();
        for ((pending, replacement), place) in pending.iter().zip(&replacements).zip(&places) {
            let hides_another =
                pending.old.as_ref().is_some_and(|(old, _)| old.hides_another || old.layer != self.setup.top());
            let number = pending.new.as_ref().map(|&(number, ..)| number);
            settled.extend(
                replacement
                    .new
                    .is_some()
                    .then(|| (number, pending.file().shelf, pending.file().key.clone(), place.clone(), hides_another)),
            );
        }
        self.forget_edits();
        for (number, shelf, key, place, hides_another) in settled {
            let layer = self.setup.top();
            if let Some(number) = number {
                self.drop_repaired_problems(number);
                let file = Arc::make_mut(&mut self.files[number]);
                (file.layer, file.place, file.hides_another) = (layer, place, hides_another);
            } else {
                let document = Document::empty(self.engine.dialect(), self.setup.encoding);
                self.add_file(Arc::new(ModFile {
                    shelf,
                    layer,
                    key,
                    place,
                    document,
                    is_whole: true,
                    hides_another,
                    is_present: true,
                }));
            }
        }
        Ok(places)
    }

    /// Writes only the changed files, as a folder or an archive to lay over the mod. The edits stay pending.
    ///
    /// Files that are there already are replaced only if an earlier call wrote them, or with `overwrite`.
    pub fn save_to(&mut self, path: &Path, overwrite: bool) -> Result<Vec<Place>> {
        let top = &self.setup.layers[self.setup.top()];
        if top.folder.is_on_disk() && top.role != Role::LoneFile && top.folder.is_at(path) {
            return self.save();
        }
        if let Some(layer) =
            self.setup.layers.iter().find(|layer| layer.role != Role::LoneFile && layer.folder.is_at(path))
        {
            refuse!(
                "{} is a layer of this mod that is never written; choose another name, or move it away and load \
                 it from there",
                layer.folder.shown.display()
            );
        }
        self.refuse_if_on_shelf(path)?;
        let pending = self.pending()?;
        self.history.copies.refuse_if_idle(path, !pending.is_empty())?;
        self.verify(pending.iter())?;
        let name = |file: &ModFile| {
            Entry::new(self.setup.homes[file.shelf as usize].0.clone()).child(file.path_on_shelf().as_ref())
        };
        let mut contents: Vec<(Entry, Vec<u8>)> =
            pending.iter().map(|pending| (name(pending.file()), pending.covering_bytes().into_owned())).collect();
        let mut folder = Arc::new(Folder::new(path)?);
        if Archive::is_archive_name(&path.to_string_lossy()) {
            let format = self.archive_format(path)?;
            if format == files::Format::Hpi1 {
                self.refuse_if_outranked(path, &pending)?;
            }
            let members: Vec<_> = contents.iter().map(|(entry, bytes)| (entry.name.clone(), &**bytes)).collect();
            let (archive, place) = (files::archive_bytes(format, &members)?, Place::of_file(path)?);
            (folder, contents) = (place.folder, vec![(place.entry, archive)]);
        } else if path
            .extension()
            .is_some_and(|extension| ["zip", "7z", "rar"].iter().any(|other| extension.eq_ignore_ascii_case(other)))
        {
            refuse!("no game reads {}; use a folder, a .ufo for TA or a .sdz for Spring", path.display());
        } else {
            let target = Layer::open(path, 0, None, &mut Vec::new()).unwrap_or_default().pop();
            target.map_or(Ok(()), |target| self.refuse_loose_files(&target, &pending))?;
            folder.respell(contents.iter_mut().map(|(entry, _)| entry));
        }
        self.history.copies.write(path, &folder, contents, overwrite)
    }

    fn drop_repaired_problems(&mut self, number: usize) {
        let file = &self.files[number];
        self.problems.retain_mut(|problem| match &*problem.code {
            "syntax-error" | "lost-sections" => !file.is_whole || problem.file != Some(file.place.to_string()),
            "byte-order-mark" | "trailing-ctrl-z" | "wrong-encoding"
                if problem.file == Some(file.place.to_string()) =>
            {
                let remaining =
                    file.document.problems(|| problem.file.clone()).into_iter().find(|now| now.code == problem.code);
                remaining.map(|now| *problem = now).is_some()
            }
            _ => true,
        });
    }

    /// What [`save`](Self::save) would do to the top layer.
    pub(super) fn pending_file_changes(&self) -> Result<Vec<FileChange>> {
        let change = |Replacement { entry, old, new, .. }| FileChange {
            path: entry.name,
            old: old.map(Vec::from),
            new: new.map(Vec::from),
        };
        Ok(self.in_top_layer(&self.pending()?).into_iter().map(change).collect())
    }

    fn pending(&self) -> Result<Vec<Pending<'_>>> {
        let saved = self.history.saved.as_deref().unwrap_or(self);
        let mut paths = BTreeMap::<_, (Option<&ModFile>, Option<(usize, &ModFile)>)>::new();
        for (number, (old, new)) in
            saved.files.iter().zip(&self.files).enumerate().filter(|(_, (old, new))| !Arc::ptr_eq(old, new))
        {
            if old.is_present {
                paths.entry((old.shelf as usize, &old.key)).or_default().0 = Some(old);
            }
            if new.is_present {
                paths.entry((new.shelf as usize, &new.key)).or_default().1 = Some((number, new));
            }
        }
        let write_out = |(old, new): (Option<_>, Option<_>)| {
            let old = old.map(|file| bytes_of(file).map(|bytes| (file, bytes))).transpose()?;
            let new = new.map(|(number, file)| bytes_of(file).map(|bytes| (number, file, bytes))).transpose()?;
            let differs = old.as_ref().map(|(_, bytes)| bytes) != new.as_ref().map(|(_, _, bytes)| bytes);
            Ok(differs.then_some(Pending { old, new }))
        };
        threads::map(paths.into_values(), 16, write_out).into_iter().filter_map(Result::transpose).collect()
    }

    fn in_top_layer<'a>(&self, pending: &[Pending<'a>]) -> Vec<Replacement<'a>> {
        let (top, saved) = (self.setup.top(), self.history.saved.as_deref().unwrap_or(self));
        let replacement = |pending: &Pending<'a>| match &pending.old {
            Some((file, bytes)) if file.layer == top => {
                let new = (pending.new.is_some() || file.hides_another).then(|| pending.covering_bytes());
                Replacement::new(file.place.entry.clone(), Some(bytes.clone()), new)
            }
            _ => {
                let entry =
                    self.setup.homes[pending.file().shelf as usize].1.child(pending.file().path_on_shelf().as_ref());
                let former = pending
                    .new
                    .as_ref()
                    .map(|&(number, ..)| &saved.files[number])
                    .filter(|file| file.is_present && file.layer == top);
                Replacement {
                    formerly: former.map(|file| file.place.entry.clone()),
                    ..Replacement::new(entry, None, Some(pending.covering_bytes()))
                }
            }
        };
        let mut replacements: Vec<_> = pending.iter().map(replacement).collect();
        let new_files = replacements.iter_mut().filter(|replacement| replacement.old.is_none());
        self.setup.layers[top].folder.respell(new_files.map(|replacement| &mut replacement.entry));
        replacements
    }

    /// An edit to a copy that is out of date would undo whatever happened to the original since.
    fn verify<'a>(&self, pending: impl Iterator<Item = &'a Pending<'a>>) -> Result<()> {
        let on_disk =
            pending.filter_map(|pending| pending.old.as_ref()).filter(|(file, _)| file.place.folder.is_on_disk());
        files::verify(on_disk.map(|(file, bytes)| (&*file.place.folder, &file.place.entry, Some(&**bytes))).collect())
    }
}

fn bytes_of(file: &ModFile) -> Result<Cow<'_, [u8]>> {
    file.document.to_bytes().or_else(|reason| refuse!("{}: {reason}", file.place))
}
