//! A parsed file: its bytes, and the tape of spans into them.

use std::ops::Range;
use std::sync::OnceLock;

use super::Dialect;
use super::explain::explain;
use super::index::Indexes;
use super::node::{END, Node, NodeId};
use super::parse::parse;
use crate::error::ParseError;
use crate::files::{Encoding, MAX_FILE_BYTES, Span, UTF_8_MARK};

pub(super) const CTRL_Z: u8 = 0x1a;

/// One TDF, FBI or OTA file.
///
/// Edits never move the bytes that were read. They append text and nodes and repoint spans, so each takes
/// constant time and every [`NodeId`] stays valid; [`to_bytes`](Self::to_bytes) splices them in.
#[derive(Clone, Debug)]
pub struct Document {
    /// What spans point into: the file, then the text of every edit.
    pub(super) text: Vec<u8>,
    pub(super) nodes: Vec<Node>,
    /// The file as it was read, in the rare case that `text` has its comments blanked.
    unblanked: Option<Box<[u8]>>,
    pub(super) source_bytes: u32,
    pub(super) source_nodes: NodeId,
    pub(super) source_depth: u16,
    /// The former state of each node that an edit overwrote, oldest first.
    pub(super) journal: Vec<(NodeId, Node)>,
    pub(super) indexes: Indexes,
    pub(super) positions: OnceLock<Box<[(usize, usize)]>>,
    pub(super) dialect: Dialect,
    pub(super) encoding: Encoding,
}

impl Document {
    /// Parses `source`, or says why the game would reject it.
    pub fn parse(source: Vec<u8>, dialect: Dialect, encoding: Encoding) -> Result<Self, Box<ParseError>> {
        match Self::salvage(source, dialect, encoding) {
            (document, None) => Ok(document),
            (_, Some(error)) => Err(error.into()),
        }
    }

    /// Parses `source` as far as it goes. The document has every top-level section that ended before the fault.
    pub fn salvage(source: Vec<u8>, dialect: Dialect, encoding: Encoding) -> (Self, Option<ParseError>) {
        let refusal = refusal(&source);
        let content = if refusal.is_some() { 0..0 } else { content(&source, dialect) };
        let mut parsed = parse(&source, content, dialect);
        let (source_bytes, encoding) =
            (source.len() as u32, if source.starts_with(UTF_8_MARK) { Encoding::UTF_8 } else { encoding });
        let (text, unblanked) = match parsed.blanked.take() {
            Some(blanked) => (blanked, Some(source.into())),
            None => (source, None),
        };
        let nodes = std::mem::take(&mut parsed.nodes);
        let (journal, indexes, positions) = Default::default();
        let (source_nodes, source_depth) = (nodes.len() as NodeId, parsed.depth as u16);
        let document = Self {
            text,
            nodes,
            unblanked,
            source_bytes,
            source_nodes,
            source_depth,
            journal,
            indexes,
            positions,
            dialect,
            encoding,
        };
        let error = refusal.or_else(|| parsed.fault.map(|fault| explain(&document, &parsed, fault)));
        (document, error)
    }

    /// A document with nothing in it.
    pub fn empty(dialect: Dialect, encoding: Encoding) -> Self {
        Self::salvage(Vec::new(), dialect, encoding).0
    }

    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// The bytes that were parsed, whatever was edited since.
    pub fn source(&self) -> &[u8] {
        self.unblanked.as_deref().unwrap_or(&self.text[..self.source_bytes as usize])
    }

    pub fn is_edited(&self) -> bool {
        !self.journal.is_empty()
    }

    /// Whether some comment lies inside a statement.
    pub fn has_comments_inside(&self) -> bool {
        self.unblanked.is_some()
    }

    /// The source, with any comment inside a statement blanked.
    pub fn parsed_text(&self) -> &[u8] {
        &self.text[..self.source().len()]
    }

    /// The offset at which the game stops reading.
    pub fn parsed_length(&self) -> usize {
        self.node(super::ROOT).closing_brace()
    }

    /// Where a key or a section's name lies in the source of an unedited document.
    pub fn name_range(&self, id: NodeId) -> Range<usize> {
        self.node(id).name.range()
    }

    /// The same for a value. None for a section.
    pub fn value_range(&self, id: NodeId) -> Option<Range<usize>> {
        Some(self.node(id)).filter(|node| !node.is_section()).map(|node| node.body.range())
    }

    #[inline]
    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    #[inline]
    pub(super) fn slice(&self, span: Span) -> &[u8] {
        &self.text[span.range()]
    }

    /// The offset of a parsed field's key, or of a parsed section's `[`.
    pub(super) fn start_of(&self, node: &Node) -> usize {
        let name = node.name.start as usize;
        if node.is_section() { memchr::memrchr(b'[', &self.text[..name]).unwrap_or(name) } else { name }
    }

    pub(super) fn into_source(mut self) -> Vec<u8> {
        self.text.truncate(self.source_bytes as usize);
        self.unblanked.map_or(self.text, Vec::from)
    }

    /// The children of a section in file order, including those that were removed.
    #[inline]
    pub(super) fn slots(&self, section: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        let mut next = self.node(section).first_child();
        std::iter::from_fn(move || {
            let id = (next != END).then_some(next)?;
            let node = self.node(id);
            next = node.next();
            Some((id, node))
        })
    }
}

/// Why the bytes are not even tried.
fn refusal(source: &[u8]) -> Option<ParseError> {
    let (message, help) = match source {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] | [1..=255, 0, 1..=255, 0, ..] => (
            "the file is UTF-16, which the game cannot read".to_owned(),
            Some("save it as Windows-1252 (ANSI)".to_owned()),
        ),
        _ if source.len() > MAX_FILE_BYTES => {
            (format!("the text is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20), None)
        }
        _ => return None,
    };
    Some(ParseError { path: None, line: 1, column: 1, offset: 0, repair: None, message, help })
}

/// The part of the file that is parsed.
fn content(source: &[u8], dialect: Dialect) -> Range<usize> {
    let start = if source.starts_with(UTF_8_MARK) { UTF_8_MARK.len() } else { 0 };
    let nul = if dialect == Dialect::Ta { memchr::memchr(0, source) } else { None };
    start..nul.unwrap_or_else(|| before_ctrl_z(source, dialect))
}

/// The length of the file without the end-of-file mark that DOS editors add.
pub(super) fn before_ctrl_z(source: &[u8], dialect: Dialect) -> usize {
    let tail = source.iter().rev().take_while(|&&byte| byte == CTRL_Z || dialect.is_blank(byte)).count();
    (source.len() - tail..source.len()).find(|&offset| source[offset] == CTRL_Z).unwrap_or(source.len())
}
