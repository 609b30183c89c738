//! The names in one folder on disk.

use std::ffi::OsStr;
use std::path::Path;
use std::{fs, io};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
}

impl From<fs::FileType> for Kind {
    fn from(kind: fs::FileType) -> Self {
        match (kind.is_symlink(), kind.is_dir()) {
            (true, _) => Self::Link,
            (_, true) => Self::Folder,
            _ => Self::File,
        }
    }
}

/// The standard library would allocate twice for each name.
#[cfg(target_os = "linux")]
pub fn read_names(path: &Path, mut each: impl FnMut(&OsStr, Kind)) -> io::Result<()> {
    use std::os::unix::ffi::OsStrExt;

    use rustix::fs::{FileType, Mode, OFlags, RawDir, open};

    let mut buffer = [std::mem::MaybeUninit::uninit(); 32 << 10];
    let handle = open(path, OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?;
    let mut names = RawDir::new(handle, &mut buffer);
    while let Some(found) = names.next().transpose()? {
        let name = OsStr::from_bytes(found.file_name().to_bytes());
        let kind = match found.file_type() {
            FileType::Directory => Kind::Folder,
            FileType::Symlink => Kind::Link,
            FileType::Unknown => path.join(name).symlink_metadata()?.file_type().into(),
            _ => Kind::File,
        };
        each(name, kind);
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub fn read_names(path: &Path, mut each: impl FnMut(&OsStr, Kind)) -> io::Result<()> {
    for found in fs::read_dir(path)? {
        let found = found?;
        each(&found.file_name(), found.file_type()?.into());
    }
    Ok(())
}
