//! What selection, bulk edits, updates and diffs need to know about one kind of record.

use super::{Frame, Operation, Request, Type, Value};
use crate::error::Result;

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

/// What the values of one key are like.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub kind: Type,
    /// False if the type is only a guess from the values that there are, so that another would do no harm.
    pub is_declared: bool,
}

/// What one record has for one key.
#[derive(Clone, Debug)]
pub struct Cell<'a> {
    /// As the game has it, written or not.
    pub value: Value<'a>,
    pub is_written: bool,
    /// The value is a default that stands for "none" or "no limit".
    pub is_placeholder: bool,
}

impl<'a> Cell<'a> {
    /// As a table shows it.
    pub fn shown(self) -> Value<'a> {
        if self.is_placeholder { Value::Null } else { self.value }
    }
}

/// The records of one kind in one load. Keys come [spelt](Self::spell), and refusals are reasons without a subject.
pub trait Records: Sync {
    /// `unit`, say. Also the name of the table's index.
    fn noun(&self) -> &'static str;

    /// Sorted by name.
    fn roster(&self) -> &[Named];

    fn frame(&self, rows: &[Named], request: &Request) -> Result<Frame>;

    /// The key that a user means by this text.
    fn spell(&self, typed: &str) -> String {
        typed.to_ascii_lowercase()
    }

    /// The same for the header of a column, which also comes `folded`: in lower case, without blanks at its ends.
    fn spell_header(&self, _header: &str, folded: &str) -> String {
        folded.to_owned()
    }

    fn is_pattern(&self, key: &str) -> bool {
        super::is_pattern(key)
    }

    /// The value that a user's text stands for, if it is a label of the key.
    fn labelled(&self, _key: &str, _text: &str) -> Option<Value<'static>> {
        None
    }

    /// Whether a number may be written as a formula. Values then reach [`text_for`](Self::text_for) unconverted.
    fn has_formulas(&self) -> bool {
        false
    }

    /// The text that carries out arithmetic on a formula and keeps it one. None if there is a plain value.
    fn extend_formula(&self, _id: RecordId, _key: &str, _operation: &Operation) -> Result<Option<String>> {
        Ok(None)
    }

    /// Whether the table has this column although it is no key, as `file` is not.
    fn is_computed(&self, column: &str) -> bool;

    /// Fails, with a suggestion, if neither the game nor any record knows the key.
    fn key(&self, key: &str) -> Result<Key>;

    /// None for a key that the game does not know.
    fn declared_type(&self, key: &str) -> Option<Type>;

    /// The keys of one record that a pattern stands for.
    fn keys_matching(&self, id: RecordId, pattern: &str, for_arithmetic: bool) -> Vec<String>;

    fn cell(&self, id: RecordId, key: &str) -> Cell<'_>;

    /// What the record would have if it did not write the key.
    fn fallback(&self, id: RecordId, key: &str) -> Value<'_>;

    /// The number from which arithmetic starts; none if there is only a placeholder.
    fn operand(&self, id: RecordId, key: &str) -> Result<Option<f64>>;

    /// The text to write for a value of the key's type, or none if the game would notice no change.
    fn text_for(&self, id: RecordId, key: &str, value: &Value<'_>) -> Result<Option<String>>;

    /// The values that pending edits have replaced.
    fn former_values(&self, id: RecordId, key: &str) -> Vec<Value<'_>>;

    /// Whether there is anything to remove.
    fn can_unset(&self, id: RecordId, key: &str) -> Result<bool>;

    /// A name for people, such as the one that the game displays.
    fn title(&self, id: RecordId) -> Option<String>;

    /// Some keys, among which are all that one of the two records writes and that differ.
    fn keys_to_compare(&self, id: RecordId, other: &Self, other_id: RecordId) -> Vec<String>
    where
        Self: Sized;

    /// What a diff shows for a key whose value is the same in both records, if it should show anything.
    fn rewording(&self, _id: RecordId, _other: &Self, _other_id: RecordId, _key: &str) -> Option<[Value<'static>; 2]>
    where
        Self: Sized,
    {
        None
    }
}
