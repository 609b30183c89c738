//! A place in a merged tree, which need not be written anywhere.

use std::ops::Range;

use super::definition::{Definition, Element, Target};
use super::formula::Formula;
use super::library::{FileId, Library};
use super::node::{Body, Node};
use super::path::Step;
use super::types::{DefaultText, Type};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub library: &'a Library,
    pub element: &'a Element,
    /// It is one item of its element's array.
    pub is_item: bool,
    /// None if no form writes it.
    pub node: Option<&'a Node>,
}

/// An atom with the text that applies to it.
#[derive(Clone, Copy)]
pub struct Atom<'a> {
    pub of: &'a Type,
    pub text: &'a str,
    pub formula: &'a Formula,
    pub source: TextSource<'a>,
}

#[derive(Clone, Copy)]
pub enum TextSource<'a> {
    Written(&'a Node),
    Element(&'a DefaultText),
    Type(&'a DefaultText),
}

impl Atom<'_> {
    pub fn is_written(&self) -> bool {
        matches!(self.source, TextSource::Written(_))
    }

    pub fn is_computed(&self) -> bool {
        self.formula.is_computed(self.of)
    }

    /// Whether the bounds of its type apply. A label for a fixed number is the type's own offer.
    pub fn is_bounded(&self) -> bool {
        !matches!(self.formula, Formula::Label(_)) || self.is_computed()
    }

    /// Where its text stands.
    pub fn location(&self) -> (FileId, Range<usize>) {
        match self.source {
            TextSource::Written(node) => (node.file, node.span.range()),
            TextSource::Element(default) | TextSource::Type(default) => (default.file, default.span.clone()),
        }
    }
}

impl<'a> Cursor<'a> {
    pub fn root(library: &'a Library, definition: FileId, node: Option<&'a Node>) -> Self {
        Self { library, element: &library.inner(definition).root, is_item: false, node }
    }

    pub fn unwritten(library: &'a Library, element: &'a Element) -> Self {
        Self { library, element, is_item: false, node: None }
    }

    /// For a struct that no form writes: an atom for each distinct formula in it. Hundreds of fields may share one.
    #[inline]
    pub fn distinct_defaults(self) -> Option<impl Iterator<Item = Atom<'a>>> {
        let elements = self.library.defaults(self.node.is_none().then(|| self.definition())??.id);
        Some(elements.iter().filter_map(move |element| Self::unwritten(self.library, element).atom()))
    }

    #[inline]
    pub fn is_array(self) -> bool {
        self.element.is_array && !self.is_item
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.element.target, Target::Pointer)
    }

    /// Whether this form has a tag for it.
    pub fn is_in(self, form: FileId) -> bool {
        self.node.is_some_and(|node| node.file == form)
    }

    /// None unless it is an atom that has a tag. The text may be empty.
    pub fn written_text(self) -> Option<&'a str> {
        if let Body::Atom(text, _) = &self.node?.body { Some(text) } else { None }
    }

    /// An empty text hides the parents, and brings the default back.
    #[inline]
    pub fn atom(self) -> Option<Atom<'a>> {
        let Target::Atom(of, own_default) = &self.element.target else { return None };
        let of_default =
            |default: &'a DefaultText, source| Atom { of, text: &default.text, formula: default.formula(of), source };
        Some(match self.node {
            _ if self.is_array() => return None,
            Some(node @ Node { body: Body::Atom(text, formula), .. }) if !text.is_empty() => {
                let formula = formula.get_or_init(|| Formula::compile(text, of));
                Atom { of, text, formula, source: TextSource::Written(node) }
            }
            _ if !own_default.text.is_empty() => of_default(own_default, TextSource::Element(own_default)),
            _ => of_default(&of.default, TextSource::Type(&of.default)),
        })
    }

    /// None unless it is a struct, or a pointer for which some form has chosen one.
    #[inline]
    pub fn definition(self) -> Option<&'a Definition> {
        let id = match (self.node.map(|node| &node.body), &self.element.target) {
            (Some(Body::Struct { definition, .. } | Body::Blend { definition, .. }), _) => definition,
            (None, Target::Struct(definition)) if !self.is_array() => definition,
            _ => return None,
        };
        Some(self.library.inner(*id))
    }

    /// `definition` is its own.
    #[inline]
    pub fn field_at(self, definition: &'a Definition, position: usize) -> Self {
        let (element, node) = match self.node.map(|node| &node.body) {
            Some(Body::Blend { fields, .. }) => (&fields[position].element, fields[position].node.as_deref()),
            Some(Body::Struct { fields, .. }) => {
                let found = fields.binary_search_by_key(&position, |field| field.0).ok();
                (&definition.elements[position], found.map(|found| &*fields[found].1))
            }
            _ => (&definition.elements[position], None),
        };
        Self { element, node, is_item: false, ..self }
    }

    #[inline]
    pub fn field(self, name: &str) -> Option<Self> {
        let definition = self.definition()?;
        let unlisted = || match &self.node?.body {
            Body::Blend { fields, .. } => fields.iter().position(|field| *field.element.name == *name),
            _ => None,
        };
        Some(self.field_at(definition, definition.position(name).or_else(unlisted)?))
    }

    /// In the order of the definition.
    pub fn fields(self) -> impl Iterator<Item = Self> {
        self.definition().into_iter().flat_map(move |definition| {
            (0..definition.elements.len()).map(move |position| self.field_at(definition, position))
        })
    }

    /// The fields that some form has a tag for, with their positions.
    pub fn written_fields(self) -> impl Iterator<Item = (usize, Self)> {
        let (sparse, dense) = match self.node.map(|node| &node.body) {
            Some(Body::Struct { fields, .. }) => (&**fields, 0),
            Some(Body::Blend { definition, .. }) => (&[][..], self.library.inner(*definition).elements.len()),
            _ => (&[][..], 0),
        };
        let definition = self.definition();
        sparse.iter().map(|field| field.0).chain(0..dense).filter_map(move |position| {
            Some((position, self.field_at(definition?, position))).filter(|(_, field)| field.node.is_some())
        })
    }

    /// The number of items; 0 for anything but an array.
    #[inline]
    pub fn length(self) -> usize {
        if let Some(Node { body: Body::Array { length, .. }, .. }) = self.node { *length } else { 0 }
    }

    #[inline]
    pub fn item(self, index: usize) -> Option<Self> {
        let Body::Array { items, .. } = &self.node?.body else { return None };
        Some(Self { node: Some(items.get(index)?), is_item: true, ..self })
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        (0..self.length()).filter_map(move |index| self.item(index))
    }

    /// An item of this array as it would be if no form wrote anything in it.
    pub fn blank_item(self) -> Self {
        Self { node: None, is_item: true, ..self }
    }

    #[inline]
    pub fn step(self, step: &Step) -> Option<Self> {
        match step {
            Step::Field(name) => self.field(name),
            Step::Item(index) => self.item(*index),
        }
    }

    #[inline]
    pub fn follow(self, steps: &[Step]) -> Option<Self> {
        steps.iter().try_fold(self, Self::step)
    }
}
