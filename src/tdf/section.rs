//! Reading a document: cheap cursors that look names up as the game does.

use std::borrow::Cow;

use foldhash::{HashMap, HashMapExt};
use serde::ser::{Serialize, Serializer};

use super::node::{END, NodeId, ROOT};
use super::{Dialect, Document};

/// A section of a document, or its root.
#[derive(Clone, Copy, Debug)]
pub struct Section<'a> {
    pub document: &'a Document,
    pub id: NodeId,
}

/// One `key=value;`.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub id: NodeId,
    pub key: &'a [u8],
    pub value: &'a [u8],
}

#[derive(Clone, Copy, Debug)]
pub enum Child<'a> {
    Field(Field<'a>),
    Section(Section<'a>),
}

/// The exact bytes of a short key, in a form that is hashed and compared without a branch on its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Spelling(u128, u128);

impl Spelling {
    /// The same for keys that differ only in letter case.
    #[inline]
    pub fn caseless_hash(self) -> u64 {
        const CASE_BITS: u128 = u128::from_le_bytes([0x20; 16]);
        std::hash::BuildHasher::hash_one(
            &foldhash::fast::FixedState::default(),
            (self.0 | CASE_BITS, self.1 | CASE_BITS),
        )
    }
}

impl Document {
    pub fn root(&self) -> Section<'_> {
        Section { document: self, id: ROOT }
    }

    /// None if that section was removed.
    pub fn section(&self, id: NodeId) -> Option<Section<'_>> {
        let node = self.nodes.get(id as usize)?;
        (node.is_section() && !node.is_removed()).then_some(Section { document: self, id })
    }

    #[inline]
    pub fn child(&self, id: NodeId) -> Child<'_> {
        let node = self.node(id);
        match node.is_section() {
            true => Child::Section(Section { document: self, id }),
            false => Child::Field(Field { id, key: self.slice(node.name), value: self.slice(node.body) }),
        }
    }
}

impl<'a> Child<'a> {
    pub fn id(self) -> NodeId {
        match self {
            Self::Field(field) => field.id,
            Self::Section(section) => section.id,
        }
    }

    #[inline]
    pub fn name(self) -> &'a [u8] {
        match self {
            Self::Field(field) => field.key,
            Self::Section(section) => section.name(),
        }
    }

    #[inline]
    pub fn as_field(self) -> Option<Field<'a>> {
        if let Self::Field(field) = self { Some(field) } else { None }
    }

    #[inline]
    pub fn as_section(self) -> Option<Section<'a>> {
        if let Self::Section(section) = self { Some(section) } else { None }
    }
}

impl<'a> Section<'a> {
    pub fn name(self) -> &'a [u8] {
        self.document.slice(self.document.node(self.id).name)
    }

    pub fn decode<'b>(self, bytes: &'b [u8]) -> Cow<'b, str> {
        self.document.encoding.decode(bytes)
    }

    /// A name as the game compares it: only ASCII letters have a case.
    pub fn fold(self, name: &[u8]) -> String {
        let mut folded = self.decode(name).into_owned();
        folded.make_ascii_lowercase();
        folded
    }

    /// None for a key of 32 bytes or more.
    #[inline(always)]
    pub fn spelling(self, field: Field<'_>) -> Option<Spelling> {
        const KEEP: &[u8] = [[0xff; 32], [0; 32]].as_flattened();
        let length = Some(field.key.len()).filter(|&length| length < 32)?;
        let mut padded = [0; 32];
        let bytes =
            self.document.text[self.document.node(field.id).name.start as usize..].first_chunk().unwrap_or_else(|| {
                padded[..length].copy_from_slice(field.key);
                &padded
            });
        let keep: &[u8; 32] = KEEP[32 - length..].first_chunk()?;
        let half = |bytes: &[u8; 32], half: usize| u128::from_le_bytes(bytes.as_chunks().0[half]);
        Some(Spelling(half(bytes, 0) & half(keep, 0), half(bytes, 1) & half(keep, 1) | (length as u128) << 120))
    }

    /// Fields and sections in file order, repeats included.
    #[inline]
    pub fn children(self) -> impl Iterator<Item = Child<'a>> {
        self.document.slots(self.id).filter(|(_, node)| !node.is_removed()).map(|(id, _)| self.document.child(id))
    }

    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        self.children().filter_map(Child::as_field)
    }

    pub fn sections(self) -> impl Iterator<Item = Section<'a>> {
        self.children().filter_map(Child::as_section)
    }

    /// The field that the game reads for `key`.
    pub fn field(self, key: &str) -> Option<Field<'a>> {
        self.winner(&self.document.encoding.encode(key).ok()?, Some(false))?.as_field()
    }

    /// The child section that the game finds for `name`.
    pub fn section(self, name: &str) -> Option<Section<'a>> {
        self.winner(&self.document.encoding.encode(name).ok()?, Some(true))?.as_section()
    }

    /// The field of that name, or else the section.
    pub fn get(self, name: &str) -> Option<Child<'a>> {
        self.winner(&self.document.encoding.encode(name).ok()?, None)
    }

    /// Whether this is the copy of its key that the game reads.
    pub fn last_of(self, field: Field<'_>) -> bool {
        self.winner(field.key, Some(false)).is_some_and(|winner| winner.id() == field.id)
    }

    /// Whether a look-up finds this child, and not another of its name.
    pub fn finds(self, child: Section<'_>) -> bool {
        if self.displaces(true) && self.document.node(child.id).next() == END {
            return true;
        }
        self.winner(child.name(), Some(true)).is_some_and(|winner| winner.id() == child.id)
    }

    /// What [`get`](Self::get) finds for each name, with the name in lower case, in order of first appearance.
    pub fn entries(self) -> Vec<(String, Child<'a>)> {
        let mut entries: Vec<(String, Child<'a>)> = Vec::new();
        let mut places = HashMap::new();
        for child in self.children() {
            let name = self.fold(child.name());
            let place = *places.entry(name.clone()).or_insert(entries.len());
            match entries.get_mut(place) {
                None => entries.push((name, child)),
                Some((_, earlier)) if self.displaces(child.as_section().is_some()) => *earlier = child,
                Some(_) => {}
            }
        }
        entries
    }

    /// Whether a later child takes the place of an earlier one of its name. Only TA's sections do not.
    fn displaces(self, is_section: bool) -> bool {
        !is_section || self.document.dialect == Dialect::Spring
    }

    fn winner(self, name: &[u8], wants_section: Option<bool>) -> Option<Child<'a>> {
        let document = self.document;
        // Spring's keys and sections share one name space, so there a field can hide a section.
        let wants_section = wants_section.filter(|_| document.dialect == Dialect::Ta);
        let mut winner = None;
        document.each_named::<true>(self.id, name, |id, node| {
            let competes = wants_section.is_none_or(|wanted| wanted == node.is_section());
            if competes && (winner.is_none() || self.displaces(node.is_section())) {
                winner = Some(id);
            }
        });
        winner.map(|id| document.child(id))
    }
}

/// A map from lower-case names to texts and maps, as look-ups see them.
impl Serialize for Section<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(serde::Serialize)]
        #[serde(untagged)]
        enum Content<'a> {
            Text(Cow<'a, str>),
            Section(Section<'a>),
        }
        serializer.collect_map(self.entries().into_iter().map(|(name, child)| match child {
            Child::Field(field) => (name, Content::Text(self.decode(field.value))),
            Child::Section(section) => (name, Content::Section(section)),
        }))
    }
}
