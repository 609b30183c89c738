//! Several folders seen as one, without regard to letter case.

use super::Entry;

/// A file of one layer.
#[derive(Clone, Debug)]
pub struct Layered {
    /// Counted from the bottom.
    pub layer: usize,
    pub entry: Entry,
    /// The lower-case path that decides which files are copies of each other.
    pub key: String,
    /// A lower layer has a copy, which would come to light if this one were deleted.
    pub hides_another: bool,
}

impl Layered {
    /// A file that is known by its path below `folder`, so that layers may spell that folder differently.
    pub fn below(folder: &Entry, layer: usize, entry: Entry) -> Self {
        let key = entry.name[folder.name.len()..].trim_start_matches('/').to_ascii_lowercase();
        Self { layer, entry, key, hides_another: false }
    }
}

/// Keeps of each file the copy with the greatest `precedence`, in the order of their keys.
///
/// `clash` hears of each file that loses to one in its own layer, and of the winner. Windows, where the games
/// run, cannot hold both.
pub fn overlay<P: Ord>(
    mut files: Vec<Layered>,
    precedence: impl Fn(&Layered) -> P,
    mut clash: impl FnMut(&Layered, &Layered),
) -> Vec<Layered> {
    files.sort_unstable_by(|a, b| {
        a.key.cmp(&b.key).then_with(|| (precedence(b), &a.entry.name).cmp(&(precedence(a), &b.entry.name)))
    });
    files.dedup_by(|hidden, kept| {
        if hidden.key == kept.key && hidden.layer == kept.layer {
            clash(hidden, kept);
        }
        kept.hides_another |= hidden.key == kept.key;
        hidden.key == kept.key
    });
    files
}
