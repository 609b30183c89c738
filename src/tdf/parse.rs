//! The grammar of both dialects: bytes in, a tape of spans out.

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};
use memchr::{memchr, memchr2};

use super::Dialect;
use super::comments::{Comment, blank_comments, comment_at};
use super::node::{END, Node, NodeId, ROOT};
use super::scan::{Scanned, WINDOW, scan};
use crate::files::Span;

/// Real files nest four deep. The limit keeps every recursive walk over a document far from the stack's end.
pub const MAX_DEPTH: usize = 256;

pub(super) struct Parsed {
    /// After a fault, this still holds the nodes of the unfinished top-level section, but nothing links to them.
    pub nodes: Vec<Node>,
    /// The text with its comments blanked, if some comment lies inside a statement. Spans are then read from it.
    pub blanked: Option<Vec<u8>>,
    pub unclosed_comment: Option<usize>,
    /// How deep its sections nest.
    pub depth: usize,
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub kind: FaultKind,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FaultKind {
    NoEquals,
    NoSemicolon,
    NoClosingBracket,
    NoOpeningBrace,
    NoClosingBrace,
    EmptyName,
    ExtraBrace,
    TooDeep,
    /// Not an error: the text has to be blanked and parsed again.
    CommentInStatement,
}

/// Parses the `content` range of `source`.
pub(super) fn parse(source: &[u8], content: Range<usize>, dialect: Dialect) -> Parsed {
    let text = &source[..content.end];
    let level = Level::new();
    let run = |text: &[u8]| match dialect {
        Dialect::Ta => dispatch!(level, simd => Parser::<false>::new(text, content.start).run(simd)),
        Dialect::Spring => dispatch!(level, simd => Parser::<true>::new(text, content.start).run(simd)),
    };
    let parsed = run(text);
    if parsed.fault.is_none_or(|fault| fault.kind != FaultKind::CommentInStatement) {
        return parsed;
    }
    // TA blanks all comments first. Nearly all lie between statements, where skipping them comes to the same.
    let mut blanked = source.to_vec();
    let unclosed_comment = blank_comments(&mut blanked[..content.end]);
    let mut parsed = run(&blanked[..content.end]);
    let end = &mut parsed.nodes[ROOT as usize].body.end;
    *end = unclosed_comment.map_or(*end, |start| (start as u32).min(*end));
    Parsed { blanked: Some(blanked), unclosed_comment, ..parsed }
}

struct Parser<'a, const SPRING: bool> {
    text: &'a [u8],
    offset: usize,
    nodes: Vec<Node>,
    /// The sections that enclose `offset`, outermost first, without the root; each with the offset of its `[`.
    open: Vec<(NodeId, usize)>,
    /// The sibling that will precede the next node.
    previous: NodeId,
    /// Where the last top-level statement began, and the sibling before it.
    top_level: (usize, NodeId),
    depth: usize,
}

impl<'a, const SPRING: bool> Parser<'a, SPRING> {
    const DIALECT: Dialect = if SPRING { Dialect::Spring } else { Dialect::Ta };

    fn new(text: &'a [u8], offset: usize) -> Self {
        let mut nodes = Vec::with_capacity(text.len() / 16 + 4);
        nodes.push(Node::section(Span::default(), END));
        Self { text, offset, nodes, open: Vec::new(), previous: END, top_level: (offset, END), depth: 0 }
    }

    #[inline(always)]
    fn run(mut self, simd: impl Simd) -> Parsed {
        let fault = loop {
            self.ordinary_fields(simd);
            match self.step() {
                Ok(true) => {}
                Ok(false) => break None,
                Err(fault) => break Some(fault),
            }
        };
        if fault.is_some() {
            (self.offset, self.previous) = self.top_level;
        }
        self.close(ROOT);
        self.nodes.shrink_to_fit();
        Parsed { nodes: self.nodes, blanked: None, unclosed_comment: None, depth: self.depth, fault }
    }

    #[inline(always)]
    fn ordinary_fields(&mut self, simd: impl Simd) {
        let (text, mut offset, count) = (self.text, self.offset, self.nodes.len());
        while let Some(window) = text[offset..].first_chunk::<WINDOW>() {
            match scan::<_, SPRING>(simd, window, offset) {
                Scanned::Field { key, value, end } => {
                    self.nodes.push(Node::field(key, value, self.nodes.len() as NodeId + 1));
                    offset = Self::DIALECT.skip_spare_semicolons(text, end);
                }
                Scanned::Other { blanks } => {
                    offset += blanks;
                    break;
                }
            }
        }
        self.offset = offset;
        if self.nodes.len() > count {
            self.previous = self.nodes.len() as NodeId - 1;
        }
    }

    /// Reads one comment, statement or brace. Returns whether there is more to read.
    fn step(&mut self) -> Result<bool, Fault> {
        self.offset = self.skip(self.offset, |byte| Self::DIALECT.is_blank(byte));
        if self.open.is_empty() {
            self.top_level = (self.offset, self.previous);
        }
        match self.text.get(self.offset) {
            None => return self.open.last().map_or(Ok(false), |&(_, header)| fault(FaultKind::NoClosingBrace, header)),
            Some(b'}') => match self.open.pop() {
                Some((section, _)) => {
                    self.close(section);
                    self.offset += 1;
                }
                None if SPRING => return fault(FaultKind::ExtraBrace, self.offset),
                None => return Ok(false),
            },
            Some(b'[') => self.header()?,
            Some(_) if self.skip_comment()? => {}
            Some(_) => {
                let (key, value) = if SPRING { self.spring_field()? } else { self.ta_field()? };
                self.previous = self.nodes.len() as NodeId;
                self.nodes.push(Node::field(key, value, self.previous + 1));
            }
        }
        Ok(true)
    }

    /// Every node is pushed as if a sibling came next; this puts the last child right.
    fn close(&mut self, section: NodeId) {
        let first_child = if self.previous == END { END } else { section + 1 };
        self.nodes[self.previous as usize].set_next(END);
        self.nodes[section as usize].body = Span { start: first_child, end: self.offset as u32 };
        if section != ROOT {
            let next = self.nodes.len() as NodeId;
            self.nodes[section as usize].set_next(next);
        }
        self.previous = section;
    }

    fn header(&mut self) -> Result<(), Fault> {
        let start = self.offset;
        let end = self.find(b']', start + 1, FaultKind::NoClosingBracket)?;
        if SPRING && end == start + 1 {
            return fault(FaultKind::EmptyName, start);
        }
        self.offset = end + 1;
        loop {
            self.offset = self.skip(self.offset, |byte| Self::DIALECT.is_blank(byte));
            if !self.skip_comment()? {
                break;
            }
        }
        if self.text.get(self.offset) != Some(&b'{') {
            return fault(FaultKind::NoOpeningBrace, start);
        }
        if self.open.len() == MAX_DEPTH {
            return fault(FaultKind::TooDeep, start);
        }
        self.offset += 1;
        self.open.push((self.nodes.len() as NodeId, start));
        self.depth = self.depth.max(self.open.len());
        self.nodes.push(Node::section(if SPRING { Span::new(start + 1, end) } else { self.trim(start + 1, end) }, END));
        self.previous = END;
        Ok(())
    }

    fn ta_field(&mut self) -> Result<(Span, Span), Fault> {
        let start = self.offset;
        let equals = self.find(b'=', start, FaultKind::NoEquals)?;
        let semicolon = self.find(b';', equals, FaultKind::NoSemicolon)?;
        self.offset = semicolon + 1;
        Ok((self.trim(start, equals), self.trim(equals + 1, semicolon)))
    }

    fn spring_field(&mut self) -> Result<(Span, Span), Fault> {
        let is_space = |byte| byte == b' ' || byte == b'\t';
        let start = self.offset;
        let key_end = self.skip(start, |byte| byte != b'=' && !Dialect::Spring.is_blank(byte));
        let equals = self.skip(key_end, is_space);
        if key_end == start || self.text.get(equals) != Some(&b'=') {
            return fault(FaultKind::NoEquals, start);
        }
        let value_start = self.skip(equals + 1, is_space);
        let on_this_line = |wanted, from| {
            let found = from + memchr2(wanted, b'\n', &self.text[from..])?;
            (self.text[found] == wanted).then_some(found)
        };
        let quoted = || {
            self.text.get(value_start).filter(|&&byte| byte == b'"')?;
            let quote = on_this_line(b'"', value_start + 1)?;
            let semicolon = self.skip(quote + 1, is_space);
            (self.text.get(semicolon) == Some(&b';')).then_some((Span::new(value_start + 1, quote), semicolon))
        };
        let plain = || on_this_line(b';', value_start).map(|semicolon| (Span::new(value_start, semicolon), semicolon));
        let Some((value, semicolon)) = quoted().or_else(plain) else { return fault(FaultKind::NoSemicolon, start) };
        self.offset = Dialect::Spring.skip_spare_semicolons(self.text, semicolon + 1);
        Ok((Span::new(start, key_end), value))
    }

    fn skip_comment(&mut self) -> Result<bool, Fault> {
        match comment_at(self.text, self.offset) {
            Comment::EndsAt(end) => self.offset = end,
            Comment::Unclosed if !SPRING => return fault(FaultKind::CommentInStatement, self.offset),
            Comment::Unclosed | Comment::None => return Ok(false),
        }
        Ok(true)
    }

    /// The next `wanted` byte, however far away.
    fn find(&self, wanted: u8, mut from: usize, otherwise: FaultKind) -> Result<usize, Fault> {
        while let Some(found) =
            if SPRING { memchr(wanted, &self.text[from..]) } else { memchr2(wanted, b'/', &self.text[from..]) }
        {
            match self.text[from + found..] {
                [b'/', b'/' | b'*', ..] => return fault(FaultKind::CommentInStatement, from),
                [b'/', ..] => from += found + 1,
                _ => return Ok(from + found),
            }
        }
        fault(otherwise, self.offset)
    }

    fn skip(&self, from: usize, is_skipped: impl Fn(u8) -> bool) -> usize {
        from + self.text[from..].iter().take_while(|&&byte| is_skipped(byte)).count()
    }

    /// The byte at `end` is never a blank.
    fn trim(&self, start: usize, end: usize) -> Span {
        let start = self.skip(start, |byte| Dialect::Ta.is_blank(byte));
        let trailing = self.text[start..end].iter().rev().take_while(|&&byte| Dialect::Ta.is_blank(byte)).count();
        Span::new(start, end - trailing)
    }
}

#[cold]
fn fault<T>(kind: FaultKind, offset: usize) -> Result<T, Fault> {
    Err(Fault { kind, offset })
}
