//! A record that is about to be asked for dozens of keys.

use std::borrow::Cow;

use crate::ta::fields::DAMAGE_DEFAULT;
use crate::ta::{Engine, Record};
use crate::table::Value;
use crate::tdf::NodeId;

const USUAL_KEYS: usize = 96;

/// Gives what the engine has for each key, as [`Record::value`] does, without searching the section each time.
pub(super) struct Keys<'a> {
    pub record: Record<'a>,
    pub engine: Engine,
    /// For each child, a digest of its name.
    digests: Vec<u32>,
    children: Vec<NodeId>,
}

impl<'a> Keys<'a> {
    pub fn of(record: Record<'a>) -> Self {
        let mut lists = (Vec::with_capacity(USUAL_KEYS), Vec::with_capacity(USUAL_KEYS));
        lists.extend(record.section.children().map(|child| (digest(child.name()), child.id())));
        let (digests, children) = lists;
        Self { record, engine: record.game.engine, digests, children }
    }

    /// 0 for a key that the engine does not read.
    pub fn number(&self, key: &str) -> f64 {
        self.value(key).number().filter(|number| number.is_finite()).unwrap_or(0.0)
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.number(key) != 0.0
    }

    pub fn is_commander(&self) -> bool {
        self.record.is_commander(|key| self.written(key))
    }

    /// Empty for a key that the engine does not read.
    pub fn text(&self, key: &str) -> Cow<'a, str> {
        if let Value::Text(text) = self.value(key) { text } else { "".into() }
    }

    /// The text of a key, whether or not the engine reads it. The only nested one that it knows is the default damage.
    pub fn written(&self, key: &str) -> Option<&'a [u8]> {
        if key == DAMAGE_DEFAULT || self.digests.len() > usize::from(u8::MAX) {
            return self.search(key);
        }
        let wanted = digest(key.as_bytes());
        // A sum needs no branch, and so is done in vector steps. It has the count above the position.
        let hit = |(position, &digest): (u32, &u32)| if digest == wanted { 1 << 16 | position } else { 0 };
        match (0..).zip(&self.digests).map(hit).sum::<u32>() {
            0 => None,
            sum if sum >> 16 == 1 => {
                let field = self.record.section.document.child(self.children[sum as usize & 0xffff]).as_field()?;
                field.key.eq_ignore_ascii_case(key.as_bytes()).then_some(field.value)
            }
            _ => self.search(key),
        }
    }

    fn search(&self, key: &str) -> Option<&'a [u8]> {
        self.record.written(key).map(|written| written.field.value)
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
