//! Files that another program has open, which Windows lets nobody replace or delete.

use std::io;
use std::path::Path;
use std::time::Duration;

use crate::error::{Error, Result};

/// Repeats `attempt` for up to two seconds while its file is in use, as virus scanners and indexers soon let go.
pub(super) fn patiently<T>(mut attempt: impl FnMut() -> Result<T>) -> Result<T> {
    let mut pauses = (0..11).map(|doublings| Duration::from_millis(1 << doublings));
    loop {
        match attempt() {
            Err(Error::Io { path, source }) if may_be_in_use(&source) => {
                let Some(pause) = pauses.next() else {
                    let message = "the file is open in another program, or protected; close it there and try again";
                    return Err(Error::Io { path, source: io::Error::new(io::ErrorKind::PermissionDenied, message) });
                };
                std::thread::sleep(pause);
            }
            settled => return settled,
        }
    }
}

/// Fails where deleting or replacing the file would, for its being in use.
pub(super) fn wait_until_free(path: &Path) -> Result<()> {
    patiently(|| probe(path).map_err(Error::at(path)))
}

#[cfg(windows)]
fn probe(path: &Path) -> io::Result<()> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE: u32 = 0x0001_0000;
    const FILE_FLAG_OPEN_REPARSE_POINT: u32 = 0x0020_0000;
    std::fs::File::options().access_mode(DELETE).custom_flags(FILE_FLAG_OPEN_REPARSE_POINT).open(path).map(drop)
}

#[cfg(not(windows))]
fn probe(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Renaming over an open file gives the same error as a lack of rights.
fn may_be_in_use(error: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    const USER_MAPPED_FILE: i32 = 1224;
    cfg!(windows)
        && matches!(error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION | USER_MAPPED_FILE))
}
