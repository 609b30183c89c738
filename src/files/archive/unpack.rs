//! Writes an archive's files into a folder: all of them, or none.

use std::collections::BTreeSet;
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::Archive;
use super::extract::Content;
use super::names::{danger, find_clash, folders_of, quote};
use super::progress::{Progress, Report};
use crate::error::{Error, Result, refuse};
use crate::files::busy::{patiently, wait_until_free};
use crate::files::staging::{Job, Provisional, refuse_if_read_only};
use crate::wording::{count, some_of};

/// Unpacks every member below `folder`, and returns their number.
pub fn unpack(archive: &Archive, folder: &Path, overwrite: bool, report: Report) -> Result<usize> {
    check_names(archive)?;
    let missing = missing_folders(archive, folder)?;
    let replaced = files_to_replace(archive, folder, &missing, overwrite)?;

    let mut made = MadeFolders(Vec::new());
    for path in missing {
        match fs::create_dir(&path) {
            Ok(()) => made.0.push(path),
            // Where the disk ignores case, two spellings are one folder.
            Err(_) if path.symlink_metadata().is_ok_and(|found| found.is_dir()) => {}
            Err(error) => return Err(Error::at(path)(error)),
        }
    }
    let mut written = write_files(archive, folder, &replaced, report)?;
    let replacing = written.iter_mut().zip(archive.members()).zip(replaced).filter(|(_, replaces)| *replaces);
    let replacing: Vec<_> = replacing.map(|((file, member), _)| (file, folder.join(&member.name))).collect();
    // A replacement cannot be undone, so whatever would stop one must be found before the first.
    for (_, path) in &replacing {
        look_up(path)?.iter().try_for_each(refuse_if_read_only).map_err(Error::at(path))?;
        wait_until_free(path)?;
    }
    for (file, path) in replacing {
        patiently(|| file.move_to(&path).map_err(Error::at(&path)))?;
    }
    written.iter_mut().for_each(Provisional::keep);
    made.0.clear();
    Ok(archive.members().len())
}

/// Folders to remove again if unpacking fails, outermost first.
struct MadeFolders(Vec<PathBuf>);

impl Drop for MadeFolders {
    fn drop(&mut self) {
        self.0.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

fn check_names(archive: &Archive) -> Result<()> {
    let (shown, names) = (archive.shown.display(), archive.members().iter().map(|member| member.name.as_str()));
    if let Some((name, reason)) = names.clone().find_map(|name| Some((name, danger(name)?))) {
        refuse!("cannot unpack {shown}: the path {} {reason}", quote(name));
    }
    if let Some((file, other)) = find_clash(names) {
        refuse!("cannot unpack {shown}: {} is a file, but also a folder of {}", quote(file), quote(other));
    }
    Ok(())
}

/// The folders that have to be made, outermost first. Refuses if a link or a file stands in for one.
fn missing_folders(archive: &Archive, target: &Path) -> Result<BTreeSet<PathBuf>> {
    // The user chose the target, so links on the way to it are theirs to follow.
    let outer = target.ancestors().take_while(|path| !path.as_os_str().is_empty() && !path.exists());
    let mut missing: BTreeSet<PathBuf> = outer.map(Path::to_owned).collect();
    let inner: BTreeSet<&str> = archive.members().iter().flat_map(|member| folders_of(&member.name)).collect();
    for path in inner.into_iter().map(|name| target.join(name)) {
        match look_up(&path)? {
            None => drop(missing.insert(path)),
            Some(found) if found.is_dir() => {}
            Some(found) => {
                let kind = if found.is_symlink() { "a link, which could lead anywhere" } else { "not a folder" };
                refuse!("cannot unpack {}: {} is {kind}", archive.shown.display(), path.display());
            }
        }
    }
    Ok(missing)
}

/// For each member, whether something is in its place already.
fn files_to_replace(
    archive: &Archive,
    target: &Path,
    missing: &BTreeSet<PathBuf>,
    overwrite: bool,
) -> Result<Vec<bool>> {
    let (shown, members) = (archive.shown.display(), archive.members());
    if missing.contains(target) {
        return Ok(vec![false; members.len()]);
    }
    let is_taken = |path: PathBuf| match look_up(&path)? {
        Some(found) if found.is_dir() => refuse!("cannot unpack {shown}: {} is a folder", path.display()),
        found => Ok(found.is_some()),
    };
    let taken: Vec<bool> = members.iter().map(|member| is_taken(target.join(&member.name))).collect::<Result<_>>()?;
    let names: Vec<&str> = members.iter().zip(&taken).filter(|(_, taken)| **taken).map(|(one, _)| &*one.name).collect();
    if !overwrite && !names.is_empty() {
        let (number, target, listed) = (count(names.len(), "file"), target.display(), some_of(names));
        refuse!(
            "unpacking {shown} would replace {number} in {target}: {listed}; ask to overwrite, or choose another folder"
        );
    }
    Ok(taken)
}

/// What is at a path, without following a link there.
fn look_up(path: &Path) -> Result<Option<Metadata>> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        found => found.map(Some).map_err(Error::at(path)),
    }
}

/// Each file is removed again unless it is kept. One that replaces another is written beside it.
fn write_files(archive: &Archive, target: &Path, replaced: &[bool], report: Report) -> Result<Vec<Provisional>> {
    let members = archive.members();
    let progress = Progress::new(report, members.iter().map(|member| member.size).sum());
    let absolute = std::path::absolute(Path::new(".").join(target)).map_err(Error::at(target))?;
    let write_one = |index: usize, content: &mut Content| {
        progress.advance(0)?;
        let name = &members[index].name;
        let blame = |error| Error::at(target.join(name))(error);
        let path = absolute.join(name);
        let created = if replaced[index] { Provisional::beside(&path, Job::Other) } else { Provisional::at(&path) };
        let (mut file, guard) = created.map_err(blame)?;
        content(&mut |piece| {
            file.write_all(piece).map_err(blame)?;
            progress.advance(piece.len())
        })?;
        Ok(guard)
    };
    // The first failure stops the rest, whose errors then say no more than that.
    let first_failure = OnceLock::new();
    let all: Vec<usize> = (0..members.len()).collect();
    let mut written = archive.extract(&all, u64::MAX, |index, content| {
        write_one(index, content).inspect_err(|_| {
            if progress.stop() {
                first_failure.get_or_init(|| index);
            }
        })
    });
    if let Some(&index) = first_failure.get() {
        written.swap(0, index);
    }
    let written = written.into_iter().collect::<Result<_>>()?;
    progress.finish()?;
    Ok(written)
}
