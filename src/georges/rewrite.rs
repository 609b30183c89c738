//! Carries a change out on the text of one form.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::cursor::Cursor;
use super::definition::Definition;
use super::form::Form;
use super::form_file::FormFile;
use super::layout::{NewTag, Splicer};
use super::library::{Library, key_of};
use super::patch::Patch;
use super::source::{Tag, children, inner_text};
use crate::error::{Error, Result, refuse};

impl Form {
    pub(super) fn patched(&self, patch: &Patch) -> Result<Arc<FormFile>> {
        self.file.rewritten(&self.library, |splicer, root| {
            children(root, "STRUCT").take(1).try_for_each(|tag| apply(splicer, tag, self.cursor(), patch))
        })
    }

    /// Where each tag ends, by where it starts.
    pub(super) fn tag_ends(&self) -> HashMap<usize, usize> {
        let Ok(document) = self.file.source.parse("FORM") else { return HashMap::default() };
        let tags = document.descendants().filter(Tag::is_element);
        tags.map(|tag| (tag.range().start, tag.range().end)).collect()
    }
}

impl FormFile {
    pub(super) fn with_parents(&self, library: &Library, names: &[&str]) -> Result<Arc<Self>> {
        self.rewritten(library, |splicer, root| {
            let mut names = names.iter().copied();
            let mut rename = |splicer: &mut Splicer<'_>, tag: Tag<'_>, attribute| match names.next() {
                Some(name) if tag.attribute(attribute).is_some_and(|old| key_of(old) == key_of(name)) => Ok(true),
                Some(name) => splicer.set_attribute(tag, attribute, name).map(|()| true),
                None => Ok(false),
            };
            if root.has_attribute("Parent") && !rename(splicer, root, "Parent")? {
                splicer.remove_attribute(root, "Parent");
            }
            for tag in children(root, "PARENT") {
                if !rename(splicer, tag, "Filename")? {
                    splicer.remove(tag);
                }
            }
            let added: Vec<_> = names.map(|name| NewTag::new("PARENT").with("Filename", Some(name))).collect();
            splicer.insert(root, children(root, "PARENT").last(), &added)
        })
    }

    /// Replaces the text of `COMMENTS` or `LOG`, or with `is_added` gives it one more line.
    pub(super) fn with_note(
        &self,
        library: &Library,
        name: &'static str,
        text: &str,
        is_added: bool,
    ) -> Result<Arc<Self>> {
        self.rewritten(library, |splicer, root| match children(root, name).next() {
            Some(tag) if text.is_empty() && children(root, name).count() == 1 => {
                splicer.remove(tag);
                Ok(())
            }
            Some(tag) => {
                let old = inner_text(tag);
                let needs_break = is_added && !old.is_empty() && !old.ends_with('\n');
                splicer.set_text(tag, &format!("{}{text}", if needs_break { "\n" } else { "" }), is_added)
            }
            None if text.is_empty() => Ok(()),
            None => {
                let last = root.children().rfind(|tag| tag.is_element() && tag.tag_name().name() != "LOG");
                splicer.insert(root, last, &[NewTag { text: text.to_owned(), ..NewTag::new(name) }])
            }
        })
    }

    /// The result is read again, so what is saved is what was seen.
    fn rewritten(
        &self,
        library: &Library,
        change: impl FnOnce(&mut Splicer<'_>, Tag<'_>) -> Result<()>,
    ) -> Result<Arc<FormFile>> {
        let refused = |message: &str| Error::Refused(format!("{} could no longer be loaded: {message}", self.name()));
        let document = self.source.parse("FORM").map_err(|flaw| refused(&flaw.message))?;
        let mut splicer = Splicer::new(document.root_element());
        change(&mut splicer, document.root_element())?;
        let source = Arc::new(self.source.with_text(splicer.finish()));
        let file = Self::read(library, self.root.file, self.place.clone(), source);
        file.map(Arc::new).map_err(|fault| refused(&fault.flaw.message))
    }
}

fn apply(splicer: &mut Splicer<'_>, tag: Tag<'_>, cursor: Cursor<'_>, patch: &Patch) -> Result<()> {
    match &patch.text {
        _ if patch.markup.is_some() => splicer.replace(tag, &new_tag(cursor, patch, None)?),
        Some(text) if tag.has_attribute("Value") => splicer.set_attribute(tag, "Value", text),
        Some(text) if inner_text(tag) == *text => Ok(()),
        Some(text) if inner_text(tag).is_empty() => splicer.set_attribute(tag, "Value", text),
        Some(text) => splicer.set_text(tag, text, false),
        None if cursor.is_array() => apply_to_items(splicer, tag, cursor, patch),
        None => apply_to_fields(splicer, tag, cursor, patch),
    }
}

fn apply_to_items(splicer: &mut Splicer<'_>, tag: Tag<'_>, cursor: Cursor<'_>, patch: &Patch) -> Result<()> {
    let (items, unchanged): (Vec<_>, _) = (children(tag, cursor.element.tag(true)).collect(), Patch::default());
    let length = patch.length.unwrap_or(items.len());
    let is_gone = |index: usize| index >= length || patch.items.get(&index).is_some_and(|item| item.is_removed);
    if !items.is_empty() && (0..items.len()).all(is_gone) && holds_only(tag, items.len()) {
        splicer.empty(tag);
        return Ok(());
    }
    for (index, (&item, place)) in items.iter().zip(cursor.items()).enumerate() {
        match patch.items.get(&index) {
            _ if is_gone(index) => splicer.remove(item),
            Some(change) => apply(splicer, item, place, change)?,
            None => {}
        }
    }
    splicer.insert(tag, items[..patch.gap.start].last().copied(), &empty_items(cursor, patch))?;
    let added = |index| new_tag(cursor.blank_item(), patch.items.get(&index).unwrap_or(&unchanged), None);
    splicer.insert(tag, items.last().copied(), &(items.len()..length).map(added).collect::<Result<Vec<_>>>()?)
}

fn empty_items(array: Cursor<'_>, patch: &Patch) -> Vec<NewTag> {
    patch.gap.clone().map(|_| NewTag::new(array.element.tag(true))).collect()
}

fn apply_to_fields(splicer: &mut Splicer<'_>, tag: Tag<'_>, cursor: Cursor<'_>, patch: &Patch) -> Result<()> {
    if let Some(chosen) = patch.definition {
        splicer.set_attribute(tag, "DfnName", cursor.library.name(chosen))?;
    }
    let Some(definition) = cursor.definition() else { return Ok(()) };
    if is_emptied(tag, cursor, patch) {
        splicer.empty(tag);
        return Ok(());
    }
    let (written, mut added) = (written_fields(tag, definition), BTreeMap::<Option<usize>, Vec<NewTag>>::new());
    for (position, field, change) in changed_fields(cursor, definition, patch)? {
        match written.get(&position).map(Vec::as_slice) {
            Some(copies) if change.is_removed || is_pruned(copies, field, change) => {
                copies.iter().for_each(|&copy| splicer.remove(copy));
            }
            Some(copies) => apply(splicer, copies[0], field, change)?,
            None if change.adds() => {
                let before = written.range(..position).next_back().map(|(&position, _)| position);
                added.entry(before).or_default().push(new_tag(field, change, Some(&field.element.name))?);
            }
            None => {}
        }
    }
    added.iter().try_for_each(|(before, new)| splicer.insert(tag, before.map(|before| written[&before][0]), new))
}

/// By their position in the definition, the tags that NeL would match to it. It reads the first.
fn written_fields<'a>(tag: Tag<'a>, definition: &Definition) -> BTreeMap<usize, Vec<Tag<'a>>> {
    let mut written = BTreeMap::<usize, Vec<Tag<'a>>>::new();
    for child in tag.children() {
        let position = child.attribute("Name").and_then(|name| definition.position(name));
        if let Some(position) = position.filter(|&at| child.tag_name().name() == definition.elements[at].tag(false)) {
            written.entry(position).or_default().push(child);
        }
    }
    written
}

/// In the order of the definition.
fn changed_fields<'a, 'p>(
    cursor: Cursor<'a>,
    definition: &'a Definition,
    patch: &'p Patch,
) -> Result<Vec<(usize, Cursor<'a>, &'p Patch)>> {
    let is_own = cursor.definition().is_some_and(|own| own.id == definition.id);
    let mut changed = Vec::new();
    for (name, change) in &patch.fields {
        let Some(position) = definition.position(name) else {
            refuse!("{} has no field '{name}'", cursor.library.name(definition.id))
        };
        // In a blend the element may be a parent's, but the tag must suit this form's.
        let node = is_own.then(|| cursor.field_at(definition, position).node).flatten();
        changed.push((
            position,
            Cursor { element: &definition.elements[position], is_item: false, node, ..cursor },
            change,
        ));
    }
    changed.sort_by_key(|&(position, ..)| position);
    Ok(changed)
}

fn holds_only(tag: Tag<'_>, count: usize) -> bool {
    Splicer::has_only_tags(tag) && tag.children().filter(Tag::is_element).count() == count
}

/// Whether the patch removes all that a struct holds.
fn is_emptied(tag: Tag<'_>, cursor: Cursor<'_>, patch: &Patch) -> bool {
    let Some(definition) = cursor.definition().filter(|_| !patch.adds()) else { return false };
    let written = written_fields(tag, definition);
    let removed =
        changed_fields(cursor, definition, patch).unwrap_or_default().into_iter().filter_map(|(at, field, change)| {
            written.get(&at).filter(|copies| change.is_removed || is_pruned(copies, field, change)).map(Vec::len)
        });
    let count = removed.sum();
    count > 0 && holds_only(tag, count)
}

/// A named struct goes with its last value, unless that would uncover a second of its name.
fn is_pruned(copies: &[Tag<'_>], field: Cursor<'_>, change: &Patch) -> bool {
    matches!(*copies, [only] if !field.is_pointer() && is_emptied(only, field, change))
}

/// For a place that the form does not write yet.
fn new_tag(cursor: Cursor<'_>, patch: &Patch, name: Option<&str>) -> Result<NewTag> {
    if patch.markup.is_some() {
        return Ok(NewTag { markup: patch.markup.clone(), ..NewTag::default() });
    }
    let (tag, unchanged) = (NewTag::new(cursor.element.tag(cursor.is_item)), Patch::default());
    if cursor.atom().is_some() {
        // An empty item would hide the parent's, where an empty struct lets it through.
        let text = patch.text.as_deref().or(cursor.written_text()).filter(|text| !text.is_empty());
        return Ok(tag.with("Name", name).with("Value", text));
    }
    let mut children = Vec::new();
    if cursor.is_array() {
        for index in 0..patch.length.unwrap_or(cursor.length()) {
            let change = patch.items.get(&index).unwrap_or(&unchanged);
            if !change.is_removed {
                children.push(new_tag(cursor.item(index).unwrap_or(cursor.blank_item()), change, None)?);
            }
        }
        children.splice(patch.gap.start..patch.gap.start, empty_items(cursor, patch));
        return Ok(NewTag { children, ..tag.with("Name", name) });
    }
    let Some(definition) = patch.definition.map(|id| cursor.library.inner(id)).or(cursor.definition()) else {
        refuse!("no form chooses a definition for '{}'", cursor.element.name)
    };
    for (_, field, change) in changed_fields(cursor, definition, patch)? {
        if change.adds() {
            children.push(new_tag(field, change, Some(&field.element.name))?);
        }
    }
    let chosen = cursor.is_pointer().then(|| cursor.library.name(definition.id));
    Ok(NewTag { children, ..tag.with("DfnName", chosen).with("Name", name) })
}
