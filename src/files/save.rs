//! Replacing files: all of them or none, durably, and each at every moment wholly old or wholly new.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::journal::Journal;
use super::{Entry, Folder};
use crate::error::{Error, Result, refuse};
use crate::threads;
use crate::wording::some_of;

/// No game reads a file with such a name, and neither do we.
const STAGED_PREFIX: &str = ".gamedefs-";
const STAGED_SUFFIX: &str = ".tmp";

/// One file of a save. None means that there is no such file.
#[derive(Clone, Debug)]
pub struct Replacement<'a> {
    pub entry: Entry,
    /// What must be there now. Anything else is somebody's work, and stops the save.
    pub old: Option<Cow<'a, [u8]>>,
    pub new: Option<Cow<'a, [u8]>>,
    /// The file whose permissions a new one takes, having been renamed from it.
    pub formerly: Option<Entry>,
}

impl<'a> Replacement<'a> {
    pub fn new(entry: Entry, old: Option<Cow<'a, [u8]>>, new: Option<Cow<'a, [u8]>>) -> Self {
        Self { entry, old, new, formerly: None }
    }
}

/// Makes all the replacements in `folder`, or none. Links stay links, and files keep their permissions.
pub fn save(folder: &Folder, replacements: &[Replacement<'_>]) -> Result<()> {
    Journal::refuse_if_unfinished(folder)?;
    let mut created = Vec::new();
    let saved = create_folders(folder, replacements, &mut created).and_then(|()| {
        // One rename needs no record: it has either happened or not.
        let journal = (replacements.len() > 1).then(|| Journal::begin(folder, replacements)).transpose()?;
        let replaced = replace(folder, replacements, &created);
        if let Some(journal) = journal.filter(|_| !matches!(replaced, Err(Failure::HalfDone(_)))) {
            journal.end();
        }
        replaced.map_err(Error::from)
    });
    if saved.is_err() {
        created.iter().rev().for_each(|path| _ = fs::remove_dir(path));
    }
    saved
}

/// Completes a save that was killed part-way. Returns how many files were still to do; none if there was no such save.
pub fn finish_save(path: &Path) -> Result<Option<usize>> {
    let folder = Folder::new(path)?;
    let Some((journal, mut replacements)) = Journal::resume(&folder)? else { return Ok(None) };
    let mut created = Vec::new();
    create_folders(&folder, &replacements, &mut created)?;
    let parents: BTreeSet<_> =
        replacements.iter().filter_map(|replacement| Some(target(&folder, replacement).parent()?.to_owned())).collect();
    for found in parents.iter().flat_map(fs::read_dir).flatten().flatten() {
        if found
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(STAGED_PREFIX) && name.ends_with(STAGED_SUFFIX))
        {
            fs::remove_file(found.path()).map_err(Error::at(found.path()))?;
        }
    }
    replacements.retain(|replacement| !holds(&folder, &replacement.entry, replacement.new.as_deref()).unwrap_or(false));
    replace(&folder, &replacements, &created)?;
    journal.end();
    Ok(Some(replacements.len()))
}

/// The bytes of a file, or none if there is no such file.
pub fn current(folder: &Folder, entry: &Entry) -> Result<Option<Vec<u8>>> {
    match super::read(&folder.path.join(entry.path())) {
        Err(Error::Io { source, .. }) if source.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// Refuses if any of the files is no longer as it was.
pub fn verify(files: Vec<(&Folder, &Entry, Option<&[u8]>)>) -> Result<()> {
    let check = |(folder, entry, bytes): (&Folder, &Entry, _)| {
        Ok((!holds(folder, entry, bytes)?).then(|| folder.show(entry).display().to_string()))
    };
    let changed =
        threads::map(files, 16, check).into_iter().filter_map(Result::transpose).collect::<Result<Vec<_>>>()?;
    if !changed.is_empty() {
        refuse!(
            "nothing was saved, and the edits are kept, because these files have changed on disk since they \
             were read: {}",
            some_of(changed)
        );
    }
    Ok(())
}

enum Failure {
    /// Every file is as it was.
    Clean(Error),
    /// Some files are new, and could not be put back.
    HalfDone(Error),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Clean(error) => error,
            Failure::HalfDone(error) => {
                Self::Refused(format!("the save stopped half done ({error}); `gamedefs recover` finishes it"))
            }
        }
    }
}

fn replace(folder: &Folder, replacements: &[Replacement<'_>], created: &[PathBuf]) -> Result<(), Failure> {
    // Files that are written first and synced afterwards share the disk's flushes.
    const FILES_PER_FLUSH: usize = 64;
    let prepare = || -> Result<Vec<Staged>> {
        let batches = threads::map(replacements.chunks(FILES_PER_FLUSH), 1, |batch| stage(folder, batch));
        let staged: Vec<Staged> = batches.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let mut targets = BTreeSet::new();
        if let Some(twice) = staged.iter().find(|staged| !targets.insert(&staged.target)) {
            refuse!("nothing was saved, because links make two of the edited files one: {}", twice.target.display());
        }
        // As late as can be, to leave others the least time to change a file unnoticed.
        verify(
            replacements.iter().map(|replacement| (folder, &replacement.entry, replacement.old.as_deref())).collect(),
        )?;
        Ok(staged)
    };
    let staged = prepare().map_err(Failure::Clean)?;
    let changed = staged.iter().map(|staged| &staged.target).chain(created);
    let parents: BTreeSet<PathBuf> = changed.filter_map(|path| Some(path.parent()?.to_owned())).collect();

    let mut done = 0;
    let committed = staged.into_iter().try_for_each(|staged| staged.commit().map(|()| done += 1));
    let Err(error) = committed.and_then(|()| parents.iter().try_for_each(|path| sync_folder(path))) else {
        return Ok(());
    };
    let put_back = |Replacement { entry, old, new, .. }: &Replacement<'_>| {
        let reverse = Replacement::new(entry.clone(), new.clone(), old.clone());
        stage(folder, &[reverse])?.into_iter().try_for_each(Staged::commit)
    };
    Err(if replacements[..done].iter().try_for_each(put_back).is_ok() {
        Failure::Clean(error)
    } else {
        Failure::HalfDone(error)
    })
}

/// A replacement that lacks only its last, instant step. Dropping it leaves nothing behind.
struct Staged {
    target: PathBuf,
    /// None if the target is to be deleted.
    content: Option<TempPath>,
}

impl Staged {
    fn commit(self) -> Result<()> {
        match self.content {
            Some(content) => content.persist(&self.target).map_err(|failure| failure.error),
            None => fs::remove_file(&self.target),
        }
        .map_err(Error::at(self.target))
    }
}

fn stage(folder: &Folder, batch: &[Replacement<'_>]) -> Result<Vec<Staged>> {
    let write = |replacement: &Replacement<'_>| -> io::Result<_> {
        let target = target(folder, replacement);
        let former = fs::metadata(&target).ok();
        // A rename would go through, since it needs only the folder to be writable.
        if former.as_ref().is_some_and(|former| former.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let Some(bytes) = &replacement.new else { return Ok((target, None)) };
        let mut builder = tempfile::Builder::new();
        let mut file = builder
            .prefix(STAGED_PREFIX)
            .suffix(STAGED_SUFFIX)
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
        if let Some(former) = former.or_else(|| folder.path.join(replacement.formerly.as_ref()?.path()).metadata().ok())
        {
            // Only the superuser may give a file away, and only they need to.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                _ = fchown(file.as_file(), Some(former.uid()), Some(former.gid()))
                    .or_else(|_| fchown(file.as_file(), None, Some(former.gid())));
            }
            file.as_file().set_permissions(former.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        Ok((target, Some(file)))
    };
    let at = |replacement: &Replacement<'_>| Error::at::<io::Error>(folder.show(&replacement.entry));
    let written =
        batch.iter().map(|replacement| write(replacement).map_err(at(replacement))).collect::<Result<Vec<_>>>()?;
    let sync = |((target, file), replacement): ((_, Option<tempfile::NamedTempFile>), _)| {
        file.iter().try_for_each(|file| file.as_file().sync_all()).map_err(at(replacement))?;
        Ok(Staged { target, content: file.map(tempfile::NamedTempFile::into_temp_path) })
    };
    written.into_iter().zip(batch).map(sync).collect()
}

/// Writing goes through a link; deleting takes the link itself.
fn target(folder: &Folder, replacement: &Replacement<'_>) -> PathBuf {
    let path = folder.path.join(replacement.entry.path());
    if replacement.new.is_some() { path.canonicalize().unwrap_or(path) } else { path }
}

fn holds(folder: &Folder, entry: &Entry, bytes: Option<&[u8]>) -> Result<bool> {
    Ok(current(folder, entry)?.as_deref() == bytes)
}

fn create_folders(folder: &Folder, replacements: &[Replacement<'_>], created: &mut Vec<PathBuf>) -> Result<()> {
    let parents: BTreeSet<_> =
        replacements.iter().filter_map(|replacement| replacement.entry.path().parent()).collect();
    for parent in parents.into_iter().map(|parent| folder.path.join(parent)) {
        let missing: Vec<&Path> = parent.ancestors().take_while(|path| !path.exists()).collect();
        for path in missing.into_iter().rev() {
            fs::create_dir(path).map_err(Error::at(path))?;
            created.push(path.to_owned());
        }
    }
    Ok(())
}

/// Makes the renames in a folder durable. Windows cannot open a folder, and some file systems cannot sync one.
pub(super) fn sync_folder(path: &Path) -> Result<()> {
    match if cfg!(unix) { File::open(path).and_then(|folder| folder.sync_all()) } else { Ok(()) } {
        Err(error) if matches!(error.kind(), io::ErrorKind::InvalidInput | io::ErrorKind::Unsupported) => Ok(()),
        other => other.map_err(Error::at(path)),
    }
}
