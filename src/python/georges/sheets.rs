//! A load of sheets.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList};

use super::form::Form;
use super::stock::OfExtension;
use super::values::to_names;
use super::{Loaded, SCHEMAS};
use crate::diagnostic::only_new;
use crate::files::Place;
use crate::georges::{self, NOUN, Role, State};
use crate::python::collection::{Collection, Stock};
use crate::python::convert::{Object, as_key, reduce, to_record, to_records};
use crate::python::diff::Diff;
use crate::python::errors::warn_of_problems;
use crate::python::findings::{Findings, describe_rules, rule_choice};
use crate::table::{Selection, Sheet};
use crate::wording::{count, some_of};

/// A mapping from the bare names of forms, in any letter case, to the forms.
#[pyclass(frozen, mapping, weakref, module = "gamedefs.georges")]
pub struct Sheets(Loaded);

impl Sheets {
    fn form(&self, id: u32) -> Form {
        Form::new(self.0.clone(), id)
    }

    fn names(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let rows = self.0.read_detached(py, |sheets| sheets.state().all_rows())?;
        Ok(rows.into_iter().map(|row| row.name).collect())
    }
}

#[pymethods]
impl Sheets {
    /// The folders that it was loaded from.
    #[getter]
    fn folders(&self, py: Python<'_>) -> Vec<PathBuf> {
        self.0.read(py).folders()
    }

    /// The extensions that have forms and a definition, sorted.
    #[getter]
    fn extensions(&self, py: Python<'_>) -> Vec<String> {
        self.0.read(py).state().extensions()
    }

    /// The `.dfn` files, by name.
    #[getter]
    fn definitions<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import(SCHEMAS)?.call_method1("definitions_of", (this,))
    }

    /// The `.typ` files, by name.
    #[getter]
    fn types<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import(SCHEMAS)?.call_method1("types_of", (this,))
    }

    /// The forms of one extension, as a mapping and a table.
    fn table<'py>(&self, py: Python<'py>, extension: &str) -> PyResult<Bound<'py, Collection>> {
        Collection::whole(py, OfExtension::open(py, &self.0, extension)?)
    }

    /// Adds an empty form. A bare name goes beside its first parent; one with `/` starts from the loaded folder.
    #[pyo3(signature = (name, parents = None))]
    fn create(&self, py: Python<'_>, name: &str, parents: Option<&Object<'_>>) -> PyResult<Form> {
        let parents = parents.map(to_names).transpose()?.unwrap_or_default();
        Ok(self.form(self.0.write_detached(py, |sheets| sheets.create(name, &parents))?))
    }

    /// As assigning to a form's `parents`, but also for one that cannot be loaded because a parent is missing.
    fn set_parents(&self, py: Python<'_>, name: &str, parents: &Object<'_>) -> PyResult<()> {
        let parents = to_names(parents)?;
        Ok(self.0.write_detached(py, |sheets| sheets.set_parents(sheets.state().id_of(name)?, &parents))?)
    }

    /// A diagnostic for each file that cannot be loaded, and each form with values that fail. Reads every file.
    #[getter]
    fn problems<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        to_records(py, "Diagnostic", &self.0.read_detached(py, |sheets| sheets.state().problems()))
    }

    fn _problems_so_far<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        to_records(py, "Diagnostic", &self.0.read_detached(py, |sheets| sheets.state().problems_so_far()))
    }

    /// Finds what NeL refuses, ignores or takes although it is wrong, pending edits included.
    ///
    /// `select` and `ignore` take rule codes and patterns. With `against`, only what that load lacks is reported.
    /// Without `select`, a warning that recurs word for word is given once, with a count.
    #[pyo3(signature = (select = None, ignore = None, against = None))]
    fn check(
        &self,
        py: Python<'_>,
        select: Option<&Object<'_>>,
        ignore: Option<&Object<'_>>,
        against: Option<&Self>,
    ) -> PyResult<Findings> {
        let choice = rule_choice(georges::rules(), select, ignore)?;
        let check = |side: &Self| side.0.read_detached(py, |sheets| sheets.state().check(&choice));
        let found = only_new(check(self)?, &against.map(check).transpose()?.unwrap_or_default());
        Ok(Findings(if select.is_none() { georges::fold_repeats(found) } else { found }))
    }

    /// The edits that are not saved yet.
    fn changes(&self, py: Python<'_>) -> PyResult<Diff> {
        Ok(Diff(self.0.read_detached(py, georges::Sheets::changes)?))
    }

    fn _diff_to(&self, py: Python<'_>, new: &Self) -> PyResult<Diff> {
        // Each is locked on its own and only briefly, so that two diffs in opposite directions cannot block each other.
        let [old, new] = [self, new].map(|side| side.0.read(py).state().clone());
        Ok(Diff(py.detach(|| State::diff(old, new))?))
    }

    /// Takes back the last edit.
    fn undo(&self, py: Python<'_>) -> PyResult<()> {
        Ok(self.0.write_detached(py, georges::Sheets::undo)?)
    }

    /// Takes back every edit since the sheets were loaded or saved.
    fn revert(&self, py: Python<'_>) -> PyResult<()> {
        Ok(self.0.write_detached(py, georges::Sheets::revert)?)
    }

    /// Writes each edited form where it was read, all files of a folder or none, and returns the paths.
    ///
    /// With `to`, only the changed files go to that folder, and the edits stay pending. Files that are there already
    /// are replaced only with `overwrite`.
    #[pyo3(signature = (to = None, *, overwrite = false))]
    fn save(&self, py: Python<'_>, to: Option<PathBuf>, overwrite: bool) -> PyResult<Vec<PathBuf>> {
        let places = self.0.write_detached(py, |sheets| {
            if let Some(path) = to { sheets.save_to(&path, overwrite) } else { sheets.save() }
        })?;
        Ok(places.iter().map(Place::shown).collect())
    }

    fn _page(&self, py: Python<'_>) -> PyResult<String> {
        let rules = rule_choice(georges::rules(), None, None)?;
        Ok(self.0.read_detached(py, |sheets| sheets.state().page(&rules).map(|page| page.to_json()))?)
    }

    /// Applies a CSV file or workbook to the table that its rows belong to.
    fn _apply(&self, py: Python<'_>, path: PathBuf, overwrite: bool, encoding: Option<&str>) -> PyResult<usize> {
        let sheet = py.detach(|| Sheet::open(&path, encoding, &[NOUN]))?;
        let forms = OfExtension::open(py, &self.0, &georges::Sheets::subject_of(&sheet)?)?;
        forms.update(py, &Selection::default(), &sheet, overwrite)
    }

    fn _focus(&self, py: Python<'_>) -> Vec<String> {
        self.0.read(py).focus().into_iter().map(str::to_owned).collect()
    }

    fn _as_written<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Vec<(String, String, Object<'py>)>> {
        let atoms = self.0.read_detached(py, |sheets| sheets.state().as_written(name))?;
        atoms.into_iter().map(|(path, text, origin)| Ok((path, text, to_record(py, "Origin", &origin)?))).collect()
    }

    fn _schema_names(&self, py: Python<'_>, are_types: bool) -> Vec<String> {
        let role = if are_types { Role::Type } else { Role::Definition };
        self.0.read_detached(py, |sheets| sheets.state().schema_names(role))
    }

    fn _definition<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        Ok(pythonize::pythonize(py, &self.0.read(py).state().describe_definition(name)?)?)
    }

    fn _type<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
        Ok(pythonize::pythonize(py, &self.0.read(py).state().describe_type(name)?)?)
    }

    fn __getitem__(&self, py: Python<'_>, name: &Object<'_>) -> PyResult<Form> {
        let name = as_key(name)?;
        Ok(self.form(self.0.read_detached(py, |sheets| sheets.state().form(name))?.id))
    }

    fn __contains__(&self, name: &Object<'_>) -> bool {
        name.extract().is_ok_and(|text: &str| self.0.read_detached(name.py(), |sheets| sheets.state().has(text)))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.names(py)?)?.try_iter()
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.names(py)?.len())
    }

    fn _ipython_key_completions_(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.names(py)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        let sheets = self.0.read(py);
        let folders = some_of(sheets.folders().iter().map(|folder| folder.display().to_string()));
        format!("<Sheets {folders}: {} ({})>", count(sheets.count(), "form"), some_of(sheets.state().extensions()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        reduce(py, "restore_sheets", (snapshot(py, &self.0, None)?,))
    }
}

/// Of all the sheets, or of `only` what one form needs.
pub fn snapshot<'py>(py: Python<'py>, sheets: &Loaded, only: Option<&georges::Form>) -> PyResult<Object<'py>> {
    Ok(pythonize::pythonize(py, &sheets.read_detached(py, |sheets| sheets.snapshot(only))?)?)
}

pub fn restore(snapshot: &Object<'_>) -> PyResult<Loaded> {
    let (py, snapshot) = (snapshot.py(), pythonize::depythonize(snapshot)?);
    Ok(Loaded::new(py.detach(|| georges::Sheets::restore(snapshot))?))
}

#[pyfunction]
pub fn load_sheets(py: Python<'_>, folders: Vec<PathBuf>, revision: Option<&str>) -> PyResult<Sheets> {
    let sheets = py.detach(|| georges::Sheets::load(&folders, revision))?;
    // The user's code is two frames up, past `gamedefs.georges.load`.
    warn_of_problems(py, &sheets.state().folder_problems(), 2)?;
    Ok(Sheets(Loaded::new(sheets)))
}

#[pyfunction]
pub fn sheet_rule_groups(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    describe_rules(py, georges::rules())
}

#[pyfunction]
pub fn restore_sheets(snapshot: &Object<'_>) -> PyResult<Sheets> {
    restore(snapshot).map(Sheets)
}
