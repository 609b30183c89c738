//! Makes an archive of a folder, or of files in memory.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::ops::{ControlFlow, Range};
use std::path::Path;

use super::limits::{MAX_DIRECTORY_BYTES, MAX_ENTRIES, MAX_UNPACKED_BYTES};
use super::names::{danger, find_clash, folders_of, quote};
use super::pieces::{Input, Pieces};
use super::progress::{Progress, Report};
use super::source::{Cursor, STEP_BYTES};
use super::{Format, hpi_writer, zip};
use crate::error::{Error, Result, refuse};
use crate::files::busy::patiently;
use crate::files::staging::{Job, Provisional, refuse_if_read_only};
use crate::files::sync::sync_file;
use crate::files::{Encoding, Entry, Folder};
use crate::threads;

/// Those that start with a dot, such as `.git`, are left out with all other such names.
const VERSION_CONTROL_FOLDERS: [&str; 3] = ["CVS", "_darcs", "_svn"];
/// Windows Explorer hides these, so their owner does not know that they are there.
const EXPLORER_FILES: [&str; 2] = ["Thumbs.db", "desktop.ini"];

/// Packs what lies below `folder`, and returns the number of files. The same files always give the same bytes.
pub fn pack(folder: &Path, output: &Path, overwrite: bool, report: Report) -> Result<usize> {
    let format = Format::for_output(output)?;
    if !overwrite && output.symlink_metadata().is_ok() {
        refuse!("{} exists already; ask to overwrite it, or choose another name", output.display());
    }
    // A link stays a link.
    let target = output.canonicalize().or_else(|_| std::path::absolute(output)).map_err(Error::at(output))?;
    target.metadata().iter().try_for_each(refuse_if_read_only).map_err(Error::at(output))?;
    let folder = Folder::new(folder)?;
    let entries = list(&folder, &target)?;
    let measured = threads::map(entries.iter().enumerate(), 64, |(index, entry)| measure(&folder, entry, index));
    let files = plan(format, measured.into_iter().collect::<Result<_>>()?)?;

    let progress = Progress::new(report, files.iter().map(|file| file.size).sum());
    let fetch = |file: &Input, range| read_part(&folder, &entries[file.index], file.size, range);
    let stage = || -> io::Result<Provisional> {
        let (file, staged) = Provisional::beside(&target, Job::Other)?;
        let mut pieces = Pieces::new(format, &files, &fetch, &progress);
        write(format, &mut pieces, BufWriter::with_capacity(STEP_BYTES, &file))?;
        sync_file(&file).map(|()| staged)
    };
    let mut staged = stage().map_err(|error| error.downcast().unwrap_or_else(Error::at(output)))?;
    progress.finish()?;
    // Not every disk can rename without replacing, but all can refuse to create a file twice.
    let claim = (!overwrite).then(|| Provisional::at(&target).map(|(_, claim)| claim));
    let mut claim = claim.transpose().map_err(Error::at(output))?;
    patiently(|| staged.move_to(&target).map_err(Error::at(output)))?;
    claim.iter_mut().for_each(Provisional::keep);
    Ok(files.len())
}

/// An archive of these files, each given as its `/`-separated path and its content.
pub fn to_bytes(format: Format, files: &[(String, &[u8])]) -> Result<Vec<u8>> {
    let inputs = files.iter().zip(0..).map(|((name, bytes), index)| Input {
        name: name.clone(),
        size: bytes.len() as u64,
        index,
    });
    let inputs = plan(format, inputs.collect())?;
    let fetch = |file: &Input, part: Range<u64>| Ok(files[file.index].1[part.start as usize..part.end as usize].into());
    let progress = Progress::new(&|_, _| ControlFlow::Continue(()), 0);
    let mut output = io::Cursor::new(Vec::new());
    write(format, &mut Pieces::new(format, &inputs, &fetch, &progress), &mut output)
        .map_err(|error| Error::Refused(error.to_string()))?;
    Ok(output.into_inner())
}

fn write(format: Format, pieces: &mut Pieces, output: impl Write + Seek) -> io::Result<()> {
    match format {
        Format::Hpi1 => hpi_writer::write(pieces, output),
        Format::Zip => zip::write(pieces, output),
        Format::Hpi2 | Format::SevenZip => Err(io::Error::other("only HPI version 1 and zip archives can be written")),
    }
}

fn list(folder: &Folder, output: &Path) -> Result<Vec<Entry>> {
    let mut listing = folder.walk(&Entry::default())?;
    if let Some(failure) = listing.failures.pop() {
        return Err(failure);
    }
    listing.files.retain(|entry| {
        let is_output = crate::files::Archive::is_archive_name(&entry.name)
            && folder.path.join(entry.path()).canonicalize().is_ok_and(|path| path == output);
        let is_explorers = EXPLORER_FILES.iter().any(|name| name.eq_ignore_ascii_case(entry.file_name()));
        !is_output
            && !is_explorers
            && !entry.name.rsplit('/').skip(1).any(|part| VERSION_CONTROL_FOLDERS.contains(&part))
    });
    if listing.files.is_empty() {
        refuse!("{} holds no files to pack", folder.shown.display());
    }
    Ok(listing.files)
}

fn measure(folder: &Folder, entry: &Entry, index: usize) -> Result<Input> {
    let metadata =
        fs::metadata(folder.path.join(entry.path())).map_err(|error| Error::at(folder.show(entry))(error))?;
    if !metadata.is_file() {
        refuse!("cannot pack {}: it is not an ordinary file", folder.show(entry).display());
    }
    if entry.path().to_str().is_none() {
        refuse!("cannot pack {}: its name is not valid Unicode", folder.show(entry).display());
    }
    Ok(Input { name: entry.name.clone(), size: metadata.len(), index })
}

/// Sorts the files, and refuses whatever the game could not find or we would not read back.
fn plan(format: Format, mut files: Vec<Input>) -> Result<Vec<Input>> {
    files.sort_by_cached_key(|file| (file.name.to_ascii_lowercase(), file.name.clone()));
    for Input { name, size, .. } in &files {
        if let Some(reason) = danger(name) {
            refuse!("cannot pack {}: its path {reason}", quote(name));
        }
        if format == Format::Hpi1 && Encoding::WINDOWS_1252.encode(name).is_err() {
            refuse!("cannot pack {}: names in an HPI archive are limited to Windows-1252", quote(name));
        }
        if *size >= u32::MAX.into() {
            refuse!("cannot pack {}: the games cannot read a file of 4 GiB or more", quote(name));
        }
    }
    if let Some((one, other)) = find_clash(files.iter().map(|file| file.name.as_str())) {
        refuse!("cannot pack both {} and {}: the game ignores case, so their names clash", quote(one), quote(other));
    }
    // A zip spends about this much on an entry besides its name, and HPI less.
    const ENTRY_BYTES: usize = 64;
    let folders: foldhash::HashSet<&str> = files.iter().flat_map(|file| folders_of(&file.name)).collect();
    let paths = files.iter().map(|file| file.name.as_str()).chain(folders.iter().copied());
    if files.len() + folders.len() > MAX_ENTRIES
        || paths.map(|path| path.len() + ENTRY_BYTES).sum::<usize>() > MAX_DIRECTORY_BYTES
    {
        refuse!("cannot pack {} files: that is too many for one archive's directory", files.len());
    }
    if files.iter().map(|file| file.size).sum::<u64>() > MAX_UNPACKED_BYTES {
        refuse!("cannot pack more than {} GiB into one archive", MAX_UNPACKED_BYTES >> 30);
    }
    Ok(files)
}

fn read_part(folder: &Folder, entry: &Entry, size: u64, range: Range<u64>) -> Result<Vec<u8>> {
    let length = range.end - range.start;
    // Asking for a byte past the end shows whether the file has grown.
    let asked = length + u64::from(range.end == size);
    let mut bytes = Vec::with_capacity(asked as usize);
    File::open(folder.path.join(entry.path()))
        .and_then(|file| Cursor::new(&file, range.start).take(asked).read_to_end(&mut bytes))
        .map_err(|error| Error::at(folder.show(entry))(error))?;
    if bytes.len() as u64 != length {
        refuse!("{} changed while it was being packed", folder.show(entry).display());
    }
    Ok(bytes)
}
