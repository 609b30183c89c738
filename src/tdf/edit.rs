//! Changing a document, and taking changes back.

use std::borrow::Cow;

use super::node::{END, Node, NodeId, ROOT};
use super::parse::MAX_DEPTH;
use super::{Child, Dialect, Document, Section};
use crate::error::{Error, Result, refuse};
use crate::files::{MAX_FILE_BYTES, Span};
use crate::wording::quote;

/// A state of a document to which [`Document::roll_back`] can return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checkpoint(usize);

/// What a name can be given: the text of a field, or all that a section holds.
#[derive(Clone, Debug)]
pub enum Content {
    Text(String),
    Section(Vec<(String, Content)>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Key,
    Value,
    SectionName,
}

impl Content {
    /// A copy of what look-ups see in a section, with its names as they are spelt.
    pub fn of(section: Section<'_>) -> Self {
        let copy = |(_, child): (String, Child<'_>)| match child {
            Child::Field(field) => {
                (section.decode(field.key).into_owned(), Self::Text(section.decode(field.value).into_owned()))
            }
            Child::Section(inner) => (section.decode(inner.name()).into_owned(), Self::of(inner)),
        };
        Self::Section(section.entries().into_iter().map(copy).collect())
    }
}

impl Document {
    /// Changes the copy of `key` that the game reads, or adds the key after the section's last field.
    pub fn set(&mut self, section: NodeId, key: &str, value: &str) -> Result<()> {
        let bytes = self.writable_value(value)?;
        match self.existing(section)?.get(key) {
            Some(Child::Field(field)) if field.value == &*bytes => {}
            Some(Child::Field(field)) => self.set_value(field.id, value)?,
            Some(Child::Section(_)) if self.dialect == Dialect::Spring => {
                refuse!("{} is a section, and Spring would lose it to a key of the same name", quote(key))
            }
            _ => {
                let key = self.writable(Part::Key, key)?;
                let field = Node::field(self.append_text(&key)?, self.append_text(&bytes)?, END);
                self.link(section, self.tail(section).last_field, field);
            }
        }
        Ok(())
    }

    pub fn set_value(&mut self, field: NodeId, value: &str) -> Result<()> {
        self.node_mut(field).body = self.append_text(&self.writable_value(value)?)?;
        Ok(())
    }

    /// The bytes of a value, unless the game would read something else from them.
    pub fn writable_value<'a>(&self, value: &'a str) -> Result<Cow<'a, [u8]>> {
        self.writable(Part::Value, value)
    }

    /// Gives a field another key, or a section another name.
    pub fn rename(&mut self, id: NodeId, name: &str) -> Result<()> {
        let part = if self.node(id).is_section() { Part::SectionName } else { Part::Key };
        self.node_mut(id).name = self.append_text(&self.writable(part, name)?)?;
        self.indexes = Default::default();
        Ok(())
    }

    /// Removes a field of `section`, and every other field there with its key.
    pub fn remove_copies(&mut self, section: NodeId, field: NodeId) {
        let mut copies = Vec::new();
        self.each_named::<false>(section, self.slice(self.node(field).name), |id, node| {
            copies.extend((!node.is_section()).then_some(id))
        });
        copies.into_iter().for_each(|id| self.node_mut(id).remove());
    }

    /// Makes `name` hold exactly `content`. Of a section that exists, only what differs is touched.
    pub fn assign(&mut self, parent: NodeId, name: &str, content: &Content) -> Result<()> {
        let children = match content {
            Content::Text(text) => return self.set(parent, name, text),
            Content::Section(children) => children,
        };
        let id = self.section_or_add(parent, name)?;
        let kept: foldhash::HashSet<_> = children.iter().map(|(name, _)| name.to_ascii_lowercase()).collect();
        let present: Vec<String> = self.existing(id)?.entries().into_iter().map(|(name, _)| name).collect();
        present.iter().filter(|name| !kept.contains(*name)).try_for_each(|name| self.remove(id, name).map(drop))?;
        children.iter().try_for_each(|(name, content)| self.assign(id, name, content))
    }

    pub fn section_or_add(&mut self, parent: NodeId, name: &str) -> Result<NodeId> {
        match self.existing(parent)?.section(name) {
            Some(section) => Ok(section.id),
            None => self.add_section(parent, name),
        }
    }

    /// Adds an empty section after the last child of `parent`.
    pub fn add_section(&mut self, parent: NodeId, name: &str) -> Result<NodeId> {
        let section = self.existing(parent)?;
        if section.section(name).is_some() || (self.dialect == Dialect::Spring && section.get(name).is_some()) {
            refuse!("{} exists already, and the game would find only one of the two", quote(name));
        }
        if self.depth(parent) >= MAX_DEPTH {
            refuse!("sections cannot be nested more than {MAX_DEPTH} deep");
        }
        let name = self.writable(Part::SectionName, name)?;
        let mut node = Node::section(self.append_text(&name)?, END);
        // A new section has no closing brace in the file, which leaves room to remember its parent.
        node.body.end = parent;
        Ok(self.link(parent, self.tail(parent).last_child, node))
    }

    /// Removes every field and section called `name`, so that no hidden copy comes to light. Says if there was any.
    pub fn remove(&mut self, section: NodeId, name: &str) -> Result<bool> {
        self.existing(section)?;
        let Ok(name) = self.encoding.encode(name) else { return Ok(false) };
        let mut doomed = Vec::new();
        self.each_named::<false>(section, &name, |id, _| doomed.push(id));
        let found = !doomed.is_empty();
        while let Some(id) = doomed.pop() {
            self.node_mut(id).remove();
            doomed.extend(self.slots(id).map(|(child, _)| child));
        }
        Ok(found)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.journal.len())
    }

    /// What a key of `section` has held since the checkpoint and holds no longer. None stands for its absence.
    pub fn former_values(&self, section: NodeId, key: &str, Checkpoint(length): Checkpoint) -> Vec<Option<&[u8]>> {
        let is_copy = |node: &Node| !node.is_section() && self.slice(node.name).eq_ignore_ascii_case(key.as_bytes());
        let copies: Vec<NodeId> = self.slots(section).filter(|(_, node)| is_copy(node)).map(|(id, _)| id).collect();
        let states = self.journal.iter().skip(length).filter(|(id, _)| copies.contains(id));
        states.map(|(_, node)| (!node.is_removed()).then(|| self.slice(node.body))).collect()
    }

    /// Takes back every edit made since the checkpoint.
    pub fn roll_back(&mut self, Checkpoint(length): Checkpoint) {
        if length < self.journal.len() {
            // Added nodes stay on the tape, marked as removed, so that their ids never come to mean something else.
            self.journal.drain(length..).rev().for_each(|(id, node)| self.nodes[id as usize] = node);
            (self.indexes, self.positions) = Default::default();
        }
    }

    /// Runs `edit`, and takes all of it back if it fails.
    pub fn atomically<T>(&mut self, edit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let checkpoint = self.checkpoint();
        edit(self).inspect_err(|_| self.roll_back(checkpoint))
    }

    /// The section, unless it was removed.
    pub fn existing(&self, id: NodeId) -> Result<Section<'_>> {
        self.section(id).ok_or_else(|| Error::Refused("this section has been removed from its document".to_owned()))
    }

    /// Whether the node came from the file, and not from an edit.
    pub(super) fn is_in_source(&self, id: NodeId) -> bool {
        id < self.source_nodes
    }

    /// Too high for a section that came from the file, whose depth is taken to be the file's greatest.
    fn depth(&self, mut section: NodeId) -> usize {
        let mut depth = 0;
        while !self.is_in_source(section) {
            (section, depth) = (self.node(section).body.end, depth + 1);
        }
        if section == ROOT { depth } else { depth + usize::from(self.source_depth) }
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        self.positions.take();
        self.journal.push((id, *self.node(id)));
        &mut self.nodes[id as usize]
    }

    fn append_text(&mut self, bytes: &[u8]) -> Result<Span> {
        let start = self.text.len();
        if start + bytes.len() > 4 * MAX_FILE_BYTES {
            refuse!("the edits to this document are larger than the limit of {} MiB", (3 * MAX_FILE_BYTES) >> 20);
        }
        self.text.extend_from_slice(bytes);
        Ok(Span::new(start, self.text.len()))
    }

    /// Makes `node` the child of `parent` that follows `previous`.
    fn link(&mut self, parent: NodeId, previous: NodeId, mut node: Node) -> NodeId {
        let id = self.nodes.len() as NodeId;
        if previous == END {
            node.set_next(std::mem::replace(&mut self.node_mut(parent).body.start, id));
        } else {
            node.set_next(self.node(previous).next());
            self.node_mut(previous).set_next(id);
        }
        self.nodes.push(node);
        node.remove();
        self.journal.push((id, node));
        self.index_child(parent, id);
        id
    }

    /// The bytes of `text`, unless the game would read something else from them.
    fn writable<'a>(&self, part: Part, text: &'a str) -> Result<Cow<'a, [u8]>> {
        let bytes = self.encoding.encode(text)?;
        let Some(reason) = obstacle(self.dialect, part, &bytes) else { return Ok(bytes) };
        let part = match part {
            Part::Key => "key",
            Part::Value => "value",
            Part::SectionName => "section name",
        };
        refuse!("cannot write the {part} {}: {reason}", quote(text))
    }
}

fn obstacle(dialect: Dialect, part: Part, bytes: &[u8]) -> Option<&'static str> {
    let has = |byte| bytes.contains(&byte);
    let opens_comment = |pair: &[u8]| pair.starts_with(b"//") || pair.starts_with(b"/*");
    let is_blank = |byte: &u8| dialect.is_blank(*byte);
    Some(match (dialect, part) {
        _ if has(0) => "the game stops reading at a NUL",
        (_, Part::SectionName) if has(b']') => "']' would end it",
        (_, Part::Key) if has(b'=') => "'=' would end it",
        (_, Part::Key) if matches!(bytes, [b'[' | b'}', ..]) => "its first character would open or close a section",
        (_, Part::Key) if matches!(bytes, [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) => {
            "it could be taken for a byte-order mark"
        }
        (Dialect::Ta, _) if bytes.windows(2).any(opens_comment) => "the game would take the rest for a comment",
        (Dialect::Ta, _) if bytes.first().is_some_and(is_blank) || bytes.last().is_some_and(is_blank) => {
            "the game would trim the blanks at its ends"
        }
        (Dialect::Ta, Part::Value) if has(b';') => "';' would end it",
        (Dialect::Spring, Part::Key | Part::SectionName) if bytes.is_empty() => "Spring needs a name",
        (Dialect::Spring, Part::Key) if bytes.iter().any(is_blank) => "in Spring a key is one word",
        (Dialect::Spring, Part::Key) if opens_comment(bytes) => "Spring would take it for a comment",
        (Dialect::Spring, Part::Key) if bytes[0] == b';' => "Spring would take the ';' for the end of the value before",
        (Dialect::Spring, Part::Value) if has(b'\n') => "in Spring a value lies on one line",
        (Dialect::Spring, Part::Value) if has(b'"') && needs_quotes(bytes) => {
            "Spring could read it only in quotes, and those cannot hold a '\"'"
        }
        _ => return None,
    })
}

/// Whether Spring would read something else from this value without quotes around it.
pub(super) fn needs_quotes(value: &[u8]) -> bool {
    value.contains(&b';') || matches!(value, [b' ' | b'\t' | b'"', ..])
}
