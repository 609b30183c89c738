//! The record of a save in progress, from which one that was killed can be finished.
//!
//! The file is the line `gamedefs save 1`, a line of JSON that lists each entry with the lengths of its old and new
//! bytes, and then those bytes in the same order.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Component, PathBuf};

use super::busy::patiently;
use super::sync::{sync_file, sync_folder};
use super::{Entry, Folder, Replacement};
use crate::error::{Error, Result, refuse};

const NAME: &str = ".gamedefs-save";
const FIRST_LINE: &[u8] = b"gamedefs save 1\n";

type Lengths = (Entry, Option<usize>, Option<usize>);

/// Holds a lock on its file, which tells a running save from a dead one.
pub(super) struct Journal {
    path: PathBuf,
    _lock: File,
}

/// The path of the record, if a save in this folder is running or was killed.
pub fn unfinished_save(folder: &Folder) -> Option<PathBuf> {
    folder.path.join(NAME).exists().then(|| folder.shown.join(NAME))
}

/// How to finish a save that was killed.
pub fn how_to_finish(folder: &Folder) -> String {
    format!(
        "run `gamedefs recover \"{}\"`, or call gamedefs.recover() with that folder, to finish it",
        // A backslash at the end would escape the quote.
        folder.shown.components().as_path().display()
    )
}

impl Journal {
    pub fn refuse_if_unfinished(folder: &Folder) -> Result<()> {
        if unfinished_save(folder).is_some() {
            refuse!(
                "nothing was saved, because another save there is running or was cut short; {}",
                how_to_finish(folder)
            );
        }
        Ok(())
    }

    pub fn begin(folder: &Folder, replacements: &[Replacement<'_>]) -> Result<Self> {
        let path = folder.path.join(NAME);
        let file = File::create_new(&path).map_err(Error::at(&path))?;
        // Where the file system has no locks, the file's mere existence still keeps other saves out.
        _ = file.try_lock();
        let write = || -> io::Result<()> {
            let length = |bytes: &Option<Cow<'_, [u8]>>| bytes.as_ref().map(|bytes| bytes.len());
            let lengths: Vec<Lengths> =
                replacements.iter().map(|one| (one.entry.clone(), length(&one.old), length(&one.new))).collect();
            let mut out = BufWriter::with_capacity(1 << 18, &file);
            out.write_all(FIRST_LINE)?;
            serde_json::to_writer(&mut out, &lengths)?;
            out.write_all(b"\n")?;
            replacements
                .iter()
                .flat_map(|one| [&one.old, &one.new])
                .flatten()
                .try_for_each(|bytes| out.write_all(bytes))?;
            out.flush()?;
            sync_file(&file)
        };
        let written = write().map_err(Error::at(&path)).and_then(|()| sync_folder(&folder.path));
        let journal = Self { path, _lock: file };
        match written {
            Ok(()) => Ok(journal),
            Err(error) => {
                journal.end();
                Err(error)
            }
        }
    }

    /// Takes over the record of a dead save. One that died while writing it had touched nothing, and lists nothing.
    pub fn resume(folder: &Folder) -> Result<Option<(Self, Vec<Replacement<'static>>)>> {
        fs::metadata(&folder.path).map_err(Error::at(&folder.shown))?;
        let Some(shown) = unfinished_save(folder) else { return Ok(None) };
        let (path, mut bytes) = (folder.path.join(NAME), Vec::new());
        let mut file = File::open(&path).map_err(Error::at(&shown))?;
        if matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)) {
            refuse!("the save in {} is still running", folder.shown.display());
        }
        file.read_to_end(&mut bytes).map_err(Error::at(&shown))?;
        if bytes.len() >= FIRST_LINE.len() && !bytes.starts_with(FIRST_LINE) {
            refuse!("{} is damaged, or from a later version of gamedefs", shown.display());
        }
        let replacements = parse(&bytes).unwrap_or_default();
        let stays_inside =
            |one: &Replacement<'_>| one.entry.path().components().all(|part| matches!(part, Component::Normal(_)));
        if !replacements.iter().all(stays_inside) {
            refuse!("{} names a file outside its folder, so no save of ours wrote it", shown.display());
        }
        Ok(Some((Self { path, _lock: file }, replacements)))
    }

    /// If the file cannot be removed, the next load reports it, and finishing finds nothing left to do.
    pub fn end(self) {
        _ = patiently(|| fs::remove_file(&self.path).map_err(Error::at(&self.path)));
    }
}

fn parse(bytes: &[u8]) -> Option<Vec<Replacement<'static>>> {
    let rest = bytes.strip_prefix(FIRST_LINE)?;
    let (list, mut rest) = rest.split_at(memchr::memchr(b'\n', rest)? + 1);
    let mut take = |length: Option<usize>| {
        length.map_or(Some(None), |length| Some(Some(rest.split_off(..length)?.to_vec().into())))
    };
    let lengths: Vec<Lengths> = serde_json::from_slice(list).ok()?;
    lengths.into_iter().map(|(entry, old, new)| Some(Replacement::new(entry, take(old)?, take(new)?))).collect()
}
