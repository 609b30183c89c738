//! The identity of a record.

/// Names one record for good, through edits and renames: a file of its load, and a node in that file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId {
    pub file: u32,
    pub node: u32,
}

/// A record with its lower-case name.
#[derive(Clone, Debug)]
pub struct Named {
    pub name: String,
    pub id: RecordId,
}

/// Looks `name` up, in any letter case, among records that are sorted by name.
pub fn find<'a>(sorted: &'a [Named], name: &str) -> Option<&'a Named> {
    let name = name.to_ascii_lowercase();
    sorted.binary_search_by(|record| record.name.cmp(&name)).ok().map(|found| &sorted[found])
}
