//! Definitions and types as plain data.

use serde::Serialize;

use super::definition::{Element, Target};
use super::library::{FileId, Role};
use super::state::State;
use super::types::Kind;
use crate::error::{Error, Result};
use crate::wording::{quote, suggest};

#[derive(Debug, Serialize)]
pub struct DefinitionInfo<'a> {
    name: &'a str,
    file: String,
    parents: Vec<&'a str>,
    /// Those of the parents first.
    elements: Vec<ElementInfo<'a>>,
    comments: &'a str,
    log: &'a str,
}

#[derive(Debug, Serialize)]
struct ElementInfo<'a> {
    name: &'a str,
    kind: &'static str,
    filename: Option<&'a str>,
    default: Option<&'a str>,
    array: bool,
    filename_ext: &'a str,
}

#[derive(Debug, Serialize)]
pub struct TypeInfo<'a> {
    name: &'a str,
    file: String,
    #[serde(rename = "type")]
    kind: Kind,
    ui: &'a str,
    default: Option<&'a str>,
    min: Option<&'a str>,
    max: Option<&'a str>,
    increment: Option<&'a str>,
    labels: Vec<(&'a str, &'a str)>,
    comments: &'a str,
    log: &'a str,
}

/// One line of a definition or a type, for diffs and the page.
pub(super) struct Fact {
    pub name: String,
    pub value: String,
    pub offset: usize,
    /// The file that it names.
    pub target: Option<FileId>,
}

impl State {
    /// The lower-case names of the definitions or types that can be loaded, sorted.
    pub fn schema_names(&self, role: Role) -> Vec<String> {
        let library = &self.library;
        library.read(library.with_role(Role::Definition).chain(library.with_role(Role::Type)), |_| {});
        let sound = library.with_role(role).filter(|&id| library.schema_fault(id).is_none());
        let mut names: Vec<_> = sound.map(|id| library.name(id).to_ascii_lowercase()).collect();
        names.sort_unstable();
        names
    }

    pub(super) fn schema_named(&self, name: &str, role: Role) -> Result<FileId> {
        self.library.find(name).filter(|&id| self.library.role(id) == role).ok_or_else(|| {
            let hint = suggest(name, self.library.with_role(role).map(|id| self.library.name(id)));
            Error::Missing(format!("no {} is called {}{hint}", role.noun(), quote(name)))
        })
    }

    pub fn describe_definition(&self, name: &str) -> Result<DefinitionInfo<'_>> {
        let (id, library) = (self.schema_named(name, Role::Definition)?, &self.library);
        let loaded = library.definition(id).and_then(|definition| Ok((definition, library.definition_file(id)?)));
        let (definition, file) = loaded.map_err(|fault| self.error(&fault))?;
        Ok(DefinitionInfo {
            name: library.name(id),
            file: library.place(id).to_string(),
            parents: file.parents.iter().map(|(parent, _)| library.name(*parent)).collect(),
            elements: definition.elements.iter().map(|element| self.describe_element(element).0).collect(),
            comments: &file.notes.comments,
            log: &file.notes.log,
        })
    }

    fn describe_element<'a>(&'a self, element: &'a Element) -> (ElementInfo<'a>, Option<FileId>) {
        let (kind, target, default) = match &element.target {
            Target::Atom(of, default) => ("Type", Some(of.default.file), &*default.text),
            Target::Struct(definition) => ("Dfn", Some(*definition), ""),
            Target::Pointer => ("DfnPointer", None, ""),
        };
        let info = ElementInfo {
            name: &element.name,
            kind,
            filename: target.map(|id| self.library.name(id)),
            default: Some(default).filter(|text| !text.is_empty()),
            array: element.is_array,
            filename_ext: element.file_filter.as_deref().unwrap_or("*.*"),
        };
        (info, target)
    }

    pub fn describe_type(&self, name: &str) -> Result<TypeInfo<'_>> {
        let id = self.schema_named(name, Role::Type)?;
        let of = self.library.type_of(id).map_err(|fault| self.error(&fault))?;
        Ok(TypeInfo {
            name: &of.name,
            file: self.library.place(id).to_string(),
            kind: of.kind,
            ui: &of.ui,
            default: Some(&*of.default.text).filter(|text| !text.is_empty()),
            min: of.min.as_deref(),
            max: of.max.as_deref(),
            increment: of.increment.as_deref(),
            labels: of.labels.iter().map(|label| (&*label.name, &*label.value)).collect(),
            comments: &of.notes.comments,
            log: &of.notes.log,
        })
    }

    /// What a definition or a type itself says; nothing if it cannot be read.
    pub(super) fn facts(&self, id: FileId) -> Vec<Fact> {
        let fact =
            |name: &str, value: &str, offset, target| Fact { name: name.into(), value: value.into(), offset, target };
        let mut facts = Vec::new();
        if self.library.role(id) == Role::Type {
            if let Ok(of) = self.library.type_of(id) {
                let kind = Some(format!("{:?}", of.kind));
                let default = Some(of.default.text.clone()).filter(|text| !text.is_empty());
                let names = ["Default", "Type", "UI", "Min", "Max", "Increment"];
                let values = [default, kind, Some(of.ui.clone()), of.min.clone(), of.max.clone(), of.increment.clone()];
                let offset = of.default.span.start;
                facts.extend(
                    names.into_iter().zip(values).filter_map(|(name, value)| Some(fact(name, &value?, offset, None))),
                );
                let labels = of.labels.iter();
                facts.extend(
                    labels.map(|label| fact(&format!("label {}", label.name), &label.value, label.offset, None)),
                );
            }
        } else if let Ok(file) = self.library.definition_file(id) {
            for (number, (parent, span)) in (1..).zip(&file.parents) {
                facts.push(fact(&format!("(parent {number})"), self.library.name(*parent), span.start, Some(*parent)));
            }
            for element in &file.elements {
                let (info, target) = self.describe_element(element);
                let default = info.default.map_or_else(String::new, |default| format!(" = {default}"));
                let value =
                    format!("{}{}{default}", info.filename.unwrap_or(info.kind), if info.array { "[]" } else { "" });
                facts.push(fact(info.name, &value, element.span.start, target));
            }
        }
        facts
    }
}
