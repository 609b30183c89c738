//! `.dfn` files: as they are written, and with their parents' elements.

use std::ops::Range;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::cursor::Cursor;
use super::fault::{BAD_STRUCTURE, CYCLIC_DEFINITION, Fault, Loaded, MISSING_DEFINITION, OVER_LIMIT};
use super::fault::{did_you_mean, flawed};
use super::library::{FileId, Library, Role};
use super::path;
use super::source::{MAX_NESTING, Notes, Source, Tag, children, required, span_of};
use super::types::{DefaultText, Type};
use crate::diagnostic::Flaw;
use crate::wording::quote;

/// One file, with the files that it names looked up.
#[derive(Debug)]
pub struct DefinitionFile {
    pub parents: Vec<(FileId, Range<usize>)>,
    pub elements: Vec<Arc<Element>>,
    pub notes: Notes,
}

#[derive(Debug)]
pub struct Element {
    pub name: Box<str>,
    pub target: Target,
    pub is_array: bool,
    /// The filter of the editor's file dialog.
    pub file_filter: Option<Box<str>>,
    pub file: FileId,
    /// That of its name.
    pub span: Range<usize>,
}

#[derive(Debug)]
pub enum Target {
    Atom(Arc<Type>, DefaultText),
    Struct(FileId),
    /// A struct whose definition each form chooses.
    Pointer,
}

/// The elements that paths can reach: those of the parents first, and of a repeated name only the first.
#[derive(Debug)]
pub struct Definition {
    pub id: FileId,
    pub elements: Vec<Arc<Element>>,
    /// Stands for a whole form of this definition.
    pub root: Element,
    positions: HashMap<Box<str>, usize>,
}

impl Element {
    pub fn atom_type(&self) -> Option<&Arc<Type>> {
        if let Target::Atom(of, _) = &self.target { Some(of) } else { None }
    }

    /// The tag that a form writes for it, or for one of its items.
    pub fn tag(&self, is_item: bool) -> &'static str {
        match self.target {
            _ if self.is_array && !is_item => "ARRAY",
            Target::Atom(..) => "ATOM",
            Target::Struct(_) => "STRUCT",
            Target::Pointer => "VSTRUCT",
        }
    }
}

impl DefinitionFile {
    pub fn read(library: &Library, file: FileId, source: &Source) -> Loaded<Self> {
        let own = |flaw: Box<Flaw>| Fault::new(file, *flaw);
        let document = source.parse("DFN").map_err(own)?;
        let root = document.root_element();
        let parent = |tag| Ok((library.named_by(tag, "Name", Role::Definition).map_err(own)?, span_of(tag, "Name")));
        let element = |tag: Tag<'_>| {
            let name = required(tag, "Name").map_err(own)?.into();
            let named = |role| library.named_by(tag, "Filename", role).map_err(own);
            let target = match &*required(tag, "Type").map_err(own)?.to_ascii_lowercase() {
                "type" => Target::Atom(library.type_of(named(Role::Type)?)?.clone(), DefaultText::read(tag, file)),
                "dfn" => Target::Struct(named(Role::Definition)?),
                "dfnpointer" => Target::Pointer,
                other => {
                    let message = format!("{} is not Type, Dfn or DfnPointer", quote(other));
                    return flawed(&BAD_STRUCTURE, span_of(tag, "Type"), message).map_err(own);
                }
            };
            let is_array = tag.attribute("Array").is_some_and(|text| text.eq_ignore_ascii_case("true"))
                && !matches!(target, Target::Pointer);
            let file_filter = tag.attribute("FilenameExt").map(Box::from);
            Ok(Arc::new(Element { name, target, is_array, file_filter, file, span: span_of(tag, "Name") }))
        };
        Ok(Self {
            parents: children(root, "PARENT").map(parent).collect::<Loaded<_>>()?,
            elements: children(root, "ELEMENT").map(element).collect::<Loaded<_>>()?,
            notes: Notes::of(root),
        })
    }
}

impl Definition {
    pub fn gather(library: &Library, id: FileId) -> Loaded<Self> {
        let target = Target::Struct(id);
        let root = Element { name: "".into(), target, is_array: false, file_filter: None, file: id, span: 0..0 };
        let mut definition = Self { id, elements: Vec::new(), root, positions: HashMap::default() };
        definition.add(library, id, &mut Vec::new(), &mut HashSet::default())?;
        Ok(definition)
    }

    fn add(&mut self, library: &Library, id: FileId, open: &mut Vec<FileId>, seen: &mut HashSet<FileId>) -> Loaded<()> {
        let file = library.definition_file(id)?;
        open.push(id);
        for (parent, span) in &file.parents {
            let fault = |rule, message| Err(Fault::new(id, Flaw::new(rule, span.clone(), message)));
            if open.contains(parent) {
                return fault(&CYCLIC_DEFINITION, format!("its parent {} descends from it", library.name(*parent)));
            }
            if open.len() >= MAX_NESTING {
                return fault(&OVER_LIMIT, format!("its ancestors pass the limit of {MAX_NESTING} generations"));
            }
            if seen.insert(*parent) {
                self.add(library, *parent, open, seen)?;
            }
        }
        open.pop();
        for element in file.elements.iter().filter(|element| path::is_reachable(&element.name)) {
            if !self.positions.contains_key(&element.name) {
                self.positions.insert(element.name.clone(), self.elements.len());
                self.elements.push(element.clone());
            }
        }
        Ok(())
    }

    #[inline]
    pub fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(name).copied()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.elements.iter().map(|element| &*element.name)
    }
}

impl Library {
    /// The definition or type that an attribute names.
    pub fn named_by(&self, tag: Tag<'_>, attribute: &str, role: Role) -> Result<FileId, Box<Flaw>> {
        let name = required(tag, attribute)?;
        self.find(name).filter(|&id| self.role(id) == role).ok_or_else(|| {
            let message = format!("there is no {} called {}", role.noun(), quote(name));
            let help = did_you_mean(name, self.with_role(role).map(|id| self.name(id)));
            Box::new(Flaw::new(&MISSING_DEFINITION, span_of(tag, attribute), message).help(help))
        })
    }

    /// Leaves out plain numbers and texts, which neither fail nor move.
    pub fn distinct_defaults(&self, id: FileId) -> Vec<Arc<Element>> {
        let (mut found, mut waiting) = (Vec::new(), vec![id]);
        let (mut formulas, mut structs) = (HashSet::default(), HashSet::default());
        while let Some(id) = waiting.pop() {
            for element in self.inner(id).elements.iter().filter(|element| !element.is_array) {
                if let Target::Struct(inner) = element.target {
                    waiting.extend(structs.insert(inner).then_some(inner));
                } else if let Some(atom) = Cursor::unwritten(self, element).atom().filter(|atom| !atom.text.is_empty())
                {
                    let formula = atom.formula.unlabelled(atom.of);
                    if !formula.is_plain() && formulas.insert(std::ptr::from_ref(formula)) {
                        found.push(element.clone());
                    }
                }
            }
        }
        found
    }

    /// Every definition and type that this one needs at any depth, itself included, if all can be loaded.
    pub fn needed_by(&self, id: FileId) -> Loaded<Vec<FileId>> {
        let (mut needed, mut seen, mut next) = (vec![id], HashSet::from_iter([id]), 0);
        while let Some(&id) = needed.get(next) {
            next += 1;
            if self.role(id) == Role::Definition {
                self.gathered(id)?;
                let file = self.definition_file(id)?;
                let targets = file.elements.iter().filter_map(|element| match &element.target {
                    Target::Atom(of, _) => Some(of.default.file),
                    Target::Struct(id) => Some(*id),
                    Target::Pointer => None,
                });
                needed.extend(file.parents.iter().map(|(id, _)| *id).chain(targets).filter(|id| seen.insert(*id)));
            }
        }
        Ok(needed)
    }
}
