//! Swapping new contents in: each file in one step, and the earlier ones back again if one fails.

use std::collections::BTreeSet;
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::PathBuf;

use super::busy::patiently;
use super::staging::{Job, Provisional, refuse_if_read_only};
use super::sync::{sync_file, sync_folder};
use super::{Folder, Replacement, verify};
use crate::error::{Error, Result, refuse};
use crate::threads;

pub(super) enum Failure {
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

/// `created` are the folders that were made for these files.
pub(super) fn replace(folder: &Folder, replacements: &[Replacement<'_>], created: &[PathBuf]) -> Result<(), Failure> {
    let staged = prepare(folder, replacements).map_err(Failure::Clean)?;
    let changed = staged.iter().map(|staged| &staged.target).chain(created);
    let parents: BTreeSet<PathBuf> = changed.filter_map(|path| Some(path.parent()?.to_owned())).collect();

    let mut done = 0;
    let committed = staged.into_iter().try_for_each(|staged| staged.commit(folder).map(|()| done += 1));
    let Err(error) = committed.and_then(|()| parents.iter().try_for_each(|path| sync_folder(path))) else {
        return Ok(());
    };
    let put_back = |Replacement { entry, old, new, .. }: &Replacement<'_>| {
        let reverse = Replacement::new(entry.clone(), new.clone(), old.clone());
        stage(folder, &[reverse])?.into_iter().try_for_each(|staged| staged.commit(folder))
    };
    Err(if replacements[..done].iter().try_for_each(put_back).is_ok() {
        Failure::Clean(error)
    } else {
        Failure::HalfDone(error)
    })
}

/// Writing goes through a link; deleting takes the link itself.
pub(super) fn target(folder: &Folder, replacement: &Replacement<'_>) -> PathBuf {
    let path = folder.path.join(replacement.entry.path());
    if replacement.new.is_some() { path.canonicalize().unwrap_or(path) } else { path }
}

/// A replacement that lacks only its last, instant step. Dropping it leaves nothing behind.
struct Staged<'a> {
    replacement: &'a Replacement<'a>,
    target: PathBuf,
    /// None if the target is to be deleted.
    content: Option<Provisional>,
}

impl Staged<'_> {
    fn commit(mut self, folder: &Folder) -> Result<()> {
        let Replacement { entry, old, .. } = self.replacement;
        patiently(|| {
            // On Windows we may have waited for the very program that was changing the file. And only the disk knows
            // whether it takes a new name for one that this save has just written, such as `É` for `é`.
            if cfg!(windows) || old.is_none() {
                verify(vec![(folder, entry, old.as_deref())])?;
            }
            match &mut self.content {
                Some(content) => content.move_to(&self.target),
                None => fs::remove_file(&self.target),
            }
            .map_err(|error| Error::at(folder.show(entry))(error))
        })
    }
}

fn prepare<'a>(folder: &Folder, replacements: &'a [Replacement<'a>]) -> Result<Vec<Staged<'a>>> {
    // Files that are written first and synced afterwards share the disk's flushes. They are open meanwhile, and macOS
    // allows a process only 256.
    const MOST_OPEN_FILES: usize = 128;
    let per_flush = (MOST_OPEN_FILES / threads::count()).clamp(1, 64);
    let batches = threads::map(replacements.chunks(per_flush), 1, |batch| stage(folder, batch));
    let staged: Vec<Staged> = batches.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
    let mut targets = BTreeSet::new();
    if let Some(twice) = staged.iter().find(|staged| !targets.insert(&staged.target)) {
        let shown = folder.show(&twice.replacement.entry);
        refuse!("nothing was saved, because links make two of the edited files one: {}", shown.display());
    }
    // As late as can be, to leave others the least time to change a file unnoticed.
    verify(replacements.iter().map(|replacement| (folder, &replacement.entry, replacement.old.as_deref())).collect())?;
    Ok(staged)
}

fn stage<'a>(folder: &Folder, batch: &'a [Replacement<'a>]) -> Result<Vec<Staged<'a>>> {
    let write = |replacement: &'a Replacement<'a>| -> io::Result<_> {
        let target = target(folder, replacement);
        let former = fs::metadata(&target).ok();
        former.iter().try_for_each(refuse_if_read_only)?;
        let Some(bytes) = &replacement.new else { return Ok((Staged { replacement, target, content: None }, None)) };
        let (mut file, content) = Provisional::beside(&target, Job::Save)?;
        let former = former.or_else(|| folder.path.join(replacement.formerly.as_ref()?.path()).metadata().ok());
        former.iter().try_for_each(|former| take_permissions(&file, former))?;
        file.write_all(bytes)?;
        Ok((Staged { replacement, target, content: Some(content) }, Some(file)))
    };
    let at = |replacement: &Replacement<'_>| Error::at::<io::Error>(folder.show(&replacement.entry));
    let written =
        batch.iter().map(|replacement| write(replacement).map_err(at(replacement))).collect::<Result<Vec<_>>>()?;
    let sync = |(staged, file): (Staged<'a>, Option<File>)| {
        file.iter().try_for_each(sync_file).map_err(at(staged.replacement))?;
        Ok(staged)
    };
    written.into_iter().map(sync).collect()
}

fn take_permissions(file: &File, former: &Metadata) -> io::Result<()> {
    // Only the superuser may give a file away, and only they need to.
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        _ = fchown(file, Some(former.uid()), Some(former.gid())).or_else(|_| fchown(file, None, Some(former.gid())));
    }
    // A disk that gives all files the same permissions may refuse to set even those.
    if file.metadata()?.permissions() == former.permissions() {
        return Ok(());
    }
    file.set_permissions(former.permissions())
}
