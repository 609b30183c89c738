//! Listing and reading a folder on disk.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};

/// A hundred times the largest definition file of any known mod.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// A folder from which many files are read.
#[derive(Debug)]
pub struct Folder {
    /// As the user wrote it, for messages.
    pub shown: PathBuf,
    /// Absolute, so that a later change of the working directory cannot redirect a save.
    pub path: PathBuf,
}

/// A file or folder somewhere below a [`Folder`].
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// The relative path, with `/` between its parts.
    pub name: String,
    /// The true path, where `name` cannot spell it because it is not Unicode.
    exact: Option<PathBuf>,
}

/// What lies in or below a folder.
#[derive(Debug, Default)]
pub struct Listing {
    pub files: Vec<Entry>,
    pub folders: Vec<Entry>,
    /// Subfolders that could not be listed.
    pub failures: Vec<Error>,
}

impl Entry {
    pub fn new(name: String) -> Self {
        Self { name, exact: None }
    }

    pub fn path(&self) -> &Path {
        self.exact.as_deref().unwrap_or(Path::new(&self.name))
    }

    pub fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    /// The file name without its extension.
    pub fn stem(&self) -> &str {
        self.file_name().rsplit_once('.').map_or(self.file_name(), |(stem, _)| stem)
    }

    /// In any letter case.
    pub fn has_extension(&self, extension: &str) -> bool {
        self.name.rsplit_once('.').is_some_and(|(_, found)| found.eq_ignore_ascii_case(extension))
    }

    pub fn child(&self, name: &std::ffi::OsStr) -> Self {
        let exact = (self.exact.is_some() || name.to_str().is_none()).then(|| self.path().join(name));
        let separator = if self.name.is_empty() { "" } else { "/" };
        Self { name: [&self.name, separator, &name.to_string_lossy()].concat(), exact }
    }
}

impl Folder {
    pub fn new(path: &Path) -> Result<Self> {
        // The folder of a bare file name is the empty path, which the system does not accept.
        let absolute = std::path::absolute(Path::new(".").join(path)).map_err(Error::at(path))?;
        Ok(Self { shown: path.to_owned(), path: absolute })
    }

    /// The path of an entry as the user would write it.
    pub fn show(&self, entry: &Entry) -> PathBuf {
        let mut shown = self.shown.clone();
        shown.extend(entry.path());
        shown
    }

    /// What lies directly in `folder`, in no particular order. The default entry is the root.
    pub fn list(&self, folder: &Entry) -> Result<Listing> {
        let mut listing = Listing::default();
        self.list_into(folder, &mut listing)?;
        Ok(listing)
    }

    /// What lies anywhere below `folder`. Links are followed, except into a part that is listed anyway.
    pub fn walk(&self, folder: &Entry) -> Result<Listing> {
        let mut listing = self.list(folder)?;
        let real_path = |entry: &Entry| fs::canonicalize(self.path.join(entry.path())).ok();
        let mut trees: Option<Vec<PathBuf>> = None;
        let mut next = 0;
        while let Some(subfolder) = listing.folders.get(next).cloned() {
            next += 1;
            if let Some(target) = self.path.join(subfolder.path()).is_symlink().then(|| real_path(&subfolder)).flatten()
            {
                let trees = trees.get_or_insert_with(|| real_path(folder).into_iter().collect());
                if trees.iter().any(|tree| target.starts_with(tree) || tree.starts_with(&target)) {
                    continue;
                }
                trees.push(target);
            }
            if let Err(failure) = self.list_into(&subfolder, &mut listing) {
                listing.failures.push(failure);
            }
        }
        Ok(listing)
    }

    fn list_into(&self, folder: &Entry, listing: &mut Listing) -> Result<()> {
        let mut add_all = || -> io::Result<()> {
            for found in fs::read_dir(self.path.join(folder.path()))? {
                let found = found?;
                let (kind, entry) = (found.file_type()?, folder.child(&found.file_name()));
                // Dot names are version control, editor backups and the `._x.fbi` that macOS leaves on other disks.
                if entry.file_name().starts_with('.') {
                    continue;
                }
                let is_folder = kind.is_dir() || (kind.is_symlink() && found.path().is_dir());
                if is_folder { &mut listing.folders } else { &mut listing.files }.push(entry);
            }
            Ok(())
        };
        add_all().map_err(|source| Error::Io { path: self.show(folder), source })
    }

    /// A reader for this folder's files, which threads can share.
    pub fn reader(&self) -> Result<Reader<'_>> {
        Ok(Reader {
            folder: self,
            #[cfg(unix)]
            handle: File::open(&self.path).map_err(Error::at(&self.shown))?,
        })
    }
}

/// Opens files relative to a folder that is already open, which spares the system most of each path.
#[derive(Debug)]
pub struct Reader<'a> {
    folder: &'a Folder,
    #[cfg(unix)]
    handle: File,
}

impl Reader<'_> {
    pub fn read(&self, entry: &Entry) -> Result<Vec<u8>> {
        self.open(entry).and_then(read_whole).map_err(|source| Error::Io { path: self.folder.show(entry), source })
    }

    #[cfg(unix)]
    fn open(&self, entry: &Entry) -> io::Result<File> {
        use rustix::fs::{Mode, OFlags, openat};
        // Without NONBLOCK, a pipe that is named like a definition file would hang the load.
        let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK;
        Ok(openat(&self.handle, entry.path(), flags, Mode::empty())?.into())
    }

    #[cfg(not(unix))]
    fn open(&self, entry: &Entry) -> io::Result<File> {
        File::open(self.folder.path.join(entry.path()))
    }
}

/// Reads one file, unless it is larger than [`MAX_FILE_BYTES`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    File::open(path).and_then(read_whole).map_err(Error::at(path))
}

/// Most files are tiny, so reading into a buffer that is already there beats asking for their size first.
fn read_whole(mut file: File) -> io::Result<Vec<u8>> {
    const SMALL_FILE_BYTES: usize = 64 << 10;
    thread_local!(static BUFFER: RefCell<Vec<u8>> = RefCell::new(vec![0; SMALL_FILE_BYTES]));
    let mut bytes = BUFFER.with_borrow_mut(|buffer| {
        let mut filled = 0;
        while filled < buffer.len() {
            match file.read(&mut buffer[filled..]) {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(buffer[..filled].to_vec())
    })?;
    if bytes.len() == SMALL_FILE_BYTES {
        let size = file.metadata()?.len();
        if size <= MAX_FILE_BYTES as u64 {
            bytes.reserve_exact((size as usize).saturating_sub(bytes.len()));
            file.take(MAX_FILE_BYTES as u64).read_to_end(&mut bytes)?;
        }
        if size.max(bytes.len() as u64) > MAX_FILE_BYTES as u64 {
            let message = format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
        }
    }
    Ok(bytes)
}
