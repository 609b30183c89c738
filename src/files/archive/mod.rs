//! The games' archives: HPI versions 1 and 2, zip and 7z.

mod chunk;
mod extract;
mod fault;
mod format;
mod hpi1;
mod hpi2;
mod hpi_writer;
mod limits;
mod lz77;
mod names;
mod pack;
mod pieces;
mod progress;
mod seven_zip;
mod source;
mod unpack;
mod zip;

use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fault::{Outcome, damaged};
pub use format::Format;
pub use pack::{pack, to_bytes};
pub use progress::Report;
use source::Window;
pub use unpack::unpack;

use crate::error::{Error, Result, refuse};

/// The directory of an archive on disk. The file is open only while it is being read.
#[derive(Debug)]
pub struct Archive {
    /// As the user wrote it, for messages.
    shown: PathBuf,
    /// Absolute, so that a later change of the working directory does no harm.
    path: PathBuf,
    stamp: Stamp,
    layout: Layout,
    members: Vec<Member>,
}

/// A file in an archive.
#[derive(Clone, Debug)]
pub struct Member {
    /// With `/` between its parts. It is as the archive has it, so it may be unsafe as a path.
    pub name: String,
    pub size: u64,
    /// Unix seconds in HPI version 2, where it decides between copies. Otherwise 0.
    pub date: u32,
    /// Where its data starts in the file. In 7z, the number of its entry.
    position: u64,
    packing: Packing,
}

/// What reading the members takes, besides the members.
#[derive(Debug)]
enum Layout {
    Hpi1 { cipher: chunk::Cipher, has_trailer: bool },
    Hpi2,
    Zip,
    SevenZip(Box<sevenz_rust2::Archive>),
}

#[derive(Clone, Copy, Debug)]
enum Packing {
    Stored,
    /// A table of lengths, then chunks of 64 KiB.
    ChunkTable,
    /// Chunks of any size, one after another.
    ChunkRow,
    Zip(zip::Packing),
    /// Part of a 7z block, which can only be decoded from its start.
    Block(usize),
}

/// Enough to tell that a file has been replaced.
#[derive(Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        Self { length: metadata.len(), modified: metadata.modified().ok() }
    }
}

impl Archive {
    /// Whether a game would take a file of this name for an archive.
    pub fn is_archive_name(name: &str) -> bool {
        Format::of_name(name).is_some()
    }

    /// Reads the directory and nothing else. The first bytes decide the format, whatever the name is.
    pub fn open(shown: &Path) -> Result<Self> {
        // Asked before opening, because opening a pipe would hang.
        if !fs::metadata(shown).map_err(Error::at(shown))?.is_file() {
            refuse!("{} is not a file, so it is not an archive", shown.display());
        }
        let path = std::path::absolute(shown).map_err(Error::at(shown))?;
        let (file, stamp) = open_stamped(&path, shown)?;
        let (layout, members) = read_directory(&file, stamp.length).map_err(|fault| fault.into_error(shown, None))?;
        Ok(Self { shown: shown.to_owned(), path, stamp, layout, members })
    }

    /// The files in stored order, without those that a later one of the same name hides.
    pub fn members(&self) -> &[Member] {
        &self.members
    }

    pub fn format(&self) -> Format {
        match self.layout {
            Layout::Hpi1 { .. } => Format::Hpi1,
            Layout::Hpi2 => Format::Hpi2,
            Layout::Zip => Format::Zip,
            Layout::SevenZip(_) => Format::SevenZip,
        }
    }

    /// Whether this is a version 1 archive without the closing copyright line, which TA skips in silence.
    pub fn lacks_trailer(&self) -> bool {
        matches!(self.layout, Layout::Hpi1 { has_trailer: false, .. })
    }

    /// Unpacks the members at these indices of [`members`](Self::members), each to at most `limit` bytes.
    pub fn read_many(&self, wanted: &[usize], limit: usize) -> Vec<Result<Vec<u8>>> {
        // A damaged directory can claim any size, so beyond this a buffer grows only with what really unpacks.
        const TRUSTED_BYTES: u64 = 1 << 20;
        self.extract(wanted, limit as u64, |index, content| {
            let mut bytes = Vec::with_capacity(self.members[index].size.min(TRUSTED_BYTES) as usize);
            content(&mut |piece| {
                bytes.extend_from_slice(piece);
                Ok(())
            })?;
            Ok(bytes)
        })
    }

    /// Unpacks members by name, in any letter case and with either kind of slash.
    pub fn read_named(&self, wanted: &[String], limit: usize) -> Result<Vec<Vec<u8>>> {
        let names = || self.members.iter().map(|member| &member.name);
        let indices: foldhash::HashMap<String, usize> =
            names().map(|name| name.to_ascii_lowercase()).zip(0..).collect();
        let find = |name: &String| {
            let folded = name.to_ascii_lowercase();
            // A backslash is a separator unless a member really has one in its name.
            indices.get(&folded).or_else(|| indices.get(&folded.replace('\\', "/"))).copied().ok_or_else(|| {
                let hint = crate::wording::suggest(name, names().filter(|name| !name.contains(char::is_control)));
                Error::Missing(format!("{} holds no {}{hint}", self.shown.display(), names::quote(name)))
            })
        };
        self.read_many(&wanted.iter().map(find).collect::<Result<Vec<_>>>()?, limit).into_iter().collect()
    }

    fn reopen(&self) -> Result<File> {
        let (file, stamp) = open_stamped(&self.path, &self.shown)?;
        if stamp != self.stamp {
            refuse!("{} has changed on disk since it was opened; load it again", self.shown.display());
        }
        Ok(file)
    }
}

fn open_stamped(path: &Path, shown: &Path) -> Result<(File, Stamp)> {
    let file = File::open(path).map_err(Error::at(shown))?;
    let stamp = file.metadata().map_err(Error::at(shown))?.into();
    Ok((file, stamp))
}

fn read_directory(file: &File, length: u64) -> Outcome<(Layout, Vec<Member>)> {
    let mut window = Window::new(file, length);
    let (layout, members) = match window.get(0, 8)? {
        start if start == hpi1::SIGNATURE => hpi1::read_directory(&mut window)?,
        start if start == hpi2::SIGNATURE => hpi2::read_directory(&mut window)?,
        [b'P', b'K', ..] => zip::read_directory(file, length)?,
        [b'7', b'z', ..] => seven_zip::read_directory(file)?,
        start if start.starts_with(b"BANK") || start.ends_with(b"BANK") => damaged!("it is a saved game"),
        _ => damaged!("it does not start like an HPI, zip or 7z archive"),
    };
    let total = limits::check_unpacked_size(members.iter().map(|member| member.size))?;
    if !matches!(layout, Layout::SevenZip(_)) {
        if let Some(lost) = members.iter().find(|member| member.size > 0 && member.position >= length) {
            damaged!("it is cut short or damaged: {} lies past its end", names::quote(&lost.name));
        }
        if total / limits::BEST_RATIO > length {
            damaged!("it claims to unpack to more than a file of its size can hold");
        }
    }
    Ok((layout, members))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_member_has_its_own_result_until_the_file_changes() -> Result<()> {
        let files = [("units/b.fbi".to_owned(), &[7; 5000][..]), ("a.txt".to_owned(), &b"small"[..])];
        for format in [Format::Hpi1, Format::Zip] {
            let file = tempfile::NamedTempFile::new().unwrap();
            fs::write(&file, to_bytes(format, &files)?).unwrap();
            let archive = Archive::open(file.path())?;
            assert_eq!((archive.format(), archive.lacks_trailer()), (format, false));

            let [large, small] = archive.read_many(&[1, 0], 4999).try_into().unwrap();
            assert!(large.unwrap_err().to_string().contains("the limit is 4999"));
            assert_eq!(small?, b"small");
            assert_eq!(archive.read_many(&[1], 5000).remove(0)?, files[0].1);

            file.as_file().set_modified(SystemTime::UNIX_EPOCH).unwrap();
            assert!(archive.read_many(&[0], 5000).remove(0).unwrap_err().to_string().contains("changed on disk"));
        }
        Ok(())
    }
}
