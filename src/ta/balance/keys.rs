//! A record that is about to be asked for dozens of keys.

use std::borrow::Cow;

use crate::ta::{Engine, Record};
use crate::table::Value;
use crate::tdf::Child;

/// Gives what the engine has for each key, as [`Record::value`] does, without searching the section each time.
pub(super) struct Keys<'a> {
    pub record: Record<'a>,
    pub engine: Engine,
    /// For each child, a digest of its name.
    digests: Vec<u32>,
    children: Vec<Child<'a>>,
}

impl<'a> Keys<'a> {
    pub fn of(record: Record<'a>) -> Self {
        let mut children = Vec::with_capacity(96);
        children.extend(record.section.children());
        let digests = children.iter().map(|child| digest(child.name())).collect();
        Self { record, engine: record.game.engine, digests, children }
    }

    /// 0 for a key that the engine does not read.
    pub fn number(&self, key: &str) -> f64 {
        self.value(key).number().filter(|number| number.is_finite()).unwrap_or(0.0)
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.number(key) != 0.0
    }

    /// Empty for a key that the engine does not read.
    pub fn text(&self, key: &str) -> Cow<'a, str> {
        if let Value::Text(text) = self.value(key) { text } else { "".into() }
    }

    /// The text of a key, whether or not the engine reads it.
    pub fn written(&self, key: &str) -> Option<&'a [u8]> {
        let wanted = digest(key.as_bytes());
        // Counting needs no branch, and so is done in vector steps.
        match self.digests.iter().map(|&digest| u32::from(digest == wanted)).sum::<u32>() {
            0 if !key.contains('.') => None,
            1 if !key.contains('.') => {
                let field = self.children[self.digests.iter().position(|&digest| digest == wanted)?].as_field()?;
                field.key.eq_ignore_ascii_case(key.as_bytes()).then_some(field.value)
            }
            _ => self.record.written(key).map(|written| written.field.value),
        }
    }

    fn value(&self, key: &str) -> Value<'a> {
        let field = self.record.schema().field(key).filter(|field| field.is_read);
        field.map_or(Value::Null, |field| self.record.input(key, field, &|key| self.written(key)).value)
    }
}

/// The same in any letter case.
fn digest(name: &[u8]) -> u32 {
    let letter = |position: usize| name.get(position).map_or(0, |byte| byte | 0x20);
    u32::from_le_bytes([name.len() as u8, letter(0), letter(name.len() / 2), letter(name.len().wrapping_sub(1))])
}
