//! What a form writes, and how that merges with what its parents write.
//!
//! A merged tree shares every part that only one form has a say in, so a form costs little more than its own text.

use std::sync::{Arc, OnceLock};

use super::definition::Element;
use super::formula::Formula;
use super::library::{FileId, Library};
use crate::files::Span;

#[derive(Debug)]
pub struct Node {
    /// The first form that writes it.
    pub file: FileId,
    /// That of an atom's text, or of the opening of a tag.
    pub span: Span,
    pub body: Body,
}

#[derive(Debug)]
pub enum Body {
    Atom(Box<str>, OnceLock<Formula>),
    /// The fields are sorted by their positions in the definition.
    Struct {
        definition: FileId,
        fields: Vec<(usize, Arc<Node>)>,
    },
    /// A later parent's items past the length are not listed, yet NeL finds them.
    Array {
        length: usize,
        items: Vec<Arc<Node>>,
    },
    /// A pointer for which forms chose different definitions. It has every field of the first, and then any others.
    Blend {
        definition: FileId,
        fields: Vec<BlendedField>,
    },
}

#[derive(Clone, Debug)]
pub struct BlendedField {
    pub element: Arc<Element>,
    pub node: Option<Arc<Node>>,
}

/// How the two sides of a merge are related.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kinship {
    /// A form and what it inherits. What the form's own array or pointer lacks is not looked for further.
    Child,
    /// An earlier and a later parent.
    CoParent,
}

pub fn merge(library: &Library, first: &Arc<Node>, second: &Arc<Node>, kinship: Kinship) -> Arc<Node> {
    let merge = |first, second| merge(library, first, second, kinship);
    let body = match (&first.body, &second.body) {
        _ if Arc::ptr_eq(first, second) => return first.clone(),
        (Body::Struct { definition, fields: ours }, Body::Struct { definition: other, fields: theirs })
            if definition == other =>
        {
            let mut fields = Vec::with_capacity(ours.len() + theirs.len());
            let mut theirs = theirs.iter().peekable();
            for (position, node) in ours {
                fields.extend(std::iter::from_fn(|| theirs.next_if(|(other, _)| other < position)).cloned());
                let inherited = theirs.next_if(|(other, _)| other == position);
                fields.push((*position, inherited.map_or_else(|| node.clone(), |(_, other)| merge(node, other))));
            }
            fields.extend(theirs.cloned());
            Body::Struct { definition: *definition, fields }
        }
        (Body::Array { length, items: ours }, Body::Array { items: theirs, .. }) => {
            let both = ours.iter().zip(theirs).map(|(ours, theirs)| merge(ours, theirs));
            let later = theirs.iter().skip(ours.len()).filter(|_| kinship == Kinship::CoParent);
            let items = both.chain(ours.iter().skip(theirs.len()).chain(later).cloned()).collect();
            Body::Array { length: *length, items }
        }
        (
            Body::Struct { definition, .. } | Body::Blend { definition, .. },
            Body::Struct { .. } | Body::Blend { .. },
        ) => Body::Blend { definition: *definition, fields: blend(library, first, second, kinship) },
        _ => return first.clone(),
    };
    Arc::new(Node { file: first.file, span: first.span, body })
}

/// Matches fields by name. Each keeps the element of the form that NeL would take its value or default from.
fn blend(library: &Library, first: &Node, second: &Node, kinship: Kinship) -> Vec<BlendedField> {
    let (mut fields, others) = (every_field(library, first), every_field(library, second));
    let positions: foldhash::HashMap<Box<str>, usize> =
        fields.iter().map(|field| field.element.name.clone()).zip(0..).collect();
    for other in others {
        match positions.get(&other.element.name).map(|&position| &mut fields[position]) {
            Some(BlendedField { node: Some(ours), .. }) => {
                *ours = other.node.map_or_else(|| ours.clone(), |theirs| merge(library, ours, &theirs, kinship));
            }
            Some(field) if other.node.is_some() || kinship == Kinship::Child => *field = other,
            None if kinship == Kinship::CoParent => fields.push(other),
            _ => {}
        }
    }
    fields
}

fn every_field(library: &Library, node: &Node) -> Vec<BlendedField> {
    match &node.body {
        Body::Struct { definition, fields } => {
            let blank = |element: &Arc<Element>| BlendedField { element: element.clone(), node: None };
            let mut all: Vec<_> = library.inner(*definition).elements.iter().map(blank).collect();
            fields.iter().for_each(|(position, node)| all[*position].node = Some(node.clone()));
            all
        }
        Body::Blend { fields, .. } => fields.clone(),
        Body::Atom(..) | Body::Array { .. } => Vec::new(),
    }
}
