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
    let (mut patch, mut empty_files) = (Vec::new(), String::new());
    for FileChange { path, old, new } in changes {
        let name = |side: &str, bytes: &Option<_>| {
            if bytes.is_some() { format!("{side}/{path}") } else { "/dev/null".to_owned() }
        };
        match (old.as_deref(), new.as_deref()) {
            (old, new) if old == new => {}
            // Only git's own header can speak of an empty file, and it would swallow a plain header that followed.
            (None, Some([])) => empty_files += &format!("diff --git a/{path} b/{path}\nnew file mode 100644\n"),
            (Some([]), None) => empty_files += &format!("diff --git a/{path} b/{path}\ndeleted file mode 100644\n"),
            (old_bytes, new_bytes) => {
                let mut options = diffy::DiffOptions::new();
                options.set_original_filename(name("a", old)).set_modified_filename(name("b", new));
                patch.extend(
                    options.create_patch_bytes(old_bytes.unwrap_or_default(), new_bytes.unwrap_or_default()).to_bytes(),
                );
            }
        }
    }
    patch.extend(empty_files.bytes());
    patch
}
