//! A folder as it was in a git revision, read through the `git` program without touching the work tree.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use super::packed::Packed;
use super::{Entry, Folder, MAX_FILE_BYTES, current};
use crate::error::{Error, Result, refuse};

#[derive(Debug)]
pub(super) struct Revision {
    folder: Folder,
    files: Vec<Blob>,
    /// Git stores LF and checks out CRLF, as it does by default on Windows.
    converts_line_ends: bool,
}

#[derive(Debug)]
struct Blob {
    name: String,
    hash: String,
    /// Why it cannot be read, if it cannot.
    obstacle: Option<&'static str>,
}

impl Revision {
    pub fn open(folder: &Path, revision: &str) -> Result<Self> {
        if revision.starts_with('-') {
            refuse!("'{revision}' is not a git revision");
        }
        let listing = git(folder, &["ls-tree", "-r", "-l", "-z", revision], "")
            .map_err(|cause| Error::Refused(format!("cannot read {} as of '{revision}': {cause}", folder.display())))?;
        let blob = |line: &[u8]| {
            let line = String::from_utf8_lossy(line);
            let (facts, name) = line.split_once('\t')?;
            let [mode, "blob", hash, size] = facts.split_whitespace().collect::<Vec<_>>()[..] else { return None };
            let is_too_large = size.parse().is_ok_and(|size: usize| size > MAX_FILE_BYTES);
            let obstacle =
                (mode == "120000").then_some("it is a link").or(is_too_large.then_some("it is larger than the limit"));
            Some(Blob { name: name.to_owned(), hash: hash.to_owned(), obstacle })
        };
        let files = listing.split(|&byte| byte == 0).filter_map(blob).collect();
        let setting = git(folder, &["config", "--type=bool", "core.autocrlf"], "");
        Ok(Self {
            folder: Folder::new(folder)?,
            files,
            converts_line_ends: setting.is_ok_and(|value| value == b"true\n"),
        })
    }

    /// With the line ends that git gave the file in the work tree; otherwise a patch would change every line.
    ///
    /// `cat-file --filters` cannot do this, because in a batch it prints the sizes from before the conversion.
    fn as_checked_out(&self, blob: &Blob, stored: Vec<u8>) -> Vec<u8> {
        let is_converted = self.converts_line_ends
            && memchr::memchr2(b'\r', 0, &stored).is_none()
            && current(&self.folder, &Entry::new(blob.name.clone()))
                .ok()
                .flatten()
                .is_some_and(|now| now.contains(&b'\r'));
        if is_converted { stored.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]) } else { stored }
    }
}

impl Packed for Revision {
    fn names(&self) -> Box<dyn Iterator<Item = (&str, u32)> + '_> {
        Box::new(self.files.iter().map(|blob| (&*blob.name, 0)))
    }

    fn read(&self, members: &[usize]) -> Vec<Result<Vec<u8>>> {
        let blobs = || members.iter().map(|&member| &self.files[member]);
        let wanted: String =
            blobs().filter(|blob| blob.obstacle.is_none()).map(|blob| format!("{}\n", blob.hash)).collect();
        let output = git(&self.folder.path, &["cat-file", "--batch=%(objectsize)", "--buffer"], &wanted);
        let mut rest = output.as_deref().unwrap_or_default();
        let mut next = || {
            let size = str::from_utf8(rest.split_off(..memchr::memchr(b'\n', rest)? + 1)?)
                .ok()?
                .trim()
                .parse::<usize>()
                .ok()?;
            Some(rest.split_off(..size + 1)?[..size].to_vec())
        };
        let read = |blob: &Blob| match (blob.obstacle, &output) {
            (Some(obstacle), _) => refuse!("{obstacle}"),
            (_, Err(cause)) => refuse!("{cause}"),
            _ => next()
                .map(|stored| self.as_checked_out(blob, stored))
                .ok_or_else(|| Error::Refused("git does not have its content".to_owned())),
        };
        blobs().map(read).collect()
    }
}

/// The output of a command, or else git's own words for what went wrong.
fn git(folder: &Path, arguments: &[&str], input: &str) -> Result<Vec<u8>, String> {
    let mut command = Command::new("git");
    command.arg("-C").arg(folder).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // A hook's variables name the repository relative to its root, and would mislead git in a subfolder.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    // Started from a program without a console, git would open one of its own.
    #[cfg(windows)]
    {
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    let mut child = command.spawn().map_err(|error| format!("git cannot be run ({error})"))?;
    let stdin = child.stdin.take();
    // Git answers while it is still being asked, so one thread could not do both.
    let output = std::thread::scope(|scope| {
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    });
    let output = output.map_err(|error| error.to_string())?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").to_owned())
    }
}
