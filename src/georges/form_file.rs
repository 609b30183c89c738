//! One form as it is written, matched to its definition.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::definition::{Definition, Element, Target};
use super::fault::{BAD_STRUCTURE, BROKEN_DEFINITION, Fault, Loaded, MISSING_DEFINITION};
use super::library::{FileId, Library, Role, extension_of};
use super::node::{Body, Node};
use super::source::{Notes, Source, Tag, children, inner_text, opening, span_of};
use crate::diagnostic::Flaw;
use crate::files::{Place, Span};
use crate::wording::quote;

const TAGS: [&str; 4] = ["ATOM", "STRUCT", "VSTRUCT", "ARRAY"];

#[derive(Debug)]
pub struct FormFile {
    pub place: Place,
    pub source: Arc<Source>,
    pub definition: FileId,
    /// As they are written.
    pub parents: Vec<(String, Range<usize>)>,
    pub root: Arc<Node>,
    pub notes: Notes,
    pub ignored: Vec<Ignored>,
}

/// A tag that NeL passes over.
#[derive(Debug)]
pub struct Ignored {
    pub name: Box<str>,
    pub span: Range<usize>,
    pub reason: Reason,
}

#[derive(Debug)]
pub enum Reason {
    /// This definition lacks the name.
    Unknown(FileId),
    /// It should be this tag.
    WrongTag(&'static str),
    Repeated {
        says_the_same: bool,
    },
}

impl FormFile {
    pub fn read(library: &Library, id: FileId, place: Place, source: Arc<Source>) -> Loaded<Self> {
        let document = source.parse("FORM").map_err(|flaw| Fault::new(id, *flaw))?;
        let (form, extension) = (document.root_element(), extension_of(place.entry.file_name()));
        let mut binder = Binder { library, file: id, ignored: Vec::new() };
        let Some(definition) = library.definition_for(extension) else {
            let message = format!("there is no definition called {}", quote(&format!("{extension}.dfn")));
            return Err(Fault::new(id, Flaw::new(&MISSING_DEFINITION, opening(form), message)));
        };
        let Some(content) = children(form, "STRUCT").next() else {
            return Err(Fault::new(id, Flaw::new(&BAD_STRUCTURE, opening(form), "FORM has no STRUCT")));
        };
        let root = binder.node(content, &binder.definition(definition, opening(form))?.root, false)?;
        let named = |tag: Tag<'_>, name| (tag.attribute(name).unwrap_or_default().to_owned(), span_of(tag, name));
        let old_style = form.has_attribute("Parent").then(|| named(form, "Parent"));
        let parents = old_style.into_iter().chain(children(form, "PARENT").map(|tag| named(tag, "Filename"))).collect();
        let notes = Notes::of(form);
        Ok(Self { place, source, definition, parents, root, notes, ignored: binder.ignored })
    }

    pub fn name(&self) -> &str {
        self.place.entry.file_name()
    }
}

struct Binder<'a> {
    library: &'a Library,
    file: FileId,
    ignored: Vec<Ignored>,
}

impl<'a> Binder<'a> {
    fn definition(&self, id: FileId, span: Range<usize>) -> Loaded<&'a Definition> {
        self.library.definition(id).map_err(|cause| {
            let message = format!("its definition {} cannot be loaded", self.library.name(id));
            Fault::following(self.file, Flaw::new(&BROKEN_DEFINITION, span, message), &cause)
        })
    }

    fn node(&mut self, tag: Tag<'_>, element: &Element, is_item: bool) -> Loaded<Arc<Node>> {
        let mut span = None;
        let body = match &element.target {
            _ if element.is_array && !is_item => self.array(tag, element)?,
            Target::Atom(..) => {
                let value = tag.attribute_node("Value");
                span = value.map(|value| value.range_value());
                Body::Atom(value.map_or_else(|| inner_text(tag).into(), |value| value.value().into()), OnceLock::new())
            }
            Target::Struct(definition) => self.fields(tag, self.library.inner(*definition))?,
            Target::Pointer => {
                let chosen = self.library.named_by(tag, "DfnName", Role::Definition);
                let chosen = chosen.map_err(|flaw| Fault::new(self.file, *flaw))?;
                self.fields(tag, self.definition(chosen, span_of(tag, "DfnName"))?)?
            }
        };
        let span = span.unwrap_or_else(|| opening(tag));
        Ok(Arc::new(Node { file: self.file, span: Span::new(span.start, span.end), body }))
    }

    fn array(&mut self, tag: Tag<'_>, element: &Element) -> Loaded<Body> {
        let (wanted, mut items) = (element.tag(true), Vec::new());
        for child in tag.children().filter(Tag::is_element) {
            if child.tag_name().name() == wanted {
                items.push(self.node(child, element, true)?);
            } else {
                let name = format!("{}[]", element.name).into();
                self.ignored.push(Ignored { name, span: opening(child), reason: Reason::WrongTag(wanted) });
            }
        }
        Ok(Body::Array { length: items.len(), items })
    }

    fn fields(&mut self, tag: Tag<'_>, definition: &Definition) -> Loaded<Body> {
        let mut fields: Vec<(usize, Arc<Node>)> = Vec::new();
        for child in tag.children().filter(Tag::is_element) {
            let (name, written) = (child.attribute("Name").unwrap_or_default(), child.tag_name().name());
            let found = definition.position(name).map(|position| {
                (position, &definition.elements[position], fields.binary_search_by_key(&position, |field| field.0))
            });
            let reason = match found {
                None => Reason::Unknown(definition.id),
                Some((position, element, Err(place))) if written == element.tag(false) => {
                    fields.insert(place, (position, self.node(child, element, false)?));
                    continue;
                }
                Some((_, element, Err(_))) if !TAGS.contains(&written) => {
                    let message = format!("{} must be {}, not {}", quote(name), element.tag(false), quote(written));
                    return Err(Fault::new(self.file, Flaw::new(&BAD_STRUCTURE, opening(child), message)));
                }
                Some((_, element, Ok(winner))) if written == element.tag(false) => Reason::Repeated {
                    says_the_same: matches!(&fields[winner].1.body,
                        Body::Atom(text, _) if child.attribute("Value") == Some(text)),
                },
                Some((_, element, _)) => Reason::WrongTag(element.tag(false)),
            };
            self.ignored.push(Ignored { name: name.into(), span: span_of(child, "Name"), reason });
        }
        Ok(Body::Struct { definition: definition.id, fields })
    }
}
