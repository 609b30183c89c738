//! New forms.

use std::sync::Arc;

use super::form_file::FormFile;
use super::layout::line_end_of;
use super::library::{FileId, extension_of};
use super::sheets::Sheets;
use super::source::Source;
use crate::error::{Result, refuse};
use crate::files::{Entry, Place, is_special_on_windows};
use crate::wording::quote;

/// As the editor writes it, with its four empty buffers.
const EMPTY_FORM: &str = r#"<?xml version="1.0"?>
<FORM Version="0.0" State="modified">
  <STRUCT/>
  <STRUCT/>
  <STRUCT/>
  <STRUCT/>
  <STRUCT/>
</FORM>
"#;

impl Sheets {
    /// A bare name is put beside the first parent, or else beside another form of its extension.
    pub fn create(&mut self, name: &str, parents: &[String]) -> Result<FileId> {
        let state = &self.current;
        let neighbour = match parents.first() {
            Some(parent) => Some(state.form(parent)?.id),
            None => (state
                .candidates()
                .filter(|&id| state.is_listed(id) && state.place(id).entry.has_extension(extension_of(name))))
            .min_by_key(|&id| &state.place(id).entry.name),
        };
        let line_end =
            neighbour.and_then(|id| state.source_if_any(id)).map_or("\n", |source| line_end_of(&source.text));
        let source = Arc::new(Source::new(EMPTY_FORM.replace('\n', line_end)));
        self.step(|sheets| {
            let id = sheets.add(name, neighbour, source)?;
            sheets.write_parents(id, parents).map(|()| id)
        })
    }

    /// The new name may leave out the extension.
    pub fn duplicate(&mut self, old: &str, new: &str) -> Result<FileId> {
        let original = self.current.form(old)?;
        let extension = extension_of(original.name());
        let name = match extension_of(new.rsplit('/').next().unwrap_or(new)) {
            "" => format!("{new}.{extension}"),
            given if given.eq_ignore_ascii_case(extension) => new.to_owned(),
            _ => refuse!("a copy of {} must also end in .{extension}", original.name()),
        };
        self.step(|sheets| sheets.add(&name, Some(original.id), original.file.source.clone()))
    }

    fn add(&mut self, name: &str, neighbour: Option<FileId>, source: Arc<Source>) -> Result<FileId> {
        let is_unfit = |part: &str| part.is_empty() || part.starts_with('.') || is_special_on_windows(part);
        let (state, library) = (&self.current, self.current.library.clone());
        if name.split('/').any(is_unfit) || ["", "dfn", "typ"].contains(&&*extension_of(name).to_ascii_lowercase()) {
            refuse!("{} is no name for a sheet, such as 'fox.creature' or 'forest/fox.creature'", quote(name));
        }
        if let Some(taken) = state.find(name) {
            refuse!("{} exists already", state.place(taken));
        }
        let beside = neighbour.map(|id| state.place(id));
        let Some(folder) = beside.map(|place| &place.folder).or(library.folders.last()).cloned() else {
            refuse!("there is no folder to put {} in", quote(name))
        };
        let subfolder = beside.filter(|_| !name.contains('/')).and_then(|place| place.entry.path().parent());
        let mut entry = (subfolder.into_iter().flatten().chain(name.split('/').map(AsRef::as_ref)))
            .fold(Entry::default(), |entry, part| entry.child(part));
        if name.contains('/') {
            folder.respell([&mut entry].into_iter());
        }
        if let Some(file) = entry.path().ancestors().skip(1).find(|above| folder.path.join(above).is_file()) {
            refuse!("{} is a file, so it cannot hold a sheet", file.display());
        }
        let id = self.new_id();
        match FormFile::read(&library, id, Place { folder, entry }, source) {
            Ok(file) => self.put(id, Arc::new(file)),
            Err(fault) => refuse!("cannot create {}: {}", quote(name), fault.flaw.message),
        }
        self.form_at(id).map(|_| id)
    }
}
