//! Spring's target categories, each of which is one bit of a word.

use foldhash::HashMap;

/// A set of categories. A slot can fire at a unit if their sets overlap.
pub(super) type Mask = u32;

pub(super) const ANY: Mask = Mask::MAX;

/// Gives out the bits in the order in which the game meets the names. Once they run out, a name matches nothing.
#[derive(Debug, Default)]
pub(super) struct Categories {
    bits: HashMap<String, Mask>,
    /// Many units have the very same list.
    lists: HashMap<String, Mask>,
}

impl Categories {
    /// `list` is in upper case, with single spaces.
    pub fn mask(&mut self, list: &str) -> Mask {
        if let Some(&mask) = self.lists.get(list) {
            return mask;
        }
        let mut bit = |name: &str| {
            self.bits.get(name).copied().unwrap_or_else(|| {
                let bit = (1 as Mask).checked_shl(self.bits.len() as u32).unwrap_or(0);
                self.bits.insert(name.to_owned(), bit);
                bit
            })
        };
        let mask = list.split_terminator(' ').fold(0, |mask, name| mask | bit(name));
        *self.lists.entry(list.to_owned()).or_insert(mask)
    }

    /// Those of the names that came too late.
    pub fn lost<'a>(&self, list: &'a str) -> impl Iterator<Item = &'a str> {
        list.split_terminator(' ').filter(|name| self.bits.get(*name) == Some(&0))
    }
}
