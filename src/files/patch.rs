//! Changes to files as a unified diff.

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};
use serde::{Deserialize, Serialize};

use crate::wording::one_line;

/// One file before and after. None means that there is no such file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileChange {
    /// Relative, with `/` between its parts.
    pub path: String,
    #[serde(with = "serde_bytes")]
    pub old: Option<Vec<u8>>,
    #[serde(with = "serde_bytes")]
    pub new: Option<Vec<u8>>,
}

/// A patch for `git apply`, run in the folder from which the paths start. It keeps each file's own bytes.
pub fn unified_diff(changes: &[FileChange]) -> Vec<u8> {
    let mut patch = Vec::new();
    for FileChange { path, old, new } in changes {
        let mut add = |old: Option<&[u8]>, new: Option<&[u8]>| {
            for (mark, side, bytes) in [("---", "a", old), ("+++", "b", new)] {
                // The tab tells git where a name with spaces ends.
                let name = bytes.map_or_else(|| "/dev/null".to_owned(), |_| format!("{side}/{}\t", one_line(path)));
                patch.extend(format!("{mark} {name}\n").bytes());
            }
            write_hunks(old.unwrap_or_default(), new.unwrap_or_default(), &mut patch);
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

/// The library's own printer takes only UTF-8.
fn write_hunks(old: &[u8], new: &[u8], patch: &mut Vec<u8>) {
    const CONTEXT: u32 = 3;
    let input = InternedInput::new(old, new);
    let hunks: Vec<Hunk> = Diff::compute(Algorithm::Myers, &input).hunks().collect();
    for group in hunks.chunk_by(|a, b| b.before.start - a.before.end <= 2 * CONTEXT) {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let (lead, tail) =
            (first.before.start.min(CONTEXT), (input.before.len() as u32 - last.before.end).min(CONTEXT));
        let extent = |start: u32, end: u32| {
            format!("{},{}", start - lead + u32::from(end + tail > start - lead), end + tail - (start - lead))
        };
        patch.extend(
            format!(
                "@@ -{} +{} @@\n",
                extent(first.before.start, last.before.end),
                extent(first.after.start, last.after.end)
            )
            .bytes(),
        );
        let mut write = |mark: u8, side: &[imara_diff::Token], lines: std::ops::Range<u32>| {
            for line in lines.map(|number| input.interner[side[number as usize]]) {
                patch.push(mark);
                patch.extend(line);
                patch.extend(if line.ends_with(b"\n") { &b""[..] } else { b"\n\\ No newline at end of file\n" });
            }
        };
        let mut written = first.before.start - lead;
        for hunk in group {
            write(b' ', &input.before, written..hunk.before.start);
            write(b'-', &input.before, hunk.before.clone());
            write(b'+', &input.after, hunk.after.clone());
            written = hunk.before.end;
        }
        write(b' ', &input.before, written..written + tail);
    }
}
