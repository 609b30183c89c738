//! Differences, for reading and for tools.

use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyIterator};

use super::convert::{Object, reduce, to_records};
use super::table::Table;
use crate::{files, table};

/// What differs between two states of a game, by meaning: a row for each value and each added or removed record.
#[pyclass(frozen, module = "gamedefs")]
pub struct Diff(pub table::Diff);

#[pymethods]
impl Diff {
    /// What moves as a result, such as the units that carry a changed weapon: kind, name, field, cause_kind, cause.
    #[getter]
    fn effects(&self) -> Table {
        Table::of("effects", self.0.effects_table())
    }

    /// What was not compared, and why.
    #[getter]
    fn notes(&self) -> Vec<String> {
        self.0.remarks.clone()
    }

    /// One line that counts the changes.
    fn summary(&self) -> String {
        self.0.summary()
    }

    /// A DataFrame with the columns kind, name, field, old, new, percent and change.
    fn to_pandas<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import("gamedefs._frames")?.call_method1("of_changes", (this,))
    }

    /// Patch notes.
    fn to_markdown(&self) -> String {
        self.0.to_markdown()
    }

    /// A patch for `git apply` in the top layer's folder. It is bytes, because each file keeps its own encoding.
    fn patch<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        Ok(PyBytes::new(py, &py.detach(|| (self.0.files)().map(|changes| files::unified_diff(&changes)))?))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        to_records(py, "Change", &self.0.changes().collect::<Vec<_>>())?.try_iter()
    }

    fn __len__(&self) -> usize {
        self.0.count()
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }

    fn _repr_html_<'py>(this: &Bound<'py, Self>) -> PyResult<Object<'py>> {
        this.py().import("gamedefs._display")?.call_method1("diff_html", (this,))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let table::Diff { records, effects, effects_have_values, remarks, files } = &self.0;
        let parts = (records, effects, effects_have_values, remarks, py.detach(|| files())?);
        reduce(py, "restore_diff", (pythonize::pythonize(py, &parts)?,))
    }
}

#[pyfunction]
pub fn restore_diff(parts: &Object<'_>) -> PyResult<Diff> {
    let (records, effects, effects_have_values, remarks, files): (_, _, _, _, Vec<_>) = pythonize::depythonize(parts)?;
    Ok(Diff(table::Diff { records, effects, effects_have_values, remarks, files: Arc::new(move || Ok(files.clone())) }))
}

/// What differs between two loads, by meaning: order, comments, spelling and the names of files are no change.
#[pyfunction]
pub fn diff<'py>(old: &Object<'py>, new: &Object<'py>) -> PyResult<Object<'py>> {
    let (kind, other) = (old.get_type(), new.get_type());
    if !kind.is(&other) || !kind.hasattr("_diff_to")? {
        let message = format!("diff() compares two loads of one family, not {} with {}", kind.name()?, other.name()?);
        return Err(PyTypeError::new_err(message));
    }
    old.call_method1("_diff_to", (new,))
}
