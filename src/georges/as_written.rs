//! A form without its definition or parents: only the texts that it writes.

use super::path::{push_field, push_item};
use super::source::{Tag, children, inner_text, span_of};
use super::state::State;
use crate::error::{Error, Result};
use crate::files::{Encoding, Origin};
use crate::wording::quote;

impl State {
    /// The path, text and origin of each atom, in the order of the file. Only its XML has to be sound.
    pub fn as_written(&self, name: &str) -> Result<Vec<(String, String, Origin)>> {
        let id = self.find(name).ok_or_else(|| Error::Missing(format!("no sheet is called {}", quote(name))))?;
        let source = self.source(id).map_err(|fault| self.error(&fault))?;
        let document = source.parse("FORM").map_err(|flaw| self.error(&super::fault::Fault::new(id, *flaw)))?;
        let (mut atoms, mut locate) = (Vec::new(), Encoding::UTF_8.locator(source.text.as_bytes()));
        children(document.root_element(), "STRUCT").take(1).for_each(|root| collect(root, "", &mut atoms));
        let describe = |(path, atom): (String, Tag<'_>)| {
            let (line, column) = locate(span_of(atom, "Value").start);
            let (file, text) = (self.place(id).to_string(), atom.attribute("Value").map(str::to_owned));
            let origin = Origin { file: Some(file), line: Some(line), column: Some(column), kind: "form" };
            (path, text.unwrap_or_else(|| inner_text(atom)), origin)
        };
        Ok(atoms.into_iter().map(describe).collect())
    }
}

fn collect<'a>(parent: Tag<'a>, path: &str, atoms: &mut Vec<(String, Tag<'a>)>) {
    for (index, child) in parent.children().filter(Tag::is_element).enumerate() {
        let mut path = path.to_owned();
        match parent.tag_name().name() {
            "ARRAY" => push_item(&mut path, index),
            _ => push_field(&mut path, child.attribute("Name").unwrap_or_default()),
        }
        if child.tag_name().name() == "ATOM" { atoms.push((path, child)) } else { collect(child, &path, atoms) }
    }
}
