//! How a file is laid out around a statement, so that new text can look the same.

use std::ops::Range;

use memchr::{memchr, memrchr2};

use super::comments::{Comment, comment_at};
use super::node::{Node, NodeId, ROOT};
use super::{Dialect, Document};

/// The file as it was read, before any edit.
pub(super) struct Layout<'a> {
    document: &'a Document,
    source: &'a [u8],
    /// The parsed state of each node that was edited since.
    originals: foldhash::HashMap<NodeId, Node>,
    /// The first line end of the file.
    pub usual_newline: &'a [u8],
}

/// How to write new statements at one place.
#[derive(Clone)]
pub(super) struct Style<'a> {
    /// Empty inside a section that is written on one line.
    pub newline: &'a [u8],
    /// What goes before each statement: its indent or, on one line, a space.
    pub indent: Vec<u8>,
    /// The `=`, with the spaces that the neighbours put around it.
    pub equals: &'a [u8],
    pub braces: Braces<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Braces<'a> {
    /// What stands between `]` and `{`, if they share a line.
    pub after_header: Option<&'a [u8]>,
    /// How much further than its header a section's braces are indented.
    pub indent: &'a [u8],
    /// The same for its contents.
    pub body_indent: &'a [u8],
}

impl<'a> Layout<'a> {
    pub fn new(document: &'a Document) -> Self {
        let source = document.source();
        let usual_newline: &[u8] = match memchr(b'\n', source) {
            Some(found) if source[..found].ends_with(b"\r") => b"\r\n",
            None if source.contains(&b'\r') => b"\r",
            _ => b"\n",
        };
        Self { document, source, originals: document.journal.iter().rev().copied().collect(), usual_newline }
    }

    pub fn original(&self, id: NodeId) -> Node {
        *self.originals.get(&id).unwrap_or(self.document.node(id))
    }

    /// From the key to the `;`, or from the `[` to the `}`.
    pub fn statement(&self, id: NodeId) -> Range<usize> {
        let (node, text, dialect) = (self.original(id), self.document.parsed_text(), self.document.dialect);
        let start = self.document.start_of(&node);
        if node.is_section() {
            return start..node.closing_brace() + 1;
        }
        let value_end = node.body.end as usize;
        start..dialect.skip_spare_semicolons(text, value_end + memchr(b';', &text[value_end..]).unwrap_or(0) + 1)
    }

    /// Whether the value of this field stands in Spring's quotes.
    pub fn is_quoted(&self, id: NodeId) -> bool {
        self.document.dialect == Dialect::Spring && self.source[self.original(id).body.start as usize - 1] == b'"'
    }

    /// Where the line begins, if only spaces precede `offset` on it.
    pub fn line_start(&self, offset: usize) -> Option<usize> {
        let start = offset - self.spaces_before(offset).len();
        matches!(self.source[..start], [] | [.., b'\n' | b'\r'] | [0xef, 0xbb, 0xbf]).then_some(start)
    }

    /// Whether a `//` comment runs on past the lone CR before `offset`, to the end of the file.
    pub fn ends_in_comment(&self, offset: usize) -> bool {
        let last_line = self.source[..offset].rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        self.past_spaces(offset) == self.source.len() && last_line.windows(2).any(|pair| pair == b"//")
    }

    pub fn spaces_before(&self, offset: usize) -> &'a [u8] {
        &self.source[offset - self.source[..offset].iter().rev().take_while(|&&byte| is_space(byte)).count()..offset]
    }

    pub fn past_spaces(&self, offset: usize) -> usize {
        offset + self.source[offset..].iter().take_while(|&&byte| is_space(byte)).count()
    }

    /// The line end at `offset`. It is empty at the end of the file.
    pub fn newline_at(&self, offset: usize) -> Option<&'a [u8]> {
        let length = match self.source[offset..] {
            [] => 0,
            [b'\r', b'\n', ..] => 2,
            [b'\n' | b'\r', ..] => 1,
            _ => return None,
        };
        Some(&self.source[offset..offset + length])
    }

    /// Where the line ends, if only spaces and comments follow `offset` on it.
    pub fn line_end(&self, mut offset: usize) -> Option<usize> {
        let parsed = &self.source[..self.original(ROOT).closing_brace().max(offset)];
        loop {
            offset = self.past_spaces(offset).min(parsed.len());
            match comment_at(parsed, offset) {
                // A `//` comment includes the CR of its line end, and runs on past a lone one.
                Comment::EndsAt(end) if parsed[offset + 1] == b'/' => {
                    return (end < parsed.len() || end == self.source.len())
                        .then(|| end - usize::from(end < parsed.len() && parsed[end - 1] == b'\r'));
                }
                Comment::EndsAt(end) => offset = end,
                _ => return self.newline_at(offset).map(|_| offset),
            }
        }
    }

    /// The style for new children of `parent` beside `neighbour`, on lines of their own.
    pub fn style(&self, parent: NodeId, neighbour: Option<NodeId>) -> Style<'a> {
        let braces = self.braces(neighbour.filter(|&id| self.original(id).is_section()).unwrap_or(parent));
        let indent = match neighbour.map(|id| self.statement(id).start) {
            Some(start) if self.line_start(start).is_some() => self.spaces_before(start).to_vec(),
            _ if parent == ROOT => Vec::new(),
            _ => [self.indent_of_line(self.statement(parent).start), self.braces(parent).body_indent].concat(),
        };
        let field = neighbour.map(|id| self.original(id)).filter(|node| !node.is_section());
        let equals = field.map_or(&[][..], |node| &self.source[node.name.end as usize..node.body.start as usize]);
        // Padding that lines up a column of values would be wrong for a key of another length.
        let equals: &[u8] = match equals {
            [b' ' | b'\t', .., b' ' | b'\t'] => b" = ",
            [b'=', .., b' '] => b"= ",
            _ => b"=",
        };
        Style { newline: self.usual_newline, indent, equals, braces }
    }

    fn braces(&self, section: NodeId) -> Braces<'a> {
        if section == ROOT {
            return Braces { after_header: None, indent: b"", body_indent: b"\t" };
        }
        let node = self.original(section);
        let header_indent = self.indent_of_line(node.name.start as usize);
        let deeper = |offset| self.indent_of_line(offset).strip_prefix(header_indent).unwrap_or_default();
        let header_end = node.name.end as usize;
        let brace = header_end + memchr(b'{', &self.document.parsed_text()[header_end..]).unwrap_or(0);
        let indent = deeper(brace);
        let first_child = self.document.slots(section).find(|&(id, _)| self.document.is_in_source(id));
        let body_indent = match first_child.map(|(id, _)| self.statement(id).start) {
            Some(start) if self.line_start(start).is_some() => deeper(start),
            _ if indent.is_empty() => b"\t",
            _ => indent,
        };
        Braces {
            after_header: self.line_start(brace).is_none().then(|| self.spaces_before(brace)),
            indent,
            body_indent,
        }
    }

    fn indent_of_line(&self, offset: usize) -> &'a [u8] {
        // Looking only so far back keeps this cheap in a file that is one enormous line.
        const LONGEST_LINE: usize = 1000;
        let from = offset.saturating_sub(LONGEST_LINE);
        let start = memrchr2(b'\n', b'\r', &self.source[from..offset]).map_or(from, |found| from + found + 1);
        &self.source[start..self.past_spaces(start)]
    }
}

fn is_space(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}
