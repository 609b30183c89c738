//! The flat tape that holds a document's structure.

use crate::files::Span;

/// A node's place on the tape. Edits only append, so it names the same field or section for good.
pub type NodeId = u32;

/// The nameless section that holds everything else.
pub const ROOT: NodeId = 0;

/// Ends a list of children. The root is nobody's child, so its place is free to mean this.
pub(super) const END: NodeId = 0;

const IS_SECTION: u32 = 1 << 31;
const IS_REMOVED: u32 = 1 << 30;
const FLAGS: u32 = IS_SECTION | IS_REMOVED;

/// A field or a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Node {
    pub name: Span,
    /// A field's value. A section keeps its first child in `start` and the offset of its `}` in `end`.
    pub body: Span,
    /// The next sibling, beneath the flags.
    link: u32,
}

// A line of real data is about 22 bytes long, so this keeps a document under twice its file's size.
const _: () = assert!(size_of::<Node>() == 20);

impl Node {
    pub fn field(name: Span, value: Span, next: NodeId) -> Self {
        Self { name, body: value, link: next }
    }

    pub fn section(name: Span, next: NodeId) -> Self {
        Self { name, body: Span { start: END, end: 0 }, link: next | IS_SECTION }
    }

    pub fn is_section(&self) -> bool {
        self.link & IS_SECTION != 0
    }

    pub fn is_removed(&self) -> bool {
        self.link & IS_REMOVED != 0
    }

    pub fn next(&self) -> NodeId {
        self.link & !FLAGS
    }

    pub fn first_child(&self) -> NodeId {
        if self.is_section() { self.body.start } else { END }
    }

    pub fn closing_brace(&self) -> usize {
        self.body.end as usize
    }

    pub fn set_next(&mut self, next: NodeId) {
        self.link = self.link & FLAGS | next;
    }

    pub fn remove(&mut self) {
        self.link |= IS_REMOVED;
    }
}
