//! What is to change in one form, as a tree.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cursor::Cursor;
use super::library::FileId;
use super::path::Step;

#[derive(Debug, Default)]
pub struct Patch {
    /// For an atom.
    pub text: Option<String>,
    pub is_removed: bool,
    /// For an item: the whole tag that takes its place, comments and all.
    pub markup: Option<String>,
    /// For a pointer.
    pub definition: Option<FileId>,
    /// For an array.
    pub length: Option<usize>,
    /// For an array: the indexes at which empty items come in.
    pub gap: Range<usize>,
    pub fields: BTreeMap<Box<str>, Patch>,
    pub items: BTreeMap<usize, Patch>,
}

impl Patch {
    pub fn at(&mut self, steps: &[Step]) -> &mut Self {
        steps.iter().fold(self, |patch, step| match step {
            Step::Field(name) => patch.fields.entry(name.clone()).or_default(),
            Step::Item(index) => patch.items.entry(*index).or_default(),
        })
    }

    /// Whether it does anything but remove, and so needs the tags on its path.
    pub fn adds(&self) -> bool {
        self.text.is_some()
            || self.markup.is_some()
            || self.definition.is_some()
            || self.length.is_some()
            || !self.gap.is_empty()
            || self.fields.values().any(Self::adds)
            || self.items.values().any(|item| item.is_removed || item.adds())
    }

    /// Removes the fields that it would write as empty, which is enough unless a parent sets them.
    pub fn remove_blanks(&mut self) {
        for field in self.fields.values_mut() {
            if field.text.as_deref() == Some("") || field.length == Some(0) {
                *field = Self { is_removed: true, ..Self::default() };
            }
        }
        self.fields.values_mut().chain(self.items.values_mut()).for_each(Self::remove_blanks);
    }

    /// What makes `actual` read as `wanted` does, if it does not yet.
    ///
    /// Items inherit by their index, so one that moves meets another item of the parent.
    pub fn pinning(wanted: Cursor<'_>, actual: Cursor<'_>) -> Option<Self> {
        let mut patch = Self::default();
        if wanted.atom().is_some() {
            let [wanted, actual] = [wanted, actual].map(|side| side.written_text().unwrap_or_default());
            patch.text = (wanted != actual).then(|| wanted.to_owned());
        } else if wanted.is_array() {
            patch.length = Some(wanted.length()).filter(|&length| length != actual.length());
            let pin =
                |(index, item)| Some((index, Self::pinning(item, actual.item(index).unwrap_or(actual.blank_item()))?));
            patch.items = wanted.items().enumerate().filter_map(pin).collect();
        } else if wanted.node.is_some() || actual.node.is_some() {
            let [chosen, current] = [wanted, actual].map(|side| side.definition().map(|definition| definition.id));
            patch.definition = chosen.filter(|_| chosen != current);
            let pin = |field: Cursor<'_>| {
                Some((field.element.name.clone(), Self::pinning(field, actual.field(&field.element.name)?)?))
            };
            patch.fields = wanted.fields().filter_map(pin).collect();
        }
        patch.adds().then_some(patch)
    }
}
