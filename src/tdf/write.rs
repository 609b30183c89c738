//! Splices a document's edits into the bytes that were read.

use std::borrow::Cow;
use std::ops::Range;

use super::edit::needs_quotes;
use super::layout::{Layout, Style};
use super::node::{NodeId, ROOT};
use super::{Child, Dialect, Document, Section};
use crate::error::{Result, refuse};
use crate::files::{Origin, UTF_8_MARK, splice};

impl Document {
    /// The file with its edits. Without any, these are the very bytes that were read.
    pub fn to_bytes(&self) -> Result<Cow<'_, [u8]>> {
        if self.journal.is_empty() {
            return Ok(Cow::Borrowed(self.source()));
        }
        Ok(Cow::Owned(self.reparsed(|_, _| {})?.into_source()))
    }

    /// The line and column at which a field or section stands, or will stand once the edits are saved.
    pub fn position(&self, id: NodeId) -> Result<(usize, usize)> {
        Ok(self.positions()?[id as usize])
    }

    /// The text of one section, from its header to its closing brace, as a file of its own.
    pub fn excerpt(&self, id: NodeId) -> Result<Vec<u8>> {
        if self.journal.is_empty() {
            let layout = Layout::new(self);
            let mark = if self.source().starts_with(UTF_8_MARK) { UTF_8_MARK } else { b"" };
            return Ok([mark, &self.source()[layout.statement(id)], layout.usual_newline].concat());
        }
        let mut twin = ROOT;
        self.reparsed(|ours, theirs| twin = if ours == id { theirs } else { twin })?.excerpt(twin)
    }

    /// The position of every node, worked out together and kept until the next edit.
    fn positions(&self) -> Result<&[(usize, usize)]> {
        if let Some(positions) = self.positions.get() {
            return Ok(positions);
        }
        let positions = if self.journal.is_empty() {
            let mut locate = self.encoding.locator(self.source());
            let mut starts: Vec<_> =
                self.nodes.iter().map(|node| self.start_of(node).min(self.source().len())).zip(0..).collect();
            starts.sort();
            let mut positions = vec![(1, 1); starts.len()];
            starts.into_iter().for_each(|(start, id)| positions[id] = locate(start));
            positions.into()
        } else {
            let mut twins = vec![ROOT; self.nodes.len()];
            let written = self.reparsed(|ours, theirs| twins[ours as usize] = theirs)?;
            let positions = written.positions()?;
            twins.into_iter().map(|twin| positions[twin as usize]).collect()
        };
        Ok(self.positions.get_or_init(|| positions))
    }

    pub fn origin(&self, id: NodeId, file: Option<String>) -> Result<Origin> {
        let (line, column) = self.position(id)?;
        Ok(Origin { file, line: Some(line), column: Some(column), kind: "file" })
    }

    /// Writes the edits out and reads the result, as a last proof that the game will see what we see.
    ///
    /// `pair` hears which nodes of the two documents correspond.
    fn reparsed(&self, mut pair: impl FnMut(NodeId, NodeId)) -> Result<Self> {
        let mut writer = Writer { document: self, layout: Layout::new(self), splices: Vec::new() };
        writer.section(ROOT);
        let (written, fault) = Self::salvage(splice(self.source(), writer.splices), self.dialect, self.encoding);
        let was_sound = || Self::salvage(self.source().to_vec(), self.dialect, self.encoding).1.is_none();
        if (fault.is_some() && was_sound()) || !have_same_content(self.root(), written.root(), &mut pair) {
            refuse!("the text around these edits would make the game read them differently; repair the file first");
        }
        Ok(written)
    }
}

/// Compares two sections, telling `pair` which of their nodes correspond.
fn have_same_content(ours: Section<'_>, theirs: Section<'_>, pair: &mut impl FnMut(NodeId, NodeId)) -> bool {
    let mut others = theirs.children();
    let all_match = ours.children().all(|child| {
        let Some(other) = others.next().filter(|other| other.name() == child.name()) else { return false };
        pair(child.id(), other.id());
        match (child, other) {
            (Child::Field(field), Child::Field(other)) => field.value == other.value,
            (Child::Section(section), Child::Section(other)) => have_same_content(section, other, pair),
            _ => false,
        }
    });
    all_match && others.next().is_none()
}

struct Writer<'a> {
    document: &'a Document,
    layout: Layout<'a>,
    splices: Vec<(Range<usize>, Vec<u8>)>,
}

impl Writer<'_> {
    /// Collects the splices inside a section that came from the file.
    fn section(&mut self, parent: NodeId) {
        let document = self.document;
        let (mut previous, mut added) = (None, Vec::new());
        for (id, node) in document.slots(parent) {
            if !document.is_in_source(id) {
                added.extend((!node.is_removed()).then_some(id));
                continue;
            }
            self.insert(parent, previous, Some(id), &std::mem::take(&mut added));
            previous = Some(id);
            if !node.is_removed() && node.name.start >= document.source_bytes {
                self.splices.push((self.layout.original(id).name.range(), document.slice(node.name).to_vec()));
            }
            if node.is_removed() {
                self.delete(id);
            } else if node.is_section() {
                self.section(id);
            } else if node.body.start >= document.source_bytes {
                self.replace_value(id);
            }
        }
        self.insert(parent, previous, None, &added);
    }

    fn replace_value(&mut self, id: NodeId) {
        let (old, was_quoted) = (self.layout.original(id).body.range(), self.layout.is_quoted(id));
        let value = self.document.slice(self.document.node(id).body);
        if value == &self.document.text[old.clone()] {
            return;
        }
        let range = if was_quoted { old.start - 1..old.end + 1 } else { old };
        let mut bytes = self.spell(value, was_quoted);
        if was_quoted && !bytes.starts_with(b"\"") {
            // Spring keeps the blanks that follow a value without quotes.
            return self.splices.push((range.start..self.layout.past_spaces(range.end), bytes));
        }
        // A slash at the end would join the opener of a comment that follows.
        if self.document.dialect == Dialect::Ta && value.ends_with(b"/") && self.document.source()[range.end] == b'/' {
            bytes.push(b' ');
        }
        self.splices.push((range, bytes));
    }

    fn spell(&self, value: &[u8], prefers_quotes: bool) -> Vec<u8> {
        let is_quoted = self.document.dialect == Dialect::Spring && (prefers_quotes || needs_quotes(value));
        if is_quoted && !value.contains(&b'"') { [b"\"", value, b"\""].concat() } else { value.to_vec() }
    }

    /// Takes the whole line if the statement had it to itself. A comment beside it stays.
    fn delete(&mut self, id: NodeId) {
        let statement = self.layout.statement(id);
        let end = self.layout.past_spaces(statement.end);
        let range = match (self.layout.line_start(statement.start), self.layout.newline_at(end)) {
            (Some(line_start), Some(newline)) => line_start..end + newline.len(),
            (None, Some(_)) => statement.start - self.layout.spaces_before(statement.start).len()..end,
            (_, None) => statement.start..end,
        };
        self.splices.push((range, Vec::new()));
    }

    /// Puts the `added` children of `parent` between two that came from the file.
    fn insert(&mut self, parent: NodeId, previous: Option<NodeId>, next: Option<NodeId>, added: &[NodeId]) {
        if added.is_empty() {
            return;
        }
        let layout = &self.layout;
        let mut style = layout.style(parent, previous.or(next));
        let (offset, placement) = match (previous.map(|id| layout.statement(id)), next) {
            (Some(statement), _) => {
                match layout.line_end(statement.end).and_then(|end| Some((end, layout.newline_at(end)?))) {
                    Some((end, [])) => (end, Placement::AfterLineBreak),
                    Some((end, newline)) => {
                        style.newline = newline;
                        (end + newline.len(), Placement::WholeLines)
                    }
                    None if parent == ROOT || layout.line_start(statement.start).is_some() => {
                        (statement.end, Placement::AfterLineBreak)
                    }
                    None => (statement.end, Placement::InLine(layout.spaces_before(statement.start))),
                }
            }
            (None, next) => {
                let end = layout.original(parent).closing_brace().min(layout.original(ROOT).closing_brace());
                let before = next.map_or(end, |id| layout.statement(id).start);
                let spaces = layout.spaces_before(before);
                match layout.line_start(before) {
                    Some(line_start) if next.is_some() || !layout.ends_in_comment(line_start) => {
                        (line_start, Placement::WholeLines)
                    }
                    _ if parent == ROOT => (before, Placement::AfterLineBreak),
                    _ => (before - spaces.len(), Placement::InLine(spaces)),
                }
            }
        };

        let mut bytes = Vec::new();
        if let Placement::InLine(gap) = placement {
            style = Style { newline: b"", indent: gap.to_vec(), ..style };
        }
        if placement == Placement::AfterLineBreak {
            // Only a line feed ends a `//` comment.
            bytes.extend_from_slice(if style.newline == b"\r" { b"\r\n" } else { style.newline });
        }
        added.iter().for_each(|&id| self.write_new(id, &style, &mut bytes));
        if placement == Placement::AfterLineBreak {
            bytes.truncate(bytes.len() - style.newline.len());
        }
        self.splices.push((offset..offset, bytes));
    }

    fn write_new(&self, id: NodeId, style: &Style<'_>, bytes: &mut Vec<u8>) {
        let (node, Style { newline, indent, equals, braces }) = (self.document.node(id), style);
        let name = self.document.slice(node.name);
        let mut write = |parts: &[&[u8]]| parts.iter().for_each(|part| bytes.extend_from_slice(part));
        if !node.is_section() {
            return write(&[indent, name, equals, &self.spell(self.document.slice(node.body), false), b";", newline]);
        }
        let deeper = |extra: &[u8]| if newline.is_empty() { indent.clone() } else { [indent, extra].concat() };
        let brace_indent = deeper(braces.indent);
        write(&[indent, b"[", name, b"]"]);
        match braces.after_header {
            Some(gap) => write(&[gap, b"{", newline]),
            None => write(&[newline, &brace_indent, b"{", newline]),
        }
        let inner = Style { indent: deeper(braces.body_indent), ..style.clone() };
        let children = self.document.slots(id).filter(|(_, child)| !child.is_removed());
        children.for_each(|(child, _)| self.write_new(child, &inner, bytes));
        bytes.extend_from_slice(&[&brace_indent, &b"}"[..], newline].concat());
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Placement<'a> {
    /// At the start of a line.
    WholeLines,
    /// After text that no line end follows.
    AfterLineBreak,
    /// In a section that is written on one line, with this gap between its statements.
    InLine(&'a [u8]),
}
