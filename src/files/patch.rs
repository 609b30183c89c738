//! Changes to files as a unified diff.

/// One file before and after. None means that there is no such file.
#[derive(Clone, Debug)]
pub struct FileChange {
    /// Relative, with `/` between its parts.
    pub path: String,
    pub old: Option<Vec<u8>>,
    pub new: Option<Vec<u8>>,
}

/// A patch for `git apply`, run in the folder from which the paths start. It keeps each file's own bytes.
pub fn unified_diff(changes: &[FileChange]) -> Vec<u8> {
    let mut patch = Vec::new();
    for FileChange { path, old, new } in changes {
        let mut add = |old: Option<&[u8]>, new: Option<&[u8]>| {
            let name = |side: &str, bytes: Option<_>| {
                bytes.map_or_else(|| "/dev/null".to_owned(), |_| format!("{side}/{path}"))
            };
            let mut options = diffy::DiffOptions::new();
            options.set_original_filename(name("a", old)).set_modified_filename(name("b", new));
            patch.extend(options.create_patch_bytes(old.unwrap_or_default(), new.unwrap_or_default()).to_bytes());
        };
        match (old.as_deref(), new.as_deref()) {
            (old, new) if old == new => {}
            // A plain patch cannot speak of an empty file, and git's own headers count paths from the repository's
            // root and not from the mod's. So the file passes through a state with one line.
            (old @ (None | Some([])), new @ (None | Some([]))) => {
                add(old, Some(b"//\n"));
                add(Some(b"//\n"), new);
            }
            (old, new) => add(old, new),
        }
    }
    patch
}
